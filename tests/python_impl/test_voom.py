import numpy as np
import pandas as pd
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from parity.comparison.tolerances import TOLERANCES
from python_impl.inputs.tables import InputError
from python_impl.voom import voom
from r_reference.voom import voom as limma_voom

GROUPS = np.c_[np.ones(6), [0, 0, 0, 1, 1, 1]]
ARRAYS = ["weights", "library_size", "mean_log_count", "sqrt_sd", "trend_x", "trend_y"]


def synthetic_counts(samples, genes, log_mean=3.0, seed=0):
    random = np.random.default_rng(seed)
    means = np.exp(random.normal(log_mean, 1.5, genes))
    counts = random.poisson(means * random.gamma(2, 0.5, (samples, genes))).astype(float)
    counts[:, 0] += random.integers(1, 500, samples)
    return counts


@pytest.fixture
def table():
    frame = pd.DataFrame(synthetic_counts(6, 20))
    return frame.add_prefix("g").add_prefix("s", axis=0)


def assert_matches_limma(ours, *arguments, **options):
    theirs = limma_voom(*arguments, **options)
    limit = TOLERANCES["voom"].limit
    assert_allclose(ours.log_cpm, theirs.log_cpm, rtol=limit)
    for name in ARRAYS:
        assert_allclose(getattr(ours, name), getattr(theirs, name), rtol=limit, err_msg=name)


def test_two_genes_by_hand():
    # Counts plus one half are powers of two, and libraries plus one are a million.
    result = voom([[0.5, 63.5], [15.5, 255.5]], library_size=[999_999, 999_999])
    assert_allclose(result.log_cpm, [[0, 6], [4, 8]], atol=1e-14)
    assert_allclose(result.mean_log_count, [2, 7])
    # The trend runs through both points, so the weights are the inverse variances.
    assert_allclose(result.weights, [[1 / 8, 1 / 2], [1 / 8, 1 / 2]])


def test_negative_log_cpm_is_normal():
    result = voom([[0, 4_999_999], [3, 1_999_996]])
    assert result.log_cpm[0, 0] == pytest.approx(np.log2(0.1))
    assert result.library_size.tolist() == [4_999_999, 1_999_999]


def test_all_zero_genes_get_weights_but_do_not_shape_the_trend(table):
    padded = voom(table.assign(silent=0))
    assert padded.trend_x.size == 20
    assert_allclose(padded.weights.iloc[:, :-1], voom(table).weights)
    log_count = padded.log_cpm["silent"].mean() + np.log2((padded.library_size + 1) / 1e6)
    trend = np.interp(log_count, padded.trend_x, padded.trend_y)
    assert_allclose(padded.weights["silent"], trend**-4)


def test_no_replication_gives_unit_weights_and_a_warning(table):
    with pytest.warns(UserWarning, match="no replication"):
        result = voom(table, np.eye(6))
    assert (result.weights == 1).all(axis=None)
    assert result.trend_x.size == 0
    assert len(result.warnings) == 1


def test_labels_align_the_arguments_and_come_back(table):
    design = pd.DataFrame({"all": 1.0, "treated": [True, False, False, True, True, False]})
    design.index = table.index
    sizes = pd.Series(np.arange(1, 7) * 1e3, table.index)
    result = voom(table, design[::-1], library_size=sizes[::-1])
    plain = voom(table.to_numpy(), design.to_numpy(float), library_size=sizes.to_numpy())
    expected = pd.DataFrame(plain.weights, table.index, table.columns)
    pd.testing.assert_frame_equal(result.weights, expected)
    pd.testing.assert_series_equal(result.library_size, sizes)


def test_memory_order_changes_no_digit_and_the_input_is_untouched():
    counts = synthetic_counts(6, 700) / 3
    columns_first = np.asfortranarray(counts)
    assert np.array_equal(voom(counts, GROUPS).weights, voom(columns_first, GROUPS).weights)
    assert np.array_equal(counts, synthetic_counts(6, 700) / 3)


@pytest.mark.parametrize(
    ("value", "problem"), [(np.nan, "missing"), (np.inf, "infinite"), (-1, "negative")]
)
def test_a_bad_count_names_its_gene_and_sample(table, value, problem):
    table.loc["s2", "g7"] = value
    with pytest.raises(InputError, match=f"{problem}.*'g7'.*'s2'"):
        voom(table)


