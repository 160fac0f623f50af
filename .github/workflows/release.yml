# Builds the crates' packages, the wheels and the binaries, and keeps them with the workflow's run. It publishes nothing.
name: Build wheels and binaries
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
jobs:
  crates:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: cargo package --workspace --exclude vitalscope-python --locked
      - uses: actions/upload-artifact@v6
        with:
          name: crates
          path: target/package/*.crate
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: scripts/build --install
      - uses: actions/upload-artifact@v6
        with:
          name: site
          path: dist
  build:
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, suffix: .exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: site
          path: dist
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: cp -R dist python/vitalscope/site
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: 2_28
          args: --release --out wheels
      - name: Install the wheel, and score a run with it
        run: |
          python -m pip install --no-index wheels/*.whl
          vitalscope score --questions tests/fixtures/bank.jsonl tests/fixtures/run.jsonl --fail-under 75
      - run: cargo build --release --locked --features site --package vitalscope
      # An archive keeps the permission to run.
      - run: tar -czf vitalscope-${{ matrix.target }}.tar.gz LICENSE -C target/release vitalscope${{ matrix.suffix }}
      - uses: actions/upload-artifact@v6
        with:
          name: vitalscope-${{ matrix.target }}
          path: |
            wheels/*.whl
            vitalscope-*.tar.gz
