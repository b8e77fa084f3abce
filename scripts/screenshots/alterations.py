"""What players do to a screenshot before they hand it over: crop it, draw on it, compress it."""

from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from random import Random

from PIL import Image, ImageDraw, ImageFont

from qtmines.core.position import COVERED
from screenshots.labelled import Labelled
from screenshots.scenes import encoded, scaled
from screenshots.skins import any_colour, shade
from screenshots.symbols import POINTER

_PENS = [(235, 30, 30), (30, 200, 60), (30, 90, 240), (250, 210, 0), (0, 0, 0), (255, 255, 255)]
_FEWEST_CELLS = 5  # On a side of a crop.


def rough_crop(random: Random, shot: Labelled) -> Labelled:
    return _crop(random, shot, lambda: random.uniform(0, 1), lambda: random.uniform(0.1, 2))


def flush_crop(random: Random, shot: Labelled) -> Labelled:
    """Cut along the lines between cells, to within a pixel."""
    pixel = 1 / shot.pitch[0]
    return _crop(
        random, shot, lambda: random.choice([0, 0, pixel, -pixel]), lambda: random.choice([0, 1])
    )


def _crop(
    random: Random, shot: Labelled, inside: Callable[[], float], outside: Callable[[], float]
) -> Labelled:
    """The functions give how far to go past the last cell, in the board and beyond its end."""
    ends = []
    for count in (shot.truth.grid.width, shot.truth.grid.height):
        length = random.randint(min(count, _FEWEST_CELLS), count)
        first = random.choice([0, count - length, random.randint(0, count - length)])
        last = first + length
        before, after = inside if first else outside, inside if last < count else outside
        ends.append((first - before(), last + after()))
    (left, right), (top, bottom) = ends
    return shot.cropped((*shot.point(left, top), *shot.point(right, bottom)))


def behind_a_bar(random: Random, shot: Labelled) -> Labelled:
    """Hide one side of the board behind a task bar or a window, often just at a line."""
    picture, grid = shot.picture.copy(), shot.truth.grid
    width, height = picture.size
    depth = random.randint(1, max(1, min(grid.width, grid.height) // 3))
    into = depth - random.choice([0, random.uniform(0, 1)])
    left, top = map(round, shot.point(into, into))
    right, bottom = map(round, shot.point(grid.width - into, grid.height - into))
    sides = [(0, 0, width, top), (right, 0, width, height), (0, bottom, width, height)]
    hidden = random.choice([*sides, (0, 0, left, height)])
    colour = any_colour(random, (0.1, 0.95), 0.4)
    ImageDraw.Draw(picture).rectangle(hidden, colour, shade(colour, random.choice([0, -50, 50])))
    return replace(shot, picture=picture, hidden=hidden)


def drawn_on(random: Random, shot: Labelled) -> Labelled:
    """Add one kind of mark, where the play is: beside a covered cell and a number."""
    layer = Image.new("RGBA", shot.picture.size)
    draw, side, pen = ImageDraw.Draw(layer), shot.pitch[0], random.choice(_PENS)
    grid, numbers = shot.truth.grid, shot.truth.numbers
    border = [
        cell
        for cell in range(grid.size)
        if len({numbers[near] == COVERED for near in (cell, *grid.around(cell))}) == 2
    ] or [0]
    covered = [cell for cell in border if numbers[cell] == COVERED] or border
    kind = random.choice(["dots", "hints", "tints", "ring", "circles", "pointer", "stroke"])
    cells = covered if kind in ("dots", "hints", "tints") else border
    most = {"dots": 20, "hints": 12, "tints": 6, "circles": 3}.get(kind, 1)
    width, shift = max(1, round(side * random.uniform(0.05, 0.16))), random.choice([0, 0, -0.25])
    size, is_percent = random.uniform(0.12, 0.25) * side, random.random() < 0.5
    for cell in random.sample(cells, min(len(cells), random.randint(1, most))):
        row, column = grid.place(cell)
        x, y = shot.point(column + 0.5, row + 0.5)
        if kind == "dots":
            draw.circle((x + shift * side, y + shift * side), size, random.choice(_PENS[:2]))
        elif kind == "hints":
            text = str(random.randint(10, 99) if is_percent else random.randint(1, 4))
            draw.text((x, y), text, pen, ImageFont.load_default(side * 0.4 + size), "mm")
        elif kind == "tints":
            draw.rectangle((*shot.point(column, row), *shot.point(column + 1, row + 1)), (*pen, 90))
        elif kind == "ring":
            wide, tall = (side * random.uniform(0.7, 2.5) for _axis in "xy")
            draw.ellipse((x - wide, y - tall, x + wide, y + tall), None, pen, width)
        elif kind == "circles":
            draw.circle((x, y), side * 0.2 + size, None, pen, width)
        elif kind == "pointer":
            x, y = (at + side * random.uniform(-0.5, 0.2) for at in (x, y))
            arrow = [(x + size * right / 4, y + size * down / 4) for right, down in POINTER]
            draw.polygon(arrow, "white", "black")
        else:
            far = [at + side * random.uniform(-4, 4) for at in (x, y)]
            draw.line((x, y, *far), pen, width)
    picture = shot.picture.copy()
    picture.paste(layer, mask=layer)
    return replace(shot, picture=picture)


def compressed(random: Random, shot: Labelled) -> Labelled:
    side = random.choice([random.uniform(14, 20), random.uniform(20, 40), shot.pitch[0]])
    shot = shot.resized(scaled(random, shot.picture, side / shot.pitch[0]))
    data = encoded(shot.picture, random.randint(45, 90))
    return replace(shot, picture=Image.open(BytesIO(data)).convert("RGB"))


def tilted(random: Random, shot: Labelled) -> Labelled:
    return replace(shot, tilt=random.choice([-1, 1]) * random.uniform(0.5, 6))


ALTERATIONS = {
    "rough crop": rough_crop,
    "flush crop": flush_crop,
    "behind a bar": behind_a_bar,
    "drawn on": drawn_on,
    "JPEG": compressed,
    "tilted": tilted,
}
