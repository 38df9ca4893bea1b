"""What an exercise is: checks, and a function that makes a scene from a seed."""

from __future__ import annotations

from cmath import rect
from math import radians
from typing import Any, Callable, NamedTuple

Json = dict[str, Any]


class Check(NamedTuple):
    name: str
    hint: str


class Verdict(NamedTuple):
    check: Check
    passed: bool
    figure: str
    """What happened, in words and numbers. It is shown if the check failed."""


class GameRecord(NamedTuple):
    """All that a scene is judged from. It has no `state` events, since those are labels."""

    result: Json
    events: list[Json]


class Scene(NamedTuple):
    level: str
    """The text of a level file."""
    judge: Callable[[GameRecord], list[Verdict]]
    """Gives a verdict on each check that the game reached."""


class Exercise(NamedTuple):
    name: str
    checks: list[Check]
    make_scene: Callable[[int], Scene]


def seconds(event: Json) -> str:
    return f"{event['tick'] / 60:.1f} s"


def polar(length: float, bearing: float) -> complex:
    return rect(length, radians(bearing))


def toml_pair(vector: complex) -> str:
    return f"[{vector.real:.1f}, {vector.imag:.1f}]"


def toml_rock(at: complex, velocity: complex = 0, size: int = 1) -> str:
    return f"{{ at = {toml_pair(at)}, velocity = {toml_pair(velocity)}, size = {size} }}"
