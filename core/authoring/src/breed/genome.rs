//! The genome of a bred prop: the random seeds that decide which parts it is assembled from, and
//! how. This file also has the crossover of two genomes, and their XML form.
//!
//! A component is one part in a model. Components are numbered in the order in which they are
//! added.

use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::xml::Element;

/// Random seeds are below this, so that they are short enough to be read out and typed.
const SEED_COUNT: usize = 100_000;

/// The number of a model's first component, its base, to which the others are attached.
pub(super) const BASE_COMPONENT: u8 = 0;

/// The two seeds that a model, or one component of it, grows from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Seeds {
    /// Decides the number of components, and each one's material and number of mutations.
    pub traits: u32,
    /// Decides where each component goes, which part it is, and what its mutations are.
    pub mutation: u32,
}

/// Everything that is needed to assemble one model from a kit.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Genome {
    pub seeds: Seeds,
    /// Per-component seeds, by component number. A component with no gene uses the model's `seeds`.
    pub genes: BTreeMap<u8, Seeds>,
}

impl Seeds {
    pub fn random(key: Key) -> Self {
        Self {
            traits: key.with(0).below(SEED_COUNT) as u32,
            mutation: key.with(1).below(SEED_COUNT) as u32,
        }
    }

    /// Returns the random key for the choices that the trait seed makes about a component.
    pub(super) fn trait_key(self, component: u8) -> Key {
        let key = Key::new(self.traits.into()).label("traits");
        key.with(component.into())
    }

    /// Returns the seed for the choices that the mutation seed makes about a component.
    pub(super) fn mutation_seed(self, component: u8) -> u32 {
        let key = Key::new(self.mutation.into()).label("mutation");
        key.with(component.into()).0 as u32
    }

    /// Combines the trait seed of `self` with the mutation seed of `other`.
    fn crossover(self, other: Self) -> Self {
        Self {
            traits: self.traits,
            mutation: other.mutation,
        }
    }

    fn read(element: &Element) -> Result<Self> {
        Ok(Self {
            traits: element.integer("trait")?,
            mutation: element.integer("mutation")?,
        })
    }

    fn written_on(self, element: Element) -> Element {
        element
            .with("trait", self.traits)
            .with("mutation", self.mutation)
    }
}

impl From<Seeds> for Genome {
    fn from(seeds: Seeds) -> Self {
        Self {
            seeds,
            genes: BTreeMap::new(),
        }
    }
}

impl Genome {
    /// Returns the seeds that a component grows from.
    pub fn seeds_of(&self, component: u8) -> Seeds {
        self.genes.get(&component).copied().unwrap_or(self.seeds)
    }

    /// Builds a genome in which each component from 1 to `count` has the seeds `seeds_of(number)`.
    /// A gene is stored only where those differ from the model's `seeds`.
    pub(super) fn of_components(seeds: Seeds, count: u8, seeds_of: impl Fn(u8) -> Seeds) -> Self {
        let genes = (1..=count)
            .map(|component| (component, seeds_of(component)))
            .filter(|&(_, gene)| gene != seeds)
            .collect();
        Self { seeds, genes }
    }

    /// Returns a child with this genome's trait seeds and the other's mutation seeds. This is the
    /// crossover of Levasseur's "Procedurally Generated Genetic Keys".
    #[must_use]
    pub fn crossover(&self, other: &Self) -> Self {
        let with_genes = self.genes.keys().chain(other.genes.keys());
        let last = with_genes.copied().max().unwrap_or(0);

        Self::of_components(self.seeds.crossover(other.seeds), last, |component| {
            self.seeds_of(component)
                .crossover(other.seeds_of(component))
        })
    }

    /// Reads a genome from an element, which may also have the `other_attributes`.
    pub fn read(element: &Element, other_attributes: &[&str]) -> Result<Self> {
        element.allow_attributes(&[&["trait", "mutation"], other_attributes])?;
        element.allow_children(&["Gene"])?;

        let mut genome = Self::from(Seeds::read(element)?);
        for gene in element.named("Gene") {
            gene.reject_unknown(&["component", "trait", "mutation"], &[])?;
            let component = gene.integer("component")?;
            if genome.genes.insert(component, Seeds::read(gene)?).is_some() {
                return Err(gene.wrong_value("component", "appears in more than one <Gene>"));
            }
        }
        Ok(genome)
    }

    /// Adds the seeds to an element as attributes, and the genes as children.
    pub fn written_on(&self, element: Element) -> Element {
        let genes = self.genes.iter().map(|(component, seeds)| {
            seeds.written_on(Element::new("Gene").with("component", component))
        });
        self.seeds.written_on(element).with_children(genes)
    }
}
