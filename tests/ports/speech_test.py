"""Compares the site's speech program, whose voices are shrunk, with the desktop's full voices."""

import cmath
import gzip
import itertools
import math
import struct
import subprocess
import tempfile
import unittest
from array import array
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "build/web"
VOICES = ["kal", "slt", "rms", "awb"]  # in the order of TtsVoice
LINES = [
    "Contact in the Low Road. Take the left flank!",
    "Does Zyxmorph have 35 mines?",
]
SAMPLE_RATE = 44100
WINDOW = 1024
HANN = [math.sin(math.pi * i / WINDOW) ** 2 for i in range(WINDOW)]
TWIDDLES = [cmath.exp(-2j * math.pi * i / WINDOW) for i in range(WINDOW // 2)]
# The edges of 12 bands that are equally wide in mels, over what the radio passes.
BAND_EDGES = [round((1000 * 4.1 ** (i / 12) - 700) * WINDOW / SAMPLE_RATE) for i in range(13)]


def speak(command: list[str], voice: str, text: str, seconds: float = 8) -> Sequence[float]:
    """Return the samples of a line, with a ship's default settings for the radio."""
    request = struct.pack("<B3x5f", VOICES.index(voice), 0, 1, 0.3, 0, seconds) + text.encode()
    reply = subprocess.run(command, input=request, stdout=subprocess.PIPE, check=True, timeout=60)
    return array("f", reply.stdout)


def fft(values: list[complex]) -> list[complex]:
    if len(values) == 1:
        return values
    even = fft(values[::2])
    twiddles = TWIDDLES[:: WINDOW // len(values)]
    odd = [value * twiddle for value, twiddle in zip(fft(values[1::2]), twiddles, strict=True)]
    return [e + sign * o for sign in (1, -1) for e, o in zip(even, odd, strict=True)]


def spectrogram(samples: Sequence[float]) -> list[list[float]]:
    """Return the level of each band in decibels, every 12 ms."""
    frames = []
    for start in range(0, len(samples) - WINDOW, WINDOW // 2):
        bins = fft([samples[start + i] * weight for i, weight in enumerate(HANN)])
        powers = [
            sum(abs(value) ** 2 for value in bins[low:high])
            for low, high in itertools.pairwise(BAND_EDGES)
        ]
        frames.append([10 * math.log10(power) for power in powers])
    return frames


def distance(first: list[list[float]], second: list[list[float]]) -> float:
    """Return the mean log-spectral distance in decibels, after dynamic time warping."""
    costs = [0] + [math.inf] * len(second)
    for frame in first:
        previous, costs = costs, [math.inf]
        for j, other in enumerate(second):
            step = math.dist(frame, other) / math.sqrt(len(frame))
            costs.append(min(previous[j] + 2 * step, previous[j + 1] + step, costs[j] + step))
    return costs[-1] / (len(first) + len(second))


def compile_native(program: str) -> None:
    sources = ["tests/ports/native_speech.cpp", "ai/src/core/random.cpp"]
    sources += ["ai/src/core/portable_math.cpp"]
    libraries = ["cmu_us_kal16", "cmu_us_slt", "cmu_us_rms", "cmu_us_awb", "usenglish", "cmulex"]
    command = ["c++", "-std=c++20", "-DTOROIDS_FLITE", "-Igame", "-Iai/include", "-o", program]
    command += [*sources, *(f"-lflite_{name}" for name in libraries), "-lflite"]
    subprocess.run(command, cwd=ROOT, check=True)


class SpeechTest(unittest.TestCase):
    native: list[str]
    site: list[str]

    @classmethod
    def setUpClass(cls) -> None:
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.native = [f"{folder}/native_speech"]
        cls.site = ["node", f"{ROOT}/tests/ports/run_speech.mjs", str(SITE)]
        compile_native(cls.native[0])

    def test_each_voice_is_close_to_the_desktops_and_far_from_the_others(self) -> None:
        for line in LINES:
            native = {voice: spectrogram(speak(self.native, voice, line)) for voice in VOICES}
            for voice in VOICES:
                with self.subTest(voice=voice, line=line):
                    site = spectrogram(speak(self.site, voice, line))
                    others = {name: distance(site, native[name]) for name in VOICES}
                    own = others.pop(voice)
                    print(f"{voice}: {own:.1f} dB; the next voice {min(others.values()):.1f} dB")
                    self.assertLess(own, 3.6)
                    self.assertLess(own + 1.5, min(others.values()))
                    self.assertAlmostEqual(len(site) / len(native[voice]), 1, delta=0.05)

    def test_text_with_no_latin_letter_is_chirped(self) -> None:
        site, native = (spectrogram(speak(c, "slt", "Привет", 2)) for c in (self.site, self.native))
        self.assertLess(distance(site, native), 0.1)

    def test_a_line_that_comes_before_the_voices_is_chirped(self) -> None:
        early = speak([*self.site, "--hold-voices"], "slt", "Mayday", 2)
        # These symbols cannot be spoken, and have the same notes as the word's letters.
        chirps = speak(self.native, "slt", "*--(--", 2)
        self.assertLess(distance(spectrogram(early), spectrogram(chirps)), 0.1)

    def test_a_long_line_is_sped_up_to_fit(self) -> None:
        for voice in VOICES:
            seconds = len(speak(self.site, voice, LINES[0], seconds=2)) / SAMPLE_RATE
            self.assertTrue(1.5 < seconds <= 2, f"{voice}: {seconds} s")

    def test_the_program_is_at_most_half_of_the_sites_download(self) -> None:
        sizes = [len(gzip.compress(file.read_bytes(), 9)) for file in SITE.glob("speech.*")]
        self.assertTrue(0 < sum(sizes) <= 3_000_000, sizes)
