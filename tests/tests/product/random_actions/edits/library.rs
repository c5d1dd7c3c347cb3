//! Makes random edits to imported meshes, styles, generators and bred models, for fuzzing. Each
//! function returns edits of every kind in its subject.

use super::source::EditSource;
use worldloom_authoring::breed::Seeds;
use worldloom_authoring::edit::generators::{Address, AdviceForm, AdviceKind, Destination};
use worldloom_authoring::edit::*;
use worldloom_authoring::project::Pivot;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::weave::Type;

pub fn kit_pieces(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let piece = "KitPylon";
    edits![
        ChangeKitPiece {
            piece: piece.into(),
            scale: Some(dice.between(-1.0, 8.0)),
            pivot: dice.sometimes(Pivot::Origin),
            ..Default::default()
        },
        RemoveKitPiece {
            piece: piece.into()
        },
        AddPart {
            kit: Some("swords".into()),
            piece: piece.into(),
            fits: dice.text(&["blade", "nothing"])
        },
        RemovePart {
            kit: None,
            index: dice.below(4)
        },
        ChangeKeyhole {
            length_m: Some(dice.between(-1.0, 9.0)),
            ..Default::default()
        },
    ]
}

pub fn styles(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let style = source.style_name();
    let row = dice.below(70);
    let new_row = dice.text(&["<Building function='shed' blueprint='Barn'/>", "<Building"]);
    edits![
        CopyStyle {
            style: style.clone()
        },
        ChangeStyle {
            style: style.clone(),
            title: dice.name()
        },
        AddStyleRow {
            style: style.clone(),
            xml: new_row
        },
        ChangeStyleRow {
            style: style.clone(),
            row,
            attribute: "weight".into(),
            value: "2".into()
        },
        RemoveStyleRow {
            style: style.clone(),
            row
        },
        RemoveStyle { style },
        UpdateStyles {},
    ]
}

/// Returns edits to the generators' XML. Only aspects (optional additions to generators) are
/// toggled, moved and removed, so that the world can still be generated.
pub fn generators(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let aspects: Vec<&Address> = source
        .generator_index
        .aspects()
        .map(|(address, _)| address)
        .collect();
    let Some(&aspect) = dice.item(&aspects) else {
        return edits![AddAspect {
            class: "House".into()
        }];
    };
    let advice = AdviceForm {
        verb: AdviceKind::Delete,
        pointcut: dice.text(&["->.Window", "->.(Window"]),
        fragment: String::new(),
        bindings: Vec::new(),
    };
    let height = PropertyDefault {
        name: "Height".into(),
        value_type: Type::Number,
        value: dice.text(&["3", "5"]),
    };
    let file = dice.pick(&source.project.generators);
    edits![
        AddAspect {
            class: "House".into()
        },
        WriteAdvice {
            to: Destination::AspectStage(aspect.clone()),
            advice
        },
        SetDefaults {
            generator: "LampWall".into(),
            defaults: vec![height]
        },
        SetAttribute {
            element: aspect.clone(),
            attribute: "enabled".into(),
            value: dice.flag().to_string()
        },
        MoveElement {
            element: aspect.clone(),
            later: dice.flag()
        },
        RemoveElement {
            element: aspect.clone()
        },
        ReplaceFile {
            text: FileContents::Bytes([&file.bytes[..], b"\n"].concat()),
            file: file.name
        },
    ]
}

pub fn breeding(source: &EditSource<'_>) -> Vec<Edit> {
    let dice = source.dice;
    let candidate = dice.below(24);
    let genome = Seeds::random(Key::new(dice.any_u32().into())).into();
    // Scores are given, since evaluating a whole population is slow.
    let candidates = &source.project.breeding.population.candidates;
    let scores = candidates.iter().map(|_| dice.between(0.0, 3.0)).collect();
    edits![
        OpenPartKit {
            kit: dice.text(&["cuboids", "swords", "nothing"])
        },
        ChangeBreeding {
            test: None,
            genes: Some(dice.flag())
        },
        RestartBreeding {
            from: dice.sometimes(source.kept_model()).flatten()
        },
        SetGenome::new(candidate, &genome),
        Breed {
            parents: dice.sometimes(vec![0, candidate]),
            scores: Some(scores)
        },
        KeepModel {
            candidate,
            name: dice.sometimes(dice.name())
        },
        DiscardModel {
            generator: source.kept_model().unwrap_or_default()
        },
    ]
}
