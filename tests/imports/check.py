"""Checks each crate's modules for upward and cyclic imports. Run it from anywhere, with no arguments.

- A crate's top-level modules may import only those that come before them in LAYERS.
- At any depth, no two folders import each other, directly or by way of a third.
- The folders inside INDEPENDENT import none of each other.
- What draws the world (RENDERER) learns of it only through the documented API.

Unit tests are left out, since they may use anything.
"""

import re
import sys
from collections import defaultdict
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import takewhile
from pathlib import Path

LAYERS = {
    "core/runtime/src": [
        "error", "parallel", "geometry", "xml", "patterns", "catalogue", "interior", "weave", "atlas", "roam", "world",
        "stream",
    ],
    "core/authoring/src": [
        "store", "import", "breed", "project", "map", "generate", "breakdown", "census", "export", "edit", "preset",
    ],
    "app/src": ["source", "worker", "render", "ui", "document", "canvas", "features", "shell", "cli"],
}
INDEPENDENT = ("features",)
RENDERER = ("app/src/render/scene", "app/src/render/gpu", "app/src/render/cut_faces.rs")
# Grids, boxes and hashes, which tell nothing of a world.
PLAIN_MODULE = "geometry"

# A path from a crate's root, such as ("canvas", "tool", "Tool").
RustPath = tuple[str, ...]

COMMENT_OR_STRING = re.compile(r"""//[^\n]*|r#".*?"#|'\\?"'|"(?:[^"\\]|\\.)*\"""", re.DOTALL)
INLINE_TESTS = re.compile(r"#\[cfg\(test\)\]\s*mod \w+ \{.*", re.DOTALL)
USE = re.compile(r"\buse\s+([^;]+);")
INLINE_PATH = re.compile(r"\b(?:crate|super)(?:::\w+)+")
RUNTIME_PATH = re.compile(r"\bworldloom_runtime(?:::\w+)+")
HIDDEN_MEMBER = re.compile(r"\.(parts|planted|internals|library|stored_instances_in|batch_fingerprint|plan)\b")
INNERMOST_GROUP = re.compile(r"([\w:]*)\{([^{}]*)\}")


@dataclass(frozen=True)
class Import:
    file: Path
    source: RustPath  # The importing module.
    target: RustPath  # The imported item.


def module_of(file: Path, root: Path) -> RustPath:
    parts = file.relative_to(root).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib", "main") else parts


def flatten(use_tree: str) -> list[str]:
    """Turns `a::{b, c::{d, e}}` into `a::b`, `a::c::d` and `a::c::e`."""
    text = "".join(re.sub(r"\s+as\s+\w+", "", use_tree).split())
    while group := INNERMOST_GROUP.search(text):
        members = [group[1] + member for member in group[2].split(",") if member]
        text = text[: group.start()] + ",".join(members) + text[group.end() :]
    return text.split(",")


def absolute(path: str, module: RustPath) -> RustPath:
    """Resolves a path written in `module` against the crate's root.

    A path to another crate resolves as if it were inside `module`, so it breaks no rule.
    """
    names = [name for name in path.split("::") if name != "self"]
    if names[:1] == ["crate"]:
        return tuple(names[1:])
    levels_up = len(list(takewhile(lambda name: name == "super", names)))
    return module[: len(module) - levels_up] + tuple(names[levels_up:])


def read_imports(root: Path) -> list[Import]:
    imports = []
    for file in sorted(root.rglob("*.rs")):
        module = module_of(file, root)
        if "tests" in module:
            continue
        code = INLINE_TESTS.sub("", COMMENT_OR_STRING.sub("", file.read_text(encoding="utf-8")))
        paths = INLINE_PATH.findall(USE.sub("", code))
        for use_tree in USE.findall(code):
            paths += flatten(use_tree)
        imports += [Import(file, module, absolute(path, module)) for path in paths]
    return imports


def follow_reexports(imports: list[Import]) -> list[Import]:
    """Resolves each import of a re-exported name to the child module that defines it."""
    origins = {}
    for each in imports:
        is_from_child = each.target[: len(each.source)] == each.source and len(each.target) > len(each.source) + 1
        if is_from_child:
            origins[each.source + each.target[-1:]] = each.target

    followed = []
    for each in imports:
        prefixes = (each.target[:length] for length in range(1, len(each.target) + 1))
        target = next((origins[prefix] for prefix in prefixes if prefix in origins), each.target)
        followed.append(Import(each.file, each.source, target))
    return followed


def layer_problems(root: Path, imports: list[Import], layers: list[str]) -> list[str]:
    problems = []
    modules = {module_of(file, root)[:1] for file in root.rglob("*.rs")} - {()}
    for (name,) in sorted(modules):
        if name not in layers:
            problems.append(f"{root / name}: give it a place in LAYERS")
    for each in imports:
        if each.source and each.target and each.source[0] in layers and each.target[0] in layers:
            if layers.index(each.target[0]) > layers.index(each.source[0]):
                problems.append(f"{each.file}: {each.source[0]} may not import {each.target[0]}")
    return problems


def folder_problems(root: Path, imports: list[Import]) -> list[str]:
    problems = []
    graph: dict[RustPath, set[RustPath]] = defaultdict(set)
    for each in imports:
        # Cut both paths just after their common prefix, which leaves two sibling modules.
        depth = len(list(takewhile(lambda names: names[0] == names[1], zip(each.source, each.target, strict=False))))
        source, target = each.source[: depth + 1], each.target[: depth + 1]
        if len(source) <= depth or len(target) <= depth:
            continue
        if root.joinpath(*source).is_dir() and root.joinpath(*target).is_dir():
            graph[source].add(target)
            if source[:-1] == INDEPENDENT:
                problems.append(f"{each.file}: {source[-1]} may not import {target[-1]}")
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as cycle:
        folders = " and ".join(sorted({"/".join(folder) for folder in cycle.args[1]}))
        problems.append(f"{root}: {folders} import each other")
    return problems


def find_problems(root: Path, layers: list[str]) -> list[str]:
    imports = follow_reexports(read_imports(root))
    return sorted(set(layer_problems(root, imports, layers) + folder_problems(root, imports)))


def undocumented_uses(code: str, documented: set[str]) -> list[str]:
    code = INLINE_TESTS.sub("", COMMENT_OR_STRING.sub("", code))
    paths = RUNTIME_PATH.findall(USE.sub("", code)) + [path for tree in USE.findall(code) for path in flatten(tree)]
    names = [path.split("::")[1] for path in paths if path.startswith("worldloom_runtime::")]
    return [name for name in names if name not in documented | {PLAIN_MODULE, ""}] + HIDDEN_MEMBER.findall(code)


def renderer_problems(repository: Path) -> list[str]:
    facade = (repository / "core/src/lib.rs").read_text(encoding="utf-8")
    documented = set(re.findall(r"\w+", facade.partition("pub use worldloom_runtime::")[2]))
    problems = []
    for path in (repository / name for name in RENDERER):
        for file in sorted(path.rglob("*.rs")) if path.is_dir() else [path]:
            names = undocumented_uses(file.read_text(encoding="utf-8"), documented)
            problems += [f"{file}: {name} is not in the documented API" for name in names]
    return problems


def main() -> int:
    repository = Path(__file__).resolve().parents[2]
    problems = renderer_problems(repository)
    for folder, layers in LAYERS.items():
        if not (repository / folder).is_dir():
            problems.append(f"{folder}: there is no such folder")
        problems += find_problems(repository / folder, layers)
    print("\n".join(problems) or "Imports run one way.")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
