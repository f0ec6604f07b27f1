"""No input is replaced, no finished run is lost, no folder mixes two runs, and names stay text on a terminal."""

import base64
import json
import os
import re
import shutil
from pathlib import Path

import pytest

from program import contents, interrupt, raygauge, read_json, refusal, write_json

TINY = ["--size", "24x16"]
BRIEF = [*TINY, "--frames", 1, "--warmup", 0]
COMPARE = ["compare", "room.gltf", "-o", "out", *TINY, "--warmup", 0]
SEQUENCE = ["render", "room.gltf", "-o", "out/walk.pfm", "--size", "2x2", "--fps", 1]
PICTURE = Path(__file__).parent / "written_by_0.1.0/compare/reference.png"


def names(folder="out"):
    return sorted(file.name for file in Path(folder).iterdir())


def write_chair(texture, library="chair.mtl"):
    """An OBJ file with a material library and a texture."""
    Path("out").mkdir(exist_ok=True)
    Path("chair.obj").write_text(f"mtllib {library}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl wood\nf 1/1 2/1 3/1\n")
    Path(library).write_text(f"newmtl wood\nmap_Kd {texture}\n")
    shutil.copy(PICTURE, texture)


@pytest.mark.parametrize(
    "texture, arguments",
    [
        ("chair.png", ["render", "chair.obj", "-o", "chair.png"]),
        ("chair-0001.png", ["render", "chair.obj", "-o", "chair.png", "--sequence", "0..1"]),
        ("chair.png", ["render", "builtin:mirror", "--model", "chair.obj", "-o", "./out/../chair.png"]),
        ("out/reference.png", ["compare", "chair.obj", "-o", "out"]),
        ("out/full-compute-flip.png", ["compare", "chair.obj", "-o", "out"]),
        ("out/reference.png", ["compare", "room.gltf", "--sky", "out/reference.png", "-o", "out"]),
        ("chair.png", ["flip", PICTURE, "chair.png", "-o", "chair.png"]),
    ],
)
def test_no_output_replaces_a_picture_that_was_read(texture, arguments):
    write_chair(texture)
    message = refusal(*arguments)
    assert f"it is the input {texture}" in message and "Setting up" not in message


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_no_output_replaces_an_input_by_another_name(link):
    write_chair("chair.png")
    link("chair.png", "link.png")
    assert "cannot write link.png: it is the input chair.png" in refusal("render", "chair.obj", "-o", "link.png")


def test_no_output_replaces_a_library_a_buffer_a_config_or_a_report(comparison):
    write_chair("chair.png", "out/soak.csv")
    assert "it is the input" in refusal("soak", "chair.obj", "-o", "out")

    scene = read_json("room.gltf")
    Path("data.glb").write_bytes(base64.b64decode(scene["buffers"][0]["uri"].partition(",")[2]))
    scene["buffers"][0]["uri"] = "data.glb"
    assert "it is the input" in refusal("fit-lights", write_json("parted.gltf", scene), "-o", "data.glb", "--max-flip", 0.05)

    Path("out/anyhit-time.svg").write_text("frames = 1")
    assert "it is the input" in refusal("study", "anyhit", "room.gltf", "-o", "out", "--config", "out/anyhit-time.svg")

    shutil.copy(comparison / "report.json", "out/report.csv")
    assert "it is the input" in refusal("report", "out/report.csv", "-o", "out")


def test_a_new_comparison_removes_the_last_ones_pictures_and_no_others():
    raygauge(*COMPARE, "--frames", 1, "--techniques", "full-compute,full-compute+bounces=1,full-compute+bounces=2")
    Path("out/full-compute+bounces=1-flip.png").rename("out/kept.png")
    with open("out/full-compute+bounces=2.png", "ab") as edited:
        edited.write(b"my notes")
    shutil.copy(PICTURE, "out/hybrid-compute.png")
    sky = "full-compute+bounces=1.png"
    raygauge(*COMPARE, "--frames", 1, "--techniques", "full-compute", "--no-images", "--sky", f"out/{sky}")
    assert names() == [sky, "full-compute+bounces=2.png", "hybrid-compute.png", "kept.png", "report.csv", "report.html", "report.json"]


