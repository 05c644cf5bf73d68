"""One module for each method. Any module here that defines `cases(subject)` is found and run."""

import pkgutil
from importlib import import_module

from parity.subject import Subject
from parity.trial import Case


def all_cases(subject: Subject) -> list[Case]:
    modules = [
        import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)
    ]
    return [
        case for module in modules if hasattr(module, "cases") for case in module.cases(subject)
    ]
