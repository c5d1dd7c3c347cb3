//! Builds a generator's preview: its meshes at each level of detail.
//! The generator is first woven, which applies its stages (successive patches to its program).

use super::level::LodPreview;
use super::request::PreviewRequest;
use glam::Vec3;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{self, Edit, WorldSource};
use worldloom_authoring::export::mesh_glb;
use worldloom_authoring::generate::{ROOMS_FOR, Sources};
use worldloom_runtime::weave::{
    Choice, Level, Library, Material, Node, Value, Woven, WovenProperty,
};
use worldloom_runtime::world::BatchHeader;
use worldloom_runtime::{Error, Result};

const ALL_STAGES: usize = usize::MAX;

/// One generator's meshes, scopes and properties, for the editor to preview.
pub struct GeneratorPreview {
    pub request: PreviewRequest,
    pub materials: Vec<Material>,
    pub choices: Vec<Arc<Choice>>,
    pub properties: Vec<PreviewProperty>,
    /// The levels from the finest to the coarsest, and then the collision shape. Never empty.
    pub levels: Vec<LodPreview>,
    /// The error that `request.trial` would cause. That edit is only checked, never applied.
    pub trial_error: Option<Error>,
}

/// A property of the woven generator.
pub struct PreviewProperty {
    pub member: WovenProperty,
    /// `None` unless the default is a constant.
    pub default: Option<Value>,
    /// The choice whose options it holds, if it does.
    pub choice: Option<Choice>,
}

impl PreviewProperty {
    pub fn all(woven: &Woven) -> Vec<Self> {
        let members = woven.members().iter().cloned();
        members
            .zip(woven.constant_defaults())
            .map(|(member, default)| Self {
                choice: woven.choice_of(&member).cloned(),
                member,
                default,
            })
            .collect()
    }
}

impl GeneratorPreview {
    /// Builds the preview. It applies every aspect (a shared set of stages) for the generator's
    /// class, even those meant for a single community or town.
    pub fn of(project: &Project, request: PreviewRequest) -> Result<Self> {
        let library = Sources::library(project)?;
        let node = library.generator(&request.generator)?;
        let woven = match request.interior {
            Some(_) => library.weave(
                &node,
                &[(BatchHeader::SETS_TAG, ROOMS_FOR)],
                Level::Detail(0),
            )?,
            None => library.weave_first_stages(&node, request.stage_limit.unwrap_or(ALL_STAGES))?,
        };

        let mut levels = vec![LodPreview::of(&woven, Level::Detail(0), &request)?];
        if request.stage_limit.is_none() && request.interior.is_none() {
            levels.extend(coarser_levels(&library, &node, &woven, &request)?);
        }

        let trial_error = match &request.trial {
            Some(trial) => check_edit(project, trial).err(),
            None => None,
        };
        Ok(Self {
            request,
            materials: library.materials,
            choices: library.choices,
            properties: PreviewProperty::all(&woven),
            levels,
            trial_error,
        })
    }

    pub fn finest(&self) -> &LodPreview {
        &self.levels[0]
    }

    /// Returns `level`, or the finest level if `level` was not built.
    pub fn level_or_finest(&self, level: Level) -> &LodPreview {
        let found = self.levels.iter().find(|other| other.level == level);
        found.unwrap_or(self.finest())
    }

    pub fn property(&self, name: &str) -> Option<&PreviewProperty> {
        self.properties
            .iter()
            .find(|property| property.member.name == name)
    }

    /// Returns the default of a property, if that is a constant list of points.
    pub fn default_points(&self, name: &str) -> Option<&[Vec3]> {
        match &self.property(name)?.default {
            Some(Value::Points(points)) => Some(points),
            _ => None,
        }
    }
}

/// Builds every level but the finest. Each level's rules rewrite the previous level, except that
/// the collision shape is derived from the finest.
fn coarser_levels(
    library: &Library,
    node: &Node,
    finest: &Woven,
    request: &PreviewRequest,
) -> Result<Vec<LodPreview>> {
    let mut levels = Vec::new();

    let mut woven = finest.clone();
    for level in (1..=library.coarsest_level()).map(Level::Detail) {
        library.apply_rules(&mut woven, node, &[], level)?;
        levels.push(LodPreview::of(&woven, level, request)?);
    }

    let mut physics = finest.clone();
    library.apply_rules(&mut physics, node, &[], Level::Physics)?;
    levels.push(LodPreview::of(&physics, Level::Physics, request)?);
    Ok(levels)
}

/// Tries `edit` on a copy of the project. Fails if the edit does, or if it breaks any generator.
fn check_edit(project: &Project, edit: &Edit) -> Result<()> {
    let mut edited = project.clone();
    let no_world = WorldSource::Shown {
        generated: None,
        is_current: false,
    };
    edit::apply(edit, &mut edited, no_world)?;
    Sources::read(&edited)?;
    Ok(())
}

/// Builds the finest level of one generator, with all of its stages, as a GLB.
pub fn generator_glb(project: &Project, generator: &str) -> Result<Vec<u8>> {
    // Giving a limit skips the coarser levels.
    let request = PreviewRequest {
        stage_limit: Some(ALL_STAGES),
        ..PreviewRequest::new(generator)
    };
    let preview = GeneratorPreview::of(project, request)?;
    mesh_glb(generator, &preview.finest().mesh, &preview.materials)
}
