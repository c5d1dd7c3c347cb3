//! What is woven into a class: stages, and the nodes, aspects and LOD rules that hold them.

use super::class::{Class, Declaration, bare};
use crate::error::Result;
use crate::weave::pointcut::glob_matches;
use crate::weave::{Level, Pointcut, Tags, limits};
use crate::xml::Element;

#[derive(Debug, Clone)]
pub struct Node {
    pub name: String,
    pub class: String,
    pub stages: Vec<Stage>,
    pub(in crate::weave) rule_sets: Vec<RuleSet>,
    pub site: Element,
}

#[derive(Debug, Clone)]
pub struct Aspect {
    pub name: String,
    pub enabled: bool,
    pub(in crate::weave) selector: Selector,
    pub stages: Vec<Stage>,
    pub site: Element,
}

#[derive(Debug, Clone)]
pub struct RuleSet {
    pub level: Level,
    pub selector: Selector,
    pub rules: Vec<Advice>,
}

#[derive(Debug, Clone)]
pub struct Stage {
    /// Its name if it has one, and its number otherwise.
    pub title: String,
    pub enabled: bool,
    /// Whether it may match nothing.
    pub(in crate::weave) is_optional: bool,
    pub(in crate::weave) introductions: Vec<Declaration>,
    pub(in crate::weave) advice: Vec<Advice>,
}

#[derive(Debug, Clone)]
pub struct Advice {
    pub action: Action,
    pub pointcut: Pointcut,
    /// `ExtrudeMethod` elements.
    pub fragments: Vec<Element>,
    /// The `Execution` or `Pointcut` element.
    pub site: Element,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Inject(Place),
    Substitute,
    Delete,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    BeforeStart,
    AfterStart,
    BeforeEnd,
    AfterEnd,
}

