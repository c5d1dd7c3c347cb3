//! Streams a world's cells, its ground and its cover round a camera.

use crate::handles::{self, Held, WlHandle};
use crate::instances::WlBounds;
use crate::meshes::{HeldMesh, WlMesh};
use crate::pointers::{Out, value_at};
use crate::status::{Failure, Outcome, WlStatus, guarded, item};
use crate::worlds::{HeldWorld, WlWorld};
use std::f32::consts::PI;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use worldloom_core::{Cell, CoverDrift, GroundView, LiveGround, Mesh, StreamView, Streamer, World};

pub type WlStreamer = WlHandle;

struct HeldStreamer {
    world: Arc<World>,
    state: Mutex<State>,
}

struct State {
    streamer: Streamer,
    ground: LiveGround,
    cells: Vec<Cell>,
    cover: Arc<[CoverDrift]>,
}

impl Held for HeldStreamer {
    const KIND: &'static str = "a streamer";
}

impl HeldStreamer {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Where the camera is, and what may be spent on it. Its direction does not count.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WlView {
    pub eye: [f32; 3],
    /// Vertical, in radians.
    pub field_of_view: f32,
    pub height_px: f32,
    /// The budget for the cells. 0 is the designer's.
    pub most_triangles: u32,
    /// The budget for the ground. 0 is 100,000.
    pub most_ground_triangles: u32,
    /// How far from the eye grass and flowers are grown, up to 300.
    pub cover_reach_m: f32,
    /// How near a building must be to get its interior.
    pub interior_reach_m: f32,
}

#[repr(C)]
pub struct WlUpdate {
    pub cell_count: u32,
    /// The meshes of ground cover.
    pub cover_count: u32,
    /// 0 if another update from the same place would give finer meshes.
    pub is_finished: u32,
    pub has_ground_changed: u32,
    pub has_cover_changed: u32,
}

/// One mesh for all the instances in a square of land, or for one building's interior.
#[repr(C)]
pub struct WlCellInfo {
    /// Cells with the same key have the same mesh, so fetch only those whose keys are new.
    pub key: [u32; 2],
    pub bounds: WlBounds,
    pub triangle_count: u32,
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_streamer_new(world: WlWorld, streamer: *mut WlStreamer) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(streamer, "streamer") }?;
        let world = handles::get::<HeldWorld>(world)?.world.clone();
        let state = Mutex::new(State {
            streamer: Streamer::default(),
            ground: LiveGround::new(&world),
            cells: Vec::new(),
            cover: Arc::default(),
        });
        out.put(handles::hold(HeldStreamer { world, state })?)
    })
}

/// Brings the meshes nearer to what a view needs. It may take a second, so call it off the thread
/// that draws. The first update gives the whole world at its coarsest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_streamer_update(
    streamer: WlStreamer,
    view: *const WlView,
    update: *mut WlUpdate,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let (view, out) = unsafe { (value_at(view, "view")?, Out::new(update, "update")?) };
        let held = handles::get::<HeldStreamer>(streamer)?;
        let stream_view = stream_view(&view)?;
        let mut state = held.state();
        let streamed = state.streamer.update(&held.world, &stream_view)?;

        let mut ground_view = GroundView::all_round(view.eye, stream_view.focal_px);
        ground_view.morph_seconds = 0.0;
        if view.most_ground_triangles > 0 {
            ground_view.most_triangles = view.most_ground_triangles as usize;
        }
        let update = WlUpdate {
            cell_count: streamed.cells.len() as u32,
            cover_count: streamed.cover.len() as u32,
            is_finished: streamed.is_finished.into(),
            has_ground_changed: state.ground.update(&ground_view, 0.0).into(),
            has_cover_changed: (!Arc::ptr_eq(&state.cover, &streamed.cover)).into(),
        };
        state.cells = streamed.cells;
        state.cover = streamed.cover;
        out.put(update)
    })
}

