"""A real server by its console, and a real client by its script."""
import contextlib
import time
from collections.abc import Callable, Iterator, Mapping

from programs import PATIENCE_SECONDS, Command, Json, Program, Sandbox, require

SEED = 1
PLAYER = "bench"


class Server:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.address = ""

    def await_line(self, start: str) -> str:
        line = self.program.line()
        require(line.startswith(start), f"hewn-server said {line}")
        return line

    def await_listening(self) -> None:
        self.address = self.await_line("listening on ").split()[-1]

    def player_names(self) -> list[str]:
        self.program.send("list")
        return [line.removeprefix("- ") for line in iter(self.program.line, "ok")]

    def command(self, line: str) -> str:
        """Returns what follows `ok`."""
        self.program.send(line)
        reply = self.program.line()
        require(reply.startswith("ok"), f"hewn-server answered `{line}` with {reply}")
        return reply[3:]

    def status(self, seconds: float = 10) -> Json:
        return self.program.parse(self.command(f"status {seconds:.3f}"))

    def await_players(self, count: int, joiner: Program, seconds: float, poll_seconds: float) -> bool:
        """Returns false if they were not all on in that time."""
        deadline = time.monotonic() + seconds
        while self.status(1)["players"] < count:
            if joiner.process.poll() is not None:
                raise joiner.failure("ended while joining")
            if time.monotonic() > deadline:
                return False
            time.sleep(poll_seconds)
        return True


@contextlib.contextmanager
def starting(box: Sandbox, world: str, database: str = "", **settings: object) -> Iterator[Server]:
    """Yields before the server has said anything. With no database, the world is in its folder."""
    sets = [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]
    with box.start(["hewn-server", "--world", box.folder / world, "--seed", SEED,
                    "--bind", "127.0.0.1", "--port", 0, *sets], {"HEWN_DATABASE_URL": database}) as program:
        yield Server(program)


@contextlib.contextmanager
def serving(box: Sandbox, world: str = "world", database: str = "", **settings: object) -> Iterator[Server]:
    with starting(box, world, database, **settings) as server:
        server.await_listening()
        yield server
        server.program.send("stop")
        server.program.await_success()


class Player:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.joined_at = 0.0
        self.answers_due = 1  # The first is for joining.

    def queue(self, *lines: str) -> None:
        for line in lines:
            self.program.send(line)
        self.answers_due += len(lines)

    def do(self, *lines: str, meanwhile: Callable[[], None] = lambda: None) -> Json:
        """Returns the last answer, once these and all queued commands have succeeded."""
        self.queue(*lines)
        answer: Json = {}
        while self.answers_due:
            answer = self.program.parse(self.program.line(meanwhile=meanwhile))
            self.answers_due -= 1
        return answer


@contextlib.contextmanager
def playing(box: Sandbox, server: Server, command: Command, opening: tuple[str, ...] = (),
            environment: Mapping[str, str] = {}) -> Iterator[Player]:
    """Yields as soon as the server has the player, which is when the yardstick starts its clock."""
    with box.start([*command, "--connect", server.address, "--name", PLAYER, "--script", "-"],
                   environment) as program:
        player = Player(program)
        player.queue(*opening)
        if not server.await_players(1, program, PATIENCE_SECONDS, poll_seconds=0.02):
            raise program.failure("did not join")
        player.joined_at = time.monotonic()
        yield player
        program.input.close()
        program.await_success()
