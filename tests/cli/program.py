"""Runs the program as a user would, and reads what it writes."""

import array
import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("RAYGAUGE", ROOT / "build/default/raygauge")).resolve()
SHARED = Path(os.environ.get("RAYGAUGE_SHARED", ROOT.parent / "shared")).resolve()
# Pipeline caches stay in the build folder, where they also speed up the next run.
os.environ["XDG_CACHE_HOME"] = str(PROGRAM.parent / "test-cache")

SMALL = ["--size", "48x32", "--shadow-memory", 1]

needs_shared_data = pytest.mark.skipif(not (SHARED / "scenes").exists(), reason=f"needs the scenes in {SHARED}")
slow = pytest.mark.skipif("RAYGAUGE_ALL_TESTS" not in os.environ, reason="slow; ./test.sh --all runs it")


def raygauge(*arguments, status=0, **options):
    result = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, **options)
    assert result.returncode == status, result.stdout + result.stderr
    return result


def refusal(*arguments, status=2, **options):
    """The message of a run that must fail, print no result and leave the folder as it was."""
    before = contents()
    result = raygauge(*arguments, status=status, **options)
    assert result.stdout == ""
    assert contents() == before
    return result.stderr


def interrupt(*arguments, at):
    """Presses Ctrl-C once the progress mentions `at`, and returns what was printed."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([PROGRAM, *map(str, arguments)], text=True, **pipes) as process:
        assert any(at in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        printed, _ = process.communicate()
    assert process.returncode == 130
    return printed


def contents():
    return {file: file.is_file() and file.read_bytes() for file in Path().rglob("*")}


def read_json(file):
    return json.loads(Path(file).read_text())


def write_json(file, value):
    Path(file).write_text(json.dumps(value))
    return file


def read_pfm(file):
    """The red channel, as rows from the top."""
    _, size, _, data = Path(file).read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    red = array.array("f", data)[::3]
    return [red[row * width : (row + 1) * width].tolist() for row in reversed(range(height))]


def flip(reference, test):
    return float(raygauge("flip", reference, test).stdout.split()[-1])
