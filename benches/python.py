"""Prints the figures of the Python module's budgets as JSON. Its argument names a bank of full-size records."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pandas
import vitalscope


def milliseconds(work: Callable[[], object], repeats: int = 5) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def importing() -> float:
    code = "import time; started = time.perf_counter(); import vitalscope; print(time.perf_counter() - started)"
    return 1000 * statistics.median(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(11))


def rewards_a_second(bank: vitalscope.Bank) -> float:
    ids = [question.id for question in bank]
    thinking = "I took the 14 readings from 2024-03-01, left out the gaps, and compared them with the month before.\n"
    completions = [f"{thinking * 10}ANSWER: {bank.gold(id)}" for id in ids]
    return 1000 * len(ids) / milliseconds(lambda: bank.reward(completions=completions, id=ids))


def added_to_a_call(bank: vitalscope.Bank) -> float:
    def run() -> None:
        with tempfile.TemporaryDirectory() as folder:
            vitalscope.run(lambda question: "ANSWER: 1", bank, Path(folder, "run.jsonl"))

    return milliseconds(run) / len(bank)


def to_a_data_frame(name: str) -> tuple[float, float]:
    """Ours and the plain way. Each repeat has a bank of its own, which holds no record in memory yet."""
    banks = [vitalscope.load(name) for _ in range(6)]
    record = banks.pop()[0].record
    timeline = record.paths["timeline.json"]
    record.readings.to_pandas()

    def plain() -> object:
        entries = json.loads(timeline.read_bytes())["entries"]
        return pandas.DataFrame([entry for entry in entries if entry["entry_type"] == "device_indicator"])

    return milliseconds(lambda: banks.pop()[0].record.readings.to_pandas()), milliseconds(plain)


made = vitalscope.load("esl/made-7")
ours, plain = to_a_data_frame(sys.argv[1])
figures = {"import": importing(), "rewards": rewards_a_second(made), "call": added_to_a_call(made)}
print(json.dumps({**figures, "frame": ours, "plain": plain}))
