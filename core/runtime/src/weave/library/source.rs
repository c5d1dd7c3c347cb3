//! A method's body as a tree of statements, whose expressions are parsed but not yet checked. Each
//! inlining binds the names afresh.
//!
//! A tree is read from XML once. A style or a kit builds one directly, and writes it as XML.

use super::element::without_children;
use super::grammar::{GRAMMAR, PLACEMENT_FORMULAS, PLACEMENT_WORDS, Rule, StatementKind};
use crate::error::{Result, suggest};
use crate::weave::language::{Syntax, parse_expression};
use crate::xml::Element;

/// What a call is named in advice.
const ADVICE_CALL: &str = "ExtrudeMethod";

/// One statement, as it is written.
#[derive(Debug, Clone)]
pub struct SourceStatement {
    pub(in crate::weave) rule: &'static Rule,
    /// The attributes that hold expressions.
    formulas: Vec<(&'static str, Syntax)>,
    pub(in crate::weave) body: Vec<SourceStatement>,
    /// The element without its children. It has the attributes that are words, and the file and the
    /// line for errors.
    pub(in crate::weave) site: Element,
}

/// Parses an attribute that holds an expression.
pub fn read_formula(element: &Element, attribute: &str) -> Result<Syntax> {
    parse_expression(element.text(attribute)?)
        .map_err(|cause| element.wrong_value(attribute, format!("is wrong: {cause}")))
}

impl SourceStatement {
    /// Reads a statement of a method's body.
    pub(in crate::weave) fn read(element: &Element) -> Result<Self> {
        let name = &element.name;
        let Some(rule) = Rule::named(name).filter(|rule| !rule.is_part) else {
            let known = GRAMMAR
                .iter()
                .filter(|rule| !rule.is_part)
                .map(|rule| rule.name);
            return Err(element.error(format!(
                "<{name}> is not a statement{}",
                suggest(name, known)
            )));
        };
        Self::read_as(rule, element)
    }

    /// Reads the `ExtrudeMethod` of a piece of advice, which is a call.
    pub(in crate::weave) fn read_fragment(element: &Element) -> Result<Self> {
        Self::read_as(rule_of(StatementKind::Call), element)
    }

    fn read_as(rule: &'static Rule, element: &Element) -> Result<Self> {
        let mut formula_names = Vec::from_iter(rule.arguments.iter().map(|argument| argument.name));
        let mut placement_words: &[&str] = &[];
        if rule.is_placed {
            formula_names.extend(PLACEMENT_FORMULAS);
            placement_words = PLACEMENT_WORDS;
        }
        element.allow_attributes(&[rule.words, &formula_names, placement_words])?;
        if !rule.holds_statements {
            element.allow_children(rule.parts)?;
        }

        let mut formulas = Vec::new();
        for name in formula_names
            .into_iter()
            .filter(|name| element.get(name).is_some())
        {
            formulas.push((name, read_formula(element, name)?));
        }
        let mut body = Vec::new();
        for child in element.elements() {
            body.push(match Rule::named(&child.name) {
                Some(part) if rule.parts.contains(&part.name) => Self::read_as(part, child)?,
                _ => Self::read(child)?,
            });
        }
        Ok(Self {
            rule,
            formulas,
            body,
            site: without_children(element),
        })
    }

    pub(in crate::weave) fn kind(&self) -> StatementKind {
        self.rule.kind
    }

    pub(in crate::weave) fn formula(&self, attribute: &str) -> Option<&Syntax> {
        self.formulas
            .iter()
            .find(|(name, _)| *name == attribute)
            .map(|(_, syntax)| syntax)
    }

    /// Returns the one child of a kind, such as an `If`'s `Else`. Two are an error.
    pub(in crate::weave) fn optional_part(&self, kind: StatementKind) -> Result<Option<&Self>> {
        let mut parts = self.body.iter().filter(|child| child.kind() == kind);
        let first = parts.next();
        match parts.next() {
            Some(second) => Err(second.site.error(format!(
                "<{}> may hold only one <{}>",
                self.site.name, second.site.name
            ))),
            None => Ok(first),
        }
    }
}

fn rule_of(kind: StatementKind) -> &'static Rule {
    GRAMMAR
        .iter()
        .find(|rule| rule.kind == kind)
        .unwrap_or(&GRAMMAR[0])
}

/// Building a tree.
impl SourceStatement {
    fn new(kind: StatementKind, word: &str, value: &str) -> Self {
        let rule = rule_of(kind);
        Self {
            rule,
            formulas: Vec::new(),
            body: Vec::new(),
            site: Element::new(rule.name).with(word, value),
        }
    }

    pub fn scope(name: &str) -> Self {
        Self::new(StatementKind::Scope, "name", name)
    }

    pub fn call(method: &str) -> Self {
        Self::new(StatementKind::Call, "method", method)
    }

    /// Returns the call that a piece of advice inserts.
    pub fn fragment(method: &str) -> Self {
        let mut call = Self::call(method);
        call.site.name = ADVICE_CALL.into();
        call
    }

    pub fn mesh(file: &str) -> Self {
        Self::new(StatementKind::Mesh, "file", file)
    }

    /// Returns a loop over slices of the frame's width.
    pub fn repeat_across(every: Syntax) -> Self {
        Self::new(StatementKind::Repeat, "axis", "x").with("every", every)
    }

    pub fn segments(path: Syntax) -> Self {
        Self::new(StatementKind::Segments, "path", "").with("path", path)
    }

    /// Sets an attribute to an expression.
    #[must_use]
    pub fn with(mut self, attribute: &'static str, formula: Syntax) -> Self {
        self.site.set(attribute, &formula);
        self.formulas.retain(|(name, _)| *name != attribute);
        self.formulas.push((attribute, formula));
        self
    }

    /// Makes both ends of the frame lie on the land.
    #[must_use]
    pub fn following_ground(mut self) -> Self {
        self.site.set("ground", "follow");
        self
    }

    #[must_use]
    pub fn holding(mut self, child: Self) -> Self {
        self.body.push(child);
        self
    }

    /// Reports the statement's errors at another element's file and line.
    #[must_use]
    pub fn located_at(mut self, origin: &Element) -> Self {
        self.site.file = origin.file.clone();
        self.site.line = origin.line;
        self
    }

    pub fn to_element(&self) -> Element {
        self.site
            .clone()
            .with_children(self.body.iter().map(Self::to_element))
    }
}
