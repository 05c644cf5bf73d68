import numpy as np
import pytest

from python_impl.inputs.outcome import Outcome
from python_impl.inputs.tables import InputError
from python_impl.numerics.timefix import merge_close_times


def deaths(time, **extras):
    return Outcome(np.asarray(time), np.ones(len(time), dtype=bool), **extras)


@pytest.mark.parametrize("unit", [1e-12, 1, 1e9])
def test_a_chain_takes_its_smallest_time_in_any_unit(unit):
    # The mean is 1.2, so gaps up to 1.8e-8 merge, although the chain is longer than that.
    time = np.array([1 + 3e-8, 2, 1, 1 + 1.5e-8, 1 + 6e-8]) * unit
    assert np.array_equal(merge_close_times(deaths(time)).time, time[[2, 1, 2, 2, 4]])


def test_times_that_are_all_zero_stay():
    assert merge_close_times(deaths([0.0, 0.0])).time.tolist() == [0, 0]


def test_start_and_stop_times_merge_with_each_other():
    merged = merge_close_times(deaths([1.0, 3.0], start=np.array([0, 1 - 1e-9])))
    assert merged.time[0] == merged.start[1] == 1 - 1e-9


def test_an_interval_that_vanishes_is_refused():
    with pytest.raises(InputError, match=r"start .* position 1"):
        merge_close_times(deaths([1.0, 3.0], start=np.array([0, 3 - 1e-9])))
