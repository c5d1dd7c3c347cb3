//! The parts of the inspector that suit any selection: the heading of a group, and typed values for
//! its position, its turn and its size.

use crate::features::{Context, Request, SelectionAction, heading};
use crate::ui::{counted, labelled_button, note, row, sentence_case, text_row, typed_number};
use egui::Ui;
use glam::Vec2;
use lucide_icons::Icon;
use std::collections::BTreeMap;
use worldloom_authoring::edit::{Rename, Transform};
use worldloom_authoring::project::Object;

/// How much a field's value changes for each point that it is dragged. One that is applied at once
/// and then reset cannot be dragged.
const POSITION_SPEED: f32 = 0.2;
const NOT_DRAGGED: f32 = 0.0;

/// Shows the heading of a selection that has no panel of its own: a group, a community, a landform,
/// an area or a path.
pub fn heading_of_other(ui: &mut Ui, context: &mut Context<'_>, selected: &[Object]) {
    let objects = context.document.objects();
    match selected {
        [Object::Town(_) | Object::Site(_) | Object::Item(_) | Object::Line(_)] => {}
        [only] => {
            let (kind, name) = (objects.kind(only), objects.name(only));
            let stored = match only {
                Object::Shape(id) => objects
                    .project
                    .gameplay
                    .shape(id)
                    .map(|shape| shape.name.clone()),
                _ => None,
            };
            heading::show(ui, context, &kind, &name);
            if let Some(stored) = stored {
                let label = format!("{} name", sentence_case(&kind));
                if let Some(name) = text_row(ui, &label, "The name that a game reads.", &stored) {
                    context.edit(Rename {
                        object: only.id(),
                        name,
                    });
                }
            }
            if labelled_button(ui, Icon::PenLine, "Edit", "Open its tool and its settings")
                .clicked()
            {
                context.request(Request::Open(only.clone()));
            }
        }
        _ => {
            let mut counts = BTreeMap::<String, usize>::new();
            for object in selected {
                *counts.entry(objects.kind(object)).or_default() += 1;
            }
            let kinds = counts
                .iter()
                .map(|(kind, count)| format!("{kind} × {count}"));
            heading::show(ui, context, "Selection", &counted(selected.len(), "object"));
            note(ui, sentence_case(&Vec::from_iter(kinds).join(", ")));
            if labelled_button(
                ui,
                Icon::PackagePlus,
                "Save as prefab",
                "Keep a copy in the library",
            )
            .clicked()
            {
                context.request(Request::Selection(SelectionAction::SavePrefab));
            }
        }
    }
}

pub fn placement_rows(ui: &mut Ui, context: &mut Context<'_>, selected: &[Object]) {
    let objects = context.document.objects();
    let is_movable = selected.iter().all(|object| objects.is_movable(object));
    let Some(pivot_m) = objects.pivot_m(selected).filter(|_| is_movable) else {
        return;
    };
    let unmoved = Transform {
        objects: selected.iter().map(Object::id).collect(),
        ..Transform::default()
    };

    let help = "Metres east and south of the world's north-west corner.";
    let by = row(ui, "Position", help, |ui, _| {
        let east_m = typed_number(ui, "East", "m", pivot_m.x, POSITION_SPEED);
        let south_m = typed_number(ui, "South", "m", pivot_m.y, POSITION_SPEED);
        let to_m = Vec2::new(east_m.unwrap_or(pivot_m.x), south_m.unwrap_or(pivot_m.y));
        east_m.or(south_m).map(|_| to_m - pivot_m)
    });
    // One town, site or piece has rows of its own for these.
    let (turn, scale) = match selected {
        [Object::Town(_) | Object::Site(_) | Object::Item(_)] => (None, None),
        _ => row(
            ui,
            "Turn, scale",
            "Type an angle, anticlockwise, or a factor, and press Enter.",
            |ui, _| {
                (
                    typed_number(ui, "Turn by", "°", 0.0, NOT_DRAGGED),
                    typed_number(ui, "Scale by", "×", 1.0, NOT_DRAGGED),
                )
            },
        ),
    };
    if by.is_some() || turn.is_some() || scale.is_some() {
        context.edit(Transform {
            by,
            turn,
            scale,
            ..unmoved
        });
    }
}
