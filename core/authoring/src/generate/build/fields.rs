//! Sows each field with one of the crops that suit its biome, and whether snow lies on it.

use super::area::AreaBuilder;
use super::placement::{outline_within, rounded_corners, rounded_outline, standing};
use crate::generate::infrastructure::CropField;
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::world::{Category, layout};

/// Land that is at least this ruined has nobody to farm it.
const DESERTED_PERCENT: f32 = 50.0;

/// Builds a field of a town or a site, unless it is deserted or no crop suits it.
pub fn build_field(area: &mut AreaBuilder, field: &CropField, holder_id: &str) {
    sow(area, field, choose_crop(area, field), holder_id);
}

/// Does the same, given what [`choose_crop`] returns.
pub fn sow(area: &mut AreaBuilder, field: &CropField, crop: Option<usize>, holder_id: &str) {
    let CropField { outline, key, .. } = *field;
    if area.ruin_at(outline.centre) >= DESERTED_PERCENT {
        return;
    }
    let Some(crop) = crop else {
        return;
    };
    let position = area.ground.point_at(outline.centre);
    let mut corners = rounded_outline(&outline);
    if field.corners.is_empty() {
        let numbers = [outline.size.x, outline.size.y, crop as f32];
        area.fill(
            Place::Field,
            Category::Streets,
            standing(position, outline.facing, key, &numbers),
        );
    } else {
        let mut placement = standing(position, outline.facing, key, &[crop as f32]);
        placement
            .values
            .insert(0, outline_within(&outline, &field.corners));
        area.fill(Place::Parcel, Category::Streets, placement);
        corners = rounded_corners(&field.corners);
    }
    area.layout.fields.push(layout::Field {
        town: holder_id.into(),
        crop: area.inputs.catalogue().crops[crop].name.clone(),
        outline: corners,
    });
}

/// Returns the crop's index in the catalogue.
pub fn choose_crop(area: &AreaBuilder, field: &CropField) -> Option<usize> {
    let catalogue = area.inputs.catalogue();
    let painter = area.inputs.painter;
    let outline = field.outline;
    let biome = &catalogue.biomes[painter.biomes_at(outline.centre).main()];
    let mut probes_m = outline.corners().into_iter().chain([outline.centre]);
    let has_snow = probes_m.any(|at_m| painter.is_snowy(at_m));

    // Each crop is in the draw as many times as its weight.
    let mut draw = Vec::new();
    for (index, crop) in catalogue.crops.iter().enumerate() {
        let is_listed = catalogue
            .biomes
            .iter()
            .any(|other| other.crops.contains(&index));
        if crop.is_in_snow == has_snow && (biome.crops.contains(&index) || !is_listed) {
            draw.extend(std::iter::repeat_n(index, crop.weight));
        }
    }
    draw.get(field.key.label("crop").below(draw.len())).copied()
}
