"""What each benchmark is given, and what it hands back."""
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from programs import Sandbox
from yardstick import Yardstick

T = TypeVar("T")


class Skipped(Exception):
    """Something from outside the project is missing."""


@dataclass
class Result:
    figures: dict[str, float] = field(default_factory=dict)
    failed: str = ""
    skipped: str = ""
    no_yardstick: str = ""  # Why the yardstick's figures are missing.


@dataclass
class Run:
    box: Sandbox
    yardstick: Yardstick
    data: Path | None
    out: Path
    brief: bool
    result: Result = field(default_factory=Result)

    def size(self, full: T, brief: T) -> T:
        return brief if self.brief else full

    def note(self, prefix: str = "", /, **fields: object) -> None:
        """Keeps those that are numbers."""
        self.result.figures.update({prefix + key: value for key, value in fields.items()
                                    if isinstance(value, (int, float))})

    def note_luanti(self, what: str) -> None:
        self.result.no_yardstick = "a brief run leaves Luanti out" if self.brief else self.yardstick.why_no_luanti()
        if not self.result.no_yardstick:
            self.note("luanti_", **self.yardstick.luanti(self.box, what))
