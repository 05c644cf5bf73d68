# make check [DATA=folder]   check Python against R and write survparity-report/
# make test  [DATA=folder]   install R where apt can, and run the tests
# make lint                  ruff, mypy and import-linter
# make wheel                 install the wheel outside the checkout, and run a check there
# make reports DATA=folder   rebuild reports/, in about two hours; or one, as in reports/gbm
# make lock                  resolve requirements.lock anew; needs uv

PYTHON ?= python3
VENV ?= .venv
DATA ?= $(SURVPARITY_DATA)
BIN := $(VENV)/bin
R_PACKAGES := r-base-core r-cran-glmnet r-cran-survival r-cran-proc r-cran-hmisc \
	r-bioc-limma r-bioc-edger r-bioc-affy r-bioc-preprocesscore
# In ABI mode rpy2 installs without R or a compiler, and drives whichever R it later finds.
INSTALL := RPY2_CFFI_MODE=ABI $(BIN)/python -m pip install --quiet --constraint requirements.lock

REPORTS := $(addprefix reports/,validation gbm lung simulation ecosystem faults drift benchmark)
WITH_DATA = --data "$(or $(DATA),$(error $@ needs DATA=folder))"

.PHONY: check test warm-up lint wheel reports $(REPORTS) peers lock r

check: $(VENV)/installed
	$(BIN)/survparity check $(if $(DATA),--data "$(DATA)")

test: r warm-up
	SURVPARITY_DATA="$(DATA)" $(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal

# Compile the kernels once, and not once in each test process.
warm-up: $(VENV)/installed-dev
	$(BIN)/python -m tests.warm_up

lint: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel:
	PYTHON=$(PYTHON) sh scripts/try-wheel.sh

reports: $(REPORTS)

reports/validation: $(VENV)/installed
	$(BIN)/survparity check $(WITH_DATA) --out $@
	gzip --force --no-name $@/report.json

reports/gbm reports/lung reports/simulation: $(VENV)/installed
	$(BIN)/survparity study $(@F) $(WITH_DATA) --out $@

reports/ecosystem: $(VENV)/installed peers
	$(BIN)/survparity ecosystem .peers --out $@

reports/faults: $(VENV)/installed
	$(BIN)/survparity faults --out $@

reports/drift: $(VENV)/installed .other-r
	$(BIN)/survparity drift "$$(R RHOME)" .other-r/lib/R --out $@

reports/benchmark: $(VENV)/installed peers
	$(BIN)/survparity bench $(WITH_DATA) --peers .peers --size small --size usual \
		--size more-samples --size more-genes --time-limit 100 --out $@

peers:
	PYTHON=$(PYTHON) sh scripts/install-peers.sh .peers

# A second R, with glmnet 5.0.
.other-r:
	micromamba create --yes --quiet --prefix "$(CURDIR)/$@" --channel conda-forge \
		r-base=4.5 r-glmnet=5.0 r-survival r-proc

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
	$(INSTALL) --editable '.[r,dask,dev]'
	@touch $@ $(VENV)/installed
