"""The wheel as a user gets it: installed in a new environment outside the checkout, with nothing else on PATH."""

import importlib
import subprocess
import sys
import tarfile
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_hub(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HUB_OFFLINE", "1")
        patch.setenv("VITALSCOPE_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def _away_from_the_checkout(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, with_pip=True)
    [wheel] = ROOT.glob("target/wheels/*.whl")
    subprocess.run([folder / "bin/python", "-m", "pip", "install", "--no-index", wheel], check=True)
    return folder


@pytest.fixture(scope="session")
def program(environment):
    return environment / "bin/vitalscope"


@pytest.fixture(scope="session")
def vitalscope(environment):
    """The module, beside this environment's pandas, Polars and Inspect. Programs that a test starts get it too."""
    packages = str(next(environment.glob("lib/*/site-packages")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "path", [*sys.path, packages])
        patch.setenv("PYTHONPATH", packages)
        yield importlib.import_module("vitalscope")


@pytest.fixture(scope="session")
def made(vitalscope):
    return vitalscope.load("esl/made-7")


@pytest.fixture(scope="session")
def published(tmp_path_factory):
    """Made-up datasets like the published ones."""
    folder = tmp_path_factory.mktemp("published")
    with tarfile.open(ROOT / "tests/fixtures/published.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="session")
def batch(published):
    return published / "mirobody/ESL-Bench/data/209901"


@pytest.fixture(scope="session")
def bank(vitalscope, batch):
    return vitalscope.load(batch / "demo-20990130-with-answers.jsonl")


@pytest.fixture(scope="session")
def small(vitalscope):
    """Four questions, of which the first has the answer 36."""
    return vitalscope.load(ROOT / "tests/fixtures/bank.jsonl")
