"""Runs an export's copy of place_world.py against a mock of Unreal, and checks what it placed.

The mock reads the GLBs as Unreal's importer is documented to. It shows that the script and the export agree, and not
that Unreal behaves so.
"""

import json
import runpy
import struct
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

CM_PER_M = 100
TOLERANCE_CM = 1
GLB_JSON_LENGTH_AT = 12

Json = dict[str, Any]


@dataclass
class Vector:
    x: float
    y: float
    z: float

    def subtract(self, other: "Vector") -> "Vector":
        return Vector(self.x - other.x, self.y - other.y, self.z - other.z)

    def rotator(self) -> None:
        pass


@dataclass(eq=False)
class StaticMesh:
    name: str
    centre: Vector
    static_materials: list[str] = field(default_factory=list)

    def get_name(self) -> str:
        return "SM_" + self.name

    def get_bounds(self) -> MagicMock:
        return MagicMock(origin=self.centre)

    def get_editor_property(self, _name: str) -> MagicMock:
        return MagicMock()


class Texture2D:
    def set_editor_property(self, _name: str, _value: object) -> None:
        pass


def meshes_in(file: Path) -> list[StaticMesh]:
    """Bakes each node's position in, and swaps Y and Z."""
    data = file.read_bytes()
    (length,) = struct.unpack_from("<I", data, GLB_JSON_LENGTH_AT)
    gltf: Json = json.loads(data[GLB_JSON_LENGTH_AT + 8 :][:length])
    meshes = []
    for node in gltf["nodes"]:
        if "mesh" in node:
            primitives = gltf["meshes"][node["mesh"]]["primitives"]
            boxes = [gltf["accessors"][primitive["attributes"]["POSITION"]] for primitive in primitives]
            x, y, z = (
                (min(box["min"][axis] for box in boxes) + max(box["max"][axis] for box in boxes)) / 2 + offset
                for axis, offset in enumerate(node.get("translation", [0, 0, 0]))
            )
            meshes.append(StaticMesh(node["name"], Vector(x * CM_PER_M, z * CM_PER_M, y * CM_PER_M)))
    return meshes


def mock_unreal(assets: dict[str, list[object]]) -> MagicMock:
    def import_tasks(tasks: list[MagicMock]) -> None:
        for task in tasks:
            file = Path(task.filename)
            assert file.is_file(), file
            assets[task.destination_path] += meshes_in(file) if file.suffix == ".glb" else [Texture2D()]

    unreal = MagicMock(Vector=Vector, StaticMesh=StaticMesh, Texture2D=Texture2D)
    unreal.AssetToolsHelpers.get_asset_tools().import_asset_tasks = import_tasks
    unreal.EditorAssetLibrary.does_directory_have_assets = lambda folder: folder in assets
    unreal.EditorAssetLibrary.list_assets = lambda folder: assets[folder]
    unreal.EditorAssetLibrary.load_asset = lambda asset: asset
    return unreal


def main(export: Path) -> None:
    assets: dict[str, list[object]] = defaultdict(list)
    unreal = sys.modules["unreal"] = mock_unreal(assets)
    runpy.run_path(str(export / "place_world.py"), run_name="__main__")

    editor = unreal.get_editor_subsystem()
    unreal.log_warning.assert_not_called()
    assert len(assets) > len(list(export.glob("*/*.glb"))), "every GLB is imported, and the atlas"

    spawned = [call.args for call in editor.spawn_actor_from_class.call_args_list]
    places = [at for kind, at in spawned if kind is unreal.StaticMeshActor]
    assert len(places) > 20
    for at in places:
        assert max(abs(at.x), abs(at.y), abs(at.z)) < TOLERANCE_CM, f"a mesh that was in place is moved by {at}"
    for call in editor.set_lod_screen_sizes.call_args_list:
        sizes = call.args[1]
        assert sizes == sorted(set(sizes), reverse=True), sizes

    lists = [each for file in export.glob("instances*.json") for each in json.loads(file.read_bytes())["lists"]]
    plants = sum(len(call.args[2]) for call in unreal.InstancedFoliageActor.add_instances.call_args_list)
    assert plants == sum(len(each["transforms"]) for each in lists) > 100
    markers = sum(kind is unreal.TargetPoint for kind, _ in spawned)
    print(f"{len(places)} meshes, {plants} plants and {markers} markers")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
