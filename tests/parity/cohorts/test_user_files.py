import numpy as np
import pandas as pd
import pytest
import typer
from typer.testing import CliRunner

from parity.cohorts import user_spec
from parity.commands.shared import command_line, guarded
from parity.commands.user_files import UserFiles, takes_user_files
from python_impl.inputs.tables import InputError

LOGS = "gene,A,B,C\nx,1.5,2.25,3.5\ny,4.5,2.5,1.25\n"
PEOPLE = "id,time,status\nC,30,1\nA,10,1\nB,20,0\n"
OUTCOME = {"time": [10, 20, 30], "event": [1, 0, 1]}
COUNTS = pd.DataFrame([[0, 5, 900], [12, 70_001, 3], [7, 2, 40]], ["x", "y", "z"], list("ABC"))
COUNTS.index.name = "gene"


@pytest.fixture
def bare(tmp_path):
    def write_and_load(expression=LOGS, clinical=PEOPLE, **keys):
        (tmp_path / "x.csv").write_text(expression)
        (tmp_path / "c.csv").write_text(clinical or "")
        return user_spec(
            [tmp_path / "x.csv"], [tmp_path / "c.csv"] if clinical else [], **keys
        ).load()

    return write_and_load


def with_samples(*names):
    values = np.arange(2 * len(names)).reshape(2, -1) + 0.25
    return pd.DataFrame(values, ["x", "y"], names).to_csv()


@pytest.mark.parametrize(
    ("dead", "alive"),
    [
        ("Dead", "Alive"),
        ("DECEASED", "LIVING"),
        ("1:DECEASED", "0:LIVING"),
        ("TRUE", "FALSE"),
        ("yes", "no"),
        ("1.0", "0.0"),
        ("2", "1"),
    ],
)
def test_spellings_of_the_event(bare, dead, alive):
    cohort = bare(clinical=f"id,time,status\nC,30,{dead}\nA,10,{dead}\nB,20,{alive}\n")
    assert cohort.clinical.to_dict("list") == OUTCOME


def test_rs_coding_is_seen_in_rows_that_are_not_used(bare):
    with pytest.raises(InputError, match="no events"):
        bare(clinical="id,time,status\nA,1,1\nB,2,1\nC,3,1\nZ,4,2\n")


@pytest.mark.parametrize(
    ("clinical", "keys"),
    [
        ("PFI.time,PFI,OS,OS.time,id\n1,1,1,10,A\n1,1,0,20,B\n1,1,1,30,C\n", {}),
        ("id,OS,OS.time,DSS,DSS.time\nA,0,1,1,10\nB,0,1,0,20\nC,1,1,1,30\n", {"time": "DSS.time"}),
        ("id,DFS_MONTHS,DFS_STATUS\nA,10,1:x\nB,20,0:y\nC,30,1:x\n", {"event": "DFS_STATUS"}),
        ("id;Survival (months);Event\nA;10,0;1\nB;20,0;0\nC;30,0;1\n", {}),
        ("id,time,censored\nA,10,0\nB,20,1\nC,30,0\n", {"dead": "0", "alive": "1"}),
        ("id,time,status\nA,10,0\nB,20,1\nC,30,0\n", {"dead": "0", "alive": "1"}),
        ("A title\n\n" + PEOPLE.replace("status", "Status"), {"event": "status"}),
        (PEOPLE + "A,10,1\n", {}),
    ],
)
def test_layouts_of_the_outcome(bare, clinical, keys):
    assert bare(clinical=clinical, **keys).clinical.to_dict("list") == OUTCOME


