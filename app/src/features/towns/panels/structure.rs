//! The rows for a building's storey heights, and for the walls of a drawn one.

use crate::features::Context;
use crate::ui::{Choice, NumberChange, NumberField, choice_row, labelled_button, note};
use egui::{CollapsingHeader, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::{AUTOMATIC_EDGE, ChangePiece};
use worldloom_authoring::project::{Outline, Piece};
use worldloom_runtime::geometry::polygon::{edge_of, signed_area};
use worldloom_runtime::weave::FaceKind;

/// What a storey's slider shows until it is set.
const USUAL_STOREY_M: f32 = 3.0;
const COMPASS: [&str; 8] = [
    "east",
    "south-east",
    "south",
    "south-west",
    "west",
    "north-west",
    "north",
    "north-east",
];

pub fn show(ui: &mut Ui, context: &mut Context<'_>, piece: &Piece) {
    CollapsingHeader::new("Storey heights").show(ui, |ui| floor_rows(ui, context, piece));
    if let Some(outline) = &piece.outline {
        let walls = CollapsingHeader::new("Walls").default_open(!piece.replaces_generated());
        walls.show(ui, |ui| {
        note(
            ui,
            "The longest wall on a street has the door. Reshape the outline with the Outline tool.",
        );
        wall_rows(ui, context, piece, outline);
        });
        if labelled_button(
            ui,
            Icon::Square,
            "Make it a rectangle",
            "Discard the drawn outline",
        )
        .clicked()
        {
            context.edit(ChangePiece {
                outline: Some(None),
                ..ChangePiece::of(&piece.id)
            });
        }
    }
}

/// Shows a row for each storey that has its own height, and one for those above.
fn floor_rows(ui: &mut Ui, context: &mut Context<'_>, piece: &Piece) {
    let highest_m = piece.floors_m.last().copied().unwrap_or(USUAL_STOREY_M);
    let row_count = (piece.floors_m.len() + 1)
        .max(2)
        .min(piece.storeys as usize);
    for storey in 0..row_count {
        let is_rest = storey + 1 == row_count && (row_count as f32) < piece.storeys;
        let field = NumberField {
            label: &format!(
                "Storey {}{}",
                storey + 1,
                if is_rest { " and up" } else { "" }
            ),
            unit: "m",
            help: "From this floor to the next. Reset leaves them all to the style.",
            default: USUAL_STOREY_M,
            slider_range: Piece::FLOOR_RANGE_M,
            decimals: 1,
        };
        let mut floors_m = piece.floors_m.clone();
        match field.show_override_row(ui, floors_m.get(storey).copied().unwrap_or(highest_m)) {
            Some(NumberChange::Set(rise_m)) => {
                // The next storey is stored too, so that it keeps its height.
                floors_m.resize(floors_m.len().max((storey + 2).min(row_count)), highest_m);
                floors_m[storey] =
                    rise_m.clamp(*Piece::FLOOR_RANGE_M.start(), *Piece::FLOOR_RANGE_M.end());
            }
            Some(NumberChange::Reset) => floors_m.clear(),
            None => continue,
        }
        context.edit(ChangePiece {
            floors_m: Some(floors_m),
            ..ChangePiece::of(&piece.id)
        });
    }
}

fn wall_rows(ui: &mut Ui, context: &mut Context<'_>, piece: &Piece, outline: &Outline) {
    let rings = outline.rings_m(&piece.footprint(context.project.size_m()));
    let outer = &rings[0];
    let words = Vec::from_iter(outer.iter().map(|corner| {
        corner
            .label
            .map_or(AUTOMATIC_EDGE, FaceKind::name)
            .to_owned()
    }));
    let offered = [
        (AUTOMATIC_EDGE, "As its neighbours say"),
        ("street", "On a street"),
        ("party", "Party wall"),
        ("yard", "On a yard"),
    ]
    .map(|(word, label)| Choice::new(word.to_owned(), label));

    for index in 0..outer.len() {
        let edge = edge_of(outer, index);
        let outward = edge.outward() * signed_area(outer).signum();
        let eighth = (outward.to_angle().to_degrees() / 45.0)
            .round()
            .rem_euclid(8.0) as usize;
        let label = format!(
            "{}: {:.0} m, {}",
            index + 1,
            edge.length(),
            COMPASS[eighth % COMPASS.len()]
        );
        let help = "A party wall has no windows, and no roof hangs over it.";
        if let Some(word) = choice_row(ui, &label, help, &words[index], &offered) {
            let mut edges = words.clone();
            edges[index] = word;
            context.edit(ChangePiece {
                edges: Some(edges),
                ..ChangePiece::of(&piece.id)
            });
        }
    }
}
