//! The Props tab's state, and the models that a worker grows, tests and draws for it.

use super::worker::Latest;
use crate::render::thumbnail::{Facet, Lens};
use glam::{Quat, USizeVec2, Vec3};
use rayon::prelude::*;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::breed::{Genome, Model, ModelBuilder, Place, Trial, Verdict};
use worldloom_authoring::generate::Sources;
use worldloom_authoring::project::{Recipes, SourceFile};
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::{Error, Result};

const THUMBNAIL_PX: usize = 224;
pub const FIRST_VIEW: [f32; 2] = [-0.5, 0.3];
/// Of the lightest substance of a kit, and of its heaviest.
pub const DENSITY_COLOURS: [Colour; 2] = [Colour::hex(0xf4efc0), Colour::hex(0x8c1d4d)];

/// How the designer is looking at the gallery. It is neither saved nor undone.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Pen {
    /// Indices into the generation.
    pub selected: usize,
    pub parents: Vec<usize>,
    pub shows_points: bool,
    pub shows_centre: bool,
    pub shows_density: bool,
    /// How the model is held to be dropped, and a number that starts the drop anew.
    pub drop: Option<(Quat, u32)>,
    pub generations_left: usize,
    /// For the next that is kept.
    pub name: String,
    pub open_kept: String,
}

pub struct Candidate {
    pub model: Model,
    pub verdict: Verdict,
    pub thumbnail: egui::TextureHandle,
}

pub struct Litter {
    pub nursery: Arc<ModelBuilder>,
    pub trial: Trial,
    pub candidates: Vec<Arc<Candidate>>,
    order: Order,
}

/// All that a litter depends on: what its nursery does, then the test and the genomes.
#[derive(Clone, PartialEq)]
struct Order(
    (Recipes, Vec<SourceFile>, String),
    Option<Trial>,
    Vec<Genome>,
);

impl Order {
    fn of(project: &Project) -> Self {
        let breeding = &project.breeding;
        Self(
            (
                project.recipes(),
                project.part_kits.clone(),
                breeding.kit.clone(),
            ),
            breeding.trial,
            breeding.brood.candidates.clone(),
        )
    }
}

pub fn turn_of([yaw, pitch]: [f32; 2]) -> Quat {
    Quat::from_rotation_x(pitch) * Quat::from_rotation_y(yaw)
}

pub fn facets(
    nursery: &ModelBuilder,
    model: &Model,
    place: Place,
    shows_density: bool,
) -> Vec<Facet> {
    let (mut facets, densities) = (
        Vec::new(),
        nursery.kit.substances.iter().map(|it| it.density.ln()),
    );
    let (least, most) = (
        densities.clone().fold(f32::MAX, f32::min),
        densities.fold(0.0, f32::max),
    );
    for (component, own) in model
        .components
        .iter()
        .flat_map(|it| it.places.iter().map(move |place| (it, place)))
    {
        let (mesh, share) = (
            &component.mesh,
            (nursery.kit.substances[component.substance].density.ln() - least)
                / (most - least).max(0.01),
        );
        facets.extend(mesh.triangles().zip(mesh.indices.as_chunks::<3>().0).map(
            |(corners, vertices)| {
                let material =
                    &nursery.materials[usize::from(mesh.materials[vertices[0] as usize])];
                Facet {
                    corners: corners.map(|corner| place.of(own.of(corner))),
                    normals: vertices.map(|vertex| {
                        place.rotation * own.rotation * Vec3::from(mesh.normals[vertex as usize])
                    }),
                    colour: if shows_density {
                        DENSITY_COLOURS[0].mix(DENSITY_COLOURS[1], share)
                    } else {
                        material.colour
                    },
                    glows: material.glows && !shows_density,
                }
            },
        ));
    }
    facets
}

