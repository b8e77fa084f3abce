"""The player's own games that a replay is compared with."""

from qtmines.core.record import Record
from qtmines.storage.history.entry import Selection
from qtmines.storage.history.store import History


def best_game(history: History, record: Record) -> Record | None:
    """Return the player's best game that compares with this one. It may be this one."""
    best = history.best_like(record)
    return best and history.record(best.key)


def win_before(history: History, record: Record) -> Record | None:
    """Return the player's last win of this size and mode before this game."""
    wins = Selection(record.rules.shape, record.rules.mode, True, until=record.started_at or None)
    before = history.entries(wins, descending=True, limit=1, own_only=True)
    return history.record(before[0].key) if before else None
