"""Compare two Coxnet paths on what is identifiable, and let the judge say which is better."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from parity.checks.glmnet import GRID_LENGTH, default_ratio
from parity.comparison.evidence import GeneLists, Measurement, Plot
from parity.comparison.judge import Judge, Score
from parity.comparison.series import series, sides
from parity.comparison.tolerances import TOLERANCES
from parity.comparison.trial import Trial
from python_impl.inputs.nested_cv import ZERO_COEFFICIENT
from python_impl.inputs.tables import Data, Floats, Integers
from python_impl.results import CoxnetPath

# A gene that one side leaves out is at the edge if it is this near to entering, as a share of λ.
_EDGE = 1e-3
# A singular value of standardised genes that is below this is rounding.
_DEPENDENT = 1e-9
_PLOTTED_GENES = 8
_LISTED_GENES = 40


@dataclass(frozen=True)
class Judged:
    """A path with its genes in the input's order, and the judge's score of it."""

    lambdas: Floats
    beta: Floats
    """Per standard deviation."""
    score: Score

    def at(self, columns: Data) -> "Judged":
        score = Score(*(values[..., columns] for values in vars(self.score).values()))
        return Judged(self.lambdas[columns], self.beta[:, columns], score)

    def by_penalty(self, values: Floats) -> pd.Series:
        return pd.Series(values, pd.Index(self.lambdas, name="lambda"))


def judged(judge: Judge, path: CoxnetPath) -> Judged:
    return judged_fits(judge, path.lambdas, path.coef)


def judged_fits(judge: Judge, lambdas: Floats, coef: Data) -> Judged:
    coef = np.asarray(judge.problem.x.genes.align(coef, "coef"))
    return Judged(lambdas, coef * judge.sd[:, None], judge.score(lambdas, coef))


def certify(trial: Trial, ours: Judged, output: str = "Python's KKT violation") -> bool:
    return trial.measure("kkt", output, ours.by_penalty(ours.score.violation)).holds


def rule_length(ratios: Floats) -> int:
    """Where glmnet's stopping rule ends a path with these deviance ratios, if they reach so far."""
    ends = (ratios[4:] > 0.99) | (ratios[4:] - ratios[:-4] < 1e-3 * ratios[4:])
    return 5 + int(ends.argmax()) if ends.any() else GRID_LENGTH


def check_whole_path(trial: Trial, judge: Judge, path: CoxnetPath, x: pd.DataFrame) -> Judged:
    """Judge a default path without R: its optimality, deviance, spacing and length."""
    ours = judged(judge, path)
    certify(trial, ours)
    ratios = ours.score.deviance_ratio
    trial.compare("deviance", "deviance ratio against the judge's", path.deviance_ratio, ratios)
    steps = default_ratio(x) ** (np.arange(ratios.size) / (GRID_LENGTH - 1))
    trial.compare("grid", "spacing of the grid", ours.lambdas / ours.lambdas[0], steps, "relative")
    wrong = [f"{ratios.size} penalties"] if rule_length(ratios) != ratios.size else []
    trial.count("path length against the stopping rule", wrong, out_of=1)
    return ours


