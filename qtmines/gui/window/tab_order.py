"""Tab follows what is on screen. Qt's own order is that in which the widgets were made."""

from collections.abc import Iterable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget


def stops_in(parts: Iterable[QWidget | None]) -> list[QWidget]:
    """Return the widgets that Tab can reach in each part in turn, in reading order."""
    stops: list[QWidget] = []
    for part in filter(None, parts):
        found = filter(_takes_tab, [part, *part.findChildren(QWidget)])
        stops += sorted(found, key=_reading_order)
    return stops


def move_focus(stops: list[QWidget], focused: QWidget | None, forward: bool) -> None:
    """`stops` begin with the board, which counts as focused when no other stop is."""
    at = stops.index(focused) if focused in stops else 0
    reason = Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason
    stops[(at + (1 if forward else -1)) % len(stops)].setFocus(reason)


def _takes_tab(widget: QWidget) -> bool:
    by_tab = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
    return bool(by_tab) and widget.isVisible() and widget.isEnabled() and not widget.focusProxy()


def _reading_order(widget: QWidget) -> tuple[int, int]:
    corner = widget.mapToGlobal(QPoint())
    return corner.y(), corner.x()
