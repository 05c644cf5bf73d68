"""Put a question in the terms that a port understands, or find that it cannot be put."""

from dataclasses import replace

import numpy as np

from parity.audit.methods import GRID_KEYWORDS, METHODS, Arguments, Outputs
from parity.audit.port import INNER_LABELS, PortFunction
from parity.audit.process import PortError
from parity.audit.question import Question
from parity.audit.reference import answered_anew, confirmed
from parity.comparison.trial import NotRunError, Trial
from python_impl.inputs.tables import Floats

# These say where an answer stands, and not what it is. Alone they would pass any port whose other
# outputs have names of their own, such as R's `surv` or `beta`.
_INCIDENTAL = {"lambdas", "folds", "time", "at_risk", "events", "degrees_of_freedom"}
_EXTRAS = ("weights", "offset", "strata", "start")
# What a port that lacks the keyword is taken to do, where the interface's default is a search.
_ASSUMED = {"step_size": 0.01}
# What a port raises that has `lambdas=None` in its signature, and no grid of its own.
_FROM_NONE = ("TypeError", "AttributeError", "IndexError", "ValueError")


def rephrased(trial: Trial, question: Question, port: PortFunction) -> Question:
    """Raises NotRunError if the question needs a keyword that the port does not name."""
    method, arguments = question.method, question.arguments
    extras = [name for name in _EXTRAS if arguments.get(name) is not None]
    changes: Arguments = {}
    # Otherwise a port with weights but no strata would never have its weights tested.
    if any(map(port.takes, extras)):
        changes = {name: None for name in extras if not port.takes(name)}
    is_cut = any(_is_needed(question, name) for name in GRID_KEYWORDS)
    lacks_cut = is_cut and (not port.takes(*GRID_KEYWORDS) or port.keywords.get("lambdas", False))
    uncut = {name: method.defaults[name] for name in GRID_KEYWORDS if lacks_cut}
    if lacks_cut and port.takes("lambdas"):
        changes |= uncut | {"lambdas": _grid(question)}
    _require_keywords(replace(question, arguments=arguments | uncut | changes), port)
    if changes:
        if dropped := [name for name in changes if name in _EXTRAS]:
            trial.notes.append(f"Without {' and '.join(dropped)}, which the port does not take.")
        question = answered_anew(trial, replace(question, arguments=arguments | changes))
    if not uncut or "lambdas" in changes:
        return question
    try:
        return _on_whole_grid(question, uncut)
    except NotRunError:
        if not question.fold_labels:
            raise
        # The whole grid leads some outer fold to another penalty.
        return answered_anew(trial, replace(question, arguments=question.arguments | uncut))


def port_arguments(question: Question, port: PortFunction) -> Arguments:
    return question.arguments | (question.fold_labels if port.takes(INNER_LABELS) else {})


def ask_port(
    question: Question, port: PortFunction, is_brief: bool = False, **more: float
) -> tuple[Outputs, list[str]]:
    """The port's outputs, lined up with the question's, and its warnings."""
    is_automatic = question.method.name == "fit_coxnet" and question.arguments["lambdas"] is None
    try:
        got, warned = port.call(port_arguments(question, port), is_brief, **more)
    except PortError as error:
        if is_automatic and port.takes("lambdas") and str(error).startswith(_FROM_NONE):
            raise NotRunError(f"Without lambdas the port gives no path. {error}") from error
        raise
    if is_automatic and "lambdas" not in got:
        raise NotRunError("The port does not return its lambdas, so its own grid is unknown.")
    if question.fold_labels:
        drawn = got.pop("folds", np.empty(0))
        if not (port.takes(INNER_LABELS) or np.array_equal(drawn, question.expected["folds"])):
            raise NotRunError(
                f"The port does not show that it draws R's folds. Let it take {INNER_LABELS}."
            )
    got = question.trim(got)
    if not got.keys() - _INCIDENTAL:
        wanted = ", ".join(name for name in question.expected if name not in _INCIDENTAL)
        raise NotRunError(f"The port returns none of {wanted}.")
    return got, warned


def _is_needed(question: Question, name: str) -> bool:
    if name not in question.arguments or name == "seed":
        return False
    value = question.arguments[name]
    is_assumed = name in _ASSUMED and np.array_equal(value, _ASSUMED[name])
    return not (is_assumed or question.method.is_default(name, value))


def _require_keywords(question: Question, port: PortFunction) -> None:
    # Labels say all that a count of folds and the patients would.
    implied = ("inner_folds", "patient") if port.takes(INNER_LABELS) else ()
    needed = [name for name in question.method.keywords if _is_needed(question, name)]
    if lacking := [name for name in needed if name not in implied and not port.takes(name)]:
        raise NotRunError(f"The port does not take {', '.join(lacking)}.")
    for name in ("lambdas", "lambda_min_ratio", "step_size", "max_steps"):
        is_fixed = name in _ASSUMED and (name in port.numbers or not port.takes(name))
        if (port.keywords.get(name) or is_fixed) and question.arguments.get(name, 0) is None:
            raise NotRunError(f"The port needs a value for {name}, which is left open here.")


def _grid(question: Question) -> Floats:
    if "lambdas" in question.expected:
        return question.expected["lambdas"]
    path = METHODS["fit_coxnet"]
    return path.compute({k: question.arguments[k] for k in (*path.data, *path.keywords)})["lambdas"]


def _on_whole_grid(question: Question, uncut: Arguments) -> Question:
    """R's grid was cut short, which moves the last points of its curve. They are left out."""
    whole = replace(question, arguments=question.arguments | uncut)
    ours = whole.method.result(whole.arguments)
    curves = [name for name, output in whole.method.outputs.items() if output.axes == "l"]
    computed = whole.method.read(ours)
    for count in range(whole.expected.get("lambdas", np.empty(0)).size, 0, -1):
        head = {name: question.expected[name][:count] for name in curves}
        whole = replace(whole, expected=question.expected | head)
        if whole.gap(whole.trim({name: computed[name] for name in curves})).is_closed:
            break
    return confirmed(whole, ours)
