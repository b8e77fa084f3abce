"""Whether a game is assisted, seen or ranked. Every game that is played starts here.

An assisted game counts in the win rate but sets no best time. A game on a board that the player
could have known counts in neither.

Two rules are in lower layers. `Record.of_deal` marks a board laid beforehand as seen, because
converted files need that too. The history marks a game as seen if it already holds its layout.
"""

import time
from dataclasses import replace

from qtmines.core.board import Deal
from qtmines.core.game import Game, Status
from qtmines.core.record import Record
from qtmines.core.rules import Mode, Rules


def random_game(rules: Rules, seed: int | None = None) -> Record:
    """Start a game whose mines are laid at the first open. A seed gives them away."""
    return Record(rules, seed=seed, seen=seed is not None)


def shared_game(deal: Deal, rules: Rules) -> Record:
    """Start a game on a board from a file or a code. `rules` gives the click options."""
    return Record.of_deal(deal, rules)


def daily_game(deal: Deal, rules: Rules, day: str, begun_before: bool) -> Record:
    return replace(Record.of_deal(deal, rules), daily=day, seen=begun_before)


def restarted(game: Game) -> Record:
    old = game.record
    record = replace(shared_game(game.deal(), old.rules), daily=_own_daily(old))
    if old.rules.mode is Mode.FAIR:
        record.rules = old.rules
    return record


def undone(game: Game) -> Game:
    """Return the game without its last visible move. The end of a game shows the mines."""
    earlier = game.rewound(game.effective[-1])
    note_help(earlier.record)
    earlier.record.seen |= game.status.is_over
    return earlier


def played_on(replay: Game, count: int) -> Game:
    """Return a game of the player's own that goes on from the first `count` moves of a replay."""
    game = replay.rewound(count)
    game.record = replace(
        game.record,
        assisted=True,
        seen=True,
        imported=False,
        player="",
        evf_mode=None,
        daily=_own_daily(replay.record),
        started_at=int(time.time()),
    )
    return game


def watched(record: Record) -> Record:
    """Mark a replay from a file: whoever made it, we did not see it played."""
    return replace(record, imported=True)


def note_help(record: Record) -> None:
    record.assisted = True


def note_seen(record: Record) -> None:
    """The player could have looked at the layout, if there is one yet."""
    record.seen |= record.board is not None


def note_first_open(game: Game) -> None:
    """On some shapes one click clears every no-guess board, and such a win is no record."""
    if game.status is Status.WON and game.record.rules.mode is Mode.NO_GUESS:
        note_seen(game.record)


def today() -> str:
    return time.strftime("%Y-%m-%d")


def _own_daily(record: Record) -> str:
    """A board from a file only claims to be a daily one."""
    return "" if record.imported else record.daily
