"""From a file's bytes to pixels, within the limits."""

import struct
from io import BytesIO

from PIL import Image, ImageFile, JpegImagePlugin, PngImagePlugin

from qtmines.base.i18n import _
from qtmines.screenshots.reading import MAX_BYTES, MAX_PIXELS, SIGNATURES, BadPicture, is_picture

_MAX_SIDE = 16_384
_DECODING_ERRORS = (OSError, SyntaxError, ValueError, EOFError, IndexError, struct.error)


def decode(data: bytes) -> Image.Image:
    """Return a PNG or a JPEG in RGB. One that is too large is refused from its header."""
    if not is_picture(data):
        raise BadPicture(_("This is not a PNG or JPEG picture."))
    if len(data) > MAX_BYTES:
        message = _("The picture's file is larger than {most} MB.")
        raise BadPicture(message.format(most=MAX_BYTES // 2**20))
    try:
        # Not Image.open, which would load the readers of other formats.
        file: ImageFile.ImageFile
        if data.startswith(SIGNATURES[0]):
            file = PngImagePlugin.PngImageFile(BytesIO(data))
        else:
            file = JpegImagePlugin.JpegImageFile(BytesIO(data))
        _check_size(*file.size)
        file.load()
        return _in_rgb(file)
    except _DECODING_ERRORS:
        raise BadPicture(_("The picture is damaged or truncated.")) from None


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
