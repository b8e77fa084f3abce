"""ICU's data on Linux, cut down to what the game can reach.

Whole, it is a third of the bundle, and the single file would unpack it at every start.
Qt asks it only to sort, to convert legacy encodings and to name time zones. We only sort.
"""

import re
import struct
import subprocess
from pathlib import Path

ALIGNMENT = 16
# Collation for every language, and the tables that belong to no language or encoding,
# but for the names of characters and the rules for domain names.
_KEPT = re.compile(r"coll/.*|(?![a-z]{2,3}[_.]|unames|uts46)[^/]*\.(res|icu|nrm)")
_ASSEMBLY = """\
.section .rodata
.balign {alignment}
.globl {symbol}
.type {symbol}, %object
{symbol}: .incbin "icu.dat"
.size {symbol}, . - {symbol}
"""


def trimmed(library: Path, folder: Path) -> Path:
    """Make a smaller libicudata.so.N in `folder`. The library is one array and no code."""
    folder.mkdir(parents=True, exist_ok=True)

    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=folder, check=True)

    run("objcopy", "--output-target=binary", "--only-section=.rodata", library, "icu.dat")
    header, items = _unpack((folder / "icu.dat").read_bytes())
    kept = {name: item for name, item in items.items() if _KEPT.fullmatch(name.split("/", 1)[1])}
    (folder / "icu.dat").write_bytes(header + _pack(kept))
    symbol = f"icudt{library.suffix[1:]}_dat"
    (folder / "icu.s").write_text(_ASSEMBLY.format(alignment=ALIGNMENT, symbol=symbol), "ascii")
    run("as", "--noexecstack", "-o", "icu.o", "icu.s")
    run("ld", "-shared", "-z", "relro", "-soname", library.name, "-o", library.name, "icu.o")
    return folder / library.name


def _unpack(data: bytes) -> tuple[bytes, dict[str, bytes]]:
    """After a header come a count, the offsets of each name and item, the names and the items."""
    if data[12:16] != b"CmnD":
        raise SystemExit("ICU's data is not in the format that scripts/bundle/icu.py knows.")
    (header_size,) = struct.unpack_from("<H", data)
    header, body = data[:header_size], data[header_size:]
    (count,) = struct.unpack_from("<I", body)
    offsets = list(struct.iter_unpack("<II", body[4 : 4 + 8 * count]))
    ends = [start for _name, start in offsets[1:]] + [len(body)]
    return header, {
        body[name : body.index(0, name)].decode(): body[start:end]
        for (name, start), end in zip(offsets, ends, strict=True)
    }


def _pack(items: dict[str, bytes]) -> bytes:
    body = bytearray(struct.pack("<I", len(items)) + bytes(8 * len(items)))
    for index, name in enumerate(items):
        struct.pack_into("<I", body, 4 + 8 * index, len(body))
        body += name.encode() + b"\0"
    for index, item in enumerate(items.values()):
        body += bytes(-len(body) % ALIGNMENT)
        struct.pack_into("<I", body, 8 + 8 * index, len(body))
        body += item
    return bytes(body)
