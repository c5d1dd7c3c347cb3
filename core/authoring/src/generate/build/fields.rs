//! Sows each field with one of the crops that suit its biome, and whether snow lies on it.

use super::area::AreaBuilder;
use super::placement::{rounded_outline, standing};
use crate::generate::infrastructure::CropField;
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::world::{Category, layout};

/// Builds a field, unless no crop suits it.
pub fn build_field(area: &mut AreaBuilder, field: &CropField) {
    let CropField { outline, key } = *field;
    let Some(crop) = choose_crop(area, field) else {
        return;
    };

    let position = area.ground.point_at(outline.centre);
    let property_values = [outline.size.x, outline.size.y, crop as f32];
    area.fill(
        Place::Field,
        Category::Streets,
        standing(position, outline.facing, key, &property_values),
    );

    area.layout.fields.push(layout::Field {
        town: area.town_id().unwrap_or_default(),
        crop: area.inputs.catalogue().crops[crop].name.clone(),
        outline: rounded_outline(&outline),
    });
}

/// Returns the crop's index in the catalogue.
fn choose_crop(area: &AreaBuilder, field: &CropField) -> Option<usize> {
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
