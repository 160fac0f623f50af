# shellcheck shell=bash
# Sourced after toolchain.sh, by what needs the conformance data and the full-size stand-in Hub. Neither is in this
# repository: VITALSCOPE_SHARED names the folder that has their data/ and tools/.

VITALSCOPE_SHARED="$(cd "${VITALSCOPE_SHARED:-../shared}" && pwd)" || fail "Set VITALSCOPE_SHARED to the folder with data/ and tools/."
VITALSCOPE_DATA="$VITALSCOPE_SHARED/data"
VITALSCOPE_STANDIN="$CACHE/standin-$(cat "$VITALSCOPE_SHARED"/tools/*.py "$VITALSCOPE_DATA"/esl-bench/banks/*.json* | cksum | cut -d' ' -f1)"
export VITALSCOPE_SHARED VITALSCOPE_DATA VITALSCOPE_STANDIN

# make_hub FOLDER [OPTION...]
make_hub() {
  [ ! -d "$1" ] || return 0
  [ -d "$CACHE/python/pyarrow" ] || python3 -m pip install --quiet --target "$CACHE/python" "pyarrow==27.0.0"
  PYTHONPATH="$CACHE/python" python3 "$VITALSCOPE_SHARED/tools/make_hub.py" "$1.part" "${@:2}"
  mv "$1.part" "$1"
}

make_hub "$VITALSCOPE_STANDIN" --large
