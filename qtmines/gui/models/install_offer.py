"""The Linux single file's offer to install itself: a card that is shown in one run only."""

from PySide6.QtCore import QObject, Signal

from qtmines import __version__
from qtmines.core import launcher
from qtmines.core.errors import UserError
from qtmines.core.i18n import _
from qtmines.gui.models.notice import Choice, Notice, Tone
from qtmines.gui.models.preferences import Preferences
from qtmines.gui.workers.worker import Job, Worker


class InstallOffer(QObject):
    changed = Signal()

    def __init__(self, preferences: Preferences, worker: Worker) -> None:
        super().__init__()
        self._preferences, self._worker = preferences, worker
        self.notice: Notice | None = None

    def start(self) -> None:
        """Make the offer if it is due. This can wait until the board is painted."""
        if not launcher.is_linux_single_file():
            return
        from qtmines.storage import installation

        if installation.is_worth_offering(self._preferences.settings.install_offered):
            self._preferences.change(install_offered=__version__)
            if installation.installed_version():
                text = _("Replace the older qtmines in your menu with this one?")
            else:
                text = _("Install qtmines? It will start faster, and be in your menu.")
            choices = [Choice(_("Install"), self._install), Choice(_("No, thanks"), self._dismiss)]
            self._show(Notice(text=text, choices=choices))

    def _install(self) -> None:
        from qtmines.storage import installation

        self._show(Notice(text=_("Installing…")))
        self._worker.ask("install", Job(installation.install, self._installed, self._failed))

    def _installed(self, command: object) -> None:
        self._conclude(_("Installed. Next time, start qtmines from your menu."), Tone.GOOD)

    def _failed(self, error: UserError) -> None:
        self._conclude(str(error), Tone.BAD)

    def _conclude(self, text: str, tone: Tone) -> None:
        self._show(Notice(text=text, tone=tone, choices=[Choice(_("Dismiss"), self._dismiss)]))

    def _dismiss(self) -> None:
        self._show(None)

    def _show(self, notice: Notice | None) -> None:
        self.notice = notice
        self.changed.emit()
