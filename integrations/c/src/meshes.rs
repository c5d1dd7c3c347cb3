//! Meshes, whose arrays are copied into the caller's buffers.

use crate::handles::{self, Held, WlHandle};
use crate::pointers::{Buffer, Out};
use crate::status::{Failure, WlStatus, guarded};
use crate::worlds::{HeldWorld, WlWorld};
use std::ffi::c_void;
use std::sync::Arc;
use worldloom_core::{Mesh, World};

pub type WlMesh = WlHandle;

/// Three floats for each vertex, measured from the mesh's origin.
pub const WL_POSITIONS: u32 = 0;
/// Three floats for each vertex.
pub const WL_NORMALS: u32 = 1;
/// Two floats for each vertex.
pub const WL_UVS: u32 = 2;
/// Four bytes for each vertex: red, green and blue in sRGB, and alpha.
pub const WL_COLOURS: u32 = 3;
/// Four floats for each vertex, by MikkTSpace. They are computed when they are copied.
pub const WL_TANGENTS: u32 = 4;
/// A uint16_t for each vertex. A triangle's three vertices have the same material.
pub const WL_MATERIALS: u32 = 5;
/// A byte for each vertex: its instance's level of detail.
pub const WL_LEVELS: u32 = 6;
/// Three uint32_t for each triangle.
pub const WL_INDICES: u32 = 7;
/// Three uint32_t for each draw call of a merged mesh: its material, first index and count of indices.
pub const WL_PARTS: u32 = 8;
/// Five floats for each copy of a mesh of ground cover: its position, its heading and its scale.
pub const WL_COPIES: u32 = 9;

#[derive(Default)]
pub struct HeldMesh {
    pub mesh: Arc<Mesh>,
    /// The world whose materials it has. The ground, the water and a merged mesh have none.
    pub world: Option<Arc<World>>,
    pub origin: [f32; 3],
    pub levels: Vec<u8>,
    pub parts: Vec<[u32; 3]>,
    pub copies: Vec<[f32; 5]>,
    pub takes_ground_colour: bool,
}

impl Held for HeldMesh {
    const KIND: &'static str = "a mesh";
}

impl HeldMesh {
    pub fn of_land(mesh: Mesh) -> Self {
        Self {
            levels: vec![0; mesh.positions.len()],
            mesh: mesh.into(),
            ..Self::default()
        }
    }

    pub fn of_level(mesh: Mesh, world: &Arc<World>, origin: [f32; 3], level: u8) -> Self {
        Self {
            levels: vec![level; mesh.positions.len()],
            mesh: mesh.into(),
            world: Some(world.clone()),
            origin,
            ..Self::default()
        }
    }
}

#[repr(C)]
pub struct WlMeshInfo {
    /// The world position that its positions are measured from.
    pub origin: [f32; 3],
    pub vertex_count: u32,
    pub triangle_count: u32,
    /// 1 for ground cover whose colour is to be multiplied by that of the ground under it.
    pub takes_ground_colour: u32,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_mesh_info(mesh: WlMesh, info: *mut WlMeshInfo) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(info, "info") }?;
        let held = handles::get::<HeldMesh>(mesh)?;
        out.put(WlMeshInfo {
            origin: held.origin,
            vertex_count: held.mesh.positions.len() as u32,
            triangle_count: held.mesh.triangle_count() as u32,
            takes_ground_colour: held.takes_ground_colour.into(),
        })
    })
}

/// Gives one of a mesh's arrays, such as WL_POSITIONS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_mesh_array(
    mesh: WlMesh,
    array: u32,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let buffer = unsafe { Buffer::new(buffer, capacity, size) }?;
        let held = handles::get::<HeldMesh>(mesh)?;
        let mesh = &held.mesh;
        let vertices = 0..mesh.positions.len();
        match array {
            WL_POSITIONS => buffer.put(&mesh.positions),
            WL_NORMALS => buffer.put(&mesh.normals),
            WL_UVS => buffer.put(&mesh.uvs),
            WL_COLOURS => buffer.put(&Vec::from_iter(vertices.map(|at| mesh.vertex_colour(at)))),
            WL_TANGENTS if capacity == 0 => buffer.put(&vec![[0.0_f32; 4]; vertices.len()]),
            WL_TANGENTS => buffer.put(&mesh.tangents()),
            WL_MATERIALS => buffer.put(&mesh.materials),
            WL_LEVELS => buffer.put(&held.levels),
            WL_INDICES => buffer.put(&mesh.indices),
            WL_PARTS => buffer.put(&held.parts),
            WL_COPIES => buffer.put(&held.copies),
            _ => Err(Failure::bad_argument(format!("there is no array {array}"))),
        }
    })
}

/// Copies a mesh of a world's instances, with one or two materials in place of dozens: see WL_PARTS.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_mesh_merge(
    world: WlWorld,
    mesh: WlMesh,
    merged: *mut WlMesh,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(merged, "merged") }?;
        let world = handles::get::<HeldWorld>(world)?;
        let source = handles::get::<HeldMesh>(mesh)?;
        let is_its_own = |own: &Arc<World>| Arc::ptr_eq(own, &world.world);
        if !source.world.as_ref().is_some_and(is_its_own) {
            let message = "only a mesh of this world's instances can be merged, and only once";
            return Err(Failure::bad_argument(message));
        }

        let merged = world.atlas().merge(&source.mesh);
        let levels = merged.sources.iter();
        let parts = merged.parts.iter().map(|part| {
            let [first, count] = [part.indices.start, part.indices.len()].map(|at| at as u32);
            [part.material.into(), first, count]
        });
        out.put(handles::hold(HeldMesh {
            world: None,
            origin: source.origin,
            levels: levels.map(|&at| source.levels[at as usize]).collect(),
            parts: parts.collect(),
            copies: source.copies.clone(),
            takes_ground_colour: source.takes_ground_colour,
            mesh: merged.mesh.into(),
        })?)
    })
}
