"""One call of a method on plain arrays, the answer that it should get, and how to compare them."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from parity.audit.methods import Arguments, Method, Outputs
from parity.checks.excerpts import SMALLEST_P
from parity.checks.paths import Judged, PathPair, judged_fits
from parity.comparison.evidence import Coverage
from parity.comparison.judge import Judge, Score
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import Trial
from parity.store import RecordedEngine
from python_impl.inputs.coxnet import CoxnetOptions, read_coxnet
from python_impl.inputs.tables import Data, Floats

_LABELS = ("strata", "patient", "subtype", "group")
_CODES = ("event", "label")


class Gap(NamedTuple):
    """How far two answers are apart."""

    excess: float
    """The worst error as a multiple of its limit."""
    error: float
    failing: tuple[str, ...]

    @property
    def is_closed(self) -> bool:
        return not self.failing


@dataclass(frozen=True, eq=False)
class Question:
    method: Method
    arguments: Arguments
    expected: Outputs
    samples: pd.Index
    genes: pd.Index
    fold_labels: Arguments = field(default_factory=dict)
    """The folds that the seed of a nested cross-validation stands for."""
    coverage: Coverage | None = None

    @cached_property
    def judge(self) -> Judge:
        """For the methods that maximise one partial likelihood."""
        given = self.arguments
        options = {name: given[name] for name in CoxnetOptions.__annotations__ if name in given}
        x = pd.DataFrame(given["x"], columns=self.genes)
        return Judge(read_coxnet(x, given["time"], given["event"], **options))

    def trim(self, outputs: Outputs) -> Outputs:
        """Set aside axes of length 1, and the end of an automatic grid that R was spared."""
        trimmed = {}
        for name, values in outputs.items():
            axes, wanted = self.method.outputs[name].axes, self.expected.get(name)
            if wanted is None:
                continue
            if values.squeeze().shape == wanted.squeeze().shape:
                values = values.reshape(wanted.shape)
            elif "l" in axes and values.ndim == len(axes) and self.arguments["lambdas"] is None:
                values = values[..., : wanted.shape[-1]]
            trimmed[name] = values
        return trimmed

    def gap(self, got: Outputs, expected: Outputs | None = None) -> Gap:
        trial = Trial(RecordedEngine())
        self.measure(trial, got, expected, is_quick=True)
        errors = [m.worst for m in trial.failures or trial.measurements if m.limit] or [0]
        excesses = [m.worst / m.limit for m in trial.measurements if m.limit]
        counts = [1 + m.worst for m in trial.failures if not m.limit]
        failing = tuple(m.output for m in trial.failures)
        return Gap(max(excesses + counts, default=0), max(errors), failing)

    def measure(
        self, trial: Trial, got: Outputs, expected: Outputs | None = None, is_quick: bool = False
    ) -> None:
        """Compare the outputs that the port has, by default with R's.

        If `is_quick`, selected genes are compared only where the coefficients agree.
        """
        expected = self.expected if expected is None else expected
        for name, ours in got.items():
            output, theirs = self.method.outputs[name], expected[name]
            if ours.shape != theirs.shape:
                trial.compare(output.tolerance, name, ours, theirs)
            elif output.tolerance == "coefficient" and ours.shape == self._path_shape(expected):
                self._measure_path(trial, expected["lambdas"], ours, theirs, is_quick)
            elif self.method.name == "random_patient_survival" and name == "predicted":
                self._measure_draws(trial, ours)
            else:
                if name in ("lambda_min", "lambda_1se"):
                    theirs = self._tied_choice(name, ours, expected)
                if output.scale == "log":
                    ours, theirs = (np.where(p < 0, p, p.clip(SMALLEST_P)) for p in (ours, theirs))
                sides = self._label(ours, output.axes), self._label(theirs, output.axes)
                trial.compare(output.tolerance, name, *sides, output.scale)

    def path_errors(self, lambdas: Floats, ours: Floats, theirs: Floats) -> pd.DataFrame:
        """Per SD, with duplicate genes summed. That needs no score, which takes the time."""
        unscored = Score(*np.empty((4, 0)))
        sides = (
            Judged(lambdas, coef * self.judge.sd[:, None], unscored) for coef in (ours, theirs)
        )
        return PathPair(self.judge, *sides).errors

    def _path_shape(self, expected: Outputs) -> tuple[int, int]:
        return len(self.genes), expected["lambdas"].size

    def _measure_path(
        self, trial: Trial, lambdas: Floats, ours: Floats, theirs: Floats, is_quick: bool
    ) -> None:
        if not np.isfinite(ours).all():
            missing = np.where(np.isfinite(ours), 0, np.inf)
            trial.measure("coefficient", "coefficients", self._label(missing, "g-"))
            return
        if is_quick:
            errors = self.path_errors(lambdas, ours, theirs).to_numpy()
            if not trial.measure("coefficient", "coefficients", errors).holds:
                return
        with np.errstate(all="ignore"):
            sides = [judged_fits(self.judge, lambdas, coef) for coef in (ours, theirs)]
        PathPair(self.judge, *sides).measure(trial)

    def _measure_draws(self, trial: Trial, predicted: Floats) -> None:
        """A port has its own random numbers, so any other patient's time is right."""
        time, patient = self.arguments["time"], self.arguments["patient"]
        patient = np.arange(time.size) if patient is None else patient
        wrong = [
            str(sample)
            for sample, own, drawn in zip(self.samples, patient, predicted, strict=True)
            if drawn not in time[patient != own]
        ]
        trial.count("predicted times that are no other patient's", wrong, out_of=time.size)

    def _tied_choice(self, name: str, ours: Floats, expected: Outputs) -> Floats:
        """The port's choice if R's curve, moved within its tolerance, would give it too."""
        lambdas, se = expected["lambdas"], expected["cv_se"]
        if lambdas.shape != se.shape or not se.size:
            return expected[name]
        badness = expected["cv_mean"] * (1 if self.arguments["measure"] == "deviance" else -1)
        at, best = np.abs(lambdas - ours).argmin(), badness.argmin()
        line = badness[best] + (se[best] if name == "lambda_1se" else 0)
        slack = 2 * TOLERANCES["deviance"].limit * max(1, abs(line))
        is_first = badness[at] <= line + slack and (badness[:at] > line - slack).all()
        return np.asarray(lambdas[at]) if is_first else expected[name]

    def _label(self, values: Floats, axes: str) -> Data:
        if not axes or values.ndim != len(axes):
            return values
        known = {"s": self.samples, "g": self.genes}
        labels = [
            known[axis] if len(known.get(axis, ())) == size else pd.RangeIndex(1, size + 1)
            for axis, size in zip(axes, values.shape, strict=True)
        ]
        return (pd.Series if len(axes) == 1 else pd.DataFrame)(values, *labels)


def plain(name: str, value: Any) -> Any:
    """An argument as a port gets it: without labels, and with groups numbered from 0."""
    if np.ndim(value) == 0:
        return value.item() if isinstance(value, np.generic | np.ndarray) else value
    array = np.asarray(value)
    if name in (*_LABELS, "folds"):
        return np.unique(array, return_inverse=True)[1].astype(np.int64) + (name == "folds")
    return np.ascontiguousarray(array, dtype=np.int64 if name in _CODES else float)
