"""Load ESL-Bench or WearableQA, run your own agent on it, and score or reward its replies.

>>> bank = vitalscope.load("esl/made-7")
>>> report = vitalscope.run(lambda question: "ANSWER: 42", bank.sample(20), out="run.jsonl")
>>> report["total"]["score"]
"""

from ._bank import Bank, load
from ._errors import Error
from ._native import VERSION
from ._question import Question
from ._record import Record, Table, Tool
from ._reports import Check, Report, check, compare, score, submission, view
from ._running import run

__version__ = VERSION
__all__ = [
    "Bank",
    "Check",
    "Error",
    "Question",
    "Record",
    "Report",
    "Table",
    "Tool",
    "check",
    "compare",
    "load",
    "run",
    "score",
    "submission",
    "view",
]
