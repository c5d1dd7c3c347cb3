//! Builds the pieces: the buildings, props and markers that the designer placed by hand.

use super::area::{AreaBuilder, InstanceSchema};
use super::buildings::{BuildingDesign, FLOORS, build_building};
use super::decks::Decks;
use super::drawn_footprint::{DrawnFootprint, FOOTPRINT};
use super::placement::{rounded, rounded_flat, standing};
use super::traced_lots;
use crate::generate::land::Land;
use crate::generate::sources::Sources;
use crate::generate::towns::traced::particulars_of;
use crate::generate::unapplied::Unapplied;
use crate::project::{Piece, PieceKind, Project, Style};
use glam::{Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::geometry::{Key, OrientedRect, polyline};
use worldloom_runtime::world::{Category, layout};
use worldloom_runtime::{GameData, Marker};

const PROP: InstanceSchema = InstanceSchema {
    category: Category::Props,
    properties: &[],
};
/// A town's prop that has this property is told how wide its street is, and can reach across it.
const STREET_WIDTH: &str = "StreetWidth";
const SPANNING_PROP: InstanceSchema = InstanceSchema {
    category: Category::Props,
    properties: &[STREET_WIDTH],
};

/// A placed prop whose class has this tag lies on the water, and not on its bed.
const FLOATING_TAG: &str = "afloat";
const UPDATE_HINT: &str = "; in an older project, try Update built-in styles";

/// Returns the pieces that can be built. The rest are added to `unapplied`, the list of edits that
/// have no effect, with the reason to show to the designer.
pub fn buildable_pieces<'a>(
    project: &'a Project,
    land: &Land,
    sources: &Sources,
    unapplied: &mut Vec<Unapplied>,
) -> Vec<&'a Piece> {
    let mut buildable = Vec::new();
    for piece in &project.overrides.pieces {
        match why_unbuildable(piece, land, sources) {
            Some(why) => unapplied.push(Unapplied::piece(piece, &why)),
            None => buildable.push(piece),
        }
    }
    buildable
}

fn why_unbuildable(piece: &Piece, land: &Land, sources: &Sources) -> Option<String> {
    let name = &piece.generator;
    let mut styles = sources.styles.iter();
    match piece.kind {
        PieceKind::Building if !styles.any(|style| has_blueprint(style, name)) => {
            Some(format!("there is no blueprint `{name}`"))
        }
        PieceKind::Building if land.is_under_water(piece.door_m(land.field.size_m)) => {
            Some("the building's door would be in the water".into())
        }
        PieceKind::Building if piece.outline.is_some() && !sources.can_set(name, FOOTPRINT) => {
            Some(format!(
                "the blueprint `{name}` has a shape of its own, and takes no outline{UPDATE_HINT}"
            ))
        }
        PieceKind::Building if !piece.floors_m.is_empty() && !sources.can_set(name, FLOORS) => {
            Some(format!(
                "the blueprint `{name}` takes no storey heights{UPDATE_HINT}"
            ))
        }
        PieceKind::Prop if !sources.generators.contains(name) => {
            Some(format!("there is no generator `{name}`"))
        }
        PieceKind::Prop => {
            let mut properties = piece.values.keys();
            let missing = properties.find(|property| !sources.can_set(name, property))?;
            Some(format!(
                "the generator `{name}` has no property `{missing}`"
            ))
        }
        _ => None,
    }
}

fn has_blueprint(style: &Style, blueprint: &str) -> bool {
    style.blueprints().contains(&blueprint)
}

/// Builds the pieces that lie in an area: one town, or all the land outside the towns.
pub fn build_pieces(area: &mut AreaBuilder) {
    let size_m = area.ground.size_m;
    let decks = Decks::of_waterside(&area.layout, size_m);
    for piece in area.inputs.pieces {
        if !area.contains(piece.place * size_m) {
            continue;
        }

        let footprint = piece.footprint(size_m);
        let OrientedRect { centre, facing, .. } = footprint;
        match piece.kind {
            PieceKind::Building => build_placed_building(area, piece, footprint),
            PieceKind::Prop => {
                let mut foot = area.ground.point_at(centre);
                let water_m = area.inputs.land.water_level_m(centre);
                if foot.y < water_m && area.inputs.sources.has_tag(&piece.generator, FLOATING_TAG) {
                    foot.y = water_m;
                } else {
                    foot = decks.lifted(foot);
                }
                build_placed_prop(area, piece, foot, facing);
            }
            PieceKind::Marker => {
                let position = rounded(area.ground.point_at(centre));
                let mut marker =
                    Marker::new(&piece.id, &piece.name, position, rounded_flat(facing));
                marker.town = area.town_id();
                area.layout.markers.push(marker);
            }
        }
    }
}

