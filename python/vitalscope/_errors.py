"""The one exception, and the checks of arguments that raise it."""

import operator
import os
from pathlib import Path
from typing import Any

AnyPath = str | os.PathLike[str]


class Error(Exception):
    """Something could not be read or used. The message names the place and the cure."""


def whole_number(name: str, value: Any, least: int = 0) -> int:
    if not hasattr(value, "__index__") or not least <= operator.index(value) < 2**63:
        raise Error(f"{name} must be a whole number of at least {least}, and not {value!r}.")
    return operator.index(value)


def path(name: str, value: Any) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise Error(f"{name} must be a path, and not {type(value).__name__}.")
    return Path(value)
