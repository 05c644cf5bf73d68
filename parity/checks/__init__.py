"""One module for each method. Any module here that defines `cases(subject)` is found and run.

An original program that cannot be installed is checked against its stored input and output:

1. Put the files, as TSV, in `parity/recordings/originals/`, and their origin in its README.
2. Describe them as a cohort in `parity/cohorts/originals.toml`.
3. In the method's module, define `ORIGINALS = {"that cohort": function}`. The function takes the
   tables, by their keys in the description, and yields cases that call only `trial.python`.

No other case runs on such a cohort. It needs no R, and its standing is always "original package,
recorded".
"""

import pkgutil
from importlib import import_module

from parity.comparison.subject import Subject
from parity.comparison.trial import Case


def all_cases(subject: Subject) -> list[Case]:
    modules = [
        import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    ]
    if tables := subject.cohort.original:
        name = subject.cohort.summary.name
        declared = [getattr(module, "ORIGINALS", {}) for module in modules]
        return [case for one in declared if name in one for case in one[name](tables)]
    cases = [
        case for module in modules if hasattr(module, "cases") for case in module.cases(subject)
    ]
    return [case for case in cases if subject.settings.allows(case.method)]
