"""Starts a worker process and talks to it.

multiprocessing would do, but it keeps a second process alive to track resources, and cannot give
a child an environment of its own.
"""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from qtmines.base import launcher, worker_process


class WorkerLink:
    def __init__(self) -> None:
        variables = launcher.own_environment()
        if launcher.is_download():
            arguments = [launcher.WORKER_FLAG]
        else:
            arguments = ["-P", "-m", worker_process.__name__]
            variables["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, sys.path))
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=variables,
            # In a group of its own it gets no Ctrl+C, which is for this process to act on.
            process_group=None if sys.platform == "win32" else 0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._replies: SimpleQueue[bytes | None] = SimpleQueue()
        # Windows cannot wait on a pipe for a limited time, so a thread does the waiting.
        threading.Thread(target=self._listen, name="worker replies", daemon=True).start()

    def send(self, request: object) -> None:
        assert self.process.stdin
        worker_process.send(self.process.stdin, request)

    def receive(self, patience_s: float) -> Any:
        """Return the next reply, or None if none comes in time. EOFError: the process ended."""
        try:
            reply = self._replies.get(timeout=patience_s)
        except Empty:
            return None
        if reply is None:
            raise EOFError
        return pickle.loads(reply)

    def close(self) -> None:
        assert self.process.stdin
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as pipe:
            for reply in worker_process.messages(pipe):
                self._replies.put(reply)
        self._replies.put(None)
