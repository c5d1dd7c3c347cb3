//! The catalogue: what a world is made of, as rows of data. A project holds it as `catalogue.xml`,
//! and a built world as the `<Catalogue>` in `world.xml`.
//!
//! Each [`Table`] lists its [`Column`]s. That one description validates the file, builds the
//! editor's forms and writes the manual's tables.

mod biome;
mod column;
mod crop;
mod district;
mod habitat;
mod layer;
mod resource;
mod road;
mod role;
mod row;
mod site;
mod species;
mod table;

pub use biome::Biome;
pub use column::{Column, ColumnKind, Scale};
pub use crop::Crop;
pub use district::{DistrictKind, DistrictWish};
pub use habitat::{Conditions, Habitat, Span};
pub use layer::{GroundLayer, MAX_BASE_LAYERS};
pub use resource::{Deposit, Resource};
pub use road::RoadClass;
pub use role::{Place, Role};
pub use row::{check_name, list_items};
pub use site::{SiteKind, SiteWish};
pub use species::{Species, SpeciesKind, TreeSymbol};
pub use table::Table;

use crate::error::Result;
use crate::xml::{Document, Element};
use row::Row;

/// The format version of a catalogue.
pub const CATALOGUE_VERSION: u32 = 1;

/// The text of the catalogue that format 1 had built in. Its projects and worlds open with it, so
/// it must never change.
pub const VERSION_1_CATALOGUE: &str = include_str!("version_1.xml");

/// Every row of every table. A row refers to another by its index.
#[derive(Debug, Clone, PartialEq)]
pub struct Catalogue {
    /// There is at least one.
    pub resources: Vec<Resource>,
    pub deposits: Vec<Deposit>,
    pub layers: Vec<GroundLayer>,
    /// There is at least one. The first lies wherever no other does.
    pub biomes: Vec<Biome>,
    pub species: Vec<Species>,
    pub crops: Vec<Crop>,
    pub roles: Vec<Role>,
    pub districts: Vec<DistrictKind>,
    pub sites: Vec<SiteKind>,
    pub roads: Vec<RoadClass>,
    /// Whether materials keep the images that format 1 gave their patterns.
    pub has_flat_patterns: bool,
    /// The `<Catalogue>` that they were read from.
    pub element: Element,
}

impl Catalogue {
    /// Reads and validates a `<Catalogue>`. It does not check that the generators exist.
    pub fn read(root: &Element) -> Result<Self> {
        root.expect_format("Catalogue", CATALOGUE_VERSION)?;
        root.reject_unknown(
            &["version", "flatPatterns"],
            &Table::ALL.map(Table::element),
        )?;
        for table in Table::ALL {
            row::check_table(root, table)?;
        }

        let rows = |table: Table| {
            root.named(table.element())
                .map(|element| Row { element, root })
        };
        let catalogue = Self {
            resources: rows(Table::Resources).map(Resource::read).collect(),
            deposits: rows(Table::Deposits).map(Deposit::read).collect(),
            layers: layer::read_all(rows(Table::Layers))?,
            biomes: rows(Table::Biomes).map(Biome::read).collect(),
            species: rows(Table::Species).map(Species::read).collect(),
            crops: rows(Table::Crops).map(Crop::read).collect(),
            roles: rows(Table::Roles).map(Role::read).collect::<Result<_>>()?,
            districts: rows(Table::Districts).map(DistrictKind::read).collect(),
            sites: rows(Table::Sites).map(SiteKind::read).collect(),
            roads: rows(Table::Roads).map(RoadClass::read).collect(),
            has_flat_patterns: root
                .optional("flatPatterns", Element::flag)?
                .unwrap_or(false),
            element: root.clone(),
        };
        role::check_places(root, &catalogue.roles)?;
        Ok(catalogue)
    }

    /// Returns [`VERSION_1_CATALOGUE`].
    pub fn of_version_1() -> Result<Self> {
        Self::read(&Document::parse("the catalogue of format 1", VERSION_1_CATALOGUE)?.root)
    }

    /// Returns the rows of a table, as they are written.
    pub fn rows(&self, table: Table) -> impl Iterator<Item = &Element> {
        self.element.named(table.element())
    }

    /// Returns the names of a table's rows, in order.
    pub fn names(&self, table: Table) -> Vec<&str> {
        self.rows(table).filter_map(|row| row.get("name")).collect()
    }

    /// Returns the index of the row with exactly this name.
    pub fn index_of(&self, table: Table, name: &str) -> Option<usize> {
        self.rows(table)
            .position(|row| row.get("name") == Some(name))
    }

    pub fn resource(&self, name: &str) -> Option<&Resource> {
        self.resources.iter().find(|resource| resource.name == name)
    }

    pub fn role(&self, name: &str) -> Option<&Role> {
        self.roles.iter().find(|role| role.name == name)
    }

    pub fn district(&self, name: &str) -> Option<&DistrictKind> {
        self.districts.iter().find(|district| district.name == name)
    }

    pub fn site(&self, name: &str) -> Option<&SiteKind> {
        self.sites.iter().find(|site| site.name == name)
    }

    pub fn road(&self, name: &str) -> Option<&RoadClass> {
        self.roads.iter().find(|road| road.name == name)
    }

    /// Returns whether any role fills a place.
    pub fn fills(&self, place: Place) -> bool {
        self.roles.iter().any(|role| role.place == place)
    }

    /// Returns the layers that are no shade of another. An engine gets a weight map for each.
    pub fn base_layers(&self) -> impl Iterator<Item = &GroundLayer> {
        self.layers.iter().filter(|layer| !layer.is_shade)
    }
}
