"""Tests that check.py finds each kind of import problem, using small temporary crates."""

import tempfile
import unittest
from pathlib import Path

from check import find_problems, undocumented_uses


def problems_in(files: dict[str, str]) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        for name, code in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(code)
        return [problem.split(": ")[1] for problem in find_problems(root, ["ui", "features"])]


class CheckTest(unittest.TestCase):
    def test_a_later_layer_may_import_an_earlier_one(self) -> None:
        files = {
            "ui/mod.rs": "// crate::features\n#[cfg(test)]\nmod tests { use crate::features::A; }",
            "features/mod.rs": "use crate::ui::row;",
        }
        self.assertEqual(problems_in(files), [])

    def test_an_earlier_layer_may_not_import_a_later_one(self) -> None:
        for code in ["use crate::{ui::row, features::{A, B}};", "fn f() { crate::features::g() }"]:
            self.assertEqual(problems_in({"ui/rows.rs": code, "features/mod.rs": ""}), ["ui may not import features"])

    def test_a_cycle_is_found_through_the_parents_reexport(self) -> None:
        files = {
            "ui/mod.rs": "pub use plots::Plot;",
            "ui/plots/mod.rs": "use super::rows::row;",
            "ui/rows/deep.rs": "use super::super::Plot;",
        }
        self.assertEqual(problems_in(files), ["ui/plots and ui/rows import each other"])

    def test_a_feature_may_not_import_another(self) -> None:
        files = {"features/towns/mod.rs": "use crate::features::props::Gallery;", "features/props/mod.rs": ""}
        self.assertEqual(problems_in(files), ["towns may not import props"])

    def test_a_new_module_needs_a_layer(self) -> None:
        self.assertEqual(problems_in({"extra.rs": ""}), ["give it a place in LAYERS"])

    def test_the_renderer_may_use_only_what_is_documented(self) -> None:
        code = "use worldloom_runtime::{World, geometry::Grid, roam::Roam}; fn f() { world.parts.ground; }"
        self.assertEqual(undocumented_uses(code, {"World"}), ["roam", "parts"])
