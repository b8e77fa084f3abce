"""The straight edges in a picture, and the distances at which they repeat.

Everything here looks at upright edges. Level ones are found in the transposed picture.
"""

from itertools import product

from PIL import Image, ImageChops

MIN_PITCH = 10
_MAX_PITCH = 220
STRIP = 3  # Pixel rows that are averaged into one row of an edge map, against noise.
_BAND = 7  # Rows of an edge map in one row of long lines.
_FAINTEST = 3  # Of 255. The squares of a chequered board differ by about 7.
_LONGEST_RUN = 9  # Steps from line to line. Longer runs would need finer trial pitches.


def threshold(picture: Image.Image, least: int) -> Image.Image:
    return picture.point([0] * least + [255] * (256 - least))


def edge_map(picture: Image.Image) -> Image.Image:
    """Return white where a pixel differs from the one to its left, along a run of rows.

    Faint and strong edges count the same, or the digits would outweigh the lines between cells.
    An edge beside a much stronger one is that one's blur, and is left out.
    """
    strips = picture.reduce((1, STRIP))
    step = ImageChops.difference(strips, ImageChops.offset(strips, 1, 0)).convert("L")
    nearby = ImageChops.lighter(ImageChops.offset(step, 1, 0), ImageChops.offset(step, -1, 0))
    needed = nearby.point([max(_FAINTEST - 1, level * 6 // 10) for level in range(256)])
    edges = threshold(ImageChops.subtract(step, needed), 1)
    for combine in (ImageChops.darker, ImageChops.lighter):  # Removes runs under three rows.
        above, below = ImageChops.offset(edges, 0, 1), ImageChops.offset(edges, 0, -1)
        edges = combine(edges, combine(above, below))
    return edges


class LongLines:
    """The long lines of an edge map, as one integer with a bit for each pixel.

    Shifting it by a pitch and masking it with itself keeps the lines that have another one
    at that distance. A few such steps leave only evenly spaced runs, in the whole picture at once.
    """

    def __init__(self, edges: Image.Image) -> None:
        self._size = edges.width, max(1, edges.height // _BAND)
        bands = threshold(edges.resize(self._size, Image.Resampling.BILINEAR), 170)
        packed = bands.convert("1", dither=Image.Dither.NONE).tobytes()
        self._length = len(packed)
        lines = int.from_bytes(packed)
        self._starts = lines & ~(lines >> 1)
        self._widened = lines | lines << 1 | lines >> 1

    def repeats(self, pitch: float) -> int:
        """Return a score for how many lines repeat at a pitch. Long runs count most."""
        score, runs = 0, self._starts
        for step in range(1, _LONGEST_RUN + 1):
            runs &= self._widened << round(step * pitch)
            if not runs:
                break
            if step % 2 and step > 1:
                score += runs.bit_count() * step * step
        return score

    def where(self, pitch: float, size: tuple[int, int]) -> Image.Image:
        """Return a map of a given size that is white where lines repeat at a pitch."""
        runs = self._starts & self._widened << round(pitch) & self._widened >> round(pitch)
        found = Image.frombytes("1", self._size, runs.to_bytes(self._length)).convert("L")
        return threshold(found.resize(size, Image.Resampling.BOX), 1)


def likely_pitches(upright: LongLines, level: LongLines, side: int) -> list[tuple[float, float]]:
    """Return likely widths and heights of a cell, the best first."""
    pitches = [float(MIN_PITCH)]
    while (last := pitches[-1]) < min(_MAX_PITCH, side / 3):
        pitches.append(last + (0.2 if last < 32 else 1 / 3 if last < 80 else 0.5))
    widths = {pitch: upright.repeats(pitch) for pitch in pitches}
    heights = {pitch: level.repeats(pitch) for pitch in pitches}
    squares = _peaks({pitch: widths[pitch] * heights[pitch] for pitch in pitches}, 5)
    pairs = list(product(_peaks(widths, 2), _peaks(heights, 2)))
    nearly_square = [pair for pair in pairs if 1.025 < max(pair) / min(pair) < 1.45]
    # Twice as wide is every other line of square cells.
    oblong = [pair for pair in pairs[:1] if 1.45 <= max(pair) / min(pair) < 1.95]
    return [(pitch, pitch) for pitch in squares] + nearly_square[:2] + oblong


def _peaks(scores: dict[float, int], most: int) -> list[float]:
    peaks: list[float] = []
    for pitch in sorted(scores, key=scores.__getitem__, reverse=True):
        if len(peaks) == most or not scores[pitch]:
            break
        if all(abs(pitch - peak) > 0.06 * peak for peak in peaks):
            peaks.append(pitch)
    return peaks
