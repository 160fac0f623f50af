"""Builds the site, and then lets maturin build the package around it."""

import os
import subprocess
from pathlib import Path
from typing import Any

import maturin

get_requires_for_build_wheel = maturin.get_requires_for_build_wheel
get_requires_for_build_sdist = maturin.get_requires_for_build_sdist


def _add_site() -> None:
    os.environ["MATURIN_NO_MISSING_BUILD_BACKEND_WARNING"] = "1"
    # A source archive has the site already.
    if Path("PKG-INFO").exists():
        return
    # The Rust that the site was built with builds the module too.
    script = '. scripts/toolchain.sh >&2 && scripts/add-site >&2 && printf %s "$PATH"'
    os.environ["PATH"] = subprocess.check_output(["bash", "-c", script], text=True)


def build_wheel(wheel_directory: str, config_settings: Any = None, metadata_directory: str | None = None) -> str:
    _add_site()
    return str(maturin.build_wheel(wheel_directory, config_settings, metadata_directory))


def build_sdist(sdist_directory: str, config_settings: Any = None) -> str:
    _add_site()
    return str(maturin.build_sdist(sdist_directory, config_settings))
