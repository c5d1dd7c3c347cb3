//! Where towns go (SOLUM, section 3.2): a capital where a community is most concentrated, and lesser towns by chance on
//! flat ground, each with a circle that keeps others out.

use crate::generate::land::Land;
use crate::geometry::{Grid, lerp, smoothstep};
use crate::project::{Community, Project};
use crate::world::layout::Layout;
use glam::{IVec2, Vec2};
use rayon::prelude::*;

/// The world is cut into cells, each with one candidate, which gives a town its id.
const LEAST_CELL_M: f32 = 128.0;
const MOST_CELLS: f32 = 64.0;
const LEAST_FLATNESS: f32 = 0.45;

/// All that a town's plan depends on, besides the land.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Plot {
    pub cell: IVec2,
    pub centre_m: Vec2,
    pub radius_m: f32,
    pub is_capital: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Site {
    pub plot: Plot,
    pub community: u16,
}

struct Candidate {
    cell: IVec2,
    centre_m: Vec2,
    flatness: f32,
}

impl Plot {
    pub fn id(&self) -> String {
        format!("t{}-{}", self.cell.x, self.cell.y)
    }

    /// Nothing of the town, its grading included, lies farther from its centre.
    pub fn reach_m(&self) -> f32 {
        self.radius_m * 1.15 + 50.0
    }
}

/// The mean over a disc, or 0 if its middle is no place for a square.
fn flatness_around(land: &Land, centre_m: Vec2) -> f32 {
    let ring = |radius_m: f32| {
        (0..8).map(move |step| land.flatness(centre_m + Vec2::from_angle(step as f32 * 0.785 + radius_m) * radius_m))
    };
    if land.flatness(centre_m) < LEAST_FLATNESS || ring(40.0).any(|flatness| flatness == 0.0) {
        return 0.0;
    }
    ring(40.0).chain(ring(100.0)).chain(ring(170.0)).sum::<f32>() / 24.0
}

fn candidates(land: &Land) -> Vec<Candidate> {
    let cell_m = (land.field.size_m.max_element() / MOST_CELLS).max(LEAST_CELL_M);
    let cells = (land.field.size_m / cell_m).ceil().as_ivec2();
    let flattest_in = |index: i32| {
        let cell = IVec2::new(index % cells.x, index / cells.x);
        let attempt = |number| {
            let centre_m =
                (cell.as_vec2() + land.key.label("site").cell(cell.x, cell.y).with(number).unit_pair()) * cell_m;
            Candidate { cell, centre_m, flatness: flatness_around(land, centre_m) }
        };
        (0..3)
            .map(attempt)
            .max_by(|a, b| a.flatness.total_cmp(&b.flatness))
            .filter(|best| best.flatness > LEAST_FLATNESS)
    };
    (0..cells.x * cells.y).into_par_iter().filter_map(flattest_in).collect()
}

/// Flat ground counts for much, and nearness to the community's centre for more.
fn appeal(candidate: &Candidate, community: &Community, size_m: Vec2) -> f32 {
    candidate.flatness - 3.0 * candidate.centre_m.distance(community.centre * size_m) / size_m.max_element()
}

pub fn choose_sites(land: &Land, owners: &Grid<u16>, communities: &[Community]) -> Vec<Site> {
    let size_m = land.field.size_m;
    let spacing_m = (size_m.max_element() / 16.0).max(200.0);
    // Each claim is a priority and a site. Every capital's claim outranks every lesser town's.
    let mut claims: Vec<(f32, Site)> = Vec::new();
    for candidate in candidates(land) {
        let owner = owners.nearest(candidate.centre_m / size_m);
        let Some(community) = communities.iter().find(|community| community.nation.number == owner) else { continue };
        let key = land.key.label("rank").cell(candidate.cell.x, candidate.cell.y);
        let capital_m = (130.0 + 2.6 * community.influence) * lerp(0.7, 1.0, smoothstep(0.45, 0.9, candidate.flatness));
        let lesser_m = (capital_m * lerp(0.3, 0.68, key.unit() * key.unit())).max(75.0);
        let site = |radius_m: f32, is_capital| {
            let plot =
                Plot { cell: candidate.cell, centre_m: candidate.centre_m, radius_m: radius_m.round(), is_capital };
            Site { plot, community: owner }
        };
        claims.push((100.0 + appeal(&candidate, community, size_m), site(capital_m, true)));
        if key.label("chance").unit() < 0.6 * candidate.flatness {
            claims.push((candidate.flatness + 0.5 * key.label("order").unit(), site(lesser_m, false)));
        }
    }
    claims.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut sites: Vec<Site> = Vec::new();
    for (_, claim) in claims {
        let has_capital = sites.iter().any(|site| site.community == claim.community);
        let room_m = if claim.plot.is_capital { 0.0 } else { spacing_m - 100.0 };
        let keeps_out = |site: &Site| {
            site.plot.centre_m.distance(claim.plot.centre_m) < site.plot.reach_m() + claim.plot.reach_m() + room_m
        };
        if has_capital != claim.plot.is_capital && !sites.iter().any(keeps_out) {
            sites.push(claim);
        }
    }
    sites.sort_by_key(|site| (site.community, !site.plot.is_capital, site.plot.cell.to_array()));
    sites
}

pub fn settle(land: &Land, communities: &mut [Community]) {
    let (size_m, candidates) = (land.field.size_m, candidates(land));
    let apart_m = size_m.max_element() / 4.0;
    for index in 0..communities.len() {
        let crowding = |at_m: Vec2| {
            let nearest_m =
                communities[..index].iter().map(|other| at_m.distance(other.centre * size_m)).fold(apart_m, f32::min);
            1.0 - nearest_m / apart_m
        };
        let (community, centre_m) = (&communities[index], communities[index].centre * size_m);
        let score = |candidate: &&Candidate| appeal(candidate, community, size_m) - 4.0 * crowding(candidate.centre_m);
        if (flatness_around(land, centre_m) <= LEAST_FLATNESS || crowding(centre_m) > 0.0)
            && let Some(best) = candidates.iter().max_by(|a, b| score(a).total_cmp(&score(b)))
        {
            communities[index].centre = (best.centre_m / size_m * 1e4).round() / 1e4;
        }
    }
}

pub fn explain_townless(project: &Project, owners: &Grid<u16>, layout: &Layout) -> Vec<(u16, &'static str)> {
    let nations = project.communities.iter().map(|community| &community.nation);
    let townless = nations.filter(|nation| layout.towns.iter().all(|town| town.community != nation.id()));
    let why = |number| match owners.cells().contains(&number) {
        true => "all its land is under water, too steep, or too near another town",
        false => "it has no territory left",
    };
    townless.map(|nation| (nation.number, why(nation.number))).collect()
}
