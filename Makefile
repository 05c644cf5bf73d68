# make check [DATA=folder]   check Python against R and write survparity-report/
# make test  [DATA=folder]   install R where apt can, and run the tests
# make lint                  ruff, mypy and import-linter
# make reports DATA=folder   rebuild reports/
# make lock                  resolve requirements.lock anew; needs uv

PYTHON ?= python3
VENV ?= .venv
DATA ?= $(SURVPARITY_DATA)
BIN := $(VENV)/bin
R_PACKAGES := r-base-core r-cran-glmnet r-cran-survival r-cran-proc r-cran-hmisc \
	r-bioc-limma r-bioc-edger r-bioc-affy r-bioc-preprocesscore
# In ABI mode rpy2 installs without R or a compiler, and drives whichever R it later finds.
INSTALL := RPY2_CFFI_MODE=ABI $(BIN)/python -m pip install --quiet --constraint requirements.lock

.PHONY: check test lint reports lock r

check: $(VENV)/installed
	$(BIN)/survparity check $(if $(DATA),--data "$(DATA)")

test: r $(VENV)/installed-dev
	@# Compile the kernels once, and not once in each test process.
	$(BIN)/python -m tests.warm_up
	SURVPARITY_DATA="$(DATA)" $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

reports: $(VENV)/installed
	$(if $(DATA),,$(error reports need DATA=folder))
	$(BIN)/survparity check --data "$(DATA)" --out reports/validation

lock:
	uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock

r:
	@sh scripts/install-r.sh $(R_PACKAGES)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "survparity needs Python 3.11 or later: make PYTHON=python3.11"; exit 2; }
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable '.[r]'
	@touch $@

$(VENV)/installed-dev: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable '.[r,dev]'
	@touch $@ $(VENV)/installed
