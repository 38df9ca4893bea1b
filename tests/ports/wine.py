"""Runs the game from the Windows zip under wine, in a prefix of its own under build/ports."""

from __future__ import annotations

import atexit
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"
PREFIX = BUILD / "ports/wine"
USER = "Zoë O'Neil 鈴木"
DATA_FOLDER = PREFIX / "drive_c/users" / USER / "AppData/Roaming/toroids"


def environment(display: str = "") -> dict[str, str]:
    return {
        "DISPLAY": display,
        "HOME": str(PREFIX),
        "LC_ALL": "C.UTF-8",
        "PATH": os.environ["PATH"],
        "USER": USER,
        "WINEDEBUG": "-all",
        # Wine would offer to download Mono and Gecko, debug a crash, and add to the user's menus.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",
        "WINEPREFIX": str(PREFIX),
    }


@atexit.register
def stop_wine() -> None:
    """End the processes of this prefix."""
    for option in ("--kill", "--wait"):
        subprocess.run(["wineserver", option], env=environment(), check=False)


def start_wine(display: str) -> None:
    """Start wine's services, which would otherwise hold the first command's pipes open."""
    PREFIX.mkdir(parents=True, exist_ok=True)
    stop_wine()
    with (PREFIX / "services.log").open("w") as log:
        for command in (["wineserver", "--persistent"], ["wine", "wineboot"]):
            subprocess.run(command, env=environment(display), stdout=log, stderr=log, check=True)


def newest_zip() -> Path:
    return max(BUILD.glob("toroids-*-windows-x64.zip"), key=lambda file: file.stat().st_mtime)


def unzip_game(folder: Path, display: str = "") -> tuple[list[str], dict[str, str]]:
    """Unzip the game into `folder`, and return the command and the environment that run it.

    The command ends with the path of toroids.exe. The game starts with no saves.
    """
    with zipfile.ZipFile(newest_zip()) as archive:
        archive.extractall(folder)
    start_wine(display)
    shutil.rmtree(DATA_FOLDER, ignore_errors=True)
    return ["wine", str(folder / newest_zip().stem / "toroids.exe")], environment(display)


def windows_path(path: Path) -> str:
    """Return the name that a Windows program has for an absolute path."""
    return "Z:" + str(path).replace("/", "\\")
