//! The Drawn page: the list of drawn rivers, lakes and land, and the fields of the selected one.

use crate::features::{Context, FileDialog, Request};
use crate::ui::{
    NumberChange, NumberField, counted, labelled_button, list_row, note, section, text_row,
};
use egui::Ui;
use lucide_icons::Icon;
use std::ops::RangeInclusive;
use worldloom_authoring::edit::{ChangeLandform, RemoveLandform, Widths};
use worldloom_authoring::project::{Landform, LandformKind};

/// The sliders' ranges. The fields beside them take any valid value.
const RIVER_WIDTHS_M: RangeInclusive<f32> = 2.0..=200.0;
const RIDGE_WIDTHS_M: RangeInclusive<f32> = 50.0..=5000.0;
const HEIGHTS_M: RangeInclusive<f32> = 5.0..=2000.0;
/// A line with more points than this has only one width to set here.
const MAX_LISTED_POINTS: usize = 40;

/// `last_selected` is the landform that was selected in the last frame.
pub fn show(ui: &mut Ui, context: &mut Context<'_>, last_selected: &mut Option<u32>) {
    let project = context.project;
    section(ui, "Drawn water and land");
    for landform in &project.landforms {
        let selected = &mut context.document.selection.landform;
        let is_selected = *selected == Some(landform.id);
        if list_row(ui, is_selected, None, &landform.name, landform.kind.name()).clicked() {
            *selected = Some(landform.id);
            *last_selected = None;
        }
    }
    if project.landforms.is_empty() {
        note(
            ui,
            "Draw with the River, Lake and Landform tools. Your own heights stay as they are beneath.",
        );
    }
    if labelled_button(ui, Icon::Stamp, "Stamp…", "Stamp a height map on the land").clicked() {
        context.request(Request::Ask(FileDialog::ImportStamp));
    }

    let selected = context.document.selection.landform;
    if let Some(landform) = project
        .landforms
        .iter()
        .find(|other| Some(other.id) == selected)
    {
        // Its tool shows its points.
        if last_selected.replace(landform.id) != Some(landform.id) {
            context.request(Request::PickTool(super::tools::tool_name(landform.kind)));
        }
        section(ui, landform.kind.name());
        fields(ui, context, landform);
    }
}

fn fields(ui: &mut Ui, context: &mut Context<'_>, landform: &Landform) {
    let mut change = ChangeLandform::of(landform.id);
    change.name = text_row(ui, "Called", "Its name on the map.", &landform.name);
    change.height_m = height_row(ui, context, landform);
    if landform.kind == LandformKind::River {
        change.mouths = mouths_row(ui, landform);
        falls_note(ui, context, landform);
    }
    change.width_m = width_rows(ui, landform);
    if change != ChangeLandform::of(landform.id) {
        context.edit(change);
    }

    let name = format!("Remove {}", landform.name);
    if labelled_button(ui, Icon::Trash2, "Remove", &name).clicked() {
        context.edit(RemoveLandform {
            landform: landform.id.to_string(),
        });
    }
}

/// Shows a lake's level or the height of land. Returns `Some(None)` when it is reset.
fn height_row(ui: &mut Ui, context: &Context<'_>, landform: &Landform) -> Option<Option<f32>> {
    let valid_m = landform.kind.height_range_m()?;
    let mut field = NumberField {
        label: "Height",
        unit: "m",
        help: "How high it rises. Reset, it suits its size.",
        default: 0.0,
        slider_range: HEIGHTS_M,
        decimals: 0,
    };
    let mut height_m = landform.rise_m(context.project.size_m());
    if landform.kind == LandformKind::Lake {
        let world = context.world()?;
        let mut lakes = world.parts.layout.lakes.iter();
        let built = lakes.find(|lake| lake.name.as_ref() == Some(&landform.name));
        let ground_m = world.parts.ground.heights_m.range();
        field.label = "Level";
        field.help = "The height of its surface. Reset, it suits the land around.";
        field.slider_range = world.sea_level_m().min(0.0)..=ground_m.high;
        height_m = landform.height_m.or(built.map(|lake| lake.level_m))?;
    }
    Some(match field.show_override_row(ui, height_m)? {
        NumberChange::Set(height_m) => Some(height_m.clamp(*valid_m.start(), *valid_m.end())),
        NumberChange::Reset => None,
    })
}

fn mouths_row(ui: &mut Ui, river: &Landform) -> Option<u8> {
    let (fewest, most) = Landform::MOUTHS.into_inner();
    let field = NumberField {
        label: "Mouths",
        unit: "",
        help: "With more than one, it forks into a delta.",
        default: fewest.into(),
        slider_range: fewest.into()..=most.into(),
        decimals: 0,
    };
    let mouths = field.show_row(ui, river.mouths.into())?;
    Some((mouths as u8).clamp(fewest, most))
}

fn falls_note(ui: &mut Ui, context: &Context<'_>, river: &Landform) {
    let Some(world) = context.world() else {
        return;
    };
    let mut drops_m = Vec::new();
    for arm in &world.parts.layout.rivers {
        if arm.name.as_ref() == Some(&river.name) {
            let drop_m = |&[top, foot]: &[usize; 2]| arm.points[top][1] - arm.points[foot][1];
            drops_m.extend(arm.falls.iter().map(drop_m));
        }
    }
    let text = match drops_m.iter().copied().reduce(f32::max) {
        Some(highest_m) => format!(
            "{}, of up to {highest_m:.0} m.",
            counted(drops_m.len(), "waterfall")
        ),
        None => "No waterfall. It falls where the ground drops steeply, as off a mesa.".into(),
    };
    note(ui, text);
}

/// Shows the greatest width, which scales them all, and then the width at each point.
fn width_rows(ui: &mut Ui, landform: &Landform) -> Option<Widths> {
    let valid_m = landform.kind.width_range_m()?;
    let widest_m = landform.widths_m.iter().copied().fold(0.0, f32::max);
    let width_row = |ui: &mut Ui, label: &str, help: &str, width_m: f32| {
        let field = NumberField {
            label,
            unit: "m",
            help,
            default: width_m,
            slider_range: if landform.kind.is_water() {
                RIVER_WIDTHS_M
            } else {
                RIDGE_WIDTHS_M
            },
            decimals: 0,
        };
        field.show_row(ui, width_m)
    };

    let mut widths_m = landform.widths_m.clone();
    if let Some(new_m) = width_row(ui, "Widest", "Scales its width at every point.", widest_m) {
        for width_m in &mut widths_m {
            *width_m *= new_m / widest_m;
        }
    }
    if widths_m.len() <= MAX_LISTED_POINTS {
        for (index, width_m) in widths_m.iter_mut().enumerate() {
            let label = format!("At point {}", index + 1);
            *width_m = width_row(ui, &label, "Its width there.", *width_m).unwrap_or(*width_m);
        }
    } else {
        note(
            ui,
            "It has too many points to list. A script can set the width at each.",
        );
    }

    for width_m in &mut widths_m {
        *width_m = width_m.clamp(*valid_m.start(), *valid_m.end());
    }
    (widths_m != landform.widths_m).then_some(Widths::Each(widths_m))
}
