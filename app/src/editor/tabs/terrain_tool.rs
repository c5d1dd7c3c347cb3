//! What the Terrain tab's tool does, and its own options.

use crate::editor::command::{Command, Tab, Tool};
use crate::editor::widgets::{
    NumberField, check_row, counted, list_row, note, row, section, sentence_case,
};
use crate::editor::{Editor, theme, toolbar};
use egui::Ui;
use worldloom_authoring::edit::SculptMode;
use worldloom_authoring::project::Terrain;
use worldloom_runtime::world::GroundMaterial;

pub fn show(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let (workspace, project, tool) = (
        &editor.workspace,
        editor.project(),
        editor.workspace.active_tool(),
    );
    let help = match tool {
        Tool::Sculpt(SculptMode::Raise) => {
            "Scrub or hold to build up. Ctrl lowers, and Shift smooths."
        }
        Tool::Sculpt(SculptMode::Lower) => {
            "Ctrl raises, and Shift smooths. A closed hollow fills with a lake."
        }
        Tool::Sculpt(SculptMode::Smooth) => "A larger brush smooths larger bumps. Ctrl roughens.",
        Tool::Sculpt(SculptMode::Flatten(_)) => "Ctrl + click picks a height from the ground.",
        Tool::Sculpt(SculptMode::Roughen) => "A larger brush makes larger crags. Ctrl smooths.",
        Tool::Sculpt(SculptMode::Erode) => {
            "Rain under the brush cuts gullies in slopes, and leaves silt at their foot."
        }
        Tool::Sculpt(SculptMode::Ramp) => {
            "Drag from one end to the other. The ramp is as wide as the brush."
        }
        Tool::Sculpt(SculptMode::Restore) => {
            "Brings back the land as it was before you sculpted it."
        }
        Tool::Paint => "Covers the colours of the height bands. Ctrl erases.",
        Tool::Spring => {
            "Blue sources are nature's, and amber ones are yours. Click a dried one to let it flow again."
        }
        Tool::Profile => "The line stays while you sculpt, and its plot follows the brush.",
        _ => return,
    };
    let (_, name) = toolbar::describe(tool, Tab::Terrain);
    section(ui, name.split(" (").next().unwrap_or(name));
    note(ui, help);
    match tool {
        Tool::Sculpt(SculptMode::Flatten(_)) => flatten_height(ui, editor, commands),
        Tool::Sculpt(SculptMode::Restore) => {
            let clear = ui.add_enabled(
                project.sculpt != Default::default(),
                egui::Button::new("Clear all sculpting"),
            );
            commands.extend(clear.clicked().then_some(Command::ClearSculpting));
        }
        Tool::Paint => {
            for material in GroundMaterial::ALL.map(Some).into_iter().chain([None]) {
                let swatch = material.map_or(theme::CONTROL, |material| {
                    theme::colour(project.colouring.colour_of(material))
                });
                let name = sentence_case(material.map_or("erase paint", GroundMaterial::name));
                let is_picked =
                    list_row(ui, workspace.material == material, Some(swatch), &name, "").clicked();
                commands.extend(is_picked.then_some(Command::PickMaterial(material)));
            }
        }
        Tool::Spring => editor
            .world()
            .map(|world| &world.parts.layout)
            .into_iter()
            .for_each(|layout| {
                ui.label(format!(
                    "{} and {}",
                    counted(layout.rivers.len(), "river"),
                    counted(layout.lakes.len(), "lake")
                ));
            }),
        _ => {}
    }
    ui.add_space(theme::GAP);
}

fn flatten_height(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let (low_m, high_m) = editor
        .world()
        .map_or((0.0, 0.0), |world| world.height_range_m);
    let default = (editor.project().terrain.sea_level_m + 10.0).round();
    let help = "Otherwise each stroke flattens to the height at which it starts.";
    let is_fixed = check_row(
        ui,
        "Fixed height",
        help,
        editor.workspace.flatten_m.is_some(),
    );
    commands.extend(is_fixed.map(|is_fixed| Command::FlattenTo(is_fixed.then_some(default))));
    if let Some(height_m) = editor.workspace.flatten_m {
        let (label, help, range) = (
            "Height",
            "What every stroke flattens to.",
            Terrain::SEA_LEVEL.range,
        );
        let field = NumberField {
            label,
            unit: "m",
            help,
            default,
            span: low_m.min(0.0)..=high_m.max(low_m + 100.0),
            decimals: 1,
        };
        let changed = row(ui, label, help, |ui, id| field.show(ui, height_m, id));
        commands.extend(changed.map(|height_m| {
            Command::FlattenTo(Some(height_m.clamp(*range.start(), *range.end())))
        }));
    }
}
