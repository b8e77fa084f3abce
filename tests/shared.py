"""Real games and boards that live outside the repository. Tests skip where they are absent."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
DATA = ROOT.parent / "shared" / "data"

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="../shared/data is absent")


def json_lines(name):
    """One pytest parameter for each line of a data file."""
    if not DATA.is_dir():
        return [pytest.param(None, marks=needs_data)]
    entries = map(json.loads, (DATA / name).read_text().splitlines())
    return [pytest.param(entry, id=entry["name"]) for entry in entries]
