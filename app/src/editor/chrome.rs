//! What surrounds the canvas: its panels, the menus and tabs, and the status bar.

use super::command::{Command, Question, Tab};
use super::theme::{self, GAP};
use super::widgets::{self, counted, icon_button};
use super::{Editor, shortcuts, tabs, toolbar};
use egui::{Align, Button, Layout, Panel, RichText, Ui, vec2};
use lucide_icons::Icon;
use worldloom_authoring::edit::PaintedMap;
use worldloom_authoring::generate::STEPS;
use worldloom_runtime::Error;
use worldloom_runtime::world::layout::Resource;

type Commands = Vec<Command>;

pub fn show(ui: &mut Ui, editor: &Editor, commands: &mut Commands) {
    Panel::top("menu")
        .frame(theme::frame(theme::BAR, 8, 6))
        .show(ui, |ui| menu_bar(ui, editor, commands));
    Panel::bottom("status")
        .frame(theme::frame(theme::BAR, 12, 2))
        .show(ui, |ui| status_bar(ui, editor, commands));
    if editor.workspace.tab == Tab::Generators {
        tabs::generators::panels(ui, editor, commands);
        return problems(ui, editor, commands);
    }
    let inspector = Panel::right("inspector")
        .exact_size(theme::INSPECTOR_WIDTH)
        .resizable(false);
    inspector
        .frame(theme::frame(theme::PANEL, 0, 0))
        .show(ui, |ui| tabs::inspector(ui, editor, commands));
    if editor.workspace.tab == Tab::Props {
        problems(ui, editor, commands);
        return tabs::props::panels(ui, editor, commands);
    }
    if editor.workspace.shown_bench(editor.project()).is_some() {
        Panel::top("options")
            .frame(theme::frame(theme::PANEL, 12, 8))
            .show(ui, |ui| tabs::studio_bar(ui, editor, commands));
        return problems(ui, editor, commands);
    }
    let tools = Panel::left("tools").exact_size(48.0).resizable(false);
    tools
        .frame(theme::frame(theme::PANEL, 6, 6))
        .show(ui, |ui| toolbar::tools(ui, editor, commands));
    Panel::top("options")
        .frame(theme::frame(theme::PANEL, 12, 8))
        .show(ui, |ui| toolbar::options_bar(ui, editor, commands));
    problems(ui, editor, commands);
    tabs::profile::panel(ui, editor, commands);
    if let Some(world) = editor
        .world()
        .filter(|_| editor.workspace.tab == Tab::Preview && editor.workspace.shows_xml)
    {
        tabs::xml_panel(ui, |ui| tabs::world_xml(ui, &world.parts.xml));
    }
}

fn item(ui: &mut Ui, text: &str, command: Command, enabled: bool, commands: &mut Commands) {
    if ui
        .add_enabled(
            enabled,
            Button::new(text).shortcut_text(shortcuts::hint(ui.ctx(), &command)),
        )
        .clicked()
    {
        commands.push(command);
    }
}

fn file_menu(ui: &mut Ui, editor: &Editor, commands: &mut Commands) {
    item(ui, "New…", Command::Ask(Question::New), true, commands);
    item(ui, "Open…", Command::Ask(Question::Open), true, commands);
    ui.add_enabled_ui(!editor.recent.is_empty(), |ui| {
        ui.menu_button("Open Recent", |ui| {
            for folder in &editor.recent {
                item(
                    ui,
                    &folder.display().to_string(),
                    Command::Open(folder.clone()),
                    true,
                    commands,
                );
            }
        })
    });
    ui.separator();
    item(ui, "Save", Command::Save, true, commands);
    item(
        ui,
        "Save As…",
        Command::Ask(Question::SaveAs),
        true,
        commands,
    );
    ui.separator();
    item(
        ui,
        "Import Height Map…",
        Command::Ask(Question::HeightMap),
        true,
        commands,
    );
    item(
        ui,
        "Import Community Map…",
        Command::Ask(Question::ReadMap(PaintedMap::Communities)),
        true,
        commands,
    );
    item(
        ui,
        "Import Kit…",
        Command::Ask(Question::Kit),
        true,
        commands,
    );
    item(
        ui,
        "Import Resource Map…",
        Command::Ask(Question::ReadMap(PaintedMap::Resources)),
        true,
        commands,
    );
    item(
        ui,
        "Export…",
        Command::Ask(Question::Export),
        true,
        commands,
    );
    ui.separator();
    item(ui, "Quit", Command::Quit, true, commands);
}

fn menu_bar(ui: &mut Ui, editor: &Editor, commands: &mut Commands) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(GAP, 4.0);
        ui.menu_button("File", |ui| file_menu(ui, editor, commands));
        ui.menu_button("Edit", |ui| {
            for (verb, step, command) in [
                ("Undo", editor.document.undo_name(), Command::Undo),
                ("Redo", editor.document.redo_name(), Command::Redo),
            ] {
                item(
                    ui,
                    format!("{verb} {}", step.unwrap_or_default()).trim_end(),
                    command,
                    step.is_some(),
                    commands,
                );
            }
        });
        ui.menu_button("View", |ui| {
            item(
                ui,
                "Frame Selected Town",
                Command::FrameSelection,
                editor.workspace.town.is_some(),
                commands,
            );
            item(ui, "Frame World", Command::FrameWorld, true, commands);
            let mut shows_contours = editor.workspace.shows_contours;
            commands.extend(
                ui.checkbox(&mut shows_contours, "Contours")
                    .changed()
                    .then_some(Command::ShowContours(shows_contours)),
            );
            ui.separator();
            egui::gui_zoom::zoom_menu_buttons(ui);
        });
        ui.menu_button("Help", |ui| {
            item(
                ui,
                "Keys and Mouse",
                Command::Ask(Question::Shortcuts),
                true,
                commands,
            )
        });
        ui.add_space(4.0 * GAP);
        for ((tab, name), icon) in Tab::ALL.into_iter().zip([
            Icon::Mountain,
            Icon::Flag,
            Icon::Pickaxe,
            Icon::Box,
            Icon::Workflow,
            Icon::Dna,
        ]) {
            let response = ui.add(Button::selectable(
                editor.workspace.tab == tab,
                (theme::icon(icon), name),
            ));
            response.widget_info(|| {
                egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{name} tab"))
            });
            commands.extend(response.clicked().then_some(Command::ShowTab(tab)));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            commands.extend(
                widgets::primary_button(ui, "Export…")
                    .clicked()
                    .then_some(Command::Ask(Question::Export)),
            );
        });
    });
}

