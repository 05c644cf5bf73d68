"""Show the progress of a long run: a bar on a terminal, and a line now and then in a log."""

import time
from threading import Lock

from rich.console import Console
from rich.progress import (
    BarColumn,
    MofNCompleteColumn,
    Progress,
    TaskID,
    TextColumn,
    TimeElapsedColumn,
)

_SECONDS_BETWEEN_LINES = 10


class RunProgress(Progress):
    def __init__(self) -> None:
        console = Console(stderr=True)
        super().__init__(
            BarColumn(),
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}", markup=False),
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
        self._last_line, self._line_lock = time.monotonic(), Lock()

    def advance(self, task_id: TaskID, advance: float = 1) -> None:
        super().advance(task_id, advance)
        with self._line_lock:
            if self.disable and time.monotonic() - self._last_line > _SECONDS_BETWEEN_LINES:
                self._last_line = time.monotonic()
                task = next(task for task in self.tasks if task.id == task_id)
                self.console.out(f"{task.completed:.0f}/{task.total:.0f} {task.description}")
