"""Holds the soft reference against Blender's Cycles, with direct light only.

    blender --background --python scripts/compare-cycles.py -- SCENE.gltf WIDTH HEIGHT SAMPLES [LIGHT_RADIUS]

The scene may have Lambert surfaces, cut-outs, perfect mirrors, point lights without a range, and named cameras.
For each camera it prints the L1 difference as a share of the light: under ball lights, and under a white sky alone.
It is written for Blender 3.4.
"""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy

PROGRAM = Path(__file__).resolve().parents[1] / "build/default/raygauge"
BLOCK = 6  # pixels along the side of the squares over which noise is averaged out


def make_plain(source: dict[str, Any]) -> None:
    """Replaces the importer's Principled shader, whose diffuse part is not Lambert's."""
    factors = source["pbrMetallicRoughness"]
    tree = bpy.data.materials[source["name"]].node_tree
    images = [node.image for node in tree.nodes if node.type == "TEX_IMAGE"]
    tree.nodes.clear()
    shader = tree.nodes.new("ShaderNodeBsdfGlossy" if factors.get("metallicFactor", 1) else "ShaderNodeBsdfDiffuse")
    shader.inputs["Color"].default_value = factors.get("baseColorFactor", [1, 1, 1, 1])
    shader.inputs["Roughness"].default_value = 0
    if images:
        texture, covered, cut_out = map(tree.nodes.new, ["ShaderNodeTexImage", "ShaderNodeMath", "ShaderNodeMixShader"])
        texture.image, covered.operation = images[0], "GREATER_THAN"
        covered.inputs[1].default_value = source.get("alphaCutoff", 0.5)
        tree.links.new(texture.outputs["Color"], shader.inputs["Color"])
        tree.links.new(texture.outputs["Alpha"], covered.inputs[0])
        for output, socket in zip([covered, tree.nodes.new("ShaderNodeBsdfTransparent"), shader], cut_out.inputs):
            tree.links.new(output.outputs[0], socket)
        shader = cut_out
    tree.links.new(shader.outputs[0], tree.nodes.new("ShaderNodeOutputMaterial").inputs[0])


def set_up_cycles(file: Path, gltf: dict[str, Any], width: int, height: int, samples: int) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    numpy.bool = bool  # the importer uses a name that Debian's NumPy has dropped
    bpy.ops.import_scene.gltf(filepath=str(file))
    for source in gltf["materials"]:
        make_plain(source)

    scene = bpy.context.scene
    scene.world = bpy.data.worlds.new("sky")
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = width, height
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.render.use_persistent_data = True
    cycles = scene.cycles
    cycles.samples, cycles.use_adaptive_sampling, cycles.use_denoising = samples, False, False
    cycles.diffuse_bounces, cycles.glossy_bounces, cycles.caustics_reflective = 0, 4, False
    cycles.transparent_max_bounces = 64
    cycles.sample_clamp_indirect = cycles.light_sampling_threshold = 0
    cycles.filter_width = 0.01  # pixel centres


def light_cycles(gltf: dict[str, Any], sky: float, lamps: float, radius: float) -> None:
    bpy.context.scene.world.color = (sky, sky, sky)
    for node in gltf["nodes"]:
        if index := node.get("extensions", {}).get("KHR_lights_punctual"):
            source = gltf["extensions"]["KHR_lights_punctual"]["lights"][index["light"]]
            light = next(each for each in [bpy.data.objects[node["name"]], *bpy.data.objects[node["name"]].children] if each.type == "LIGHT")
            light.data.energy = 4 * math.pi * source["intensity"] * lamps
            light.data.shadow_soft_size = radius
            light.data.cycles.use_multiple_importance_sampling = False  # or mirrors would show the ball


def read(file: Path) -> numpy.ndarray:
    image = bpy.data.images.load(str(file))
    return numpy.array(image.pixels).reshape(image.size[1], image.size[0], 4)[..., :3]


def draw_with_cycles(camera: str, output: Path) -> numpy.ndarray:
    scene = bpy.context.scene
    scene.camera = next(each for each in scene.objects if each.type == "CAMERA" and each.data.name == camera)
    scene.render.filepath = str(output)
    bpy.ops.render.render(write_still=True)
    return read(output)


def draw_with_raygauge(file: Path, options: list[str], output: Path) -> numpy.ndarray:
    command = [str(PROGRAM), "render", str(file), "-o", str(output), "--reference", "soft", "--occlusion-radius", "inf", *options]
    subprocess.run(command, check=True, capture_output=True)
    return read(output)


def in_blocks(image: numpy.ndarray) -> numpy.ndarray:
    rows, columns = image.shape[0] // BLOCK, image.shape[1] // BLOCK
    return image[: rows * BLOCK, : columns * BLOCK].reshape(rows, BLOCK, columns, BLOCK, 3).mean(axis=(1, 3))


def l1(ours: numpy.ndarray, theirs: numpy.ndarray) -> float:
    return float(numpy.abs(ours - theirs).sum() / theirs.sum())


def without_lights(file: Path, gltf: dict[str, Any], output: Path) -> Path:
    nodes = [{key: value for key, value in node.items() if key != "extensions"} for node in gltf["nodes"]]
    for name in {Path(each["uri"]).parts[0] for each in gltf["buffers"] + gltf.get("images", []) if "uri" in each}:
        (output.parent / name).symlink_to(file.resolve().parent / name)
    output.write_text(json.dumps(gltf | {"nodes": nodes}))
    return output


def main(file: Path, width: int, height: int, samples: int, radius: float, folder: Path) -> None:
    gltf = json.loads(file.read_text())
    set_up_cycles(file, gltf, width, height, samples)
    unlit = without_lights(file, gltf, folder / "unlit.gltf")
    for case, scene, sky in ("ball lights", file, 0), ("sky", unlit, 1):
        light_cycles(gltf, sky=sky, lamps=1 - sky, radius=radius)
        for camera in [each["name"] for each in gltf["cameras"]]:
            options = ["--camera", camera, "--size", f"{width}x{height}", "--sky", f"{sky},{sky},{sky}", "--light-radius", str(radius)]
            ours = draw_with_raygauge(scene, [*options, "--reference-samples", str(samples)], folder / f"{sky}-{camera}-ours.exr")
            theirs = draw_with_cycles(camera, folder / f"{sky}-{camera}-cycles.exr")
            print(
                f"{case}, {camera}: L1 {l1(ours, theirs):.2%}, in blocks {l1(in_blocks(ours), in_blocks(theirs)):.2%}, "
                f"all the light {ours.sum() / theirs.sum() - 1:+.2%}",
                file=sys.stderr,
            )


if __name__ == "__main__":
    scene_file, width, height, samples, *radius = sys.argv[sys.argv.index("--") + 1 :]
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scene_file), int(width), int(height), int(samples), float(radius[0]) if radius else 0.1, Path(scratch))
