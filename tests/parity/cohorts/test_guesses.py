"""What is found out from bare files must be right, or else refused."""

import numpy as np
import pandas as pd
import pytest

from parity.cohorts import chosen_specs, user_spec
from parity.cohorts.user_files import outcome_alone
from python_impl.inputs.tables import InputError

SAMPLES = ["p_N", "p_T", "q_N", "q_T"]
PEOPLE = pd.DataFrame({"time": [10, 10, 20, 20], "status": [1, 1, 0, 0]}, SAMPLES)
LOGS = pd.DataFrame(np.random.default_rng(0).normal(8, 1, (4, 6)), SAMPLES, list("uvwxyz")).round(3)
PANEL = pd.DataFrame(np.random.default_rng(0).poisson(900, (4, 6)), SAMPLES, list("uvwxyz"))


@pytest.fixture
def bare(tmp_path):
    def write_and_load(*tables, people=PEOPLE, **keys):
        paths = [tmp_path / f"x{n}.csv" for n in range(len(tables))]
        for table, path in zip([*tables, people], [*paths, tmp_path / "c.csv"], strict=True):
            table.to_csv(path, index_label="id")
        return user_spec(paths, [tmp_path / "c.csv"], **keys).load()

    return write_and_load


@pytest.mark.parametrize(
    "values",
    [
        {"x": [2.0, 3.0, 7.25, 4.0], "y": [8.5, 9.1, 5.0, 7.7]},
        {"x": [1.58, 2.32, 7.25, 3.7], "y": [8.5, 9.1, 6.2, 7.7]},
    ],
)
def test_a_few_logarithms_that_happen_to_give_whole_numbers_stay_logarithms(bare, values):
    table = pd.DataFrame(values, SAMPLES)
    assert bare(table).expression.equals(table)


def test_a_panel_without_low_counts_is_recognised_or_believed(bare):
    logs = np.log2(PANEL + 1)
    assert (bare(logs).counts == PANEL).all(axis=None)
    assert bare(logs.round(2)).counts is None
    np.testing.assert_allclose(bare(logs.round(2), scale="log_counts").counts, PANEL, rtol=0.005)
    with pytest.raises(InputError, match="gives no whole numbers"):
        bare(np.log2(PANEL + 1.3), scale="log_counts")


@pytest.mark.parametrize("form", ["{:.2f}", "{:.3f}", "{:.4g}", "{:.6g}", "{:.15g}"])
def test_logged_counts_are_recognised_however_they_were_rounded(bare, form):
    counts = pd.DataFrame(np.geomspace(1, 1e5, 400).round().reshape(-1, 4).T, SAMPLES)
    found = bare(np.log2(counts.add_prefix("g") + 1).map(form.format)).counts
    np.testing.assert_allclose(found, counts, rtol=0.01)


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ([LOGS.assign(weight=[61, 61, 120, 120])], r"apart from \['weight'\]"),
        ([(LOGS - 8).assign(weight=[61, 61, 80, 80])], r"apart from \['weight'\]"),
        ([LOGS.assign(x=[1.5, -999, 2, 3])], "code -999.*gene 'x' in sample 'p_T'"),
        ([LOGS[:2], 2 ** LOGS[2:]], "differ in scale"),
    ],
)
def test_what_would_mislead_about_the_scale_is_refused(bare, tables, message):
    with pytest.raises(InputError, match=message):
        bare(*tables)


