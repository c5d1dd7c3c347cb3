//! The state needed to lower (translate) a mesh generator's source to a statement tree: the symbols
//! so far, and the names in scope. It also enforces the limits on size and nesting, and detects
//! cycles.

use crate::error::Result;
use crate::weave::language::{Choice, Type, VariableId};
use crate::weave::library::{Class, Library};
use crate::weave::limits;
use crate::weave::program::{Binding, BindingKind, Scope, ScopeKind, Symbols};
use crate::xml::Element;
use std::sync::Arc;

/// The state of lowering one class, stage or LOD rule into a generator.
pub struct Lowering<'a> {
    pub(super) library: &'a Library,
    pub(super) symbols: &'a mut Symbols,
    /// The base class of the generator.
    pub(super) host_class: &'a str,
    /// Describes the class, stage or rule. Each new scope records it.
    origin: Arc<str>,
    /// The methods being inlined and the properties being added, outermost first, to find cycles.
    in_progress: Vec<String>,
    /// How many statements enclose the place being lowered.
    pub depth: usize,
}

/// The names that are in scope at one point in the code.
#[derive(Clone, Default)]
pub struct Environment<'a> {
    /// Arguments and locals, innermost last.
    pub bindings: Vec<Binding>,
    /// The class that the code was written in, whose properties are in scope. It is `None` for
    /// expressions written directly in a stage, which see all the generator's properties.
    pub(super) class: Option<&'a Class>,
    /// The properties of `class` that a call has mapped to other variables. If a name appears
    /// twice, the first entry wins.
    pub(super) mapped_properties: Vec<MappedProperty>,
}

/// A property that is an alias for one of the caller's variables.
#[derive(Clone)]
pub(super) struct MappedProperty {
    pub name: String,
    pub variable: VariableId,
}

impl<'a> Environment<'a> {
    /// Creates an environment in which only the properties of `class` are in scope.
    pub(super) fn of_class(class: &'a Class) -> Self {
        Self {
            class: Some(class),
            ..Self::default()
        }
    }

    /// Returns the bindings that code can refer to. Temporaries have empty names, and are skipped.
    pub(super) fn named_bindings(&self) -> impl DoubleEndedIterator<Item = &Binding> {
        self.bindings
            .iter()
            .filter(|binding| !binding.name.is_empty())
    }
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

    /// Describes a type for an error message, with the name of its record if it has one.
    pub(super) fn describe(&self, of_type: Type) -> String {
        let record = match of_type {
            Type::Record(id) | Type::Records(id) => self.library.record(id),
            _ => None,
        };
        match record {
            Some(record) => format!("{of_type} ({})", record.name),
            None => of_type.to_string(),
        }
    }

    /// Records that a variable holds the options of a choice, if `choice` is one.
    pub(super) fn note_choice(&mut self, variable: VariableId, choice: Option<Arc<Choice>>) {
        if let Some(choice) = choice {
            self.symbols.choices.insert(variable, choice);
        }
    }

    /// Makes a fresh variable, and a binding of `name` to it.
    pub(super) fn new_binding(&mut self, name: &str, of_type: Type, kind: BindingKind) -> Binding {
        Binding {
            name: name.into(),
            variable: self.symbols.new_variable(of_type),
            kind,
        }
    }

    /// Makes an empty scope with a fresh id.
    pub(super) fn new_scope(&mut self, name: &str, kind: ScopeKind) -> Scope {
        Scope {
            id: self.symbols.new_scope_id(),
            name: name.into(),
            kind,
            origin: self.origin.clone(),
            condition: None,
            changes: Vec::new(),
            arguments: Vec::new(),
            entry: Vec::new(),
            body: Vec::new(),
        }
    }

    /// Adds to the generator's statement count. Fails at `site` if the total exceeds the limit.
    pub(super) fn count_statements(&mut self, count: usize, site: &Element) -> Result<()> {
        self.symbols.statement_count += count;
        if self.symbols.statement_count > limits::STATEMENTS {
            let limit = limits::STATEMENTS;
            return Err(site.error(format!(
                "the woven generator exceeds the limit of {limit} statements"
            )));
        }
        Ok(())
    }

    /// Runs `work` one nesting level deeper. Fails at `site` if that exceeds the nesting limit.
    pub(super) fn nested<T>(
        &mut self,
        site: &Element,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.depth >= limits::NESTING {
            let limit = limits::NESTING;
            return Err(site.error(format!(
                "the woven generator is nested more than {limit} deep"
            )));
        }

        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    /// Runs `work`, which lowers the method or property `name`. Fails at `site` if `name` is
    /// already being lowered, which means that it depends on itself.
    pub(super) fn without_cycle<T>(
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
