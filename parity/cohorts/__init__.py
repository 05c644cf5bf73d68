"""The data that checks run on: seeded synthetic cohorts, and real ones described in TOML."""

from parity.cohorts.catalogue import chosen_specs, real_specs, synthetic_specs
from parity.cohorts.cohort import Cohort
from parity.cohorts.settings import CheckSettings
from parity.cohorts.spec import CohortSpec
from parity.cohorts.user_files import user_spec

__all__ = [
    "CheckSettings",
    "Cohort",
    "CohortSpec",
    "chosen_specs",
    "real_specs",
    "synthetic_specs",
    "user_spec",
]
