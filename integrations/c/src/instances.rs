//! Finds instances (buildings, streets, props and plants), and makes their meshes one at a time.

use crate::handles::{self, Held, WlHandle};
use crate::meshes::{HeldMesh, WlMesh};
use crate::pointers::{Buffer, Out, text_at};
use crate::status::{Failure, Outcome, WlStatus, guarded, item};
use crate::worlds::{HeldWorld, WlWorld};
use serde_json::{Value, json};
use std::ffi::c_char;
use std::sync::Arc;
use worldloom_core::{Attachments, Category, Collider, Inflater, Instance, Mesh};

/// A list of instances.
pub type WlInstances = WlHandle;

pub const WL_BUILDING: u32 = 0;
pub const WL_STREET: u32 = 1;
pub const WL_PROP: u32 = 2;
pub const WL_NATURE: u32 = 3;

/// It stays the same when the designer edits something else.
pub const WL_TEXT_ID: u32 = 0;
pub const WL_TEXT_GENERATOR: u32 = 1;
/// The id of its town, or empty.
pub const WL_TEXT_TOWN: u32 = 2;
/// JSON with its `sockets` and `lights`, in world metres.
pub const WL_TEXT_ATTACHMENTS: u32 = 3;
/// JSON with its `rooms`, `doors`, `stairs`, `lights` and `sockets` indoors, in world metres.
pub const WL_TEXT_INTERIOR: u32 = 4;
/// A JSON list of boxes, convex hulls and triangles for a physics engine, in world metres.
pub const WL_TEXT_COLLIDERS: u32 = 5;

/// In place of a level: the inside of an enterable building, to be drawn with its level 0.
pub const WL_LEVEL_INTERIOR: u32 = 256;
/// In place of a level: its colliders as triangles, with those indoors.
pub const WL_LEVEL_COLLIDERS: u32 = 257;

type InstanceList<'a> = Vec<Instance<'a>>;

self_cell::self_cell!(
    struct HeldInstances {
        owner: Arc<HeldWorld>,
        #[covariant]
        dependent: InstanceList,
    }
);

impl Held for HeldInstances {
    const KIND: &'static str = "a list of instances";
}

impl HeldInstances {
    fn at(&self, index: u32) -> Outcome<&Instance<'_>> {
        item(self.borrow_dependent(), index, "instance")
    }
}

#[repr(C)]
pub struct WlInstanceInfo {
    pub position: [f32; 3],
    /// Radians anticlockwise as seen from above. At 0 its front faces south.
    pub heading: f32,
    pub scale: f32,
    /// WL_BUILDING, WL_STREET, WL_PROP or WL_NATURE.
    pub kind: u32,
    pub is_enterable: u32,
}

/// Lists the instances whose positions lie in a rectangle, but not on its east or south edge. The
/// plants are grown for the call, so it costs in proportion to the area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_instances_in(
    world: WlWorld,
    west: f32,
    north: f32,
    east: f32,
    south: f32,
    instances: *mut WlInstances,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(instances, "instances") }?;
        let world = handles::get::<HeldWorld>(world)?;
        if !(west <= east && north <= south) {
            let message = "`west` must not exceed `east`, nor `north` `south`";
            return Err(Failure::bad_argument(message));
        }
        out.put(handles::hold(HeldInstances::new(world, |held| {
            held.world.instances_in([west, north], [east, south])
        }))?)
    })
}

/// Lists the one instance that has an id, or none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_instances_with_id(
    world: WlWorld,
    id: *const c_char,
    instances: *mut WlInstances,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let (id, out) = unsafe { (text_at(id, "id")?, Out::new(instances, "instances")?) };
        let list = HeldInstances::new(handles::get(world)?, |held| {
            Vec::from_iter(held.world.instance(id))
        });
        out.put(handles::hold(list)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_instances_count(instances: WlInstances, count: *mut u32) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(count, "count") }?;
        let list = handles::get::<HeldInstances>(instances)?;
        out.put(list.borrow_dependent().len() as u32)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_instance_info(
    instances: WlInstances,
    index: u32,
    info: *mut WlInstanceInfo,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(info, "info") }?;
        let list = handles::get::<HeldInstances>(instances)?;
        let instance = list.at(index)?;
        out.put(WlInstanceInfo {
            position: instance.position,
            heading: instance.heading,
            scale: instance.scale,
            kind: match instance.category() {
                Category::Buildings => WL_BUILDING,
                Category::Streets => WL_STREET,
                Category::Nature => WL_NATURE,
                _ => WL_PROP,
            },
            is_enterable: instance.is_enterable().into(),
        })
    })
}

