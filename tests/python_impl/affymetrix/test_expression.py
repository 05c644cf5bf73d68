import gzip
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import python_impl
import r_reference
from parity.affymetrix.synthetic import synthetic_array, synthetic_layout
from parity.affymetrix.write_cel import binary_cel
from parity.affymetrix.write_layout import binary_cdf, probe_table
from python_impl import (
    InputError,
    gcrma,
    gcrma_background,
    probe_affinities,
    read_chip_layout,
    rma,
    summarize_probes,
)
from python_impl.affymetrix.median_polish import _median_of_rows

LAYOUT = synthetic_layout(112, 116)
methods = pytest.mark.parametrize("method", [rma, gcrma])


@pytest.fixture
def files(tmp_path):
    paths = [tmp_path / name for name in ("a.CEL", "b.cel", "c.CEL.gz", "d.CEL")]
    for seed, path in enumerate(paths):
        content = binary_cel(synthetic_array(LAYOUT, seed))
        path.write_bytes(gzip.compress(content, 1) if path.suffix == ".gz" else content)
    return paths


@pytest.fixture(scope="module")
def pairs():
    random = np.random.default_rng(0)
    affinity = random.normal(size=7000).round(2)
    affinity[::20] = np.nan
    pm = np.ceil(random.lognormal(4, 1, (4, 7000)))
    # The slow estimate's intervals end on these powers of two, and begin at 1.
    pm[:, :420] = np.resize([16, 256, 4096, 65536, 1, 0.7, 0.2], 420)
    mm = np.ceil(random.lognormal(3.5, 0.5, (4, 7000)))
    return pm, mm, affinity, (affinity + random.normal(size=7000) / 3).round(2)


@methods
def test_threads_change_nothing_and_progress_runs_to_its_end(method, files):
    steps = []
    alone = method(files, LAYOUT, n_jobs=1)
    together = method(files[0].parent, LAYOUT, n_jobs=2, progress=lambda *step: steps.append(step))
    pd.testing.assert_frame_equal(alone, together, check_exact=True)
    assert alone.index.tolist() == [path.name for path in files]
    assert steps == [(done + 1, len(steps)) for done in range(len(steps))]
    assert len(steps) > len(files)


def test_a_probe_table_and_a_cdf_with_it_give_the_same(files, tmp_path):
    (tmp_path / "table").write_bytes(probe_table(LAYOUT))
    (tmp_path / "cdf").write_bytes(binary_cdf(LAYOUT))
    both = read_chip_layout(tmp_path / "cdf", sequences=tmp_path / "table")
    expression = gcrma(files, tmp_path / "table", n_jobs=1)
    pd.testing.assert_frame_equal(expression, gcrma(files, both, n_jobs=1))
    with pytest.raises(InputError, match=r"needs probe sequences, and .*cdf has none"):
        gcrma(files, tmp_path / "cdf")


@methods
@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda cel: replace(cel, chip="Other"), r"mixed: .*b\.cel is a chip of type Other"),
        (lambda cel: replace(cel, intensity=cel.intensity[:50]), r"mixed: .*b\.cel .* 116 × 50"),
        (lambda cel: replace(cel, intensity=cel.intensity * 0), r"b\.cel cannot be estimated"),
    ],
)
def test_an_unfit_array_is_named(method, files, change, problem):
    files[1].write_bytes(binary_cel(change(synthetic_array(LAYOUT, 1))))
    files[3].write_bytes(b"The first fault is the one that is reported.")
    with pytest.raises(InputError, match=problem):
        method(files, LAYOUT, n_jobs=2)


@pytest.mark.parametrize(
    ("layout", "problem"),
    [
        (synthetic_layout(116, 112), "it describes .* 112 × 116"),
        (replace(LAYOUT, chip="HG-U133B"), "it describes a chip of type HG-U133B"),
        (replace(synthetic_layout(120, 116), shape=None), "its probes reach x = 115 and y = 119"),
        (replace(synthetic_layout(100, 100), shape=None), "its probes reach only"),
    ],
)
def test_a_layout_that_does_not_fit_is_named(files, layout, problem):
    with pytest.raises(InputError, match=rf"mine\.cdf does not fit .*a\.CEL.*{problem}"):
        rma(files, replace(layout, source="mine.cdf"), n_jobs=1)


def test_a_custom_layout_passes_and_a_table_named_for_another_chip_warns(files):
    expected = rma(files, replace(LAYOUT, chip="SYNTHETIC_Hs_ENTREZG"), n_jobs=1)
    with pytest.warns(UserWarning, match="HG-U133B_probe_tab is not the layout of these Synthetic"):
        found = rma(files, replace(LAYOUT, chip="", source="HG-U133B_probe_tab"), n_jobs=1)
    assert found.equals(expected)


