"""On a real cluster of two worker processes. Without a host, Dask would look for one."""

import os
import re
import signal
import socket
import sys
import time
from contextlib import contextmanager
from dataclasses import is_dataclass
from functools import partial
from threading import get_ident
from types import SimpleNamespace
from unittest.mock import patch

import joblib
import numpy as np
import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster, WorkerPlugin
from distributed.comm.tcp import TCP
from sklearn.model_selection import cross_val_score
from threadpoolctl import threadpool_info, threadpool_limits
from typer.testing import CliRunner

import python_impl
import r_reference
from parity.cli import app
from parity.cluster.r_on_workers import WorkersR, r_on_workers
from parity.cohorts import chosen_specs
from parity.commands.shared import live_r
from parity.report import read_report
from parity.runner import run_checks
from python_impl import InputError
from python_impl.estimators import CoxnetCV, CoxTgdrCV, NearestNeighborSurvival
from python_impl.runtime.parallel import ClusterError, map_parallel
from r_reference import RError, RUnavailableError

# Only a broken cluster takes this long.
PATIENCE = 300

RANDOM = np.random.default_rng(3)
X = pd.DataFrame(RANDOM.normal(size=(70, 30))).add_prefix("G")
TIME = RANDOM.exponential(np.exp(-X["G0"]))
EVENT = np.arange(70) % 5 > 0
SUBTYPE = np.resize(["a", "b"], 70)
Y = pd.DataFrame({"time": TIME, "event": EVENT})

nested = partial(python_impl.nested_cv_coxnet, X, TIME, EVENT, inner_folds=3, n_lambdas=10)
# Its range of steps doubles, so the paths go on from where other workers left them.
TGDR = {"subtype": SUBTYPE, "steps": 2, "max_steps": 16, "taus": np.linspace(0, 1, 14)}
CALLS = {
    "cv_coxnet": partial(python_impl.cv_coxnet, X, TIME, EVENT, n_lambdas=20),
    "nested_cv_coxnet": nested,
    "cv_cox_tgdr": partial(python_impl.cv_cox_tgdr, X, TIME, EVENT, **TGDR),
    "sample_similarity": partial(python_impl.sample_similarity, X, similarity="hoeffding"),
    "nearest_neighbor": partial(
        python_impl.nearest_neighbor_survival, X, TIME, similarity="hoeffding"
    ),
    "CoxnetCV": lambda **jobs: CoxnetCV(n_lambdas=20, **jobs).fit(X, Y).cv_,
    "CoxTgdrCV": lambda **jobs: CoxTgdrCV(steps=8, max_steps=8, **jobs).fit(X, Y).predict(X),
    "NearestNeighborSurvival": lambda **jobs: (
        NearestNeighborSurvival("hoeffding", **jobs).fit(X[:40], Y[:40]).predict(X[40:])
    ),
}


