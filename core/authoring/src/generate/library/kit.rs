//! Translates a kit (the project's imported meshes) into generators, with a class for each mesh, or
//! "piece".
//!
//! The class's `BuildMesh` method draws the piece on its own, as a prop or a tree. Its `Fit` method
//! draws it as part of a building, such as a door. Both call the method for level of detail 0, and
//! a LOD rule for each coarser level substitutes that level's method.

use super::floor_plans::rounded;
use super::kit_meshes::KitAssets;
use crate::project::{Fit, Kit, KitPiece, Pivot};
use glam::Vec3;
use rayon::prelude::*;
use std::sync::Arc;
use worldloom_runtime::weave::{Assets, Function, LIBRARY_VERSION, SourceStatement, Syntax};
use worldloom_runtime::xml::Element;

/// What errors call the library, in place of a file's name.
const KIT_FILE: &str = "the kit";
/// The line that a piece's line generator shows in the preview.
const EXAMPLE_LINE: [Vec3; 3] = [
    Vec3::new(-12.0, 0.0, 0.0),
    Vec3::new(0.0, 0.0, 3.0),
    Vec3::new(12.0, 0.0, 0.0),
];

/// Builds the `<Library>` that draws the kit's pieces. The meshes and images that it names are
/// added to `assets`.
pub fn kit_library(kit: &Kit, assets: &mut Assets) -> Element {
    // Simplifying is slow, and each piece remembers the result.
    kit.pieces
        .par_iter()
        .for_each(|piece| _ = piece.drawn_levels());

    let mut kit_assets = KitAssets::new(assets);
    let mut library = Element::new("Library")
        .with("version", LIBRARY_VERSION)
        .with("name", "kit");
    for piece in &kit.pieces {
        let definitions = piece_definitions(piece, &mut kit_assets);
        library = library
            .with_children(kit_assets.materials.drain(..))
            .with_children(definitions);
    }
    name_file(&mut library, &KIT_FILE.into());
    library
}

fn name_file(element: &mut Element, file: &Arc<str>) {
    element.file = file.clone();
    for child in element.elements_mut() {
        name_file(child, file);
    }
}

/// Returns a piece's class, its LOD rules, and its line generator if it has one.
fn piece_definitions(piece: &KitPiece, assets: &mut KitAssets<'_>) -> Vec<Element> {
    let writer = ClassWriter::new(piece);
    let mut class = writer.piece_class();
    let mut definitions = Vec::new();
    for (level, drawn) in piece.drawn_levels().into_iter().enumerate() {
        let Some(drawn) = drawn else { continue };
        let mesh = SourceStatement::mesh(&assets.add_level(piece, level, drawn));
        class.push(method(&format!("Level{level}"), &mesh));
        if level > 0 {
            definitions.push(lod_rule(&piece.name, level));
        }
    }
    definitions.insert(0, class);

    if let Some(line_name) = piece.line_generator() {
        definitions.push(writer.line_class(&line_name));
        definitions.push(
            Element::new("Node")
                .with("type", &line_name)
                .with("name", &line_name)
                .with("drawn", true),
        );
    }
    definitions
}

fn method(name: &str, body: &SourceStatement) -> Element {
    Element::new("Method")
        .with("name", name)
        .with_child(body.to_element())
}

fn property(name: &str, type_name: &str, default: &Syntax) -> Element {
    Element::new("Property")
        .with("name", name)
        .with("type", type_name)
        .with("default", default)
}

/// Returns a LOD rule that replaces the piece's shape with its method for `level`.
fn lod_rule(class: &str, level: usize) -> Element {
    let call = SourceStatement::fragment(&format!("{class}.Level{level}"));
    let pointcut = Element::new("Pointcut")
        .with("expression", format!("->.{class}Shape"))
        .with_child(call.to_element());
    Element::new("Lod")
        .with("level", level)
        .with_child(Element::new("Substitute").with_child(pointcut))
}

