"""The daily boards and the streak, in words."""

from qtmines.base.i18n import _, ngettext
from qtmines.core.rules import Grade, Level
from qtmines.wording import terms


def daily_name(kind: Level | Grade) -> str:
    return terms.level_name(kind) if isinstance(kind, Level) else terms.grade_name(kind)


def shape_name(width: int, height: int, mines: int) -> str:
    name = ngettext("{width}×{height}, {mines} mine", "{width}×{height}, {mines} mines", mines)
    return name.format(width=width, height=height, mines=mines)


def streak_name(days: int) -> str:
    text = ngettext("{count}-day streak", "{count}-day streak", days)
    return text.format(count=days) if days else _("No streak yet")


def streak_note(days: int, kept_today: bool, longest: int) -> str:
    if not kept_today:
        return _("Solve any board today to keep it") if days else _("Solve any board to start one")
    if longest > days:
        text = ngettext("Your longest: {count} day", "Your longest: {count} days", longest)
        return text.format(count=longest)
    return _("Come back tomorrow for more")
