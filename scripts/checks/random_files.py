"""Files of every kind, for the random user to open, drop, overwrite and start from."""

from pathlib import Path

from qtmines.core.game import Game
from qtmines.core.record import Action, Move, Record
from qtmines.core.rules import Mode, Rules
from qtmines.formats import files
from qtmines.gui.files.picture import board_image
from qtmines.gui.style.theme import LIGHT, load_theme
from qtmines.solver.deal.generate import deal


def sample_files(folder: Path) -> list[Path]:
    rules = Rules(16, 16, 40, Mode.NO_GUESS)
    board = deal(rules, 100, seed=1).board
    game = Game(Record(rules, board, [Move(0, Action.OPEN, 100)]))
    lost = game.fork()
    lost.play(Move(1500, Action.OPEN, min(board.mines)))
    documents: dict[str, files.Document] = {
        "code.txt": deal(Rules(), 40, seed=1),
        "board.mbf": game.deal(),
        "position.mine": game.position(),
        "unfinished.qtmines": game.record,
        "lost.evf": lost.record,
    }
    paths = [folder / name for name in (*documents, "picture.png", "junk.txt")]
    for path, document in zip(paths, documents.values(), strict=False):
        path.write_bytes(files.serialise(document, path.suffix))
    board_image(load_theme(LIGHT), game.grid, game.look, 20).save(str(paths[-2]))
    paths[-1].write_bytes(bytes(range(200, 240)))
    return paths
