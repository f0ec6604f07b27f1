"""info, --views, tune and compare --baseline."""

import json
from pathlib import Path

import pytest

from program import SHARED, SMALL, interrupt, needs_shared_data, raygauge, read_json, refusal, write_json

QUICK = [*SMALL, "--techniques", "full-compute", "--frames", 3, "--warmup", 0]
# Few pipelines, as each takes a software driver seconds to compile.
FIXED = ["tracer=compute", "first-hit=rays", "shadows=rays", "stage=compute", "film=rgba32f", "light-culling=grid"]
TUNE = ["tune", "room.gltf", "-o", "out", "--size", "48x32", *(word for each in FIXED for word in ("--fix", each))]


def test_info_needs_no_driver():
    scene = read_json("room.gltf")
    scene["extensionsUsed"].append("EXT_unknown")
    write_json("room.gltf", scene)
    info = json.loads(raygauge("info", "room.gltf", "--json", env={"VK_DRIVER_FILES": "none"}).stdout)
    assert info["bounds"] == {"min": [-5, 0, -5], "max": [5, 0.5, 5]} and info["triangles"] == 4
    assert [camera["name"] for camera in info["cameras"]] == ["side", "top"] and len(info["lights"]) == 2
    assert info["animations"] == [{"name": "slide", "seconds": 2}] and info["ignored_extensions"] == ["EXT_unknown"]
    assert len(info["views"]) == 4 and "auto-4" in raygauge("info", "room.gltf").stdout


@pytest.mark.parametrize("name", ["hall", "arena", "mirror"])
def test_each_built_in_scene_opens(name):
    assert json.loads(raygauge("info", f"builtin:{name}", "--json").stdout)["animations"]


@needs_shared_data
def test_the_automatic_views_of_sponza_are_on_its_floors():
    info = json.loads(raygauge("info", SHARED / "scenes/sponza/sponza.gltf", "--json").stdout)
    (left, _, back), (right, top, front) = info["bounds"]["min"], info["bounds"]["max"]
    for x, y, z in (view["eye"] for view in info["views"]):
        assert 0.8 * left < x < 0.8 * right and 0.7 * back < z < 0.7 * front and 1 < y < top / 2


def test_views_are_cameras_automatic_ones_or_those_of_a_config_file():
    Path("views.toml").write_text("[viewpoint.low]\neye = [0, 1, 3]\ntarget = [0, 0, 2]\nfov = 40\n")
    raygauge("compare", "room.gltf", "-o", "out", *QUICK, "--config", "views.toml", "--views", "all,auto-2,top")
    report = read_json("out/report.json")
    views = report["results"][0]["views"]
    assert [view["name"] for view in views] == ["side", "top", "low", "auto-2"]
    assert report["views"][2]["eye"] == [0, 1, 3] and all(Path("out", view["image"]).exists() for view in views)

    assert '"side"' in refusal("compare", "room.gltf", "-o", "new", *QUICK, "--views", "hall")
    assert "--eye" in refusal("compare", "room.gltf", "-o", "new", "--views", "all", "--camera", "top")
    Path("views.toml").write_text("[viewpoint.low]\neye = [0, 1]\ntarget = [0, 0, 2]\n")
    assert "views.toml:2: eye" in refusal("compare", "room.gltf", "-o", "new", "--config", "views.toml")


def test_a_typed_way_to_view_displaces_that_of_a_config_file():
    for key, typed, names in ('camera = "top"', ["--views", "side"], ["side"]), ('views = "all"', ["--camera", 1], [None]):
        Path("view.toml").write_text(key)
        raygauge("compare", "room.gltf", "-o", "out", *QUICK, "--no-images", "--config", "view.toml", *typed)
        assert [view["name"] for view in read_json("out/report.json")["views"]] == names


