"""compare, report, diff, study and soak."""

import csv
import json
import shlex
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest

from program import SMALL, flip, interrupt, raygauge, read_json, refusal, write_json

BRIEF = [*SMALL, "--frames", 2, "--warmup", 0]


def read_csv(file):
    with open(file, newline="") as stream:
        return list(csv.DictReader(stream))


def test_report_json_has_the_fixed_fields(comparison):
    report = read_json(comparison / "report.json")
    assert report["schema"] == 1
    assert {"name", "driver", "software"} <= report["device"].keys()
    assert report["scene"] == {"name": "room", "triangles": 4, "lights": 2}
    assert (report["settings"]["width"], report["settings"]["height"]) == (48, 32)
    assert [each["technique"] for each in report["skipped"]] == ["hybrid-query"]
    assert report["recommended"] in report["answer"]

    full, mapped = report["results"]
    assert (full["technique"], full["flip"], full["flip_p99"], full["flip_reflective"]) == ("full-compute", 0, 0, None)
    assert full["rays"]["primary"] == 48 * 32 and full["rays"]["shadow"] > 0 and full["refresh_ms"] == 0
    assert mapped["rays"] == {"primary": 0, "shadow": 0, "secondary": 0} and mapped["refresh_ms"] > 0
    assert mapped["flip"] == pytest.approx(flip(comparison / "reference.png", comparison / mapped["image"]), abs=1e-6)
    for result in full, mapped:
        assert result["gpu_bytes"] > 0 and result["setup_ms"] > 0
        assert len(result["frame_ms"]["samples"]) == 6 and result["passes"]
        for time in result["gpu_ms"], result["cpu_ms"], result["frame_ms"]:
            assert 0 < time["min"] <= time["median"] <= time["p95"] <= time["p99"] <= time["max"]


def test_report_reads_back_all_that_compare_wrote(comparison):
    raygauge("report", comparison, "-o", "again")
    assert Path("again/report.csv").read_text() == (comparison / "report.csv").read_text()
    results = read_json(comparison / "report.json")["results"]
    for row, result in zip(read_csv("again/report.csv"), results, strict=True):
        assert float(row["gpu_ms_median"]) == pytest.approx(result["gpu_ms"]["median"], rel=1e-5)


@pytest.mark.parametrize("name, field", [("=1+1", "'=1+1"), ('a "b", c', 'a "b", c'), ("it's $HOME", "it's $HOME")])
def test_a_scenes_name_stays_text(name, field):
    Path("room.gltf").rename(name + ".gltf")
    arguments = ["compare", name + ".gltf", "-o", "out", "--techniques", "full-compute", "--no-images", *BRIEF]
    raygauge(*arguments)
    report = read_json("out/report.json")
    assert report["scene"]["name"] == name
    assert shlex.split(report["command"]) == ["raygauge", *map(str, arguments)]
    assert read_csv("out/report.csv")[0]["scene"] == field
    assert report["recommended"] is None and not list(Path("out").glob("*.png"))


def test_ctrl_c_keeps_the_finished_frames():
    options = ["--techniques", "full-compute", "--frames", 100_000, "--path", "orbit", *SMALL]
    assert "interrupted" in interrupt("compare", "room.gltf", "-o", "out", *options, at="Timing round 1")
    report = read_json("out/report.json")
    assert report["interrupted"] and 0 < len(report["results"][0]["gpu_ms"]["samples"]) < 100_000


def with_time(comparison, file, ms):
    report = read_json(comparison / "report.json")
    report["results"][0]["gpu_ms"].update(median=ms, ci95=[0.99 * ms, 1.01 * ms])
    return write_json(file, report)


def test_diff_is_a_gate(comparison):
    old, new = with_time(comparison, "old.json", 10), with_time(comparison, "new.json", 11)
    assert "full-compute: gpu_ms got worse" in raygauge("diff", old, new, status=1).stdout
    raygauge("diff", new, old)
    raygauge("diff", old, new, "--tolerance", "15%")
    raygauge("diff", old, new, "--tolerance", "0.15")
    assert "write 15% or 0.15" in refusal("diff", old, new, "--tolerance", "15")


@pytest.mark.parametrize(
    "edit, message",
    [
        (lambda report: report["settings"].update(width=64), "settings.width was '48' and is '64'"),
        (lambda report: report["scene"].update(name="attic"), "scene.name was 'room' and is 'attic'"),
        (lambda report: report.update(schema=2), "new.json: schema 2 needs a newer Raygauge"),
        (lambda report: report["results"][1]["gpu_ms"].pop("p95"), "new.json: results[1].gpu_ms.p95 is missing"),
        (lambda report: report["results"][0].update(flip="0"), "results[0].flip must be a number"),
    ],
)
def test_diff_refuses_by_name(comparison, edit, message):
    report = read_json(comparison / "report.json")
    edit(report)
    assert message in refusal("diff", comparison, write_json("new.json", report))


def test_diff_accepts_a_baseline_that_other_tools_rewrote(comparison):
    report = read_json(comparison / "report.json")
    report["settings"].update(width=48.0, time=0)
    Path("old.json").write_text(json.dumps(report, sort_keys=True), encoding="utf-8-sig")
    raygauge("diff", "old.json", comparison)


def test_a_cut_off_report_is_refused(comparison):
    Path("cut.json").write_text((comparison / "report.json").read_text()[:500])
    assert "cut.json: parse error at line" in refusal("report", comparison, "cut.json", "-o", "out")


def test_a_study_writes_its_data_plots_and_verdict():
    printed = raygauge("study", "falloff", "room.gltf", "-o", "out", "--quick", "--backend", "compute", *BRIEF).stdout
    study = read_json("out/falloff.json")
    assert study["findings"][0]["verdict"] == "agrees"  # that shorter ranges cut rays
    assert f"Verdict: {study['verdict']}" in printed
    assert len(study["trials"]) == len(read_csv("out/falloff.csv")) == 9
    plots = [xml.parse(file).getroot() for file in Path("out").glob("*.svg")]
    assert len(plots) == 3 and all(len(plot.findall("{*}polyline")) == 3 for plot in plots)


def test_a_soak_keeps_its_finished_loops():
    interrupt("soak", "room.gltf", "-o", "out", "--loops", 1000, "--loop-seconds", 0.2, *SMALL, at="Loop 3 of")
    soak = read_json("out/soak.json")
    rates = [loop["fps"] for loop in soak["loops"]]
    assert soak["interrupted"] and 2 <= len(rates) == len(read_csv("out/soak.csv"))
    assert soak["stability"] == pytest.approx(min(rates) / max(rates))


def test_without_timestamps_the_frame_time_leads_and_no_pass_has_a_time():
    lacking = ["--disable", "timestamps,vulkan1.2", "--validate"]
    done = raygauge("compare", "room.gltf", "-o", "out", *BRIEF, "--techniques", "full-compute", *lacking)
    assert "frame ms" in done.stdout and "GPU ms" not in done.stdout and "no timestamps" in done.stdout
    assert "validation" not in done.stderr
    report = read_json("out/report.json")
    assert report["device"]["timestamps"] is False and report["device"]["vulkan"].startswith("1.1.")
    assert report["results"][0]["passes"] == [] and report["results"][0]["frame_ms"]["median"] > 0
