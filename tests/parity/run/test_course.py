"""The output folder, and the check against R."""

import shutil

import pytest

import python_impl
import r_reference
from parity.cohorts.digest import hash_file
from parity.report import pages, read_report
from parity.run import signatures
from r_reference import RUnavailableError

TMM = "tmm --expression counts.csv"
QUANTILE = "quantile-normalize --expression x.csv"


def test_a_run_that_fails_while_writing_leaves_the_earlier_one_whole(bench, monkeypatch):
    bench.run(QUANTILE)
    assert hash_file(bench.folder / "x.csv") in bench.page
    before = bench.contents()

    def fill_the_disk(path, matrix):
        path.write_text("half")
        raise OSError("No space left on device")

    monkeypatch.setattr(pages, "write_matrix", fill_the_disk)
    assert "No space" in bench.run("quantile-normalize --expression other.csv", code=2)
    assert "cannot be read" in bench.run("quantile-normalize --expression absent.csv", code=2)
    assert bench.contents() == before


def test_the_page_says_how_the_files_were_understood(bench):
    bench.run(TMM)
    section = bench.page.partition("How the files were understood")[2].rpartition("Left out")[0]
    assert "The values are counts" in section


def test_another_method_is_refused_the_folder(bench):
    bench.run(TMM)
    before = bench.contents()
    assert "holds the results of tmm" in bench.run(QUANTILE, code=2)
    assert bench.contents() == before


def test_a_second_run_removes_its_own_stale_files_only(bench):
    bench.run("kaplan-meier --group arm")
    (bench.out / "notes.tsv").write_text("mine")
    assert (bench.out / "logrank.tsv").exists()
    bench.run("kaplan-meier")
    assert not (bench.out / "logrank.tsv").exists()
    assert (bench.out / "notes.tsv").read_text() == "mine"


def test_an_input_is_never_replaced(bench):
    bench.run(QUANTILE)
    (bench.folder / "link.tsv").symlink_to(bench.out / "expression.tsv")
    before = bench.contents()
    for name in ("out/expression.tsv", "link.tsv"):
        assert "is an input" in bench.run(f"quantile-normalize --expression {name}", code=2)
    assert bench.contents() == before


@pytest.mark.parametrize("name", ["factors.tsv", "report.html", "run.json", "parity"])
def test_a_file_of_someone_else_is_never_replaced(bench, name):
    bench.out.mkdir()
    (bench.out / name).write_text("mine")
    assert "Give another folder" in bench.run(TMM, code=2)
    assert bench.contents() == {bench.out / name: b"mine"}


def test_a_record_cannot_name_a_file_outside_its_folder(bench):
    bench.run(TMM)
    record = bench.out / "run.json"
    record.write_text(record.read_text().replace("factors.tsv", "../x.csv"))
    bench.run(TMM, code=2)
    assert (bench.folder / "x.csv").exists()


def test_without_r_the_result_comes_and_parity_is_not_claimed(bench, monkeypatch):
    monkeypatch.setenv("R_HOME", str(bench.folder / "no_r"))
    assert "Parity was not checked" in bench.run(TMM, parity="quick")
    assert not (bench.out / "parity").exists()
    shutil.rmtree(bench.out)
    bench.run(TMM, "--backend", "r", code=2)
    assert not bench.out.exists()


@pytest.mark.r
def test_a_wrong_answer_fails_parity_and_a_later_run_drops_that_report(bench, monkeypatch):
    right = python_impl.tmm_factors
    monkeypatch.setattr(python_impl, "tmm_factors", lambda counts: right(counts) * 1.0001)
    for text in (bench.run(TMM, parity="quick", code=1), bench.page):
        assert "Parity fails" in text
    bench.run(TMM)
    assert not (bench.out / "parity").exists()


@pytest.mark.r
@pytest.mark.parametrize(("parity", "genes"), [("quick", 50), ("full", 80)])
def test_a_subset_is_called_a_subset(bench, monkeypatch, parity, genes):
    monkeypatch.setattr(signatures, "_QUICK_FILTER", 1)
    said = bench.run("cox-filter --expression counts.csv --clinical clinical.csv", parity=parity)
    assert read_report(bench.out / "parity" / "report.json").cohorts[0].genes == genes
    for text in (said, bench.page):
        assert ("a subset of your data, 50 of 80 genes" in text) == (parity == "quick")
    assert len(bench.table("genes")) == 80


@pytest.mark.r
def test_checks_that_did_not_run_are_not_passed_off_as_parity(bench, monkeypatch):
    def lacking(*arguments):
        raise RUnavailableError("This R has no survdiff.")

    monkeypatch.setattr(r_reference, "logrank_test", lacking)
    for text in (bench.run("kaplan-meier --group arm", parity="quick"), bench.page):
        assert "checked only in part" in text
        assert "This R has no survdiff." in text
        assert "Parity holds" not in text
