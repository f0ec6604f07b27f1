"""A white Lambert floor under two lamps, with a tile that slides above it, seen by the cameras "side" and "top"."""

import base64
import json
import struct


def write_room(file):
    square = [-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1]
    seconds = [0, 2]
    places = [-2, 0.5, -2, 2, 0.5, -2]
    data = struct.pack("<26f", *square, *seconds, *places)

    def accessor(first, count, kind, **bounds):
        return {"bufferView": 0, "byteOffset": 4 * first, "componentType": 5126, "count": count, "type": kind, **bounds}

    def lamp(index, place):
        return {"translation": place, "extensions": {"KHR_lights_punctual": {"light": index}}}

    nodes = [
        {"name": "floor", "mesh": 0, "scale": [5, 1, 5], "extras": {"note": "keep me"}},
        {"name": "tile", "mesh": 0, "translation": places[:3]},
        {"name": "side", "camera": 0, "translation": [0, 6, 6], "rotation": [-0.3826834, 0, 0, 0.9238795]},
        {"name": "top", "camera": 1, "translation": [0, 10, 0], "rotation": [-0.7071068, 0, 0, 0.7071068]},
        lamp(0, [0, 2, 0]),
        lamp(1, [4, 1, 4]),
    ]
    lights = [{"type": "point", "intensity": 8}, {"type": "point", "intensity": 0.5, "range": 5}]
    lambert = {
        "pbrMetallicRoughness": {"metallicFactor": 0},
        "extensions": {"KHR_materials_specular": {"specularFactor": 0}},
    }
    slide = {
        "name": "slide",
        "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}],
        "samplers": [{"input": 1, "output": 2}],
    }
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    scene = {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_lights_punctual", "KHR_materials_specular"],
        "extensions": {"KHR_lights_punctual": {"lights": lights}},
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "cameras": 2 * [{"type": "perspective", "perspective": {"yfov": 0.8, "znear": 0.1}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [lambert],
        "animations": [slide],
        "accessors": [
            accessor(0, 6, "VEC3", min=[-1, 0, -1], max=[1, 0, 1]),
            accessor(18, 2, "SCALAR", min=[0], max=[2]),
            accessor(20, 2, "VEC3"),
        ],
        "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
        "buffers": [{"byteLength": len(data), "uri": uri}],
    }
    file.write_text(json.dumps(scene))
