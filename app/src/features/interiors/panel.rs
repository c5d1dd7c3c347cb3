//! The inspector's rows for a building's interior: its switch, its storeys and its rooms.

use super::viewed::ViewedInterior;
use super::{InteriorsFeature, switches};
use crate::features::{Context, Request, WalkStart};
use crate::render::Camera;
use crate::ui::{
    NumberField, check_row, labelled_button, note, right_aligned, section, sentence_case,
    small_icon_button, truncated_label,
};
use egui::Ui;
use glam::{Vec2, Vec3, Vec3Swizzles};
use lucide_icons::Icon;
use worldloom_authoring::edit::{AddMarker, RerollInterior, RoomChoice};
use worldloom_authoring::project::{Object, PieceKind, Viewpoint};
use worldloom_runtime::Room;
use worldloom_runtime::geometry::polygon::Polygon;
use worldloom_runtime::world::layout::corners;

/// A walk starts this far before the door, from where the whole doorway is seen.
const BEFORE_DOOR_M: f32 = 3.0;

pub fn show(
    ui: &mut Ui,
    context: &mut Context<'_>,
    object: &Object,
    feature: &mut InteriorsFeature,
) {
    let Object::Item(id) = object else {
        return;
    };
    let kind = context.document.objects().piece(id).map(|piece| piece.kind);
    let is_building = kind == Some(PieceKind::Building);
    if is_building {
        section(ui, "Interior");
        switches::building_row(ui, context, id);
    }
    let Some(viewed) = &mut feature.viewed else {
        return;
    };

    if is_building {
        ui.horizontal(|ui| building_buttons(ui, context, viewed));
        storey_row(ui, viewed);
    } else {
        section(ui, &format!("In the {}", viewed.building.title()));
    }
    let help = "In the 3D view, leaves out all that is above this storey.";
    if let Some(cuts_away) = check_row(ui, "Cut away", help, feature.cuts_away) {
        feature.cuts_away = cuts_away;
        if cuts_away {
            look_at_storey(context, viewed);
            context.request(Request::ShowScene);
        }
    }
    if is_building {
        room_rows(ui, context, viewed);
    }
}

fn building_buttons(ui: &mut Ui, context: &mut Context<'_>, viewed: &ViewedInterior) {
    let building = &viewed.building;
    if labelled_button(
        ui,
        Icon::Footprints,
        "Walk in",
        "Stand at its door, and walk in",
    )
    .clicked()
        && let Some(world) = context.world()
    {
        let (door, outward) = (Vec3::from(building.door), Vec2::from(building.facing));
        let street = world
            .parts
            .ground
            .point_at(door.xz() + outward * BEFORE_DOOR_M);
        context.request(Request::Walk(WalkStart {
            // The steps are no higher than the door.
            feet: street.with_y(street.y.max(door.y)),
            facing: -outward,
        }));
    }
    if labelled_button(ui, Icon::Map, "Plan", "Show its plan on the map").clicked() {
        look_at_storey(context, viewed);
        context.request(Request::ShowMap);
    }
    if labelled_button(
        ui,
        Icon::Dices,
        "Reroll",
        "Give it other rooms and furniture",
    )
    .clicked()
    {
        context.edit(RerollInterior {
            building: building.id.clone(),
        });
    }
}

fn look_at_storey(context: &mut Context<'_>, viewed: &ViewedInterior) {
    let floor_y = viewed
        .floors()
        .next()
        .map_or(viewed.building.door[1], |floor| floor.floor_y);
    let camera = Camera::over_floor(&viewed.building, floor_y);
    context.request(Request::GoToView(Viewpoint {
        eye: camera.eye(),
        target: camera.target,
    }));
}

/// Storeys are counted from 1 here, as they are in the building's other rows.
fn storey_row(ui: &mut Ui, viewed: &mut ViewedInterior) {
    let count = f32::from(viewed.planned.interior.storey_count);
    if count < 2.0 {
        return;
    }
    let field = NumberField {
        label: "Show storey",
        unit: "",
        help: "The storey that the map, the cutaway and this list show.",
        default: 1.0,
        slider_range: 1.0..=count,
        decimals: 0,
    };
    if let Some(storey) = field.show_row(ui, f32::from(viewed.storey) + 1.0) {
        viewed.storey = storey.round().clamp(1.0, count) as u8 - 1;
    }
}

fn room_rows(ui: &mut Ui, context: &mut Context<'_>, viewed: &ViewedInterior) {
    for (index, _) in viewed.rooms() {
        ui.push_id(index, |ui| {
            right_aligned(ui, |ui| room_row(ui, context, viewed, index))
        });
    }
    if viewed.rooms().next().is_none() {
        note(
            ui,
            "This storey has no rooms, since there is no space for stairs to it.",
        );
    }
    if viewed.planned.interior.has_dropped_fixed_plan {
        note(
            ui,
            "The style's room plan does not fit this building's doors and stairs, so its rooms were planned freely.",
        );
    }
}

/// Fills a row from the right.
fn room_row(ui: &mut Ui, context: &mut Context<'_>, viewed: &ViewedInterior, index: usize) {
    let interior = &viewed.planned.interior;
    let room = &interior.rooms[index];
    if small_icon_button(
        ui,
        Icon::MapPin,
        &format!("Put a marker in the {}", room.kind),
    )
    .clicked()
    {
        context.edit(AddMarker {
            building: Some(viewed.building.id.clone()),
            room: Some(RoomChoice::Index(index)),
            ..AddMarker::default()
        });
    }
    if small_icon_button(ui, Icon::Footprints, &format!("Stand in the {}", room.kind)).clicked() {
        let view = Camera::in_room(interior, room);
        context.request(Request::Walk(WalkStart {
            feet: view.eye().with_y(room.spot[1]),
            facing: (view.target - view.eye()).xz(),
        }));
    }
    truncated_label(
        ui,
        format!("{}, {:.0} m²", sentence_case(&room.kind), area_m2(room)),
    );
}

/// The ring of a courtyard runs the other way, and so is subtracted.
fn area_m2(room: &Room) -> f32 {
    let rings = room
        .outline
        .iter()
        .flat_map(|ring| Polygon::through(corners(ring), ()).rings);
    Polygon {
        rings: rings.collect(),
    }
    .area()
    .abs()
}
