"""Benchmarks of chunks: meshing, coding, editing, generating and downloading them."""
import statistics
from pathlib import Path

from game import SEED
from programs import Json, require
from run import Run, Skipped

VOLUMES = ("a", "b")


def volume_path(run: Run, volume: str) -> Path:
    path = run.data / f"terrain/terrain-{volume}.raw.zst" if run.data else None
    if not path or not path.is_file():
        raise Skipped("HEWN_TEST_DATA names no folder with terrain/terrain-a.raw.zst and terrain-b.raw.zst")
    return path


def least_of(rounds: list[Json]) -> Json:
    return {key: min(figures[key] for figures in rounds) for key in rounds[0]}


def mesh(run: Run) -> None:
    run.result.no_yardstick = run.yardstick.why_no("plain_mesher.c")
    for volume in VOLUMES:
        path, ours, plain = volume_path(run, volume), [], []
        # They take turns, so that a slow spell of the machine falls on both.
        for _ in range(run.size(5, 1)):
            ours.append(run.box.answer(["hewn-bench", "mesh", path]))
            if not run.result.no_yardstick:
                plain.append(run.yardstick.plain_mesher(run.box, path))
                found, true = ours[-1]["faces"], plain[-1]["faces"]
                require(found == true, f"terrain-{volume} has {true} visible faces, and the mesher made {found}")
        run.note(f"{volume}_", **least_of(ours))
        if plain:
            run.note(f"plain_{volume}_", **least_of(plain))


def codec(run: Run) -> None:
    for volume in VOLUMES:
        run.note(f"{volume}_", **run.box.answer(["hewn-bench", "codec", volume_path(run, volume)]))


def edit(run: Run) -> None:
    for volume in VOLUMES:
        run.note(f"{volume}_", **run.box.answer(["hewn-bench", "edit", volume_path(run, volume)]))


def pregen(run: Run) -> None:
    half = run.size(256, 32)
    chunks = (2 * half) ** 2 * 192 // 32**3
    seconds = []
    for attempt in range(run.size(3, 1)):
        world = run.box.folder / f"world-{attempt}"
        made = run.box.answer(["hewn-world", "pregen", world, "--seed", SEED, "--json",
                               "--box", -half, -64, -half, half - 1, 127, half - 1])
        stored = run.box.answer(["hewn-world", "info", world, "--json"])["chunks"]
        require(made["chunks"] == chunks == stored, f"of {chunks} chunks, {stored} were stored")
        seconds.append(made["cpu_seconds"])
    run.note(chunks=chunks, cpu_ms_per_chunk=statistics.median(seconds) * 1000 / chunks,
             disk_bytes_per_chunk=(world / "world.sqlite").stat().st_size / chunks)
    run.note_luanti("gen")


def link(run: Run) -> None:
    run.note(**run.box.answer(["hewn-bench", "link", "--view-distance", run.size(384, 96)]))
