"""Clinical data among the genes, under names that say nothing."""

import numpy as np
import pandas as pd
import pytest

from parity.cohorts import user_spec
from python_impl.inputs.tables import InputError

N = 60
SAMPLES = [f"s{n}" for n in range(N)]
RANDOM = np.random.default_rng(0)
TIME = 1 + RANDOM.exponential(700, N).round()
EVENT = RANDOM.integers(2, size=N)
PURITY = RANDOM.uniform(0.2, 1, N).round(2)
AGE = RANDOM.integers(18, 30, N)
RELAPSE = np.where(RANDOM.random(N) < 0.4, TIME, TIME * RANDOM.random(N) ** 3)
PEOPLE = pd.DataFrame({"time": TIME, "status": EVENT, "purity": PURITY}, SAMPLES)
LOGS = pd.DataFrame(RANDOM.normal(8, 1, (N, 20)), SAMPLES).add_prefix("g").round(3)
COUNTS = pd.DataFrame(RANDOM.poisson(np.geomspace(0.02, 900, 400), (N, 400)), SAMPLES)
COUNTS = COUNTS.add_prefix("g")


@pytest.fixture
def bare(tmp_path):
    def write_and_load(table, people=PEOPLE, **keys):
        table.to_csv(tmp_path / "x.csv", index_label="id")
        people.to_csv(tmp_path / "c.csv", index_label="id")
        return user_spec([tmp_path / "x.csv"], [tmp_path / "c.csv"], **keys).load()

    return write_and_load


@pytest.mark.parametrize("turn", [pd.DataFrame.copy, pd.DataFrame.transpose])
@pytest.mark.parametrize("genes", [LOGS, COUNTS], ids=["logs", "counts"])
@pytest.mark.parametrize(
    ("column", "cause"),
    [
        (TIME, "time"),
        ((TIME / 365.25).round(2), "time"),
        (np.ceil(TIME / 365.25), "time"),
        (np.log(TIME), "time"),
        (TIME * EVENT, "time"),
        ((RELAPSE / 30.44).round(2), "time"),
        (EVENT, "status"),
        (2 - EVENT, "status"),
    ],
)
def test_the_outcome_does_not_leak_into_the_genes(bare, turn, genes, column, cause):
    with pytest.raises(InputError, match=rf"genes: 'v' \(like the survival {cause}\)\. --doubtful"):
        bare(turn(genes.assign(v=column)))


@pytest.mark.parametrize(
    ("genes", "column", "cause"),
    [
        (LOGS, PURITY, "with the values of a clinical column"),
        (LOGS, AGE, "with whole numbers among fractions"),
        (LOGS, AGE % 2, "with whole numbers among fractions"),
        (COUNTS, AGE + 0.1, "with fractions among whole numbers"),
        (LOGS, TIME, "like the survival time"),
    ],
)
def test_a_doubtful_column_is_refused_or_dropped_and_does_not_decide_the_scale(
    bare, genes, column, cause
):
    with pytest.raises(InputError, match=cause):
        bare(genes.assign(v=column), scale="log" if genes is LOGS else None)
    dropped = bare(genes.assign(v=column), doubtful="drop")
    assert dropped.expression.equals(bare(genes).expression)
    assert f"1 column {cause} (v)" in dropped.summary.left_out


def test_a_doubtful_column_can_be_kept(bare):
    cohort = bare(LOGS.assign(v=AGE), doubtful="keep")
    assert cohort.expression["v"].tolist() == AGE.tolist()
    assert "Kept as genes, though doubtful: 'v'" in cohort.summary.credit


def test_one_table_can_be_both_files(bare):
    table = LOGS.assign(time=TIME, status=EVENT)
    assert bare(table, table).expression.equals(LOGS)
    table["v"] = TIME / 365
    with pytest.raises(InputError, match="genes: 'v'"):
        bare(table, table)


@pytest.mark.parametrize(
    "genes",
    [
        COUNTS,
        np.log2(COUNTS + 1),
        LOGS.round(1),
        LOGS.assign(strong=np.log(TIME) + LOGS["g0"], purity=LOGS["g1"]),
    ],
    ids=["counts", "logged counts", "one decimal", "a strong gene and a namesake"],
)
@pytest.mark.parametrize(
    "people",
    [
        PEOPLE,
        PEOPLE.assign(status=np.arange(N) == 0),
        PEOPLE.assign(time=np.ceil(TIME / 700)),
        PEOPLE.assign(time=TIME.clip(max=300)),
        PEOPLE[:6],
    ],
    ids=["usual", "one event", "whole years", "follow-up cut short", "six patients"],
)
def test_sound_genes_raise_no_doubt(bare, genes, people):
    assert not any("column" in line for line in bare(genes, people).summary.left_out)
