"""Synthetic survival data for tests."""

import numpy as np
from hypothesis import strategies as st

from parity.comparison.judge import Judge
from python_impl.inputs.coxnet import read_coxnet

SEEDS = st.integers(0, 2**32 - 1)


def cohort(samples, genes, seed=0, tied=False, correlation=0.3):
    """x, time and event, with effects on the first three genes. Tied times are in days."""
    random = np.random.default_rng(seed)
    x = np.sqrt(1 - correlation) * random.normal(size=(samples, genes))
    x += np.sqrt(correlation) * random.normal(size=(samples, 1))
    time = random.exponential(size=samples) / np.exp(x[:, :3] @ [0.9, -0.7, 0.5][:genes])
    event = random.random(samples) < 0.7
    event[time.argmin()] = True
    return x, 300 + 100 * np.ceil(np.log1p(4 * time) * 2) if tied else time, event


def extras(names, time, seed=0):
    """Random weights, offset, strata or start times."""
    random, size = np.random.default_rng([seed, 1]), len(time)
    drawn = {
        "weights": random.uniform(0.3, 3, size),
        "offset": random.normal(0, 0.7, size),
        "strata": np.arange(size) % 2,
        "start": time * random.uniform(0, 0.9, size) * (random.random(size) < 0.5),
    }
    return {name: drawn[name] for name in names}


EXTRAS = st.lists(st.sampled_from(["weights", "offset", "strata", "start"]), unique=True)


def score(path, x, time, event, **options):
    return Judge(read_coxnet(x, time, event, **options)).score(path.lambdas, path.coef)
