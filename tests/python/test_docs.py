"""The examples of docs/python.md as they are written, and Inspect's logs."""

import json
import os
import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs/python.md").read_text()


def example(language, holding):
    [block] = [block for block in re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL) if holding in block]
    return block


def run_example(holding):
    Path("example.py").write_text(example("python", holding))
    return runpy.run_path("example.py")


def totals(program, *flags):
    """Inspect's own for the one log, and ours for that log."""
    from inspect_ai.log import read_eval_log

    [log] = Path("logs").iterdir()
    [score] = read_eval_log(log).results.scores
    report = json.loads(subprocess.check_output([program, "score", "--json", log, *flags]))
    return score.name, score.metrics["mean"].value, report


def test_the_agent_goes_from_practice_to_a_submission(vitalscope):
    names = run_example("def agent")
    assert names["report"]["total"]["score"] == 1
    assert len(Path("submission.jsonl").read_text().splitlines()) == len(names["test"]) > 0


def test_the_reward_pays_for_the_answer_alone(vitalscope, capsys):
    run_example(".reward(")
    assert capsys.readouterr().out == "[1.0, 0.0]\n"


def test_inspect_runs_a_made_bank_with_its_mock_model(vitalscope, program):
    arguments = shlex.split(example("sh", "inspect eval").splitlines()[0])[1:]
    subprocess.run([sys.executable, "-m", "inspect_ai._cli.main", *arguments], check=True, env=os.environ)
    name, total, report = totals(program)
    assert (name, len(report["items"]), report["total"]["score"]) == ("official", 10, pytest.approx(total))


@pytest.mark.parametrize(
    ("task", "file", "scorer"),
    [
        ("esl", "mirobody/ESL-Bench/data/209901/demo-20990130-with-answers.jsonl", "estimate"),
        ("wearableqa", "github/WearableQA_raw.json", "official"),
    ],
)
def test_an_inspect_log_has_our_total_and_our_tools(vitalscope, program, published, task, file, scorer):
    from inspect_ai import eval
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    bank = vitalscope.load(published / file).sample(20)
    golds = {question.prompt[-1]["content"]: bank.gold(question.id) for question in bank[::2]}

    def reply(messages, tools, *_):
        if tools and messages[-1].role != "tool":
            output = ModelOutput.for_tool_call("mockllm", "query_sql", {"sql": "SELECT 6 * 7 AS n"})
        else:
            asked = [message.text for message in messages if message.role == "user"][-1]
            output = ModelOutput.from_content("mockllm", f"ANSWER: {golds.get(asked, 'none')}")
        output.usage = ModelUsage()
        return output

    arguments = {"bank": str(published / file), "sample": 20}
    eval(
        f"vitalscope/{task}",
        task_args=arguments,
        model=get_model("mockllm/model", custom_outputs=reply),
        display="none",
    )
    name, total, report = totals(program, "--questions", published / file)
    assert (name, report["total"]["score"]) == (scorer, pytest.approx(total))
    assert 0.4 < total < 0.7
    calls = report["run"]["predictions"]["replies"][0]["trace"].get("tool_calls", [])
    assert [call["result"] for call in calls] == (["n\n42"] if task == "esl" else [])
