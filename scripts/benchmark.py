#!/usr/bin/env python3
"""Measures the tables of docs/performance.md on this machine's GPU, and prints them as Markdown."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

Results = dict[str, dict[str, Any]]

# Two rivals on an H100, in GPU milliseconds. docs/performance.md says how they were taken.
PAPER_FULL = {"nave": 8.36, "gallery": 6.65, "plants": 6.69}
PAPER_HYBRID = {"nave": 13.62, "gallery": 11.98, "plants": 11.82}
PAPER_1024_LIGHTS = 14.50
TINYBVH = {"nave": 3.86, "gallery": 3.12, "plants": 3.40}

UNBUFFERED = "full-compute+light-buffer-memory=0"
BUFFERED_PIPELINE = "full-pipeline+light-buffer-memory=256"

GAME_SCENES = {
    "crowd": "full-compute,full-pipeline,shadowmap-compute",
    "debris": "full-compute,full-pipeline,shadowmap-compute",
    "torches": "full-compute,shadowmap-compute",
    "forest": "full-compute,hybrid-compute,shadowmap-compute",
}


class Bench:
    def __init__(self, program: Path, frames: int, options: list[str], folder: Path) -> None:
        self.program = program
        self.frames = frames
        self.options = ["--size", "1920x1080", *options]
        self.folder = folder
        self.device = ""

    def run(self, *arguments: str | Path) -> None:
        status = subprocess.run([self.program, *arguments, *self.options], stdout=subprocess.DEVNULL).returncode
        if status != 0:
            raise SystemExit(status)

    def compare(self, scene: str | Path, techniques: str, *options: str) -> Results:
        self.run("compare", scene, "-o", self.folder, "--techniques", techniques, "--frames", str(self.frames), *options)
        report = json.loads((self.folder / "report.json").read_text(encoding="utf-8"))
        self.device = f"{report['device']['name']} ({report['device']['driver']})"
        return {result["technique"]: result for result in report["results"]}

    def seconds_to_render(self, scene: Path) -> float:
        start = time.perf_counter()
        self.run("render", scene, "-o", self.folder / "frame.pfm")
        return time.perf_counter() - start


def gpu_ms(result: dict[str, Any]) -> float:
    return result["gpu_ms"]["median"]


def print_table(header: list[str], rows: list[list[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def every_technique(bench: Bench, sponza: Path) -> None:
    results = bench.compare(sponza / "sponza-32.gltf", "full,hybrid,shadowmap,cubemap")
    print_table(["Technique", "GPU ms", "Refresh ms", "FLIP", "Over mirrors and glass", "MiB"],
                [[f"`{technique}`", f"{gpu_ms(result):.2f}", f"{result['refresh_ms']:.1f}" if result["refresh_ms"] else "",
                  f"{result['flip']:.4f}", f"{result['flip_reflective']:.4f}", f"{result['gpu_bytes'] / 2**20:.0f}"]
                 for technique, result in results.items()])


def against(result: dict[str, Any], rival: float) -> str:
    return f"{gpu_ms(result):.2f} ({rival / gpu_ms(result):.1f}x)"


def views_against(result: dict[str, Any], rival: dict[str, float]) -> list[str]:
    return [against(view, rival[view["name"]]) for view in result["views"]]


def against_the_paper(bench: Bench, sponza: Path) -> None:
    full = f"full,{UNBUFFERED},{BUFFERED_PIPELINE}"
    results = bench.compare(sponza / "sponza-32.gltf", f"{full},hybrid", "--views", ",".join(PAPER_FULL), "--no-images")
    many = bench.compare(sponza / "sponza-1024.gltf", full, "--no-images")
    print_table(["Technique", *PAPER_FULL, "1,024 lights, nave"],
                [[f"`{technique}`", *views_against(result, PAPER_FULL if technique in many else PAPER_HYBRID),
                  against(many[technique], PAPER_1024_LIGHTS) if technique in many else ""]
                 for technique, result in results.items()])


def against_tinybvh(bench: Bench, sponza: Path) -> None:
    results = bench.compare(sponza / "sponza-32.gltf", f"full-compute,{UNBUFFERED}", "--bounces", "0", "--alpha-test", "off",
                            "--views", ",".join(TINYBVH), "--no-images")
    print_table(["No bounces or cut-outs", *TINYBVH],
                [[f"`{technique}`", *views_against(result, TINYBVH)] for technique, result in results.items()])


def many_lights(bench: Bench, sponza: Path) -> None:
    nave = ["--eye", "-9,1.6,-0.3", "--target", "1,2.3,-0.3", "--fov", "60", "--no-images"]
    runs = {
        "sponza-1024": ["sponza-1024.gltf"],
        "sponza-1024, `--light-budget 4`": ["sponza-1024.gltf", "--light-budget", "4"],
        "sponza, `--scatter-lights 1024`": ["sponza.gltf", "--scatter-lights", "1024", *nave],
        "sponza, `--scatter-lights 16384`": ["sponza.gltf", "--scatter-lights", "16384", *nave],
    }
    rows = []
    for label, (scene, *options) in runs.items():
        for technique, result in bench.compare(sponza / scene, "full", *options).items():
            flip = result.get("flip")
            rows.append([label, f"`{technique}`", f"{gpu_ms(result):.2f}",
                         f"{result['rays']['shadow'] / (1920 * 1080):.1f}", "" if flip is None else f"{flip:.4f}"])
    print_table(["Lights", "Technique", "GPU ms", "Shadow rays a pixel", "FLIP"], rows)


def first_frame(bench: Bench, sponza: Path) -> None:
    seconds = statistics.median(bench.seconds_to_render(sponza / "sponza-32.gltf") for _ in range(3))
    print(f"`render` of sponza-32 takes {seconds:.2f} s from start to exit.\n")


def other_scenes(bench: Bench, scenes: list[str]) -> None:
    runs = {Path(scene).stem: bench.compare(scene, f"full,{UNBUFFERED},hybrid", "--no-images") for scene in scenes}
    techniques = list(next(iter(runs.values())))
    print_table(["Scene", *(f"`{technique}`" for technique in techniques)],
                [[name, *(f"{gpu_ms(results[t]):.2f}" for t in techniques)] for name, results in runs.items()])


def game_scenes(bench: Bench, folder: Path | None) -> None:
    runs: dict[str | Path, str] = {"builtin:arena": "full-compute,hybrid-compute,shadowmap-compute"}
    if folder:
        runs |= {folder / f"{name}.gltf": techniques for name, techniques in GAME_SCENES.items()}
    rows = []
    for scene, techniques in runs.items():
        for technique, result in bench.compare(scene, techniques).items():
            passes = ", ".join(f"{each['name']} {gpu_ms(each):.2f}" for each in result["passes"])
            rows.append([Path(scene).stem, f"`{technique}`", f"{gpu_ms(result):.2f}", f"{result['cpu_ms']['median']:.2f}",
                         f"{result['flip']:.4f}", passes])
    print_table(["Scene", "Technique", "GPU ms", "CPU ms", "FLIP", "Passes"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options, such as --device=1, go to raygauge.")
    parser.add_argument("sponza", type=Path, nargs="?",
                        help="the folder that holds sponza.gltf, sponza-32.gltf and sponza-1024.gltf")
    parser.add_argument("--games", type=Path, help=f"the folder that holds {', '.join(f'{name}.gltf' for name in GAME_SCENES)}")
    parser.add_argument("--scene", action="append", default=[], help="a further scene to time; may be repeated")
    parser.add_argument("--frames", type=int, default=200)
    parser.add_argument("--program", type=Path, default=Path(__file__).resolve().parent.parent / "run.sh")
    arguments, options = parser.parse_known_args()

    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.program.resolve(), arguments.frames, options, Path(folder))
        if arguments.sponza:
            every_technique(bench, arguments.sponza)
            against_the_paper(bench, arguments.sponza)
            against_tinybvh(bench, arguments.sponza)
            many_lights(bench, arguments.sponza)
            first_frame(bench, arguments.sponza)
        game_scenes(bench, arguments.games)
        other_scenes(bench, ["builtin:hall", *arguments.scene])
        print(f"Measured on {bench.device}.")


if __name__ == "__main__":
    main()
