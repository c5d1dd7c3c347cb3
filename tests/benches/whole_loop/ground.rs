//! Brushes, ROAM, static meshes and erosion.

use crate::{median_ms, row};
use glam::{Vec2, Vec3};
use worldloom::render::DraftWorld;
use worldloom_authoring::Project;
use worldloom_authoring::edit::Brush;
use worldloom_authoring::edit::{SculptMode, SculptStroke};
use worldloom_authoring::generate::terrain::erosion::{self, ErosionParams};
use worldloom_authoring::generate::{Generated, Pipeline};
use worldloom_authoring::map::{self, Relief};
use worldloom_runtime::geometry::{Grid, HeightField, Key, noise};
use worldloom_runtime::roam::{Bintree, Goal, Roam, Tolerance, View};

const CELL_M: f32 = 8.0;
const PICTURE_PX: Vec2 = Vec2::new(1920.0, 1080.0);

fn land(samples: f32) -> (Project, Generated) {
    let mut project = Project::preset("highlands").unwrap();
    let (terrain, side_m) = (&mut project.terrain, (samples - 1.0) * CELL_M);
    (
        terrain.samples,
        terrain.width_m,
        terrain.depth_m,
        terrain.peak_m,
    ) = (samples, side_m, side_m, side_m / 12.0);
    project.communities.clear();
    let generated = Pipeline::default().generate(&project, &|_| true).unwrap();
    (project, generated)
}

/// From the dab to the map's pixels, at one pixel for each sample.
fn dab_ms((project, generated): &(Project, Generated)) -> f32 {
    let (mut project, mut draft) = (project.clone(), DraftWorld::new(generated));
    let (brush, middle_m) = (
        Brush {
            diameter_m: 128.0 * CELL_M,
            ..Brush::default()
        },
        project.size_m() / 2.0,
    );
    let view = map::View {
        centre_m: middle_m,
        metres_per_pixel: CELL_M,
        size_px: PICTURE_PX,
    };
    let mut stroke = SculptStroke::start(
        &mut project,
        generated.base.clone(),
        brush,
        SculptMode::Raise,
        middle_m,
    );
    median_ms(101, |_| {
        let revision = draft.revision();
        stroke.dwell(&mut project);
        draft.follow(&project);
        Relief::new(&draft.world, &view, false)
            .part(draft.changed_since(revision).unwrap())
            .unwrap();
    })
}

/// At 60 m/s and 60 frames a second, 300 m above the ground where it starts.
fn flight(generated: &Generated) {
    let (field, tree) = (&generated.world.parts.ground, generated.world.ground_tree());
    let view = |frame: usize| {
        let eye = field.point_at(field.size_m * 0.3) + Vec3::new(frame as f32, 300.0, 0.0);
        let clip_from_world = glam::camera::rh::proj::opengl::perspective(
            0.72,
            PICTURE_PX.x / PICTURE_PX.y,
            1.0,
            1e5,
        ) * glam::camera::rh::view::look_to_mat4(
            eye,
            Vec3::new(1.0, -0.2, 0.3).normalize(),
            Vec3::Y,
        );
        View::new(eye, clip_from_world, 0.72, PICTURE_PX)
    };
    let goal = Goal {
        error_px: 0.0,
        most_triangles: 100_000,
        morph_seconds: 0.25,
    };
    let mut roam = Roam::new(field, &tree);
    let kept_ms = median_ms(600, |frame| {
        roam.update(field, &tree, &view(frame), goal, 1.0 / 60.0);
        _ = (
            roam.vertices().take_changes(),
            roam.indices().take_changes(),
        );
    });
    let afresh_ms = median_ms(9, |frame| {
        _ = Roam::new(field, &tree).update(field, &tree, &view(60 * frame), goal, 0.0)
    });
    let measured = format!(
        "{kept_ms:.2} ms for {} triangles; rebuilding takes {afresh_ms:.0} ms",
        roam.triangle_count()
    );
    row(
        "A ROAM frame at 4097², in steady flight",
        measured,
        "Under 2 ms, and 10× faster",
        kept_ms < 2.0 && afresh_ms > 10.0 * kept_ms,
    );
}

fn fractal(side: usize) -> HeightField {
    let height_m = |x, z| {
        800.0 + 600.0 * noise::fractal(Key::new(1), Vec2::new(x as f32, z as f32) / 512.0, 9)
    };
    HeightField {
        heights_m: Grid::from_fn_parallel(side, side, height_m),
        size_m: Vec2::splat((side - 1) as f32 * CELL_M),
    }
}

fn against_martini() {
    let (field, mut counts) = (fractal(2049), [0; 2]);
    let tolerance = Tolerance {
        open_m: 5.0,
        built_m: 5.0,
    };
    let own_ms = median_ms(5, |_| {
        counts[0] = Bintree::new(&field, |_| false)
            .mesh(&field, tolerance)
            .triangle_count()
    });
    let peer_ms = median_ms(3, |_| {
        let rows = field
            .heights_m
            .cells()
            .chunks(2049)
            .map(<[f32]>::to_vec)
            .collect();
        counts[1] = martini_rtin::Martini::with_capacity(2049)
            .create_tile(rows)
            .get_mesh(5.0)
            .1
            .len()
            / 3;
    });
    let measured = format!(
        "{own_ms:.0} ms for {} triangles; `martini_rtin` {peer_ms:.0} ms for {}: {:.1}×",
        counts[0],
        counts[1],
        peer_ms / own_ms
    );
    row(
        "Heights to a 5 m mesh at 2049²",
        measured,
        "5× faster",
        peer_ms >= 5.0 * own_ms,
    );
}

fn against_fastscape() {
    let (field, file) = (fractal(1025), tempfile::NamedTempFile::new().unwrap());
    let weather = ErosionParams {
        key: Key::new(1),
        strength: 0.04,
        scree_slope: 0.8,
    };
    let own_ms = median_ms(9, |_| {
        erosion::step(&mut field.heights_m.clone(), field.cell_m(), weather)
    });
    std::fs::write(
        &file,
        Vec::from_iter(
            field
                .heights_m
                .cells()
                .iter()
                .flat_map(|it| it.to_le_bytes()),
        ),
    )
    .unwrap();
    let script = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/benches/whole_loop/fastscape.py"
    );
    let output = std::process::Command::new("python3")
        .arg(script)
        .arg(file.path())
        .args(["1025", &CELL_M.to_string()])
        .output()
        .unwrap();
    let peer_ms = 1000.0
        * String::from_utf8_lossy(&output.stdout)
            .trim()
            .parse::<f32>()
            .expect("fastscapelib is needed");
    row(
        "An erosion step at 1025²",
        format!(
            "{own_ms:.0} ms; `fastscapelib` {peer_ms:.0} ms: {:.1}×",
            peer_ms / own_ms
        ),
        "3× faster",
        peer_ms >= 3.0 * own_ms,
    );
}

pub fn rows() {
    against_martini();
    against_fastscape();
    let (usual, largest) = (land(513.0), land(4097.0));
    let (usual_ms, largest_ms) = (dab_ms(&usual), dab_ms(&largest));
    let measured = format!("{largest_ms:.1} ms; {usual_ms:.1} ms at 513²");
    row(
        "A 128-sample dab at 4097², to map pixels",
        measured,
        "Under 4 ms, and within 1.5×",
        largest_ms < 4.0 && largest_ms < 1.5 * usual_ms,
    );
    flight(&largest.1);
}
