# The README's two commands on real Windows, macOS and Linux, and a comparison of their answers.
name: Platforms

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    name: ${{ matrix.system }}, Python ${{ matrix.python }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-24.04, python: "3.11" }
          - { system: ubuntu-24.04-arm, python: "3.12" }
          - { system: windows-2025, python: "3.14" }
          - { system: macos-15, python: "3.14" }
          # Numba has no wheels for a later Python on Intel Macs.
          - { system: macos-15-intel, python: "3.13" }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Install the libraries that Qt links to
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes libegl1 libgl1 libxkbcommon0 libdbus-1-3 libfontconfig1 fonts-dejavu-core
      - name: Install lifelab and take a census
        run: python lab.py census
      - name: Run a census, a store, a run and a search
        run: .ci/answers answers "$PWD/.venv/${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}/python"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: answers
      - name: Run the tests
        run: python lab.py test

  compare:
    name: Every system gives the same answers
    needs: test
    # The answers are uploaded before the tests run, so a failed test need not hide a difference.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/download-artifact@v5
      - name: Compare each with Linux on x86-64
        run: |
          for system in ubuntu-24.04-arm windows-2025 macos-15 macos-15-intel; do
            diff --recursive ubuntu-24.04 "$system"
          done
