"""Overrides, techniques that a config file names, and what the reference is drawn with."""

import csv
import json
from pathlib import Path

import pytest

from program import raygauge, read_json, refusal

TINY = ["--size", "24x16"]
COMPARE = ["compare", "room.gltf", "-o", "out", *TINY, "--frames", 1, "--warmup", 0]
RENDER = ["render", "room.gltf", "-o", "out.png", *TINY]
LOW = '[technique.low]\npreset = "hybrid-compute"\nshadows = "maps"\nshadow_memory = 1\n'


def config(text):
    Path("options.toml").write_text(text)
    return ["--config", "options.toml"]


def results():
    return {result["technique"]: result for result in read_json("out/report.json")["results"]}


def test_each_technique_is_reported_as_given_with_its_settings():
    unshadowed, twin = "full-compute+bounces=1+shadows=off", "full-compute+shadows=off+bounces=1"
    run = raygauge(*COMPARE, *config(LOW), "--bounces", 5, "--techniques", f"full-compute,{unshadowed},low,{twin}")
    assert list(results()) == ["full-compute", unshadowed, "low"]
    assert f"{twin} is the same technique as {unshadowed}" in run.stderr

    def setting(key):
        return [result["settings"][key] for result in results().values()]

    assert setting("first_hit") == ["rays", "rays", "deferred"]
    assert setting("shadows") == ["rays", "off", "maps"]
    assert setting("bounces") == [5, 1, 5]
    assert [result["is_reference"] for result in results().values()] == [True, False, False]
    assert [result["light_buffers"] for result in results().values()] == [2, 0, 0]
    with open("out/report.csv", newline="") as stream:
        assert [row["shadows"] for row in csv.DictReader(stream)] == setting("shadows")
    for text in run.stdout, Path("out/report.html").read_text():
        assert "full-compute is the reference itself" in text
        assert "Light buffers of full-compute: for 2 of the lights" in text
        assert "low stands for hybrid-compute+shadows=maps+shadow-memory=1" in text


def test_the_report_says_when_it_grades_against_edited_lights():
    assert "edited lights (--range-scale 0.5)" in raygauge(*COMPARE, "--techniques", "full-compute", "--range-scale", 0.5).stdout
    assert read_json("out/report.json")["light_edits"] == ["--range-scale 0.5"]
    assert "edited" not in raygauge(*COMPARE, "--techniques", "full-compute+range-scale=0.5").stdout


def test_soak_and_shaders_take_a_named_technique():
    raygauge("soak", "room.gltf", "-o", "out", *TINY, *config(LOW), "--technique", "low", "--loops", 1, "--loop-seconds", 0.01)
    soak = read_json("out/soak.json")
    assert (soak["technique"], soak["technique_settings"]["shadows"]) == ("low", "maps")
    printed = raygauge("shaders", "room.gltf", *TINY, *config(LOW), "--techniques", "low+bounces=2", "--json").stdout
    [result] = json.loads(printed)["results"]
    assert (result["technique"], result["settings"]["bounces"]) == ("low+bounces=2", 2)


@pytest.mark.parametrize(
    "options, warning",
    [
        (["--probes", 2], "--probes reaches none of this command's techniques"),
        (["--reflections", "probes"], "write +reflections=probes after a technique"),
        (["--technique", "full-compute+bounces=1", "--bounces", 2], "an override takes its place"),
        (["--technique", "full-compute+gbuffer=packed"], "gbuffer does not reach full-compute+gbuffer=packed"),
        (["--technique", "full-compute+bounces=1", "--light-budget", 2], None),
    ],
)
def test_an_option_without_effect_warns(options, warning):
    printed = raygauge(*RENDER, *options).stderr
    assert warning in printed if warning else "warning" not in printed


@pytest.mark.parametrize(
    "text, message",
    [
        (LOW + 'reflections = "shiny"', "options.toml:5: reflections: 'shiny' is not one of rays, probes"),
        (LOW + 'size = "9x9"', "options.toml:5: size: 'size' is not a rendering option; choose from first-hit"),
        (LOW + "shadow-memory = 2", "given twice"),
        ("\n[technique.low]\nbounces = 1", "options.toml:2: [technique.low]: it needs a preset"),
        ('[technique.low]\npreset = "fast"', "options.toml:2: preset: there is no technique 'fast'"),
        ('[technique.hybrid]\npreset = "full-query"', "options.toml:1: [technique.hybrid]: 'hybrid' already names"),
        ('[technique.low]\npreset = "cubemap-vulkan"\nshadows = "rays"', "[technique.low]: cubemap-vulkan traces no rays"),
        ('[technique]\npreset = "full-query"', "a technique needs a name"),
        ('technique = "low"\n' + LOW, "under its command's heading"),
    ],
)
def test_a_bad_named_technique_is_refused_by_line(text, message):
    assert message in refusal(*RENDER, *config(text))


@pytest.mark.parametrize(
    "technique, message",
    [
        ("hybrid-compute+shadows=soft", "--technique: hybrid-compute+shadows=soft: at '+shadows=soft'"),
        ("hybrid-pipeline+first-hit=forward", "try hybrid-query+first-hit=forward"),
        ("cubemap-vulkan+probes=64+probe-size=4096", "lower probes or probe-size"),
    ],
)
def test_a_bad_spelling_is_bad_usage(technique, message):
    assert message in refusal(*RENDER, "--technique", technique)


def test_attachment_bytes_are_those_of_the_images_that_a_frame_moves():
    film, visibility = 16, 8
    bytes_a_pixel = {  # loaded and stored. Depth never leaves its pass.
        "full-compute": (0, film),
        "full-compute+film=rgba16f": (0, 8),
        "full-compute+stage=fragment+film=r11g11b10f": (0, 4),
        "hybrid-compute": (visibility, visibility + film),
        "hybrid-compute+first-hit=forward": (0, film),
    }
    without_beams = ["--disable", "reconvergence"]  # whose first hits leave a visibility buffer too
    raygauge(*COMPARE, *without_beams, "--no-images", "--stage", "compute", "--film", "rgba32f",
             "--techniques", ",".join(bytes_a_pixel))
    for technique, (loaded, stored) in bytes_a_pixel.items():
        assert results()[technique]["attachment_bytes"] == {"loaded": 24 * 16 * loaded, "stored": 24 * 16 * stored}


def test_techniques_that_do_not_fit_together_are_timed_in_batches():
    def run(*options, status=0):
        atlases = ",".join(f"shadowmap-compute+shadow-memory={size}" for size in (32, 33))
        return raygauge(*COMPARE, "--no-images", "--techniques", atlases, *options, status=status)

    assert "batches" not in run().stdout
    alone = max(result["gpu_bytes"] for result in results().values()) // 2**20
    assert "timed in batches" in run("--memory-limit", alone + 8).stdout
    assert [result["batch"] for result in results().values()] == [0, 1]
    assert "memory" in run("--memory-limit", 1, status=3).stderr
