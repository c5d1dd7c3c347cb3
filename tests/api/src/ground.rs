//! Checks the static ground and water meshes, and `LiveGround`, the mesh that adapts to a camera.

use worldloom_core::{GroundView, LiveGround, Mesh, World};

pub fn check(world: &World) {
    let ground: Mesh = world.ground_mesh(3);
    let water: Mesh = world.water_mesh();
    assert_eq!(ground.triangle_count(), 69_387);
    assert_eq!(water.triangle_count(), 2826);

    check_live_ground(world);
}

fn check_live_ground(world: &World) {
    let eye = [1280.0, 400.0, 2560.0];
    let forward = [0.0, -0.3, -1.0];
    let up = [0.0, 1.0, 0.0];
    let field_of_view_radians = 0.9;
    let viewport_px = [1280.0, 720.0];
    let mut view: GroundView =
        GroundView::new(eye, forward, up, field_of_view_radians, viewport_px);

    let error_px: &mut f32 = &mut view.error_px;
    assert_eq!(*error_px, 2.0);
    *error_px = 1.0;

    let most_triangles: &mut usize = &mut view.most_triangles;
    assert_eq!(*most_triangles, 100_000);
    *most_triangles = 5000;

    let mut ground: LiveGround = LiveGround::new(world);
    assert!(ground.update(&view, 1.0), "the first frame makes the mesh");
    let converges = (0..100).any(|_| !ground.update(&view, 1.0));
    assert!(converges, "the mesh stops changing under a still camera");

    let positions: &[[f32; 3]] = ground.positions();
    let triangles: &[[u32; 3]] = ground.triangles();
    assert_eq!(triangles.len(), 5000);
    for &corner in triangles.as_flattened() {
        let [x, height_m, z] = positions[corner as usize];
        assert!((height_m - world.ground_height_m([x, z])).abs() < 0.01);
    }
}
