//! Thousands of seeded commands, in any order and with any values.

use crate::Shell;
use glam::Vec2;
use worldloom::editor::Editor;
use worldloom::editor::breeding::Breed;
use worldloom::editor::command::{Command as C, Decision, Panes, SpringEdit, Tab};
use worldloom_authoring::Project;
use worldloom_authoring::breed::Seeds;
use worldloom_authoring::edit::SculptMode;
use worldloom_authoring::edit::generators::Edit;
use worldloom_authoring::edit::{Paint, StyleEdit};
use worldloom_authoring::project::{Growth, PartKitEdit, PieceKind, Terrain};
use worldloom_authoring::store::Replace;
use worldloom_runtime::geometry::{Colour, Key};
use worldloom_runtime::world::Community;
use worldloom_runtime::world::GroundMaterial;
use worldloom_runtime::world::layout::Resource;
use worldloom_tests::editor::Driver;

fn pick<T: Clone>(key: Key, options: &[T]) -> Option<T> {
    options.get(key.below(options.len())).cloned()
}

fn random_command(editor: &Editor, key: Key) -> Option<C> {
    let (project, layout, [a, b, c]) = (
        editor.project(),
        &editor.world()?.parts.layout,
        [1, 2, 3].map(|draw| key.with(draw)),
    );
    let (at_m, number, index, line) = (
        (a.unit_pair() * 1.2 - 0.1) * project.size_m(),
        b.below(8) as u16,
        c.below(4),
        b.below(5) as u32,
    );
    let (name, town) = (
        pick(c, &["", "R&D <\"Ørn\">/..", "a\nb", "Shrine"])?.to_owned(),
        pick(b, &layout.towns),
    );
    let thing = town.as_ref().and_then(|town| {
        pick(
            c,
            &[
                pick(a, &town.buildings).map(|it| it.id),
                pick(a, &town.streets).map(|it| it.id),
            ],
        )?
    });
    let (town, resource, kept) = (
        town.map(|town| town.id),
        pick(b, &Resource::ALL)?,
        pick(b, &project.breeding.kept).map(|it| it.generator),
    );
    let paints = [
        Paint::Territory(number),
        Paint::Zone(index == 0),
        Paint::Vegetation(255),
        Paint::Add {
            resource,
            replaces_others: true,
        },
        Paint::Erase(resource),
        Paint::Restore,
        Paint::Smooth,
        Paint::Ground(pick(b, &GroundMaterial::ALL)),
    ];
    let chisels = [
        SculptMode::Raise,
        SculptMode::Lower,
        SculptMode::Smooth,
        SculptMode::Flatten(None),
        SculptMode::Roughen,
        SculptMode::Erode,
        SculptMode::Ramp,
        SculptMode::Restore,
    ];
    let (mut terrain, setting) = (
        project.terrain,
        [
            &Terrain::SEA_LEVEL,
            &Terrain::PEAK,
            &Terrain::RIVERS,
            &Terrain::WIDTH,
            &Terrain::EROSION,
        ][b.below(5)],
    );
    setting.set(
        &mut terrain,
        setting.default * c.between(0.0, 1.5) + c.between(-9.0, 9.0),
    );
    let community = |it: &Community<Growth>| {
        C::SetCommunity(
            "change",
            Community {
                growth: Growth {
                    influence: 1.0 + a.below(25) as f32,
                    monument: kept.clone(),
                    ..it.growth.clone()
                },
                ..it.clone()
            },
        )
    };
    let id = worldloom_runtime::world::CommunityId::from_cell(number.max(1))?;
    let tab = pick(c, &Tab::ALL)?.0;
    #[rustfmt::skip]
    let commands = [
        C::SetTerrain(setting.label, terrain), C::SetSeed(a.0 as u32), C::RenameWorld(name.clone()), C::ClearSculpting, C::RemoveHeightMap,
        C::EditSprings(pick(b, &[SpringEdit::Add(at_m), SpringEdit::Dry(at_m), SpringEdit::Remove(index), SpringEdit::Restore(index)])?),
        C::AddCommunity, C::RemoveCommunity(id), C::RenameCommunity(id, name.clone()), C::ColourCommunity(id, Colour::hex(a.0 as u32)),
        pick(b, &project.communities).as_ref().map_or(C::AddCommunity, community), C::MoveCentre(id, index, at_m), C::AddCentre(id),
        C::RemoveCentre(id, index), C::FillTerritory(number, at_m), C::ClearTerritory,
        C::StartStroke(pick(c, &paints)?, at_m), C::StartSculpting(pick(c, &chisels)?, at_m), C::ExtendStroke(at_m), C::DwellStroke, C::EndStroke,
        C::AddLinePoint(at_m), C::AddLinePoint(at_m), C::InsertLinePoint(line, index, at_m), C::MoveLinePoint(line, index, at_m),
        C::RemoveLinePoint(line, index), C::FinishLine, C::CloseLine, C::RemoveLine(line), C::SelectLine(line),
        C::SetLineGenerator(line, pick(c, &["Street", "Road", "Hedge"])?.into()),
        C::SelectTown(town.clone()), C::SelectThing(thing.clone()), C::SelectCommunity(id),
        C::PickPiece(pick(c, &PieceKind::ALL)?, pick(b, &["House", "Well", "Nothing"])?.into()),
        C::Decide(Decision::FoundTown(at_m)), C::Decide(Decision::Place(at_m)), C::Decide(Decision::Move(at_m)), C::Decide(Decision::TurnTowards(at_m)),
        C::Decide(Decision::Resize(a.between(-50.0, 150.0))), C::Decide(Decision::Delete), C::Decide(Decision::Forget(thing.or(town.clone()).unwrap_or_default())),
        C::Decide(Decision::MakeCapital(town.clone().unwrap_or_default())), C::Decide(Decision::Freeze(town.unwrap_or_default())),
        C::EditStyle("style", pick(b, &[StyleEdit::Retitle(name.replace('\n', "")), StyleEdit::Remove(a.below(70)), StyleEdit::Delete, StyleEdit::Set(a.below(70), "weight", "2".into())])?),
        C::EditGenerators("aspect", Edit::NewAspect("House".into())), C::SetTrees(index % 2, "Boulder".into()),
        C::Breed(pick(b, &[Breed::StartAfresh, Breed::ByTest, Breed::FromPicks, Breed::Keep, Breed::SetGenome(Seeds::random(a).into()), Breed::EditKit(PartKitEdit::RemovePart(a.below(4)))])?),
        C::Breed(pick(c, &[Breed::Place, Breed::Discard, Breed::Reopen])?(kept.unwrap_or_default())),
        C::Undo, C::Redo, C::AbandonGesture, C::ShowTab(tab), C::PickTool(pick(b, tab.tools())?), C::ShowPanes(pick(b, &[Panes::Map, Panes::Split, Panes::Scene])?),
        C::ScaleBrush(a.between(0.5, 1.6)), C::FrameSelection, C::FrameWorld, C::SetProfile(Some([at_m, Vec2::ZERO])), C::DismissFailure,
    ];
    pick(key, &commands)
}

