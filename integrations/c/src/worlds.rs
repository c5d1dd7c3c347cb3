//! Opens a world, and answers questions about the whole of it.

use crate::handles::{self, Held, WlHandle};
use crate::meshes::{HeldMesh, WlMesh};
use crate::pointers::{Buffer, Out, bytes_at};
use crate::status::{Failure, Outcome, WlStatus, guarded};
use std::ffi::c_char;
use std::sync::{Arc, OnceLock};
use worldloom_core::{Atlas, World};

pub type WlWorld = WlHandle;

pub struct HeldWorld {
    pub world: Arc<World>,
    atlas: OnceLock<Atlas>,
}

impl Held for HeldWorld {
    const KIND: &'static str = "a world";
}

impl HeldWorld {
    pub fn atlas(&self) -> &Atlas {
        self.atlas
            .get_or_init(|| Atlas::new(self.world.materials()))
    }

    /// Checks a level of detail that the caller gave.
    pub fn level(&self, level: u32) -> Outcome<u8> {
        let count = self.world.level_count();
        let level = u8::try_from(level).ok().filter(|&level| level < count);
        level.ok_or_else(|| Failure::bad_argument(format!("the levels are 0 to {}", count - 1)))
    }
}

#[repr(C)]
pub struct WlWorldInfo {
    /// From west to east, and from north to south. The origin is the north-west corner.
    pub size_m: [f32; 2],
    pub sea_level_m: f32,
    /// Of the lowest and the highest ground.
    pub height_range_m: [f32; 2],
    /// The time of day that the designer chose, from 0 to 24.
    pub hour: f32,
    /// Level 0 is the finest.
    pub level_count: u32,
    /// 1 if the sea lies all along its edge.
    pub is_island: u32,
    /// The samples of wl_world_heights, from west to east and from north to south.
    pub height_samples: [u32; 2],
    /// A side for wl_ground_maps that loses no detail.
    pub ground_map_side_px: u32,
    pub ground_material_count: u32,
}

/// Opens the bytes of a .loom file. They are not kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_open(
    bytes: *const u8,
    size: usize,
    world: *mut WlWorld,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let (bytes, out) = unsafe { (bytes_at(bytes, size, "bytes")?, Out::new(world, "world")?) };
        out.put(handles::hold(HeldWorld {
            world: World::from_pack(bytes)?.into(),
            atlas: OnceLock::new(),
        })?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_info(world: WlWorld, info: *mut WlWorldInfo) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(info, "info") }?;
        let world = &handles::get::<HeldWorld>(world)?.world;
        let heights = world.heights();
        out.put(WlWorldInfo {
            size_m: world.size_m(),
            sea_level_m: world.sea_level_m(),
            height_range_m: world.height_range_m(),
            hour: world.hour(),
            level_count: world.level_count().into(),
            is_island: world.is_island().into(),
            height_samples: [heights.width as u32, heights.depth as u32],
            ground_map_side_px: world.ground_map_side_px() as u32,
            ground_material_count: world.ground_materials().len() as u32,
        })
    })
}

/// Gives the text of layout.json: the towns, buildings, doors, roads, rivers, markers and more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_layout(
    world: WlWorld,
    buffer: *mut c_char,
    capacity: usize,
    size: *mut usize,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let buffer = unsafe { Buffer::new(buffer, capacity, size) }?;
        buffer.put_text(&handles::get::<HeldWorld>(world)?.world.layout_json()?)
    })
}

/// Gives the ground's heights, row by row from the north. The outer samples lie on the world's edges.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_world_heights(
    world: WlWorld,
    buffer: *mut f32,
    capacity: usize,
    size: *mut usize,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let buffer = unsafe { Buffer::new(buffer, capacity, size) }?;
        buffer.put(handles::get::<HeldWorld>(world)?.world.heights().samples)
    })
}

#[repr(C)]
pub struct WlGround {
    pub height_m: f32,
    pub normal: [f32; 3],
    /// Of the lake there, or else of the sea. The place is dry if the ground is higher.
    pub water_level_m: f32,
}

/// Describes the ground at a place. One outside the world is moved to its edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_ground_at(
    world: WlWorld,
    x: f32,
    z: f32,
    ground: *mut WlGround,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(ground, "ground") }?;
        let world = &handles::get::<HeldWorld>(world)?.world;
        if !(x.is_finite() && z.is_finite()) {
            return Err(Failure::bad_argument("the place is not finite"));
        }
        out.put(WlGround {
            height_m: world.ground_height_m([x, z]),
            normal: world.ground_normal([x, z]),
            water_level_m: world.water_level_m([x, z]),
        })
    })
}

/// Makes the whole ground as one mesh. Its materials mean nothing: see wl_ground_maps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_ground_mesh(world: WlWorld, level: u32, mesh: *mut WlMesh) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(mesh, "mesh") }?;
        let held = handles::get::<HeldWorld>(world)?;
        let mesh = held.world.ground_mesh(held.level(level)?);
        out.put(handles::hold(HeldMesh::of_land(mesh))?)
    })
}

/// Makes the surfaces of the rivers and lakes. The sea is a plane, and has no mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_water_mesh(world: WlWorld, mesh: *mut WlMesh) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(mesh, "mesh") }?;
        let mesh = handles::get::<HeldWorld>(world)?.world.water_mesh();
        out.put(handles::hold(HeldMesh::of_land(mesh))?)
    })
}