@contextmanager
def local_cluster(workers):
    quiet = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    options = {"host": "127.0.0.1", "scheduler_port": 0, "scheduler_kwargs": quiet}
    # Dask sets variables for its workers in this process.
    with (
        patch.dict(os.environ),
        LocalCluster(n_workers=workers, threads_per_worker=1, **options) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as client:
        yield client


def on(client, **options):
    return joblib.parallel_config("dask", client=client, **options)


def tasks_run(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def children(client):
    return [
        child for pid in client.run(os.getpid).values() for child in psutil.Process(pid).children()
    ]


def assert_identical(found, expected):
    if is_dataclass(expected):
        assert_identical(vars(found), vars(expected))
    elif isinstance(expected, dict):
        assert list(found) == list(expected)
        for key in expected:
            assert_identical(found[key], expected[key])
    elif isinstance(expected, pd.Series | pd.DataFrame | pd.Index):
        assert found.equals(expected)
    else:
        np.testing.assert_equal(found, expected)


def command(line, out, client=None, code=0):
    scheduler = ["--scheduler", client.scheduler.address] if client else ["--jobs", "1"]
    result = CliRunner().invoke(app, [*line.split(), "--out", str(out), *scheduler])
    assert result.exit_code == code, result.output
    return result.output


def evidence(folder):
    report = read_report(folder / "report.json")
    timing = {"seconds": True, "calls": {"__all__": {"seconds", "source"}}}
    checks = [check.model_dump_json(exclude=timing) for check in report.checks]
    return checks, report.scripts, report.requirements, report.r_versions


def tables(folder):
    found = {path.name: path.read_text() for path in folder.glob("*.tsv")}
    assert found
    return found


@contextmanager
def changed(client, workers, change):
    """`change()` makes a patch, which lasts for the block on the first so many workers."""

    def start(dask_worker):
        (started := change()).start()
        vars(dask_worker).setdefault("patches", []).append(started)

    def stop(dask_worker):
        dask_worker.patches.pop().stop()

    addresses = sorted(client.nthreads())[:workers]
    client.run(start, workers=addresses)
    try:
        yield addresses[0]
    finally:
        client.run(stop, workers=addresses)


@contextmanager
def killing_a_worker(client, note):
    """The first worker to begin its second task is killed in it."""

    class Killer(WorkerPlugin):
        begun = 0

        def transition(self, key, start, finish, **_):
            self.begun += finish == "executing" and isinstance(key, tuple)
            if self.begun == 2 and not note.exists():
                with note.open("x") as stream:
                    stream.write(f"{os.getpid()} {finish}")
                os.kill(os.getpid(), signal.SIGKILL)

    before = set(client.run(os.getpid).values())
    client.register_plugin(Killer(), name="killer")
    yield
    client.wait_for_workers(2, timeout=PATIENCE)
    client.unregister_worker_plugin("killer")
    pid, state_of_its_task = note.read_text().split()
    assert state_of_its_task == "executing"
    assert before - set(client.run(os.getpid).values()) == {int(pid)}


@pytest.mark.parametrize("name", CALLS)
def test_the_cluster_is_used_by_default_and_gives_the_serial_result(client, name):
    serial, before = CALLS[name](n_jobs=1), tasks_run(client)
    with on(client):
        assert_identical(CALLS[name](), serial)
    assert tasks_run(client) > before + 1


def test_a_view_of_a_matrix_gives_the_serial_result(client):
    view = np.asfortranarray(np.hstack([X, X**2]))[::-1, ::2]
    fit = partial(python_impl.nested_cv_coxnet, view, TIME[::-1], EVENT[::-1])
    options = {"outer_folds": 3, "inner_folds": 3, "n_lambdas": 10}
    serial = fit(n_jobs=1, **options)
    with on(client):
        assert_identical(fit(**options), serial)


def test_processes_give_the_serial_results():
    serial = {name: call(n_jobs=1) for name, call in CALLS.items()}
    try:
        with joblib.parallel_config("loky"):
            assert os.getpid() not in map_parallel(lambda _: os.getpid(), range(2), 2)
            assert_identical({name: call(n_jobs=2) for name, call in CALLS.items()}, serial)
    finally:
        joblib.externals.loky.get_reusable_executor(reuse=True).shutdown()


def test_estimators_within_scikit_learns_own_tasks_do_not_wait_for_the_cluster(client):
    score = partial(cross_val_score, CoxnetCV(folds=3, n_lambdas=10), X, Y, cv=3)
    serial = score()
    with client.as_current(), on(client):
        assert_identical(score(n_jobs=-1), serial)


@pytest.mark.parametrize(
    "fit",
    [
        partial(python_impl.cv_coxnet, folds=20, n_lambdas=3, lambda_min_ratio=0.8),
        partial(python_impl.cv_cox_tgdr, step_size=1e-5, **TGDR),
    ],
    ids=["coxnet", "tgdr"],
)
def test_the_matrix_is_sent_once(client, monkeypatch, fit):
    wide = np.tile(X, 200) + np.random.default_rng(1).normal(0, 0.1, (70, 6000))
    write, written, before = TCP.write, [], tasks_run(client)

    async def counted(*arguments, **keywords):
        written.append(await write(*arguments, **keywords))
        return written[-1]

    monkeypatch.setattr(TCP, "write", counted)
    with on(client):
        fit(wide, TIME, EVENT)
    assert tasks_run(client) > before + 16
    # The client and the scheduler are both in this process, so whatever is sent counts twice.
    copies = sum(written) / 2 / wide.nbytes
    # TGDR's layout, padded and in both precisions, with each fold's scales, is 2.3 matrices.
    assert 1 < copies < (3 if fit.func is python_impl.cv_cox_tgdr else 1.1)


def test_workers_are_not_oversubscribed(client):
    def blas_threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    def task(_):
        return blas_threads(), set(map_parallel(lambda _: get_ident(), range(4), 4)) - {get_ident()}

    def set_blas(threads):
        import python_impl  # noqa: F401

        threadpool_limits(threads, user_api="blas")

    client.run(set_blas, 3)
    with on(client):
        assert map_parallel(task, range(6), -1) == [({1}, set())] * 6
    assert list(client.run(blas_threads).values()) == [{3}, {3}]
    client.run(set_blas, 1)


def test_a_refusal_on_a_worker_is_the_serial_one(client):
    def refuse(fold):
        raise InputError(f"fold {fold}")

    with on(client), pytest.raises(InputError) as refusal:
        map_parallel(refuse, range(6), -1)
    assert str(refusal.value) == "fold 0"


def test_ctrl_c_drops_the_tasks_that_wait(client, tmp_path):
    def task(number):
        # Each worker ends its first task, and is held in its second.
        is_first = not any(tmp_path.glob(f"{os.getpid()} *"))
        (tmp_path / f"{os.getpid()} {number}").touch()
        while not (is_first or (tmp_path / "interrupted").exists()):
            time.sleep(0.01)

    def interrupt(_):
        raise KeyboardInterrupt

    with on(client), pytest.raises(KeyboardInterrupt):
        map_parallel(task, range(50), -1, interrupt)
    try:
        wait_until(lambda: not any(client.processing().values()))
    finally:
        (tmp_path / "interrupted").touch()
    with on(client):
        map_parallel(abs, range(8), -1)
    assert len(list(tmp_path.glob("* *"))) < 10


def test_a_killed_worker_changes_no_result(client, tmp_path):
    serial = nested(n_jobs=1)
    with killing_a_worker(client, tmp_path / "killed"), on(client):
        assert_identical(nested(), serial)


def test_the_recorded_check_needs_no_r_on_the_workers(client, tmp_path):
    line = "check --cohort tall --cohort counts --method voom --method roc_auc --method fit_cox"
    command(f"{line} --reference recorded", tmp_path / "here")
    before, nowhere = tasks_run(client), {"PATH": str(tmp_path), "R_HOME": ""}
    with changed(client, 2, lambda: patch.dict("os.environ", nowhere)):
        command(line, tmp_path / "there", client)
        refusal = command(f"{line} --reference live", tmp_path / "no", client, code=2)
    assert tasks_run(client) > before + 3
    assert evidence(tmp_path / "there") == evidence(tmp_path / "here")
    report = read_report(tmp_path / "there/report.json")
    assert report.reference == "recorded"
    assert report.python_versions["Dask workers"] == "2 with the same versions"
    for text in (report.reference_note, refusal):
        assert re.search("worker at tcp://127.0.0.1:.* cannot start R. R was not found", text)


@pytest.mark.r("survival", "pROC")
def test_live_r_on_the_workers_outlasts_a_kill_and_then_stops(client, tmp_path):
    line = "check --no-cache --cohort tall --cohort ties_days --method fit_cox --method roc_auc"
    command(line, tmp_path / "here")
    no_r_here = patch("r_reference.LiveR.versions", side_effect=RUnavailableError)
    with killing_a_worker(client, tmp_path / "killed"), no_r_here:
        command(line, tmp_path / "there", client)
    assert read_report(tmp_path / "there/report.json").reference == "live"
    assert evidence(tmp_path / "there") == evidence(tmp_path / "here")
    assert children(client) == []


@pytest.mark.r("survival")
def test_an_r_that_is_only_here_keeps_its_cases_here(client):
    with live_r(None, 600, True) as live, on(client):
        report = run_checks(chosen_specs(None, ["tall"]), live, command="", methods=["fit_cox"])
    assert report.outcome.exit_code == 0
    assert "Dask workers" not in report.python_versions


def hiding(module):
    """`patch.dict` would also forget whatever is imported meanwhile."""

    def change():
        patches = pytest.MonkeyPatch()
        return SimpleNamespace(
            start=partial(patches.setitem, sys.modules, module, None), stop=patches.undo
        )

    return change


def versions_of_r(**versions):
    """A patch that needs no R."""
    return lambda: patch("r_reference.LiveR.versions", lambda _: {"R": "4.5", **versions})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (versions_of_r(glmnet="5.0"), "differ in R: {} has glmnet 5.0, but .* has glmnet 4.1"),
        (
            lambda: patch("r_reference.LiveR.versions", side_effect=RUnavailableError("None.")),
            "worker at {} cannot start R. None.",
        ),
        (
            lambda: patch("parity.versions.source_hash", return_value="0"),
            "worker at {} has other survparity code",
        ),
        (
            hiding("parity.versions"),
            "worker at {} cannot load survparity",
        ),
    ],
    ids=["other R", "no R", "other source", "no survparity"],
)
def test_a_worker_that_differs_is_refused(client, tmp_path, change, message):
    with changed(client, 2, versions_of_r(glmnet="4.1")), changed(client, 1, change) as address:
        assert re.search(message.format(address), command("check", tmp_path, client, code=2))
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda: patch("python_impl.runtime.cluster.source_hash"), "other survparity code"),
        (
            hiding("python_impl.runtime.cluster"),
            "cannot import survparity",
        ),
    ],
    ids=["other source", "no survparity"],
)
def test_a_function_refuses_workers_without_its_code(client, change, message):
    with changed(client, 2, change), on(client), pytest.raises(ClusterError, match=message):
        nested()


