name: Check and publish the site
on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  # Each week, so that the pack follows the Hub.
  schedule:
    - cron: "17 4 * * 1"
permissions:
  contents: read
  pages: read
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
      # Only the preview of a shared link needs the site's address.
      - id: pages
        uses: actions/configure-pages@v6
        continue-on-error: true
      - run: .ci/run
      - name: Build the release, and test the very files that are published
        if: github.event_name != 'pull_request'
        run: |
          scripts/build
          CHROMIUM="$(command -v google-chrome)" npx playwright test --project=site
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
      - if: github.event_name != 'pull_request'
        uses: actions/cache@v5
        with:
          path: pack
          key: pack-${{ github.run_id }}
          restore-keys: pack-
      # A pack that is stale, partial or absent is safe to publish: the site then turns to the Hub.
      - if: github.event_name != 'pull_request'
        run: target/debug/vitalscope pack pack
        continue-on-error: true
        timeout-minutes: 45
      - run: "[ ! -d pack ] || cp -r pack dist/"
      - uses: actions/upload-pages-artifact@v5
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
        uses: actions/deploy-pages@v5
