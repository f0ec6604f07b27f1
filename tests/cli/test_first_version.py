"""What 0.1.0 took and wrote still works. It made the files in written_by_0.1.0 from room.gltf; they never change."""

import csv
import shlex
import shutil
from pathlib import Path

import pytest

from program import raygauge, read_json, read_pfm, refusal, write_json

STORED = Path(__file__).parent / "written_by_0.1.0"


@pytest.fixture(autouse=True)
def stored_config(folder):
    shutil.copy(STORED / "options.toml", folder)


def rerun(stored):
    """Runs a stored file's own command here, and returns the file that takes its place."""
    arguments = shlex.split(read_json(STORED / stored)["command"])[1:]
    raygauge(*arguments)
    return Path(arguments[arguments.index("-o") + 1]) / Path(stored).name


def baseline(name, edit=lambda report: None):
    """Reruns a stored report, and copies it to old/ as if this machine had made it, at the same speed."""
    new = read_json(rerun(f"{name}/report.json"))
    old = read_json(STORED / name / "report.json")
    old["device"] = new["device"]
    for before, after in zip(old["results"], new["results"], strict=True):
        for time in "gpu_ms", "frame_ms":
            before[time] = {key: after[time][key] for key in before[time]}
        before.update(device=after["device"], software=after["software"])
    edit(old)
    shutil.copytree(STORED / name, "old")
    write_json("old/report.json", old)
    return "old", name


def assert_has_all_of(old, new, place="report"):
    """Each field is still there, and of the same type. Sensors and devices differ, so null may become anything."""
    if isinstance(old, dict):
        for key in old:
            assert_has_all_of(old[key], new[key], f"{place}.{key}")
    elif isinstance(old, list) and old and new:
        assert_has_all_of(old[0], new[0], f"{place}[0]")
    elif old is not None:
        assert type(new) is type(old), place


@pytest.mark.parametrize("stored", ["compare/report.json", "anyhit.json", "soak.json"])
def test_its_config_and_commands_give_all_that_they_gave(stored):
    old, new = read_json(STORED / stored), read_json(rerun(stored))
    assert_has_all_of(old, new)
    assert new["schema"] == old["schema"]
    del old["settings"]["exposure"]  # a version may meter otherwise
    assert old["settings"].items() <= new["settings"].items()


def test_its_keys_for_other_commands_are_still_passed_over():
    Path("shared.toml").write_text('render-scale = "1/2"\ntolerance = "10%"\nallow = "device"\n')
    quick = ["--size", "16x16", "--techniques", "full-compute", "--frames", 1, "--no-images"]
    raygauge("compare", "room.gltf", "-o", "out", *quick, "--config", "shared.toml")
    assert read_json("out/report.json")["settings"]["render_scale"] == 1


def test_its_report_opens_whole():
    raygauge("report", STORED / "compare", "-o", "out")
    with open("out/report.csv", newline="") as stream:
        rows = list(csv.DictReader(stream))
    for row, result in zip(rows, read_json(STORED / "compare/report.json")["results"], strict=True):
        assert (row["technique"], int(row["gpu_bytes"]), row["light_budget"]) == (result["technique"], result["gpu_bytes"], "2")
        assert float(row["flip"]) == pytest.approx(result["flip"], rel=1e-5)
        assert float(row["frame_ms_p99"]) == pytest.approx(result["frame_ms"]["p99"], rel=1e-5)
        assert float(row["gpu_ms_high"]) == pytest.approx(result["gpu_ms"]["ci95"][1], rel=1e-5)


def test_its_report_is_a_baseline():
    assert "No regression" in raygauge("diff", *baseline("compare")).stdout


def test_its_report_still_catches_a_regression_and_a_changed_setting():
    old, new = baseline("compare")
    report = read_json(f"{new}/report.json")
    report["results"][1]["flip"] += 0.05
    assert "shadowmap-compute: flip got worse" in raygauge("diff", old, write_json("worse.json", report), status=1).stdout
    report["settings"]["light_budget"] = 3
    assert "settings.light_budget was '2' and is '3'" in refusal("diff", old, write_json("other.json", report))


def test_an_error_that_its_reference_hid_is_no_regression():
    old, new = baseline("no-bounces")
    assert read_json(f"{old}/report.json")["results"][0]["flip"] == 0
    assert read_json(f"{new}/report.json")["results"][0]["flip"] > 0.001
    for report in old, shutil.copy(f"{old}/report.json", "alone.json"):
        assert "Changed by the version: --bounces 0 lowered the reference" in raygauge("diff", report, new).stdout


def test_another_automatic_exposure_is_no_refusal():
    old, new = baseline("compare", lambda report: report["settings"].update(exposure=-3.5))
    assert "Changed by the version: settings.exposure was '-3.5'" in raygauge("diff", old, new).stdout


def test_its_fitted_lights_keep_their_falloff():
    raygauge("render", STORED / "fitted.gltf", "-o", "spot.pfm", "--size", "1x1", "--camera", "top", "--sky", "0,0,0")
    assert read_pfm("spot.pfm")[0][0] == pytest.approx(0.63105, rel=0.002)  # as 0.1.0 drew it; glTF's curve gives 8
