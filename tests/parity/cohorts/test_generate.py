import numpy as np
import pytest

from parity.cohorts import synthetic_specs
from python_impl.inputs.outcome import read_survival_data

SPECS = {spec.name: spec for spec in synthetic_specs()}


@pytest.mark.parametrize("name", SPECS)
def test_each_cohort_is_repeatable_valid_and_what_its_spec_says(name):
    spec = SPECS[name]
    cohort = spec.load()
    assert cohort.summary == spec.load().summary
    assert cohort.summary.synthetic
    assert (cohort.expression is not None, cohort.counts is not None) == (
        spec.has_survival,
        spec.has_counts,
    )
    if spec.has_survival:
        columns = cohort.clinical.drop(columns=["patient", "subtype"], errors="ignore")
        _, outcome = read_survival_data(cohort.expression, **columns)
        assert outcome.time.min() > 0
        assert outcome.event.sum() == cohort.summary.events
    else:
        assert cohort.counts.index.equals(cohort.design.index)
        assert cohort.counts.sum(axis=1).min() > 0


def test_days_and_years_are_the_same_patients_with_deaths_and_censorings_tied_from_256():
    days, years = SPECS["ties_days"].load(), SPECS["ties_years"].load()
    assert days.expression.equals(years.expression)
    assert years.clinical.equals(days.clinical.assign(time=days.clinical["time"] / 365.25))
    assert days.clinical["time"].min() == 256
    assert (days.clinical.groupby("time")["event"].transform("nunique") == 2).mean() > 0.8


def test_censoring_has_the_share_asked_for():
    assert SPECS["censored"].load().clinical["event"].mean() == 0.15


def test_genes_are_correlated_within_blocks_only():
    correlation = SPECS["correlated"].load().expression.corr().to_numpy()
    assert correlation[:10, :10].min() > 0.85
    assert np.abs(correlation[:10, 10:]).max() < 0.35


def test_the_degenerate_genes():
    x = SPECS["degenerate"].load().expression
    assert x.columns[x.nunique() == 1].tolist() == ["ZERO", "CONSTANT"]
    assert x["G001_COPY"].equals(x["G001"])
    np.testing.assert_allclose(x["G002_NEGATED"], -2.5 * x["G002"], rtol=1e-15)
    assert (x[["LONE_A", "LONE_B"]] != 0).sum(axis=1).value_counts().to_dict() == {0: 119, 2: 1}
    np.testing.assert_allclose(x[["G003", "G004"]].std(), [100, 0.01], rtol=0.2)


def test_one_gene_fixes_the_order_of_the_separable_deaths():
    cohort = SPECS["separable"].load()
    assert cohort.clinical["time"].is_unique
    by_time = cohort.expression["G001"][cohort.clinical["time"].sort_values().index]
    assert (np.diff(by_time) < 0).all()


def test_the_clinical_cohort_varies_in_every_column_and_has_ties():
    clinical = SPECS["clinical"].load().clinical
    assert clinical[["weights", "offset", "strata"]].nunique().min() == 3
    assert clinical["time"].nunique() < 40


def test_a_patients_rows_abut_and_only_the_last_can_be_a_death():
    clinical = SPECS["counting"].load().clinical
    following = clinical.groupby("patient")["start"].shift(-1).dropna()
    assert len(following) > 30
    assert following.equals(clinical["time"][following.index])
    assert not clinical["event"][following.index].any()
    assert clinical.groupby("patient")["start"].first().any()


def test_counts_are_over_dispersed_with_silent_genes_and_unequal_libraries():
    cohort = SPECS["counts"].load()
    counts, libraries = cohort.counts, cohort.counts.sum(axis=1)
    assert np.linalg.matrix_rank(cohort.design) == 3
    assert (counts.sum() == 0).sum() >= 10
    assert libraries.max() > 3 * libraries.min()
    scaled = counts.div(libraries / libraries.mean(), axis=0)
    assert (scaled.var() / scaled.mean()).median() > 3


def test_sparse_counts_are_fractional_and_mostly_zero():
    cohort = SPECS["sparse_counts"].load()
    assert (cohort.counts.to_numpy() == 0).mean() > 0.6
    assert (cohort.counts.to_numpy() % 1).any()
    assert cohort.design.columns.tolist() == ["intercept"]