def test_other_libraries_on_a_worker_are_in_the_report(client, tmp_path):
    with changed(client, 1, lambda: patch("platform.machine", return_value="riscv64")):
        command("check --reference recorded --cohort tall --method roc_auc", tmp_path, client)
    listed = read_report(tmp_path / "report.json").python_versions["Dask workers"]
    assert re.fullmatch(r"1 with platform \w+ riscv64; 1 with the same versions", listed)


def auc_in_r(store, _):
    with r_reference.use_engine(store):
        return r_reference.roc_auc([0, 1, 0, 1], [1.0, 2.0, 3.0, 4.0])


def test_a_worker_that_joins_later_must_have_the_same_r(client):
    with on(client), r_on_workers(partial(live_r, None, 600, False)) as store:
        with changed(client, 2, versions_of_r(glmnet="4.1")):
            store.versions()
        with (
            changed(client, 2, versions_of_r(glmnet="5.0")),
            pytest.raises(RError, match=r"joined later has another R: glmnet 5\.0"),
        ):
            map_parallel(partial(auc_in_r, store), [0], -1)


@pytest.mark.r("pROC")
def test_r_stops_when_its_client_vanishes_without_a_word(client):
    with Client(client.scheduler.address, set_as_default=False) as other, on(other):
        agreed = dict(r_reference.current_engine().versions())
        store = WorkersR(partial(live_r, None, 600, False), other.id, _agreed=agreed)
        assert map_parallel(partial(auc_in_r, store), [0], -1) == [0.75]
        assert len(children(client)) == 1
    wait_until(lambda: not children(client))


