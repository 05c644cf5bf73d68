"""Watch other processes, through Linux's /proc."""

import time
from pathlib import Path

# Inside BLAS, R checks for no interrupt.
BUSY = "x <- diag(3000) + 1; file.create(flag); repeat x %*% x"


def wait_until(condition):
    """The deadline only keeps a failure from hanging the suite."""
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(pid):
    try:
        return "State:\tZ" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


def descendants(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for path in lists for child in path.read_text().split()]
    return children + [later for child in children for later in descendants(child)]
