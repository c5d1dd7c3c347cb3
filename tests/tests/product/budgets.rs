//! Tests that the built-in buildings stay within their triangle budgets on any seed, by building
//! them on the largest lots that a town can have.

use crate::Shell;
use glam::Vec2;
use rayon::prelude::*;
use worldloom_authoring::generate::Sources;
use worldloom_authoring::project::Style;
use worldloom_runtime::Mesh;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::weave::{Invocation, Level, Library, Machine, Value};

const PROPERTIES: [&str; 6] = [
    "Width",
    "Depth",
    "Storeys",
    "Footing",
    "StepsHeight",
    "Resource",
];
const LARGEST_HOUSE_M: Vec2 = Vec2::new(12.0, 12.0);
/// The first landmark stands on the square, and is larger than the others.
const LARGEST_HALL_M: Vec2 = Vec2::new(16.8, 31.4);
const LARGEST_LANDMARK_M: Vec2 = Vec2::new(13.5, 24.3);
const LANDMARK_WIDTH_PER_STOREY_M: f32 = 3.6;
/// A house may have this many more storeys than is usual in its style.
const STOREY_SPREAD: f32 = 0.55;
const MAX_FOOTING_M: f32 = 5.5;
const MAX_STEPS_M: f32 = 1.35;
const SEEDS: u64 = 60;
/// Rarer seeds than those tried may cost more, so the budgets keep this much in hand.
const HEADROOM: f32 = 1.1;

struct Lot<'a> {
    blueprint: &'a str,
    size_m: Vec2,
    storeys: f32,
}

fn largest_lots(style: &Style) -> Vec<Lot<'_>> {
    let mut lots = Vec::new();
    for (index, kind) in style.landmarks.iter().enumerate() {
        let size_m = if index == 0 {
            LARGEST_HALL_M
        } else {
            LARGEST_LANDMARK_M
        };
        let storeys = (size_m.x / LANDMARK_WIDTH_PER_STOREY_M)
            .clamp(*kind.storeys.start(), *kind.storeys.end());
        lots.push(Lot {
            blueprint: &kind.blueprint,
            size_m,
            storeys,
        });
    }
    for kind in style.buildings.iter().filter(|kind| kind.weight > 0.0) {
        let size_m = LARGEST_HOUSE_M.with_x(LARGEST_HOUSE_M.x.min(*kind.width_m.end()));
        let storeys = (style.storeys.middle + STOREY_SPREAD)
            .clamp(*kind.storeys.start(), *kind.storeys.end());
        lots.push(Lot {
            blueprint: &kind.blueprint,
            size_m,
            storeys,
        });
    }
    lots
}

fn most_triangles(library: &Library, generator: &str, lot: &Lot<'_>, level: u8) -> usize {
    let node = library.generator(generator).unwrap();
    let woven = library.weave(&node, &[], Level::Detail(level)).unwrap();
    let tape = woven.compile(&PROPERTIES).unwrap();

    let mut machine = Machine::default();
    let mut mesh = Mesh::default();
    let mut most = 0;
    for seed in 0..SEEDS {
        let key = Key::new(seed);
        let size_m = lot.size_m
            * if seed % 2 == 0 {
                1.0
            } else {
                key.between(0.8, 1.0)
            };
        let values = [
            size_m.x,
            size_m.y,
            lot.storeys.round(),
            MAX_FOOTING_M,
            MAX_STEPS_M,
            (seed % 5) as f32,
        ];
        let instance = Invocation {
            seed: u32::from(key.0 as u16),
            values: &values.map(Value::Number),
            ..Invocation::default()
        };
        mesh.clear();
        machine.run(&tape, &instance, &mut mesh).unwrap();
        most = most.max(mesh.triangle_count());
    }
    most
}

#[test]
fn every_built_in_building_is_within_its_budget_on_the_largest_lot() {
    let project = crate::buildings::built_in();
    let library = Sources::library(&project).unwrap();

    let overruns_of = |style: &Style| {
        let mut overruns = Vec::new();
        for lot in largest_lots(style) {
            let budgets = &library.class(lot.blueprint).unwrap().budget;
            assert_eq!(budgets.len(), 4);
            for (level, &budget) in (0..).zip(budgets) {
                let most = most_triangles(&library, &style.generator(lot.blueprint), &lot, level);
                if most as f32 * HEADROOM > budget as f32 {
                    overruns.push(format!(
                        "{} {} level {level}: {most} of {budget}",
                        style.name, lot.blueprint
                    ));
                }
            }
        }
        overruns
    };
    let overruns: Vec<String> = project
        .read_styles()
        .unwrap()
        .par_iter()
        .flat_map(overruns_of)
        .collect();
    assert!(overruns.is_empty(), "{overruns:#?}");
}

#[test]
fn every_preset_passes_check_on_several_seeds() {
    let shell = Shell::new();
    shell.json("check metropolis");
    shell.json("check marches");
    for (preset, seed) in [
        ("isles", 2),
        ("isles", 77),
        ("desert", 2),
        ("highlands", 77),
        ("valley", 2),
    ] {
        shell.json(&format!(
            "new {preset}{seed} --preset {preset} --samples 129 --seed {seed}"
        ));
        shell.json(&format!("check {preset}{seed}"));
    }
}
