"""Predictions as a notebook has them, and the reward."""

import json
import subprocess
from pathlib import Path

import numpy
import pandas
import polars
import pytest

MISSING = [None, float("nan"), numpy.nan, numpy.float32("nan"), pandas.NA, pandas.NaT]


@pytest.mark.parametrize(
    "shape",
    [
        dict,
        pandas.Series,
        lambda replies: replies.items(),
        lambda replies: ({"id": key, "prediction": reply} for key, reply in replies.items()),
        lambda replies: pandas.DataFrame({"id": list(replies), "answer": list(replies.values())}),
        lambda replies: pandas.Series(replies).to_frame("answer"),
        lambda replies: pandas.DataFrame({"id": list(replies), "answer": list(replies.values())}).itertuples(),
    ],
)
def test_every_shape_of_replies_gives_one_score(vitalscope, small, shape):
    for right, missing in zip(
        [36, "36", numpy.int64(36), numpy.float32(36), 36.0, numpy.array(36)], MISSING, strict=True
    ):
        items = vitalscope.score(shape({small[0].id: right, small[1].id: missing}), questions=small)["items"]
        assert [(item["status"], item["score"]) for item in items[:2]] == [("scored", 1), ("missing", 0)]


def test_a_polars_frame_is_scored(vitalscope, small):
    frame = polars.DataFrame({"id": [small[0].id, small[1].id], "answer": [36, None]})
    assert vitalscope.score(frame, questions=small)["total"]["score"] == 0.25


def test_compare_check_and_submission_do_what_the_commands_do(vitalscope, program, published, batch):
    runs = [published / f"predictions/esl-{name}.jsonl" for name in ("weak", "strong")]
    file = batch / "demo-20990130-with-answers.jsonl"

    def command(*arguments):
        return subprocess.run([program, *arguments, "--questions", file], check=False, capture_output=True, text=True)

    compared = json.loads(command("compare", *runs, "--format=json", "--by=dimension").stdout)
    assert vitalscope.compare(*runs, questions=file, by="dimension") == compared
    of_reports = vitalscope.compare(*[vitalscope.score(run, questions=file) for run in runs])
    assert of_reports["differences"][0]["difference"] == compared["differences"][0]["difference"] > 0.2

    checked, printed = vitalscope.check(runs[0], questions=file), command("check", runs[0])
    assert (checked["passes"], checked["message"]) == (printed.returncode == 0, printed.stdout.splitlines()[0])
    assert vitalscope.submission(runs[0], "clean.jsonl", questions=file)["passes"]
    assert Path("clean.jsonl").read_text() == command("submission", runs[0]).stdout
    with pytest.raises(vitalscope.Error, match="would be lost"):
        vitalscope.submission("clean.jsonl", "clean.jsonl", questions=file)


def test_the_reward_pays_for_each_right_answer_and_for_no_hedge(made):
    ids = [question.id for question in made]
    right = [f"ANSWER: {made.gold(own)}" for own in ids]
    assert set(made.reward(prompts=ids, completions=right, completion_ids=ids, id=ids, trainer_state=None)) == {1}

    numeric = [question.id for question in made.filter(type="numeric_value")]
    every_number = ", ".join(map(str, range(101)))
    for hedge in ["{all}", "ANSWER: {all}", "ANSWER: {gold} or 987", "<think>ANSWER: {gold}", "", "I cannot say."]:
        completions = [hedge.format(all=every_number, gold=made.gold(own)) for own in numeric]
        assert set(made.reward(completions=completions, id=numeric)) == {0}, hedge


def test_only_the_assistants_last_message_is_rewarded(made):
    [row] = made[:1].rows()
    assert [message["role"] for message in row["prompt"]] == ["system", "user"]
    right = f"ANSWER: {made.gold(row['id'])}"
    completions = [
        [{"role": "assistant", "content": right}],
        [{"role": "assistant", "content": [{"type": "text", "text": right}]}],
        [{"role": "assistant", "content": None}, {"role": "tool", "content": right}],
    ]
    assert made.reward(completions=completions, id=[row["id"]] * 3) == [1, 1, 0]


def test_a_bank_that_needs_a_judge_is_refused_with_the_filter_that_cures_it(vitalscope, bank):
    with pytest.raises(vitalscope.Error, match=r"filter\(needs_judge=False\)"):
        bank.reward(completions=["1"], id=[bank[0].id])
    checkable = bank.filter(needs_judge=False)
    assert checkable.reward(completions=[f"ANSWER: {bank.gold(checkable[0].id)}"], id=[checkable[0].id]) == [1]
