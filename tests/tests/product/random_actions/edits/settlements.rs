//! Makes random edits to communities, towns, pieces (buildings, props and markers) and drawn lines,
//! for fuzzing. Each function returns edits of every kind in its subject.

use super::source::EditSource;
use glam::Vec2;
use worldloom_authoring::edit::*;
use worldloom_runtime::world::layout::flat;

pub fn communities(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let community = match dice.item(&source.project.communities) {
        Some(community) => community.id.to_string(),
        None => "nobody".into(),
    };
    let index = dice.below(3);
    edits![
        AddCommunity {
            at: dice.sometimes(source.place_m()),
            ..Default::default()
        },
        ChangeCommunity {
            community: community.clone(),
            name: dice.sometimes(dice.name()),
            colour: Some(dice.colour()),
            ..Default::default()
        },
        ChangeCommunity {
            community: community.clone(),
            influence: Some(1.0 + dice.below(25) as f32),
            monument: Some(source.kept_model()),
            ruin: dice.sometimes(dice.between(-10.0, 110.0)),
            towns: dice.sometimes(dice.sometimes(dice.below(4) as u32)),
            ..Default::default()
        },
        AddCentre {
            community: community.clone(),
            at: dice.sometimes(source.place_m())
        },
        MoveCentre {
            community: community.clone(),
            index,
            at: source.place_m()
        },
        RemoveCentre {
            community: community.clone(),
            index
        },
        RemoveCommunity { community },
    ]
}

pub fn towns(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    edits![
        AddTown {
            at: Some(source.place_m()),
            pattern: dice.sometimes(pattern(source)),
            name: dice.sometimes(dice.name()),
            ..Default::default()
        },
        ChangeTown {
            town: source.town_id(),
            at: Some(source.place_m()),
            ..Default::default()
        },
        ChangeTown {
            town: source.town_id(),
            name: dice.sometimes(dice.name()),
            radius_m: dice.sometimes(dice.between(-50.0, 200.0)),
            make_capital: dice.flag(),
            ruin: dice.sometimes(dice.sometimes(dice.between(-10.0, 110.0))),
            ..Default::default()
        },
        Reroll {
            town: source.town_id()
        },
        Freeze {
            town: source.town_id()
        },
        Thaw {
            town: source.town_id()
        },
        Regrow {
            town: source.town_id(),
            ..Default::default()
        },
        RemoveTown {
            town: source.town_id()
        },
        Forget {
            id: source.town_id()
        },
    ]
}

fn pattern(source: &EditSource<'_>) -> String {
    source.dice.text(&[
        "organic", "grid", "linear", "hill", "rings", "drawn", "nothing",
    ])
}

/// Makes edits to the form of one town, at positions in and around it.
pub fn town_form(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let built = dice.item(&source.layout.towns);
    let town = built.map_or("nowhere".into(), |town| town.id.clone());
    let centre_m = built.map_or(Vec2::ZERO, |town| flat(town.centre));
    let near = || centre_m + Vec2::new(dice.between(-90.0, 90.0), dice.between(-90.0, 90.0));
    let outline = Vec::from_iter(std::iter::repeat_with(near).take(2 + dice.below(3)));
    let street = built.and_then(|town| dice.item(&town.streets));
    let kind = dice.text(&["castle", "docks", "slum", "nothing"]);
    let index = dice.below(2);
    edits![
        AddTown {
            outline: Some(outline.clone()),
            ..Default::default()
        },
        ChangeTown {
            pattern: Some(dice.sometimes(pattern(source))),
            wall: dice.sometimes(dice.sometimes(dice.flag())),
            ..ChangeTown::of(&town)
        },
        ChangeTown {
            outline: Some(dice.sometimes(outline.clone())),
            ..ChangeTown::of(&town)
        },
        AddDistrict {
            town: town.clone(),
            kind: kind.clone(),
            outline: outline.clone()
        },
        ChangeDistrict {
            town: town.clone(),
            index,
            kind: dice.sometimes(kind),
            outline: dice.sometimes(outline)
        },
        RemoveDistrict {
            town: town.clone(),
            index
        },
        Regrow {
            town: town.clone(),
            block: dice.sometimes(near()),
            district: dice.sometimes(near())
        },
        Lock {
            town: town.clone(),
            block: dice.sometimes(near()),
            district: None
        },
        Unlock {
            town: town.clone(),
            at: dice.sometimes(near())
        },
        MoveStreetNode {
            town,
            from: street.map_or(centre_m, |street| flat(street.points[0])),
            to: near()
        },
        RegrowAll {},
        UsePatterns {},
    ]
}

