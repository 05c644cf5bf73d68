"""`nested_cv_coxnet` against R, one stage after another, each across all outer folds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from parity.checks import glmnet
from parity.checks.curves import FOLD_DUPLICATES, choices, compare_choices, find_fold_duplicates
from parity.checks.glmnet_limits import explain_shifted_grid
from parity.checks.paths import PathPair, certify, judged_fits
from parity.comparison.compare import differences
from parity.comparison.evidence import GeneLists, Measurement, Requirement
from parity.comparison.judge import Judge
from parity.comparison.subject import Subject
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import Case, Cause, Trial
from parity.report.document import number
from python_impl.inputs.coxnet import read_coxnet
from python_impl.results import NestedCV
from r_reference.coxnet import gene_means

STAGES = Requirement(
    key="nested-cv",
    text="Nested cross-validation equals a converged R's at every stage: folds, grid, CV curve, "
    "chosen λ, genes, risk and metric.",
)
NEAR_TIE = Cause(
    "near_tie",
    "Two risks are equal within their tolerance",
    "Concordance counts the order of pairs, so it jumps when two nearly equal risks swap places.",
)
_SPLIT = {"outer_folds": 4, "inner_folds": 3, "seed": 1}
_CORRELATIONS = (
    "fold_correlation",
    "mean_correlation",
    "mean_correlation_with_zeros",
    "pooled_correlation",
)


def cases(subject: Subject) -> Iterator[Case]:
    if subject.has_survival and (count := subject.settings.nested_penalties):
        # With these, a converged glmnet 4.1 takes minutes. The check of cv_coxnet covers them.
        slow = list(subject.columns("strata", "start"))
        cohort = replace(subject.cohort, clinical=subject.clinical.drop(columns=slow))
        traits = [subject.settings.models[0].name, *(f"without {name}" for name in slow)]
        run = partial(_matched, replace(subject, cohort=cohort), count)
        yield Case("nested_cv_coxnet", ", ".join([*traits, "matched"]), (STAGES,), run)


def _matched(subject: Subject, count: int, trial: Trial) -> None:
    model = subject.settings.models[0]
    glmnet.require_genes(subject)
    glmnet.require_ties(trial, model.ties)
    data, options = (subject.x, *subject.outcome), subject.coxnet_options(model)
    given = options | _SPLIT | subject.columns("patient")
    with glmnet.matched(trial):
        grid = glmnet.first_penalties(subject, count)
        ours = trial.python("nested_cv_coxnet", *data, **given, **grid)
        grid = glmnet.first_penalties_in_r(trial, subject, count)
        theirs = trial.r("nested_cv_coxnet", *data, **given, **grid)
    runs = _Runs(subject, options, trial, ours, theirs)
    # A difference carries into every later stage, where it would say nothing new.
    for stage in (_folds, _grid, _curve, _choice, _genes, _risk, _metric):
        stage(runs)
        if trial.failures:
            return
    trial.compare_warnings(ours, theirs)
    trial.notes.append(
        f"{_SPLIT['outer_folds']} × {_SPLIT['inner_folds']} folds on the first {count} penalties. "
        f"{np.count_nonzero(ours.selection_count)} genes are selected in some fold, and "
        f"{ours.empty_folds} folds select none. The mean correlation of time with exp(risk) is "
        f"{ours.mean_correlation:.4f} in Python and {theirs.mean_correlation:.4f} in R."
    )


@dataclass(frozen=True)
class _Runs:
    subject: Subject
    options: dict[str, Any]
    trial: Trial
    ours: NestedCV
    theirs: NestedCV

    @property
    def alike(self) -> list[Any]:
        """The outer folds in which both sides choose the same penalty. Others had a tied curve."""
        ours, theirs = self.ours.inner, self.theirs.inner
        return [fold for fold in theirs if choices(ours[fold])[0] == choices(theirs[fold])[0]]

    @cached_property
    def fits(self) -> dict[Any, PathPair]:
        """Both sides' final fit without each outer fold."""
        pairs = {}
        for fold in self.theirs.inner:
            data, options = self.training(fold)
            judge = Judge(read_coxnet(*data, **options))
            ours, theirs = (
                judged_fits(judge, run.chosen_lambda[[fold]].to_numpy(), run.coef[[fold]])
                for run in (self.ours, self.theirs)
            )
            pairs[fold] = PathPair(judge, ours, theirs)
        return pairs

    @cached_property
    def ambiguous(self) -> list[Any]:
        """Those of `alike` whose training samples leave the lasso more than one optimum."""
        fits = self.fits
        return [one for one in self.alike if fits[one].is_same_model and fits[one].is_ambiguous]

    def inner(self, field: str) -> list[pd.Series]:
        """One field of every inner curve, end to end, from each side."""
        sides = []
        for run in (self.ours, self.theirs):
            values = {
                f"outer fold {fold}, {place}": value
                for fold, curve in run.inner.items()
                for place, value in pd.Series(getattr(curve, field)).items()
            }
            sides.append(pd.Series(values))
        return sides

    def training(self, fold: Any) -> tuple[list[Any], dict[str, Any]]:
        """The data and the options of the fit that leaves an outer fold out."""
        subject, rows = self.subject, self.theirs.folds != fold
        extras = {name: column[rows] for name, column in subject.extras.items()}
        return [column[rows] for column in (subject.x, *subject.outcome)], self.options | extras

    def compare(self, tolerance: str, stage: str, field: str) -> Measurement:
        """A field that has a value for each outer fold, or else one that needs them all alike."""
        ours, theirs = getattr(self.ours, field), getattr(self.theirs, field)
        if field.startswith("fold_"):
            ours, theirs = ours[self.alike], theirs[self.alike]
        elif len(self.alike) < len(self.theirs.inner):
            ours = theirs = []
        return self.trial.compare(tolerance, f"{stage}: {field}", ours, theirs)


