"""Fill Numba's cache with the slowest kernels before the test processes start."""

from python_impl import cv_coxnet, fit_cox
from tests.generated import cohort

if __name__ == "__main__":
    cv_coxnet(*cohort(30, 4), folds=3)
    fit_cox(*cohort(30, 4))
