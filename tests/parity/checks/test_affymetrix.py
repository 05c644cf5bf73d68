from dataclasses import replace

import numpy as np
import pytest
from rich.progress import Progress

import python_impl
from parity.cohorts import chosen_specs
from parity.cohorts.arrays import array_specs
from parity.comparison.evidence import Outcome, Standing, Verdict
from parity.runner import record, run_checks
from parity.store import CachedEngine
from python_impl.affymetrix import gcrma_background, median_polish, nonspecific, rma_background
from r_reference import current_engine

OF_GCRMA = {"gcrma", "gcrma_background", "probe_affinities"}


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    return CachedEngine(current_engine(), tmp_path_factory.mktemp("answers"))


def check(specs, store, *methods, **options):
    return run_checks(specs, store, command="", methods=methods, n_jobs=1, **options)


def check_original(*methods):
    return check(chosen_specs(None, ["gcrma_original"]), None, *methods)


def plant(monkeypatch, method, change):
    sound = getattr(python_impl, method)
    monkeypatch.setattr(python_impl, method, lambda *given, **more: change(sound(*given, **more)))


def test_gcrma_is_matched_without_r():
    checks = check_original().checks
    assert {one.method for one in checks} == OF_GCRMA
    assert {(one.verdict, one.standing) for one in checks} == {(Verdict.AGREE, Standing.RECORDED)}


@pytest.mark.parametrize("method", sorted(OF_GCRMA))
def test_the_original_exposes_a_small_error(monkeypatch, method):
    plant(monkeypatch, method, lambda values: values * (1 + 2e-8))
    assert {one.verdict for one in check_original(method).checks} == {Verdict.DISAGREE}


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [(gcrma_background, "_SEED", 2), (nonspecific, "_MEDIAN_WIDTH", 19)],
)
def test_the_original_exposes_a_wrong_convention(monkeypatch, module, name, value):
    monkeypatch.setattr(module, name, value)
    assert {one.verdict for one in check_original("gcrma").checks} == {Verdict.DISAGREE}


@pytest.mark.r
def test_live_r_is_matched_and_its_recording_replays(live, tmp_path):
    specs = array_specs(None)
    report = check(specs, live)
    for one in report.checks:
        absent = one.method in OF_GCRMA and "gcrma" not in live.versions()
        assert one.verdict == (Verdict.NOT_RUN if absent else Verdict.AGREE), one.summary
        assert one.standing == Standing.LIVE
    assert record(specs, live, tmp_path, 1, Progress(disable=True)) == []
    assert check(specs, None, recordings=tmp_path).counts == report.counts
    assert (tmp_path / "arrays.npz").stat().st_size < 2**20


@pytest.mark.r
@pytest.mark.parametrize(
    ("method", "change"),
    [
        ("read_cel", lambda cel: replace(cel, intensity=np.nextafter(cel.intensity, 0))),
        ("read_cel", lambda cel: replace(cel, chip="")),
        ("read_chip_layout", lambda layout: replace(layout, pm=layout.mm, mm=layout.pm)),
        ("read_chip_layout", lambda layout: replace(layout, probe_sets=layout.probe_sets[::-1])),
        ("rma", lambda values: values + 2e-9),
        ("summarize_probes", lambda values: values + 2e-9),
        ("loess", lambda values: values * (1 + 1e-9)),
        ("running_median", lambda values: np.append(values[1], values[1:]) + 1e-7),
    ],
)
def test_live_r_exposes_a_small_error(monkeypatch, live, method, change):
    plant(monkeypatch, method, change)
    verdicts = {one.verdict for one in check(array_specs(None), live, method).checks}
    assert verdicts == {Verdict.DISAGREE}


@pytest.mark.r
@pytest.mark.parametrize(
    ("module", "name", "value"),
    [(median_polish, "_MOST_ROUNDS", 2), (rma_background, "_SEARCH_MARGIN", 4)],
)
def test_affy_exposes_a_wrong_convention(monkeypatch, live, module, name, value):
    monkeypatch.setattr(module, name, value)
    assert check(array_specs(None), live, "rma").outcome == Outcome.FAILS


@pytest.mark.r
@pytest.mark.real_data
def test_the_real_arrays_are_matched(live, data_folder):
    _, arrays, original = array_specs(data_folder)
    [with_affy], [with_gcrma] = check([arrays], live, "rma").checks, check([original], live).checks
    assert (with_affy.verdict, with_affy.standing) == (Verdict.AGREE, Standing.LIVE)
    assert (with_gcrma.verdict, with_gcrma.standing) == (Verdict.AGREE, Standing.RECORDED)
    assert with_gcrma.measurements[0].compared == 6 * 12_428
    assert str(data_folder) not in with_affy.model_dump_json() + with_gcrma.model_dump_json()
