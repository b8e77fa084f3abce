"""Read a position from a picture."""

from qtmines.core.i18n import _
from qtmines.screenshots.decode import decode
from qtmines.screenshots.reading import Box, NoBoardFound, Reading


def read(data: bytes, box: Box | None = None, size: tuple[int, int] | None = None) -> Reading:
    """Read a PNG or a JPEG. `box` says where the board is, `size` its columns and rows."""
    decode(data)
    raise NoBoardFound(_("No Minesweeper board was found in the picture."))
