//! Builds all that lies outside the towns: the roads, the sites, and what the designer placed.

use super::area::AreaBuilder;
use super::buildings::{BuildingDesign, build_building};
use super::inputs::BuildInputs;
use super::local_memo::{LocalMemo, hash_of};
use super::placement::{rounded, rounded_corners};
use super::{fields, pieces, roads, walls};
use crate::generate::sites::PlannedSite;
use std::mem;
use worldloom_runtime::geometry::{Changes, Key};
use worldloom_runtime::world::layout;

/// What one build keeps for the next.
#[derive(Default)]
pub struct CountryMemos {
    surfaces: roads::Surfaces,
    crops: LocalMemo<Option<usize>>,
}

/// `changes` are those of the land, the ground and the maps since the last build.
pub fn build<'a>(
    inputs: &'a BuildInputs<'a>,
    memos: &mut CountryMemos,
    changes: &Changes,
) -> AreaBuilder<'a> {
    memos.surfaces.begin_run(changes);
    memos.crops.begin_run(changes);
    let mut area = AreaBuilder::new(inputs, None);
    let crop_fields = &inputs.infrastructure.fields[inputs.towns.len()..];
    for (site, crop_fields) in inputs.sites.iter().zip(crop_fields) {
        build_site(&mut area, site);
        for field in crop_fields {
            let outline = field.outline;
            let key = hash_of(field.key, &[outline.centre, outline.facing, outline.size]);
            let crop =
                (memos.crops).get(key, outline.bounds(), || fields::choose_crop(&area, field));
            fields::sow(&mut area, field, crop, &site.id);
        }
    }
    roads::build_roads(&mut area, &mut memos.surfaces);
    pieces::build_pieces(&mut area);
    walls::build_drawn_walls(&mut area);
    area
}

fn build_site(area: &mut AreaBuilder, site: &PlannedSite) {
    let local_style = area.ownership_at(site.centre_m).style;
    for building in &site.buildings {
        let blueprint = &building.blueprint;
        let Some(style) = area.inputs.style_with(local_style, blueprint) else {
            continue;
        };
        let mut types = style.buildings.iter().chain(&style.landmarks);
        let function = types
            .find(|known| known.blueprint == *blueprint)
            .map_or("", |known| &known.function);
        let design =
            BuildingDesign::detached(&building.id, building.footprint, function, blueprint, style);
        build_building(
            area,
            &BuildingDesign {
                storeys: building.storeys,
                ..design
            },
        );
    }
    for prop in &site.props {
        pieces::build_prop(
            area,
            &prop.id,
            &prop.generator,
            area.ground.point_at(prop.at_m),
            prop.facing,
        );
    }
    if let Some((generator, line)) = &site.fence {
        walls::build_along_ground(area, generator, line, Key::default().label(&site.id));
    }

    let buildings = mem::take(&mut area.layout.buildings);
    area.layout.sites.push(layout::Site {
        id: site.id.clone(),
        kind: site.kind.clone(),
        name: site.name.clone(),
        position: rounded(area.ground.point_at(site.centre_m)),
        yard: rounded_corners(&site.yard),
        buildings,
    });
}
