"""Gene sets in the GMT format: a name, a description and the genes, between tabs."""

from pathlib import Path

from parity.readers import limits
from parity.readers.text import open_text
from python_impl.inputs.tables import InputError


def read_gmt(path: Path) -> dict[str, list[str]]:
    """Each set's genes, once each and in the file's order."""
    sets: dict[str, list[str]] = {}
    with open_text(path) as stream:
        text = stream.read(limits.CLINICAL_CHARACTERS + 1)
        limits.require_at_most(limits.CLINICAL_CHARACTERS, len(text), "characters", path)
        for number, line in enumerate(text.split("\n"), 1):
            if not line.strip():
                continue
            name, *cells = (cell.strip() for cell in line.split("\t"))
            genes = list(dict.fromkeys(filter(None, cells[1:])))
            if not (name and genes):
                raise InputError(
                    f"{path}, line {number}: a GMT line is a name, a description and at least "
                    "one gene, separated by tabs"
                )
            if name in sets:
                raise InputError(f"{path}, line {number}: the set '{name}' is repeated")
            sets[name] = genes
    if not sets:
        raise InputError(f"{path} holds no gene set")
    return sets
