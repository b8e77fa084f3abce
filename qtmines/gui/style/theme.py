"""A theme: a folder with `theme.json` (colours) and any pictures that replace the stock ones."""

import re
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtSvg import QSvgRenderer

from qtmines.base.assets import resource
from qtmines.base.errors import UserError
from qtmines.base.i18n import _, pgettext
from qtmines.base.text import decode
from qtmines.storage.files import DAMAGE, cause, read_json
from qtmines.storage.paths import data_folder

VERSION = 1
MAX_PICTURE_BYTES = 200_000
LIGHT, DARK, HIGH_CONTRAST = "light", "dark", "high-contrast"
SLOW = "#ff9f1c"  # Marks where a game lost time, in every theme.
_XML_DECLARATION = re.compile(r"<\?xml .*?\?>")  # It may name the encoding that the file had.
_ANY_TINT = {"tint": "#000"}
_COLOUR_NAME = re.compile(r"var\(--([\w-]+)\)")


class ThemeError(UserError):
    pass


def stock_themes() -> dict[str, str]:
    return {
        LIGHT: pgettext("theme", "Light"),
        DARK: pgettext("theme", "Dark"),
        "classic": pgettext("theme", "Classic"),
        HIGH_CONTRAST: pgettext("theme", "High contrast"),
    }


def players_folder() -> Path:
    return data_folder() / "themes"


def theme_names() -> dict[str, str]:
    """Return the folder name and the title of every theme, the player's own last."""
    try:
        own = sorted(path.name for path in players_folder().iterdir() if path.is_dir())
    except OSError:
        own = []
    stock = stock_themes()
    return stock | {name: name for name in own if name not in stock}


def luminance(colour: QColor) -> float:
    """Return relative luminance, as WCAG defines it."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (colour.redF(), colour.greenF(), colour.blueF())
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def ink_for(background: QColor) -> QColor:
    """Return black or white: the better of the two always has a contrast above 4.5:1."""
    return QColor("black" if luminance(background) > 0.179 else "white")


def blend(start: QColor, end: QColor, share: float) -> QColor:
    parts = ((start.red(), end.red()), (start.green(), end.green()), (start.blue(), end.blue()))
    red, green, blue = (round(low + (high - low) * share) for low, high in parts)
    return QColor(red, green, blue)


def _whole_pixel_lengths(pixels: float) -> dict[str, str]:
    """Return lengths, in hundredths of a picture, that keep lines sharp at this size."""
    pixel = 100 / max(pixels, 1)
    rule, bevel = max(round(pixels / 28), 1) * pixel, max(round(pixels / 9), 1) * pixel
    return {"rule": f"{rule:.3f}", "bevel": f"{bevel:.3f}", "bevel-end": f"{100 - bevel:.3f}"}


class Theme:
    def __init__(
        self,
        colours: dict[str, str],
        folders: tuple[Path, ...],
        bevelled: bool = False,
        own_pictures: bool = False,
    ) -> None:
        self.colours = colours
        self.folders = folders  # Where pictures are looked for, in order.
        self.bevelled = bevelled  # A raised frame and seven-segment counters, in place of a card.
        self.own_pictures = own_pictures  # A player's, which are stretched to the cell as they are.
        self._sources: dict[str, str] = {}

    def colour(self, name: str) -> QColor:
        return QColor(self.colours[name])

    def draw(self, painter: QPainter, picture: str, area: QRectF, **recoloured: str) -> None:
        lengths = _whole_pixel_lengths(area.width() * painter.device().devicePixelRatioF())
        svg = self._svg(picture, lengths | self.colours | recoloured)
        QSvgRenderer(svg).render(painter, area)

    def palette(self) -> QPalette:
        role, colour = QPalette.ColorRole, self.colour
        palette = QPalette(colour("card"), colour("window"))
        for name, roles in {
            "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
            "card": (role.Base, role.ToolTipBase),
            "window": (role.AlternateBase,),
            "muted": (role.PlaceholderText,),
            "line": (role.Mid,),
            "accent": (role.Highlight, role.Link, role.Accent),
            "on-colour": (role.HighlightedText,),
        }.items():
            for each in roles:
                palette.setColor(each, colour(name))
        if luminance(colour("window")) < 0.05:  # Fusion's outlines vanish there: show the fill.
            for each in (role.Base, role.Button):
                palette.setColor(each, blend(colour("window"), colour("text"), 0.17))
        faded = blend(colour("text"), colour("window"), 0.55)
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
        return palette

    def check_pictures(self) -> None:
        """Raise ThemeError if a picture in the theme's own folder cannot be drawn."""
        from xml.etree import ElementTree  # Names the fault, where Qt would only log it.

        for path in self.folders[0].glob("*.svg"):
            try:
                if path.stat().st_size > MAX_PICTURE_BYTES:
                    message = _("{file} is larger than {limit} bytes.")
                    raise ThemeError(message.format(file=path.name, limit=MAX_PICTURE_BYTES))
                svg = self._svg(path.stem, _whole_pixel_lengths(100) | self.colours | _ANY_TINT)
                if not ElementTree.fromstring(svg).tag.endswith("svg"):
                    raise ValueError("no <svg>")
            except KeyError as error:
                message = _("{file} uses the unknown colour {name}.")
                raise ThemeError(message.format(file=path.name, name=error)) from error
            except (OSError, ValueError, ElementTree.ParseError) as error:
                message = _("{file} is not an SVG picture ({cause}).")
                raise ThemeError(message.format(file=path.name, cause=error)) from error

    def _svg(self, picture: str, colours: dict[str, str]) -> bytes:
        if picture not in self._sources:
            paths = (folder / f"{picture}.svg" for folder in self.folders)
            path = next(filter(Path.exists, paths))
            is_own = self.own_pictures and path.parent == self.folders[0]
            text = decode(path.read_bytes()) if is_own else path.read_text("utf-8")
            self._sources[picture] = _XML_DECLARATION.sub("", text)
        return _COLOUR_NAME.sub(lambda name: colours[name[1]], self._sources[picture]).encode()


