name: Check and publish the site
on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/vitalscope
            target
          key: site-${{ hashFiles('Cargo.lock', 'scripts/toolchain.sh') }}
      # This builds dist/, and tests that very build.
      - run: .ci/run
      - uses: actions/upload-pages-artifact@v4
        with:
          path: dist
  publish:
    if: github.event_name != 'pull_request'
    needs: check
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