/// A strip over the canvas for each thing that is wrong.
fn problems(ui: &mut Ui, editor: &Editor, commands: &mut Commands) {
    let generation = editor.generation.error.as_ref().map(|error| match error {
        Error::Cancelled => (
            "The picture is out of date, since you stopped its generation.".into(),
            Some(("Resume", Command::ResumeGeneration)),
        ),
        error => (format!("The world cannot be generated. {error}"), None),
    });
    let failure = editor
        .failure
        .clone()
        .map(|failure| (failure, Some(("Dismiss", Command::DismissFailure))));
    let drawing = editor
        .canvases
        .failure()
        .map(|error| (format!("The 3D view cannot be drawn. {error}"), None));
    let warning = editor
        .generation
        .result()
        .and_then(|generated| generated.warnings.first())
        .map(|warning| {
            (
                format!("The world was built, with a warning. {warning}"),
                None,
            )
        });
    let study = editor.workshop.error.as_ref().filter(|_| {
        generation.is_none() && editor.workspace.shown_bench(editor.project()).is_some()
    });
    let study = study.map(|error| (format!("This generator cannot be shown. {error}"), None));
    let litter = editor
        .gallery
        .error
        .as_ref()
        .filter(|_| editor.workspace.tab == Tab::Props);
    let litter = litter.map(|error| (format!("These models cannot be grown. {error}"), None));
    for (index, (text, action)) in [failure, generation, study, litter, drawing, warning]
        .into_iter()
        .flatten()
        .enumerate()
    {
        Panel::top(("problem", index))
            .frame(theme::frame(theme::BAR, 12, 6))
            .show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.label(theme::icon(Icon::TriangleAlert).color(theme::ERROR));
                    ui.label(text);
                    commands.extend(
                        action
                            .filter(|(name, _)| ui.button(*name).clicked())
                            .map(|(_, command)| command),
                    );
                })
            });
    }
}

fn status_bar(ui: &mut Ui, editor: &Editor, commands: &mut Commands) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), theme::ROW_HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            if let Some(layout) = editor.world().map(|world| &world.parts.layout) {
                ui.label(format!(
                    "{} · {}",
                    counted(layout.towns.len(), "town"),
                    counted(layout.building_count(), "building")
                ));
                ui.add_space(2.0 * GAP);
            }
            if let Some(count) = editor
                .generation
                .result()
                .map(|generated| generated.unapplied.len())
                .filter(|&count| count > 0)
            {
                let text = RichText::new(format!("{} not applied", counted(count, "edit")))
                    .color(theme::ACCENT);
                commands.extend(
                    ui.link(text)
                        .on_hover_text("See which, and why")
                        .clicked()
                        .then_some(Command::ShowTab(Tab::Communities)),
                );
            }
            if let Some(step) = editor.generation.step() {
                commands.extend(
                    icon_button(ui, Icon::X, "Stop generating", theme::ROW_HEIGHT, false)
                        .clicked()
                        .then_some(Command::CancelGeneration),
                );
                ui.add(
                    egui::ProgressBar::new((step as f32 + 0.5) / STEPS.len() as f32)
                        .desired_width(120.0)
                        .desired_height(6.0)
                        .fill(theme::ACCENT),
                );
                ui.weak(STEPS[step].1);
            }
            let text = under_pointer(editor)
                .or(editor.notice.clone().filter(|_| editor.notice_is_current()))
                .unwrap_or_default();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(egui::Label::new(RichText::new(text).weak()).truncate())
            });
        },
    );
}

fn under_pointer(editor: &Editor) -> Option<String> {
    let world = editor.world()?;
    let at_m = editor
        .canvases
        .pointer_m()
        .filter(|&at_m| world.parts.ground.contains(at_m))?;
    let (height_m, fraction) = (editor.shown_height_m(at_m)?, at_m / world.config.size_m);
    let owner =
        worldloom_runtime::world::CommunityId::from_cell(world.parts.communities.nearest(fraction))
            .and_then(|id| editor.project().community(id))
            .map_or("unclaimed", |community| &community.name);
    let densities = Resource::ALL
        .iter()
        .zip(world.parts.resources.channels(fraction));
    let resources: Vec<String> = densities
        .map(|(resource, density)| format!("{} {:.0} %", resource.name(), density * 100.0))
        .collect();
    let land = if height_m < world.water_level_m(at_m) {
        "water".into()
    } else {
        format!("{owner}   ·   {}", resources.join(", "))
    };
    Some(format!(
        "{:.0} m east, {:.0} m south, {height_m:.0} m high   ·   {land}",
        at_m.x, at_m.y
    ))
}
