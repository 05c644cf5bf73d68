import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event, get_ident

import joblib
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from python_impl import InputError
from python_impl.runtime.parallel import map_parallel, map_threads

# Only a broken map waits this long.
PATIENCE = 120


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


@pytest.fixture
def three_blas_threads():
    with threadpool_limits(3, user_api="blas"):
        yield


def test_results_keep_their_order_and_progress_is_told_in_the_callers_thread():
    second_is_told, told = Event(), []

    def square(number):
        assert number or second_is_told.wait(PATIENCE)
        return number**2

    def tell(position):
        told.append((position, get_ident()))
        second_is_told.set()

    assert map_parallel(square, [0, 3], 2, tell) == [0, 9]
    assert told == [(1, get_ident()), (0, get_ident())]


def test_the_first_failure_in_order_is_raised_though_another_came_sooner():
    second_has_failed = Event()

    def fail(number):
        assert number or second_has_failed.wait(PATIENCE)
        raise InputError(f"fold {number}")

    with pytest.raises(InputError, match="fold 0"):
        map_parallel(fail, range(2), 2, lambda _: second_has_failed.set())


@pytest.mark.parametrize("n_jobs", [1, 2])
@pytest.mark.parametrize("inner", [map_parallel, map_threads])
def test_a_map_within_a_task_runs_in_the_tasks_thread(n_jobs, inner):
    def other_threads(_):
        return set(inner(lambda _: get_ident(), range(4), 4)) - {get_ident()}

    assert map_parallel(other_threads, range(2), n_jobs) == [set(), set()]
    within_joblib = joblib.Parallel(2, "threading")(map(joblib.delayed(other_threads), range(2)))
    assert within_joblib == [set(), set()]


def test_threads_share_memory_under_a_backend_of_processes():
    both, seen = Barrier(2, timeout=PATIENCE), []
    with joblib.parallel_config("loky"):
        map_threads(lambda number: seen.append((number, both.wait())), range(2), 2)
    assert sorted(number for number, _ in seen) == [0, 1]


@pytest.mark.usefixtures("three_blas_threads")
@pytest.mark.parametrize("n_jobs", [1, 2])
def test_blas_has_one_thread_within_a_map_and_its_own_after_it(n_jobs):
    assert map_parallel(lambda _: blas_threads(), range(2), n_jobs) == [{1}, {1}]
    assert blas_threads() == {3}
    with pytest.raises(ZeroDivisionError):
        map_parallel(lambda number: 1 / number, range(2), n_jobs)
    assert blas_threads() == {3}


@pytest.mark.usefixtures("three_blas_threads")
def test_the_limit_lasts_until_the_last_of_two_callers_leaves():
    second_is_in, first_is_out = Event(), Event()

    def second_task(_):
        second_is_in.set()
        assert first_is_out.wait(PATIENCE)
        return blas_threads()

    def first_task(pool):
        second = pool.submit(map_parallel, second_task, [0], 1)
        assert second_is_in.wait(PATIENCE)
        return second

    with ThreadPoolExecutor(1) as pool:
        [second] = map_parallel(first_task, [pool], 1)
        first_is_out.set()
        assert second.result() == [{1}]
    assert blas_threads() == {3}


def test_ctrl_c_waits_for_no_task_and_starts_no_other():
    running, ended = Barrier(2, timeout=PATIENCE), Barrier(3, timeout=PATIENCE)
    interrupted, steps = Event(), []

    def step(name):
        steps.append(name)
        if running.wait() == 0:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        assert interrupted.wait(PATIENCE)

    def task(number):
        try:
            map_parallel(step, [(number, 0), (number, 1)], 1)
        finally:
            ended.wait()

    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        map_parallel(task, range(50), 2)
    signal.signal(signal.SIGINT, before)
    assert ended.n_waiting == 0
    interrupted.set()
    ended.wait()
    assert sorted(steps) == [(0, 0), (1, 0)]
