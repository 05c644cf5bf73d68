import shutil
from concurrent.futures import ThreadPoolExecutor

from parity import scratch
from parity.scratch import scratch_folder


def test_a_new_run_sweeps_what_was_abandoned_and_nothing_else(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "data").touch()
    (tmp_path / ".survparity-of-another-machine").mkdir()
    with scratch_folder(tmp_path) as live:
        (live / "draft").touch()
        abandoned = shutil.copytree(live, f"{live}-abandoned")
        live.with_name(f"{live.name}-link").symlink_to(tmp_path / "mine")
        before = set(map(str, tmp_path.iterdir()))
        scratch._sweep.cache_clear()
        with scratch_folder(tmp_path):
            pass
        assert set(map(str, tmp_path.iterdir())) == before - {abandoned}
        assert (live / "draft").exists()
    assert (tmp_path / "mine" / "data").exists()
    assert not live.exists()


def test_runs_that_start_together_never_sweep_each_other(tmp_path):
    def use(_):
        scratch._sweep.cache_clear()
        with scratch_folder(tmp_path) as folder:
            (folder / "draft").write_text("whole")
            return (folder / "draft").read_text()

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(use, range(400))) == {"whole"}
    assert list(tmp_path.iterdir()) == []