/// Gives one of WL_TEXT_*.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_instance_text(
    instances: WlInstances,
    index: u32,
    text: u32,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let buffer = unsafe { Buffer::new(buffer, capacity, size) }?;
        let list = handles::get::<HeldInstances>(instances)?;
        buffer.put_text(&text_of(list.at(index)?, text)?)
    })
}

fn text_of(instance: &Instance<'_>, text: u32) -> Outcome<String> {
    let mut inflater = Inflater::default();
    Ok(match text {
        WL_TEXT_ID => instance.id(),
        WL_TEXT_GENERATOR => instance.generator.into(),
        WL_TEXT_TOWN => instance.town.unwrap_or_default().into(),
        WL_TEXT_ATTACHMENTS => {
            let mut found = Attachments::default();
            inflater.attachments(instance, [0.0; 3], &mut found)?;
            json!({"sockets": found.sockets, "lights": found.lights}).to_string()
        }
        WL_TEXT_INTERIOR => json!(inflater.interior(instance, [0.0; 3])?).to_string(),
        WL_TEXT_COLLIDERS => {
            let mut colliders = Vec::new();
            inflater.colliders(instance, [0.0; 3], &mut colliders)?;
            inflater.interior_colliders(instance, .., [0.0; 3], &mut colliders)?;
            Value::from_iter(colliders.iter().filter_map(collider_json)).to_string()
        }
        _ => return Err(Failure::bad_argument(format!("there is no text {text}"))),
    })
}

fn collider_json(collider: &Collider) -> Option<Value> {
    Some(match collider {
        Collider::Cuboid {
            centre,
            rotation,
            half_size,
        } => {
            json!({"shape": "box", "centre": centre, "rotation": rotation, "half_size": half_size})
        }
        Collider::ConvexHull(points) => json!({"shape": "hull", "points": points}),
        Collider::Triangles { positions, indices } => {
            json!({"shape": "triangles", "points": positions, "indices": indices})
        }
        _ => return None,
    })
}

/// Makes an instance's mesh at a level of detail, WL_LEVEL_INTERIOR or WL_LEVEL_COLLIDERS. It is
/// turned and scaled already, and measured from the instance's position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_instance_mesh(
    instances: WlInstances,
    index: u32,
    level: u32,
    mesh: *mut WlMesh,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(mesh, "mesh") }?;
        let list = handles::get::<HeldInstances>(instances)?;
        let (world, instance) = (list.borrow_owner(), list.at(index)?);
        let origin = instance.position;

        let mut inflater = Inflater::default();
        let mut mesh = Mesh::default();
        let mut detail = 0;
        match level {
            WL_LEVEL_INTERIOR => inflater.inflate_interior(instance, .., origin, &mut mesh)?,
            WL_LEVEL_COLLIDERS => inflater.collider_mesh(instance, origin, &mut mesh)?,
            _ => {
                detail = world.level(level)?;
                inflater.inflate_instance(instance, detail, origin, &mut mesh)?;
            }
        }
        let held = HeldMesh::of_level(mesh, &world.world, origin, detail);
        out.put(handles::hold(held)?)
    })
}

#[repr(C)]
pub struct WlBounds {
    pub min: [f32; 3],
    pub max: [f32; 3],
}

/// Gives the box round an instance's mesh at a level, in world metres. If it has no mesh there,
/// both corners are its position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_instance_bounds(
    instances: WlInstances,
    index: u32,
    level: u32,
    bounds: *mut WlBounds,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(bounds, "bounds") }?;
        let list = handles::get::<HeldInstances>(instances)?;
        let instance = list.at(index)?;
        let found = Inflater::default().bounds(instance, list.borrow_owner().level(level)?)?;
        let [min, max] = found.unwrap_or([instance.position; 2]);
        out.put(WlBounds { min, max })
    })
}
