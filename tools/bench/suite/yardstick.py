"""What Hewn is compared with: a plain mesher and Luanti, driven by two files outside the project."""
import os
import sys
from pathlib import Path

from programs import Json, Sandbox

LUANTI_PROGRAMS = ("/usr/lib/minetest/minetestserver", "/usr/games/minetest")
LUANTI_SECONDS = 400


class Yardstick:
    def __init__(self, data: Path | None) -> None:
        self.folder = data.parent / "yardstick" if data else None
        self.luanti_figures: dict[str, Json] = {}

    def why_no(self, name: str) -> str:
        found = self.folder and (self.folder / name).is_file()
        return "" if found else f"there is no yardstick/{name} beside the folder that HEWN_TEST_DATA names"

    def why_no_luanti(self) -> str:
        installed = all(os.access(path, os.X_OK) for path in LUANTI_PROGRAMS)
        return self.why_no("luanti.py") or ("" if installed else "minetest and minetest-server are not installed")

    def luanti(self, box: Sandbox, what: str) -> Json:
        """Measures `gen` or `view` once, however many benchmarks ask."""
        assert self.folder
        if what not in self.luanti_figures:
            command = [sys.executable, self.folder / "luanti.py", what]
            self.luanti_figures[what] = box.answer(command, LUANTI_SECONDS)
        return self.luanti_figures[what]

    def plain_mesher(self, box: Sandbox, volume: Path) -> Json:
        assert self.folder
        program = box.folder / "plain_mesher"
        if not program.exists():
            box.run(["cc", "-O2", self.folder / "plain_mesher.c", "-o", program])
        return box.answer(["sh", "-c", 'zstd -dc "$1" | "$2"', "sh", volume, program])
