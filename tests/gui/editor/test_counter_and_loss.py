"""What the editor makes of a picture's counter, and of a lost game."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from qtmines.gui.style.tiles import Accent
from screenshots.scenes import encoded
from tests.screenshots.test_lost_game import LOST, UNDER_WAY, picture


def open_picture(player, tmp_path, data):
    (path := tmp_path / "shot.png").write_bytes(data)
    player.window.steps.open_path(path)
    player.settle()


def headed(text):
    shot = Image.open(BytesIO(picture(UNDER_WAY)))
    ImageDraw.Draw(shot).text((44, 8), text, "white", ImageFont.load_default(18))
    return encoded(shot)


def test_a_total_that_is_not_sure_is_offered_for_one_click(player, tmp_path):
    open_picture(player, tmp_path, headed("13"))
    assert player.model.position().mines is None
    player.choose("Use 13 mines")
    player.settle()
    assert player.model.position().mines == 13
    assert "suggests" not in player.reads()


def test_a_lost_game_gets_its_verdict_and_no_hint_unless_the_player_objects(player, tmp_path):
    open_picture(player, tmp_path, picture(LOST, 3, "red"))
    assert "could have been avoided" in player.reads()
    assert not player.marked(Accent.SAFE)
    player.choose("The game is not over")
    player.settle()
    assert "could have been avoided" not in player.reads()
    assert player.marked(Accent.SAFE)
