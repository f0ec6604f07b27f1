"""Exit statuses and messages for what cannot be done."""

import json
import os
import re
import resource
import signal
from pathlib import Path

import pytest

from program import ROOT, SMALL, raygauge, refusal

RENDER = ["render", "room.gltf", "-o", "out.png"]


def test_the_manual_has_every_command_and_option():
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    commands = re.findall(r"^  ([a-z-]+) ", raygauge("--help").stdout.partition("Subcommands:")[2], re.MULTILINE)
    assert {"devices", "render", "compare", "study", "soak", "fit-lights", "flip", "diff"} <= set(commands)
    for command in commands:
        assert f"raygauge {command}" in manual
        for option in set(re.findall(r"--[a-z-]+", raygauge(command, "--help").stdout)) - {"--output"}:
            assert re.search(option + r"(?![a-z-])", manual), f"{command} {option}"


def test_the_help_sets_each_override_apart_from_its_description():
    footer = raygauge("compare", "--help").stdout.partition("and so are these:\n")[2]
    rows = re.findall(r"^  \+\S+\s+(?=[A-Z])", footer, re.MULTILINE)
    assert len(rows) == footer.count("  +") > 0
    assert {len(row.rpartition("\n")[2]) for row in rows} == {42}


@pytest.mark.parametrize(
    "arguments, message",
    [
        ([], "name a command"),
        (["draw"], "draw"),
        (["render", "room.gltf"], "render needs --output"),
        (["render", "-o", "out.png"], "SCENE"),
        (["render", "absent.glb", "-o", "out.png"], "absent.glb: there is no such file"),
        (["render", "builtin:attic", "-o", "out.png"], "choose builtin:hall, builtin:arena or builtin:mirror"),
        (["render", "room.gltf", "-o", "out.jpg"], "must end in .png or .exr or .pfm"),
        (["render", "room.gltf", "-o", "room.gltf/out.png"], "room.gltf is not a folder"),
        (["compare", "room.gltf", "-o", "room.gltf"], "room.gltf is not a folder"),
        (["compare", "room.gltf", "-o", "out", "--techniques", "full,best"], "'best'"),
        (["compare", "room.gltf", "-o", "out", "--frames", "0"], "--frames: '0' is not a whole number from 1"),
        (["compare", "room.gltf", "-o", "out", "--budget-ms", "16,7"], "--budget-ms: '16,7' is not a number"),
        (["study", "speed", "-o", "out"], "'speed' is not one of triangles, tracers"),
        (["soak", "room.gltf", "-o", "out", "--loop-seconds", "0"], "'0' is not a number above 0"),
        (["fit-lights", "room.gltf", "-o", "out.glb"], "needs --max-flip"),
        (["fit-lights", "room.gltf", "-o", "./room.gltf", "--max-flip", "0.05"], "it is the input"),
        (["fit-lights", "builtin:hall", "-o", "out.glb", "--max-flip", "0.05"], "of a .gltf or .glb file"),
        (["flip", "room.gltf", "room.gltf"], "room.gltf: "),
        ([*RENDER, "--colour"], "--colour"),
        ([*RENDER, "--size", "640"], "--size: '640' is not a size"),
        ([*RENDER, "--size", "99999x10"], "from 1 to 16384"),
        ([*RENDER, "--bounces", "-1"], "from 0 to 64"),
        ([*RENDER, "--exposure", "nan"], "'nan' is not a number"),
        ([*RENDER, "--eye", "1,2"], "three numbers"),
        ([*RENDER, "--eye", "1,2,3", "--target", "1,2,3"], "target"),
        ([*RENDER, "--camera", "front"], 'no camera "front"; it has 0 "side", 1 "top"'),
        ([*RENDER, "--animation", "walk"], "slide"),
        ([*RENDER, "--mirror", "wall"], "wall"),
        ([*RENDER, "--sky", "absent.hdr"], "absent.hdr"),
        ([*RENDER, "--sky", "1,-1,1"], "negative"),
        ([*RENDER, "--plateau", "1.5,0.8,0.2"], "alpha"),
        ([*RENDER, "--alpha-test", "some"], "one of exact, primary, off"),
        ([*RENDER, "--triangles", "100"], "belong to builtin:mirror"),
        ([*RENDER, "--sequence", "2..1"], "ends before it begins"),
        ([*RENDER, "--sequence", "0...2"], "not a span of seconds"),
        ([*RENDER, "--sequence", "0..1e6"], "the limit is 100000"),
        ([*RENDER, "--device", "no such make"], "no such make"),
    ],
)
def test_bad_usage_names_the_cause(arguments, message):
    assert message in refusal(*arguments)


def test_a_damaged_scene_is_named():
    Path("cut.gltf").write_text(Path("room.gltf").read_text()[:200])
    assert "cut.gltf: " in refusal("compare", "cut.gltf", "-o", "out")


def test_a_missing_technique_is_refused_not_replaced():
    assert "disabled" in refusal(*RENDER, "--technique", "full-query", "--disable", "query", status=3)
    lacking = ["--techniques", "query,pipeline", "--disable", "pipeline,query"]
    assert "hybrid-pipeline" in refusal("compare", "room.gltf", "-o", "out", *lacking, status=3)


def test_no_driver():
    without = {**os.environ, "VK_DRIVER_FILES": "absent.json", "VK_ICD_FILENAMES": "absent.json"}
    assert "Vulkan" in refusal(*RENDER, env=without, status=3)


def test_a_failed_write_keeps_the_old_file():
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50))

    raygauge(*RENDER, *SMALL)
    Path("map.png").write_text("the old map")
    assert "cannot write map.png" in refusal("flip", "out.png", "out.png", "-o", "map.png", preexec_fn=limit_file_size)


def test_a_render_does_not_replace_its_sky():
    raygauge("render", "room.gltf", "-o", "sky.exr", "--size", "32x16")
    assert "it is the input" in refusal("render", "room.gltf", "-o", "sky.exr", "--sky", "sky.exr")


def test_devices_accounts_for_all_eleven_techniques():
    devices = json.loads(raygauge("devices", "--json", "--disable", "query").stdout)
    device = next(each for each in devices if each["unusable"] is None)
    skipped = {each["technique"] for each in device["skipped"]}
    assert len(skipped | set(device["techniques"])) == 11
    assert "full-compute" in device["techniques"] and "hybrid-query" in skipped
    assert device["name"] in raygauge("devices").stdout


def test_shaders_builds_what_the_device_has():
    options = ["--techniques", "full-compute,full-query", "--disable", "query", "--json"]
    report = json.loads(raygauge("shaders", "room.gltf", *SMALL, *options).stdout)
    assert [each["technique"] for each in report["results"]] == ["full-compute"]
    assert [each["technique"] for each in report["skipped"]] == ["full-query"]
