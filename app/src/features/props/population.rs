//! The Props tab breeds props with a genetic algorithm. This builds ("grows") a model from each
//! genome of the current generation, scores it and draws its thumbnail. Candidates that have not
//! changed since the previous population are reused.

use super::state::GalleryState;
use super::triangles::{Palette, ViewAngles, model_triangles};
use crate::render::thumbnail::OrthographicCamera;
use egui::{ColorImage, TextureHandle, TextureOptions};
use glam::{Quat, USizeVec2};
use rayon::prelude::*;
use std::sync::Arc;
use worldloom_authoring::Project;
use worldloom_authoring::breed::{
    BredModel, Evaluation, FitnessTest, Genome, ModelBuilder, RigidTransform,
};
use worldloom_authoring::generate::Sources;
use worldloom_authoring::project::{GeneratorInputs, SourceFile};
use worldloom_runtime::Result;

const THUMBNAIL_PX: usize = 224;
/// The samples along each side of a thumbnail's pixel.
const THUMBNAIL_SUPERSAMPLING: usize = 2;
/// A model whose height exceeds this multiple of its depth is tilted along its thumbnail's
/// diagonal, so that it can be drawn larger.
const SLENDER_RATIO: f32 = 4.5;
const SLENDER_LEAN_RADIANS: f32 = -0.75;

/// One genome's model, its test results, and its thumbnail.
pub struct Candidate {
    pub model: BredModel,
    pub evaluation: Evaluation,
    pub thumbnail: TextureHandle,
}

/// One generation, ready to be shown.
pub struct GrownPopulation {
    pub builder: Arc<ModelBuilder>,
    pub test: FitnessTest,
    /// One for each of the project's genomes, in their order.
    pub candidates: Vec<Arc<Candidate>>,
    inputs: PopulationInputs,
}

/// Everything in a project that a population depends on.
#[derive(PartialEq)]
pub(super) struct PopulationInputs {
    builder: BuilderInputs,
    /// `None` selects the kit's default test.
    test: Option<FitnessTest>,
    genomes: Vec<Genome>,
}

/// Everything in a project that a model builder depends on.
#[derive(PartialEq)]
struct BuilderInputs {
    generators: GeneratorInputs,
    part_kits: Vec<SourceFile>,
    open_kit: String,
}

impl PopulationInputs {
    pub fn of(project: &Project) -> Self {
        let breeding = &project.breeding;
        Self {
            builder: BuilderInputs {
                generators: project.generator_inputs(),
                part_kits: project.part_kits.clone(),
                open_kit: breeding.kit.clone(),
            },
            test: breeding.test,
            genomes: breeding.population.candidates.clone(),
        }
    }
}

impl GrownPopulation {
    /// Grows a project's population, in parallel. The thumbnails are textures of `window`.
    pub(super) fn grow(
        window: &egui::Context,
        project: &Project,
        last: Option<&Self>,
    ) -> Result<Self> {
        let inputs = PopulationInputs::of(project);
        let builder = match last {
            Some(last) if last.inputs.builder == inputs.builder => last.builder.clone(),
            _ => Arc::new(open_kit_builder(project)?),
        };
        let test = inputs.test.unwrap_or(builder.kit.test);

        let grower = Grower {
            window,
            builder: &builder,
            test,
            last,
        };
        // One task for each genome, since some take much longer to test than others.
        let candidates = inputs
            .genomes
            .par_iter()
            .with_max_len(1)
            .map(|genome| grower.candidate(genome))
            .collect::<Result<_>>()?;

        Ok(Self {
            builder,
            test,
            candidates,
            inputs,
        })
    }

    pub(super) fn is_grown_from(&self, project: &Project) -> bool {
        self.inputs == PopulationInputs::of(project)
    }

    pub fn evaluations(&self) -> Vec<&Evaluation> {
        self.candidates
            .iter()
            .map(|candidate| &candidate.evaluation)
            .collect()
    }

