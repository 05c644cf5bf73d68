"""Find R and rpy2, and say how to install whatever is missing on this machine."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from r_reference.calls import OPTIONAL_PACKAGES, PACKAGES, RUnavailableError

RPY2_VERSION = "3.5.17"
_DEBIAN_R_HOME = Path("/usr/lib/R")


def find_r_home(r_home: str | Path | None = None) -> Path:
    """`r_home` if given, else the variable R_HOME, else the home of the `R` on PATH."""
    origin = "r_home"
    if r_home is None:
        origin, r_home = "R_HOME", os.environ.get("R_HOME") or None
    if r_home is None:
        origin, r_home = "The home of the R on PATH", _ask_r_on_path()
    home = Path(r_home).absolute()
    if not (home / "library" / "base").is_dir():
        raise RUnavailableError(
            f"{origin} is {home}, which holds no R. "
            "Set R_HOME to the folder that `R RHOME` prints, or unset it to use the R on PATH"
        )
    # R takes its home by another path, as through a link, with a warning on which rpy2 fails.
    launcher = home / "bin" / "R"
    own = Path(_ask_for_home(str(launcher))) if launcher.is_file() else home
    return own if own.exists() and own.samefile(home) else home


def find_rpy2() -> str:
    """rpy2's version, read without importing it."""
    try:
        version = metadata.version("rpy2")
    except metadata.PackageNotFoundError:
        raise RUnavailableError(f"rpy2 is not installed. Run: {rpy2_command()}") from None
    if version != RPY2_VERSION:
        raise RUnavailableError(
            f"rpy2 {version} is installed, but {RPY2_VERSION} is needed. Run: {rpy2_command()}"
        )
    return version


def rpy2_command(*, rebuild: bool = False) -> str:
    options = ["--force-reinstall", "--no-cache-dir"] if rebuild else []
    install = _shell(sys.executable, "-m", "pip", "install", *options, f"rpy2=={RPY2_VERSION}")
    # In ABI mode rpy2 builds without R's headers, and is tied to no one build of R.
    install = install if os.name == "nt" else f"RPY2_CFFI_MODE=ABI {install}"
    if find_spec("pip"):
        return install
    # uv makes environments without it.
    return f"{_shell(sys.executable, '-m', 'ensurepip')} && {install}"


def packages_command(r_home: Path, names: Sequence[str]) -> str:
    """The command that installs packages where the R at `r_home` finds them."""
    in_debian = OPTIONAL_PACKAGES.keys().isdisjoint(names)
    if in_debian and r_home.resolve() == _DEBIAN_R_HOME and _is_debian():
        return _apt_command(names)
    prefix = r_home.parent.parent
    if (prefix / "conda-meta").is_dir():
        return _conda_command(prefix, names)
    # Rscript cannot ask for a mirror. The first on R's own list finds the nearest.
    steps = ["chooseCRANmirror(ind = 1, local.only = TRUE)"]
    if any(_is_bioconductor(name) for name in names):
        steps.append("install.packages('BiocManager')")
    for name in names:
        installer = "BiocManager::install" if _is_bioconductor(name) else "install.packages"
        steps.append(f"{installer}('{name}')")
    return f'{_shell(str(r_home / "bin" / "Rscript"))} -e "{"; ".join(steps)}"'


def _ask_r_on_path() -> str:
    program = shutil.which("R")
    if program is None:
        install = "Install it from CRAN"
        if _is_debian():
            install = f"Run: {_apt_command(list(PACKAGES))}"
        raise RUnavailableError(
            f"R was not found: R_HOME is not set and no R is on PATH. {install}"
        )
    return _ask_for_home(program)


def _ask_for_home(program: str) -> str:
    try:
        reply = subprocess.run([program, "RHOME"], capture_output=True, check=True, timeout=60)
        return os.fsdecode(reply.stdout.splitlines()[-1])
    except (OSError, IndexError, subprocess.SubprocessError) as error:
        raise RUnavailableError(
            f"`{program} RHOME` failed. Reinstall R, or set R_HOME to the folder of one that works"
        ) from error


def _apt_command(names: Sequence[str]) -> str:
    debs = [f"r-{'bioc' if _is_bioconductor(name) else 'cran'}-{name.lower()}" for name in names]
    sudo = "" if os.geteuid() == 0 else "sudo "
    return f"{sudo}apt-get update && {sudo}apt-get install {' '.join(debs)}"


def _conda_command(prefix: Path, names: Sequence[str]) -> str:
    program = next(filter(shutil.which, ["conda", "mamba", "micromamba"]), "conda")
    channels = ["-c", "conda-forge"]
    if any(_is_bioconductor(name) for name in names):
        channels += ["-c", "bioconda"]
    specs = [
        f"{'bioconductor' if _is_bioconductor(name) else 'r'}-{name.lower()}" for name in names
    ]
    return _shell(program, "install", "-p", str(prefix), *channels, *specs)


def _is_bioconductor(name: str) -> bool:
    return (PACKAGES | OPTIONAL_PACKAGES).get(name) == "Bioconductor"


def _is_debian() -> bool:
    return platform.system() == "Linux" and Path("/etc/debian_version").exists()


def _shell(*words: str) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
