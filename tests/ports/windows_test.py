"""The Windows zip, as a user has it: unzipped under wine, and run from a shell or in its window."""

import array
import contextlib
import json
import os
import pty
import re
import shutil
import subprocess
import tempfile
import time
import unittest
import uuid
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, Union

import wine

Result = TypeVar("Result")
Word = Union[str, Path]

WINDOWS_DLLS = (
    "advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32|version|winmm"
)
LEVEL = 'format = 1\r\nname = "環"\r\n[[wave]]\r\nrock = [{ size = 1, count = 2 }]\r\n'
SHORT_GAME = ("sim", "campaign/01", "--seconds", "3")


def tonality(samples: array.array) -> float:
    """Return the share of a sound's loud waves that are as long as the wave before."""
    rises = [i for i in range(1, len(samples)) if samples[i - 1] < 0 <= samples[i]]
    lengths = [b - a for a, b in zip(rises, rises[1:]) if max(samples[a:b]) > 1000]
    return sum(abs(a - b) <= 1 for a, b in zip(lengths, lengths[1:])) / len(lengths)


class Installation:
    """The game in a folder with an awkward name, a test pilot beside it, and a display."""

    def __init__(self, stack: contextlib.ExitStack) -> None:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.work = scratch / "Mes jeux préférés" / "игры ゲーム 🚀"
        display = stack.enter_context(
            subprocess.Popen(
                ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24"],
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
        )
        stack.callback(display.terminate)
        stack.callback(wine.stop_wine)
        self.command, self.env = wine.unzip_game(self.work, ":" + display.stdout.readline().strip())
        self.env |= {"SDL_AUDIODRIVER": "dummy", "SDL_RENDER_DRIVER": "software"}
        self.folder = Path(self.command[-1]).parent
        self.pilot = self.work / "my pilot.exe"
        source = Path(__file__).with_name("windows_pilot.cpp")
        compiler = ["x86_64-w64-mingw32-g++-posix", "-std=c++20", "-municode", "-static"]
        subprocess.run([*compiler, source, "-o", self.pilot], check=True)


class WindowsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        cls.game = Installation(cls.enterClassContext(contextlib.ExitStack()))

    def setUp(self) -> None:
        shutil.rmtree(wine.DATA_FOLDER, ignore_errors=True)

    def start(self, *command: Word, **options: object) -> subprocess.Popen[bytes]:
        options = {
            "cwd": self.game.work,
            "env": self.game.env,
            "stdin": subprocess.DEVNULL,
        } | options
        process = self.enterContext(subprocess.Popen(command, **options))
        self.addCleanup(process.kill)
        return process

    def finish(self, *command: Word, status: int = 0, **options: object) -> tuple[str, str]:
        """Return the command's output and errors, with their line ends as they are."""
        process = self.start(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)
        output, errors = (stream.decode() for stream in process.communicate(timeout=120))
        self.assertEqual(process.returncode, status, errors)
        return output, errors

    def toroids(self, *arguments: str, status: int = 0) -> tuple[str, str]:
        return self.finish(*self.game.command, *arguments, status=status)

    def write(self, name: Word, text: str) -> Path:
        file = self.game.work / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
        return file

    def eventually(self, what: str, condition: Callable[[], Result]) -> Result:
        deadline = time.monotonic() + 30
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, f"{what} did not happen")
            time.sleep(0.1)
        return result

    def pilot(self, arguments: str) -> str:
        return f"exec:'{wine.windows_path(self.game.pilot)}' {arguments}"

    def xdotool(self, *arguments: str) -> str:
        command = ["xdotool", *arguments]
        done = subprocess.run(command, env=self.game.env, capture_output=True, check=False)
        return done.stdout.decode().strip()

    def focus(self, title: str) -> None:
        search = ("search", "--onlyvisible", "--name", title)
        window = self.eventually(f"the window '{title}'", lambda: self.xdotool(*search))
        self.xdotool("windowfocus", "--sync", window)

    def press(self, *keys: str) -> None:
        for key in keys:
            self.xdotool("key", key, "sleep", "0.4")

    def quit(self, game: subprocess.Popen[bytes]) -> None:
        self.press("Escape")
        self.focus(r"\(paused\)$")
        self.press("Up", "Return")
        self.assertEqual(game.wait(timeout=30), 0)

    # The package

    def test_the_zip_is_one_folder_with_everything(self) -> None:
        names = zipfile.ZipFile(wine.newest_zip()).namelist()
        self.assertEqual({name.split("/")[0] for name in names}, {self.game.folder.name})
        for name in ("README.txt", "docs/windows.md", "pilots/starter.py", "mods/scarab/mod.toml"):
            self.assertTrue((self.game.folder / name).is_file(), name)
        notices = (self.game.folder / "THIRD_PARTY_NOTICES.txt").read_text()
        for holder in ("Lantinga", "Erin Catto", "Cornut", "Carnegie Mellon", "winpthreads"):
            self.assertIn(holder, notices)

    def test_the_programs_need_only_the_dlls_of_windows(self) -> None:
        for name, kind in (("toroids.exe", "Windows GUI"), ("toroids.com", "Windows CUI")):
            headers, _ = self.finish("x86_64-w64-mingw32-objdump", "-p", self.game.folder / name)
            self.assertIn(kind, headers)
            imports = set(re.findall(r"dll name: (.*)\.dll", headers.lower()))
            self.assertIn("kernel32", imports)
            self.assertLessEqual(imports, set(WINDOWS_DLLS.split("|")))

    def test_the_program_has_an_icon_a_version_and_a_manifest(self) -> None:
        resources, _ = self.finish("wrestool", "--list", self.game.folder / "toroids.exe")
        for kind in ("type=group_icon", "type=version", "--type=24"):
            self.assertIn(kind, resources)

    # Commands

    def test_commands_write_to_pipes_with_the_line_ends_of_linux(self) -> None:
        output, _ = self.toroids(*SHORT_GAME, "--events", "/dev/stdout", "--record", "NUL")
        self.assertNotIn("\r", output)
        *events, result = map(json.loads, output.splitlines())
        self.assertTrue(events)
        self.assertEqual(result["ticks"], 180)
        self.assertIn(r"%APPDATA%\toroids", self.toroids("--help")[0])
        self.assertIn("no faults", self.toroids("check", "campaign/01")[1])

    def test_cmd_waits_for_a_command_and_has_its_status_and_output(self) -> None:
        script = (
            "@echo off\r\n"
            # Wine's cmd pipes through a file in this folder, and fails if its path has a space.
            "set TMP=C:\\windows\\temp\r\n"
            "toroids sim campaign/01 --seconds 3 > result.json\r\n"
            "type result.json\r\n"
            'toroids levels | find "endless"\r\n'
            "toroids sim nowhere\r\n"
            "echo status %errorlevel%\r\n"
            "toroids --nonsense\r\n"
            "echo status %errorlevel%\r\n"
        )
        (self.game.folder / "script.bat").write_text(script)
        output, errors = self.finish(
            "wine", "cmd", "/c", "script.bat", cwd=self.game.folder, status=2
        )
        self.assertRegex(output, r'(?s)"ticks":180.*\nendless.*status 1.*status 2')
        self.assertIn("nowhere:1:1: no such file", errors)

    def test_a_console_shows_text_in_any_script(self) -> None:
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
        launcher = self.game.folder / "toroids.com"
        process = self.start("wine", launcher, "sim", "été-мир", **streams)
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # Reading fails once the terminal has been closed.
            while part := os.read(screen, 4096):
                shown += part
        self.assertEqual(process.wait(), 1)
        self.assertIn("été-мир:1:1:", re.sub(r"\x1b\[[?\d;]*[a-zA-Z]", "", shown.decode()))

    def test_files_can_have_names_in_any_script(self) -> None:
        level = wine.windows_path(self.write("уровни/環 é.toml", LEVEL))
        for _ in range(2):  # The second run replaces the first one's files.
            self.toroids("sim", level, "--record", "партия.replay", "--events", "記録.jsonl")
        self.toroids("replay", "партия.replay", "--verify", "--events", "again.jsonl")
        log = (self.game.work / "記録.jsonl").read_bytes()
        self.assertEqual(log, (self.game.work / "again.jsonl").read_bytes())
        self.assertNotIn(b"\r", log)
        self.assertIn("in 1 file", self.toroids("check", "уровни\\*.toml")[1])

        self.write(wine.DATA_FOLDER / "levels/мои/環.toml", LEVEL)
        self.assertIn("\nmine/мои/環", self.toroids("levels")[0])
        self.toroids("sim", "mine/мои/環", "--seconds", "1")

    def test_a_new_mod_plays_and_its_faults_have_windows_paths(self) -> None:
        self.assertIn('--mod "ma chouette"', self.toroids("new", "ma chouette")[0])
        self.toroids("sim", "ma chouette/first", "--mod", "ma chouette", "--record", "mod.replay")
        self.toroids("replay", "mod.replay", "--verify")
        ship = next((self.game.work / "ma chouette/ships").iterdir())
        ship.write_text("[")
        _, errors = self.toroids("check", wine.windows_path(ship.parents[1]), status=1)
        self.assertIn(wine.windows_path(ship) + ":1:", errors)

    def test_letter_case_hides_no_mistake(self) -> None:
        _, errors = self.toroids(*SHORT_GAME, "--events", "Same", "--record", "sAME", status=2)
        self.assertIn("is named twice", errors)
        self.write("shouting/MOD.toml", 'name = "Loud"')
        self.assertIn("rename it to mod.toml", self.toroids("check", "shouting", status=1)[1])

    def test_a_run_that_fails_to_start_leaves_no_file(self) -> None:
        self.toroids(*SHORT_GAME, "--events", "unused", "--screenshot", "no\\such.png", status=1)
        self.assertFalse((self.game.work / "unused").exists())

    # Outside pilots

    def test_a_pilot_flies_and_gets_its_arguments_as_they_were_typed(self) -> None:
        typed = r"""echo C:\O'Neil\a.py "C:\two words\" 'say "é\"' '' 環&%PATH%"""
        output, errors = self.toroids(*SHORT_GAME, "--pilot", self.pilot(typed))
        self.assertGreater(json.loads(output)["shots"], 0)
        words = [r"C:\O'Neil\a.py", "C:\\two words\\", r'say "é\"', "", "環&%PATH%"]
        self.assertEqual(errors.splitlines(), words)

    def test_a_pilot_that_fails_is_reported(self) -> None:
        self.write("pilot.bat", "echo ran > ran.txt")
        for pilot, message in (
            (self.pilot("exit"), "exited with status 3"),
            (self.pilot("crash"), "Access violation"),
            (self.pilot("deaf"), "flooded its output"),
            ("exec:nothing", "could not be started"),
            ("exec:pilot.bat", "could not be started"),
            ("exec:'PILOT.BAT. '", "could not be started"),
        ):
            with self.subTest(pilot):
                self.assertIn(message, self.toroids(*SHORT_GAME, "--pilot", pilot, status=1)[1])
        self.assertFalse((self.game.work / "ran.txt").exists())

    def count_processes(self, mark: str) -> int:
        count = 0
        for file in Path("/proc").glob("[0-9]*/cmdline"):
            with contextlib.suppress(OSError):
                count += mark.encode() in file.read_bytes().split(b"\0")
        return count

    def test_a_pilot_that_hangs_is_killed_with_its_child(self) -> None:
        mark = uuid.uuid4().hex
        command = (*self.game.command, *SHORT_GAME, "--pilot", self.pilot(f"hang {mark}"))
        game = self.start(*command, "--pilot-timeout", "5", stderr=subprocess.PIPE)
        self.eventually("the start of both", lambda: self.count_processes(mark) == 2)
        self.assertIn(b"was silent for 5 s", game.communicate(timeout=60)[1])
        self.eventually("the end of both", lambda: self.count_processes(mark) == 0)

    def test_a_pilot_and_its_child_die_with_the_game(self) -> None:
        for program in ("toroids.exe", "toroids.com"):
            mark = uuid.uuid4().hex
            pilot = ("--pilot", self.pilot(f"hang {mark}"), "--pilot-timeout", "1000")
            game = self.start("wine", self.game.folder / program, *SHORT_GAME, *pilot)
            self.eventually("the start of both", lambda m=mark: self.count_processes(m) == 2)
            game.kill()
            self.eventually("the end of both", lambda m=mark: self.count_processes(m) == 0)

    def test_a_tournament_is_the_same_on_one_thread_and_on_four(self) -> None:
        entries = ("fsm", "exec:'my pilot' fly", self.pilot("exit"))
        games = ("--level", "trials/duel", "--runs", "2", "--seconds", "3")
        alone, _ = self.toroids("tournament", *entries, *games, "--jobs", "1")
        shared, _ = self.toroids("tournament", *entries, *games, "--jobs", "4", "--out", "итоги")
        self.assertEqual(len(alone.splitlines()), 3)
        self.assertEqual(alone, shared)
        self.toroids("replay", r"итоги\replays\game-1.replay", "--verify")

    # The window

    def test_a_double_click_shows_why_the_game_cannot_start(self) -> None:
        alone = self.game.work / "alone"
        alone.mkdir()
        shutil.copy(self.game.folder / "toroids.exe", alone)
        game = self.start("wine", "start", "/wait", "toroids.exe", cwd=alone)
        self.focus("^Toroids$")
        self.press("Return")
        self.assertEqual(game.wait(timeout=60), 1)

    def test_the_game_plays_a_level_and_keeps_its_saves(self) -> None:
        log = self.game.work / "window.jsonl"
        play = ("play", "campaign/01", "--seed", "1", "--events", log.name)
        game = self.start(*self.game.command, *play)
        self.focus("^Toroids - Loose Gravel")
        self.xdotool("keydown", "space")
        self.eventually("a hit", lambda: re.search(r'"destroyed".*"by":"shot"', log.read_text()))
        self.xdotool("keyup", "space")
        self.quit(game)
        self.toroids("replay", "--verify")

    def test_a_setting_is_kept_even_if_a_scanner_holds_its_file(self) -> None:
        settings = wine.DATA_FOLDER / "settings.toml"

        def is_saved(value: str) -> bool:
            return settings.exists() and f'full_screen = "{value}"\n' in settings.read_text()

        game = self.start(*self.game.command, "play", "campaign/01")
        self.focus("^Toroids - ")
        self.press("F11")
        self.eventually("the first save", lambda: is_saved("on"))
        self.quit(game)
        self.assertNotIn(b"\r", settings.read_bytes())

        # F11 turns it off only if the game has read that it is on.
        self.start(*self.game.command)
        self.focus("^Toroids$")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        scanner = self.start("wine", self.game.pilot, "hold", wine.windows_path(settings), **pipes)
        self.assertEqual(scanner.stdout.readline().strip(), b"held")
        self.xdotool("key", "F11")
        self.eventually("a new file", settings.with_suffix(".toml.new").exists)
        self.assertTrue(is_saved("on"))
        scanner.stdin.close()
        self.eventually("the second save", lambda: is_saved("off"))

    def record_line(self, voice: str, line: str) -> array.array:
        """Return the left channel of the sound, while the radio has that line in that voice."""
        trigger = f'[[trigger]]\nname = "line"\ndo = [{{ bark = "{line}" }}]\n'
        level = self.write("line.toml", LEVEL + trigger)
        self.write(f"{voice}/radio.toml", f'[control]\nvoice = "{voice}"\n')
        mix = self.write("mix.raw", "")
        env = self.game.env | {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": mix.name}
        options = ("--assets", voice, "--effects-volume", "0", "--music-volume", "0")
        game = self.start(*self.game.command, "play", level.name, *options, env=env)
        self.eventually("2 s of sound", lambda: len(mix.read_bytes().strip(b"\0")) > 2 * 4 * 44100)
        game.kill()
        game.wait()
        return array.array("h", mix.read_bytes())[::2]

    def test_the_radio_speaks_in_four_voices(self) -> None:
        # A line that cannot be spoken is chirped, as every line would be with no voices.
        self.assertGreater(tonality(self.record_line("kal", "Нарушитель во дворе, к бою")), 0.4)
        line = "Intruder in the outer yard. Pickets, through the gate."
        speech = [tonality(self.record_line(voice, line)) for voice in ("kal", "slt", "rms", "awb")]
        self.assertLess(max(speech), 0.3)
