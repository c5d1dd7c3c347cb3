//! Why the world is as it is, in the designer's terms.

use super::towns::Origin;
use super::{Generated, PlannedTown};
use crate::project::{Frozen, Piece, Project, TownOverride};
use worldloom_runtime::geometry::Grid;
use worldloom_runtime::world::CommunityId;
use worldloom_runtime::world::layout::{Layout, Resource, Town};

/// An edit that is kept in the project, but has no effect as things stand.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct Unapplied {
    pub id: String,
    pub what: String,
    pub why: String,
}

impl Unapplied {
    pub(super) fn town(edit: &TownOverride, why: &str) -> Self {
        let name = edit
            .name
            .as_ref()
            .or(edit.frozen.as_ref().map(|frozen| &frozen.name))
            .unwrap_or(&edit.id);
        let what = if edit.is_deleted {
            format!("The deletion of town {name}")
        } else {
            format!("Town {name}")
        };
        Self {
            id: edit.id.clone(),
            what,
            why: why.into(),
        }
    }

    pub(super) fn piece(piece: &Piece, why: String) -> Self {
        Self {
            id: piece.id.clone(),
            what: format!("{} “{}”", piece.kind.name(), piece.title()),
            why,
        }
    }

    pub(super) fn removal(id: &str, project: &Project) -> Self {
        Self {
            id: id.into(),
            what: format!("The removal of {}", project.overrides.describe(id)),
            why: "nothing is generated there now".into(),
        }
    }
}

impl std::fmt::Display for Unapplied {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{}: {}", self.what, self.why)
    }
}

/// For each community with no town, its number and the reason.
pub(super) fn townless(
    project: &Project,
    owners: &Grid<u16>,
    towns: &[PlannedTown],
) -> Vec<(CommunityId, &'static str)> {
    let mut has_land = vec![false; 1 << 16];
    owners
        .cells()
        .iter()
        .for_each(|&owner| has_land[usize::from(owner)] = true);
    let why = |number: u16| match has_land[usize::from(number)] {
        true => {
            "all its land is under water, too steep, closed to building, or too near another town"
        }
        false => "it has no territory left",
    };
    let numbers = project.communities.iter().map(|community| community.id);
    numbers
        .filter(|&number| towns.iter().all(|town| town.site.community != number))
        .map(|number| (number, why(number.cell())))
        .collect()
}

fn percent(share: f32) -> String {
    format!("{:.0}\u{a0}%", share * 100.0)
}

impl Generated {
    fn settled(&self, id: &str) -> Option<(&PlannedTown, &Town)> {
        self.towns
            .iter()
            .zip(&self.world.parts.layout.towns)
            .find(|(_, town)| town.id == id)
    }

    /// A few sentences on a town's place, size, styles and materials.
    pub fn reasons(&self, id: &str) -> Vec<String> {
        let Some((
            PlannedTown {
                site,
                plan,
                heritage,
                ..
            },
            town,
        )) = self.settled(id)
        else {
            return Vec::new();
        };
        let (world, nations) = (&self.world, &self.world.config.communities);
        let nation = |number| {
            nations
                .iter()
                .find(|nation| nation.id == number)
                .map_or("", |nation| &nation.name)
        };
        let (owner, slope) = (
            nation(site.community),
            world
                .parts
                .ground
                .gradient(plan.centre_m, 60.0)
                .length()
                .atan()
                .to_degrees(),
        );
        let shore = if plan.jetty.is_some() {
            ", with a shore"
        } else {
            ""
        };
        let mut reasons = vec![match site.origin {
            Origin::Concentration => {
                format!("{owner} is most concentrated here, on a slope of {slope:.0}°{shore}.")
            }
            Origin::Chance => {
                format!(
                    "{owner} settled here by chance: a slope of {slope:.0}°{shore}, and no other town near."
                )
            }
            Origin::Placed => format!("You put it here, or kept it here. It belongs to {owner}."),
            Origin::Frozen(_) => {
                format!("You froze it, so its plan and its ground stay. It belongs to {owner}.")
            }
        }];
        reasons.extend(site.size.map(|(wanted_m, reachable)| {
            format!(
                "Its community's strength gives it a radius of {wanted_m:.0} m, and {} of that is dry and under 45°.",
                percent(reachable)
            )
        }));
        reasons.extend(match site.displaced {
            0 => None,
            1 => Some("Another town gave way to it.".into()),
            count => Some(format!("{count} other towns gave way to it.")),
        });
        if heritage.shares.len() > 1 && !matches!(site.origin, Origin::Frozen(_)) {
            let title = |name: &String| {
                self.sources
                    .styles
                    .iter()
                    .find(|style| style.name == *name)
                    .map_or("", |style| &style.title)
            };
            let shares: Vec<String> = heritage
                .shares
                .iter()
                .map(|(style, share)| format!("{} {}", percent(*share), title(style)))
                .collect();
            let neighbours: Vec<&str> = heritage
                .neighbours
                .iter()
                .map(|&number| nation(number))
                .collect();
            let cause = if neighbours.is_empty() {
                String::new()
            } else {
                format!(", since {} reaches into it", neighbours.join(" and "))
            };
            reasons.push(format!("Its styles are {}{cause}.", shares.join(", ")));
        }
        let counts = Resource::ALL.map(|resource| {
            (
                town.buildings
                    .iter()
                    .filter(|building| building.resource == resource)
                    .count(),
                resource,
            )
        });
        let counts: Vec<String> = counts
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, resource)| format!("{count} of {}", resource.name()))
            .collect();
        let [wood, iron, stone] = world
            .parts
            .resources
            .channels(plan.centre_m / world.config.size_m)
            .map(percent);
        reasons.push(format!(
            "Buildings: {}. Each uses what is richest around it and suits its style, or else wood. The square has wood {wood}, iron {iron} and stone {stone}.",
            counts.join(", ")
        ));
        reasons
    }

    /// The edit that freezes a town as it is now. `project` is what this was generated from.
    pub fn frozen(&self, id: &str, project: &Project) -> Option<TownOverride> {
        let (settled, town) = self.settled(id)?;
        let mut plan = crate::project::Plan::clone(&settled.plan);
        for (lot, building) in plan.lots.iter_mut().zip(&town.buildings) {
            lot.kept = Some((building.style.clone(), building.resource));
        }
        let land = super::towns::frozen::land_under(&plan, project, &self.base);
        let frozen =
            Some(Frozen::new(town.name.clone(), settled.site.community, land, plan).into());
        Some(TownOverride {
            frozen,
            ..project.pinned(id, &self.world.parts.layout)
        })
    }
}

