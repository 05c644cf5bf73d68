import pytest

from parity.files import write_files


def test_files_are_written_into_new_folders_with_ordinary_permissions(tmp_path):
    ordinary = tmp_path / "ordinary"
    ordinary.write_bytes(b"old")
    mode = ordinary.stat().st_mode
    nested = tmp_path / "a" / "b" / "report.md"
    write_files({nested: b"one", ordinary: b"two"})
    assert (nested.read_bytes(), ordinary.read_bytes()) == (b"one", b"two")
    assert nested.stat().st_mode == mode
    assert list(nested.parent.iterdir()) == [nested]


@pytest.mark.parametrize("blocked", ["folder", "first/under-a-file"])
def test_a_failure_leaves_earlier_output_whole_and_nothing_else(tmp_path, blocked):
    (tmp_path / "folder").mkdir()
    first = tmp_path / "first"
    first.write_bytes(b"old")
    with pytest.raises((IsADirectoryError, FileExistsError)):
        write_files({first: b"new", tmp_path / blocked: b"new"})
    assert first.read_bytes() == b"old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["first", "folder"]