/// Returns `if_deep` where the frame has a depth, and `if_flat` on a wall, where it has none.
fn by_depth(if_deep: Syntax, if_flat: Syntax) -> Syntax {
    let is_deep = Syntax::apply(Function::Less, [0.0.into(), Syntax::name("depth")]);
    Syntax::apply(Function::Select, [is_deep, if_deep, if_flat])
}

/// Writes the classes of one piece.
struct ClassWriter<'a> {
    name: &'a str,
    fit: Fit,
    size_m: Vec3,
    /// From the piece's pivot to the middle of its base.
    offset_m: Vec3,
}

impl<'a> ClassWriter<'a> {
    fn new(piece: &'a KitPiece) -> Self {
        let offset_m = match piece.pivot {
            Pivot::Foot => Vec3::ZERO,
            Pivot::Origin => {
                let bounds = piece.bounds();
                bounds.centre().with_y(bounds.min.y) * piece.scale
            }
        };
        Self {
            name: &piece.name,
            fit: piece.fit,
            size_m: piece.size_m().map(rounded),
            offset_m: offset_m.map(rounded),
        }
    }

    fn piece_class(&self) -> Element {
        Element::new("Class")
            .with("name", self.name)
            .with_children([
                property("Height", "Number", &self.size_m.y.into()).with("unit", "m"),
                property("Span", "Number", &self.size_m.x.into()).with("unit", "m"),
                method("BuildMesh", &self.on_its_own()),
                method("Fit", &self.in_frame()),
            ])
    }

    /// Draws the piece scaled to the `Height` property.
    fn on_its_own(&self) -> SourceStatement {
        let width = match self.fit {
            Fit::Keep => self.size_m.x.into(),
            Fit::Repeat | Fit::Stretch => Syntax::name("Span"),
        };
        let scaled = |lengths: Syntax| lengths * Syntax::name("Height") / self.size_m.y.into();
        self.shape()
            .with("move", scaled(self.offset_m.into()))
            .with(
                "size",
                scaled(Syntax::vector([
                    width,
                    self.size_m.y.into(),
                    self.size_m.z.into(),
                ])),
            )
    }

    /// Draws the piece centred in its caller's frame, or with its back to the wall.
    fn in_frame(&self) -> SourceStatement {
        let anchor = Syntax::vector([0.5.into(), 0.0.into(), by_depth(0.5.into(), 0.0.into())]);
        let shape = self.shape().with("anchor", anchor);
        let [own_width, own_height, own_depth] = self.size_m.to_array().map(Syntax::from);
        let [width, height, depth] = ["width", "height", "depth"].map(Syntax::name);
        match self.fit {
            Fit::Keep => shape
                .with("move", self.offset_m.into())
                .with("size", self.size_m.into()),
            Fit::Stretch => shape.with(
                "size",
                Syntax::vector([width, height, by_depth(depth, own_depth)]),
            ),
            Fit::Repeat => SourceStatement::repeat_across(own_width)
                .holding(shape.with("size", Syntax::vector([width, own_height, own_depth]))),
        }
    }

    /// Returns the scope that draws level 0. The LOD rules find it by name, and replace its body.
    fn shape(&self) -> SourceStatement {
        SourceStatement::scope(&format!("{}Shape", self.name))
            .holding(SourceStatement::call("Level0"))
    }

    /// Returns a class that repeats the piece along a drawn line.
    fn line_class(&self, line_name: &str) -> Element {
        let copy = SourceStatement::call(&format!("{}.Fit", self.name)).following_ground();
        let copies = SourceStatement::repeat_across(self.size_m.x.into()).holding(copy);
        Element::new("Class")
            .with("name", line_name)
            .with_children([
                property(
                    "PolyLine",
                    "Points",
                    &Syntax::List(EXAMPLE_LINE.map(Syntax::from).into()),
                ),
                method(
                    "BuildMesh",
                    &SourceStatement::segments(Syntax::name("PolyLine")).holding(copies),
                ),
            ])
    }
}
