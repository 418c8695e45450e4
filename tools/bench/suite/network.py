"""Benchmarks of servers that keep their worlds in PostgreSQL."""
import contextlib
import sys
import time
from collections.abc import Iterator

import postgres
from game import SEED, Server, serving, starting
from postgres import Postgres
from programs import PATIENCE_SECONDS, Json, Program, require
from run import Run

# A swarm is stopped by a signal. Its own limit is there in case the suite cannot send one.
SWARM_SECONDS = 900

# No bot finds, uses or places this, so all that exist were handed out.
KEEPSAKE = "base:iron_helmet"


@contextlib.contextmanager
def swarming(run: Run, server: Server, bots: int, explores: bool = False) -> Iterator[Program]:
    # Bots that are told to stay run away from where they joined.
    with run.box.start(["hewn-bot", "--connect", server.address, "--swarm", bots, "--view-distance", run.size(128, 64),
                        "--seconds", SWARM_SECONDS, *(["--stay", 4 * SWARM_SECONDS] if explores else [])]) as swarm:
        require(server.await_players(bots, swarm, PATIENCE_SECONDS, poll_seconds=0.1), "the bots did not all join")
        yield swarm


def disband(swarm: Program) -> Json:
    swarm.process.terminate()
    tally = swarm.parse(swarm.line())
    swarm.await_success()
    return tally


def stored_edits(database: Postgres, schema: str) -> float:
    return database.number(f"SELECT count(*) FROM {schema}.journal WHERE actor_key IS NOT NULL")


def wrong_keepsakes(database: Postgres, schema: str, expected: int) -> float:
    """Items are stored by name. Those of a bot that has died are in its grave."""
    tables = " UNION ALL ".join(f"SELECT data FROM {table}"
                                for table in ("hewn.bags", f"{schema}.block_data", f"{schema}.entities"))
    return abs(expected - database.number(
        f"SELECT count(*) FROM ({tables}) AS stored, regexp_matches(encode(data, 'escape'), '{KEEPSAKE}', 'g')"))


def hand_out_keepsakes(server: Server) -> None:
    names = server.player_names()
    for name in names:
        server.program.send(f"give {name} {KEEPSAKE}")
    for name in names:
        server.await_line("ok")


def handover(run: Run) -> None:
    """The clock runs from the SIGTERM to the first server."""
    bots, seconds = run.size((100, 10), (4, 0.5))
    settings = {"name": "world", "max_players": bots, "max_per_address": 0, "spawn_radius": run.size(300, 24)}
    with postgres.running(run.box) as database, starting(run.box, "first", database.url, **settings) as first:
        first.await_listening()
        with starting(run.box, "second", database.url, **settings) as second, swarming(run, first, bots) as swarm:
            second.await_line("standing by")
            time.sleep(seconds)
            hand_out_keepsakes(first)
            started = time.monotonic()
            first.program.process.terminate()
            second.await_listening()
            listening = time.monotonic()
            require(second.await_players(bots, swarm, PATIENCE_SECONDS, poll_seconds=0.02), "not all came back")
            joined = time.monotonic()
            first.program.await_success()
            time.sleep(seconds / 2)
            tally = disband(swarm)
            second.command("stop")
        schema = database.schema_of("world")
        surplus = stored_edits(database, schema) - tally["edits_ok"]
        wrong_items = wrong_keepsakes(database, schema, bots)
    run.note(seconds=max(joined - started, tally["away_seconds_max"]), listening_seconds=listening - started,
             joined_seconds=joined - started, dropped=tally["dropped"], edits_ok=tally["edits_ok"],
             lost_edits=max(0, -surplus), unconfirmed_edits=max(0, surplus), wrong_items=wrong_items)
    require(surplus >= 0 and not wrong_items and not tally["dropped"], "something was lost")
    require(tally["reconnects"] >= bots, "not all came to play again")


def totals(database: Postgres, servers: dict[str, Server]) -> dict[str, float]:
    schemas = [database.schema_of(world) for world in servers]
    return {**database.totals(),
            "edits": sum(stored_edits(database, schema) for schema in schemas),
            "new_chunks": sum(database.number(f"SELECT count(*) FROM {schema}.chunks") for schema in schemas),
            "server_core_percent": 100 * sum(server.program.cpu_seconds() for server in servers.values())}


def watch_load(run: Run, database: Postgres, worlds: list[str], spawn_radius: int, explores: bool) -> dict[str, float]:
    """Each world has a server and a swarm. The rates are of the time after all have joined and have their views."""
    bots, settling_seconds, steady_seconds = run.size((100, 6, 20), (2, 0.2, 1))
    print(f"  {len(worlds)} × {bots} bots on {'new' if explores else 'stored'} land", file=sys.stderr)
    with contextlib.ExitStack() as stack:
        servers = {world: stack.enter_context(serving(run.box, world, database.url, name=world, max_players=bots,
                                                      max_per_address=0, spawn_radius=spawn_radius))
                   for world in worlds}
        swarms = [stack.enter_context(swarming(run, server, bots, explores)) for server in servers.values()]
        time.sleep(settling_seconds)
        # Each page's first change after a checkpoint is logged whole, so this is the costliest time for the WAL.
        database.sql("CHECKPOINT; SELECT 1")
        before, started, cpu_before = totals(database, servers), time.monotonic(), database.cpu_seconds()
        time.sleep(steady_seconds)
        cpu_seconds, after = database.cpu_seconds() - cpu_before, totals(database, servers)
        hundred_player_seconds = (time.monotonic() - started) * bots * len(worlds) / 100
        connections = database.number("SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'")
        tallies = [disband(swarm) for swarm in swarms]
    require(not any(tally["dropped"] for tally in tallies), "bots were dropped")
    return {**{key: max(after[key] - before[key], 0) / hundred_player_seconds for key in after},
            "core_percent": 100 * max(0, cpu_seconds) / hundred_player_seconds, "players": bots * len(worlds),
            "connections": connections / len(worlds), "edit_ms_p99": max(tally["edit_ms_p99"] for tally in tallies)}


def load(run: Run) -> None:
    spawn_radius, reach = run.size((200, 447), (8, 31))
    worlds = [f"stored-{number}" for number in range(run.size(4, 2))]
    with postgres.running(run.box) as database:
        for world in worlds:
            run.box.run(["hewn-world", "pregen", database.url, "--name", world, "--seed", SEED,
                         "--box", -reach, -64, -reach, reach, 127, reach])
        database.sql("VACUUM ANALYZE; SELECT 1")
        run.note("stored_", **watch_load(run, database, worlds[:1], spawn_radius, explores=False))
        run.note("new_", **watch_load(run, database, ["new"], run.size(3000, 8), explores=True))
        run.note("several_", **watch_load(run, database, worlds, spawn_radius, explores=False))
