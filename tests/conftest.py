import os
from functools import cache
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


def pytest_collection_modifyitems(items):
    """The whole runs against live R go first, so that no process is left with them at the end."""
    items.sort(key=lambda item: not item.name.startswith("test_live_r_holds"))


def pytest_make_parametrize_id(val, argname):
    """Bytes can hold the time, as gzip's do, and parallel test processes must agree on names."""
    return argname if isinstance(val, bytes) else None


def pytest_runtest_setup(item):
    """`@pytest.mark.r` needs every reference package; `@pytest.mark.r("glmnet")` only that."""
    for marker in item.iter_markers("r"):
        if reason := what_r_lacks(marker.args):
            if os.environ.get("CI"):
                pytest.fail(f"CI needs live R. {reason}", pytrace=False)
            pytest.skip(reason)
    if item.get_closest_marker("real_data"):
        find_data_folder()


@cache
def what_r_lacks(packages):
    from r_reference import RUnavailableError, current_engine
    from r_reference.calls import PACKAGES

    try:
        installed = current_engine().versions()
    except RUnavailableError as error:
        return str(error)
    missing = [name for name in packages or PACKAGES if name not in installed]
    return f"R lacks {', '.join(missing)}: run `survparity doctor`" if missing else None


def find_data_folder():
    folder = os.environ.get("SURVPARITY_DATA")
    if not folder:
        pytest.skip("SURVPARITY_DATA does not name a folder of real cohorts")
    if not Path(folder).is_dir():
        pytest.fail(f"SURVPARITY_DATA is not a folder: {folder}", pytrace=False)
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def data_folder():
    return find_data_folder()


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SURVPARITY_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
