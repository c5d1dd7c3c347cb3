//! The `paint` edit, which is a brush stroke as plain data, and the conversion between its JSON
//! fields and a [`Paint`].

use super::{Brush, Paint};
use crate::edit::{checks, fields, lookup};
use crate::project::{NATURAL_DENSITY, Project};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::catalogue::Table;
use worldloom_runtime::error::{Error, Result};

/// One stroke of paint.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PaintLayer {
    pub layer: PaintedLayer,
    /// What to paint. [`PaintedLayer`] lists the values that each layer takes.
    pub value: String,
    pub points: Vec<Vec2>,
    pub diameter_m: f32,
    /// In percent, as is `falloff`.
    pub strength: Option<f32>,
    pub falloff: Option<f32>,
    /// For a resource: erases it instead of adding it.
    #[serde(default)]
    pub erase: bool,
    /// For a resource: also erases the other resources.
    #[serde(default)]
    pub replace: bool,
}

/// A layer that can be painted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PaintedLayer {
    /// Territory. Takes a community, `unclaimed`, or `automatic` to erase the paint.
    Community,
    /// Takes a resource, `natural` or `smooth`.
    Resource,
    /// Takes a ground layer or `natural`.
    Ground,
    /// Takes a biome or `natural`.
    Biome,
    /// Takes `plant`, `clear` or `natural`.
    Vegetation,
    /// No-build zones. Takes `forbid` or `allow`.
    Zone,
}

/// The values of the vegetation layer for no trees, and for as many as possible.
const NO_TREES: u8 = 0;
const MAX_TREES: u8 = u8::MAX;

impl PaintLayer {
    pub fn new(paint: Paint, brush: Brush, points: Vec<Vec2>) -> Self {
        let owner_name;
        let (layer, value) = match &paint {
            Paint::Territory(owner) => {
                owner_name = lookup::territory_name(*owner);
                (PaintedLayer::Community, owner_name.as_str())
            }
            Paint::ForbidBuilding => (PaintedLayer::Zone, "forbid"),
            Paint::AllowBuilding => (PaintedLayer::Zone, "allow"),
            Paint::Vegetation(NO_TREES) => (PaintedLayer::Vegetation, "clear"),
            Paint::Vegetation(MAX_TREES) => (PaintedLayer::Vegetation, "plant"),
            Paint::Vegetation(_) => (PaintedLayer::Vegetation, "natural"),
            Paint::AddResource { resource, .. } | Paint::EraseResource(resource) => {
                (PaintedLayer::Resource, resource.as_str())
            }
            Paint::RestoreResources => (PaintedLayer::Resource, "natural"),
            Paint::SmoothResources => (PaintedLayer::Resource, "smooth"),
            Paint::Ground(layer) => (PaintedLayer::Ground, layer.as_deref().unwrap_or("natural")),
            Paint::Biome(biome) => (PaintedLayer::Biome, biome.as_deref().unwrap_or("natural")),
        };
        Self {
            layer,
            value: value.into(),
            points,
            diameter_m: brush.diameter_m,
            strength: Some(brush.strength),
            falloff: Some(brush.falloff),
            erase: matches!(paint, Paint::EraseResource(_)),
            replace: matches!(
                paint,
                Paint::AddResource {
                    replaces_others: true,
                    ..
                }
            ),
        }
    }

    /// Returns the edit's label in the undo menu.
    pub(super) fn step_name(&self) -> String {
        let name = match (self.layer, self.value.as_str()) {
            (PaintedLayer::Community, "automatic") => "erase territory",
            (PaintedLayer::Community, _) => "paint territory",
            (PaintedLayer::Vegetation, "clear") => "clear trees",
            (PaintedLayer::Vegetation, "plant") => "plant trees",
            (PaintedLayer::Vegetation, _) => "restore trees",
            (PaintedLayer::Zone, "forbid") => "forbid building",
            (PaintedLayer::Zone, _) => "allow building",
            (PaintedLayer::Resource, "natural") => "restore resources",
            (PaintedLayer::Resource, "smooth") => "smooth resources",
            (PaintedLayer::Ground, "natural") => "erase ground paint",
            (PaintedLayer::Biome, "natural") => "erase biome paint",
            (_, value) if self.erase => return format!("erase {value}"),
            (_, value) => return format!("paint {value}"),
        };
        name.into()
    }

    /// Parses the layer, value and flags into a [`Paint`].
    pub(super) fn paint(&self, project: &Project) -> Result<Paint> {
        let paint = match self.layer {
            PaintedLayer::Community => {
                Paint::Territory(lookup::territory_value(project, &self.value)?)
            }
            PaintedLayer::Resource => self.resource_paint(project)?,
            PaintedLayer::Ground => Paint::Ground(self.row_or_natural(project, Table::Layers)?),
            PaintedLayer::Biome => Paint::Biome(self.row_or_natural(project, Table::Biomes)?),
            PaintedLayer::Vegetation => Paint::Vegetation(self.choose(&[
                ("plant", MAX_TREES),
                ("clear", NO_TREES),
                ("natural", NATURAL_DENSITY),
            ])?),
            PaintedLayer::Zone if self.choose(&[("forbid", true), ("allow", false)])? => {
                Paint::ForbidBuilding
            }
            PaintedLayer::Zone => Paint::AllowBuilding,
        };

        if self.erase && !matches!(paint, Paint::EraseResource(_)) {
            return Err(Error::invalid(
                "erase",
                "can be true only if `value` is a resource",
            ));
        }
        if self.replace && !matches!(paint, Paint::AddResource { .. }) {
            return Err(Error::invalid(
                "replace",
                "can be true only if `value` is a resource, and `erase` is false",
            ));
        }
        Ok(paint)
    }

    fn resource_paint(&self, project: &Project) -> Result<Paint> {
        if self.value.eq_ignore_ascii_case("smooth") {
            return Ok(Paint::SmoothResources);
        }
        Ok(match self.row_or_natural(project, Table::Resources)? {
            None => Paint::RestoreResources,
            Some(resource) if self.erase => Paint::EraseResource(resource),
            Some(resource) => Paint::AddResource {
                resource,
                replaces_others: self.replace,
            },
        })
    }

    /// Returns the row of the catalogue that `value` names, or `None` if it is `natural`.
    fn row_or_natural(&self, project: &Project, table: Table) -> Result<Option<String>> {
        if self.value.eq_ignore_ascii_case("natural") {
            return Ok(None);
        }
        checks::one_of(
            &table.noun(),
            &self.value,
            &project.read_catalogue()?.names(table),
        )
        .map(Some)
    }

    /// Looks up the edit's `value` among named options, ignoring case.
    fn choose<T: Copy>(&self, options: &[(&str, T)]) -> Result<T> {
        fields::named(&self.value.to_lowercase(), options)
            .map_err(|cause| Error::invalid("value", cause))
    }
}
