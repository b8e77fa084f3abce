"""The player's latest games, studied for their times to act. Each is studied only once."""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import Any

from qtmines.core.record import Record
from qtmines.solver.coach.pace.across_games import GameTimes, Moment
from qtmines.solver.coach.pace.curve import curve
from qtmines.solver.coach.pace.findings import Curve, Task
from qtmines.solver.coach.pace.study import study
from qtmines.storage import paths
from qtmines.storage.files import JsonFile, StorageError
from qtmines.storage.history.entry import Entry, Selection
from qtmines.storage.history.store import History

FILE_NAME = "pace.json"
VERSION = 1  # Raise it when the study changes: older findings are then dropped.
LATEST_GAMES = 200
_GAMES_IN_A_PAGE = 2000  # Most games of a speed player are lost within a few clicks.
_BBBV_STUDIED = range(6, 2000)  # Solved. Less tells nothing, and more would fill the file.
_GAMES_KEPT = 600
_SAVE_EVERY = 50


def latest_games(history: History, selection: Selection) -> list[Entry]:
    """Return the player's own latest games that are worth studying, from the earliest."""
    worthwhile = filter(_is_worth_studying, _newest_first(history, selection))
    return list(islice(worthwhile, LATEST_GAMES))[::-1]


def _newest_first(history: History, selection: Selection) -> Iterator[Entry]:
    for offset in count(0, _GAMES_IN_A_PAGE):
        page = history.entries(
            selection, descending=True, offset=offset, limit=_GAMES_IN_A_PAGE, own_only=True
        )
        yield from page
        if len(page) < _GAMES_IN_A_PAGE:
            return


def _is_worth_studying(entry: Entry) -> bool:
    far_enough = entry.solved_bbbv in _BBBV_STUDIED and 3 * entry.solved_bbbv >= entry.bbbv
    return far_enough and not (entry.seen or entry.assisted)


def studied(
    history: History,
    entries: Sequence[Entry],
    report: Callable[[str], None],
    progress: Callable[[int, int], None],
) -> list[GameTimes]:
    """Return the times of these games, less any whose record cannot be read."""
    file = JsonFile(paths.data_folder() / FILE_NAME, VERSION, _parse, report)
    known = file.load()
    known |= {entry.key: known.pop(entry.key) for entry in entries if entry.key in known}
    missing = [entry.key for entry in entries if entry.key not in known]
    for done, key in enumerate(missing, 1):
        progress(done - 1, len(missing))
        try:
            known[key] = GameTimes.of(key, study(history.record(key)))
        except StorageError as error:
            report(str(error))
        if done % _SAVE_EVERY == 0 or done == len(missing):
            kept = list(known.items())[-_GAMES_KEPT:]
            file.save({"games": {key: _fields(game) for key, game in kept}})
    return [known[entry.key] for entry in entries if entry.key in known]


def best_curve(history: History, record: Record, report: Callable[[str], None]) -> Curve | None:
    """Return the pace of the player's best game that compares with this one."""
    try:
        best = history.best_like(record)
        return curve(history.record(best.key)) if best else None
    except StorageError as error:
        report(str(error))
        return None


def _fields(game: GameTimes) -> dict[str, object]:
    return {
        "act_ms": {task: " ".join(map(str, times)) for task, times in game.act_ms.items()},
        "slow": [f"{moment.move} {moment.task} {moment.act_ms}" for moment in game.moments],
    }


def _parse(fields: dict[str, Any]) -> dict[str, GameTimes]:
    games = dict(fields["games"]) if fields.get("version") == VERSION else {}
    return {key: _game(key, game) for key, game in games.items()}


def _game(key: str, fields: dict[str, Any]) -> GameTimes:
    times = dict(fields["act_ms"]).items()
    return GameTimes(
        {Task(task): list(map(_count, str.split(text, " "))) for task, text in times},
        [
            Moment(key, _count(move), Task(task), _count(ms))
            for move, task, ms in map(str.split, fields["slow"])
        ],
    )


def _count(text: str) -> int:
    if not 0 <= int(text) < 2**31:
        raise ValueError(text)
    return int(text)
