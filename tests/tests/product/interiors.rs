//! Tests the insides of buildings: that they can be walked, what is in them, and how they are edited,
//! shown and exported.

mod editing;
mod exporting;
mod plans;
mod walks;

use crate::edits::apply;
use crate::empty_land;
use glam::Vec2;
use serde_json::{Value, json};
use std::sync::OnceLock;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{self, Edit, WorldSource};
use worldloom_runtime::world::layout::Building;
use worldloom_runtime::{Inflater, Interior, World};

fn edit(fields: Value) -> Edit {
    serde_json::from_value(fields).unwrap()
}

fn open_everything(project: &mut Project) {
    apply(
        project,
        edit(json!({"do": "set-enterable", "enterable": true})),
    );
}

/// Places a building, with no world to consult, which is much quicker.
fn place(project: &mut Project, mut fields: Value) {
    fields["do"] = "add-building".into();
    let source = WorldSource::Shown {
        generated: None,
        is_current: true,
    };
    edit::apply(&edit(fields), project, source).unwrap();
}

/// The default world, with every building enterable.
fn open_world() -> &'static World {
    static WORLD: OnceLock<World> = OnceLock::new();
    WORLD.get_or_init(|| {
        let mut project = Project::preset("isles").unwrap();
        project
            .gameplay
            .interiors
            .switches
            .insert(Default::default(), true);
        crate::worlds::world_of(&project)
    })
}

/// Where [`plain_with`] puts its building.
const SITE_M: Vec2 = Vec2::splat(2000.0);

/// Returns a plain with one timbered building, `p1`, which faces south.
fn plain_with(blueprint: &str, size_m: [f32; 2], storeys: u8) -> Project {
    let mut project = empty_land("blank", 129.0);
    let fields = json!({
        "blueprint": blueprint, "style": "Timbered", "at": SITE_M, "size_m": size_m, "storeys": storeys, "turn": 0,
    });
    place(&mut project, fields);
    project
}

fn first_building(world: &World) -> &Building {
    world.parts.layout.all_buildings().next().unwrap()
}

fn kinds_on(interior: &Interior, storey: u8) -> Vec<&str> {
    let rooms = interior.rooms.iter().filter(|room| room.storey == storey);
    rooms.map(|room| room.kind.as_str()).collect()
}

fn interior_of(world: &World, building: &Building) -> Interior {
    let instance = world.instance_of(building).unwrap();
    Inflater::default().interior(&instance, [0.0; 3]).unwrap()
}