pub fn sites(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let site = dice
        .item(&source.layout.sites)
        .map_or("nowhere".into(), |site| site.id.clone());
    let kind = dice.text(&["farmstead", "mine", "nothing"]);
    edits![
        AddSite {
            kind: kind.clone(),
            at: source.place_m(),
            name: dice.sometimes(dice.name())
        },
        ChangeSite {
            site: site.clone(),
            kind: dice.sometimes(kind),
            at: dice.sometimes(source.place_m()),
            name: dice.sometimes(dice.name())
        },
        RemoveSite { site },
    ]
}

pub fn pieces(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let at = source.place_m();
    let turn = dice.sometimes(dice.between(-400.0, 400.0));
    let size_m = Vec2::new(dice.between(-5.0, 40.0), dice.between(-5.0, 40.0));
    let corner = || at + Vec2::new(dice.between(-20.0, 20.0), dice.between(-20.0, 20.0));
    let outline = Vec::from_iter(std::iter::repeat_with(corner).take(2 + dice.below(4)));
    edits![
        AddBuilding {
            blueprint: dice.text(&["House", "Castle", "RowHouse"]),
            outline: Some(outline.clone()),
            floors_m: dice.sometimes(vec![dice.between(0.0, 9.0)]),
            ..Default::default()
        },
        ChangePiece {
            piece: source.piece_id(),
            outline: dice.sometimes(dice.sometimes(outline)),
            ruin: dice.sometimes(dice.sometimes(dice.between(-10.0, 110.0))),
            ..Default::default()
        },
        AddBuilding {
            blueprint: dice.text(&["House", "Inn", "Nothing"]),
            at: Some(at),
            turn,
            ..Default::default()
        },
        AddProp {
            generator: source
                .kept_model()
                .unwrap_or_else(|| dice.text(&["Well", "Conifer", "Nothing"])),
            at,
            turn,
            scale: dice.sometimes(dice.between(-1.0, 22.0)),
            values: dice
                .sometimes([(dice.text(&["Height", "Nothing"]), dice.sometimes(9.0))].into()),
        },
        AddMarker {
            name: dice.sometimes(dice.name()),
            at: Some(at),
            turn,
            kind: dice.sometimes(dice.name()),
            ..AddMarker::default()
        },
        ChangePiece {
            piece: source.piece_id(),
            at: Some(at),
            turn,
            ..Default::default()
        },
        ChangePiece {
            piece: source.piece_id(),
            towards: dice.sometimes(at),
            size_m: dice.sometimes(size_m),
            name: dice.sometimes(dice.name()),
            ..Default::default()
        },
        RemovePiece {
            piece: source.piece_id()
        },
        Forget {
            id: source.piece_id()
        },
    ]
}

pub fn lines(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let line = dice.item(&source.project.lines).map_or(0, |line| line.id);
    let generator = dice.text(&["Street", "Road", "Hedge", "LampWall"]);
    let index = dice.below(4);
    let at = source.place_m();
    let close = dice.flag();
    edits![
        AddLine {
            generator: generator.clone(),
            class: dice.sometimes(dice.text(&["track", "highway", "nothing"])),
            points: vec![at, at + 200.0, at + Vec2::X * 300.0],
            close
        },
        AddLinePoint {
            line,
            at,
            index: dice.sometimes(index)
        },
        MoveLinePoint { line, index, at },
        RemoveLinePoint { line, index },
        FinishLine { line, close },
        ChangeLine {
            line,
            generator: Some(generator),
            class: dice.sometimes(None)
        },
        RemoveLine { line },
    ]
}