/// For each kind of tag, the patterns of which one must fit.
#[derive(Debug, Clone)]
pub struct Selector(Vec<(&'static str, Vec<String>)>);

const ADVICE: [&str; 6] = [
    "Before",
    "After",
    "Around",
    "Inject",
    "Delete",
    "Substitute",
];
const SELECTORS: [&str; 4] = ["class", "style", "community", "town"];

fn is_enabled(element: &Element) -> Result<bool> {
    Ok(element.optional("enabled", Element::flag)?.unwrap_or(true))
}

impl Node {
    pub(super) fn read(element: &Element) -> Result<Self> {
        element.allow(
            &["type", "name", "version", "description", "drawn"],
            &["Stage", "Lod"],
        )?;
        element.optional("drawn", Element::flag)?;
        let class = element.text("type")?.to_owned();
        Ok(Self {
            name: element
                .optional("name", super::identifier)?
                .unwrap_or(&class)
                .to_owned(),
            class,
            stages: Stage::read_all(element)?,
            rule_sets: element
                .named("Lod")
                .map(RuleSet::read)
                .collect::<Result<_>>()?,
            site: bare(element),
        })
    }

    pub(in crate::weave) fn bare(class: &Class) -> Self {
        let (name, site) = (class.name.clone(), class.site.clone());
        Self {
            class: name.clone(),
            name,
            stages: Vec::new(),
            rule_sets: Vec::new(),
            site,
        }
    }
}

impl Aspect {
    pub(in crate::weave) fn origin_of(&self, stage: &Stage) -> String {
        format!("stage {} of the aspect {}", stage.title, self.name)
    }

    pub(super) fn read(element: &Element) -> Result<Self> {
        element.allow_attributes(&[&["name", "version", "description", "enabled"], &SELECTORS])?;
        element.allow_children(&["Stage"])?;
        Ok(Self {
            name: element.get("name").map_or_else(
                || format!("{}:{}", element.file, element.line),
                str::to_owned,
            ),
            enabled: is_enabled(element)?,
            selector: Selector::read(element),
            stages: Stage::read_all(element)?,
            site: bare(element),
        })
    }
}

impl RuleSet {
    pub(super) fn read(element: &Element) -> Result<Self> {
        element.allow(&["level", "class"], &["Substitute", "Delete"])?;
        let level = match element.text("level")?.trim() {
            "physics" => Level::Physics,
            number => match number.parse() {
                Ok(level @ 1..=limits::COARSEST_LEVEL) => Level::Detail(level),
                _ => {
                    let allowed =
                        format!("must be from 1 to {}, or `physics`", limits::COARSEST_LEVEL);
                    return Err(element.wrong_value("level", allowed));
                }
            },
        };
        Ok(Self {
            level,
            selector: Selector::read(element),
            rules: Advice::read_all(element)?,
        })
    }
}

impl Stage {
    fn read_all(parent: &Element) -> Result<Vec<Self>> {
        let read = |(index, element): (usize, &Element)| {
            element.allow(
                &["name", "enabled", "optional"],
                &[&ADVICE[..], &["Introduction"]].concat(),
            )?;
            let mut introductions = Vec::new();
            for introduction in element.named("Introduction") {
                // The paper writes `mode` and `modifier`. Only properties can be introduced, and all are public.
                introduction.allow(&["mode", "modifier"], &["Property"])?;
                introduction.optional("mode", |element, mode| {
                    element.choice(mode, &[("Property", ())])
                })?;
                introductions.extend(Declaration::read_all(introduction, "Property")?);
            }
            let title = element
                .get("name")
                .map_or_else(|| (index + 1).to_string(), str::to_owned);
            let is_optional = element
                .optional("optional", Element::flag)?
                .unwrap_or(false);
            Ok(Self {
                title,
                is_optional,
                enabled: is_enabled(element)?,
                introductions,
                advice: Advice::read_all(element)?,
            })
        };
        parent.named("Stage").enumerate().map(read).collect()
    }
}

impl Advice {
    /// Leaves out what is switched off.
    fn read_all(parent: &Element) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for element in parent
            .elements()
            .filter(|element| ADVICE.contains(&element.name.as_str()))
        {
            let action = Self::read_action(element)?;
            element.allow_children(&["Execution", "Pointcut"])?;
            if element.elements().next().is_none() {
                return Err(element.error(format!(
                    "<{}> needs an <Execution> or a <Pointcut>",
                    element.name
                )));
            }
            let advice = element
                .elements()
                .map(|target| Self::read(action, target))
                .collect::<Result<Vec<_>>>()?;
            if is_enabled(element)? {
                all.extend(advice);
            }
        }
        Ok(all)
    }

    fn read_action(element: &Element) -> Result<Action> {
        use {Action::Inject, Place::*};
        let (action, attribute) = match element.name.as_str() {
            "Before" => (Inject(AfterStart), "enabled"),
            "After" => (Inject(BeforeEnd), "enabled"),
            "Delete" => (Action::Delete, "enabled"),
            "Substitute" => (Action::Substitute, "enabled"),
            "Around" => {
                let ways = [
                    ("before", Inject(BeforeEnd)),
                    ("after", Inject(AfterStart)),
                    ("none", Action::Substitute),
                ];
                (element.choice("original", &ways)?, "original")
            }
            _ => {
                let places = [
                    ("BeforeStart", BeforeStart),
                    ("AfterStart", AfterStart),
                    ("BeforeEnd", BeforeEnd),
                    ("AfterEnd", AfterEnd),
                ];
                (Inject(element.choice("at", &places)?), "at")
            }
        };
        element
            .allow_attributes(&[&["enabled", attribute]])
            .map(|()| action)
    }

    fn read(action: Action, target: &Element) -> Result<Self> {
        let attribute = if target.name == "Execution" {
            "methodName"
        } else {
            "expression"
        };
        target.allow(
            &[attribute],
            if action == Action::Delete {
                &[]
            } else {
                &["Source", "ExtrudeMethod"]
            },
        )?;
        let pointcut = match (attribute, target.text(attribute)?) {
            ("methodName", name) => Pointcut::of_method(name),
            (_, text) => Pointcut::parse(text).map_err(|fault| target.error(fault))?,
        };
        let mut fragments = Vec::new();
        for child in target.elements() {
            if child.name == "Source" {
                child.allow(&[], &["ExtrudeMethod"])?;
                fragments.extend(child.elements().cloned());
            } else {
                fragments.push(child.clone());
            }
        }
        if fragments.is_empty() && action != Action::Delete {
            return Err(target.error(format!(
                "<{}> needs an <ExtrudeMethod> to weave in",
                target.name
            )));
        }
        Ok(Self {
            action,
            pointcut,
            fragments,
            site: bare(target),
        })
    }
}

impl Selector {
    fn read(element: &Element) -> Self {
        let patterns = |list: &str| {
            list.split(',')
                .map(|pattern| pattern.trim().to_owned())
                .collect()
        };
        Self(
            SELECTORS
                .into_iter()
                .filter_map(|kind| Some((kind, patterns(element.get(kind)?))))
                .collect(),
        )
    }

    pub fn selects(&self, node: &Node, tags: Tags<'_>) -> bool {
        let own = [
            ("class", node.name.as_str()),
            ("class", node.class.as_str()),
        ];
        self.0.iter().all(|(kind, patterns)| {
            let mut values = own.iter().chain(tags).filter(|(tag, _)| tag == kind);
            values.any(|(_, value)| patterns.iter().any(|pattern| glob_matches(pattern, value)))
        })
    }

    pub fn names_class(&self, name: &str) -> bool {
        self.0.iter().any(|(kind, patterns)| {
            *kind == "class" && patterns.iter().any(|pattern| pattern == name)
        })
    }

    pub fn selects_class(&self, node: &Node) -> bool {
        Self(
            self.0
                .iter()
                .filter(|(kind, _)| *kind == "class")
                .cloned()
                .collect(),
        )
        .selects(node, &[])
    }
}
