//! Imports a picture of territories into the territory layer. Each colour is matched to an existing
//! community, or becomes a new community.

use crate::edit::community_defaults::new_community;
use crate::import::{ColourClasses, squared_contrast};
use crate::project::{Layer, MAP_RESOLUTION, Project, TERRITORY_UNCLAIMED};
use glam::{USizeVec2, Vec2};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Colour, Grid, Region};
use worldloom_runtime::world::{Community, CommunityId};

/// How far a paint program or a JPEG may shift a community's colour.
const MAX_COLOUR_DRIFT: i32 = 14;
/// A new community's centre is rounded to four decimals, to keep it short in `project.xml`.
const CENTRE_STEPS: f32 = 1e4;

/// The colour that stands for a community in a picture.
pub struct PaletteEntry {
    pub community: CommunityId,
    pub colour: Colour,
}

/// Gives each community a unique colour. Duplicate colours are changed imperceptibly, so that an
/// import can tell their communities apart.
pub fn palette<Growth>(communities: &[Community<Growth>]) -> Vec<PaletteEntry> {
    let mut palette: Vec<PaletteEntry> = Vec::new();
    for community in communities {
        let mut shades = (0..=u16::MAX).map(|step| shade(community.colour, step));
        let unused = shades.find(|shade| palette.iter().all(|entry| entry.colour != *shade));
        palette.push(PaletteEntry {
            community: community.id,
            colour: unused.unwrap_or(community.colour),
        });
    }
    palette
}

/// Flips a colour's low bits by the bits of `step`: three for blue, three for green, the rest for
/// red.
fn shade(Colour([red, green, blue]): Colour, step: u16) -> Colour {
    Colour([
        red ^ (step / 64) as u8,
        green ^ (step / 8 % 8) as u8,
        blue ^ (step % 8) as u8,
    ])
}

/// Replaces the territory paint, adds a community for each unmatched colour, and returns notes for
/// the user. `classes` is the picture, reduced to its flat colours. `is_dry` takes a position as 0
/// to 1 from the north-west corner.
pub fn import(
    project: &mut Project,
    classes: &ColourClasses,
    is_dry: impl Fn(Vec2) -> bool,
) -> Result<Vec<String>> {
    let styles = project.read_styles()?;
    let mut owners = match_colours(classes, palette(&project.communities));
    let centres = innermost_places(classes, is_dry);

    let mut added_count = 0;
    for (class, owner) in owners.iter_mut().enumerate() {
        if owner.is_none()
            && let Some(centre) = centres[class]
            && let Ok(mut community) = new_community(&project.communities, &styles, centre)
        {
            community.colour = classes.colours[class].colour;
            *owner = Some(community.id);
            project.communities.push(community);
            added_count += 1;
        }
    }

    let paint = classes.pixels.map(|class| {
        let owner = class.and_then(|class| owners[usize::from(class)]);
        owner.map_or(TERRITORY_UNCLAIMED, CommunityId::cell)
    });
    // A picture that is no finer than the generated maps gains nothing from a finer layer.
    let size = if paint.size().min_element() > MAP_RESOLUTION {
        project.paint_size()
    } else {
        USizeVec2::splat(MAP_RESOLUTION)
    };
    project.territory = Layer::sized(size, TERRITORY_UNCLAIMED).with_grid(&paint);

    let lost_count = owners.iter().filter(|owner| owner.is_none()).count();
    let counts = [
        ("new communities", added_count),
        ("blended pixels snapped to a nearby colour", classes.snapped),
        (
            "colours taken for lettering, lines or shading",
            classes.decorations,
        ),
        (
            "colours ignored because their areas are too small",
            lost_count,
        ),
    ];
    let notable = counts.into_iter().filter(|(_, count)| *count > 0);
    Ok(notable
        .map(|(what, count)| format!("{what}: {count}"))
        .collect())
}

/// Finds the community, if any, for each of a picture's colours. Exact matches are made first.
fn match_colours(
    classes: &ColourClasses,
    mut unmatched: Vec<PaletteEntry>,
) -> Vec<Option<CommunityId>> {
    let mut owners = vec![None; classes.colours.len()];
    for max_contrast in [0, MAX_COLOUR_DRIFT * MAX_COLOUR_DRIFT] {
        for (owner, class) in owners.iter_mut().zip(&classes.colours) {
            let contrast = |index: usize| squared_contrast(unmatched[index].colour, class.colour);
            if owner.is_none()
                && let Some(nearest) = (0..unmatched.len()).min_by_key(|&index| contrast(index))
                && contrast(nearest) <= max_contrast
            {
                *owner = Some(unmatched.remove(nearest).community);
            }
        }
    }
    owners
}

/// Finds, for each colour, the position farthest inside its area, as 0 to 1 from the north-west
/// corner. Water counts as outside. Gives `None` for a colour that vanishes at the map's
/// resolution.
fn innermost_places(classes: &ColourClasses, is_dry: impl Fn(Vec2) -> bool) -> Vec<Option<Vec2>> {
    let fitted = Layer::filled(None).with_grid(&classes.pixels).to_grid();
    // A distance transform, seeded with 0 on borders and water.
    let mut depths = Grid::from_fn(MAP_RESOLUTION, MAP_RESOLUTION, |x, z| {
        let class = fitted[(x, z)];
        let is_inside =
            !fitted.is_on_edge(x, z) && fitted[(x + 1, z)] == class && fitted[(x, z + 1)] == class;
        if is_inside && is_dry(fitted.fraction_of(x, z)) {
            f32::MAX
        } else {
            0.0
        }
    });
    depths.distance_transform(Vec2::ONE);

    let mut deepest_cells = vec![None; classes.colours.len()];
    for cell in Region::whole(fitted.size()).samples() {
        let Some(class) = fitted[cell] else {
            continue;
        };
        let deepest = &mut deepest_cells[usize::from(class)];
        if deepest.is_none_or(|deepest| depths[cell] > depths[deepest]) {
            *deepest = Some(cell);
        }
    }

    let place = |(x, z)| (fitted.fraction_of(x, z) * CENTRE_STEPS).round() / CENTRE_STEPS;
    deepest_cells
        .into_iter()
        .map(|cell| cell.map(place))
        .collect()
}
