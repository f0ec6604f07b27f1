"""The viewer, on an X server of the test's own, under the validation layer."""

import math
import os
import shlex
import shutil
from pathlib import Path

import pytest

from desktop import Viewer, wait_until, x_server
from program import flip, raygauge, read_json, refusal

needs_viewer = pytest.mark.skipif(os.environ.get("RAYGAUGE_VIEWER") == "0", reason="the build has no viewer")
ROOM = ["room.gltf", "--samples", 2, "--render-scale", "1/2", "--shadow-memory", 1, "--probe-size", 16]
METHODS = ["full", "hybrid", "shadowmap"]
LEFT, MIDDLE, RIGHT, WHEEL_UP = 1, 2, 3, 4
SAME = 0.001  # FLIP; rounding may move an edge across a few samples


@pytest.fixture(scope="module")
def desktop():
    with x_server() as environment:
        yield environment


def camera(viewer):
    command = viewer.command()
    return [tuple(map(float, command[command.index(name) + 1].split(","))) for name in ["--eye", "--target"]]


def check_that_the_command_reproduces_the_screenshot(viewer):
    screenshot = viewer.screenshot()
    command = viewer.command()
    wait_until(lambda: shlex.split(viewer.clipboard()) == ["raygauge", *command], "the command on the clipboard")
    raygauge(*command)
    assert flip("view.png", screenshot) < SAME, command
    return screenshot


def test_without_a_display_it_points_to_render():
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    assert "`raygauge render`" in refusal("view", status=3, env={**bare, "SDL_VIDEODRIVER": "x11,offscreen"})


@needs_viewer
def test_what_keeps_the_first_picture_from_showing_ends_the_program(desktop):
    assert "absent.glb: there is no such file" in refusal("view", "absent.glb", env=desktop)
    assert "disabled" in refusal("view", "--technique", "full-query", "--disable", "query", status=3, env=desktop)
    assert "traces no rays; try" in refusal("view", "--split", "cubemap-vulkan+shadows=rays", env=desktop)


@needs_viewer
def test_the_soft_reference_clears_to_the_picture_that_render_draws(desktop):
    soft = ["--reference", "soft", "--reference-samples", 32, "--light-radius", 1]
    with Viewer(desktop, *ROOM, *soft, "--size", "96x64") as viewer:
        screenshot = viewer.screenshot()
        raygauge(*viewer.command())
        viewer.press("g")
        assert flip("view.png", screenshot) < flip("view.png", viewer.screenshot()) / 2


@needs_viewer
def test_the_screenshot_matches_render_after_moving_switching_and_resizing(desktop):
    with Viewer(desktop, *ROOM, "--size", "160x120", "--disable", "pipeline,query") as viewer:
        viewer.press("Tab")
        assert viewer.option("--camera") == "side"
        first = viewer.screenshot()

        viewer.xdotool("keydown", "w")
        wait_until(lambda: viewer.option("--eye"), "the camera to fly")
        viewer.xdotool("keyup", "w")
        eye, target = camera(viewer)
        assert eye[0] == 0 and eye[1] == pytest.approx(eye[2]) and eye[2] < 6  # along the line of sight

        viewer.press("f")
        eye, target = camera(viewer)
        viewer.drag(LEFT, (40, 60), (70, 65))
        orbited, pivot = camera(viewer)
        assert pivot == pytest.approx(target, abs=1e-6) and orbited[0] < eye[0] - 1

        viewer.xdotool("click", "--repeat", 3, WHEEL_UP)
        eye, target = camera(viewer)
        assert math.dist(eye, target) == pytest.approx(math.dist(orbited, pivot) / 1.2**3)

        viewer.drag(RIGHT, (70, 60), (75, 60))
        turned = camera(viewer)
        assert turned[0] == eye and turned[1] != target
        viewer.drag(MIDDLE, (70, 60), (70, 70))
        panned = camera(viewer)
        assert panned[0][1] > eye[1] and math.dist(*panned) == pytest.approx(math.dist(*turned))

        viewer.press("t", "x")
        viewer.wait_for_title("hybrid-compute")  # past the two that are disabled
        for width, height in [(320, 100), (33, 200), (1, 1), (201, 151)]:
            viewer.xdotool("windowsize", viewer.window.id, width, height)
            viewer.wait_for_title(f" {width}x{height} ")
        viewer.xdotool("windowunmap", "--sync", viewer.window.id, "windowmap", "--sync", viewer.window.id)
        viewer.xdotool("windowfocus", "--sync", viewer.window.id)
        assert camera(viewer) == panned

        screenshot = check_that_the_command_reproduces_the_screenshot(viewer)
        assert screenshot != first and Path(first).exists()
        viewer.press("Escape")  # clears the messages
        wait_until(lambda: flip(screenshot, viewer.grab("window.tga")) < 0.005, "the window to show the same")
        raygauge(*viewer.command(), "--time", 1)
        assert flip("view.png", screenshot) > 5 * SAME


