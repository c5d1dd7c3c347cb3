//! A part of the world that is exported as one: all of it, a town, or a tile.

use super::Options;
use glam::{USizeVec2, Vec2, Vec3, Vec3Swizzles};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::{Colour, Grid, Mesh};
use worldloom_runtime::weave::{Material, Pattern};
use worldloom_runtime::world::layout::{Town, flat};
use worldloom_runtime::world::{Category, GroundPainter, Instance, World};

/// Around the outermost thing of a town.
const TOWN_MARGIN_M: f32 = 40.0;

#[derive(Clone, Copy)]
pub struct Plot<'a> {
    pub world: &'a World,
    pub town: Option<&'a Town>,
    /// The corners of all that the tiles cover.
    pub whole: [Vec2; 2],
    /// How many there are a side, and which this is.
    pub tiles: usize,
    pub tile: USizeVec2,
}

/// The materials of a plot: the world's, then its ground's and its water's.
pub struct Palette(pub Vec<Material>);

impl Palette {
    pub const GROUND: &str = "The ground";
    pub const WATER: &str = "The water";
    pub const WATER_OPACITY: f32 = 0.85;

    pub fn ground(&self) -> u16 {
        self.0.len() as u16 - 2
    }
}

impl<'a> Plot<'a> {
    pub fn all(world: &'a World, options: &Options) -> Result<Vec<Self>> {
        let (town, tiles) = (
            options
                .town
                .as_deref()
                .map(|name| world.parts.layout.town(name))
                .transpose()?,
            options.tiles,
        );
        if options.tile.is_some_and(|[x, z]| x.max(z) >= tiles) {
            return Err(Error::invalid(
                "--tile",
                format!("with {tiles} a side, X and Z run from 0 to {}", tiles - 1),
            ));
        }
        let mut whole = [Vec2::ZERO, world.config.size_m];
        if let Some(town) = town {
            let own = world
                .instances_in([f32::MIN; 2], [f32::MAX; 2])
                .into_iter()
                .filter(|it| it.town == Some(&town.id));
            let reach_m = own
                .map(|it| (flat(it.position) - flat(town.centre)).abs().max_element())
                .fold(town.radius_m, f32::max);
            whole = [-1.0, 1.0].map(|way| {
                (flat(town.centre) + way * (reach_m + TOWN_MARGIN_M))
                    .round()
                    .max(whole[0])
                    .min(whole[1])
            });
        }
        let wanted = (0..tiles * tiles)
            .map(|index| [index % tiles, index / tiles])
            .filter(|&tile| options.tile.is_none_or(|only| only == tile));
        Ok(wanted
            .map(|tile| Self {
                world,
                town,
                whole,
                tiles,
                tile: tile.into(),
            })
            .collect())
    }

    /// What its files' names end in.
    pub fn suffix(&self) -> String {
        if self.tiles > 1 {
            format!("_{}_{}", self.tile.x, self.tile.y)
        } else {
            String::new()
        }
    }

    pub fn corners(&self) -> [Vec2; 2] {
        [self.tile, self.tile + 1].map(|tile| {
            self.whole[0] + (self.whole[1] - self.whole[0]) * (tile.as_vec2() / self.tiles as f32)
        })
    }

