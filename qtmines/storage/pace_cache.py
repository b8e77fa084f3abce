"""The history's games, studied for where their time went. Each is studied only once."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from qtmines.solver.coach.pace.across_games import (
    BBBV_STUDIED,
    FEWEST_AGAINST,
    LATEST_GAMES,
    LEAST_SHARE,
    Basis,
    GameTimes,
    Moment,
    Profile,
    Reference,
    profile,
)
from qtmines.solver.coach.pace.findings import Part, Task
from qtmines.storage import paths
from qtmines.storage.files import JsonFile, StorageError
from qtmines.storage.history.entry import Entry, Selection
from qtmines.storage.history.store import History

FILE_NAME = "pace.json"
VERSION = 2  # Raise it when the study changes: older findings are then dropped.
_GAMES_KEPT = 1000
_SAVE_EVERY_S = 2  # Of work. The study is killed when its page is left.
_MONTHS_OFFERED = 6
_PLAYERS_OFFERED = 30

Progress = Callable[[int, int], None]


class Against(NamedTuple):
    """Which of the history's games to compare with."""

    basis: Basis = Basis.BEST
    name: str = ""  # Of the player or the period. Earlier games with none are those just before.
    since: int | None = None
    until: int | None = None
    target_ms: int = 0


def latest_games(
    history: History, selection: Selection, count: int = LATEST_GAMES, player: str = ""
) -> list[Entry]:
    """Return the latest games that are worth studying, from the earliest."""
    return history.latest_own(selection, count, BBBV_STUDIED, LEAST_SHARE, player)[::-1]


def one_board(history: History, selection: Selection) -> Selection:
    """Times on different boards make no mean. With none chosen, take the one lately played most."""
    if selection.shape:
        return selection
    shapes = Counter(entry.shape for entry in latest_games(history, selection))
    return selection._replace(shape=shapes.most_common(1)[0][0]) if shapes else selection


def references(history: History, selection: Selection, count: int) -> list[Against]:
    """Return the periods and the players that have games enough to compare with."""
    own, undated = latest_games(history, selection, count), _undated(selection)
    if not own:
        return []
    offers = [Against(Basis.EARLIER), *_periods(history, undated, own[-1].played_at)]
    players = history.other_players(undated)[:_PLAYERS_OFFERED]
    offers += [Against(Basis.PLAYER, name) for name in players]
    return [
        one
        for one in offers
        if len(_games_of(one, history, selection, own, FEWEST_AGAINST)) == FEWEST_AGAINST
    ]


def _undated(selection: Selection) -> Selection:
    return selection._replace(since=None, until=None)


def _games_of(
    against: Against, history: History, selection: Selection, own: Sequence[Entry], count: int
) -> list[Entry]:
    if against.basis is Basis.PLAYER:
        return latest_games(history, _undated(selection), count, against.name)
    if against.basis is Basis.EARLIER and own:
        period = selection._replace(since=against.since, until=against.until or own[0].played_at)
        return latest_games(history, period, count)
    return []


def _periods(history: History, selection: Selection, newest: int) -> Iterator[Against]:
    """Yield a few months before that of the newest game, and then whole years."""

    def start(at: int, of_year: bool) -> datetime:
        day = datetime.fromtimestamp(at)
        return datetime(day.year, 1 if of_year else day.month, 1)

    def seconds(day: datetime) -> int:
        return int(day.timestamp()) if day.year > 1970 else 0  # Windows has no earlier local time.

    until, months = seconds(start(newest, False)), 0
    while until > 0 and (before := latest_games(history, selection._replace(until=until), 1)):
        year_ended = start(before[0].played_at, True) < start(newest, True)
        first = start(before[0].played_at, whole := year_ended or months >= _MONTHS_OFFERED)
        since = seconds(first)
        yield Against(Basis.EARLIER, f"{first:%Y}" if whole else f"{first:%Y-%m}", since, until)
        until, months = since, months + 1


def compare(
    history: History,
    selection: Selection,
    count: int,
    against: Against,
    report: Callable[[str], None],
    progress: Progress,
) -> Profile:
    """Set the player's latest games against a reference. None of them is on both sides."""
    own = latest_games(history, selection, count)
    others = _games_of(against, history, selection, own, count)
    own = [entry for entry in own if entry.played_at >= (against.until or 0)]
    known = studied(history, [*own, *others], report, progress)
    games, other_games = ([known[e.key] for e in some if e.key in known] for some in (own, others))
    return profile(games, Reference(against.basis, other_games, against.target_ms, against.name))


def studied(
    history: History, entries: Sequence[Entry], report: Callable[[str], None], progress: Progress
) -> dict[str, GameTimes]:
    """Return the times of these games by key, less any whose record cannot be read."""
    file = JsonFile(paths.data_folder() / FILE_NAME, VERSION, _parse, report)
    known = file.load()
    known |= {entry.key: known.pop(entry.key) for entry in entries if entry.key in known}
    missing = [entry for entry in entries if entry.key not in known]
    stored = {key: file.stored["games"][key] for key in known}
    saved_at = time.process_time()
    for done, entry in enumerate(missing, 1):
        progress(done - 1, len(missing))
        try:
            record = history.record(entry.key)
            record.started_at = entry.played_at
            if game := GameTimes.of(record, entry.key):
                known[entry.key], stored[entry.key] = game, _fields(game, entry.played_at)
        except StorageError as error:
            report(str(error))
        if done == len(missing) or time.process_time() > saved_at + _SAVE_EVERY_S:
            file.save({"games": dict(list(stored.items())[-_GAMES_KEPT:])})
            saved_at = time.process_time()
    return {entry.key: known[entry.key] for entry in entries if entry.key in known}


def _fields(game: GameTimes, played_at: int) -> dict[str, object]:
    return {
        "game": _text([played_at, game.bbbv, game.solved_bbbv]),
        "parts": _text([game.parts[part] for part in Part]),
        "act_ms": {task: _text(times) for task, times in game.act_ms.items()},
        "moments": {one.part: _text([one.move, one.at_ms, one.ms]) for one in game.moments},
    }


def _parse(fields: dict[str, Any]) -> dict[str, GameTimes]:
    games = dict(fields["games"]) if fields.get("version") == VERSION else {}
    return {key: _game(key, game) for key, game in games.items()}


def _game(key: str, fields: dict[str, Any]) -> GameTimes:
    played_at, bbbv, solved = _numbers(fields["game"])
    if not 0 < solved <= bbbv:
        raise ValueError(solved)
    return GameTimes(
        bbbv,
        solved,
        dict(zip(Part, _numbers(fields["parts"]), strict=True)),
        {Task(task): _numbers(text) for task, text in dict(fields["act_ms"]).items()},
        [
            Moment(key, played_at, Part(part), *_numbers(text))
            for part, text in dict(fields["moments"]).items()
        ],
    )


def _text(numbers: Sequence[int]) -> str:
    return " ".join(map(str, numbers))


def _numbers(text: str) -> list[int]:
    numbers = list(map(int, str.split(text, " ")))
    if not 0 <= min(numbers) <= max(numbers) < 2**38:
        raise ValueError(text)
    return numbers
