use std::collections::BTreeMap;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::Key;
use worldloom_runtime::xml::Element;

/// Short enough to be read out and typed.
const SEED_COUNT: usize = 100_000;

/// The trait seed, and the mutation master seed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Seeds {
    pub traits: u32,
    pub mutation: u32,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Genome {
    pub seeds: Seeds,
    /// By number from 1, the components that are drawn from other seeds than the model's.
    pub genes: BTreeMap<u8, Seeds>,
}

impl Seeds {
    pub fn random(key: Key) -> Self {
        let [traits, mutation] = [0, 1].map(|draw| key.with(draw).below(SEED_COUNT) as u32);
        Self { traits, mutation }
    }

    /// The base is number 0.
    pub(super) fn trait_key(self, component: u8) -> Key {
        Key::new(self.traits.into())
            .label("traits")
            .with(component.into())
    }

    /// A component's own seed.
    pub(super) fn mutation_seed(self, component: u8) -> u32 {
        Key::new(self.mutation.into())
            .label("mutation")
            .with(component.into())
            .0 as u32
    }

    fn read(element: &Element) -> Result<Self> {
        Ok(Self {
            traits: element.whole("trait")?,
            mutation: element.whole("mutation")?,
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
    pub fn seeds_of(&self, component: u8) -> Seeds {
        self.genes.get(&component).copied().unwrap_or(self.seeds)
    }

    /// Has a gene only where a component differs from what `seeds` would give.
    pub(super) fn of_components(seeds: Seeds, count: u8, own: impl Fn(u8) -> Seeds) -> Self {
        Self {
            seeds,
            genes: (1..=count)
                .map(|number| (number, own(number)))
                .filter(|(_, own)| *own != seeds)
                .collect(),
        }
    }

    /// The paper's child: this one's component count and colours, and the other's mutations.
    #[must_use]
    pub fn crossed_with(&self, other: &Self) -> Self {
        let cross = |own: Seeds, other: Seeds| Seeds {
            traits: own.traits,
            mutation: other.mutation,
        };
        let last = self
            .genes
            .keys()
            .chain(other.genes.keys())
            .copied()
            .max()
            .unwrap_or(0);
        Self::of_components(cross(self.seeds, other.seeds), last, |number| {
            cross(self.seeds_of(number), other.seeds_of(number))
        })
    }

    /// The element may have the attributes `more` too.
    pub fn read(element: &Element, more: &[&str]) -> Result<Self> {
        element
            .allow_attributes(&[&["trait", "mutation"], more])
            .and_then(|()| element.allow_children(&["Gene"]))?;
        let mut genome = Self::from(Seeds::read(element)?);
        for gene in element.named("Gene") {
            gene.allow(&["component", "trait", "mutation"], &[])?;
            if genome
                .genes
                .insert(gene.whole("component")?, Seeds::read(gene)?)
                .is_some()
            {
                return Err(gene.wrong_value("component", "has two genes"));
            }
        }
        Ok(genome)
    }

    pub fn written_on(&self, element: Element) -> Element {
        let gene = |(number, seeds): (&u8, &Seeds)| {
            seeds.written_on(Element::new("Gene").with("component", number))
        };
        self.seeds
            .written_on(element)
            .with_children(self.genes.iter().map(gene))
    }
}
