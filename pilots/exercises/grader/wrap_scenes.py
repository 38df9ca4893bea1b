"""The scenes and checks of the wrap exercise.

A scene tests one of four skills across one of three seams, so any twelve seeds in a row test every
pair. It takes away whatever else could solve it: the engine, the gun, the shield or the time.
"""

from __future__ import annotations

from random import Random
from typing import Callable, NamedTuple

from exercise import (
    Check,
    Exercise,
    GameRecord,
    Json,
    Scene,
    Verdict,
    polar,
    seconds,
    toml_pair,
    toml_rock,
)


class Seam(NamedTuple):
    name: str
    bearings: list[int]
    """The directions that lead out of the arena through it."""


SEAMS = [
    Seam("left and right", [0, 180]),
    Seam("top and bottom", [90, 270]),
    Seam("corner", [45, 135, 225, 315]),
]

NO_ENGINE = "handling = { thrust = 1, reverse = 0 }"
SHORT_GUN = "weapon.life = 0.5"  # Its shots cannot go the long way round.
NO_GUN = "weapon = { life = 0.02, interval = 10 }"


class Layout:
    """An arena of a random size, with the ship just inside a seam. `out` leads across that seam."""

    def __init__(self, seed: int, seam: Seam) -> None:
        self.seed = seed
        self.random = Random(seed)
        self.size = complex(self.random.randrange(1500, 2000), self.random.randrange(1100, 1300))
        through = self.random.choice(seam.bearings)
        self.out = through + self.random.uniform(-15, 15)
        way = polar(1, through)
        self.ship = complex(
            self.coordinate(way.real, self.size.real), self.coordinate(way.imag, self.size.imag)
        )

    def coordinate(self, outwards: float, side: float) -> float:
        if abs(outwards) < 0.5:
            return side * self.random.uniform(0.4, 0.6)
        inset = self.random.uniform(20, 45)
        return side - inset if outwards > 0 else inset

    def place(self, distance: float, bearing: float) -> complex:
        at = self.ship + polar(distance, bearing)
        return complex(at.real % self.size.real, at.imag % self.size.imag)

    def either_way(self, low: float, high: float) -> float:
        return self.random.choice([-1, 1]) * self.random.uniform(low, high)

    def level(self, limit: float, contents: str, *ship_rules: str) -> str:
        heading = (self.out + self.either_way(30, 90)) % 360
        rules = "\n".join(ship_rules)
        return f"""format = 1
name = "The wrap, seed {self.seed}"
size = {toml_pair(self.size)}
time_limit = {limit}
player = {{ at = {toml_pair(self.ship)}, heading = {heading:.0f} }}
{contents}
rules.rocks.drop_chance = 0

[rules.ships.player]
abilities = {{ shield = 0, hyperspace = 0 }}
{rules}
"""


def first_event(game: GameRecord, kind: str, about: str) -> Json | None:
    return next((event for event in game.events if event["type"] == kind and about in event), None)


def choosing(layout: Layout, check: Check) -> Scene:
    near = layout.random.uniform(180, 260)
    distances = [near, near + layout.random.uniform(60, 90), near + layout.random.uniform(100, 140)]
    bearings = [layout.out, layout.out + 160, layout.out + 200]
    rocks = [(layout.place(far, bearing), far) for far, bearing in zip(distances, bearings)]
    layout.random.shuffle(rocks)

    def judge(game: GameRecord) -> list[Verdict]:
        nearest = f"the nearest was {near:.0f} away, across the seam"
        broken = first_event(game, "destroyed", "rock")
        if not broken:
            return [Verdict(check, False, f"broke no rock in 2 s; {nearest}")]
        at = complex(*broken["at"])
        _, far = min(rocks, key=lambda rock: abs(rock[0] - at))
        return [Verdict(check, far == near, f"first broke a rock {far:.0f} away; {nearest}")]

    contents = f"rock = [{', '.join(toml_rock(at) for at, _ in rocks)}]"
    return Scene(layout.level(2, contents, NO_ENGINE, SHORT_GUN), judge)


def aiming(layout: Layout, check: Check) -> Scene:
    far = layout.random.uniform(180, 240)
    velocity = polar(layout.random.uniform(50, 80), layout.out + layout.either_way(15, 30))

    def judge(game: GameRecord) -> list[Verdict]:
        figure = f"fired {game.result['shots']} shots in 2 s, but a rock {far:.0f} away is intact"
        return [Verdict(check, game.result["rocks_destroyed"] > 0, figure)]

    contents = f"rock = [{toml_rock(layout.place(far, layout.out), velocity)}]"
    return Scene(layout.level(2, contents, NO_ENGINE, SHORT_GUN), judge)


def flying(layout: Layout, check: Check) -> Scene:
    far = layout.random.uniform(200, 280)

    def judge(game: GameRecord) -> list[Verdict]:
        figure = f"did not reach a goal {far:.0f} away in 4 s"
        return [Verdict(check, game.result["outcome"] == "cleared", figure)]

    contents = f'objective = "reach"\ngoal.at = {toml_pair(layout.place(far, layout.out))}'
    return Scene(layout.level(4, contents, "handling.top_speed = 160"), judge)


def dodging(layout: Layout, check: Check) -> Scene:
    far = layout.random.uniform(420, 480)
    velocity = -polar(layout.random.uniform(180, 205), layout.out + layout.either_way(1, 3))

    def judge(game: GameRecord) -> list[Verdict]:
        hit = first_event(game, "hit", "seat") or first_event(game, "destroyed", "seat")
        figure = f"was hit at {seconds(hit)} by a rock that began {far:.0f} away" if hit else ""
        return [Verdict(check, hit is None, figure)]

    rock = toml_rock(layout.place(far, layout.out), velocity, size=3)
    return Scene(layout.level(3, f'objective = "survive"\nrock = [{rock}]', NO_GUN), judge)


class Skill(NamedTuple):
    name: str
    make_scene: Callable[[Layout, Check], Scene]
    hint: str

    def check(self, seam: Seam) -> Check:
        return Check(f"{self.name}: {seam.name}", self.hint)


SKILLS = [
    Skill("Chooses the nearest", choosing, "Compare distances the short way round, on both axes."),
    Skill("Aims", aiming, "Aim along the shortest vector to the rock. Shots cross the seam too."),
    Skill("Flies", flying, "Steer along the shortest vector. The arena's `size` differs by seed."),
    Skill("Dodges", dodging, "A rock that seems to be leaving by the far edge is coming at you."),
]


def make_scene(seed: int) -> Scene:
    skill, seam = SKILLS[seed % len(SKILLS)], SEAMS[seed % len(SEAMS)]
    return skill.make_scene(Layout(seed, seam), skill.check(seam))


WRAP = Exercise("wrap", [skill.check(seam) for skill in SKILLS for seam in SEAMS], make_scene)
