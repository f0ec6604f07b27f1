"""render, flip and fit-lights, and that options and config files reach the picture."""

import math
import os
import re
import shutil
from pathlib import Path

import pytest

from program import SHARED, SMALL, flip, needs_shared_data, raygauge, read_json, read_pfm, refusal, slow


def under_the_lamp(*options):
    """The radiance of the floor, 2 m below a lamp of 8 cd."""
    raygauge("render", "room.gltf", "-o", "spot.pfm", "--size", "1x1", *options)
    return read_pfm("spot.pfm")[0][0]


@pytest.mark.parametrize(
    "options, irradiance",
    [
        (["--camera", "top"], 2),
        (["--camera", "1", "--exposure", "-3"], 2),
        (["--eye", "-.5,1,-1", "--target", "0,0,0", "--fov", "30"], 2),
        (["--light-range", "4"], 2 * (1 - 0.5**4)),
        (["--light-range", "4", "--falloff", "plateau", "--plateau", "0.5,0.75,0.2"], 8 * 0.75),
    ],
)
def test_the_floor_has_the_radiance_of_its_formula(options, irradiance):
    assert under_the_lamp("--sky", "0,0,0", *options) == pytest.approx(irradiance / math.pi, rel=0.005)


def test_a_mirror_shows_the_sky():
    assert under_the_lamp("--sky", "0.25,0,0", "--mirror", "floor") == pytest.approx(0.25, rel=0.02)


def test_the_plateau_warns_of_a_light_without_a_range():
    result = raygauge("render", "room.gltf", "-o", "out.exr", *SMALL, "--falloff", "plateau")
    assert "--light-range" in result.stderr and "warning" not in result.stdout


def test_a_sequence_is_the_stills_of_its_moments():
    raygauge("render", "room.gltf", "-o", "new folder/é.png", *SMALL, "--sequence", "0..1", "--fps", 2)
    raygauge("render", "room.gltf", "-o", "still.png", *SMALL, "--time", 0.5, "--validate")
    first, second = sorted(Path("new folder").iterdir())
    assert (first.name, second.name) == ("é-0000.png", "é-0001.png")
    assert flip("still.png", second) == 0 < flip("still.png", first)


def test_a_cached_bvh_never_gives_a_stale_picture(monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("cache").resolve()))

    def picture():
        raygauge("render", "room.gltf", "-o", "out.pfm", *SMALL)
        return Path("out.pfm").read_bytes()

    def entries():
        return {file: file.stat().st_ino for file in Path("cache/raygauge").glob("bvh-*")}

    first, kept = picture(), entries()
    assert len(kept) == 1
    assert picture() == first and entries() == kept  # one that was built again would be a new file

    # An edit that keeps the file's name, size and date.
    room, before = Path("room.gltf"), os.stat("room.gltf")
    room.write_text(room.read_text().replace('"scale": [5, 1, 5]', '"scale": [2, 1, 5]'))
    os.utime(room, ns=(before.st_atime_ns, before.st_mtime_ns))
    edited = picture()
    assert edited != first
    (old,), (new,) = kept, entries().keys() - kept.keys()

    sound = new.read_bytes()
    for damaged in [old.read_bytes(), sound[:-1], sound[:-60] + bytes(60), b""]:
        new.write_bytes(damaged)
        assert picture() == edited and len(new.read_bytes()) == len(sound) and new.read_bytes() != damaged

    shutil.rmtree("cache")
    Path("cache").write_text("not a folder")
    assert picture() == edited


CONFIG = 'camera = "top"\nsky = [0, 0, 0]\nlight-range = 4\n'


@pytest.mark.parametrize(
    "text",
    [
        CONFIG,
        "\ufeff# saved by Notepad\r\n" + CONFIG.replace("\n", "\r\n"),
        "camera = 1\nsky = '0, 0, 0'\nlight_range = '4.0'",
        "frames = 5\nlight-range = 9\n[compare]\nlight-range = 7\n[render]\n" + CONFIG,
    ],
)
def test_a_config_file_as_people_write_it(text):
    Path("options.toml").write_bytes(text.encode())
    assert under_the_lamp("--config", "options.toml") == pytest.approx(1.875 / math.pi, rel=0.005)


