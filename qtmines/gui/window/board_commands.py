"""The commands that suit whatever is on the board: its keys, hints and odds."""

from collections.abc import Callable
from functools import partial

from qtmines.base.i18n import _
from qtmines.core.game import Intent
from qtmines.core.rules import MAX_SIDE
from qtmines.gui.board.board_cursor import BoardCursor
from qtmines.gui.context import Context
from qtmines.gui.session.commands import Command, Entry
from qtmines.gui.window.narrator import Narrator


def playing_entries(cursor: BoardCursor, narrator: Narrator) -> list[Entry]:
    def step(rows: int, columns: int) -> Callable[[], None]:
        return partial(cursor.step, rows, columns)

    def act(intent: Intent) -> Callable[[], None]:
        return partial(cursor.act, intent)

    key, move = partial(Command, on_board=True), partial(Command, on_board=True, repeats=True)
    return [
        move("up", lambda: _("Move up"), step(-1, 0), "Up"),
        move("down", lambda: _("Move down"), step(1, 0), "Down"),
        move("left", lambda: _("Move left"), step(0, -1), "Left"),
        move("right", lambda: _("Move right"), step(0, 1), "Right"),
        key("row-start", lambda: _("Move to the start of the row"), step(0, -MAX_SIDE), "Home"),
        key("row-end", lambda: _("Move to the end of the row"), step(0, MAX_SIDE), "End"),
        move("page-up", lambda: _("Move up a page"), partial(cursor.page, -1), "PgUp"),
        move("page-down", lambda: _("Move down a page"), partial(cursor.page, 1), "PgDown"),
        key("open-cell", lambda: _("Open the cell"), act(Intent.OPEN), "Space; Return; Enter"),
        key("flag-cell", lambda: _("Flag the cell"), act(Intent.MARK), "F"),
        key("chord-cell", lambda: _("Chord: open around the number"), act(Intent.CHORD), "C"),
        key("go-to-hint", lambda: _("Move to the next cell of the hint"), cursor.go_to_advice, "G"),
        key(
            "read-neighbours",
            lambda: _("Read out the neighbours"),
            lambda: narrator.read_neighbours(cursor.current),
            "N",
        ),
        key(
            "read-status",
            lambda: _("Read out the mines left and the time"),
            narrator.read_status,
            "S",
        ),
    ]


def hint_entries(context: Context) -> list[Entry]:
    adviser, active = context.session.adviser, context.session.active
    pager = adviser.pager

    def can_hint() -> bool:
        return not (active.model.status.is_over or active.model.paused)

    return [
        Command("hint", lambda: _("&Hint"), adviser.hint, "H", "hint", enabled=can_hint),
        Command(
            "small-hint",
            lambda: _("&Small hint"),
            adviser.small_hint,
            "Shift+H",
            "hint",
            enabled=can_hint,
        ),
        Command(
            "next-step",
            lambda: _("&Next step"),
            pager.go_on,
            "W; ]",
            "",
            enabled=lambda: pager.can_go_on,
        ),
        Command(
            "previous-step",
            lambda: _("Pre&vious step"),
            pager.go_back,
            "B; [",
            "",
            enabled=lambda: pager.can_go_back,
        ),
        Command(
            "odds",
            lambda: _("Show &odds"),
            adviser.toggle_odds,
            "P",
            "hint",
            checked=lambda: adviser.shows_odds,
        ),
    ]
