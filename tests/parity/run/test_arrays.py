import pytest
from numpy.testing import assert_allclose, assert_array_equal
from typer.testing import CliRunner

import python_impl
from parity.affymetrix.synthetic import synthetic_array, synthetic_layout
from parity.affymetrix.write_cel import binary_cel
from parity.affymetrix.write_layout import probe_table, text_cdf
from parity.cli import app
from parity.report import read_report
from parity.run.arrays import _quick_arrays


@pytest.fixture
def cel(bench):
    """Seven synthetic arrays, beside their chip's CDF and probe table."""
    layout, folder = synthetic_layout(112, 112), bench.folder / "cel"
    folder.mkdir()
    for seed, name in enumerate(["<script>", "=1+1", '"); quit()', *"abcd"]):
        (folder / f"{name}.CEL").write_bytes(binary_cel(synthetic_array(layout, seed)))
    (bench.folder / "chip.cdf").write_bytes(text_cdf(layout))
    (bench.folder / "probes.tsv").write_bytes(probe_table(layout))
    return folder


def run(line, code=0):
    words = ["run", *line.split(), "--cel", "cel", "--out", "out", "--jobs", "1"]
    result = CliRunner().invoke(app, words)
    assert result.exit_code == code, result.output
    return result.output


def test_gcrma_writes_the_mode_asked_for_and_a_damaged_file_changes_nothing(bench, cel):
    run("gcrma --layout chip.cdf --sequences probes.tsv --slow --parity off")
    layout = python_impl.read_chip_layout("chip.cdf", sequences="probes.tsv")
    written = bench.table("expression").set_index("gene").T
    assert_array_equal(written, python_impl.gcrma(cel, layout, fast=False, n_jobs=1))
    assert written.index[:3].tolist() == ['"); quit().CEL', "<script>.CEL", "'=1+1.CEL"]
    assert "<script" not in bench.page
    before = bench.contents()
    (cel / "b.CEL").write_bytes((cel / "b.CEL").read_bytes()[:5000])
    assert "b.CEL" in run("gcrma --layout probes.tsv --parity off", code=2)
    assert bench.contents() == before


def test_the_quick_check_of_a_small_chip_has_enough_arrays_for_gcrma():
    small = synthetic_layout(80, 80)
    assert len(small.pm) * 7 < 25_000 <= len(small.pm) * 8
    assert (_quick_arrays("gcrma", small), _quick_arrays("rma", small)) == (8, 6)
    assert _quick_arrays("gcrma", synthetic_layout(200, 200)) == 6


@pytest.mark.r("affy", "limma")
def test_gcrma_of_one_array_is_written_and_said_to_be_unchecked(bench):
    layout = synthetic_layout(226, 226)
    (bench.folder / "cel").write_bytes(binary_cel(synthetic_array(layout, 0)))
    (bench.folder / "probes.tsv").write_bytes(probe_table(layout))
    assert "not checked. R's gcrma cannot process a single" in run("gcrma --layout probes.tsv")
    assert len(bench.table("expression")) == len(layout.probe_sets)


@pytest.mark.r("affy", "limma")
def test_rma_in_r_is_checked_on_the_first_arrays(bench, cel):
    assert "a subset of your data, 6 of 7 samples" in run("rma --layout chip.cdf --backend r")
    written = bench.table("expression").set_index("gene").T
    assert_allclose(written, python_impl.rma(cel, "chip.cdf", n_jobs=1), atol=1e-9)
    assert read_report(bench.out / "parity" / "report.json").outcome == "holds"
