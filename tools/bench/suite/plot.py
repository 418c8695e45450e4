"""Tick time and memory against the count of players, as an SVG."""
import math
from dataclasses import dataclass

from report import amount

WIDTH, HEIGHT = 880, 340
PANEL_WIDTH, TOP, BOTTOM = 300, 56, 280
TICK_BUDGET_MS = 50

# It brings its own background, so it stays readable where the page and the system disagree about the theme.
STYLE = """
text { font: 13px sans-serif; fill: #424a53 }
.title { font-size: 15px; font-weight: bold; fill: #1f2328 }
.paper { fill: #ffffff }
.grid { stroke: #d8dee4 }
.budget { stroke: #6e7781; stroke-dasharray: 5 4 }
polyline { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round }
circle, g text { fill: currentColor }
.usual { color: #0969da }
.worst { color: #bc4c00 }
@media (prefers-color-scheme: dark) {
  text { fill: #b1bac4 }
  .title { fill: #f0f6fc }
  .paper { fill: #0d1117 }
  .grid { stroke: #30363d }
  .budget { stroke: #8b949e }
  .usual { color: #58a6ff }
  .worst { color: #f0883e }
}
"""


@dataclass
class Line:
    key: str
    label: str
    style: str


def marks_to(highest: float) -> list[float]:
    """At most six round numbers, from 0 to `highest` or above."""
    power = 10.0 ** math.floor(math.log10(max(highest, 1) / 5))
    step = next(power * times for times in (1, 2, 5, 10) if 5 * power * times >= highest)
    return [step * i for i in range(math.ceil(max(highest, 1) / step) + 1)]


def text(x: float, y: float, words: str, anchor: str = "start", style: str = "") -> str:
    attributes = f' class="{style}"' if style else ""
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{attributes}>{words}</text>'


def panel(left: int, title: str, points: list[dict[str, float]], lines: list[Line], budget: float = 0) -> list[str]:
    """`lines` come lowest first."""
    across = marks_to(max(point["players"] for point in points))
    up = marks_to(max(budget, *(point[line.key] for point in points for line in lines)))
    right = left + PANEL_WIDTH

    def x_of(players: float) -> float:
        return left + PANEL_WIDTH * players / across[-1]

    def y_of(value: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * value / up[-1]

    def rule(value: float, style: str) -> str:
        return f'<path class="{style}" d="M{left} {y_of(value):.1f}H{right}"/>'

    parts = [text(left - 40, 30, title, style="title"), text((left + right) / 2, BOTTOM + 44, "players", "middle")]
    parts += [text(x_of(mark), BOTTOM + 22, amount(mark), "middle") for mark in across]
    for mark in up:
        parts += [rule(mark, "grid"), text(left - 8, y_of(mark) + 4, amount(mark), "end")]
    if budget:
        parts += [rule(budget, "budget"), text(left + 4, y_of(budget) - 6, f"one tick: {amount(budget, 'ms')}")]
    label_y = math.inf
    for line in lines:
        places = [(x_of(point["players"]), y_of(point[line.key])) for point in points]
        label_y = min(places[-1][1] + 4, label_y - 16)
        parts += [
            f'<g class="{line.style}">',
            '<polyline points="{}"/>'.format(" ".join(f"{x:.1f},{y:.1f}" for x, y in places)),
            *(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5"/>' for x, y in places),
            text(places[-1][0] + 9, label_y, line.label.format(amount(points[-1][line.key]))),
            "</g>",
        ]
    return parts


def draw(points: list[dict[str, float]]) -> str:
    """Each point stands at the count of players who were on, which may be fewer than were asked."""
    points = sorted(points, key=lambda point: point["players"])
    ticks = [Line("tick_ms_p50", "median {}", "usual"), Line("tick_ms_p99", "p99 {}", "worst")]
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}">',
        "<title>The server's tick time and peak memory, by the count of players</title>",
        f"<style>{STYLE}</style>",
        f'<rect class="paper" width="{WIDTH}" height="{HEIGHT}" rx="6"/>',
        *panel(56, "Tick time, ms", points, ticks, TICK_BUDGET_MS),
        *panel(516, "Peak memory, MB", points, [Line("server_peak_mb", "{}", "usual")]),
        "</svg>\n",
    ])
