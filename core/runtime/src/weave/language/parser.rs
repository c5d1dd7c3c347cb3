//! Parses an expression in a mesh generator, such as `width / 2 + 1`, into a syntax tree. Names and
//! types are checked later.

use super::names::is_name_character;
use super::{Function, Syntax};

/// Bounds the recursion of the parser, and of everything that walks the tree afterwards.
const MAX_DEPTH: usize = 100;
const MAX_CHARACTERS: usize = 20_000;

/// The binary operators by precedence, from loosest to tightest. A longer operator comes before
/// one that it starts with. `!=` is parsed as a negated `==`, and `>` as a `<` with its operands
/// swapped.
const BINARY_OPERATORS: [&[(&str, Function)]; 5] = [
    &[("or", Function::Or)],
    &[("and", Function::And)],
    &[
        ("==", Function::Equal),
        ("!=", Function::Equal),
        ("<=", Function::LessOrEqual),
        (">=", Function::LessOrEqual),
        ("<", Function::Less),
        (">", Function::Less),
        ("is", Function::Equal),
        ("below", Function::Less),
        ("above", Function::Less),
        ("at most", Function::LessOrEqual),
        ("at least", Function::LessOrEqual),
    ],
    &[("+", Function::Add), ("-", Function::Subtract)],
    &[
        ("*", Function::Multiply),
        ("/", Function::Divide),
        ("%", Function::Remainder),
    ],
];

/// The comparisons whose operands are swapped.
const GREATER: [&str; 4] = [">", ">=", "above", "at least"];

/// `not` applies to a whole comparison. This is the comparisons' row in [`BINARY_OPERATORS`].
const NOT_PRECEDENCE: usize = 2;

type Parsed = Result<Syntax, String>;

/// Parses a whole expression. The error says what was expected, and at which column.
pub fn parse_expression(text: &str) -> Parsed {
    if text.len() > MAX_CHARACTERS {
        return Err(format!(
            "an expression may have at most {MAX_CHARACTERS} characters"
        ));
    }

    let mut parser = ExpressionParser {
        text,
        rest: text,
        depth: 0,
    };
    let tree = parser.conditional()?;

    let problem = match parser.rest.trim_start().chars().next() {
        None => return Ok(tree),
        Some(',') => "unexpected comma; write decimals with a point, and vectors as (x, y, z)",
        Some(_) => "expected an operator or the end",
    };
    Err(parser.error(problem))
}

fn operator(written: &'static str, function: Function, operands: Vec<Syntax>) -> Syntax {
    Syntax::Operator {
        written,
        function,
        operands,
    }
}

/// A recursive-descent parser, with a method for each rule of the grammar.
struct ExpressionParser<'a> {
    text: &'a str,
    /// The part of `text` that is not yet parsed.
    rest: &'a str,
    /// An upper bound on the depth of the tree at this point.
    depth: usize,
}

impl<'a> ExpressionParser<'a> {
    /// Formats an error message with the column of the next token.
    fn error(&self, message: &str) -> String {
        let read = &self.text[..self.text.len() - self.rest.trim_start().len()];
        format!("column {}: {message}", read.chars().count() + 1)
    }

    /// Consumes `token` if it comes next, and returns whether it did.
    fn take(&mut self, token: &str) -> bool {
        // Fast path: most tokens that are tried do not match, and the first byte shows that.
        let Some(next_byte) = self.rest.trim_ascii_start().bytes().next() else {
            return false;
        };
        if next_byte.is_ascii_graphic() && next_byte != token.as_bytes()[0] {
            return false;
        }

        let Some(after) = self.rest.trim_start().strip_prefix(token) else {
            return false;
        };
        let is_start_of_longer_word =
            token.starts_with(is_name_character) && after.starts_with(is_name_character);
        if is_start_of_longer_word {
            return false;
        }
        self.rest = after;
        true
    }

    /// Consumes the first of `tokens` that comes next.
    fn take_one_of(
        &mut self,
        tokens: &[(&'static str, Function)],
    ) -> Option<(&'static str, Function)> {
        tokens.iter().copied().find(|(token, _)| self.take(token))
    }

    fn take_while(&mut self, accepts: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|character| !accepts(character));
        let (taken, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.take(token) {
            Ok(())
        } else {
            Err(self.error(&format!("expected `{token}`")))
        }
    }

    /// Counts one more level of the tree. Each operator of a chain such as `a + b + c` adds one,
    /// although the parser does not recurse for it.
    fn deepen(&mut self) -> Result<(), String> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let message =
                format!("the expression nests or chains more than {MAX_DEPTH} operations");
            return Err(self.error(&message));
        }
        Ok(())
    }

    /// Parses a full expression, including `condition ? a : b`.
    fn conditional(&mut self) -> Parsed {
        let outer_depth = self.depth;
        self.deepen()?;

        let mut tree = self.binary(0)?;
        if self.take("?") {
            let if_true = self.conditional()?;
            self.expect(":")?;
            let if_false = self.conditional()?;
            tree = operator("?", Function::Select, vec![tree, if_true, if_false]);
        }

        self.depth = outer_depth;
        Ok(tree)
    }

