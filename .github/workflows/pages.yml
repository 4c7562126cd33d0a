# Publishes the course on GitHub Pages, to run in each student's browser.
# To switch it on in a fork: under Settings, Pages, choose GitHub Actions as the source;
# then under Actions, choose this workflow and Run workflow. To publish again at every
# push, also add a repository variable PUBLISH_ON_PUSH with the value true.
name: Publish the course

on:
  workflow_dispatch:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    if: github.event_name == 'workflow_dispatch' || vars.PUBLISH_ON_PUSH == 'true'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install ".[lite]"
      - run: oandx refresh notebooks
      - run: oandx lite "$RUNNER_TEMP/site" --notebooks notebooks
      - name: Add pages to read without starting Python
        run: oandx site "$RUNNER_TEMP/site/read" --notebooks notebooks
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
