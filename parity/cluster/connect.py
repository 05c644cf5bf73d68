"""Make a cluster joblib's backend, or say why it cannot be."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

import joblib

from parity.cluster.workers import worker_versions
from python_impl.runtime.parallel import ClusterError

_SECONDS_TO_CONNECT = 5
# Workers that were started together with the scheduler register a few seconds after it.
_SECONDS_FOR_FIRST_WORKER = 15
# Time for a cluster that has lost every worker to start another.
_SECONDS_WITHOUT_WORKERS = 60


@contextmanager
def connected_to(address: str) -> Iterator[None]:
    try:
        from distributed import Client
    except ImportError as error:
        raise ClusterError(
            "--scheduler needs Dask. Install survparity with its extra `dask`, here and on the "
            "workers"
        ) from error
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ClusterError(f"No Dask scheduler answers at '{address}': {error}") from error
    patience = _SECONDS_WITHOUT_WORKERS
    with client, joblib.parallel_config("dask", client=client, wait_for_workers_timeout=patience):
        with suppress(TimeoutError):
            client.wait_for_workers(1, timeout=_SECONDS_FOR_FIRST_WORKER)
        if not worker_versions():
            raise ClusterError(f"The Dask cluster at {address} has no workers")
        yield
