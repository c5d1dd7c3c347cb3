//! The pointcut language: paths through the tree of scopes.

use super::program::CONSTRUCTOR;
use std::fmt;

const MAX_CHARACTERS: usize = 1000;

#[derive(Debug, Clone, PartialEq)]
pub struct Pointcut {
    pub(super) text: String,
    pub(super) steps: Vec<Step>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Step {
    /// Whether `->` came before it.
    pub at_any_depth: bool,
    pub test: Test,
}

/// Names may hold `*`.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Test {
    Class(String),
    Method(String),
    Constructor,
    Scope(String),
    Group(Vec<Sibling>),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Sibling {
    pub name: String,
    pub repeats: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct PointcutError {
    text: String,
    /// Counted in characters, from 1.
    pub column: usize,
    pub cause: &'static str,
}

impl fmt::Display for PointcutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            text,
            column,
            cause,
        } = self;
        write!(
            f,
            "the pointcut is wrong at column {column}: {cause}\n    {text}\n    {:>column$}",
            "^"
        )
    }
}

impl Pointcut {
    pub fn parse(text: &str) -> Result<Self, PointcutError> {
        let mut parser = Parser { rest: text };
        let steps = if text.len() > MAX_CHARACTERS {
            Err("it is over 1000 characters long")
        } else {
            parser.steps()
        };
        steps
            .map(|steps| Self {
                text: text.trim().to_owned(),
                steps,
            })
            .map_err(|cause| {
                let read = &text[..text.len() - parser.rest.trim_start().len()];
                let shown = text
                    .chars()
                    .take(MAX_CHARACTERS)
                    .map(|c| if c.is_whitespace() { ' ' } else { c })
                    .collect();
                PointcutError {
                    text: shown,
                    column: read.chars().take(MAX_CHARACTERS).count() + 1,
                    cause,
                }
            })
    }

    /// What `<Execution methodName="…">` selects.
    pub(super) fn of_method(name: &str) -> Self {
        let method = if name == CONSTRUCTOR {
            Test::Constructor
        } else {
            Test::Method(name.to_owned())
        };
        let steps = [Test::Class("*".into()), method].map(|test| Step {
            at_any_depth: false,
            test,
        });
        Self {
            text: name.to_owned(),
            steps: steps.into(),
        }
    }
}

struct Parser<'a> {
    rest: &'a str,
}

type Parsed<T> = Result<T, &'static str>;

impl Parser<'_> {
    fn take(&mut self, token: &str) -> bool {
        self.rest
            .trim_start()
            .strip_prefix(token)
            .map(|after| self.rest = after)
            .is_some()
    }

    fn expect(&mut self, token: &str, otherwise: &'static str) -> Parsed<()> {
        if self.take(token) {
            Ok(())
        } else {
            Err(otherwise)
        }
    }

    fn name(&mut self, otherwise: &'static str) -> Parsed<String> {
        let start = self.rest.trim_start();
        self.rest = start.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '*');
        Some(start[..start.len() - self.rest.len()].to_owned())
            .filter(|name| !name.is_empty())
            .ok_or(otherwise)
    }

    fn steps(&mut self) -> Parsed<Vec<Step>> {
        let mut steps = Vec::new();
        loop {
            let mut at_any_depth = false;
            while self.take("->") {
                self.expect(".", "expected `.` and a name after `->`")?;
                at_any_depth = true;
            }
            let test = self.test()?;
            let is_group = matches!(test, Test::Group(_));
            steps.push(Step { at_any_depth, test });
            if self.rest.trim().is_empty() {
                return Ok(steps);
            }
            if is_group {
                return Err("a group must be the last step");
            }
            self.expect(".", "expected `.` or the end")?;
        }
    }

    fn test(&mut self) -> Parsed<Test> {
        if self.take("(") {
            return self.group();
        }
        if self.rest.trim_start().starts_with('[') {
            return Err("`[Name]*` belongs inside a group, as in (A|[B]*|C)");
        }
        let name = self.name("expected a name, `->` or a group")?;
        let wrap: fn(String) -> Test = match name.as_str() {
            "ClassScope" => Test::Class,
            "MethodScope" => Test::Method,
            "ConsScope" if self.take("(") => {
                return self.expect(")", "expected `)`").map(|()| Test::Constructor);
            }
            "ConsScope" => return Ok(Test::Constructor),
            _ => return Ok(Test::Scope(name)),
        };
        self.expect("(", "expected `(` and a name")?;
        let inner = self.name("expected a name")?;
        self.expect(")", "expected `)`").map(|()| wrap(inner))
    }

    fn group(&mut self) -> Parsed<Test> {
        let mut siblings = Vec::new();
        loop {
            let repeats = self.take("[");
            siblings.push(Sibling {
                name: self.name("expected a scope's name")?,
                repeats,
            });
            if repeats {
                self.expect("]", "expected `]*`")?;
                self.expect("*", "expected `*` after `]`")?;
            }
            if self.take(")") {
                return Ok(Test::Group(siblings));
            }
            self.expect("|", "expected `|` or `)`")?;
        }
    }
}

/// `*` stands for any run of characters.
pub fn glob_matches(pattern: &str, name: &str) -> bool {
    let Some((head, starred)) = pattern.split_once('*') else {
        return pattern == name;
    };
    let (middle, tail) = starred.rsplit_once('*').unwrap_or(("", starred));
    let between = name
        .strip_prefix(head)
        .and_then(|rest| rest.strip_suffix(tail));
    between
        .and_then(|rest| {
            middle
                .split('*')
                .try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))
        })
        .is_some()
}
