//! Seeded property tests of the mesh generator language, over random programs and corrupted text.
//! Compiled bytecode (a tape) is compared with a simple interpreter that walks the tree.

use super::case::{Case, DrawLog, advice, lod, run_tape};
use super::random_program::{Assignments, random_program};
use super::tree_walk::walk;
use crate::error::Result;
use crate::geometry::{Key, Mesh};
use crate::weave::compile::{flatten, instance_program};
use crate::weave::language::parse_expression;
use crate::weave::{Invocation, Library, Pointcut, ScopeTree, Value};
use crate::xml::{Document, Element};
use worldloom_presets::{GENERATORS, STYLES};

const RANDOM_PROGRAM_COUNT: u32 = 300;
/// The default of the property `Size`.
const SIZE: f32 = 2.0;

/// Text that is likely to confuse a parser.
const TROUBLESOME_TOKENS: [&str; 24] = [
    "<", ">", "\"", "'", "(", ")", "[", "]", "|", "*", "->", ".", ",", "-", "0", "1e38", "é",
    "&#0;", "&", "/", "@", "?", " ", "<!--",
];

#[test]
fn the_tape_equals_a_tree_walk_and_folding_never_changes_a_mesh() {
    let mut triangle_count = 0;
    for seed in 0..RANDOM_PROGRAM_COUNT {
        let body = random_program(seed.into(), Assignments::Allowed);
        let woven = Case::new(&body, "").weave("Thing", 0).unwrap();
        let expected = walk(&woven, SIZE, seed);
        triangle_count += expected.triangle_count();

        let check = |inputs: &[&str], values: &[Value]| {
            let unfolded = flatten(&woven, &instance_program(&woven, inputs), inputs).unwrap();
            let folded = woven.compile(inputs).unwrap();
            let invocation = Invocation {
                seed,
                values,
                ..Invocation::default()
            };
            for tape in [unfolded, folded] {
                let mesh: Mesh = run_tape(&tape, &invocation).unwrap();
                assert!(mesh == expected, "seed {seed}");
            }
        };
        check(&[], &[]);
        check(&["Size"], &[Value::Number(SIZE)]);
    }
    assert!(
        triangle_count > 10_000,
        "the programs draw too little to tell"
    );
}

#[test]
fn every_built_in_generator_equals_its_tree_walk_at_every_level() {
    let case = Case::new("<Box/>", "");
    for node in case.library.generators() {
        for level in 0..3 {
            let from_tape: Mesh = case.run(&node.name, level).unwrap();
            let from_tree = walk(&case.weave(&node.name, level).unwrap(), SIZE, 0);
            assert!(from_tape == from_tree, "{} at level {level}", node.name);
        }
    }
}

#[test]
fn deleting_a_scope_changes_no_random_choice_outside_it() {
    let delete_a = lod(1, &advice("Delete", "->.A", ""));
    let mut deleted_count = 0;
    for seed in 0..RANDOM_PROGRAM_COUNT {
        let case = Case::new(
            &random_program(seed.into(), Assignments::Forbidden),
            &delete_a,
        );
        let scope_tree = ScopeTree::of(&case.weave("Thing", 0).unwrap());
        let is_inside_a = |scope| {
            let path = scope_tree.path(scope_tree.index_of(scope).unwrap());
            path.split('.').any(|step| step == "A")
        };

        let mut expected: DrawLog = case.run("Thing", 0).unwrap();
        let drawn_count = expected.draws.len();
        expected.draws.retain(|draw| !is_inside_a(draw.scope));
        deleted_count += drawn_count - expected.draws.len();

        let after_deleting: DrawLog = case.run("Thing", 1).unwrap();
        assert_eq!(after_deleting, expected, "seed {seed}");
    }
    assert!(deleted_count > 100, "too little was deleted to tell");
}

/// Returns twelve random characters, most of which need escaping in an attribute.
fn text_that_needs_escaping(seed: u64) -> String {
    const CHARACTERS: [char; 11] = ['<', '&', '"', '\'', '>', '\n', '\t', ' ', 'Ø', '語', ';'];
    (0..12)
        .map(|index| CHARACTERS[Key::new(seed).with(index).below(CHARACTERS.len())])
        .collect()
}

#[test]
fn xml_survives_a_round_trip_with_its_comments() {
    let mut texts: Vec<String> = GENERATORS
        .iter()
        .chain(STYLES)
        .map(|file| file.text.to_owned())
        .collect();
    for seed in 0..50 {
        let body = random_program(seed, Assignments::Allowed);
        texts.push(format!("<!-- a --><M>{body}<!-- <b> --></M>"));
    }

    let comment_count = |text: &str| text.matches("<!--").count();
    for (seed, text) in (0..).zip(&texts) {
        let mut document = Document::parse("a", text).unwrap();
        document
            .root
            .push(Element::new("Extra").with("name", text_that_needs_escaping(seed)));

        let written = document.to_string();
        let mut reread = Document::parse("a", &written).unwrap();

        assert_eq!(comment_count(&written), comment_count(text));
        assert_eq!(reread.to_string(), written);
        assert_eq!(reread.root.children.pop(), document.root.children.pop());
        assert_eq!(reread, document);
    }
}

fn troublesome_token(key: Key) -> &'static str {
    TROUBLESOME_TOKENS[key.below(TROUBLESOME_TOKENS.len())]
}

#[test]
fn no_text_makes_a_parser_panic() {
    for key in (0..1500).map(Key::new) {
        let mut noise = String::new();
        for index in 0..key.below(12) as u64 {
            // Every third token is a name, so that parsing gets some way in.
            noise += if index % 3 == 2 {
                "A"
            } else {
                troublesome_token(key.with(index))
            };
        }

        let _ = Pointcut::parse(&noise).map_err(|error| error.to_string());
        let _ = parse_expression(&noise);
        let _ = Document::parse("noise", &noise);
    }
}

/// Replaces up to two bytes of `text`, at a random place, with a troublesome token.
fn corrupt(text: &str, key: Key) -> String {
    let start = text.floor_char_boundary(key.label("where").below(text.len()));
    let end = text.floor_char_boundary(start + key.label("length").below(3));
    [
        &text[..start],
        troublesome_token(key.label("what")),
        &text[end..],
    ]
    .concat()
}

/// Loads the wall's file on top of `basics`, and runs the wall at three levels.
fn run_wall(basics: &Element, wall_file: &str) -> Result<()> {
    let wall = Document::parse("wall", wall_file)?.root;
    let case = Case {
        library: Library::load_over([basics], [&wall])?,
    };
    for level in 0..3 {
        case.run::<Mesh>("LampWall", level)?;
    }
    Ok(())
}

#[test]
fn no_corrupted_generator_makes_the_weaver_panic() {
    // The first two built-in files hold the shared classes and the `LampWall` generator.
    let basics = Document::parse("basics", GENERATORS[0].text).unwrap().root;
    let wall_file = GENERATORS[1].text;

    let success_count = (0..1500)
        .map(|seed| corrupt(wall_file, Key::new(seed)))
        .filter(|corrupted| run_wall(&basics, corrupted).is_ok())
        .count();

    assert!(
        (50..1400).contains(&success_count),
        "{success_count} files still ran: the corruption reaches too few paths"
    );
}
