//! The syntax tree of a mesh generator after weaving, that is, after all edits to its code are
//! applied, every call is inlined and every name is resolved. `compile` turns it into bytecode.

use super::language::{BUILD_METHOD, CONSTRUCTOR, Choice, Expression, ScopeId, Type, VariableId};
use super::modelling::Step;
use super::run::LoopKind;
use super::shapes::{FrameChangeKind, Shape};
use crate::geometry::ValueRange;
use std::collections::HashMap;
use std::sync::Arc;

/// A generator's statement tree: its base class with all edits applied. The edits are its own
/// stages, the aspects (stages that many generators share) and the level of detail (LOD) rules.
#[derive(Debug, Clone)]
pub struct Woven {
    /// The generator's name.
    pub name: String,
    /// The name of its base class.
    pub class: String,
    pub(super) symbols: Symbols,
    /// A scope for the constructor and for each method, in the order of the class. Only the
    /// constructor and `BuildMesh` are run.
    pub(super) methods: Vec<Statement>,
}

impl Woven {
    /// Returns the generator's properties, including those that stages added.
    pub fn members(&self) -> &[WovenProperty] {
        &self.symbols.members
    }

    /// Returns the choice whose options a property holds, if it does.
    pub fn choice_of(&self, member: &WovenProperty) -> Option<&Choice> {
        self.symbols.choices.get(&member.variable).map(Arc::as_ref)
    }

    /// Returns the methods that run for an instance: the constructor, then `BuildMesh`.
    pub(super) fn entry_points(&self) -> impl Iterator<Item = &Statement> {
        [CONSTRUCTOR, BUILD_METHOD]
            .into_iter()
            .filter_map(|name| self.method(name))
    }

    fn method(&self, name: &str) -> Option<&Statement> {
        self.methods
            .iter()
            .find(|method| method.scope_name() == Some(name))
    }
}

/// The symbol table of one generator.
#[derive(Debug, Clone, Default)]
pub struct Symbols {
    /// The type of each variable, indexed by [`VariableId`].
    pub variables: Vec<Type>,
    /// The generator's properties. Each comes after the properties that its default reads.
    pub members: Vec<WovenProperty>,
    /// The choice whose options each of these variables holds.
    pub choices: HashMap<VariableId, Arc<Choice>>,
    /// The generator's size so far, which is checked against `limits::STATEMENTS`.
    pub statement_count: usize,
    last_scope_id: ScopeId,
}

impl Symbols {
    pub fn new_variable(&mut self, of_type: Type) -> VariableId {
        self.variables.push(of_type);
        VariableId(self.variables.len() - 1)
    }

    pub fn new_scope_id(&mut self) -> ScopeId {
        self.last_scope_id.0 += 1;
        self.last_scope_id
    }

    pub fn type_of(&self, variable: VariableId) -> Type {
        self.variables[variable.0]
    }

    pub fn member(&self, name: &str) -> Option<&WovenProperty> {
        self.members.iter().find(|member| member.name == name)
    }
}

/// A property of the generator, which each instance may set.
#[derive(Debug, Clone)]
pub struct WovenProperty {
    pub name: String,
    pub of_type: Type,
    /// The minimum and the maximum, if both are declared.
    pub range: Option<ValueRange>,
    pub unit: String,
    pub description: String,
    pub(super) variable: VariableId,
    pub(super) default: Expression,
}

/// The name by which code can refer to a variable.
#[derive(Debug, Clone)]
pub struct Binding {
    /// Empty for a temporary that no code can refer to.
    pub name: Arc<str>,
    pub variable: VariableId,
    pub kind: BindingKind,
}

/// Where a variable of a method was declared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum BindingKind {
    Argument,
    Local,
}