def test_the_last_visit_is_never_taken_for_the_day_of_death(bare):
    cohort = bare(
        clinical="id,vital_status,days_to_death,days_to_last_followup\n"
        "A,Dead,10,5\nB,Alive,[Not Applicable],20\nC,Dead,[Not Available],7\n"
    )
    assert cohort.clinical["time"].to_dict() == {"A": 10, "B": 20}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (
            {"clinical": "id,age\nA,1\nB,2\n"},
            "no columns of survival.*--time COLUMN --event COLUMN",
        ),
        (
            {"clinical": "id,days,months,status\nA,1,1,1\n"},
            r"time could be in \['days', 'months'\]",
        ),
        ({"clinical": "id,OS,OS.time,relapse\nA,1,1,1\n", "time": "relapse"}, "Name both"),
        ({"clinical": PEOPLE.replace("status", "censored")}, "--dead CODE --alive CODE"),
        ({"clinical": PEOPLE.replace("30,1", "30,2")}, "neither dead nor alive.*'2'"),
        ({"clinical": PEOPLE.replace("30", "1.300")}, "may mark thousands"),
        ({"clinical": PEOPLE + "A,11,1\n"}, "more than one row for 'A'.*column 'time'"),
        ({"clinical": "a,b,time,status\nA,B,1,1\nB,C,2,1\nC,A,3,1\n"}, "--id-column NAME"),
        ({"clinical": PEOPLE.replace("\n", "\nn")[:-1]}, "looked up as 'A'.*starts with 'nC'"),
        ({"clinical": None, "needs": "survival"}, "--clinical FILE"),
        ({"clinical": None, "expression": LOGS.replace("gene", "")}, "--samples-in rows"),
        ({"expression": "id,A,B\nA,1.5,2\nB,3,4\n"}, "--samples-in rows"),
        ({"expression": LOGS.replace("4.5", "60")}, "leave the scale open.*--scale log"),
        ({"expression": LOGS.replace("4.5", "-Inf")}, "infinite value.*gene 'y' in sample 'A'"),
        ({"expression": LOGS.replace("4.5", "")}, "--missing drop_genes"),
        ({"expression": LOGS.replace("y", "x")}, "--repeated highest"),
        ({"needs": "counts"}, "holds logarithms, but voom needs counts.*raw counts"),
        ({"needs": "counts", "scale": "counts"}, "holds logarithms, but voom needs counts"),
        ({"scale": "log_counts"}, "gives no whole numbers"),
        ({"needs": "counts", "expression": (COUNTS / 3).to_csv()}, "--scale counts"),
        ({"needs": "counts", "time": "time"}, "--time has no effect"),
        (
            {
                "clinical": "id,age\nA,50.5\nB,61\nC,7\n",
                "expression": COUNTS.to_csv(),
                "design": "age",
            },
            "measurement",
        ),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_remedy(bare, arguments, message):
    with pytest.raises(InputError, match=message):
        bare(**arguments)


def test_barcodes_of_any_length_and_spelling_give_one_tumour_a_patient(bare):
    names = ["TCGA.AA.0001.02A.01R", "TCGA.AA.0001.01B.01R", "TCGA.AA.0001.11A.01R"]
    names += ["TCGA.AA.0002.11A.01R", "TCGA.AA.0003.06A.01R", "TCGA.AA.0004.01A.01R"]
    rows = "".join(f"tcga-aa-000{n},{time},1\n" for n, time in enumerate([5, 6, 7, -1], 1))
    cohort = bare(with_samples(*names), "id,time,status\n" + rows)
    assert cohort.clinical["time"].to_dict() == {names[1]: 5, names[4]: 7}
    assert cohort.summary.left_out == [
        f"2 samples of normal tissue ({names[2]}, {names[3]})",
        f"1 sample with a negative survival time ({names[5]})",
        f"1 sample after the patient's first, by name ({names[0]})",
    ]


def test_a_patients_barcode_takes_the_primary_tumours_row(bare):
    cohort = bare(
        with_samples("TCGA-AA-0001", "TCGA-AA-0002"),
        "id,time,status,sample_type\nTCGA-AA-0001-11,1,1,Normal\nTCGA-AA-0001-01,2,1,Tumor\n"
        "TCGA-AA-0002-01A,3,1,Tumor\n",
    )
    assert cohort.clinical["time"].tolist() == [2, 3]


