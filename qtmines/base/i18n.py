"""Translation through gettext.

Call `_` when a string is shown, never at import: the language is chosen after that.
"""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

from qtmines.base.assets import resource

if TYPE_CHECKING:
    from gettext import GNUTranslations

# Each language under its own name, so that anyone can find theirs.
LANGUAGES = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "zh_CN": "简体中文",
}

_SEPARATORS = str.maketrans("-.@", "___")  # As in zh-Hans, fr.UTF-8 and de@euro.

_language = "en"
_catalogue: GNUTranslations | None = None


def _(message: str) -> str:
    return _catalogue.gettext(message) if _catalogue else message


def ngettext(singular: str, plural: str, count: int) -> str:
    if _catalogue:
        return _catalogue.ngettext(singular, plural, count)
    return singular if count == 1 else plural


def pgettext(context: str, message: str) -> str:
    return _catalogue.pgettext(context, message) if _catalogue else message


def language() -> str:
    return _language


def set_language(*wishes: str) -> None:
    """Use the first of these locale names that we have a language for, or English."""
    global _language, _catalogue
    by_prefix = {code[:2]: code for code in LANGUAGES}
    prefixes = (wish.translate(_SEPARATORS).split("_")[0].lower() for wish in wishes)
    _language = next((by_prefix[prefix] for prefix in prefixes if prefix in by_prefix), "en")
    _catalogue = None
    if _language != "en":
        from gettext import GNUTranslations

        with resource("translations", f"{_language}.mo").open("rb") as compiled:
            _catalogue = GNUTranslations(compiled)


def system_languages() -> list[str]:
    """Return the user's locale names, best first, by gettext's order of variables."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []
