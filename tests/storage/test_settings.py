import json
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from qtmines.core.rules import FirstClick, Grade, Mode, Rules
from qtmines.storage.settings import SYSTEM, Settings, SettingsFile, stored_language

SAMPLE = (Path(__file__).parent / "samples" / "settings-1.json").read_text("utf-8")
CHOSEN = Settings(
    rules=Rules(20, 12, 45, Mode.NO_GUESS, FirstClick.SAFE, Grade.HARD, True, False),
    custom=(20, 12, 45),
    theme="夜 noir",
    language="de",
    animations=False,
    long_press=True,
    keys={"flag-cell": "X; Ctrl+F", "hint": ""},
    window_sizes={"9x9": [806, 551], "20x12": [967, 480]},
    maximised=True,
    dailies_begun={"expert": "2026-12-25"},
)


@pytest.fixture
def path(home):
    home.mkdir()
    return home / "settings.json"


@pytest.fixture
def told():
    return []


def load():
    return SettingsFile(pytest.fail).load()


def files_beside(path):
    return [each for each in path.parent.iterdir() if each != path and each.suffix != ".lock"]


def change(file, **fields):
    file.change(lambda settings: replace(settings, **fields))


def test_a_first_start_has_the_defaults_and_writes_nothing(home):
    assert (load(), stored_language(), home.exists()) == (Settings(), SYSTEM, False)


def test_every_choice_comes_back():
    SettingsFile(pytest.fail).change(lambda settings: CHOSEN)
    assert (load(), stored_language()) == (CHOSEN, "de")


def test_a_theme_folder_whose_name_is_not_unicode_comes_back():
    change(SettingsFile(pytest.fail), theme="caf\udce9")
    assert load().theme == "caf\udce9"


