"""The command line and the module, from the wheel."""

import json
import re
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pandas
import pytest

ROOT = Path(__file__).parents[2]
BANK = ROOT / "tests/fixtures/bank.jsonl"
RUN = ROOT / "tests/fixtures/run.jsonl"


def test_the_command_line_and_the_module_score_a_run(environment, program):
    report = subprocess.check_output([program, "score", "--json", "--questions", BANK, RUN])
    assert json.loads(report)["total"]["score"] == 0.75
    code = f"import vitalscope; print(vitalscope.score('{RUN}', questions='{BANK}')['total']['score'])"
    assert subprocess.check_output([environment / "bin/python", "-c", code]) == b"0.75\n"


def test_items_are_flat_rows_for_pandas(vitalscope):
    items = pandas.DataFrame(vitalscope.score([RUN], questions=BANK)["items"])
    assert items["score"].mean() == 0.75
    assert items.loc[0, ["question", "dimension", "careful_read"]].tolist() == ["How old am I?", "Lookup", "36"]
    assert not items.map(lambda cell: isinstance(cell, dict | list)).any(axis=None)


def test_replies_can_be_given_in_memory(vitalscope):
    report = vitalscope.score({"user1_AT_demo_Q1": "我 ANSWER: 36"}, questions=BANK)
    assert [item["status"] for item in report["items"]] == ["scored", "missing", "missing", "missing"]


def test_an_error_names_the_file(vitalscope):
    with pytest.raises(vitalscope.Error, match="--absent.jsonl"):
        vitalscope.score("--absent.jsonl", questions=BANK)


def test_view_serves_the_site_and_the_run_and_nothing_else(program):
    command = [program, "view", "--no-browser", "--port=0", "--questions", BANK, RUN]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            origin, name = re.fullmatch(
                r"(http://127\.0\.0\.1:\d+)/#/score\?open=(.+)\n", server.stdout.readline()
            ).groups()
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            folder = re.search(r"app-\d+", fetch(origin).read().decode())[0]
            assert fetch(f"{origin}/{folder}/page_bg.wasm").headers["Content-Type"] == "application/wasm"
            assert json.load(fetch(f"{origin}/runs/{name}.json"))["total"]["score"] == 0.75
            with pytest.raises(urllib.error.HTTPError, match="404"):
                fetch(f"{origin}/../Cargo.toml")
        finally:
            server.kill()


@pytest.mark.parametrize(
    ("bank", "run"),
    [
        ("mirobody/ESL-Bench/data/made-demo/questions.jsonl", "esl-strong"),
        ("github/WearableQA_raw.json", "wearableqa-weak"),
    ],
)
def test_the_export_passes_the_validator_of_every_eval_ever(program, bank, run):
    subprocess.run([program, "demo", "demo"], check=True)
    export = ["--eee=.", "--eee-model=acme/m-1.5", "--eee-organization=Acme"]
    command = [program, "score", "--json", f"--questions=demo/{bank}", f"demo/predictions/{run}.jsonl", *export]
    report = json.loads(subprocess.check_output(command))
    [record] = Path().glob("data/*/acme/m-1.5/*.json")
    subprocess.run([sys.executable, "-m", "every_eval_ever", "validate", record], check=True)
    total = json.loads(record.read_text())["evaluation_results"][0]["score_details"]
    assert total["score"] == report["total"]["score"]
    assert total["details"]["estimate"] == json.dumps(report["total"]["estimate"])
