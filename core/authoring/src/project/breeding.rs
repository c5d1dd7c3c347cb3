//! The designer's breeding: the generation in the gallery, and the models that were kept as generators.

use super::{Project, SourceFile};
use crate::breed::{Brood, Genome, Hole, LITTER, Model, ModelBuilder, PartKit, Trial, monument_of};
use std::collections::BTreeMap;
use worldloom_runtime::error::{Error, Result, suggest};
use worldloom_runtime::geometry::Key;
use worldloom_runtime::xml::{Document, Element};

const MOST_CANDIDATES: usize = 200;

#[derive(Debug, Clone, PartialEq)]
pub struct Breeding {
    /// The name of the open kit. One that the project lacks stands for its first.
    pub kit: String,
    /// `None` is the kit's own.
    pub trial: Option<Trial>,
    pub uses_genes: bool,
    pub brood: Brood,
    /// The generations of other kits, by name, as they were left.
    pub resting: BTreeMap<String, Brood>,
    pub kept: Vec<Kept>,
}

/// Its generator is a file of the project, and does not change with the kit.
#[derive(Debug, Clone, PartialEq)]
pub struct Kept {
    pub generator: String,
    pub kit: String,
    pub genome: Genome,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PartKitEdit {
    SetHole(Hole),
    /// A piece of the designer's kit, and the kind of point that it goes on.
    AddMesh(String, String),
    /// An index into the kit's parts.
    RemovePart(usize),
}

impl Default for Breeding {
    fn default() -> Self {
        Self {
            kit: "shrines".into(),
            trial: None,
            uses_genes: true,
            brood: Brood::first(&[], LITTER, Key::default()),
            resting: BTreeMap::new(),
            kept: Vec::new(),
        }
    }
}

fn read_brood(element: &Element) -> Result<Brood> {
    let scores = |it: &Element| {
        it.allow(&["best", "mean"], &[])
            .and_then(|()| Ok([it.number("best")?, it.number("mean")?]))
    };
    let candidates: Vec<_> = element
        .named("Candidate")
        .map(|it| Genome::read(it, &[]))
        .collect::<Result<_>>()?;
    if !(1..=MOST_CANDIDATES).contains(&candidates.len()) {
        return Err(element.error(format!(
            "<{}> holds from 1 to {MOST_CANDIDATES} of <Candidate>",
            element.name
        )));
    }
    Ok(Brood {
        candidates,
        history: element
            .named("Generation")
            .map(scores)
            .collect::<Result<_>>()?,
    })
}

fn with_brood(element: Element, brood: &Brood) -> Element {
    let scores = |[best, mean]: &[f32; 2]| {
        Element::new("Generation")
            .with("best", best)
            .with("mean", mean)
    };
    element
        .with_children(brood.history.iter().map(scores))
        .with_children(
            brood
                .candidates
                .iter()
                .map(|genome| genome.written_on(Element::new("Candidate"))),
        )
}

impl Breeding {
    /// Puts the open generation to rest, and takes up the one that a kit was left with, or a new one.
    pub fn open_kit(&mut self, kit: &str) {
        if self.kit != kit {
            let brood = self
                .resting
                .remove(kit)
                .unwrap_or_else(|| Brood::first(&[], LITTER, Key::default().label(kit)));
            let mut left = std::mem::replace(&mut self.brood, brood);
            // Scores by another test than the kit's own would mean nothing on coming back.
            if self.trial.take().is_some() {
                left.history.clear();
            }
            self.resting
                .insert(std::mem::replace(&mut self.kit, kit.into()), left);
        }
    }

    pub(super) fn read(root: &Element) -> Result<Self> {
        let Some(element) = root.optional_child("Breeding")? else {
            return Ok(Self::default());
        };
        element.allow(
            &["kit", "test", "genes"],
            &["Candidate", "Generation", "Kept", "Resting"],
        )?;
        let resting = |it: &Element| {
            it.allow(&["kit"], &["Candidate", "Generation"])?;
            Ok((it.text("kit")?.to_owned(), read_brood(it)?))
        };
        let kept = |it: &Element| {
            Ok(Kept {
                genome: Genome::read(it, &["generator", "kit"])?,
                generator: it.text("generator")?.into(),
                kit: it.text("kit")?.into(),
            })
        };
        Ok(Self {
            kit: element.text("kit")?.into(),
            trial: element.optional("test", |it, test| it.choice(test, Trial::NAMES))?,
            uses_genes: element.flag("genes")?,
            brood: read_brood(element)?,
            resting: element
                .named("Resting")
                .map(resting)
                .collect::<Result<_>>()?,
            kept: element.named("Kept").map(kept).collect::<Result<_>>()?,
        })
    }

