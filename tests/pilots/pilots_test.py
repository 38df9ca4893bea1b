"""The starters fly, and each exercise's grader tells right answers from wrong ones."""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
import sys
import unittest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

GAME = os.environ["TOROIDS_PROGRAM"]
PILOTS = Path(__file__).resolve().parents[2] / "pilots"
EXERCISES = PILOTS / "exercises"
FIFTY_SEEDS = range(1, 51)


def program(*words: str | Path) -> str:
    return "exec:" + shlex.join(map(str, words))


def python(file: Path) -> str:
    """-S starts it sooner, and shows that it needs only the standard library."""
    return program(sys.executable, "-S", file)


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        folder = TemporaryDirectory(prefix="toroids test ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_here(self, *words: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run(words, cwd=self.folder, capture_output=True, text=True, check=False)

    def grade(self, *words: str) -> subprocess.CompletedProcess[str]:
        grader = EXERCISES / "grader/grade.py"
        return self.run_here(sys.executable, "-B", grader, *words, "--game", GAME)

    def expect_failures(self, exercise: str, pilot: str, seeds: range, checks: list[str]) -> None:
        """Exactly these checks fail."""
        report = self.grade(exercise, pilot, "--seed", str(seeds.start), "--seeds", str(len(seeds)))
        failed = re.findall(r"^FAIL  (.*?)  ", report.stdout, re.MULTILINE)
        self.assertEqual(failed, checks, report.stdout + report.stderr)
        self.assertEqual((report.returncode, report.stderr), (1 if checks else 0, ""))
        self.assertNotIn("warning", report.stdout)

    def replays(self) -> list[Path]:
        return sorted(self.folder.glob("failures/*.replay"))

    def changed(self, answer: Path, edits: dict[str, str]) -> str:
        """Return a pilot that is a model answer with a mistake."""
        text = answer.read_text()
        for old, new in edits.items():
            self.assertIn(old, text)
            text = text.replace(old, new)
        (self.folder / "my pilot.py").write_text(text)
        return "my pilot.py"


class Starters(InFolder):
    def fly(self, pilot: str, level: str, seconds: int) -> tuple[Any, list[Any]]:
        options = ["--pilot", pilot, "--seconds", str(seconds), "--events", "log"]
        sim = self.run_here(GAME, "sim", level, *options)
        self.assertEqual((sim.returncode, sim.stderr), (0, ""))
        events = (self.folder / "log").read_text().splitlines()
        return json.loads(sim.stdout), [json.loads(line) for line in events]

    def expect_plays(self, pilot: str) -> None:
        result, events = self.fly(pilot, "campaign/01", 200)
        self.assertEqual(result["outcome"], "cleared")
        self.assertLessEqual({"pickup", "upgrade"}, {event["type"] for event in events})
        self.assertLessEqual({"Attack", "Collect"}, {event.get("to") for event in events})
        self.assertGreater(self.fly(pilot, "expedition", 8)[0]["shots"], 0)

    def test_the_python_starter_plays(self) -> None:
        self.expect_plays(python(PILOTS / "starter.py"))

    def test_the_cpp_starter_plays(self) -> None:
        self.expect_plays(program(os.environ["TOROIDS_CPP_STARTER"]))

    def test_the_cpp_starter_fights(self) -> None:
        result, _ = self.fly(program(os.environ["TOROIDS_CPP_STARTER"]), "trials/duel", 4)
        self.assertGreater(result["hits"], 0)


class PowerUpExercise(InFolder):
    answer = EXERCISES / "answers/power_up_answer.py"

    def test_the_starter_fails_every_seed(self) -> None:
        starter = python(EXERCISES / "power_up_starter.py")
        self.expect_failures("power-up", starter, FIFTY_SEEDS, ["Collects when few rocks remain"])
        self.assertEqual(len(self.replays()), 50)

    def test_the_model_answer_passes(self) -> None:
        self.expect_failures("power-up", python(self.answer), FIFTY_SEEDS, [])
        self.assertEqual(self.replays(), [])

    def test_each_mistake_fails_its_own_check(self) -> None:
        mistakes = {
            "Fights while many rocks remain": {"FEW_ROCKS = 3": "FEW_ROCKS = 99"},
            "Collects when few rocks remain": {"FEW_ROCKS = 3": "FEW_ROCKS = 1"},
            "Breaks off when more rocks arrive": {"len(senses.rocks) > FEW_ROCKS": "False"},
            "Returns to the fight": {
                "not senses.pickups": "False",
                "senses.pickups[0])": "senses.pickups[0]) if senses.pickups else {}",
            },
        }
        for check, edits in mistakes.items():
            with self.subTest(check):
                pilot = self.changed(self.answer, edits)
                self.expect_failures("power-up", pilot, range(2, 3), [check])


class WrapExercise(InFolder):
    answer = EXERCISES / "answers/wrap_answer.py"

    def test_the_starter_fails_every_seed(self) -> None:
        skills = ["Chooses the nearest", "Aims", "Flies", "Dodges"]
        seams = ["left and right", "top and bottom", "corner"]
        checks = [f"{skill}: {seam}" for skill in skills for seam in seams]
        self.expect_failures("wrap", python(EXERCISES / "wrap_starter.py"), FIFTY_SEEDS, checks)
        self.assertEqual(len(self.replays()), 50)

    def test_the_model_answer_passes(self) -> None:
        self.expect_failures("wrap", python(self.answer), FIFTY_SEEDS, [])
        self.assertEqual(self.replays(), [])

    def test_wrapping_only_x_fails_at_the_other_seams(self) -> None:
        pilot = self.changed(self.answer, {"remainder(flat.imag, height)": "flat.imag"})
        # The third seed is a dodge across the left and right edges.
        self.expect_failures("wrap", pilot, range(1, 4), ["Aims: top and bottom", "Flies: corner"])


class Grader(InFolder):
    def test_a_failure_leaves_a_replay_until_the_seed_passes(self) -> None:
        report = self.grade("wrap", "idle", "--seed", "77", "--seeds", "1").stdout
        self.assertIn("Seed 77: fired 0 shots", report)
        (watch,) = re.findall("Watch: (.*)", report)
        self.assertIn('"verified":true', self.run_here(*shlex.split(watch), "--verify").stdout)
        (self.folder / "me.toml").write_text('format = 1\nextends = "fsm"\n')
        report = self.grade("wrap", "me.toml", "--seed", "77", "--seeds", "1").stdout
        self.assertIn("1 of 1 scenes passed", report)
        self.assertEqual(list(self.folder.glob("failures/*")), [])

    def test_a_crash_is_reported_once_with_its_traceback(self) -> None:
        (self.folder / "me.py").write_text("input()\n1 / 0\n")
        report = self.grade("wrap", "me.py")
        self.assertEqual(report.returncode, 1)
        self.assertEqual(report.stdout.count("ZeroDivisionError"), 1)
        self.assertIn("exited with status 1", report.stdout)

    def test_a_pilot_that_does_not_exist_is_a_usage_error(self) -> None:
        for pilot in ("missing.py", "acee"):
            report = self.grade("wrap", pilot)
            self.assertEqual((report.returncode, report.stdout), (2, ""))
            self.assertIn(pilot, report.stderr)


if __name__ == "__main__":
    unittest.main()
