"""The stored input and output of an original program, as a cohort."""

from pathlib import Path

import pandas as pd

from parity.cohorts.cohort import Cohort
from parity.cohorts.descriptions import OriginalDescription
from parity.cohorts.digest import hash_file
from parity.comparison.evidence import CohortSummary

FOLDER = Path(__file__).parent.parent / "recordings" / "originals"


def load_original(summary: CohortSummary, entry: OriginalDescription) -> Cohort:
    hashes = {file: hash_file(FOLDER / file) for file in entry.tables.values()}
    tables = {key: pd.read_csv(FOLDER / file, sep="\t") for key, file in entry.tables.items()}
    facts = {"hashes": hashes, **entry.model_dump(include={"samples", "genes", "events"})}
    return Cohort(summary.model_copy(update=facts), original=tables)
