"""Scores predictions on ESL-Bench and WearableQA, by calling the command line that is installed with this module.

>>> report = vitalscope.score("run.jsonl", questions="wearableqa")
>>> report["total"]["score"]
>>> pandas.DataFrame(report["items"]).groupby("category")["score"].mean()
"""

import json
import os
import subprocess
from collections.abc import Iterable, Mapping
from importlib import metadata
from typing import Any, TypedDict, cast

__all__ = ["Error", "Report", "Total", "score"]
__version__ = metadata.version("vitalscope")

_Path = str | os.PathLike[str]


class Error(Exception):
    """The predictions or the bank could not be used. The message names the file, the place and the cure."""


class Total(TypedDict):
    """Scores from 0 to 1. If some answers need a judge, `score` is an estimate that lies between `low` and `high`."""

    score: float | None
    by_dimension: float | None
    low: float | None
    high: float | None
    estimate: bool


class Report(TypedDict):
    """What `vitalscope score --json` prints, except that each item is one flat row."""

    format: int
    benchmark: str
    total: Total
    judges: list[str]
    files: list[dict[str, Any]]
    slices: list[dict[str, Any]]
    findings: list[dict[str, Any]]
    items: list[dict[str, Any]]
    run: dict[str, Any]


def _program() -> str:
    """The environment need not be activated, so the program is found by the wheel's record and not on PATH."""
    for file in metadata.files("vitalscope") or []:
        if file.name in ("vitalscope", "vitalscope.exe"):
            return str(file.locate())
    raise Error("The vitalscope program is missing from this installation. Install the wheel again.")


def _row(item: dict[str, Any], question: dict[str, Any]) -> dict[str, Any]:
    careful = {f"careful_{name}": value for name, value in item.pop("careful").items()}
    facets = dict(question["facets"])
    return {**item, **careful, **facets, "question": question["text"]}


def score(predictions: _Path | Iterable[_Path] | Mapping[str, str], *, questions: _Path | None = None) -> Report:
    """Scores one run by the benchmark's official rules.

    `predictions` is a file or a folder in any accepted format, several of them, or replies by their questions' ids.
    `questions` is a bank's file, or a name such as "esl/202604/full-20260324" or "wearableqa". Without it, the bank
    is found on the Hub by the ids, and cached.
    """
    lines = ""
    if isinstance(predictions, Mapping):
        lines = "".join(json.dumps({"id": key, "answer": reply}) + "\n" for key, reply in predictions.items())
        paths = ["-"]
    elif isinstance(predictions, str | os.PathLike):
        paths = [os.fspath(predictions)]
    else:
        paths = [os.fspath(path) for path in predictions]

    bank = [] if questions is None else [f"--questions={os.fspath(questions)}"]
    command = [_program(), "score", "--json", *bank, "--", *paths]
    finished = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8", check=False)
    if finished.returncode != 0:
        raise Error(finished.stderr.removeprefix("vitalscope: ").strip())

    report = json.loads(finished.stdout)
    asked = report["run"]["bank"]["questions"]
    report["items"] = [_row(item, question) for item, question in zip(report["items"], asked, strict=True)]
    return cast(Report, report)
