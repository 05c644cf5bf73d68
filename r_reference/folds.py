"""Folds drawn by R's own generator."""

import numpy as np

from python_impl.inputs.folds import Dealer
from python_impl.inputs.tables import Integers
from r_reference.calls import RCall
from r_reference.engines import ask


def r_dealer(seed: int) -> Dealer:
    """Deals the folds that `cv.glmnet` would draw right after `set.seed(seed)`."""

    def deal(units: int, count: int) -> Integers:
        call = RCall("folds.R", "deal_folds", {"units": units, "count": count, "seed": seed}, ())
        return ask(call).values["folds"].astype(np.int64) - 1

    return deal
