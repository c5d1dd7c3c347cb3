//! Converts advice between XML and the form that the editor shows.
//!
//! Advice is a patch to a generator. Its pointcut selects scopes (named groups of statements), and
//! it either deletes them or inserts a fragment (a method of some class) there.

use super::Address;
use serde::{Deserialize, Serialize};
use worldloom_runtime::weave::is_variable_name;
use worldloom_runtime::xml::{Child, Element};

/// What advice does at the scopes that its pointcut selects.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AdviceKind {
    /// Adds the fragment inside the scope, at its end.
    AtEnd,
    /// Adds the fragment inside the scope, at its start.
    AtStart,
    /// Adds the fragment just before the scope.
    Before,
    /// Adds the fragment just after the scope.
    After,
    /// Replaces the scope's contents with the fragment.
    Substitute,
    Delete,
}

impl AdviceKind {
    /// Reads an element's verb, or returns `None` if the element is not advice.
    fn of(advice: &Element) -> Option<Self> {
        let position = advice.get("at").or(advice.get("original"));
        // The XML names differ from the verbs: `<After>` and `<Before>` add inside the scope, and
        // only `<Inject>` adds beside it. `original` says where the scope's own code goes relative
        // to the fragment, so `original="before"` puts the fragment at the end.
        match (advice.name.as_str(), position) {
            ("After", _) | (_, Some("BeforeEnd" | "before")) => Some(Self::AtEnd),
            ("Before", _) | (_, Some("AfterStart" | "after")) => Some(Self::AtStart),
            (_, Some("BeforeStart")) => Some(Self::Before),
            (_, Some("AfterEnd")) => Some(Self::After),
            ("Substitute", _) | (_, Some("none")) => Some(Self::Substitute),
            ("Delete", _) => Some(Self::Delete),
            _ => None,
        }
    }

    /// Sets an element's name and attributes to express this verb, preserving `enabled`.
    fn write_into(self, advice: &mut Element) {
        let name = match self {
            Self::AtEnd => "After",
            Self::AtStart => "Before",
            Self::Before | Self::After => "Inject",
            Self::Substitute => "Substitute",
            Self::Delete => "Delete",
        };
        advice.name = name.into();
        advice
            .attributes
            .retain(|(attribute, _)| attribute == "enabled");
        match self {
            Self::Before => advice.set("at", "BeforeStart"),
            Self::After => advice.set("at", "AfterEnd"),
            _ => {}
        }
    }
}

/// The parts of a piece of advice that the editor shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AdviceForm {
    pub verb: AdviceKind,
    pub pointcut: String,
    /// The method to insert, as `Class.Method`.
    #[serde(default)]
    pub fragment: String,
    /// Pairs of a fragment's parameter and the variable or expression bound to it. An empty
    /// expression leaves the parameter at its default.
    #[serde(default)]
    pub bindings: Vec<(String, String)>,
}

impl AdviceForm {
    /// Reads the first target and the first fragment of an element, if it is advice.
    pub fn read(advice: &Element) -> Option<Self> {
        let verb = AdviceKind::of(advice)?;
        let target = advice.elements().next()?;
        let pointcut = match target.get("methodName") {
            Some(".ctor") => "ClassScope(*).ConsScope".to_owned(),
            Some(method) => format!("ClassScope(*).MethodScope({method})"),
            None => target.get("expression")?.to_owned(),
        };

        let mut form = Self {
            verb,
            pointcut,
            fragment: String::new(),
            bindings: Vec::new(),
        };
        let fragment_holder = target.named("Source").next().unwrap_or(target);
        if let Some(fragment) = fragment_holder.named("ExtrudeMethod").next() {
            form.fragment = method_name(fragment.get("method").unwrap_or_default());
            form.bindings = fragment.elements().filter_map(binding_of).collect();
        }
        Some(form)
    }

    /// Reads all the advice in a stage (advice that is applied together). `address` locates the
    /// stage's element in its file, and each result comes with its own address.
    pub fn all_in(address: &Address, stage: &Element) -> Vec<(Address, Self)> {
        stage
            .elements()
            .enumerate()
            .filter_map(|(index, advice)| Some((address.child(index), Self::read(advice)?)))
            .collect()
    }

    /// Writes the form into an element. Anything that the form does not show, such as comments,
    /// frames and further fragments, is preserved.
    pub(super) fn write_into(&self, advice: &mut Element) {
        let old = Self::read(advice);
        if old.as_ref().is_none_or(|old| old.verb != self.verb) {
            self.verb.write_into(advice);
        }
        if self.verb == AdviceKind::Delete {
            for target in advice.elements_mut() {
                target
                    .children
                    .retain(|child| !matches!(child, Child::Element(_)));
            }
        }

        let Some(target) = find_or_add_child(advice, &["Pointcut", "Execution"]) else {
            return;
        };
        if old.is_none_or(|old| old.pointcut != self.pointcut) {
            target.name = "Pointcut".into();
            target.attributes = vec![("expression".into(), self.pointcut.trim().into())];
        }
        if self.verb != AdviceKind::Delete
            && let Some(fragment) = find_or_add_fragment(target)
        {
            self.write_fragment(fragment);
        }
    }

    fn write_fragment(&self, fragment: &mut Element) {
        fragment.set("method", &self.fragment);
        fragment
            .retain(|mapping| binding_of(mapping).is_some_and(|old| self.bindings.contains(&old)));

        for binding in &self.bindings {
            let (parameter, bound) = binding;
            let is_written = fragment
                .elements()
                .filter_map(binding_of)
                .any(|old| old == *binding);
            if !is_written && !bound.trim().is_empty() {
                fragment.push(parameter_mapping(parameter, bound.trim()));
            }
        }
    }
}

/// Normalises a fragment's method to `Class.Method`. A constructor may be written as a pointcut.
fn method_name(written: &str) -> String {
    let rest = written.strip_prefix("ClassScope(");
    match rest.and_then(|rest| rest.strip_suffix(").ConsScope")) {
        Some(class) => format!("{class}..ctor"),
        None => written.into(),
    }
}

/// Returns the parameter that a `ParameterMapping` binds, and the variable or expression bound to
/// it.
fn binding_of(mapping: &Element) -> Option<(String, String)> {
    let variable = || mapping.named("Var").next()?.get("name");
    let bound = mapping.get("value").or_else(variable)?;
    Some((mapping.get("name")?.to_owned(), bound.to_owned()))
}

/// Builds a `ParameterMapping`. A bare variable is shared with the fragment, and any other
/// expression is passed by value.
fn parameter_mapping(parameter: &str, bound: &str) -> Element {
    let mapping = Element::new("ParameterMapping").with("name", parameter);
    if is_variable_name(bound) {
        mapping.with_child(Element::new("Var").with("name", bound))
    } else {
        mapping.with("value", bound)
    }
}

/// Finds or adds a target's first `ExtrudeMethod`, which is inside its `Source` if it has one.
fn find_or_add_fragment(target: &mut Element) -> Option<&mut Element> {
    let has_source = target.named("Source").next().is_some();
    let holder = if has_source {
        find_or_add_child(target, &["Source"])?
    } else {
        target
    };
    find_or_add_child(holder, &["ExtrudeMethod"])
}

/// Finds the first child with any of `names`, or else adds a child with the first of them.
fn find_or_add_child<'a>(parent: &'a mut Element, names: &[&str]) -> Option<&'a mut Element> {
    let has_name = |child: &Element| names.contains(&child.name.as_str());
    if !parent.elements().any(has_name) {
        parent.push(Element::new(names[0]));
    }
    parent.elements_mut().find(|child| has_name(child))
}
