"""Made by Worldloom. Places an exported world in the open level of the Unreal editor.

Choose Tools > Execute Python Script, and pick the copy of this file that is in the export. It places the meshes with
their levels of detail, the foliage, the water, the colliders and the markers. Python cannot make a Landscape:
manifest.json has the steps for that.

The export has every number in Unreal's axes, so this script only passes them on.
"""

import json
import re
from pathlib import Path
from typing import Any, TypeVar, cast

import unreal

CM_PER_M = 100.0
# A static mesh keeps its vertex colours in sRGB, and a material gets them as they are kept.
GAMMA = 2.2
# The atlas's materials, and what each does with its alpha.
ATLAS_BLEND_MODES = {"Atlas": "BLEND_OPAQUE", "Atlas with holes": "BLEND_MASKED", "Atlas glass": "BLEND_TRANSLUCENT"}

Json = dict[str, Any]
T = TypeVar("T")


def identifier(name: str) -> str:
    return re.sub(r"\W", "_", name, flags=re.ASCII)


def spelling(name: str) -> str:
    """Returns what is left of a name whichever way an importer tidies it."""
    return identifier(name).lower()


def class_of(kind: type) -> unreal.Class:
    # The editor takes a Python type wherever the stubs ask for a Class.
    return cast(unreal.Class, kind)


def listed(items: list[T]) -> "unreal.Array[T]":
    return cast("unreal.Array[T]", items)


class Assets:
    """Imports an export's files into one folder of the project."""

    def __init__(self, export: Path, package: str) -> None:
        self.export = export
        self.package = package
        self.tools = unreal.AssetToolsHelpers.get_asset_tools()
        self.materials: dict[str, unreal.MaterialInterface] = {}
        for name, blend_mode in ATLAS_BLEND_MODES.items():
            self.materials[spelling(name)] = self.atlas_material(name, blend_mode)

    def import_file(self, file: str, kind: type[T]) -> list[T]:
        folder = f"{self.package}/{identifier(Path(file).stem)}"
        if not unreal.EditorAssetLibrary.does_directory_have_assets(folder):
            task = unreal.AssetImportTask()
            task.filename = str(self.export / file)
            task.destination_path = folder
            task.automated = True
            task.async_ = False
            self.tools.import_asset_tasks(listed([task]))
        paths = unreal.EditorAssetLibrary.list_assets(folder)
        assets = [unreal.EditorAssetLibrary.load_asset(path) for path in paths]
        return [asset for asset in assets if isinstance(asset, kind)]

    def meshes(self, file: str, nodes: list[str]) -> dict[str, unreal.StaticMesh]:
        """Returns the mesh of each of some nodes that a file has."""
        imported = self.import_file(file, unreal.StaticMesh)
        if len(imported) == len(nodes) == 1:
            # A lone mesh may have been named after its file.
            found = {nodes[0]: imported[0]}
        else:
            by_name = {spelling(mesh.get_name()).removeprefix("sm_"): mesh for mesh in imported}
            found = {node: by_name[spelling(node)] for node in nodes if spelling(node) in by_name}
        if len(found) < len(imported):
            unreal.log_warning(f"{file}: {len(imported) - len(found)} meshes have names that the manifest lacks")
        for mesh in found.values():
            self.share_materials(mesh)
        return found

    def share_materials(self, mesh: unreal.StaticMesh) -> None:
        for slot in range(len(mesh.static_materials)):
            own = mesh.get_material(slot)
            name = re.sub(r"^mi?_", "", spelling(own.get_name()))
            mesh.set_material(slot, self.materials.setdefault(name, own))

    def create(self, name: str, kind: type[T], factory: unreal.Factory) -> T:
        return cast(T, self.tools.create_asset(identifier(name), self.package, class_of(kind), factory))

    def atlas_material(self, name: str, blend_mode: str) -> unreal.Material:
        """Makes a material that multiplies the atlas by the vertex colours, as glTF asks."""
        editing = unreal.MaterialEditingLibrary
        outputs = unreal.MaterialProperty
        material = self.create(name, unreal.Material, unreal.MaterialFactoryNew())
        material.set_editor_property("blend_mode", getattr(unreal.BlendMode, blend_mode))
        material.set_editor_property("used_with_instanced_static_meshes", True)

        def node(kind: type[T]) -> T:
            return cast(T, editing.create_material_expression(material, class_of(kind)))

        def product(*factors: tuple[unreal.MaterialExpression, str]) -> unreal.MaterialExpression:
            multiply = node(unreal.MaterialExpressionMultiply)
            for (factor, output), pin in zip(factors, "AB", strict=True):
                editing.connect_material_expressions(factor, output, multiply, pin)
            return multiply

        def sample(suffix: str, sampler: unreal.MaterialSamplerType) -> unreal.MaterialExpression:
            expression = node(unreal.MaterialExpressionTextureSample)
            expression.set_editor_property("texture", self.atlas_texture(suffix))
            expression.set_editor_property("sampler_type", sampler)
            return expression

        samplers = unreal.MaterialSamplerType
        colour = sample("", samplers.SAMPLERTYPE_COLOR)
        shine = sample("-roughness", samplers.SAMPLERTYPE_LINEAR_COLOR)
        vertex = node(unreal.MaterialExpressionVertexColor)
        linear = node(unreal.MaterialExpressionPower)
        linear.set_editor_property("const_exponent", GAMMA)
        editing.connect_material_expressions(vertex, "", linear, "Base")
        alpha = product((colour, "A"), (vertex, "A"))

        editing.connect_material_property(product((colour, "RGB"), (linear, "")), "", outputs.MP_BASE_COLOR)
        editing.connect_material_property(alpha, "", outputs.MP_OPACITY_MASK)
        editing.connect_material_property(alpha, "", outputs.MP_OPACITY)
        editing.connect_material_property(shine, "G", outputs.MP_ROUGHNESS)
        editing.connect_material_property(shine, "B", outputs.MP_METALLIC)
        editing.connect_material_property(sample("-normal", samplers.SAMPLERTYPE_NORMAL), "RGB", outputs.MP_NORMAL)
        if (self.export / atlas_file("-emission")).exists():
            glow = sample("-emission", samplers.SAMPLERTYPE_COLOR)
            editing.connect_material_property(glow, "RGB", outputs.MP_EMISSIVE_COLOR)
        editing.recompile_material(material)
        return material

    def atlas_texture(self, suffix: str) -> unreal.Texture2D:
        [texture] = self.import_file(atlas_file(suffix), unreal.Texture2D)
        texture.set_editor_property("srgb", suffix in ("", "-emission"))
        if suffix == "-normal":
            texture.set_editor_property("compression_settings", unreal.TextureCompressionSettings.TC_NORMALMAP)
            texture.set_editor_property("flip_green_channel", True)
        return texture


