//! Decides which mesh generators and instances a shared set of code edits (an aspect, or level of
//! detail rules) applies to, by matching wildcard patterns against class, tag, style, community,
//! town, weather, and the properties that an instance sets.

use crate::weave::pointcut::glob_matches;
use crate::xml::Element;

/// The attributes of an instance that a selector can test, as name and value pairs such as
/// `("community", "c1")`.
pub type Tags<'a> = &'a [(&'a str, &'a str)];

/// The XML attributes of a selector. Each holds a comma-separated list of patterns.
pub const SELECTOR_ATTRIBUTES: [&str; 7] =
    [CLASS, TAG, "style", "community", "town", WEATHER, SETS];
const CLASS: &str = "class";
const TAG: &str = "tag";
const WEATHER: &str = "weather";
const SETS: &str = "sets";

/// What is the same for all instances of a generator.
#[derive(Clone, Copy)]
pub struct Identity<'a> {
    /// Its own name and its base class's.
    pub names: [&'a str; 2],
    pub tags: &'a [String],
}

/// Conditions that must all be met. A selector with no conditions matches everything.
#[derive(Debug, Clone)]
pub struct Selector {
    conditions: Vec<SelectorCondition>,
}

/// One attribute of a selector. The condition is met if a value matches any of the patterns.
#[derive(Debug, Clone)]
struct SelectorCondition {
    attribute: &'static str,
    patterns: Vec<String>,
}

impl Selector {
    pub(super) fn read(element: &Element) -> Self {
        let mut conditions = Vec::new();
        for attribute in SELECTOR_ATTRIBUTES {
            if let Some(list) = element.get(attribute) {
                let patterns = list
                    .split(',')
                    .map(|pattern| pattern.trim().to_owned())
                    .collect();
                conditions.push(SelectorCondition {
                    attribute,
                    patterns,
                });
            }
        }
        Self { conditions }
    }

    /// Returns whether an instance of a generator matches, if it has these tags.
    pub fn selects(&self, identity: Identity<'_>, tags: Tags<'_>) -> bool {
        self.conditions
            .iter()
            .all(|condition| condition.is_met(identity, tags))
    }

    /// Returns whether `class` and `tag` match, ignoring the other conditions.
    pub fn selects_class(&self, identity: Identity<'_>) -> bool {
        self.class_conditions()
            .all(|condition| condition.is_met(identity, &[]))
    }

    /// Returns whether the selector lists this exact class name, rather than a wildcard pattern.
    pub fn names_class(&self, name: &str) -> bool {
        self.class_conditions()
            .filter(|condition| condition.attribute == CLASS)
            .any(|condition| condition.patterns.iter().any(|pattern| pattern == name))
    }

    /// Returns whether the selector tests anything that differs between instances.
    pub fn has_tag_conditions(&self) -> bool {
        self.conditions
            .iter()
            .any(|condition| !condition.is_about_class())
    }

    /// Returns whether it selects only instances in a special state, such as in snow or in ruins.
    pub fn needs_state(&self) -> bool {
        let mut conditions = self.conditions.iter();
        conditions.any(|condition| matches!(condition.attribute, WEATHER | SETS))
    }

    /// Returns each pattern for a style, a community or a town that matches none of `known`, with
    /// its attribute.
    pub fn unknown_tags(&self, known: Tags<'_>) -> Vec<(&'static str, &str)> {
        let mut unknown = Vec::new();
        for SelectorCondition {
            attribute,
            patterns,
        } in &self.conditions
        {
            for pattern in patterns
                .iter()
                .filter(|_| !matches!(*attribute, CLASS | TAG | SETS))
            {
                if !known
                    .iter()
                    .any(|(kind, value)| kind == attribute && glob_matches(pattern, value))
                {
                    unknown.push((*attribute, pattern.as_str()));
                }
            }
        }
        unknown
    }

    fn class_conditions(&self) -> impl Iterator<Item = &SelectorCondition> {
        self.conditions
            .iter()
            .filter(|condition| condition.is_about_class())
    }
}

impl SelectorCondition {
    fn is_about_class(&self) -> bool {
        matches!(self.attribute, CLASS | TAG)
    }

    fn is_met(&self, identity: Identity<'_>, tags: Tags<'_>) -> bool {
        match self.attribute {
            CLASS => identity.names.iter().any(|name| self.accepts(name)),
            TAG => identity.tags.iter().any(|tag| self.accepts(tag)),
            _ => tags
                .iter()
                .any(|&(attribute, value)| attribute == self.attribute && self.accepts(value)),
        }
    }

    fn accepts(&self, value: &str) -> bool {
        self.patterns
            .iter()
            .any(|pattern| glob_matches(pattern, value))
    }
}
