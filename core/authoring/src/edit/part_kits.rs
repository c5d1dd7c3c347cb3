//! Edits to kits of parts: the XML files that list the parts from which a genetic algorithm breeds
//! props. Each edit acts on the kit that is open for breeding, unless its `kit` names another.

use super::context::{Action, Context};
use super::generators::GeneratorIndex;
use super::kit::find_kit_piece;
use super::{checks, fields, xml_tree};
use crate::breed::PartKit;
use crate::project::{FoundPartKit, Project};
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Element;

const UNDO_NAME: &str = "change kit of parts";
/// The minimum length of a side of a part.
const MIN_SIDE_M: f32 = 0.001;

/// Changes the given fields of a kit's keyhole: the hole that the fitness test drops models
/// through.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChangeKeyhole {
    pub kit: Option<String>,
    pub length_m: Option<f32>,
    pub width_m: Option<f32>,
    /// The generator whose mesh is the keyhole. `Some(None)` resets it to a plain slot.
    #[serde(
        default,
        deserialize_with = "fields::clearable",
        skip_serializing_if = "Option::is_none"
    )]
    pub generator: Option<Option<String>>,
}

/// Adds an imported mesh to a kit of parts.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddPart {
    pub kit: Option<String>,
    /// The name of the imported mesh.
    pub piece: String,
    /// The kind of attachment point that the part fits.
    pub fits: String,
}

/// Removes a part from a kit of parts.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemovePart {
    pub kit: Option<String>,
    /// The part's position among the kit's parts, from 0.
    pub index: usize,
}

/// Finds the named kit, or else the open kit. If the open kit is missing, returns the project's
/// first.
pub(super) fn named_or_open_kit(project: &Project, wanted: Option<&str>) -> Result<FoundPartKit> {
    let found = project.find_part_kit(wanted.unwrap_or(&project.breeding.kit));
    if found.is_err()
        && wanted.is_none()
        && let Some(kit) = project.read_part_kits()?.into_iter().next()
    {
        return Ok(FoundPartKit { index: 0, kit });
    }
    found
}

/// Changes a kit's XML, and checks that the result is a valid kit.
fn rewrite(
    project: &mut Project,
    wanted: Option<&str>,
    change: impl FnOnce(&mut Element, &PartKit) -> Result<()>,
) -> Result<()> {
    let found = named_or_open_kit(project, wanted)?;
    let file = &mut project.part_kits[found.index];
    xml_tree::rewrite(file, |root| change(root, &found.kit))?;
    PartKit::read(&file.document()?.root)?;
    Ok(())
}

impl Action for ChangeKeyhole {
    fn undo_name(&self) -> String {
        UNDO_NAME.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let mut generator = self.generator.clone();
        if let Some(Some(name)) = &mut generator {
            let generator_index = GeneratorIndex::of(&context.project);
            *name = checks::one_of("generator", name, &generator_index.generators())?;
        }

        rewrite(&mut context.project, self.kit.as_deref(), |root, kit| {
            let mut hole = Element::new("Keyhole")
                .with("length", self.length_m.unwrap_or(kit.hole.length_m))
                .with("width", self.width_m.unwrap_or(kit.hole.width_m));
            if let Some(name) = generator.unwrap_or(kit.hole.generator.clone()) {
                hole.set("generator", name);
            }
            if let Some(old) = root.elements_mut().find(|child| child.name == hole.name) {
                *old = hole;
            }
            Ok(())
        })
    }
}

impl Action for AddPart {
    fn undo_name(&self) -> String {
        UNDO_NAME.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        // `Project::kit` is the designer's imported meshes, and not a kit of parts.
        let meshes = &context.project.kit;
        let piece = meshes.pieces[find_kit_piece(meshes, &self.piece)?].clone();

        rewrite(&mut context.project, self.kit.as_deref(), |root, kit| {
            // The new part keeps the mesh's proportions. It copies its longest side, attachment
            // points and traits from the first part that fits the same kind of point.
            let mut parts = root.named("Part").zip(&kit.parts);
            let Some((similar_element, similar)) = parts.find(|(_, part)| part.fits == self.fits)
            else {
                let kinds = kit.parts.iter().map(|part| &part.fits);
                return Err(checks::unknown(
                    "kind of attachment point",
                    &self.fits,
                    kinds,
                ));
            };
            drop(parts);

            let size_m = piece.size_m() * similar.size.max_element() / piece.size_m().max_element();
            let sides = size_m
                .to_array()
                .map(|side_m| format!("{:.4}", side_m.max(MIN_SIDE_M)));
            let part = Element::new("Part")
                .with("name", &piece.name)
                .with("fits", &self.fits)
                .with("mesh", &piece.name)
                .with("size", sides.join(" "))
                .with_children(similar_element.elements().cloned());
            root.push(part);
            Ok(())
        })
    }
}

impl Action for RemovePart {
    fn undo_name(&self) -> String {
        UNDO_NAME.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        rewrite(&mut context.project, self.kit.as_deref(), |root, _| {
            let is_part = |index: &usize| xml_tree::is_named(&root.children[*index], "Part");
            let parts: Vec<usize> = (0..root.children.len()).filter(is_part).collect();
            root.children
                .remove(parts[checks::index("index", self.index, parts.len())?]);
            Ok(())
        })
    }
}