/// One node of the tree.
#[derive(Debug, Clone)]
pub enum Statement {
    /// Declares a variable, which is visible to the end of the enclosing list.
    Let(Binding, Expression),
    Set(VariableId, Expression),
    /// Adds a point to a list.
    Append(VariableId, Expression),
    If {
        condition: Expression,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    /// Runs its body in a changed frame (the oriented box that primitives fill), and then restores
    /// the frame.
    Frame {
        changes: Vec<FrameChange>,
        body: Vec<Statement>,
    },
    Loop(Box<Loop>),
    Scope(Box<Scope>),
    /// Draws a primitive, with the arguments that its form takes: lists first, then numbers.
    Draw(Shape, Vec<Expression>),
    /// Hands a step to the modeller, and runs the body in the frame that the step leaves.
    Model {
        step: Step,
        /// Its list first, if it takes one.
        arguments: Vec<Expression>,
        body: Vec<Statement>,
    },
}

/// One change to the frame, with the arguments that its kind takes.
#[derive(Debug, Clone)]
pub struct FrameChange {
    pub kind: FrameChangeKind,
    pub arguments: Vec<Expression>,
}

impl FrameChange {
    pub fn new<const N: usize>(kind: FrameChangeKind, arguments: [Expression; N]) -> Self {
        Self {
            kind,
            arguments: arguments.into(),
        }
    }
}

/// A loop of any kind.
#[derive(Debug, Clone)]
pub struct Loop {
    pub id: ScopeId,
    pub kind: LoopKind,
    /// The iteration count (`times`) or the spacing (`every`), or zero for a kind of loop that has
    /// neither attribute.
    pub number: Expression,
    /// The `path` attribute, or an empty list for a kind of loop that has no path.
    pub path: Expression,
    /// Holds the index of the iteration.
    pub index: Binding,
    /// Holds the number of iterations.
    pub count: Binding,
    pub body: Vec<Statement>,
}

/// The construct that a scope came from, which decides how a pointcut names the scope.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Class,
    Constructor,
    Method,
    /// A `Scope` element, or an inlined call other than an `OwnCall`.
    Named,
    /// An inlined call of one of the class's own methods. Pointcuts find it both by its name and as
    /// a method.
    OwnCall,
}

/// A named block of statements. Pointcuts (path patterns) select scopes to say where edits apply.
///
/// Substituting a scope replaces only its body: its condition, frame and arguments stay.
#[derive(Debug, Clone)]
pub struct Scope {
    pub id: ScopeId,
    pub name: Arc<str>,
    pub kind: ScopeKind,
    /// Names the class, stage, aspect or LOD rule that added this scope.
    pub origin: Arc<str>,
    /// The `when` attribute. The scope is skipped if it is false.
    pub condition: Option<Expression>,
    pub changes: Vec<FrameChange>,
    pub arguments: Vec<Binding>,
    /// Runs before the body, and gives the arguments their values.
    pub entry: Vec<Statement>,
    pub body: Vec<Statement>,
}

impl Statement {
    pub fn is_sample(&self) -> bool {
        matches!(
            self,
            Self::Model {
                step: Step::Sample,
                ..
            }
        )
    }

    /// Returns the id of a scope or a loop.
    pub fn id(&self) -> Option<ScopeId> {
        match self {
            Self::Scope(scope) => Some(scope.id),
            Self::Loop(repetition) => Some(repetition.id),
            _ => None,
        }
    }

    pub fn scope_name(&self) -> Option<&str> {
        match self {
            Self::Scope(scope) => Some(&scope.name),
            _ => None,
        }
    }

    /// Returns the lists of statements directly inside this one, in order.
    pub fn bodies(&self) -> impl DoubleEndedIterator<Item = &Vec<Self>> {
        let bodies = match self {
            Self::If {
                then, otherwise, ..
            } => [Some(then), Some(otherwise)],
            Self::Frame { body, .. } | Self::Model { body, .. } => [Some(body), None],
            Self::Loop(repetition) => [Some(&repetition.body), None],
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
            Self::Frame { body, .. } | Self::Model { body, .. } => [Some(body), None],
            Self::Loop(repetition) => [Some(&mut repetition.body), None],
            Self::Scope(scope) => [Some(&mut scope.entry), Some(&mut scope.body)],
            _ => [None, None],
        };
        bodies.into_iter().flatten()
    }

    /// Visits this statement's own expressions, and not those of its bodies.
    pub fn visit_expressions(&mut self, mut visit: impl FnMut(&mut Expression)) {
        match self {
            Self::Let(_, value) | Self::Set(_, value) | Self::Append(_, value) => visit(value),
            Self::If { condition, .. } => visit(condition),
            Self::Frame { changes, .. } => visit_arguments(changes, visit),
            Self::Loop(repetition) => {
                visit(&mut repetition.number);
                visit(&mut repetition.path);
            }
            Self::Scope(scope) => {
                if let Some(condition) = &mut scope.condition {
                    visit(condition);
                }
                visit_arguments(&mut scope.changes, visit);
            }
            Self::Draw(_, arguments) | Self::Model { arguments, .. } => {
                for argument in arguments {
                    visit(argument);
                }
            }
        }
    }
}

fn visit_arguments(changes: &mut [FrameChange], mut visit: impl FnMut(&mut Expression)) {
    for change in changes {
        for argument in &mut change.arguments {
            visit(argument);
        }
    }
}
