import bz2
import gzip
import lzma

import pytest

from parity.readers import limits, read_expression, read_gmt
from python_impl import InputError


@pytest.mark.parametrize("compression", [gzip, bz2, lzma], ids=["gzip", "bzip2", "xz"])
def test_an_rds_file_is_measured_unpacked(tmp_path, monkeypatch, compression):
    monkeypatch.setattr(limits, "RDS_BYTES", 10_000)
    (tmp_path / "x.rds").write_bytes(compression.compress(bytes(100_000)))
    with pytest.raises(InputError, match="10,000 bytes when unpacked"):
        read_expression(tmp_path / "x.rds")


def test_gene_sets_are_measured_unpacked(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CLINICAL_CHARACTERS", 10_000)
    (tmp_path / "x.gmt.gz").write_bytes(gzip.compress(b"a" * 100_000))
    with pytest.raises(InputError, match="10,000 characters"):
        read_gmt(tmp_path / "x.gmt.gz")
