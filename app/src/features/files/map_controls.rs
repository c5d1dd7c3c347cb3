//! The two sets of controls in the dialog that imports a map: a town's, and a world's.

use super::height_map_crop::{crop_image, crop_rows};
use super::height_map_preview::SourceImage;
use super::height_map_rows::optional_row;
use super::map_preview::MapPreview;
use crate::ui::{Choice, choice_row, row, text_row, theme, typed_number};
use egui::{CursorIcon, Image, Rect, Role, Sense, TextureHandle, Ui, WidgetInfo, vec2};
use glam::Vec2;
use std::ops::RangeInclusive;
use worldloom_authoring::edit::{ImportAzgaar, ImportTown};
use worldloom_authoring::project::{PlacedTracing, Terrain};

const WORLD_WIDTH_SPAN_M: RangeInclusive<f32> = 1000.0..=32_000.0;
const METRES_PER_DRAGGED_POINT: f32 = 2.0;
const MARK_RADIUS: f32 = 5.0;

/// What both sets of controls show, besides their edit.
#[derive(Clone, Copy)]
pub struct Backdrop<'a> {
    /// The last one that succeeded.
    pub preview: Option<&'a MapPreview>,
    pub image_height: f32,
}

pub fn town(
    ui: &mut Ui,
    edit: &mut ImportTown,
    styles: &[Choice<Option<String>>],
    backdrop: Backdrop<'_>,
) {
    let town = backdrop.preview.and_then(|preview| preview.town.as_ref());
    ui.columns_const(|[left, right]| {
        place_on_map(left, &mut edit.at, backdrop);
        let at_m = edit
            .at
            .or(town.map(|town| town.centre_m))
            .unwrap_or_default();
        let help = "Metres east and south of the world's north-west corner.";
        row(left, "Position", help, |ui, _| {
            let east_m = typed_number(ui, "East", "m", at_m.x, METRES_PER_DRAGGED_POINT);
            let south_m = typed_number(ui, "South", "m", at_m.y, METRES_PER_DRAGGED_POINT);
            if east_m.or(south_m).is_some() {
                edit.at = Some(Vec2::new(
                    east_m.unwrap_or(at_m.x),
                    south_m.unwrap_or(at_m.y),
                ));
            }
        });
        for (parameter, chosen) in [
            (PlacedTracing::TURN, &mut edit.turn),
            (PlacedTracing::SCALE, &mut edit.scale),
        ] {
            optional_row(
                left,
                &parameter,
                parameter.range.clone(),
                chosen,
                parameter.default,
            );
        }

        fitted_image(right, town.map(|town| &town.map), backdrop.image_height);
        let name = edit.name.as_ref().or(town.map(|town| &town.name));
        let help = "The town's name on the map and in exports.";
        if let Some(name) = text_row(right, "Town name", help, name.map_or("", String::as_str)) {
            edit.name = Some(name);
        }
        let help = "The style of every building in the town.";
        if let Some(style) = choice_row(right, "Town style", help, &edit.style, styles) {
            edit.style = style;
        }
        row(right, "", "", |ui, _| {
            if edit.at.is_none() {
                ui.weak("Click on the world to place it.");
            } else if ui.button("Reset its position").clicked() {
                edit.at = None;
            }
        });
    });
}

/// Shows the world's map, on which a click sets `at_m`.
fn place_on_map(ui: &mut Ui, at_m: &mut Option<Vec2>, backdrop: Backdrop<'_>) {
    let rect = fitted_image(
        ui,
        backdrop.preview.map(|preview| &preview.world_map),
        backdrop.image_height,
    );
    let Some(preview) = backdrop.preview else {
        return;
    };
    let metres_per_point = preview.project.size_m().x / rect.width();
    let response = ui.interact(
        rect,
        ui.scope_id().with("world map"),
        Sense::click_and_drag(),
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Place on the world"));
    if let Some(pointer) = response.interact_pointer_pos() {
        let offset = rect.clamp(pointer) - rect.min;
        *at_m = Some((Vec2::new(offset.x, offset.y) * metres_per_point).round());
    }
    response.on_hover_cursor(CursorIcon::Crosshair);

    if let Some(shown_m) = at_m.or(preview.town.as_ref().map(|town| town.centre_m)) {
        let centre = rect.min + vec2(shown_m.x, shown_m.y) / metres_per_point;
        ui.painter_at(rect)
            .circle(centre, MARK_RADIUS, theme::ACCENT, (1.0, theme::BACKDROP));
    }
}

pub fn world(ui: &mut Ui, edit: &mut ImportAzgaar, source: &SourceImage, backdrop: Backdrop<'_>) {
    ui.columns_const(|[left, right]| {
        let mut crop = edit
            .region
            .map(|region| region.map(|side_px| side_px as usize));
        crop_image(left, source, backdrop.image_height, &mut crop);
        crop_rows(left, source, &mut crop);
        edit.region = crop.map(|crop| crop.map(|side_px| side_px as f32));

        fitted_image(
            right,
            backdrop.preview.map(|preview| &preview.world_map),
            backdrop.image_height,
        );
        let assumed_m = backdrop.preview.map_or(Terrain::WIDTH.default, |preview| {
            preview.project.terrain.width_m
        });
        optional_row(
            right,
            &Terrain::WIDTH,
            WORLD_WIDTH_SPAN_M,
            &mut edit.width_m,
            assumed_m,
        );
    });
}

/// Shows a picture as large as fits, or keeps the room for one. Returns where it is.
fn fitted_image(ui: &mut Ui, texture: Option<&TextureHandle>, height: f32) -> Rect {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let Some(texture) = texture else {
        ui.painter().rect_filled(room, 0.0, theme::BACKDROP);
        return room;
    };
    let size = texture.resolution_vec2();
    let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
    Image::new(texture).paint_at(ui, rect);
    rect
}
