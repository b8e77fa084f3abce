"""The bundle's first lines. They replace PyInstaller's run-time hooks, which are slow."""

import os
import sys

from qtmines.base import launcher

TRACKER = "from multiprocessing.resource_tracker import main;main("


def serve_if_helper() -> None:
    """Helper processes are started by running the bundle again, as if it were Python."""
    if sys.argv[1:] == [launcher.WORKER_FLAG]:
        from qtmines.base.worker_process import serve

        serve()
    elif sys.argv[1:2] == ["--multiprocessing-fork"]:
        from multiprocessing.spawn import freeze_support

        freeze_support()
    elif sys.argv[-2:-1] == ["-c"] and sys.argv[-1].startswith(TRACKER):
        from importlib import import_module

        pipe = int(sys.argv[-1].removeprefix(TRACKER).removesuffix(")"))
        sys.exit(import_module("multiprocessing.resource_tracker").main(pipe))


def use_our_plugins() -> None:
    """Plugins that the desktop names are for another Qt."""
    if sys.platform == "linux":  # Qt finds ours by itself.
        os.environ.pop("QT_PLUGIN_PATH", None)
    else:
        qt = "PySide6" if sys.platform == "win32" else "PySide6/Qt"
        os.environ["QT_PLUGIN_PATH"] = str(launcher.bundled_files() / qt / "plugins")


if __name__ == "__main__":
    serve_if_helper()
    use_our_plugins()

    from qtmines.__main__ import main

    sys.exit(main())
