//! Edits to the kit: the meshes that the designer imported. Each mesh is called a kit piece.

use super::context::{Action, Context, Created};
use super::{checks, fields};
use crate::project::{Fit, Front, ImportedKit, Kit, KitPiece, Pivot, Project};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use worldloom_runtime::error::{Error, Result};

/// Copies meshes into the project. A piece that was imported before keeps its settings.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportKit {
    /// A folder of OBJ, glTF or GLB files, or one such file.
    pub folder: PathBuf,
}

/// Changes the given fields of a kit piece.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeKitPiece {
    pub piece: String,
    /// Metres per unit of the mesh file.
    pub scale: Option<f32>,
    #[serde(default, with = "fields::optional_word")]
    pub fit: Option<Fit>,
    /// The axis that faces the street: one of [`Front::NAMES`], ignoring case.
    pub front: Option<String>,
    pub pivot: Option<Pivot>,
}

/// Removes a kit piece that nothing uses.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveKitPiece {
    pub piece: String,
}

/// Returns the index in the kit of the piece named `wanted`.
pub(super) fn find_kit_piece(kit: &Kit, wanted: &str) -> Result<usize> {
    let names: Vec<&String> = kit.pieces.iter().map(|piece| &piece.name).collect();
    let name = checks::one_of("piece of the kit", wanted, &names)?;
    Ok(names
        .iter()
        .position(|known| **known == name)
        .unwrap_or_default())
}

/// Returns whether a style, a kit of parts (from which props are bred), a prefab or anything on the
/// map refers to a kit piece.
pub fn is_kit_piece_used(project: &Project, piece: &KitPiece) -> bool {
    // Each piece is a generator class of the same name. A reference is `Class`, `Class.Method`, or
    // the generator that builds the piece along a drawn line.
    let line_generator = piece.line_generator();
    let refers_to_piece = |reference: &str| {
        let class = reference.split('.').next().unwrap_or_default();
        class == piece.name || Some(class) == line_generator.as_deref()
    };

    let styles = project.read_styles().unwrap_or_default();
    let mut references: Vec<&str> = Vec::new();
    for row in styles.iter().flat_map(|style| style.table.elements()) {
        references.extend(row.attributes.iter().map(|(_, value)| value.as_str()));
    }
    let part_kits = Vec::from_iter(
        project
            .part_kits
            .iter()
            .filter_map(|file| file.document().ok()),
    );
    let part_rows = part_kits.iter().flat_map(|kit| kit.root.elements());
    references.extend(part_rows.filter_map(|row| row.get("mesh").or(row.get("generator"))));

    let communities = project.communities.iter();
    references.extend(communities.filter_map(|community| community.growth.monument.as_deref()));
    references.extend(
        project
            .overrides
            .pieces
            .iter()
            .map(|placed| placed.generator.as_str()),
    );
    references.extend(project.lines.iter().map(|line| line.generator.as_str()));
    for prefab in &project.prefabs {
        references.extend(
            prefab
                .overrides
                .pieces
                .iter()
                .map(|saved| saved.generator.as_str()),
        );
        references.extend(prefab.lines.iter().map(|line| line.generator.as_str()));
    }
    if let Some(trees) = &project.trees {
        references.extend([trees.lowland.as_str(), trees.upland.as_str()]);
    }
    let catalogue = project.read_catalogue();
    for row in catalogue
        .iter()
        .flat_map(|catalogue| catalogue.element.elements())
    {
        references.extend(row.get("generator"));
    }
    references.into_iter().any(refers_to_piece)
}

impl Action for ImportKit {
    fn undo_name(&self) -> String {
        "import kit".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let ImportedKit { kit, warnings } = ImportedKit::from_path(&self.folder)?;
        if let Some(first) = kit.pieces.first() {
            context.report_created(Created::KitPiece(first.name.clone()));
        }
        context.applied.notes = warnings;
        context.project.kit.merge(kit);
        Ok(())
    }
}

impl ChangeKitPiece {
    /// Builds the edit that copies every setting from `piece`, a changed copy of a kit piece.
    pub fn to_match(piece: &KitPiece) -> Self {
        Self {
            piece: piece.name.clone(),
            scale: Some(piece.scale),
            fit: Some(piece.fit),
            front: Some(piece.front.name().into()),
            pivot: Some(piece.pivot),
        }
    }
}

fn front_named(text: &str) -> Result<Front> {
    for &(name, front) in Front::NAMES {
        if name.eq_ignore_ascii_case(text) {
            return Ok(front);
        }
    }
    Err(Error::invalid("front", "must be +z, +x, -z or -x"))
}

impl Action for ChangeKitPiece {
    fn undo_name(&self) -> String {
        "change kit piece".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let kit = &mut context.project.kit;
        let index = find_kit_piece(kit, &self.piece)?;
        let piece = &mut kit.pieces[index];

        if let Some(scale) = self.scale {
            checks::set("scale", scale, &KitPiece::SCALE, piece)?;
        }
        if let Some(fit) = self.fit {
            piece.fit = fit;
        }
        if let Some(front) = &self.front {
            piece.front = front_named(front)?;
        }
        if let Some(pivot) = self.pivot {
            piece.pivot = pivot;
        }
        Ok(())
    }
}

impl Action for RemoveKitPiece {
    fn undo_name(&self) -> String {
        "remove kit piece".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let piece = &project.kit.pieces[find_kit_piece(&project.kit, &self.piece)?];
        let name = piece.name.clone();
        if is_kit_piece_used(project, piece) {
            let message =
                "cannot be removed while it is in use in a style, on the map or in a kit of parts";
            return Err(Error::invalid(name, message));
        }
        project.kit.remove(&name);
        Ok(())
    }
}
