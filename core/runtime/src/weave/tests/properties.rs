//! Seeded properties, over random programs and mangled text.

use super::*;
use crate::geometry::Key;
use crate::xml::Element;

/// Writes random programs that are well typed.
struct Author {
    key: Key,
    numbers: Vec<String>,
    may_assign: bool,
}

impl Author {
    fn below(&mut self, count: usize) -> usize {
        self.key = self.key.with(1);
        self.key.below(count)
    }

    fn number(&mut self, depth: usize) -> String {
        match self.below(if depth == 0 { 4 } else { 9 }) {
            0 => format!("{}", self.below(9) as f32 / 2.0),
            1 | 2 => {
                let index = self.below(self.numbers.len());
                self.numbers[index].clone()
            }
            3 => [
                "width",
                "random('a')",
                "vary('a')",
                "vary('b')",
                "count(line)",
            ][self.below(5)]
            .into(),
            4..=6 => format!(
                "({} {} {})",
                self.number(depth - 1),
                ["+", "-", "*", "/", "%"][self.below(5)],
                self.number(depth - 1)
            ),
            7 => format!(
                "({} ? {} : {})",
                self.condition(depth - 1),
                self.number(depth - 1),
                self.number(depth - 1)
            ),
            _ => format!("line[{}].x", self.number(depth - 1)),
        }
    }

    fn condition(&mut self, depth: usize) -> String {
        let joined = [
            "",
            " and Size > 1",
            " or false",
            " and true",
            " or 1 > 0",
            " and 1 > 2",
        ][self.below(6)];
        format!("{} >= {}{joined}", self.number(depth), self.number(depth))
    }

    fn block(&mut self, depth: usize) -> String {
        let outer = self.numbers.len();
        let block = (0..2 + self.below(3))
            .map(|_| self.statement(depth))
            .collect();
        self.numbers.truncate(outer);
        block
    }

    fn statement(&mut self, depth: usize) -> String {
        let (value, test, fresh) = (
            self.number(2),
            self.condition(1),
            format!("v{}", self.below(4)),
        );
        match self.below(if depth == 0 { 5 } else { 12 }) {
            0 => {
                self.numbers.push(fresh.clone());
                format!("<Let name='{fresh}' value=\"{value}\"/>")
            }
            1 if self.may_assign => {
                let index = self.below(self.numbers.len());
                format!("<Set name='{}' value=\"{value}\"/>", self.numbers[index])
            }
            2 if self.may_assign => {
                format!("<Append name='line' value=\"({value}, 0, count(line))\"/>")
            }
            1..=4 => {
                let shape = [
                    "Box",
                    "Cone sides='4'",
                    "HipRoof",
                    "Call method='Unit.Cube'",
                    "Prism outline='line'",
                ][self.below(5)];
                format!(
                    "<{shape} size=\"(1 + abs({value}), 1, 2)\" move=\"({}, 0, 0)\"/>",
                    self.number(1)
                )
            }
            5 => format!(
                "<If test=\"{test}\">{}<Else>{}</Else></If>",
                self.block(depth - 1),
                self.block(depth - 1)
            ),
            6 => {
                self.numbers.push(fresh.clone());
                let body = self.block(depth - 1);
                self.numbers.pop();
                format!("<For times=\"min({value}, 3)\" index='{fresh}'>{body}</For>")
            }
            7 => format!(
                "<Repeat axis='x' every='width / 2' size='(4, 1, 1)'>{}</Repeat>",
                self.block(depth - 1)
            ),
            8 => format!(
                "<Split axis='x'><Part length=\"{value}\">{}</Part><Part>{}</Part></Split>",
                self.block(depth - 1),
                self.block(depth - 1)
            ),
            9 => format!(
                "<Choose label='c' per='loop'><Option>{}</Option><Option weight=\"{value}\"><Box/></Option></Choose>",
                self.block(depth - 1)
            ),
            _ => format!(
                "<Scope name='{}' when=\"{test} or true\" turn=\"{value}\">{}</Scope>",
                ["A", "B"][self.below(2)],
                self.block(depth - 1)
            ),
        }
    }

    fn program(seed: u64, may_assign: bool) -> String {
        let body = Self {
            key: Key::new(seed),
            numbers: vec!["Size".into()],
            may_assign,
        }
        .block(3);
        format!("<Let name='line' value='[(0, 0, 0), (2, 0, 0), (1, 0, Size)]'/>{body}")
    }
}