    /// Parses a left-associative chain of the operators of one precedence.
    fn binary(&mut self, precedence: usize) -> Parsed {
        let Some(operators) = BINARY_OPERATORS.get(precedence) else {
            return self.unary();
        };
        if precedence == NOT_PRECEDENCE && self.take("not") {
            self.deepen()?;
            let operand = self.binary(precedence)?;
            return Ok(operator("not", Function::Not, vec![operand]));
        }

        let mut left = self.binary(precedence + 1)?;
        while let Some((token, function)) = self.take_one_of(operators) {
            self.deepen()?;
            let is_negated = token == "!=" || (token == "is" && self.take("not"));
            let right = self.binary(precedence + 1)?;
            let operands = if GREATER.contains(&token) {
                vec![right, left]
            } else {
                vec![left, right]
            };
            left = operator(token, function, operands);
            if is_negated {
                left = operator(token, Function::Not, vec![left]);
            }
        }
        Ok(left)
    }

    /// Parses an atom, with any `-` before it and any `[index]` or `.x` after it.
    fn unary(&mut self) -> Parsed {
        if self.take("-") {
            self.deepen()?;
            return Ok(operator("-", Function::Negate, vec![self.unary()?]));
        }

        let mut tree = self.atom()?;
        loop {
            if self.take("[") {
                tree = Syntax::Item {
                    list: Box::new(tree),
                    index: Box::new(self.conditional()?),
                };
                self.expect("]")?;
            } else if self.take(".") {
                self.rest = self.rest.trim_start();
                let name = self.take_while(is_name_character);
                if name.is_empty() {
                    return Err(self.error("expected x, y or z, or the name of a field"));
                }
                tree = Syntax::Field {
                    owner: Box::new(tree),
                    name: name.into(),
                };
            } else {
                return Ok(tree);
            }
            self.deepen()?;
        }
    }

    /// Parses a literal, a name, a call, or something in brackets.
    fn atom(&mut self) -> Parsed {
        self.rest = self.rest.trim_start();
        if self.take("(") {
            return self.parenthesised();
        }
        if self.take("[") {
            return Ok(Syntax::List(self.items("]")?));
        }
        if self.take("@") {
            return Ok(Syntax::Material(self.take_while(is_name_character).into()));
        }
        if self.take("'") {
            let label = self.take_while(|character| character != '\'');
            self.expect("'")?;
            return Ok(Syntax::Label(label.into()));
        }
        if self.rest.starts_with(is_digit_or_point) {
            return self.number();
        }

        let name = self.take_while(is_name_character);
        if name.is_empty() {
            Err(self.error("expected a value"))
        } else if self.take("(") {
            self.call(name)
        } else {
            Ok(Syntax::Name(name.into()))
        }
    }

    /// Parses what follows `name(`: a function's arguments, or a record's fields.
    fn call(&mut self, name: &str) -> Parsed {
        let mut fields = Vec::new();
        while let Some(field) = self.take_field_name() {
            fields.push((field.to_owned(), self.conditional()?));
            if self.take(")") {
                return Ok(Syntax::Record {
                    name: name.into(),
                    fields,
                });
            }
            self.expect(",")?;
        }
        if !fields.is_empty() {
            return Err(self.error("expected a field's name and `:`"));
        }
        Ok(Syntax::Call {
            name: name.into(),
            arguments: self.items(")")?,
        })
    }

    /// Consumes `name:` if that comes next.
    fn take_field_name(&mut self) -> Option<&'a str> {
        let start = self.rest;
        self.rest = self.rest.trim_start();
        let name = self.take_while(is_name_character);
        if !name.is_empty() && self.take(":") {
            return Some(name);
        }
        self.rest = start;
        None
    }

    /// Parses what follows a `(`: one expression, or the three numbers of a vector.
    fn parenthesised(&mut self) -> Parsed {
        let mut items = self.items(")")?;
        match items.len() {
            1 => Ok(items.remove(0)),
            3 => Ok(operator("(x, y, z)", Function::Vector, items)),
            count => Err(self.error(&format!(
                "a vector has three numbers, not {count}; write decimals with a point"
            ))),
        }
    }

    fn number(&mut self) -> Parsed {
        let start = self.rest;
        self.take_while(is_digit_or_point);
        self.take_exponent();

        let written = &start[..start.len() - self.rest.len()];
        match written.parse::<f32>() {
            Ok(number) if number.is_finite() => Ok(Syntax::Number(number)),
            _ => {
                self.rest = start;
                Err(self.error("this is not a number"))
            }
        }
    }

    /// Consumes an exponent such as `e-3`, if one comes next.
    fn take_exponent(&mut self) {
        let Some(signed) = self.rest.strip_prefix(['e', 'E']) else {
            return;
        };
        let digits = signed.strip_prefix(['+', '-']).unwrap_or(signed);
        let after = digits.trim_start_matches(|character: char| character.is_ascii_digit());
        if after.len() < digits.len() {
            self.rest = after;
        }
    }

    /// Parses comma-separated expressions, up to and including the closing bracket.
    fn items(&mut self, closing: &str) -> Result<Vec<Syntax>, String> {
        let mut items = Vec::new();
        while !self.take(closing) {
            if !items.is_empty() && !self.take(",") {
                return Err(self.error(&format!("expected `,` or `{closing}`")));
            }
            items.push(self.conditional()?);
        }
        Ok(items)
    }
}

fn is_digit_or_point(character: char) -> bool {
    character.is_ascii_digit() || character == '.'
}
