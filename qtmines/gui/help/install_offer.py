"""The Linux single file's offer to install itself: a card that is shown in one run only."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from qtmines import __version__
from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.desktop import installation
from qtmines.gui.panel.model import PanelModel
from qtmines.gui.session.notice import Choice, Notice, Tone
from qtmines.gui.session.preferences import Preferences
from qtmines.gui.workers.disk_thread import DiskThread


class InstallOffer(QObject):
    def __init__(self, preferences: Preferences, disk: DiskThread, panel: PanelModel) -> None:
        super().__init__(panel)
        self._preferences, self._disk, self._panel = preferences, disk, panel
        self._word: Callable[[], Notice] | None = None  # A function: the language can change.
        self._accepted = False  # If so, the notice is no longer a question.
        panel.aside_seen.connect(self._note_seen)
        preferences.language_changed.connect(self._reword)

    def start(self) -> None:
        """Make the offer if it is due. This can wait until the board is painted."""
        if installation.is_worth_offering(self._preferences.settings.install_offered):
            replaces = installation.replaces_another()
            self._show(lambda: self._question(replaces))

    def _note_seen(self) -> None:
        """An offer that waited behind a resumed game, and was never seen, is made again."""
        if self._preferences.settings.install_offered != __version__:
            self._preferences.change(install_offered=__version__)

    def install(self) -> None:
        """Quitting waits for the disk's thread, so an installation is never left half done."""
        self._accepted = True
        self._show(lambda: Notice(text=_("Installing…")))
        self._disk.run(_install, lambda fault: self._show(lambda: self._outcome(fault)))

    def _question(self, replaces: bool) -> Notice:
        if replaces:
            text = _("Replace the older qtmines in your menu with this one?")
        else:
            text = _("Install qtmines? It will start faster, and be in your menu.")
        choices = [Choice(_("Install"), self.install), Choice(_("No, thanks"), self._dismiss)]
        return Notice(text=text, choices=choices)

    def _outcome(self, fault: str) -> Notice:
        text = fault or _(
            "Installed. Next time, start qtmines from your menu. You can then delete the download."
        )
        dismiss = Choice(_("Dismiss"), self._dismiss)
        return Notice(text=text, tone=Tone.BAD if fault else Tone.GOOD, choices=[dismiss])

    def _dismiss(self) -> None:
        self._show(None)

    def _show(self, word: Callable[[], Notice] | None) -> None:
        self._word = word
        self._reword()

    def _reword(self) -> None:
        self._panel.set_aside(self._word() if self._word else None, urgent=self._accepted)


def _install() -> str:
    """Return what went wrong, if anything."""
    try:
        installation.install()
    except UserError as error:
        return str(error)
    return ""
