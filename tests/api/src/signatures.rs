//! Spells out the signature of every documented function, so that a change fails to compile.

#![expect(
    clippy::type_complexity,
    reason = "each signature is written out in full"
)]

use std::io;
use std::path::{Path, PathBuf};
use worldloom_core::{
    Collider, Error, GroundView, Inflater, Instance, LiveGround, Material, Mesh, Result, Texture,
    World,
};

/// A position on the map: x and z, in metres.
type Place = [f32; 2];
type Vector = [f32; 3];

pub fn check() {
    // `Result` is the standard one, with the library's error.
    let _: fn(Result<u8>) -> std::result::Result<u8, Error> = |result| result;

    let _: fn(PathBuf) -> Result<World> = World::open;
    let _: fn(&'static Path) -> Result<World> = World::open;
    let _: fn(&'static str) -> Result<World> = World::open;
    let _: fn(Box<dyn FnMut(&str) -> io::Result<Vec<u8>>>) -> Result<World> = World::from_source;
    let _: fn(&World, &str) -> Result<World> = World::with_aspect;
    let _: fn(&World) -> [f32; 2] = World::size_m;
    let _: fn(&World) -> f32 = World::sea_level_m;
    let _: fn(&World) -> usize = World::batch_count;
    let _: fn(&World) -> u8 = World::level_count;
    let _: fn(&World, f32) -> u8 = World::level_for;
    let _: fn(&World) -> &[Material] = World::materials;
    let _: fn(&World, Place) -> f32 = World::ground_height_m;
    let _: fn(&World, Place) -> [u8; 3] = World::ground_colour;
    let _: fn(&World, Place) -> Vec<f32> = World::ground_weights;
    let _: fn(&World) -> &[Material] = World::ground_materials;
    let _: fn(&World, Place) -> Option<(&str, &str)> = World::community_at;
    let _: fn(&World, Place, Place) -> Vec<Instance<'_>> = World::instances_in;
    let _: fn(&World, u8) -> Mesh = World::ground_mesh;
    let _: fn(&World) -> Mesh = World::water_mesh;

    let _: fn(&mut Inflater, &World, usize, u8, &mut Mesh) -> Result<Vector> = Inflater::inflate;
    let _: fn(&mut Inflater, &Instance<'_>, u8, Vector, &mut Mesh) -> Result<()> =
        Inflater::inflate_instance;
    let _: fn(&mut Inflater, &Instance<'_>, Vector, &mut Vec<Collider>) -> Result<()> =
        Inflater::colliders;

    let _: fn(&Mesh) -> usize = Mesh::triangle_count;
    let _: fn(&Mesh) -> Vec<[f32; 4]> = Mesh::tangents;
    let _: fn(&mut Mesh) = Mesh::clear;

    let _: fn(&Material) -> [u8; 3] = Material::srgb;
    let _: fn(&Material) -> Option<Texture> = Material::texture;

    let _: fn(Vector, Vector, Vector, f32, [f32; 2]) -> GroundView = GroundView::new;
    let _: fn(&World) -> LiveGround = LiveGround::new;
    let _: fn(&mut LiveGround, &GroundView, f32) -> bool = LiveGround::update;
    let _: fn(&LiveGround) -> &[Vector] = LiveGround::positions;
    let _: fn(&LiveGround) -> &[[u32; 3]] = LiveGround::triangles;
}
