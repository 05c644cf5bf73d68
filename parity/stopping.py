"""End the process at once on Ctrl-C or a request to terminate, and leave nothing half done.

No KeyboardInterrupt is raised. It would wait for compiled code to return, and Numba turns it into
a SystemError, which a check would take for a verdict. R and ports end by themselves with us.
"""

import os
import signal
import socket
import threading
from contextlib import suppress
from typing import NoReturn

from parity.files import finish_moves
from parity.scratch import remove_scratch_in_use

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP")
_SHOW_CURSOR = b"\x1b[?25h\n"


def stop_on_signals() -> None:
    """From now on. A signal that is being ignored, as under `nohup`, stays ignored."""
    known = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
    numbers = [number for number in known if signal.getsignal(number) != signal.SIG_IGN]
    for number in numbers:
        signal.signal(number, _stop)
    # A handler waits for the main thread. This socket is written to whatever that is doing.
    sender, receiver = socket.socketpair()
    sender.setblocking(False)
    signal.set_wakeup_fd(sender.detach())

    def watch() -> None:
        while received := receiver.recv(1):
            if received[0] in numbers:
                _stop(received[0])

    def leave_child_alone() -> None:
        signal.set_wakeup_fd(-1)
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)

    threading.Thread(target=watch, daemon=True).start()
    # A user's function may fork a pool of processes, and terminate those.
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=leave_child_alone)


def _stop(number: int, _frame: object = None) -> NoReturn:
    try:
        with suppress(OSError):
            terminal = os.dup(2)
            # Other threads run on for a moment, and would complain of what is removed here.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            if os.isatty(terminal):
                os.write(terminal, _SHOW_CURSOR)
        finish_moves()
        remove_scratch_in_use()
    finally:
        os._exit(128 + number)
