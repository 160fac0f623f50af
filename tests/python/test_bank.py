"""Banks, questions and records."""

import gc
import json
import multiprocessing
import re
import types
from base64 import b64decode
from xml.etree import ElementTree

import duckdb
import pandas
import polars
import pytest


def people(bank):
    return {question.facets["person"] for question in bank}


def test_a_bank_is_indexed_filtered_and_sampled(made):
    assert len(made) == 2000
    assert made[0].id == made[made[0].id].id == "user001-made7-v1_AT_demo_Q001"
    assert made[-1].id == "user020-made7-v1_AT_demo_Q100"
    assert len(made.filter(dimension=["Trend", "Lookup"], person="user003-made7-v1")) == 40
    assert len(made.filter(lambda question: question.id.endswith("Q007"))) == 20
    assert [question.id for question in made[1:3]] == [made[1].id, made[2].id]
    assert all(question in made.sample(30, seed=2) for question in made.sample(10, seed=2))


def test_nobody_is_in_both_halves_of_a_split(made):
    train, test = made.split(0.8, seed=0)
    assert (len(train), len(test), len(people(train)), len(people(train) | people(test))) == (1600, 400, 16, 20)
    assert people(made.split(0.8, seed=1)[1]) != people(test)


@pytest.mark.parametrize(
    ("call", "cure"),
    [
        (lambda module, bank: module.load("absent.jsonl"), "absent.jsonl"),
        (lambda module, bank: module.load(7), "must be a path"),
        (lambda module, bank: bank[2000], "below 2000"),
        (lambda module, bank: bank["Q1\ud83d"], "Q1"),
        (lambda module, bank: bank.filter(dimension="Trnd"), "Trend"),
        (lambda module, bank: bank.filter(colour="red"), "dimension"),
        (lambda module, bank: bank.sample(-1), "whole number"),
        (lambda module, bank: bank.sample(1, seed=2**70), "whole number"),
        (lambda module, bank: bank.split(float("nan")), "between 0 and 1"),
        (lambda module, bank: bank.split(80), "between 0 and 1"),
        (lambda module, bank: module.score(7, questions=bank), "Give a path"),
        (lambda module, bank: module.score([7], questions=bank), "Row 1"),
        (lambda module, bank: module.score({bank[0].id: object()}, questions=bank), "Row 1"),
        (lambda module, bank: module.score({}, questions=bank), "holds no replies"),
        (lambda module, bank: module.compare({}), "two or more"),
        (lambda module, bank: module.run("agent", bank, "out"), "must be a function"),
        (lambda module, bank: bank.reward(completions=["1"]), "id="),
        (lambda module, bank: bank[0].record.tools["read_file"](colour=1), "takes these arguments"),
    ],
)
def test_bad_input_raises_our_error_with_its_cure(vitalscope, made, call, cure):
    with pytest.raises(vitalscope.Error, match=cure):
        call(vitalscope, made)


def test_the_gold_cannot_be_reached_from_a_question(vitalscope, program, made, published):
    for bank in (made, vitalscope.load(published / "github/WearableQA_raw.json")):
        question = bank[30]
        given = [question.prompt, question.record.profile, question.record.tools, question._question.json()]
        assert not {"kind", "premise", "pair"} & question.facets.keys()
        files = [file for path in question.record.paths.values() for file in path.parent.iterdir()]
        texts = str(given) + "".join(file.read_text() for file in files)
        assert not re.search("expected_value|gt_letter|affected_indicators|source_data", texts)

        reached, seen = [question], set()
        for own in reached:
            assert type(own).__name__ != "Bank"
            if id(own) not in seen and not isinstance(own, type | types.ModuleType):
                seen.add(id(own))
                reached.extend(gc.get_referents(own))


def test_pandas_polars_and_duckdb_take_a_records_own_readings(made):
    record = made[0].record
    entries = json.loads(record.paths["timeline.json"].read_text())["entries"]
    values = [entry["value"] for entry in entries if entry["entry_type"] == "device_indicator"]
    values = [value for value in values if value is not None]
    readings = record.readings
    for total in (
        pandas.DataFrame.from_arrow(readings)["value"].sum(),
        readings.to_pandas().query("day > '2000-01-01'")["value"].sum(),
        polars.DataFrame(readings)["value"].sum(),
        duckdb.sql("SELECT sum(value) FROM readings").fetchall()[0][0],
    ):
        assert total == pytest.approx(sum(values))
    assert polars.DataFrame(record.events).height == sum(entry["entry_type"] == "event" for entry in entries)
    assert polars.DataFrame(record.exams).schema["day"] == polars.Date
    assert record.profile == json.loads(record.paths["profile.json"].read_text())
    assert record.tools["query_sql"]("SELECT 6 * 7 AS n") == "n\n42"


def test_a_wearableqa_record_holds_only_what_its_prompt_shows(vitalscope, published, tmp_path):
    content = json.loads((published / "github/WearableQA_raw.json").read_text())
    asked = content["mcqs"][0]
    asked.update(window_dropped_metrics=["steps"], full_dropped_metrics=["hrv"])
    raw = tmp_path / "raw.json"
    raw.write_text(json.dumps(content))
    question = vitalscope.load(raw)[asked["id"]]
    assert (question.text, question.options) == (asked["stem"], asked["options"])
    readings = question.record.readings.to_pandas()
    assert readings["day"].max() <= pandas.Timestamp(asked["end_date"])
    recent = readings[readings["day"] > pandas.Timestamp(asked["end_date"]) - pandas.Timedelta(days=28)]
    assert len(recent) > 0
    assert not set(recent["indicator"]) & set(asked["window_dropped_metrics"])
    assert set(readings["indicator"]) & {"steps", "hrv"} == {"steps"}


def test_a_notebook_gets_a_picture_and_words_that_stay_text(vitalscope, made, tmp_path):
    line = {"id": made[0].id, "description": "<b>1</b>?", "eval": {"answer_type": "numeric_value", "expected_value": 1}}
    (tmp_path / "<i>.jsonl").write_text(json.dumps(line))
    report = vitalscope.score({made[0].id: 1}, questions=tmp_path / "<i>.jsonl")
    for shown, words in [(made[44], made[44].id), (made[0].record, "Readings: "), (report, "100.0")]:
        card = shown._repr_html_()
        assert words in card
        assert "<i>" not in card
        assert ElementTree.fromstring(b64decode(re.search('base64,([^"]+)', card)[1])).tag.endswith("svg")


@pytest.mark.filterwarnings("ignore:This process")
def test_a_forked_process_can_score(vitalscope, small):
    def score():
        assert vitalscope.score({small[0].id: 36}, questions=small)["total"]["score"] == 0.25

    score()
    child = multiprocessing.get_context("fork").Process(target=score, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
