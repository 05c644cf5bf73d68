from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose, assert_array_equal

import python_impl
import r_reference
from python_impl import InputError, coxnet_survival, fit_coxnet
from python_impl.results import CoxnetPath
from r_reference.calls import RCall
from tests.generated import EXTRAS, SEEDS, cohort, extras

# One gene with coefficient 1, so that x is the linear predictor.
UNIT = CoxnetPath(lambdas=np.ones(1), coef=np.ones((1, 1)), deviance_ratio=np.ones(1))
DATA = (UNIT, np.log([1, 2, 3, 4]), [1, 1, 2, 3], [1, 1, 0, 1])
BOTH = pytest.mark.parametrize(
    "side", [python_impl, pytest.param(r_reference, marks=pytest.mark.r("glmnet", "survival"))]
)


@BOTH
@pytest.mark.parametrize(("ties", "first"), [("efron", 1 / 10 + 1 / 8.5), ("breslow", 2 / 10)])
def test_by_hand(side, ties, first):
    curves = side.coxnet_survival(*DATA, np.log([1, 2]), penalty=1, ties=ties)
    hazard = np.outer([1, 2], [first, first + 1 / 4])
    assert_array_equal(curves.time, [1, 3])
    assert_allclose(curves.cumulative_hazard, hazard)
    assert_allclose(curves.survival, np.exp(-hazard))


@BOTH
def test_times_are_read_as_steps_and_labelled(side):
    new = pd.DataFrame({"gene": [0.0]}, ["p"])
    curves = side.coxnet_survival(*DATA, new, penalty=1, ties="breslow", times=[9, 0, 1, 2.9])
    assert curves.cumulative_hazard.loc["p"].to_dict() == pytest.approx(
        {9: 0.45, 0: 0, 1: 0.2, 2.9: 0.2}
    )


@BOTH
def test_each_stratum_has_its_own_baseline_even_without_events(side):
    strata = {"strata": ["b", "b", "c", "a"], "new_strata": ["c", "a", "b"]}
    curves = side.coxnet_survival(*DATA, np.zeros(3), penalty=1, **strata)
    assert_allclose(curves.cumulative_hazard, [[0, 0], [0, 1 / 4], [1, 1]])


def test_the_linear_predictor_may_span_any_range():
    eta = [3000, 0, -3000]
    curves = coxnet_survival(UNIT, eta, [1, 2, 3], [1, 1, 1], eta, penalty=1)
    assert_array_equal(curves.cumulative_hazard, [[1, np.inf, np.inf], [0, 1, np.inf], [0, 0, 1]])
    assert_array_equal(curves.survival[1], [1, np.exp(-1), 0])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"offset": np.zeros(4)}, "offset and new_offset"),
        ({"new_strata": ["a"]}, "strata and new_strata"),
        ({"strata": list("aabb"), "new_strata": ["z"]}, "without training samples: z"),
        ({"strata": list("aaab"), "new_strata": ["b"], "weights": [1, 1, 1, 0]}, "samples: b"),
        ({"penalty": [1, 1]}, "penalty must be one number"),
        ({"penalty": 0.5}, "outside the path"),
        ({"times": [-1]}, "times has a negative"),
        ({"times": []}, "times is empty"),
        ({"ties": "exact"}, "ties must be"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(InputError, match=message):
        coxnet_survival(*DATA, [0.0], **{"penalty": 1} | options)


@pytest.mark.r("glmnet", "survival")
@settings(max_examples=25)
@given(SEEDS, EXTRAS)
def test_equals_r(seed, names):
    x, time, event = cohort(40, 4, seed, tied=True)
    options = extras(names, time, seed)
    if "weights" in names:
        options["weights"][-3:] = 0
    path = fit_coxnet(x, time, event, n_lambdas=5, lambda_min_ratio=0.1, **options)
    options |= {f"new_{name}": options[name][:3] for name in {"offset", "strata"} & {*names}}
    options["penalty"] = path.lambdas[0] * (2 if seed % 5 == 0 else 0.25)
    for ties in ("efron", "breslow"):
        ours, theirs = (
            side.coxnet_survival(path, x, time, event, x[:3], ties=ties, **options)
            for side in (python_impl, r_reference)
        )
        assert_allclose(ours.cumulative_hazard, theirs.cumulative_hazard, rtol=1e-10)


@dataclass(frozen=True)
class GlmnetSurvfit(RCall):
    source = """curves <- function(x, time, event, weights) {
      y <- survival::Surv(time, event)
      fit <- glmnet::glmnet(x, y, "cox", weights = weights, lambda = c(0.2, 0.05))
      curves <- survival::survfit(fit, s = 0.1, x = x, y = y, weights = weights, newx = x[1:3, ])
      list(coef = as.matrix(fit$beta), time = curves$time, survival = t(curves$surv))
    }"""


@pytest.mark.r("glmnet", "survival")
def test_the_default_is_what_glmnets_own_survfit_gives():
    x, time, event = cohort(50, 4, tied=True)
    weights = extras(["weights"], time)
    call = GlmnetSurvfit("", "curves", {"x": x, "time": time, "event": event, **weights}, ())
    r = r_reference.current_engine().run(call).values
    path = CoxnetPath(lambdas=np.array([0.2, 0.05]), coef=r["coef"], deviance_ratio=np.ones(2))
    curves = coxnet_survival(path, x, time, event, x[:3], penalty=0.1, times=r["time"], **weights)
    assert_allclose(curves.survival, r["survival"], rtol=1e-10)