@needs_viewer
def test_every_technique_takes_over_the_view_and_its_lights(desktop):
    techniques = [f"{method}-{backend}" for method in METHODS for backend in ["pipeline", "query", "compute"]]
    options = ["--size", "64x48", "--eye", "3,2,4", "--light-range", 6, "--technique", "cubemap-opengl"]
    with Viewer(desktop, *ROOM, *options) as viewer:
        start = camera(viewer)
        viewer.press("l")
        for technique in [*techniques, "cubemap-vulkan", "cubemap-opengl"]:
            viewer.press("t")
            viewer.wait_for_title(technique)
        assert camera(viewer) == start and viewer.option("--falloff") == "plateau"
        check_that_the_command_reproduces_the_screenshot(viewer)


@needs_viewer
def test_a_split_view_follows_its_divider(desktop):
    options = ["--size", "400x100", "--ui-scale", 0.5, "--technique", "shadowmap-compute", "--split", "full-compute"]
    with Viewer(desktop, *ROOM, *options, "--camera", "top", "--debug-view", "shadow-rays", "--vsync", "off") as viewer:
        before = viewer.screenshot()
        viewer.drag(LEFT, (200, 60), (170, 60))
        assert flip(before, viewer.screenshot()) > 0.02
        assert viewer.option("--camera") == "top"

        raygauge(*viewer.command("shift+c"), "--frames", 3, "--warmup", 0, "--no-images")
        results = read_json("raygauge-out/report.json")["results"]
        assert {result["technique"] for result in results} == {"shadowmap-compute", "full-compute"}


@needs_viewer
def test_a_split_takes_spellings_and_names_and_its_commands_need_no_config(desktop):
    Path("tiers.toml").write_text('[technique.low]\npreset = "hybrid-compute"\nshadows = "off"\n')
    left, right = "hybrid-compute+shadows=off", "full-compute+shadows=maps+range-scale=0.5"
    options = ["--size", "64x48", "--config", "tiers.toml", "--technique", "low", "--split", right]
    with Viewer(desktop, *ROOM, *options) as viewer:
        viewer.wait_for_title(f"{left} | {right}+shadow-memory=1,")  # with the one flag that reaches it
        command = viewer.command("shift+c")
        assert "--config" not in command
        raygauge(*command, "--frames", 3, "--warmup", 0, "--no-images")
        assert {result["technique"] for result in read_json("raygauge-out/report.json")["results"]} == {left, right}

        viewer.press("v")
        screenshot = check_that_the_command_reproduces_the_screenshot(viewer)
        raygauge(*["hybrid-compute" if word == left else word for word in viewer.command()])
        assert flip("view.png", screenshot) > 5 * SAME


@needs_viewer
def test_a_technique_is_picked_typed_or_pasted_and_an_impossible_one_keeps_the_picture(desktop):
    options = ["--size", "340x380", "--ui-scale", 1, "--samples", 1, "--technique", "cubemap-vulkan"]
    with Viewer(desktop, "room.gltf", *options) as viewer:

        def pick_shadows(value):
            row, line = 275, 19  # in pixels, down the panel
            viewer.click(200, row)
            viewer.click(200, row + 4 + line * (1 + ["preset", "rays", "maps", "off"].index(value)))

        pick_shadows("off")
        viewer.wait_for_title("cubemap-vulkan+shadows=off,")
        before = viewer.screenshot()
        pick_shadows("rays")
        wait_until(lambda: "cubemap-vulkan traces no rays; try" in viewer.log.read_text(), "the library's message")
        assert viewer.option("--technique") == "cubemap-vulkan+shadows=off"
        assert flip(before, viewer.screenshot()) == 0

        viewer.type_technique("shift+Return", "full-compute+bounces=1")
        viewer.wait_for_title("cubemap-vulkan+shadows=off | full-compute+bounces=1,")
        with viewer.clipboard_holding("hybrid-compute+light-budget=1\n"):
            viewer.press("ctrl+v")
            viewer.wait_for_title("hybrid-compute+light-budget=1 | full-compute+bounces=1,")
        viewer.press("ctrl+shift+c")
        assert viewer.printed_line() == "full-compute+bounces=1"


@needs_viewer
def test_a_dropped_file_opens_and_a_bad_one_keeps_the_scene(desktop):
    Path("broken.gltf").write_text('{"asset": ')
    other = shutil.copy("room.gltf", "Zoë's room.gltf")
    with Viewer(desktop, *ROOM, "--size", "64x48", "--camera", "top", "--mirror", "floor") as viewer:
        before = viewer.screenshot()
        viewer.drop("broken.gltf")
        wait_until(lambda: "broken.gltf" in viewer.log.read_text(), "the error")
        assert flip(before, viewer.screenshot()) == 0

        viewer.drop(other)
        wait_until(lambda: viewer.command()[1].endswith(other), "the dropped scene")
        assert viewer.option("--camera") == "side" and not viewer.option("--mirror")
        viewer.press("space")
        wait_until(lambda: viewer.option("--time"), "the animation to play")
        check_that_the_command_reproduces_the_screenshot(viewer)
