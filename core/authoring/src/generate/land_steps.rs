//! Runs and caches the steps that make the bare land: erosion, drawn land, sculpting and water.

use super::cache::{ByAddress, CacheEntry, Cached};
use super::land::{Land, Occurrence};
use super::progress::{Progress, TERRAIN_STEP};
use super::terrain::traced_land::{self, TracedSite};
use super::terrain::{self, DrawnWaters, EarlierWaters, Waters};
use super::towns::frozen;
use crate::project::{BaseLand, FrozenTown, Landform, Project, Sculpt, Springs};
use glam::Vec2;
use std::sync::Arc;
use worldloom_runtime::catalogue::Catalogue;
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Changes, HeightField};
use worldloom_runtime::world::layout::Lake;

#[derive(Default)]
pub struct LandSteps {
    base: Option<Arc<BaseLand>>,
    shaped_base: Cached<ShapeInputs, Arc<BaseLand>>,
    sculpted: Cached<SculptInputs, Arc<BaseLand>>,
    natural_lakes: Cached<UndrawnGround, Vec<Lake>>,
    carved: Cached<CarvingInputs, CarvedLand>,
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
struct SculptInputs {
    base: ByAddress<BaseLand>,
    sculpt: Sculpt,
}

/// What drawn water is laid into.
#[derive(Clone, PartialEq)]
struct UndrawnGround {
    sculpted: ByAddress<BaseLand>,
    imported_towns: Vec<TracedSite>,
    sea_level_m: f32,
    lakes: f32,
}

#[derive(PartialEq)]
struct CarvingInputs {
    ground: UndrawnGround,
    waters: Vec<Landform>,
    /// The frozen towns (those stored in the project, not replanned) whose stored ground must be
    /// blended into the terrain.
    grafts: Vec<ByAddress<FrozenTown>>,
}

#[derive(PartialEq)]
struct LandInputs {
    carved: ByAddress<CarvedLand>,
    springs: Springs,
    rivers: f32,
    woodland: f32,
    occurrences: Vec<Occurrence>,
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
            carved: self.carved(project, base),
            springs: project.springs.clone(),
            rivers: project.terrain.rivers,
            woodland: project.terrain.woodland,
            occurrences: Occurrence::all(catalogue),
        };
        self.land.update(inputs, |inputs, earlier| {
            let carved = &inputs.carved;
            let uncut_m = &carved.land.heights_m;
            let size_m = project.size_m();
            let earlier = earlier.filter(|earlier| earlier.result.field.size_m == size_m);
            let known = earlier.map(|earlier| EarlierWaters {
                waters: &earlier.result.waters,
                field: &earlier.result.field,
                changes: Changes::between(&earlier.inputs.carved.land.heights_m, uncut_m, size_m),
            });

            let fixed = carved.drawn_waters.fixed();
            let waters =
                Waters::generate(uncut_m, project, &carved.keep_dry_m, &fixed, known.as_ref());
            let mut land = Land::new(
                waters.with_beds_cut(uncut_m, known),
                waters,
                carved.drawn_waters.clone(),
                &inputs.occurrences,
                project,
                earlier.map(|earlier| &earlier.result.0),
            );
            land.has_frozen_ground = carved.has_frozen_ground;
            land
        })
    }

    /// Returns the base itself if there is no sculpting.
    fn sculpted(&mut self, project: &Project, base: &Arc<BaseLand>) -> ByAddress<BaseLand> {
        let inputs = SculptInputs {
            base: ByAddress(base.clone()),
            sculpt: project.sculpt.clone(),
        };
        let sculpted = self.sculpted.update(inputs, |inputs, earlier| {
            let sculpt = &inputs.sculpt;
            if sculpt.is_blank() {
                return base.clone();
            }
            let heights_m = match earlier.filter(|earlier| earlier.inputs.base == inputs.base) {
                Some(CacheEntry { inputs, result }) => {
                    sculpt.over_since(&base.heights_m, &inputs.sculpt, &result.heights_m)
                }
                None => sculpt.over(&base.heights_m),
            };
            BaseLand::derived(heights_m).into()
        });
        ByAddress(Arc::clone(&sculpted))
    }

    fn carved(&mut self, project: &Project, base: &Arc<BaseLand>) -> ByAddress<CarvedLand> {
        let mut waters = project.landforms.clone();
        waters.retain(|landform| landform.kind.is_water());
        let inputs = CarvingInputs {
            ground: UndrawnGround {
                sculpted: self.sculpted(project, base),
                imported_towns: TracedSite::all(project),
                sea_level_m: project.terrain.sea_level_m,
                lakes: project.terrain.lakes,
            },
            waters,
            grafts: frozen::needing_grafts(project, base),
        };
        self.carved.get(inputs, |inputs| {
            CarvedLand::new(project, inputs, &mut self.natural_lakes)
        })
    }
}

/// The land with all that the designer has done to it, before the natural rivers cut it.
struct CarvedLand {
    land: Arc<BaseLand>,
    drawn_waters: Arc<DrawnWaters>,
    keep_dry_m: Vec<Vec2>,
    has_frozen_ground: bool,
}

impl CarvedLand {
    fn new(
        project: &Project,
        inputs: &CarvingInputs,
        natural_lakes: &mut Cached<UndrawnGround, Vec<Lake>>,
    ) -> Self {
        let ground = &inputs.ground;
        if inputs.waters.is_empty() && inputs.grafts.is_empty() && ground.imported_towns.is_empty()
        {
            return Self {
                land: ground.sculpted.0.clone(),
                drawn_waters: Arc::default(),
                keep_dry_m: Vec::new(),
                has_frozen_ground: false,
            };
        }

        let mut field = HeightField {
            heights_m: ground.sculpted.heights_m.clone(),
            size_m: project.size_m(),
        };
        let traced = traced_land::shape(&mut field, &ground.imported_towns, ground.sea_level_m);
        // The drawn rivers take their levels from the land alone, so no frozen town can dam them.
        let drawn_waters = DrawnWaters::carve(&mut field, project, &traced, |field| {
            let find = |_: &UndrawnGround| terrain::natural_lakes(field, project);
            natural_lakes.get(ground.clone(), find).0
        });
        let mut keep_dry_m = traced.keep_dry_m;
        for town in &inputs.grafts {
            frozen::graft(&mut field, &town.plan);
            keep_dry_m.extend(frozen::built_places(&town.plan));
        }
        drawn_waters.cut_channels(&mut field);
        Self {
            land: BaseLand::derived(field.heights_m).into(),
            drawn_waters: drawn_waters.into(),
            keep_dry_m,
            has_frozen_ground: !inputs.grafts.is_empty(),
        }
    }
}
