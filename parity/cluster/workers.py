"""Ask the workers of the active cluster what they compute with."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from parity.versions import SOURCE, own_versions
from python_impl.runtime.parallel import ClusterError, dask_backend


def ask_workers(question: Callable[[], Any]) -> dict[str, Any]:
    """Each answer or error, by the worker's address. Those that have just died are left out."""
    backend = dask_backend()
    answers = backend.client.run(question, on_error="return") if backend else {}
    return {
        address: answer
        for address, answer in sorted(answers.items())
        if not isinstance(answer, OSError)
    }


def worker_versions() -> dict[str, str]:
    """An entry for a report, or none without workers. Raises ClusterError for other source."""
    here, kinds = own_versions(), Counter[str]()
    for address, there in ask_workers(own_versions).items():
        if isinstance(there, Exception):
            raise ClusterError(
                f"The Dask worker at {address} cannot load survparity: {there}. Install the same "
                "on every worker, and restart them"
            )
        if there[SOURCE] != here[SOURCE]:
            raise ClusterError(
                f"The Dask worker at {address} has other survparity code than this process. "
                "Install the same on every worker, and restart them"
            )
        kinds[departures(there, here) or "the same versions"] += 1
    listed = "; ".join(f"{count} with {kind}" for kind, count in sorted(kinds.items()))
    return {"Dask workers": listed} if kinds else {}


def departures(versions: Mapping[str, str], others: Mapping[str, str]) -> str:
    """Those of `versions` that `others` does not share, and those that it lacks."""
    return ", ".join(
        f"{name} {versions[name]}" if name in versions else f"no {name}"
        for name in {**versions, **others}
        if versions.get(name) != others.get(name)
    )
