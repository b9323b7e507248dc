"""Generates and paints maps through the program, and has an independent checker look for faults in their terrain.

seams.py BINARY CHECKER CORPUS
"""

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Call = dict[str, Any]

OUTDOOR_LAYOUTS = ["highlands", "river", "canyon", "islands", "fortress", "trail", "arena"]
OUTDOOR_TILESETS = ["badlands", "platform", "ashworld", "jungle", "desert", "ice", "twilight"]
SIZES = [(64, 64), (96, 96), (128, 96), (64, 128)]
# The maps that were made with brushes alone, each with its width in tiles and some of its terrains.
INTACT = {
    "chk/campaign-terran-01.chk": (64, ["Water", "High Dirt", "Grass", "Structure"]),
    "chk/campaign-terran-03.chk": (128, ["Roof", "Floor", "Substructure", "Bottomless Pit"]),
    "chk/campaign-terran-05.chk": (96, ["Water", "High Grass", "Mud", "Asphalt"]),
    "maps/zergling-round-up.scm": (64, ["Water", "High Dirt", "Grass"]),
    "maps/blood-bath.scm": (64, ["Space", "High Platform", "Rusty Pit", "Solar Array"]),
    "maps/control-2-korean.scx": (64, ["Space", "Platform", "Low Platform"]),
    "maps/micro-installation.scx": (64, ["Roof", "Floor", "Substructure"]),
    "maps/ashrigo.scm": (128, ["Magma", "High Lava", "Shale"]),
    "maps/lost-temple.scm": (128, ["Water", "High Temple", "High Dirt", "Ruins"]),
    "maps/big-game-hunters.scm": (128, ["Water", "High Jungle", "Raised Jungle"]),
    "maps/mercenaries-2-plus.scx": (128, ["Water", "High Basilica", "Crevices"]),
    "maps/twilight-struggle.scx": (128, ["Water", "High Dirt", "Sunken Ground"]),
}
STROKES = 12


def call(tool: str, **arguments: Any) -> Call:
    return {"tool": tool, "arguments": arguments}


def generated() -> Iterator[Call]:
    pairs = [(layout, tileset) for layout in OUTDOOR_LAYOUTS for tileset in OUTDOOR_TILESETS]
    pairs += [("installation", "installation")] * len(SIZES)
    for seed, (layout, tileset) in enumerate(pairs):
        width, height = SIZES[seed % len(SIZES)]
        name = f"made-{layout}-{tileset}-{seed}.scx"
        size = {"width": width, "height": height}
        yield call("sc_new_from_template", template=layout, tileset=tileset, seed=seed, output_name=name, **size)


def painted(source: str, tiles: int, terrains: list[str]) -> Iterator[Call]:
    dice = random.Random(source)

    def place() -> str:
        return f"{dice.randrange(tiles * 32)}, {dice.randrange(min(tiles, 64) * 32)}"

    edits: list[Call] = []
    for _ in range(STROKES):
        circle = {"place": place(), "radius": dice.randrange(32, 320)}
        path = {"path": [place(), place()], "width": dice.randrange(64, 256)}
        edits.append({"op": "paint", "terrain": dice.choice(terrains), **dice.choice([circle, path])})
    edits.append({"op": "decorate"})
    yield call("sc_edit_terrain", map=source, edits=edits)
    yield call("sc_save_map", map=source, output_name=f"made-painted-{Path(source).stem}.scx")


def main() -> int:
    binary, checker, corpus = (Path(argument).resolve() for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        calls = list(generated())
        expected = len(calls) + len(INTACT)
        for source, (tiles, terrains) in INTACT.items():
            shutil.copyfile(corpus / source, folder / Path(source).name)
            calls += painted(Path(source).name, tiles, terrains)
        script = folder / "calls.jsonl"
        script.write_text("".join(json.dumps(line) + "\n" for line in calls))
        environment = {**os.environ, "SC_MAPS_DIR": scratch}
        subprocess.run([binary, "call", "--script", script], env=environment, stdout=subprocess.DEVNULL, check=True)
        maps = sorted(folder.glob("made-*.scx"))
        if len(maps) != expected:
            print(f"{len(maps)} maps were written, not {expected}")
            return 1
        return subprocess.run([sys.executable, checker, *maps], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
