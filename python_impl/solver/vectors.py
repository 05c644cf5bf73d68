"""Products with chosen rows of a matrix. BLAS would need those rows copied together first."""

import numpy as np

from python_impl.inputs.tables import Floats, Integers
from python_impl.runtime.jit import vectorised


@vectorised
def dot(a: Floats, b: Floats) -> float:
    """Over the length of `a`."""
    total = 0.0
    for i in range(a.size):
        total += a[i] * b[i]
    return total


@vectorised
def add_scaled(target: Floats, weight: float, vector: Floats) -> None:
    """Over the length of `vector`."""
    for i in range(vector.size):
        target[i] += weight * vector[i]


@vectorised
def dot_four(
    vector: Floats, x: Floats, a: int, b: int, c: int, d: int
) -> tuple[float, float, float, float]:
    """Four rows of `x` at a time share the loads of `vector`, and keep the multiplier busy."""
    with_a = with_b = with_c = with_d = 0.0
    for i in range(vector.size):
        with_a += vector[i] * x[a, i]
        with_b += vector[i] * x[b, i]
        with_c += vector[i] * x[c, i]
        with_d += vector[i] * x[d, i]
    return with_a, with_b, with_c, with_d


@vectorised
def dot_tile(vectors: tuple[Floats, Floats, Floats, Floats], x: Floats, out: Floats) -> None:
    """Four vectors by the first four rows of `x`, over the first vector's length.

    Each value loaded serves four products. If `x` has fewer rows, its last stands in.
    """
    a, b, c, d = vectors
    last = len(x) - 1
    p, q, r, t = x[0], x[min(1, last)], x[min(2, last)], x[min(3, last)]
    ap = aq = ar = at = bp = bq = br = bt = cp = cq = cr = ct = dp = dq = dr = dt = 0.0
    for i in range(a.size):
        ap, aq, ar, at = ap + a[i] * p[i], aq + a[i] * q[i], ar + a[i] * r[i], at + a[i] * t[i]
        bp, bq, br, bt = bp + b[i] * p[i], bq + b[i] * q[i], br + b[i] * r[i], bt + b[i] * t[i]
        cp, cq, cr, ct = cp + c[i] * p[i], cq + c[i] * q[i], cr + c[i] * r[i], ct + c[i] * t[i]
        dp, dq, dr, dt = dp + d[i] * p[i], dq + d[i] * q[i], dr + d[i] * r[i], dt + d[i] * t[i]
    out[0, 0], out[0, 1], out[0, 2], out[0, 3] = ap, aq, ar, at
    out[1, 0], out[1, 1], out[1, 2], out[1, 3] = bp, bq, br, bt
    out[2, 0], out[2, 1], out[2, 2], out[2, 3] = cp, cq, cr, ct
    out[3, 0], out[3, 1], out[3, 2], out[3, 3] = dp, dq, dr, dt


@vectorised
def project(x: Floats, rows: Integers, vector: Floats) -> Floats:
    """x[rows] @ vector"""
    out = np.empty(rows.size)
    whole = rows.size - rows.size % 4
    for r in range(0, whole, 4):
        out[r], out[r + 1], out[r + 2], out[r + 3] = dot_four(
            vector, x, rows[r], rows[r + 1], rows[r + 2], rows[r + 3]
        )
    for r in range(whole, rows.size):
        out[r] = dot(vector, x[rows[r]])
    return out


@vectorised
def combine(x: Floats, rows: Integers, weights: Floats) -> Floats:
    """weights @ x[rows]"""
    out = np.zeros(x.shape[1])
    used = np.empty(rows.size, np.int64)
    count = 0
    for r in range(rows.size):
        used[count] = r
        count += weights[r] != 0
    # Backwards, to begin with the rows that `project` read last and the cache still holds.
    for u in range(count - 4, -1, -4):
        a, b, c, d = used[u], used[u + 1], used[u + 2], used[u + 3]
        row_a, row_b, row_c, row_d = x[rows[a]], x[rows[b]], x[rows[c]], x[rows[d]]
        by_a, by_b, by_c, by_d = weights[a], weights[b], weights[c], weights[d]
        for i in range(out.size):
            out[i] += by_a * row_a[i] + by_b * row_b[i] + by_c * row_c[i] + by_d * row_d[i]
    for u in range(count % 4):
        add_scaled(out, weights[used[u]], x[rows[used[u]]])
    return out


@vectorised
def take(values: Floats, positions: Integers) -> Floats:
    """values[positions], which Numba is slow to compile."""
    out = np.empty(positions.size)
    for i in range(positions.size):
        out[i] = values[positions[i]]
    return out
