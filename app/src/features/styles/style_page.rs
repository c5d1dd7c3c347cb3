//! The Styles page. It picks a building style and a building to preview, and under that shows one
//! of five sheets that edit the style: its materials, its blocks (doors, windows and so on), its
//! floor plans, its rooms or its towns.

use super::open_style::OpenStyle;
use super::state::{StylePageState, StyleSheet};
use super::{blocks, finish_list, floor_plans, proportions, rooms, substitutes, town_rules};
use crate::document::generator_preview::GeneratorPreview;
use crate::features::{Context, choices};
use crate::ui::{
    Choice, choice_row, labelled_button, note, primary_button, row, section, sentence_case,
    text_row, theme,
};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::{ChangeStyle, CopyStyle, Created, RemoveStyle, UpdateStyles};
use worldloom_authoring::project::Style;
use worldloom_runtime::catalogue::{Catalogue, Table};

/// Shows the page. `preview` holds the meshes of the building on the turntable.
pub fn show(
    ui: &mut Ui,
    state: &mut StylePageState,
    context: &mut Context<'_>,
    preview: Option<&GeneratorPreview>,
) {
    let Some(style) = state.open_style(context.project) else {
        return;
    };
    update_offer(ui, context);
    section(ui, "Style");
    style_rows(ui, state, context, &style);
    if let Ok(catalogue) = context.project.read_catalogue() {
        building_rows(ui, state, &style, &catalogue);
    }

    ui.add_space(theme::GAP);
    ui.horizontal_wrapped(|ui| {
        // All five then fit in one row.
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = theme::FIELD_MARGIN;
        ui.selectable_value(&mut state.sheet, StyleSheet::Materials, "Materials");
        ui.selectable_value(&mut state.sheet, StyleSheet::Blocks, "Blocks");
        ui.selectable_value(&mut state.sheet, StyleSheet::FloorPlans, "Floor plans");
        ui.selectable_value(&mut state.sheet, StyleSheet::Rooms, "Rooms");
        ui.selectable_value(&mut state.sheet, StyleSheet::Towns, "Towns");
    });

    let mut open_style = OpenStyle {
        style: &style,
        state,
        context,
    };
    match open_style.state.sheet {
        StyleSheet::Materials => finish_list::show(ui, &mut open_style),
        StyleSheet::Blocks => {
            blocks::show(ui, &mut open_style, preview);
            proportions::show(ui, &mut open_style, preview);
            substitutes::show(ui, &mut open_style);
        }
        StyleSheet::Rooms => rooms::show(ui, &mut open_style, preview),
        StyleSheet::Towns => town_rules::show(ui, &mut open_style),
        StyleSheet::FloorPlans => {
            // The preview keeps this floor plan after the designer switches to another sheet.
            open_style.state.keeps_plan = true;
            floor_plans::show(ui, &mut open_style);
        }
    }
}

/// Offers today's built-in styles to a project that has those of an older release.
fn update_offer(ui: &mut Ui, context: &mut Context<'_>) {
    if !UpdateStyles::is_offered(context.project) {
        return;
    }
    section(ui, "Newer styles");
    note(
        ui,
        "This project keeps the buildings that it was made with. The new ones have real openings \
         and roofs, more kinds, and ruins. Files that you changed stay as they are.",
    );
    if primary_button(ui, "Update built-in styles").clicked() {
        context.edit(UpdateStyles {});
    }
}

/// Picks the style, and renames, copies or deletes it.
fn style_rows(ui: &mut Ui, state: &mut StylePageState, context: &mut Context<'_>, style: &Style) {
    let styles = choices::styles(context.project);
    if let Some(name) = choice_row(ui, "Editing", "The style to edit.", &style.name, &styles) {
        state.style = name;
    }

    ui.push_id(&style.name, |ui| {
        let help = "The style's display name.";
        if let Some(title) = text_row(ui, "Title", help, &style.title) {
            context.edit(ChangeStyle {
                style: style.name.clone(),
                title,
            });
        }
    });

    row(ui, "", "", |ui, _| {
        if labelled_button(
            ui,
            Icon::Copy,
            "Copy",
            "Copy this style, to start a new one",
        )
        .clicked()
        {
            copy_style(state, context, style);
        }
        if labelled_button(ui, Icon::Trash, "Delete", "Delete this style").clicked() {
            delete_style(state, context, style);
        }
    });
}

/// Copies a style, and opens the copy.
fn copy_style(state: &mut StylePageState, context: &mut Context<'_>, style: &Style) {
    let edit = CopyStyle {
        style: style.name.clone(),
    };
    if let Some(applied) = context.edit(edit)
        && let Some(Created::Style(copy)) = applied.created
    {
        state.style = copy;
    }
}

/// Deletes a style, and opens the first of those that are left.
fn delete_style(state: &mut StylePageState, context: &mut Context<'_>, style: &Style) {
    let edit = RemoveStyle {
        style: style.name.clone(),
    };
    if context.edit(edit).is_some()
        && let Some(first) = state.open_style(context.document.project())
    {
        state.style = first.name;
    }
}

/// Picks the building that the turntable shows.
fn building_rows(ui: &mut Ui, state: &mut StylePageState, style: &Style, catalogue: &Catalogue) {
    let blueprint = state.open_blueprint(style).to_owned();
    let blueprints = Choice::of_names(style.blueprints());
    let help = "The kind of building to preview.";
    if let Some(name) = choice_row(ui, "Blueprint", help, &blueprint, &blueprints) {
        state.blueprint = name;
        state.plan_index = 0;
        state.function.clear();
    }

    let help = "The resource that the previewed building is made of.";
    let names = catalogue.names(Table::Resources);
    if !names.contains(&state.resource.as_str()) {
        state.resource = names[0].into();
    }
    let resources = Vec::from_iter(
        names
            .iter()
            .map(|&name| Choice::new(name.to_owned(), sentence_case(name))),
    );
    if let Some(resource) = choice_row(ui, "Built of", help, &state.resource, &resources) {
        state.resource = resource;
    }
}
