"""Cox regression by threshold gradient descent regularisation (TGDR), with subtypes."""

import numpy as np

from python_impl.ascent.paths import Ascent, Group, train_on
from python_impl.inputs.tables import Data, Floats, Integers
from python_impl.inputs.tgdr import TgdrProblem, read_new_samples, read_steps, read_tau, read_tgdr
from python_impl.inputs.tgdr_results import fit_record, require_stable
from python_impl.results import TgdrFit
from python_impl.runtime.parallel import map_threads


def fit_cox_tgdr(
    x: Data,
    time: Data,
    event: Data,
    *,
    tau: Data,
    steps: int,
    step_size: Data = None,
    subtype: Data = None,
    standardize: bool = True,
    risk_sets: str = "within",
) -> TgdrFit:
    """From zero, climb Breslow's partial likelihood, moving only the genes of largest gradient.

    Args:
        tau: A gene moves if its gradient is at least this share of its subtype's largest. One
            number, or one for each subtype: by name, or in sorted order.
        steps: The number of updates.
        step_size: One number, or one for each subtype. By default 0.01, halved until the
            likelihood never falls.
        subtype: A label for each sample. Each subtype has its own coefficients.
        standardize: Scale each gene to SD 1 over all the samples.
        risk_sets: "within" each subtype, or "pooled" over them.

    Raises:
        InputError: An argument cannot be used, or a subtype has no events or too few samples.
        ConvergenceError: The likelihood falls under the `step_size` given.
    """
    problem = read_tgdr(x, time, event, subtype, step_size, risk_sets, standardize)
    return fit_problem(problem, read_tau(problem.subtypes, tau), read_steps(steps), n_jobs=1)


def cox_tgdr_risk(fit: TgdrFit, x: Data, subtype: Data = None) -> Data:
    """Score samples by their own subtype's coefficients. Higher means an earlier event.

    Genes are matched by name, and centred on their training means. An empty signature scores 0.
    Raises InputError for a subtype that `fit` has not seen, or if `x` lacks a gene that it needs.
    """
    matrix, genes, columns = read_new_samples(fit, x, subtype)
    scores = (matrix.values - np.asarray(fit.center)[genes]) @ np.asarray(fit.coef)[genes]
    return matrix.samples.label(scores[np.arange(len(scores)), columns])


def fit_problem(problem: TgdrProblem, tau: Floats, steps: int, n_jobs: int) -> TgdrFit:
    def climb(subtypes: Integers) -> Ascent:
        ascent = Ascent(Group(problem, subtypes, [training]), tau[None, subtypes], keep_coef=True)
        ascent.extend(steps)
        return ascent

    training = train_on(problem, np.ones(problem.x.samples.count, dtype=bool))
    ascents = map_threads(climb, problem.groups, n_jobs)
    require_stable(problem, np.concatenate([ascent.fell_at for ascent in ascents]))
    return fit_record(
        problem,
        tau,
        steps,
        step_size=np.concatenate([ascent.step_size[0] for ascent in ascents]),
        coef=(np.concatenate([ascent.coef[0, 0] for ascent in ascents]) * training.factor).T,
        center=problem.x.values.mean(axis=0),
        scale=1 / np.where(training.factor > 0, training.factor, 1),
    )
