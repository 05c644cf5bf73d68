"""How the checks treat one cohort: the `checks` key of its description."""

from typing import Annotated

from pydantic import Field

from parity.cohorts.section import Section
from python_impl.inputs.folds import MIN_FOLDS


class CheckSettings(Section):
    alphas: list[Annotated[float, Field(ge=0, le=1)]] = Field(default=[1.0], min_length=1)
    """The lasso's share of the penalty, for each path that is checked."""
    matched_penalties: int = Field(default=30, ge=2, le=100)
    """How many of a path's 100 penalties R computes at a tight threshold."""
    folds: int = Field(default=10, ge=MIN_FOLDS)
