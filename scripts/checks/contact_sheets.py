"""Draws every screen and state of the window, in every theme and shape, as sheets to look at.

Run as `python3 scripts/dev.py run contact_sheets`. It needs no display.
"""

import argparse
import json
import os
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication

from checks.scenes import DIALOGS, SCENES, Driver, Step
from dev_python import ROOT
from qtmines.core.rules import LEVELS, Level
from qtmines.gui import app
from qtmines.gui.request import Request
from qtmines.gui.style.theme import stock_themes

SHEET_WIDTH, GAP, CAPTION = 2780, 14, 22
TASK_BAR = 40


class Screen(NamedTuple):
    width: int
    height: int
    scale: float = 1


SCREENS = {
    "4k": Screen(3840, 2160),
    "4k-150": Screen(3840, 2160, 1.5),
    "4k-200": Screen(3840, 2160, 2),
    "laptop": Screen(1366, 768),
}


class Shape(NamedTuple):
    level: Level = Level.BEGINNER
    size: tuple[int, int] | None = None  # None leaves the window's own.
    compact: bool = False
    maximised: bool = False


SHAPES = {
    "wide": Shape(),
    "narrow": Shape(Level.INTERMEDIATE, (380, 640)),
    "compact": Shape(compact=True),
    "dialogs": Shape(),
    "tall": Shape(size=(450, 700)),
    "half-screen": Shape(Level.EXPERT, (958, 1050)),
    "low": Shape(Level.EXPERT, (700, 420)),
    "maximised": Shape(maximised=True),
    "maximised-expert": Shape(Level.EXPERT, maximised=True),
}
USUAL_SHAPES = ["wide", "narrow", "compact", "dialogs"]
Picture = tuple[str, QImage]  # With its caption.


def pictures(
    name: str, steps: Sequence[Step], shape: Shape, theme: str, language: str
) -> Iterator[Picture]:
    """Play a scene in a fresh home, and yield what it shows: one picture, or one for each tab."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["QTMINES_HOME"] = home
        session = app.make_session()
        session.preferences.change(theme=theme, language=language, animations=False)
        session.preferences.change(compact=shape.compact, cell_size=16 * shape.compact)
        width, height, mines = LEVELS[shape.level]
        request = Request(game={"width": width, "height": height, "mines": mines}, seed=3)
        driver = Driver(window := app.open_window(session, request))
        session.current.record.seen = False  # The seed only keeps the sheets the same.
        if shape.size:
            window.resize(*shape.size)
        if shape.maximised:
            window.showMaximized()
        driver.settle()
        for step in steps:
            driver.run(step) if isinstance(step, str) else step(driver)
            driver.settle()
        tabs = driver.tabs()
        for index in range(tabs.count() if tabs else 1):
            if tabs:
                tabs.setCurrentIndex(index)
                driver.settle()
            image = driver.front().grab().toImage()
            image.setDevicePixelRatio(1)
            yield f"{name}, {image.width()}×{image.height()}", image
        window.quit_now()
        for part in (window, session, session.preferences):
            part.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def sheet(shown: Sequence[Picture]) -> QImage:
    """Lay the pictures out in rows, at their true size."""
    corners, x, y, right, bottom = [], GAP, CAPTION, 0, 0
    for _caption, image in shown:
        if x > GAP and x + image.width() > SHEET_WIDTH:
            x, y = GAP, bottom + CAPTION
        corners.append(QPoint(x, y))
        x += image.width() + GAP
        right, bottom = max(right, x), max(bottom, y + image.height() + GAP)
    whole = QImage(right, bottom, QImage.Format.Format_RGB32)
    whole.fill(QColor("#6b7280"))
    with QPainter(whole) as painter:
        painter.setPen(Qt.GlobalColor.white)
        for corner, (caption, image) in zip(corners, shown, strict=True):
            painter.drawText(corner - QPoint(0, 6), caption)
            painter.drawImage(corner, image)
    return whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--theme", nargs="+", choices=stock_themes(), default=stock_themes())
    parser.add_argument("--shape", nargs="+", choices=SHAPES, default=USUAL_SHAPES)
    parser.add_argument("--scene", nargs="+", choices=SCENES | DIALOGS, default=SCENES | DIALOGS)
    parser.add_argument("--screen", choices=SCREENS, default="4k")
    parser.add_argument("--language", default="en")
    parser.add_argument("--into", type=Path, default=ROOT / "build" / "contact-sheets")
    args = parser.parse_args()
    args.into.mkdir(parents=True, exist_ok=True)
    # By a relative path, because Qt splits these options at the colon of a Windows drive.
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        width, height, scale = SCREENS[args.screen]
        screen = {"width": width, "height": height - round(TASK_BAR * scale)}
        screen |= {"logicalDpi": 96, "logicalBaseDpi": 96}
        Path("screen.json").write_text(json.dumps({"screens": [screen]}), "utf-8")
        os.environ["QT_SCALE_FACTOR"] = str(scale)
        os.environ["QT_QPA_PLATFORM"] = "offscreen:configfile=screen.json"
        application = app.make_application()
    for shape in args.shape:
        scenes = DIALOGS if shape == "dialogs" else SCENES
        shown: dict[str, list[Picture]] = defaultdict(list)
        for theme in args.theme:
            for name in filter(scenes.__contains__, args.scene):
                shown[theme] += pictures(name, scenes[name], SHAPES[shape], theme, args.language)
        for theme, each in shown.items():
            path = args.into / f"{shape}-{theme}.png"
            sheet(each).save(str(path))
            print(path, flush=True)
    application.shutdown()


if __name__ == "__main__":
    main()
