"""Where the shipped resources are."""

from functools import cache
from pathlib import Path


@cache
def resource(*parts: str) -> Path:
    """Return a path under `resources/`, in a checkout, a wheel or the bundle.

    `importlib.resources` would do, but importing it costs a measurable part of a launch.
    """
    package = Path(__file__).parent.parent
    installed = package / "resources"
    return (installed if installed.is_dir() else package.parent / "resources").joinpath(*parts)
