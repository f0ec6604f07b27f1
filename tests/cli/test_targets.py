"""--on: drawing and timing through ssh and adb, and what goes wrong on the way."""

import base64
import json
import os
import platform
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from program import PROGRAM, ROOT, SMALL, interrupt, raygauge, read_json, refusal, write_json
from servers import ADB_SERIAL, Sshd, adb_device, needs_namespaces, wait_until, write_script

RUNNER = PROGRAM.with_name("raygauge-runner")
BOARD = ["--on", "ssh:board"]
BRIEF = [*SMALL, "--frames", 4, "--warmup", 0]
PAIR = ["--techniques", "full-compute,cubemap-vulkan"]
# Long enough to be cut short, and with nothing to do after its rounds.
LONG = ["compare", "room.gltf", "-o", "out", *SMALL, *PAIR, "--frames", 1000, "--warmup", 0, "--no-images"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Sshd(tmp_path_factory.mktemp("sshd")).serve() as sshd:
        yield sshd


@pytest.fixture(autouse=True)
def sshd(server, monkeypatch):
    monkeypatch.setenv("PATH", f"{server.folder}/bin:{os.environ['PATH']}")
    server.at_login()
    yield server
    wait_until(lambda: not server.runners())  # whatever the test did, no process is left


def picture(scene, *options):
    raygauge("render", scene, "-o", "picture.pfm", *SMALL, *options)
    return Path("picture.pfm").read_bytes()


def disturbed(*arguments, at, by, status=3):
    """Calls `by` once the progress mentions `at`, and returns the rest of standard error."""
    command = [PROGRAM, *map(str, arguments)]
    with subprocess.Popen(command, text=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
        assert any(at in line for line in process.stderr)
        by()
        said = process.stderr.read()
    assert process.returncode == status, said
    return said


def test_the_runner_is_small_and_needs_only_the_c_library():
    needed = subprocess.run(["readelf", "--dynamic", RUNNER], capture_output=True, text=True, check=True).stdout
    libraries = set(re.findall(r"Shared library: \[([a-z+]+)", needed))
    assert "libc" in libraries and libraries <= {"libc", "libm", "ld"}
    assert RUNNER.stat().st_size < 10_000_000


@pytest.mark.parametrize(
    "scene, options",
    [
        ("room.gltf", ["--time", 1, "--technique", "hybrid-compute+shadow-samples=1+denoise=temporal"]),
        ("room.gltf", ["--reference", "soft", "--reference-samples", 4]),
        ("builtin:arena", ["--time", 0.7, "--technique", "shadowmap-compute+lod-error=2"]),  # skins, BVH and detail
    ],
)
def test_the_remote_picture_equals_the_local_one(scene, options, monkeypatch):
    here = picture(scene, *options)
    assert len(set(here)) > 100
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("no cached reference").resolve()))
    assert picture(scene, *options, *BOARD) == here