fn raise(context: &egui::Context, project: &Project, last: Option<&Litter>) -> Result<Litter> {
    let (order, kits) = (Order::of(project), project.read_part_kits()?);
    let unchanged = last.filter(|last| last.order.0 == order.0);
    let kit = kits
        .iter()
        .find(|kit| kit.name == project.breeding.kit)
        .or(kits.first())
        .map_or(&project.breeding.kit, |kit| &kit.name);
    let nursery = unchanged.map_or_else(
        || Sources::nursery(project, kit).map(Arc::new),
        |last| Ok(last.nursery.clone()),
    )?;
    let trial = order.1.unwrap_or(nursery.kit.trial);
    let candidate = |genome: &Genome| {
        let last = last.filter(|last| last.trial == trial);
        let known =
            last.and_then(|last| last.candidates.iter().find(|it| it.model.genome == *genome));
        if let Some(known) = known.filter(|_| unchanged.is_some()) {
            return Ok(known.clone());
        }
        let model = nursery.grow(genome)?;
        let (facets, size) = (
            facets(&nursery, &model, Place::default(), false),
            model.bounds.size(),
        );
        // A slender thing lies along the diagonal, to fill its picture.
        let lean = Quat::from_rotation_z(if size.y > 4.5 * size.z { -0.75 } else { 0.0 });
        let lens = Lens::fitting(
            facets.iter().flat_map(|it| it.corners),
            lean * turn_of(FIRST_VIEW),
            USizeVec2::splat(THUMBNAIL_PX),
        );
        let thumbnail = context.load_texture(
            "candidate",
            lens.paint(&facets, 2),
            egui::TextureOptions::LINEAR,
        );
        // Keeping a model, or editing a style, makes a new nursery. The drops are too slow to repeat for that.
        let verdict = match last.zip(known) {
            Some((last, known)) if nursery.judges_like(&last.nursery, [&model, &known.model]) => {
                known.verdict.clone()
            }
            _ => nursery.judge(&model, trial),
        };
        Ok(Arc::new(Candidate {
            verdict,
            model,
            thumbnail,
        }))
    };
    let candidates = order
        .2
        .par_iter()
        .with_max_len(1)
        .map(candidate)
        .collect::<Result<_>>()?;
    Ok(Litter {
        nursery,
        trial,
        candidates,
        order,
    })
}

impl Litter {
    pub fn verdicts(&self) -> Vec<&Verdict> {
        self.candidates.iter().map(|it| &it.verdict).collect()
    }

    pub fn selected(&self, pen: &Pen) -> Option<&Arc<Candidate>> {
        self.candidates
            .get(pen.selected)
            .or(self.candidates.first())
    }
}

pub struct Gallery {
    /// The last that succeeded.
    pub litter: Option<Arc<Litter>>,
    pub error: Option<Error>,
    requested: Option<Order>,
    worker: Latest<Project, Arc<Litter>>,
}

impl Gallery {
    pub fn new(context: &egui::Context) -> Self {
        let (painter, mut last) = (context.clone(), None::<Arc<Litter>>);
        let worker = Latest::new(context, move |project: Project| {
            let litter = Arc::new(raise(&painter, &project, last.as_deref())?);
            Ok(last.insert(litter).clone())
        });
        Self {
            litter: None,
            error: None,
            requested: None,
            worker,
        }
    }

    /// Nothing is grown while the gallery is out of sight.
    pub fn follow(&mut self, project: &Project, is_shown: bool) {
        while let Some(result) = self.worker.poll() {
            self.error = result.map(|litter| self.litter = Some(litter)).err();
        }
        if let Some(order) = is_shown
            .then(|| Order::of(project))
            .filter(|order| self.requested.as_ref() != Some(order))
        {
            self.requested = Some(order);
            self.worker.request(project.clone());
        }
    }

    /// The litter, unless the project has moved on from it.
    pub fn current(&self, project: &Project) -> Option<&Arc<Litter>> {
        self.litter
            .as_ref()
            .filter(|litter| litter.order == Order::of(project))
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}
