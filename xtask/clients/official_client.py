"""Builds a mission with a voice line through the official MCP client, and has two other readers read it back.

    pip install mcp chklib; apt-get install libstorm-dev
    python xtask/clients/official_client.py target/release/star-edit

It runs in both protocol eras, over stdio and over HTTP. All four must give the same bytes.
"""

import asyncio
import base64
import ctypes
import ctypes.util
import io
import json
import math
import struct
import sys
import tempfile
import wave
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from chklib import Chk, string_table_for, view_for
from chklib.enums import ActionType
from chklib.mpq import MpqArchive
from mcp import Client, StdioServerParameters
from mcp.types import BlobResourceContents, ImageContent, TextContent
from serving import http_server

SCRIPT = Path(__file__).parents[2] / "examples" / "first-mission.jsonl"
MAP = "first-mission-base.scx"
SOUND = "staredit\\wav\\orders.wav"
LINE = "Grüße, Commander. 안녕하세요."
LINE_MS = 1500
RATE = 22050
# The client's mode, and the version that it must arrive at.
ERAS = {"legacy": "2025-11-25", "auto": "2026-07-28"}


def voice_line() -> bytes:
    """A warbling hum, in a format that the game plays as it is."""
    times = (sample / RATE for sample in range(RATE * LINE_MS // 1000))
    samples = [round(9000 * math.sin(math.tau * 180 * time + 4 * math.sin(math.tau * 5 * time))) for time in times]
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return file.getvalue()


async def call(client: Client, tool: str, **arguments: Any) -> Any:
    result = await client.call_tool(tool, arguments)
    block = result.content[0]
    assert isinstance(block, TextContent) and not result.is_error, f"{tool}: {block}"
    return json.loads(block.text)


async def build(client: Client) -> bytes:
    """Makes the example mission, adds the voice line, and fetches the saved map as a remote client would."""
    async with client:
        assert client.instructions and client.protocol_version == ERAS[client.mode]
        offered = {tool.name for tool in (await client.list_tools()).tools}
        for line in SCRIPT.read_text(encoding="utf-8").splitlines():
            if line.startswith("{"):
                step = json.loads(line)
                assert step["tool"] in offered
                await call(client, step["tool"], **step["arguments"])

        embedded = await call(client, "sc_embed_wav", map=MAP, wav_filename="orders.wav")
        actions = [{"type": "play_wav", "wav_path": embedded["wav_path"]}, {"type": "display_text", "text": LINE}]
        await call(client, "sc_add_trigger", map=MAP, players=["P1"], conditions=[], actions=actions, preserve=False)
        await call(client, "sc_save_map", map=MAP, output_name="voiced.scx")

        refusal = await client.call_tool("sc_describe_map", {"map": "absent.scx"})
        assert refusal.is_error
        picture = (await client.call_tool("sc_preview_map", {"map": MAP})).content[0]
        assert isinstance(picture, ImageContent) and base64.b64decode(picture.data).startswith(b"\x89PNG")

        saved = next(each for each in (await client.list_resources()).resources if each.uri.endswith("/voiced.scx"))
        contents = (await client.read_resource(saved.uri)).contents[0]
        assert isinstance(contents, BlobResourceContents)
        return base64.b64decode(contents.blob)


def read_with_stormlib(archive: Path, member: str) -> bytes:
    storm = ctypes.CDLL(ctypes.util.find_library("storm") or sys.exit("StormLib is missing"))
    storm.SFileOpenArchive.restype = storm.SFileExtractFile.restype = ctypes.c_bool
    handle, read_only = ctypes.c_void_p(), 0x100
    assert storm.SFileOpenArchive(bytes(archive), 0, read_only, ctypes.byref(handle)), "StormLib cannot open the map"
    extracted = archive.with_suffix(".member")
    found = storm.SFileExtractFile(handle, member.encode(), bytes(extracted), 0)
    storm.SFileCloseArchive(handle)
    assert found, f"StormLib cannot read {member}"
    return extracted.read_bytes()


def check(read: Callable[[str], bytes]) -> None:
    """The last trigger plays the sound for its true length and shows the line, and the sound is intact."""
    assert read(SOUND) == voice_line()
    scenario = Chk.from_bytes(read("staredit\\scenario.chk"))
    assert not scenario.diagnostics, scenario.diagnostics
    strings = string_table_for(scenario)
    assert strings is not None
    *mission, voiced = view_for(scenario, "TRIG")
    assert any(action.action_type == ActionType.Victory for trigger in mission for action in trigger.used_actions())
    play, show = voiced.used_actions()
    assert (play.action_type, strings.get(play.sound_string_id), play.time) == (8, SOUND.encode(), LINE_MS)
    assert (show.action_type, strings.get(show.string_id)) == (9, LINE.encode())


def mission(binary: Path, era: str, transport: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        maps = Path(folder)
        (maps / "orders.wav").write_bytes(voice_line())
        if transport == "stdio":
            server = StdioServerParameters(command=str(binary), env={"SC_MAPS_DIR": folder})
            fetched = asyncio.run(build(Client(server, mode=era)))
        else:
            with http_server(binary, maps) as url:
                fetched = asyncio.run(build(Client(url, mode=era)))
        saved = maps / "voiced.scx"
        assert fetched == saved.read_bytes()
        check(partial(read_with_stormlib, saved))
        check(MpqArchive.from_path(saved).read_file)
    print(f"ok {ERAS[era]} over {transport}: StormLib and chklib read the mission and its voice line")
    return fetched


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    binary = Path(sys.argv[1]).resolve()
    built = {mission(binary, era, transport) for era in ERAS for transport in ("stdio", "http")}
    assert len(built) == 1, "the same calls gave different maps"


if __name__ == "__main__":
    main()
