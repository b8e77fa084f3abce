"""From a file's bytes to pixels, within the limits."""

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import (
    BmpImagePlugin,
    GifImagePlugin,
    Image,
    ImageFile,
    ImageOps,
    JpegImagePlugin,
    PngImagePlugin,
    WebPImagePlugin,
)

from qtmines.base.i18n import _
from qtmines.screenshots.reading import MAX_BYTES, MAX_PIXELS, BadPicture, picture_kind, refusal

_MAX_SIDE = 16_384
_DECODING_ERRORS = (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, struct.error)
# Not Image.open, which refuses a huge picture without telling its size.
_READERS: dict[str, type[ImageFile.ImageFile]] = {
    "PNG": PngImagePlugin.PngImageFile,
    "JPEG": JpegImagePlugin.JpegImageFile,
    "WebP": WebPImagePlugin.WebPImageFile,
    "GIF": GifImagePlugin.GifImageFile,
    "BMP": BmpImagePlugin.BmpImageFile,
}

# Picture editors store megabytes of history in one chunk. The limit on all chunks still holds.
PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY


def decode(data: bytes) -> Image.Image:
    """Return a picture in RGB, upright as a viewer shows it. Of an animation, the first frame."""
    if not (kind := picture_kind(data)):
        raise refusal(data) or BadPicture(_("This is not a PNG, JPEG, WebP, GIF or BMP picture."))
    if len(data) > MAX_BYTES:
        message = _("The picture's file is larger than {most} MB.")
        raise BadPicture(message.format(most=MAX_BYTES // 2**20))
    try:
        with within_memory(), warnings.catch_warnings(action="ignore"):
            file = _READERS[kind](BytesIO(data))
            _check_size(*file.size)
            file.load()
            with suppress(*_DECODING_ERRORS):  # Faulty metadata harms no pixel.
                ImageOps.exif_transpose(file, in_place=True)
            return _in_rgb(file)
    except (*_DECODING_ERRORS, Image.DecompressionBombError):
        raise BadPicture(_("The picture is damaged or truncated.")) from None


@contextmanager
def within_memory() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        message = _("There is not enough memory for this picture: crop it to the board.")
        raise BadPicture(message) from None


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > _MAX_SIDE:
        message = _(
            "The picture is {width} × {height} pixels. The most is {most} million pixels, "
            "and {side} on a side: crop it to the board."
        )
        most = MAX_PIXELS // 1_000_000
        raise BadPicture(message.format(width=width, height=height, most=most, side=_MAX_SIDE))


def _in_rgb(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which a plain conversion would clip.
        picture = picture.point(lambda value: value / 257).convert("L")
    if picture.has_transparency_data:
        clear = picture if picture.mode == "RGBA" else picture.convert("RGBA")
        page = Image.new("RGB", picture.size, "white")
        page.paste(clear, mask=clear)
        return page
    return picture if picture.mode == "RGB" else picture.convert("RGB")