def test_a_later_version_of_the_chip_is_another_chip(files):
    with pytest.raises(InputError, match="it describes a chip of type Syntheticv2"):
        rma(files, replace(LAYOUT, chip="Syntheticv2"), n_jobs=1)
    files[0].write_bytes(binary_cel(replace(synthetic_array(LAYOUT, 0), chip="MG_U74A")))
    with pytest.warns(UserWarning, match="is not the layout of these MG_U74A arrays"):
        rma(files[0], replace(LAYOUT, chip="", source="MG-U74Av2_probe_tab"), n_jobs=1)


def test_a_folder_is_taken_in_the_order_in_which_r_lists_it(files):
    names = ["S1_a.CEL", "S10_a.CEL", "s2_a.CEL", "S3_a.CEL"]
    paths = [file.rename(file.with_name(name)) for file, name in zip(files, names, strict=True)]
    found = gcrma(paths[0].parent, LAYOUT, n_jobs=1)
    pd.testing.assert_frame_equal(found, gcrma(paths, LAYOUT, n_jobs=1))


def test_a_table_that_matches_few_probes_is_not_passed_in_silence(files, tmp_path):
    def layout_with(sets):
        (tmp_path / "table").write_bytes(probe_table(LAYOUT.select(LAYOUT.probe_sets[:sets])))
        return read_chip_layout(tmp_path / "cdf", sequences=tmp_path / "table")

    (tmp_path / "cdf").write_bytes(binary_cdf(LAYOUT))
    (tmp_path / "e.CEL").write_bytes(files[0].read_bytes())
    with pytest.raises(InputError, match=r"Only 2,000 of the 6,4\d\d probes of .*cdf"):
        gcrma(tmp_path, layout_with(180), n_jobs=1)
    with pytest.warns(UserWarning, match="Only 5,400 of the"):
        gcrma(tmp_path, layout_with(486), n_jobs=1)


@pytest.mark.parametrize(
    "backend", [python_impl, pytest.param(r_reference, marks=pytest.mark.r("affy"))]
)
def test_the_table_of_a_chip_without_mismatches_serves_rma_only(backend, files, tmp_path):
    # Perfect matches lie above one another, and on the last row.
    layout = replace(LAYOUT, pm=np.column_stack(np.divmod(np.arange(len(LAYOUT.pm)), 112)))
    (tmp_path / "table").write_bytes(probe_table(layout))
    found = backend.rma(files, tmp_path / "table", n_jobs=1)
    expected = rma(files, layout, n_jobs=1)
    pd.testing.assert_frame_equal(found, expected, check_like=True, rtol=0, atol=1e-9)
    with pytest.raises(InputError, match="needs mismatch probes"):
        backend.gcrma(files, tmp_path / "table")


def test_bad_arguments_are_refused(files, tmp_path):
    (tmp_path / "empty").mkdir()
    for cel_files, options, problem in [
        ([], {}, "cel_files is empty"),
        (tmp_path / "empty", {}, "holds no file"),
        ([*files, tmp_path / "e.CEL"], {}, r"e\.CEL is not an existing file"),
        ([*files, files[0]], {}, r"a\.CEL twice"),
        ([np.ones(3)], {}, "must name a file"),
        (files[:3], {}, "draws 25,000 intensities"),
        (files, {"n_jobs": 0}, "n_jobs"),
        (files, {"affinities": np.ones((5, 2))}, "affinities must be"),
    ]:
        with pytest.raises(InputError, match=problem):
            gcrma(cel_files, LAYOUT, **options)


def test_a_chip_without_mismatches_serves_rma_only(files, tmp_path):
    (tmp_path / "cdf").write_bytes(binary_cdf(replace(LAYOUT, mm=LAYOUT.mm * 0 - 1)))
    found = rma(files, tmp_path / "cdf", n_jobs=1)
    pd.testing.assert_frame_equal(found, rma(files, LAYOUT, n_jobs=1), check_like=True)
    with pytest.raises(InputError, match="needs mismatch probes"):
        gcrma(files, tmp_path / "cdf")


def test_summary_by_hand():
    # The second array's tie takes the mean of 4.5 and 7.5.
    pm = [[1, 4, 10, 20], [12, 5, 5, 3]]
    target = np.array([2, 4.5, 7.5, 16])
    alone = summarize_probes(pm, list("abcd"))
    np.testing.assert_allclose(2**alone, [target, [16, 6, 6, 2]])
    additive = summarize_probes([[2, 4, 8, 16], [8, 16, 2, 4]], list("yyxx"))
    assert additive.to_dict("list") == {"y": [1.5, 3.5], "x": [3.5, 1.5]}


