//! The text of an expression to a tree, before names and types are known.

use super::Function;

const MAX_DEPTH: usize = 100;
const MAX_CHARACTERS: usize = 20_000;

#[derive(Debug, Clone, PartialEq)]
pub enum Syntax<'a> {
    Number(f32),
    Name(&'a str),
    Material(&'a str),
    Label(&'a str),
    /// With the operator as it was written, for messages.
    Operator(&'a str, Function, Vec<Syntax<'a>>),
    Call(&'a str, Vec<Syntax<'a>>),
    List(Vec<Syntax<'a>>),
    Item(Box<[Syntax<'a>; 2]>),
}

/// The error says what was expected, and at which column.
pub fn parse_expression(text: &str) -> Result<Syntax<'_>, String> {
    if text.len() > MAX_CHARACTERS {
        return Err(format!(
            "an expression may have at most {MAX_CHARACTERS} characters"
        ));
    }
    let mut parser = Parser {
        text,
        rest: text,
        depth: 0,
    };
    let tree = parser.conditional()?;
    match parser.rest.trim_start().chars().next() {
        None => Ok(tree),
        Some(',') => {
            Err(parser
                .fault("unexpected comma; write decimals with a point, and vectors as (x, y, z)"))
        }
        Some(_) => Err(parser.fault("expected an operator or the end")),
    }
}

/// From loosest to tightest. A longer operator comes before one that it starts with.
const BINARY: [&[(&str, Function)]; 5] = [
    &[("or", Function::Or)],
    &[("and", Function::And)],
    &[
        ("==", Function::Equal),
        ("!=", Function::Equal),
        ("<=", Function::LessOrEqual),
        (">=", Function::LessOrEqual),
        ("<", Function::Less),
        (">", Function::Less),
    ],
    &[("+", Function::Add), ("-", Function::Subtract)],
    &[
        ("*", Function::Multiply),
        ("/", Function::Divide),
        ("%", Function::Remainder),
    ],
];
const COMPARISON: usize = 2;

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
}

type Parsed<'a> = Result<Syntax<'a>, String>;

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

impl<'a> Parser<'a> {
    fn fault(&self, message: &str) -> String {
        let read = &self.text[..self.text.len() - self.rest.trim_start().len()];
        format!("column {}: {message}", read.chars().count() + 1)
    }

    fn take(&mut self, token: &str) -> bool {
        // Most tokens are tried in vain, and one byte says so.
        if self
            .rest
            .trim_ascii_start()
            .bytes()
            .next()
            .is_none_or(|next| next.is_ascii_graphic() && next != token.as_bytes()[0])
        {
            return false;
        }
        let is_word = token.starts_with(is_name_character);
        let after = self.rest.trim_start().strip_prefix(token);
        let after = after.filter(|after| !(is_word && after.starts_with(is_name_character)));
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.take(token) {
            Ok(())
        } else {
            Err(self.fault(&format!("expected `{token}`")))
        }
    }

    fn take_while(&mut self, fits: impl Fn(char) -> bool) -> &'a str {
        let (taken, rest) = self
            .rest
            .split_at(self.rest.find(|c| !fits(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// Each operator of a chain also deepens the tree, and so the recursion of everything that walks it.
    fn deepen(&mut self) -> Result<(), String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            Err(self.fault("the expression is too deeply nested"))
        } else {
            Ok(())
        }
    }

    fn conditional(&mut self) -> Parsed<'a> {
        let depth = self.depth;
        self.deepen()?;
        let mut tree = self.binary(0)?;
        if self.take("?") {
            let yes = self.conditional()?;
            self.expect(":")?;
            tree = Syntax::Operator("?", Function::Select, vec![tree, yes, self.conditional()?]);
        }
        self.depth = depth;
        Ok(tree)
    }

    fn binary(&mut self, rank: usize) -> Parsed<'a> {
        let Some(operators) = BINARY.get(rank) else {
            return self.unary();
        };
        if rank == COMPARISON && self.take("not") {
            self.deepen()?;
            return Ok(Syntax::Operator(
                "not",
                Function::Not,
                vec![self.binary(rank)?],
            ));
        }
        let mut left = self.binary(rank + 1)?;
        while let Some(&(token, function)) = operators.iter().find(|(token, _)| self.take(token)) {
            self.deepen()?;
            let right = self.binary(rank + 1)?;
            let operands = if token.starts_with('>') {
                vec![right, left]
            } else {
                vec![left, right]
            };
            left = Syntax::Operator(token, function, operands);
            if token == "!=" {
                left = Syntax::Operator(token, Function::Not, vec![left]);
            }
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<'a> {
        if self.take("-") {
            self.deepen()?;
            return Ok(Syntax::Operator("-", Function::Negate, vec![self.unary()?]));
        }
        let mut tree = self.atom()?;
        loop {
            if self.take("[") {
                tree = Syntax::Item(Box::new([tree, self.conditional()?]));
                self.expect("]")?;
            } else if self.take(".") {
                let axis = ["x", "y", "z"]
                    .into_iter()
                    .zip(Function::AXES)
                    .find(|(name, _)| self.take(name));
                let (name, function) = axis.ok_or_else(|| self.fault("expected x, y or z"))?;
                tree = Syntax::Operator(name, function, vec![tree]);
            } else {
                return Ok(tree);
            }
            self.deepen()?;
        }
    }

    fn atom(&mut self) -> Parsed<'a> {
        self.rest = self.rest.trim_start();
        if self.take("(") {
            let mut items = self.items(")")?;
            return match items.len() {
                1 => Ok(items.remove(0)),
                3 => Ok(Syntax::Operator("(x, y, z)", Function::Vector, items)),
                count => Err(self.fault(&format!(
                    "a vector has three numbers, not {count}; write decimals with a point"
                ))),
            };
        }
        if self.take("[") {
            return self.items("]").map(Syntax::List);
        }
        if self.take("@") {
            return Ok(Syntax::Material(self.take_while(is_name_character)));
        }
        if self.take("'") {
            let label = self.take_while(|character| character != '\'');
            return self.expect("'").map(|()| Syntax::Label(label));
        }
        if self
            .rest
            .starts_with(|first: char| first.is_ascii_digit() || first == '.')
        {
            return self.number();
        }
        match self.take_while(is_name_character) {
            "" => Err(self.fault("expected a value")),
            name if self.take("(") => Ok(Syntax::Call(name, self.items(")")?)),
            name => Ok(Syntax::Name(name)),
        }
    }

    fn number(&mut self) -> Parsed<'a> {
        let start = self.rest;
        self.take_while(|character| character.is_ascii_digit() || character == '.');
        let exponent = self
            .rest
            .strip_prefix(['e', 'E'])
            .map(|rest| rest.strip_prefix(['+', '-']).unwrap_or(rest));
        if let Some(digits) =
            exponent.filter(|digits| digits.starts_with(|first: char| first.is_ascii_digit()))
        {
            self.rest = digits.trim_start_matches(|character: char| character.is_ascii_digit());
        }
        let number = start[..start.len() - self.rest.len()]
            .parse()
            .ok()
            .filter(|number: &f32| number.is_finite());
        number.map(Syntax::Number).ok_or_else(|| {
            Self {
                rest: start,
                ..*self
            }
            .fault("this is not a number")
        })
    }

    fn items(&mut self, closing: &str) -> Result<Vec<Syntax<'a>>, String> {
        let mut items = Vec::new();
        while !self.take(closing) {
            if !items.is_empty() && !self.take(",") {
                return Err(self.fault(&format!("expected `,` or `{closing}`")));
            }
            items.push(self.conditional()?);
        }
        Ok(items)
    }
}
