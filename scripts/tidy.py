#!/usr/bin/env python3
"""tidy.py CLANG_TIDY BUILD_FOLDER FILE...: runs clang-tidy on all cores, skipping what has passed before.

A header is checked through a source that includes it. A pass is remembered by the content of the source and of the
project's headers under it, so it holds in any checkout.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "raygauge" / "tidy"
QUOTED_INCLUDE = re.compile(rb'^\s*#\s*include\s+"([^"]+)"', re.MULTILINE)
# Clang cannot read GCC's precompiled headers, and the compiler's warnings are the build's business.
DROPPED_FLAGS = re.compile(r" -include \S*cmake_pch\S*| -W\S+| -[oc] (\"[^\"]*\"|\S+)")


@dataclass
class Unit:
    source: Path
    flags: list[str]

    @cached_property
    def inputs(self) -> list[Path]:
        folders = [Path(flag[2:]) for flag in self.flags if flag.startswith("-I")]
        found = [self.source]
        for file in found:
            for name in QUOTED_INCLUDE.findall(file.read_bytes()):
                candidates = (folder / name.decode() for folder in [file.parent, *folders])
                header = next((path.resolve() for path in candidates if path.is_file()), None)
                if header and header not in found:
                    found.append(header)
        return found

    def fingerprint(self, tool_version: bytes) -> str:
        digest = hashlib.sha256(tool_version + " ".join(self.flags).replace(str(ROOT), "").encode())
        configs = [folder / ".clang-tidy" for folder in self.source.parents if folder.is_relative_to(ROOT)]
        for file in filter(Path.is_file, configs + self.inputs):
            digest.update(hashlib.sha256(file.read_bytes()).digest())
        return digest.hexdigest()


def sources_in(file: Path, build: Path) -> list[Path]:
    """CMake's unity files stand for the sources that they include. Those are checked alone, so each must compile alone."""
    sources = [file]
    if file.parent.name == "Unity":
        sources = [Path(os.fsdecode(name)) for name in QUOTED_INCLUDE.findall(file.read_bytes())]
    return [source for source in sources if not source.is_relative_to(build)]


def read_units(build: Path) -> list[Unit]:
    return [
        Unit(source, shlex.split(DROPPED_FLAGS.sub("", entry["command"]))[1:])
        for entry in json.loads((build / "compile_commands.json").read_text())
        for source in sources_in(Path(entry["file"]), build)
    ]


def covering(units: list[Unit], files: list[Path]) -> list[Unit]:
    chosen = [unit for unit in units if unit.source in files]
    for file in files:
        if any(file in unit.inputs for unit in chosen):
            continue
        includers = [unit for unit in units if file in unit.inputs]
        if not includers:
            print(f"{file}: not checked, as this build does not compile it", file=sys.stderr)
        chosen += includers[:1]
    return chosen


def passes(unit: Unit, tool: str, tool_version: bytes) -> bool:
    record = PASSES / unit.fingerprint(tool_version)
    if record.exists():
        return True
    command = [tool, "--quiet", str(unit.source), "--", *unit.flags]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout, end="", flush=True)
        return False
    record.touch()
    return True


def main(tool: str, build: str, *files: str) -> int:
    PASSES.mkdir(parents=True, exist_ok=True)
    tool_version = subprocess.check_output([tool, "--version"]).splitlines()[0]
    units = covering(read_units(Path(build)), [Path(file).resolve() for file in files])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(lambda unit: passes(unit, tool, tool_version), units))
    print(f"clang-tidy: {sum(results)} of {len(results)} sources pass")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
