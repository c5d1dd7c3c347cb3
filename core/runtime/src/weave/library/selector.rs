//! Decides which mesh generators and instances a shared set of code edits (an aspect, or level of
//! detail rules) applies to, by matching wildcard patterns against class, style, community, town
//! and weather.

use crate::weave::pointcut::glob_matches;
use crate::xml::Element;

/// The attributes of an instance that a selector can test, as name and value pairs such as
/// `("community", "c1")`.
pub type Tags<'a> = &'a [(&'a str, &'a str)];

/// The XML attributes of a selector. Each holds a comma-separated list of patterns.
pub const SELECTOR_ATTRIBUTES: [&str; 5] = [CLASS, "style", "community", "town", WEATHER];
const CLASS: &str = "class";
const WEATHER: &str = "weather";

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

    /// Returns whether an instance with these tags matches. `class_names` are the names of its
    /// generator and of that generator's base class.
    pub fn selects(&self, class_names: &[&str], tags: Tags<'_>) -> bool {
        self.conditions
            .iter()
            .all(|condition| condition.is_met(class_names, tags))
    }

    /// Returns whether the `class` condition matches, ignoring the other conditions.
    pub fn selects_class(&self, class_names: &[&str]) -> bool {
        self.class_conditions()
            .all(|condition| condition.is_met(class_names, &[]))
    }

    /// Returns whether the selector lists this exact class name, rather than a wildcard pattern.
    pub fn names_class(&self, name: &str) -> bool {
        self.class_conditions()
            .any(|condition| condition.patterns.iter().any(|pattern| pattern == name))
    }

    /// Returns whether the selector tests an instance's style, community, town or weather.
    pub fn has_tag_conditions(&self) -> bool {
        self.conditions
            .iter()
            .any(|condition| condition.attribute != CLASS)
    }

    pub fn needs_weather(&self) -> bool {
        let mut conditions = self.conditions.iter();
        conditions.any(|condition| condition.attribute == WEATHER)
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
            for pattern in patterns.iter().filter(|_| *attribute != CLASS) {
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
            .filter(|condition| condition.attribute == CLASS)
    }
}

impl SelectorCondition {
    fn is_met(&self, class_names: &[&str], tags: Tags<'_>) -> bool {
        if self.attribute == CLASS && class_names.iter().any(|name| self.accepts(name)) {
            return true;
        }
        tags.iter()
            .any(|&(attribute, value)| attribute == self.attribute && self.accepts(value))
    }

    fn accepts(&self, value: &str) -> bool {
        self.patterns
            .iter()
            .any(|pattern| glob_matches(pattern, value))
    }
}
