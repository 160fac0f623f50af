"""The wheel as a user gets it: installed in a new environment outside the checkout, with nothing else on PATH."""

import subprocess
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def _away_from_the_checkout_and_the_hub(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("PATH", "")


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    [wheel] = ROOT.glob("target/wheels/*.whl")
    subprocess.run([folder / "bin/python", "-m", "pip", "install", "--no-index", wheel], check=True)
    return folder


@pytest.fixture
def program(environment):
    return environment / "bin/vitalscope"
