"""A PostgreSQL of the suite's own on loopback, with the default settings, and what it has done so far."""
import contextlib
import os
import pwd
import shutil
import signal
import socket
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from programs import PATIENCE_SECONDS, POLL_SECONDS, Program, Sandbox, adopt

SETTINGS = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "shared_preload_libraries=pg_stat_statements"]

# PostgreSQL 18 counts flushes in another view.
FLUSHES = "SELECT wal_sync FROM pg_stat_wal", "SELECT sum(fsyncs) FROM pg_stat_io WHERE object = 'wal'"


def path_of(name: str) -> str:
    """Debian keeps these programs off the PATH."""
    return str(max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=name))


def become_owner() -> None:
    """Runs in the child. PostgreSQL refuses to run as root."""
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        os.setgroups([])
        os.setgid(nobody.pw_gid)
        os.setuid(nobody.pw_uid)
    os.chdir("/")
    adopt()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Postgres:
    def __init__(self, program: Program, console: Program, url: str) -> None:
        self.program, self.console, self.url = program, console, url

    def sql(self, query: str) -> str:
        """Returns the one value that the query gives."""
        self.console.send(f"{query};")
        return self.console.line()

    def number(self, query: str) -> float:
        return float(self.sql(query) or 0)

    def schema_of(self, world: str) -> str:
        return "hewn_world_" + self.sql(f"SELECT id FROM hewn.worlds WHERE name = '{world}'")

    def cpu_seconds(self) -> float:
        """Of all its processes, also those that have ended."""
        ticks = 0
        for path in Path("/proc").glob("[0-9]*/stat"):
            with contextlib.suppress(OSError):
                fields = path.read_text().rsplit(")", 1)[1].split()
                if self.program.process.pid in (int(path.parent.name), int(fields[1])):
                    ticks += sum(map(int, fields[11:15]))
        return ticks / os.sysconf("SC_CLK_TCK")

    def totals(self) -> dict[str, float]:
        queries = {
            "transactions": "SELECT sum(xact_commit + xact_rollback) FROM pg_stat_database",
            "flushes": FLUSHES[self.number("SHOW server_version_num") >= 180000],
            "statements": "SELECT sum(calls) FROM pg_stat_statements",
            "rows": "SELECT sum(rows) FROM pg_stat_statements",
            "wal_kb": "SELECT (pg_current_wal_lsn() - '0/0') / 1000",
            "growth_kb": "SELECT pg_database_size(current_database()) / 1000",
        }
        return {key: self.number(query) for key, query in queries.items()}


def await_ready(program: Program, data: Path) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while program.process.poll() is None and time.monotonic() < deadline:
        with contextlib.suppress(OSError):
            if "\nready" in (data / "postmaster.pid").read_text():
                return
        time.sleep(POLL_SECONDS)
    raise program.failure("did not start")


@contextlib.contextmanager
def running(box: Sandbox) -> Iterator[Postgres]:
    # Another user must be able to reach it, and /tmp may be memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix="hewn-bench-", dir="/var/tmp") as folder, contextlib.ExitStack() as stack:
        if os.geteuid() == 0:
            shutil.chown(folder, "nobody")
        data, port, password = Path(folder) / "data", free_port(), os.urandom(16).hex()
        (Path(folder) / "password").write_text(password)
        (Path(folder) / "password").chmod(0o644)
        with box.start([path_of("initdb"), "-D", data, "-U", "hewn", "-E", "UTF8", "--locale=C", "--no-sync", "-A",
                        "scram-sha-256", f"--pwfile={folder}/password"], prepare=become_owner) as initdb:
            initdb.await_success()
        program = stack.enter_context(box.start(
            [path_of("postgres"), "-D", data, "-p", port, *(f"--{setting}" for setting in SETTINGS)],
            prepare=become_owner))
        # SIGTERM alone would wait for every client.
        stack.callback(program.process.send_signal, signal.SIGINT)
        await_ready(program, data)
        url = f"postgresql://hewn:{password}@127.0.0.1:{port}/postgres"
        console = stack.enter_context(box.start([path_of("psql"), "-XqAt", "-v", "ON_ERROR_STOP=1", url]))
        database = Postgres(program, console, url)
        database.sql("CREATE EXTENSION pg_stat_statements; SELECT 1")
        yield database
