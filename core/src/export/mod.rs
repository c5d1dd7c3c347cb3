//! A built world in other programs' formats. Exporters see only what the runtime makes of it.

mod glb;

use crate::error::{Error, Result};
use crate::geometry::{HeightField, Mesh};
use crate::roam::{Bintree, Tolerance};
use crate::weave::Material;
use crate::world::layout::{Layout, Town};
use crate::world::{Category, GroundPainter, Inflater, World};
use glam::Vec3;
use glb::Glb;

pub const GLB_FILE: &str = "world.glb";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Serialize)]
pub struct Triangles {
    pub terrain: usize,
    pub buildings: usize,
    pub other: usize,
}

impl Triangles {
    pub fn add(&mut self, category: Category, count: usize) {
        *if category == Category::Buildings { &mut self.buildings } else { &mut self.other } += count;
    }

    pub fn total(&self) -> usize {
        self.terrain + self.buildings + self.other
    }
}

/// The ground, the water, and a node for each batch, under its town's node. With `only`, one town and the ground
/// under it.
pub fn world_glb(world: &World, level: u8, only: Option<&Town>) -> Result<(Vec<u8>, Triangles)> {
    let (mut glb, mut triangles) = (Glb::new(world.materials()), Triangles::default());
    let (mut inflater, mut mesh) = (Inflater::default(), Mesh::default());
    let mut ground = world.ground_mesh(level);
    let mut water = world.water_mesh();
    for (town, mesh) in only.iter().cycle().zip([&mut ground, &mut water]) {
        let is_near = |corner: &Vec3| (*corner - Vec3::from(town.centre)).with_y(0.0).length() < town.radius_m * 1.3;
        let kept = mesh.triangles().zip(mesh.indices.chunks(3)).filter(|(corners, _)| corners.iter().any(is_near));
        mesh.indices = kept.flat_map(|(_, indices)| indices.to_vec()).collect();
    }
    let mut roots =
        Vec::from_iter(glb.add_ground(&ground, &GroundPainter::new(world).texture(), world.config.size_m)?);
    triangles.terrain = ground.triangle_count();
    if only.is_none() && world.height_range_m.0 < world.sea_level_m() {
        roots.extend(glb.add_sea(world.config.size_m, world.sea_level_m()));
        triangles.other += 2;
    }
    roots.extend(glb.add_water("Rivers and lakes", &water, 0.0));
    triangles.other += water.triangle_count();
    let towns = world.parts.layout.towns.iter().map(|town| (town.id.as_str(), town.name.as_str()));
    for (id, name) in towns.chain([("", "Countryside")]).filter(|(id, _)| only.is_none_or(|town| town.id == *id)) {
        let mut children = Vec::new();
        for (index, batch) in world.parts.batches.iter().enumerate().filter(|(_, batch)| batch.header.town == id) {
            mesh.clear();
            let origin = inflater.inflate(world, index, level, &mut mesh)?;
            triangles.add(batch.header.category, mesh.triangle_count());
            children.extend(glb.add_mesh(&format!("{} {index}", batch.header.generator), &mesh, origin)?);
        }
        roots.extend(glb.add_group(name, children));
    }
    Ok((glb.finish(&roots)?, triangles))
}

pub fn mesh_glb(name: &str, mesh: &Mesh, materials: &[Material]) -> Result<Vec<u8>> {
    let mut glb = Glb::new(materials);
    let node = glb.add_mesh(name, mesh, [0.0; 3])?;
    glb.finish(node.as_slice())
}

pub fn layout_json(world: &World, only: Option<&Town>) -> Result<Vec<u8>> {
    let mut layout = Layout::clone(&world.parts.layout);
    if let Some(town) = only {
        layout.towns.retain(|other| other.id == town.id);
        let is_own = |owner: &Option<String>| owner.as_ref() == Some(&town.id);
        layout.roads.retain(|road| road.from == town.id || road.to == town.id);
        layout.buildings.clear();
        layout.props.retain(|prop| is_own(&prop.town));
        layout.markers.retain(|marker| is_own(&marker.town));
        layout.walls.retain(|wall| is_own(&wall.town));
        layout.fields.retain(|field| field.town == town.id);
        for spans in [&mut layout.gates, &mut layout.bridges, &mut layout.jetties] {
            spans.retain(|span| is_own(&span.town));
        }
    }
    layout.to_json()
}

#[derive(Debug, Clone, Copy)]
pub enum GroundBudget {
    ErrorM(f32),
    Triangles(usize),
}

/// A height field alone, as one mesh. Also returns its triangles, and the bound on its error.
pub fn ground_glb(field: &HeightField, budget: GroundBudget) -> Result<(Vec<u8>, usize, f32)> {
    let tree = Bintree::new(field, |_| false);
    let within = |error_m| Tolerance { open_m: error_m, built_m: error_m };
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
    Ok((mesh_glb("Ground", &mesh, &[Material::plain()])?, mesh.triangle_count(), error_m))
}
