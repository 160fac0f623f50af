"""A bank of questions, its parts, and its reward."""

import numbers
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, overload

from . import _native, _values
from ._errors import AnyPath, Error, path, whole_number
from ._question import Question


class _NoSuchPlace(Error, IndexError):
    pass


def _values_of(given: Any) -> list[str]:
    values = given if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    return [str(value).lower() if isinstance(value, bool) else _values.text(str(value)) for value in values]


def _reply_in(completion: Any) -> str:
    """Of a conversation only the assistant's last message counts, and never what a tool returned."""
    if isinstance(completion, Mapping):
        completion = [completion]
    if isinstance(completion, list | tuple) and all(isinstance(message, Mapping) for message in completion):
        own = [message for message in completion if message.get("role", "assistant") == "assistant"]
        completion = own[-1].get("content") if own else None
        if isinstance(completion, list):
            completion = "".join(str(part.get("text", "")) for part in completion if isinstance(part, Mapping))
    if completion is not None and not isinstance(completion, str):
        raise Error(f"A completion must be a text or a list of messages, and not {type(completion).__name__}.")
    return _values.text(completion or "")


class Bank:
    """Questions in their published order, by place or by id. `load` makes one."""

    def __init__(self, bank: _native.Bank) -> None:
        self._bank = bank
        self.benchmark = bank.benchmark()
        self.has_answers = bank.has_answers()

    def __repr__(self) -> str:
        return f"<Bank of {len(self):,} questions: {self._bank.title()}>"

    def __len__(self) -> int:
        return len(self._bank)

    def __iter__(self) -> Iterator[Question]:
        return (self[place] for place in range(len(self)))

    def __contains__(self, question: object) -> bool:
        try:
            self._bank.place(question.id if isinstance(question, Question) else _values.text(str(question)))
        except Error:
            return False
        return True

    @overload
    def __getitem__(self, key: int | str) -> Question: ...
    @overload
    def __getitem__(self, key: slice) -> "Bank": ...
    def __getitem__(self, key: int | str | slice) -> "Question | Bank":
        if isinstance(key, slice):
            return Bank(self._bank.picked(list(range(len(self))[key])))
        if isinstance(key, str):
            key = self._bank.place(_values.text(key))
        is_place = hasattr(key, "__index__") and -len(self) <= key < len(self)
        question = self._bank.question(operator.index(key) % len(self)) if is_place else None
        if question is None:
            raise _NoSuchPlace(f"The bank has no question {key!r}. Give an id, or a place below {len(self)}.")
        return Question(question)

    def gold(self, id: str) -> str | None:
        """A question's answer on one line, or None where it is withheld."""
        return self._bank.gold(_values.text(str(id)))

    def filter(
        self, keep: Callable[[Question], object] | None = None, /, *, needs_judge: bool | None = None, **facets: Any
    ) -> "Bank":
        """The questions that have these values of facets, and that `keep` accepts. A list gives alternatives."""
        if keep is not None and not callable(keep):
            raise Error('Give filter a function of a question, or facets by name, such as dimension="Trend".')
        bank = self._bank
        for facet, given in facets.items():
            bank = bank.with_facets([(facet, value) for value in _values_of(given)])
        if needs_judge is not None:
            bank = bank.picked(bank.needing_judge(bool(needs_judge)))
        if keep is not None:
            bank = bank.picked([place for place, question in enumerate(Bank(bank)) if keep(question)])
        return Bank(bank)

    def sample(self, n: int, seed: int = 0) -> "Bank":
        """So many questions at random. A larger sample holds every smaller one of its seed."""
        return Bank(self._bank.sample(whole_number("n", n, least=1), whole_number("seed", seed)))

    def split(self, share: float, seed: int = 0) -> tuple["Bank", "Bank"]:
        """The questions about this share of the people, and those about the others."""
        if not isinstance(share, numbers.Real):
            raise Error(f"share must be a number between 0 and 1, and not {share!r}.")
        first, second = self._bank.split(float(share), whole_number("seed", seed))
        return Bank(first), Bank(second)

    def rows(self) -> list[dict[str, Any]]:
        """Each question's `prompt` and `id`, for `datasets.Dataset.from_list`."""
        return [{"prompt": question.prompt, "id": question.id} for question in self]

    def reward(
        self, prompts: Any = None, completions: Any = None, completion_ids: Any = None, id: Any = None, **columns: Any
    ) -> list[float]:
        """Each completion's careful score, with 0 for a hedge, an unsure reading or no answer. TRL can call it."""
        if not all(hasattr(given, "__len__") and not isinstance(given, str) for given in (completions, id)):
            raise Error("Give reward a list as completions=, and their questions' ids as id=, which rows() has.")
        if len(completions) != len(id):
            raise Error(f"There are {len(completions)} completions for {len(id)} ids. Give one id for each.")
        pairs = zip(id, completions, strict=True)
        return self._bank.rewards([(_values.text(str(own)), _reply_in(completion)) for own, completion in pairs])


def load(name: AnyPath, *, records: AnyPath | None = None) -> Bank:
    """Opens a bank by its name, such as "esl/made-7" or "wearableqa", or from its file.

    `records` is a folder with a folder for each ESL-Bench person. By default they are read from beside the bank's
    file if they are there, and otherwise from the Hub.
    """
    return Bank(_native.Bank(path("A bank", name), None if records is None else path("records", records).absolute()))
