//! The saved state of breeding, in which a genetic algorithm evolves props from a kit of parts:
//! each kit's population, and the models that the designer kept for use in the world.

use crate::breed::{FitnessTest, Genome, POPULATION_SIZE, Population};
use std::collections::BTreeMap;
use std::mem;
use worldloom_runtime::geometry::Key;

const DEFAULT_KIT: &str = "shrines";

/// The progress of breeding, for every kit of parts.
#[derive(Debug, Clone, PartialEq)]
pub struct Breeding {
    /// The name of the open kit (the one being bred). If it is missing, the first kit is used.
    pub kit: String,
    /// The test that scores the candidates. With `None`, the kit's default test is used.
    pub test: Option<FitnessTest>,
    /// Whether a child inherits each component separately. Otherwise it inherits only the two
    /// random seeds that generate a whole model.
    pub uses_genes: bool,
    /// The candidates of the open kit.
    pub population: Population,
    /// The populations of the other kits, by the kit's name, as they were left.
    pub other_populations: BTreeMap<String, Population>,
    /// The models that the designer saved as generators, from any kit.
    pub kept: Vec<KeptModel>,
}

/// A bred model that the designer kept. Its generator is a file of the project, so it does not
/// change when the kit does.
#[derive(Debug, Clone, PartialEq)]
pub struct KeptModel {
    /// The name of the generator that was written for it.
    pub generator: String,
    /// The name of the kit of parts that it was bred from.
    pub kit: String,
    pub genome: Genome,
}

impl Default for Breeding {
    fn default() -> Self {
        Self {
            kit: DEFAULT_KIT.into(),
            test: None,
            uses_genes: true,
            population: Population::initial(&[], POPULATION_SIZE, Key::default()),
            other_populations: BTreeMap::new(),
            kept: Vec::new(),
        }
    }
}

impl Breeding {
    /// Switches to another kit. Stores the current kit's population, and restores the other kit's,
    /// or creates one if it has none yet.
    pub fn open_kit(&mut self, kit: &str) {
        if self.kit == kit {
            return;
        }

        let population = match self.other_populations.remove(kit) {
            Some(population) => population,
            None => Population::initial(&[], POPULATION_SIZE, Key::default().label(kit)),
        };
        let mut closed_population = mem::replace(&mut self.population, population);
        let closed_kit = mem::replace(&mut self.kit, kit.into());

        // A kit reopens with its default test, so scores from another test could not be compared.
        if self.test.is_some() {
            closed_population.history.clear();
        }
        self.test = None;
        self.other_populations.insert(closed_kit, closed_population);
    }
}
