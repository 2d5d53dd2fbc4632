name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/cubetile
            ~/.cache/ccache
          key: tools-${{ github.sha }}
          restore-keys: tools-
      - run: bash .ci/run
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  publish:
    if: github.ref == 'refs/heads/main'
    needs: test
    runs-on: ubuntu-24.04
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
