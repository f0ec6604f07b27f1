"""--reference soft, its sizes and its cache, and the error by cause."""

import os
from pathlib import Path

import pytest

from program import raygauge, read_json, read_pfm, refusal, write_json

SOFT = ["--reference", "soft", "--size", "48x32"]
CAUSES = ["flip_shadows", "flip_reflections", "flip_occlusion"]


def set_radius(radius: object) -> None:
    scene = read_json("room.gltf")
    for light in scene["extensions"]["KHR_lights_punctual"]["lights"]:
        light["extras"] = {"radius": radius}
    write_json("room.gltf", scene)


def test_render_converges_and_caches_by_the_files_content(folder: Path) -> None:
    # The driver's own cache stays where it was, so that nothing is compiled again.
    cache = {"XDG_CACHE_HOME": str(folder / "cache"), "MESA_SHADER_CACHE_DIR": os.environ["XDG_CACHE_HOME"]}

    def render(output: str, *options: object) -> str:
        result = raygauge("render", "room.gltf", "-o", output, *SOFT, *options, env=os.environ | cache)
        assert "the soft reference (" in result.stdout and "warning" not in result.stderr
        return result.stderr

    assert "from the cache" not in render("flag.pfm", "--light-radius", 0.5)
    assert "from the cache" in render("again.pfm", "--light-radius", 0.5)
    assert "from the cache" not in render("default.pfm")
    set_radius(0.5)
    assert "from the cache" not in render("extras.pfm")
    assert read_pfm("flag.pfm") == read_pfm("again.pfm") == read_pfm("extras.pfm") != read_pfm("default.pfm")


def test_compare_reports_the_reference_and_the_causes() -> None:
    options = ["--techniques", "full-compute,full-compute+shadows=off", "--frames", 1, "--warmup", 0]
    sizes = ["--light-radius", 1, "--occlusion-radius", "inf", "--reference-samples", 2]
    result = raygauge("compare", "room.gltf", "-o", "out", *SOFT, *options, *sizes)
    assert "has not converged: after 2 samples" in result.stderr and "FLIP by cause" in result.stdout
    report = read_json("out/report.json")
    assert (report["reference"]["kind"], report["reference"]["samples"]) == ("soft", 2)
    assert report["reference"]["noise_flip"] >= 0.01 and report["settings"]["occlusion_radius"] == "inf"
    full, unshadowed = report["results"]
    assert full["flip"] > 0 and not full["is_reference"]
    assert unshadowed["flip_shadows"] > full["flip_shadows"] > 0
    assert [unshadowed[cause] for cause in CAUSES[1:]] == [full[cause] for cause in CAUSES[1:]]
    assert all(Path("out", each[cause + "_image"]).is_file() for each in report["results"] for cause in CAUSES)
    page = Path("out/report.html").read_text()
    assert all(words in page for words in ["What an error looks like", "Error by cause", "casts no shadows"])


@pytest.mark.parametrize("flag", ["--light-radius", "--sun-angle", "--occlusion-radius", "--reference-samples"])
def test_a_bad_size_is_refused_by_name(flag: str) -> None:
    for value in ["-1", "nan"] + ["inf"] * (flag != "--occlusion-radius"):
        assert f"{flag}: '{value}' is not" in refusal("render", "room.gltf", "-o", "out.png", *SOFT, f"{flag}={value}")


@pytest.mark.parametrize("radius", [-0.1, 1e39, "large"])
def test_a_bad_radius_in_a_file_is_refused_by_name(radius: object) -> None:
    set_radius(radius)
    message = refusal("render", "room.gltf", "-o", "out.png")
    assert "lights[0]" in message and "radius" in message


def test_a_light_may_have_extras_of_any_type() -> None:
    scene = read_json("room.gltf")
    scene["extensions"]["KHR_lights_punctual"]["lights"][0]["extras"] = "a note"
    write_json("room.gltf", scene)
    raygauge("info", "room.gltf")


def test_a_size_reaches_the_techniques_that_sample_it() -> None:
    technique = ["--technique", "full-compute+shadow-samples=1", "--size", "8x8"]
    printed = raygauge("render", "room.gltf", "-o", "out.png", *technique, "--light-radius", 1, "--occlusion-radius", 2).stderr
    assert "--light-radius" not in printed and "--occlusion-radius reaches none" in printed


def test_a_soft_option_without_effect_warns() -> None:
    printed = raygauge("render", "room.gltf", "-o", "out.png", *SOFT, "--technique", "full-compute", "--sun-angle", 5).stderr
    assert "--reference reaches nothing" in printed and "--sun-angle reaches none" in printed
