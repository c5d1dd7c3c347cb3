//! Parses `Node`, `Aspect` and `Stage` elements. A stage is a set of edits (advice) that are
//! applied to a generator's code together. A node is a generator: a base class plus its own stages.
//! An aspect holds stages that apply to many generators.

use super::Tags;
use super::advice::ADVICE_ELEMENTS;
use super::element::{read_enabled, read_flag, read_identifier, without_children};
use super::selector::{SELECTOR_ATTRIBUTES, Selector};
use super::{Advice, Class, Declaration, Library, RuleSet};
use crate::error::{Error, Result, suggest};
use crate::xml::Element;

/// A generator: a base class, and the stages that are applied to it in order.
#[derive(Debug, Clone)]
pub struct Node {
    pub name: String,
    /// The name of the base class.
    pub class: String,
    pub stages: Vec<Stage>,
    /// The level of detail (LOD) rules that are written inside this node, and apply only to it.
    pub(in crate::weave) rule_sets: Vec<RuleSet>,
    /// The element without its children, for error messages.
    pub site: Element,
}

/// Stages that are applied to every generator that `selector` matches, after the generator's own.
#[derive(Debug, Clone)]
pub struct Aspect {
    /// The `name` attribute, or `file:line` if there is none.
    pub name: String,
    pub enabled: bool,
    pub(in crate::weave) selector: Selector,
    pub stages: Vec<Stage>,
    /// The element without its children, for error messages.
    pub site: Element,
}

/// New properties and advice that are applied together. A stage can match the scopes that earlier
/// stages added, but not those that it adds itself.
#[derive(Debug, Clone)]
pub struct Stage {
    /// The `name` attribute, or else the stage's position, counted from 1.
    pub title: String,
    pub enabled: bool,
    /// Whether the stage's advice may match nothing without an error or a warning.
    pub(in crate::weave) is_optional: bool,
    /// The properties that the stage adds to the generator.
    pub(in crate::weave) introductions: Vec<Declaration>,
    pub(in crate::weave) advice: Vec<Advice>,
}

impl Node {
    pub(super) fn read(element: &Element) -> Result<Self> {
        element.reject_unknown(
            &["type", "name", "version", "description", "drawn"],
            &["Stage", "Lod"],
        )?;
        // `drawn` tells the editor that the generator can be drawn as a line on the map. Here it is
        // only validated.
        read_flag(element, "drawn")?;

        let class = element.text("type")?;
        let name = element.optional("name", read_identifier)?.unwrap_or(class);
        Ok(Self {
            name: name.to_owned(),
            class: class.to_owned(),
            stages: Stage::read_all(element)?,
            rule_sets: element
                .named("Lod")
                .map(RuleSet::read)
                .collect::<Result<_>>()?,
            site: without_children(element),
        })
    }

    /// Wraps a class as a generator with no stages.
    pub(super) fn without_stages(class: &Class) -> Self {
        Self {
            name: class.name.clone(),
            class: class.name.clone(),
            stages: Vec::new(),
            rule_sets: Vec::new(),
            site: class.site.clone(),
        }
    }

    /// Describes `stage` for error messages and for the tree of scopes.
    pub(in crate::weave) fn origin_of(&self, stage: &Stage) -> String {
        format!("stage {} of {}", stage.title, self.name)
    }
}

impl Aspect {
    /// Returns a warning for each style, community or town that it names, but that is not `known`.
    pub fn warnings_of_unknown_tags(&self, known: Tags<'_>) -> Vec<Error> {
        let mut warnings = Vec::new();
        for (attribute, name) in self.selector.unknown_tags(known) {
            let of_this_kind = known.iter().filter(|(kind, _)| *kind == attribute);
            let nearest = suggest(name, of_this_kind.map(|(_, value)| value));
            warnings.push(self.site.error(format!(
                "this aspect is for the {attribute} `{name}`, which does not exist{nearest}"
            )));
        }
        warnings
    }

    pub(super) fn read(element: &Element) -> Result<Self> {
        element.allow_attributes(&[
            &["name", "version", "description", "enabled"],
            &SELECTOR_ATTRIBUTES,
        ])?;
        element.allow_children(&["Stage"])?;

        let name = match element.get("name") {
            Some(name) => name.to_owned(),
            None => format!("{}:{}", element.file, element.line),
        };
        Ok(Self {
            name,
            enabled: read_enabled(element)?,
            selector: Selector::read(element),
            stages: Stage::read_all(element)?,
            site: without_children(element),
        })
    }

    /// Returns whether the aspect selects `node` by class, ignoring style, community and town.
    pub(in crate::weave) fn could_select(&self, library: &Library, node: &Node) -> bool {
        self.selector.selects_class(library.identity(node))
    }

    pub(in crate::weave) fn enabled_stages(&self) -> impl Iterator<Item = &Stage> {
        self.stages.iter().filter(|stage| stage.enabled)
    }

    /// Describes `stage` for error messages and for the tree of scopes.
    pub(in crate::weave) fn origin_of(&self, stage: &Stage) -> String {
        format!("stage {} of the aspect {}", stage.title, self.name)
    }
}

impl Stage {
    fn read_all(parent: &Element) -> Result<Vec<Self>> {
        parent
            .named("Stage")
            .enumerate()
            .map(|(index, element)| Self::read(element, index))
            .collect()
    }

    fn read(element: &Element, index: usize) -> Result<Self> {
        let allowed_children = [&ADVICE_ELEMENTS[..], &["Introduction"]].concat();
        element.reject_unknown(&["name", "enabled", "optional"], &allowed_children)?;

        let mut introductions = Vec::new();
        for introduction in element.named("Introduction") {
            introductions.extend(read_introduction(introduction)?);
        }

        let title = match element.get("name") {
            Some(name) => name.to_owned(),
            None => (index + 1).to_string(),
        };
        Ok(Self {
            title,
            is_optional: read_flag(element, "optional")?.unwrap_or(false),
            enabled: read_enabled(element)?,
            introductions,
            advice: Advice::read_all(element)?,
        })
    }
}

fn read_introduction(element: &Element) -> Result<Vec<Declaration>> {
    // `mode` and `modifier` are accepted for compatibility with the XML of Cazzola et al.,
    // "Aspect-Oriented Procedural Content Engineering for Game Design" (2009). Only properties can
    // be introduced, and all are public.
    element.reject_unknown(&["mode", "modifier"], &["Property"])?;
    if element.get("mode").is_some() {
        element.choice("mode", &[("Property", ())])?;
    }
    Declaration::read_all(element, "Property")
}
