"""Each test runs in an empty folder of its own, with the room of room.py in it as room.gltf."""

import pytest

from program import SMALL, raygauge
from room import write_room


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_room(tmp_path / "room.gltf")
    return tmp_path


@pytest.fixture(scope="session")
def comparison(tmp_path_factory):
    """The folder that one run of compare wrote. Tests only read it."""
    folder = tmp_path_factory.mktemp("comparison")
    write_room(folder / "room.gltf")
    options = ["--techniques", "full-compute,shadowmap-compute,hybrid-query", "--disable", "query"]
    timing = ["--frames", 6, "--warmup", 1, "--budget-ms", 1e6]
    raygauge("compare", folder / "room.gltf", "-o", folder / "out", *SMALL, *options, *timing)
    return folder / "out"
