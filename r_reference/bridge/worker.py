"""The program that hosts R: requests arrive on standard input, replies leave on standard output.

It runs as a script and imports only rpy2. NumPy would load the system's C++ runtime, which
may be older than the one that a conda R needs. Its argument is its own temporary folder.
"""

import os
import pickle
import shutil
import signal
import sys
import threading
from pathlib import Path
from queue import SimpleQueue
from typing import Any, BinaryIO

from rpy2 import rinterface
from rpy2.rinterface_lib.openrlib import ffi, rlib

_VECTORS: dict[str, Any] = {
    "double": (rinterface.FloatSexpVector, "d"),
    "integer": (rinterface.IntSexpVector, "i"),
    "logical": (rinterface.BoolSexpVector, "i"),
}


class Session:
    """Embedded R, with the functions of `session.R`."""

    def __init__(self) -> None:
        # Unlike --vanilla, this still reads .Renviron, where users name their library.
        options = ("--quiet", "--no-save", "--no-restore", "--no-site-file", "--no-init-file")
        rinterface.embedded.set_initoptions(("survparity", *options))
        rinterface.initr(interactive=False, _want_setcallbacks=False)
        code = Path(__file__).with_name("session.R").read_text(encoding="utf-8")
        self._functions = _by_name(rinterface.evalr(f"local({{{code}}})"))

    def versions(self, packages: list[str]) -> dict[str, str]:
        return _by_name(self._functions["versions"](rinterface.StrSexpVector(packages)))

    def describe(self, packages: list[str]) -> dict[str, str]:
        return {**self.versions(packages), "BLAS": self._functions["blas"]()[0] or "R's own"}

    def run(
        self, source: str, function: str, packages: list[str], arguments: dict[str, Any]
    ) -> dict[str, Any]:
        # Popping frees each buffer as soon as R has its own copy.
        values = rinterface.baseenv["list"].rcall(
            [(name, _to_r(arguments.pop(name))) for name in list(arguments)], rinterface.globalenv
        )
        names = rinterface.StrSexpVector(packages)
        reply = _by_name(self._functions["run"](_to_r(source), _to_r(function), names, values))
        if "error" in reply:
            return {name: text[0] for name, text in reply.items()}
        return {
            "values": {name: _from_r(*value) for name, value in _by_name(reply["values"]).items()},
            "warnings": tuple(reply["warnings"]),
            "versions": self.versions(packages),
            "seconds": reply["seconds"][0],
        }


def _by_name(vector: Any) -> dict[str, Any]:
    return dict(zip(vector.names, vector, strict=True)) if len(vector) else {}


def _to_r(value: Any) -> Any:
    if value is None:
        return rinterface.NULL
    if isinstance(value, str):
        return rinterface.StrSexpVector([value])
    kind, shape, data = value
    vector_type, code = _VECTORS[kind]
    vector = vector_type.from_memoryview(memoryview(data).cast(code))
    if len(shape) > 1:
        vector.do_slot_assign("dim", rinterface.IntSexpVector(shape))
    return vector


def _from_r(numbers: Any, shape: Any) -> tuple[list[int], bytearray]:
    # rpy2's own `memoryview` method would import NumPy.
    data = bytearray(ffi.buffer(rlib.REAL(numbers.__sexp__._cdata), 8 * len(numbers)))
    return [int(length) for length in shape], data


def _take_over(descriptor: int, replacement: int, mode: str) -> Any:
    """Keep a standard stream for ourselves, so that R can neither read nor write it."""
    private = os.fdopen(os.dup(descriptor), mode)
    os.dup2(replacement, descriptor)
    return private


def _listen(stream: BinaryIO, requests: SimpleQueue[Any]) -> None:
    # The pipe closes however the parent ends. R runs without the GIL, so this thread sees
    # that even in the middle of a Fortran loop.
    try:
        while True:
            requests.put(pickle.load(stream))
    finally:
        shutil.rmtree(sys.argv[1], ignore_errors=True)
        os._exit(0)


def main() -> None:
    incoming = _take_over(0, os.open(os.devnull, os.O_RDONLY), "rb")
    outgoing = _take_over(1, 2, "wb")
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    session = Session()
    # Python's handler would wait for R to return. Ctrl-C should end R at once.
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def reply(message: Any) -> None:
        pickle.dump(message, outgoing, protocol=5)
        outgoing.flush()

    while True:
        method, arguments = requests.get()
        reply(getattr(session, method)(*arguments))


if __name__ == "__main__":
    main()
