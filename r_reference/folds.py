"""Folds drawn by R's own generator."""

import numpy as np

from python_impl.inputs.folds import Dealer
from python_impl.inputs.tables import Integers
from r_reference.calls import RCall
from r_reference.engines import ask


def r_dealer(seed: int) -> Dealer:
    """Deals the folds that one `cv.glmnet` after another would draw after `set.seed(seed)`."""
    deals: list[tuple[int, int]] = []

    def deal(units: int, count: int) -> Integers:
        deals.append((units, count))
        call = RCall(
            "folds.R", "deal_folds", {"deals": np.array(deals, np.int32), "seed": seed}, ()
        )
        return ask(call).values["folds"].astype(np.int64) - 1

    return deal
