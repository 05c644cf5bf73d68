"""The inverse of x H xᵀ + D when genes outnumber samples, kept as a samples × samples core C.

That inverse is D⁻¹ − D⁻¹ x C xᵀ D⁻¹. With no genes C is H, and each gene changes it by rank one.
"""

import numpy as np

from python_impl.inputs.tables import Floats, Integers
from python_impl.runtime.jit import subroutine
from python_impl.solver.vectors import add_scaled, combine, dot, project

_BLOCK = 64


@subroutine
def solve(core: Floats, x: Floats, genes: Integers, ridge: Floats, vector: Floats) -> None:
    """Multiply `vector`, in place, by the inverse. `ridge` is D's diagonal for `genes`."""
    for g in range(genes.size):
        vector[g] /= ridge[g]
    inner = project(core, np.arange(len(core)), combine(x, genes, vector))
    correction = project(x, genes, inner)
    for g in range(genes.size):
        vector[g] -= correction[g] / ridge[g]


@subroutine
def update(core: Floats, x: Floats, genes: Integers, ridge: Floats, sign: float) -> None:
    """Bring genes in (`sign` 1) or take them out (−1)."""
    for first in range(0, genes.size, _BLOCK):
        count = min(_BLOCK, genes.size - first)
        rows = np.zeros((count, len(core)))
        for g in range(count):
            add_scaled(rows[g], 1.0, x[genes[first + g]])
        changes = np.dot(rows, core)
        for g in range(count):
            for earlier in range(g):
                add_scaled(changes[g], -sign * dot(rows[g], changes[earlier]), changes[earlier])
            own = ridge[first + g]
            scale = 1 / np.sqrt(max(own + sign * dot(rows[g], changes[g]), 1e-12 * own))
            for i in range(len(core)):
                changes[g, i] *= scale
        change = np.dot(changes.T, changes)
        for i in range(len(core)):
            add_scaled(core[i], -sign, change[i])
