//! Writes random, well-typed mesh generator code as XML, for the property tests. The code is the
//! body of a method whose class has one numeric property, `Size`.

use crate::geometry::Key;

/// How deeply statements nest.
const MAX_DEPTH: usize = 3;

/// Numbers that depend on the frame, the seed or the list `line`.
const RUNTIME_NUMBERS: [&str; 5] = [
    "width",
    "random('a')",
    "vary('a')",
    "vary('b')",
    "count(line)",
];
const OPERATORS: [&str; 5] = ["+", "-", "*", "/", "%"];
/// What may follow a comparison. Most are constant, to give folding something to do.
const CONDITION_ENDINGS: [&str; 6] = [
    "",
    " and Size > 1",
    " or false",
    " and true",
    " or 1 > 0",
    " and 1 > 2",
];
const SHAPE_TAGS: [&str; 5] = [
    "Box",
    "Cone sides='4'",
    "HipRoof",
    "Call method='Unit.Cube'",
    "Prism outline='line'",
];

/// Whether a program may change variables with `Set` and `Append`.
#[derive(Clone, Copy, PartialEq)]
pub enum Assignments {
    Allowed,
    Forbidden,
}

/// Writes a program, which is the same for the same seed. Its scopes are all called `A` or `B`.
pub fn random_program(seed: u64, assignments: Assignments) -> String {
    let mut writer = ProgramWriter {
        key: Key::new(seed),
        variables: vec!["Size".into()],
        assignments,
    };
    let body = writer.block(MAX_DEPTH);
    format!("<Let name='line' value='[(0, 0, 0), (2, 0, 0), (1, 0, Size)]'/>{body}")
}

/// Each method returns source text. Its `depth` argument is how many more levels may nest.
struct ProgramWriter {
    key: Key,
    /// The numeric variables that are visible at this point.
    variables: Vec<String>,
    assignments: Assignments,
}

impl ProgramWriter {
    /// Returns the next random number, from 0 up to but not including `count`.
    fn below(&mut self, count: usize) -> usize {
        self.key = self.key.with(1);
        self.key.below(count)
    }

    fn one_of(&mut self, options: &[&'static str]) -> &'static str {
        options[self.below(options.len())]
    }

    fn variable(&mut self) -> String {
        let index = self.below(self.variables.len());
        self.variables[index].clone()
    }

    fn number(&mut self, depth: usize) -> String {
        // Cases 0 to 3 are leaves, so they are the only choices at the depth limit. A kind with
        // several cases is chosen more often.
        let case_count = if depth == 0 { 4 } else { 9 };
        match self.below(case_count) {
            0 => (self.below(9) as f32 / 2.0).to_string(),
            1 | 2 => self.variable(),
            3 => self.one_of(&RUNTIME_NUMBERS).into(),
            4..=6 => {
                let left = self.number(depth - 1);
                let operator = self.one_of(&OPERATORS);
                let right = self.number(depth - 1);
                format!("({left} {operator} {right})")
            }
            7 => {
                let condition = self.condition(depth - 1);
                let if_true = self.number(depth - 1);
                let if_false = self.number(depth - 1);
                format!("({condition} ? {if_true} : {if_false})")
            }
            _ => format!("line[{}].x", self.number(depth - 1)),
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        let ending = self.one_of(&CONDITION_ENDINGS);
        format!("{} >= {}{ending}", self.number(depth), self.number(depth))
    }

    /// Writes two to four statements.
    fn block(&mut self, depth: usize) -> String {
        let outer_variables = self.variables.len();
        let mut block = String::new();
        for _ in 0..2 + self.below(3) {
            block += &self.statement(depth);
        }
        self.variables.truncate(outer_variables);
        block
    }

    fn statement(&mut self, depth: usize) -> String {
        let value = self.number(2);
        let test = self.condition(1);
        // There are few names, so that they often shadow each other.
        let name = format!("v{}", self.below(4));
        let may_assign = self.assignments == Assignments::Allowed;

        // Cases 0 to 4 hold no other statements, so they are the only choices at the depth limit.
        let case_count = if depth == 0 { 5 } else { 12 };
        match self.below(case_count) {
            0 => {
                self.variables.push(name.clone());
                format!(r#"<Let name="{name}" value="{value}"/>"#)
            }
            1 if may_assign => format!(r#"<Set name="{}" value="{value}"/>"#, self.variable()),
            2 if may_assign => {
                format!(r#"<Append name="line" value="({value}, 0, count(line))"/>"#)
            }
            1..=4 => self.shape(&value),
            5 => self.branch(&test, depth - 1),
            6 => self.counted_loop(&value, &name, depth - 1),
            7 => self.repeat(depth - 1),
            8 => self.split(&value, depth - 1),
            9 => self.choose(&value, depth - 1),
            _ => self.scope(&test, &value, depth - 1),
        }
    }

    fn shape(&mut self, width: &str) -> String {
        let tag = self.one_of(&SHAPE_TAGS);
        let offset = self.number(1);
        format!(r#"<{tag} size="(1 + abs({width}), 1, 2)" move="({offset}, 0, 0)"/>"#)
    }

    fn branch(&mut self, test: &str, depth: usize) -> String {
        let then = self.block(depth);
        let otherwise = self.block(depth);
        format!(r#"<If test="{test}">{then}<Else>{otherwise}</Else></If>"#)
    }

    fn counted_loop(&mut self, times: &str, index: &str, depth: usize) -> String {
        self.variables.push(index.to_owned());
        let body = self.block(depth);
        self.variables.pop();
        format!(r#"<For times="min({times}, 3)" index="{index}">{body}</For>"#)
    }

    fn repeat(&mut self, depth: usize) -> String {
        let body = self.block(depth);
        format!("<Repeat axis='x' every='width / 2' size='(4, 1, 1)'>{body}</Repeat>")
    }

    fn split(&mut self, length: &str, depth: usize) -> String {
        let fixed = format!(r#"<Part length="{length}">{}</Part>"#, self.block(depth));
        let stretching = format!("<Part>{}</Part>", self.block(depth));
        format!("<Split axis='x'>{fixed}{stretching}</Split>")
    }

    fn choose(&mut self, weight: &str, depth: usize) -> String {
        let first = format!("<Option>{}</Option>", self.block(depth));
        let second = format!(r#"<Option weight="{weight}"><Box/></Option>"#);
        format!("<Choose label='c' per='loop'>{first}{second}</Choose>")
    }

    fn scope(&mut self, test: &str, degrees: &str, depth: usize) -> String {
        let name = self.one_of(&["A", "B"]);
        let body = self.block(depth);
        format!(r#"<Scope name="{name}" when="{test} or true" turn="{degrees}">{body}</Scope>"#)
    }
}
