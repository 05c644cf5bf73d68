"""What this process computes with."""

import platform
from importlib.metadata import version

import scipy.linalg  # noqa: F401  Its BLAS is listed only once it is loaded.
from threadpoolctl import threadpool_info

from python_impl.runtime.installed_code import source_hash

SOURCE = "source SHA-256"
_PACKAGES = ("survparity", "numpy", "scipy", "pandas", "numba")


def own_versions() -> dict[str, str]:
    libraries = {
        f"{pool['internal_api']} {pool['version']}"
        for pool in threadpool_info()
        if pool["user_api"] == "blas"
    }
    return {
        "Python": platform.python_version(),
        **{name: version(name) for name in _PACKAGES},
        "BLAS": ", ".join(sorted(libraries)),
        "platform": f"{platform.system()} {platform.machine()}",
        SOURCE: source_hash("python_impl", "r_reference", "parity"),
    }