def test_log_cpm_given_as_counts_gets_the_remedy(table):
    with pytest.raises(InputError, match="look like log values: give the raw counts"):
        voom(voom(table, library_size=np.full(6, 1e8)).log_cpm)


def test_an_empty_library_is_named_unless_its_size_is_given(table):
    table.loc["s4"] = 0
    with pytest.raises(InputError, match=r"empty library.*'s4'"):
        voom(table)
    assert_allclose(voom(table, library_size=[999_999] * 6).log_cpm.loc["s4"], -1)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *[({"span": span}, "span") for span in (0, 1.1, np.nan, "wide", True)],
        ({"design": GROUPS[:5]}, "design has length 5"),
        ({"design": GROUPS * [1, np.nan]}, "design has a missing"),
        ({"design": list("aaabbb")}, "design must hold numbers"),
        ({"design": np.zeros(6)}, "design is all zero"),
        ({"design": pd.DataFrame(GROUPS)}, "'s0' is in counts but not in design"),
        ({"library_size": [1, 1, 0, 1, 1, 1]}, "library_size .*'s2'"),
    ],
)
def test_a_bad_option_is_named(table, options, message):
    with pytest.raises(InputError, match=message):
        voom(table, **options)


@pytest.mark.parametrize(
    ("counts", "message"),
    [([[1], [2]], "two genes"), ([[1, 0], [2, 0]], "two genes"), ([[1, 1], [2, 2]], "same mean")],
)
def test_genes_that_give_no_trend_are_refused(counts, message):
    with pytest.raises(InputError, match=message):
        voom(counts)


@st.composite
def experiments(draw):
    samples = draw(st.sampled_from([4, 6, 9, 30]))
    genes = draw(st.sampled_from([2, 3, 7, 12, 40, 600]))
    seed = draw(st.integers(0, 2**32))
    counts = synthetic_counts(samples, genes, draw(st.sampled_from([-3, 0, 4])), seed)
    random = np.random.default_rng(seed)
    if draw(st.booleans()):
        counts *= random.uniform(0.5, 1, counts.shape)
    group = np.arange(samples) % 2
    designs = [
        None,
        np.c_[group, 1 - group],
        np.c_[group, 1 - group, np.ones(samples), random.normal(60, 10, samples)],
        np.eye(samples)[np.arange(samples) // 2],
    ]
    sizes = [None, np.full(samples, 1e6), random.uniform(1e3, 1e7, samples)]
    options = {
        "span": draw(st.sampled_from([0.5, 0.01, 0.3, 1])),
        "library_size": draw(st.sampled_from(sizes)),
    }
    return counts, draw(st.sampled_from(designs)), options


@pytest.mark.r("limma")
@pytest.mark.filterwarnings("ignore:Partial NA coefficients")
@given(experiments())
def test_generated_experiments_match_limma(experiment):
    counts, design, options = experiment
    if np.count_nonzero(counts.any(axis=0)) < 2:
        reject()
    assert_matches_limma(voom(counts, design, **options), counts, design, **options)


@pytest.mark.r("limma")
@pytest.mark.parametrize("library_size", [None, np.full(6, 1e6)])
@pytest.mark.parametrize("seed", range(3))
def test_windows_filled_by_genes_with_a_single_read_match_limma(library_size, seed):
    singles = np.eye(6)[:, np.random.default_rng(seed).integers(6, size=900)]
    counts = np.c_[singles, synthetic_counts(6, 100, seed=seed)]
    options = {"span": 0.1, "library_size": library_size}
    assert_matches_limma(voom(counts, GROUPS, **options), counts, GROUPS, **options)


@pytest.mark.r("limma")
@pytest.mark.filterwarnings("ignore:.*no replication")
def test_one_sample_matches_limma():
    assert_matches_limma(voom([[1, 5, 0]]), [[1, 5, 0]])


@pytest.mark.r("limma")
@pytest.mark.real_data
def test_every_gene_of_a_tcga_lusc_subset_matches_limma(data_folder):
    path = data_folder / "tcga_lung" / "lusc_htseq_counts.tsv.gz"
    counts = pd.read_csv(path, sep="\t", index_col=0, usecols=range(41)).T
    assert_matches_limma(voom(counts), counts)
