"""What the commands `score`, `check`, `submission`, `compare` and `view` do."""

import json
from pathlib import Path
from typing import Any, Literal, TypedDict

from . import _native, _notebook
from ._bank import Bank, load
from ._errors import AnyPath, Error, path
from ._replies import files_or_content

SITE = Path(__file__).with_name("site")

Questions = Bank | AnyPath | None


class Report(dict[str, Any]):
    """What `vitalscope score --json` prints, except that each item is one flat row."""

    _lines: list[str]
    _picture: str

    def __repr__(self) -> str:
        return "\n".join(self._lines)

    def _repr_html_(self) -> str:
        return _notebook.card(self._lines, self._picture)


class Check(TypedDict):
    """A run `passes` if no finding blocks it, and is `ready` if it is also complete and can be uploaded as it is."""

    passes: bool
    ready: bool
    message: str
    findings: list[dict[str, Any]]
    missing: list[str]


def _read(
    runs: tuple[Any, ...], questions: Questions, id_field: str | None = None, answer_field: str | None = None
) -> list[_native.Predictions]:
    if questions is not None and not isinstance(questions, Bank):
        questions = load(questions)
    bank = None if questions is None else questions._bank
    fields = [None if name is None else str(name) for name in (id_field, answer_field)]
    return [_native.Predictions(*files_or_content(run), bank, fields[0], fields[1]) for run in runs]


def _flat(item: dict[str, Any], question: dict[str, Any]) -> dict[str, Any]:
    careful = {f"careful_{name}": value for name, value in item.pop("careful").items()}
    return {**item, **careful, **dict(question["facets"]), "question": question["text"]}


def report_of(run: _native.Predictions, needs_score: bool) -> Report:
    document, lines, picture = _native.score(run, needs_score)
    report = Report(json.loads(document))
    report._lines, report._picture = lines, picture
    asked = report["run"]["bank"]["questions"]
    report["items"] = [_flat(item, question) for item, question in zip(report["items"], asked, strict=True)]
    return report


def score(
    predictions: Any, *, questions: Questions = None, id_field: str | None = None, answer_field: str | None = None
) -> Report:
    """Scores one run by the benchmark's official rules.

    `predictions` is a path, a list of paths, a DataFrame, an iterable of rows, or replies by id in a dictionary or a
    Series. `questions` is a bank, or its name or file. Without it, the bank is found by the ids.
    """
    [run] = _read((predictions,), questions, id_field, answer_field)
    return report_of(run, needs_score=True)


def check(
    predictions: Any, *, questions: Questions = None, id_field: str | None = None, answer_field: str | None = None
) -> Check:
    """Finds what would go wrong if the predictions were submitted. It needs no gold answers."""
    [run] = _read((predictions,), questions, id_field, answer_field)
    checked: Check = json.loads(_native.check(run))
    return checked


def submission(predictions: Any, out: AnyPath, *, questions: Questions = None, add_answer_lines: bool = False) -> Check:
    """Writes the clean file to submit, and checks that file."""
    [run] = _read((predictions,), questions)
    checked: Check = json.loads(_native.submission(run, path("out", out), bool(add_answer_lines)))
    return checked


def compare(
    *runs: Any, questions: Questions = None, by: str | None = None, reading: Literal["official", "careful"] = "official"
) -> dict[str, Any]:
    """Each run's paired difference from the first, as `vitalscope compare --format json` gives it."""
    if len(runs) < 2:
        raise Error("Give compare two or more runs, each as an argument of its own.")
    if reading not in ("official", "careful"):
        raise Error(f'reading must be "official" or "careful", and not {reading!r}.')
    facet = None if by is None else str(by)
    compared: dict[str, Any] = json.loads(_native.compare(_read(runs, questions), facet, reading == "careful"))
    return compared


def view(*runs: Any, questions: Questions = None, browser: bool = True) -> str:
    """Opens the site on these runs, and gives its address. It is served to this machine until the program ends."""
    address = _native.serve(SITE, _read(runs, questions))
    if browser:
        import webbrowser

        webbrowser.open(address)
    return address
