"""The patches of touching pixels in a picture."""

import re
from typing import NamedTuple

from PIL import Image

_RUN = re.compile(rb"[^\0]+")


class Patch(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    pixels: int


def patches(marked: Image.Image, most_runs: int) -> list[Patch]:
    """Join the pixels that are not black, run by run. Past `most_runs`, give up and return none."""
    values, width = marked.tobytes(), marked.width
    found: list[list[int]] = []
    parents: list[int] = []
    above: list[tuple[int, int, int]] = []
    for y in range(marked.height):
        row, first = [], 0
        above.append((width + 1, width + 1, -1))  # It ends both searches.
        for start, end in map(re.Match.span, _RUN.finditer(values[y * width : (y + 1) * width])):
            while above[first][1] < start:
                first += 1
            at, own = first, -1
            while above[at][0] <= end:
                other = above[at][2]
                at += 1
                while parents[other] != other:
                    other = parents[other]
                if own < 0:
                    own = other
                elif other != own:
                    parents[other], box, more = own, found[own], found[other]
                    box[:3] = min(box[0], more[0]), min(box[1], more[1]), max(box[2], more[2])
                    box[4] += more[4]
            if own < 0:
                parents.append(own := len(found))
                found.append([start, y, end, y + 1, end - start])
            else:
                box = found[own]
                if start < box[0]:  # Much faster than min and max.
                    box[0] = start
                if end > box[2]:
                    box[2] = end
                box[3] = y + 1
                box[4] += end - start
            row.append((start, end, own))
        above = row
        if (most_runs := most_runs - len(row)) < 0:
            return []
    return [Patch(*box) for index, box in enumerate(found) if parents[index] == index]
