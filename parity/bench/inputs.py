"""The arguments that are timed: seeded synthetic data of any size, or a real cohort."""

import gzip
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import numpy as np

from parity.affymetrix.synthetic import synthetic_array, synthetic_layout
from parity.affymetrix.write_cel import text_cel
from parity.affymetrix.write_layout import probe_table
from parity.audit.methods import Arguments
from parity.cohorts import Cohort
from parity.cohorts.descriptions import CountRecipe, SurvivalRecipe, SyntheticDescription
from parity.cohorts.generate import generate_cohort
from parity.comparison.evidence import CohortSummary
from python_impl import probe_affinities, voom
from python_impl.inputs.chip import ChipLayout
from python_impl.inputs.tables import Floats

_BLOCK = 50


@dataclass
class Inputs:
    """Each method gives the arguments of one kind of function."""

    samples: int
    genes: int
    seed: int
    scratch: Path
    censored: float = 0.3
    real: Cohort | None = None

    @property
    def title(self) -> str:
        axes = [f"{length:,}" for length in (self.samples, self.genes) if length > 1]
        size = " × ".join(axes) if axes[1:] else f"{axes[0]} values"
        return f"{self.real.summary.title if self.real else 'Synthetic'}, {size}"

    def survival(self) -> Arguments:
        return self.matrix() | self.outcome()

    def subtypes(self) -> Arguments:
        return self.survival() | {"subtype": self._column("subtype").astype(np.int64)}

    def matrix(self) -> Arguments:
        return {"x": np.ascontiguousarray(self._cohort.expression)}

    def outcome(self) -> Arguments:
        return self.times() | {"event": self._column("event") == 1}

    def times(self) -> Arguments:
        return {"time": self._column("time")}

    def neighbors(self) -> Arguments:
        return self.matrix() | self.times()

    def predictions(self) -> Arguments:
        return self.times() | {"predicted": np.exp(self._first_gene)}

    def correlations(self) -> Arguments:
        return {"correlation": np.tanh(self._noise())}

    def series(self) -> Arguments:
        return {"y": self._noise()}

    def scatter(self) -> Arguments:
        x = np.linspace(-3, 3, self.genes)
        return {"x": x, "y": np.sin(x) + self._noise()}

    def risks(self) -> Arguments:
        return self.outcome() | {"risk": self._first_gene}

    def groups(self) -> Arguments:
        return self.outcome() | {"group": (self._first_gene > 0).astype(np.int64)}

    def scores(self) -> Arguments:
        return {"label": self.outcome()["event"], "score": self._first_gene}

    def studies(self) -> Arguments:
        x, half = self.matrix()["x"], self.samples // 2
        return {"a": x[:half], "b": x[half:]}

    def probes(self) -> Arguments:
        return self.matrix() | {"mapping": self._noise().argsort() // 3}

    def libraries(self) -> Arguments:
        return {"counts": self.counts()["counts"]}

    def counts(self) -> Arguments:
        shape = {"samples": self.samples, "genes": self.genes}
        recipe = CountRecipe(**shape, median_count=100, dispersion=0.3, features=["groups"])
        frames = self._generate(counts=recipe).frames
        return {name: np.ascontiguousarray(frames[name]) for name in ("counts", "design")}

    def weighted(self) -> Arguments:
        counts = self.counts()
        fit = voom(**counts)
        return {"expression": fit.log_cpm, "design": counts["design"], "weights": fit.weights}

    def arrays(self) -> Arguments:
        """Gzipped text CEL files, as GEO has them, with a probe table. A gene is a probe pair."""
        layout, folder = self._layout, Path(mkdtemp(dir=self.scratch))
        for array in range(self.samples):
            content = text_cel(synthetic_array(layout, self.seed + array))
            (folder / f"{array}.CEL.gz").write_bytes(gzip.compress(content, compresslevel=1))
        (folder / "probes.tsv").write_bytes(probe_table(layout))
        return {"cel_files": str(folder), "layout": str(folder / "probes.tsv")}

    def cel_file(self) -> Arguments:
        return {"file": str(Path(self.arrays()["cel_files"], "0.CEL.gz"))}

    def layout_file(self) -> Arguments:
        return {"file": self.arrays()["layout"]}

    def sequences(self) -> Arguments:
        return {"sequences": self._layout.sequences.astype(str)}

    def probe_pairs(self) -> Arguments:
        layout = self._layout
        seeds = range(self.seed, self.seed + self.samples)
        arrays = np.array([synthetic_array(layout, seed).intensity for seed in seeds])
        affinities, pairs = probe_affinities(layout.sequences), {}
        for kind, cells in [("pm", layout.pm), ("mm", layout.mm)]:
            pairs[kind] = np.ascontiguousarray(arrays[:, cells[:, 1], cells[:, 0]])
            pairs[f"{kind}_affinity"] = affinities[kind].to_numpy()
        return pairs

    def probe_sets(self) -> Arguments:
        names = self._layout.probe_sets.to_numpy(str).repeat(self._layout.sizes)
        return {"pm": self.probe_pairs()["pm"], "probe_set": names}

    @cached_property
    def _layout(self) -> ChipLayout:
        side = 2 * round((self.genes / 2) ** 0.5)
        return synthetic_layout(side, side, self.seed)

    def _noise(self) -> Floats:
        return np.random.default_rng(self.seed).normal(size=self.genes)

    @property
    def _first_gene(self) -> Floats:
        return self.matrix()["x"][:, 0].copy()

    def _column(self, name: str) -> Floats:
        return np.array(self._cohort.frames["clinical"][name])

    @cached_property
    def _cohort(self) -> Cohort:
        if self.real:
            return self.real
        effects = [0.8, -0.7, 0.6, -0.5][: self.genes]
        recipe = SurvivalRecipe(
            patients=self.samples,
            genes=self.genes,
            effects=effects,
            subtype_effects=effects[::-1],
            block_size=min(_BLOCK, self.genes // len(effects)),
            correlation=0.3,
            censored=self.censored,
        )
        return self._generate(survival=recipe)

    def _generate(self, **recipe: Any) -> Cohort:
        summary = CohortSummary(name="synthetic", title="Synthetic", synthetic=True)
        return generate_cohort(summary, SyntheticDescription(seed=self.seed, **recipe))
