"""Runs a consumer as a child process, and kills it at the broker's kill point."""

from __future__ import annotations

import os
import subprocess
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING

from brooklet._api import Api
from brooklet._errors import BrookletError

if TYPE_CHECKING:
    from typing_extensions import Self

Command = Sequence[str | os.PathLike[str]]

KILL_POINT_LIMIT = timedelta(hours=1)
STOP_SECONDS = 10


class RunningConsumer:
    """A consumer's process. As a context manager, it is closed at the end of the block."""

    def __init__(self, api: Api, group: str, command: Command, env: Mapping[str, str] | None) -> None:
        if isinstance(command, str):
            raise TypeError("command takes a list of the program and its arguments, and no shell runs it.")
        self._api = api
        self._group = group
        self._command = [os.fspath(word) for word in command]
        self._env = {**os.environ, **(env or {})}
        self._lock = threading.Lock()
        self._kills = 0
        self._closed = False
        self._failure: Exception | None = None
        self._armed = api.post("groups", group, "kill-point")["armed"]
        try:
            self._process = self._start()
        except BaseException:
            self._disarm()
            raise
        if self._armed:
            threading.Thread(target=self._restart_at_kill_point, daemon=True).start()

    @property
    def kills(self) -> int:
        """How often it has been killed and started again."""
        with self._lock:
            return self._kills

    def close(self) -> None:
        """Terminates the process. Raises BrookletError if it had failed by itself."""
        __tracebackhide__ = True
        with self._lock:
            if self._closed:
                return
            self._closed = True
        status = self._process.poll()
        try:
            self._disarm()
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(STOP_SECONDS)
        finally:
            self._process.kill()
            self._process.wait()
        if self._failure:
            raise BrookletError(f"The consumer of group {self._group!r} was not restarted.") from self._failure
        if status:
            raise BrookletError(f"The consumer of group {self._group!r} exited with status {status}: see its output.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        __tracebackhide__ = True
        self.close()

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(self._command, stdin=subprocess.DEVNULL, env=self._env)

    def _disarm(self) -> None:
        if self._armed:
            # A broker that has stopped has no kill point.
            with suppress(BrookletError):
                self._api.delete("groups", self._group, "kill-point")

    def _restart_at_kill_point(self) -> None:
        try:
            reached = self._api.wait("kill-point", KILL_POINT_LIMIT, group=self._group)["reached"]
            with self._lock:
                if reached and not self._closed and not self._process.poll():
                    self._process.kill()
                    self._process.wait()
                    self._kills += 1
                    self._process = self._start()
        except (BrookletError, OSError) as error:
            self._failure = error
