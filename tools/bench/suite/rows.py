"""The tables that the suite prints: which figure is in each row, what it is set beside, and its target."""
from dataclasses import dataclass

from land import VOLUMES


@dataclass(frozen=True)
class Row:
    benchmark: str
    key: str
    what: str
    unit: str = ""
    yardstick: str = ""  # The key of its figure. Less is better in every row that has one.
    times: float | None = None  # The least for the yardstick's figure divided by ours.
    at_most: float | None = None
    at_least: float | None = None

    def ratio(self, figures: dict[str, float]) -> float | None:
        ours, theirs = figures.get(self.key), figures.get(self.yardstick)
        return theirs / ours if ours and theirs else None

    def is_met(self, figures: dict[str, float]) -> bool | None:
        """None if there is no target, or no figure to hold to it."""
        ours, ratio = figures.get(self.key), self.ratio(figures)
        if self.times is not None and ratio is not None:
            return ratio >= self.times
        if self.at_most is not None and ours is not None:
            return ours <= self.at_most
        if self.at_least is not None and ours is not None:
            return ours >= self.at_least
        return None


def meshing(volume: str, kind: str, what: str, times: float) -> Row:
    return Row("mesh", f"{volume}_{kind}us_per_chunk", f"meshing a chunk {what}, terrain-{volume}", "µs",
               f"plain_{volume}_us_per_chunk", times=times)


def swarm_targets(benchmark: str, who: str, kb_per_second: float) -> list[Row]:
    return [
        Row(benchmark, "not_joined", f"{who}: did not join", at_most=0),
        Row(benchmark, "dropped", f"{who}: dropped", at_most=0),
        # A tick on the edge of the run may fall outside it.
        Row(benchmark, "ticks_per_second", f"{who}: ticks a second", at_least=19.95),
        Row(benchmark, "tick_ms_p99", f"{who}: tick, p99", "ms", at_most=50),
        Row(benchmark, "not_loaded", f"{who}: never had a whole view", at_most=0),
        Row(benchmark, "kb_per_second", f"{who}: to each, once loaded", "KB/s", at_most=kb_per_second),
    ]


def swarm_figures(benchmark: str, who: str) -> list[Row]:
    return [
        Row(benchmark, "tick_ms_p50", f"{who}: tick, median", "ms"),
        Row(benchmark, "tick_ms_max", f"{who}: tick, worst", "ms"),
        Row(benchmark, "joining_tick_ms_p99", f"{who}: tick, p99 with the joining", "ms"),
        Row(benchmark, "snapshots_per_second", f"{who}: snapshots a second, to each"),
        Row(benchmark, "player_updates_per_second", f"{who}: updates of other players a second, to each"),
        Row(benchmark, "edits_ok", f"{who}: confirmed edits"),
        Row(benchmark, "edit_ms_p99", f"{who}: from an edit to its answer, p99", "ms"),
        Row(benchmark, "chunks_loaded", f"{who}: chunks in memory"),
        Row(benchmark, "entities", f"{who}: creatures and dropped items"),
        Row(benchmark, "server_core_percent", f"{who}: the server's use of a core", "%"),
        Row(benchmark, "swarm_core_percent", f"{who}: the swarm's use of a core", "%"),
    ]


def of_each_volume(benchmark: str, key: str, what: str, unit: str = "") -> list[Row]:
    return [Row(benchmark, f"{volume}_{key}", f"{what}, terrain-{volume}", unit) for volume in VOLUMES]


def of_each_flood(key: str, what: str, unit: str) -> list[Row]:
    return [Row("flood", f"{shape}_{key}", f"a {shape} of water: {what}", unit) for shape in ("sheet", "cube")]


CROWD, HUDDLE = "1,000 bots, spread", "300 bots, close"
HANDOVER = "handover of 100 bots"
VIEW, FAR, WIDE = "view of 256", "with the far view", "view of 512"

TARGETS = [
    meshing("a", "", "without shading", 6),
    meshing("b", "", "without shading", 3.5),
    meshing("a", "shaded_", "with shading", 2),
    meshing("b", "shaded_", "with shading", 1.2),
    Row("codec", "a_bytes_per_chunk", "a chunk on disk and wire, terrain-a", "bytes", at_most=900),
    Row("codec", "b_bytes_per_chunk", "a chunk on disk and wire, terrain-b", "bytes", at_most=1250),
    Row("pregen", "cpu_ms_per_chunk", "generating and storing a chunk", "ms", "luanti_cpu_ms_per_chunk", times=20),
    Row("view", "fill_seconds", f"{VIEW}: from joining to a full picture", "s", "luanti_fill_seconds", times=5),
    Row("view", "frame_ms", f"{VIEW}: frame", "ms", "luanti_frame_ms", times=3),
    Row("view", "client_peak_mb", f"{VIEW}: memory", "MB", "luanti_client_peak_mb", at_most=300),
    Row("far", "frame_ms", f"{FAR}: frame", "ms", "luanti_frame_ms", times=1),
    Row("far", "client_peak_mb", f"{FAR}: memory", "MB", "luanti_client_peak_mb", at_most=500),
    Row("sprint", "work_ms_p99", "sprinting: a frame's work outside GL, p99", "ms", at_most=4),
    Row("crowd", "join_seconds", f"{CROWD}: until the last has joined", "s", at_most=60),
    *swarm_targets("crowd", CROWD, kb_per_second=20),
    Row("crowd", "server_peak_mb", f"{CROWD}: server memory", "MB", at_most=1000),
    *swarm_targets("huddle", HUDDLE, kb_per_second=60),
    Row("empty", "listen_seconds", "empty server: until it listens", "s", at_most=0.2),
    Row("empty", "server_peak_mb", "empty server: memory", "MB", at_most=20),
    Row("empty", "server_core_percent", "empty server: use of a core", "%", at_most=1),
    Row("handover", "seconds", f"{HANDOVER}: until all play again", "s", at_most=3),
    Row("handover", "dropped", f"{HANDOVER}: dropped", at_most=0),
    Row("handover", "lost_edits", f"{HANDOVER}: confirmed edits lost", at_most=0),
    Row("handover", "wrong_items", f"{HANDOVER}: items lost or doubled", at_most=0),
]

