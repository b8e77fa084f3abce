"""The mouse table: which presses and releases make which move."""

from enum import IntEnum, StrEnum, auto

from qtmines.core.game import Intent


class Button(StrEnum):
    """A button going down or up."""

    LEFT_DOWN = "ld"
    LEFT_UP = "lu"
    RIGHT_DOWN = "rd"
    RIGHT_UP = "ru"
    MIDDLE_DOWN = "md"
    MIDDLE_UP = "mu"


class _State(IntEnum):
    IDLE = auto()
    LEFT = auto()
    RIGHT = auto()
    BOTH = auto()
    SPENT = auto()  # The left button is still down after a chord, and will open nothing.


_TABLE = {
    (_State.IDLE, Button.LEFT_DOWN): (None, _State.LEFT),
    (_State.IDLE, Button.RIGHT_DOWN): (Intent.MARK, _State.RIGHT),
    (_State.LEFT, Button.LEFT_UP): (Intent.OPEN, _State.IDLE),
    (_State.LEFT, Button.RIGHT_DOWN): (None, _State.BOTH),
    (_State.RIGHT, Button.RIGHT_UP): (None, _State.IDLE),
    (_State.RIGHT, Button.LEFT_DOWN): (None, _State.BOTH),
    (_State.BOTH, Button.LEFT_UP): (Intent.CHORD, _State.RIGHT),
    (_State.BOTH, Button.RIGHT_UP): (Intent.CHORD, _State.SPENT),
    (_State.SPENT, Button.LEFT_UP): (None, _State.IDLE),
    (_State.SPENT, Button.RIGHT_DOWN): (None, _State.BOTH),
}
_MIDDLE = {Button.MIDDLE_DOWN: True, Button.MIDDLE_UP: False}


class Mouse:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        """Forget any held button, so that its release does nothing."""
        self._state = _State.IDLE
        self._middle = False

    def feed(self, event: Button, shift: bool = False) -> Intent | None:
        """Take one event, and return what it asks of the cell under the pointer."""
        if event in _MIDDLE:
            was_down, self._middle = self._middle, _MIDDLE[event]
            return Intent.CHORD if was_down and not self._middle else None
        intent, self._state = _TABLE.get((self._state, event), (None, self._state))
        return Intent.CHORD if shift and intent is Intent.OPEN else intent

    def pending(self, shift: bool = False) -> Intent | None:
        """Return what a release would now ask for, which decides the pressed look."""
        if self._middle or self._state is _State.BOTH:
            return Intent.CHORD
        if self._state is _State.LEFT:
            return Intent.CHORD if shift else Intent.OPEN
        return None
