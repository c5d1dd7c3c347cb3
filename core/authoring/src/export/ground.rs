//! Turns a bare height field into a GLB of one mesh, for `worldloom mesh`.

use super::glb::mesh_glb;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::HeightField;
use worldloom_runtime::roam::{Bintree, Tolerance};
use worldloom_runtime::weave::Material;

/// The limit on the mesh's detail.
#[derive(Debug, Clone, Copy)]
pub enum GroundBudget {
    /// The maximum height error at any sample, in metres.
    ErrorM(f32),
    /// The maximum number of triangles.
    Triangles(usize),
}

/// A meshed height field.
pub struct GroundGlb {
    pub bytes: Vec<u8>,
    pub triangle_count: usize,
    /// No sample is further than this from the mesh.
    pub max_error_m: f32,
}

/// Meshes `field` within `budget`.
pub fn ground_glb(field: &HeightField, budget: GroundBudget) -> Result<GroundGlb> {
    let nothing_is_built_on = |_| false;
    let tree = Bintree::new(field, nothing_is_built_on);
    let max_error_m = match budget {
        GroundBudget::ErrorM(error_m) => error_m,
        GroundBudget::Triangles(count) => tree.tolerance_for(count).ok_or_else(|| {
            let fewest = tree.triangle_count(uniform_tolerance(f32::MAX));
            Error::invalid(
                format!("{count} triangles are too few"),
                format!("a height map of this size needs at least {fewest}"),
            )
        })?,
    };

    let mesh = tree.mesh(field, uniform_tolerance(max_error_m));
    Ok(GroundGlb {
        bytes: mesh_glb("Ground", &mesh, &[Material::plain()])?,
        triangle_count: mesh.triangle_count(),
        max_error_m,
    })
}

fn uniform_tolerance(error_m: f32) -> Tolerance {
    Tolerance {
        open_m: error_m,
        built_m: error_m,
    }
}
