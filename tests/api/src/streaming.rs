//! Checks the `Streamer`, which keeps a world's meshes at the right levels round a camera.

use crate::first_instance;
use std::ops::Range;
use std::sync::Arc;
use worldloom_core::{
    Cell, CoverDrift, InstanceSpan, LevelRule, Light, Mesh, Result, RoomLamp, StreamView, Streamed,
    Streamer, TriangleCounts, World,
};

pub fn check(world: &World) -> Result<()> {
    let world = Arc::new(world.clone());
    let keep = first_instance(&world, "TimberedKeep");
    let mut view: StreamView = StreamView::new(keep.position, 0.9, 720.0);
    let _: ([f32; 3], f32, f32, f32) = (
        view.eye,
        view.focal_px,
        view.cover_reach_m,
        view.interior_reach_m,
    );
    assert_eq!(view.levels, LevelRule::BySize);
    assert!(![LevelRule::Fixed(2), LevelRule::Colliders].contains(&view.levels));
    view.most_triangles = Some(300_000);
    view.triangles_per_update = usize::MAX;

    let mut streamer: Streamer = Streamer::default();
    let mut streamed: Streamed = streamer.update(&world, &view)?;
    while !streamed.is_finished {
        streamed = streamer.update(&world, &view)?;
    }
    check_streamed(&streamed, &keep.id());

    let again = streamer.update(&world, &view)?;
    assert!(
        Arc::ptr_eq(&again.cells[0].mesh, &streamed.cells[0].mesh),
        "a still camera costs nothing"
    );

    let counts: Vec<TriangleCounts> = streamer.count_triangles()?;
    assert!(counts[0].buildings > counts[3].buildings && counts[0].other > counts[3].other);
    view.cut_away(keep.position, 0);
    Ok(())
}

fn check_streamed(streamed: &Streamed, nearest_id: &str) {
    let _: (bool, bool) = (streamed.is_budget_limited, streamed.is_thinned);
    let cells: &Vec<Cell> = &streamed.cells;
    let triangles: usize = cells.iter().map(|cell| cell.mesh.triangle_count()).sum();
    assert!((50_000..=300_000).contains(&triangles));

    let mut spans = cells.iter().flat_map(|cell| cell.spans.iter());
    let is_nearest = |span: &&InstanceSpan| {
        streamed
            .instance(span)
            .is_some_and(|it| it.id() == nearest_id)
    };
    let span: &InstanceSpan = spans.find(is_nearest).expect("it is drawn");
    let _: (u32, u32) = (span.vertex_end, span.triangle_end);
    assert_eq!(span.level(), 0_u8);

    for cell in cells {
        let _: (u64, [f32; 3], [[f32; 3]; 2]) = (cell.key, cell.origin, cell.bounds);
        let _: (&[Light], &[Range<usize>]) = (&cell.lights, &cell.indoors);
        for lamp in cell.room_lamps.iter() {
            let RoomLamp {
                position,
                range_m,
                candela,
                srgb,
                heights_m,
                ..
            } = lamp;
            let _: ([f32; 3], f32, f32) = (*position, *range_m, *candela);
            let _: (&Option<[u8; 3]>, &Range<f32>) = (srgb, heights_m);
        }
    }
    let cover: &[CoverDrift] = &streamed.cover;
    for drift in cover {
        let _: (&Mesh, bool, &Vec<[f32; 4]>) =
            (&drift.mesh, drift.takes_ground_colour, &drift.plantings);
    }
}
