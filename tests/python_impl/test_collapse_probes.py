import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import r_reference
from python_impl import InputError, collapse_probes
from tests.generated import SEEDS

X = pd.DataFrame([[1, 9, 4, 0, 7], [5, 1, 6, 2, 7]], ["s", "t"], ["p1", "p2", "p3", "p4", "p5"])
MAPPING = {"p1": "TP63", "p2": "TP63", "p3": "TP63", "p4": "NA", "p5": " ", "absent": "KRT5"}


def test_the_first_of_the_brightest_probes_stands_for_its_gene():
    assert collapse_probes(X, MAPPING).to_dict() == {
        "NA": {"s": 0, "t": 2},
        "TP63": {"s": 9, "t": 1},
    }


def test_the_mean_of_the_probes():
    assert collapse_probes(X, MAPPING, rule="mean")["TP63"].tolist() == [14 / 3, 4]


@pytest.mark.parametrize(
    ("mapping", "genes"),
    [
        (np.ma.array(list("abccc"), mask=[0, 1, 0, 0, 0]), ["a", "c"]),
        (np.array([2, 1, 2, 1, 1], ">i8"), [1, 2]),
        (np.array([2, np.nan, 2, 1, 1], np.float16), [1, 2]),
        (np.array([b"b", b"", b"a", b" ", b"a"]), [b"a", b"b"]),
    ],
)
def test_an_array_of_any_type_maps_by_position(mapping, genes):
    assert collapse_probes(X, mapping).columns.tolist() == genes


def test_a_list_maps_by_position():
    found = collapse_probes(X.to_numpy(), ["b", None, np.nan, "a", ""])
    assert found.to_dict("list") == {"a": [0, 2], "b": [1, 5]}


@pytest.mark.parametrize(
    ("mapping", "rule", "message"),
    [
        ({"TP63": "p1"}, "mean", "names no gene for any probe"),
        (pd.Series(["A", "B"], ["p1", "p1"]), "mean", "probe 'p1' more than one gene"),
        (["A"], "mean", "length 1"),
        ([1, "a", pd.Timestamp("2020-03-01"), "a", "b"], "mean", "types Timestamp, int, str"),
        (MAPPING, "median", "rule must be one of"),
    ],
)
def test_bad_input(mapping, rule, message):
    with pytest.raises(InputError, match=message):
        collapse_probes(X, mapping, rule=rule)


@pytest.mark.r("survival")
@settings(max_examples=30)
@given(SEEDS, st.integers(1, 4), st.integers(1, 12), st.sampled_from(["mean", "highest_mean"]))
def test_tied_probes_match_r(seed, samples, probes, rule):
    random = np.random.default_rng(seed)
    x, genes = random.integers(0, 4, (samples, probes)) / 10, random.choice(list("abc"), probes)
    theirs = r_reference.collapse_probes(x, genes, rule=rule)
    pd.testing.assert_frame_equal(collapse_probes(x, genes, rule=rule), theirs, rtol=1e-12)


@pytest.mark.r("survival")
@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("unit", [1e-200, 1, 1e200])
def test_probes_whose_sums_differ_by_rounding_alone_match_r(order, unit):
    random = np.random.default_rng(1)
    values = random.normal(size=300) * unit
    x = np.array([random.permutation(values) for _ in range(200)]).T.copy(order)
    genes = np.where(np.arange(200) % 7, np.arange(200) // 4, np.nan)
    pd.testing.assert_frame_equal(
        collapse_probes(x, genes), r_reference.collapse_probes(x, genes), check_exact=True
    )
