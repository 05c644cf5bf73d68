#!/bin/sh
# Build the wheel, install it without R outside the checkout, and run a check from an empty folder.
set -eu

checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
unset PYTHONPATH
export SURVPARITY_CACHE="$scratch/cache"

"${PYTHON:-python3}" -m venv "$scratch/venv"
bin=$scratch/venv/bin
"$bin/pip" wheel --quiet --no-deps --wheel-dir "$scratch" "$checkout"
"$bin/pip" install --quiet --no-compile --constraint "$checkout/requirements.lock" "$scratch"/*.whl

mkdir "$scratch/empty"
cd "$scratch/empty"
"$bin/survparity" check --cohort wide --method fit_coxnet --method concordance_index --jobs 1
test -s survparity-report/report.html
