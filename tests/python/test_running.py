"""`vitalscope.run` and `vitalscope.view`."""

import asyncio
import json
import signal
import subprocess
import sys
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
import pytest


def rows(path="run.jsonl"):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def test_an_exception_fails_one_question_and_a_resume_asks_only_that(vitalscope, small):
    asked = []

    def agent(question):
        asked.append(question.id)
        if question.id == small[0].id and asked.count(question.id) == 1:
            raise ValueError("no luck")
        return numpy.int64(36)

    assert vitalscope.run(agent, small, "run.jsonl")["items"][0]["status"] == "error"
    [failed] = [row for row in rows() if row["answer"] is None]
    assert 'raise ValueError("no luck")' in failed["error"]
    assert vitalscope.run(agent, small, "run.jsonl")["items"][0]["score"] == 1
    vitalscope.run(agent, small, "run.jsonl")
    assert (len(asked), len(rows())) == (5, 4)
    with pytest.raises(vitalscope.Error, match="agent"):
        vitalscope.run(agent, small, "run.jsonl", name="another")


def test_a_file_of_another_kind_is_left_alone(vitalscope, small):
    Path("notes.txt").write_text("mine")
    with pytest.raises(vitalscope.Error, match="notes.txt"):
        vitalscope.run(str, small, "notes.txt")
    assert Path("notes.txt").read_text() == "mine"


def test_plain_and_async_agents_are_asked_at_once_even_inside_a_running_loop(vitalscope, small):
    threads, tasks = threading.Barrier(4, timeout=30), asyncio.Barrier(4)

    async def agent(question):
        return await asyncio.wait_for(tasks.wait(), 30)

    async def notebook():
        vitalscope.run(agent, small, "async.jsonl", concurrency=4)
        vitalscope.run(lambda question: threads.wait(), small, "plain.jsonl", concurrency=4)

    asyncio.run(notebook())
    for file in ("async.jsonl", "plain.jsonl"):
        assert sorted(row["answer"] for row in rows(file)) == ["0", "1", "2", "3"]


def test_setup_runs_once_for_each_person_before_their_questions(vitalscope, bank):
    log = []

    async def setup(record):
        log.append(f"setup {record.person}")
        assert record.person != "user9002_AT_demo"
        return record.person, record.tools["list_files"]

    def agent(question):
        person, list_files = question.memory
        log.append(person)
        return list_files()

    vitalscope.run(agent, bank, "run.jsonl", setup=setup)
    assert [own for own, next_one in zip(log, [*log[1:], None], strict=True) if own != next_one] == [
        f"{step}user900{number}_AT_demo"
        for number in (1, 2, 3, 4)
        for step in ("setup ", "")[: 1 if number == 2 else 2]
    ]
    for row in rows():
        if "9002" in row["id"]:
            assert "AssertionError" in row["error"]
        else:
            assert row["tool_calls"] == [{"name": "list_files", "args": {}, "result": row["answer"]}]


def test_a_run_on_a_part_is_scored_on_it_by_the_command_line_with_its_trace(vitalscope, program, made):
    def agent(question):
        with ThreadPoolExecutor() as pool:
            pool.submit(question.record.tools["query_sql"], sql="SELECT 1 AS n").result()
        return f"ANSWER: {made.gold(question.id)}"

    report = vitalscope.run(agent, made.split(0.95)[1].filter(dimension="Trend").sample(3), "run.jsonl")
    again = json.loads(subprocess.check_output([program, "score", "--json", "run.jsonl"]))
    assert (report["total"]["score"], again["total"]["score"], len(again["items"])) == (1, 1, 3)
    assert again["run"]["predictions"]["replies"][0]["trace"]["tool_calls"][0]["result"] == "n\n1"
    assert "temperature" not in again["citation"]["method"]


def test_a_withheld_bank_ends_in_a_checked_submission(vitalscope, made, program):
    lines = subprocess.check_output([program, "export", "bank", "--questions=esl/made-7~3-0"]).splitlines()
    withheld = [{"id": line["id"], "description": line["description"], "eval": {}} for line in map(json.loads, lines)]
    Path("withheld.jsonl").write_text("\n".join(map(json.dumps, withheld)))
    report = vitalscope.run(lambda question: "ANSWER: 1", "withheld.jsonl", "run.jsonl")
    assert (report["total"]["score"], report["submission"]["ready"]) == (None, True)
    assert rows(report["submission"]["path"]) == [{"id": line["id"], "answer": "ANSWER: 1"} for line in withheld]


def interrupted(code):
    """The program prints a line when it is time for Ctrl-C, and goes on once its input is closed."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    code = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{code}"
    program = subprocess.Popen([sys.executable, "-uc", code], text=True, **pipes)
    program.stdout.readline()
    program.send_signal(signal.SIGINT)
    return program


def test_ctrl_c_keeps_the_replies_under_way_and_asks_no_more(vitalscope, batch):
    program = interrupted(f"""
import sys, threading, vitalscope
both = threading.Barrier(2, action=print)
def agent(question):
    both.wait()
    return sys.stdin.read() + "1"
vitalscope.run(agent, "{batch}/demo-20990130-with-answers.jsonl", "run.jsonl", concurrency=2)
""")
    assert "Finishing" in program.stderr.readline()
    assert "KeyboardInterrupt" in program.communicate(timeout=60)[1]
    assert [row["answer"] for row in rows()] == ["1", "1"]


def test_native_work_lets_other_threads_run_and_obeys_ctrl_c(vitalscope):
    program = interrupted("import threading, vitalscope; threading.Timer(0.5, print).start(); vitalscope.score('-')")
    program.wait(60)
    assert "KeyboardInterrupt" in program.communicate()[1]


def test_view_serves_the_site_with_a_report(vitalscope, small):
    address = vitalscope.view(vitalscope.score({small[0].id: 36}, questions=small), browser=False)
    origin, name = address.split("/#/score?open=")
    fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    assert b"Vitalscope" in fetch(origin).read()
    assert json.load(fetch(f"{origin}/runs/{name}.json"))["total"]["score"] == 0.25
