"""Exports a town, imports it with Blender, Godot and Assimp, and compares their triangle counts and bounds.

Usage: compare.py FOLDER WORLDLOOM..., where WORLDLOOM... is the command that starts Worldloom.
"""

import json
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import bpy
import numpy

TOLERANCE_M = 0.05
IMPORT_TIMEOUT_S = 180
COMMAND_TIMEOUT_S = 1800


class Measurement(NamedTuple):
    triangles: int
    bounds: list[float]  # The minimum x, y and z, then the maximum, with Y up.


def run(*command: str | Path, check: bool = True) -> str:
    return subprocess.run(command, check=check, capture_output=True, text=True, timeout=COMMAND_TIMEOUT_S).stdout


def measure_with_blender(file: Path) -> Measurement:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    importer = bpy.ops.import_scene.gltf if file.suffix == ".glb" else bpy.ops.wm.obj_import
    importer(filepath=str(file))
    triangles, corners = 0, []
    for scene_object in bpy.context.scene.objects:
        if scene_object.type != "MESH":
            continue
        triangles += len(scene_object.data.loop_triangles)
        local = numpy.empty(3 * len(scene_object.data.vertices))
        scene_object.data.vertices.foreach_get("co", local)
        transform = numpy.array(scene_object.matrix_world)
        corners.append(local.reshape(-1, 3) @ transform[:3, :3].T + transform[:3, 3])
    # Blender has Z up.
    y_up = numpy.concatenate(corners)[:, [0, 2, 1]] * [1, 1, -1]
    return Measurement(triangles, [*y_up.min(axis=0), *y_up.max(axis=0)])


def measure_with_godot(file: Path) -> Measurement:
    project = file.parent / "godot"
    shutil.rmtree(project, ignore_errors=True)
    project.mkdir()
    (project / "project.godot").write_text("config_version=4\n")
    shutil.copy(file, project)
    shutil.copy(Path(__file__).with_name("measure.gd"), project)
    # The editor does not always quit when told to, so it is ended once it has imported the file.
    with subprocess.Popen(["godot3-server", "--path", project, "-e"], stderr=subprocess.DEVNULL) as editor:
        deadline = time.monotonic() + IMPORT_TIMEOUT_S
        while not any(project.glob(".import/*.md5")) and time.monotonic() < deadline:
            time.sleep(1)
        editor.kill()
    printed = run("godot3-server", "--path", project, "-s", "measure.gd", check=False)
    return Measurement(*json.loads(re.findall(r"MEASURED (.*)", printed)[0]))


def measure_with_assimp(file: Path) -> Measurement:
    # Flattened, since `info` counts a shared mesh only once.
    flat = file.with_name("assimp.stl")
    run("assimp", "export", file, flat, "-fstlb", "-ptv")
    printed = run("assimp", "info", flat, "--raw")
    corners = " ".join(re.findall(r"imum point\s+\((.*)\)", printed))
    return Measurement(int(re.findall(r"Faces:\s+(\d+)", printed)[0]), [float(part) for part in corners.split()])


def render(centre: list[float], picture: Path) -> None:
    """Draws what Blender imported last."""
    scene = bpy.context.scene
    east, up, south = centre
    bpy.ops.object.camera_add(location=(east, -south - 120, up + 70), rotation=(1.1, 0, 0))
    scene.camera = bpy.context.object
    scene.camera.data.clip_end = 5000
    bpy.ops.object.light_add(type="SUN", rotation=(0.9, 0, -0.8))
    bpy.context.object.data.energy = 4
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.45, 0.6, 0.85, 1)
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 12
    scene.render.filepath = str(picture)
    scene.render.resolution_x, scene.render.resolution_y = 1280, 720
    scene.view_settings.view_transform = "Standard"
    bpy.ops.render.render(write_still=True)


def main(folder: Path, worldloom: list[str]) -> int:
    export = [*worldloom, "export", "isles", "--json", "--out", str(folder), "--to"]
    run(*export, "json")
    town = max(json.loads((folder / "layout.json").read_text())["towns"], key=lambda town: len(town["buildings"]))
    obj_counts = json.loads(run(*export, "obj", "--town", town["id"]))["triangles"]
    glb_counts = json.loads(run(*export, "gltf", "--town", town["id"]))["triangles"]
    obj, glb = folder / "world.obj", folder / "world.glb"
    inspected = json.loads(run(*worldloom, "inspect", obj, "--json"))
    expected = Measurement(sum(obj_counts.values()), inspected["bbox_min"] + inspected["bbox_max"])

    faults = 0 if obj_counts == glb_counts else 1
    for program, measure, file in [
        ("Assimp", measure_with_assimp, obj),
        ("Assimp", measure_with_assimp, glb),
        ("Godot", measure_with_godot, glb),
        ("Blender", measure_with_blender, obj),
        ("Blender", measure_with_blender, glb),
    ]:
        found = measure(file)
        error_m = max(abs(a - b) for a, b in zip(found.bounds, expected.bounds, strict=True))
        if found.triangles != expected.triangles or error_m > TOLERANCE_M:
            faults += 1
        print(f"{file.name} in {program}: {found.triangles} of {expected.triangles} triangles, out by {error_m:.3f} m")
    render(town["centre"], folder / "blender.png")
    print(f"{faults} faults. Blender's render is {folder / 'blender.png'}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
