//! The Aspects page of the Generators tab. An aspect is a set of stages (steps that change a
//! generator's statements) applied to every generator of some class, style, community or town.

use super::editor::GeneratorEditor;
use super::element_row::ElementRow;
use crate::features::{Context, choices};
use crate::ui::{Choice, choice_row, labelled_button, note, section, spaced, text_row};
use egui::Ui;
use lucide_icons::Icon;
use std::collections::BTreeSet;
use worldloom_authoring::edit::generators::{Address, AdviceKind, Destination, GeneratorIndex};
use worldloom_authoring::edit::{AddAspect, SetAttribute};
use worldloom_runtime::xml::Element;

const SELECTOR_HELP: &str = "Limits the aspect to this class, community, style or town. The \
                             preview checks only the class.";

/// An XML attribute that limits which generators an aspect applies to.
struct Selector {
    attribute: &'static str,
    label: &'static str,
    choices: fn(&Context<'_>) -> Vec<Choice<String>>,
}

const SELECTORS: [Selector; 4] = [
    Selector {
        attribute: "class",
        label: "Class",
        choices: class_choices,
    },
    Selector {
        attribute: "community",
        label: "Community",
        choices: community_choices,
    },
    Selector {
        attribute: "style",
        label: "Style",
        choices: |context| choices::styles(context.project),
    },
    Selector {
        attribute: "town",
        label: "Town",
        choices: town_choices,
    },
];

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
    let set_attribute = |attribute: &str, value| SetAttribute {
        element: address.clone(),
        attribute: attribute.into(),
        value,
    };

    let name = aspect.get("name").unwrap_or_default();
    if let Some(name) = text_row(ui, "Name", "What the aspect is called.", name) {
        context.edit(set_attribute("name", name));
    }

    for selector in SELECTORS {
        // Setting an attribute to the empty string removes it.
        let mut choices = vec![Choice::new(String::new(), "Any")];
        choices.extend((selector.choices)(context));
        let current = aspect
            .get(selector.attribute)
            .unwrap_or_default()
            .to_owned();
        if let Some(chosen) = choice_row(ui, selector.label, SELECTOR_HELP, &current, &choices) {
            context.edit(set_attribute(selector.attribute, chosen));
        }
    }
}

/// Lists every generator and every generator's class, in alphabetical order.
fn class_choices(context: &Context<'_>) -> Vec<Choice<String>> {
    let generator_index = context.generator_index;
    let mut names = BTreeSet::new();
    for generator in generator_index.generators() {
        names.insert(generator);
        names.insert(generator_index.class_of(generator));
    }
    Choice::of_names(names)
}

fn community_choices(context: &Context<'_>) -> Vec<Choice<String>> {
    let communities = context.project.communities.iter();
    communities
        .map(|community| Choice::new(community.id.to_string(), &community.name))
        .collect()
}

fn town_choices(context: &Context<'_>) -> Vec<Choice<String>> {
    let Some(world) = context.world() else {
        return Vec::new();
    };
    let towns = world.parts.layout.towns.iter();
    towns
        .map(|town| Choice::new(town.id.clone(), &town.name))
        .collect()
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
