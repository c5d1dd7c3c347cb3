//! One piece of advice, as a form to fill in.

use super::Address;
use worldloom_runtime::xml::{Child, Element};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    AtEnd,
    AtStart,
    Before,
    After,
    Substitute,
    Delete,
}

impl Verb {
    /// With its element, and that element's `at`.
    const SPELLINGS: [(Self, &str, Option<&str>); 6] = [
        (Self::AtEnd, "After", None),
        (Self::AtStart, "Before", None),
        (Self::Before, "Inject", Some("BeforeStart")),
        (Self::After, "Inject", Some("AfterEnd")),
        (Self::Substitute, "Substitute", None),
        (Self::Delete, "Delete", None),
    ];

    fn of(advice: &Element) -> Option<Self> {
        Some(
            match (
                advice.name.as_str(),
                advice.get("at").or(advice.get("original")),
            ) {
                ("After", _) | (_, Some("BeforeEnd" | "before")) => Self::AtEnd,
                ("Before", _) | (_, Some("AfterStart" | "after")) => Self::AtStart,
                (_, Some("BeforeStart")) => Self::Before,
                (_, Some("AfterEnd")) => Self::After,
                ("Substitute", _) | (_, Some("none")) => Self::Substitute,
                ("Delete", _) => Self::Delete,
                _ => return None,
            },
        )
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Draft {
    pub verb: Verb,
    pub pointcut: String,
    /// `Class.Method`.
    pub fragment: String,
    /// A parameter, and the variable or expression that it is bound to. An empty one keeps its default.
    pub bindings: Vec<(String, String)>,
}

fn first_fragment(target: &Element) -> Option<&Element> {
    target
        .named("Source")
        .next()
        .unwrap_or(target)
        .named("ExtrudeMethod")
        .next()
}

fn binding_of(mapping: &Element) -> Option<(String, String)> {
    let bound = mapping
        .get("value")
        .or_else(|| mapping.named("Var").next()?.get("name"))?;
    Some((mapping.get("name")?.to_owned(), bound.to_owned()))
}

/// The first child of some names, which is added if there is none.
fn child_mut<'a>(parent: &'a mut Element, names: &[&str]) -> Option<&'a mut Element> {
    if !parent
        .elements()
        .any(|child| names.contains(&child.name.as_str()))
    {
        parent.push(Element::new(names[0]));
    }
    parent
        .elements_mut()
        .find(|child| names.contains(&child.name.as_str()))
}

impl Draft {
    /// Reads the first target and the first fragment of an element, if it is advice.
    pub fn read(advice: &Element) -> Option<Self> {
        let (verb, target) = (Verb::of(advice)?, advice.elements().next()?);
        let pointcut = match target.get("methodName") {
            Some(".ctor") => "ClassScope(*).ConsScope".to_owned(),
            Some(method) => format!("ClassScope(*).MethodScope({method})"),
            None => target.get("expression")?.to_owned(),
        };
        let fragment = first_fragment(target);
        let method = fragment
            .and_then(|fragment| fragment.get("method"))
            .unwrap_or_default();
        let method = method
            .strip_prefix("ClassScope(")
            .and_then(|rest| rest.strip_suffix(").ConsScope"))
            .map_or(method.to_owned(), |class| format!("{class}..ctor"));
        Some(Self {
            verb,
            pointcut,
            fragment: method,
            bindings: fragment
                .into_iter()
                .flat_map(Element::elements)
                .filter_map(binding_of)
                .collect(),
        })
    }

    /// The advice in a stage, with its addresses.
    pub fn all_in(address: &Address, stage: &Element) -> Vec<(Address, Self)> {
        stage
            .elements()
            .enumerate()
            .filter_map(|(index, advice)| Some((address.child(index), Self::read(advice)?)))
            .collect()
    }

    /// Changes only what the form shows, so comments, frames and further fragments stay as they were written.
    pub(super) fn write_into(&self, advice: &mut Element) -> Option<()> {
        let old = Self::read(advice);
        if old.as_ref().is_none_or(|old| old.verb != self.verb) {
            let (_, name, at) = Verb::SPELLINGS[self.verb as usize];
            advice.name = name.into();
            advice.attributes.retain(|(name, _)| name == "enabled");
            at.inspect(|at| advice.set("at", at));
        }
        if self.verb == Verb::Delete {
            advice.elements_mut().for_each(|target| {
                target
                    .children
                    .retain(|child| !matches!(child, Child::Element(_)))
            });
        }
        let target = child_mut(advice, &["Pointcut", "Execution"])?;
        if old.is_none_or(|old| old.pointcut != self.pointcut) {
            (target.name, target.attributes) = (
                "Pointcut".into(),
                vec![("expression".into(), self.pointcut.trim().into())],
            );
        }
        if self.verb == Verb::Delete {
            return Some(());
        }
        let holder = if target.named("Source").next().is_some() {
            child_mut(target, &["Source"])?
        } else {
            target
        };
        let fragment = child_mut(holder, &["ExtrudeMethod"])?;
        fragment.set("method", &self.fragment);
        fragment.children.retain(|child| match child {
            Child::Element(mapping) => {
                binding_of(mapping).is_some_and(|binding| self.bindings.contains(&binding))
            }
            _ => true,
        });
        for binding in self
            .bindings
            .iter()
            .filter(|(_, bound)| !bound.trim().is_empty())
        {
            if !fragment
                .elements()
                .any(|mapping| binding_of(mapping).as_ref() == Some(binding))
            {
                fragment.push(mapping(&binding.0, binding.1.trim()));
            }
        }
        Some(())
    }
}

/// A bare variable is shared with the fragment; anything else is a value.
fn mapping(parameter: &str, bound: &str) -> Element {
    let mapping = Element::new("ParameterMapping").with("name", parameter);
    let var = Element::new("Var").with("name", bound);
    if worldloom_runtime::weave::is_variable_name(bound) {
        mapping.with_child(var)
    } else {
        mapping.with("value", bound)
    }
}
