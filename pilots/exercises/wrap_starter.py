"""Exercise 2, to be finished: docs/exercises/wrap.md has the task.

The pilot dodges, flies to a goal and shoots the nearest rock, as if the world were flat. A vector
is a complex number: abs() is its length, and phase() is its bearing.
"""

from __future__ import annotations

import json
import sys
from cmath import phase
from math import degrees, remainder
from typing import Any

LOOK_AHEAD = 2  # seconds
CLEARANCE = 25  # The gap that a passing rock must leave.

Json = dict[str, Any]  # docs/protocol.md has every key.


def dot(a: complex, b: complex) -> float:
    return a.real * b.real + a.imag * b.imag


class Pilot:
    """One tick's view of the game. `game` is `hello`, updated with every state since."""

    def __init__(self, game: Json) -> None:
        self.game, self.ship = game, game["self"]
        self.at, self.velocity = complex(*self.ship["at"]), complex(*self.ship["velocity"])

    def steer(self, label: str, direction: complex) -> tuple[Json, float]:
        """Return an answer that turns the ship to `direction`, and the degrees still to go."""
        error = remainder(degrees(phase(direction)) - self.ship["heading"], 360)
        each_tick = self.game["handling"]["turn"] / self.game["ticks_per_second"]
        end = self.at + direction
        arrow = {"type": "arrow", "to": [end.real, end.imag]}
        turn = max(-1, min(1, error / each_tick))
        return {"turn": turn, "label": label, "draw": [arrow]}, abs(error)

    def nearest_rock(self) -> Json:
        rocks: list[Json] = self.game["rocks"]
        return min(rocks, key=lambda rock: abs(complex(*rock["at"]) - self.at))

    def attack(self, rock: Json) -> Json:
        weapon = self.game["weapon"]
        offset = complex(*rock["at"]) - self.at
        drift = complex(*rock["velocity"]) - self.velocity * weapon["inherit"]
        aim = offset + drift * abs(offset) / weapon["speed"]
        answer, error = self.steer("Attack", aim)
        return {**answer, "fire": error < 2}

    def fly_to(self, goal: Json) -> Json:
        offset = complex(*goal["at"]) - self.at
        answer, error = self.steer("Fly", offset - self.velocity / 2)
        return {**answer, "thrust": int(error < 30)}

    def dodge(self, rock: Json) -> Json | None:
        """Return a sidestep, if the rock's closest approach will be too close."""
        offset = complex(*rock["at"]) - self.at
        closing = complex(*rock["velocity"]) - self.velocity
        if dot(offset, closing) >= 0:
            return None
        seconds = min(-dot(offset, closing) / abs(closing) ** 2, LOOK_AHEAD)
        if abs(offset + closing * seconds) > rock["radius"] + self.ship["radius"] + CLEARANCE:
            return None
        side = closing / abs(closing) * 100j  # Multiplying by 1j is a quarter turn.
        answer, error = self.steer("Dodge", -side if dot(side, offset) > 0 else side)
        return {**answer, "thrust": int(error < 45)}

    def decide(self) -> Json:
        for rock in self.game["rocks"]:
            if sidestep := self.dodge(rock):
                return sidestep
        if "goal" in self.game["objective"]:
            return self.fly_to(self.game["objective"]["goal"])
        return self.attack(self.nearest_rock()) if self.game["rocks"] else {"label": "Idle"}


def main() -> None:
    game: Json = {}
    for line in sys.stdin:
        game.update(json.loads(line))
        if game["type"] == "state":
            print(json.dumps(Pilot(game).decide() if game["self"] else {}), flush=True)


if __name__ == "__main__":
    main()
