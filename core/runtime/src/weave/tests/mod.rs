//! Tests of the weaver as a whole. They feed XML through `Case`.

mod pointcuts;
mod properties;
mod refusals;
mod sinks;
mod stages;
mod statements;
mod walker;

use super::*;
use crate::error::Result;
use crate::geometry::Mesh;
use crate::xml::Document;

/// A class `Thing` with a body, and whatever else the library holds, on top of the built-in generators.
struct Case {
    library: Library,
}

/// `Unit.Cube` draws one box, whose width is its argument.
const UNIT: &str = r#"<Class name="Unit"><Method name="Cube">
  <Parameter name="_width" type="Number" default="1"/><Box size="(_width, 1, 1)"/>
</Method></Class>"#;

impl Case {
    fn try_new(body: &str, rest: &str) -> Result<Self> {
        let thing = format!(
            r#"<Class name="Thing"><Property name="Size" type="Number" default="2"/><Method name="BuildMesh">{body}</Method></Class>"#
        );
        let root = Document::parse(
            "case.xml",
            &format!("<Library version=\"1\">{thing}\n{rest}{UNIT}</Library>"),
        )?
        .root;
        let built_in: Vec<_> = worldloom_presets::GENERATORS
            .iter()
            .map(|file| Document::parse(file.name, file.text).unwrap().root)
            .collect();
        Ok(Self {
            library: Library::load_over(&built_in, [&root])?,
        })
    }

    fn new(body: &str, rest: &str) -> Self {
        Self::try_new(body, rest).unwrap()
    }

    /// With a node that weaves stages into the class.
    fn staged(body: &str, stages: &[String], rest: &str) -> Self {
        Self::new(
            body,
            &format!(
                "{rest}<Node type=\"Thing\"><Stage>{}</Stage></Node>",
                stages.join("</Stage><Stage>")
            ),
        )
    }

    fn weave(&self, name: &str, level: u8) -> Result<Woven> {
        self.library
            .weave(&self.library.generator(name)?, &[], Level::Detail(level))
    }

    fn run<S: Sink + Default>(&self, name: &str, level: u8) -> Result<S> {
        inflate(
            &self.weave(name, level)?.compile(&[])?,
            &Instance::default(),
        )
    }

    /// The width of each primitive, in the order drawn.
    fn widths(&self) -> Vec<f32> {
        self.run::<Frames>("Thing", 0).unwrap().widths()
    }

    fn select(&self, name: &str, level: u8, pointcut: &str) -> Vec<String> {
        let outline = Outline::of(&self.weave(name, level).unwrap());
        let short = |&index: &usize| {
            outline
                .path(index)
                .replace("ClassScope(Thing).MethodScope(BuildMesh).", "")
        };
        outline
            .search(&Pointcut::parse(pointcut).unwrap())
            .iter()
            .map(|found| {
                found
                    .entries
                    .iter()
                    .map(short)
                    .collect::<Vec<_>>()
                    .join("|")
            })
            .collect()
    }
}

fn inflate<S: Sink + Default>(tape: &Tape, instance: &Instance<'_>) -> Result<S> {
    let mut sink = S::default();
    Machine::default()
        .run(tape, instance, &mut sink)
        .map(|()| sink)
}

/// Records where each primitive went.
#[derive(Default, Debug, PartialEq)]
struct Frames(Vec<(ScopeId, run::Frame)>);

impl Sink for Frames {
    fn add(&mut self, primitive: &Primitive<'_>) {
        self.0.push((primitive.scope, *primitive.frame));
    }
}

impl Frames {
    fn widths(&self) -> Vec<f32> {
        self.0
            .iter()
            .map(|(_, frame)| (frame.size.x * 1000.0).round() / 1000.0)
            .collect()
    }
}

fn advice(tag: &str, pointcut: &str, fragments: &str) -> String {
    format!(
        "<{tag}><Pointcut expression=\"{pointcut}\">{fragments}</Pointcut></{}>",
        tag.split(' ').next().unwrap()
    )
}

fn cube(width: &str) -> String {
    format!(
        r#"<ExtrudeMethod method="Unit.Cube"><ParameterMapping name="_width" value="{width}"/></ExtrudeMethod>"#
    )
}

/// Positive for a closed mesh whose faces all look outwards.
fn volume(mesh: &Mesh) -> f32 {
    mesh.triangles()
        .map(|[a, b, c]| a.dot(b.cross(c)) / 6.0)
        .sum()
}