fn stream_view(view: &WlView) -> Outcome<StreamView> {
    const MAX_COVER_REACH_M: f32 = 300.0;
    let fault = if !view.eye.iter().all(|coordinate| coordinate.is_finite()) {
        "`eye` is not finite"
    } else if !(view.field_of_view > 0.0 && view.field_of_view < PI) {
        "`field_of_view` must be between 0 and pi"
    } else if !(view.height_px >= 1.0 && view.height_px.is_finite()) {
        "`height_px` must be at least 1"
    } else if !(0.0..=MAX_COVER_REACH_M).contains(&view.cover_reach_m) {
        "`cover_reach_m` must be from 0 to 300"
    } else {
        let mut converted = StreamView::new(view.eye, view.field_of_view, view.height_px);
        converted.most_triangles = Some(view.most_triangles as usize).filter(|&most| most > 0);
        converted.cover_reach_m = view.cover_reach_m;
        converted.interior_reach_m = view.interior_reach_m;
        return Ok(converted);
    };
    Err(Failure::bad_argument(fault))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_streamer_cell_info(
    streamer: WlStreamer,
    index: u32,
    info: *mut WlCellInfo,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(info, "info") }?;
        let held = handles::get::<HeldStreamer>(streamer)?;
        let state = held.state();
        let cell = item(&state.cells, index, "cell")?;
        let [min, max] = cell.bounds;
        out.put(WlCellInfo {
            key: [cell.key as u32, (cell.key >> u32::BITS) as u32],
            bounds: WlBounds { min, max },
            triangle_count: cell.mesh.triangle_count() as u32,
        })
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_streamer_cell_mesh(
    streamer: WlStreamer,
    index: u32,
    mesh: *mut WlMesh,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(mesh, "mesh") }?;
        let held = handles::get::<HeldStreamer>(streamer)?;
        let state = held.state();
        let cell = item(&state.cells, index, "cell")?;
        let mut levels = Vec::new();
        for span in cell.spans.iter() {
            levels.resize(span.vertex_end as usize, span.level());
        }
        out.put(handles::hold(HeldMesh {
            mesh: cell.mesh.clone(),
            world: Some(held.world.clone()),
            origin: cell.origin,
            levels,
            ..HeldMesh::default()
        })?)
    })
}

/// Gives one tuft, flower or stone, measured from its root. WL_COPIES says where it stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_streamer_cover_mesh(
    streamer: WlStreamer,
    index: u32,
    mesh: *mut WlMesh,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(mesh, "mesh") }?;
        let held = handles::get::<HeldStreamer>(streamer)?;
        let state = held.state();
        let drift = item(&state.cover, index, "mesh of cover")?;
        let copies = drift.plantings.iter().map(|&[x, z, heading, scale]| {
            [x, held.world.ground_height_m([x, z]), z, heading, scale]
        });
        out.put(handles::hold(HeldMesh {
            copies: copies.collect(),
            takes_ground_colour: drift.takes_ground_colour,
            ..HeldMesh::of_level(drift.mesh.clone(), &held.world, [0.0; 3], 0)
        })?)
    })
}

/// Gives the ground, as fine as the last view needs in every direction. Its texture coordinates are
/// X and -Z. Its materials mean nothing: see wl_ground_maps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wl_streamer_ground_mesh(
    streamer: WlStreamer,
    mesh: *mut WlMesh,
) -> WlStatus {
    guarded(|| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::new(mesh, "mesh") }?;
        let held = handles::get::<HeldStreamer>(streamer)?;
        let ground = &held.state().ground;
        let mut mesh = Mesh::default();
        for &position in ground.positions() {
            mesh.positions.push(position);
            mesh.normals.push(ground.normal_at(position));
            mesh.uvs.push([position[0], -position[2]]);
            mesh.materials.push(0);
        }
        mesh.indices = ground.triangles().as_flattened().into();
        out.put(handles::hold(HeldMesh::of_land(mesh))?)
    })
}