def test_a_comparison_says_what_it_invented():
    Path("triangle.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    printed = raygauge("compare", "triangle.obj", "-o", "out", *QUICK, "--no-images").stderr
    for words in "invented one", "invented a sun", "of the picture is sky":
        assert words in printed and words in " ".join(read_json("out/report.json")["warnings"])


def test_tuned_techniques_work_as_a_config_file():
    raygauge(*TUNE, "--budget-ms", "0.00001,5000.5", "--minutes", 0.05, "--reference-samples", 4)
    tuned = read_json("out/tune.json")
    impossible, easy = tuned["tiers"]
    assert impossible["technique"] is None and impossible["fastest"]["technique"] == tuned["front"][0]["technique"]
    assert easy["technique"] == tuned["front"][-1]["technique"] and tuned["tried"] >= 1
    assert tuned["reference"]["kind"] == "soft" and [view["name"] for view in tuned["views"]] == ["side", "top"]
    assert "reflections" in tuned["idle"] and "Nothing fits" in Path("out/tune.html").read_text()

    again = ["--size", "48x32", "--frames", 1, "--views", "all", "--reference", "soft", "--reference-samples", 4]
    raygauge("compare", "room.gltf", "-o", "again", "--config", "out/tuned.toml", *again)
    (result,) = read_json("again/report.json")["results"]
    assert (result["technique"], result["spelling"]) == ("5000.5ms", easy["technique"])
    assert result["flip"] == pytest.approx(easy["flip"], abs=1e-6)


def test_ctrl_c_saves_the_best_so_far():
    interrupt(*TUNE, "--reference", "sharp", "--budget-ms", 1e6, at="2 tried")
    tuned = read_json("out/tune.json")
    assert tuned["interrupted"] and not tuned["confirmed"] and tuned["tiers"][0]["technique"]


@pytest.mark.parametrize(
    "options, cause",
    [
        (["--budget-ms", "4,0"], "--budget-ms"),
        (["--minutes", "nan"], "--minutes"),
        (["--fix", "colour=red"], "not a rendering option"),
        (["--fix", "bounces=1", "--bounces", 2], "two values"),
    ],
)
def test_tune_refuses(options, cause):
    assert cause in refusal(*TUNE, *options)


@pytest.mark.parametrize("view", [["--eye", "1.234567,5,7", "--fov", 41], ["--views", "top,auto-1"]])
def test_a_baseline_is_rerun_on_the_edited_scene(view):
    raygauge("compare", "room.gltf", "-o", "old", *QUICK, *view, "--range-scale", 0.8, "--sky", "0.1,0.1,0.2")
    gate = ["-o", "new", "--baseline", "old/report.json", "--no-times"]
    assert "No regression" in raygauge("compare", "room.gltf", *gate, "--tolerance", 0).stdout
    assert read_json("new/report.json")["settings"] == read_json("old/report.json")["settings"]

    scene = read_json("room.gltf")
    scene["scenes"][0]["nodes"].append(len(scene["nodes"]))
    scene["nodes"].append({**scene["nodes"][4], "translation": [1, 3, 1]})
    write_json("edited.gltf", scene)
    assert "rays.shadow" in raygauge("compare", "edited.gltf", *gate, status=1).stdout.splitlines()[-1]
    assert "from 2 to 3 lights" in Path("new/summary.md").read_text()
    raygauge("diff", "old", "new", "--counts", "--no-times", "--allow", "scene", "--markdown", "diff.md", status=1)
    assert Path("diff.md").read_text() == Path("new/summary.md").read_text()
    assert "settings.width" in refusal("compare", "room.gltf", *gate, "--size", "32x32")


def test_a_baseline_keeps_a_rolled_camera_that_is_gone_and_the_size_of_its_lights():
    scene = read_json("room.gltf")
    scene["nodes"][2]["rotation"] = [-0.3535534, 0.1464466, 0.3535534, 0.8535534]
    write_json("rolled.gltf", scene)
    soft = ["--techniques", "full-compute+shadow-samples=1", "--light-radius", 0.4]
    raygauge("compare", "rolled.gltf", "-o", "old", *SMALL, "--frames", 1, *soft)
    gate = ["compare", "room.gltf", "-o", "new", "--baseline", "old", "--no-times", "--tolerance", 0]
    raygauge(*gate)
    old, new = read_json("old/report.json"), read_json("new/report.json")
    assert new["views"][0]["up"] == pytest.approx(old["views"][0]["up"]) and new["settings"]["light_radius"] == 0.4
    assert new["results"][0]["flip"] == pytest.approx(old["results"][0]["flip"], abs=1e-4)
    assert "leaves out full-compute+shadow-samples=1" in refusal(*gate, "--techniques", "full-compute")


def test_judging_options_need_a_baseline():
    assert "--baseline" in refusal("compare", "room.gltf", "-o", "out", "--no-times")
