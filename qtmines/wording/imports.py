"""What an import of replays did, for the window and the terminal alike."""

from typing import Protocol

from qtmines.base.i18n import _, ngettext
from qtmines.base.text import printable
from qtmines.wording.explanation import paragraph
from qtmines.wording.terms import date_and_time


class ImportCounts(Protocol):
    """What is needed of the importer's outcome, which this layer may not import."""

    added: int
    known: int
    claimed: int
    unfinished: int
    stopped: bool


class PastImport(Protocol):
    @property
    def started_at(self) -> int: ...
    @property
    def source(self) -> str: ...
    @property
    def added(self) -> int: ...
    @property
    def claimed(self) -> int: ...


def imported(games: int) -> str:
    return ngettext("Imported {count} game.", "Imported {count} games.", games).format(count=games)


def failure(name_and_reason: tuple[str, str]) -> str:
    name, reason = name_and_reason
    return _("{file}: {reason}").format(file=printable(name), reason=reason)


def summary(outcome: ImportCounts, failures: int) -> list[str]:
    added, known, claimed, unfinished = (
        outcome.added,
        outcome.known,
        outcome.claimed,
        outcome.unfinished,
    )
    if not (added or known or unfinished or failures or outcome.stopped):
        return [_("No replays were found.")]
    lines = [imported(added)]
    for count, text in (
        (
            known,
            ngettext(
                "{count} was in the history already.", "{count} were in the history already.", known
            ),
        ),
        (
            claimed,
            ngettext(
                "{count} game now counts as yours.", "{count} games now count as yours.", claimed
            ),
        ),
        (
            unfinished,
            ngettext(
                "{count} unfinished game was left out.",
                "{count} unfinished games were left out.",
                unfinished,
            ),
        ),
        (
            failures,
            ngettext(
                "{count} file could not be read.", "{count} files could not be read.", failures
            ),
        ),
    ):
        if count:
            lines.append(text.format(count=count))
    if outcome.stopped:
        lines.append(_("The import was stopped. Start it again to go on."))
    return lines


def describe(past: PastImport) -> str:
    first, *others = past.source.split("\n")
    return ngettext(
        "{date}: {count} game added, {own} counted as yours, from {source}",
        "{date}: {count} games added, {own} counted as yours, from {source}",
        past.added,
    ).format(
        date=date_and_time(past.started_at),
        count=past.added,
        own=past.claimed,
        source=printable(first) + " …" * bool(others),
    )


def taken_back(past: PastImport) -> str:
    removed = ngettext(
        "The import was taken back, and {count} game was removed.",
        "The import was taken back, and {count} games were removed.",
        past.added,
    ).format(count=past.added)
    if not past.claimed:
        return removed
    disowned = ngettext(
        "{count} game no longer counts as yours.",
        "{count} games no longer count as yours.",
        past.claimed,
    ).format(count=past.claimed)
    return paragraph(removed if past.added else "", disowned)
