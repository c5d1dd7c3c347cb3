//! Runs and caches the steps from the land to the map of owners.

use super::OwnerMap;
use super::frontier::Frontier;
use super::holdings::{TerritoryTotals, holdings};
use super::spread::InfluenceCentre;
use crate::generate::cache::{ByAddress, Cached};
use crate::generate::land::Land;
use crate::generate::resources::Resources;
use crate::project::{Layer, MAP_RESOLUTION, Project};
use glam::USizeVec2;
use std::collections::BTreeMap;
use std::sync::Arc;
use worldloom_runtime::world::CommunityId;

#[derive(Default)]
pub struct TerritorySteps {
    frontier: Cached<FrontierInputs, Frontier>,
    automatic: Cached<SpreadInputs, OwnerMap>,
    territory: Cached<PaintInputs, Territory>,
}

pub struct Territory {
    /// By influence alone, without the designer's paint.
    pub automatic: Arc<OwnerMap>,
    /// At [`MAP_RESOLUTION`].
    pub owners: Arc<OwnerMap>,
    /// As fine as the designer has painted them.
    pub fine_owners: Arc<OwnerMap>,
    pub holdings: BTreeMap<CommunityId, TerritoryTotals>,
}

#[derive(PartialEq)]
struct FrontierInputs {
    land: ByAddress<Land>,
    centres: Vec<InfluenceCentre>,
}

#[derive(PartialEq)]
struct SpreadInputs {
    frontier: ByAddress<Frontier>,
    resources: ByAddress<Resources>,
}

#[derive(PartialEq)]
struct PaintInputs {
    automatic: ByAddress<OwnerMap>,
    paint: Layer<u16>,
    communities: Vec<CommunityId>,
}

impl TerritorySteps {
    /// Runs the first step, which does not depend on the resources.
    pub fn survey(&mut self, project: &Project, land: &ByAddress<Land>) -> ByAddress<Frontier> {
        let inputs = FrontierInputs {
            land: land.clone(),
            centres: InfluenceCentre::all(&project.communities),
        };
        self.frontier.get(inputs, |inputs| {
            Frontier::survey(land, inputs.centres.clone())
        })
    }

    pub fn run(
        &mut self,
        project: &Project,
        land: &ByAddress<Land>,
        resources: &ByAddress<Resources>,
    ) -> ByAddress<Territory> {
        let inputs = SpreadInputs {
            frontier: self.survey(project, land),
            resources: resources.clone(),
        };
        let inputs = PaintInputs {
            automatic: (self.automatic).get(inputs, |inputs| inputs.frontier.owners(resources)),
            paint: project.territory.clone(),
            communities: (project.communities.iter().map(|community| community.id)).collect(),
        };
        self.territory.get(inputs, |inputs| {
            let size = USizeVec2::splat(MAP_RESOLUTION);
            let owners = Arc::new(project.owners(&inputs.automatic, size));
            let fine_size = inputs.paint.size().max(size);
            Territory {
                automatic: inputs.automatic.0.clone(),
                fine_owners: if fine_size == size {
                    owners.clone()
                } else {
                    project.owners(&inputs.automatic, fine_size).into()
                },
                holdings: holdings(land, &owners, resources),
                owners,
            }
        })
    }
}
