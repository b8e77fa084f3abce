"""The kinds of help that make a game assisted."""

from enum import Enum, auto


class Help(Enum):
    HINT = auto()
    ODDS = auto()
    UNDO = auto()
    AUTO_FLAG = auto()
    GUIDE = auto()
