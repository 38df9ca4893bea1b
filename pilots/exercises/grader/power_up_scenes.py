"""The scenes and checks of the power-up exercise.

The rocks are on one side of the ship and the power-up is on the other, so no pilot takes it by
accident. On even seeds more rocks arrive while the ship is on its way to it.
"""

from __future__ import annotations

from random import Random

from exercise import (
    Check,
    Exercise,
    GameRecord,
    Scene,
    Verdict,
    polar,
    seconds,
    toml_pair,
    toml_rock,
)

FEW_ROCKS = 3
TIME_LIMIT = 20  # seconds

FIGHTS = Check(
    "Fights while many rocks remain",
    f"Leave the power-up alone, and shoot, until at most {FEW_ROCKS} rocks remain.",
)
COLLECTS = Check(
    "Collects when few rocks remain",
    f"Once {FEW_ROCKS} rocks remain, stop shooting and fly to the power-up. Every state that the "
    "ship could be in then needs the transition.",
)
BREAKS_OFF = Check(
    "Breaks off when more rocks arrive",
    "The condition that led into the state can stop being true. That needs a transition out.",
)
RETURNS = Check(
    "Returns to the fight",
    "When no power-up is left, leave the state, and do not enter it again.",
)


def judge(game: GameRecord) -> list[Verdict]:
    rocks = 0
    were_few = were_reinforced = False
    pickup = None
    for event in game.events:
        if event["type"] == "pickup":
            pickup = event
            break
        if "rock" in event and event["type"] == "spawn":
            rocks += 1
            were_reinforced = were_few
        elif "rock" in event and event["type"] == "destroyed":
            rocks -= 1
            were_few = were_few or rocks <= FEW_ROCKS

    left = f"{rocks} rock{'' if rocks == 1 else 's'} left"
    if pickup:
        figure = f"took the power-up at {seconds(pickup)}, with {left}"
    else:
        figure = f"never took the power-up, and ended at {seconds(game.events[-1])} with {left}"
    verdicts = [Verdict(FIGHTS, were_few, figure)]
    if pickup and were_reinforced:
        verdicts.append(Verdict(BREAKS_OFF, rocks <= FEW_ROCKS, figure))
    if were_few and (not pickup or rocks <= FEW_ROCKS):
        # A shot that was already on its way may break one more rock.
        verdicts.append(Verdict(COLLECTS, pickup is not None and rocks >= FEW_ROCKS - 1, figure))
    if pickup:
        cleared = game.result["outcome"] == "cleared"
        figure += f", and had not cleared the level at {seconds(game.events[-1])}"
        verdicts.append(Verdict(RETURNS, cleared, figure))
    return verdicts


def make_scene(seed: int) -> Scene:
    random = Random(seed)
    bearing = random.uniform(0, 360)
    ship = 960 + 540j + polar(90, bearing)
    # Each rock has a bearing of its own, so that none hides another.
    places = [ship + polar(random.uniform(230, 330), bearing + 18 * i) for i in range(-4, 5)]
    random.shuffle(places)
    reinforced = seed % 2 == 0
    count = random.randint(5, 6 if reinforced else 8)
    rocks = [toml_rock(at, polar(4, random.uniform(0, 360))) for at in places[:count]]
    item = random.choice(["rapid", "spread", "pierce", "shield"])
    # Drag stops the ship before it can coast into the power-up. A shot ends before the next begins.
    level = f"""format = 1
name = "Power-up, seed {seed}"
wrap = "none"
time_limit = {TIME_LIMIT}
player = {{ at = {toml_pair(ship)}, heading = {(bearing + random.uniform(-90, 90)) % 360:.0f} }}
rock = [{", ".join(rocks)}]
pickup = [{{ type = "{item}", at = {toml_pair(ship - polar(520, bearing))} }}]

[rules]
rocks.drop_chance = 0
pacing = {{ mark = 0.3, clearance = 100 }}

[rules.ships.player]
handling = {{ thrust = 1600, reverse = 400, turn = 540, drag = 4 }}
weapon = {{ interval = 0.25, life = 0.25, speed = 2600, inherit = 0, swivel = 0 }}
abilities.hyperspace = 0
"""
    if reinforced:
        arrivals = ", ".join(f"{{ rock = 1, at = {toml_pair(at)} }}" for at in places[-3:])
        level += f"""
[[trigger]]
name = "more rocks"
when = "rocks <= {FEW_ROCKS}"
do = [{{ wait = 0.2 }}, {arrivals}]
"""
    return Scene(level, judge)


POWER_UP = Exercise("power-up", [FIGHTS, COLLECTS, BREAKS_OFF, RETURNS], make_scene)
