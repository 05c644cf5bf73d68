"""Compare two cross-validation curves, or one with the judge's own."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from parity.checks import glmnet
from parity.checks.glmnet_limits import explain_shifted_grid
from parity.checks.paths import PathPair, judged
from parity.comparison.compare import differences
from parity.comparison.evidence import Measurement, Plot
from parity.comparison.judge import Judge
from parity.comparison.series import series, sides
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import Cause, Trial
from parity.report.document import number
from python_impl.inputs.coxnet import read_coxnet
from python_impl.inputs.tables import Data, Floats
from python_impl.results import CoxnetCV, CoxnetPath, CVCurve

Options = dict[str, Any]

TIED_MINIMUM = Cause(
    "tied_minimum",
    "Two penalties tie in cross-validation",
    "Two points of the curve are within its tolerance of each other, or of the one-SE line, so "
    "which of them is chosen is a matter of rounding.",
)
FOLD_DUPLICATES = Cause(
    "fold_duplicates",
    "Some genes cannot be told apart within a fold",
    "Sparse genes can be equal, or sums of each other, in a fold's training samples and not in the "
    "held-out ones. The lasso then has many optima, and each scores that fold differently.",
)


def judge_curve(trial: Trial, judge: Judge, cv: CoxnetCV, convention: str) -> Measurement:
    """Rebuild a deviance curve and its choices from certified fits, where R cannot vouch for it."""
    folds, violations = np.asarray(cv.folds), []

    def certified(data: Options) -> CoxnetPath:
        path: CoxnetPath = trial.python("fit_coxnet", **data)
        violations.append(Judge(read_coxnet(**data)).score(path.lambdas, path.coef).violation.max())
        return path

    paths = map(certified, _training_sets(judge, folds))
    mean, se = _rebuild(judge, folds, cv.lambdas, paths, convention)
    trial.measure("kkt", "Python's KKT violation in the folds", violations)
    trial.compare("deviance", "cv_se against the judge's", cv.cv_se, se)
    curve = trial.compare("deviance", "cv_mean against the judge's", cv.cv_mean, mean)
    follows = _could_choose(mean, se, *choices(cv), 4 * np.abs(cv.cv_mean - mean).max() + 1e-12)
    trial.count("choices against the judge's", [] if follows else ["they differ"], out_of=2)
    return curve


def find_fold_duplicates(
    trial: Trial,
    judge: Judge,
    folds: Data,
    curves: tuple[CVCurve, CVCurve],
    grids: Sequence[Options],
    convention: str,
) -> str:
    """The evidence, if any, that two deviance curves differ only by splitting duplicate genes.

    `curves` and the `grids` that gave them are Python's and then R's.
    """
    folds, fits, split = np.asarray(folds), [], []
    for data in _training_sets(judge, folds):
        with glmnet.matched(trial):
            ours = trial.python("fit_coxnet", **data | grids[0])
            theirs = trial.r("fit_coxnet", **data | grids[1])
        within, shared = Judge(read_coxnet(**data)), min(ours.lambdas.size, theirs.lambdas.size)
        pair = PathPair(within, *(judged(within, fit).at(range(shared)) for fit in (ours, theirs)))
        if not pair.is_same_model:
            return ""
        fits.append((ours, theirs))
        if pair.worst_unsummed > TOLERANCES["coefficient"].limit:
            split.append(pair.worst_unsummed)
    if not split:
        return ""
    errors = []
    for curve, paths in zip(curves, zip(*fits, strict=True), strict=True):
        rebuilt = _rebuild(judge, folds, curve.lambdas, paths, convention)
        errors.append(differences([curve.cv_mean, curve.cv_se], rebuilt, "mixed")[0].max())
    if max(errors) > TOLERANCES["deviance"].limit:
        return ""
    return (
        f"In {len(split)} of {len(fits)} folds the coefficients differ, by up to "
        f"{number(max(split))}, yet both sides are at the optimum. The judge gets "
        f"each side's curve from that side's own fits, to within {number(max(errors))}."
    )


def _training_sets(judge: Judge, folds: Data) -> Iterator[Options]:
    """The arguments of `fit_coxnet` without each fold."""
    problem = judge.problem
    names = ("alpha", "lambdas", "ties", "standardize", "penalty_factor")
    options = {name: getattr(problem, name) for name in names}
    for fold in np.unique(folds):
        rows = folds != fold
        yield {"x": problem.x.values[rows], **vars(problem.outcome.subset(rows)), **options}


def _rebuild(
    judge: Judge, folds: Data, lambdas: Floats, paths: Iterable[CoxnetPath], convention: str
) -> tuple[Floats, Floats]:
    """The mean deviance and its standard error, from the path fitted without each fold."""
    problem, is_current = judge.problem, convention == "current"
    outcome = problem.outcome

    def deviance(rows: Data, coef: Data) -> Data:
        used, part = coef.any(axis=1) | (np.arange(len(coef)) == 0), outcome.subset(rows)
        plain = Judge(read_coxnet(problem.x.values[np.ix_(rows, used)], **vars(part)))
        return plain.deviance(coef[used]) * (part.row_weights.sum() if is_current else rows.sum())

    scores, sizes = [], []
    for fold, path in zip(np.unique(folds), paths, strict=True):
        training, rising = folds != fold, path.lambdas[::-1]
        blend = [np.interp(lambdas, rising, unit) for unit in np.eye(rising.size)]
        coef = path.coef @ np.array(blend[::-1])
        sizes.append(
            (outcome.row_weights if is_current else outcome.event_weights)[~training].sum()
        )
        scores.append((deviance(training | True, coef) - deviance(training, coef)) / sizes[-1])
    mean = np.average(scores, axis=0, weights=sizes)
    return mean, np.sqrt(np.average((scores - mean) ** 2, axis=0, weights=sizes) / (len(sizes) - 1))


def compare_curves(
    trial: Trial,
    judge: Judge,
    ours: CoxnetCV,
    theirs: CoxnetCV,
    fold_duplicates: Callable[[], str],
    higher_is_better: bool = False,
    prefix: str = "",
) -> Measurement:
    """Compare the stages in order, and return the measurement of the mean curve."""
    trial.compare("exact", f"{prefix}folds", ours.folds, theirs.folds, "absolute")
    grid = trial.compare("grid", f"{prefix}penalties", ours.lambdas, theirs.lambdas, "relative")
    if not grid.holds and ours.lambdas.size == theirs.lambdas.size:
        paths = [replace(cv.path, lambdas=cv.lambdas) for cv in (ours, theirs)]
        explain_shifted_grid(trial, judge, paths, grid)
    curve = trial.compare("deviance", f"{prefix}cv_mean", ours.cv_mean, theirs.cv_mean)
    spread = trial.compare("deviance", f"{prefix}cv_se", ours.cv_se, theirs.cv_se)
    is_only_fault = trial.failures and all(one in (curve, spread) for one in trial.failures)
    if is_only_fault and not higher_is_better and (evidence := fold_duplicates()):
        trial.explain(FOLD_DUPLICATES, evidence, curve, spread)
    trial.compare_warnings(ours, theirs, glmnet.TOO_TIGHT)
    compare_choices(trial, ours, theirs, higher_is_better, prefix)
    return curve


def compare_choices(
    trial: Trial, ours: CVCurve, theirs: CVCurve, higher_is_better: bool, prefix: str
) -> None:
    """Compare the chosen penalties of two curves that have themselves been compared."""
    is_sound = not trial.failures
    (best, simplest), (r_best, r_simplest) = choices(ours), choices(theirs)
    chosen = [
        trial.count(prefix + name, [f"position {a} against {b}"] if a != b else [], out_of=1)
        for name, a, b in [("lambda_min", best, r_best), ("lambda_1se", simplest, r_simplest)]
    ]
    for name in ("lambda_min", "lambda_1se"):
        if getattr(ours, name) not in ours.lambdas:
            trial.count(f"{prefix}{name} off the grid", [number(getattr(ours, name))], out_of=1)
    badness = -theirs.cv_mean if higher_is_better else theirs.cv_mean
    if is_sound and not all(one.holds for one in chosen):
        gaps = np.abs([ours.cv_mean - theirs.cv_mean, ours.cv_se - theirs.cv_se]).max(axis=1)
        slack = 2 * gaps[0] + gaps[1]
        if _could_choose(badness, theirs.cv_se, best, simplest, slack):
            evidence = (
                f"Python chooses positions {best} and {simplest}, and R {r_best} and {r_simplest}. "
                f"Python's choices follow from R's own curve, moved by at most {number(slack)}."
            )
            trial.explain(TIED_MINIMUM, evidence, *chosen)


def _could_choose(badness: Data, se: Data, best: int, simplest: int, slack: float) -> bool:
    line = badness[best] + se[best]
    return bool(
        badness[best] <= badness.min() + slack
        and (badness[:best] > badness[best] - slack).all()
        and badness[simplest] <= line + slack
        and (badness[:simplest] > line - slack).all()
    )


def choices(cv: CVCurve) -> tuple[int, int]:
    best, simplest = (
        int(np.abs(cv.lambdas - value).argmin()) for value in (cv.lambda_min, cv.lambda_1se)
    )
    return best, simplest


def plot_curves(ours: CoxnetCV, theirs: CoxnetCV, measure: str) -> Plot:
    curves = [
        series(label, style, cv.lambdas, cv.cv_mean + sign * cv.cv_se)
        for label, sign in [("mean", 0), ("mean + SE", 1), ("mean − SE", -1)]
        for style, cv in sides(ours, theirs)
    ]
    return Plot(
        title="Cross-validation on the matched range",
        x_label="λ",
        y_label=measure,
        series=curves,
        x_scale="reversed log",
    )
