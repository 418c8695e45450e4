"""Measures Hewn against its targets, beside the yardsticks. docs/performance.md has the method."""
import argparse
import os
import signal
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import hosting
import land
import machine
import network
import plot
import view
from programs import Failure, Sandbox, require
from report import Report, missing_figures
from rows import scale_points
from run import Result, Run, Skipped
from yardstick import Yardstick

DOCS = Path(__file__).resolve().parents[3] / "docs"
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

BENCHMARKS: dict[str, tuple[Callable[[Run], None], str]] = {
    "mesh": (land.mesh, "meshing and lighting two volumes, beside the plain mesher"),
    "codec": (land.codec, "the size of a chunk, and coding it"),
    "edit": (land.edit, "from an edit to its light and meshes"),
    "pregen": (land.pregen, "generating and storing land, beside Luanti"),
    "link": (land.link, "a download over a slow link"),
    "view": (view.view, "filling and drawing a view of 256 blocks, beside Luanti"),
    "far": (view.far, "the same with the far view at 4,096 blocks"),
    "wide": (view.wide, "a view of 512 blocks"),
    "rejoin": (view.rejoin, "what the chunk cache saves a returning player"),
    "sprint": (view.sprint, "the main thread's work while flying into new land"),
    "crowd": (hosting.crowd, "1,000 bots within 1,000 blocks of the spawn point"),
    "huddle": (hosting.huddle, "300 bots within 24 blocks of it"),
    "empty": (hosting.empty, "a server with no players"),
    "flood": (hosting.flood, "a server with a great deal of water"),
    "handover": (network.handover, "100 bots pass from a server to its standby"),
    "database": (network.load, "what 100 and 400 bots ask of PostgreSQL"),
    "scale": (hosting.scale, "100 to 2,000 bots, and their plot; runs only if named, or with --brief"),
}


def read_arguments() -> argparse.Namespace:
    listing = "\n".join(f"  {name:10}{what}" for name, (_, what) in BENCHMARKS.items())
    parser = argparse.ArgumentParser(prog="bench", description=__doc__, epilog=f"benchmarks:\n{listing}",
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="BENCHMARK", help="default: all but scale")
    parser.add_argument("--brief", action="store_true", help="run at a tiny scale, to check that all works")
    parser.add_argument("--amend", action="store_true",
                        help="keep the last results, and run only the named benchmarks again")
    parser.add_argument("--docs", action="store_true", help="put the tables and the plot into the docs")
    parser.add_argument("--build", type=Path, default=Path("build"), metavar="DIR", help="default: build")
    parser.add_argument("--out", type=Path, metavar="DIR",
                        help="for the results; default: bench, or bench-brief, in the build folder")
    arguments = parser.parse_intermixed_args()
    for name in arguments.names:
        if name not in BENCHMARKS:
            parser.error(f"there is no benchmark \"{name}\"; choose from {', '.join(BENCHMARKS)}")
    if not arguments.names and not arguments.amend:
        arguments.names = [name for name in BENCHMARKS if name != "scale" or arguments.brief]
    if arguments.docs and arguments.brief:
        parser.error("the figures of a brief run do not belong in the docs")
    arguments.out = (arguments.out or arguments.build / ("bench-brief" if arguments.brief else "bench")).resolve()
    return arguments


def measure(name: str, arguments: argparse.Namespace, data: Path | None, yardstick: Yardstick) -> Result:
    # Worlds lie beside the results, because /tmp may be memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=arguments.out) as folder:
        box = Sandbox(Path(folder), arguments.build.resolve() / "bin")
        run = Run(box, yardstick, data, arguments.out, arguments.brief)
        try:
            BENCHMARKS[name][0](run)
            missing = missing_figures(name, run.result)
            require(not missing, f"it gave no figure for {', '.join(missing)}")
        except Skipped as why:
            run.result.skipped = str(why)
        except Failure as why:
            run.result.failed = str(why)
        except KeyError as field:
            run.result.failed = f"an answer had no field {field}"
        return run.result


def earlier_report(arguments: argparse.Namespace) -> Report:
    path = arguments.out / "results.json"
    try:
        report = Report.load(path)
    except (OSError, ValueError, KeyError, TypeError) as error:
        sys.exit(f"bench: cannot amend {path}: {error}; run without --amend first")
    if report.brief != arguments.brief:
        sys.exit(f"bench: {path} is of a {'brief' if report.brief else 'full'} run, and this is not")
    return report


def publish(report: Report, arguments: argparse.Namespace) -> None:
    (arguments.out / "results.md").write_text(report.markdown(), encoding="utf-8")
    if points := scale_points(report.results.get("scale", Result()).figures):
        for folder in [arguments.out, DOCS] if arguments.docs else [arguments.out]:
            (folder / "scale.svg").write_text(plot.draw(list(points.values())), encoding="utf-8")
    for page in [DOCS / "performance.md", DOCS / "hosting.md"] if arguments.docs else []:
        page.write_text(report.fill_in(page.read_text(encoding="utf-8")), encoding="utf-8")
    print(report.markdown(), end="")
    print(f"\nThe results are in {arguments.out}.", file=sys.stderr)


def unwind(number: int, _frame: object) -> None:
    """Stops all that was started, by way of each `with`. A second signal must not cut that short."""
    for other in STOP_SIGNALS:
        signal.signal(other, signal.SIG_IGN)
    sys.exit(f"bench: stopped by {signal.Signals(number).name}")


def main() -> int:
    arguments = read_arguments()
    for number in STOP_SIGNALS:
        signal.signal(number, unwind)
    data = Path(os.environ["HEWN_TEST_DATA"]).resolve() if os.environ.get("HEWN_TEST_DATA") else None
    yardstick = Yardstick(data)
    report = earlier_report(arguments) if arguments.amend else Report(machine.describe(), arguments.brief, {})
    try:
        arguments.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        sys.exit(f"bench: cannot make {arguments.out}: {error.strerror}")
    started = time.monotonic()
    for name in arguments.names:
        print(f"{name} (at {time.monotonic() - started:.0f} s)", file=sys.stderr)
        report.results[name] = measure(name, arguments, data, yardstick)
        report.save(arguments.out / "results.json")
    publish(report, arguments)
    return int(any(result.failed for result in report.results.values()))


if __name__ == "__main__":
    sys.exit(main())
