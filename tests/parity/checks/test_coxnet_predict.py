from functools import partial

import numpy as np
import pytest

import python_impl
from parity.checks import coxnet_predict as check
from parity.comparison.evidence import Verdict
from python_impl import coxnet_predict
from tests.parity.checks.planting import conduct_case, synthetic_subject

pytestmark = pytest.mark.r("glmnet", "survival")
PREDICTION, CURVES = check.cases(synthetic_subject(["weights", "offset", "strata"]))


@pytest.mark.parametrize("case", [PREDICTION, CURVES], ids=lambda case: case.method)
def test_sound_code_agrees(case):
    assert conduct_case(case).verdict == Verdict.AGREE


def test_interpolation_in_log_lambda_disagrees(monkeypatch):
    def in_logs(sound, values, lambdas, wanted):
        return sound(values, np.log(lambdas), np.log(wanted))

    monkeypatch.setattr(coxnet_predict, "interpolate", partial(in_logs, coxnet_predict.interpolate))
    assert conduct_case(PREDICTION).verdict == Verdict.DISAGREE


@pytest.mark.parametrize(
    ("case", "ignored"), [(PREDICTION, "offset"), (CURVES, "weights"), (CURVES, "ties")]
)
def test_an_ignored_option_disagrees(monkeypatch, case, ignored):
    sound = getattr(python_impl, case.method)

    def faulty(*data, **options):
        del options[ignored]
        return sound(*data, **options)

    monkeypatch.setattr(python_impl, case.method, faulty)
    assert conduct_case(case).verdict == Verdict.DISAGREE
