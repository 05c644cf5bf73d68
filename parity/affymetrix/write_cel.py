"""The bytes of a CEL file in each of its forms. Every cell gets the same SD and pixel count."""

import struct

import numpy as np

from python_impl.inputs.chip import CelFile

_SD, _PIXELS = 10.0, 16
_ALGORITHM, _PARAMETERS = "Percentile", "Percentile:75;CellMargin:2"
_CORNERS = ("UL", "UR", "LR", "LL")
_ALGORITHM_PARAMETERS = [
    *(f"Grid{corner}{axis}" for corner in _CORNERS for axis in "XY"),
    *("Percentile", "CellMargin", "OutlierHigh", "OutlierLow"),
]
_CALVIN_TYPES = {">i2": 2, ">f4": 6}


def text_cel(cel: CelFile) -> bytes:
    cells = [
        f"{x:3}\t{y:3}\t{mean}\t{_SD}\t{_PIXELS:3}"
        for y, row in enumerate(cel.intensity.tolist())
        for x, mean in enumerate(row)
    ]
    lines = ["[CEL]", "Version=3", "", "[HEADER]", *_header(cel), ""]
    for name, columns, listed in [
        ("INTENSITY", "\tMEAN\tSTDV\tNPIXELS", cells),
        ("MASKS", "", []),
        ("OUTLIERS", "", ["0\t0"]),
        ("MODIFIED", "\tORIGMEAN", []),
    ]:
        lines += [f"[{name}]", f"NumberCells={len(listed)}", f"CellHeader=X\tY{columns}"]
        lines += [*listed, ""]
    return "\r\n".join(lines).encode()


def binary_cel(cel: CelFile) -> bytes:
    cells = np.empty(cel.intensity.size, [("mean", "<f4"), ("sd", "<f4"), ("pixels", "<i2")])
    cells["mean"], cells["sd"], cells["pixels"] = cel.intensity.ravel(), _SD, _PIXELS
    texts = ["\n".join([*_header(cel), ""]), _ALGORITHM, _PARAMETERS]
    margin, outliers, masked, subgrids = 2, 1, 0, 0
    return b"".join(
        [
            struct.pack("<5i", 64, 4, *cel.intensity.shape, cells.size),
            *(struct.pack("<i", len(text)) + text.encode() for text in texts),
            struct.pack("<4i", margin, outliers, masked, subgrids),
            cells.tobytes(),
            struct.pack("<hh", 0, 0),
        ]
    )


def calvin_cel(cel: CelFile) -> bytes:
    rows, columns = cel.intensity.shape
    parameters = {
        "affymetrix-array-type": cel.chip,
        "affymetrix-cel-cols": columns,
        "affymetrix-cel-rows": rows,
        "affymetrix-algorithm-name": _ALGORITHM,
        "affymetrix-dat-header": _scanner_header(cel),
        "affymetrix-scan-date": "2001-01-01T00:00:00",
        # affyio crashes without these.
        **{f"affymetrix-algorithm-param-{name}": 0.0 for name in _ALGORITHM_PARAMETERS},
    }
    header = b"".join(
        [
            _sized(b"affymetrix-calvin-intensity") + _sized(b"0") + _wide("") + _wide("en-US"),
            struct.pack(">i", len(parameters)),
            *(_parameter(name, value) for name, value in parameters.items()),
            struct.pack(">i", 0),
        ]
    )
    size = cel.intensity.size
    tables = {
        "Intensity": cel.intensity.astype(">f4").reshape(size, 1),
        "StdDev": np.full((size, 1), _SD, ">f4"),
        "Pixel": np.full((size, 1), _PIXELS, ">i2"),
        "Outlier": np.zeros((1, 2), ">i2"),
        "Mask": np.zeros((0, 2), ">i2"),
    }
    content = struct.pack(">BBiI", 59, 1, 1, 10 + len(header)) + header
    group = _wide("Default Group")
    content += struct.pack(">IIi", 0, len(content) + 12 + len(group), len(tables)) + group
    for name, table in tables.items():
        column = _wide(name) + struct.pack(">Bi", _CALVIN_TYPES[table.dtype.str], table.itemsize)
        heading = _wide(name) + struct.pack(">iI", 0, table.shape[1]) + column * table.shape[1]
        heading += struct.pack(">I", len(table))
        first = len(content) + 8 + len(heading)
        content += struct.pack(">II", first, first + table.nbytes) + heading + table.tobytes()
    return content


CEL_FORMS = {"text": text_cel, "binary": binary_cel, "Calvin": calvin_cel}


def _header(cel: CelFile) -> list[str]:
    rows, columns = cel.intensity.shape
    return [
        *(f"Cols={columns}", f"Rows={rows}", f"TotalX={columns}", f"TotalY={rows}"),
        *("OffsetX=0", "OffsetY=0"),
        *(f"GridCorner{corner}=0 0" for corner in _CORNERS),
        *("Axis-invertX=0", "AxisInvertY=0", "swapXY=0"),
        f"DatHeader={_scanner_header(cel)}",
        f"Algorithm={_ALGORITHM}",
        f"AlgorithmParameters={_PARAMETERS}",
    ]


def _scanner_header(cel: CelFile) -> str:
    scan = "[0..46000]  synthetic:CLS=1000 RWS=1000 XIN=3  YIN=3  VE=17  2.0 01/01/01 00:00:00"
    return " \x14 ".join([scan, "", f"{cel.chip}.1sq", *[""] * 8, "6"])


def _sized(content: bytes) -> bytes:
    return struct.pack(">i", len(content)) + content


def _wide(text: str) -> bytes:
    return struct.pack(">i", len(text)) + text.encode("utf-16-be")


def _parameter(name: str, value: object) -> bytes:
    if isinstance(value, str):
        return _wide(name) + _sized(value.encode("utf-16-be")) + _wide("text/plain")
    code, kind = (">f", "float") if isinstance(value, float) else (">i", "integer-32")
    return _wide(name) + _sized(struct.pack(code, value)) + _wide(f"text/x-calvin-{kind}")