def test_low_values_are_asked_about_if_skewed_and_else_the_assumption_is_stated(bare):
    logs = pd.DataFrame(np.random.default_rng(0).normal(1.5, 0.9, (50, 30))).add_prefix("g")
    logs = logs.add_prefix("s", axis=0).clip(0.01, 4.9).round(3)
    people = pd.DataFrame({"time": range(1, 51), "status": 1}, logs.index)
    with pytest.raises(InputError, match=r"skewed like linear values.*--scale linear.*--scale log"):
        bare(2**logs, people=people)
    linear = bare(2**logs, people=people, scale="linear")
    np.testing.assert_allclose(linear.expression, np.log2(2**logs + 1))
    assumed, told = (bare(logs, people=people, scale=scale) for scale in (None, "log"))
    assert assumed.expression.equals(logs)
    assert "assumed to be logarithms" in assumed.summary.credit
    assert "--scale linear" in assumed.summary.credit
    assert "assumed" not in told.summary.credit


def test_logarithms_of_mostly_silent_genes_are_not_asked_about(bare):
    levels = np.linspace(-6, 4, 60)
    logs = pd.DataFrame(np.log2(1 + 2 ** np.random.default_rng(0).normal(levels, 1, (50, 60))))
    logs = logs.add_prefix("g").add_prefix("s", axis=0).round(4)
    people = pd.DataFrame({"time": range(1, 51), "status": 1}, logs.index)
    assert bare(logs, people=people).expression.equals(logs)


def test_other_endpoints_beside_the_genes_do_not_leak_into_the_model(bare):
    genes = LOGS.rename(columns={"x": "EFS"})
    cohort = bare(genes.assign(**{"PFI.time": [9, 9, 700, 700], "PFI": 1, "Age": [6, 6, 7, 7]}))
    assert cohort.expression.equals(genes)
    assert cohort.summary.left_out == [
        "3 columns of clinical data, not a gene (PFI.time, PFI, Age)"
    ]


@pytest.mark.parametrize(
    ("column", "first", "second", "kept"),
    [
        ("tissue", "adjacent_normal", "lung", "T"),
        ("tissue", "Healthy", "Cancer", "T"),
        ("type", "Normal", "Tumor", "T"),
        ("shortLetterCode", "NT", "TP", "T"),
        ("tissue", "abnormal", "lung", "N"),
        ("PAM50", "Normal", "LumA", "N"),
        ("smoker", "N", "Y", "N"),
        ("pairing", "tumor and normal", "tumor only", "N"),
    ],
)
def test_a_patients_normal_tissue_does_not_stand_in_for_the_tumour(
    bare, column, first, second, kept
):
    people = PEOPLE.assign(**{"Patient No.": list("ppqq"), column: [first, second] * 2})
    assert bare(LOGS, people=people).clinical.index.tolist() == [f"p_{kept}", f"q_{kept}"]


def test_the_word_in_a_status_outweighs_its_number(bare):
    people = PEOPLE.assign(status=["0:DECEASED", "0:DECEASED", "0:DECEASED", "1:LIVING"])
    assert bare(LOGS, people=people).clinical["event"].tolist() == [1, 1, 1, 0]


def test_one_column_is_not_both_time_and_status(bare):
    with pytest.raises(InputError, match="both the time and the status"):
        bare(LOGS, time="status", event="status")


@pytest.mark.parametrize("heading", ["", "sample"])
def test_without_expression_the_barcodes_still_leave_one_tumour_a_patient(tmp_path, heading):
    rows = [f"TCGA-AA-000{n},TCGA-AA-000{n}-{kind},{n},1" for n in "12" for kind in ("11", "01")]
    (tmp_path / "c.csv").write_text("\n".join([f"patient,{heading},time,status", *rows]))
    times = outcome_alone([tmp_path / "c.csv"]).clinical["time"]
    assert times.to_dict() == {"TCGA-AA-0001-01": 1, "TCGA-AA-0002-01": 2}


def test_a_data_folder_may_hold_only_arrays(tmp_path):
    with pytest.raises(InputError, match="none of the cohorts"):
        chosen_specs(tmp_path, [])
    (tmp_path / "affymetrix" / "hg_u95a_spikein").mkdir(parents=True)
    assert [spec.name for spec in chosen_specs(tmp_path, []) if not spec.synthetic][-1] == "u95a"
