"""Predictions in whatever form a caller has them, as files or as the content of one."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from . import _values
from ._errors import Error


def _is_path(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)


def _rows_of_table(table: Any) -> Iterable[Any] | None:
    """None for what is not a table of pandas, Polars or PyArrow."""
    for method in ("to_dicts", "to_pylist"):
        if hasattr(table, method):
            return list(getattr(table, method)())
    if not hasattr(table, "itertuples"):
        return None
    # An index that only counts the rows holds no ids.
    if table.index.inferred_type != "integer" and not set(table.index.names) & set(table.columns):
        table = table.reset_index()
    return list(table.to_dict("records"))


def _row(row: Any, number: int) -> Mapping[str, Any]:
    if hasattr(row, "_asdict"):
        row = row._asdict()
    if hasattr(row, "items"):
        return dict(row.items())
    if isinstance(row, tuple | list) and len(row) == 2:
        return {"id": row[0], "answer": row[1]}
    raise Error(f"Row {number} of the predictions has no id. Give dictionaries, or pairs of an id and a reply.")


def _line(row: Any, number: int) -> str:
    fields = _row(row, number)
    try:
        return _values.to_json(fields) + "\n"
    except Error as error:
        raise Error(f"Row {number} of the predictions: {error}") from None


def files_or_content(predictions: Any) -> tuple[list[Path], bytes | None]:
    if _is_path(predictions):
        return [Path(predictions)], None
    if isinstance(predictions, Mapping) and {"format", "total", "run"} <= predictions.keys():
        return [], _values.to_json({name: predictions[name] for name in ("format", "total", "items", "run")}).encode()

    rows = _rows_of_table(predictions)
    if rows is None and hasattr(predictions, "items"):
        rows = predictions.items()
    if rows is None and not isinstance(predictions, Iterable):
        raise Error(f"{type(predictions).__name__} holds no predictions. Give a path, a table, or replies by id.")
    rows = list(predictions if rows is None else rows)
    if rows and all(map(_is_path, rows)):
        return [Path(row) for row in rows], None
    return [], "".join(_line(row, number) for number, row in enumerate(rows, 1)).encode()
