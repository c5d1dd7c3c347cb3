//! The statements of the language: each one's name, attributes and children. The parser, the type
//! checker and the test of the schema all read this table.

use crate::weave::language::{FaceKind, Form, Habit, OpeningForm, RoofForm, Type};

/// The expressions that most statements take: a condition, and changes to the frame.
pub const PLACEMENT_FORMULAS: &[&str] = &[
    "when", "from", "to", "inset", "move", "size", "at", "anchor", "turn", "pitch", "roll",
    "footing", "material", "tint",
];
/// The changes to the frame that are written as a word.
pub const PLACEMENT_WORDS: &[&str] = &["side", "upright", "ground"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum StatementKind {
    Scope,
    Frame,
    Call,
    ParameterMapping,
    Var,
    Let,
    Set,
    Append,
    If,
    Else,
    Split,
    Part,
    Choose,
    Option,
    For,
    Repeat,
    Sides,
    Segments,
    Along,
    Faces,
    Indoors,
    Mesh,
    Shape(Form),
    Polygon,
    Crop,
    Offset,
    Extrude,
    Roof,
    Wall,
    Slot,
    Opening,
    Fill,
    Band,
    Rim,
    Loft,
    Sample,
    Flatten,
    Mass,
    Wear,
    Decay,
    Hollow,
    Flue,
    Portal,
    Interior,
    Socket,
    Light,
}

/// An attribute that holds an expression.
#[derive(Debug)]
pub struct Argument {
    pub name: &'static str,
    /// `None` if the type depends on something else.
    pub(in crate::weave) of_type: Option<Type>,
    /// The choice whose options it takes, if it does.
    pub(in crate::weave) choice: Option<&'static str>,
    /// `None` if it is required. A list's default is the empty list, whatever the number.
    pub(in crate::weave) default: Option<f32>,
}

/// How one statement is written.
#[derive(Debug)]
pub struct Rule {
    pub name: &'static str,
    pub(in crate::weave) kind: StatementKind,
    /// For a shape or a modelling step these are in the order that it takes them: lists first.
    pub arguments: &'static [Argument],
    /// The attributes that hold a name or a constant.
    pub words: &'static [&'static str],
    /// Whether it takes [`PLACEMENT_FORMULAS`] and [`PLACEMENT_WORDS`].
    pub is_placed: bool,
    /// Whether it holds any statements, and which other elements it holds.
    pub holds_statements: bool,
    pub parts: &'static [&'static str],
    /// Whether it belongs in another statement, as a `Part` does in a `Split`.
    pub is_part: bool,
}

const fn required(name: &'static str, of_type: Type) -> Argument {
    Argument {
        name,
        of_type: Some(of_type),
        choice: None,
        default: None,
    }
}

const fn optional(name: &'static str, of_type: Type, default: f32) -> Argument {
    Argument {
        default: Some(default),
        ..required(name, of_type)
    }
}

const fn number(name: &'static str, default: f32) -> Argument {
    optional(name, Type::Number, default)
}

const fn boolean(name: &'static str, default: bool) -> Argument {
    optional(name, Type::Boolean, if default { 1.0 } else { 0.0 })
}

/// An option of a choice, whose first is the default.
const fn option(name: &'static str, choice: &'static str) -> Argument {
    Argument {
        choice: Some(choice),
        ..number(name, 0.0)
    }
}

impl Rule {
    /// A statement that is placed, and holds nothing.
    const fn leaf(name: &'static str, kind: StatementKind) -> Self {
        Self {
            name,
            kind,
            arguments: &[],
            words: &[],
            is_placed: true,
            holds_statements: false,
            parts: &[],
            is_part: false,
        }
    }

    const fn block(name: &'static str, kind: StatementKind) -> Self {
        Self {
            holds_statements: true,
            ..Self::leaf(name, kind)
        }
    }

    const fn shape(name: &'static str, form: Form) -> Self {
        Self::leaf(name, StatementKind::Shape(form))
    }

    const fn taking(self, arguments: &'static [Argument]) -> Self {
        Self { arguments, ..self }
    }

    const fn words(self, words: &'static [&'static str]) -> Self {
        Self { words, ..self }
    }

    const fn holding(self, parts: &'static [&'static str]) -> Self {
        Self { parts, ..self }
    }

    const fn unplaced(self) -> Self {
        Self {
            is_placed: false,
            ..self
        }
    }

    const fn part(self) -> Self {
        Self {
            is_part: true,
            ..self.unplaced()
        }
    }

    pub(super) fn named(name: &str) -> Option<&'static Self> {
        GRAMMAR.iter().find(|rule| rule.name == name)
    }
}

