"""The app's icon in the forms that each system wants, all drawn from the one SVG."""

import shutil
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from bjtrainer.files.folders import shipped_folder

_SVG = shipped_folder("resources") / "icons" / "bjtrainer.svg"


def write_icons(folder: Path) -> None:
    """Write bjtrainer.ico for Windows, bjtrainer.icns for macOS and a hicolor/ theme for Linux."""
    _draw(folder / "bjtrainer.ico", 256)
    _draw(folder / "bjtrainer.icns", 1024)
    for size in (48, 64, 128, 256):
        _draw(folder / f"hicolor/{size}x{size}/apps/bjtrainer.png", size)
    (scalable := folder / "hicolor/scalable/apps").mkdir(parents=True, exist_ok=True)
    shutil.copyfile(_SVG, scalable / _SVG.name)


def _draw(path: Path, size: int) -> None:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(_SVG)).render(painter)
    path.parent.mkdir(parents=True, exist_ok=True)
    if not image.save(str(path)):
        raise OSError(f"Qt could not write {path}.")
