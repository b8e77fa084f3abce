"""The kinds of file that open with qtmines. Linux's list of them serves every system."""

from typing import NamedTuple
from xml.etree import ElementTree

from qtmines.base.assets import resource

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class FileType(NamedTuple):
    windows_name: str  # In the registry.
    titles: dict[str, str]  # By language.
    suffixes: list[str]


def file_types() -> list[FileType]:
    return [
        FileType(
            "qtmines." + kind.attrib["type"].rpartition("-")[2],
            {title.get(_LANGUAGE, "en"): title.text or "" for title in kind.iterfind("{*}comment")},
            [glob.attrib["pattern"].removeprefix("*.") for glob in kind.iterfind("{*}glob")],
        )
        for kind in ElementTree.parse(resource("desktop", "mime.xml")).getroot()
    ]
