//! Benchmarks the terrain: static meshing against the `martini_rtin` crate, erosion against the
//! `fastscapelib` library, sculpting dabs (single brush stamps), and the adaptive ROAM mesh.

use crate::report::row;
use crate::timing::{Rounds, on_one_thread, timed};
use glam::camera::rh::{proj::opengl::perspective, view::look_to_mat4};
use glam::{Vec2, Vec3};
use martini_rtin::Martini;
use std::process::Command;
use worldloom::render::DraftWorld;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Brush, LiveStroke, SculptGround, SculptMode, WorldSource};
use worldloom_authoring::generate::terrain::erosion::{self, ErosionParams};
use worldloom_authoring::generate::{Generated, Pipeline};
use worldloom_authoring::map::{MapView, Relief};
use worldloom_runtime::geometry::{Grid, HeightField, Key, noise};
use worldloom_runtime::roam::{Bintree, Frustum, Goal, Roam, Tolerance};
use worldloom_runtime::world::ground_tree;

const CELL_M: f32 = 8.0;
const VIEW_SIZE_PX: Vec2 = Vec2::new(1920.0, 1080.0);
/// `fastscape.py` runs the same number of rounds.
const ROUNDS: usize = 9;

const MESH_SIDE: usize = 2049;
const MESH_ERROR_M: f32 = 5.0;
const EROSION_SIDE: usize = 1025;
/// The brush's diameter, in height samples.
const DAB_SAMPLES: f32 = 128.0;
const DAB_COUNT: usize = 101;
/// The height of the highlands' peaks, as a fraction of the world's width.
const PEAK_FRACTION: f32 = 1.0 / 12.0;

// A flight eastwards at 60 m/s, a metre a frame, looking a little down and to the south.
const FRAMES_PER_SECOND: usize = 60;
const FLIGHT_FRAMES: usize = 600;
const FLIGHT_START_FRACTION: f32 = 0.3;
const FLIGHT_HEIGHT_M: f32 = 300.0;
const FLIGHT_GAZE: Vec3 = Vec3::new(1.0, -0.2, 0.3);
const FIELD_OF_VIEW: f32 = 0.72;
const FAR_M: f32 = 1e5;
const FLIGHT_GOAL: Goal = Goal {
    error_px: 0.0,
    max_triangles: 100_000,
    morph_seconds: 0.25,
};

pub fn measure() {
    against_martini();
    against_fastscape();

    let usual = Highlands::new(513);
    let largest = Highlands::new(4097);
    row(
        "A 128-sample dab, to map pixels",
        format!("{} at 4097²; {} at 513²", dabs(&largest), dabs(&usual)),
    );
    flight(&largest.generated);
}

/// Land between 200 and 1,400 m, whose largest hills are 512 samples wide.
fn fractal_land(side: usize) -> HeightField {
    let height_m = |x, z| {
        800.0 + 600.0 * noise::fractal(Key::new(1), Vec2::new(x as f32, z as f32) / 512.0, 9)
    };
    HeightField {
        heights_m: Grid::from_fn_parallel(side, side, height_m),
        size_m: Vec2::splat((side - 1) as f32 * CELL_M),
    }
}

/// Times static meshing against martini. martini builds a reusable table for each grid size, which
/// is timed separately. Copying the heights into its input format is not timed.
fn against_martini() {
    let field = fractal_land(MESH_SIDE);
    let mesh = || Bintree::new(&field, |_| false).mesh(&field, Tolerance::uniform(MESH_ERROR_M));
    let own = on_one_thread(|| Rounds::of(ROUNDS, |_| mesh()));
    row(
        "Heights to a 5 m mesh at 2049²",
        format!("{own} for {} triangles", mesh().triangle_count()),
    );

    let martini = timed(|| Martini::with_capacity(MESH_SIDE));
    let mut peer = Rounds::default();
    let mut triangles = 0;
    for _ in 0..ROUNDS {
        let rows = field
            .heights_m
            .cells()
            .chunks(MESH_SIDE)
            .map(<[f32]>::to_vec)
            .collect();
        let round = timed(|| martini.result.create_tile(rows).get_mesh(MESH_ERROR_M));
        let (_, indices) = round.result;
        triangles = indices.len() / 3;
        peer.add(round.ms);
    }
    let ratio = peer.median_ms() / own.median_ms();
    row(
        "The same by `martini_rtin`",
        format!(
            "{peer} for {triangles}: {ratio:.1}×; its set-up takes {:.0} ms, once",
            martini.ms
        ),
    );
}

