name: tests
on: [push, pull_request]
permissions:
  contents: read
jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: sudo apt-get update && sudo apt-get install -y caddy
      - run: .ci/run
  teachers-laptops:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, python: .venv/Scripts/python }
          - { os: macos-latest, python: .venv/bin/python }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python start.py test --quick
      - run: ${{ matrix.python }} -m tests.platforms.evening
      - run: python start.py test tests/browser/test_walk_teacher.py tests/browser/test_walk_designer.py
