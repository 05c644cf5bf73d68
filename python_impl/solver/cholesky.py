"""A Cholesky factor that gains and loses rows. Row i of the triangle starts at i(i + 1)/2."""

import numpy as np

from python_impl.inputs.tables import Flags, Floats, Integers
from python_impl.runtime.jit import subroutine, vectorised
from python_impl.solver.vectors import add_scaled, dot, dot_four

BLOCK = 4
# Both are shares of the size of the terms that cancel in a pivot.
_COLLINEAR = 1e-10
_SMALLEST_PIVOT = 1e-13


@subroutine
def _row(packed: Floats, i: int) -> Floats:
    """Row i, up to but without its diagonal."""
    start = i * (i + 1) // 2
    return packed[start : start + i]


@subroutine
def _diagonal(i: int) -> int:
    return i * (i + 3) // 2


@vectorised
def solve(packed: Floats, vector: Floats) -> None:
    """Multiply `vector`, in place, by the inverse of the factored matrix."""
    for i in range(vector.size):
        vector[i] = (vector[i] - dot(_row(packed, i), vector)) / packed[_diagonal(i)]
    for i in range(vector.size - 1, -1, -1):
        vector[i] /= packed[_diagonal(i)]
        add_scaled(vector, -vector[i], _row(packed, i))


@vectorised
def append(
    packed: Floats,
    members: Integers,
    size: int,
    x: Floats,
    genes: Integers,
    curved: Floats,
    ridge: Floats,
    magnitude: Floats,
    required: Flags,
) -> int:
    """Border the factor of x H xᵀ + ridge with up to BLOCK genes, and return its new size.

    `curved` holds those genes' rows of x H. One that is collinear with the members, such as a
    duplicate, is passed over unless it is required.
    """
    last = genes.size - 1
    a, b, c, d = min(0, last), min(1, last), min(2, last), min(3, last)
    new = np.zeros((BLOCK, size + BLOCK))
    for i in range(size):
        entries = dot_four(x[members[i]], curved, a, b, c, d)
        known = dot_four(_row(packed, i), new, a, b, c, d)
        inverse = 1 / packed[_diagonal(i)]
        for g in range(BLOCK):
            new[g, i] = (entries[g] - known[g]) * inverse
    before = size
    for g, gene in enumerate(genes):
        row = new[g]
        for i in range(before, size):
            entry = dot(x[members[i]], curved[g])
            row[i] = (entry - dot(_row(packed, i), row)) / packed[_diagonal(i)]
        pivot = dot(x[gene], curved[g]) + ridge[g] - dot(row[:size], row)
        if required[g] or pivot > _COLLINEAR * magnitude[g]:
            row[size] = np.sqrt(max(abs(pivot), _SMALLEST_PIVOT * magnitude[g]))
            for i in range(size + 1):
                packed[_diagonal(size) - size + i] = row[i]
            members[size] = gene
            size += 1
    return size


@subroutine
def remove(packed: Floats, size: int, position: int) -> None:
    """Delete a row and column: each later row moves up, and rotations restore the triangle."""
    cosine, sine = np.empty(size), np.empty(size)
    for i in range(position, size - 1):
        new = i * (i + 1) // 2
        old = new + i + 1
        for j in range(position):
            packed[new + j] = packed[old + j]
        carried = packed[old + position]
        for j in range(position, i):
            entry = packed[old + j + 1]
            packed[new + j] = cosine[j] * carried + sine[j] * entry
            carried = cosine[j] * entry - sine[j] * carried
        entry = packed[old + i + 1]
        length = np.sqrt(carried * carried + entry * entry)
        packed[new + i], cosine[i], sine[i] = length, carried / length, entry / length
