"""Compare two cross-validation curves, or one with the judge's own."""

from dataclasses import replace

import numpy as np

from parity.checks.glmnet import TOO_TIGHT
from parity.checks.glmnet_limits import explain_shifted_grid
from parity.evidence import Measurement, Plot
from parity.judge import Judge
from parity.report.document import number
from parity.series import series, sides
from parity.trial import Cause, Trial
from python_impl.inputs.coxnet import read_coxnet
from python_impl.inputs.tables import Data
from python_impl.results import CoxnetCV, CVCurve

TIED_MINIMUM = Cause(
    "tied_minimum",
    "Two penalties tie in cross-validation",
    "Two points of the curve are within its tolerance of each other, or of the one-SE line, so "
    "which of them is chosen is a matter of rounding.",
)


def judge_curve(trial: Trial, judge: Judge, cv: CoxnetCV, convention: str) -> Measurement:
    """Rebuild a deviance curve and its choices from certified fits, where R cannot vouch for it."""
    problem, folds = judge.problem, np.asarray(cv.folds)
    outcome, is_current = problem.outcome, convention == "current"
    names = ("alpha", "lambdas", "ties", "standardize", "penalty_factor")
    options = {name: getattr(problem, name) for name in names}

    def deviance(rows: Data, coef: Data) -> Data:
        used, part = coef.any(axis=1) | (np.arange(len(coef)) == 0), outcome.subset(rows)
        plain = Judge(read_coxnet(problem.x.values[np.ix_(rows, used)], **vars(part)))
        return plain.deviance(coef[used]) * (part.row_weights.sum() if is_current else rows.sum())

    scores, sizes, violations = [], [], []
    for fold in np.unique(folds):
        training = folds != fold
        data = {"x": problem.x.values[training], **vars(outcome.subset(training)), **options}
        path = trial.python("fit_coxnet", **data)
        violations.append(Judge(read_coxnet(**data)).score(path.lambdas, path.coef).violation.max())
        rising = path.lambdas[::-1]
        blend = [np.interp(cv.lambdas, rising, unit) for unit in np.eye(rising.size)]
        coef = path.coef @ np.array(blend[::-1])
        sizes.append(
            (outcome.row_weights if is_current else outcome.event_weights)[~training].sum()
        )
        scores.append((deviance(training | True, coef) - deviance(training, coef)) / sizes[-1])
    trial.measure("kkt", "Python's KKT violation in the folds", violations)
    mean = np.average(scores, axis=0, weights=sizes)
    se = np.sqrt(np.average((scores - mean) ** 2, axis=0, weights=sizes) / (len(sizes) - 1))
    trial.compare("deviance", "cv_se against the judge's", cv.cv_se, se)
    curve = trial.compare("deviance", "cv_mean against the judge's", cv.cv_mean, mean)
    follows = _could_choose(mean, se, *choices(cv), 4 * np.abs(cv.cv_mean - mean).max() + 1e-12)
    trial.count("choices against the judge's", [] if follows else ["they differ"], out_of=2)
    return curve


def compare_curves(
    trial: Trial,
    judge: Judge,
    ours: CoxnetCV,
    theirs: CoxnetCV,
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
    trial.compare("deviance", f"{prefix}cv_se", ours.cv_se, theirs.cv_se)
    trial.compare_warnings(ours, theirs, TOO_TIGHT)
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
