//! Converts a model of the Props tab to coloured triangles for the software renderer, and defines
//! the angles that it is seen from.

use crate::render::thumbnail::ColouredTriangle;
use glam::Quat;
use worldloom_authoring::breed::{BredModel, Component, ModelBuilder, PartKit, RigidTransform};
use worldloom_runtime::geometry::Colour;

const LIGHTEST_COLOUR: Colour = Colour::hex(0xf4efc0);
const HEAVIEST_COLOUR: Colour = Colour::hex(0x8c1d4d);
/// Avoids dividing by zero when all of a kit's substances are equally dense.
const MIN_LOG_DENSITY_RANGE: f32 = 0.01;

/// The direction from which a model is seen, in radians.
#[derive(Clone, Copy)]
pub struct ViewAngles {
    pub yaw: f32,
    pub pitch: f32,
}

impl ViewAngles {
    /// The angles of the thumbnails, and of the large view until it is dragged.
    pub const DEFAULT: Self = Self {
        yaw: -0.5,
        pitch: 0.3,
    };

    pub fn rotation(self) -> Quat {
        Quat::from_rotation_x(self.pitch) * Quat::from_rotation_y(self.yaw)
    }
}

/// What decides the colours of a model.
#[derive(Clone, Copy, PartialEq)]
pub enum Palette {
    Materials,
    /// From pale for the kit's lightest substance to dark for its heaviest.
    Density,
}

/// Returns all the triangles of a model, transformed by `pose`.
pub fn model_triangles(
    builder: &ModelBuilder,
    model: &BredModel,
    pose: RigidTransform,
    palette: Palette,
) -> Vec<ColouredTriangle> {
    let mut triangles = Vec::new();
    for component in &model.components {
        let first = triangles.len();
        for &transform in &component.transforms {
            triangles.extend(triangles_of_copy(builder, component, transform, pose));
        }

        if palette == Palette::Density {
            let colour = density_colour(&builder.kit, component.substance);
            for triangle in &mut triangles[first..] {
                triangle.colour = colour;
                triangle.glows = false;
            }
        }
    }
    triangles
}

/// Returns the triangles of one copy of a component (a part of the model, which may be repeated).
/// `transform` places the copy in the model.
fn triangles_of_copy(
    builder: &ModelBuilder,
    component: &Component,
    transform: RigidTransform,
    pose: RigidTransform,
) -> impl Iterator<Item = ColouredTriangle> {
    let rotation = pose.rotation * transform.rotation;
    let triangles = ColouredTriangle::all(&component.mesh, &builder.materials);
    triangles.into_iter().map(move |triangle| ColouredTriangle {
        corners: triangle
            .corners
            .map(|corner| pose.apply(transform.apply(corner))),
        normals: triangle.normals.map(|normal| rotation * normal),
        ..triangle
    })
}

/// Returns the colour for a substance (a material with a density), on a logarithmic scale from the
/// lightest to the heaviest in the kit of parts.
fn density_colour(kit: &PartKit, substance: usize) -> Colour {
    let log_densities = kit.substances.iter().map(|other| other.density.ln());
    let min = log_densities.clone().fold(f32::MAX, f32::min);
    let max = log_densities.fold(0.0, f32::max);

    let log_density = kit.substances[substance].density.ln();
    let fraction = (log_density - min) / (max - min).max(MIN_LOG_DENSITY_RANGE);
    LIGHTEST_COLOUR.mix(HEAVIEST_COLOUR, fraction)
}
