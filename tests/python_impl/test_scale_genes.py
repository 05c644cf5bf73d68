import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import r_reference
from python_impl import InputError, scale_genes
from tests.generated import SEEDS, cohort

TRAINING = pd.DataFrame({"a": [1, 3, 5], "constant": [0.1] * 3})


def test_the_divisor_is_n_minus_1_and_a_constant_gene_is_0():
    assert scale_genes(TRAINING).to_dict("list") == {"a": [-1, 0, 1], "constant": [0, 0, 0]}


def test_a_reference_gives_the_mean_and_sd_by_name():
    found = scale_genes(pd.DataFrame({"constant": [8], "a": [9]}), TRAINING)
    assert found.to_dict("list") == {"constant": [0], "a": [3]}


@settings(max_examples=20)
@given(SEEDS, st.integers(-250, 250))
def test_the_unit_does_not_matter(seed, exponent):
    x = cohort(8, 3, seed)[0]
    assert_allclose(scale_genes((x + 5) * 10.0**exponent), scale_genes(x), atol=1e-12)


@pytest.mark.parametrize(
    ("x", "reference", "message"),
    [
        (TRAINING[:1], None, "at least two samples"),
        (TRAINING, TRAINING[["a"]], "gene 'constant' is in x but not in reference"),
        (TRAINING, np.ones((3, 1)), "matched by position"),
    ],
)
def test_bad_input(x, reference, message):
    with pytest.raises(InputError, match=message):
        scale_genes(x, reference)


@pytest.mark.r("survival")
@pytest.mark.parametrize("reference", [None, cohort(7, 4, seed=1)[0] * [1, 1e3, 0, 1]])
def test_matches_r(reference):
    x = cohort(9, 4)[0] * [1, 1e-3, 1, 0] + 0.1
    assert_allclose(scale_genes(x, reference), r_reference.scale_genes(x, reference), atol=1e-12)
