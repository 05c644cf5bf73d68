import gzip
import json

import pytest

from parity.cohorts import real_specs

EXPRESSION = "gene\tA\tB\tC\nNA\t0\t1\t3\nSEPT2\t7\t3\t1\n007\t1\t1\t15\n"
CLINICAL = "id,days,dead\nC,30,1\nA,10,1\nB,20,0\n"
KEYS = {"scale": "log", "clinical": "clinical.csv", "time": "days", "event": "dead"}


@pytest.fixture
def load(tmp_path):
    """Load a small cohort from the tables and keys given. A key set to None is left out."""

    def write_and_load(expression=EXPRESSION, table=CLINICAL, file="x.tsv", toml="", **keys):
        for name, text in {file: expression, "clinical.csv": table}.items():
            content = text if isinstance(text, bytes) else text.encode()
            zipped = name.endswith(".gz") and isinstance(text, str)
            (tmp_path / name).write_bytes(gzip.compress(content) if zipped else content)
        keys = {"expression": file} | KEYS | keys
        lines = [f"{key} = {json.dumps(value)}" for key, value in keys.items() if value is not None]
        (tmp_path / "cohorts.toml").write_text("\n".join(["[mine]", *lines, toml]))
        [spec] = real_specs(tmp_path)
        return spec.load()

    return write_and_load
