"""Exercise 1, to be finished: docs/exercises/power-up.md has the task.

The pilot is a finite state machine. Each state has an action, which gives the controls, and a list
of transitions. A vector is a complex number: abs() is its length, and phase() is its bearing.
"""

from __future__ import annotations

import json
import sys
from cmath import phase
from math import degrees, inf, remainder
from typing import Any, Callable, NamedTuple

CRUISE_SPEED = 350  # units a second

Json = dict[str, Any]  # docs/protocol.md has every key.


class Senses:
    """What the pilot knows on one tick."""

    def __init__(self, game: Json) -> None:
        self.game, self.ship = game, game["self"]
        self.rocks: list[Json] = sorted(game["rocks"], key=self.distance)
        self.pickups: list[Json] = sorted(game["pickups"], key=self.distance)
        self.rock_distance = self.distance(self.rocks[0]) if self.rocks else inf
        self.gun_range: float = game["weapon"]["range"]

    def offset(self, thing: Json) -> complex:
        return complex(*thing["at"]) - complex(*self.ship["at"])

    def distance(self, thing: Json) -> float:
        return abs(self.offset(thing))


def turn_to(senses: Senses, direction: complex) -> tuple[float, float]:
    """Return the control that turns the ship to `direction`, and the degrees still to go."""
    error = remainder(degrees(phase(direction)) - senses.ship["heading"], 360)
    each_tick = senses.game["handling"]["turn"] / senses.game["ticks_per_second"]
    return max(-1, min(1, error / each_tick)), abs(error)


def fly_to(senses: Senses, thing: Json) -> Json:
    offset = senses.offset(thing)
    wanted = offset / max(abs(offset), 1) * CRUISE_SPEED
    turn, error = turn_to(senses, wanted - complex(*senses.ship["velocity"]) / 2)
    return {"turn": turn, "thrust": int(error < 30), "draw": [{"type": "arrow", "to": thing["at"]}]}


def shoot_at(senses: Senses, thing: Json) -> Json:
    turn, error = turn_to(senses, senses.offset(thing))
    ring = {"type": "circle", "at": thing["at"], "radius": thing["radius"] + 10}
    return {"turn": turn, "fire": error < 2, "draw": [ring]}


class State(NamedTuple):
    action: Callable[[Senses], Json]
    # Each transition is the next state and its condition. The first that holds is taken.
    transitions: list[tuple[str, Callable[[Senses], bool]]]


MACHINE = {
    "Idle": State(
        action=lambda _: {},
        transitions=[
            ("Approach", lambda senses: bool(senses.rocks)),
        ],
    ),
    "Approach": State(
        action=lambda senses: fly_to(senses, senses.rocks[0]),
        transitions=[
            ("Idle", lambda senses: not senses.rocks),
            ("Attack", lambda senses: senses.rock_distance < 0.8 * senses.gun_range),
        ],
    ),
    "Attack": State(
        action=lambda senses: shoot_at(senses, senses.rocks[0]),
        transitions=[
            ("Idle", lambda senses: not senses.rocks),
            ("Approach", lambda senses: senses.rock_distance > 0.95 * senses.gun_range),
        ],
    ),
}


def next_state(name: str, senses: Senses) -> str:
    return next((to for to, holds in MACHINE[name].transitions if holds(senses)), name)


def main() -> None:
    game: Json = {}  # `hello`, updated with every state since.
    name = "Idle"
    for line in sys.stdin:
        game.update(json.loads(line))
        if game["type"] != "state":
            continue
        answer = {}
        if game["self"]:
            senses = Senses(game)
            name = next_state(name, senses)
            answer = {**MACHINE[name].action(senses), "label": name}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
