"""Write a failing input as a table, and as Python and R scripts that need no survparity."""

import json
import re
import textwrap
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parity.audit.phrasing import port_arguments
from parity.audit.port import BUILT_IN, PortFunction
from parity.audit.question import Question
from parity.audit.reference import ask_r
from parity.audit.shrink import Failure
from parity.comparison.evidence import SmallestInput
from parity.comparison.trial import Trial
from parity.report.document import count, number, visible
from parity.report.pages import render_tsv
from parity.store import Source, Store
from r_reference import RError
from r_reference.calls import RAnswer, RCall

_WIDTH = 96
_READ_OUTPUT = '''
def output(name, first):
    """From a dict, a table, a record, or a bare array."""
    if hasattr(result, "table") and name in result.table:
        return result.table.sort_index()[name]
    if isinstance(result, dict) or name in getattr(result, "columns", ()):
        return result[name]
    return getattr(result, name, result if first else None)
'''


class _Notetaker(Store):
    """Notes the calls to R. Without R it ends at the first."""

    def __init__(self, live: Store | None) -> None:
        self.live = live
        self.calls: list[RCall] = []

    def versions(self) -> Mapping[str, str]:
        return self.live.versions() if self.live else {}

    def fetch(self, call: RCall) -> tuple[RAnswer, Source]:
        self.calls.append(call)
        if self.live is None:
            raise RError("R is not live")
        return self.live.fetch(call)


def smallest_input(
    failure: Failure, port: PortFunction, live: Store | None, title: str
) -> SmallestInput:
    question, notetaker = failure.question, _Notetaker(live)
    method, gap = question.method, question.gap(failure.got)
    is_from_r = False
    with suppress(RError):
        ask_r(Trial(notetaker), method, question.arguments)
        is_from_r = not question.coverage or question.coverage.matched > 0
    sizes = [count(len(question.samples), "sample")]
    sizes += [count(len(question.genes), "gene")] if len(question.genes) else []
    source = (
        "R has confirmed the expected values."
        if is_from_r
        else "The expected values are survparity's own: R has not confirmed them on this input."
    )
    size = f" by {number(gap.error)}" if 0 < gap.error < np.inf else ""
    summary = (
        f"On {' and '.join(sizes)}, the port differs in {gap.failing[0]}{size}. "
        f"{failure.diagnosis.sentence} {source}"
    )
    header = textwrap.indent(textwrap.fill(visible(f"{method.name}: {summary}"), _WIDTH), "# ")
    stem = "-".join([method.name, *(failure.keys or ["unknown"])])
    files = {
        f"{stem}.tsv": render_tsv(_table(question)),
        f"{stem}.py": f"{header}\n{_python_script(failure, port)}",
    }
    # Folds that R draws from a seed come from an earlier call, so without R there is no script.
    if calls := [call for call in notetaker.calls if call.script != "folds.R"]:
        files[f"{stem}.R"] = f"{header}\n\n{_r_script(calls[-1], list(failure.got))}"
    return SmallestInput(method=method.name, title=title, summary=summary, files=files)


def _table(question: Question) -> pd.DataFrame:
    """Whatever has a row for each sample. The scripts hold the options as well."""
    columns: dict[str, Any] = {"sample": question.samples}
    for name, value in question.arguments.items():
        is_by_sample = np.ndim(value) and len(value) == len(question.samples)
        if is_by_sample and name not in ("lambdas", "penalty_factor", "tau", "taus", "step_size"):
            if value.ndim == 1:
                columns[name] = value
            else:
                labels = range(1, value.shape[1] + 1) if name == "design" else question.genes
                columns |= {f"{name} {a}": b for a, b in zip(labels, value.T, strict=True)}
    return pd.DataFrame(columns)


def _python_script(failure: Failure, port: PortFunction) -> str:
    question, target = failure.question, port.process.target
    function = "port"
    if Path(target) in BUILT_IN.values():
        source = Path(target).read_text("utf-8")
        opening, function = re.sub(r"(?m)^# mypy:.*\n", "", source) + "\n", port.name
    elif target.endswith(".py"):
        opening = (
            "import pathlib\nimport runpy\nimport sys\n\n"
            f"file = pathlib.Path({target!r})\nsys.path.insert(0, str(file.parent))\n"
            f"port = runpy.run_path(str(file))[{port.name!r}]\n"
        )
    else:
        opening = (
            'import importlib\nimport sys\n\nsys.path.insert(0, "")\n'
            f"port = getattr(importlib.import_module({target!r}), {port.name!r})\n"
        )
    given = port.given(port_arguments(question, port))
    passed = [name if name in port.positional else f"{name}={name}" for name in given]
    first = next(iter(question.method.outputs))
    shown = [name for name in failure.got if not question.gap({name: failure.got[name]}).is_closed]
    lines = [
        opening,
        "from numpy import array, inf, nan, set_printoptions\n",
        *(_wrapped(f"{name} = {_python_literal(value)}") for name, value in given.items()),
        _wrapped(f"result = {function}({', '.join(passed)})"),
        f"\n{_READ_OUTPUT}\n",
        "set_printoptions(precision=12)",
    ]
    for name in shown:
        lines += [
            f'print("{name} from the port:", output("{name}", {name == first}), sep="\\n")',
            _wrapped(f"expected = {_python_literal(question.expected[name])}"),
            f'print("{name} expected:", expected, sep="\\n")',
        ]
    return "\n".join(lines) + "\n"


def _python_literal(value: Any) -> str:
    return f"array({value.tolist()!r})" if isinstance(value, np.ndarray) else repr(value)


def _r_script(call: RCall, outputs: list[str]) -> str:
    arguments = ",\n".join(
        _wrapped(f"  {name} = {_r_literal(value)}") for name, value in call.arguments.items()
    )
    wanted = ", ".join(map(json.dumps, outputs))
    return (
        f"{call.source}\nresult <- {call.function}(\n{arguments}\n)\n"
        f"shown <- intersect(c({wanted}), names(result))\n"
        "print(if (length(shown)) result[shown] else result, digits = 12)\n"
    )


def _r_literal(value: Any) -> str:
    if value is None or isinstance(value, str):
        return "NULL" if value is None else json.dumps(value)
    array = np.asarray(value)
    suffix = "L" * (array.dtype.kind in "iu")
    words = {"True": "TRUE", "False": "FALSE", "nan": "NA", "inf": "Inf", "-inf": "-Inf"}
    items = [words.get(repr(one), repr(one) + suffix) for one in array.ravel().tolist()]
    vector = f"c({', '.join(items)})" if array.ndim else items[0]
    return f"matrix({vector}, nrow = {len(array)}, byrow = TRUE)" if array.ndim == 2 else vector


def _wrapped(line: str) -> str:
    """Long lines are lists in brackets, where both languages allow a break at any space."""
    return textwrap.fill(
        line, _WIDTH, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
