"""Identify a call to R by its content."""

import numpy as np

from parity.cohorts.digest import digest_array, digest_json
from r_reference.calls import Argument, RCall


def call_key(call: RCall) -> str:
    """SHA-256 of the script's source, the function, and each argument's name, type and value."""
    arguments = {name: _fingerprint(value) for name, value in call.arguments.items()}
    return digest_json([call.source_hash, call.function, arguments])


def describe(argument: Argument) -> str:
    """Short text for a report: a scalar as it is, an array as its shape and a hash."""
    if isinstance(argument, np.ndarray) and argument.ndim:
        return f"<{' × '.join(map(str, argument.shape))}, {digest_array(argument)[:12]}>"
    return repr(np.asarray(argument).item())


def _fingerprint(argument: Argument) -> object:
    if argument is None or isinstance(argument, str):
        return argument
    # In a list, so that no text argument can be mistaken for it.
    return [digest_array(np.asarray(argument))]
