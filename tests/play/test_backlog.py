from dataclasses import replace

import pytest

from qtmines.formats.files import serialise
from qtmines.play import backlog
from qtmines.solver.coach.mistakes import drill
from qtmines.solver.coach.review import judge
from qtmines.storage.history.store import History
from qtmines.storage.practice import Practice
from tests.cli.program import run
from tests.solver.coach.test_mistakes import avoidable_losses


def imported(folder, *flags):
    loss = next(record for record in avoidable_losses() if drill(record, judge(record)))
    path = folder / "loss.evf"
    path.write_bytes(serialise(replace(loss, started_at=1_700_000_000), ".evf"))
    assert run("import", path, *flags).returncode == 0


def by_the_command():
    assert run("history").returncode == 0


def by_the_window():
    assert backlog.take_turn(60, backlog.MOST_DRILLS) == (1, [])


@pytest.mark.parametrize("judge_losses", [by_the_command, by_the_window])
def test_an_imported_loss_of_the_players_becomes_a_drill_whoever_judges_it(
    tmp_path, judge_losses, monkeypatch
):
    monkeypatch.setattr(backlog.processes, "yield_to_the_player", lambda: None)
    imported(tmp_path, "--mine")
    judge_losses()
    assert not backlog.is_waiting(History(pytest.fail))
    assert Practice(pytest.fail).summary().mistakes_due == 1


def test_somebody_elses_loss_is_judged_and_is_no_drill(tmp_path):
    imported(tmp_path)
    by_the_command()
    assert History(pytest.fail).entries()[0].verdict
    assert Practice(pytest.fail).summary().mistakes_due == 0
