"""Both backends refuse bad input in the same words, before R is called."""

import numpy as np
import pandas as pd
import pytest

import python_impl
import r_reference
from tests.generated import cohort

NAMES = [f"P{i}" for i in range(12)]


class NoR:
    def run(self, call):
        pytest.fail(f"R was called: {call.function}")


@pytest.fixture(params=[python_impl, r_reference], ids=["python", "r"])
def backend(request):
    with r_reference.use_engine(NoR()):
        yield request.param


@pytest.fixture
def data():
    x, time, _ = cohort(12, 3)
    return {
        "x": pd.DataFrame(x, NAMES, ["TP53", "EGFR", "NA"]),
        "time": pd.Series(time, NAMES),
        "event": pd.Series([1, 1, 0] * 4, NAMES),
    }


def with_value(table, where, value):
    changed = table.astype(object if isinstance(value, str) else float)
    changed.loc[where] = value
    return changed


SPOILED = [
    ("x", lambda x: with_value(x, ("P4", "EGFR"), np.nan), "nan for gene 'EGFR' in sample 'P4'"),
    ("x", lambda x: with_value(x, ("P0", "NA"), -np.inf), "-inf for gene 'NA' in sample 'P0'"),
    ("x", lambda x: with_value(x, ("P2", "TP53"), "high"), "'high' for sample 'P2', gene 'TP53'"),
    ("x", lambda x: x.set_axis(["TP53", "TP53", "EGFR"], axis=1), "duplicate gene name: 'TP53'"),
    ("x", lambda x: x.T, "sample 'TP53' is in x but not in time"),
    ("x", lambda x: x.iloc[:, :0], r"shape \(12, 0\)"),
    ("time", lambda t: with_value(t, "P3", -3), "negative value: -3.0 for sample 'P3'"),
    ("time", lambda t: with_value(t, "P5", np.inf), "time .* inf for sample 'P5'"),
    ("time", lambda t: t.to_numpy()[:-1], "time has length 11, but x has 12 samples"),
    ("time", lambda t: t.rename({"P7": "Q7"}), "sample 'P7' is in x but not in time"),
    ("time", lambda t: t.reset_index(drop=True), "sample 'P0' is in x but not in time"),
    ("time", lambda t: pd.concat([t, t[:1]]), "sample 'P0' is repeated in time"),
    ("time", lambda t: np.c_[t, t], "time must be a vector"),
    ("event", lambda e: e + 1, "not binary.* 2.0 for sample 'P0'"),
    ("event", lambda e: with_value(e, "P1", np.nan), "event .* nan for sample 'P1'"),
    ("event", lambda e: with_value(e, "P1", "Dead"), "'Dead' for sample 'P1'"),
    ("event", lambda e: e * 0, "no events"),
]


@pytest.mark.parametrize("method", ["fit_coxnet", "cv_coxnet", "fit_cox"])
@pytest.mark.parametrize(("argument", "spoil", "message"), SPOILED)
def test_the_culprit_is_named(backend, data, method, argument, spoil, message):
    with pytest.raises(ValueError, match=message):
        getattr(backend, method)(**data | {argument: spoil(data[argument])})


def test_swapped_outcome_columns_are_refused(backend, data):
    with pytest.raises(ValueError, match="are time and event swapped"):
        backend.fit_coxnet(data["x"], data["event"], data["time"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"alpha": 1.5}, "alpha is the lasso's share"),
        ({"alpha": np.nan}, "alpha"),
        ({"lambdas": [0.1, -1]}, "lambdas has a negative value"),
        ({"lambdas": []}, "length of lambdas"),
        ({"ties": "exact"}, "ties must be one of breslow, efron"),
        ({"standardize": "no"}, "standardize must be True or False"),
        ({"n_lambdas": 10**9}, "n_lambdas"),
        ({"lambda_min_ratio": 1}, "lambda_min_ratio"),
        ({"weights": [-1] + [1] * 11}, "weights has a negative value.* 'P0'"),
        ({"weights": [0, 0, 1] * 4}, "no events"),
        ({"start": [1e9] + [0] * 11}, "start .* not before its time.* 'P0'"),
        ({"strata": [None] + ["a"] * 11}, "strata has a missing value.* 'P0'"),
        ({"penalty_factor": [1, 1]}, "penalty_factor has length 2, but x has 3 genes"),
        ({"penalty_factor": [0, 0, np.inf]}, "no gene penalised"),
    ],
)
def test_a_bad_option_is_named(backend, data, options, message):
    with pytest.raises(ValueError, match=message):
        backend.fit_coxnet(**data, **options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": list("aac" * 2 + "aab" * 2)}, "fold a holds every event"),
        ({"folds": list("abc" * 4), "convention": "4.1-6"}, "fold c has no events"),
        ({"folds": list("abc" * 4), "measure": "concordance"}, "fold c has no events"),
        ({"folds": list("ab" * 6)}, "at least 3 folds"),
        ({"folds": 13}, "folds must be a whole number from 3 to 12"),
        ({"folds": 3.0}, "folds must be a whole number"),
        ({"folds": list("abc" * 4), "patient": [0, 0, *range(2, 12)]}, "same patient.* 'P1'"),
        ({"seed": 2**31}, "seed"),
    ],
)
def test_a_bad_split_is_named(backend, data, options, message):
    with pytest.raises(ValueError, match=message):
        backend.cv_coxnet(**data, **options)


@pytest.mark.parametrize(
    ("time", "event", "options"),
    [
        ([1, 2], [0, 1], {}),
        ([2, 2], [1, 1], {}),
        ([1, 2], [1, 1], {"start": [0] * 11 + [1]}),
        ([1, 2], [1, 1], {"weights": [1] * 11 + [0]}),
    ],
)
def test_a_fold_without_a_comparable_pair_is_named(backend, data, time, event, options):
    outcome, folds = ([*range(1, 11), *time], [1] * 10 + event), list("ab" * 5 + "cc")
    with pytest.raises(ValueError, match="fold c has no comparable pair"):
        backend.cv_coxnet(data["x"], *outcome, folds=folds, measure="concordance", **options)