def _folds(runs: _Runs) -> None:
    runs.trial.compare("exact", "folds: outer", runs.ours.folds, runs.theirs.folds, "absolute")
    ours, theirs = runs.inner("folds")
    runs.trial.compare("exact", "folds: inner", ours, theirs, "absolute")


def _grid(runs: _Runs) -> None:
    trial = runs.trial
    for fold, theirs in runs.theirs.inner.items():
        ours, output = runs.ours.inner[fold], f"grid: outer fold {fold}, penalties"
        gap = trial.compare("grid", output, ours.lambdas, theirs.lambdas, "relative")
        if not gap.holds and "penalty_factor" in runs.options and np.isfinite(gap.worst):
            _explain_grid(runs, fold, gap)


def _explain_grid(runs: _Runs, fold: Any, gap: Measurement) -> None:
    """A nested run does not return its first fits, so repeat them on the very same numbers."""
    trial, ((x, *outcome), options) = runs.trial, runs.training(fold)
    if glmnet.version(trial) >= (5,):
        x = x - gene_means(runs.subject.x.to_numpy())
    with glmnet.matched(trial, centre_genes=False):
        start = glmnet.first_penalties(runs.subject, 5)
        fits = trial.both("fit_coxnet", x, *outcome, **options, **start)
    paths = [
        replace(fit, lambdas=run.inner[fold].lambdas)
        for fit, run in zip(fits, (runs.ours, runs.theirs), strict=True)
    ]
    explain_shifted_grid(trial, Judge(read_coxnet(x, *outcome, **options)), paths, gap)


def _curve(runs: _Runs) -> None:
    trial, subject = runs.trial, runs.subject
    count = subject.settings.nested_penalties or glmnet.GRID_LENGTH
    gaps = [
        trial.compare("deviance", f"CV curve: {field}", *runs.inner(field))
        for field in ("cv_mean", "cv_se")
    ]
    if all(gap.holds for gap in gaps) or not all(np.isfinite(gap.worst) for gap in gaps):
        return
    grids = (
        glmnet.first_penalties(subject, count),
        glmnet.first_penalties_in_r(trial, subject, count),
    )
    findings = []
    for fold, theirs in runs.theirs.inner.items():
        ours, (data, options) = runs.ours.inner[fold], runs.training(fold)
        errors, _ = differences([ours.cv_mean, ours.cv_se], [theirs.cv_mean, theirs.cv_se], "mixed")
        if errors.max() > gaps[0].limit:
            judge, folds = Judge(read_coxnet(*data, **options)), theirs.folds[theirs.folds != 0]
            evidence = find_fold_duplicates(trial, judge, folds, (ours, theirs), grids, "current")
            if not evidence:
                return
            findings.append(f"Outer fold {fold}: {evidence}")
    trial.explain(FOLD_DUPLICATES, " ".join(findings), *gaps)


def _choice(runs: _Runs) -> None:
    for fold, theirs in runs.theirs.inner.items():
        prefix = f"chosen λ: outer fold {fold}, "
        compare_choices(runs.trial, runs.ours.inner[fold], theirs, False, prefix)
    minima = pd.Series({fold: curve.lambda_min for fold, curve in runs.ours.inner.items()})
    for fold in runs.alike:
        # The grids have been compared, and any shift between them accounted for.
        shift = runs.ours.inner[fold].lambdas[0] / runs.theirs.inner[fold].lambdas[0]
        minima[fold] = runs.theirs.chosen_lambda[fold] * shift
    runs.trial.compare("grid", "chosen λ: as used", runs.ours.chosen_lambda, minima, "relative")


def _genes(runs: _Runs) -> None:
    trial, lists = runs.trial, []
    for fold, pair in runs.fits.items():
        prefix = f"genes: outer fold {fold}, "
        certify(trial, pair.ours, f"{prefix}Python's KKT violation")
        if fold in runs.alike:
            gaps = pair.measure(trial, prefix)
            lists.append(trial.genes)
            if not all(gap.holds for gap in gaps) and fold in runs.ambiguous:
                trial.explain(FOLD_DUPLICATES, _ambiguity(runs, fold), *gaps)
    trial.genes = _merged([one for one in lists if one])
    # Counted from Python's own fits, since borderline and duplicate genes may differ from R's.
    counts = runs.ours.selection_count, (runs.ours.coef != 0).sum(axis=1)
    trial.compare("exact", "genes: selection_count", *counts, "absolute")
    runs.compare("exact", "genes", "empty_folds")


