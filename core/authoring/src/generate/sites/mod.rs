//! Plans the sites between the towns, such as farms and camps: those that the designer placed, and
//! those that the styles scatter. Each depends only on the land near it, so a far edit moves none.

mod arrangement;
mod scatter;

use super::land::BuildableLand;
use super::shapes::closed;
use super::sources::Sources;
use super::territory::{OwnerMap, owner_at};
use super::towns::PlannedTown;
use super::unapplied::Unapplied;
use crate::project::{PlacedSite, PlannedProp, Project, Style};
use glam::Vec2;
use worldloom_runtime::catalogue::{SiteKind, SiteWish};
use worldloom_runtime::geometry::{OrientedRect, polyline};

/// A scattered site keeps this far from a placed one, beyond the reach of both.
const PLACED_GAP_M: f32 = 25.0;
/// A site whose middle is nearer than this to a town's rim has no room for a track between them.
const RIM_ROOM_M: f32 = 70.0;

#[derive(Debug, Clone, PartialEq)]
pub struct PlannedSite {
    pub id: String,
    pub kind: String,
    pub name: String,
    pub is_placed: bool,
    pub has_fields: bool,
    pub centre_m: Vec2,
    /// The radius of the circle that encloses it.
    pub reach_m: f32,
    /// Where its track starts, on that circle. Its yard reaches out to there.
    pub gate_m: Vec2,
    pub yard: Vec<Vec2>,
    pub buildings: Vec<SiteBuilding>,
    pub props: Vec<PlannedProp>,
    /// The generator of what encloses it, and its line.
    pub fence: Option<(String, Vec<Vec2>)>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SiteBuilding {
    pub id: String,
    pub blueprint: String,
    pub footprint: OrientedRect,
    pub storeys: f32,
}

/// The results of the earlier steps, from which sites are planned.
pub struct Countryside<'a> {
    pub project: &'a Project,
    pub buildable: BuildableLand<'a>,
    pub sources: &'a Sources,
    pub owners: &'a OwnerMap,
    pub towns: &'a [PlannedTown],
}

impl<'a> Countryside<'a> {
    /// Returns the main style of the community that owns a position.
    fn style_at(&self, at_m: Vec2) -> Option<&'a Style> {
        let owner = owner_at(self.owners, at_m / self.buildable.land.field.size_m)?;
        let name = self.project.community(owner)?.growth.main_style();
        self.sources.styles.iter().find(|style| style.name == name)
    }

    /// Returns the nearest town, and the distance to its rim.
    fn nearest_town(&self, at_m: Vec2) -> Option<(&'a PlannedTown, f32)> {
        let towns = self
            .towns
            .iter()
            .map(|town| (town, at_m.distance(town.plan.centre_m) - town.plan.rim_m()));
        towns.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Lays out a site, with its gate towards the nearest town where the ground allows.
    fn plan(&self, id: &str, kind: &SiteKind, centre_m: Vec2) -> PlannedSite {
        let is_placed = self.project.overrides.site(id).is_some();
        let key = self.buildable.land.key.label("site").label(id);
        let style = self.style_at(centre_m).or(self.sources.styles.first());
        let to_town = self.nearest_town(centre_m).and_then(|(town, gap_m)| {
            let towards = (town.plan.centre_m - centre_m).try_normalize()?;
            // A track cannot run within a town's rim, so it leaves by the far side.
            Some(if is_placed && gap_m < RIM_ROOM_M {
                -towards
            } else {
                towards
            })
        });
        let mut site = arrangement::arrange(self, id, kind, centre_m, to_town.unwrap_or(Vec2::Y));
        site.name = style.map_or(kind.title.clone(), |style| {
            style.site_name(&kind.title, key.label("name"))
        });
        site.has_fields = kind.wish == SiteWish::Farmland
            && style
                .and_then(|style| style.towns.as_ref())
                .is_none_or(|rules| rules.has_fields);
        site
    }

    fn plan_placed(&self, placed: &PlacedSite) -> Result<PlannedSite, &'static str> {
        let land = self.buildable.land;
        let kind = self
            .sources
            .catalogue
            .site(&placed.kind)
            .ok_or("the catalogue has no such kind of site")?;
        let centre_m = (placed.place * land.field.size_m).round();
        if !land.is_dry(centre_m) {
            return Err("its yard would be in the water");
        }
        let mut site = self.plan(&placed.id, kind, centre_m);
        let touches = |built: &Vec<Vec2>| {
            polyline::encloses(built, centre_m)
                || polyline::distance_to(&closed(built), centre_m) < site.reach_m
        };
        let is_in_the_way = |town: &PlannedTown| {
            town.plan.contains(centre_m)
                && (town.plan.is_of_rings() || town.surfaces.claimed.iter().any(touches))
        };
        if self.towns.iter().any(is_in_the_way) {
            return Err(
                "it touches a town; move it farther out, or place its buildings one by one",
            );
        }
        site.is_placed = true;
        if let Some(name) = &placed.name {
            site.name.clone_from(name);
        }
        Ok(site)
    }
}

/// All the sites of a world.
pub struct Sites {
    pub planned: Vec<PlannedSite>,
    /// The ids of the sites, and of their buildings and props, that the designer removed.
    pub removed_ids: Vec<String>,
}

pub fn plan_all(country: &Countryside<'_>, unapplied: &mut Vec<Unapplied>) -> Sites {
    let project = country.project;
    let overrides = &project.overrides;
    let mut planned = Vec::new();
    for placed in &overrides.sites {
        match country.plan_placed(placed) {
            Ok(site) => planned.push(site),
            Err(why) => unapplied.push(Unapplied::site(placed, why)),
        }
    }
    let placed_count = planned.len();
    for site in scatter::sites(country) {
        let crowds = |placed: &PlannedSite| {
            placed.centre_m.distance(site.centre_m) < placed.reach_m + site.reach_m + PLACED_GAP_M
        };
        if overrides.site(&site.id).is_none() && !planned[..placed_count].iter().any(crowds) {
            planned.push(site);
        }
    }

    let mut removed_ids = Vec::new();
    let mut stays = |id: &String| {
        let is_removed = overrides.removed.contains(id);
        removed_ids.extend(is_removed.then(|| id.clone()));
        !is_removed && overrides.piece(id).is_none()
    };
    let pieces = Vec::from_iter(
        overrides
            .pieces
            .iter()
            .map(|piece| piece.footprint(project.size_m())),
    );
    planned.retain(|site| stays(&site.id));
    for site in &mut planned {
        site.buildings.retain(|building| {
            stays(&building.id)
                && pieces
                    .iter()
                    .all(|piece| !piece.overlaps(&building.footprint))
        });
        site.props.retain(|prop| stays(&prop.id));
    }
    Sites {
        planned,
        removed_ids,
    }
}
