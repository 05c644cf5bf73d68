"""Find the genes outside the working set that break the optimality conditions.

Most genes are far from entering. A gene's gradient is its product with the residual, and today's
residual is nearly a multiple of an earlier one, so Cauchy-Schwarz bounds it from the value last
computed. Only the genes that the bound cannot clear are read again. No gene is cleared on a guess.
"""

from typing import NamedTuple

import numpy as np

from python_impl.inputs.tables import Floats, Integers
from python_impl.runtime.jit import compiled
from python_impl.solver.vectors import add_scaled, dot, project

_MOST_RESIDUALS = 128


class Screen(NamedTuple):
    residuals: Floats
    """A ring of past residuals."""
    scans: Integers
    slot: Integers
    """For each gene, the residual with which `product` was computed."""
    product: Floats
    norm: Floats


def new_screen(x: Floats) -> Screen:
    genes, samples = x.shape
    depth = min(_MOST_RESIDUALS, 1 + genes // 32)
    return Screen(
        residuals=np.zeros((depth, samples)),
        scans=np.zeros(1, np.int64),
        slot=np.zeros(genes, np.int64),
        product=np.zeros(genes),
        norm=np.sqrt(np.einsum("ij,ij->i", x, x)),
    )


@compiled
def scan(screen: Screen, x: Floats, residual: Floats, limit: Floats) -> tuple[Integers, Floats]:
    """Return some genes, with their gradients: every other gene's is within its `limit`."""
    depth = len(screen.residuals)
    multiple, distance = np.empty(depth), np.empty(depth)
    for slot in range(min(depth, screen.scans[0] + 1)):
        past, rest = screen.residuals[slot], residual.copy()
        multiple[slot] = dot(past, residual) / max(dot(past, past), 1e-300)
        add_scaled(rest, -multiple[slot], past)
        distance[slot] = np.sqrt(dot(rest, rest))
    current = screen.scans[0] % depth
    screen.scans[0] += 1
    screen.residuals[current] = 0.0
    add_scaled(screen.residuals[current], 1.0, residual)
    # The genes that leant on the residual just overwritten are read again, whatever their limit.
    distance[current] = np.nan

    genes, count = np.empty(limit.size, np.int64), 0
    for gene, slot in enumerate(screen.slot):
        bound = abs(multiple[slot] * screen.product[gene]) + screen.norm[gene] * distance[slot]
        genes[count] = gene
        count += not bound <= limit[gene]
    gradient = project(x, genes[:count], residual)
    for i, gene in enumerate(genes[:count]):
        screen.slot[gene], screen.product[gene] = current, gradient[i]
    return genes[:count], gradient
