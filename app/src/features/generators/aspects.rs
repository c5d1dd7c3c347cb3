//! The Aspects page of the Generators tab. An aspect is a set of stages (steps that change a
//! generator's statements) applied to every generator of some class, style, community or town.

use super::editor::GeneratorEditor;
use super::element_row::ElementRow;
use super::selectors;
use crate::features::Context;
use crate::ui::{labelled_button, note, section, spaced, text_row};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::generators::{Address, AdviceKind, Destination, GeneratorIndex};
use worldloom_authoring::edit::{AddAspect, SetAttribute};
use worldloom_runtime::xml::Element;

pub fn show(ui: &mut Ui, editor: &mut GeneratorEditor, context: &mut Context<'_>) {
    section(ui, "Aspects of the world");
    let generator_index = context.generator_index;
    let aspects: Vec<_> = generator_index.aspects().collect();
    let open_index = editor.open_aspect.min(aspects.len().saturating_sub(1));

    for (index, &(address, aspect)) in aspects.iter().enumerate() {
        let row = ElementRow {
            address,
            element: aspect,
            name: aspect.get("name").unwrap_or(&address.file),
            is_selected: index == open_index,
            can_move: false,
        };
        if row.show(ui, context) {
            editor.open_aspect = index;
        }
        if row.is_selected {
            ui.push_id(address, |ui| {
                settings(ui, context, address, aspect);
                stage_rows(ui, editor, generator_index, address, aspect);
                ui.separator();
            });
        }
    }

    if aspects.is_empty() {
        note(
            ui,
            "An aspect changes many generators at once. For example, it can add lanterns to every \
             wall of one community.",
        );
    }
    if labelled_button(ui, Icon::Plus, "New aspect", "Add an aspect").clicked() {
        editor.open_aspect = aspects.len();
        context.edit(AddAspect {
            class: generator_index.class_of(&editor.generator).to_owned(),
        });
    }
}

/// Shows the aspect's name and its selectors.
fn settings(ui: &mut Ui, context: &mut Context<'_>, address: &Address, aspect: &Element) {
    let name = aspect.get("name").unwrap_or_default();
    if let Some(value) = text_row(ui, "Name", "What the aspect is called.", name) {
        context.edit(SetAttribute {
            element: address.clone(),
            attribute: "name".into(),
            value,
        });
    }
    selectors::show(ui, context, address, aspect);
}

/// Shows the names of the aspect's stages, and a button that adds a stage.
fn stage_rows(
    ui: &mut Ui,
    editor: &mut GeneratorEditor,
    generator_index: &GeneratorIndex,
    address: &Address,
    aspect: &Element,
) {
    let names: Vec<String> = aspect
        .named("Stage")
        .map(|stage| spaced(stage.get("name").unwrap_or("unnamed")))
        .collect();
    if !names.is_empty() {
        let names = names.join(", ");
        note(
            ui,
            format!("Stages: {names}. Edit them on the \"Stages and shape\" page."),
        );
    }

    let add = labelled_button(
        ui,
        Icon::Plus,
        "Add a stage to it",
        "Add a stage to this aspect",
    );
    if add.clicked() {
        // The stage's scopes must be picked from a generator that the aspect applies to.
        let is_affected = |generator: &&str| generator_index.selects(aspect, generator);
        if !generator_index.selects(aspect, &editor.generator)
            && let Some(generator) = generator_index.generators().into_iter().find(is_affected)
        {
            editor.generator = generator.to_owned();
        }
        editor.show_all_stages();
        editor.begin_new_advice(Destination::AspectStage(address.clone()), AdviceKind::AtEnd);
    }
}
