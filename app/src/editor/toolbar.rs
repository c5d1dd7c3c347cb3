//! The tools beside the canvas, and the bar of their options above it.

use super::Editor;
use super::command::{Command, Panes, Tab, Tool};
use super::theme::{self, GAP};
use super::widgets::{self, icon_button};
use egui::{Align, Layout, RichText, Ui, vec2};
use lucide_icons::Icon;
use worldloom_authoring::edit::Brush;
use worldloom_authoring::edit::SculptMode;
use worldloom_authoring::project::{PieceKind, TownOverride};

type Commands = Vec<Command>;

/// Its icon, and what it does in a few words.
pub fn describe(tool: Tool, tab: Tab) -> (Icon, &'static str) {
    match (tool, tab) {
        (Tool::Hand, _) => (Icon::Hand, "Move the view, and select towns (H)"),
        (Tool::Paint, Tab::Terrain) => (Icon::Brush, "Paint the ground (B)"),
        (Tool::Paint, _) => (Icon::Brush, "Paint (B)"),
        (Tool::Erase, Tab::Communities) => {
            (Icon::Eraser, "Erase paint, so that influence decides again")
        }
        (Tool::Erase, _) => (Icon::Eraser, "Erase the chosen resource"),
        (Tool::Line, _) => (
            Icon::PenLine,
            "Draw a street, a road, a wall, a fence or a hedge (L)",
        ),
        (Tool::Walk, _) => (Icon::Footprints, "Walk the streets"),
        (Tool::Plant, _) => (
            Icon::TreePine,
            "Plant trees. Ctrl clears them, and Shift leaves them to the wood.",
        ),
        (Tool::Fill, _) => (Icon::PaintBucket, "Fill (G)"),
        (Tool::Pick, _) => (Icon::Pipette, "Pick the community under the pointer (I)"),
        (Tool::Zone, _) => (Icon::Ban, "Paint where nothing is built"),
        (Tool::Arrange, _) => (
            Icon::MousePointer2,
            "Select and move towns, buildings and streets (V)",
        ),
        (Tool::Found, _) => (Icon::Castle, "Add a town"),
        (Tool::Place, _) => (Icon::HousePlus, "Place a building, a prop or a marker"),
        (Tool::Restore, _) => (Icon::Sprout, "Restore what nature gave"),
        (Tool::Sculpt(SculptMode::Raise), _) => (Icon::ArrowUpFromLine, "Raise (R)"),
        (Tool::Sculpt(SculptMode::Lower), _) => (Icon::ArrowDownToLine, "Lower"),
        (Tool::Sculpt(SculptMode::Smooth), _) => (Icon::Feather, "Smooth"),
        (Tool::Sculpt(SculptMode::Flatten(_)), _) => (Icon::Equal, "Flatten"),
        (Tool::Sculpt(SculptMode::Roughen), _) => (Icon::Activity, "Roughen"),
        (Tool::Sculpt(SculptMode::Erode), _) => (Icon::CloudRain, "Erode"),
        (Tool::Sculpt(SculptMode::Ramp), _) => (Icon::TriangleRight, "Ramp"),
        (Tool::Sculpt(SculptMode::Restore), _) => (Icon::Eraser, "Erase sculpting"),
        (Tool::Spring, _) => (Icon::Droplet, "River sources"),
        (Tool::Profile, _) => (Icon::ChartArea, "Profile"),
    }
}

pub fn tools(ui: &mut Ui, editor: &Editor, commands: &mut Commands) {
    let workspace = &editor.workspace;
    let scroll = egui::ScrollArea::vertical()
        .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
    scroll.show(ui, |ui| {
        for &tool in workspace.tab.tools() {
            let (icon, name) = describe(tool, workspace.tab);
            let button = icon_button(ui, icon, name, 36.0, workspace.active_tool() == tool);
            commands.extend(button.clicked().then_some(Command::PickTool(tool)));
        }
        ui.separator();
        let button = icon_button(ui, Icon::Scan, "Frame the world (Home)", 36.0, false);
        commands.extend(button.clicked().then_some(Command::FrameWorld));
    });
}

pub fn options_bar(ui: &mut Ui, editor: &Editor, commands: &mut Commands) {
    let workspace = &editor.workspace;
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), theme::ROW_HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (panes, name) in [
                (Panes::Scene, "3D"),
                (Panes::Split, "Split"),
                (Panes::Map, "Map"),
            ] {
                commands.extend(
                    ui.selectable_label(workspace.shown_panes() == panes, name)
                        .clicked()
                        .then_some(Command::ShowPanes(panes)),
                );
            }
            ui.spacing_mut().item_spacing.x = GAP;
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                tool_options(ui, editor, commands);
                hint(workspace.active_tool(), workspace.tab)
                    .map(|hint| ui.add(egui::Label::new(RichText::new(hint).weak()).truncate()));
            });
        },
    );
}

