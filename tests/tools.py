"""Finds the programs that some tests need."""

import os
import shutil

import pytest


def missing(what, hint):
    """Skips for a user, and fails in CI, where everything must run."""
    message = f"{what} is missing. Get it with: {hint}"
    if os.environ.get("CI"):
        pytest.fail(message, pytrace=False)
    pytest.skip(message)


def need(program, hint):
    return shutil.which(program) or missing(program, hint)
