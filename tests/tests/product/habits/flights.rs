//! Camera paths with their plots, and showing the colliders.

use super::*;
use worldloom::render::{Camera, Detail, SceneBuilder};
use worldloom_tests::editor::UndoLog;

fn shown_triangles(editor: &Driver) -> usize {
    editor
        .state()
        .canvases
        .scene()
        .unwrap()
        .shown_triangles()
        .iter()
        .sum()
}

#[test]
fn a_path_is_flown_and_plotted_and_a_click_on_a_peak_goes_there() {
    let mut editor = editor_with(json!([{"do": "add-town", "at": MIDDLE_M, "radius_m": 70}]));
    let mut log = UndoLog::new(&editor);
    editor.click("3D tab");
    look_at(&mut editor, MIDDLE_M, 1200.0);
    editor.click("Start a camera path at this view");
    log.record(&editor);
    look_at(&mut editor, MIDDLE_M, 90.0);
    editor.click("Add this view to the end of the path");
    log.record(&editor);
    editor.fill_text("Path name", "Approach");
    log.record(&editor);

    look_at(&mut editor, Vec2::splat(500.0), 300.0);
    editor.click("Fly the path, and plot its costs and pops");
    editor.wait_until(|editor| !editor.shows("Stop flying"));
    let eye = |editor: &Driver| editor.state().canvases.eye().unwrap();
    let end = editor.project().camera_paths[0].views[1];
    assert!(eye(&editor).distance(end.eye) < 0.1);

    let samples = editor.state().flight_samples().unwrap().to_vec();
    let last = samples.last().unwrap();
    let lod_view = Camera::looking(end.eye, end.target).lod_view(Detail::BySize, 1080.0);
    let mut builder = SceneBuilder::default();
    let world = editor.state().document.world().unwrap();
    let mut scene = builder.build(world, lod_view).unwrap();
    builder.count_triangles(&mut scene).unwrap();
    // The town is in view, and most of the woods round it are not.
    let town = scene.triangles[1].buildings;
    let shown = scene.shown_triangles();
    assert!(
        last.triangles > town && last.triangles < shown.iter().sum(),
        "{} of {shown:?}",
        last.triangles
    );
    assert!((2..scene.meshes.len()).contains(&last.draws));

    let peak = samples
        .iter()
        .max_by(|a, b| a.pop.percent.total_cmp(&b.pop.percent))
        .unwrap();
    assert!(
        peak.pop.percent > 0.05 && peak.pop.percent < 20.0 && peak.pop.count > 0,
        "{}",
        peak.pop.percent
    );
    editor.click("Go to the peak of triangles");
    let plot = editor.rect_of("Plot of pop");
    // The plot has a margin of a twentieth on each side.
    editor.click_at(plot.lerp_inside(egui::vec2((0.05 + peak.fraction) / 1.1 + 0.01, 0.5)));
    assert!(eye(&editor).distance(peak.view.eye) < 0.1);
    assert!(editor.shows("The worst: "));

    editor.click("Remove this camera path");
    log.record(&editor);
    log.assert_undoes_each(&mut editor);
}

#[test]
fn a_camera_that_stands_still_has_no_pops() {
    let editor = editor_with(three_things());
    let view = Viewpoint {
        eye: Vec3::new(2000.0, 120.0, 2100.0),
        target: Vec3::new(2000.0, 20.0, 2000.0),
    };
    let path = worldloom_authoring::project::CameraPath {
        name: String::new(),
        views: vec![view; 2],
    };
    let samples =
        worldloom::render::measure_flight(editor.state().document.world().unwrap(), &path).unwrap();
    assert!(
        samples
            .iter()
            .all(|sample| sample.pop.count == 0 && sample.triangles > 0)
    );
}

#[test]
fn the_colliders_are_shown_in_place_of_the_meshes() {
    let mut editor = editor_with(three_things());
    editor.click_each(&["3D tab", "Level 3"]);
    let coarsest = shown_triangles(&editor);
    editor.click("Colliders");
    let scene = editor.state().canvases.scene().unwrap();
    let mut expected = worldloom_runtime::Mesh::default();
    for batch in 0..scene.streamed.planted.parts.batches.len() {
        let physics = worldloom_runtime::weave::Level::Physics;
        worldloom_runtime::Inflater::default()
            .run(&scene.streamed.planted, batch, physics, &mut expected)
            .unwrap();
    }
    assert_eq!(shown_triangles(&editor), expected.triangle_count());
    assert_ne!(shown_triangles(&editor), coarsest);
}