def test_the_desk_transcodes_compressed_textures_for_the_runner():
    room = read_json("room.gltf")
    image = (ROOT / "tests/ktx2_files/quarters-uastc-zstd.ktx2").read_bytes()
    room["images"] = [{"uri": "data:image/ktx2;base64," + base64.b64encode(image).decode()}]
    room["textures"] = [{"extensions": {"KHR_texture_basisu": {"source": 0}}}]
    room["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = {"index": 0}
    room["accessors"].append({"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC2"})
    room["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"] = 3
    textured = write_json("textured.gltf", room)
    if "lacks the Basis" in subprocess.run([PROGRAM, "info", textured], capture_output=True, text=True).stderr:
        pytest.skip("this build reads no KTX2")
    assert picture(textured, *BOARD) == picture(textured) != picture("room.gltf")


def stored_bytes(sshd):
    return sum(file.stat().st_size for file in (sshd.runner_folder / "store").glob("[pr]*-*"))


def test_a_second_run_sends_almost_nothing_and_the_folder_is_bounded(sshd):
    sent = Path("sent").resolve()
    sshd.at_login(f'tee {sent} | /bin/sh "$@"; exit')
    shutil.rmtree(sshd.runner_folder / "store", ignore_errors=True)
    hall = ["builtin:hall", "--technique", "cubemap-vulkan+reflections=sky", *BOARD]
    first = picture(*hall)
    assert sent.stat().st_size > stored_bytes(sshd) - 1000 > RUNNER.stat().st_size + 2_000_000
    assert picture(*hall) == first
    assert sent.stat().st_size < 20_000

    piece = max((sshd.runner_folder / "store").glob("piece-*"), key=lambda file: file.stat().st_size)
    piece.write_bytes(bytes(piece.stat().st_size))
    next((sshd.runner_folder / "store").glob("runner-*")).write_text("cut short")
    assert picture(*hall) == first
    assert 0 < sent.stat().st_size - piece.stat().st_size - RUNNER.stat().st_size < 20_000

    foreign = sshd.runner_folder / "store/notes.txt"
    foreign.write_text("mine")
    assert stored_bytes(sshd) > 2 << 20
    assert picture(*hall, "--target-cache", 2) == first
    assert stored_bytes(sshd) <= 2 << 20 and foreign.exists()


def test_targets_get_a_folder_each_and_one_that_is_gone_costs_only_its_own():
    result = raygauge("compare", "room.gltf", "-o", "out", *BRIEF, *PAIR, "--on", "local,ssh:board,ssh:gone", status=3)
    assert "ssh:gone cannot be used" in result.stderr and "Connection refused" in result.stderr
    assert {file.name for file in Path("out").iterdir()} == {"local", "ssh-board", "report.html", "report.csv"}
    here, there = read_json("out/local/report.json"), read_json("out/ssh-board/report.json")
    assert (here["device"]["target"], there["device"]["target"]) == ("local", "ssh:board")
    for key in ["technique", "flip", "rays", "settings", "attachment_bytes"]:
        assert [result[key] for result in there["results"]] == [result[key] for result in here["results"]]
    assert [result["frame_ms"]["count"] for result in there["results"]] == [4, 4]
    page = Path("out/report.html").read_text()
    assert "at ssh:board" in page and "2 of 3 targets ran to the end" in page and "ssh:gone cannot be used" in page


def test_a_lost_target_is_on_the_page_with_what_it_finished(sshd):
    hosts = ["--on", "ssh:board,ssh:deck,ssh:<b>"]  # of the first two, only one gets to log in
    sshd.at_login(f"mkdir {Path.cwd()}/first 2>/dev/null || {{ echo '<i>no room' >&2; exit 1; }}")
    disturbed(*LONG, *hosts, at="Timing round 2", by=lambda: os.kill(*sshd.runners(), signal.SIGKILL))
    page = Path("out/report.html").read_text()
    assert "0 of 3 targets ran to the end" in page and "was lost" in page and "cubemap-vulkan" in page
    assert "&lt;i&gt;no room" in page and "ssh:&lt;b&gt;" in page and "<i>no" not in page and "ssh:<b>" not in page


def test_the_desk_draws_a_reference_that_crashes_the_target(sshd, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(Path("no cached reference").resolve()))
    sshd.at_login("ulimit -c 0")
    compare = ["compare", "room.gltf", "-o", "out", *BRIEF, "--techniques", "cubemap-vulkan", "--reference", "soft"]
    compare += ["--reference-samples", 200]
    disturbed(*compare, *BOARD, at="soft reference", by=lambda: os.kill(*sshd.runners(), signal.SIGSEGV), status=0)
    report = read_json("out/report.json")
    assert "since the target failed to: the runner crashed with SIGSEGV" in report["warnings"][0]
    assert report["reference"]["device"] and report["results"][0]["flip"] > 0


def test_devices_lists_those_of_every_target():
    devices = json.loads(raygauge("devices", "--json", "--on", "ssh:board,local", "--disable", "query").stdout)
    there, here = ([each for each in devices if each["target"] == target] for target in ["ssh:board", "local"])
    assert [each["name"] for each in there] == [each["name"] for each in here] != []
    assert "full-compute" in there[0]["techniques"]
    assert not {"full-query", "cubemap-opengl"} & set(there[0]["techniques"])


def test_tune_and_study_run_there():
    search = ["--size", "32x18", "--camera", "top", "--minutes", 0.03, "--reference-samples", 2, "--budget-ms", 1e5]
    raygauge("tune", "room.gltf", "-o", "out", *search, "--fix", "tracer=compute", "--on", "ssh:board,ssh:gone", status=3)
    tuned = read_json("out/ssh-board/tune.json")
    assert tuned["device"]["target"] == "ssh:board" and tuned["tiers"][0]["technique"]
    page = Path("out/report.html").read_text()
    assert "href='./ssh-board/tune.html'" in page and "ssh:gone cannot be used" in page

    # This study changes the lights from one trial to the next, and counts their rays.
    def shadow_rays(*on):
        raygauge("study", "falloff", "room.gltf", "-o", "study", "--quick", "--backend", "compute", *BRIEF, *on)
        return [trial["rays"]["shadow"] for trial in read_json("study/falloff.json")["trials"]]

    there = shadow_rays(*BOARD)
    assert there == shadow_rays() and len(set(there)) > 1


def test_a_hot_phone_is_waited_for_and_its_heat_is_recorded(sshd):
    for name, value in {
        "thermal/thermal_zone0/type": "gpuss-0",
        "thermal/thermal_zone0/temp": 61500,
        "kgsl/kgsl-3d0/gpuclk": 680_000_000,
        "power_supply/battery/status": "Charging",
    }.items():
        Path("sys/class", name).parent.mkdir(parents=True, exist_ok=True)
        Path("sys/class", name).write_text(f"{value}\n")
    Path("android.c").write_text(
        "static int manager; void* AThermal_acquireManager(void) { return &manager; }\n"
        "int AThermal_getCurrentThermalStatus(void* m) { return m == &manager ? 2 : -1; }\n"
        "float AThermal_getThermalHeadroom(void* m, int seconds) { return m == &manager ? 0.9375f + seconds : 0; }\n"
    )
    subprocess.run(["cc", "-shared", "-fPIC", "android.c", "-o", "libandroid.so"], check=True)
    sshd.at_login(f"export RAYGAUGE_SYSFS={Path.cwd()}/sys LD_LIBRARY_PATH={Path.cwd()}:$LD_LIBRARY_PATH")
    hot = {"temperature": 61.5, "headroom": 0.9375, "throttled": True, "charging": True}

    said = raygauge("compare", "room.gltf", "-o", "out", *BRIEF, *PAIR, "--no-images", *BOARD, "--cool-down", 1).stderr
    assert said.count("Waiting for the device to cool") == 1
    report = read_json("out/report.json")
    assert [result["thermal"] for result in report["results"]] == 2 * [4 * [hot]]
    assert ["throttled" in report["warnings"][0], "charging" in report["warnings"][1]] == [True, True]

    raygauge("soak", "room.gltf", "-o", "out", *SMALL, "--loops", 2, "--loop-seconds", 0.2, *BOARD, "--cool-down", 0)
    assert [(loop["gpu_mhz"], loop["thermal"]) for loop in read_json("out/soak.json")["loops"]] == 2 * [(680, hot)]


def assert_kept_its_first_rounds(cause):
    report = read_json("out/report.json")
    assert report["interrupted"] and cause in report["warnings"][-1]
    assert [100 <= result["frame_ms"]["count"] < 1000 for result in report["results"]] == [True, True]


def test_a_pulled_cable_keeps_the_finished_rounds(sshd):
    said = disturbed(*LONG, *BOARD, at="Timing round 2", by=lambda: os.kill(sshd.client(), signal.SIGKILL))
    assert "raygauge: ssh:board was lost: the connection closed" in said
    assert_kept_its_first_rounds("was lost")


def test_a_silent_target_is_given_up(sshd):
    said = disturbed(*LONG, *BOARD, "--timeout", 4, at="Timing round 2", by=lambda: os.kill(sshd.client(), signal.SIGSTOP))
    assert "ssh:board was lost: it has not answered for 4 s" in said
    assert not Path(f"/proc/{sshd.client()}").exists()
    assert_kept_its_first_rounds("has not answered")


def test_stray_output_is_noticed(sshd):
    os.mkfifo("now")
    sshd.at_login(f"cat {Path.cwd()}/now &")
    said = disturbed(*LONG, *BOARD, at="Timing round 2", by=lambda: Path("now").write_text("You have new mail.\n"))
    assert "ssh:board was lost: its stream is damaged" in said
    assert_kept_its_first_rounds("damaged")


def test_a_driver_that_crashes_costs_one_technique(sshd):
    sshd.at_login("ulimit -c 0")
    disturbed(*LONG, *BOARD, at="Timing round 2", by=lambda: os.kill(*sshd.runners(), signal.SIGSEGV), status=0)
    report = read_json("out/report.json")
    assert [result["frame_ms"]["count"] for result in report["results"]] == [1000]
    assert ["crashed with SIGSEGV" in skipped["reason"] for skipped in report["skipped"]] == [True]


def test_ctrl_c_stops_a_loop_on_the_runner():
    soak = ["soak", "room.gltf", "-o", "out", *SMALL, "--loop-seconds", 3600, *BOARD]
    assert interrupt(*soak, at="Loop 1") == ""


def test_ctrl_c_while_connecting_lets_ssh_restore_the_terminal(monkeypatch):
    write_script("ssh", "trap 'touch restored; exit' TERM; touch asking; while :; do sleep 0.05; done")
    monkeypatch.setenv("PATH", f"{Path.cwd()}:{os.environ['PATH']}")
    with subprocess.Popen([PROGRAM, "devices", *BOARD]) as process:
        wait_until(Path("asking").exists)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130 and Path("restored").exists()


def test_the_runner_ends_when_the_desk_is_killed(sshd):
    command = [PROGRAM, "soak", "room.gltf", "-o", "out", "--size", "8x8", "--loop-seconds", "3600", *BOARD]
    with subprocess.Popen(command, text=True, stderr=subprocess.PIPE) as process:
        assert any("Loop 1" in line for line in process.stderr)
        assert len(sshd.runners()) == 1
        process.kill()
    wait_until(lambda: not sshd.runners())


def test_a_login_banner_is_passed_over_unless_it_never_ends(sshd):
    sshd.at_login("printf 'Welcome\\033[2J aboard\\nNo line break'")
    assert 'the login printed: "Welcome\\u001b[2J aboard"' in raygauge("devices", *BOARD).stderr
    sshd.at_login("exec yes")
    assert 'it keeps printing, and starts no runner: "y"' in refusal("devices", *BOARD, status=3)
    sshd.at_login("exec cat >/dev/null")
    assert "has not answered for 1 s" in refusal("devices", *BOARD, "--timeout", 1, status=3)


@needs_namespaces
def test_a_full_disk(sshd):
    def disk_of(size):
        mount = f'mount -t tmpfs -o size={size} tmpfs "$RAYGAUGE_RUNNER_DIR" && exec /bin/sh "$@"'
        sshd.at_login(f"mkdir -p \"$RAYGAUGE_RUNNER_DIR\"; exec unshare -rm sh -c '{mount}' sh \"$@\"")

    hall = ["render", "builtin:hall", "-o", "hall.png", *SMALL, "--technique", "cubemap-vulkan+reflections=sky", *BOARD]
    disk_of(100_000)
    assert "No space left on device" in refusal(*hall, status=3)
    disk_of(RUNNER.stat().st_size + 100_000)
    assert "the next run sends it again: the disk is full" in raygauge(*hall).stderr
    assert Path("hall.png").exists()


def test_a_runner_that_is_missing_or_wrong(sshd):
    old = write_script("-an 'old' runner", "echo raygauge-runner 0.1.9 0123456789ab; cat")
    said = refusal("devices", *BOARD, f"--runner={old}", status=3)
    own = "linux-" + platform.machine().replace("aarch64", "arm64")
    assert 'another version: it is "raygauge-runner 0.1.9 0123456789ab"' in said and f"build-runner {own}" in said
    Path("foreign").write_bytes(b"\x7fELF" + bytes(100))
    assert "Exec format error" in refusal("devices", *BOARD, "--runner", "foreign", status=3)
    assert "absent: there is no such file" in refusal("devices", *BOARD, "--runner", "absent")

    write_script("uname", 'test $1 = -s && echo Android || echo aarch64')
    sshd.at_login(f"PATH={Path.cwd()}:$PATH")
    alone = shutil.copy(PROGRAM, ".")
    said = subprocess.run([alone, "devices", *BOARD], capture_output=True, text=True)
    assert said.returncode == 3 and "ANDROID_NDK_HOME=/path/to/ndk scripts/build-runner android-arm64" in said.stderr


def test_hosts_and_serials_stay_text(monkeypatch):
    for program in ["ssh", "adb"]:
        write_script(program, f"printf '%s\\n' \"$@\" >{program}.arguments")
    monkeypatch.setenv("PATH", str(Path.cwd()))
    name = "-oProxyCommand=touch 'x' \"y\"; $(z) ../<b>"
    raygauge("devices", "--on", f"ssh:{name},adb:{name}", status=3)
    assert Path("ssh.arguments").read_text().splitlines()[:-1] == ["-T", "--", name]
    assert Path("adb.arguments").read_text().splitlines()[:-1] == ["-s", name, "shell", "-T"]
    Path("adb").unlink()
    assert "the program adb does not start" in refusal("devices", "--on", "adb", status=3)


def test_bad_usage_is_refused_before_any_target_is_called():
    for targets, cause in [("ssh:", "is not local"), ("usb:1", "is not local"), ("adb,adb", "twice"), (",", "name a")]:
        assert cause in refusal("devices", "--on", targets)
    said = refusal("compare", "absent.glb", "-o", "out", "--on", "ssh:board,ssh:deck")
    assert said.count("absent.glb") == 1 and "Connecting" not in said
    assert "--on names none" in raygauge("devices", "--timeout", 5).stderr


@needs_namespaces
def test_adb(tmp_path_factory, monkeypatch):
    with adb_device(tmp_path_factory.mktemp("adb")) as variables:
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        assert picture("room.gltf", "--on", "adb") == picture("room.gltf")
        said = refusal("devices", "--on", "adb:other", status=3)
        assert "adb:other cannot be used" in said and "not found" in said

        def unplug():
            subprocess.run(["adb", "disconnect", ADB_SERIAL], check=True)

        said = disturbed(*LONG, "--on", f"adb:{ADB_SERIAL}", at="Timing round 2", by=unplug)
        assert f"adb:{ADB_SERIAL} was lost" in said
        assert_kept_its_first_rounds("was lost")