def test_arguments_beat_the_config_whose_files_lie_beside_it():
    Path("job").mkdir()
    Path("job/options.toml").write_text('output = "out.pfm"\nsize = "9x9"')
    raygauge("render", "room.gltf", "--size", "3x2", "--config", "job/options.toml")
    assert [len(row) for row in read_pfm("job/out.pfm")] == [3, 3]


@pytest.mark.parametrize(
    "text, message",
    [
        (b"\nbounce = 2", "options.toml:2: bounce: there is no such option"),
        (b"bounces = 2.5", "options.toml:1: bounces: '2.5' is not a whole number"),
        (b"size = 640x360", 'size = "640x360"'),
        (b"[options]\nbounces = 2", "a heading must name a command"),
        ("bounces = 2".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_config_file_is_refused_by_line(text, message):
    Path("options.toml").write_bytes(text)
    assert message in refusal("render", "room.gltf", "-o", "out.png", "--config", "options.toml")


@needs_shared_data
def test_flip_ends_with_the_mean_and_writes_a_map():
    pictures = SHARED / "references/flip"
    printed = raygauge("flip", pictures / "reference.png", pictures / "tinted.png", "-o", "map.png").stdout
    assert float(printed.split()[-1]) == pytest.approx(0.202277, abs=1e-4)
    assert Path("map.png").read_bytes()[:24] == (pictures / "reference.png").read_bytes()[:24]  # up to the size


def fit(scene, output, cameras, size):
    """The exposure that it was fitted at."""
    printed = raygauge("fit-lights", scene, "-o", output, "--max-flip", 0.05, "--cameras", cameras, *size).stdout
    return re.search(r"--exposure (\S+)", printed)[1]


def rays_and_picture(scene, *options):
    out = Path(Path(scene).stem)
    raygauge("compare", scene, "-o", out, "--techniques", "full-compute", "--frames", 1, "--warmup", 0, *options)
    return read_json(out / "report.json")["results"][0]["rays"]["shadow"], out / "full-compute.png"


def saving_and_error(authored, fitted, *options):
    before, reference = rays_and_picture(authored, *options)
    after, picture = rays_and_picture(fitted, *options)
    return 1 - after / before, flip(reference, picture)


def test_fitted_lights_keep_the_limit_and_the_rest_of_the_file():
    exposure = fit("room.gltf", "fitted.gltf", "top", SMALL)
    saving, error = saving_and_error("room.gltf", "fitted.gltf", "--camera", "top", "--exposure", exposure, *SMALL)
    assert saving > 0.1 and 0 < error <= 0.05
    authored, fitted = read_json("room.gltf"), read_json("fitted.gltf")
    for part in ["nodes", "meshes", "materials", "animations", "cameras"]:
        assert fitted[part] == authored[part]
    assert flip("fitted-before.png", "fitted-after.png") == pytest.approx(error, abs=0.001)


def test_a_plateau_comes_with_its_cost_in_other_programs():
    printed = raygauge("fit-lights", "room.gltf", "-o", "fitted.glb", "--max-flip", 0.2, "--write", "plateau", *SMALL).stdout
    assert float(re.search(r"with a FLIP of (\d\.\d+)", printed)[1]) > 0.2 and "--write gltf" in printed


@slow
@needs_shared_data
def test_sponza_loses_a_third_of_its_shadow_rays():
    sponza, size = SHARED / "scenes/sponza/sponza-32.gltf", ["--size", "192x108"]
    view = ["--exposure", fit(sponza, "fitted.glb", "nave", size), *size]
    saving, error = saving_and_error(sponza, "fitted.glb", "--camera", "nave", *view)
    assert saving >= 0.3 and error <= 0.05
    for camera in ["gallery", "plants"]:
        assert saving_and_error(sponza, "fitted.glb", "--camera", camera, *view)[1] <= 1.5 * 0.05
