import numpy as np
import pytest
from numpy.testing import assert_allclose

from python_impl.inputs.outcome import Outcome
from python_impl.likelihood.evaluate import evaluate, hessian_rows
from python_impl.likelihood.risk_sets import build_risk_sets
from python_impl.solver.face import admit, clear, empty_face, members, release, solve
from tests.generated import cohort


def anchored(genes, ridge, wide):
    x, time, event = cohort(20, genes)
    x, risk = x.T.copy(), build_risk_sets(Outcome(time, event), "breslow")
    point, face = evaluate(risk, x[0]), empty_face(genes, 20)
    clear(face, risk, point, x[0], ridge, wide)
    return x, risk, point, face


@pytest.mark.parametrize(("genes", "wide"), [(15, False), (150, True)])
def test_an_edited_face_inverts_the_hessian_of_its_members(genes, wide):
    ridge = np.linspace(0.5, 2, genes)
    x, risk, point, face = anchored(genes, ridge, wide)
    admit(face, x, risk, point, np.arange(2, genes), np.ones(genes, dtype=bool))
    face.contains[[2, 7, 8, genes - 1]] = False
    assert release(face, x)
    admit(face, x, risk, point, np.array([7, 0]), np.ones(2, dtype=bool))

    held = members(face)
    assert sorted(held) == sorted(set(range(genes)) - {1, 2, 8, genes - 1})
    hessian = hessian_rows(risk, point, x, held) @ x[held].T + np.diag(ridge[held])
    vector = hessian @ np.cos(held)
    solve(face, x, vector)
    assert_allclose(vector, np.cos(held), atol=1e-9)


def test_a_collinear_gene_is_passed_over():
    x, risk, point, face = anchored(6, np.zeros(6), False)
    x[2], x[5] = -x[0], x[1] + x[3]
    admit(face, x, risk, point, np.arange(6), np.zeros(6, dtype=bool))
    assert members(face).tolist() == [0, 1, 3, 4]


def test_collinear_genes_within_and_across_blocks_leave_the_factor_exact():
    x, time, event = cohort(90, 53)
    x, risk = x.T.copy(), build_risk_sets(Outcome(time, event), "breslow")
    x[[3, 17, 22, 52]] = x[2], x[0] - x[16], x[9], x[50] + x[51]
    point, face = evaluate(risk, x[0]), empty_face(53, 90)
    clear(face, risk, point, x[0], np.zeros(53), False)
    admit(face, x, risk, point, np.arange(53), np.zeros(53, dtype=bool))
    held = members(face)
    assert set(range(53)) - set(held) == {3, 17, 22, 52}
    vector = hessian_rows(risk, point, x, held) @ x[held].T @ np.cos(held)
    solve(face, x, vector)
    assert_allclose(vector, np.cos(held), atol=1e-8)