@given(st.integers(1, 200), st.integers(0, 99))
def test_the_sorting_network_finds_the_median_of_any_number_of_rows(rows, seed):
    table = np.random.default_rng(seed).integers(50, size=(rows, 9)).astype(float)
    np.testing.assert_array_equal(_median_of_rows(table), np.median(table, axis=0))


@pytest.mark.r("preprocessCore")
@settings(max_examples=25)
@given(st.integers(1, 40), st.integers(1, 60), st.integers(0, 99))
def test_summary_equals_preprocesscore(arrays, sets, seed):
    random = np.random.default_rng(seed)
    given = np.ceil(random.lognormal(3, 1, (arrays, 200))), random.integers(sets, size=200)
    expected = r_reference.summarize_probes(*given)
    pd.testing.assert_frame_equal(summarize_probes(*given), expected, rtol=0, atol=1e-12)


@pytest.mark.r("affy")
@pytest.mark.parametrize("count", [1, 2])
def test_rma_of_few_arrays_equals_affy(files, count):
    expected = r_reference.rma(files[:count], LAYOUT)
    pd.testing.assert_frame_equal(rma(files[:count], LAYOUT), expected, rtol=0, atol=1e-9)


@pytest.mark.r("affy")
def test_the_twin_names_an_unfit_file_too(files):
    with pytest.raises(InputError, match=r"does not fit .*a\.CEL"):
        r_reference.rma(files, synthetic_layout(120, 120))
    files[1].write_bytes(binary_cel(replace(synthetic_array(LAYOUT, 1), chip="Other")))
    with pytest.raises(r_reference.RError, match=r"b\.cel"):
        r_reference.rma(files, LAYOUT)


@pytest.mark.r("affy")
@pytest.mark.parametrize("fast", [True, False])
def test_background_equals_gcrma_at_the_edges(pairs, fast):
    if "gcrma" not in r_reference.current_engine().versions():
        pytest.skip("R lacks the optional package gcrma")
    expected = r_reference.gcrma_background(*pairs, fast=fast)
    np.testing.assert_allclose(gcrma_background(*pairs, fast=fast), expected, rtol=1e-10)


def test_background_matches_its_inputs_by_label(pairs):
    pm, mm = (pd.DataFrame(one, list("abcd")).add_prefix("p") for one in pairs[:2])
    affinities = [pd.Series(one, pm.columns)[::-1] for one in pairs[2:]]
    found = gcrma_background(pm, mm.iloc[::-1, ::-1], *affinities)
    expected = pd.DataFrame(gcrma_background(*pairs), pm.index, pm.columns)
    pd.testing.assert_frame_equal(found, expected)


@pytest.mark.parametrize(
    ("position", "change", "problem"),
    [
        (0, lambda pm: pm - 1, "pm has an intensity that is not positive"),
        (1, np.transpose, "pm has shape"),
        (1, np.ones_like, "sample at position 0 cannot be estimated"),
        (2, np.nan_to_num, "gaps that differ"),
        (2, lambda affinity: affinity * 0, "pm_affinity is the same"),
        (3, np.round, "fewer than 50 different values"),
        (3, lambda affinity: affinity[1:], "mm_affinity has length 6999"),
    ],
)
def test_background_refuses_bad_input(pairs, position, change, problem):
    given = list(pairs)
    given[position] = change(given[position])
    with pytest.raises(InputError, match=problem):
        gcrma_background(*given)


def test_affinity_is_relative_to_t_and_a_mismatch_complements_the_middle():
    found = probe_affinities(["T" * 25, "G" + "T" * 23 + "C", "T" * 12 + "A" + "T" * 12])
    np.testing.assert_allclose(found["pm"][:2], [0, 0.028857539145], atol=1e-12)
    assert found.loc[0, "mm"] == found.loc[2, "pm"] < found.loc[2, "mm"] == 0


@pytest.mark.parametrize("sequence", ["A" * 24, "A" * 26, "N" * 25, "é" * 25, None])
def test_a_bad_sequence_is_named(sequence):
    with pytest.raises(InputError, match="probe 'second'"):
        probe_affinities(pd.Series({"first": "A" * 25, "second": sequence}))


@pytest.mark.real_data
def test_real_affinities_equal_gcrma(data_folder):
    file = data_folder / "affymetrix" / "hg_u95av2" / "affinities_expected.tsv.gz"
    table = pd.read_csv(file, sep="\t")
    np.testing.assert_allclose(
        probe_affinities(table["sequence"]), table.iloc[:, 1:], atol=1e-12, rtol=0
    )