    /// Returns the index of the selected candidate, or 0 if the selection is out of range.
    pub fn selected_index(&self, state: &GalleryState) -> usize {
        if state.selected < self.candidates.len() {
            state.selected
        } else {
            0
        }
    }

    pub fn selected(&self, state: &GalleryState) -> Option<&Arc<Candidate>> {
        self.candidates.get(self.selected_index(state))
    }

    /// Formats a score, such as "17 of 24". It is rounded down, so only a full score looks full.
    pub(super) fn describe_score(&self, score: f32) -> String {
        let rounded = (score * 100.0).floor() / 100.0;
        format!("{rounded} of {}", self.test.max_score())
    }
}

/// Creates a builder for the open kit of parts, or for the first kit if the open one is missing.
fn open_kit_builder(project: &Project) -> Result<ModelBuilder> {
    let wanted = &project.breeding.kit;
    let kits = project.read_part_kits()?;
    let open = kits.iter().find(|kit| kit.name == *wanted).or(kits.first());
    Sources::model_builder(project, open.map_or(wanted, |kit| &kit.name))
}

/// Makes the candidates of one population.
struct Grower<'a> {
    window: &'a egui::Context,
    builder: &'a Arc<ModelBuilder>,
    test: FitnessTest,
    last: Option<&'a GrownPopulation>,
}

/// A candidate of the last population, and the builder that made it.
#[derive(Clone, Copy)]
struct CachedCandidate<'a> {
    candidate: &'a Arc<Candidate>,
    builder: &'a Arc<ModelBuilder>,
}

impl Grower<'_> {
    fn candidate(&self, genome: &Genome) -> Result<Arc<Candidate>> {
        let cached = self.cached_candidate(genome);
        if let Some(cached) = cached
            && Arc::ptr_eq(cached.builder, self.builder)
        {
            return Ok(cached.candidate.clone());
        }

        let model = self.builder.grow(genome)?;
        let image = draw_thumbnail(self.builder, &model);
        let thumbnail = self
            .window
            .load_texture("candidate", image, TextureOptions::LINEAR);
        Ok(Arc::new(Candidate {
            evaluation: self.evaluate(&model, cached),
            model,
            thumbnail,
        }))
    }

    /// Finds the previous population's candidate with this genome, if it was scored by the same
    /// test.
    fn cached_candidate(&self, genome: &Genome) -> Option<CachedCandidate<'_>> {
        let last = self.last.filter(|last| last.test == self.test)?;
        let mut candidates = last.candidates.iter();
        Some(CachedCandidate {
            candidate: candidates.find(|candidate| candidate.model.genome == *genome)?,
            builder: &last.builder,
        })
    }

    /// Scores a model. Unrelated edits, such as to a style, also make a new builder, and the drop
    /// test is slow, so the cached result is reused where it is sure to be the same.
    fn evaluate(&self, model: &BredModel, cached: Option<CachedCandidate<'_>>) -> Evaluation {
        if let Some(CachedCandidate { candidate, builder }) = cached
            && self
                .builder
                .evaluates_like(builder, [model, &candidate.model])
        {
            return candidate.evaluation.clone();
        }
        self.builder.evaluate(model, self.test)
    }
}

fn draw_thumbnail(builder: &ModelBuilder, model: &BredModel) -> ColorImage {
    let size = model.bounds.size();
    let is_slender = size.y > SLENDER_RATIO * size.z;
    let lean = if is_slender {
        SLENDER_LEAN_RADIANS
    } else {
        0.0
    };

    let triangles = model_triangles(
        builder,
        model,
        RigidTransform::default(),
        Palette::Materials,
    );
    let camera = OrthographicCamera::fitting(
        triangles.iter().flat_map(|triangle| triangle.corners),
        Quat::from_rotation_z(lean) * ViewAngles::DEFAULT.rotation(),
        USizeVec2::splat(THUMBNAIL_PX),
    );
    camera.render(&triangles, THUMBNAIL_SUPERSAMPLING)
}
