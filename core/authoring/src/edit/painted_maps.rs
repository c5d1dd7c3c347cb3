//! The community and resource maps as pictures, to be painted in another program and brought back.

use super::context::{Action, Context};
use crate::import::{Classes, read_classes, read_colours, squared_contrast};
use crate::project::{Layer, MAP_SIDE, NATURAL, Project, UNCLAIMED, richness};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use worldloom_runtime::error::Result;
use worldloom_runtime::geometry::{Colour, Grid, Region, lerp};
use worldloom_runtime::world::{Community, World, picture};

/// How far a paint program or a JPEG may shift a community's colour.
const MOST_DRIFT: i32 = 14;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PaintedMap {
    Communities,
    Resources,
}

impl PaintedMap {
    pub fn name(self) -> &'static str {
        ["community map", "resource map"][self as usize]
    }

    /// A PNG in the world's proportions, with at least a pixel for each sample.
    pub fn encode(self, world: &World) -> Result<Vec<u8>> {
        let size_m = world.config.size_m;
        let size = (size_m / size_m.min_element() * MAP_SIDE as f32)
            .min(Vec2::splat(4096.0))
            .round();
        let colours = distinct_colours(&world.config.communities);
        picture::encode(&Grid::from_fn(size.x as usize, size.y as usize, |x, z| {
            let fraction = Vec2::new(x as f32, z as f32) / (size - 1.0);
            let colour = match self {
                Self::Resources => Some(world.parts.resources.nearest(fraction)),
                Self::Communities => {
                    let owner = world.parts.communities.nearest(fraction);
                    colours
                        .iter()
                        .find(|(number, _)| *number == owner)
                        .map(|(_, colour)| colour.0)
                }
            };
            colour.map_or([0; 4], |[r, g, b]| [r, g, b, u8::MAX])
        }))
    }
}

/// Communities that share a colour get ones that differ too little to see, so that they come back apart.
fn distinct_colours<Growth>(nations: &[Community<Growth>]) -> Vec<(u16, Colour)> {
    let mut colours: Vec<(u16, Colour)> = Vec::new();
    for nation in nations {
        let [r, g, b] = nation.colour.0;
        let mut shades = (0..=u16::MAX).map(|step| {
            Colour([
                r ^ (step / 64) as u8,
                g ^ (step / 8 % 8) as u8,
                b ^ (step % 8) as u8,
            ])
        });
        let shade = shades.find(|shade| colours.iter().all(|(_, other)| other != shade));
        colours.push((nation.id.cell(), shade.unwrap_or(nation.colour)));
    }
    colours
}

/// The inverse of [`richness`]. None and all are painted as such, so that they hold on any land.
fn paint_for(natural: u8, wanted: u8) -> u8 {
    let (natural, wanted) = (f32::from(natural), f32::from(wanted));
    let push = if wanted > natural || wanted == 255.0 {
        127.0 - 127.0 * (255.0 - wanted) / (255.0 - natural).max(1.0)
    } else {
        128.0 * wanted / natural.max(1.0) - 128.0
    };
    (f32::from(NATURAL) + push + 0.5) as u8
}

/// For each class, the place that lies deepest inside it, counting the water as outside.
fn heartlands(classes: &Classes, is_land: impl Fn(Vec2) -> bool) -> Vec<Option<Vec2>> {
    let fitted = Layer::filled(None).with_grid(&classes.pixels).to_grid();
    let mut depths = Grid::from_fn(MAP_SIDE, MAP_SIDE, |x, z| {
        let is_inside = !fitted.is_on_edge(x, z)
            && [(x + 1, z), (x, z + 1)]
                .iter()
                .all(|&next| fitted[next] == fitted[(x, z)]);
        if is_inside && is_land(fitted.fraction_of(x, z)) {
            f32::MAX
        } else {
            0.0
        }
    });
    depths.spread_distances(Vec2::ONE);
    let mut deepest = vec![(-1.0, None); classes.colours.len()];
    for (x, z) in Region::whole(fitted.size()).samples() {
        if let Some(best) = fitted[(x, z)]
            .map(|class| &mut deepest[usize::from(class)])
            .filter(|best| depths[(x, z)] > best.0)
        {
            *best = (
                depths[(x, z)],
                Some((fitted.fraction_of(x, z) * 1e4).round() / 1e4),
            );
        }
    }
    deepest.into_iter().map(|(_, place)| place).collect()
}

/// Replaces a map's paint with a picture, and returns what it assumed.
pub fn import_painted_map(
    project: &mut Project,
    map: PaintedMap,
    path: &Path,
) -> Result<Vec<String>> {
    let (base, land) = crate::generate::bare_land(project)?;
    project.cache_base_terrain(&base);
    project.bring_map(
        map,
        path,
        |place| land.is_dry(place * land.field.size_m),
        &land.resources,
    )
}