def test_rs_spelling_matches_but_a_merely_similar_name_does_not(bare):
    cohort = bare(
        with_samples("X1.a", "b.2", "CD4+"), "id,time,status\n1-a,1,1\nb 2,2,1\nCD4-,3,1\n"
    )
    assert cohort.clinical["time"].to_dict() == {"X1.a": 1, "b.2": 2}


def test_a_column_of_patients_is_found(bare):
    cohort = bare(clinical="id,Patient ID,time,status\nA,p,1,1\nB,q,2,1\nC,p,1,1\n")
    assert cohort.clinical.index.tolist() == ["A", "B"]


def test_numbered_genes_are_not_taken_for_samples_by_their_likeness_to_times(bare):
    cohort = bare("id,10,20,30\nA,1.5,2,3\nB,2,3,1\nC,3,1,2\n")
    assert cohort.expression.columns.tolist() == ["10", "20", "30"]


def test_an_outcome_beside_the_genes_is_not_a_gene(bare):
    table = "id,time,status,x\nA,10,1,1.5\nB,20,0,2.5\nC,30,1,2\n"
    cohort = bare(table, table)
    assert (cohort.expression.columns.tolist(), cohort.clinical.to_dict("list")) == (["x"], OUTCOME)


def test_dates_are_reported_and_the_higher_of_a_repeated_gene_can_be_kept(bare):
    cohort = bare(
        LOGS.replace("x", "1-Mar").replace("y", "1-Mar") + "44805,1,2,3\n", repeated="highest"
    )
    assert cohort.expression.loc["A"].to_dict() == {"1-Mar": 4.5, "44805": 1}
    assert "made dates (1-Mar, 1-Mar, 44805)" in cohort.summary.left_out[0]


def test_each_scale_is_recognised_and_needs_no_clinical_file(bare):
    for values in (COUNTS, np.log2(COUNTS + 1)):
        assert bare(values.to_csv(), None, needs="counts").counts.equals(COUNTS.T.astype(float))
    linear = bare((COUNTS / 3).to_csv(), None)
    np.testing.assert_allclose(linear.expression, np.log2(COUNTS.T / 3 + 1))
    assert (linear.counts, linear.clinical) == (None, None)
    assert bare(LOGS, None).expression["x"].tolist() == [1.5, 2.25, 3.5]


def test_logged_counts_may_hold_a_sample_that_is_the_mean_of_two(bare):
    counts = COUNTS.assign(C=[900.5, 3.5, 40])
    np.testing.assert_allclose(bare(np.log2(counts + 1).to_csv(), None).counts, counts.T)


def test_the_orientation_can_be_given(bare):
    assert bare(LOGS, None, samples_in="rows").expression.index.tolist() == ["x", "y"]


def test_a_command_takes_the_options_and_says_what_was_found(tmp_path, monkeypatch):
    @takes_user_files
    def command(context: typer.Context, files: UserFiles, more: int = 0):
        print([spec.load().summary.samples for spec in files.specs()], more, command_line(context))

    monkeypatch.chdir(tmp_path)
    (tmp_path / "x.csv").write_text(LOGS)
    (tmp_path / "c.csv").write_text(PEOPLE.replace("20", "NA"))
    app = typer.Typer(add_completion=False)
    app.command()(guarded(command))
    options = "--expression x.csv --clinical c.csv --scale log --more 1"
    result = CliRunner().invoke(app, options)
    assert result.stdout.startswith("[2] 1 survparity")
    assert result.stdout.endswith(options + "\n")
    assert "1 sample with no survival time or status (B)" in result.stderr
    assert "Time is in 'time', and status in 'status'" in result.stderr
    assert CliRunner().invoke(app, "").stdout.startswith("[] 0")
    result = CliRunner().invoke(app, "--time t")
    assert (result.exit_code, "--expression FILE" in result.stderr) == (2, True)
