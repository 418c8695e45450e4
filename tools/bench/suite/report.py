"""Results as tables, which read well both in a terminal and as Markdown, and as JSON."""
import dataclasses
import json
import math
import re
from dataclasses import dataclass
from pathlib import Path

from rows import LOAD_COLUMNS, LOAD_ROWS, OTHERS, SCALE_COLUMNS, TARGETS, Row, scale_points
from run import Result


def amount(value: float, unit: str = "") -> str:
    """At least three significant digits, and a fourth from 10 to 20, where ticks a second lie."""
    size = abs(value)
    decimals = 0 if size >= 100 else 1 if size >= 20 else 2 if size >= 1 else 3
    text = f"{value:,.{decimals}f}"
    text = text.rstrip("0").rstrip(".") if decimals else text
    return text + unit if unit in ("", "%", "×") else f"{text} {unit}"


def table(headings: list[str], lines: list[list[str]]) -> str:
    """The first column is text, and the others are set to the right."""
    widths = [max(3, *map(len, column)) for column in zip(headings, *lines)]
    rule = ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])]
    return "\n".join(
        "| " + " | ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]) + " |"
        for line in (headings, rule, *lines))


def target_of(row: Row) -> str:
    if row.times is not None:
        return f"≥ {amount(row.times, '×')}"
    if row.at_least is not None:
        return f"≥ {amount(row.at_least, row.unit)}"
    if row.at_most is not None:
        return f"≤ {amount(row.at_most, row.unit)}" if row.at_most else "0"
    return ""


def missing_figures(name: str, result: Result) -> list[str]:
    """What the tables need of a benchmark that ran to its end, and did not get."""
    rows = [row for row in TARGETS + OTHERS if row.benchmark == name]
    keys = [row.key for row in rows] + [row.yardstick for row in rows if row.yardstick and not result.no_yardstick]
    if name == "database":
        keys += [prefix + key for prefix, _ in LOAD_COLUMNS for key, _, _ in LOAD_ROWS]
    return [key for key in keys if not 0 <= result.figures.get(key, math.nan) < math.inf]


@dataclass
class Report:
    machine: str
    brief: bool
    results: dict[str, Result]

    def is_met(self, row: Row) -> bool | None:
        result = self.results[row.benchmark]
        return None if self.brief or result.failed else row.is_met(result.figures)

    def cells(self, row: Row) -> list[str]:
        result = self.results[row.benchmark]
        ours, theirs = result.figures.get(row.key), result.figures.get(row.yardstick)
        ratio = row.ratio(result.figures)
        return [
            row.what,
            amount(ours, row.unit) if ours is not None else "skipped" if result.skipped else "failed",
            amount(theirs, row.unit) if theirs is not None else "not measured" if row.yardstick else "",
            amount(ratio, "×") if ratio else "",
            target_of(row),
            {True: "yes", False: "**no**", None: "?"}[self.is_met(row)],
        ]

    def table_of(self, rows: list[Row], columns: int) -> str:
        lines = [self.cells(row)[:columns] for row in rows if row.benchmark in self.results]
        return table(["what", "Hewn", "yardstick", "ratio", "target", "met"][:columns], lines) if lines else ""

    def scale_table(self) -> str:
        points = scale_points(self.results.get("scale", Result()).figures)
        lines = [[amount(bots), *(amount(point[key], unit) for key, _, unit in SCALE_COLUMNS)]
                 for bots, point in points.items()]
        return table(["bots", *(heading for _, heading, _ in SCALE_COLUMNS)], lines) if lines else ""

    def load_table(self) -> str:
        result = self.results.get("database", Result())
        if missing_figures("database", result):
            return ""
        lines = [[what, *(amount(result.figures[prefix + key], unit) for prefix, _ in LOAD_COLUMNS)]
                 for key, what, unit in LOAD_ROWS]
        return table(["what", *(heading for _, heading in LOAD_COLUMNS)], lines)

    def remarks(self) -> str:
        lines = ["- A brief run is tiny: its figures show only that each benchmark works."] if self.brief else []
        for name, result in self.results.items():
            causes = {"failed": result.failed, "was skipped": result.skipped,
                      "has no yardstick": "" if result.skipped else result.no_yardstick}
            lines += [f"- `{name}` {what}: {why}" for what, why in causes.items() if why]
        return "\n".join(lines)

    def sections(self) -> dict[str, str]:
        """Those that have something to show, by the name of their place in the docs."""
        sections = {"machine": self.machine, "others": self.table_of(OTHERS, 2), "scale": self.scale_table(),
                    "database": self.load_table(),
                    "targets": f"{self.table_of(TARGETS, 6)}\n\n{self.remarks()}".strip()}
        return {name: text for name, text in sections.items() if text}

    def markdown(self) -> str:
        return "\n\n".join(self.sections().values()) + "\n"

    def fill_in(self, page: str) -> str:
        """Replaces what lies between `<!-- bench NAME -->` and `<!-- end -->`."""
        sections = self.sections()
        return re.sub(r"(<!-- bench (\w+) -->\n).*?(<!-- end -->)",
                      lambda old: f"{old[1]}\n{sections[old[2]]}\n\n{old[3]}" if old[2] in sections else old[0],
                      page, flags=re.DOTALL)

    def save(self, path: Path) -> None:
        targets = []
        for row in TARGETS:
            if row.benchmark in self.results:
                figures = self.results[row.benchmark].figures
                targets.append({**dataclasses.asdict(row), "hewn": figures.get(row.key), "met": self.is_met(row),
                                "yardstick": figures.get(row.yardstick), "ratio": row.ratio(figures)})
        text = json.dumps({**dataclasses.asdict(self), "targets": targets}, indent=1, ensure_ascii=False)
        path.write_text(text + "\n", encoding="utf-8")

    @staticmethod
    def load(path: Path) -> "Report":
        saved = json.loads(path.read_text(encoding="utf-8"))
        results = {name: Result(**result) for name, result in saved["results"].items()}
        return Report(saved["machine"], saved["brief"], results)
