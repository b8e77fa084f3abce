"""The bundle's first lines. They stand in for PyInstaller's run-time hooks, which are slow."""

import os
import sys

TRACKER = "from multiprocessing.resource_tracker import main;main("


def serve_multiprocessing() -> None:
    """multiprocessing starts its processes by running the bundle as if it were Python."""
    if sys.argv[1:2] == ["--multiprocessing-fork"]:
        from multiprocessing.spawn import freeze_support

        freeze_support()
    elif sys.argv[-2:-1] == ["-c"] and sys.argv[-1].startswith(TRACKER):
        from importlib import import_module

        pipe = int(sys.argv[-1].removeprefix(TRACKER).removesuffix(")"))
        sys.exit(import_module("multiprocessing.resource_tracker").main(pipe))


def keep_variables_private() -> None:
    """Hand the launcher's variables to our own processes alone.

    A file manager that Qt starts would otherwise load our libraries in place of its own.
    Qt has no way to give it another environment, and multiprocessing only this one.
    """
    import _posixsubprocess

    names = [name for name in os.environ if name.startswith(("_PYI_", "LD_LIBRARY_PATH"))]
    private = {name: os.environ.pop(name) for name in names}
    if original := private.get("LD_LIBRARY_PATH_ORIG"):
        os.environ["LD_LIBRARY_PATH"] = original
    fork_exec = vars(_posixsubprocess)["fork_exec"]

    def start(argv: list[str | bytes], *options: object) -> object:
        if os.fsdecode(argv[0]) == sys.executable:
            variables = [os.fsencode("=".join(pair)) for pair in {**os.environ, **private}.items()]
            options = (*options[:4], variables, *options[5:])
        return fork_exec(argv, *options)

    vars(_posixsubprocess)["fork_exec"] = start


if __name__ == "__main__":
    serve_multiprocessing()
    if sys.platform == "linux":
        keep_variables_private()
        os.environ.pop("QT_PLUGIN_PATH", None)  # The desktop's plugins are for another Qt.

    from qtmines.__main__ import main

    sys.exit(main())
