//! Runs and caches the steps that make the bare land: erosion, drawn land, sculpting and water.

use super::cache::{ByAddress, Cached};
use super::land::{Land, Occurrence};
use super::progress::{Progress, TERRAIN_STEP};
use super::terrain::traced_land::{self, TracedSite};
use super::terrain::{self, DrawnWaters, Waters};
use super::towns::frozen;
use crate::project::{BaseLand, FrozenTown, Landform, Project, Sculpt, Springs};
use std::sync::Arc;
use worldloom_runtime::catalogue::Catalogue;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::HeightField;

#[derive(Default)]
pub struct LandSteps {
    base: Option<Arc<BaseLand>>,
    shaped_base: Cached<ShapeInputs, Arc<BaseLand>>,
    land: Cached<LandInputs, Land>,
}

#[derive(PartialEq)]
struct ShapeInputs {
    base: ByAddress<BaseLand>,
    drawn_land: Vec<Landform>,
    shores: f32,
    sea_level_m: f32,
}

#[derive(PartialEq)]
struct LandInputs {
    base: ByAddress<BaseLand>,
    sculpt: Sculpt,
    springs: Springs,
    landforms: Vec<Landform>,
    imported_towns: Vec<TracedSite>,
    sea_level_m: f32,
    rivers: f32,
    lakes: f32,
    woodland: f32,
    occurrences: Vec<Occurrence>,
    /// The frozen towns (those stored in the project, not replanned) whose stored ground must be
    /// blended into the terrain.
    grafts: Vec<ByAddress<FrozenTown>>,
}

impl LandSteps {
    /// Returns the eroded terrain. Reuses the project's stored terrain or the last run's if either
    /// is up to date, and otherwise erodes anew.
    pub fn base_terrain(
        &mut self,
        project: &Project,
        progress: Progress<'_>,
    ) -> Result<Arc<BaseLand>> {
        let inputs_hash = project.land_inputs_hash();
        let last = self
            .base
            .as_ref()
            .filter(|base| base.inputs_hash == inputs_hash);
        let keep_going = || progress(TERRAIN_STEP);
        let base = match project.cached_base().or(last) {
            Some(known) => known.clone(),
            None => terrain::eroded_base(project, &keep_going)?.into(),
        };
        self.base = Some(base.clone());
        Ok(base)
    }

    /// Adds the drawn land and the worked shores to the base.
    pub fn shaped_base(&mut self, project: &Project, base: &Arc<BaseLand>) -> Arc<BaseLand> {
        let inputs = ShapeInputs {
            base: ByAddress(base.clone()),
            drawn_land: terrain::drawn_land(project),
            shores: project.terrain.shores,
            sea_level_m: project.terrain.sea_level_m,
        };
        Arc::clone(
            &*self
                .shaped_base
                .get(inputs, |_| terrain::shaped_base(project, base)),
        )
    }

    /// Adds the designer's sculpting, the stored ground of frozen towns, and water to the shaped
    /// base.
    pub fn land(
        &mut self,
        project: &Project,
        catalogue: &Catalogue,
        base: &Arc<BaseLand>,
    ) -> ByAddress<Land> {
        let inputs = LandInputs {
            base: ByAddress(base.clone()),
            sculpt: project.sculpt.clone(),
            springs: project.springs.clone(),
            landforms: project.landforms.clone(),
            imported_towns: TracedSite::all(project),
            sea_level_m: project.terrain.sea_level_m,
            rivers: project.terrain.rivers,
            lakes: project.terrain.lakes,
            woodland: project.terrain.woodland,
            occurrences: Occurrence::all(catalogue),
            grafts: frozen::needing_grafts(project, base),
        };
        self.land.update(inputs, |inputs, earlier| {
            let mut field = HeightField {
                heights_m: inputs.sculpt.over(&base.heights_m),
                size_m: project.size_m(),
            };
            let traced = traced_land::shape(&mut field, &inputs.imported_towns, inputs.sea_level_m);
            // The drawn rivers take their levels from the land alone, so no frozen town can dam
            // them.
            let drawn_waters = DrawnWaters::carve(&mut field, project, &traced);
            let mut keep_dry_m = traced.keep_dry_m;
            for town in &inputs.grafts {
                frozen::graft(&mut field, &town.plan);
                keep_dry_m.extend(frozen::built_places(&town.plan));
            }

            drawn_waters.cut_channels(&mut field);
            let waters = Waters::generate(&mut field, project, &keep_dry_m, &drawn_waters.fixed());
            let earlier = earlier.map(|earlier| &earlier.result.0);
            let mut land = Land::new(
                field,
                waters,
                drawn_waters,
                &inputs.occurrences,
                project,
                earlier,
            );
            land.has_frozen_ground = !inputs.grafts.is_empty();
            land
        })
    }
}
