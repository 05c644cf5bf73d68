"""Survival predicted by the most similar patient, beside predictions that use no genes."""

import pandas as pd

from parity.backend import Backend
from parity.cohorts import Cohort
from parity.cohorts.omissions import Omissions
from parity.comparison.evidence import Plot
from parity.comparison.series import series
from parity.report.document import count, number
from parity.run.checking import with_frames
from parity.run.findings import Findings, Scope
from parity.run.groups import by_sample, survival_data
from parity.run.page import excerpt, shown
from parity.run.plots import TIME, cloud

_QUICK_VALUES = 3_000_000


def nearest_neighbor(backend: Backend, cohort: Cohort, similarity: str, n_jobs: int) -> Findings:
    x, _, event = survival_data(cohort)
    omissions = Omissions()
    x = omissions.drop_samples(x, event == 0, "censored, since 1-NN needs the time of death")
    clinical = cohort.frames["clinical"].loc[x.index]
    cohort = with_frames(cohort, omissions.lines, expression=x, clinical=clinical)
    time = clinical["time"]
    fit = backend.nearest_neighbor_survival(x, time, similarity=similarity, n_jobs=n_jobs)
    errors = {
        "the nearest neighbour": fit.mean_absolute_difference,
        "a random patient": backend.random_patient_survival(time, repeats=1).expected_difference,
        "the other patients' median": backend.median_patient_survival(
            time
        ).mean_absolute_difference,
    }
    accuracy = pd.DataFrame(errors.items(), columns=["predicted_by", "mean_absolute_difference"])
    span = [time.min(), time.max()]
    plot = Plot(
        title="Predicted against observed survival",
        x_label=f"observed {TIME}",
        y_label="the neighbour's time",
        series=[cloud("patients", time, fit.predicted), series("equal", "limit", span, span)],
    )
    columns = {name: getattr(fit, name) for name in ("predicted", "neighbor", "similarity")}
    return Findings(
        title=f"Nearest neighbour, by {similarity.title()}'s similarity",
        summary=[
            f"Over {count(len(x), 'patient')}, predicted and observed times correlate at "
            f"{number(fit.correlation)}.",
            "Mean absolute difference: "
            + "; ".join(f"{shown(error)} by {name}" for name, error in errors.items())
            + ".",
        ],
        plots=[plot],
        blocks=excerpt("Accuracy", accuracy),
        tables={"predictions": by_sample(cohort, **columns), "accuracy": accuracy},
        left_out=omissions.lines,
        scope=Scope(
            cohort=cohort, checks=["nearest_neighbor_survival"], quick_values=_QUICK_VALUES
        ),
    )
