"""Choose the engine that answers for R, and put calls to it."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from r_reference.bridge.live import LiveR
from r_reference.calls import Engine, RAnswer, RCall, RWarning

Value = TypeVar("Value")

_SHARED = LiveR()
_ENGINE: ContextVar[Engine] = ContextVar("engine", default=_SHARED)


@contextmanager
def setting(variable: ContextVar[Value], value: Value) -> Iterator[Value]:
    token = variable.set(value)
    try:
        yield value
    finally:
        variable.reset(token)


@contextmanager
def use_engine(engine: Engine) -> Iterator[Engine]:
    """Within the block, this thread's calls go to `engine` and not to the shared `LiveR`."""
    with setting(_ENGINE, engine):
        yield engine


def current_engine() -> Engine:
    return _ENGINE.get()


def ask(call: RCall) -> RAnswer:
    """Run a call for a public function, and pass R's warnings on to that function's caller."""
    answer = current_engine().run(call)
    for message in answer.warnings:
        warnings.warn(message, RWarning, stacklevel=3)
    return answer
