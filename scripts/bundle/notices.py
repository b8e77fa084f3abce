"""No library is bundled without a notice. NOTICES.txt itself says which files it covers."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import PurePath

from qtmines.base.assets import resource


def listed(label: str) -> list[str]:
    """Return the words of every "Files" line, or of every "Texts" line."""
    notices = resource("notices", "NOTICES.txt").read_text("utf-8")
    return " ".join(re.findall(rf"^  {label}: (.*)", notices, re.MULTILINE)).split()


def uncovered(libraries: Iterable[str]) -> list[str]:
    """Return those of these places in the bundle that no notice names."""
    patterns = listed("Files")
    return [place for place in libraries if not any(_fits(place, p) for p in patterns)]


def _fits(place: str, pattern: str) -> bool:
    name = PurePath(place).as_posix() if "/" in pattern else PurePath(place).name
    return fnmatchcase(name.lower(), pattern.lower())
