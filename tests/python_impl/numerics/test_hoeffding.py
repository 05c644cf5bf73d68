from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import rankdata

import r_reference
from python_impl import sample_similarity


def hoeffding(a, b):
    return sample_similarity([a, b], similarity="hoeffding")[0, 1]


def exact_d(n, ranks):
    """In rational arithmetic, from each distinct (R, S, Q) and how many genes have it."""
    total = 0
    for *triple, count in ranks:
        r, s, q = map(Fraction, triple)
        total += int(count) * (
            (n - 2) * (n - 3) * (q - 1) * (q - 2)
            + (r - 1) * (r - 2) * (s - 1) * (s - 2)
            - 2 * (n - 2) * (r - 2) * (s - 2) * (q - 1)
        )
    return float(30 * total / (n * (n - 1) * (n - 2) * (n - 3) * (n - 4)))


def by_definition(a, b):
    cells, first, counts = np.unique([a, b], axis=1, return_index=True, return_counts=True)
    below_a, below_b = ((np.sign(v[:, None] - v) + 1) / 2 for v in cells)
    joint = 0.75 + (below_a * below_b) @ counts
    return exact_d(len(a), zip(rankdata(a)[first], rankdata(b)[first], joint, counts, strict=True))


@pytest.mark.parametrize("genes", [5, 6, 63, 64, 65, 128, 1983, 1984, 2048, 2049])
@pytest.mark.parametrize("steps", [(1e9, 1e9), (2, 1e9), (1e9, 2), (2, 3), (200, 200)])
def test_counts_follow_the_definition_at_the_edges_of_words_and_nodes(genes, steps):
    a, noise = np.random.default_rng(genes).normal(size=(2, genes))
    a, b = np.floor(a * steps[0]), np.floor((a * a + noise) * steps[1])
    assert hoeffding(a, b) == pytest.approx(by_definition(a, b), abs=1e-13)


@pytest.mark.parametrize("genes", [5, 10**6])
def test_a_monotone_relation_gives_one_in_either_direction(genes):
    a = np.random.default_rng(0).permutation(genes)
    matrix = sample_similarity([a, np.sqrt(a), -a], similarity="hoeffding")
    np.testing.assert_allclose(matrix, 1, rtol=1e-11)


def test_a_million_tied_genes_match_rational_arithmetic():
    a, noise = np.random.default_rng(1).integers(20, size=(2, 10**6))
    assert hoeffding(a, a + noise) == pytest.approx(by_definition(a, a + noise), abs=1e-11)


@pytest.mark.r("Hmisc")
@pytest.mark.parametrize("genes", [5, 9, 2500])
def test_matches_hmisc_with_and_without_ties(genes):
    rng = np.random.default_rng(genes)
    x = rng.normal(size=(5, genes)) + np.linspace(-2, 2, genes)
    x[2:] = np.round(x[2]), np.maximum(x[3], 0), np.round(x[4] ** 2, 1)
    ours = sample_similarity(x, similarity="hoeffding")
    theirs = r_reference.sample_similarity(x, similarity="hoeffding")
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-12)
