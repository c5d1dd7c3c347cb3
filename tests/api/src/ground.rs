//! Checks the static ground and water meshes, and `LiveGround`, the mesh that adapts to a camera.

use std::ops::Range;
use worldloom_core::{
    GroundChanges, GroundMaps, GroundTree, GroundView, Heights, LiveGround, Mesh, Texture, World,
};

pub fn check(world: &World) {
    let ground: Mesh = world.ground_mesh(3);
    let water: Mesh = world.water_mesh();
    assert_eq!(ground.triangle_count(), 69_387);
    assert_eq!(water.triangle_count(), 2826);

    let currents_m: Vec<[f32; 2]> = world.water_currents_m();
    assert_eq!(currents_m.len(), water.positions.len());
    assert_eq!(world.water_level_m([0.0, 0.0]), world.sea_level_m());

    check_maps(world);
    check_live_ground(world);
    check_changed_ranges(world);
    check_changed_ground(world);
}

fn check_maps(world: &World) {
    let heights: Heights<'_> = world.heights();
    let samples: &[f32] = heights.samples;
    let [lowest_m, highest_m]: [f32; 2] = world.height_range_m();
    assert_eq!([heights.width, heights.depth], [513_usize; 2]);
    assert!(
        samples
            .iter()
            .all(|height_m| (lowest_m..=highest_m).contains(height_m))
    );
    assert!(world.ground_normal([1055.0, 1785.0])[1] > 0.9_f32);

    let maps: GroundMaps = world.ground_maps(64, 0..8, 0..4);
    let (colours, weights): (&Vec<[u8; 3]>, &Vec<Vec<[u8; 4]>>) = (&maps.colours, &maps.weights);
    assert_eq!((colours.len(), weights[0].len()), (32, 32));
    let _: (bool, usize) = (world.is_island(), world.ground_map_side_px());
    let _: Option<(Texture, f32)> = world.ground_detail();

    let changes: GroundChanges = world.ground_changes(&world.clone());
    assert!(!changes.heights && !changes.tree && !changes.maps);
}

fn check_changed_ranges(world: &World) {
    let tree: GroundTree = GroundTree::new(world);
    assert_eq!(tree.triangle_count(world, 3), 69_387);
    let mut view: GroundView = GroundView::all_round([1280.0, 400.0, 1280.0], 500.0);
    view.morph_seconds = 0.0;
    view.most_triangles = 2000;

    let mut ground: LiveGround = LiveGround::with_tree(world, &tree);
    ground.update(&view, 1.0);
    let changed: [&[Range<usize>]; 2] = [ground.changed_vertices(), ground.changed_triangles()];
    assert!(changed.iter().all(|ranges| !ranges.is_empty()));
    assert!(!ground.is_morphing());
    assert!(ground.normal_at(ground.positions()[0])[1] > 0.0_f32);
    let edges: Vec<[[f32; 3]; 2]> = ground.outer_edges();
    assert!(edges.len() >= 4);

    ground.reshape(world, [0.0; 2], [100.0; 2]);
    ground.replace(world, &tree);
}

fn check_changed_ground(world: &World) {
    let same: World = world.clone();
    assert!(world.changed_heights(&same).is_empty());
    assert!(world.changed_surface(&same).is_empty());

    let other: World = World::open(crate::fixture("world")).unwrap();
    let heights: Vec<[[f32; 2]; 2]> = world.changed_heights(&other);
    let surface: Vec<[[f32; 2]; 2]> = world.changed_surface(&other);
    assert!(!heights.is_empty() && !surface.is_empty());

    let tree: GroundTree = GroundTree::new(&other).updated(&other, world);
    assert_eq!(tree.triangle_count(world, 3), 69_387);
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