def atlas_file(suffix: str) -> str:
    return f"textures/the_atlas{suffix}.png"


class Level:
    """Places actors, in one folder of the outliner."""

    def __init__(self, assets: Assets, name: str) -> None:
        self.assets = assets
        self.name = name
        self.actors = cast(unreal.EditorActorSubsystem, subsystem(unreal.EditorActorSubsystem))
        self.mesh_editor = cast(unreal.StaticMeshEditorSubsystem, subsystem(unreal.StaticMeshEditorSubsystem))

    def spawn(self, kind: type[T], label: str, folder: str, location: unreal.Vector) -> T:
        actor = self.actors.spawn_actor_from_class(class_of(kind), location)
        actor.set_actor_label(label)
        actor.set_folder_path(unreal.Name(f"{self.name}/{folder}"))
        return cast(T, actor)

    def place(self, mesh: unreal.StaticMesh, entry: Json, folder: str) -> unreal.StaticMeshComponent:
        """Goes by the centre of the mesh's box, since an importer may or may not bake a node's position in."""
        location = unreal.Vector(*entry["centre"]).subtract(mesh.get_bounds().origin)
        component = self.spawn(unreal.StaticMeshActor, entry["node"], folder, location).static_mesh_component
        component.set_static_mesh(mesh)
        component.set_collision_profile_name(unreal.Name("NoCollision"))
        return component

    def join_levels(self, levels: list[unreal.StaticMesh | None], screen_sizes: list[float]) -> unreal.StaticMesh:
        """Makes the coarser meshes the levels of the finest, and returns that."""
        present = [(mesh, size) for mesh, size in zip(levels, screen_sizes, strict=True) if mesh is not None]
        finest = present[0][0]
        for level, (mesh, _) in enumerate(present[1:], start=1):
            self.mesh_editor.set_lod_from_static_mesh(finest, level, mesh, 0, True)
        self.mesh_editor.set_lod_screen_sizes(finest, listed([size for _, size in present]))
        return finest

    def place_group(self, group: Json) -> None:
        nodes = [cell["node"] for cell in group["cells"]]
        levels = [self.assets.meshes(file, nodes) for file in group["levels"]]
        proxy = group.get("proxy")
        for cell in group["cells"]:
            meshes = [level.get(cell["node"]) for level in levels]
            if any(meshes):
                component = self.place(self.join_levels(meshes, cell["screen_sizes"]), cell, group["name"])
                component.set_cull_distance(proxy["cells_until_m"] * CM_PER_M if proxy else 0.0)
        if proxy:
            for component in self.place_file(proxy["file"], [proxy], group["name"]):
                component.set_editor_property("min_draw_distance", proxy["from_m"] * CM_PER_M)

    def place_file(self, file: str, entries: list[Json], folder: str) -> list[unreal.StaticMeshComponent]:
        meshes = self.assets.meshes(file, [entry["node"] for entry in entries])
        return [self.place(meshes[entry["node"]], entry, folder) for entry in entries if entry["node"] in meshes]

    def place_colliders(self, file: str, entries: list[Json]) -> None:
        for component in self.place_file(file, entries, "Colliders"):
            body = component.static_mesh.get_editor_property("body_setup")
            flag = unreal.CollisionTraceFlag.CTF_USE_COMPLEX_AS_SIMPLE
            cast(unreal.BodySetup, body).set_editor_property("collision_trace_flag", flag)
            component.set_collision_profile_name(unreal.Name("BlockAll"))
            component.set_visibility(False)

    def place_interiors(self, interiors: Json) -> None:
        for file in sorted({entry["file"] for entry in interiors["interiors"]}):
            entries = [entry for entry in interiors["interiors"] if entry["file"] == file]
            for component in self.place_file(file, entries, f"{entries[0]['town']}/Interiors"):
                component.set_cull_distance(interiors["visible_m"] * CM_PER_M)

    def place_foliage(self, scatter: Json, name: str) -> None:
        asset = scatter["asset"]
        levels = [self.assets.meshes(file, [asset]).get(asset) if file else None for file in scatter["levels"]]
        factory = unreal.FoliageType_InstancedStaticMeshFactory()
        foliage = self.assets.create(name, unreal.FoliageType_InstancedStaticMesh, factory)
        foliage.set_editor_property("mesh", self.join_levels(levels, scatter["screen_sizes"]))
        transforms = [
            unreal.Transform(unreal.Vector(*row[:3]), unreal.Quat(*row[3:7]).rotator(), unreal.Vector(*row[7:]))
            for row in scatter["transforms"]
        ]
        editor = cast(unreal.UnrealEditorSubsystem, subsystem(unreal.UnrealEditorSubsystem))
        unreal.InstancedFoliageActor.add_instances(editor.get_editor_world(), foliage, listed(transforms))

    def place_marker(self, marker: Json) -> None:
        point = self.spawn(unreal.TargetPoint, marker["name"], "Markers", unreal.Vector(*marker["position"]))
        point.set_actor_rotation(unreal.Vector(*marker["forward"]).rotator(), False)
        words = [marker["id"], marker["type"], *marker["tags"]]
        point.set_editor_property("tags", [unreal.Name(word) for word in words if word])


