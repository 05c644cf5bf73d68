import pytest

import python_impl
import r_reference
from parity.studies.gbm import grid, paper
from parity.studies.gbm.gene_sets import choose_gene_set, members
from parity.studies.gbm.inputs import GENE_SET, load_cohorts

pytestmark = pytest.mark.real_data


@pytest.mark.parametrize(
    "backend", [python_impl, pytest.param(r_reference, marks=pytest.mark.r("glmnet"))]
)
def test_the_pathway_subset_gives_the_figures_of_a_plain_r_script(data_folder, backend):
    """That script was written apart from this code. Its ranges are over three seeds."""
    kegg = choose_gene_set(None, None, data_folder)
    (cohort,), _ = load_cohorts(data_folder, ["pathway_subset"], kegg)
    deaths = cohort.deaths.on(cohort.genes[GENE_SET])
    assert deaths.x.shape == (417, 281)

    nearest = backend.nearest_neighbor_survival(deaths.x, deaths.time)
    assert round(nearest.mean_absolute_difference, 1) == 437.4
    assert round(nearest.correlation, 2) == 0.17
    assert round(backend.random_patient_survival(deaths.time).expected_difference, 1) == 493.3
    # That script's median includes the patient who is predicted, and the study's does not.
    assert round((deaths.time - deaths.time.median()).abs().mean(), 1) == 322.9
    others = [deaths.time.drop(sample).median() for sample in deaths.time.index]
    assert backend.median_patient_survival(deaths.time).predicted.tolist() == others

    fit = grid.nested(backend, deaths, 1, 25).fit
    selected = fit.selection_count.index[fit.selection_count > 0]
    assert -0.20 <= round(fit.mean_correlation, 2) <= -0.17
    assert 45 <= len(selected) <= 56
    assert len(members(deaths.x, paper.SET_GENES)) == 31
    assert 15 <= len(members(selected, paper.SET_GENES)) <= 18


def test_a_cohort_whose_matrix_is_absent_is_left_out(data_folder, tmp_path):
    (tmp_path / "tcga_gbm").mkdir()
    for file in ("tcga_gbm/survival.tsv.gz", "tcga_gbm/u133a_subset_2000x137.tsv.gz"):
        (tmp_path / file).symlink_to(data_folder / file)
    (cohort,), _ = load_cohorts(tmp_path, [], None)
    assert (cohort.summary.name, cohort.deaths.x.shape) == ("u133a_subset", (124, 2000))