def test_the_pictures_that_an_unmarked_report_names_go_too():
    Path("out").mkdir()
    for name in "full-compute.png", "shadowmap-compute.png", "mine.png":
        shutil.copyfile(PICTURE, f"out/{name}")
    shutil.copyfile(PICTURE.with_name("report.json"), "out/report.json")
    os.utime("out/full-compute.png", (0, 0))  # not written with that report
    raygauge(*COMPARE, "--frames", 1, "--techniques", "full-compute", "--no-images")
    assert [name for name in names() if name.endswith(".png")] == ["full-compute.png", "mine.png"]


def test_a_shorter_sequence_removes_the_frames_of_a_longer_one():
    raygauge(*SEQUENCE, "--sequence", "0..4")
    if not os.listxattr("out/walk-0000.pfm"):
        pytest.skip("this file system keeps no extended attributes")
    Path("out/walk-0003.pfm").write_text("painted over")
    run = raygauge(*SEQUENCE, "--sequence", "0..2")
    assert names() == ["walk-0000.pfm", "walk-0001.pfm", "walk-0003.pfm"]
    assert len(run.stdout.splitlines()) == 2 and "numbered like its frames (1)" in run.stderr


def test_an_interrupted_sequence_leaves_the_last_one_whole():
    raygauge(*SEQUENCE, "--sequence", "1..3")
    before = contents()
    interrupt(*SEQUENCE, "--sequence", "0..10000", at="Rendered frame 2 ")
    assert before.items() <= contents().items()
    assert names() == ["unfinished", "walk-0000.pfm", "walk-0001.pfm"] and len(names("out/unfinished")) >= 2


def test_ctrl_c_never_costs_a_finished_report():
    raygauge(*COMPARE, "--frames", 2, "--techniques", "full-compute")
    before = contents()
    endless = [*COMPARE, "--frames", 100_000, "--techniques", "full-compute"]
    interrupt(*endless, "--warmup", 100_000, at="Setting up 1")
    assert contents() == before

    interrupt(*endless, at="Timing round 1")
    assert before.items() <= contents().items() and read_json("out/unfinished/report.json")["interrupted"]
    raygauge(*COMPARE, "--frames", 1, "--techniques", "full-compute")
    assert "unfinished" not in names()


def test_an_interrupted_soak_leaves_a_finished_one():
    soak = ["soak", "room.gltf", "-o", "out", *TINY, "--loop-seconds", 0.01]
    raygauge(*soak, "--loops", 2)
    before = contents()
    interrupt(*soak, "--loops", 10_000, at="Loop 2 of")
    assert before.items() <= contents().items() and read_json("out/unfinished/soak.json")["loops"]
    raygauge(*soak, "--loops", 3)
    assert names() == ["soak.csv", "soak.html", "soak.json"] and len(read_json("out/soak.json")["loops"]) == 3


def test_a_page_that_cannot_be_written_leaves_the_old_csv(comparison):
    Path("out/report.html").mkdir(parents=True)
    Path("out/report.csv").write_text("the old table")
    assert "cannot write out/report.html" in refusal("report", comparison, "-o", "out")


def test_control_characters_in_names_stay_text():
    name = "a\x1b[2J\x07\r\nwarning: forged\x9b\u202e"
    escaped = r"a\u001b[2J\u0007\u000d\u000awarning: forged\u009b\u202e"
    scene = read_json("room.gltf")
    scene["extensionsUsed"].append(name)
    scene["nodes"][2]["name"] = name
    file = write_json(name + ".gltf", scene)
    Path("names.toml").write_text(f'[technique.{json.dumps(name)}]\npreset = "full-compute"')
    named = ["--config", "names.toml", "--techniques", name]

    compared = raygauge("compare", file, "-o", "out", *BRIEF, *named)
    listed = raygauge("shaders", file, *TINY, *named, "--json").stdout
    refused = refusal("render", file, "-o", "out.png", "--camera", "front")
    for printed in compared.stdout, compared.stderr, listed, refused, raygauge("diff", "out", "out").stdout:
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]|^warning: forged", printed, re.MULTILINE)
    assert escaped in compared.stdout and escaped in compared.stderr and f'0 "{escaped}"' in refused
    assert json.loads(listed)["scene"]["name"] == read_json("out/report.json")["scene"]["name"] == name
