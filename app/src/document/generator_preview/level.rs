//! Meshes one generator at one level of detail, for the editor to preview. It also records which
//! scope (named group of statements) drew each vertex, and times the meshing.

use super::request::PreviewRequest;
use std::time::Instant;
use worldloom_authoring::generate::ROOMS_FOR;
use worldloom_runtime::stream::cut_above;
use worldloom_runtime::weave::{
    InteriorRequest, Invocation, Level, Machine, PlacedPrimitive, ScopeId, ScopeTree, Sink, Tape,
    Value, Woven, WovenProperty,
};
use worldloom_runtime::{Interior, Mesh, Result};

/// The reported time is the best of this many runs into reused buffers, as a game would mesh.
const TIMED_RUNS: usize = 5;

/// A generator's mesh at one level of detail.
pub struct LodPreview {
    pub level: Level,
    /// The generator's tree of scopes.
    pub scope_tree: ScopeTree,
    pub mesh: Mesh,
    /// For each vertex, the innermost scope that drew it.
    pub scopes: Vec<ScopeId>,
    /// The time that running the compiled generator takes to build ("inflate") the mesh.
    pub inflate_seconds: f32,
    /// The plan, if the request was for an interior and the building can have one.
    pub interior: Option<Interior>,
}

impl LodPreview {
    /// Meshes `woven`, a generator to which the rules of `level` have already been applied.
    pub(super) fn of(woven: &Woven, level: Level, request: &PreviewRequest) -> Result<Self> {
        // Skip any value whose property has since been removed, or has changed its type.
        let mut names = Vec::new();
        let mut values = Vec::new();
        let function = request
            .interior
            .map(|view| (ROOMS_FOR.to_owned(), Value::Number(view.function as f32)));
        for (name, value) in request.values.iter().chain(&function) {
            let accepts =
                |member: &WovenProperty| member.name == *name && value.fits(member.of_type);
            if woven.members().iter().any(accepts) {
                names.push(name.as_str());
                values.push(value.clone());
            }
        }

        let tape = woven.compile(&names)?;
        let invocation = Invocation {
            seed: request.seed,
            values: &values,
            ..Invocation::default()
        };
        let mut machine = Machine::default();
        let mut recorder = ScopeRecorder::default();
        machine.run(&tape, &invocation, &mut recorder)?;
        let ScopeRecorder {
            mut mesh,
            mut scopes,
        } = recorder;

        let mut inflate_seconds = f32::MAX;
        for _ in 0..TIMED_RUNS {
            mesh.clear();
            let started = Instant::now();
            machine.run(&tape, &invocation, &mut mesh)?;
            inflate_seconds = inflate_seconds.min(started.elapsed().as_secs_f32());
        }

        let mut interior = None;
        if let (Some(view), Some(inside)) = (request.interior, &tape.interior) {
            interior = Some(lay_open(inside, &invocation, view.storey, &mut mesh)?);
            // The cut renumbers the vertices.
            scopes = vec![ScopeId::default(); mesh.positions.len()];
        }

        Ok(Self {
            interior,
            level,
            scope_tree: ScopeTree::of(woven),
            mesh,
            scopes,
            inflate_seconds,
        })
    }
}

/// Adds a storey of its interior to a building's mesh, and cuts away what is above that.
fn lay_open(
    inside: &Tape,
    invocation: &Invocation<'_>,
    storey: u8,
    mesh: &mut Mesh,
) -> Result<Interior> {
    let mut machine = Machine::default();
    machine.request = InteriorRequest {
        storeys: 0..usize::from(storey) + 1,
        lists_plan: true,
    };
    let mut interior = Interior::default();
    machine.run(inside, invocation, &mut interior)?;
    machine.request.lists_plan = false;
    machine.run(inside, invocation, mesh)?;

    let storey = storey.min(interior.storey_count.saturating_sub(1));
    interior.floors.retain(|floor| floor.storey == storey);
    cut_above(&interior.floors, mesh);
    Ok(interior)
}

/// Builds a mesh, and notes which scope drew each vertex.
#[derive(Default)]
struct ScopeRecorder {
    mesh: Mesh,
    scopes: Vec<ScopeId>,
}

impl Sink for ScopeRecorder {
    fn add(&mut self, primitive: &PlacedPrimitive<'_>) {
        self.mesh.add(primitive);
        self.scopes
            .resize(self.mesh.positions.len(), primitive.scope);
    }
}
