"""Benchmarks of the client, 30 blocks above a dense forest and looking 20 degrees down."""
import contextlib
import math
import time
from collections.abc import Iterator

from game import PLAYER, Player, playing, serving
from programs import Json, require
from run import Run
from screen import Screen, filled_at, showing

FEET = (-700, 55, 420)
TELEPORT = "tp {} {} {} {}".format(PLAYER, *FEET)
LOOK = "look 45 -20"
SPRINT_LOOK = "look 135 -20"  # This way there is forest nearly all along, and no mountain.
SPRINT_BLOCKS_PER_SECOND = 24


def place_of(position: Json) -> tuple[float, float, float]:
    return position["x"], position["y"], position["z"]


@contextlib.contextmanager
def over_the_forest(run: Run, view: int, far: int) -> Iterator[tuple[Player, Screen]]:
    """The client draws all the time, in a window, from joining until it has the whole view."""
    width, height = run.size((1280, 720), (320, 180))
    with (showing(run.box, width, height) as screen,
          serving(run.box, mode="creative", day_minutes=0, view_distance=view) as server):
        server.command("time 12:00")
        client = ["hewn", "--size", f"{width}x{height}", "--view-distance", view, "--far-distance", far]
        opening = ("fly on", "set hud off", "set hand off")
        # Compiling shaders is most of a brief run, so there they are kept.
        shaders = {"MESA_SHADER_CACHE_DIR": str(run.out / "shaders")} if run.brief else {}
        with playing(run.box, server, client, opening, {**screen.environment, **shaders}) as player:
            server.command(TELEPORT)
            player.do(meanwhile=screen.sample_if_due)
            server.command(TELEPORT)  # The player may have fallen a little before flying.
            player.do(LOOK, "wait", meanwhile=screen.sample_if_due)
            run.note(whole_seconds=time.monotonic() - player.joined_at)
            # The X server may still be copying the frame that `wait` drew.
            player.do("frames 1", meanwhile=screen.sample_if_due)
            screen.sample()
            place = place_of(player.do("pos"))
            require(math.dist(place, FEET) < 1, f"the player is at {place}, not above the forest at {FEET}")
            yield player, screen


def look(run: Run, name: str, view: int, far: int) -> None:
    with over_the_forest(run, view, far) as (player, screen):
        frames, stats = player.do(f"frames {run.size(20, 2)}"), player.do("stats")
        require(stats["quads_drawn"] > 0, "nothing was drawn")
        run.note(fill_seconds=filled_at(screen.samples) - player.joined_at, frame_ms=frames["frame_ms_p50"],
                 client_peak_mb=player.program.peak_mb(), quads_drawn=stats["quads_drawn"],
                 chunks=stats["chunks"], kb_in=stats["bytes_in"] / 1000)
        player.do(f"screenshot {run.out / name}.png")


def view(run: Run) -> None:
    look(run, "view", run.size(256, 64), far=0)
    run.note_luanti("view")


def far(run: Run) -> None:
    look(run, "far", run.size(256, 64), far=run.size(4096, 512))
    run.note_luanti("view")


def wide(run: Run) -> None:
    look(run, "wide", run.size(512, 96), far=0)


def rejoin(run: Run) -> None:
    for visit in ("first_", "second_"):
        with over_the_forest(run, run.size(256, 64), far=0) as (player, _):
            run.note(visit, kb_in=player.do("stats")["bytes_in"] / 1000)
    require(run.result.figures["second_kb_in"] < run.result.figures["first_kb_in"], "the cache saved nothing")


def sprint(run: Run) -> None:
    seconds = run.size(30, 1)
    with over_the_forest(run, run.size(256, 64), far=run.size(4096, 512)) as (player, _):
        started = time.monotonic()
        work = player.do(SPRINT_LOOK, "record on", f"press forward+sprint {seconds}", "record off")
        took = time.monotonic() - started
        blocks = math.dist(place_of(player.do("pos")), FEET)
    # A player who is stuck makes no work.
    require(blocks > run.size(0.9 * SPRINT_BLOCKS_PER_SECOND * seconds, 1),
            f"the player came only {blocks:.0f} blocks in {seconds} s")
    run.note(blocks_per_second=blocks / took, frames=work["frames"],
             work_ms_p50=work["work_ms_p50"], work_ms_p99=work["work_ms_p99"])