/// A town that differs between two worlds.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
pub struct TownChange {
    pub id: String,
    pub name: String,
    /// `added`, `removed`, or the parts that differ.
    pub changes: Vec<&'static str>,
}

pub fn changed_towns(a: &Layout, b: &Layout) -> Vec<TownChange> {
    let find = |layout: &'_ Layout, id: &str| layout.towns.iter().position(|town| town.id == id);
    let compare = |town: &Town| {
        let changes = match (find(a, &town.id), find(b, &town.id)) {
            (Some(old), Some(new)) => {
                let (old, new, is_own) =
                    (&a.towns[old], &b.towns[new], |owner: &Option<String>| {
                        owner.as_ref() == Some(&town.id)
                    });
                let [walls, props, markers] = [
                    a.walls
                        .iter()
                        .filter(|it| is_own(&it.town))
                        .ne(b.walls.iter().filter(|it| is_own(&it.town))),
                    a.props
                        .iter()
                        .filter(|it| is_own(&it.town))
                        .ne(b.props.iter().filter(|it| is_own(&it.town))),
                    a.markers
                        .iter()
                        .filter(|it| is_own(&it.town))
                        .ne(b.markers.iter().filter(|it| is_own(&it.town))),
                ];
                let parts = [
                    ("name", old.name != new.name),
                    ("community", old.community != new.community),
                    ("rank", old.rank != new.rank),
                    ("place", old.centre != new.centre),
                    ("size", old.radius_m != new.radius_m),
                    (
                        "streets",
                        old.streets != new.streets || old.plazas != new.plazas,
                    ),
                    ("buildings", old.buildings != new.buildings),
                    ("walls", walls),
                    ("props", props),
                    ("markers", markers),
                ];
                parts
                    .into_iter()
                    .filter(|(_, differs)| *differs)
                    .map(|(part, _)| part)
                    .collect()
            }
            (old, _) => vec![if old.is_some() { "removed" } else { "added" }],
        };
        TownChange {
            id: town.id.clone(),
            name: town.name.clone(),
            changes,
        }
    };
    let towns = b
        .towns
        .iter()
        .chain(a.towns.iter().filter(|town| find(b, &town.id).is_none()));
    towns
        .map(compare)
        .filter(|town| !town.changes.is_empty())
        .collect()
}

pub(super) fn lost_monuments(
    project: &Project,
    generators: &[String],
) -> impl Iterator<Item = String> {
    project.communities.iter().filter_map(|community| {
        let lost = community
            .growth
            .monument
            .as_ref()
            .filter(|name| !generators.contains(name))?;
        Some(format!(
            "There is no generator `{lost}`, so {} has wells in place of its monument",
            community.name
        ))
    })
}
