//! Writes the names on a printed map, the most important first. One that finds no room is left out.

use super::{Subject, water_names};
use crate::map::drawing::{Drawing, Face, INK, TextStyle, with_alpha};
use crate::map::labels::{Area, Label, LabelPlacer};
use crate::map::marks::{SITE_NAME_METRES_PER_PIXEL, site_label, town_label};
use glam::Vec2;
use worldloom_runtime::geometry::{Colour, polyline};
use worldloom_runtime::world::Community;
use worldloom_runtime::world::layout::{Rank, Town, flat};

/// The serif face is smaller than the editor's at the same size.
const TOWN_FONT_FACTOR: f32 = 1.25;
/// Farther from its town than this, a name would seem to be another's.
const MAX_TOWN_GAP_PX: f32 = 14.0;
/// Other names keep off a square on each town, of this many of its radii.
const TOWN_AREA_RADII: f32 = 1.3;

/// A community's name is tried at each size, at places this far apart.
const COMMUNITY_FONTS_PX: [f32; 4] = [28.0, 22.0, 17.0, 13.5];
const COMMUNITY_STEP_PX: f32 = 10.0;
const COMMUNITY_SPACING: f32 = 0.28;
/// The fraction of black in a community's name.
const DARKENING: f32 = 0.55;

const LANDMARK_FONT_PX: f32 = 15.0;
const DISTRICT_FONT_PX: f32 = 15.0;
const DISTRICT_SPACING: f32 = 0.18;

pub(super) fn draw(subject: &Subject<'_>, drawing: &mut Drawing, labels: &mut LabelPlacer<'_>) {
    let view = subject.view;
    for town in subject.notable_towns() {
        if subject.town.is_some_and(|own| own.id == town.id) {
            name_parts(subject, town, drawing, labels);
            continue;
        }
        labels.style = if town.rank >= Rank::Town {
            Face::Bold
        } else {
            Face::Serif
        }
        .into();
        let label = town_label(&view, town);
        labels.place_within(
            drawing,
            &Label {
                font_px: label.font_px * TOWN_FONT_FACTOR,
                ..label
            },
            MAX_TOWN_GAP_PX,
        );
    }
    for town in subject.notable_towns() {
        let side_px = TOWN_AREA_RADII * town.radius_m / view.metres_per_pixel;
        labels.reserve(Area::square(view.to_pixels(flat(town.centre)), side_px));
    }

    if subject.town.is_none() {
        labels.style = TextStyle {
            spacing: COMMUNITY_SPACING,
            ..Face::Bold.into()
        };
        for community in &subject.world.config.communities {
            name_community(subject, community, drawing, labels);
        }
    }
    water_names::draw(subject, drawing, labels);
    if view.metres_per_pixel < SITE_NAME_METRES_PER_PIXEL {
        labels.style = Face::Italic.into();
        for site in &subject.world.parts.layout.sites {
            if view.shows(flat(site.position), 0.0) {
                let label = site_label(&view, site);
                labels.place(
                    drawing,
                    &Label {
                        font_px: label.font_px * TOWN_FONT_FACTOR,
                        ..label
                    },
                );
            }
        }
    }
}

/// Writes a community's name as large as it fits on its own land, and as near to the middle of that
/// as it can. If it fits nowhere, it goes beside the land.
fn name_community(
    subject: &Subject<'_>,
    community: &Community,
    drawing: &mut Drawing,
    labels: &mut LabelPlacer<'_>,
) {
    let Subject { world, view, .. } = *subject;
    let is_own = |at_m: Vec2| {
        let ground = &world.parts.ground;
        ground.contains(at_m)
            && world.parts.communities.nearest(at_m / ground.size_m) == community.id.cell()
            && ground.height_at(at_m) > world.sea_level_m()
    };
    let counts = (view.size_px / COMMUNITY_STEP_PX).as_usizevec2();
    let lattice = (0..counts.element_product())
        .map(|index| Vec2::new((index % counts.x) as f32, (index / counts.x) as f32));
    let mut places_m = Vec::from_iter(
        lattice
            .map(|step| view.to_metres(step * COMMUNITY_STEP_PX))
            .filter(|&at_m| is_own(at_m)),
    );
    let middle_m = places_m.iter().sum::<Vec2>() / places_m.len() as f32;
    places_m.sort_by(|a, b| a.distance(middle_m).total_cmp(&b.distance(middle_m)));
    let Some(&nearest_m) = places_m.first() else {
        return;
    };

    let mut label = Label {
        text: &community.name.to_uppercase(),
        at_m: nearest_m,
        clearance_px: 0.0,
        font_px: 0.0,
        colour: with_alpha(community.colour.mix(Colour::default(), DARKENING), u8::MAX),
    };
    for font_px in COMMUNITY_FONTS_PX {
        label.font_px = font_px;
        for &at_m in &places_m {
            let area = labels.area_of(&view, &Label { at_m, ..label });
            if area.samples_m(&view).all(is_own) && labels.has_room(&view, area) {
                return labels.write(drawing, &label, area);
            }
        }
    }
    labels.place(drawing, &label);
}

/// Names the landmarks of the sheet's own town, its named buildings, and one district of each name
/// or kind.
fn name_parts(
    subject: &Subject<'_>,
    town: &Town,
    drawing: &mut Drawing,
    labels: &mut LabelPlacer<'_>,
) {
    let view = subject.view;
    let mut write_at = |labels: &mut LabelPlacer<'_>, text: &str, at_m: Vec2, font_px: f32| {
        let label = Label {
            text,
            at_m,
            clearance_px: 0.0,
            font_px,
            colour: INK,
        };
        let area = labels.area_of(&view, &label);
        let has_room = labels.has_room(&view, area);
        if has_room {
            labels.write(drawing, &label, area);
        }
        has_room
    };

    let mut named: Vec<&str> = Vec::new();
    labels.style = Face::Bold.into();
    let landmarks = Vec::from_iter(
        subject
            .world
            .config
            .catalogue
            .districts
            .iter()
            .filter_map(|kind| kind.landmark.as_deref()),
    );
    for building in &town.buildings {
        let is_notable = building.name.is_some() || landmarks.contains(&building.function.as_str());
        if is_notable && let Some(bounds) = building.bounds() {
            write_at(
                labels,
                &capitalised(building.title()),
                bounds.centre,
                LANDMARK_FONT_PX,
            );
            named.push(&building.function);
        }
    }

    labels.style = TextStyle {
        spacing: DISTRICT_SPACING,
        ..Face::Serif.into()
    };
    for district in &town.districts {
        let title = district.name.as_ref().unwrap_or(&district.kind);
        if named.contains(&title.as_str()) {
            continue;
        }
        let houses = town
            .buildings
            .iter()
            .filter(|building| building.district.as_ref() == Some(&district.kind));
        let corners = district.corners();
        let mut doors_m = Vec::from_iter(
            houses
                .map(|house| flat(house.door))
                .filter(|&door_m| polyline::encloses(&corners, door_m)),
        );
        let middle_m = doors_m.iter().sum::<Vec2>() / doors_m.len() as f32;
        doors_m.sort_by(|a, b| a.distance(middle_m).total_cmp(&b.distance(middle_m)));
        if doors_m
            .into_iter()
            .any(|at_m| write_at(labels, &title.to_uppercase(), at_m, DISTRICT_FONT_PX))
        {
            named.push(title);
        }
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
