"""The tests import whichever strata is on the path, and compare it with the command in $STRATA."""

import os
import subprocess

import pytest


@pytest.fixture
def command():
    def run(*words, text=None):
        return subprocess.run([os.environ["STRATA"], *map(str, words)], input=text, check=True,
                              stdout=subprocess.PIPE, encoding="utf-8").stdout.splitlines()
    return run


@pytest.fixture
def definition(tmp_path):
    def write(text, name="puzzle.toml"):
        path = tmp_path / name
        path.write_text(text)
        return path
    return write