def subsystem(kind: type) -> object:
    return unreal.get_editor_subsystem(class_of(kind))


def read(export: Path, file: str) -> Json:
    return cast(Json, json.loads((export / file).read_text(encoding="utf-8")))


def place_tile(level: Level, export: Path, manifest: Json, tile: int) -> None:
    with unreal.ScopedSlowTask(len(manifest["meshes"]), "Placing the world") as task:
        task.make_dialog()
        for group in manifest["meshes"]:
            task.enter_progress_frame(1, group["name"])
            level.place_group(group)

    files, nodes = manifest["other_meshes"], manifest["other_nodes"]
    if "water" in files:
        level.place_file(files["water"], nodes["water"], "Water")
    if "colliders" in files:
        level.place_colliders(files["colliders"], nodes["colliders"])
    if "interiors" in manifest:
        level.place_interiors(read(export, manifest["interiors"]))
    for index, scatter in enumerate(read(export, manifest["instances"])["lists"]):
        level.place_foliage(scatter, f"Foliage_{scatter['asset']}_{tile}_{index}")


def main(export: Path) -> None:
    index = read(export, "manifest.json")
    if index["engine"] != "unreal":
        raise ValueError(f"{export} is an export for {index['engine']}; export with --to unreal")
    package = f"/Game/Worldloom/{identifier(export.name)}"
    if unreal.EditorAssetLibrary.does_directory_have_assets(package):
        raise ValueError(f"{package} has assets already; delete them with their actors, or rename the export's folder")

    level = Level(Assets(export, package), export.name)
    # With tiles, manifest.json lists a manifest for each.
    for tile, file in enumerate(index.get("tiles", ["manifest.json"])):
        place_tile(level, export, read(export, file), tile)
    for marker in read(export, "gameplay.json")["gameplay"]["markers"]:
        level.place_marker(marker)
    unreal.EditorAssetLibrary.save_directory(package)


if __name__ == "__main__":
    main(Path(__file__).resolve().parent)
