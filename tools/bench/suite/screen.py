"""A screen of Xvfb's, watched as the yardstick watches Luanti's."""
import contextlib
import mmap
import time
from collections.abc import Iterator

from programs import Sandbox, require

SAMPLE_SECONDS = 0.1

Picture = bytes


def share_alike(one: Picture, other: Picture) -> float:
    return sum(abs(a - b) <= 8 for a, b in zip(one, other)) / len(one)


def filled_at(samples: list[tuple[float, Picture]]) -> float:
    """When the picture first matched the last one in 99% of its pixels."""
    final = samples[-1][1]
    require(len(set(final)) > 32, "the last picture is blank")
    return next(at for at, picture in samples if share_alike(picture, final) >= 0.99)


class Screen:
    def __init__(self, display: str, pixels: mmap.mmap, width: int, height: int) -> None:
        self.pixels = pixels
        # The yardstick leaves out the top 140 rows of 720, where Luanti's chat is.
        self.watched_bytes = 4 * width * (height - height * 140 // 720)
        self.samples: list[tuple[float, Picture]] = []
        self.environment = {"DISPLAY": f":{display}", "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}

    def sample(self) -> None:
        """Keeps the green of every 61st pixel."""
        self.samples.append((time.monotonic(), self.pixels[1 - self.watched_bytes::4 * 61]))

    def sample_if_due(self) -> None:
        if not self.samples or time.monotonic() - self.samples[-1][0] >= SAMPLE_SECONDS:
            self.sample()


@contextlib.contextmanager
def showing(box: Sandbox, width: int, height: int) -> Iterator[Screen]:
    with box.start(["Xvfb", "-displayfd", 1, "-screen", 0, f"{width}x{height}x24", "-fbdir", box.folder,
                    "-nolisten", "tcp", "-noreset"]) as xvfb:
        display = xvfb.line()
        with open(box.folder / "Xvfb_screen0", "rb") as file:
            with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as pixels:
                yield Screen(display, pixels, width, height)
