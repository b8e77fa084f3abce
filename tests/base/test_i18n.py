from dataclasses import replace

import pytest

from qtmines.base import i18n
from qtmines.storage.settings import SettingsFile
from qtmines.wording import terms
from tests.cli.program import run

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


@pytest.fixture(autouse=True)
def no_locale(monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    yield
    i18n.set_language("en")


def qtmines(*args, typed="", **variables):
    return run(*args, typed=typed, variables=variables)


def prefer(language):
    SettingsFile(pytest.fail).change(lambda settings: replace(settings, language=language))


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "de@euro"}, "de"),
        ({"LANG": "fr.UTF-8"}, "fr"),
        ({"LANG": "zh-Hans-CN"}, "zh_CN"),
        ({"LANG": "C.UTF-8"}, "en"),
        ({"LANG": "pt_BR"}, "en"),
        ({"LANG": "fry_NL"}, "en"),
        ({"LANG": "de_DE", "LC_MESSAGES": "es_MX"}, "es"),
        ({"LC_MESSAGES": "es_MX", "LC_ALL": "fr_CA"}, "fr"),
        ({"LC_ALL": "fr_CA", "LANGUAGE": "zh_CN"}, "zh_CN"),
        ({"LANG": "de_DE", "LANGUAGE": ""}, "de"),
        ({"LANGUAGE": "ca:es:fr"}, "es"),
        ({"LANGUAGE": "en_GB:de"}, "en"),
    ],
)
def test_the_locale_variables_choose_the_language(variables, language, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    i18n.set_language(*i18n.system_languages())
    assert i18n.language() == language


@pytest.mark.parametrize(
    ("language", "none", "one", "two"),
    [
        ("en", "0 mines left", "1 mine left", "2 mines left"),
        ("de", "0 Minen übrig", "1 Mine übrig", "2 Minen übrig"),
        ("es", "Quedan 0 minas", "Queda 1 mina", "Quedan 2 minas"),
        ("fr", "0 mine restante", "1 mine restante", "2 mines restantes"),
        ("zh_CN", "剩余 0 个雷", "剩余 1 个雷", "剩余 2 个雷"),
    ],
)
def test_plurals_follow_the_language(language, none, one, two):
    i18n.set_language(language)
    assert [terms.mines_left(count) for count in range(3)] == [none, one, two]


def test_a_context_picks_its_own_translation():
    i18n.set_language("es")
    assert i18n.pgettext("theme", "Light") == "Claro"
    assert i18n._("Light") == "Light"


@pytest.mark.parametrize(
    ("locale", "goodbye", "usage"),
    [
        ("en_GB", "Goodbye.", "usage:"),
        ("de_DE", "Tschüss.", "Aufruf:"),
        ("es_ES", "Hasta luego.", "uso:"),
        ("fr_FR", "Au revoir.", "usage\N{NO-BREAK SPACE}:"),
        ("zh_CN", "再见。", "命令行用法"),
    ],
)
def test_the_terminal_speaks_each_language(locale, goodbye, usage):
    assert goodbye in qtmines("console", typed="0\n", LANG=f"{locale}.UTF-8").stdout
    refusal = qtmines("generate", "--nonsense", LANG=f"{locale}.UTF-8")
    assert refusal.returncode == 2
    assert refusal.stderr.startswith(usage)
    assert "qtmines generate [-h]" in qtmines("generate", "--help", LANGUAGE=locale).stdout


@pytest.mark.parametrize(
    ("preference", "goodbye"),
    [("fr", "Au revoir."), ("en", "Goodbye."), ("system", "Hasta luego."), ("xx", "Hasta luego.")],
)
def test_the_preference_comes_before_the_locale(preference, goodbye):
    prefer(preference)
    assert goodbye in qtmines("console", typed="0\n", LANG="es_ES.UTF-8").stdout


def test_json_is_the_same_in_every_language():
    args = ("generate", "--json", "--seed", "1", "--mode", "no-guess")
    (printed,) = {qtmines(*args, LANGUAGE=code).stdout for code in i18n.LANGUAGES}
    assert printed.startswith("{")


def test_a_terminal_that_cannot_show_the_language_still_plays():
    done = qtmines("console", typed="0\n", LANGUAGE="zh_CN", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "???" in done.stdout
