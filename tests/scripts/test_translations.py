import re
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QMenu

import translations
from qtmines.base import i18n
from tests.gui.player import Player
from tests.shared import ROOT

SOURCE = """
_("&Open")
_("Row {row}")
_("unknown: %s")
ngettext("one mine", "{count} mines", 2)
pgettext("theme", "Light")
print(f"{_('All files')} (*)")
"""


def run(action, root):
    command = [sys.executable, ROOT / "scripts" / "translations.py", action, "--root", root]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stderr.splitlines()


def catalogue(root, name="de.po"):
    return root / "resources" / "translations" / name


def replace(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def project(tmp_path):
    """A small project that passes the check: each translation repeats the English."""
    (tmp_path / "qtmines").mkdir()
    (tmp_path / "qtmines" / "words.py").write_text(SOURCE)
    catalogue(tmp_path).parent.mkdir(parents=True)
    source = translations.source_messages(tmp_path / "qtmines")
    for code in translations.PLURALS:
        po = catalogue(tmp_path, f"{code}.po")
        translations.update(po, source)
        text = po.read_text(encoding="utf-8")
        text = re.sub(r'msgid (".+")\nmsgstr ""', r"msgid \1\nmsgstr \1", text)
        first = "one mine" if 'msgstr[1] ""' in text else "{count} mines"
        text = text.replace('[0] ""', f'[0] "{first}"').replace('[1] ""', '[1] "{count} mines"')
        po.write_text(text, encoding="utf-8")
        translations.update(po, source)
    return tmp_path


def test_a_complete_project_passes(project):
    assert run("check", project) == (0, [])


def test_a_new_string_fails_until_it_is_translated(project):
    replace(project / "qtmines" / "words.py", "print(", '_("Hint")\nprint(')
    codes = translations.PLURALS
    assert run("check", project) == (1, [f"{code}.po: missing: 'Hint'" for code in codes])
    run("update", project)
    assert run("check", project) == (1, [f"{code}.po: empty: 'Hint'" for code in codes])


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('str "Row {row}"', 'str "Zeile {zeile}"', "mismatched placeholder: 'Row {row}'"),
        ('str "Row {row}"', 'str "Zeile"', "mismatched placeholder: 'Row {row}'"),
        ('str "Row {row}"', 'str "Zeile {row} }"', "mismatched placeholder: 'Row {row}'"),
        ('str "unknown: %s"', 'str "%s: %s"', "mismatched placeholder: 'unknown: %s'"),
        ('[1] "{count} mines"', '[1] "Minen"', "mismatched placeholder: 'one mine'"),
        ('[1] "{count} mines"', '[1] ""', "missing plural form: 'one mine'"),
        ('str "&Open"', 'str "Öffnen"', "mismatched menu letter: '&Open'"),
        ('msgid "&Open"', '#, fuzzy\nmsgid "&Open"', "fuzzy: '&Open'"),
        ('str "All files"', 'str " "', "empty: 'All files'"),
    ],
)
def test_a_bad_translation_fails_even_when_compiled(project, old, new, fault):
    po = catalogue(project)
    replace(po, old, new)
    translations.update(po, translations.source_messages(project / "qtmines"))
    assert run("check", project) == (1, [f"de.po: {fault}"])


def test_an_edit_fails_until_it_is_compiled(project):
    replace(catalogue(project), 'msgstr "Light"', 'msgstr "Hell"')
    status, (fault,) = run("check", project)
    assert status == 1
    assert fault.startswith("de.mo: stale")
    run("update", project)
    assert run("check", project) == (0, [])
    assert b"Hell" in catalogue(project, "de.mo").read_bytes()


def test_a_string_that_left_the_source_fails_until_it_is_dropped(project):
    replace(project / "qtmines" / "words.py", '_("&Open")', "")
    status, faults = run("check", project)
    assert status == 1
    assert "de.po: obsolete: '&Open'" in faults
    assert run("update", project) == (0, [])


def test_a_text_that_cannot_be_extracted_is_refused(project):
    replace(project / "qtmines" / "words.py", '_("Row {row}")', '_(f"Row {row}")')
    status, (fault,) = run("check", project)
    assert status == 1
    assert fault.endswith("words.py:3: _() needs its text written out in full")


def test_a_damaged_catalogue_is_named_and_kept(project):
    replace(catalogue(project), 'msgstr "Light"', 'msgstring "Hell"')
    damaged = catalogue(project).read_bytes()
    status, (fault,) = run("update", project)
    assert status == 1
    assert fault.startswith("de.po: unreadable")
    assert catalogue(project).read_bytes() == damaged


def test_every_language_on_offer_is_checked():
    assert {"en", *translations.PLURALS} == set(i18n.LANGUAGES)


@pytest.mark.parametrize("code", i18n.LANGUAGES)
def test_no_two_entries_of_a_menu_share_a_letter(code, qtbot, monkeypatch, request):
    monkeypatch.setenv("LANGUAGE", code)
    request.addfinalizer(lambda: i18n.set_language("en"))
    player = Player(qtbot)
    request.addfinalizer(player.quit)
    assert i18n.language() == code
    bar = player.window.menuBar()
    menus = bar.findChildren(QMenu)
    for menu in menus:
        menu.aboutToShow.emit()  # Some are filled only as they open.
    assert all("&" in action.text() for action in bar.actions())
    for menu in (bar, *menus):
        titles = "\n".join(action.text() for action in menu.actions())
        letters = re.findall(r"&(\w)", titles.lower())
        assert len(letters) == len(set(letters)), titles