@pytest.mark.parametrize("newline", ["\n", "\r\n\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_version_1_opens_however_an_editor_saved_it(path, encoding, newline):
    path.write_bytes(SAMPLE.replace("\n", newline).encode(encoding))
    settings = load()
    assert settings == CHOSEN
    assert settings.rules.mode is Mode.NO_GUESS  # Equal text would pass the line above.
    assert settings.rules.first_click is FirstClick.SAFE
    assert settings.rules.grade is Grade.HARD


def test_the_cell_sizes_of_1_0_become_window_sizes_once(path):
    old = {"cell_sizes": {"9x9": 48, "8x8": 48}, "window_sizes": {"8x8": [1, 2]}}
    path.write_text(json.dumps({"version": 1, **old}))
    change(SettingsFile(pytest.fail), theme="dark")
    assert "cell_sizes" not in path.read_text()
    assert load().window_sizes == {"9x9": [806, 551], "8x8": [1, 2]}


def test_missing_fields_take_their_defaults_and_those_of_a_later_release_are_kept(path):
    path.write_text('{"version": 1, "rules": {"mines": 12, "lives": 3}, "music": [true]}')
    assert load() == Settings(Rules(mines=12))
    change(SettingsFile(pytest.fail), rules=Rules(mines=13))
    stored = json.loads(path.read_text())
    assert (stored["music"], stored["rules"]["lives"], stored["rules"]["mines"]) == ([True], 3, 13)


def test_two_windows_keep_each_others_changes():
    first, second = SettingsFile(pytest.fail), SettingsFile(pytest.fail)
    assert first.load() == second.load()
    change(first, theme="dark")
    change(second, language="fr")
    assert load() == Settings(theme="dark", language="fr")


@pytest.mark.parametrize(
    ("table", "old", "new"),
    [("keys", "X", "Y"), ("window_sizes", [1, 2], [3, 4]), ("dailies_begun", "2026", "2027")],
)
def test_two_windows_change_a_table_entry_by_entry(table, old, new):
    change(SettingsFile(pytest.fail), **{table: {"a": old, "b": old, "c": old}})
    first, second = SettingsFile(pytest.fail), SettingsFile(pytest.fail)
    assert first.load() == second.load()
    change(first, **{table: {"a": new, "b": old, "first": new}})
    change(second, **{table: {"a": old, "b": new, "c": old, "second": new}})
    assert getattr(load(), table) == {"a": new, "b": new, "first": new, "second": new}


def test_windows_that_close_at_the_same_moment_all_keep_their_sizes():
    names = [f"{side}x{side}" for side in range(5, 9)]
    with ThreadPoolExecutor(len(names)) as windows:
        for name in names:
            windows.submit(change, SettingsFile(pytest.fail), window_sizes={name: [500, 400]})
    assert sorted(load().window_sizes) == names


DAMAGED_FIELDS = [
    {"rules": []},
    {"rules": {"mines": 81}},
    {"rules": {"width": 9.0}},
    {"rules": {"mode": "easy"}},
    {"rules": {"grade": []}},
    {"custom": [9, 9]},
    {"custom": [9, 9, 81]},
    {"custom": None},
    {"theme": None},
    {"animations": "false"},
    {"keys": {"hint": 1}},
    {"cell_sizes": {"9x9": "48"}},
]


@pytest.mark.parametrize(
    "content",
    [
        *(b"", b"\0" * 99, b"\xff\xfe\xfd", b"[]", b"null", b'{"language": "de"}', b"[" * 99_999),
        SAMPLE.encode()[:-9],
        b'{"version": "1", "language": "de"}',
    ],
    ids=lambda content: ascii(content[-30:]),
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(path, told, content):
    path.with_name("settings.json.damaged-1").write_bytes(b"earlier")
    path.write_bytes(content)
    assert (stored_language(), path.exists()) == (SYSTEM, True)
    file = SettingsFile(told.append)
    assert file.load() == Settings()
    change(file, theme="dark")
    assert len(told) == 1
    assert told[0].startswith(f"{path} was damaged. It is kept as settings.json.damaged-2")
    assert [kept.read_bytes() for kept in sorted(path.parent.glob("*-?"))] == [b"earlier", content]
    assert load().theme == "dark"


@pytest.mark.parametrize("bad", DAMAGED_FIELDS, ids=str)
def test_a_bad_field_costs_no_other(path, told, bad):
    path.write_text(text := json.dumps({"version": 1, "language": "de", **bad}))
    assert SettingsFile(told.append).load() == load() == Settings(language="de")
    assert (path.with_name("settings.json.damaged-1").read_text(), len(told)) == (text, 1)


@pytest.mark.parametrize(
    ("typo", "where"), [('"de" "fr"', ":19"), ("7", " (language)")], ids=["line", "field"]
)
def test_the_message_says_where_an_edit_by_hand_went_wrong(path, told, typo, where):
    path.write_text(SAMPLE.replace('"de"', typo), "utf-8")
    SettingsFile(told.append).load()
    assert told[0].endswith(f"settings.json.damaged-1{where}.")


@pytest.mark.parametrize("rest", ['"language": "de"', '"rules": "another shape"'])
def test_a_newer_file_is_neither_used_nor_touched(path, told, rest):
    path.write_text(text := f'{{"version": 2, {rest}}}')
    file = SettingsFile(told.append)
    assert (file.load(), stored_language()) == (Settings(), SYSTEM)
    change(file, theme="dark")
    assert (path.read_text(), files_beside(path)) == (text, [])
    assert told == [f"{path} is from a newer qtmines. It is left untouched and not used."]


def test_a_file_that_cannot_be_read_is_left_alone(path, told):
    path.mkdir()
    change(SettingsFile(told.append), theme="dark")
    assert (path.is_dir(), len(told), "could not be read" in told[0]) == (True, 1, True)


def test_a_write_protected_file_is_used_but_not_replaced(path, told):
    path.write_text(SAMPLE, "utf-8")
    path.chmod(0o444)
    file = SettingsFile(told.append)
    change(file, theme="dark")
    change(file, theme="light")
    assert (load(), told) == (CHOSEN, [f"{path} could not be written: Permission denied."])


@pytest.mark.skipif(sys.platform == "win32", reason="has no limit on a file's size")
def test_a_write_that_runs_out_of_room_loses_nothing(path, told):
    import resource

    path.write_text(SAMPLE, "utf-8")
    file, limits = SettingsFile(told.append), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        change(file, theme="dark")
        change(file, theme="light")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (load(), files_beside(path)) == (CHOSEN, [])
    assert told == [f"{path} could not be written: File too large."]
    change(file, theme="dark")
    assert load().theme == "dark"
