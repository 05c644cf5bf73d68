"""Audit correct ports on cohorts that are drawn anew."""

import tomllib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from importlib.resources import files

from parity.audit.methods import METHODS
from parity.audit.port import open_port
from parity.audit.proof.faults import TEXTBOOK
from parity.audit.run import Battery, audit_port
from parity.cohorts import CohortSpec, synthetic_specs
from parity.cohorts.descriptions import SyntheticDescription
from parity.cohorts.generate import generate_cohort
from parity.comparison.evidence import CohortSummary, Report
from parity.store import Store

_RESAMPLING = ("cv_coxnet", "nested_cv_coxnet", "cv_cox_tgdr")
# The embedded cohorts that the proof uses. A converged R is slow to resample, so it does that on
# one cohort for each method.
_COHORTS = {
    "wide": (),
    "ties_days": ("cv_coxnet",),
    "censored": ("nested_cv_coxnet",),
    "degenerate": (),
    "clinical": (),
    "counting": (),
    "subtypes": ("cv_cox_tgdr",),
    "counts": (),
    "sparse_counts": (),
}
# Clear of the embedded cohorts' own seeds.
_SEED_STEP = 1000
_CORRECT = {**dict.fromkeys(map(str, TEXTBOOK), "textbook"), "python_impl": "survparity"}


def proof_specs(seed: int = 0) -> list[CohortSpec]:
    """Seed 0 gives the embedded cohorts themselves, which have recordings."""
    recipes = tomllib.loads((files("parity.cohorts") / "synthetic.toml").read_text("utf-8"))
    specs = []
    for spec in (spec for spec in synthetic_specs() if spec.name in _COHORTS):
        wanted = [name for name in METHODS if name not in _RESAMPLING] + [*_COHORTS[spec.name]]
        checks = spec.checks.model_copy(update={"methods": [*filter(spec.checks.allows, wanted)]})
        recipe = recipes[spec.name] | {"seed": recipes[spec.name]["seed"] + _SEED_STEP * seed}
        summary = CohortSummary(name=spec.name, title=spec.title, synthetic=True)
        load = partial(generate_cohort, summary, SyntheticDescription.model_validate(recipe))
        specs.append(replace(spec, checks=checks, load=load))
    return specs


def audit_correct_ports(seeds: Sequence[int], live: Store) -> Iterator[list[tuple[str, Report]]]:
    """For each seed, each port's family and its report."""
    with ExitStack() as stack:
        ports = [stack.enter_context(open_port(target)) for target in _CORRECT]
        for seed in seeds:
            battery = Battery.load(proof_specs(seed), live)
            yield [
                (_CORRECT[port.name], audit_port(port, battery, command="", shrinks=False))
                for port in ports
            ]
