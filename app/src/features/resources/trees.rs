//! The inspector's settings for how much woodland there is, and which trees grow in it.

use crate::features::Context;
use crate::ui::{Choice, choice_row, parameter_row, section};
use egui::Ui;
use worldloom_authoring::edit::Set;
use worldloom_authoring::edit::generators::GeneratorIndex;
use worldloom_authoring::project::{Terrain, TreeGenerators};

pub fn show(ui: &mut Ui, context: &mut Context<'_>) {
    let project = context.project;
    section(ui, "Trees");
    if let Some(woodland) = parameter_row(ui, &Terrain::WOODLAND, &project.terrain, None) {
        context.edit(Set::new(Terrain::WOODLAND.key, woodland));
    }

    // In any other project, the catalogue's species say which trees grow.
    let Some(TreeGenerators { lowland, upland }) = &project.trees else {
        return;
    };
    let help = "The tree that forests use at this altitude. A mesh from your kit also works.";
    let choices = tree_choices(context.generator_index);
    if let Some(tree) = choice_row(ui, "Lowland", help, lowland, &choices) {
        context.edit(Set::new("lowlandTrees", tree));
    }
    if let Some(tree) = choice_row(ui, "Upland", help, upland, &choices) {
        context.edit(Set::new("uplandTrees", tree));
    }
}

/// Lists the generators that can be trees: those that can be placed alone and have a `Height`.
fn tree_choices(generator_index: &GeneratorIndex) -> Vec<Choice<String>> {
    let with_height = generator_index.having(&["Height"]);
    let mut names = generator_index.placeable();
    names.retain(|name| with_height.contains(name));
    Choice::of_names(names)
}
