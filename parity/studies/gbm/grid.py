"""Nested Coxnet on only the first penalties of glmnet's grid, where that changes nothing.

The smallest penalties take most of the time, and lie far past any that is chosen.
"""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

import python_impl
import r_reference
from parity.backend import Backend
from parity.studies.gbm import paper
from parity.studies.gbm.inputs import Samples
from python_impl.results import NestedCV

WHOLE = 100
# A cut is made this many penalties past the furthest choice, and moved if one comes within NEAR.
MARGIN = 15
NEAR = 5
# Python's fits are optimal to 1e-6 of the penalty, and another penalty moves a risk by about 1e-2.
_SAME_RISK = 1e-4


@dataclass(frozen=True)
class Nested:
    fit: NestedCV
    penalties: int
    options: dict[str, Any]
    """The keywords that cut the grid, if it was cut."""

    @property
    def positions(self) -> list[int]:
        """Of each outer fold's choice in its grid, from 1."""
        return [int(curve.cv_mean.argmin()) + 1 for curve in self.fit.inner.values()]


@dataclass(frozen=True)
class Cut:
    """Where the grid could be cut, as Python's fit on the whole of it shows."""

    penalties: int
    furthest_choice: int
    is_harmless: bool
    """Python makes the same choices and predictions on the cut grid."""

    @property
    def asked(self) -> int:
        return self.penalties if self.is_harmless else WHOLE


def find_cut(samples: Samples, seed: int, n_jobs: int) -> Cut:
    whole = nested(python_impl, samples, seed, WHOLE, n_jobs)
    furthest = max(whole.positions)
    if furthest + MARGIN >= WHOLE:
        return Cut(WHOLE, furthest, True)
    cut = nested(python_impl, samples, seed, furthest + MARGIN, n_jobs)
    same_risks = np.allclose(cut.fit.risk, whole.fit.risk, rtol=0, atol=_SAME_RISK)
    return Cut(cut.penalties, furthest, cut.positions == whole.positions and same_risks)


def nested(
    backend: Backend, samples: Samples, seed: int, penalties: int, n_jobs: int = 1
) -> Nested:
    """On the first `penalties`, or on more if a fold's choice comes near the last of them."""
    while True:
        options = _cut_options(samples, penalties)
        fit = backend.nested_cv_coxnet(
            samples.x,
            samples.time,
            samples.event,
            patient=samples.patient,
            outer_folds=paper.FOLDS,
            inner_folds=paper.FOLDS,
            seed=seed,
            convention=_convention(backend),
            n_jobs=n_jobs,
            **options,
        )
        done = Nested(fit, penalties, options)
        if penalties == WHOLE or max(done.positions) <= penalties - NEAR:
            return done
        penalties = min(WHOLE, penalties + MARGIN)


def _cut_options(samples: Samples, penalties: int) -> dict[str, Any]:
    if penalties == WHOLE:
        return {}
    count, genes = samples.x.shape
    whole_ratio = 1e-2 if count - count // paper.FOLDS < genes else 1e-4
    ratio = whole_ratio ** ((penalties - 1) / (WHOLE - 1))
    return {"n_lambdas": penalties, "lambda_min_ratio": ratio}


def _convention(backend: Backend) -> str:
    """The installed glmnet's, so that `cv.glmnet` itself answers. On deaths the two are one."""
    if backend is not r_reference:
        return "current"
    installed = r_reference.current_engine().versions().get("glmnet", "")
    return "current" if tuple(map(int, re.findall(r"\d+", installed))) >= (4, 1, 9) else "4.1-6"
