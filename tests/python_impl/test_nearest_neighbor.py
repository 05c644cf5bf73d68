import tracemalloc

import numpy as np
import pandas as pd
import pytest

import r_reference
from python_impl import InputError, nearest_neighbor, nearest_neighbor_survival, sample_similarity
from python_impl.inputs.neighbors import SIMILARITIES
from python_impl.similarity import prepare_profiles

RNG = np.random.default_rng(0)
X = RNG.lognormal(size=(41, 203))
TIME = RNG.exponential(400, 41)
PATIENT = RNG.integers(12, size=41)


def test_by_hand_with_labels_and_a_repeated_patient():
    x = pd.DataFrame([[1, 2, 3, 4], [1, 2, 3, 5], [1, 3, 2, 4], [4, 3, 2, 1]], index=list("abcd"))
    time = pd.Series({"d": 80, "c": 30, "b": 10, "a": 10})
    assert nearest_neighbor_survival(x, time).neighbor["a"] == "b"
    result = nearest_neighbor_survival(x, time, patient=["p", "p", "q", "r"])
    assert result.neighbor.to_dict() == {"a": "c", "b": "c", "c": "b", "d": "c"}
    assert result.neighbor_position.tolist() == [2, 2, 1, 2]
    assert result.predicted.tolist() == [30, 30, 10, 30]
    assert result.similarity["d"] == pytest.approx(-0.8)
    assert result.mean_absolute_difference == 27.5


@pytest.mark.parametrize("similarity", SIMILARITIES)
@pytest.mark.parametrize("cells", [1, 300, 2**22])
def test_any_block_size_finds_the_best_of_other_patients(similarity, cells, monkeypatch):
    monkeypatch.setattr(nearest_neighbor, "_BLOCK_CELLS", cells)
    matrix = sample_similarity(X, similarity=similarity)
    matrix[PATIENT[:, None] == PATIENT] = -np.inf
    result = nearest_neighbor_survival(X, TIME, patient=PATIENT, similarity=similarity)
    np.testing.assert_array_equal(result.neighbor, matrix.argmax(axis=1))
    np.testing.assert_allclose(result.similarity, matrix.max(axis=1), atol=1e-14)


@pytest.mark.parametrize("similarity", SIMILARITIES)
def test_copies_and_rescaled_copies_give_the_first(similarity):
    x = np.vstack([X, X, 3 * X + 7, X])
    result = nearest_neighbor_survival(x, np.arange(len(x)), similarity=similarity)
    first = np.arange(len(X))
    np.testing.assert_array_equal(result.neighbor, np.concatenate([first + len(X), *[first] * 3]))


def test_the_edge_of_a_tie_does_not_part_duplicates():
    block = 0.5 - np.array([[1.001e-12, 0.999e-12, 0], [3e-12, 2.9e-12, 0]])
    assert nearest_neighbor._first_of_the_best(block).tolist() == [0, 2]


@pytest.mark.parametrize("similarity", SIMILARITIES)
def test_new_samples_are_matched_to_a_training_set(similarity):
    new, training = (prepare_profiles(x, similarity) for x in (X[:7], X[7:]))
    expected = sample_similarity(X, similarity=similarity)[:7, 7:].argmax(axis=1)
    np.testing.assert_array_equal(nearest_neighbor.find_neighbors(new, training)[0], expected)


def test_memory_stays_far_below_a_square_matrix(monkeypatch):
    monkeypatch.setattr(nearest_neighbor, "_BLOCK_CELLS", 2**16)
    x = np.random.default_rng(1).normal(size=(3000, 5))
    tracemalloc.start()
    nearest_neighbor_survival(x, np.arange(3000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3000**2 / 2


@pytest.mark.parametrize(
    ("x", "time", "patient", "message"),
    [
        (X, TIME, ["p"] * 41, "patient must hold at least two patients"),
        (X[:1], TIME[:1], None, "at least two patients"),
        (X, pd.Series(TIME[1:]), None, "time has length 40"),
        (X, -TIME, None, "time has a negative value"),
        (X, TIME, [None, *PATIENT[1:]], "patient has a missing value"),
    ],
)
def test_bad_input_is_named(x, time, patient, message):
    with pytest.raises(InputError, match=message):
        nearest_neighbor_survival(x, time, patient=patient)


@pytest.mark.r("Hmisc")
@pytest.mark.parametrize("similarity", SIMILARITIES)
def test_matches_r(similarity):
    ours, theirs = (
        function(X, TIME, patient=PATIENT, similarity=similarity)
        for function in (nearest_neighbor_survival, r_reference.nearest_neighbor_survival)
    )
    for name in vars(ours).keys() - {"versions", "warnings"}:
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=1e-10)
    assert ("Hmisc" in theirs.versions) == (similarity == "hoeffding")


@pytest.mark.real_data
@pytest.mark.r("survival")
def test_matches_r_on_a_glioblastoma_subset(data_folder):
    folder = data_folder / "tcga_gbm"
    x = pd.read_table(folder / "kegg_subset_397x500_zscores.tsv.gz", index_col=0).dropna().T
    deaths = pd.read_table(folder / "survival.tsv.gz").query("OS == 1")
    time = deaths.groupby("_PATIENT")["OS.time"].first().reindex(x.index).dropna()
    ours = nearest_neighbor_survival(x.loc[time.index], time)
    theirs = r_reference.nearest_neighbor_survival(x.loc[time.index], time)
    pd.testing.assert_series_equal(ours.neighbor, theirs.neighbor)
    assert ours.p_value == pytest.approx(theirs.p_value, rel=1e-10)
