"""One person's record, as tables, as files and through tools."""

import functools
import json
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native, _notebook, _values
from ._errors import Error

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

Calls = list[dict[str, Any]]

# Those of the question that is being asked, so that tools which `setup` kept are recorded too.
current_calls: ContextVar[Calls] = ContextVar("current_calls")


@functools.cache
def _scratch() -> "TemporaryDirectory[str]":
    """It is deleted when the program ends."""
    import tempfile  # Few programs need it, and it is slow to import.

    return tempfile.TemporaryDirectory(prefix="vitalscope-")


class Table:
    """A tidy table, which pandas, Polars, DuckDB and PyArrow take through the Arrow interface."""

    def __init__(self, table: _native.Table) -> None:
        self._table = table
        self.columns = table.columns()

    def __len__(self) -> int:
        return len(self._table)

    def __repr__(self) -> str:
        return f"<Table of {len(self):,} rows: {', '.join(self.columns)}>"

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._table.stream()

    def to_pandas(self) -> Any:
        """A DataFrame whose days are `datetime64`. It needs pandas and PyArrow."""
        import pyarrow

        return pyarrow.table(self).to_pandas(date_as_object=False)


class Tool:
    """A function over one record, which gives text. `schema` describes it as a chat request does."""

    def __init__(self, record: "Record", schema: dict[str, Any]) -> None:
        self._record = record
        self.schema = schema
        self.name: str = schema["function"]["name"]
        self.__name__ = self.name
        self.__doc__ = schema["function"]["description"]

    def __repr__(self) -> str:
        return f"<Tool {self.name}({', '.join(self.schema['function']['parameters']['properties'])})>"

    def __call__(self, *values: Any, **named: Any) -> str:
        names = self.schema["function"]["parameters"]["properties"]
        if len(values) > len(names) or not named.keys() <= names.keys():
            raise Error(f"{self.name} takes these arguments: {', '.join(names) or 'none'}.")
        arguments = _values.plain(dict(zip(names, values, strict=False)) | named)
        calls = current_calls.get(self._record._calls)
        try:
            result = self._record._toolbox.call(self.name, json.dumps(arguments))
        except Error as error:
            calls.append({"name": self.name, "args": arguments, "result": f"Error: {error}"})
            raise
        calls.append({"name": self.name, "args": arguments, "result": result})
        return result


class Record:
    """All that a question may be answered from. Each part is read when it is first used."""

    def __init__(self, question: _native.Question, person: str) -> None:
        self._question = question
        self._calls: Calls = []
        self.person = person

    def __repr__(self) -> str:
        return f"<Record of {self.person}>"

    def _repr_html_(self) -> str:
        lines, picture = self._case.preview(False)
        sizes = f"Readings: {len(self.readings):,}. Events: {len(self.events):,}. Results: {len(self.exams):,}."
        return _notebook.card([*lines, sizes], picture)

    @functools.cached_property
    def _case(self) -> _native.Case:
        return self._question.case()

    @functools.cached_property
    def _toolbox(self) -> _native.Toolbox:
        return self._question.toolbox()

    @functools.cached_property
    def profile(self) -> dict[str, Any]:
        """As it was published. It is empty where there is none."""
        return json.loads(self._case.profile()) or {}

    @functools.cached_property
    def readings(self) -> Table:
        """A row for each reading of a device."""
        return Table(self._case.table("readings"))

    @functools.cached_property
    def events(self) -> Table:
        """A row for each event."""
        return Table(self._case.table("events"))

    @functools.cached_property
    def exams(self) -> Table:
        """A row for each result of an exam or a blood panel."""
        return Table(self._case.table("exams"))

    @functools.cached_property
    def paths(self) -> dict[str, Path]:
        """Copies of its files by their names, away from the answers. They last until the program ends."""
        return {path.name: path for path in self._question.copy_files(Path(_scratch().name))}

    @property
    def tools(self) -> dict[str, Tool]:
        """Our agent's tools, by their names. A run records each call."""
        tools = [Tool(self, schema) for schema in json.loads(self._question.tool_definitions())]
        return {tool.name: tool for tool in tools}
