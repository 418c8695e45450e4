"""Starts programs, talks to them in lines, and stops them. Every wait has a limit."""
import contextlib
import ctypes
import json
import os
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Command = Sequence[object]

PATIENCE_SECONDS = 120.0
STOP_SECONDS = 30.0
POLL_SECONDS = 0.05
PR_SET_PDEATHSIG = 1


class Failure(Exception):
    """A result is wrong or missing."""


def require(holds: object, why: str) -> None:
    if not holds:
        raise Failure(why)


def adopt() -> None:
    """Runs in the child. Ctrl-C then reaches only the suite, and the child ends if the suite is killed."""
    os.setpgrp()
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


class Program:
    def __init__(self, name: str, process: "subprocess.Popen[bytes]", log: Path) -> None:
        assert process.stdin and process.stdout
        self.name, self.process, self.log = name, process, log
        self.input, self.output = process.stdin, process.stdout
        self.unread = b""

    def failure(self, what: str) -> Failure:
        last_words = self.log.read_text(errors="replace").strip().splitlines()[-3:]
        return Failure("; ".join([f"{self.name} {what}", *last_words]))

    def send(self, line: str) -> None:
        try:
            self.input.write(f"{line}\n".encode())
        except BrokenPipeError:
            raise self.failure("has ended") from None

    def line(self, seconds: float = PATIENCE_SECONDS, meanwhile: Callable[[], None] = lambda: None) -> str:
        deadline = time.monotonic() + seconds
        while b"\n" not in self.unread:
            if time.monotonic() > deadline:
                raise self.failure(f"did not answer within {seconds:g} s")
            meanwhile()
            if select.select([self.output], [], [], POLL_SECONDS)[0]:
                more = self.output.read(65536)
                if not more:
                    raise self.failure("ended without an answer")
                self.unread += more
        line, self.unread = self.unread.split(b"\n", 1)
        return line.decode(errors="replace")

    def parse(self, line: str) -> Json:
        try:
            answer = json.loads(line)
        except ValueError:
            answer = None
        if not isinstance(answer, dict) or answer.get("ok") is False:
            raise self.failure(f"said {line}")
        return answer

    def await_success(self) -> None:
        try:
            status = self.process.wait(PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            raise self.failure(f"did not end within {PATIENCE_SECONDS:g} s") from None
        if status:
            raise self.failure(f"ended with status {status}")

    def stop(self) -> None:
        try:
            self.process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(STOP_SECONDS)
        finally:
            if self.process.poll() is None:
                os.killpg(self.process.pid, signal.SIGKILL)
                self.process.wait()

    def proc_file(self, name: str) -> str:
        if self.process.poll() is not None:
            raise self.failure("has ended")
        return Path(f"/proc/{self.process.pid}/{name}").read_text()

    def peak_mb(self) -> float:
        """The most that was ever resident, which is what the yardstick reads of Luanti."""
        return int(self.proc_file("status").split("VmHWM:")[1].split()[0]) / 1024

    def cpu_seconds(self) -> float:
        """Of all threads, in the program and in the kernel."""
        user, system = self.proc_file("stat").rsplit(")", 1)[1].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Sandbox:
    """A folder that stands in for the user's own, so that settings, keys and caches start empty."""

    def __init__(self, folder: Path, programs: Path) -> None:
        self.folder, self.programs = folder, programs

    @contextlib.contextmanager
    def start(self, command: Command, environment: Mapping[str, str] = {},
              prepare: Callable[[], None] = adopt) -> Iterator[Program]:
        name, *words = map(str, command)
        path = str(self.programs / name) if name.startswith("hewn") else name
        homes = {f"XDG_{kind}_HOME": str(self.folder / kind.lower()) for kind in ("CONFIG", "DATA", "CACHE")}
        with tempfile.NamedTemporaryFile(dir=self.folder) as log:
            try:
                process = subprocess.Popen(
                    [path, *words], bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log,
                    env={**os.environ, **homes, "TMPDIR": str(self.folder), **environment}, preexec_fn=prepare)
            except OSError as error:
                raise Failure(f"cannot start {path}: {error.strerror}") from None
            with process:
                program = Program(Path(name).name, process, Path(log.name))
                try:
                    yield program
                finally:
                    program.stop()

    def run(self, command: Command) -> None:
        with self.start(command) as program:
            program.await_success()

    def answer(self, command: Command, seconds: float = PATIENCE_SECONDS) -> Json:
        """Runs a program that prints one JSON object."""
        with self.start(command) as program:
            answer = program.parse(program.line(seconds))
            program.await_success()
            return answer
