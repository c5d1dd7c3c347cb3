//! Edits that save ("keep") a bred prop as a generator file, so that it can be placed in the world,
//! and that delete it again. The file also defines a monument: the same model on a plinth.

use super::checks;
use super::context::{Action, Context, Created};
use super::generators::GeneratorIndex;
use super::part_kits::named_or_open_kit;
use crate::breed::monument_of;
use crate::generate::Sources;
use crate::project::{Breeding, KeptModel, Project, SourceFile};
use serde::{Deserialize, Serialize};
use worldloom_runtime::error::Result;
use worldloom_runtime::xml::Document;

/// A model's name is truncated to this many characters, since it also names a file.
const MAX_NAME_LENGTH: usize = 48;

/// Saves one candidate of the breeding population as a generator file.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KeepModel {
    /// The candidate's index in the current population.
    pub candidate: usize,
    /// The generator's name is made from this, or else from the kit's title.
    pub name: Option<String>,
}

/// Removes a saved model's generator, and every prop and monument that uses it.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DiscardModel {
    pub generator: String,
}

pub(super) fn find_kept<'a>(breeding: &'a Breeding, generator: &str) -> Result<&'a KeptModel> {
    let found = breeding
        .kept
        .iter()
        .find(|kept| kept.generator == generator);
    let names = breeding.kept.iter().map(|kept| &kept.generator);
    found.ok_or_else(|| checks::unknown("kept model", generator, names))
}

fn file_name_of(generator: &str) -> String {
    format!("generators/bred-{}.xml", generator.to_lowercase())
}

/// Converts any text to a class name: "old key" becomes `OldKey`.
fn class_name(text: &str) -> String {
    let mut name = String::new();
    for word in text.split(|character: char| !character.is_alphanumeric()) {
        let mut characters = word.chars();
        if let Some(first) = characters.next() {
            name.extend(first.to_uppercase());
            name.extend(characters);
        }
    }
    if !name.starts_with(char::is_alphabetic) {
        name.insert_str(0, "Prop");
    }
    name.chars().take(MAX_NAME_LENGTH).collect()
}

/// Returns `stem`, with a number appended if a generator or a file already has that name.
fn unused_name(project: &Project, stem: &str) -> String {
    let generator_index = GeneratorIndex::of(project);
    let is_free = |name: &String| {
        let monument = monument_of(name);
        generator_index
            .names()
            .all(|taken| taken != name && taken != monument)
            && project
                .generators
                .iter()
                .all(|file| file.name != file_name_of(name))
    };
    let numbered = (2..).map(|number| format!("{stem}{number}"));
    let mut names = std::iter::once(stem.to_owned()).chain(numbered);
    names.find(is_free).unwrap_or_default()
}

impl Action for KeepModel {
    fn undo_name(&self) -> String {
        "keep model".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let candidates = &project.breeding.population.candidates;
        let genome = &candidates[checks::index("candidate", self.candidate, candidates.len())?];
        let kit = named_or_open_kit(project, None)?.kit;
        let builder = Sources::model_builder(project, &kit.name)?;
        let model = builder.grow(genome)?;

        let wanted = match &self.name {
            Some(name) if !name.trim().is_empty() => name,
            // A kit's title is a plural, such as "Shrines".
            _ => kit.title.trim_end_matches('s'),
        };
        let name = unused_name(project, &class_name(wanted));
        let text = Document::stamped(builder.generator(&model, &name)).to_string();
        project.generators.push(SourceFile {
            name: file_name_of(&name),
            bytes: text.into_bytes().into(),
        });
        project.breeding.kept.push(KeptModel {
            generator: name.clone(),
            kit: kit.name,
            genome: model.genome,
        });
        context.report_created(Created::Generator(name));
        Ok(())
    }
}

impl Action for DiscardModel {
    fn undo_name(&self) -> String {
        "discard model".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let generator = &self.generator;
        find_kept(&project.breeding, generator)?;
        project
            .breeding
            .kept
            .retain(|kept| kept.generator != *generator);
        project
            .generators
            .retain(|file| file.name != file_name_of(generator));

        let names = [generator.clone(), monument_of(generator)];
        project
            .overrides
            .pieces
            .retain(|piece| !names.contains(&piece.generator));
        for community in &mut project.communities {
            let monument = &mut community.growth.monument;
            if monument.as_ref().is_some_and(|name| names.contains(name)) {
                *monument = None;
            }
        }
        Ok(())
    }
}