#[test]
fn the_tape_equals_a_tree_walk_and_folding_never_changes_a_mesh() {
    let mut triangles = 0;
    for seed in 0..300 {
        let woven = Case::new(&Author::program(seed, true), "")
            .weave("Thing", 0)
            .unwrap();
        let expected = walker::walk(&woven, 2.0, seed as u32);
        for (inputs, values) in [(&[][..], &[][..]), (&["Size"], &[Value::Number(2.0)])] {
            let plain = woven
                .compile_program(&fold::unfolded(&woven, inputs), inputs)
                .unwrap();
            for tape in [plain, woven.compile(inputs).unwrap()] {
                assert!(
                    inflate::<Mesh>(
                        &tape,
                        &Instance {
                            seed: seed as u32,
                            values,
                            ..Instance::default()
                        }
                    )
                    .unwrap()
                        == expected,
                    "seed {seed}"
                );
            }
        }
        triangles += expected.triangle_count();
    }
    assert!(triangles > 10_000, "the programs draw too little to tell");
}

#[test]
fn every_built_in_generator_equals_its_tree_walk_at_every_level() {
    let case = Case::new("<Box/>", "");
    for (node, level) in case
        .library
        .generators()
        .iter()
        .flat_map(|node| (0..3).map(move |level| (node, level)))
    {
        assert!(
            case.run::<Mesh>(&node.name, level).unwrap()
                == walker::walk(&case.weave(&node.name, level).unwrap(), 2.0, 0),
            "{}",
            node.name
        );
    }
}

#[test]
fn deleting_a_scope_changes_no_random_choice_outside_it() {
    let mut removed = 0;
    for seed in 0..300 {
        let case = Case::new(
            &Author::program(seed, false),
            &format!("<Lod level='1'>{}</Lod>", advice("Delete", "->.A", "")),
        );
        let (outline, mut before) = (
            Outline::of(&case.weave("Thing", 0).unwrap()),
            case.run::<Frames>("Thing", 0).unwrap(),
        );
        let drawn = before.0.len();
        before.0.retain(|(scope, _)| {
            !outline
                .path(outline.index_of(*scope).unwrap())
                .split('.')
                .any(|step| step == "A")
        });
        assert_eq!(
            case.run::<Frames>("Thing", 1).unwrap(),
            before,
            "seed {seed}"
        );
        removed += drawn - before.0.len();
    }
    assert!(removed > 100, "too little was deleted to tell");
}

#[test]
fn xml_survives_a_round_trip_with_its_comments() {
    let awkward = |seed: u64| {
        (0..12)
            .map(|index| {
                ['<', '&', '"', '\'', '>', '\n', '\t', ' ', 'Ø', '語', ';']
                    [Key::new(seed).with(index).below(11)]
            })
            .collect::<String>()
    };
    let built_in = worldloom_presets::GENERATORS
        .iter()
        .chain(worldloom_presets::STYLES)
        .map(|file| file.text.to_owned());
    for (seed, text) in built_in
        .chain((0..50).map(|seed| {
            format!(
                "<!-- a --><M>{}<!-- <b> --></M>",
                Author::program(seed, true)
            )
        }))
        .enumerate()
    {
        let mut document = Document::parse("a", &text).unwrap();
        document
            .root
            .push(Element::new("Extra").with("name", awkward(seed as u64)));
        let written = document.to_string();
        let mut reread = Document::parse("a", &written).unwrap();
        assert_eq!(
            written.matches("<!--").count(),
            text.matches("<!--").count()
        );
        assert_eq!(reread.to_string(), written);
        assert_eq!(reread.root.children.pop(), document.root.children.pop());
        assert_eq!(reread, document);
    }
}

#[test]
fn no_text_makes_a_parser_or_the_weaver_panic() {
    const PIECES: [&str; 24] = [
        "<", ">", "\"", "'", "(", ")", "[", "]", "|", "*", "->", ".", ",", "-", "0", "1e38", "é",
        "&#0;", "&", "/", "@", "?", " ", "<!--",
    ];
    let (basics, wall) = (
        Document::parse("b", worldloom_presets::GENERATORS[0].text)
            .unwrap()
            .root,
        worldloom_presets::GENERATORS[1].text,
    );
    let mut survivors = 0;
    for key in (0..1500).map(Key::new) {
        let noise: String = (0..key.below(12) as u64)
            .map(|index| {
                if index % 3 == 2 {
                    "A"
                } else {
                    PIECES[key.with(index).below(PIECES.len())]
                }
            })
            .collect();
        _ = (
            Pointcut::parse(&noise).map_err(|fault| fault.to_string()),
            language::parse_expression(&noise),
            Document::parse("n", &noise),
        );

        let start = wall.floor_char_boundary(key.label("where").below(wall.len()));
        let end = wall.floor_char_boundary(start + key.label("length").below(3));
        let mangled = [
            &wall[..start],
            PIECES[key.label("what").below(PIECES.len())],
            &wall[end..],
        ]
        .concat();
        let case = Document::parse("m", &mangled)
            .and_then(|file| Library::load_over([&basics], [&file.root]))
            .map(|library| Case { library });
        survivors += usize::from(
            case.is_ok_and(|case| (0..3).all(|level| case.run::<Mesh>("LampWall", level).is_ok())),
        );
    }
    assert!(
        (50..1400).contains(&survivors),
        "{survivors} survivors: the mangling reaches too few paths"
    );
}
