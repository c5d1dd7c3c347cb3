//! Checks the ids of instances, the plants by cell, and the towns, buildings, roads and rivers.

use crate::first_instance;
use worldloom_core::{
    BuildingInfo, Category, GameData, Inflater, Mesh, PlantCell, Result, RiverInfo, RoadInfo,
    TownInfo, World,
};

pub fn check(world: &World) -> Result<()> {
    let _: (&str, u32, f32) = (world.name(), world.seed(), world.hour());
    let message = World::from_pack(b"none")
        .err()
        .map(|error| error.to_string());
    assert!(message.is_some_and(|message| message.contains("packed world")));
    assert!(World::part_from_pack(b"none", [0.0; 2], [64.0; 2]).is_err());

    check_instances(world)?;
    check_layout(world)
}

fn check_instances(world: &World) -> Result<()> {
    let keep = first_instance(world, "TimberedKeep");
    let id: String = keep.id();
    assert_eq!(
        world.instance(&id).map(|found| found.position),
        Some(keep.position)
    );
    assert_eq!(keep.category(), Category::Buildings);
    assert!(![Category::Streets, Category::Props, Category::Nature].contains(&keep.category()));

    let bounds: Option<[[f32; 3]; 2]> = Inflater::default().bounds(&keep, 2)?;
    assert!(
        bounds.is_some_and(|[min, max]| min[0] < keep.position[0] && keep.position[0] < max[0])
    );
    let mut colliders = Mesh::default();
    Inflater::default().collider_mesh(&keep, keep.position, &mut colliders)?;
    assert!(colliders.triangle_count() > 0);

    // A world of format 1 stores its trees, and so grows none.
    let cells: Vec<PlantCell> = world.plant_cells();
    for cell in &cells {
        let _: [[f32; 2]; 2] = [cell.min, cell.max];
        assert!(world.plants(cell).is_empty());
    }
    Ok(())
}

fn check_layout(world: &World) -> Result<()> {
    let towns: Vec<TownInfo<'_>> = world.towns();
    let town = towns
        .iter()
        .find(|town| town.id == "t8-13")
        .expect("a town");
    let _: ([f32; 3], f32, &Vec<[f32; 3]>) = (town.centre, town.radius_m, &town.gates);
    assert_eq!((town.name, town.community.as_str()), ("Holcombe", "c1"));

    let buildings: Vec<BuildingInfo<'_>> = world.buildings();
    let building = buildings
        .iter()
        .find(|it| it.town == Some(town.id))
        .expect("a building");
    let _: (&str, &[[f32; 2]], &GameData) = (building.function, building.footprint, building.data);
    let _: ([f32; 3], [f32; 2], bool) = (building.door, building.facing, building.is_enterable);
    assert!(world.instance(building.id).is_some());

    let roads: Vec<RoadInfo<'_>> = world.roads();
    let _: (&str, Option<&str>, &[[f32; 3]]) = (roads[0].id, roads[0].town, roads[0].points);
    assert!(roads[0].width_m > 1.0_f32);

    let rivers: Vec<RiverInfo<'_>> = world.rivers();
    let _: (Option<&str>, &[[f32; 3]], &[f32]) =
        (rivers[0].name, rivers[0].points, rivers[0].widths_m);

    let json: String = world.layout_json()?;
    assert!(json.contains("Holcombe"));
    Ok(())
}
