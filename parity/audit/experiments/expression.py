"""voom, normalisation, and tests across genes."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from scipy.stats import rankdata

from parity.audit.experiments.registry import Guess, Scene, asking, cause, giving, replacing
from parity.audit.methods import Arguments, Outputs
from python_impl.numerics.fdr import benjamini_hochberg
from python_impl.numerics.lowess import lowess
from python_impl.tmm import tmm_factors

_OFFSETS = [(0.5, 0.0), (1.0, 0.0), (1.0, 1.0), (1.0, 2.0), (0.25, 0.5), (2.0, 4.0), (0.5, 0.5)]


@cause("Another span for voom's trend", "voom")
def voom_span(scene: Scene) -> Iterator[Guess]:
    """The span is the share of genes in each window of the trend. limma's was 0.5, and from 3.66
    adapts to the number of genes. lowess's own default is 2/3."""
    if "weights" not in scene.differing:
        return
    words = f"asked for a span of {scene['span']:g}, the port matches"
    adaptive = min(0.3 + 0.7 * (50 / scene["counts"].shape[1]) ** (1 / 3), 1)
    yield asking(f"{words} limma's adaptive span of {adaptive:.3g}", span=adaptive)
    yield asking(f"{words} 2/3", span=2 / 3)
    for span in np.arange(1, 21) / 20:
        yield replace(asking(f"{words} {span:g}", span=span), is_fitted=True)


@cause("Other offsets in the log-CPM", "voom")
def voom_offsets(scene: Scene) -> Iterator[Guess]:
    """voom adds 0.5 to each count and 1 to each library size."""
    for count, library in _OFFSETS:
        words = f"the port matches {count:g} added to each count and {library:g} to each library"
        model = partial(_voom, count=count, library=library)
        yield replacing(f"{words}, in place of 0.5 and 1", model)


@cause("Genes without counts shape the trend", "voom")
def voom_zero_genes(scene: Scene) -> Iterator[Guess]:
    """voom leaves genes that are zero in every sample out of the trend."""
    words = "the port matches a trend through all genes, those without counts too"
    yield replacing(words, partial(_voom, keeps_zeros=True))


@cause("Libraries are normalised", "voom")
def library_sizes(scene: Scene) -> Iterator[Guess]:
    """Given plain counts, voom takes each sample's total as its library size."""
    if "log_cpm" in scene.differing or "log_cpm" not in scene.got:
        words = "the port matches library sizes scaled by TMM factors"

        def sizes(given: Arguments) -> Arguments:
            return {"library_size": given["counts"].sum(axis=1) * tmm_factors(given["counts"])}

        yield Guess(words, lambda model: lambda given: model(given | sizes(given)))


@cause("Ties in quantile normalisation", "quantile_normalize")
def quantile_ties(scene: Scene) -> Iterator[Guess]:
    """limma gives tied values the quantile at their average rank."""
    x = scene["x"]
    if np.isnan(x).any():
        return
    target = np.sort(x, axis=1).mean(axis=0)
    sums = np.r_[0, target.cumsum()]
    low, high = (rankdata(x, rule, axis=1).astype(int) for rule in ("min", "max"))
    variants = {
        "ties broken by position": target[rankdata(x, "ordinal", axis=1).astype(int) - 1],
        "ties broken by an unstable sort": target[x.argsort(axis=1).argsort(axis=1)],
        "ties at their lowest rank": target[low - 1],
        "ties at their highest rank": target[high - 1],
        "the mean of the quantiles that ties cover": (sums[high] - sums[low - 1])
        / (high - low + 1),
    }
    for words, values in variants.items():
        yield giving(f"the port matches {words}", normalized=values)


@cause("Another adjustment for multiple tests", "cox_filter", "moderated_t")
def multiple_testing(scene: Scene) -> Iterator[Guess]:
    """R adjusts by Benjamini and Hochberg's rule, within each subtype if there are any."""
    p = scene.right["p_value"]
    tests = np.isfinite(p).sum(axis=0)
    ranks = rankdata(p, "ordinal", axis=0, nan_policy="omit")
    variants = {
        "no adjustment": p,
        "Bonferroni's adjustment": p * tests,
        "Benjamini-Hochberg without its running minimum": p * tests / ranks,
        "one adjustment over all subtypes": benjamini_hochberg(p.ravel()).reshape(p.shape),
    }
    for words, values in variants.items():
        changed = {"adjusted_p": np.minimum(values, 1)}
        if scene["fdr"] is not None:
            changed["selected"] = 1.0 * (values <= scene["fdr"])
        yield giving(f"the port matches {words}", **changed)


def _voom(
    given: Arguments, count: float = 0.5, library: float = 1.0, keeps_zeros: bool = False
) -> Outputs:
    """voom in its plainest form, with the constants that ports get wrong left open."""
    counts, sizes = given["counts"], given["library_size"]
    design = np.ones((len(counts), 1)) if given["design"] is None else given["design"]
    log_size = np.log2(((counts.sum(axis=1) if sizes is None else sizes) + library) / 1e6)[:, None]
    log_cpm = np.log2(counts + count) - log_size
    coef, _, rank, _ = np.linalg.lstsq(design, log_cpm)
    fitted, used = design @ coef, counts.any(axis=0) | keeps_zeros
    variance = ((log_cpm - fitted) ** 2).sum(axis=0) / (len(counts) - rank)
    points = (log_cpm + log_size).mean(axis=0)[used], variance[used] ** 0.25
    if not np.isfinite(points).all():
        raise ValueError("the design has no replication")
    trend = lowess(*points, span=given["span"])
    return {"log_cpm": log_cpm, "weights": np.interp(fitted + log_size, trend.x, trend.y) ** -4}