#[test]
fn three_thousand_random_commands_never_panic_stay_saveable_and_undo_to_the_start() {
    let (shell, mut start) = (Shell::new(), Project::preset("isles").unwrap());
    (start.terrain.samples, start.breeding.kit) = (129.0, "cuboids".into());
    start
        .communities
        .iter_mut()
        .for_each(|it| (it.growth.influence, it.growth.settlement) = (12.0, 3.0));
    let (mut editor, seed) = (
        Driver::with(start.clone(), None, None),
        std::env::var("WORLDLOOM_MUTATIONS").map_or(0, |it| it.parse().unwrap()),
    );
    for step in 1..=3000 {
        random_command(editor.0.state(), Key::new(seed).with(step))
            .into_iter()
            .for_each(|command| editor.0.state_mut().apply(command));
        (step % 5 == 0).then(|| editor.0.step());
        if step % 200 == 0 {
            editor.apply(C::EndStroke);
            assert!(!editor.shows("internal fault"), "by step {step}");
            editor
                .project()
                .write(&shell.path("p"), Replace::Anything)
                .unwrap();
            let (opened, edited) = (Project::open(shell.path("p")).unwrap(), editor.project());
            assert_eq!(
                (
                    &opened.overrides.pieces,
                    &opened.lines,
                    &opened.communities,
                    &opened.springs
                ),
                (
                    &edited.overrides.pieces,
                    &edited.lines,
                    &edited.communities,
                    &edited.springs
                )
            );
            assert!(opened.overrides == edited.overrides, "by step {step}");
            assert!(opened == *edited, "by step {step}");
        }
    }
    assert!(*editor.project() != start);
    (0..3000).for_each(|_| editor.0.state_mut().apply(C::Undo));
    assert!(*editor.project() == start && !editor.0.state().has_unsaved_work());
}
