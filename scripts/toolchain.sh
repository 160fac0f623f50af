# shellcheck shell=bash
# Sourced by the other scripts. Moves to the repository's root, and puts the pinned tools on PATH, installing any
# that are missing. They go in a cache outside the checkout, so that every checkout shares them.

TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
RUST_VERSION="$(sed -n 's/^channel = "\(.*\)"/\1/p' rust-toolchain.toml)"
CACHE="${XDG_CACHE_HOME:-$HOME/.cache}/vitalscope"

if [ "${1:-}" = --install ]; then
  export VITALSCOPE_INSTALL=yes
  shift
fi

has() { command -v "$1" >/dev/null; }

fail() {
  printf '%s\n' "$@" >&2
  exit 1
}

# Installs Debian packages, but only with consent: --install as a script's first argument. Otherwise it says how.
apt_install() {
  has apt-get || return 1
  if [ "${VITALSCOPE_INSTALL:-}" != yes ]; then
    printf '%s\n' "Missing: $*. Run this command again with --install, or first run:" "  sudo apt-get install $*" >&2
    return 1
  fi
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq && "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

# download PROGRAM URL FOLDER: takes the program out of its makers' archive, and keeps it only if it runs here.
download() {
  local unpacked
  unpacked="$(mktemp -d)"
  mkdir -p "$3"
  if curl --fail --silent --location --connect-timeout 10 "$2" | tar -xzf - -C "$unpacked" 2>/dev/null; then
    find "$unpacked" -type f -name "$1" -exec mv {} "$3" \;
    "$3/$1" --version >/dev/null || rm -f "$3/$1"
  fi
  rm -rf "$unpacked"
  [ -x "$3/$1" ]
}

# use_tool PROGRAM VERSION URL CRATE [OPTION...]: puts it on PATH, and compiles it only if it cannot be downloaded.
use_tool() {
  local root="$CACHE/$1-$2"
  [ -x "$root/bin/$1" ] || download "$1" "$3" "$root/bin" ||
    cargo install --locked "$4" --version "$2" --bin "$1" --root "$root" "${@:5}"
  PATH="$root/bin:$PATH"
}

rustup_supplies_wasm() {
  has rustup || return 1
  RUSTUP_AUTO_INSTALL=0 rustup target list --installed --toolchain "$RUST_VERSION" 2>/dev/null | grep -q wasm32-unknown-unknown ||
    rustup toolchain install "$RUST_VERSION" --no-self-update --profile minimal \
      --component clippy,rustfmt --target wasm32-unknown-unknown
}

# from_conda FOLDER PROGRAM PACKAGE...: puts the packages on PATH, or fails if that needs a micromamba that is absent.
from_conda() {
  local root="$CACHE/$1"
  [ -x "$root/bin/$2" ] || { has micromamba && micromamba create -q -y -p "$root" -c conda-forge "${@:3}"; } || return 1
  PATH="$root/bin:$PATH"
}

use_rust() {
  local conda_rust="rust-$RUST_VERSION"
  has cc || apt_install build-essential ||
    fail "Install a C compiler: build-essential on Debian and Ubuntu, or 'xcode-select --install' on macOS."
  if [ ! -x "$CACHE/$conda_rust/bin/cargo" ] && rustup_supplies_wasm; then
    export RUSTUP_TOOLCHAIN="$RUST_VERSION"
    PATH="$(dirname "$(rustup which cargo)"):$PATH"
  else
    from_conda "$conda_rust" cargo "rust=$RUST_VERSION" "rust-std-wasm32-unknown-unknown=$RUST_VERSION" ||
      fail "Vitalscope needs Rust $RUST_VERSION with the wasm32-unknown-unknown target." \
        "Install rustup (https://rustup.rs) or, where that cannot download toolchains, micromamba" \
        "(https://mamba.readthedocs.io). Then run this command again: it installs the rest."
  fi
}

use_web_tools() {
  local platform bindgen
  # The musl builds run on any Linux.
  platform="$(rustc -vV | sed -n -e 's/-gnu$/-musl/' -e 's/^host: //p')"
  bindgen="$(sed -n '/^name = "wasm-bindgen"$/{n;s/.*"\(.*\)"/\1/p;}' Cargo.lock)"
  if from_conda "trunk-$TRUNK_VERSION-binaryen-$BINARYEN_VERSION" trunk "trunk=$TRUNK_VERSION" "binaryen=$BINARYEN_VERSION"; then
    export TRUNK_OFFLINE=true
  else
    # This Trunk fetches the wasm-opt that Trunk.toml pins.
    use_tool trunk "$TRUNK_VERSION" \
      "https://github.com/trunk-rs/trunk/releases/download/v$TRUNK_VERSION/trunk-$platform.tar.gz" trunk
  fi
  # If it must be compiled, light optimisation and no TLS, which only its test runner uses, save minutes.
  CARGO_PROFILE_RELEASE_OPT_LEVEL=1 use_tool wasm-bindgen "$bindgen" \
    "https://github.com/wasm-bindgen/wasm-bindgen/releases/download/$bindgen/wasm-bindgen-$bindgen-$platform.tar.gz" \
    wasm-bindgen-cli --no-default-features
}

use_browser() {
  has npm || from_conda node-22 npm nodejs=22 ||
    fail "The browser tests need Node.js 20 or later, with npm: https://nodejs.org"
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci
  # Ubuntu has no Chromium package that Playwright can drive, and GitHub's machines come with Chrome.
  has chromium || CHROMIUM="${CHROMIUM:-$(command -v google-chrome || true)}"
  if [ -z "${CHROMIUM:-}" ] && ! has chromium; then
    apt_install chromium fonts-noto-cjk || npx playwright install chromium ||
      fail "Install Chromium, and set CHROMIUM to its path if it is not on PATH as 'chromium'."
  fi
  export CHROMIUM="${CHROMIUM:-$(command -v chromium || true)}"
}

# Puts the tools for the wheel on PATH, in an environment of their own. One of them needs Python 3.12.
use_python() {
  local requirements=tests/python/requirements.txt root
  root="$CACHE/python-tools-$(cksum <"$requirements" | cut -d' ' -f1)"
  if [ ! -f "$root/ready" ]; then
    python3 -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 12))' 2>/dev/null ||
      from_conda python-3.12 python3 python=3.12 ||
      fail "The wheel's tools need Python 3.12 or later, with venv: https://www.python.org"
    python3 -m venv --clear "$root"
    "$root/bin/pip" install --quiet --requirement "$requirements"
    touch "$root/ready"
  fi
  PATH="$root/bin:$PATH"
}

use_rust
use_web_tools
export PATH
# An offline Trunk does not let Cargo download crates either.
cargo fetch --quiet --locked