OTHERS = [
    *of_each_volume("mesh", "faces", "visible faces"),
    *of_each_volume("mesh", "quads", "quads without shading"),
    *of_each_volume("mesh", "shaded_quads", "quads with shading"),
    *of_each_volume("mesh", "light_us_per_chunk", "lighting a chunk from nothing", "µs"),
    *of_each_volume("codec", "encode_us_per_chunk", "encoding a chunk", "µs"),
    *of_each_volume("codec", "decode_us_per_chunk", "decoding a chunk, with its masks", "µs"),
    *of_each_volume("edit", "edit_ms_p50", "from an edit to its meshes, median", "ms"),
    *of_each_volume("edit", "edit_ms_p99", "from an edit to its meshes, p99", "ms"),
    *of_each_volume("edit", "edit_ms_max", "from an edit to its meshes, worst", "ms"),
    Row("pregen", "disk_bytes_per_chunk", "the world's file, for each generated chunk", "bytes"),
    Row("link", "seconds", "slow link: downloading a view of 384", "s"),
    Row("link", "kb_per_second", "slow link: rate, of 250", "KB/s"),
    Row("link", "snapshot_share", "slow link: share of snapshots that arrived"),
    Row("link", "chat_ms_p50", "slow link: chat there and back, median", "ms"),
    Row("link", "chat_ms_max", "slow link: chat there and back, worst", "ms"),
    Row("view", "whole_seconds", f"{VIEW}: from joining to all of it, also behind", "s"),
    Row("view", "chunks", f"{VIEW}: chunks"),
    Row("view", "kb_in", f"{VIEW}: download", "KB"),
    Row("view", "quads_drawn", f"{VIEW}: quads drawn"),
    Row("far", "fill_seconds", f"{FAR}: from joining to a full picture", "s"),
    Row("far", "whole_seconds", f"{FAR}: from joining to all of it, also behind", "s"),
    Row("far", "kb_in", f"{FAR}: download", "KB"),
    Row("far", "quads_drawn", f"{FAR}: quads drawn"),
    Row("wide", "frame_ms", f"{WIDE}: frame", "ms"),
    Row("wide", "client_peak_mb", f"{WIDE}: memory", "MB"),
    Row("rejoin", "first_kb_in", "download with an empty cache", "KB"),
    Row("rejoin", "second_kb_in", "download on coming back", "KB"),
    Row("sprint", "work_ms_p50", "sprinting: a frame's work outside GL, median", "ms"),
    Row("sprint", "blocks_per_second", "sprinting: blocks a second, of 24"),
    Row("sprint", "frames", "sprinting: frames"),
    *swarm_figures("crowd", CROWD),
    Row("huddle", "server_peak_mb", f"{HUDDLE}: server memory", "MB"),
    *swarm_figures("huddle", HUDDLE),
    *of_each_flood("tick_ms_p50", "tick, median", "ms"),
    *of_each_flood("tick_ms_p99", "tick, p99", "ms"),
    *of_each_flood("server_peak_mb", "server memory", "MB"),
    Row("handover", "listening_seconds", f"{HANDOVER}: until the standby listens", "s"),
    Row("handover", "edits_ok", f"{HANDOVER}: confirmed edits"),
    Row("handover", "unconfirmed_edits", f"{HANDOVER}: edits stored, but not confirmed"),
]

# The prefix and heading of each column of the table of the database's load.
LOAD_COLUMNS = [("stored_", "stored land"), ("new_", "new land"), ("several_", "stored land, 4 servers")]

# The key, heading and unit of each of its rows.
LOAD_ROWS = [
    ("players", "players in all", ""),
    ("edits", "edits a second, per 100 players", ""),
    ("new_chunks", "new chunks a second, per 100", ""),
    ("transactions", "transactions a second, per 100", ""),
    ("flushes", "flushes of the WAL a second, per 100", ""),
    ("statements", "statements a second, per 100", ""),
    ("rows", "rows read or written a second, per 100", ""),
    ("wal_kb", "WAL, per 100", "KB/s"),
    ("growth_kb", "growth on disk, per 100", "KB/s"),
    ("core_percent", "the database's use of a core, per 100", "%"),
    ("server_core_percent", "the servers' use of a core, per 100", "%"),
    ("connections", "connections of each server", ""),
    ("edit_ms_p99", "from an edit to its answer, p99", "ms"),
]

# The key, heading and unit of each column of the table that goes with the plot.
SCALE_COLUMNS = [
    ("players", "on", ""),
    ("join_seconds", "joining", "s"),
    ("ticks_per_second", "ticks a second", ""),
    ("tick_ms_p50", "tick, median", "ms"),
    ("tick_ms_p99", "tick, p99", "ms"),
    ("server_peak_mb", "memory", "MB"),
    ("kb_per_second", "to each", "KB/s"),
    ("server_core_percent", "server's core", "%"),
    ("swarm_core_percent", "swarm's core", "%"),
]


def scale_points(figures: dict[str, float]) -> dict[int, dict[str, float]]:
    """The figures of `scale`, by the count of bots."""
    points: dict[int, dict[str, float]] = {}
    for name, value in figures.items():
        bots, key = name.split("_", 1)
        points.setdefault(int(bots), {})[key] = value
    return points
