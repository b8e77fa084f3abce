"""Reading a file or a picture: in the worker, unless it is quick."""

from collections.abc import Callable
from typing import TypeVar

from qtmines.base.errors import UserError
from qtmines.base.i18n import _
from qtmines.gui.models.notice import Notice
from qtmines.gui.models.session import Session
from qtmines.gui.workers.worker import Job

T = TypeVar("T")


def read_then(
    session: Session, read: Callable[[], T], show: Callable[[T], object], is_quick: bool = False
) -> None:
    """It replaces any reading that is under way. A quick one is done here and now."""

    def done(opened: T) -> None:
        session.adviser.dismiss()
        show(opened)

    def failed(error: UserError) -> None:
        session.adviser.dismiss()
        session.report(str(error))

    session.coach.cancel("open")
    if not is_quick:
        session.adviser.say(Notice(text=_("Reading…")))
        session.coach.ask("open", Job(read, done, failed))
        return
    try:
        opened = read()
    except UserError as error:
        failed(error)
    else:
        done(opened)
