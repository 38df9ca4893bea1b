"""Shrinks flite's statistical (clustergen) voices for the site, to about a fifth of their download.

Usage: pack_voices.py FLITE_FOLDER OUTPUT.c VOICE...

A voice has decision trees, whose leaves choose a pitch or one of about 9,000 model vectors. flite
ships both as C. This reads that C, quantises the vectors, and groups like values so that gzip
compresses them. The trees lose nothing. packed_voices.cpp reads the result.

The output defines the bytes `packed_voices`. They are a series of arrays, each preceded by its size
in bytes. For each voice there are the pitch trees, the spectrum trees and the model vectors.
"""

import math
import re
import struct
import sys
from collections import defaultdict
from enum import IntEnum
from pathlib import Path

# A model vector has a mean and a standard deviation for each of these parameters.
CEPSTRUM = range(1, 26)
CEPSTRUM_DELTAS = range(26, 51)
BAND_VOICING = range(51, 56)
VOICING = 56

CEPSTRUM_STEP = 0.05
DELTA_STEP = 0.025
BAND_VOICING_STEP = 0.05
# The deviations only weigh a mean against its neighbours, so their steps are wide, and are ratios.
DEVIATION_RATIO = 1.7
VOICED_THRESHOLD = 0.5


class NodeKind(IntEnum):
    """packed_voices.cpp has the same list."""

    IS_STRING = 0
    IS_NUMBER = 1
    LESS_THAN = 2
    NUMBER_LEAF = 3
    NEXT_VECTOR_LEAF = 4


def sized(array: bytes) -> bytes:
    return struct.pack("<I", len(array)) + array


def c_strings(strings: list[str]) -> bytes:
    return "".join(f"{string}\0" for string in strings).encode()


def initialiser(source: str, name: str) -> str:
    """Return what is between the braces of the first C array whose name ends with `name`."""
    start = source.index("{", source.index(f"{name}[] ="))
    return source[start + 1 : source.index("};", start)]


def pack_trees(path: Path, *, has_vector_leaves: bool) -> bytes:
    """List the nodes in preorder, which makes the links between them implicit."""
    source = path.read_text()
    values = dict(re.findall(r"VAL_\w+\((\w+),(.*)\);", path.with_suffix(".h").read_text()))
    trees = dict(re.findall(r"(\w+)_cart_nodes\[\] = (.*?)NULL };", source, re.DOTALL))
    feature_names: list[str] = []
    kinds: list[NodeKind] = []
    features: list[int] = []
    numbers: list[float] = []
    strings: list[str] = []
    vector_count = 0
    for tree in re.findall(r"&(\w+)_cart\b", initialiser(source, "_carts")):
        tree_features = re.findall(r'"(.*)"', trees[tree])
        feature_names += [name for name in tree_features if name not in feature_names]
        for feature, test, name in re.findall(r"{ (\d+), CST_CART_OP_(\w+),.*&(\w+)", trees[tree]):
            value = values[name]
            if test != "NONE":
                features.append(feature_names.index(tree_features[int(feature)]))
            if test == "NONE" and has_vector_leaves:
                if float(value) != vector_count:
                    sys.exit(f"{path}: the leaves do not number the model vectors in order")
                vector_count += 1
                kinds.append(NodeKind.NEXT_VECTOR_LEAF)
            elif value.startswith('"'):
                kinds.append(NodeKind.IS_STRING)
                strings.append(value.strip('"'))
            else:
                by_test = {
                    "IS": NodeKind.IS_NUMBER,
                    "LESS": NodeKind.LESS_THAN,
                    "NONE": NodeKind.NUMBER_LEAF,
                }
                kinds.append(by_test[test])
                numbers.append(float(value))
    arrays = [
        c_strings(feature_names),
        bytes(kinds),
        bytes(features),
        struct.pack(f"<{len(numbers)}f", *numbers),
        c_strings(strings),
    ]
    return b"".join(map(sized, arrays))


def quantisation_bins(channel: int, values: list[float]) -> list[int]:
    """Values that are in one bin become equal. A channel that flite never reads has one bin."""
    parameter, is_deviation = divmod(channel, 2)
    if is_deviation:
        if parameter in CEPSTRUM or parameter in CEPSTRUM_DELTAS:
            return [round(math.log(value, DEVIATION_RATIO)) for value in values]
    elif parameter in CEPSTRUM:
        return [round(value / CEPSTRUM_STEP) for value in values]
    elif parameter in CEPSTRUM_DELTAS:
        return [round(value / DELTA_STEP) for value in values]
    elif parameter in BAND_VOICING:
        return [round(value / BAND_VOICING_STEP) for value in values]
    elif parameter == VOICING:
        return [value > VOICED_THRESHOLD for value in values]
    return [0] * len(values)


def pack_vectors(vectors_source: str, voice_source: str) -> bytes:
    """For each channel, give a table of levels, and then each vector's index in that table."""
    vectors = [
        list(map(int, row.split(",")))
        for row in re.findall(r"_param_frame_\d+\[\] = {([^}]*), }", vectors_source)
    ]
    # flite stores each channel as 16 bits over that channel's range.
    lows, spans = (
        list(map(float, re.findall(r"[-\d.]+", initialiser(voice_source, name))))
        for name in ("_model_min", "_model_range")
    )
    packed = b""
    for channel, codes in enumerate(zip(*vectors, strict=True)):
        values = [lows[channel] + spans[channel] * code / 65535 for code in codes]
        bins = quantisation_bins(channel, values)
        members = defaultdict(list)
        for bin_, code in zip(bins, codes, strict=True):
            members[bin_].append(code)
        # The commonest bin comes first, so that all channels suit the same Huffman code.
        order = sorted(members, key=lambda bin_: -len(members[bin_]))
        levels = [round(sum(members[bin_]) / len(members[bin_])) for bin_ in order]
        index_of = {bin_: index for index, bin_ in enumerate(order)}
        packed += sized(struct.pack(f"<{len(levels)}H", *levels))
        packed += sized(bytes(index_of[bin_] for bin_ in bins))
    return packed


def pack_voice(flite: Path, voice: str) -> bytes:
    stem = flite / "lang" / f"cmu_us_{voice}" / f"cmu_us_{voice}_cg"
    return (
        pack_trees(Path(f"{stem}_f0_trees.c"), has_vector_leaves=False)
        + pack_trees(Path(f"{stem}_single_mcep_trees.c"), has_vector_leaves=True)
        + pack_vectors(Path(f"{stem}_single_params.c").read_text(), Path(f"{stem}.c").read_text())
    )


def main() -> None:
    flite, output, *voices = sys.argv[1:]
    packed = b"".join(pack_voice(Path(flite), voice) for voice in voices)
    # A string compiles many times faster than a list of numbers.
    escaped = "\\x" + packed.hex(" ").replace(" ", "\\x")
    Path(output).write_text(f'const unsigned char packed_voices[] = "{escaped}";\n')


if __name__ == "__main__":
    main()
