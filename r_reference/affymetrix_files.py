"""CEL files and chip layouts, as affyio reads them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from python_impl.inputs.chip import PROBE_LENGTH, CelFile, ChipLayout, unless_occupied
from python_impl.inputs.microarrays import File, read_file_name
from python_impl.inputs.tables import Floats
from r_reference.calls import Argument, RCall
from r_reference.engines import ask

_SCRIPT = "affymetrix_files.R"


def read_cel(file: File) -> CelFile:
    """`affyio::read_abatch`."""
    answer = ask(RCall(_SCRIPT, "read_cel", pack([read_file_name(file, "file")]), ("affyio",)))
    return CelFile(
        chip=as_text(answer.values["chip"]),
        intensity=answer.values["intensity"].T,
        versions=answer.versions,
        warnings=answer.warnings,
    )


def read_chip_layout(file: File, *, sequences: File | None = None) -> ChipLayout:
    """`affyio::read.cdffile.list` or `read.delim`, with the cells paired and sorted in base R."""
    paths = [read_file_name(file, "file")]
    if sequences is not None:
        paths.append(read_file_name(sequences, "sequences"))
    answer = ask(RCall(_SCRIPT, "read_chip_layout", pack(paths), ("affyio",)))
    values = answer.values
    cells, shape = values["cells"].astype(np.int64), values["shape"]
    return ChipLayout(
        probe_sets=pd.Index(as_text(values["probe_sets"]).split("\n")),
        sizes=values["sizes"].astype(np.int64),
        pm=cells[:, :2],
        mm=cells[:, 2:] if shape.size else unless_occupied(cells[:, 2:], cells[:, :2]),
        sequences=np.array(as_text(values["sequences"]).split("\n"), f"S{PROBE_LENGTH}"),
        shape=(int(shape[0]), int(shape[1])) if shape.size else None,
        chip=as_text(values["chip"]),
        source=str(paths[0]),
        versions=answer.versions,
        warnings=answer.warnings,
    )


def pack(paths: Sequence[Path]) -> dict[str, Argument]:
    """The files' bytes, as `with_files` in files.R takes them."""
    contents = [path.read_bytes() for path in paths]
    padded = b"".join(part for one in contents for part in (one, bytes(-len(one) % 4)))
    return {
        "words": np.frombuffer(padded, np.int32),
        "sizes": np.array([len(one) for one in contents]),
    }


def as_text(codes: Floats) -> str:
    return codes.astype(np.uint8).tobytes().decode(errors="replace")
