use super::mesh_glb;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::HeightField;
use worldloom_runtime::roam::{Bintree, Tolerance};
use worldloom_runtime::weave::Material;

#[derive(Debug, Clone, Copy)]
pub enum GroundBudget {
    ErrorM(f32),
    Triangles(usize),
}

/// A height field alone, as one mesh. Also returns its triangles, and the bound on its error.
pub fn ground_glb(field: &HeightField, budget: GroundBudget) -> Result<(Vec<u8>, usize, f32)> {
    let tree = Bintree::new(field, |_| false);
    let within = |error_m| Tolerance {
        open_m: error_m,
        built_m: error_m,
    };
    let error_m = match budget {
        GroundBudget::ErrorM(error_m) => error_m,
        GroundBudget::Triangles(most) => tree.tolerance_for(most).ok_or_else(|| {
            let fewest = tree.triangle_count(within(f32::MAX));
            Error::invalid(
                format!("{most} triangles are too few"),
                format!("a grid of its size needs at least {fewest}"),
            )
        })?,
    };
    let mesh = tree.mesh(field, within(error_m));
    Ok((
        mesh_glb("Ground", &mesh, &[Material::plain()])?,
        mesh.triangle_count(),
        error_m,
    ))
}
