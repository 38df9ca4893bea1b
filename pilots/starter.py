"""A pilot to copy and improve. docs/pilots.md says how to fly it, and what to try next.

It shoots the nearest target, and shields when it is about to be hit. It never dodges, and knows
nothing of walls. A vector is a complex number: abs() is its length, and phase() is its bearing.
"""

from __future__ import annotations

import json
import sys
from cmath import phase
from math import degrees, inf, remainder
from typing import Any, TypedDict

CRUISE_SPEED = 220  # units a second
PICKUP_RANGE = 350  # It leaves a fight for a pickup that is this near.
SHIELD_AHEAD = 0.15  # seconds

Json = dict[str, Any]  # docs/protocol.md has every key.


class Thing(TypedDict):
    at: list[float]
    velocity: list[float]
    radius: float


class Pilot:
    """One tick's view of the game, from the ship."""

    def __init__(self, setup: Json, ship: Json) -> None:
        self.setup, self.ship, self.velocity = setup, ship, complex(*ship["velocity"])
        self.x, self.y = ship["at"]
        self.width = setup["size"][0] if setup["wrap"] in ("both", "x") else inf
        self.height = setup["size"][1] if setup["wrap"] in ("both", "y") else inf

    def offset(self, thing: Thing) -> complex:
        """Return the shortest vector from the ship to `thing`, which may cross the seam."""
        x, y = thing["at"]
        return complex(remainder(x - self.x, self.width), remainder(y - self.y, self.height))

    def distance(self, thing: Thing) -> float:
        return abs(self.offset(thing))

    def will_hit(self, thing: Thing) -> bool:
        soon = self.offset(thing) + (complex(*thing["velocity"]) - self.velocity) * SHIELD_AHEAD
        return bool(abs(soon) < thing["radius"] + self.ship["radius"])

    def turn_to(self, direction: complex) -> tuple[float, float]:
        """Return the control that turns the ship to `direction`, and the degrees still to go."""
        error = remainder(degrees(phase(direction)) - self.ship["heading"], 360)
        each_tick = self.setup["handling"]["turn"] / self.setup["ticks_per_second"]
        return max(-1, min(1, error / each_tick)), abs(error)

    def fly_to(self, thing: Thing, label: str) -> Json:
        """Seek: accelerate along the difference between the wanted velocity and the real one."""
        offset = self.offset(thing)
        steering = offset / max(abs(offset), 1) * CRUISE_SPEED - self.velocity
        turn, error = self.turn_to(steering)
        arrow = {"type": "arrow", "to": [self.x + offset.real, self.y + offset.imag]}
        return {"turn": turn, "thrust": int(error < 30), "label": label, "draw": [arrow]}

    def attack(self, target: Thing) -> Json:
        """Lead the target: aim where it will be when the shot arrives."""
        weapon, offset = self.setup["weapon"], self.offset(target)
        drift = complex(*target["velocity"]) - self.velocity * weapon["inherit"]
        aim = offset
        for _ in range(3):  # Each guess at the shot's flight time gives a better one.
            aim = offset + drift * abs(aim) / weapon["speed"]
        turn, error = self.turn_to(aim)
        cross = {"type": "cross", "at": [self.x + aim.real, self.y + aim.imag], "radius": 12}
        return {"turn": turn, "fire": error < 4, "label": "Attack", "draw": [cross]}

    def decide(self, state: Json) -> Json:
        targets = state["rocks"] + [ship for ship in state["ships"] if ship["hostile"]]
        targets.sort(key=self.distance)
        pickup = min(state["pickups"], key=self.distance, default=None)
        goal = state["objective"].get("goal")
        if pickup and self.distance(pickup) < PICKUP_RANGE:
            answer = self.fly_to(pickup, "Collect")
        elif targets and self.distance(targets[0]) < 0.6 * self.setup["weapon"]["range"]:
            answer = self.attack(targets[0])
        elif goal and goal["open"]:
            answer = self.fly_to(goal, "Advance")
        else:
            answer = self.fly_to(targets[0], "Approach") if targets else {"label": "Idle"}
        dangers = targets[:4] + [shot for shot in state["shots"] if shot["hostile"]]
        answer["shield"] = any(map(self.will_hit, dangers))
        if state["offers"]:
            answer["pick"] = 0
        return answer


def main() -> None:
    setup: Json = {}
    for line in sys.stdin:
        message = json.loads(line)
        setup.update(message)  # A state repeats a key of `hello` when an upgrade changes it.
        if message["type"] == "state":
            ship = message["self"]
            print(json.dumps(Pilot(setup, ship).decide(message) if ship else {}), flush=True)


if __name__ == "__main__":
    main()
