"""Run tasks on the cluster of joblib's Dask backend.

That backend's own dispatch would scatter the matrix, which is then lost with its worker, and would
wait for ever on a task that Dask gave up. Here the scheduler keeps what is shared, and can send it
again. It sees only bytes and the standard library, so it needs no survparity itself.
"""

import io
import operator
import pickle
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError
from functools import cached_property, partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar
from uuid import uuid4

import cloudpickle  # type: ignore[import-untyped]
import dask
from distributed import KilledWorker

from python_impl.runtime.installed_code import source_hash
from python_impl.runtime.parallel import ClusterError, Outcomes, Shared

Awaited = TypeVar("Awaited")

_SECONDS_BETWEEN_ROLL_CALLS = 2


def run_on_cluster(
    backend: Any, attempt: Callable[[Any], Any], items: Sequence[Any], shared: Mapping[int, Shared]
) -> Outcomes:
    finished: SimpleQueue[Any] = SimpleQueue()
    pending: dict[Any, tuple[int, list[object]]] = {}
    name = f"survparity_{uuid4().hex}"
    try:
        server = _send(backend, partial(_serve, source_hash("python_impl"), _Parcel(attempt)))
        for position, item in enumerate(items):
            packed, used = _pack(item, {key: one.value for key, one in shared.items()})
            parcels = [_send_once(backend, shared[id(value)]) for value in used]
            future = _submit(backend, (name, position), operator.call, server, packed, *parcels)
            pending[future] = position, used
            future.add_done_callback(finished.put)
        while pending:
            future = _wait(backend, finished.get)
            outcome = _wait(backend, future.result)
            position, used = pending.pop(future)
            future.release()
            yield position, _unpack(outcome, used)
    finally:
        for future in pending:
            future.release()


class _Parcel:
    """A value as it moves between workers. Its arrays keep their layout, flags and alignment."""

    def __init__(self, value: object) -> None:
        buffers: list[pickle.PickleBuffer] = []
        self._pickled = cloudpickle.dumps(value, protocol=5, buffer_callback=buffers.append)
        self._buffers = [bytearray(buffer.raw()) for buffer in buffers]

    def __getstate__(self) -> dict[str, Any]:
        return {"_pickled": self._pickled, "_buffers": self._buffers}

    @cached_property
    def value(self) -> Any:
        return pickle.loads(self._pickled, buffers=self._buffers)


def _serve(source: str, attempt: _Parcel, packed: bytes, *parcels: _Parcel) -> bytes:
    if source != source_hash("python_impl"):
        raise ClusterError(
            "A Dask worker has other survparity code than this process. Install the same on "
            "every worker, and restart them"
        )
    shared = [parcel.value for parcel in parcels]
    outcome = attempt.value(_unpack(packed, shared))
    return _pack(outcome, {id(value): value for value in shared}, shared)[0]


def _pack(
    value: object, shared: Mapping[int, object], known: Sequence[object] = ()
) -> tuple[bytes, list[object]]:
    """Each of `shared`, found by its id, becomes a position in a list that starts as `known`."""
    positions = {id(one): position for position, one in enumerate(known)}

    class Packer(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, part: object) -> int | None:
            return positions.setdefault(id(part), len(positions)) if id(part) in shared else None

    Packer(stream := io.BytesIO(), protocol=5).dump(value)
    return stream.getvalue(), [shared[key] for key in positions]


def _unpack(packed: bytes, shared: Sequence[object]) -> Any:
    class Unpacker(pickle.Unpickler):
        def persistent_load(self, position: int) -> object:
            return shared[position]

    return Unpacker(io.BytesIO(packed)).load()


def _send_once(backend: Any, shared: Shared) -> Any:
    if shared.future is None:
        shared.future = _send(backend, _Parcel(shared.value))
    return shared.future


def _send(backend: Any, value: object) -> Any:
    return _submit(backend, f"survparity_data-{uuid4().hex}", pickle.loads, pickle.dumps(value, 5))


def _submit(backend: Any, key: object, function: Callable[..., Any], *arguments: Any) -> Any:
    # Dask's warning advises scattering.
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1PB"}):
        return backend.client.submit(function, *arguments, key=key, **backend.submit_kwargs)


def _wait(backend: Any, get: Callable[..., Awaited]) -> Awaited:
    """For as long as the cluster has workers."""
    try:
        while True:
            try:
                return get(timeout=_SECONDS_BETWEEN_ROLL_CALLS)
            except (Empty, TimeoutError):
                _require_workers(backend)
    except ImportError as error:
        raise ClusterError(f"A Dask worker cannot import survparity: {error}") from error
    except KilledWorker as error:
        raise ClusterError(
            "One task ended every Dask worker that tried it. They may have too little memory"
        ) from error
    except CancelledError as error:
        raise ClusterError(f"The Dask cluster dropped the work: {error}") from error


def _require_workers(backend: Any) -> None:
    try:
        backend.effective_n_jobs(-1)
    except TimeoutError as error:
        seconds = backend.wait_for_workers_timeout
        raise ClusterError(f"The Dask cluster has had no worker for {seconds:g} s") from error
