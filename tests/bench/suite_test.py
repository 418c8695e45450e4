"""How the benchmark suite judges, reports and cleans up. Nothing here measures."""
import re
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

import machine
import plot
from programs import Failure, Sandbox
from report import Report, missing_figures
from run import Result
from screen import filled_at

PREGEN = {"cpu_ms_per_chunk": 0.5, "disk_bytes_per_chunk": 1000}


def cells(result: Result, benchmark: str, what: str, brief: bool = False) -> list[str]:
    lines = Report("", brief, {benchmark: result}).sections()["targets"].split("\n")
    return [cell.strip() for cell in next(line for line in lines if what in line).split("|")[2:-1]]


class Judging(unittest.TestCase):
    def test_a_ratio_is_met_from_its_target_up(self) -> None:
        for luanti, ratio, met in ((10, "20×", "yes"), (9.9, "19.8×", "**no**")):
            result = Result({**PREGEN, "luanti_cpu_ms_per_chunk": luanti})
            self.assertEqual(cells(result, "pregen", "generating"), ["0.5 ms", f"{luanti} ms", ratio, "≥ 20×", met])

    def test_a_limit_is_held_to_our_figure_and_not_to_the_ratio(self) -> None:
        for megabytes, met in ((300, "yes"), (301, "**no**")):
            result = Result({"client_peak_mb": megabytes, "luanti_client_peak_mb": 900})
            self.assertEqual(cells(result, "view", "memory")[-1], met)

    def test_a_slow_tick_rate_or_one_dropped_bot_misses(self) -> None:
        for rate, dropped, met in ((20, 0, "yes"), (19.9, 1, "**no**")):
            result = Result({"ticks_per_second": rate, "dropped": dropped})
            for what in ("ticks a second", "dropped"):
                self.assertEqual(cells(result, "crowd", what)[-1], met)

    def test_nothing_is_met_without_its_yardstick_or_in_a_brief_or_failed_run(self) -> None:
        self.assertEqual(cells(Result(PREGEN), "pregen", "generating"), ["0.5 ms", "not measured", "", "≥ 20×", "?"])
        self.assertEqual(cells(Result({"dropped": 0}), "crowd", "dropped", brief=True)[-1], "?")
        self.assertEqual(cells(Result({"dropped": 0}, failed="why"), "crowd", "dropped")[-1], "?")

    def test_a_figure_is_missing_if_absent_or_no_number(self) -> None:
        self.assertEqual(missing_figures("pregen", Result(PREGEN, no_yardstick="why")), [])
        self.assertIn("luanti_cpu_ms_per_chunk", missing_figures("pregen", Result(PREGEN)))
        broken = Result({"cpu_ms_per_chunk": float("nan")}, no_yardstick="why")
        self.assertEqual(missing_figures("pregen", broken), list(PREGEN))

    def test_a_view_is_full_at_the_first_picture_within_a_hundredth_of_the_last(self) -> None:
        final = bytes(range(50, 250))
        self.assertEqual(filled_at([(1, bytes(3) + final[3:]), (2, bytes(2) + final[2:]), (3, final)]), 2)
        self.assertRaises(Failure, filled_at, [(1, bytes(200))])


class Reporting(unittest.TestCase):
    def test_saved_results_read_back_the_same(self) -> None:
        report = Report("a machine", False, {"pregen": Result(PREGEN), "mesh": Result(skipped="why")})
        with tempfile.NamedTemporaryFile() as file:
            report.save(Path(file.name))
            self.assertEqual(Report.load(Path(file.name)), report)

    def test_a_processor_with_a_vague_name_is_told_apart(self) -> None:
        for name, shown in (("Xeon", "Xeon (family 6, model 207, 2.1 GHz)"),
                            ("Xeon @ 2.00GHz", "Xeon @ 2.00GHz (family 6, model 207)")):
            with tempfile.NamedTemporaryFile("w") as file:
                file.write(f"cpu family\t: 6\nmodel\t\t: 207\nmodel name\t: {name}\ncpu MHz\t\t: 2100.000\n")
                file.flush()
                self.assertEqual(machine.processor_in(file.name), shown)

    def test_a_page_changes_only_where_there_are_new_results(self) -> None:
        page = "a\n<!-- bench machine -->\n{}<!-- end -->\nb\n<!-- bench scale -->\nkept\n<!-- end -->\n"
        self.assertEqual(Report("new", False, {}).fill_in(page.format("old\n")), page.format("\nnew\n\n"))

    def test_the_plot_keeps_each_point_within_its_axes(self) -> None:
        for top in (0.3, 50, 51, 4999):
            figures = {"tick_ms_p50": top / 9, "tick_ms_p99": top, "server_peak_mb": top}
            picture = plot.draw([{"players": players, **figures} for players in (1730, 100)])
            ElementTree.fromstring(picture)
            heights = [float(y) for y in re.findall(r'cy="([^"]*)"', picture)]
            self.assertEqual([plot.TOP <= y <= plot.BOTTOM for y in heights], [True] * 6)


class Programs(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.box = Sandbox(Path(folder.name), Path(folder.name))

    def test_a_program_is_stopped_when_the_suite_is(self) -> None:
        with self.assertRaises(SystemExit), self.box.start(["sleep", 60]) as program:
            sys.exit()
        self.assertEqual(program.process.returncode, -15)

    def test_each_wrong_answer_is_a_failure_that_names_its_cause(self) -> None:
        for script, cause in (("echo broken >&2", "without an answer; broken"), ("echo 7", "said 7"),
                              ("echo '{\"ok\":false}'", "false"), ("echo {}; exit 3", "status 3")):
            self.assertRaisesRegex(Failure, cause, self.box.answer, ["sh", "-c", script])
        self.assertRaisesRegex(Failure, "did not answer", self.box.answer, ["sleep", 60], 0.01)
        self.assertRaisesRegex(Failure, "cannot start", self.box.answer, ["hewn-absent"])


if __name__ == "__main__":
    unittest.main()