impl Project {
    /// `natural` holds the resources as they are with no paint. After an error the project is as it was.
    pub(crate) fn bring_map(
        &mut self,
        map: PaintedMap,
        path: &Path,
        is_land: impl Fn(Vec2) -> bool,
        natural: &Grid<[u8; 3]>,
    ) -> Result<Vec<String>> {
        let (name, bytes) = (
            path.display().to_string(),
            worldloom_runtime::world::read_file(path)?,
        );
        let (size, mut notes) = match map {
            PaintedMap::Communities => {
                let classes = read_classes(&name, &bytes)?;
                (
                    classes.pixels.size(),
                    self.bring_communities(&classes, is_land)?,
                )
            }
            PaintedMap::Resources => {
                let picture = read_colours(&name, &bytes, u32::MAX)?;
                self.bring_resources(&picture, natural);
                (picture.size(), Vec::new())
            }
        };
        let stretch = size.as_vec2() / self.size_m();
        if stretch.max_element() > 1.05 * stretch.min_element() {
            notes.push(format!(
                "its {} × {} pixels were stretched to fit the world",
                size.x, size.y
            ));
        }
        Ok(notes)
    }

    fn bring_communities(
        &mut self,
        classes: &Classes,
        is_land: impl Fn(Vec2) -> bool,
    ) -> Result<Vec<String>> {
        let mut unmatched = distinct_colours(&self.communities);
        let mut numbers = vec![None; classes.colours.len()];
        for most in [0, MOST_DRIFT * MOST_DRIFT] {
            for (number, (colour, _)) in numbers
                .iter_mut()
                .zip(&classes.colours)
                .filter(|(number, _)| number.is_none())
            {
                let nearest = (0..unmatched.len())
                    .map(|index| (squared_contrast(unmatched[index].1, *colour), index))
                    .min();
                *number = nearest
                    .filter(|&(contrast, _)| contrast <= most)
                    .map(|(_, index)| unmatched.remove(index).0);
            }
        }
        let styles: Vec<String> = self
            .read_styles()?
            .into_iter()
            .map(|style| style.name)
            .collect();
        let (centres, count) = (heartlands(classes, is_land), self.communities.len());
        for ((number, (colour, _)), centre) in numbers
            .iter_mut()
            .zip(&classes.colours)
            .zip(centres)
            .filter(|((number, _), _)| number.is_none())
        {
            *number = centre
                .and_then(|centre| self.add_community_among(&styles, centre))
                .map(|id| id.cell());
            self.communities
                .last_mut()
                .filter(|_| number.is_some())
                .into_iter()
                .for_each(|added| added.colour = *colour);
        }
        let paint = classes.pixels.map(|class| {
            class
                .and_then(|class| numbers[usize::from(class)])
                .unwrap_or(UNCLAIMED)
        });
        self.territory = self.territory.clone().with_grid(&paint);
        let counts = [
            ("new communities", self.communities.len() - count),
            ("soft pixels snapped to a colour", classes.snapped),
            (
                "colours too thin for the world's map",
                numbers.iter().filter(|number| number.is_none()).count(),
            ),
        ];
        Ok(counts
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(what, count)| format!("{what}: {count}"))
            .collect())
    }

    /// What is transparent goes back to nature, and what is unchanged keeps its paint.
    fn bring_resources(&mut self, picture: &Grid<[u8; 4]>, natural: &Grid<[u8; 3]>) {
        self.resources
            .edit(Region::whole(natural.size()), |x, z, old| {
                let ([r, g, b, alpha], natural) =
                    (picture.nearest(natural.fraction_of(x, z)), natural[(x, z)]);
                if alpha == u8::MAX && [r, g, b] == richness(natural, old) {
                    return old;
                }
                let painted = |channel: usize| {
                    lerp(
                        NATURAL.into(),
                        paint_for(natural[channel], [r, g, b][channel]).into(),
                        f32::from(alpha) / 255.0,
                    )
                };
                [0, 1, 2].map(|channel| (painted(channel) + 0.5) as u8)
            });
    }
}

/// Replaces a map's paint with a picture.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImportMap {
    pub map: PaintedMap,
    pub file: PathBuf,
}

impl Action for ImportMap {
    fn undo_name(&self) -> String {
        format!("import {}", self.map.name())
    }

    fn apply(&self, context: &mut Context<'_>) -> Result<()> {
        context.applied.notes = import_painted_map(&mut context.project, self.map, &self.file)?;
        Ok(())
    }
}