/// Builds a hand-placed building in its own style, or else in the local style. If that style lacks
/// the building's blueprint (its generator class), uses the first style that has the blueprint.
fn build_placed_building(area: &mut AreaBuilder, piece: &Piece, footprint: OrientedRect) {
    let local_style = area.ownership_at(footprint.centre).style;
    let style_name = piece.style.as_deref().unwrap_or(local_style);
    let Some(style) = area.inputs.style_with(style_name, &piece.generator) else {
        return;
    };
    let plan = area
        .inputs
        .town_at(footprint.centre)
        .map(|town| &*town.plan);
    let district = plan.and_then(|plan| {
        plan.districts
            .iter()
            .rfind(|district| polyline::encloses(&district.outline, footprint.centre))
    });
    let lots = plan.map_or(&[][..], |plan| &plan.lots);
    let mut design = BuildingDesign {
        resource: piece.resource.as_deref(),
        storeys: piece.storeys,
        district: district.map(|district| district.kind.as_str()),
        drawn: DrawnFootprint::of(piece, area.inputs.pieces, lots, area.ground.size_m),
        floors_m: &piece.floors_m,
        ruin: piece.ruin,
        look_id: piece.look_id(),
        ..BuildingDesign::detached(&piece.id, footprint, &piece.name, &piece.generator, style)
    };
    if let Some(particulars) = particulars_of(area.inputs.project, piece.look_id()) {
        traced_lots::follow_shape(&mut design, particulars, area);
    }
    build_building(area, &design);
}

/// Returns whether a prop at a position would reach across its street.
fn spans_street(area: &AreaBuilder, name: &str, at_m: Vec2) -> bool {
    let generator = area.generator_for(name, at_m);
    area.inputs.sources.can_set(generator, STREET_WIDTH)
}

/// Returns where the far end of a prop stands, if it reaches across its street.
pub fn far_end(area: &AreaBuilder, name: &str, at_m: Vec2, facing: Vec2) -> Option<Vec2> {
    spans_street(area, name, at_m).then(|| Some(at_m + facing * area.street_width_at(at_m)?))?
}

/// Places a prop and records it in the layout. Generated towns and sites use this too.
pub fn build_prop(area: &mut AreaBuilder, id: &str, generator: &str, position: Vec3, facing: Vec2) {
    let key = Key::default().label(id);
    if spans_street(area, generator, position.xz())
        && let Some(width_m) = area.street_width_at(position.xz())
    {
        area.add(
            generator,
            SPANNING_PROP,
            standing(position, facing, key, &[width_m]),
        );
    } else {
        area.add(generator, PROP, standing(position, facing, key, &[]));
    }
    area.layout
        .props
        .push(prop_entry(area, id, generator, position, facing));
}

fn build_placed_prop<'a>(
    area: &mut AreaBuilder<'a>,
    prop: &'a Piece,
    position: Vec3,
    facing: Vec2,
) {
    let placement = standing(position, facing, Key::default().label(prop.look_id()), &[]);
    area.add_adjusted(&prop.generator, PROP, placement, Some(prop));
    area.layout.props.push(layout::Prop {
        name: (prop.title() != prop.generator).then(|| prop.name.clone()),
        scale: (prop.scale != 1.0).then_some(prop.scale),
        ..prop_entry(area, &prop.id, &prop.generator, position, facing)
    });
}

fn prop_entry(
    area: &AreaBuilder,
    id: &str,
    generator: &str,
    position: Vec3,
    facing: Vec2,
) -> layout::Prop {
    layout::Prop {
        id: id.into(),
        generator: generator.into(),
        town: area.town_id(),
        position: rounded(position),
        facing: rounded_flat(facing),
        name: None,
        scale: None,
        data: GameData::default(),
    }
}
