"""The idea that each lesson teaches."""

from qtmines.base.i18n import _
from qtmines.core.lesson import Lesson


def introduction(lesson: Lesson) -> str:
    return {
        Lesson.NUMBERS: _(
            "A number tells how many mines lie in the eight cells around it, corners included. "
            "If a 1 touches just one covered cell, that cell must be a mine. "
            "If a 2 touches just two covered cells, both must be mines."
        ),
        Lesson.SAFE_CELLS: _(
            "Each flag here marks a mine that has been found. Once a number touches as many "
            "mines as it shows, all the other cells that it touches are safe. "
            "Click that number to open them all at once: this is called a chord."
        ),
        Lesson.ONE_ONE: _(
            "When no number is enough alone, compare two. If a 1 touches every covered cell of "
            "the 1 beside it, the two must share the same mine. Any cell that only one of them "
            "touches is then safe."
        ),
        Lesson.ONE_TWO: _(
            "Look for a 1 beside a 2: the cells they share can hold only one mine. If the 2 has "
            "just one other covered cell, its second mine is there. Its first mine is then the "
            "1's mine too, so cells that only the 1 touches are safe."
        ),
        Lesson.ONE_TWO_ONE: _(
            "Look for 1, 2, 1 in a line along a wall of covered cells. The 2's mines cannot lie "
            "side by side, or one of the 1s would touch both. So there is a mine facing each 1, "
            "and the other cells that the 1s touch are safe."
        ),
        Lesson.ONE_TWO_TWO_ONE: _(
            "A line of 1, 2, 2, 1 along a wall of covered cells is two 1-2 patterns back to "
            "back. There is a mine facing each 2, and the other cells that the 1s touch are safe."
        ),
        Lesson.REDUCTION: _(
            "Take the mines already found away from a number: a 3 that touches two flags needs "
            "one more mine, so it acts as a 1. Read the numbers that way, and the patterns you "
            "know turn up in new places."
        ),
        Lesson.THREE_NUMBERS: _(
            "Two numbers can work together on a third. Add up the mines that those two put in "
            "the third one's cells. If that is all it needs, its other cells are safe; if they "
            "cannot give it enough, the rest must lie in its other cells."
        ),
        Lesson.CHAINS: _(
            "When no pattern fits, suppose that a cell is a mine, or safe, and follow what that "
            "forces from number to number. If a number ends up with too many mines or too few, "
            "the opposite must be true."
        ),
        Lesson.CASES: _(
            "When a number's last mine is in one of two cells, try each in turn. If some other "
            "cell comes out the same both times, it is certain, whichever case is true."
        ),
        Lesson.COUNTING: _(
            "Near the end of a game, the count of mines left is a clue too. If the numbers need "
            "all of those mines in certain cells, none is left for anywhere else, "
            "and every other covered cell is safe."
        ),
        Lesson.REGIONS: _(
            "Pick numbers that share no covered cell, and add up the mines that they need. "
            "The other mines must lie outside their cells. If none is left, all those outside "
            "cells are safe; if there is one for each, they are all mines."
        ),
        Lesson.SAFEST_GUESS: _(
            "When nothing can be proved, compare the risks. Divide the mines that a number still "
            "needs by its covered cells: one mine in five cells is a far better bet than one in "
            "two. Cells that touch no number share the mines that are left over."
        ),
        Lesson.FIFTY_FIFTY: _(
            "Sometimes one mine lies in two cells, and no number can ever tell which. You will "
            "have to guess there in the end, so do it first: the number that you uncover may "
            "save you another guess."
        ),
    }[lesson]
