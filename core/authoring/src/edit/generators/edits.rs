//! Edits to generator files, the XML programs that build meshes.
//!
//! Advice is a patch that inserts, replaces or deletes code in a generator. A stage is a group of
//! advice, and an aspect holds stages that apply to many generators. Each edit is a struct that is
//! read from JSON, and points at XML elements by [`Address`].

use super::{Address, AdviceForm, AdviceKind, GeneratorIndex, files};
use crate::edit::context::{Action, Context};
use crate::edit::{checks, fields, xml_tree};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::weave::{Level, Type};
use worldloom_runtime::xml::{Child, Element};

/// The name of the stage that receives a new default when no other stage sets that property.
const DEFAULTS_STAGE: &str = "Defaults";

/// Writes one piece of advice: as a new stage, as a level-of-detail rule, or over existing advice.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WriteAdvice {
    pub to: Destination,
    pub advice: AdviceForm,
}

/// Where [`WriteAdvice`] writes its advice.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Destination {
    /// A new stage, appended to the named generator.
    Stage(String),
    /// A new stage, appended to the aspect at this address.
    AspectStage(Address),
    /// A new rule, appended to the named generator's rules for one level of detail.
    Rule(String, #[serde(with = "fields::word")] Level),
    /// The existing advice at this address, which is overwritten.
    Existing(Address),
}

/// Gives some of a generator's properties new defaults.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetDefaults {
    pub generator: String,
    pub defaults: Vec<PropertyDefault>,
}

/// The new default of one property.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PropertyDefault {
    pub name: String,
    #[serde(rename = "type", with = "fields::word")]
    pub value_type: Type,
    /// An expression.
    pub value: String,
}

/// Adds an empty aspect for a class, in a file of its own.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AddAspect {
    pub class: String,
}

/// Sets one attribute of an element.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SetAttribute {
    pub element: Address,
    pub attribute: String,
    /// An empty value removes the attribute.
    pub value: String,
}

/// Swaps an element with its next or previous sibling of the same name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MoveElement {
    pub element: Address,
    /// True to swap with the next sibling, false with the previous.
    pub later: bool,
}

/// Removes an element. Removing a root removes its file.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RemoveElement {
    pub element: Address,
}

