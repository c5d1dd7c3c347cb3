//! Parses advice, the aspect-oriented term for one edit to a generator's code. Advice inserts,
//! replaces or deletes code at each scope that its pointcut (a path pattern) matches. New code
//! comes from fragments: methods that are inlined at the match.

use super::element::{read_enabled, without_children};
use crate::error::Result;
use crate::weave::pointcut::Pointcut;
use crate::xml::Element;

/// The elements that hold advice.
pub const ADVICE_ELEMENTS: [&str; 6] = [
    "Before",
    "After",
    "Around",
    "Inject",
    "Delete",
    "Substitute",
];

/// The action for each value of `<Around original="…">`. The value says when the original body
/// runs, relative to the new code.
const AROUND_ACTIONS: [(&str, Action); 3] = [
    ("before", Action::Inject(InjectionPoint::BeforeEnd)),
    ("after", Action::Inject(InjectionPoint::AfterStart)),
    ("none", Action::Substitute),
];

/// The values of `<Inject at="…">`.
const INJECTION_POINTS: [(&str, InjectionPoint); 4] = [
    ("BeforeStart", InjectionPoint::BeforeStart),
    ("AfterStart", InjectionPoint::AfterStart),
    ("BeforeEnd", InjectionPoint::BeforeEnd),
    ("AfterEnd", InjectionPoint::AfterEnd),
];

/// One edit: what to do, where to do it, and the code to insert.
#[derive(Debug, Clone)]
pub struct Advice {
    pub action: Action,
    pub pointcut: Pointcut,
    /// The `ExtrudeMethod` elements that name the methods to inline. A deletion has none.
    pub fragments: Vec<Element>,
    /// The `Execution` or `Pointcut` element without its children, for error messages.
    pub site: Element,
}

/// What advice does to a match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// Adds the fragments.
    Inject(InjectionPoint),
    /// Replaces the match with the fragments.
    Substitute,
    Delete,
}

/// Where injected code goes, relative to the matched scope.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum InjectionPoint {
    /// Outside the scope, just before it.
    BeforeStart,
    /// Inside the scope, before its body.
    AfterStart,
    /// Inside the scope, after its body.
    BeforeEnd,
    /// Outside the scope, just after it.
    AfterEnd,
}

impl Advice {
    /// Reads the advice in a `<Stage>` (a group of edits) or a `<Lod>` (the edits for one level of
    /// detail). Disabled advice is validated, but not returned.
    pub(super) fn read_all(parent: &Element) -> Result<Vec<Self>> {
        let mut enabled_advice = Vec::new();
        for element in parent.elements() {
            if !ADVICE_ELEMENTS.contains(&element.name.as_str()) {
                continue;
            }
            let advice = Self::read_targets(element)?;
            if read_enabled(element)? {
                enabled_advice.extend(advice);
            }
        }
        Ok(enabled_advice)
    }

    /// Reads an element such as `Before`, which gives one piece of advice for each `Execution` or
    /// `Pointcut` inside it.
    fn read_targets(element: &Element) -> Result<Vec<Self>> {
        let action = read_action(element)?;
        element.allow_children(&["Execution", "Pointcut"])?;
        if element.elements().next().is_none() {
            let message = format!("<{}> needs an <Execution> or a <Pointcut>", element.name);
            return Err(element.error(message));
        }
        element
            .elements()
            .map(|target| Self::read(action, target))
            .collect()
    }

    fn read(action: Action, target: &Element) -> Result<Self> {
        let takes_fragments = action != Action::Delete;
        let allowed_children: &[&str] = if takes_fragments {
            &["Source", "ExtrudeMethod"]
        } else {
            &[]
        };

        let pointcut = if target.name == "Execution" {
            target.reject_unknown(&["methodName"], allowed_children)?;
            Pointcut::of_method(target.text("methodName")?)
        } else {
            target.reject_unknown(&["expression"], allowed_children)?;
            Pointcut::parse(target.text("expression")?).map_err(|error| target.error(error))?
        };

        let fragments = read_fragments(target)?;
        if takes_fragments && fragments.is_empty() {
            let message = format!("<{}> needs an <ExtrudeMethod> to insert", target.name);
            return Err(target.error(message));
        }
        Ok(Self {
            action,
            pointcut,
            fragments,
            site: without_children(target),
        })
    }
}

fn read_action(element: &Element) -> Result<Action> {
    let action = match element.name.as_str() {
        // `Before` and `After` are relative to the scope's body, so both insert inside the scope.
        "Before" => Action::Inject(InjectionPoint::AfterStart),
        "After" => Action::Inject(InjectionPoint::BeforeEnd),
        "Delete" => Action::Delete,
        "Substitute" => Action::Substitute,
        "Around" => element.choice("original", &AROUND_ACTIONS)?,
        _ => Action::Inject(element.choice("at", &INJECTION_POINTS)?),
    };

    let own_attributes: &[&str] = match element.name.as_str() {
        "Around" => &["original"],
        "Inject" => &["at"],
        _ => &[],
    };
    element.allow_attributes(&[&["enabled"], own_attributes])?;
    Ok(action)
}

/// Returns a target's `ExtrudeMethod` elements, which may be wrapped in a `Source` element.
fn read_fragments(target: &Element) -> Result<Vec<Element>> {
    let mut fragments = Vec::new();
    for child in target.elements() {
        if child.name == "Source" {
            child.reject_unknown(&[], &["ExtrudeMethod"])?;
            fragments.extend(child.elements().cloned());
        } else {
            fragments.push(child.clone());
        }
    }
    Ok(fragments)
}
