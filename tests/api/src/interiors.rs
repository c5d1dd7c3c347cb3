//! Checks the types of an interior, and that a building of an older world has none.

use crate::first_instance;
use worldloom_core::{
    Collider, Door, Inflater, Interior, Light, Mesh, Result, Room, Socket, Stairs, World,
};

type Way = Vec<[f32; 3]>;

pub fn check(world: &World) -> Result<()> {
    let keep = first_instance(world, "TimberedKeep");
    assert!(!keep.is_enterable());

    let mut inflater = Inflater::default();
    let mut mesh = Mesh::default();
    let mut colliders: Vec<Collider> = Vec::new();
    inflater.inflate_interior(&keep, .., keep.position, &mut mesh)?;
    inflater.interior_colliders(&keep, 0..=1, keep.position, &mut colliders)?;
    assert!(mesh.triangle_count() == 0 && colliders.is_empty());

    let interior: Interior = inflater.interior(&keep, keep.position)?;
    assert_eq!(interior, Interior::default());
    let _: (&Vec<Light>, &Vec<Socket>, u8) =
        (&interior.lights, &interior.sockets, interior.storey_count);
    interior.rooms.iter().for_each(name_room_fields);
    interior.doors.iter().for_each(name_door_fields);
    interior.stairs.iter().for_each(name_stairs_fields);
    Ok(())
}

fn name_room_fields(room: &Room) {
    let _: (&String, u8, [f32; 3], f32) = (&room.kind, room.storey, room.spot, room.height_m);
    let _: &Vec<Vec<[f32; 2]>> = &room.outline;
}

fn name_door_fields(door: &Door) {
    let _: (Option<usize>, usize, &Way) = (door.from, door.to, &door.way);
    let _: ([f32; 3], [f32; 2], [f32; 2]) = (door.position, door.facing, door.size_m);
}

fn name_stairs_fields(stairs: &Stairs) {
    let _: (usize, usize, &Way) = (stairs.from, stairs.to, &stairs.way);
}
