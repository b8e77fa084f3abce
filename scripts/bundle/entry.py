"""The bundle's first lines. They replace PyInstaller's run-time hooks, which are slow."""

import os
import sys

from qtmines.base import launcher


def serve_if_worker() -> None:
    """A worker process is started by running the bundle again."""
    if sys.argv[1:] == [launcher.WORKER_FLAG]:
        from qtmines.base.worker_process import serve

        serve()


def use_our_plugins() -> None:
    """Plugins that the desktop names are for another Qt."""
    if sys.platform == "linux":  # Qt finds ours by itself.
        os.environ.pop("QT_PLUGIN_PATH", None)
    else:
        qt = "PySide6" if sys.platform == "win32" else "PySide6/Qt"
        os.environ["QT_PLUGIN_PATH"] = str(launcher.bundled_files() / qt / "plugins")


if __name__ == "__main__":
    serve_if_worker()
    use_our_plugins()

    from qtmines.__main__ import main

    sys.exit(main())
