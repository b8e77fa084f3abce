"""Whatever is done to a picture, nothing is called certain that it does not prove."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from qtmines.core.position import Edge
from qtmines.screenshots.reader import read
from qtmines.screenshots.reading import NoBoardFound, Reading
from screenshots.alterations import ALTERATIONS
from screenshots.scenes import game_under_way, in_window
from screenshots.skins import FAMILIES, Skin


def drawn(random, family):
    skin, rows = Skin(random, family), game_under_way(random, 10, 8, 14)
    return in_window(random, skin, rows, skin.board(rows, random.choice([16, 20, 24])))


def test_advice_on_altered_pictures_is_proven_and_mostly_given():
    due = given = 0
    for family in FAMILIES:
        for kind, alter in ALTERATIONS.items():
            random, reading = Random(f"{family} {kind}"), None
            shot = alter(random, drawn(random, family))
            with suppress(NoBoardFound):
                reading = read(shot.handed_over())
            advice = shot.judge(reading)
            assert not advice.unproven, (family, kind)
            due, given = due + advice.is_due, given + advice.is_given
    assert given >= 0.85 * due > 20


def test_the_judge_notices_advice_that_a_crop_does_not_prove():
    rows, skin = ["HHHHH", "H5H2H", "HHHHH", "HHHHH"], Skin(Random(0), "ruled")
    shot = in_window(Random(0), skin, rows, skin.board(rows, 20))
    crop = shot.cropped((*shot.point(0, 1), *shot.point(5, 4)))
    whole = Reading(tuple(rows[1:]), (0, 0, 100, 60))
    assert crop.judge(whole).unproven
    assert not crop.judge(replace(whole, cut=frozenset({Edge.TOP}))).unproven