def _merged(folds: list[GeneLists]) -> GeneLists:
    return GeneLists(
        penalties=len(folds),
        penalties_differing=sum(one.penalties_differing for one in folds),
        only_python=sorted({gene for one in folds for gene in one.only_python}),
        only_r=sorted({gene for one in folds for gene in one.only_r}),
        borderline=sorted({gene for one in folds for gene in one.borderline}),
        duplicates=[group for one in folds for group in one.duplicates],
    )


def _ambiguity(runs: _Runs, fold: Any) -> str:
    pair = runs.fits[fold]
    return (
        f"Without outer fold {fold} the selected genes are linearly dependent. The coefficients "
        f"differ by {number(pair.worst_unsummed)}, yet both sides are at the optimum, and predict "
        f"the training samples alike to {number(pair.predictor_gap)}."
    )


def _risk(runs: _Runs) -> None:
    trial, ours, theirs = runs.trial, runs.ours, runs.theirs
    rows = theirs.folds.isin([fold for fold in runs.alike if fold not in runs.ambiguous])
    trial.compare("risk", "risk: out of fold", ours.risk[rows], theirs.risk[rows])
    # Where the sides may rightly differ, Python is still held to its own certified fit.
    trial.compare("risk", "risk: from Python's coefficients", ours.risk, _predicted(runs, ours))
    for fold in runs.ambiguous:
        rows = theirs.folds == fold
        gap = trial.compare("risk", f"risk: outer fold {fold}", ours.risk[rows], theirs.risk[rows])
        errors, _ = differences(theirs.risk[rows], _predicted(runs, theirs)[rows], "mixed")
        if trial.failures == [gap] and errors.max() <= gap.limit:
            evidence = f"{_ambiguity(runs, fold)} Each side's risks follow from its coefficients."
            trial.explain(FOLD_DUPLICATES, evidence, gap)


def _predicted(runs: _Runs, run: NestedCV) -> pd.Series:
    """Each sample's linear predictor in its outer fold's fit, less the training samples' mean."""
    x, extras, risk = runs.subject.x, runs.subject.extras, run.risk.copy()
    weights = extras.get("weights", pd.Series(1.0, x.index))
    for fold, coef in run.coef.items():
        predictor, held_out = x @ coef + extras.get("offset", 0), run.folds == fold
        risk[held_out] = predictor - np.average(predictor[~held_out], weights=weights[~held_out])
    return risk


def _metric(runs: _Runs) -> None:
    smooth = [runs.compare("risk", "metric", field) for field in _CORRELATIONS]
    ranked = [runs.compare("metric", "metric", f"{of}_concordance") for of in ("fold", "pooled")]
    # Only a fit with other optima can move a correlation.
    gaps = [gap for gap in (smooth if runs.ambiguous else []) + ranked if not gap.holds]
    if gaps and all(_follows_from_risk(runs, run) for run in (runs.ours, runs.theirs)):
        evidence = (
            f"The metrics are up to {number(max(gap.worst for gap in gaps))} apart, and each "
            "side's follow from its own risks."
        )
        if runs.ambiguous:
            evidence = " ".join([*(_ambiguity(runs, fold) for fold in runs.ambiguous), evidence])
        runs.trial.explain(FOLD_DUPLICATES if runs.ambiguous else NEAR_TIE, evidence, *gaps)


def _follows_from_risk(runs: _Runs, run: NestedCV) -> bool:
    """Whether all the metrics of a run are those of its risks."""
    columns = runs.subject.columns("time", "event", "weights", "strata", "start")
    frame = pd.DataFrame(columns | {"risk": run.risk})
    parts = [frame[run.folds == fold] for fold in run.inner]
    is_empty = ~run.coef.any()
    by_fold = pd.Series(map(_correlation, parts), is_empty.index).mask(is_empty)
    means = by_fold.mean(), by_fold.mask(is_empty, 0).mean()
    found = {
        "risk": [*by_fold, *means, _correlation(frame)],
        "metric": [runs.trial.python("concordance_index", **part) for part in [*parts, frame]],
    }
    claimed = {
        "risk": np.hstack([getattr(run, field) for field in _CORRELATIONS]),
        "metric": [*run.fold_concordance, run.pooled_concordance],
    }
    return all(
        differences(claimed[key], found[key], "mixed")[0].max() <= TOLERANCES[key].limit
        for key in found
    )


def _correlation(part: pd.DataFrame) -> float:
    time, relative = part["time"], np.expm1(part["risk"] - part["risk"].max())
    return time.corr(relative) if np.ptp(time) and np.ptp(relative) else np.nan
