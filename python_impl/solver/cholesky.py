"""A Cholesky factor that gains and loses rows. Row i of the triangle starts at i(i + 1)/2."""

import numpy as np

from python_impl.inputs.tables import Flags, Floats, Integers
from python_impl.runtime.jit import subroutine, vectorised
from python_impl.solver.vectors import add_scaled, dot, dot_tile

BLOCK = 16
_TILE = 4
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
    new = np.zeros((genes.size + _TILE, size + genes.size))
    done: int = np.int64(0)  # type: ignore[assignment]
    for g, gene in enumerate(genes):
        if g % _TILE == 0:
            _substitute(packed, members[:size], done, x, curved[g:], new[g:])
            done = size
        row = new[g]
        for i in range(done, size):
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
def _substitute(
    packed: Floats, members: Integers, done: int, x: Floats, curved: Floats, new: Floats
) -> None:
    """Fill the new rows' entries for the members from position `done` on."""
    last = members.size - 1
    entries, known = np.empty((_TILE, _TILE)), np.empty((_TILE, _TILE))
    for a in range(done, members.size, _TILE):
        b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
        genes = x[members[a]], x[members[b]], x[members[c]], x[members[d]]
        rows = _row(packed, a), _row(packed, b), _row(packed, c), _row(packed, d)
        for g in range(0, len(curved), _TILE):
            dot_tile(genes, curved[g:], entries)
            dot_tile(rows, new[g:], known)
            for i in range(a, d + 1):
                own, inverse = rows[i - a], 1 / packed[_diagonal(i)]
                for lane in range(_TILE):
                    entry = entries[i - a, lane] - known[i - a, lane]
                    for j in range(a, i):
                        entry -= own[j] * new[g + lane, j]
                    new[g + lane, i] = entry * inverse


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
