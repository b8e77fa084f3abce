"""What goes wrong with a file's content."""

from qtmines.base.errors import UserError
from qtmines.base.i18n import _


class FormatError(UserError):
    """Data that cannot be read, or that a format cannot hold."""


class NewerVersion(FormatError):
    """Data from a later version of its format. It is not damaged, so leave it untouched."""


def truncated() -> FormatError:
    return FormatError(_("The data ends too early: it is truncated or damaged."))


def newer(name: str, version: int) -> NewerVersion:
    message = _("This is version {version} of the {name} format, which needs a newer qtmines.")
    return NewerVersion(message.format(name=name, version=version))


def damaged() -> FormatError:
    return FormatError(_("The replay is damaged: it holds something that its format rules out."))


def unknown() -> FormatError:
    return FormatError(_("This is not a board, a position or a replay that qtmines can read."))
