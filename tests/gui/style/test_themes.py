import json
from collections import Counter
from itertools import combinations

import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from qtmines.core.game import Look
from qtmines.gui.style import tiles
from qtmines.gui.style.theme import ink_for, load_theme, luminance, stock_themes
from qtmines.gui.style.tile_labels import odds_colour
from qtmines.gui.style.tiles import Accent, Tile, TileSet

SIDE = 48
every_theme = pytest.mark.parametrize("name", stock_themes())


def contrast(one, other):
    dark, light = sorted(luminance(QColor(colour)) for colour in (one, other))
    return (light + 0.05) / (dark + 0.05)


def pixels(tiles, tile):
    image = tiles[tile].toImage()
    return [image.pixel(x, y) for y in range(SIDE) for x in range(SIDE)]


def commonest(colours):
    return Counter(colours).most_common(1)[0][0]


def own_theme(home, fields, **pictures):
    folder = home / "themes" / "mine"
    folder.mkdir(parents=True)
    (folder / "theme.json").write_text(fields if isinstance(fields, str) else json.dumps(fields))
    for name, svg in pictures.items():
        (folder / f"{name}.svg").write_text(svg)


@every_theme
def test_numbers_as_drawn_stand_out_from_their_cell(qapp, name):
    tiles = TileSet(load_theme(name), SIDE)
    empty = pixels(tiles, Tile(0))
    for number in range(1, 9):
        drawn = zip(pixels(tiles, Tile(number)), empty, strict=True)
        ink, paper = commonest(pair for pair in drawn if pair[0] != pair[1])
        assert contrast(ink, paper) >= 4.5, number


@every_theme
def test_words_and_odds_stand_out_from_their_ground(qapp, name):
    theme = load_theme(name)
    for ink in ("text", "muted", "accent", "good", "danger"):
        assert contrast(theme.colour(ink), theme.colour("card")) >= 4.5, ink
    for percent in range(101):
        tint = odds_colour(theme, percent)
        assert contrast(tint, ink_for(tint)) >= 4.5


@every_theme
def test_no_two_tiles_differ_by_colour_alone(qapp, name):
    tiles = TileSet(load_theme(name), SIDE)
    others = (Accent.NUMBER, Accent.WRONG_FLAG)  # On a number, and as Look.WRONG_FLAG.
    kinds = [Tile(look) for look in (*range(9), *Look) if look not in (0, Look.COVERED)]
    kinds += [Tile(Look.COVERED, accent=accent) for accent in Accent if accent not in others]
    kinds += [Tile(1, accent=Accent.NUMBER)]
    kinds += [Tile(Look.COVERED, odds=odds) for odds in (0, 33, 100)]
    kinds += [Tile(Look.COVERED), Tile(Look.COVERED, hatched=True), Tile(Look.COVERED, cursor=True)]
    greys = {tile: [luminance(QColor(p)) + 0.05 for p in pixels(tiles, tile)] for tile in kinds}
    for one, other in combinations(greys, 2):
        pairs = zip(greys[one], greys[other], strict=True)
        assert sum(max(a / b, b / a) >= 1.5 for a, b in pairs) >= SIDE, (one, other)


def test_a_player_s_theme_changes_colours_and_pictures(launch, home):
    square = '<rect width="1" height="1" fill="var(--covered)"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">{square}</svg>'
    own_theme(home, {"version": 1, "based_on": "dark", "colours": {"covered": "teal"}}, covered=svg)
    player = launch()
    player.pick("View", "Theme", "mine")
    assert player.view.cells.buttons[0].grab().toImage().pixelColor(0, 0) == QColor("teal")
    assert QApplication.palette().window().color() == load_theme("dark").colour("window")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_player_s_picture_may_be_in_any_encoding(qapp, home, encoding):
    svg = (
        f'<?xml version="1.0" encoding="{encoding}"?><!-- Grün -->'
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">'
        '<rect width="1" height="1" fill="teal"/></svg>'
    )
    own_theme(home, {"version": 1})
    (home / "themes" / "mine" / "flag.svg").write_bytes(svg.encode(encoding))
    drawn = tiles.pixmap(load_theme("mine"), "flag", 4, 1)
    assert drawn.toImage().pixelColor(1, 1) == QColor("teal")


@pytest.mark.parametrize(
    ("fields", "pictures", "cause"),
    [
        ("{", {}, "must be a JSON object"),
        ([], {}, "must be a JSON object"),
        ({"version": 2}, {}, "newer qtmines"),
        ({"version": 1, "based_on": "pink"}, {}, "must be one of"),
        ({"version": 1, "colours": {"flag": "#12"}}, {}, "“flag” is not a colour"),
        ({"version": 1}, {"flag": "<svg"}, "flag.svg is not an SVG picture"),
        ({"version": 1}, {"flag": '<svg fill="var(--x)"/>'}, "unknown colour"),
        ({"version": 1}, {"flag": " " * 200_001}, "larger than"),
    ],
    ids=range(8),
)
def test_a_broken_theme_gets_a_message_and_the_default(launch, home, fields, pictures, cause):
    own_theme(home, fields, **pictures)
    player = launch()
    player.pick("View", "Theme", "mine")
    player.wait_for(cause)
    assert player.view.theme.colours == load_theme("light").colours
