"""Benchmarks of the server: empty, flooded, and under swarms of bots."""
import statistics
import sys
import time

from game import playing, serving
from programs import Failure, require
from run import Run

JOIN_SECONDS_MAX = 120


def watch_swarm(run: Run, bots: int, spawn_radius: int, steady_seconds: float) -> dict[str, float]:
    """The steady run starts when the last bot has joined, or has had its time to."""
    world = f"world-{bots}-{steady_seconds}"
    with serving(run.box, world, max_players=bots, max_per_address=0, spawn_radius=spawn_radius) as server:
        started = time.monotonic()
        # The swarm is stopped by a signal. Its own limit is there in case the suite cannot send one.
        with run.box.start(["hewn-bot", "--connect", server.address, "--swarm", bots, "--view-distance",
                            run.size(128, 64), "--seconds", JOIN_SECONDS_MAX + steady_seconds + 60]) as swarm:
            server.await_players(bots, swarm, JOIN_SECONDS_MAX, poll_seconds=0.2)
            joined, server_cpu, swarm_cpu = time.monotonic(), server.program.cpu_seconds(), swarm.cpu_seconds()
            time.sleep(steady_seconds)
            seconds = time.monotonic() - joined
            steady, whole = server.status(seconds), server.status(time.monotonic() - started)
            figures = {
                "join_seconds": joined - started,
                "joining_tick_ms_p99": whole["tick_ms_p99"],
                "server_peak_mb": server.program.peak_mb(),
                "server_core_percent": 100 * (server.program.cpu_seconds() - server_cpu) / seconds,
                "swarm_core_percent": 100 * (swarm.cpu_seconds() - swarm_cpu) / seconds,
            }
            swarm.process.terminate()
            tally = swarm.parse(swarm.line())
            swarm.await_success()
    for key in ("players", "chunks_loaded", "entities", "ticks_per_second", "tick_ms_p50", "tick_ms_p99",
                "tick_ms_max"):
        figures[key] = steady[key]
    for key in ("dropped", "edits_ok", "edit_ms_p99", "snapshots_per_second", "player_updates_per_second"):
        figures[key] = tally[key]
    figures.update(not_joined=bots - tally["joined"], not_loaded=bots - tally["loaded"],
                   kb_per_second=tally["bytes_per_second"] / 1000)
    return figures


def under_swarm(run: Run, bots: int, spawn_radius: int, steady_seconds: float) -> dict[str, float]:
    """A full run reports what it saw. A brief one demands that all works, and gives a slow machine more time."""
    if not run.brief:
        return watch_swarm(run, bots, spawn_radius, steady_seconds)
    for times in (1, 4, 16):
        figures = watch_swarm(run, bots, spawn_radius, times * steady_seconds)
        require(not figures["dropped"], f"{figures['dropped']} of {bots} bots were dropped")
        if not figures["not_loaded"] and figures["ticks_per_second"] and figures["kb_per_second"]:
            return figures
    raise Failure(f"the bots did not all come to play: {figures}")


def crowd(run: Run) -> None:
    run.note(**under_swarm(run, run.size(1000, 8), run.size(1000, 100), run.size(45, 1.5)))


def huddle(run: Run) -> None:
    run.note(**under_swarm(run, run.size(300, 8), 24, run.size(40, 1.5)))


def scale(run: Run) -> None:
    for bots in run.size((100, 250, 500, 1000, 1500, 2000), (2, 6)):
        print(f"  {bots} bots", file=sys.stderr)
        run.note(f"{bots}_", **under_swarm(run, bots, run.size(1000, 100), run.size(20, 0.5)))


def empty(run: Run) -> None:
    starts = []
    for attempt in range(run.size(5, 1)):
        started = time.monotonic()
        with serving(run.box, f"world-{attempt}"):
            starts.append(time.monotonic() - started)
    with serving(run.box) as server:
        started, cpu_before = time.monotonic(), server.program.cpu_seconds()
        time.sleep(run.size(10, 0.3))
        run.note(listen_seconds=statistics.median(starts), server_peak_mb=server.program.peak_mb(),
                 server_core_percent=100 * (server.program.cpu_seconds() - cpu_before) / (time.monotonic() - started))


def flood(run: Run) -> None:
    half, seconds = run.size((128, 10), (8, 0.3))
    last = 4 * half - 1
    fills = {"sheet_": f"{-half} 20 {-half} {half - 1} 20 {half - 1}",
             "cube_": f"1024 64 1024 {1024 + last} {64 + last} {1024 + last}"}
    with serving(run.box, generator="flat") as server, playing(run.box, server, ["hewn-bot"]) as player:
        player.do("wait")
        for name, box in fills.items():
            server.command(f"fill {box} base:water")
            time.sleep(seconds)
            status = server.status(seconds)
            run.note(name, tick_ms_p50=status["tick_ms_p50"], tick_ms_p99=status["tick_ms_p99"],
                     server_peak_mb=server.program.peak_mb())