@pytest.mark.parametrize("method", ["coxnet", "nested-cv --outer-folds 3 --inner-folds 3"])
def test_run_gives_the_serial_tables(client, tmp_path, monkeypatch, method):
    monkeypatch.chdir(tmp_path)
    (X.iloc[:, :8] + 8).rename(index="S{}".format).T.to_csv("x.csv", index_label="gene")
    Y.astype({"event": int}).rename(index="S{}".format).to_csv("y.csv", index_label="sample")
    line = f"run {method} --expression x.csv --clinical y.csv --parity off"
    command(line, "here")
    before = tasks_run(client)
    command(line, "there", client)
    assert tasks_run(client) > before + 3
    assert tables(tmp_path / "there") == tables(tmp_path / "here")
    assert "Dask workers 2 with" in (tmp_path / "there/report.md").read_text()
    assert "no effect" in command(f"{line} --backend r", "no", client, code=2)


@pytest.mark.r("glmnet")
def test_a_study_gives_the_serial_tables_under_both_backends(client, tmp_path):
    x = (X.iloc[:40, :6] + 8).rename(index="S{}".format)
    x.T.to_csv(tmp_path / "x.csv", index_label="gene")
    y = Y[:40].assign(event=1).set_axis(x.index)
    y.to_csv(tmp_path / "y.csv", index_label="sample")
    (tmp_path / "cohorts.toml").write_text(
        "[mine]\nexpression = 'x.csv'\nclinical = 'y.csv'\nscale = 'log'\n"
        "time = 'time'\nevent = 'event'\n"
    )
    line = f"study gbm --data {tmp_path} --cohort mine --repeats 2"
    command(line, tmp_path / "here")
    command(line, tmp_path / "there", client)
    assert tables(tmp_path / "there") == tables(tmp_path / "here")
    page = (tmp_path / "there/report.md").read_text()
    assert "R and Python agree" in page
    assert "Dask workers 2 with" in page
    assert children(client) == []


def test_a_worker_that_is_still_starting_is_waited_for(tmp_path, monkeypatch):
    monkeypatch.setattr("parity.cluster.connect._SECONDS_FOR_FIRST_WORKER", PATIENCE)
    wait = Client.wait_for_workers
    with local_cluster(0) as empty:

        def start_and_wait(*arguments, **keywords):
            empty.cluster.scale(1)
            wait(*arguments, **keywords)

        monkeypatch.setattr(Client, "wait_for_workers", start_and_wait)
        command("check --reference recorded --cohort tall --method roc_auc", tmp_path, empty)
        assert tasks_run(empty)


def test_a_cluster_without_workers_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("parity.cluster.connect._SECONDS_FOR_FIRST_WORKER", 0.01)
    with local_cluster(0) as empty:
        assert "has no workers" in command("check", tmp_path, empty, code=2)
        with on(empty, wait_for_workers_timeout=0.01), pytest.raises(ClusterError, match="no wor"):
            nested()


def test_a_closed_port_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("parity.cluster.connect._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        output = command(f"study lung --scheduler {address}", tmp_path, code=2)
    assert output.startswith(f"Error: No Dask scheduler answers at '{address}'")


def test_without_dask_the_extra_is_named(client, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "its extra `dask`" in command("check", tmp_path, client, code=2)
