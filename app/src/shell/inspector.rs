//! Fills the column at the right of a tab that shows the world: the outliner, and under it one
//! scrolling list with the selection first, and then the tab's own settings.

use super::workspace::{ResourcesPage, Workspace};
use super::{Tab, toolbar};
use crate::features::towns::Depth;
use crate::features::{
    Context, communities, gameplay, interiors, resources, selection, terrain, towns,
};
use crate::ui::{note, panels, theme};
use egui::style::ScrollAnimation;
use egui::{Align, Id, Rect, Ui, Vec2};
use worldloom_authoring::project::Object;

pub fn show(ui: &mut Ui, workspace: &mut Workspace, context: &mut Context<'_>) {
    panels::inspector(ui, |ui| {
        workspace.show_outliner(ui, context);
        let has_room_for_footer = !panels::is_low(ui);
        // In a low window the library would leave the canvas no room.
        if !has_room_for_footer && workspace.tab == Tab::Objects {
            workspace.features.library.drawer(ui, context);
        }
        if has_room_for_footer && workspace.active_tool().info().help.is_some() {
            panels::inspector_footer(ui, "tool", |ui| {
                toolbar::tool_help(ui, workspace.active_tool(), context.document)
            });
        }
        panels::inspector_body(ui, workspace.tab.name(), |ui| {
            selection_sections(ui, workspace, context);
            // The tab's controls keep their ids, and so their focus, as the selection changes.
            ui.scope_builder(
                egui::UiBuilder::new().scope_id(Id::unique("tab settings").with(workspace.tab)),
                |ui| {
                    if !has_room_for_footer {
                        toolbar::tool_help(ui, workspace.active_tool(), context.document);
                    }
                    tab_sections(ui, workspace, context);
                },
            );
        });
    });
}

fn selection_sections(ui: &mut Ui, workspace: &mut Workspace, context: &mut Context<'_>) {
    if workspace.tab == Tab::Preview && !workspace.inspection.is_empty() {
        workspace.inspection.panel(ui, context);
        ui.separator();
    }
    let selected = context.document.selected();
    reveal_if_new(ui, &selected);
    if selected.is_empty() {
        return;
    }
    let depth = if workspace.tab.paints() || workspace.tab == Tab::Preview {
        Depth::Summary
    } else {
        Depth::Settings
    };
    let is_locked = selected
        .iter()
        .any(|object| context.document.objects().is_locked(object));
    ui.push_id(&selected, |ui| {
        selection::heading_of_other(ui, context, &selected);
        if let [only] = &selected[..] {
            towns::selection_panel(ui, context, only, depth);
            workspace.features.library.prop_rows(ui, context, only);
            if let (Object::Town(id), Depth::Settings) = (only, depth) {
                interiors::town_rows(ui, context, id);
            }
        }
        if depth == Depth::Settings || !matches!(selected[..], [Object::Town(_)]) {
            selection::placement_rows(ui, context, &selected);
        }
        if let [only] = &selected[..] {
            workspace.interiors.selection_rows(ui, context, only);
        }
        warnings(ui, context, &selected);
        if is_locked {
            note(
                ui,
                "It is locked, so changes are refused. The padlock in the outliner unlocks it.",
            );
        }
        gameplay::data_rows(ui, context, &selected);
    });
    ui.add_space(theme::GAP);
    ui.separator();
}

/// Scrolls up to a new selection, which could otherwise be out of sight.
fn reveal_if_new(ui: &Ui, selected: &[Object]) {
    let (memory, now) = (Id::unique("shown selection"), Id::unique(selected));
    let before = ui.data(|data| data.get_temp::<Id>(memory));
    ui.data_mut(|data| data.insert_temp(memory, now));
    if before != Some(now) && !selected.is_empty() {
        let top = Rect::from_min_size(ui.min_rect().min, Vec2::ZERO);
        ui.scroll_to_rect_animation(top, Some(Align::TOP), ScrollAnimation::none());
    }
}

fn warnings(ui: &mut Ui, context: &Context<'_>, selected: &[Object]) {
    let (Some(generated), [only]) = (context.generated, selected) else {
        return;
    };
    for warning in generated
        .warnings
        .iter()
        .filter(|warning| warning.subject.as_ref() == Some(only))
    {
        ui.colored_label(theme::ERROR, format!("{warning}."));
    }
    // A town's panel and a site's say this themselves.
    if let Object::Item(id) = only {
        for unapplied in generated.unapplied.iter().filter(|edit| edit.id == *id) {
            ui.colored_label(theme::ERROR, format!("{unapplied}."));
        }
    }
}

fn tab_sections(ui: &mut Ui, workspace: &mut Workspace, context: &mut Context<'_>) {
    let tool = workspace.active_tool().info().name;
    let features = &mut workspace.features;
    match workspace.tab {
        Tab::Terrain => features
            .terrain
            .inspector(ui, context, &mut workspace.shows_contours),
        Tab::Communities => {
            features.communities.inspector(ui, context);
            if features.communities.shows_pictures() {
                terrain::reference_image_rows(ui, context);
            }
        }
        Tab::Towns => {
            features.towns.inspector(ui, context, tool);
            interiors::world_section(ui, context);
        }
        Tab::Objects => features.library.inspector(ui, context, tool),
        Tab::Gameplay => features.gameplay.inspector(ui, context, tool),
        Tab::Resources => resources_pages(ui, workspace, context),
        Tab::Preview => {
            features.preview.view_sections(ui, context);
            workspace.flights.section(ui, context);
            features.preview.cost_sections(ui, context);
        }
        Tab::Styles | Tab::Generators | Tab::Props => {}
    }
}

fn resources_pages(ui: &mut Ui, workspace: &mut Workspace, context: &mut Context<'_>) {
    ui.add_space(theme::GAP / 2.0);
    ui.horizontal(|ui| {
        let page = &mut workspace.resources_page;
        ui.selectable_value(page, ResourcesPage::Paint, "Paint");
        ui.selectable_value(page, ResourcesPage::Catalogue, "Catalogue");
    });
    match workspace.resources_page {
        ResourcesPage::Catalogue => workspace.catalogue.show(ui, context),
        ResourcesPage::Paint => {
            workspace.features.resources.inspector(ui, context);
            communities::resources_plot(ui, context);
            resources::picture_section(ui, context);
        }
    }
}
