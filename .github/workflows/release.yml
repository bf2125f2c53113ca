# Builds the wheel and the Windows download, and tries them and the launchers on the real systems.
# A version tag also makes a draft release. This workflow has not yet been run on GitHub.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/check-wheels
      - run: uv build --wheel --out-dir dist
      - run: .ci/build-windows "$RUNNER_TEMP/built" && mv "$RUNNER_TEMP"/built/*.zip dist
      - run: uv tool run --from dist/*.whl referee demo --json >dist/events
      - uses: actions/upload-artifact@v4
        with: { name: dist, path: dist }

  download:
    needs: build
    runs-on: windows-latest
    timeout-minutes: 30
    env:
      PYTHONPATH: ${{ github.workspace }}\.tools
      DEMO_EVENTS: ${{ github.workspace }}\dist\events
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v6
      - uses: actions/download-artifact@v5
        with: { name: dist, path: dist }
      - run: Expand-Archive dist/*.zip "$env:RUNNER_TEMP/Zoë's downloads (1)"
        shell: pwsh
      - run: uv pip install --target .tools --python-version 3.12 pytest psutil pypdfium2
      - name: Use it as a parent would
        run: |
          rm -r referee # so that the tests import the download's
          "$RUNNER_TEMP"/*downloads*/Referee/program/python.exe -m pytest .ci/windows/test_download.py

  wheel-and-launcher:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, windows-11-arm, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with: { path: "Zoë's referee (1)" }
      - uses: actions/setup-python@v6
        with: { python-version: "3.13" }
      - uses: actions/download-artifact@v5
        with: { name: dist, path: dist }
      - name: The wheel
        run: python -m pip install dist/*.whl && referee doctor && referee demo --json >from-wheel
      - name: The launcher, fetching its own Python
        if: runner.os == 'macOS'
        run: ./*referee*/"Start on a Mac.command" demo --json >from-launcher
      - name: The launcher, fetching its own Python
        if: runner.os == 'Windows'
        shell: pwsh
        run: '& (Get-Item "*referee*/Start on Windows.bat") demo --json >from-launcher'
      - name: Both give the same hands and winners as Linux
        shell: python
        run: |
          import json

          def calls(name):
              events = map(json.loads, open(name))
              return [(each["hands"], each["winner"]) for each in events if each["event"] == "turn"]

          assert calls("from-wheel") == calls("from-launcher") == calls("dist/events") != []
      - name: The tests that need no other program
        run: cd ./*referee*/ && sed '/^#/d' .ci/windows/suite.txt | tr -d '\r' | xargs python run.py test

  draft:
    if: github.ref_type == 'tag'
    needs: [download, wheel-and-launcher]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with: { name: dist, path: dist }
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" dist/*.whl dist/*.zip
        env:
          GH_TOKEN: ${{ github.token }}
