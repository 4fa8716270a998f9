"""Runs functions in a process of their own, where they can neither hold up nor crash the table.

The process has a memory cap. It ends with its parent, and whatever it started ends with it.
"""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar

from pi_engine.game.errors import Refusal
from pi_engine.text.messages import say

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

MOST_MEMORY = 2 * 2**30
"""In bytes. A machine with less than twice that gives a worker half of what it has."""
LOOK_SECONDS = 0.2

T = TypeVar("T")
_Message: TypeAlias = tuple[Literal["progress", "result", "refusal"], Any]

_to_parent: "Connection | None" = None


class Stopped(Exception):
    """A call did not return, and the worker's process is gone."""

    def __init__(self, hung: bool, exit_code: int | None, progress: Any) -> None:
        self.hung, self.exit_code, self.progress = hung, exit_code, progress


class Worker:
    """One process, for one call at a time. Functions and values must be fit to pickle."""

    def __init__(self) -> None:
        import multiprocessing  # It is large, and many evenings need no worker.

        # A fork would copy the pins, the sockets and the secrets.
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,))
        self._process.start()
        theirs.close()
        self._closing, self._closed = threading.Lock(), False

    def call(self, function: Callable[[], T], patience: float | None = None) -> T:
        """Returns the function's result, or raises its refusal.

        Raises `Stopped` if the process dies, or reports no progress for `patience` seconds.
        """
        progress, hung = None, False
        with suppress(EOFError, OSError):
            self._pipe.send(function)
            while self._has_sent(patience):
                kind, value = self._pipe.recv()
                if kind == "refusal":
                    raise Refusal(value)
                if kind == "result":
                    result: T = value
                    return result
                progress = value
            hung = True
        self.close()
        raise Stopped(hung, self._process.exitcode, progress)

    def _has_sent(self, patience: float | None) -> bool:
        """Waits for a message. A dead worker's children can keep its end of the pipe open."""
        began = time.monotonic()
        while not self._pipe.poll(LOOK_SECONDS):
            if not self.is_alive() and not self._pipe.poll():
                raise EOFError
            if patience is not None and time.monotonic() - began > patience:
                return False
        return True

    def is_alive(self) -> bool:
        with self._closing:
            return self._process.is_alive()

    def close(self) -> None:
        """Kills the process and all that it started. Any thread may call this."""
        with self._closing:
            if not self._closed:
                self._closed = True
                self._process.kill()
                _kill_group(self._process.pid)
                self._process.join()


async def run_apart(function: Callable[..., T], *arguments: object) -> T:
    """Makes one call in a new worker, so that the lights never wait and the memory comes back."""
    with closing(await asyncio.to_thread(Worker)) as worker:
        try:
            return await asyncio.to_thread(worker.call, partial(function, *arguments))
        except Stopped:
            raise Refusal(say("The table could not finish that. Try again.")) from None


def report_progress(progress: object) -> None:
    """Renews the caller's patience, and says what to blame if the worker then hangs or dies."""
    if _to_parent:
        _to_parent.send(("progress", progress))


def _serve(pipe: "Connection") -> None:
    """The worker's main loop: calls each function that arrives, and sends back its result."""
    global _to_parent
    _to_parent = pipe
    _confine()
    while True:
        try:
            function = pipe.recv()
        except EOFError:
            return _kill_group(os.getpid())
        reply: _Message
        try:
            reply = "result", function()
        except Refusal as refusal:
            reply = "refusal", refusal.words
        pipe.send(reply)


def _confine() -> None:
    """Ties the worker's life to its parent's, and keeps its prints out of the parent's output."""
    from multiprocessing import parent_process

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.stdout = sys.stderr
    parent = parent_process()
    assert parent
    if sys.platform != "win32":
        os.setsid()
    if sys.platform == "linux":
        _cap_memory()
        _kill_group_when_closed(parent.sentinel)

    def end_with_parent() -> None:
        parent.join()
        _kill_group(os.getpid())
        os._exit(0)

    threading.Thread(target=end_with_parent, daemon=True).start()


def _kill_group(leader: int | None) -> None:
    if leader and sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies.
            os.killpg(leader, signal.SIGKILL)


if sys.platform == "linux":

    def _cap_memory() -> None:
        import resource

        half = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
        already = resource.getrlimit(resource.RLIMIT_DATA)[0]
        cap = min(limit for limit in (MOST_MEMORY, half, already) if limit > 0)
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))

    def _kill_group_when_closed(pipe: int) -> None:
        """Has the kernel kill the group when the pipe closes. No thread runs in a long C call."""
        import fcntl

        fcntl.fcntl(pipe, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(pipe, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(pipe, fcntl.F_SETFL, os.O_ASYNC)
