"""Where the bundle starts."""

import os
import sys

from bjtrainer.__main__ import main


def restore_environment() -> None:
    """Undo PyInstaller's search paths, which would load our Qt into a file manager that the app opens."""
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if original := os.environ.get("LD_LIBRARY_PATH_ORIG"):
        os.environ["LD_LIBRARY_PATH"] = original


if __name__ == "__main__":
    if sys.platform == "linux":
        restore_environment()
    main()
