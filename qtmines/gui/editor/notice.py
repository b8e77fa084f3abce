"""What the position editor says beside the board, and the buttons that it offers."""

from functools import partial

from qtmines.base.i18n import _, ngettext
from qtmines.gui.editor.model import EditorModel
from qtmines.gui.session.notice import Choice, Notice
from qtmines.solver.logic.density import assumed_density
from qtmines.wording import positions
from qtmines.wording.explanation import paragraph


def editor_notice(editor: EditorModel, followed: bool = False) -> Notice:
    """A game that is followed needs no typing, so that is left out."""
    draft, position = editor.draft, editor.draft.position
    usual, hint = editor.standard_total, editor.own_hint()
    text, choices = _about_reading(editor)
    is_asking = editor.question is not None  # The picture needs the room then.
    if not (followed or text or is_asking):
        text = _("Open a cell in your game. Then type its number here, or paste a new picture.")
    if editor.is_won and not followed:
        text = _("Nothing is left to open.")
    if not (followed or draft.has_numbers or draft.unsure):
        text = _(
            "Click a cell, then type its number or pick it under the board. "
            "You can also paste a screenshot."
        )
    if editor.loss:
        choices.append(Choice(_("The game is not over"), editor.play_on))
    if offered := editor.offered_total:
        check = _("The picture suggests {count} mines in all, flagged or not. Is that right?")
        text = paragraph(text, check.format(count=offered))
        use = partial(editor.reshape, position.grid, offered, position.cut)
        label = ngettext("Use {count} mine", "Use {count} mines", offered)
        choices.append(Choice(label.format(count=offered), use))
    elif position.mines is None and usual and not draft.is_unread:
        use = partial(editor.reshape, position.grid, usual, position.cut)
        label = ngettext("Use the standard {count} mine", "Use the standard {count} mines", usual)
        choices.append(Choice(label.format(count=usual), use))
    if position.cut and position.cut == position.unsure_edges and not draft.is_unread:
        choices.append(Choice(_("This is the whole board"), editor.accept_as_whole))
    choices.append(Choice(_("Size, mines and edges…"), editor.shape_wanted.emit))
    if not followed:
        choices += [
            Choice(_("Undo"), editor.undo, enabled=editor.can_undo),
            Choice(_("Copy as picture"), editor.picture_wanted.emit),
            editor.way_back(),
        ]
    footnote = ""
    shows_guess = hint and hint.guess and not (is_asking or editor.is_won)
    if position.total is None and (editor.odds or shows_guess):
        footnote = positions.assumption(position, float(assumed_density(position.grid, usual)))
    return Notice(positions.size(position), text, footnote=footnote, choices=choices)


def _about_reading(editor: EditorModel) -> tuple[str, list[Choice]]:
    draft, last = editor.draft, editor.correction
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
        choices.append(Choice(label, editor.switch_correction))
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
            Choice(_("Show next"), editor.select_unsure),
            Choice(_("All correct"), editor.accept_unsure),
        ]
    if editor.loss:
        sentences.insert(0, _("This is the board as it was before the loss."))
    return " ".join(sentences), choices