fn hint(tool: Tool, tab: Tab) -> Option<&'static str> {
    Some(match (tool, tab) {
        (Tool::Spring, _) => "Click the land to start a river, or a source to dry it up.",
        (Tool::Profile, _) => "Drag a line to see the ground along it.",
        (Tool::Fill, _) => {
            "Click to give a stretch of land to the chosen community. Ctrl erases, and Shift leaves it to nobody."
        }
        (Tool::Walk, _) => {
            "Click the ground to stand there. WASD walks, Shift runs, dragging looks around, and Esc flies again."
        }
        (Tool::Pick, _) => "Click the land to choose its community.",
        (Tool::Arrange, _) => {
            "Drag a town by its square. Zoom in to select and move buildings. Delete removes the selection."
        }
        (Tool::Found, _) => "Click where its square should be.",
        (Tool::Place, _) => "Click where it should stand.",
        (Tool::Line, _) => "Click to add points, and press Enter to finish.",
        (Tool::Zone, _) => "Nothing is built where you paint. Ctrl erases.",
        (Tool::Hand, Tab::Terrain) => {
            "Try this: press R and raise a hill across a river. Or in Resources, paint stone over a town."
        }
        (Tool::Hand, Tab::Preview) => {
            "Drag to orbit, scroll to zoom, click anything to see how it is made, and double-click a town to go there."
        }
        (Tool::Hand, _) => "Drag to move the view, and click a town to see why it is there.",
        _ => return None,
    })
}

fn tool_options(ui: &mut Ui, editor: &Editor, commands: &mut Commands) {
    let workspace = &editor.workspace;
    match workspace.active_tool() {
        Tool::Hand
        | Tool::Spring
        | Tool::Profile
        | Tool::Fill
        | Tool::Pick
        | Tool::Arrange
        | Tool::Walk => {}
        Tool::Found => {
            ui.allocate_ui(vec2(280.0, theme::ROW_HEIGHT), |ui| {
                let (radius, label) = (
                    &TownOverride::RADIUS,
                    ui.label(TownOverride::RADIUS.label).id,
                );
                let changed = widgets::slider(
                    ui,
                    radius,
                    &workspace.founding_radius_m,
                    radius.range.clone(),
                    label,
                );
                commands.extend(changed.map(Command::SetFoundingRadius));
            });
        }
        Tool::Place => piece_choices(ui, editor, commands),
        Tool::Line => {
            let names = editor.workshop.catalogue.drawable();
            let kinds = Vec::from_iter(
                names
                    .into_iter()
                    .map(|name| (name.to_owned(), widgets::spaced(name))),
            );
            let label = ui.label("Draw").id;
            commands.extend(
                short_list(ui, label, &workspace.line_generator, &kinds)
                    .map(Command::PickLineGenerator),
            );
        }
        _ if workspace.tab == Tab::Communities => {
            brush_sliders(ui, editor, &[Brush::SIZE], commands)
        }
        _ => brush_sliders(
            ui,
            editor,
            &[Brush::SIZE, Brush::STRENGTH, Brush::FALLOFF],
            commands,
        ),
    }
}

fn short_list(
    ui: &mut Ui,
    label: egui::Id,
    chosen: &String,
    options: &[(String, String)],
) -> Option<String> {
    ui.allocate_ui(vec2(176.0, theme::ROW_HEIGHT), |ui| {
        widgets::choice(ui, label, "What a click makes.", chosen, options)
    })
    .inner
}

fn piece_choices(ui: &mut Ui, editor: &Editor, commands: &mut Commands) {
    let (chosen_kind, chosen) = &editor.workspace.piece;
    let label = ui.label("Place").id;
    for kind in PieceKind::ALL {
        let first = || {
            super::tabs::piece_options(editor, kind)
                .into_iter()
                .next()
                .unwrap_or_default()
                .0
        };
        commands.extend(
            ui.selectable_label(kind == *chosen_kind, kind.name())
                .clicked()
                .then(|| Command::PickPiece(kind, first())),
        );
    }
    if *chosen_kind != PieceKind::Marker {
        let picked = short_list(
            ui,
            label,
            chosen,
            &super::tabs::piece_options(editor, *chosen_kind),
        );
        commands.extend(picked.map(|what| Command::PickPiece(*chosen_kind, what)));
    }
}

fn brush_sliders(
    ui: &mut Ui,
    editor: &Editor,
    parameters: &[worldloom_authoring::project::Parameter<Brush>],
    commands: &mut Commands,
) {
    const LEAST_WIDTH: f32 = 224.0;
    let fitting = ((ui.available_width() / LEAST_WIDTH) as usize).clamp(1, parameters.len());
    let (width, world_m) = (
        (ui.available_width() / fitting as f32 - GAP).min(280.0),
        editor.project().size_m().max_element(),
    );
    for parameter in &parameters[..fitting] {
        let span = if parameter.unit == "m" {
            (world_m / 200.0).max(10.0)..=world_m / 2.0
        } else {
            parameter.range.clone()
        };
        ui.allocate_ui(vec2(width, theme::ROW_HEIGHT), |ui| {
            let label = ui.label(parameter.label).on_hover_text(parameter.help).id;
            commands.extend(
                widgets::slider(ui, parameter, &editor.workspace.brush(), span, label)
                    .map(Command::SetBrush),
            );
        });
    }
}
