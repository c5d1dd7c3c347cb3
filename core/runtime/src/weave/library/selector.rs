//! Decides which generators and instances an aspect or a set of LOD rules applies to.

use crate::weave::pointcut::glob_matches;
use crate::xml::Element;

/// What an aspect may select an instance by: pairs of an attribute and its value, such as
/// `("community", "c1")`.
pub type Tags<'a> = &'a [(&'a str, &'a str)];

/// The attributes that select. Each holds patterns with commas between them.
pub const SELECTOR_ATTRIBUTES: [&str; 4] = [CLASS, "style", "community", "town"];
const CLASS: &str = "class";

/// The conditions that an instance must all meet. With none, it selects everything.
#[derive(Debug, Clone)]
pub struct Selector {
    conditions: Vec<SelectorCondition>,
}

/// One attribute of a selector. It is met by a value that fits any of its patterns.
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

    /// Whether it selects an instance with these tags, of a generator that goes by `class_names`.
    pub fn selects(&self, class_names: &[&str], tags: Tags<'_>) -> bool {
        self.conditions
            .iter()
            .all(|condition| condition.is_met(class_names, tags))
    }

    /// Whether it could select some instance of a generator that goes by `class_names`.
    pub fn selects_class(&self, class_names: &[&str]) -> bool {
        self.class_conditions()
            .all(|condition| condition.is_met(class_names, &[]))
    }

    /// Whether it spells out this class's name, as opposed to matching it with a wildcard.
    pub fn names_class(&self, name: &str) -> bool {
        self.class_conditions()
            .any(|condition| condition.patterns.iter().any(|pattern| pattern == name))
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
