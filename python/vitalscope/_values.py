"""The values of NumPy and of data frames, as JSON has them."""

import datetime
import json
import math
import numbers
from collections.abc import Mapping
from typing import Any

from ._errors import Error

# Known by their names, so that pandas need not be imported.
_MISSING = ("NAType", "NaTType")


def text(value: str) -> str:
    """Half of a surrogate pair, as a cut-off reply can end in, has no UTF-8."""
    return value.encode(errors="replace").decode()


def plain(value: Any) -> Any:
    """None for any kind of missing value."""
    if value is None or type(value).__name__ in _MISSING:
        return None
    if isinstance(value, str):
        return text(value)
    if isinstance(value, int):
        return value
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, datetime.date):
        return value.isoformat()
    if isinstance(value, numbers.Integral) and type(value).__name__ != "timedelta64":
        return int(value)
    if isinstance(value, numbers.Number):
        return _number(value)
    if isinstance(value, Mapping):
        return {text(str(key)): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if type(value).__name__ == "datetime64":
        return plain(value.astype("datetime64[us]").item())
    for method in ("tolist", "to_list"):
        if hasattr(value, method):
            return plain(getattr(value, method)())
    raise Error(f"A value of type {type(value).__name__} is no reply. Give a text, a number or a list of those.")


def _number(value: numbers.Number) -> float | str | None:
    try:
        # By its text, so that a 32-bit 72.1 does not become 72.0999984741211.
        number = float(str(value))
    except ValueError:
        return str(value)
    if math.isnan(number):
        return None
    return number if math.isfinite(number) else str(number)


def to_json(value: Any) -> str:
    return json.dumps(plain(value), ensure_ascii=False)
