//! A generator as a tree of statements, with every fragment inlined and every name resolved.

use super::language::{Expression, Type, VariableId};
use super::run::{FrameChange, Looping, Shape};
use std::sync::Arc;

/// Names a scope or a loop for as long as it lives. Weaving gives new code new ids and never renumbers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Default)]
pub struct ScopeId(pub u32);

/// A class with its stages, and perhaps aspects and LOD rules, woven in.
#[derive(Debug, Clone)]
pub struct Woven {
    pub name: String,
    pub class: String,
    pub(super) symbols: Symbols,
    /// The constructor and the methods, in the order of the class. Only the constructor and `BuildMesh` are run.
    pub(super) methods: Vec<Statement>,
}

pub const CONSTRUCTOR: &str = ".ctor";
pub const BUILD_METHOD: &str = "BuildMesh";

#[derive(Debug, Clone, Default)]
pub struct Symbols {
    pub variables: Vec<Type>,
    /// Each comes after those that its default reads.
    pub members: Vec<Member>,
    pub last_scope: u32,
    pub statement_count: usize,
}

/// A property of the woven class.
#[derive(Debug, Clone)]
pub struct Member {
    pub name: String,
    pub of_type: Type,
    pub range: Option<(f32, f32)>,
    pub unit: String,
    pub description: String,
    pub(super) variable: VariableId,
    pub(super) default: Expression,
}

/// A name that code at some place can use.
#[derive(Debug, Clone)]
pub struct Binding {
    pub name: Arc<str>,
    pub variable: VariableId,
    pub is_argument: bool,
}

#[derive(Debug, Clone)]
pub enum Statement {
    Let(Binding, Expression),
    Set(VariableId, Expression),
    Append(VariableId, Expression),
    If {
        condition: Expression,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    Frame {
        changes: Vec<Change>,
        body: Vec<Statement>,
    },
    Loop(Box<Loop>),
    Scope(Box<Scope>),
    /// With the arguments that [`Shape`] lists.
    Draw(Shape, Vec<Expression>),
}

#[derive(Debug, Clone)]
pub struct Change {
    pub kind: FrameChange,
    pub arguments: Vec<Expression>,
}

#[derive(Debug, Clone)]
pub struct Loop {
    pub id: ScopeId,
    pub kind: Looping,
    pub number: Expression,
    pub path: Expression,
    pub index: Binding,
    pub count: Binding,
    pub body: Vec<Statement>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Class,
    Constructor,
    Method,
    /// A `Scope` element, or an inlined fragment.
    Named,
    /// An inlined call of one of the class's own methods, which is found both by its name and as a method.
    OwnCall,
}

/// Its condition, frame and arguments belong to the place and not to the body, so they outlive a substitution.
#[derive(Debug, Clone)]
pub struct Scope {
    pub id: ScopeId,
    pub name: Arc<str>,
    pub kind: ScopeKind,
    /// The class, stage, aspect or rule that put it there.
    pub origin: Arc<str>,
    pub condition: Option<Expression>,
    pub changes: Vec<Change>,
    pub arguments: Vec<Binding>,
    /// Gives the arguments their values.
    pub entry: Vec<Statement>,
    pub body: Vec<Statement>,
}

impl Symbols {
    pub fn new_variable(&mut self, of_type: Type) -> VariableId {
        self.variables.push(of_type);
        VariableId(self.variables.len() - 1)
    }

    pub fn new_scope_id(&mut self) -> ScopeId {
        self.last_scope += 1;
        ScopeId(self.last_scope)
    }

    pub fn member(&self, name: &str) -> Option<&Member> {
        self.members.iter().find(|member| member.name == name)
    }
}

impl Woven {
    pub fn members(&self) -> &[Member] {
        &self.symbols.members
    }

    /// The constructor, then `BuildMesh`.
    pub(super) fn entry_points(&self) -> impl Iterator<Item = &Statement> {
        [CONSTRUCTOR, BUILD_METHOD].into_iter().filter_map(|name| {
            self.methods
                .iter()
                .find(|method| matches!(method, Statement::Scope(scope) if &*scope.name == name))
        })
    }
}

impl Statement {
    pub fn id(&self) -> Option<ScopeId> {
        match self {
            Self::Scope(scope) => Some(scope.id),
            Self::Loop(looped) => Some(looped.id),
            _ => None,
        }
    }

    /// The lists of statements directly inside this one, in order.
    pub fn bodies(&self) -> impl DoubleEndedIterator<Item = &Vec<Self>> {
        let bodies = match self {
            Self::If {
                then, otherwise, ..
            } => [Some(then), Some(otherwise)],
            Self::Frame { body, .. } => [Some(body), None],
            Self::Loop(looped) => [Some(&looped.body), None],
            Self::Scope(scope) => [Some(&scope.entry), Some(&scope.body)],
            _ => [None, None],
        };
        bodies.into_iter().flatten()
    }

    pub fn bodies_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut Vec<Self>> {
        let bodies = match self {
            Self::If {
                then, otherwise, ..
            } => [Some(then), Some(otherwise)],
            Self::Frame { body, .. } => [Some(body), None],
            Self::Loop(looped) => [Some(&mut looped.body), None],
            Self::Scope(scope) => [Some(&mut scope.entry), Some(&mut scope.body)],
            _ => [None, None],
        };
        bodies.into_iter().flatten()
    }

    /// Visits this statement's own expressions, and not those of its bodies.
    pub fn each_expression(&mut self, mut visit: impl FnMut(&mut Expression)) {
        fn arguments(changes: &mut [Change]) -> impl Iterator<Item = &mut Expression> {
            changes.iter_mut().flat_map(|change| &mut change.arguments)
        }
        match self {
            Self::Let(_, value) | Self::Set(_, value) | Self::Append(_, value) => visit(value),
            Self::If { condition, .. } => visit(condition),
            Self::Frame { changes, .. } => arguments(changes).for_each(visit),
            Self::Loop(looped) => [&mut looped.number, &mut looped.path]
                .into_iter()
                .for_each(visit),
            Self::Scope(scope) => scope
                .condition
                .iter_mut()
                .chain(arguments(&mut scope.changes))
                .for_each(visit),
            Self::Draw(_, arguments) => arguments.iter_mut().for_each(visit),
        }
    }
}
