import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from random import Random

import pytest
from PIL import Image

from qtmines.screenshots.decode import decode
from qtmines.screenshots.reading import MAX_BYTES, BadPicture
from screenshots.scenes import encoded
from tests.shared import ROOT

PICTURE = Image.frombytes("RGB", (40, 30), Random(0).randbytes(3600))


def chunk(kind, content):
    body = kind + content
    return struct.pack(">I", len(content)) + body + struct.pack(">I", zlib.crc32(body))


def png_claiming(width, height):
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(99999)))


def jpeg_claiming(width, height):
    data = encoded(PICTURE, 80)
    start = data.index(b"\xff\xc0") + 5
    return data[:start] + struct.pack(">HH", height, width) + data[start + 4 :]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "not a PNG or JPEG"),
        (b"GIF89a", "not a PNG or JPEG"),
        (encoded(PICTURE)[:8], "damaged"),
        (encoded(PICTURE)[:2000], "damaged"),
        (encoded(PICTURE, 80)[:900], "damaged"),
        (png_claiming(0, 0), "damaged"),
        (png_claiming(20_000, 1), "20000 × 1 pixels"),
        (jpeg_claiming(7000, 6000), "7000 × 6000 pixels"),
    ],
    ids=range(8),
)
def test_a_refusal_names_its_cause(data, words):
    with pytest.raises(BadPicture, match=words):
        decode(data)


def test_a_long_file_is_refused():
    with pytest.raises(BadPicture, match="larger than 16 MB"):
        decode(encoded(PICTURE) + bytes(MAX_BYTES))


@pytest.mark.parametrize("quality", [None, 80])
def test_damage_gives_a_picture_or_a_refusal(quality):
    random, whole, refused = Random(1), encoded(PICTURE, quality), 300
    for _trial in range(300):
        data = bytearray(whole)
        for _change in range(3):
            data[random.randrange(8, 700)] = random.randrange(256)
        with suppress(BadPicture):
            assert decode(bytes(data)).mode == "RGB"
            refused -= 1
    assert refused > 20


@pytest.mark.skipif(sys.platform != "linux", reason="needs a memory cap")
@pytest.mark.parametrize("claiming", [png_claiming, jpeg_claiming])
def test_a_huge_picture_is_refused_under_a_memory_cap(claiming):
    program = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))
from qtmines.screenshots.reader import read
try:
    read(sys.stdin.buffer.read())
except Exception as error:
    print(type(error).__name__, "60000" in str(error))
"""
    command, data = [sys.executable, "-c", program], claiming(60_000, 60_000)
    done = subprocess.run(command, input=data, capture_output=True, cwd=ROOT, check=True)
    assert done.stdout.split() == [b"BadPicture", b"True"]
