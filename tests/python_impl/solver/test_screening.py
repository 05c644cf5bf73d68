import numpy as np
from numpy.testing import assert_allclose

from python_impl.solver.screening import new_screen, scan


def test_no_violator_is_missed_though_most_genes_are_skipped():
    random = np.random.default_rng(0)
    x = random.normal(size=(2000, 30)) * random.uniform(0.5, 2, (2000, 1))
    screen, residual, read = new_screen(x), random.normal(size=30), 0
    for _ in range(200):
        residual = 0.97 * residual + 0.03 * random.normal(size=30) * residual.std()
        limit = np.full(2000, np.quantile(np.abs(x @ residual), 0.99))
        genes, gradient = scan(screen, x, residual, limit)
        assert set(np.flatnonzero(np.abs(x @ residual) > limit)) <= set(genes)
        assert_allclose(gradient, x[genes] @ residual, atol=1e-12)
        read += genes.size
    assert read < 0.25 * 200 * 2000
