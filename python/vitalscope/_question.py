"""A question as an agent gets it."""

import functools
import json
from typing import Any

from . import _native, _notebook
from ._record import Record


class Question:
    """It holds neither its gold answer, nor a facet that hints at that, nor its bank."""

    def __init__(self, question: _native.Question) -> None:
        fields = json.loads(question.json())
        self._question = question
        self._words: str = fields["text"]
        self.id: str = fields["id"]
        self.facets: dict[str, str] = dict(fields["facets"])
        self.options: dict[str, str] = dict(fields["options"])
        self.history: list[dict[str, str]] = fields["history"]
        self.record = Record(question, self.facets.get("person", ""))
        # What the run's `setup` returned for this record.
        self.memory: Any = None

    def __repr__(self) -> str:
        return f"<Question {self.id}>"

    def _repr_html_(self) -> str:
        options = [f"{letter}. {words}" for letter, words in self.options.items()]
        return _notebook.card([self.id, self.text, *options], self.record._case.preview(True)[1])

    @property
    def text(self) -> str:
        """Its words, without any options."""
        return self._words or self.record._case.text()

    @functools.cached_property
    def prompt(self) -> list[dict[str, Any]]:
        """The messages with which `vitalscope run` opens the conversation."""
        messages: list[dict[str, Any]] = json.loads(self._question.prompt())
        return messages
