"""Choose the study's gene set, and find a set's genes among a cohort's."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from parity.cohorts.digest import hash_file
from parity.readers.gmt import read_gmt
from python_impl.inputs.tables import InputError

PAPERS_SET = "KEGG_PATHWAYS_IN_CANCER"
DEFAULT_FILES = [
    f"gene_sets/kegg_pathways_in_cancer.v3.0.{kind}.gmt" for kind in ("symbols", "entrez")
]
_PAPERS_SET_CREDIT = (
    "Kanehisa and Goto, Nucleic Acids Res 28:27 (2000), through MSigDB "
    "(Liberzon et al., Bioinformatics 27:1739, 2011)."
)
_NAMES_SHOWN = 5


@dataclass(frozen=True)
class GeneSet:
    name: str
    genes: Sequence[str]
    source: str
    """Its file, hash and credit. The genes may be restricted, so the page never lists them."""
    asked_for: bool = False


def describe_file(path: Path) -> str:
    return f"{path.name}, SHA-256 {hash_file(path)}."


def choose_gene_set(file: Path | None, name: str | None, data: Path | None) -> GeneSet | None:
    """From `file`, or else the data folder's KEGG file: the named set, the only one or KEGG's."""
    defaults = (data / default for default in DEFAULT_FILES if data and (data / default).exists())
    path = file or next(defaults, None)
    if path is None:
        if name:
            raise InputError("--set-name needs --gene-set")
        return None
    sets = read_gmt(path)
    chosen = name or (next(iter(sets)) if len(sets) == 1 else PAPERS_SET)
    if chosen not in sets:
        problem = f"has no set '{name}'" if name else f"holds {len(sets):,} sets"
        examples = ", ".join(list(sets)[:_NAMES_SHOWN])
        raise InputError(f"{path} {problem}. Choose one with --set-name, such as {examples}")
    credit = f" {_PAPERS_SET_CREDIT}" if chosen == PAPERS_SET else ""
    return GeneSet(chosen, sets[chosen], describe_file(path) + credit, file is not None)


def spellings(gene: str) -> set[str]:
    """TCGA's `symbol|entrez` answers to either part. Its `?` stands for no symbol."""
    return {gene, *gene.split("|")} - {"?"}


def members(genes: Iterable[str], wanted: Iterable[str]) -> list[str]:
    """Those of `genes` that are `wanted`, in their own order."""
    names = {spelling for gene in wanted for spelling in spellings(gene)}
    return [gene for gene in genes if not names.isdisjoint(spellings(gene))]


def annotate(genes: Iterable[str], sets: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """The sets that hold each gene, the smallest and so the most telling first."""
    by_spelling: dict[str, list[str]] = {}
    for name, listed in sets.items():
        for spelling in {spelling for gene in listed for spelling in spellings(gene)}:
            by_spelling.setdefault(spelling, []).append(name)
    return {
        gene: sorted(
            {name for spelling in spellings(gene) for name in by_spelling.get(spelling, [])},
            key=lambda name: (len(sets[name]), name),
        )
        for gene in genes
    }
