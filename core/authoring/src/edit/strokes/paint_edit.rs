//! The `paint` edit, which is a brush stroke as plain data, and the conversion between its JSON
//! fields and a [`Paint`].

use super::{Brush, Paint};
use crate::edit::{fields, lookup};
use crate::project::{NATURAL_DENSITY, Project};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::world::GroundMaterial;
use worldloom_runtime::world::layout::Resource;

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
    /// Takes a ground material or `natural`.
    Ground,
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
        let (layer, value) = match paint {
            Paint::Territory(owner) => {
                owner_name = lookup::territory_name(owner);
                (PaintedLayer::Community, owner_name.as_str())
            }
            Paint::ForbidBuilding => (PaintedLayer::Zone, "forbid"),
            Paint::AllowBuilding => (PaintedLayer::Zone, "allow"),
            Paint::Vegetation(NO_TREES) => (PaintedLayer::Vegetation, "clear"),
            Paint::Vegetation(MAX_TREES) => (PaintedLayer::Vegetation, "plant"),
            Paint::Vegetation(_) => (PaintedLayer::Vegetation, "natural"),
            Paint::AddResource { resource, .. } | Paint::EraseResource(resource) => {
                (PaintedLayer::Resource, resource.name())
            }
            Paint::RestoreResources => (PaintedLayer::Resource, "natural"),
            Paint::SmoothResources => (PaintedLayer::Resource, "smooth"),
            Paint::Ground(Some(material)) => (PaintedLayer::Ground, material.name()),
            Paint::Ground(None) => (PaintedLayer::Ground, "natural"),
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
            PaintedLayer::Resource => self.choose(&self.resource_paints())?,
            PaintedLayer::Ground => {
                let mut paints = vec![("natural", Paint::Ground(None))];
                for material in GroundMaterial::ALL {
                    paints.push((material.name(), Paint::Ground(Some(material))));
                }
                self.choose(&paints)?
            }
            PaintedLayer::Vegetation => Paint::Vegetation(self.choose(&[
                ("plant", MAX_TREES),
                ("clear", NO_TREES),
                ("natural", NATURAL_DENSITY),
            ])?),
            PaintedLayer::Zone => self.choose(&[
                ("forbid", Paint::ForbidBuilding),
                ("allow", Paint::AllowBuilding),
            ])?,
        };

        if self.erase && !matches!(paint, Paint::EraseResource(_)) {
            return Err(Error::invalid(
                "erase",
                "can be true only if `value` is wood, iron or stone",
            ));
        }
        if self.replace && !matches!(paint, Paint::AddResource { .. }) {
            return Err(Error::invalid(
                "replace",
                "can be true only if `value` is wood, iron or stone, and `erase` is false",
            ));
        }
        Ok(paint)
    }

    fn resource_paints(&self) -> Vec<(&'static str, Paint)> {
        let mut paints = vec![
            ("natural", Paint::RestoreResources),
            ("smooth", Paint::SmoothResources),
        ];
        for resource in Resource::ALL {
            let paint = if self.erase {
                Paint::EraseResource(resource)
            } else {
                Paint::AddResource {
                    resource,
                    replaces_others: self.replace,
                }
            };
            paints.push((resource.name(), paint));
        }
        paints
    }

    /// Looks up the edit's `value` among named options, ignoring case.
    fn choose<T: Copy>(&self, options: &[(&str, T)]) -> Result<T> {
        fields::named(&self.value.to_lowercase(), options)
            .map_err(|cause| Error::invalid("value", cause))
    }
}
