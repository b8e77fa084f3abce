from dataclasses import replace

from qtmines.core.grid import Grid
from qtmines.core.position import COVERED, Edge, Position
from qtmines.play.draft import FLAG, Draft


def read_from_a_picture():
    position = Position.from_rows(["1H1", "1FH"], 4)
    return Draft(
        replace(position, unsure=frozenset([0, 3])), map(frozenset, [(0, 2, 3), (1, 5), (4,)])
    )


def test_look_alikes_change_together_until_one_is_changed_alone():
    draft = read_from_a_picture()
    draft.set(draft.alike(0), 7)
    assert (draft.position.rows(), draft.unsure) == (["7H7", "7FH"], set())
    draft.set(frozenset([2]), FLAG)
    draft.set(draft.alike(3), 2)
    draft.set(draft.alike(2), COVERED)
    assert draft.position.rows() == ["2HH", "2FH"]


def test_resizing_keeps_each_cell_in_its_row_and_column():
    draft = read_from_a_picture()
    draft.reshape(Grid(4, 3), 4, frozenset())
    assert (draft.position.rows(), draft.position.mines) == (["1H1H", "1FHH", "HHHH"], 4)
    assert (draft.unsure, draft.alike(0)) == ({0, 4}, {0, 2, 4})
    draft.reshape(Grid(2, 2), None, frozenset())
    assert (draft.position.rows(), draft.position.mines) == (["1H", "1F"], None)


def test_every_change_can_be_undone_and_redone():
    draft = read_from_a_picture()
    states = [(draft.position, draft.unsure)]
    for change in (
        lambda: draft.set(frozenset([4]), 3),
        draft.accept_unsure,
        lambda: draft.reshape(Grid(1, 2), None, frozenset([Edge.LEFT])),
    ):
        change()
        change()  # Changes nothing, so it is no step.
        states.append((draft.position, draft.unsure))
    for state in states[-2::-1]:
        draft.undo()
        assert (draft.position, draft.unsure) == state
    assert not draft.can_undo
    draft.redo()
    assert (draft.position, draft.unsure) == states[1]
    draft.set(frozenset([0]), 5)
    assert not draft.can_redo
