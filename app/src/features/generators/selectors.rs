//! The rows that say which generators and instances an aspect or a set of LOD rules is for.

use crate::features::{Context, choices};
use crate::ui::{Choice, choice_row};
use egui::Ui;
use std::collections::BTreeSet;
use worldloom_authoring::edit::SetAttribute;
use worldloom_authoring::edit::generators::Address;
use worldloom_runtime::xml::Element;

const SELECTOR_HELP: &str =
    "Limits it to what matches. The preview checks only the class and the tag.";

/// An XML attribute that limits what an aspect or a rule applies to.
struct Selector {
    attribute: &'static str,
    label: &'static str,
    choices: fn(&Context<'_>) -> Vec<Choice<String>>,
}

const SELECTORS: [Selector; 7] = [
    Selector {
        attribute: "class",
        label: "Class",
        choices: class_choices,
    },
    Selector {
        attribute: "tag",
        label: "Tag",
        choices: tag_choices,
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
    Selector {
        attribute: "weather",
        label: "Weather",
        choices: |_| vec![Choice::new("snow".into(), "Snow")],
    },
    Selector {
        attribute: "sets",
        label: "State",
        choices: |_| vec![Choice::new("Ruin".into(), "Ruined")],
    },
];

pub fn show(ui: &mut Ui, context: &mut Context<'_>, address: &Address, element: &Element) {
    for selector in SELECTORS {
        // Setting an attribute to the empty string removes it.
        let mut choices = vec![Choice::new(String::new(), "Any")];
        choices.extend((selector.choices)(context));
        let current = element
            .get(selector.attribute)
            .unwrap_or_default()
            .to_owned();
        if let Some(value) = choice_row(ui, selector.label, SELECTOR_HELP, &current, &choices) {
            context.edit(SetAttribute {
                element: address.clone(),
                attribute: selector.attribute.into(),
                value,
            });
        }
    }
}

fn tag_choices(context: &Context<'_>) -> Vec<Choice<String>> {
    let generator_index = context.generator_index;
    let generators = generator_index.generators().into_iter();
    Choice::of_names(BTreeSet::from_iter(
        generators.flat_map(|generator| generator_index.tags_of(generator)),
    ))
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
