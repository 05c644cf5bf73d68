#!/bin/sh
# Give each library that `survparity ecosystem` audits a virtual environment in the folder $1.
set -eu

folder=${1:?usage: install-peers.sh FOLDER}

install() {
    name=${1%%==*}
    if [ "$(cat "$folder/$name/pinned" 2>/dev/null)" != "$*" ]; then
        echo "Installing $*"
        "${PYTHON:-python3}" -m venv "$folder/$name"
        "$folder/$name/bin/python" -m pip install --quiet --disable-pip-version-check "$@"
        echo "$*" >"$folder/$name/pinned"
    fi
}

numerics="numpy==2.4.6 scipy==1.17.1"
install scikit-survival==0.28.0 $numerics scikit-learn==1.9.1 pandas==3.1.2
install lifelines==0.30.3 $numerics pandas==2.3.3 autograd==1.9.1
install statsmodels==0.15.0 $numerics pandas==3.1.2
install skglm==0.5 $numerics scikit-learn==1.9.1 numba==0.68.1
install glmstar==0.6.0 $numerics scikit-learn==1.9.1 pandas==3.1.2 coxdev==0.4.1
install adelie==1.1.52 numpy==1.26.4 scipy==1.17.1 scikit-learn==1.9.1 pandas==3.0.6
install pylimma==0.2.0 $numerics pandas==2.3.3 statsmodels==0.15.0
