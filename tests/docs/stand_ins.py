"""Small synthetic files, under the names that the examples give to a reader's own."""

from pathlib import Path

import numpy as np
import pandas as pd

from parity.affymetrix.synthetic import synthetic_array, synthetic_layout
from parity.affymetrix.write_cel import binary_cel
from parity.affymetrix.write_layout import probe_table, text_cdf


def write_those_named(examples):
    if "expression.tsv" in examples or "clinical.tsv" in examples:
        _write_tables()
    if "chip.cdf" in examples:
        _write_arrays()


def _write_tables():
    random = np.random.default_rng(0)
    patients = [f"TCGA-AA-{number:04}" for number in range(60)]
    samples = pd.Index([f"{patient}-01" for patient in patients], name="sample")
    genes = pd.Index(["EGFR", "CHI3L1", *(f"G{number}" for number in range(10))], name="gene")
    expression = pd.DataFrame(random.normal(8, 1, (12, 60)), genes, samples).round(4)
    counts = random.poisson(2**expression * np.geomspace(0.1, 10, 12)[:, None])
    clinical = {
        "_PATIENT": patients,
        "OS.time": np.ceil(random.exponential(500 * np.exp(8 - expression.loc["EGFR"]))),
        "OS": (random.random(60) < 0.8).astype(int),
        "grade": np.resize(["III", "IV"], 60),
    }
    expression.to_csv("expression.tsv", sep="\t")
    pd.DataFrame(counts, genes, samples).to_csv("counts.tsv", sep="\t")
    pd.DataFrame(clinical, samples).to_csv("clinical.tsv", sep="\t")


def _write_arrays():
    """Five arrays of this chip are just enough for GCRMA's draw."""
    layout = synthetic_layout(112, 112)
    Path("chip.cdf").write_bytes(text_cdf(layout))
    Path("chip.probe_tab").write_bytes(probe_table(layout))
    Path("arrays").mkdir()
    for seed, name in enumerate("abcde"):
        Path("arrays", f"{name}.CEL").write_bytes(binary_cel(synthetic_array(layout, seed)))
