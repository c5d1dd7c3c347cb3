//! The inputs of the build step, which turns town plans and roads into mesh instances.

use crate::generate::infrastructure::Infrastructure;
use crate::generate::land::Land;
use crate::generate::resources::Resources;
use crate::generate::sites::PlannedSite;
use crate::generate::sources::Sources;
use crate::generate::territory::OwnerMap;
use crate::generate::towns::PlannedTown;
use crate::project::{Piece, Project, Style};
use glam::Vec2;
use worldloom_runtime::catalogue::Catalogue;
use worldloom_runtime::geometry::polyline;
use worldloom_runtime::world::GroundPainter;

/// The results of the earlier steps of generation.
pub struct BuildInputs<'a> {
    pub project: &'a Project,
    /// The project's styles and mesh generators, parsed.
    pub sources: &'a Sources,
    pub land: &'a Land,
    pub resources: &'a Resources,
    /// Says which biomes lie at a position, and whether snow does.
    pub painter: &'a GroundPainter<'a>,
    /// The community that owns each cell of the map.
    pub owners: &'a OwnerMap,
    pub towns: &'a [PlannedTown],
    pub sites: &'a [PlannedSite],
    /// The roads, the fields, and the ground as levelled for building.
    pub infrastructure: &'a Infrastructure,
    /// The hand-placed buildings, props and markers that can be built.
    pub pieces: &'a [&'a Piece],
}

impl<'a> BuildInputs<'a> {
    pub fn catalogue(&self) -> &'a Catalogue {
        &self.sources.catalogue
    }

    /// Returns the town whose rim holds a position. Of several, it is one that has built there.
    pub fn town_at(&self, at_m: Vec2) -> Option<&'a PlannedTown> {
        let around = self.towns.iter().filter(|town| town.plan.contains(at_m));
        around.max_by_key(|town| {
            town.surfaces
                .claimed
                .iter()
                .any(|outline| polyline::encloses(outline, at_m))
        })
    }

    pub fn is_in_town(&self, at_m: Vec2, town: &PlannedTown) -> bool {
        town.plan.contains(at_m) && self.town_at(at_m).map(PlannedTown::id) == Some(town.id())
    }

    /// Returns the style of that name if it has a blueprint, or else the first style that has.
    pub fn style_with(&self, name: &str, blueprint: &str) -> Option<&'a Style> {
        let mut styles = self
            .style_or_first(name)
            .into_iter()
            .chain(&self.sources.styles);
        styles.find(|style| style.blueprints().contains(&blueprint))
    }

    pub fn style(&self, name: &str) -> Option<&'a Style> {
        self.sources.styles.iter().find(|style| style.name == name)
    }

    /// Returns the style of that name, or else the project's first.
    pub fn style_or_first(&self, name: &str) -> Option<&'a Style> {
        self.style(name).or(self.sources.styles.first())
    }
}
