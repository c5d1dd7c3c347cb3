//! Parses a pointcut: a path pattern that selects scopes (named blocks) in a mesh generator.
//!
//! Steps are joined by `.`, and each selects among the children of the previous step's matches.
//! After `->.` a step selects at any depth. The last step may be a group of consecutive siblings,
//! such as `(A|[B]*|C)`.

use crate::weave::language::CONSTRUCTOR;
use std::fmt;

const MAX_CHARACTERS: usize = 1000;

/// A parsed path through the tree of scopes.
#[derive(Debug, Clone, PartialEq)]
pub struct Pointcut {
    /// The source text, for messages.
    pub(in crate::weave) text: String,
    pub(super) steps: Vec<PathStep>,
}

/// One step of a pointcut.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct PathStep {
    /// Whether `->` precedes the step, so that it searches all descendants.
    pub at_any_depth: bool,
    pub test: ScopeTest,
}

/// The test that a scope must pass. Names may contain the wildcard `*`.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum ScopeTest {
    /// `ClassScope(Name)`
    Class(String),
    /// `MethodScope(Name)`
    Method(String),
    /// `ConsScope`
    Constructor,
    /// `Name`
    Scope(String),
    /// `(A|[B]*|C)`: consecutive siblings, in this order.
    Group(Vec<GroupTerm>),
}

/// One term of a group, between `|` separators.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct GroupTerm {
    pub name: String,
    /// Whether the term is written `[Name]*`, and so matches zero or more scopes.
    pub repeats: bool,
}

/// Why a pointcut could not be parsed. It is displayed with a caret under the faulty column.
#[derive(Debug, Clone, PartialEq)]
pub struct PointcutError {
    text: String,
    /// Counted in characters, from 1.
    pub column: usize,
    pub cause: &'static str,
}

impl PointcutError {
    /// Builds an error that points at the start of `unread`, the unparsed remainder of `text`.
    fn new(text: &str, unread: &str, cause: &'static str) -> Self {
        let read = &text[..text.len() - unread.trim_start().len()];
        // Tabs and line breaks would move the text away from the caret.
        let one_line = text
            .chars()
            .take(MAX_CHARACTERS)
            .map(|character| {
                if character.is_whitespace() {
                    ' '
                } else {
                    character
                }
            })
            .collect();

        Self {
            text: one_line,
            column: read.chars().take(MAX_CHARACTERS).count() + 1,
            cause,
        }
    }
}

impl fmt::Display for PointcutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = self.column;
        writeln!(
            f,
            "the pointcut is wrong at column {column}: {}",
            self.cause
        )?;
        writeln!(f, "    {}", self.text)?;
        write!(f, "    {:>column$}", "^")
    }
}

impl Pointcut {
    pub fn parse(text: &str) -> Result<Self, PointcutError> {
        if text.len() > MAX_CHARACTERS {
            return Err(PointcutError::new(
                text,
                text,
                "the text is over 1000 characters long",
            ));
        }

        let mut parser = PointcutParser { rest: text };
        match parser.steps() {
            Ok(steps) => Ok(Self {
                text: text.trim().to_owned(),
                steps,
            }),
            Err(cause) => Err(PointcutError::new(text, parser.rest, cause)),
        }
    }

    /// Builds the pointcut for `<Execution methodName="…">`, which selects that method in any
    /// class.
    pub(in crate::weave) fn of_method(name: &str) -> Self {
        let method = if name == CONSTRUCTOR {
            ScopeTest::Constructor
        } else {
            ScopeTest::Method(name.to_owned())
        };
        let steps = [ScopeTest::Class("*".into()), method].map(|test| PathStep {
            at_any_depth: false,
            test,
        });

        Self {
            text: name.to_owned(),
            steps: steps.into(),
        }
    }
}

/// A recursive-descent parser. After an error, `rest` starts at the position of the error.
struct PointcutParser<'a> {
    /// The text that is not yet read.
    rest: &'a str,
}

type Parsed<T> = Result<T, &'static str>;

impl PointcutParser<'_> {
    /// Consumes `token` if it comes next, and returns whether it did.
    fn take(&mut self, token: &str) -> bool {
        let Some(after) = self.rest.trim_start().strip_prefix(token) else {
            return false;
        };
        self.rest = after;
        true
    }

    fn expect(&mut self, token: &str, error: &'static str) -> Parsed<()> {
        if self.take(token) { Ok(()) } else { Err(error) }
    }

    fn name(&mut self, error: &'static str) -> Parsed<String> {
        let start = self.rest.trim_start();
        self.rest = start.trim_start_matches(is_pattern_character);

        let name = &start[..start.len() - self.rest.len()];
        if name.is_empty() {
            return Err(error);
        }
        Ok(name.to_owned())
    }

    fn steps(&mut self) -> Parsed<Vec<PathStep>> {
        let mut steps = Vec::new();
        loop {
            let step = self.step()?;
            let is_group = matches!(step.test, ScopeTest::Group(_));
            steps.push(step);

            if self.rest.trim().is_empty() {
                return Ok(steps);
            }
            if is_group {
                return Err("a group must be the last step");
            }
            self.expect(".", "expected `.` or the end")?;
        }
    }

    fn step(&mut self) -> Parsed<PathStep> {
        let mut at_any_depth = false;
        while self.take("->") {
            self.expect(".", "expected `.` and a name after `->`")?;
            at_any_depth = true;
        }
        Ok(PathStep {
            at_any_depth,
            test: self.test()?,
        })
    }

    fn test(&mut self) -> Parsed<ScopeTest> {
        if self.take("(") {
            return self.group();
        }
        if self.rest.trim_start().starts_with('[') {
            return Err("`[Name]*` belongs inside a group, as in (A|[B]*|C)");
        }

        let name = self.name("expected a name, `->` or a group")?;
        match name.as_str() {
            "ClassScope" => Ok(ScopeTest::Class(self.name_in_parentheses()?)),
            "MethodScope" => Ok(ScopeTest::Method(self.name_in_parentheses()?)),
            "ConsScope" => {
                if self.take("(") {
                    self.expect(")", "expected `)`")?;
                }
                Ok(ScopeTest::Constructor)
            }
            _ => Ok(ScopeTest::Scope(name)),
        }
    }

    fn name_in_parentheses(&mut self) -> Parsed<String> {
        self.expect("(", "expected `(` and a name")?;
        let name = self.name("expected a name")?;
        self.expect(")", "expected `)`")?;
        Ok(name)
    }

    /// Parses what follows the `(` of a group.
    fn group(&mut self) -> Parsed<ScopeTest> {
        let mut terms = Vec::new();
        loop {
            let repeats = self.take("[");
            let name = self.name("expected a scope's name")?;
            if repeats {
                self.expect("]", "expected `]*`")?;
                self.expect("*", "expected `*` after `]`")?;
            }
            terms.push(GroupTerm { name, repeats });

            if self.take(")") {
                return Ok(ScopeTest::Group(terms));
            }
            self.expect("|", "expected `|` or `)`")?;
        }
    }
}

fn is_pattern_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '*'
}
