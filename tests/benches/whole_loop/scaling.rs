//! Benchmarks large worlds: the `continent` preset, and worlds that are made from it.

use crate::child::{Cost, Job};
use crate::report::row;
use crate::strokes::{self, Gesture};
use crate::timing::ROUNDS;
use glam::Vec2;
use serde_json::{Value, json};
use std::path::Path;
use worldloom_authoring::Project;
use worldloom_authoring::edit::Script;
use worldloom_authoring::generate::{self, Pipeline, save_project};
use worldloom_authoring::store::{Replace, save_pack};
use worldloom_runtime::geometry::Region;
use worldloom_runtime::world::layout::flat;

const HUGE_SIDE_M: f32 = 32_768.0;
const HUGE_SAMPLES: usize = 8193;
const HUGE_TOWN_SIZE_PERCENT: f32 = 135.0;

/// How much the continent holds.
struct Filling {
    communities: usize,
    influence: f32,
    woodland_percent: f32,
    /// The share of the world, from the north, that is cleared of trees and bushes.
    cleared: f32,
    /// The number of drawn fences, and also of placed props.
    drawn: usize,
}

const SPARSE: Filling = Filling {
    communities: 1,
    influence: 32.0,
    woodland_percent: 5.0,
    cleared: 0.8,
    drawn: 200,
};
const DENSE: Filling = Filling {
    communities: 12,
    influence: 100.0,
    woodland_percent: 80.0,
    cleared: 0.0,
    drawn: 2000,
};
const DRAWN_SPACING_M: f32 = 60.0;
const DRAWN_IN_A_ROW: usize = 50;
const FENCE_M: Vec2 = Vec2::new(20.0, 10.0);

pub fn measure_continent() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("continent");
    let made = from_nothing(&Project::preset("continent").unwrap(), &folder);
    row("The continent from nothing", with_counts(&made));
    let reopened = Job::Open(folder.clone()).measure_rounds(ROUNDS);
    row("Reopening it", reopened);

    let continent = Project::open(&folder).unwrap();
    let world = generate::world(&continent).unwrap();
    let pack = save_pack(&world, scratch.path(), Replace::Nothing).unwrap();
    let middle_m = flat(world.parts.layout.largest_town().unwrap().centre);
    for (is_whole, what) in [(true, "all"), (false, "one cell")] {
        let job = Job::OpenPack {
            file: pack.clone(),
            middle_m,
            is_whole,
        };
        let label = format!("Opening {what} of its `.loom`, and inflating that cell");
        row(&label, job.measure_rounds(ROUNDS));
    }

    strokes::measure(&continent, "continent", &[Gesture::Sculpt]);
    let exported = Job::Export(folder).measure();
    row(
        "Reopening it and exporting level 0, in four tiles",
        exported,
    );
}

/// Compares a continent with one that has about ten times as much of everything.
pub fn measure_growth() {
    let scratch = tempfile::tempdir().unwrap();
    let mut continent = Project::preset("continent").unwrap();
    let generated = Pipeline::default().generate(&continent, &|_| true).unwrap();
    continent.cache_base_terrain(&generated.base);

    let [sparse, dense] = [SPARSE, DENSE].map(|filling| {
        let folder = scratch.path().join(filling.drawn.to_string());
        save_project(&filled(&continent, &filling), &folder, Replace::Nothing).unwrap();
        Job::Open(folder).measure()
    });
    row("Reopening a sparse continent", with_counts(&sparse));
    row("Reopening a dense one", with_counts(&dense));
    row(
        &format!(
            "{:.1}× the buildings, {:.1}× the plants and {}× the drawn things",
            dense.buildings as f32 / sparse.buildings as f32,
            dense.plants as f32 / sparse.plants as f32,
            DENSE.drawn / SPARSE.drawn
        ),
        format!(
            "{:.1}× the time and {:.1}× the memory",
            dense.ms / sparse.ms,
            dense.megabytes() / sparse.megabytes()
        ),
    );
}

pub fn measure_huge() {
    let folder = tempfile::tempdir().unwrap();
    let made = from_nothing(&huge_world(), folder.path());
    row("A 32 km world at 8193², from nothing", with_counts(&made));
    let project = Project::open(folder.path()).unwrap();
    strokes::measure(&project, "32 km world", &[Gesture::Sculpt]);
}

/// Leaves the project in `folder`, with its land.
fn from_nothing(project: &Project, folder: &Path) -> Cost {
    assert!(project.cached_base().is_none());
    project.write(folder, Replace::Nothing).unwrap();
    Job::Open(folder.into()).measure()
}

fn with_counts(cost: &Cost) -> String {
    format!(
        "{cost}; {} towns, {} buildings and {} plants",
        cost.towns, cost.buildings, cost.plants
    )
}

fn huge_world() -> Project {
    let mut project = Project::preset("continent").unwrap();
    project.terrain.width_m = HUGE_SIDE_M;
    project.terrain.depth_m = HUGE_SIDE_M;
    project.terrain.samples = HUGE_SAMPLES as f32;
    for community in &mut project.communities {
        community.growth.town_size = HUGE_TOWN_SIZE_PERCENT;
    }
    project
}

fn filled(continent: &Project, filling: &Filling) -> Project {
    let mut project = continent.clone();
    project.terrain.woodland = filling.woodland_percent;
    let size = project.vegetation.size();
    let cleared = Region::whole(size.with_y((size.y as f32 * filling.cleared) as usize));
    project.vegetation.edit(cleared, |_, _, _| 0);
    project.communities.truncate(filling.communities);
    project.communities[0].growth.influence = filling.influence;

    let places_m = (0..filling.drawn).map(|index| {
        let slot = Vec2::new(
            (index % DRAWN_IN_A_ROW) as f32,
            (index / DRAWN_IN_A_ROW) as f32,
        );
        continent.size_m() / 2.0 + slot * DRAWN_SPACING_M
    });
    let fence =
        |at_m| json!({"do": "add-line", "generator": "Fence", "points": [at_m, at_m + FENCE_M]});
    let well = |at_m: Vec2| json!({"do": "add-prop", "generator": "Well", "at": at_m - FENCE_M});
    let edits = places_m.clone().map(well).chain(places_m.map(fence));
    let text = Value::from_iter(edits).to_string();
    let script = Script::read("drawn things", text.as_bytes()).unwrap();
    script
        .apply(&mut project, &mut Pipeline::default())
        .unwrap();
    project
}
