"""Usage: compare.py FOLDER WORLDLOOM..., where the rest is the command that starts Worldloom."""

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
PATIENCE_S = 180


class Measure(NamedTuple):
    triangles: int
    bounds: list[float]  # The least x, y and z, then the most, with Y up.


def run(*command: str | Path, check: bool = True) -> str:
    return subprocess.run(command, check=check, capture_output=True, text=True, timeout=10 * PATIENCE_S).stdout


def by_blender(file: Path) -> Measure:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    importer = bpy.ops.import_scene.gltf if file.suffix == ".glb" else bpy.ops.wm.obj_import
    importer(filepath=str(file))
    triangles, corners = 0, []
    for thing in (thing for thing in bpy.context.scene.objects if thing.type == "MESH"):
        triangles += len(thing.data.loop_triangles)
        local = numpy.empty(3 * len(thing.data.vertices))
        thing.data.vertices.foreach_get("co", local)
        place = numpy.array(thing.matrix_world)
        corners.append(local.reshape(-1, 3) @ place[:3, :3].T + place[:3, 3])
    y_up = numpy.concatenate(corners)[:, [0, 2, 1]] * [1, 1, -1]
    return Measure(triangles, [*y_up.min(axis=0), *y_up.max(axis=0)])


def by_godot(file: Path) -> Measure:
    project = file.parent / "godot"
    shutil.rmtree(project, ignore_errors=True)
    project.mkdir()
    (project / "project.godot").write_text("config_version=4\n")
    shutil.copy(file, project)
    shutil.copy(Path(__file__).with_name("measure.gd"), project)
    # The editor does not always quit when told to, so it is ended once it has imported the file.
    with subprocess.Popen(["godot3-server", "--path", project, "-e"], stderr=subprocess.DEVNULL) as editor:
        deadline = time.monotonic() + PATIENCE_S
        while not any(project.glob(".import/*.md5")) and time.monotonic() < deadline:
            time.sleep(1)
        editor.kill()
    printed = run("godot3-server", "--path", project, "-s", "measure.gd", check=False)
    return Measure(*json.loads(re.findall(r"MEASURED (.*)", printed)[0]))


def by_assimp(file: Path) -> Measure:
    # Flattened, since `info` counts a shared mesh only once.
    flat = file.with_name("assimp.stl")
    run("assimp", "export", file, flat, "-fstlb", "-ptv")
    printed = run("assimp", "info", flat, "--raw")
    corners = " ".join(re.findall(r"imum point\s+\((.*)\)", printed))
    return Measure(int(re.findall(r"Faces:\s+(\d+)", printed)[0]), [float(part) for part in corners.split()])


def render(centre: list[float], picture: Path) -> None:
    """Draws what Blender imported last."""
    scene, (east, up, south) = bpy.context.scene, centre
    bpy.ops.object.camera_add(location=(east, -south - 120, up + 70), rotation=(1.1, 0, 0))
    scene.camera = bpy.context.object
    scene.camera.data.clip_end = 5000
    bpy.ops.object.light_add(type="SUN", rotation=(0.9, 0, -0.8))
    bpy.context.object.data.energy = 4
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = (0.45, 0.6, 0.85, 1)
    scene.render.engine, scene.cycles.samples, scene.render.filepath = "CYCLES", 12, str(picture)
    scene.render.resolution_x, scene.render.resolution_y = 1280, 720
    scene.view_settings.view_transform = "Standard"
    bpy.ops.render.render(write_still=True)


def main(folder: Path, worldloom: list[str]) -> int:
    export = [*worldloom, "export", "isles", "--json", "--out", str(folder), "--to"]
    run(*export, "json")
    town = max(json.loads((folder / "layout.json").read_text())["towns"], key=lambda town: len(town["buildings"]))
    reported = [json.loads(run(*export, kind, "--town", town["id"]))["triangles"] for kind in ("obj", "gltf")]
    obj, glb = folder / "world.obj", folder / "world.glb"
    read = json.loads(run(*worldloom, "inspect", obj, "--json"))
    wanted = Measure(sum(reported[0].values()), read["bbox_min"] + read["bbox_max"])
    faults = int(reported[0] != reported[1])
    for judge, file in [(by_assimp, obj), (by_assimp, glb), (by_godot, glb), (by_blender, obj), (by_blender, glb)]:
        found = judge(file)
        off_m = max(abs(one - other) for one, other in zip(found.bounds, wanted.bounds, strict=True))
        faults += found.triangles != wanted.triangles or off_m > TOLERANCE_M
        print(f"{file.name} {judge.__name__}: {found.triangles} of {wanted.triangles} triangles, out by {off_m:.3f} m")
    render(town["centre"], folder / "blender.png")
    print(f"{faults} faults. Blender's render is {folder / 'blender.png'}")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