    pub(super) fn element(&self) -> Option<Element> {
        let mut element = Element::new("Breeding")
            .with("kit", &self.kit)
            .with("genes", self.uses_genes);
        self.trial
            .inspect(|trial| element.set("test", trial.name()));
        let kept = |it: &Kept| {
            it.genome.written_on(
                Element::new("Kept")
                    .with("generator", &it.generator)
                    .with("kit", &it.kit),
            )
        };
        let resting = self
            .resting
            .iter()
            .map(|(kit, brood)| with_brood(Element::new("Resting").with("kit", kit), brood));
        let element = with_brood(
            element.with_children(self.kept.iter().map(kept)),
            &self.brood,
        )
        .with_children(resting);
        (*self != Self::default()).then_some(element)
    }
}

fn file_of(generator: &str) -> String {
    format!("generators/bred-{}.xml", generator.to_lowercase())
}

impl Project {
    pub fn read_part_kits(&self) -> Result<Vec<PartKit>> {
        self.part_kits
            .iter()
            .map(|file| PartKit::read(&file.document()?.root))
            .collect()
    }

    /// With its index.
    pub fn part_kit(&self, name: &str) -> Result<(usize, PartKit)> {
        let kits = self.read_part_kits()?;
        let unknown = Error::invalid(
            name,
            format!(
                "there is no such kit of parts{}",
                suggest(name, kits.iter().map(|kit| &kit.name))
            ),
        );
        kits.into_iter()
            .enumerate()
            .find(|(_, kit)| kit.name.eq_ignore_ascii_case(name))
            .ok_or(unknown)
    }

    /// Adds a model's generator under a name that is not among those `taken`, and returns that name.
    pub fn keep(
        &mut self,
        nursery: &ModelBuilder,
        model: &Model,
        wanted: &str,
        taken: &[&str],
    ) -> String {
        let words = wanted.split(|character: char| !character.is_alphanumeric());
        let stem: String = words
            .flat_map(|word| {
                word.chars()
                    .take(1)
                    .flat_map(char::to_uppercase)
                    .chain(word.chars().skip(1))
            })
            .collect();
        let stem = if stem.starts_with(char::is_alphabetic) {
            stem
        } else {
            format!("Prop{stem}")
        };
        let is_free = |name: &String| {
            taken
                .iter()
                .all(|other| other != name && *other != monument_of(name))
                && self
                    .generators
                    .iter()
                    .all(|file| file.name != file_of(name))
        };
        let name = std::iter::once(stem.clone())
            .chain((2..).map(|number| format!("{stem}{number}")))
            .find(is_free)
            .unwrap_or(stem);
        let text = Document::stamped(nursery.generator(model, &name)).to_string();
        self.generators.push(SourceFile {
            name: file_of(&name),
            bytes: text.as_bytes().into(),
        });
        self.breeding.kept.push(Kept {
            generator: name.clone(),
            kit: nursery.kit.name.clone(),
            genome: model.genome.clone(),
        });
        name
    }

    /// Its generator goes, and so does all that it was placed as.
    pub fn discard(&mut self, generator: &str) {
        let is_it = |name: &String| name == generator || *name == monument_of(generator);
        self.breeding
            .kept
            .retain(|kept| kept.generator != generator);
        self.generators
            .retain(|file| file.name != file_of(generator));
        self.overrides
            .pieces
            .retain(|piece| !is_it(&piece.generator));
        self.communities
            .iter_mut()
            .for_each(|community| _ = community.growth.monument.take_if(|name| is_it(name)));
    }

    /// Changes nothing if the kit would be left unreadable.
    pub fn edit_part_kit(&mut self, name: &str, edit: &PartKitEdit) -> Result<()> {
        let (index, kit) = self.part_kit(name)?;
        let mut document = self.part_kits[index].document()?;
        let root = &mut document.root;
        match edit {
            PartKitEdit::SetHole(Hole {
                length_m,
                width_m,
                generator,
            }) => root
                .elements_mut()
                .filter(|it| it.name == "Keyhole")
                .for_each(|hole| {
                    *hole = Element::new("Keyhole")
                        .with("length", length_m)
                        .with("width", width_m);
                    generator
                        .iter()
                        .for_each(|name| hole.set("generator", name));
                }),
            PartKitEdit::AddMesh(piece, kind) => {
                let own = self
                    .kit
                    .pieces
                    .iter()
                    .find(|it| it.name == *piece)
                    .ok_or_else(|| Error::invalid(piece, "is no piece of the kit"))?;
                // It keeps its proportions, and takes the size, the points and the traits of a part that it stands beside.
                let (like, peer) = root
                    .named("Part")
                    .zip(&kit.parts)
                    .find(|(_, it)| it.fits == *kind)
                    .ok_or_else(|| Error::invalid(kind, "is no kind of point"))?;
                let size = own.size_m() * peer.size.max_element() / own.size_m().max_element();
                let size = size
                    .to_array()
                    .map(|side_m| format!("{:.4}", side_m.max(0.001)))
                    .join(" ");
                let part = Element::new("Part")
                    .with("name", piece)
                    .with("fits", kind)
                    .with("mesh", piece)
                    .with("size", size);
                let part = part.with_children(like.elements().cloned());
                root.push(part);
            }
            PartKitEdit::RemovePart(number) => {
                let mut numbers = 0..;
                root.retain(|it| it.name != "Part" || numbers.next() != Some(*number));
            }
        }
        PartKit::read(&document.root)
            .map(|_| self.part_kits[index].bytes = document.to_string().as_bytes().into())
    }
}
