"""Keep the catalogues in step with the source: see docs/translating.md."""

import argparse
import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

# Plural rules by language. A language is added here and in qtmines/base/i18n.py.
PLURALS = {
    "de": "nplurals=2; plural=(n != 1);",
    "es": "nplurals=2; plural=(n != 1);",
    "fr": "nplurals=2; plural=(n > 1);",
    "zh_CN": "nplurals=1; plural=0;",
}
_TEXT_ARGUMENTS = {"_": 1, "ngettext": 2, "pgettext": 2}
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]|%(?:\(\w+\))?[srd]")
_MENU_LETTER = re.compile(r"&&|&(\w)")


class Catalogue(Catalog):
    """A catalogue whose header holds no dates or names, so that it compiles reproducibly."""

    def __init__(self, code: str) -> None:
        super().__init__(code, header_comment="# qtmines, machine-translated.", fuzzy=False)
        self._code = code

    @property
    def num_plurals(self) -> int:
        """Babel would go by its own table, which need not agree with the header."""
        return int(PLURALS[self._code].split(";")[0].removeprefix("nplurals="))

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Project-Id-Version", "qtmines"),
            ("Last-Translator", "machine-translated"),
            ("Language", self._code),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
            ("Plural-Forms", PLURALS[self._code]),
        ]

    @mime_headers.setter
    def mime_headers(self, headers: object) -> None:
        raise NotImplementedError


def source_messages(package: Path) -> Catalog:
    found = Catalog()
    for path in sorted(package.rglob("*.py"), key=Path.as_posix):
        locations = [(path.relative_to(package.parent).as_posix(), 0)]
        for function, texts in _translating_calls(path):
            if function == "pgettext":
                found.add(texts[1], locations=locations, context=texts[0])
            else:
                found.add(texts if function == "ngettext" else texts[0], locations=locations)
    return found


def _translating_calls(path: Path) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Read the syntax tree: Babel's extractor misses calls in f-strings before Python 3.12."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        function = ast.unparse(call.func).removeprefix("i18n.")
        if wanted := _TEXT_ARGUMENTS.get(function):
            given = call.args[:wanted]
            texts = tuple(str(text.value) for text in given if isinstance(text, ast.Constant))
            if len(texts) != wanted:
                sys.exit(f"{path}:{call.lineno}: {function}() needs its text written out in full")
            yield function, texts


def merged(code: str, source: Catalog, old: Catalog) -> Catalog:
    """Return the source's strings, with the translations that `old` has for them."""
    catalogue = Catalogue(code)
    for message in _entries(source):
        known = _find(old, message)
        empty = ("",) * catalogue.num_plurals if message.pluralizable else ""
        entry = catalogue.add(
            message.id,
            known.string if known else empty,
            message.locations,
            user_comments=known.user_comments if known else (),
            context=message.context,
        )
        if known and known.fuzzy:
            entry.flags.add("fuzzy")
    return catalogue


def update(po: Path, source: Catalog) -> None:
    catalogue = merged(po.stem, source, _read(po))
    with po.open("wb") as file:
        write_po(file, catalogue, width=100, include_lineno=False)
    po.with_suffix(".mo").write_bytes(_compiled(catalogue))


def faults(po: Path, source: Catalog) -> Iterator[str]:
    catalogue = _read(po)
    wanted = merged(po.stem, source, catalogue)
    for message in _entries(source):
        entry = _find(catalogue, message)
        if fault := _fault(entry, wanted.num_plurals) if entry else "missing":
            yield f"{po.name}: {fault}: {_forms(message.id)[0]!r}"
    unused = [entry for entry in _entries(catalogue) if not _find(source, entry)]
    for entry in (*unused, *catalogue.obsolete.values()):
        yield f"{po.name}: obsolete: {_forms(entry.id)[0]!r}"
    mo = po.with_suffix(".mo")
    if not mo.exists() or mo.read_bytes() != _compiled(wanted):
        yield f"{mo.name}: stale: run `python3 scripts/dev.py run translations update`"


def _fault(entry: Message, plurals: int) -> str:
    english, forms = _forms(entry.id), _forms(entry.string)
    if entry.fuzzy:
        return "fuzzy"
    if not any(form.strip() for form in forms):
        return "empty"
    if entry.pluralizable and (len(forms) != plurals or not all(map(str.strip, forms))):
        return "missing plural form"
    # Only the first of several forms is a singular, which may do without its count.
    originals = [english[0] if len(forms) > 1 else english[-1], *english[-1:] * (len(forms) - 1)]
    for original, form in zip(originals, forms, strict=True):
        if _placeholders(original) != _placeholders(form):
            return "mismatched placeholder"
        if _menu_letters(original) != _menu_letters(form):
            return "mismatched menu letter"
    return ""


def _placeholders(text: str) -> tuple[set[str], int]:
    """A named placeholder may be repeated, but a bare %s may not."""
    return set(_PLACEHOLDER.findall(text)), text.count("%s")


def _menu_letters(text: str) -> int:
    return sum(map(bool, _MENU_LETTER.findall(text)))


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ())


def _entries(catalogue: Catalog) -> list[Message]:
    return [message for message in catalogue if message.id]  # The header's id is empty.


def _find(catalogue: Catalog, message: Message) -> Message | None:
    found = catalogue.get(message.id, message.context)
    return found if found and _forms(found.id) == _forms(message.id) else None


def _read(po: Path) -> Catalog:
    if not po.exists():
        return Catalog()
    with po.open("rb") as file:
        try:
            return read_po(file, abort_invalid=True)
        except (PoFileError, UnicodeDecodeError) as error:
            sys.exit(f"{po.name}: unreadable: {error}")


def _compiled(catalogue: Catalog) -> bytes:
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    return compiled.getvalue()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=("update", "check"))
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parents[1])
    args = parser.parse_args()
    source = source_messages(args.root / "qtmines")
    catalogues = [args.root / "resources" / "translations" / f"{code}.po" for code in PLURALS]
    if args.action == "update":
        for po in catalogues:
            update(po, source)
    found = [fault for po in catalogues for fault in faults(po, source)]
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found and args.action == "check" else 0


if __name__ == "__main__":
    sys.exit(main())
