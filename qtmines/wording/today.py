"""The daily boards and the streak, in words."""

from qtmines.base.i18n import _, ngettext
from qtmines.core.rules import Grade, Level
from qtmines.wording import terms


def daily_name(kind: Level | Grade) -> str:
    return terms.level_name(kind) if isinstance(kind, Level) else terms.grade_name(kind)


def shape_name(width: int, height: int, mines: int) -> str:
    name = ngettext("{width}×{height}, {mines} mine", "{width}×{height}, {mines} mines", mines)
    return name.format(width=width, height=height, mines=mines)


def half_played(kind: Level | Grade) -> str:
    return _("{board} is half played").format(board=daily_name(kind))


def boards_solved(count: int, untried: bool) -> str:
    return _("Four new boards") if untried else _("{count} of 4 boards solved").format(count=count)


def streak_name(days: int, longest: int = 0) -> str:
    text = ngettext("{count}-day streak", "{count}-day streak", days)
    if days:
        return text.format(count=days)
    return _("Your streak has ended") if longest else _("No streak yet")


def streak_note(days: int, kept_today: bool, longest: int) -> str:
    if not kept_today and (days or not longest):
        if days:
            return _("Solve a daily board to keep it")
        return _("Solve a daily board to start one")
    if longest > days:
        text = ngettext("Your longest: {count} day", "Your longest: {count} days", longest)
        return text.format(count=longest)
    return _("Come back tomorrow for more")
