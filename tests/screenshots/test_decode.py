import struct
import subprocess
import sys
import zlib
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from PIL import Image, PngImagePlugin

from qtmines import documents
from qtmines.screenshots.decode import decode
from qtmines.screenshots.reading import MAX_BYTES, BadPicture
from screenshots.scenes import encoded
from tests.shared import ROOT

PICTURE = Image.frombytes("RGB", (40, 30), Random(0).randbytes(3600))


def saved(picture, kind, **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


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
        (b"", "not a PNG, JPEG"),
        (b"GIF89a", "damaged"),
        (saved(PICTURE, "TIFF"), "cannot read TIFF pictures"),
        (b"\0\0\0\x18ftypheic", "cannot read HEIC pictures"),
        (encoded(PICTURE)[:8], "damaged"),
        (encoded(PICTURE)[:2000], "damaged"),
        (encoded(PICTURE, 80)[:900], "damaged"),
        (png_claiming(0, 0), "damaged"),
        (png_claiming(20_000, 1), "20000 × 1 pixels"),
        (jpeg_claiming(7000, 6000), "7000 × 6000 pixels"),
    ],
    ids=range(10),
)
def test_a_refusal_names_its_cause(data, words):
    with pytest.raises(BadPicture, match=words):
        decode(data)


def test_a_long_file_is_refused():
    with pytest.raises(BadPicture, match="larger than 16 MB"):
        decode(encoded(PICTURE) + bytes(MAX_BYTES))


@pytest.mark.parametrize("kind", ["WEBP", "GIF", "BMP"])
def test_other_common_kinds_are_read(kind):
    picture = PICTURE.quantize().convert("RGB")
    assert decode(saved(picture, kind, lossless=True)).tobytes() == picture.tobytes()


@pytest.mark.parametrize(
    ("name", "data"),
    [("AVIF", b"\0\0\0\x1cftypavif\0\0"), ("SVG", b'<?xml version="1.0"?>\n<svg width="9"/>')],
)
def test_a_file_that_is_another_kind_of_picture_is_named(name, data, tmp_path):
    (path := tmp_path / "shot").write_bytes(data)
    with pytest.raises(BadPicture, match=f"shot: qtmines cannot read {name} pictures"):
        documents.read(path)


@pytest.mark.parametrize("kind", ["PNG", "WEBP"])
def test_a_picture_is_turned_as_its_metadata_says(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    lying = PICTURE.transpose(Image.Transpose.ROTATE_90)
    assert decode(saved(lying, kind, exif=exif, lossless=True)).tobytes() == PICTURE.tobytes()


def test_much_or_faulty_metadata_does_no_harm():
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", "x" * 3_000_000, zip=True)
    data = saved(PICTURE, "PNG", pnginfo=notes, icc_profile=bytes(2_000_000), exif=b"MM\0*junk")
    assert decode(data).tobytes() == PICTURE.tobytes()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP"])
def test_damage_gives_a_picture_or_a_refusal(kind):
    random, whole, refused = Random(1), saved(PICTURE, kind), 300
    for _trial in range(300):
        data = bytearray(whole)
        for _change in range(3):
            data[random.randrange(8, random.choice([60, 700]))] = random.randrange(256)
        with suppress(BadPicture):
            assert decode(bytes(data)).mode == "RGB"
            refused -= 1
    assert refused > 5


@pytest.mark.skipif(sys.platform != "linux", reason="needs a memory cap")
@pytest.mark.parametrize(
    ("claiming", "side", "words"),
    [
        (png_claiming, 60_000, b"60000"),
        (jpeg_claiming, 60_000, b"60000"),
        (png_claiming, 5999, b"memory"),
    ],
)
def test_a_huge_picture_is_refused_under_a_memory_cap(claiming, side, words):
    program = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20))
from qtmines.screenshots.reader import read
try:
    read(sys.stdin.buffer.read())
except Exception as error:
    print(type(error).__name__, error)
"""
    command, data = [sys.executable, "-c", program], claiming(side, side)
    done = subprocess.run(command, input=data, capture_output=True, cwd=ROOT, check=True)
    assert done.stdout.startswith(b"BadPicture")
    assert words in done.stdout
