//! XML to statements: resolves names, checks types, and inlines fragments.
//!
//! Every inlining makes fresh variables, and code that is already woven holds no names. So a fragment can neither
//! capture its host's locals nor be captured by them.

mod expression;
mod fragment;
mod frame;
mod member;
mod statement;

use super::language::{Type, VariableId};
use super::library::{Class, Library};
use super::limits;
use super::program::{Binding, Symbols};
use crate::error::Result;
use crate::xml::Element;
use std::sync::Arc;

pub struct Lowering<'a> {
    library: &'a Library,
    pub symbols: &'a mut Symbols,
    host_class: &'a str,
    origin: Arc<str>,
    /// The methods being inlined and the properties being introduced, outermost first, to find cycles.
    in_progress: Vec<String>,
    /// How many statements enclose the place being written.
    pub depth: usize,
}

/// The names that code at one place can use.
#[derive(Clone, Default)]
pub struct Environment<'a> {
    /// Arguments and locals, innermost last.
    pub bindings: Vec<Binding>,
    /// The class that the code was written in. A stage's own expressions have none, and see all the host's members.
    class: Option<&'a Class>,
    /// The properties of `class` that were mapped to something else.
    mapped: Vec<(String, VariableId)>,
}

impl<'a> Lowering<'a> {
    pub fn new(
        library: &'a Library,
        symbols: &'a mut Symbols,
        host_class: &'a str,
        origin: &str,
    ) -> Self {
        Self {
            library,
            symbols,
            host_class,
            origin: origin.into(),
            in_progress: Vec::new(),
            depth: 0,
        }
    }

    fn bind(&mut self, name: &str, of_type: Type, is_argument: bool) -> Binding {
        Binding {
            name: name.into(),
            variable: self.symbols.new_variable(of_type),
            is_argument,
        }
    }

    fn type_of(&self, variable: VariableId) -> Type {
        self.symbols.variables[variable.0]
    }

    fn spend(&mut self, statements: usize, site: &Element) -> Result<()> {
        self.symbols.statement_count += statements;
        if self.symbols.statement_count > limits::STATEMENTS {
            return Err(site.error(format!(
                "the woven generator passes the limit of {} statements",
                limits::STATEMENTS
            )));
        }
        Ok(())
    }

    fn nested<T>(
        &mut self,
        site: &Element,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.depth >= limits::NESTING {
            return Err(site.error(format!(
                "the woven generator is nested more than {} deep",
                limits::NESTING
            )));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Does `work` on behalf of `name`, unless that is what led here.
    fn without_cycle<T>(
        &mut self,
        name: String,
        site: &Element,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if let Some(start) = self.in_progress.iter().position(|other| *other == name) {
            let cycle = self.in_progress[start..].join(" -> ");
            return Err(site.error(format!("`{name}` includes itself: {cycle} -> {name}")));
        }
        self.in_progress.push(name);
        let result = self.nested(site, work);
        self.in_progress.pop();
        result
    }
}
