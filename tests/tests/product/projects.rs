//! Tests saving and reopening projects.

use crate::edits::paint_at;
use crate::worlds::{save_new, world_of};
use crate::{Shell, files_in};
use glam::Vec2;
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Brush, Paint, use_height_map};
use worldloom_authoring::generate::save_project;
use worldloom_authoring::project::{HeightMap, Piece, PieceKind, SculptSample};
use worldloom_authoring::store::Replace;
use worldloom_runtime::geometry::{Grid, Region};
use worldloom_runtime::world::picture;

/// A name with characters that mean something in XML and in paths.
const AWKWARD_NAME: &str = "R&D <\"Ørn\">/..";

fn project_that_uses_everything(shell: &Shell) -> Project {
    let mut project = Project::preset("island").unwrap();
    shell.write(
        "ramp.png",
        picture::encode(&Grid::from_fn(256, 200, |x, z| (1000 + x + z) as u16)).unwrap(),
    );
    let map = HeightMap::from_file(&shell.path("ramp.png"), Default::default()).unwrap();
    use_height_map(&mut project, map, Default::default()).unwrap();

    project.communities[0].name = AWKWARD_NAME.into();
    project.communities[0]
        .growth
        .centres
        .push(Vec2::new(1.0 / 3.0, 0.7));
    for paint in [
        Paint::Territory(2),
        Paint::ForbidBuilding,
        Paint::Ground(Some("sand".into())),
        Paint::AddResource {
            resource: "iron".into(),
            replaces_others: false,
        },
    ] {
        paint_at(
            &mut project,
            Brush::default(),
            paint,
            Vec2::new(900.0, 700.0),
        );
    }
    project.springs.removed.push(Vec2::splat(0.25));
    project.height_map.as_mut().unwrap().flips.north_south = true;
    project
}

#[test]
fn importing_a_height_map_keeps_earlier_paint_and_sculpting() {
    let shell = Shell::new();
    let mut project = Project::preset("blank").unwrap();
    paint_at(
        &mut project,
        Brush::default(),
        Paint::Territory(2),
        Vec2::splat(900.0),
    );
    project
        .sculpt
        .edit(Region::sample(0, 0), |_, _, _| SculptSample::fixed(-5.0));
    let before = project.clone();
    let map = project_that_uses_everything(&shell).height_map.unwrap();

    use_height_map(&mut project, map, Default::default()).unwrap();
    save_new(&project, &shell.path("p"));

    let reopened = Project::open(shell.path("p")).unwrap();
    assert!(reopened.height_map.is_some());
    assert!(reopened.territory == before.territory);
    assert!(reopened.sculpt == before.sculpt);
}

#[test]
fn a_project_reopens_unchanged_even_with_special_characters_in_names() {
    let shell = Shell::new();
    let project = project_that_uses_everything(&shell);
    save_new(&project, &shell.path("my project"));
    let reopened = Project::open(shell.path("my project")).unwrap();
    assert!(reopened == project);
    assert_eq!(
        reopened.height_map.as_ref().unwrap().heights.samples,
        project.height_map.as_ref().unwrap().heights.samples
    );
    let world = world_of(&reopened);
    assert_eq!(world.config.communities[0].name, AWKWARD_NAME);
    assert_eq!(world.parts.layout.communities[0].name, AWKWARD_NAME);
}

#[test]
fn saving_again_changes_only_what_was_edited() {
    let shell = Shell::new();
    save_new(&project_that_uses_everything(&shell), &shell.path("p"));
    let before = files_in(&shell.path("p"));
    let text = shell.read_text("p/project.xml");
    let mut project = Project::open(shell.path("p")).unwrap();
    save_project(&project, &shell.path("p"), Replace::Anything).unwrap();
    assert!(files_in(&shell.path("p")) == before);

    project.terrain.sea_level_m = 3.5;
    save_project(&project, &shell.path("p"), Replace::Anything).unwrap();
    let edited = shell.read_text("p/project.xml");
    let lines = text.lines().zip(edited.lines());
    assert_eq!(lines.filter(|(old, new)| old != new).count(), 1);
}

#[test]
fn a_project_cannot_name_a_file_outside_its_folder() {
    let shell = Shell::new();
    shell.json("new p --preset blank");
    shell.edit("p/project.xml", "generators/wall.xml", "../wall.xml");
    shell.refuses("build p --out out", &["project.xml:", "inside the project"]);
}

#[test]
fn a_prop_that_is_removed_and_placed_again_leaves_a_project_that_opens() {
    let shell = Shell::new();
    let mut project = Project::preset("blank").unwrap();
    for id in ["p1", "t1-1-f2-2"] {
        project.overrides.remove(id);
        project.overrides.set_piece(Piece::new(
            id.into(),
            PieceKind::Prop,
            "Well",
            Vec2::splat(0.5),
        ));
    }
    project.write(&shell.path("p"), Replace::Nothing).unwrap();

    let reopened = Project::open(shell.path("p")).unwrap();
    assert_eq!(reopened.overrides.pieces.len(), 2);
}
