//! One generator, woven and inflated on its own, with what the designer needs to judge it.

use std::time::Instant;
use worldloom_authoring::edit::generators::Edit;
use worldloom_authoring::generate::Sources;
use worldloom_authoring::project::Project;
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Mesh;
use worldloom_runtime::weave::{
    Instance, Level, Library, Machine, Material, Member, Node, Outline, Primitive, ScopeId, Sink,
    Value, Woven,
};

#[derive(Debug, Clone, PartialEq)]
pub struct Inquiry {
    pub generator: String,
    /// How many of its stages to weave, its aspects' included. With a limit, no LOD rule is applied.
    pub stage_limit: Option<usize>,
    pub values: Vec<(String, Value)>,
    pub seed: u32,
    /// An edit to check, and not to show.
    pub trial: Option<Edit>,
}

pub struct Study {
    pub inquiry: Inquiry,
    pub materials: Vec<Material>,
    /// With their defaults, where those are constant.
    pub properties: Vec<(Member, Option<Value>)>,
    /// From the finest to the coarsest, and then the physics shape.
    pub levels: Vec<LevelStudy>,
    pub trial_error: Option<Error>,
}

pub struct LevelStudy {
    pub level: Level,
    pub outline: Outline,
    pub mesh: Mesh,
    /// For each vertex, the innermost scope that drew it.
    pub scopes: Vec<ScopeId>,
    pub inflate_seconds: f32,
}

impl Sink for LevelStudy {
    fn add(&mut self, primitive: &Primitive<'_>) {
        self.mesh.add(primitive);
        self.scopes
            .resize(self.mesh.positions.len(), primitive.scope);
    }
}

impl Study {
    /// Every aspect that is for the generator's class is woven in, whichever community or town it is for.
    pub fn of(project: &Project, inquiry: Inquiry) -> Result<Self> {
        let library = Sources::library(project)?;
        let node = library.generator(&inquiry.generator)?;
        let woven = library.weave_for_study(&node, inquiry.stage_limit.unwrap_or(usize::MAX))?;
        let mut levels = vec![LevelStudy::of(&woven, Level::Detail(0), &inquiry)?];
        if inquiry.stage_limit.is_none() {
            levels.extend(coarser_levels(&library, &node, &woven, &inquiry)?);
        }
        let trial_error = inquiry
            .trial
            .as_ref()
            .and_then(|edit| try_out(project.clone(), edit).err());
        let properties = woven
            .members()
            .iter()
            .cloned()
            .zip(woven.constant_defaults())
            .collect();
        Ok(Self {
            inquiry,
            materials: library.materials,
            properties,
            levels,
            trial_error,
        })
    }
}

fn coarser_levels(
    library: &Library,
    node: &Node,
    finest: &Woven,
    inquiry: &Inquiry,
) -> Result<Vec<LevelStudy>> {
    let mut woven = finest.clone();
    let study = |level| {
        if level == Level::Physics {
            woven = finest.clone();
        }
        library
            .apply_rules(&mut woven, node, level)
            .and_then(|()| LevelStudy::of(&woven, level, inquiry))
    };
    (1..=library.coarsest_level())
        .map(Level::Detail)
        .chain([Level::Physics])
        .map(study)
        .collect()
}

fn try_out(mut project: Project, edit: &Edit) -> Result<()> {
    edit.apply(&mut project)?;
    Sources::read(&project).map(drop)
}

impl LevelStudy {
    fn of(woven: &Woven, level: Level, inquiry: &Inquiry) -> Result<Self> {
        let fits = |(name, value): &&(String, Value)| {
            woven
                .members()
                .iter()
                .any(|member| member.name == *name && value.fits(member.of_type))
        };
        let (names, values): (Vec<&str>, Vec<Value>) = inquiry
            .values
            .iter()
            .filter(fits)
            .map(|(name, value)| (name.as_str(), value.clone()))
            .unzip();
        let (tape, mut machine) = (woven.compile(&names)?, Machine::default());
        let instance = Instance {
            seed: inquiry.seed,
            values: &values,
            ..Instance::default()
        };
        let mut study = Self {
            level,
            outline: Outline::of(woven),
            mesh: Mesh::default(),
            scopes: Vec::new(),
            inflate_seconds: f32::MAX,
        };
        machine.run(&tape, &instance, &mut study)?;
        // The best of a few runs into warm buffers, which is how a game inflates.
        for _ in 0..5 {
            study.mesh.clear();
            let started = Instant::now();
            machine.run(&tape, &instance, &mut study.mesh)?;
            study.inflate_seconds = study.inflate_seconds.min(started.elapsed().as_secs_f32());
        }
        Ok(study)
    }
}
