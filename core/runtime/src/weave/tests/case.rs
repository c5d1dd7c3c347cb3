//! Helpers for the tests of mesh generators: a library built from snippets of XML, and ways to run
//! it. A generator is a program whose named blocks are called scopes. Advice is a patch to that
//! program, and its pointcut is a query that picks the scopes to patch.

use crate::error::Result;
use crate::geometry::Mesh;
use crate::weave::{
    Invocation, Level, Library, LocalFrame, Machine, PlacedPrimitive, Pointcut, ScopeId, ScopeTree,
    Sink, Tape, Woven,
};
use crate::xml::Document;

/// `Unit.Cube` draws one box, whose width is its argument.
const UNIT_CLASS: &str = r#"<Class name="Unit"><Method name="Cube">
  <Parameter name="_width" type="Number" default="1"/><Box size="(_width, 1, 1)"/>
</Method></Class>"#;

/// The built-in generators, the class `Unit`, and a class `Thing` whose body a test writes. `Thing`
/// has one property, `Size`, which is 2.
pub struct Case {
    pub library: Library,
}

impl Case {
    /// Builds the library. `body` is the body of `Thing.BuildMesh`, on line 1 of `case.xml`.
    /// `definitions` are further children of the library, and start on line 2.
    pub fn try_new(body: &str, definitions: &str) -> Result<Self> {
        let size = r#"<Property name="Size" type="Number" default="2"/>"#;
        let build_mesh = format!(r#"<Method name="BuildMesh">{body}</Method>"#);
        let thing = format!(r#"<Class name="Thing">{size}{build_mesh}</Class>"#);
        let text = format!("<Library version='1'>{thing}\n{definitions}{UNIT_CLASS}</Library>");
        let root = Document::parse("case.xml", &text)?.root;

        let built_in: Vec<_> = worldloom_presets::GENERATORS
            .iter()
            .map(|file| Document::parse(file.name, file.text).unwrap().root)
            .collect();
        let library = Library::load_over(&built_in, [&root])?;
        Ok(Self { library })
    }

    pub fn new(body: &str, definitions: &str) -> Self {
        Self::try_new(body, definitions).unwrap()
    }

    /// Builds the library with a generator (a `<Node>`) that applies `stages` to `Thing`. Each
    /// stage is the XML of some advice.
    pub fn with_stages(body: &str, stages: &[String], definitions: &str) -> Self {
        let node = format!("<Node type='Thing'>{}</Node>", stage_elements(stages));
        Self::new(body, &format!("{definitions}{node}"))
    }

    /// Applies a generator's advice and the rules of a level of detail, ready for compiling.
    pub fn weave(&self, generator: &str, level: u8) -> Result<Woven> {
        let node = self.library.generator(generator)?;
        self.library.weave(&node, &[], Level::Detail(level))
    }

    pub fn compile(&self, generator: &str, level: u8, inputs: &[&str]) -> Tape {
        self.weave(generator, level)
            .unwrap()
            .compile(inputs)
            .unwrap()
    }

    /// Runs a generator once, with its defaults.
    pub fn run<S: Sink + Default>(&self, generator: &str, level: u8) -> Result<S> {
        let tape = self.weave(generator, level)?.compile(&[])?;
        run_tape(&tape, &Invocation::default())
    }

    /// Returns the width of each primitive that `Thing` draws, in order.
    pub fn widths(&self) -> Vec<f32> {
        self.run::<DrawLog>("Thing", 0).unwrap().widths()
    }

    /// Returns a pointcut's matches at full detail. Each match is the paths of its scopes, joined
    /// by `|`, without the leading steps down to `Thing.BuildMesh`.
    pub fn select(&self, generator: &str, pointcut: &str) -> Vec<String> {
        let scope_tree = ScopeTree::of(&self.weave(generator, 0).unwrap());
        let path = |&index: &usize| {
            scope_tree
                .path(index)
                .replace("ClassScope(Thing).MethodScope(BuildMesh).", "")
        };

        let mut matches = Vec::new();
        for found in scope_tree.search(&Pointcut::parse(pointcut).unwrap()) {
            let paths: Vec<String> = found.entries.iter().map(path).collect();
            matches.push(paths.join("|"));
        }
        matches
    }
}

/// Runs a tape (compiled bytecode) once, into a new sink for the primitives that it draws.
pub fn run_tape<S: Sink + Default>(tape: &Tape, invocation: &Invocation<'_>) -> Result<S> {
    let mut sink = S::default();
    Machine::default().run(tape, invocation, &mut sink)?;
    Ok(sink)
}

/// A sink that records where each primitive was drawn.
#[derive(Default, Debug, PartialEq)]
pub struct DrawLog {
    pub draws: Vec<LoggedDraw>,
}

#[derive(Debug, PartialEq)]
pub struct LoggedDraw {
    pub scope: ScopeId,
    pub frame: LocalFrame,
}

impl Sink for DrawLog {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        self.draws.push(LoggedDraw {
            scope: primitive.scope,
            frame: *primitive.frame,
        });
    }
}

impl DrawLog {
    /// Returns the width of each primitive, rounded to the millimetre.
    pub fn widths(&self) -> Vec<f32> {
        self.draws
            .iter()
            .map(|draw| (draw.frame.size.x * 1000.0).round() / 1000.0)
            .collect()
    }
}

/// Wraps each piece of XML in a `Stage`.
pub fn stage_elements(stages: &[String]) -> String {
    format!("<Stage>{}</Stage>", stages.join("</Stage><Stage>"))
}

/// Returns the XML of one piece of advice. `tag` is its element's name, with any attributes after
/// it.
pub fn advice(tag: &str, pointcut: &str, inserted_xml: &str) -> String {
    let name = tag.split(' ').next().unwrap();
    format!(r#"<{tag}><Pointcut expression="{pointcut}">{inserted_xml}</Pointcut></{name}>"#)
}

/// Returns the XML of a set of LOD rules.
pub fn lod(level: u8, rules: &str) -> String {
    format!("<Lod level='{level}'>{rules}</Lod>")
}

/// Returns the XML of an inlined call that draws one box. `width` is an expression.
pub fn cube(width: &str) -> String {
    let mapping = format!(r#"<ParameterMapping name="_width" value="{width}"/>"#);
    format!(r#"<ExtrudeMethod method="Unit.Cube">{mapping}</ExtrudeMethod>"#)
}

/// Returns the mesh of a method's body.
pub fn mesh_of(body: &str) -> Mesh {
    Case::new(body, "").run("Thing", 0).unwrap()
}

pub fn area_of(mesh: &Mesh) -> f32 {
    mesh.triangles()
        .map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0)
        .sum()
}
