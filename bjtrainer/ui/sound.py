"""The beep for a wrong answer. Callers show the verdict too, so silence loses nothing."""

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QLoggingCategory, QUrl
from PySide6.QtWidgets import QApplication

from bjtrainer.files.folders import shipped_folder

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QSoundEffect

_SILENT_PLATFORMS = ("offscreen", "minimal")


def beep() -> None:
    """Play a short, low tone, or the system's beep where Qt cannot play sound."""
    if effect := _effect():
        effect.play()
    else:
        QApplication.beep()


def prepare() -> None:
    """Load the sound at a quiet moment, so that the first beep holds up no key."""
    _effect()


@cache
def _effect() -> "QSoundEffect | None":
    if QApplication.platformName() in _SILENT_PLATFORMS:
        return None
    try:
        from PySide6.QtMultimedia import QMediaDevices, QSoundEffect
    except ImportError:  # It needs libva and libpulse, which a desktop may lack.
        return None
    # Having no sound server is no fault here, and Qt would report it on the terminal.
    QLoggingCategory.setFilterRules("qt.multimedia*=false")
    if QMediaDevices.defaultAudioOutput().isNull():
        return None
    effect = QSoundEffect(QApplication.instance())
    effect.setSource(QUrl.fromLocalFile(shipped_folder("resources") / "sounds" / "wrong.wav"))
    return effect
