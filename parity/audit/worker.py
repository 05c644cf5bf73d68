"""The program that hosts a port: a line of JSON each way for a call, and arrays in two .npz files.

It runs as a script under any Python from 3.10 that has NumPy, and imports nothing of survparity.
"""

import importlib
import importlib.metadata
import importlib.util
import inspect
import json
import os
import platform
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from queue import SimpleQueue
from typing import Any, get_args

import numpy as np


def read_outputs(result: Any, names: Sequence[str]) -> dict[str, Any]:
    """Those of `names` that a dict, a table or a record has. A bare array is the first name."""
    if hasattr(result, "table"):
        # A table of genes is ranked, and its index holds their positions.
        result = {**vars(result), **result.table.sort_index()}
    if isinstance(result, Mapping) or set(names) & set(getattr(result, "columns", ())):
        found = {name: result[name] for name in names if name in result}
    elif isinstance(result, (list, float, int)) or hasattr(result, "__array__"):
        found = {names[0]: result}
    else:
        found = {name: getattr(result, name, None) for name in names}
    outputs = {}
    for name, value in found.items():
        if value is not None:
            array = np.asarray(value.toarray() if hasattr(value, "toarray") else value)
            if array.dtype.kind not in "biuf":
                raise TypeError(f"{name} must hold plain numbers, not {array.dtype}")
            outputs[name] = array.astype(float)
    if not outputs:
        keys = f" with the keys {list(result)[:9]}" if isinstance(result, Mapping) else ""
        raise TypeError(
            f"it is a {type(result).__name__}{keys}, and not an array, or a dict or a record with "
            f"any of {', '.join(names)}"
        )
    return outputs


class Session:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.module: Any = None

    def load(self, target: str) -> dict[str, Any]:
        if target.endswith(".py"):
            path = Path(target).resolve(strict=True)
            sys.path.insert(0, str(path.parent))
            spec: Any = importlib.util.spec_from_file_location("audited_port", path)
            self.module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
            spec.loader.exec_module(self.module)
        else:
            self.module = importlib.import_module(target)
        return {
            "functions": [name for name, value in vars(self.module).items() if callable(value)],
            "conventions": getattr(self.module, "CONVENTIONS", []),
            "about": inspect.getdoc(self.module) or "",
        }

    def describe(self, function: str) -> dict[str, Any]:
        described = []
        for one in inspect.signature(getattr(self.module, function)).parameters.values():
            described.append(
                [one.name, one.kind.name, one.default is one.empty, _number(one.default)]
            )
            # `**options: Unpack[SomeTypedDict]` names its keywords too.
            for typed in get_args(one.annotation) if one.kind == one.VAR_KEYWORD else ():
                names = getattr(typed, "__annotations__", ())
                described += [[name, "KEYWORD_ONLY", False, None] for name in names]
        return {"parameters": described}

    def call(
        self, function: str, values: dict[str, Any], positional: list[str], outputs: list[str]
    ) -> dict[str, Any]:
        with np.load(self.folder / "arguments.npz") as arrays:
            values.update(arrays)
        arguments = [values.pop(name) for name in positional]
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("default")
            began = time.perf_counter()
            result = getattr(self.module, function)(*arguments, **values)
            seconds = time.perf_counter() - began
        try:
            np.savez(
                self.folder / "outputs.npz", **(read_outputs(result, outputs) if outputs else {})
            )
        except (TypeError, ValueError) as error:
            return {"error": f"The result is malformed: {error}"}
        messages = dict.fromkeys(str(one.message)[:300] for one in caught)
        return {"warnings": list(messages)[:3], "seconds": seconds}

    def versions(self) -> dict[str, Any]:
        owners = importlib.metadata.packages_distributions()
        used = {name for module in list(sys.modules) for name in owners.get(module, ()) if name}
        installed = {name: importlib.metadata.version(name) for name in sorted(used, key=str.lower)}
        return {"versions": {"Python": platform.python_version(), **installed}}


def _number(value: Any) -> Any:
    return value if isinstance(value, float) else None


def _listen(stream: Any, requests: Any) -> None:
    # The pipe closes however the parent ends, and a port that hangs must not outlive it.
    for line in stream:
        requests.put(json.loads(line))
    os._exit(0)


def main() -> None:
    # Whatever the port prints or reads must not touch the conversation.
    incoming, outgoing = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # As under `python -m`, modules are found in the current folder, and not beside this file.
    sys.path[:] = [str(Path.cwd()), *(one for one in sys.path if one != str(Path(__file__).parent))]
    requests: Any = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    session = Session(Path(sys.argv.pop()))
    while True:
        action, arguments = requests.get()
        try:
            reply = json.dumps(getattr(session, action)(**arguments))
        except NotImplementedError as error:
            reply = json.dumps({"unsupported": str(error)})
        except Exception as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            place = f"{Path(last.filename).name}, line {last.lineno}"
            reply = json.dumps({"error": f"{type(error).__name__}: {str(error)[:400]} ({place})"})
        print(reply, file=outgoing, flush=True)


if __name__ == "__main__":
    main()
