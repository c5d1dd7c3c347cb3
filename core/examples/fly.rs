//! Flies a camera across a built world, as a game would, and streams its levels of detail in and out.
//!
//! ```sh
//! worldloom build isles --out isles-world
//! cargo run --release -p worldloom-core --example fly -- isles-world
//! ```

use std::collections::HashMap;
use std::sync::mpsc;
use worldloom_core::{GroundView, Inflater, LiveGround, Mesh, Result, World};

const CELL_M: f32 = 128.0;
const SIGHT_M: f32 = 900.0;
const HOUSE_M: f32 = 10.0;
const FIELD_OF_VIEW: f32 = 0.9;
const PICTURE_PX: [f32; 2] = [1920.0, 1080.0];
const FRAMES: usize = 600;

type Cell = [i32; 2];

/// One mesh for a cell, measured from its corner. A game would upload it, with `world.materials()`.
fn inflate(world: &World, inflater: &mut Inflater, cell: Cell, level: u8) -> Result<Mesh> {
    let ([x, z], mut mesh) = (cell.map(|index| index as f32 * CELL_M), Mesh::default());
    for instance in world.instances_in([x, z], [x + CELL_M, z + CELL_M]) {
        inflater.inflate_instance(&instance, level, [x, 0.0, z], &mut mesh)?;
    }
    Ok(mesh)
}

/// The cells in sight, each with the level that the designer chose for a house that far away.
fn wanted(world: &World, [x, _, z]: [f32; 3]) -> HashMap<Cell, u8> {
    let around =
        |at_m: f32| ((at_m - SIGHT_M) / CELL_M) as i32..=((at_m + SIGHT_M) / CELL_M) as i32;
    let focal_px = PICTURE_PX[1] / 2.0 / (FIELD_OF_VIEW / 2.0).tan();
    let with_level = |cell: Cell| {
        let [east, south] = cell.map(|index| (index as f32 + 0.5) * CELL_M);
        let distance_m = (east - x).hypot(south - z);
        (distance_m < SIGHT_M).then(|| (cell, world.level_for(HOUSE_M * focal_px / distance_m)))
    };
    around(x)
        .flat_map(|east| around(z).map(move |south| [east, south]))
        .filter_map(with_level)
        .collect()
}

fn main() -> Result<()> {
    let world = &World::open(std::env::args().nth(1).unwrap_or_default())?;
    let (mut ground, [width_m, depth_m]) = (LiveGround::new(world), world.size_m());
    let (mut asked, mut shown) = (HashMap::new(), HashMap::new());

    std::thread::scope(|scope| {
        let ((orders, ordered), (deliveries, delivered)) = (mpsc::channel(), mpsc::channel());
        scope.spawn(move || {
            let mut inflater = Inflater::default();
            for (cell, level) in ordered {
                _ = deliveries.send((cell, level, inflate(world, &mut inflater, cell, level)));
            }
        });

        for frame in 0..FRAMES {
            let share = 0.15 + 0.7 * frame as f32 / FRAMES as f32;
            let place = [width_m * share, depth_m * 0.68];
            let eye = [
                place[0],
                world.ground_height_m(place).max(world.sea_level_m()) + 60.0,
                place[1],
            ];
            ground.update(
                &GroundView::new(
                    eye,
                    [1.0, -0.2, 0.0],
                    [0.0, 1.0, 0.0],
                    FIELD_OF_VIEW,
                    PICTURE_PX,
                ),
                1.0 / 60.0,
            );

            // A cell keeps its old mesh until the new one has come.
            let before = std::mem::replace(&mut asked, wanted(world, eye));
            for (&cell, &level) in asked
                .iter()
                .filter(|&(cell, level)| before.get(cell) != Some(level))
            {
                _ = orders.send((cell, level));
            }
            for (cell, level, mesh) in delivered.try_iter() {
                shown.insert(cell, (level, mesh?));
            }
            shown.retain(|cell, _| asked.contains_key(cell));

            if frame % 60 == 59 {
                let mut triangles = vec![0; world.level_count().into()];
                shown.values().for_each(|(level, mesh)| {
                    triangles[usize::from(*level)] += mesh.triangle_count()
                });
                let owner = world
                    .community_at(place)
                    .map_or("nobody's land", |(_, name)| name);
                println!(
                    "Over {owner}: {} triangles of ground, and by level {triangles:?}",
                    ground.triangles().len()
                );
            }
            std::thread::sleep(std::time::Duration::from_millis(16));
        }
        Ok(())
    })
}
