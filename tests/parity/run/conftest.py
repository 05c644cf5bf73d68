import numpy as np
import pandas as pd
import pytest
from typer.testing import CliRunner

from parity.cli import app

NAMES = ["<script>", "=1+1", '"); quit()']


class Bench:
    """Synthetic files in which awkward names mark the strongest genes, samples and the groups."""

    def __init__(self, folder):
        random, self.folder = np.random.default_rng(5), folder
        samples = [*NAMES, *(f"S{n}" for n in range(57))]
        genes = [*NAMES, *(f"G{n}" for n in range(9))]
        self.x = pd.DataFrame(random.normal(8, 1, (60, 12)), samples, genes).round(4)
        risk = (self.x.iloc[:, :3] - 8).sum(axis=1)
        self.time = np.ceil(random.exponential(500 * np.exp(-risk))) + risk * 0
        self.event = pd.Series((np.arange(60) % 5 != 4) * 1, samples)
        self.arm = pd.Series(np.resize(NAMES[:2], 60), samples)
        means = np.outer(np.ones(60), np.geomspace(2, 900, 80)[::-1])
        means[1::2, :3] *= 6
        self.counts = pd.DataFrame(
            random.negative_binomial(8, 8 / (8 + means)),
            samples,
            [*NAMES, *(f"G{n}" for n in range(77))],
        )
        self.other = (self.x + random.normal(0, 0.5, self.x.shape)).iloc[:, :-1]
        for name in ("x", "counts", "other"):
            getattr(self, name).T.to_csv(folder / f"{name}.csv", index_label="gene")
        clinical = pd.DataFrame({"time": self.time, "status": self.event, "arm": self.arm})
        clinical.to_csv(folder / "clinical.csv", index_label="sample")
        self.out = folder / "out"

    def run(self, line, *more, parity="off", code=0):
        method, *words = line.split()
        if "--expression" not in words:
            words += ["--expression", "x.csv", "--clinical", "clinical.csv"]
        common = ["--out", "out", "--jobs", "1", "--parity", parity]
        result = CliRunner().invoke(app, ["run", method, *common, *words, *more])
        assert result.exit_code == code, result.output
        return result.output

    def table(self, name):
        """With the apostrophe that guards a formula taken off again."""
        path = self.out / f"{name}.tsv"
        table = pd.read_csv(path, sep="\t", float_precision="round_trip")
        return table.replace("'=1+1", "=1+1").rename(columns={"'=1+1": "=1+1"})

    @property
    def page(self):
        return (self.out / "report.html").read_text()

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.out.rglob("*")}


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Bench(tmp_path)
