"""The face: the genes now free to move, with an approximate inverse of their Hessian.

The Hessian is taken at an anchor point and serves for many steps and penalties after that, edited
as genes enter and leave. It only steers the steps, so its age costs time and never accuracy.
"""

from typing import NamedTuple

import numpy as np

from python_impl.inputs.tables import Flags, Floats, Integers
from python_impl.likelihood.evaluate import Evaluation, hessian_rows
from python_impl.likelihood.risk_sets import RiskSets
from python_impl.runtime.jit import compiled, subroutine, vectorised
from python_impl.solver import cholesky, woodbury
from python_impl.solver.vectors import add_scaled, take

SIZE, IS_WIDE, SLOW_STEPS = range(3)
_NEVER_ANCHORED = 2**62
# Woodbury's form divides twice by the ridge, so it needs this much, as a share of the Hessian.
_LEAST_RIDGE = 1e-5


class Face(NamedTuple):
    members: Integers
    """The first `counters[SIZE]` entries are the face's genes, the oldest first."""
    contains: Flags
    counters: Integers
    store: Floats
    """A packed Cholesky factor, or Woodbury's core while the face is wide."""
    capacity: int
    """The most genes that the Cholesky factor can hold."""
    anchor: Floats
    """The linear predictor at which the Hessian was taken."""
    ridge: Floats
    """Each gene's ridge penalty at that time."""


def empty_face(genes: int, samples: int, least_capacity: int = 0) -> Face:
    capacity = min(genes, max(3 * samples // 2 + 16, least_capacity))
    return Face(
        members=np.empty(genes, np.int64),
        contains=np.zeros(genes, np.bool_),
        counters=np.array([0, 0, _NEVER_ANCHORED]),
        store=np.empty(capacity * (capacity + 1) // 2),
        capacity=capacity,
        anchor=np.zeros(samples),
        ridge=np.zeros(genes),
    )


@compiled
def members(face: Face) -> Integers:
    return face.members[: face.counters[SIZE]]


@subroutine
def _core(face: Face) -> Floats:
    samples = face.anchor.size
    return face.store[: samples * samples].reshape(samples, samples)


@compiled
def solve(face: Face, x: Floats, vector: Floats) -> None:
    """Multiply `vector`, in the order of the members and in place, by the inverse Hessian."""
    if face.counters[IS_WIDE]:
        genes = members(face)
        woodbury.solve(_core(face), x, genes, take(face.ridge, genes), vector)
    else:
        cholesky.solve(face.store, vector)


@compiled
def clear(
    face: Face, risk: RiskSets, at: Evaluation, eta: Floats, ridge: Floats, wide: bool
) -> None:
    """Empty the face and anchor it at `eta`, of which `at` is the evaluation."""
    for gene in range(ridge.size):
        face.contains[gene], face.ridge[gene] = False, ridge[gene]
    for i in range(eta.size):
        face.anchor[i] = eta[i]
    face.counters[SIZE], face.counters[IS_WIDE], face.counters[SLOW_STEPS] = 0, wide, 0
    if wide:
        core = _core(face)
        for first in range(0, eta.size, 16):
            rows = np.arange(first, min(first + 16, eta.size))
            for row in rows:
                core[row] = 0.0
                core[row, row] = 1.0
            curved = hessian_rows(risk, at, core, rows)
            for r, row in enumerate(rows):
                core[row, row] = 0.0
                add_scaled(core[row], 1.0, curved[r])


@compiled
def admit(
    face: Face, x: Floats, risk: RiskSets, anchor: Evaluation, genes: Integers, required: Flags
) -> None:
    """Add genes. One that is collinear with the face is passed over unless it is required."""
    before = size = face.counters[SIZE]
    if face.counters[IS_WIDE]:
        magnitude = _magnitude(x, genes, anchor.expected)
        for g, gene in enumerate(genes):
            face.ridge[gene] = max(face.ridge[gene], _LEAST_RIDGE * magnitude[g])
            face.members[size + g] = gene
        size += genes.size
        woodbury.update(_core(face), x, genes, take(face.ridge, genes), 1.0)
    else:
        first = 0
        while first < genes.size and size < face.capacity:
            end = first + min(cholesky.BLOCK, face.capacity - size)
            block = genes[first:end]
            size = cholesky.append(
                face.store,
                face.members,
                size,
                x,
                block,
                hessian_rows(risk, anchor, x, block),
                take(face.ridge, block),
                _magnitude(x, block, anchor.expected),
                required[first:end],
            )
            first = end
    face.counters[SIZE] = size
    for gene in face.members[before:size]:
        face.contains[gene] = True


@compiled
def release(face: Face, x: Floats) -> bool:
    """Remove the members whose `contains` flag has been cleared, and say if there were any."""
    genes = members(face)
    leaving = np.empty(genes.size, np.int64)
    kept: int = np.int64(0)  # type: ignore[assignment]
    left = kept
    for gene in genes:
        if face.contains[gene]:
            genes[kept] = gene
            kept += 1
        else:
            if not face.counters[IS_WIDE]:
                cholesky.remove(face.store, genes.size - left, kept)
            leaving[left] = gene
            left += 1
    if face.counters[IS_WIDE]:
        woodbury.update(_core(face), x, leaving[:left], take(face.ridge, leaving[:left]), -1.0)
    face.counters[SIZE] = kept
    return left > 0


@vectorised
def _magnitude(x: Floats, genes: Integers, expected: Floats) -> Floats:
    """The uncentred second moments, which bound the Hessian's diagonal from above."""
    out = np.empty(genes.size)
    for g, gene in enumerate(genes):
        total = 1e-300
        for i in range(expected.size):
            total += expected[i] * x[gene, i] * x[gene, i]
        out[g] = total
    return out
