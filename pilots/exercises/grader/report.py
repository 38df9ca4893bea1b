"""Prints what passed and what failed."""

from __future__ import annotations

from pathlib import Path
from textwrap import fill, indent

from exercise import Check, Exercise
from flight import Flight, join_command

MARGIN = " " * 6


def watch_line(game: Path, flight: Flight) -> str:
    return f"{MARGIN}Watch: {join_command([str(game), 'replay', str(flight.replay)])}"


def print_check(game: Path, check: Check, flights: list[Flight]) -> None:
    verdicts = [(f, verdict) for f in flights for verdict in f.verdicts if verdict.check == check]
    failures = [(flight, verdict) for flight, verdict in verdicts if not verdict.passed]
    if not verdicts:
        print(f"----  {check.name:<38}no scene reached this check")
        return
    passes = len(verdicts) - len(failures)
    print(f"{'FAIL' if failures else 'pass'}  {check.name:<38}{passes} of {len(verdicts)}")
    if failures:
        flight, verdict = failures[0]
        for text in (f"Seed {flight.seed}: {verdict.figure}.", f"Hint: {check.hint}"):
            print(fill(text, 100, initial_indent=MARGIN, subsequent_indent=MARGIN))
        print(watch_line(game, flight))


def print_report(game: Path, exercise: Exercise, flights: list[Flight]) -> None:
    for check in exercise.checks:
        print_check(game, check, flights)
    lines = (line for flight in flights for line in flight.stderr.splitlines())
    for warning in dict.fromkeys(line for line in lines if "warning: " in line):
        print(warning)
    failed = [flight for flight in flights if not flight.passed]
    print(f"\n{len(flights) - len(failed)} of {len(flights)} scenes passed.")
    if failed:
        print(f"Each failure's replay and level are in {failed[0].replay.parent}.")


def print_crash(game: Path, flight: Flight) -> None:
    print(f"FAIL  The pilot did not finish seed {flight.seed}, so the grading stopped.")
    print(indent("\n".join(flight.stderr.splitlines()[-30:]), MARGIN))
    if flight.replay.exists():
        print(watch_line(game, flight))
