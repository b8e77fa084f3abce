"""Whole screenshots: a game under way, in a window, on a desktop, scaled and compressed."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw, ImageFont

from qtmines.core.grid import Grid
from qtmines.core.position import Position
from screenshots.labelled import Labelled
from screenshots.skins import Skin, any_colour, shade

SIZES = [(9, 9, 10), (16, 16, 40), (30, 16, 99), (10, 8, 10), (18, 14, 40), (12, 10, 24)]


def game_under_way(
    random: Random, width: int, height: int, mines: int, corners: bool = True
) -> list[str]:
    """Return the rows of a game that was played outwards from an opening.

    Some games open only the four cells beside a zero, and not those at its `corners`.
    """
    grid = Grid(width, height)
    first = random.randrange(grid.size)
    free = [cell for cell in range(grid.size) if cell != first and cell not in grid.around(first)]
    mined = set(random.sample(free, mines))
    marks = ["H"] * grid.size
    flagging, border = random.choice([0, 0.5, 0.9]), [first]
    wanted = random.uniform(0.2, 0.75) * grid.size
    while border and grid.size - marks.count("H") < wanted:
        pending = [border.pop(random.randrange(len(border)))]
        while pending:
            cell = pending.pop()
            if cell in mined:
                marks[cell] = "F" if random.random() < flagging else marks[cell]
            elif marks[cell] == "H":
                marks[cell] = str(len(mined.intersection(grid.around(cell))))
                for near in grid.around(cell):
                    is_beside = near % width == cell % width or near // width == cell // width
                    is_opened = marks[cell] == "0" and (corners or is_beside)
                    (pending if is_opened else border).append(near)
    return ["".join(marks[start : start + width]) for start in range(0, grid.size, width)]


def in_window(random: Random, skin: Skin, rows: Sequence[str], board: Image.Image) -> Labelled:
    side, top = random.randint(6, 30), random.randint(60, 100)
    window = Image.new("RGB", (board.width + 2 * side, board.height + top + side), skin.page)
    draw = ImageDraw.Draw(window)
    draw.rectangle((0, 0, window.width, 22), any_colour(random, (0.2, 0.8)))
    draw.text((8, 4), "Mines    Game  Options  Help", "black", ImageFont.load_default(13))
    for x in (side, window.width - side - 44):
        draw.rectangle((x, 28, x + 44, 50), "black")
        draw.text((x + 3, 27), f"{random.randrange(200):03}", "red", ImageFont.load_default(21))
    if skin.family not in ("spaced", "plain"):
        rim = random.randint(1, 4)
        box = (side - rim, top - rim, side + board.width + rim - 1, top + board.height + rim - 1)
        draw.rectangle(box, shade(skin.page, -90))
    window.paste(board, (side, top))
    box = side, top, side + board.width, top + board.height
    return Labelled(window, Position.from_rows(rows, None), box)


def on_desktop(random: Random, shot: Labelled) -> Labelled:
    """Put a window over a wallpaper, pages of text and a table."""
    window = shot.picture
    size = max(1920, window.width), max(1080, window.height)
    desktop = Image.frombytes("RGB", (16, 9), random.randbytes(16 * 9 * 3))
    desktop = desktop.resize(size, Image.Resampling.BILINEAR)
    draw, font = ImageDraw.Draw(desktop), ImageFont.load_default(14)
    for ruled in (False, False, True):
        x, y = random.randrange(1300), random.randrange(600)
        draw.rectangle((x, y, x + 600, y + 440), "white", "grey")
        words = ("".join(random.choices("etaoin shrdlu 12", k=80)) for _ in range(2))
        line = Image.new("RGB", (590, 20), "white")
        ImageDraw.Draw(line).text((0, 0), " ".join(words), "black", font)
        for row in range(22):
            desktop.paste(
                line.rotate(0, translate=(-row * 7 % 90, 0), fillcolor="white"),
                (x + 5, y + row * 20),
            )
            if ruled:
                draw.line((x, y + row * 20, x + 600, y + row * 20), "silver")
                draw.line((x + row % 8 * 75, y, x + row % 8 * 75, y + 440), "silver")
    x, y = random.randint(0, size[0] - window.width), random.randint(0, size[1] - window.height)
    desktop.paste(window, (x, y))
    left, top, right, bottom = shot.box
    return Labelled(desktop, shot.truth, (left + x, top + y, right + x, bottom + y))


def scaled(random: Random, picture: Image.Image, factor: float) -> Image.Image:
    kinds = [Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS]
    size = round(picture.width * factor), round(picture.height * factor)
    return picture.resize(size, random.choice(kinds))


def encoded(picture: Image.Image, quality: int | None = None) -> bytes:
    """Return a JPEG of some quality, or else a PNG."""
    file = BytesIO()
    if quality:
        picture.save(file, "JPEG", quality=quality)
    else:
        picture.save(file, "PNG", compress_level=1)
    return file.getvalue()


def screenshot(random: Random, skin: Skin, desktop: bool = False) -> Labelled:
    """Return a random picture with cells from 12 px."""
    rows = game_under_way(random, *random.choice(SIZES))
    cell = random.choice([12, 14, 16, 16, 20, 24, 25, 30, 32, 40, 48])
    shot = in_window(random, skin, rows, skin.board(rows, cell))
    if random.random() < 0.5:
        factor = random.uniform(max(0.5, 12 / cell), min(1.6, 56 / cell))
        shot = shot.resized(scaled(random, shot.picture, factor))
    if desktop:
        shot = on_desktop(random, shot)
    data = encoded(shot.picture, random.choice([None, None, None, 90, 75, 60]))
    return replace(shot, picture=Image.open(BytesIO(data)).convert("RGB"))
