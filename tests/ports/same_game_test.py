"""GCC, Clang, WebAssembly and Windows play the same games, and verify each other's replays.

The seeds are new in each run. Set TOROIDS_SEED to repeat a run that failed.
"""

import itertools
import json
import os
import random
import re
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import wine

ROOT = Path(__file__).resolve().parents[2]
SEED = os.environ.get("TOROIDS_SEED", str(random.getrandbits(63)))
# A whole game of one of these takes minutes.
SECONDS = {"trials/armada": 10, "trials/armada-small": 40}


class SameGame(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        print(f"TOROIDS_SEED={SEED}")
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        native = {**os.environ, "XDG_DATA_HOME": str(cls.folder)}
        cls.systems = {
            "gcc": ([ROOT / "build/toroids"], native),
            "clang": ([ROOT / "build/ports/clang/toroids"], native),
            "wasm": (["node", ROOT / "tests/ports/run_wasm.cjs"], native),
            "windows": wine.unzip_game(cls.folder),
        }

    def toroids(self, system: str, *words: str) -> list[str]:
        command, env = self.systems[system]
        done = subprocess.run(
            [*command, *words], env=env, cwd=self.folder, capture_output=True, check=False
        )
        self.assertEqual(done.returncode, 0, f"{system} {words}: {done.stderr.decode()}")
        return done.stdout.decode().splitlines()

    def sim(self, system: str, *words: str) -> list[str]:
        lines = self.toroids(system, "sim", *words, "--seed", SEED)
        return [re.sub(r',"timing":\{[^}]*\}', "", line) for line in lines]

    def assert_same_on_three_seeds(self, *words: str) -> None:
        """Compare the event logs too, since a difference can be over before the last tick."""
        words = (*words, "--runs=3", "--events=/dev/stdout")
        with self.subTest(" ".join(words)), ThreadPoolExecutor(os.cpu_count()) as pool:
            outputs = pool.map(lambda name: self.sim(name, *words), self.systems)
            by_system = dict(zip(self.systems, outputs))
            results = [json.loads(line) for line in by_system["gcc"] if '"hash":' in line]
            self.assertEqual(len({result["hash"] for result in results}), 3)
            for system, lines in by_system.items():
                for line, expected in itertools.zip_longest(lines, by_system["gcc"]):
                    self.assertEqual(line, expected, system)

    def test_every_level(self) -> None:
        levels = self.toroids("gcc", "levels", "--mod=scarab")
        self.assertGreater(len(levels), 60)
        for system in self.systems:
            self.assertEqual(self.toroids(system, "levels", "--mod=scarab"), levels)
        for level in levels:
            mods = ["--mod=scarab"] if level.startswith("scarab/") else []
            self.assert_same_on_three_seeds(level, *mods, f"--seconds={SECONDS.get(level, 300)}")

    def test_other_pilots_and_modes(self) -> None:
        self.assert_same_on_three_seeds("expedition", "--pilot=casual")
        self.assert_same_on_three_seeds("expedition", "--hull=carrier", "--rank=4", "--players=2")
        self.assert_same_on_three_seeds("endless", "--pilot=ace", "--difficulty=hard")
        self.assert_same_on_three_seeds("campaign/10", "--pilot=wary", "--partner=novice")
        self.assert_same_on_three_seeds("trials/duel", "--pilot=ace", "--partner=casual")

    def test_a_replay_from_each_verifies_on_the_others(self) -> None:
        # These are in the formats 1, 2 and 3.
        for level in ["campaign/12", "trials/vault", "trials/duel"]:
            for maker in self.systems:
                file = f"{maker}-{Path(level).name}.replay"
                (result,) = self.sim(maker, level, "--seconds=40", "--record", file)
                for checker in set(self.systems) - {maker}:
                    with self.subTest(file=file, checker=checker):
                        (line,) = self.toroids(checker, "replay", file, "--verify")
                        self.assertEqual(json.loads(line)["hash"], json.loads(result)["hash"])