class PathPair:
    """Two paths at the same penalties, with duplicate genes summed."""

    def __init__(self, judge: Judge, ours: Judged, theirs: Judged) -> None:
        self.judge, self.ours, self.theirs = judge, ours, theirs
        self._names: pd.Index = judge.problem.x.genes.labels
        largest = (np.abs(ours.beta) + np.abs(theirs.beta)).max(axis=1, initial=0)
        used = np.flatnonzero(largest > ZERO_COEFFICIENT)
        self._leader, self._sign = _find_duplicates(judge, used)
        self._used = used
        self._ours, self._theirs = self._summed(ours.beta), self._summed(theirs.beta)
        columns = pd.Index(ours.lambdas, name="lambda")
        self.errors = pd.DataFrame(np.abs(self._ours - self._theirs), self._names, columns)
        self.errors = self.errors.fillna(np.inf)

    @property
    def worst(self) -> float:
        return float(self.errors.to_numpy().max(initial=0))

    @property
    def apart(self) -> Data:
        """Whether the coefficients differ, at each penalty."""
        return self.errors.to_numpy().max(axis=0) > TOLERANCES["coefficient"].limit

    def at(self, columns: Data) -> "PathPair":
        return PathPair(self.judge, self.ours.at(columns), self.theirs.at(columns))

    @property
    def agrees(self) -> bool:
        return self.worst <= TOLERANCES["coefficient"].limit

    @property
    def is_same_model(self) -> bool:
        """Ours is optimal. Theirs differs only in duplicates, or is an optimum just as good."""
        scores = self.ours.score, self.theirs.score
        ours, theirs = (score.violation.max() <= TOLERANCES["kkt"].limit for score in scores)
        gap = np.abs(scores[0].objective - scores[1].objective).max()
        return bool(ours and (self.agrees or (theirs and gap <= TOLERANCES["objective"].limit)))

    @property
    def is_ambiguous(self) -> bool:
        """The genes that either side uses are linearly dependent, and both predict the same."""
        columns = self.judge.centred[self.judge.problem.outcome.row_weights > 0][:, self._used]
        if not self._used.size or not self.judge.sd[self._used].all():
            return False
        rank = np.linalg.matrix_rank(columns / self.judge.sd[self._used], tol=_DEPENDENT)
        return bool(rank < self._used.size and self.predictor_gap <= TOLERANCES["risk"].limit)

    @property
    def duplicates(self) -> list[list[str]]:
        leaders = np.flatnonzero(np.bincount(self._leader) > 1)
        return [list(self._names[self._leader == leader]) for leader in leaders]

    @property
    def worst_unsummed(self) -> float:
        return float(np.abs(self.ours.beta - self.theirs.beta).max(initial=0))

    @property
    def predictor_gap(self) -> float:
        used = self._used
        gap = (self.ours.beta - self.theirs.beta)[used] / self.judge.sd[used, None]
        return float(np.abs(self.judge.centred[:, used] @ gap).max(initial=0))

    def measure_objective(self, trial: Trial) -> Measurement:
        excess = np.maximum(self.ours.score.objective - self.theirs.score.objective, 0)
        return trial.measure("objective", "objective against R's", self.ours.by_penalty(excess))

    def selections(self) -> tuple[Data, Data, Data]:
        """Genes × penalties: selected by our side only, by theirs only, and borderline."""
        in_ours, in_theirs = np.abs([self._ours, self._theirs]) > ZERO_COEFFICIENT
        slack = np.where(in_ours, self.theirs.score.slack, self.ours.score.slack)
        small = self.errors.to_numpy() <= TOLERANCES["coefficient"].limit
        borderline = (in_ours != in_theirs) & small & (slack <= _EDGE)
        return in_ours & ~in_theirs & ~borderline, in_theirs & ~in_ours & ~borderline, borderline

    def measure(self, trial: Trial, prefix: str = "") -> list[Measurement]:
        """Compare the coefficients and the selected genes."""
        only_ours, only_theirs, borderline = self.selections()
        differs = only_ours | only_theirs

        def names(mask: Data) -> list[str]:
            """Those that differ at the most penalties come first."""
            often = pd.Series(mask.sum(axis=1), self._names)
            return list(often[often > 0].sort_values(ascending=False, kind="stable").index)

        lists = [names(only_ours), names(only_theirs), names(borderline)]
        if max(map(len, lists)) > _LISTED_GENES:
            trial.notes.append(
                f"{len(lists[0])} genes are at some penalty selected by Python only, and "
                f"{len(lists[1])} by R only. Lists show the {_LISTED_GENES} that differ most often."
            )
        trial.genes = GeneLists(
            penalties=self.ours.lambdas.size,
            penalties_differing=int(differs.any(axis=0).sum()),
            only_python=lists[0][:_LISTED_GENES],
            only_r=lists[1][:_LISTED_GENES],
            borderline=lists[2][:_LISTED_GENES],
            duplicates=self.duplicates[:_LISTED_GENES],
        )
        return [
            trial.measure("coefficient", f"{prefix}coefficients", self.errors),
            trial.count(f"{prefix}selected genes", names(differs), out_of=len(self._names)),
        ]

    def plot_coefficients(self) -> Plot:
        largest = np.argsort(-np.abs(self._ours).max(axis=1, initial=0))[:_PLOTTED_GENES]
        curves = [
            series(str(self._names[gene]), style, self.ours.lambdas, beta[gene])
            for gene in largest
            for style, beta in sides(self._ours, self._theirs)
        ]
        return Plot(
            title="The largest coefficients on the matched range",
            x_label="λ",
            y_label="coefficient per SD",
            series=curves,
            x_scale="reversed log",
        )

    def plot_violations(self) -> Plot:
        lambdas, limit = self.ours.lambdas, TOLERANCES["kkt"].limit
        curves = [
            series("violation", "python", lambdas, np.maximum(self.ours.score.violation, 1e-12)),
            series("violation", "r", lambdas, np.maximum(self.theirs.score.violation, 1e-12), 25),
            series("tolerance", "limit", lambdas[[0, -1]], [limit, limit]),
        ]
        return Plot(
            title="Distance from the optimum, with R at its defaults",
            x_label="λ",
            y_label="KKT violation / λ",
            series=curves,
            x_scale="reversed log",
            y_scale="log",
        )

    def _summed(self, beta: Floats) -> Floats:
        summed = np.zeros_like(beta)
        np.add.at(summed, self._leader, beta * self._sign[:, None])
        return summed


def _find_duplicates(judge: Judge, genes: Integers) -> tuple[Integers, Floats]:
    """For each gene, the first of `genes` that is the same column at the same cost, and a sign."""
    leader, sign = np.arange(judge.sd.size), np.ones(judge.sd.size)
    genes = genes[judge.sd[genes] > 0]
    columns = judge.centred[judge.problem.outcome.row_weights > 0][:, genes] / judge.sd[genes]
    cost = (judge.factor * judge.scale)[genes] / judge.sd[genes]
    # Equal columns have equal shadows, so only neighbours in that order need comparing.
    shadow = np.random.default_rng(0).normal(size=len(columns)) @ columns
    order = np.argsort(np.abs(shadow))
    runs = np.split(order, 1 + np.flatnonzero(np.diff(np.abs(shadow[order])) > 1e-9))
    for run in (np.sort(run) for run in runs if run.size > 1):
        for position, gene in enumerate(run):
            for first in run[:position]:
                flip = np.sign(shadow[gene] * shadow[first])
                gap = np.abs(columns[:, gene] - flip * columns[:, first]).max()
                if gap <= 1e-11 and np.isclose(cost[gene], cost[first], rtol=1e-11, atol=0):
                    leader[genes[gene]], sign[genes[gene]] = genes[first], flip
                    break
    return leader, sign
