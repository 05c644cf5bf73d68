from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import r_reference as r
from python_impl.inputs.tables import InputError
from r_reference.calls import RAnswer, RCall, read_script


def test_a_chosen_engine_answers_and_its_warnings_reach_the_caller():
    answer = RAnswer({"auc": np.array([0.25])}, ("careful",), {"R": "0"}, 0.0)
    before = r.current_engine()
    with (
        r.use_engine(SimpleNamespace(run=lambda call: answer)),
        pytest.warns(r.RWarning, match="careful") as caught,
    ):
        assert r.roc_auc([0, 1], [1, 2]) == 0.25
    assert caught[0].filename == __file__
    assert r.current_engine() is before


def test_source_covers_shared_helpers():
    source = RCall("coxnet_cv.R", "cv_coxnet", {}, ()).source
    assert read_script("coxnet.R") in source
    assert "source(" not in source


GENES = pd.DataFrame(np.eye(3), columns=["TP53", "TP53", "EGFR"])
TIME, EVENT = [1, 2, 3], [1, 0, 1]


@pytest.mark.parametrize(
    ("call", "culprit"),
    [
        (lambda: r.fit_coxnet(GENES, TIME, EVENT), "duplicate gene name: 'TP53'"),
        (lambda: r.cv_coxnet(GENES, TIME, EVENT), "duplicate gene name: 'TP53'"),
        (lambda: r.fit_cox(GENES, TIME, EVENT), "duplicate gene name: 'TP53'"),
        (lambda: r.voom(GENES), "duplicate gene name: 'TP53'"),
        (lambda: r.voom([[1, 2], [0, 0]]), "empty library"),
        (lambda: r.fit_cox([1, 2, 3], TIME, EVENT, ties="exact"), "ties"),
        (lambda: r.fit_coxnet(np.eye(3), pd.Series([1, 0, 3], [*"abc"]), EVENT), "sample 'b'"),
        (lambda: r.cv_coxnet(np.eye(3), [1, 0, 3], EVENT, folds=3), "rank_times"),
        (lambda: r.cv_coxnet(np.eye(3), TIME, [1, 0, 0], folds=[*"abc"]), "fold a holds every"),
        (lambda: r.logrank_test(TIME, EVENT, ["AC", None, "SCC"]), "group has a missing"),
        (lambda: r.kaplan_meier([1, -2, 3], EVENT), "negative"),
        (lambda: r.concordance_index(EVENT, TIME, [1, 2, 3]), "swapped"),
        (lambda: r.roc_auc([1, 1], [1, 2]), "both classes"),
        (lambda: r.GlmnetControl(thresh=0), "thresh"),
        (lambda: r.GlmnetControl(maxit=2**31), "maxit"),
        (lambda: r.LiveR(time_limit=0), "time_limit"),
    ],
)
def test_bad_input_is_refused_before_r(r_is_off_limits, call, culprit):
    with pytest.raises(InputError, match=culprit):
        call()
