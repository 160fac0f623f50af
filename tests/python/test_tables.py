"""Exported tables as pandas opens them, against the files that they were made from."""

import json
import subprocess
from pathlib import Path

import pandas
import pytest

BATCH = "demo/mirobody/ESL-Bench/data/made-demo"
BANK = f"{BATCH}/questions.jsonl"
PERSON = f"{BATCH}/user001-made1-v1-y1_AT_demo"
RAW = "demo/github/WearableQA_raw.json"


@pytest.fixture
def export(program):
    subprocess.run([program, "demo", "demo"], check=True)

    def both_formats(what, *arguments):
        """The table from Parquet, once it is known that CSV holds the same."""
        for name in [f"{what}.csv", f"{what}.parquet"]:
            subprocess.run([program, "export", what, *arguments, "--out", name], check=True)
        table = pandas.read_parquet(f"{what}.parquet")
        from_csv = pandas.read_csv(f"{what}.csv")
        assert list(from_csv.columns) == list(table.columns)
        assert from_csv.isna().equals(table.isna())
        for column in table.columns:
            given, read = table[column].dropna(), from_csv[column].dropna()
            if pandas.api.types.is_numeric_dtype(given):
                assert given.tolist() == read.tolist(), column
            else:
                # Text that a spreadsheet would take for a formula is guarded in CSV.
                read = read.astype(str).str.replace(r"^'([-+=@])", r"\1", regex=True)
                assert given.astype(str).str.lower().tolist() == read.str.lower().tolist(), column
        return table

    return both_formats


def test_readings_are_the_timelines_own(export):
    entries = json.loads(Path(PERSON, "timeline.json").read_text())["entries"]
    readings = [entry for entry in entries if entry["entry_type"] == "device_indicator" and entry["value"] is not None]
    table = export("readings", "--record", PERSON)
    exported = zip(table["indicator"], table["day"].astype(str), table["value"], strict=True)
    assert sorted(exported) == sorted((entry["indicator"], entry["time"][:10], entry["value"]) for entry in readings)


def test_events_and_exams_have_a_row_each(export):
    entries = json.loads(Path(PERSON, "timeline.json").read_text())["entries"]
    names = [entry["event"]["event_name"] for entry in entries if entry["entry_type"] == "event"]
    assert sorted(export("events", "--record", PERSON)["name"]) == sorted(names)
    exams = json.loads(Path(PERSON, "exam_data.json").read_text())
    table = export("exams", "--record", PERSON)
    assert len(table) == sum(len(exam["indicators"]) for exam in exams)
    assert (table["value"].isna() != table["finding"].isna()).all()


def test_questions_keep_their_words(export):
    lines = [json.loads(line) for line in Path(BANK).read_text().splitlines()]
    table = export("questions", "--questions", BANK)
    assert table[["id", "question"]].values.tolist() == [[line["id"], line["description"]] for line in lines]


def test_wearableqa_has_options_and_readings(export):
    questions = export("questions", "--questions", f"{RAW}~5-1")
    assert len(questions) == 5
    assert questions["option_j"].notna().all()
    assert set(export("readings", "--questions", f"{RAW}~5-1")["person"]) == set(questions["person"])
