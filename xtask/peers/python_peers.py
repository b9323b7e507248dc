"""Times chklib and richchk for `cargo xtask bench`: python_peers.py SCRATCH MAP...

It prints the same lines as the Rust half. The first map is also opened and saved without an edit.
"""

from __future__ import annotations

import logging
import sys
import time
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from chklib import Chk
from chklib.mpq import read_scenario
from chklib.views import view_for
from richchk.editor.richchk.rich_chk_editor import RichChkEditor
from richchk.editor.richchk.rich_trig_editor import RichTrigEditor
from richchk.io.mpq.starcraft_mpq_io_helper import StarCraftMpqIoHelper
from richchk.io.richchk.query.chk_query_util import ChkQueryUtil
from richchk.model.richchk.str.rich_string import RichString
from richchk.model.richchk.trig.actions.display_text_message_action import DisplayTextMessageAction
from richchk.model.richchk.trig.conditions.comparators.numeric_comparator import NumericComparator
from richchk.model.richchk.trig.conditions.elapsed_time_condition import ElapsedTimeCondition
from richchk.model.richchk.trig.player_id import PlayerId
from richchk.model.richchk.trig.rich_trig_section import RichTrigSection
from richchk.model.richchk.trig.rich_trigger import RichTrigger

# No work starts on a further map after this many seconds.
SECONDS_PER_WORK = 30


def measure(work: str, who: str, rounds: int, maps: Sequence[Path], run: Callable[[Path], str]) -> None:
    """Prints the best time on each map that `run` can handle, with the fingerprint that it returns."""
    deadline = time.perf_counter() + SECONDS_PER_WORK
    for path in maps:
        if time.perf_counter() > deadline:
            return
        times = []
        try:
            for _ in range(rounds):
                started = time.perf_counter()
                fingerprint = run(path)
                times.append(time.perf_counter() - started)
        except Exception:  # The peers refuse many real maps, each in its own way. The table counts those they took.
            continue
        print(work, who, path.name, min(times), fingerprint, 0, sep="\t")


def time_chklib(maps: Sequence[Path]) -> None:
    scenarios: dict[Path, bytes] = {}

    def extract(path: Path) -> str:
        scenarios[path] = read_scenario(path.read_bytes())
        return f"{zlib.crc32(scenarios[path]):08x}"

    def parse(path: Path) -> str:
        chk = Chk.from_bytes(scenarios[path])
        size: Any = view_for(chk, "DIM")
        names: Any = view_for(chk, "SPRP")
        strings: Any = view_for(chk, "STRx") or view_for(chk, "STR")
        strings.text(names.name_string_id)
        triggers, units = (sum(len(section.data) for section in chk.find(tag)) for tag in ("TRIG", "UNIT"))
        return f"{size.tile_width} {size.tile_height} {triggers // 2400} {units // 36}"

    measure("extract", "chklib", 1, maps, extract)
    measure("parse", "chklib", 5, list(scenarios), parse)


def time_richchk(maps: Sequence[Path], scratch: Path) -> None:
    archives = StarCraftMpqIoHelper.create_mpq_io()

    def save(chk: Any, path: Path) -> str:
        out = scratch / f"richchk-{path.name}"
        archives.save_chk_to_mpq(chk, str(path), str(out), overwrite_existing=True)
        return out.name

    def edit(path: Path) -> str:
        chk = archives.read_chk_from_mpq(str(path))
        added = [
            RichTrigger(
                _conditions=[ElapsedTimeCondition(_seconds=wave, _comparator=NumericComparator.AT_LEAST)],
                _actions=[DisplayTextMessageAction(_text=RichString(_value=f"Wave {wave} is coming."))],
                _players={PlayerId.PLAYER_1},
            )
            for wave in range(1, 101)
        ]
        triggers = RichTrigEditor.add_triggers(added, ChkQueryUtil.find_only_rich_section_in_chk(RichTrigSection, chk))
        return save(RichChkEditor().replace_chk_section(triggers, chk), path)

    measure("resave", "richchk", 5, maps[:1], lambda path: save(archives.read_chk_from_mpq(str(path)), path))
    measure("edit", "richchk", 2, maps, edit)


if __name__ == "__main__":
    logging.disable()
    scratch_folder, *given = map(Path, sys.argv[1:])
    time_chklib(given)
    time_richchk(given, scratch_folder)
