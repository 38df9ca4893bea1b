#!/usr/bin/env python3
"""Grades a pilot on an exercise. It exits with 0 if every scene passes, and with 1 if not."""

from __future__ import annotations

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from flight import Flight, fly, join_command
from power_up_scenes import POWER_UP
from report import print_crash, print_report
from wrap_scenes import WRAP

EXERCISES = {exercise.name: exercise for exercise in (POWER_UP, WRAP)}
MOST_SEEDS = 100_000
BAD_USAGE = 2


def pilot_option(text: str) -> str:
    """Return the value for `sim --pilot`. A Python file is run by this interpreter."""
    if text.startswith("exec:") or not text.endswith(".py"):
        return text
    if not Path(text).is_file():
        raise argparse.ArgumentTypeError(f"there is no file '{text}'")
    return "exec:" + join_command([sys.executable, text])


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="toroids-exercise", description=__doc__)
    add = parser.add_argument
    add("exercise", choices=EXERCISES)
    add("pilot", type=pilot_option, help="a .py file, a .toml brain, 'exec:COMMAND' or a name")
    add("--seeds", type=int, default=50, metavar="N", help="the number of scenes (%(default)s)")
    add("--seed", type=int, default=1, metavar="FIRST", help="the first seed (%(default)s)")
    add(
        "--failures",
        type=Path,
        default="failures",
        metavar="DIR",
        help="the folder for the replays of failures (%(default)s)",
    )
    add(
        "--game",
        type=Path,
        default=Path(sys.argv[0]).absolute().with_name("toroids"),
        metavar="FILE",
        help="the game's program (the toroids beside this command)",
    )
    options = parser.parse_args()
    if not 1 <= options.seeds <= MOST_SEEDS:
        parser.error(f"--seeds must be from 1 to {MOST_SEEDS}")
    if options.seed < 0:
        parser.error("--seed must not be negative")
    if not options.game.is_file():
        parser.error(f"the game is not at '{options.game}'; name it with --game")
    options.game = options.game.absolute()
    return options


def fly_all(options: argparse.Namespace) -> list[Flight]:
    """Fly the seeds on every core. The list ends early, at a flight that `sim` could not finish."""
    exercise = EXERCISES[options.exercise]
    fly_seed = partial(fly, options.game, options.pilot, exercise, options.failures)
    flights = []
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        for flight in pool.map(fly_seed, range(options.seed, options.seed + options.seeds)):
            flights.append(flight)
            if flight.status != 0:
                break
    finally:
        pool.shutdown(cancel_futures=True)
    return flights


def main() -> int:
    options = parse_options()
    try:
        flights = fly_all(options)
    except OSError as error:
        print(f"toroids-exercise: {error}", file=sys.stderr)
        return BAD_USAGE
    except KeyboardInterrupt:
        return 130
    last = flights[-1]
    if last.status == BAD_USAGE:
        print(last.stderr, end="", file=sys.stderr)
        return BAD_USAGE
    if last.status != 0:
        print_crash(options.game, last)
    else:
        print_report(options.game, EXERCISES[options.exercise], flights)
    return 0 if all(flight.passed for flight in flights) else 1


if __name__ == "__main__":
    sys.exit(main())