const VALUE: &[Argument] = &[Argument {
    name: "value",
    of_type: None,
    choice: None,
    default: None,
}];
const PATH: Argument = required("path", Type::Points);
const EVERY: Argument = required("every", Type::Number);
const OUTLINE: Argument = optional("outline", Type::Points, 0.0);
const SIDES: Argument = number("sides", 12.0);
/// A negative `hip` makes the ridge stop half the roof's depth short of each end.
const HIP_FROM_DEPTH: f32 = -1.0;
const COUNTERS: &[&str] = &["index", "count"];
const ROUND_SHAPE_WORDS: &[&str] = &["omit", "smooth"];

use StatementKind as Kind;

/// Every statement.
pub const GRAMMAR: &[Rule] = &[
    Rule::block("Scope", Kind::Scope).words(&["name"]),
    Rule::block("Frame", Kind::Frame),
    Rule::leaf("Call", Kind::Call)
        .words(&["method", "as"])
        .holding(&["ParameterMapping"]),
    Rule::leaf("ParameterMapping", Kind::ParameterMapping)
        .taking(VALUE)
        .words(&["name", "scope"])
        .holding(&["Var"])
        .part(),
    Rule::leaf("Var", Kind::Var)
        .words(&["name", "scope"])
        .part(),
    Rule::leaf("Let", Kind::Let)
        .taking(VALUE)
        .words(&["name"])
        .unplaced(),
    Rule::leaf("Set", Kind::Set)
        .taking(VALUE)
        .words(&["name"])
        .unplaced(),
    Rule::leaf("Append", Kind::Append)
        .taking(VALUE)
        .words(&["name"])
        .unplaced(),
    Rule::block("If", Kind::If)
        .taking(&[required("test", Type::Boolean)])
        .holding(&["Else"])
        .unplaced(),
    Rule::block("Else", Kind::Else).part(),
    Rule::leaf("Split", Kind::Split)
        .words(&["axis"])
        .holding(&["Part"]),
    Rule::block("Part", Kind::Part)
        .taking(&[number("length", 1.0), number("stretch", 1.0)])
        .part(),
    Rule::leaf("Choose", Kind::Choose)
        .words(&["label", "per"])
        .holding(&["Option"]),
    Rule::block("Option", Kind::Option)
        .taking(&[number("weight", 1.0)])
        .part(),
    // Loops
    Rule::block("For", Kind::For)
        .taking(&[required("times", Type::Number)])
        .words(COUNTERS),
    Rule::block("Repeat", Kind::Repeat)
        .taking(&[EVERY])
        .words(&["axis", "index", "count"]),
    Rule::block("Sides", Kind::Sides).words(COUNTERS),
    Rule::block("Segments", Kind::Segments)
        .taking(&[PATH])
        .words(COUNTERS),
    Rule::block("Along", Kind::Along)
        .taking(&[PATH, EVERY])
        .words(COUNTERS),
    Rule::block("Faces", Kind::Faces).words(&["kind", "facing", "index", "count"]),
    Rule::block("Indoors", Kind::Indoors)
        .taking(&[number("item", 0.0), number("every", 0.0)])
        .words(&["kind", "index", "count"]),
    // Shapes that fill the frame
    Rule::leaf("Mesh", Kind::Mesh).words(&["file"]),
    Rule::shape("Rectangle", Form::Rectangle).taking(&[boolean("both", false)]),
    Rule::shape("Box", Form::Box).words(&["omit"]),
    Rule::shape("Prism", Form::Prism)
        .taking(&[required("outline", Type::Points)])
        .words(&["omit"]),
    Rule::shape("Cylinder", Form::Cylinder)
        .taking(&[SIDES, number("taper", 1.0)])
        .words(ROUND_SHAPE_WORDS),
    Rule::shape("Cone", Form::Cone)
        .taking(&[SIDES])
        .words(ROUND_SHAPE_WORDS),
    Rule::shape("Dome", Form::Dome)
        .taking(&[SIDES, number("rings", 4.0)])
        .words(ROUND_SHAPE_WORDS),
    Rule::shape("Lathe", Form::Lathe)
        .taking(&[required("profile", Type::Points), SIDES])
        .words(ROUND_SHAPE_WORDS),
    Rule::shape("Leaves", Form::Foliage(Habit::Leaves)).taking(&[number("cards", 20.0)]),
    Rule::shape("Boughs", Form::Foliage(Habit::Boughs))
        .taking(&[number("cards", 60.0), boolean("both", false)]),
    Rule::shape("Fronds", Form::Foliage(Habit::Fronds)).taking(&[number("cards", 14.0)]),
    Rule::shape("Tuft", Form::Foliage(Habit::Tuft)).taking(&[number("cards", 3.0)]),
    Rule::shape("GableRoof", Form::GableRoof)
        .taking(&[number("thickness", 0.0)])
        .words(&["omit"]),
    Rule::shape("HipRoof", Form::HipRoof)
        .taking(&[number("hip", HIP_FROM_DEPTH)])
        .words(&["omit"]),
    Rule::shape("Drape", Form::Drape).taking(&[
        required("outline", Type::Points),
        required("section", Type::Points),
        number("every", 4.0),
        number("skirt", 0.0),
    ]),
    Rule::shape("Sweep", Form::Sweep)
        .taking(&[
            PATH,
            required("profile", Type::Points),
            boolean("caps", true),
            boolean("fit", false),
        ])
        .words(&["drape", "coursed"]),
    // Polygons, and what is made of them
    Rule::block("Polygon", Kind::Polygon).taking(&[OUTLINE, number("sides", 0.0)]),
    Rule::block("Crop", Kind::Crop).taking(&[
        OUTLINE,
        option("cuts", FaceKind::CHOICE),
        boolean("fit", false),
    ]),
    Rule::block("Offset", Kind::Offset).taking(&[
        number("by", 0.0),
        number("yard", 0.0),
        number("street", 0.0),
        number("party", 0.0),
        boolean("hollow", false),
    ]),
    Rule::block("Extrude", Kind::Extrude).taking(&[required("by", Type::Number)]),
    Rule::block("Roof", Kind::Roof).taking(&[
        option("form", RoofForm::CHOICE),
        number("slope", 45.0),
        number("overhang", 0.4),
        number("thickness", 0.25),
        number("rise", 100.0),
        boolean("broadside", false),
        number("parapet", 0.6),
    ]),
    Rule::block("Wall", Kind::Wall).taking(&[number("thickness", 0.0)]),
    Rule::block("Slot", Kind::Slot).taking(&[number("clearance", 0.0)]),
    Rule::block("Opening", Kind::Opening)
        .taking(&[option("form", OpeningForm::CHOICE), number("reveal", 0.2)]),
    Rule::leaf("Fill", Kind::Fill).words(&["kind", "facing"]),
    Rule::leaf("Band", Kind::Band)
        .taking(&[number("out", 0.05)])
        .words(&["omit"]),
    Rule::leaf("Rim", Kind::Rim)
        .taking(&[number("breadth", 0.1), number("out", 0.05)])
        .words(&["omit"]),
    Rule::leaf("Loft", Kind::Loft).taking(&[required("sections", Type::Points)]),
    // What draws nothing
    Rule::block("Sample", Kind::Sample),
    Rule::leaf("Flatten", Kind::Flatten).taking(&[number("depth", 0.5)]),
    Rule::leaf("Mass", Kind::Mass),
    Rule::leaf("Wear", Kind::Wear).taking(&[
        number("grime", 0.0),
        number("reach", 3.0),
        number("occlusion", 0.0),
    ]),
    Rule::leaf("Decay", Kind::Decay).taking(&[
        required("amount", Type::Number),
        number("grain", 0.7),
        number("thickness", 0.45),
    ]),
    Rule::leaf("Hollow", Kind::Hollow).taking(&[
        number("thickness", 0.3),
        number("unit", 0.0),
        optional("door", Type::Vector, 0.0),
    ]),
    Rule::leaf("Flue", Kind::Flue),
    Rule::leaf("Portal", Kind::Portal).taking(&[boolean("door", false)]),
    Rule::block("Interior", Kind::Interior)
        .taking(&[number("function", 0.0), number("seed", 0.0)])
        .words(&["rooms"]),
    Rule::leaf("Socket", Kind::Socket).words(&["name"]),
    Rule::leaf("Light", Kind::Light).taking(&[
        optional("colour", Type::Vector, 1.0),
        number("range", 8.0),
        number("candela", 30.0),
    ]),
];
