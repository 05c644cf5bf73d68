"""Get the right answer to a question: R's, and the judge's where glmnet cannot give it."""

from dataclasses import replace
from typing import Any

import numpy as np

from parity.audit.methods import Arguments, Method, Outputs
from parity.audit.question import Question
from parity.checks import glmnet
from parity.comparison.evidence import Coverage
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import NotRunError, Trial
from python_impl.results import NestedCV
from r_reference import RUnavailableError

# R's own distance from the optimum may use up this share of the tolerance.
_CONVERGED = 0.2


def ask_r(trial: Trial, method: Method, arguments: Arguments) -> Any:
    """With glmnet converged, and its faults worked round."""
    count, ratio = arguments.get("n_lambdas", 0), arguments.get("lambda_min_ratio")
    if count > 1 and arguments["lambdas"] is None and glmnet.version(trial) < (5,):
        if arguments["strata"] is None and arguments["start"] is None:
            ratio = ratio or glmnet.default_ratio(arguments["x"])
            ratio = float(f"{ratio ** (1 / glmnet.single_precision_stretch(count)):.13g}")
        arguments = arguments | {"lambda_min_ratio": ratio}
    with glmnet.matched(trial):
        return trial.r(method.name, **arguments)


def answered_anew(trial: Trial, question: Question) -> Question:
    """For a question that no check asks. Raises NotRunError if R is no yardstick for it."""
    method = question.method
    try:
        theirs = method.read(ask_r(trial, method, question.arguments))
    except RUnavailableError:
        if method.name != "fit_coxnet":
            raise
        return settled_path(question, None)
    if method.name == "fit_coxnet":
        return settled_path(question, theirs)
    return confirmed(replace(question, expected=theirs), method.result(question.arguments))


def confirmed(question: Question, ours: Any) -> Question:
    """Only where two implementations agree is a third one's difference its own."""
    if not question.gap(question.trim(question.method.read(ours))).is_closed:
        raise NotRunError(
            "R's answer is no yardstick here, since survparity's own differs from it. "
            "`survparity check` says why."
        )
    return replace(question, fold_labels=fold_labels(ours))


def fold_labels(result: Any) -> Arguments:
    if not isinstance(result, NestedCV):
        return {}
    inner = np.column_stack([curve.folds for curve in result.inner.values()])
    return {"outer_folds": np.asarray(result.folds), "inner_labels": inner}


def settled_path(question: Question, theirs: Outputs | None) -> Question:
    """R's fit at each penalty where it has converged, and elsewhere the certified optimum."""
    ours = question.method.compute(question.arguments)
    if question.arguments["lambdas"] is None:
        spared = theirs or question.expected or ours
        ours = {name: values[..., : spared["lambdas"].size] for name, values in ours.items()}
    lambdas = ours["lambdas"]
    if question.judge.score(lambdas, ours["coef"]).violation.max() > TOLERANCES["kkt"].limit:
        raise NotRunError("The judge cannot certify an optimum here.")
    matched = np.zeros(0, dtype=int)
    if theirs is not None:
        shared = min(lambdas.size, theirs["lambdas"].size)
        fits = (side["coef"][:, :shared] for side in (ours, theirs))
        errors = question.path_errors(lambdas[:shared], *fits).max().to_numpy()
        matched = np.flatnonzero(errors <= _CONVERGED * TOLERANCES["coefficient"].limit)
        ours["coef"][:, matched] = theirs["coef"][:, matched]
    coverage = Coverage(matched=matched.size, judge_only=lambdas.size - matched.size)
    return replace(question, expected=ours, coverage=coverage)
