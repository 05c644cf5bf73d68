"""Reading and joining do no more work than the job needs."""

import cProfile
import pstats

import numpy as np
import pandas as pd
import pytest

from parity.cohorts import user_spec
from parity.cohorts.omissions import Omissions


def calls(folder, samples=30, genes=20, expression_files=1, clinical_files=1):
    random, size = np.random.default_rng(0), samples * expression_files * clinical_files
    names = [f"s{n}" for n in range(size)]
    values = pd.DataFrame(random.normal(8, 1, (size, genes)), names).add_prefix("g")
    people = pd.DataFrame({"patient": names, "time": range(1, size + 1), "status": 1}, names)
    paths = {}
    for kind, table, count in (("x", values, expression_files), ("c", people, clinical_files)):
        paths[kind] = [folder / f"{kind}{n}.csv" for n in range(count)]
        for n, path in enumerate(paths[kind]):
            table[n::count].to_csv(path, index_label="id")
    profile = cProfile.Profile()
    profile.runcall(user_spec, paths["x"], paths["c"])
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize(
    ("what", "size"),
    [("samples", 200), ("genes", 200), ("expression_files", 5), ("clinical_files", 5)],
)
def test_four_times_the_input_takes_about_four_times_the_calls(tmp_path, what, size):
    assert calls(tmp_path, **{what: 4 * size}) < 5 * calls(tmp_path, **{what: size})


def test_leaving_out_genes_at_either_end_does_not_copy_the_table():
    values = pd.DataFrame(np.eye(4), columns=list("abcd"))
    kept = Omissions().drop_genes(values, [True, False, False, True], "of summaries")
    assert kept.columns.tolist() == ["b", "c"]
    assert np.shares_memory(kept, values)