def load_theme(name: str) -> Theme:
    """Load a stock theme or one of the player's. Raises ThemeError, naming the fault."""
    if name in stock_themes():
        folder = resource("themes", name)
        fields = read_json(folder / "theme.json")
        return Theme(fields["colours"], (folder, resource("art")), fields.get("bevelled", False))
    try:
        return _players_theme(players_folder() / name)
    except ThemeError as error:
        message = _("The theme “{name}” cannot be used, so the default is shown. {reason}")
        raise ThemeError(message.format(name=name, reason=error)) from error


def _players_theme(folder: Path) -> Theme:
    try:
        fields = read_json(folder / "theme.json")
        version, base_name = fields["version"], fields.get("based_on", LIGHT)
        newer, known_base = version > VERSION, base_name in stock_themes()
        colours = dict(fields.get("colours", {}))
    except OSError as error:
        message = _("{path} could not be read: {cause}.")
        raise ThemeError(message.format(path="theme.json", cause=cause(error))) from error
    except DAMAGE as error:
        message = _("theme.json must be a JSON object with a “version” and “colours” ({cause}).")
        raise ThemeError(message.format(cause=error)) from error
    if newer:
        raise ThemeError(_("It is made for a newer qtmines."))
    if not known_base:
        message = _("“based_on” must be one of: {names}.")
        raise ThemeError(message.format(names=", ".join(stock_themes())))
    for name, value in colours.items():
        if not (isinstance(value, str) and QColor.isValidColorName(value)):
            raise ThemeError(_("“{name}” is not a colour such as #2a5bd0.").format(name=name))
    base = load_theme(base_name)
    own = {name: QColor(value).name() for name, value in colours.items()}
    theme = Theme(
        base.colours | own, (folder, *base.folders), base.bevelled, any(folder.glob("*.svg"))
    )
    theme.check_pictures()
    return theme
