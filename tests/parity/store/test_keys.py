import re
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays

from parity.store import call_key, describe
from r_reference.calls import RCall


def key(**arguments):
    return call_key(RCall("voom.R", "f", arguments, ()))


@given(arrays(np.float64, array_shapes(max_dims=3, min_side=0)))
def test_the_key_ignores_memory_order_byte_order_and_the_bits_of_nan(x):
    twins = [np.asfortranarray(x), x.astype(">f8"), np.where(np.isnan(x), -np.nan, x)]
    assert {key(x=twin) for twin in twins} == {key(x=x)}


def test_every_difference_that_r_could_see_changes_the_key():
    zeros = np.zeros(4)
    values = [None, "null", "0", 0, 0.0, False, 5e-324, zeros, zeros[:1], zeros.reshape(1, 4)]
    values += [zeros.reshape(4, 1), zeros.astype(np.int32), zeros.astype(bool)]
    keys = [key(x=value) for value in values] + [key(y=0), key()]
    assert len(set(keys)) == len(keys)
    assert key(a=1, b=2.0) == key(b=np.float64(2), a=1) != key(a=2.0, b=1)


def test_the_last_value_of_a_large_matrix_counts():
    x = np.zeros((1001, 1500))
    before = key(x=x)
    x[-1, -1] = 1
    assert key(x=x) != before


def test_the_key_follows_the_function_and_the_scripts_text(call_with, monkeypatch):
    call = call_with(1.0)
    before = call_key(call)
    assert call_key(replace(call, function="other")) != before
    monkeypatch.setattr(RCall, "source", call.source + "\n")
    assert call_key(call) != before


def test_describe():
    scalars = [None, "efron", True, 3, np.float64(1e-16)]
    assert [describe(value) for value in scalars] == ["None", "'efron'", "True", "3", "1e-16"]
    assert re.fullmatch(r"<2 × 3, [0-9a-f]{12}>", describe(np.zeros((2, 3))))
    assert describe(np.zeros(2)) != describe(np.ones(2))
