//! Checks the `Atlas`, which gives a mesh of many materials one or two.

use crate::first_instance;
use std::ops::Range;
use worldloom_core::{Atlas, Inflater, Material, Merged, MergedPart, Mesh, Result, World};

pub fn check(world: &World) -> Result<()> {
    let house = first_instance(world, "TimberedHouse");
    let mut mesh = Mesh::default();
    Inflater::default().inflate_instance(&house, 0, house.position, &mut mesh)?;

    let atlas: Atlas = Atlas::new(world.materials());
    let merged: Merged = atlas.merge(&mesh);

    let materials: &[Material] = atlas.materials();
    let parts: &Vec<MergedPart> = &merged.parts;
    let (material, indices): (u16, &Range<usize>) = (parts[0].material, &parts[0].indices);
    let sources: &Vec<u32> = &merged.sources;
    assert!(atlas.holds(mesh.materials[0].into()));
    assert_eq!(materials[usize::from(material)].name, "Atlas");
    assert_eq!(*indices, 0..merged.mesh.indices.len());
    assert_eq!(sources.len(), merged.mesh.positions.len());
    Ok(())
}
