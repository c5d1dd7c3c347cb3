//! Aspects: stages for every generator of some class, style, community or town.

use super::Desk;
use super::stages::{Controls, controlled_row, open_form};
use crate::editor::widgets::{choice_row, labelled_button, note, section, spaced, text_row};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::edit::generators::{Address, Destination, Edit, Verb};
use worldloom_runtime::xml::Element;

pub fn show(ui: &mut Ui, desk: &mut Desk<'_>) {
    section(ui, "Aspects of the world");
    let aspects: Vec<_> = desk.catalogue.aspects().collect();
    let open = desk.bench.aspect.min(aspects.len().saturating_sub(1));
    for (index, &(address, aspect)) in aspects.iter().enumerate() {
        let name = aspect.get("name").unwrap_or(&address.file);
        if controlled_row(
            ui,
            desk,
            &Controls {
                address,
                element: aspect,
                name,
                can_move: false,
            },
            index == open,
        ) {
            desk.bench.aspect = index;
        }
        if index == open {
            ui.push_id(address, |ui| details(ui, desk, address, aspect));
        }
    }
    if aspects.is_empty() {
        note(
            ui,
            "One rule for many things, such as lanterns on every wall of one community.",
        );
    }
    if labelled_button(ui, Icon::Plus, "New aspect", "Add an aspect").clicked() {
        desk.bench.aspect = aspects.len();
        desk.edit(
            "add aspect",
            Edit::NewAspect(desk.catalogue.class_of(&desk.bench.generator).to_owned()),
        );
    }
}

fn details(ui: &mut Ui, desk: &mut Desk<'_>, address: &Address, aspect: &Element) {
    let project = desk.editor.project();
    if let Some(name) = text_row(
        ui,
        "Name",
        "What the aspect is called.",
        aspect.get("name").unwrap_or_default(),
    ) {
        desk.edit(
            "rename aspect",
            Edit::SetAttribute(address.clone(), "name", name),
        );
    }
    let generators = desk.catalogue.generators();
    let classes: std::collections::BTreeSet<&str> = generators
        .iter()
        .flat_map(|name| [desk.catalogue.class_of(name), name])
        .collect();
    let towns = desk
        .editor
        .world()
        .into_iter()
        .flat_map(|world| &world.parts.layout.towns);
    let selectors: [(_, _, Vec<_>); 4] = [
        (
            "class",
            "Class",
            classes
                .into_iter()
                .map(|name| (name.to_owned(), spaced(name)))
                .collect(),
        ),
        (
            "community",
            "Community",
            project
                .communities
                .iter()
                .map(|community| (community.id.to_string(), community.name.clone()))
                .collect(),
        ),
        (
            "style",
            "Style",
            project
                .read_styles()
                .unwrap_or_default()
                .into_iter()
                .map(|style| (style.name, style.title))
                .collect(),
        ),
        (
            "town",
            "Town",
            towns
                .map(|town| (town.id.clone(), town.name.clone()))
                .collect(),
        ),
    ];
    for (attribute, label, mut options) in selectors {
        options.insert(0, (String::new(), "Any".into()));
        let current = aspect.get(attribute).unwrap_or_default().to_owned();
        if let Some(chosen) = choice_row(
            ui,
            label,
            "Only these get the aspect. The turntable shows it on its class.",
            &current,
            &options,
        ) {
            desk.edit(
                "change aspect",
                Edit::SetAttribute(address.clone(), attribute, chosen),
            );
        }
    }
    let stages = Vec::from_iter(
        aspect
            .named("Stage")
            .map(|stage| spaced(stage.get("name").unwrap_or("unnamed"))),
    );
    (!stages.is_empty()).then(|| {
        note(
            ui,
            format!(
                "Its stages, which are changed under Stages and shape: {}.",
                stages.join(", ")
            ),
        )
    });
    if labelled_button(
        ui,
        Icon::Plus,
        "Add a stage to it",
        "Add a stage to this aspect",
    )
    .clicked()
    {
        // Its scopes must be picked from a generator that it is for.
        let mut shown_first = std::iter::once(desk.bench.generator.as_str()).chain(generators);
        let generator = shown_first
            .find(|generator| desk.catalogue.selects(aspect, generator))
            .map(str::to_owned);
        generator
            .into_iter()
            .for_each(|generator| desk.bench.generator = generator);
        desk.bench.step_to(0, 0);
        open_form(desk, Destination::AspectStage(address.clone()), Verb::AtEnd);
    }
    ui.separator();
}
