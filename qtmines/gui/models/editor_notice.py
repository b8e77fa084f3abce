"""What the position editor says beside the board, and the buttons that it offers."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from qtmines.base.i18n import _, ngettext
from qtmines.core.draft import Draft
from qtmines.core.grid import Cell
from qtmines.gui.models.notice import Choice, Notice, Tone
from qtmines.gui.workers.editor_jobs import Findings
from qtmines.solver.logic.density import assumed_density
from qtmines.wording import positions


class Correction(NamedTuple):
    """A change to a cell that has look-alikes in the screenshot."""

    cell: Cell
    alike: frozenset[Cell]  # With the cell itself.
    value: int
    spread: bool  # Whether they were all changed.


class Buttons(NamedTuple):
    """What the notice's buttons do."""

    set_total: Callable[[int], object]
    ask_for_shape: Callable[[], object]
    copy_picture: Callable[[], object]
    switch_correction: Callable[[], object]
    select_unsure: Callable[[], object]
    accept_unsure: Callable[[], object]
    undo: Choice
    go_back: Choice


def editor_notice(
    draft: Draft, last: Correction | None, usual: int | None, shows_chances: bool, buttons: Buttons
) -> Notice:
    """`usual` is the standard total, if that fits the position."""
    position = draft.position
    text, choices = _about_reading(draft, last, buttons)
    if not draft.has_numbers and not draft.unsure:
        text = _(
            "Click a cell, then type its number or pick it under the board. "
            "You can also paste a screenshot."
        )
    if position.mines is None and usual and not draft.is_unread:
        use = partial(buttons.set_total, usual)
        label = ngettext("Use the standard {count} mine", "Use the standard {count} mines", usual)
        choices.append(Choice(label.format(count=usual), use))
    choices += [
        Choice(_("Size, mines and edges…"), buttons.ask_for_shape),
        buttons.undo,
        Choice(_("Copy as picture"), buttons.copy_picture),
        buttons.go_back,
    ]
    footnote = ""
    if position.total is None and shows_chances:
        footnote = positions.assumption(position, float(assumed_density(position.grid, usual)))
    return Notice(positions.size(position), text, footnote=footnote, choices=choices)


def fault_notice(findings: Findings) -> Notice:
    if not findings.conflicts:
        advice = _("Correct the total, or look for a wrong cell.")
    else:
        advice = _("Check the marked numbers and the cells around them, or mark an edge as cut.")
    return Notice(_("Something is wrong"), findings.fault, Tone.BAD, footnote=advice)


def _about_reading(
    draft: Draft, last: Correction | None, buttons: Buttons
) -> tuple[str, list[Choice]]:
    sentences, choices = [], []
    if last:
        others = len(last.alike) - 1
        if last.spread:
            text = ngettext(
                "{count} other cell looked the same, and was changed too.",
                "{count} other cells looked the same, and were changed too.",
                others,
            )
        else:
            text = ngettext(
                "{count} other cell looks the same in the picture.",
                "{count} other cells look the same in the picture.",
                others,
            )
        sentences.append(text.format(count=others))
        label = _("Change only this one") if last.spread else _("Change them all")
        choices.append(Choice(label, buttons.switch_correction))
    if draft.is_unread:
        sentences.append(positions.unread())
    elif count := len(draft.unsure):
        text = ngettext(
            "Check {count} cell in a dashed frame: it may be misread.",
            "Check {count} cells in dashed frames: they may be misread.",
            count,
        )
        sentences.append(text.format(count=count))
    if draft.unsure:
        choices += [
            Choice(_("Show next"), buttons.select_unsure),
            Choice(_("All correct"), buttons.accept_unsure),
        ]
    return " ".join(sentences) or _("Open a cell in your game, then type its number here."), choices