fn against_fastscape() {
    let field = fractal_land(EROSION_SIDE);
    let params = ErosionParams {
        key: Key::new(1),
        strength: 0.04,
        scree_slope: 0.8,
    };
    let erode = |_| erosion::step(&mut field.heights_m.clone(), field.cell_m(), params);
    let own = on_one_thread(|| Rounds::of(ROUNDS, erode));
    row("An erosion step at 1025², on one thread", &own);

    let file = tempfile::NamedTempFile::new().unwrap();
    let bytes: Vec<u8> = field
        .heights_m
        .cells()
        .iter()
        .flat_map(|height_m| height_m.to_le_bytes())
        .collect();
    std::fs::write(&file, bytes).unwrap();
    let output = Command::new("python3")
        .arg(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/benches/whole_loop/fastscape.py"
        ))
        .arg(file.path())
        .args([EROSION_SIDE.to_string(), CELL_M.to_string()])
        .output()
        .unwrap();
    let seconds: f32 = String::from_utf8_lossy(&output.stdout)
        .trim()
        .parse()
        .expect("tests/benches/run installs fastscapelib");
    let peer_ms = seconds * 1000.0;
    row(
        "The same by `fastscapelib`",
        format!("{peer_ms:.0} ms: {:.1}×", peer_ms / own.median_ms()),
    );
}

/// The `highlands` preset with no towns.
struct Highlands {
    project: Project,
    generated: Generated,
}

impl Highlands {
    fn new(samples: u16) -> Self {
        let side_m = f32::from(samples - 1) * CELL_M;
        let mut project = Project::preset("highlands").unwrap();
        project.terrain.samples = samples.into();
        project.terrain.width_m = side_m;
        project.terrain.depth_m = side_m;
        project.terrain.peak_m = side_m * PEAK_FRACTION;
        project.communities.clear();
        let generated = Pipeline::default().generate(&project, &|_| true).unwrap();
        Self { project, generated }
    }
}

/// Times a sculpting dab plus the redraw of the changed part of the map, at one pixel per sample.
fn dabs(land: &Highlands) -> Rounds {
    let mut project = land.project.clone();
    let mut draft = DraftWorld::new(&land.generated);
    let centre_m = project.size_m() / 2.0;
    let view = MapView {
        centre_m,
        metres_per_pixel: CELL_M,
        size_px: VIEW_SIZE_PX,
    };

    let brush = Brush {
        diameter_m: DAB_SAMPLES * CELL_M,
        ..Brush::default()
    };
    let edit = SculptGround::new(SculptMode::Raise, brush, vec![centre_m]).into();
    let shown = WorldSource::Shown {
        generated: Some(&land.generated),
        is_current: true,
    };
    let mut stroke = LiveStroke::begin(&edit, &mut project, shown).unwrap();

    Rounds::of(DAB_COUNT, |_| {
        let revision = draft.revision();
        stroke.dwell(&mut project);
        draft.follow(&project);
        let changed = draft.changed_since(revision).unwrap();
        Relief::new(&draft.world, &view, false)
            .part(changed)
            .unwrap()
    })
}

fn flight_frustum(field: &HeightField, frame: usize) -> Frustum {
    let eye = field.point_at(field.size_m * FLIGHT_START_FRACTION)
        + Vec3::new(frame as f32, FLIGHT_HEIGHT_M, 0.0);
    let lens = perspective(FIELD_OF_VIEW, VIEW_SIZE_PX.x / VIEW_SIZE_PX.y, 1.0, FAR_M);
    let clip_from_world = lens * look_to_mat4(eye, FLIGHT_GAZE.normalize(), Vec3::Y);
    Frustum::new(eye, clip_from_world, FIELD_OF_VIEW, VIEW_SIZE_PX)
}

/// Times ROAM's incremental update for each frame of a flight, against a full rebuild.
fn flight(generated: &Generated) {
    let field = &generated.world.parts.ground;
    let tree = ground_tree(&generated.world);
    let build_from_scratch = |frame| {
        let mut roam = Roam::new(field, &tree);
        roam.update(
            field,
            &tree,
            &flight_frustum(field, frame),
            FLIGHT_GOAL,
            0.0,
        );
        roam
    };

    let mut roam = build_from_scratch(0);
    let steady = Rounds::of(FLIGHT_FRAMES, |frame| {
        roam.update(
            field,
            &tree,
            &flight_frustum(field, frame),
            FLIGHT_GOAL,
            1.0 / FRAMES_PER_SECOND as f32,
        );
        [
            roam.vertices().take_changes(),
            roam.indices().take_changes(),
        ]
    });
    let rebuilt = Rounds::of(ROUNDS, |second| {
        build_from_scratch(second * FRAMES_PER_SECOND)
    });
    row(
        "A ROAM frame at 4097², in steady flight",
        format!(
            "{steady} for {} triangles; from nothing, {rebuilt}",
            roam.triangle_count()
        ),
    );
}