impl Action for WriteAdvice {
    fn undo_name(&self) -> String {
        let name = match self.to {
            Destination::Stage(_) | Destination::AspectStage(_) => "add stage",
            Destination::Rule(..) => "add rule",
            Destination::Existing(_) => "change advice",
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        let mut advice = Element::default();
        self.advice.write_into(&mut advice);

        let holder = match &self.to {
            Destination::Stage(generator) => files::find_or_add_stage_holder(project, generator)?,
            Destination::AspectStage(aspect) => aspect.clone(),
            Destination::Rule(generator, level) => {
                let address = files::rule_holder(project, generator, *level)?;
                return files::change(project, &address, |rule_set| {
                    rule_set.push(advice);
                    Ok(())
                });
            }
            Destination::Existing(address) => {
                return files::change(project, address, |existing| {
                    if AdviceForm::read(existing).is_none() {
                        let message = format!(
                            "points to a <{}> element, which is not advice and cannot be replaced",
                            existing.name
                        );
                        return Err(Error::invalid("existing", message));
                    }
                    self.advice.write_into(existing);
                    Ok(())
                });
            }
        };
        let stage = Element::new("Stage").with("name", stage_name(&self.advice));
        files::append(project, &holder, stage.with_child(advice))?;
        Ok(())
    }
}

/// Names a new stage after the method that it inserts, or the scope that it deletes. A constructor,
/// `Class..ctor`, gives its class's name.
fn stage_name(advice: &AdviceForm) -> String {
    fn last_word(text: &str) -> &str {
        let mut words = text.split(|character: char| !character.is_alphanumeric());
        words
            .rfind(|word| !matches!(*word, "" | "ctor"))
            .unwrap_or("scopes")
    }
    match advice.verb {
        AdviceKind::Delete => format!("No {}", last_word(&advice.pointcut)),
        _ => last_word(&advice.fragment).into(),
    }
}

impl Action for SetDefaults {
    fn undo_name(&self) -> String {
        match &self.defaults[..] {
            // A list of points is a profile, which the designer draws.
            [only] if only.value_type == Type::Points => "draw profile".into(),
            _ => "change defaults".into(),
        }
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let holder = files::find_or_add_stage_holder(&mut context.project, &self.generator)?;
        files::change(&mut context.project, &holder, |holder| {
            for default in &self.defaults {
                write_default(holder, default);
            }
            Ok(())
        })
    }
}

fn is_enabled(stage: &Element) -> bool {
    stage.get("enabled") != Some("false")
}

/// Sets the default in the last enabled `<Introduction>` (advice that declares a property) of the
/// property. If there is none, adds one to the stage [`DEFAULTS_STAGE`]. `holder` is the `<Node>`
/// or `<Aspect>` that contains the stages.
fn write_default(holder: &mut Element, default: &PropertyDefault) {
    let last_introduced = holder
        .elements_mut()
        .filter(|stage| is_enabled(stage))
        .flat_map(Element::elements_mut)
        .filter(|advice| advice.name == "Introduction")
        .flat_map(Element::elements_mut)
        .filter(|property| property.get("name") == Some(&default.name))
        .last();
    if let Some(property) = last_introduced {
        property.set("default", &default.value);
        return;
    }

    let is_for_defaults =
        |stage: &Element| stage.get("name") == Some(DEFAULTS_STAGE) && is_enabled(stage);
    let existing = holder.elements().position(is_for_defaults);
    let index = existing.unwrap_or_else(|| {
        xml_tree::insert_after_same_kind(holder, Element::new("Stage").with("name", DEFAULTS_STAGE))
    });
    let property = Element::new("Property")
        .with("name", &default.name)
        .with("type", default.value_type.name())
        .with("default", &default.value);
    if let Some(stage) = holder.elements_mut().nth(index) {
        xml_tree::insert_after_same_kind(stage, Element::new("Introduction").with_child(property));
    }
}

impl Action for AddAspect {
    fn undo_name(&self) -> String {
        "add aspect".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let generator_index = GeneratorIndex::of(&context.project);
        let class = checks::one_of(
            "class",
            &self.class,
            &Vec::from_iter(generator_index.names()),
        )?;
        files::add_aspect(&mut context.project, None, &class);
        Ok(())
    }
}

impl Action for SetAttribute {
    fn undo_name(&self) -> String {
        let name = match self.attribute.as_str() {
            "enabled" if self.value == "false" => "switch off",
            "enabled" => "switch on",
            "budget" => "change budget",
            "name" => "rename aspect",
            _ => "change aspect",
        };
        name.into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        files::change(&mut context.project, &self.element, |element| {
            xml_tree::set_or_unset(element, &self.attribute, &self.value)
        })
    }
}

impl Action for MoveElement {
    fn undo_name(&self) -> String {
        "reorder".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        files::change_siblings(&mut context.project, &self.element, |siblings, index| {
            if let Some(other) = self.neighbour(siblings, index) {
                swap_with_comments(siblings, index.min(other), index.max(other));
            }
        })
    }
}

impl MoveElement {
    /// Finds the index of the nearest sibling of the same name, in the direction of the move.
    fn neighbour(&self, siblings: &[Child], index: usize) -> Option<usize> {
        let Child::Element(moved) = &siblings[index] else {
            return None;
        };
        let is_same_kind = |other: &usize| xml_tree::is_named(&siblings[*other], &moved.name);
        if self.later {
            (index + 1..siblings.len()).find(is_same_kind)
        } else {
            (0..index).rfind(is_same_kind)
        }
    }
}

/// Swaps two elements, each together with the comments directly above it.
fn swap_with_comments(siblings: &mut [Child], earlier: usize, later: usize) {
    let earlier = with_comments(siblings, earlier);
    let later = with_comments(siblings, later);
    let between = &siblings[earlier.end..later.start];
    let swapped = [
        &siblings[later.clone()],
        between,
        &siblings[earlier.clone()],
    ]
    .concat();
    siblings[earlier.start..later.end].clone_from_slice(&swapped);
}

/// Returns the range that covers an element and the comments directly above it.
fn with_comments(siblings: &[Child], index: usize) -> Range<usize> {
    let above = siblings[..index].iter().rev();
    let comment_count = above
        .take_while(|child| matches!(child, Child::Comment(_)))
        .count();
    index - comment_count..index + 1
}

impl Action for RemoveElement {
    fn undo_name(&self) -> String {
        "remove from generator".into()
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        let project = &mut context.project;
        if self.element.path.is_empty() {
            let index = files::file_index(project, &self.element.file)?;
            project.generators.remove(index);
            return Ok(());
        }
        files::change_siblings(project, &self.element, |siblings, index| {
            siblings.remove(index);
        })
    }
}
