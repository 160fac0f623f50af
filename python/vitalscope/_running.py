"""Runs a function of the user's on a bank."""

import itertools
import threading
import time
import traceback
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, NamedTuple

from . import _native, _values
from ._bank import Bank, load
from ._errors import AnyPath, Error, path, whole_number
from ._progress import Progress
from ._question import Question
from ._record import Calls, Record, current_calls
from ._reports import Report, report_of, submission


def _call(function: Callable[[Any], Any], argument: Any) -> Any:
    result = function(argument)
    if isinstance(result, Awaitable):
        # Imported here, since asyncio would double the time that `import vitalscope` takes.
        from ._waiting import wait_for

        return wait_for(result)
    return result


def _as_reply(result: Any) -> Any:
    reply = _values.plain(result)
    if isinstance(reply, dict):
        raise Error("The agent returned a dictionary. Return a text, a number or a list of those.")
    return reply


class _Run(NamedTuple):
    agent: Callable[[Question], Any]
    bank: Bank
    sitting: _native.Sitting
    concurrency: int
    progress: Progress

    def keep(self, question: Question, reply: Any, error: str | None, calls: Calls, seconds: float) -> None:
        attempt = {"id": question.id, "reply": reply, "error": error, "tool_calls": calls, "seconds": round(seconds, 3)}
        self.progress.advance(self.sitting.keep(_values.to_json(attempt)))

    def ask(self, place: int, memory: Any) -> None:
        question = self.bank[place]
        question.memory = memory
        calls = question.record._calls
        earlier, started = current_calls.set(calls), time.monotonic()
        try:
            reply, error = _as_reply(_call(self.agent, question)), None
        except (Exception, SystemExit):  # noqa: BLE001 (the agent may raise anything)
            reply, error = None, traceback.format_exc()
        finally:
            current_calls.reset(earlier)
        self.keep(question, reply, error, calls, time.monotonic() - started)

    def ask_all(self, places: Iterable[int], memory: Any = None) -> None:
        if self.concurrency == 1:
            # In the caller's thread, for an agent whose connections belong to that.
            for place in places:
                self.ask(place, memory)
            return

        from concurrent.futures import ThreadPoolExecutor, as_completed

        # A pool that is interrupted while it starts a thread never waits for that one, so none asks until all are up.
        started = threading.Event()
        pool = ThreadPoolExecutor(self.concurrency, initializer=started.wait)
        try:
            all_asked = [pool.submit(self.ask, place, memory) for place in places]
            started.set()
            for asked in as_completed(all_asked):
                asked.result()
        except KeyboardInterrupt:
            pool.shutdown(wait=False, cancel_futures=True)
            self.progress.tell("Finishing the questions under way. Press Ctrl-C again to stop without them.")
            raise
        finally:
            started.set()
            pool.shutdown(cancel_futures=True)

    def ask_by_record(self, places: Iterable[int], setup: Callable[[Record], Any]) -> None:
        """One record at a time, since a memory system often holds only one."""
        for _, group in itertools.groupby(places, lambda place: self.bank[place]._question.record_name()):
            own = list(group)
            try:
                memory = _call(setup, self.bank[own[0]].record)
            except Exception:  # noqa: BLE001 (so may the hook)
                for place in own:
                    self.keep(self.bank[place], None, traceback.format_exc(), [], 0)
            else:
                self.ask_all(own, memory)


def run(
    agent: Callable[[Question], Any],
    bank: Bank | AnyPath,
    out: AnyPath,
    *,
    concurrency: int = 4,
    setup: Callable[[Record], Any] | None = None,
    name: str | None = None,
) -> Report:
    """Calls `agent`, which may be `async`, on each question, and gives the report.

    Each reply is added to the file `out` at once, and the same call asks only what that lacks. An exception fails its
    question alone. `setup` is called once for each record, and what it returns is `question.memory`. `name` names
    the run, in place of the function's own name. On a withheld bank, the report's `submission` says which file to
    upload, and whether it is ready.
    """
    if not callable(agent) or not (setup is None or callable(setup)):
        raise Error("The agent must be a function of a question, and setup a function of a record.")
    bank, out = bank if isinstance(bank, Bank) else load(bank), path("out", out).absolute()
    concurrency = whole_number("concurrency", concurrency, least=1)
    sitting = _native.Sitting(out, bank._bank, str(name or getattr(agent, "__name__", type(agent).__name__)))
    job = _Run(agent, bank, sitting, concurrency, Progress(len(sitting.pending)))
    try:
        if setup is None:
            job.ask_all(sitting.pending)
        else:
            job.ask_by_record(sitting.pending, setup)
    finally:
        job.progress.finish()
        sitting.close()

    report = report_of(_native.Predictions([out], None, bank._bank, None, None), needs_score=False)
    if not bank.has_answers:
        clean = out.with_name(f"{out.stem}.submission.jsonl")
        report["submission"] = {"path": str(clean), **submission(out, clean, questions=bank)}
        report._lines = [f"{clean}: {report['submission']['message']}"]
    return report