    /// A thing belongs to the one tile that its position lies in.
    pub fn instances(&self) -> Vec<Instance<'a>> {
        let [mut min, mut max] = self.corners();
        if self.town.is_none() {
            min = Vec2::select(self.tile.cmpeq(USizeVec2::ZERO), Vec2::MIN, min);
            max = Vec2::select(
                self.tile.cmpeq(USizeVec2::splat(self.tiles - 1)),
                Vec2::MAX,
                max,
            );
        }
        let mut instances = self.world.instances_in(min.into(), max.into());
        instances.retain(|it| {
            self.town
                .is_none_or(|town| it.town == Some(&town.id) || it.category() == Category::Nature)
        });
        instances
    }

    pub fn ground_colours(&self) -> Grid<[u8; 4]> {
        let ([min, max], painter) = (self.corners(), GroundPainter::new(self.world));
        let side = ((painter.texture_side() as f32
            * ((max - min) / self.world.config.size_m).max_element()) as usize)
            .max(512);
        Grid::from_fn_parallel(side, side, |x, z| {
            let Colour([r, g, b]) = Colour::from_unit(
                painter
                    .surface_at(
                        min + (max - min) * (Vec2::new(x as f32, z as f32) + 0.5) / side as f32,
                    )
                    .colour,
            );
            [r, g, b, u8::MAX]
        })
    }

    pub fn palette(&self, has_ground: bool) -> Palette {
        let picture = has_ground.then(|| {
            (
                format!("ground{}", self.suffix()),
                self.ground_colours().into(),
            )
        });
        let mut ground = Material::plain();
        ground.name = Palette::GROUND.into();
        ground.colour = Colour::hex(0xffffff);
        ground.pictures = [picture, None, None];
        ground.span_m = 1.0;
        let mut water = Material::plain();
        water.name = Palette::WATER.into();
        water.colour = Colour::hex(0x2f7591);
        water.pattern = Pattern::Glass;
        Palette(
            self.world
                .materials()
                .iter()
                .cloned()
                .chain([ground, water])
                .collect(),
        )
    }

    /// Its part of the whole ground.
    pub fn ground(&self, whole: &Mesh, palette: &Palette) -> Mesh {
        let ([min, max], mut mesh) = (
            self.corners(),
            clipped(whole, self.corners(), palette.ground()),
        );
        let share = |&position: &[f32; 3]| (flat(position) - min) / (max - min);
        mesh.uvs = mesh
            .positions
            .iter()
            .map(share)
            .map(|share| [share.x, 1.0 - share.y])
            .collect();
        mesh
    }

    /// The sea, and the rivers and lakes, each with its name.
    pub fn waters(&self, palette: &Palette) -> [(&'static str, Mesh); 2] {
        let (world, mut sea) = (self.world, Mesh::default());
        if world.height_range_m.0 < world.sea_level_m() {
            let [min, max] = self.corners();
            for corner in [min, Vec2::new(min.x, max.y), max, Vec2::new(max.x, min.y)] {
                sea.push_vertex(
                    Vec3::new(corner.x, world.sea_level_m(), corner.y),
                    Vec3::Y,
                    corner,
                    palette.ground() + 1,
                );
            }
            sea.indices = vec![0, 1, 2, 0, 2, 3];
        }
        [
            ("Sea", sea),
            (
                "Rivers and lakes",
                clipped(&world.water_mesh(), self.corners(), palette.ground() + 1),
            ),
        ]
    }
}

/// The part of a mesh over a rectangle. Two rectangles that abut get the same vertices along their common side.
fn clipped(mesh: &Mesh, [min, max]: [Vec2; 2], material: u16) -> Mesh {
    let (mut kept, mut numbers) = (Mesh::default(), vec![u32::MAX; mesh.positions.len()]);
    for (corners, vertices) in mesh.triangles().zip(mesh.indices.as_chunks::<3>().0) {
        let (low, high) = (
            corners[0].min(corners[1]).min(corners[2]).xz(),
            corners[0].max(corners[1]).max(corners[2]).xz(),
        );
        let vertex = |number: u32| {
            [
                mesh.positions[number as usize],
                mesh.normals[number as usize],
            ]
            .map(Vec3::from)
        };
        if low.cmpge(min).all() && high.cmple(max).all() {
            for &number in vertices {
                if numbers[number as usize] == u32::MAX {
                    let [position, normal] = vertex(number);
                    numbers[number as usize] =
                        kept.push_vertex(position, normal, Vec2::ZERO, material);
                }
                kept.indices.push(numbers[number as usize]);
            }
        } else if low.cmplt(max).all() && high.cmpgt(min).all() {
            let sides = [
                (0, min.x, 1.0),
                (0, max.x, -1.0),
                (2, min.y, 1.0),
                (2, max.y, -1.0),
            ];
            let (outline, first) = (
                sides.into_iter().fold(vertices.map(vertex).to_vec(), cut),
                kept.positions.len() as u32,
            );
            outline.iter().for_each(|&[position, normal]| {
                _ = kept.push_vertex(position, normal.normalize_or(Vec3::Y), Vec2::ZERO, material)
            });
            kept.indices.extend(
                (2..outline.len() as u32)
                    .flat_map(|corner| [first, first + corner - 1, first + corner]),
            );
        }
    }
    kept
}

/// Keeps the part of an outline of positions and normals that lies one way from a place along an axis.
fn cut(outline: Vec<[Vec3; 2]>, (axis, place, way): (usize, f32, f32)) -> Vec<[Vec3; 2]> {
    let (inside, mut kept) = (
        |corner: [Vec3; 2]| (corner[0][axis] - place) * way,
        Vec::new(),
    );
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        kept.extend((inside(from) >= 0.0).then_some(from));
        if inside(from) * inside(to) < 0.0 {
            // From the same end, whichever triangle or tile asks.
            let [low, high] = if from[0][axis] < to[0][axis] {
                [from, to]
            } else {
                [to, from]
            };
            let mut crossing = [0, 1].map(|part| {
                low[part].lerp(
                    high[part],
                    (place - low[0][axis]) / (high[0][axis] - low[0][axis]),
                )
            });
            crossing[0][axis] = place;
            kept.push(crossing);
        }
    }
    kept
}
