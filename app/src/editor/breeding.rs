//! What the Props tab can be told to do.

use super::Editor;
use super::command::{Command, Tab, Tool};
use super::files::Outcome;
use super::gallery::Pen;
use crate::editor::study::{Inquiry, Study};
use std::path::PathBuf;
use worldloom_authoring::breed::{Brood, Genome, LITTER, Trial};
use worldloom_authoring::export::mesh_glb;
use worldloom_authoring::project::{PartKitEdit, PieceKind};
use worldloom_authoring::store::{Replace, write_file};
use worldloom_runtime::geometry::Key;

#[derive(Debug, Clone, PartialEq)]
pub enum Breed {
    SetPen(Pen),
    OpenKit(String),
    SetTrial(Trial),
    UseGenes(bool),
    EditKit(PartKitEdit),
    StartAfresh,
    /// Of the selected candidate.
    SetGenome(Genome),
    FromPicks,
    ByTest,
    Keep,
    /// These act on the kept model whose generator is named.
    Reopen(String),
    Place(String),
    Discard(String),
    SaveMesh(String, PathBuf, Replace),
}

impl Editor {
    pub(super) fn breed(&mut self, command: Breed) {
        let (pen, litter) = (
            &mut self.workspace.pen,
            self.gallery.current(self.document.project()).cloned(),
        );
        match (&command, litter) {
            (Breed::SetPen(changed), _) => *pen = changed.clone(),
            (Breed::OpenKit(kit), _) => {
                self.document
                    .edit("change kind of prop")
                    .breeding
                    .open_kit(kit);
                (pen.selected, pen.parents, pen.drop, pen.generations_left) = Default::default();
                self.document.end_gesture();
            }
            (Breed::StartAfresh, _) => {
                self.start_brood("start afresh", &self.project().breeding.kit.clone(), &[])
            }
            (Breed::SetTrial(trial), _) => {
                let breeding = &mut self.document.edit("change test").breeding;
                (breeding.trial, breeding.brood.history, pen.drop) =
                    (Some(*trial), Vec::new(), None);
            }
            (Breed::UseGenes(uses), _) => {
                self.document.edit("change genes").breeding.uses_genes = *uses
            }
            (Breed::EditKit(edit), _) => {
                let kit = self
                    .gallery
                    .litter
                    .as_ref()
                    .map_or(&self.project().breeding.kit, |it| &it.nursery.kit.name)
                    .clone();
                self.failure = self
                    .document
                    .edit("change kit of parts")
                    .edit_part_kit(&kit, edit)
                    .err()
                    .map(|error| error.to_string());
            }
            (Breed::SetGenome(genome), _) => {
                let candidates = &mut self.document.edit("change seeds").breeding.brood.candidates;
                candidates
                    .get_mut(pen.selected)
                    .into_iter()
                    .for_each(|old| *old = genome.clone());
            }
            (Breed::FromPicks | Breed::ByTest, Some(litter)) => {
                let (verdicts, breeding) =
                    (litter.verdicts(), &mut self.document.edit("breed").breeding);
                let parents = if command == Breed::ByTest {
                    Brood::fittest(&verdicts)
                } else {
                    pen.parents.clone()
                };
                breeding.brood = breeding.brood.next(
                    &litter.nursery.kit,
                    &verdicts,
                    &parents,
                    breeding.uses_genes,
                );
                (pen.selected, pen.parents, pen.drop) = Default::default();
                pen.generations_left = pen.generations_left.saturating_sub(1);
                self.document.end_gesture();
            }
            (Breed::Keep, Some(litter)) => {
                let Some(candidate) = litter.selected(pen) else {
                    return;
                };
                let wanted =
                    Some(std::mem::take(&mut pen.name)).filter(|name| !name.trim().is_empty());
                let wanted =
                    wanted.unwrap_or(litter.nursery.kit.title.trim_end_matches('s').into());
                let taken = Vec::from_iter(self.workshop.catalogue.names());
                pen.open_kept = self.document.edit("keep model").keep(
                    &litter.nursery,
                    &candidate.model,
                    &wanted,
                    &taken,
                );
                self.document.end_gesture();
            }
            (Breed::FromPicks | Breed::ByTest | Breed::Keep, None) => {}
            (Breed::Reopen(generator), _) => {
                let kept = self
                    .project()
                    .breeding
                    .kept
                    .iter()
                    .find(|kept| kept.generator == *generator)
                    .cloned();
                kept.into_iter().for_each(|kept| {
                    self.start_brood("breed from a kept model", &kept.kit, &[kept.genome])
                });
            }
            (Breed::Place(generator), _) => {
                let steps = [
                    Command::ShowTab(Tab::Communities),
                    Command::PickTool(Tool::Place),
                    Command::PickPiece(PieceKind::Prop, generator.clone()),
                ];
                steps.into_iter().for_each(|step| self.apply(step));
            }
            (Breed::Discard(generator), _) => {
                self.document.edit("discard model").discard(generator)
            }
            (Breed::SaveMesh(generator, path, replace), _) => {
                let inquiry = Inquiry {
                    generator: generator.clone(),
                    stage_limit: Some(usize::MAX),
                    values: Vec::new(),
                    seed: 0,
                    trial: None,
                };
                let (project, path, replace) =
                    (self.project().clone(), path.with_extension("glb"), *replace);
                self.jobs.push(move || {
                    let study = Study::of(&project, inquiry)?;
                    write_file(
                        &path,
                        &mesh_glb(
                            &study.inquiry.generator,
                            &study.levels[0].mesh,
                            &study.materials,
                        )?,
                        replace,
                    )?;
                    Ok(Outcome::Exported(path))
                });
            }
        }
    }

    fn start_brood(&mut self, step: &str, kit: &str, founders: &[Genome]) {
        let (breeding, pen) = (
            &mut self.document.edit(step).breeding,
            &mut self.workspace.pen,
        );
        let key = breeding
            .brood
            .candidates
            .iter()
            .fold(Key::default(), |key, it| key.with(it.seeds.traits.into()));
        breeding.open_kit(kit);
        breeding.brood = Brood::first(founders, LITTER, key);
        (pen.selected, pen.parents, pen.drop, pen.generations_left) = Default::default();
        self.document.end_gesture();
    }

    /// Takes the next step of an evolution, once the last generation has been tested.
    pub(super) fn tend_gallery(&mut self) {
        let is_shown = self.workspace.tab == Tab::Props;
        self.gallery.follow(self.document.project(), is_shown);
        if !is_shown || self.gallery.error.is_some() {
            self.workspace.pen.generations_left = 0;
        }
        if self.workspace.pen.generations_left > 0 {
            self.breed(Breed::ByTest);
            self.gallery.follow(self.document.project(), true);
        }
    }
}
