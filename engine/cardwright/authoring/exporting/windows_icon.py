"""Giving a Windows program another icon, in the room that its own takes up."""

import struct
from pathlib import Path
from typing import Any

import pefile
from PIL import Image

from cardwright.authoring.exporting.media import encoded

_SIDES = (256, 128, 64, 48, 32, 16)


def replace(program: Path, icon: Image.Image) -> None:
    file = pefile.PE(data=program.read_bytes())
    slots = sorted(_resources(file, "RT_ICON").items(), key=lambda slot: -slot[1].Size)
    entries = []
    for side in _SIDES:
        picture = encoded(icon.resize((side, side), Image.Resampling.LANCZOS).quantize(), "PNG", optimize=True)
        if slots and len(picture) <= slots[0][1].Size:
            number, slot = slots.pop(0)
            _fill(file, slot, picture)
            entries.append(struct.pack("<BBxxHHIH", side % 256, side % 256, 1, 32, len(picture), number))
    for group in _resources(file, "RT_GROUP_ICON").values():
        _fill(file, group, struct.pack("<HHH", 0, 1, len(entries)) + b"".join(entries))
    program.write_bytes(file.write())


def _resources(file: Any, kind: str) -> dict[int, Any]:
    (found,) = (entry for entry in file.DIRECTORY_ENTRY_RESOURCE.entries if entry.id == pefile.RESOURCE_TYPE[kind])
    return {entry.id: entry.directory.entries[0].data.struct for entry in found.directory.entries}


def _fill(file: Any, resource: Any, data: bytes) -> None:
    file.set_bytes_at_rva(resource.OffsetToData, data)
    resource.Size = len(data)
