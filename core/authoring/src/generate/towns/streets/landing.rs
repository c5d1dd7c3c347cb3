//! Gives a town that has a shore, but no docks, a street down to the water and a jetty.

use super::draft::{StreetDraft, rounded};
use super::through::Router;
use crate::project::StreetRole;
use worldloom_runtime::world::layout::StreetKind;

/// How far the jetty reaches over the water.
const OVER_WATER_M: f32 = 22.0;
/// The jetty starts this far inland of the last firm ground.
const INSET_M: f32 = 2.0;
/// A street this near the start of the jetty serves it.
const SERVING_REACH_M: f32 = 12.0;

pub fn add(draft: &mut StreetDraft<'_>) {
    let brief = draft.brief;
    let districts = brief.districts(&draft.plan);
    let has_docks = districts.iter().any(|district| {
        brief
            .kind(&district.kind)
            .is_some_and(|kind| !kind.wharf.is_empty())
    });
    let Some(harbour) = draft.survey.harbour.filter(|_| !has_docks) else {
        return;
    };

    let mut start_m = harbour.quay_m - harbour.seaward * INSET_M;
    if let Some(street) = draft.index.nearest(start_m, SERVING_REACH_M) {
        start_m = street.nearest_point(start_m);
    } else {
        let Some(street) = draft.index.nearest(start_m, brief.plot.rim_m()) else {
            return;
        };
        let mut line = vec![street.nearest_point(start_m)];
        if !Router::new(draft).lead_to(&mut line, &[start_m]) {
            return;
        }
        draft.add_street(StreetRole::Through, StreetKind::Secondary, &line);
    }
    draft.plan.jetty =
        Some([start_m, harbour.shore_m + harbour.seaward * OVER_WATER_M].map(rounded));
}
