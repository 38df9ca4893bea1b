"""Flies one scene with `toroids sim`, judges it, and keeps its files if it failed."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from exercise import Exercise, GameRecord, Verdict

KEPT_SUFFIXES = (".replay", ".toml", ".log")


class Flight(NamedTuple):
    seed: int
    status: int
    """The exit status of `sim`. If it is not 0, there are no verdicts."""
    stderr: str
    verdicts: list[Verdict]
    replay: Path

    @property
    def passed(self) -> bool:
        return self.status == 0 and all(verdict.passed for verdict in self.verdicts)


def join_command(words: list[str]) -> str:
    """Return the words as one line, with the quotes of this system's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def read_record(result: str, log: Path) -> GameRecord:
    events = map(json.loads, log.read_text(encoding="utf-8").rstrip("\n").split("\n"))
    return GameRecord(json.loads(result), [event for event in events if event["type"] != "state"])


def fly(game: Path, pilot: str, exercise: Exercise, failures: Path, seed: int) -> Flight:
    scene = exercise.make_scene(seed)
    kept = failures / f"{exercise.name}-{seed}"
    with TemporaryDirectory() as folder:
        scratch = Path(folder, kept.name)
        level, events = scratch.with_suffix(".toml"), scratch.with_suffix(".jsonl")
        level.write_text(scene.level, encoding="utf-8")
        command = [str(game), "sim", str(level), "--seed", str(seed), "--pilot", pilot]
        command += ["--no-mods"]  # The student's mods could change the ships and the rules.
        command += ["--events", str(events), "--record", str(scratch.with_suffix(".replay"))]
        sim = subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", check=False
        )
        if sim.stderr:
            scratch.with_suffix(".log").write_text(sim.stderr, encoding="utf-8")
        verdicts = scene.judge(read_record(sim.stdout, events)) if sim.returncode == 0 else []
        flight = Flight(seed, sim.returncode, sim.stderr, verdicts, kept.with_suffix(".replay"))

        is_kept = not flight.passed and scratch.with_suffix(".replay").exists()
        for suffix in KEPT_SUFFIXES:
            kept.with_suffix(suffix).unlink(missing_ok=True)  # An earlier attempt left it.
            if is_kept and scratch.with_suffix(suffix).exists():
                failures.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(scratch.with_suffix(suffix), kept.with_suffix(suffix))
    return flight
