//! Tests how far communities' territories spread, and where their borders lie.

use crate::edits::{add_community, brush, only, paint_at};
use crate::empty_land;
use crate::worlds::{BLANK_SIDE_M, world_of};
use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Paint, SculptMode, SculptStroke};
use worldloom_authoring::generate::Pipeline;

/// The values that the territory map holds for the two communities of [`two_neighbours`].
pub const WESTERN: u16 = 1;
pub const EASTERN: u16 = 2;

/// Returns a plain with one community in the west and one in the east.
pub fn two_neighbours() -> Project {
    let mut project = empty_land("blank", 129.0);
    add_community(&mut project, Vec2::new(0.3, 0.5) * BLANK_SIDE_M);
    add_community(&mut project, Vec2::new(0.7, 0.5) * BLANK_SIDE_M);
    project
}

/// Counts the cells of the territory map that the first community owns.
fn area(project: &Project) -> usize {
    let id = project.communities[0].id.cell();
    let world = world_of(project);
    let owners = world.parts.communities.cells();
    owners.iter().filter(|&&owner| owner == id).count()
}

#[test]
fn influence_resources_and_paint_each_extend_a_territory() {
    let middle = Vec2::splat(BLANK_SIDE_M / 2.0);
    let mut project = Project::preset("blank").unwrap();
    project.terrain.samples = 129.0;
    add_community(&mut project, middle);
    project.communities[0].growth.influence = 20.0;
    let usual_area = area(&project);

    let mut with_iron = project.clone();
    paint_at(&mut with_iron, brush(4000.0), only("iron"), middle);
    assert!(area(&with_iron) > usual_area * 5 / 4);

    let mut painted = project.clone();
    let territory = Paint::Territory(project.communities[0].id.cell());
    paint_at(&mut painted, brush(400.0), territory, Vec2::splat(300.0));
    assert!(area(&painted) > usual_area + 1500);

    project.communities[0].growth.influence = 30.0;
    assert!(area(&project) > 2 * usual_area);
}

#[test]
fn a_border_follows_a_ridge() {
    // Well to the east of halfway between the two communities.
    const RIDGE_X_M: f32 = 2300.0;
    let mut project = two_neighbours();
    let mut pipeline = Pipeline::default();
    let base = pipeline.generate(&project, &|_| true).unwrap().base;

    let mut ridge = SculptStroke::start(
        &mut project,
        base,
        brush(260.0),
        SculptMode::Flatten(Some(260.0)),
        Vec2::new(RIDGE_X_M, 0.0),
    );
    ridge.extend(&mut project, Vec2::new(RIDGE_X_M, BLANK_SIDE_M));
    let world = pipeline.generate(&project, &|_| true).unwrap().world;

    let owners = &world.parts.communities;
    let owner_at = |x_m: f32| owners.nearest(Vec2::new(x_m / BLANK_SIDE_M, 0.5));
    assert_eq!(owner_at(RIDGE_X_M - 150.0), WESTERN);
    assert_eq!(owner_at(RIDGE_X_M + 150.0), EASTERN);
}
