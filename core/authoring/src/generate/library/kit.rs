//! Translates a kit (the project's imported meshes) into generator XML, with a class for each mesh,
//! or "piece".
//!
//! The class's `BuildMesh` method draws the piece on its own, as a prop or a tree. Its `Fit` method
//! draws it as part of a building, such as a door. Both call the method for level of detail 0, and
//! a LOD rule for each coarser level substitutes that level's method.

use super::kit_meshes::KitAssets;
use crate::project::{Fit, Kit, KitPiece, Pivot};
use glam::Vec3;
use rayon::prelude::*;
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::{Assets, LIBRARY_VERSION};
use worldloom_runtime::xml::{Document, Element};

/// Centres a piece in the box that its caller provides. A box on a wall has no depth, so in that
/// case the piece's back is put against the wall.
const FIT_ANCHOR: &str = r#"anchor="(0.5, 0, depth > 0 ? 0.5 : 0)""#;

/// Builds the `<Library>` that draws the kit's pieces. The meshes and images that it names are
/// added to `assets`.
pub fn kit_library(kit: &Kit, assets: &mut Assets) -> Result<Element> {
    // Simplifying is slow, and each piece remembers the result.
    kit.pieces
        .par_iter()
        .for_each(|piece| _ = piece.drawn_levels());

    let mut kit_assets = KitAssets::new(assets);
    let mut definitions = String::new();
    for piece in &kit.pieces {
        let classes = piece_definitions(piece, &mut kit_assets);
        definitions.extend(
            kit_assets
                .materials
                .drain(..)
                .map(|material| material.to_string()),
        );
        definitions += &classes;
    }
    let xml = format!(r#"<Library version="{LIBRARY_VERSION}" name="kit">{definitions}</Library>"#);
    Ok(Document::parse("the kit", &xml)?.root)
}

/// Returns the XML of a piece's class, its LOD rules, and its line generator if it has one.
fn piece_definitions(piece: &KitPiece, assets: &mut KitAssets<'_>) -> String {
    let mut level_methods = String::new();
    let mut lod_rules = String::new();
    for (level, drawn) in piece.drawn_levels().into_iter().enumerate() {
        let Some(drawn) = drawn else { continue };
        let mesh = assets.add_level(piece, level, drawn);
        level_methods += &format!(r#"<Method name="Level{level}">{mesh}</Method>"#);
        if level > 0 {
            lod_rules += &lod_rule(&piece.name, level);
        }
    }

    let writer = ClassWriter::new(piece);
    let mut definitions = writer.piece_class(&level_methods) + &lod_rules;
    if let Some(line_name) = piece.line_generator() {
        definitions += &writer.line_generator(&line_name);
    }
    definitions
}

/// Returns a LOD rule that replaces the piece's shape with its method for `level`.
fn lod_rule(class: &str, level: usize) -> String {
    let call = format!(r#"<ExtrudeMethod method="{class}.Level{level}"/>"#);
    let pointcut = format!(r#"<Pointcut expression="->.{class}Shape">{call}</Pointcut>"#);
    format!(r#"<Lod level="{level}"><Substitute>{pointcut}</Substitute></Lod>"#)
}

/// Writes the classes of one piece. It holds the piece's measurements in metres, as XML text.
struct ClassWriter<'a> {
    name: &'a str,
    fit: Fit,
    width: String,
    height: String,
    depth: String,
    /// From the piece's pivot to the middle of its base.
    offset: String,
}

impl<'a> ClassWriter<'a> {
    fn new(piece: &'a KitPiece) -> Self {
        let size_m = piece.size_m();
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
            width: format!("{:.4}", size_m.x),
            height: format!("{:.4}", size_m.y),
            depth: format!("{:.4}", size_m.z),
            offset: format!("({:.4}, {:.4}, {:.4})", offset_m.x, offset_m.y, offset_m.z),
        }
    }

    fn piece_class(&self, level_methods: &str) -> String {
        let Self {
            name,
            width,
            height,
            ..
        } = self;
        let build_mesh = self.build_mesh_body();
        let fit = self.fit_body();
        format!(
            r#"<Class name="{name}">
                <Property name="Height" type="Number" default="{height}" unit="m"/>
                <Property name="Span" type="Number" default="{width}" unit="m"/>
                <Method name="BuildMesh">{build_mesh}</Method><Method name="Fit">{fit}</Method>{level_methods}
            </Class>"#
        )
    }

    /// Returns XML that draws the piece on its own, scaled to the `Height` property.
    fn build_mesh_body(&self) -> String {
        let Self {
            height,
            depth,
            offset,
            ..
        } = self;
        let width = match self.fit {
            Fit::Keep => &self.width,
            Fit::Repeat | Fit::Stretch => "Span",
        };
        let scale = format!("Height / {height}");
        self.shape(&format!(
            r#"move="{offset} * {scale}" size="({width}, {height}, {depth}) * {scale}""#
        ))
    }

    /// Returns XML that draws the piece in the box that its caller provides.
    fn fit_body(&self) -> String {
        let Self {
            width,
            height,
            depth,
            offset,
            ..
        } = self;
        match self.fit {
            Fit::Keep => self.shape(&format!(
                r#"move="{offset}" size="({width}, {height}, {depth})" {FIT_ANCHOR}"#
            )),
            Fit::Stretch => self.shape(&format!(
                r#"size="(width, height, depth > 0 ? depth : {depth})" {FIT_ANCHOR}"#
            )),
            Fit::Repeat => {
                let copy = self.shape(&format!(
                    r#"size="(width, {height}, {depth})" {FIT_ANCHOR}"#
                ));
                format!(r#"<Repeat axis="x" every="{width}">{copy}</Repeat>"#)
            }
        }
    }

    /// Returns the `<Scope>` (a named block) that draws level 0. The LOD rules find it by name, and
    /// replace its contents.
    fn shape(&self, attributes: &str) -> String {
        let name = self.name;
        format!(r#"<Scope name="{name}Shape" {attributes}><Call method="Level0"/></Scope>"#)
    }

    /// Returns the XML of a generator that repeats the piece along a drawn line.
    fn line_generator(&self, line_name: &str) -> String {
        let Self { name, width, .. } = self;
        format!(
            r#"<Class name="{line_name}">
                <Property name="PolyLine" type="Points" default="[(-12, 0, 0), (0, 0, 3), (12, 0, 0)]"/>
                <Method name="BuildMesh"><Segments path="PolyLine"><Repeat axis="x" every="{width}">
                    <Call method="{name}.Fit" ground="follow"/>
                </Repeat></Segments></Method>
            </Class><Node type="{line_name}" name="{line_name}" drawn="true"/>"#
        )
    }
}
