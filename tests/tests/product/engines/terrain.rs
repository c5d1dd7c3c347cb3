//! Reads an exported terrain as each engine would.

use super::{CM_PER_M, numbers, read};
use crate::Shell;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::Value;
use worldloom_runtime::geometry::Grid;

/// A terrain in metres, with Y up. Its other axes are the engine's own.
pub struct Terrain {
    pub heights_m: Grid<f32>,
    pub corner_m: Vec2,
    pub step_m: Vec2,
}

impl Terrain {
    /// Reads the terrain that a manifest's `terrain` entry describes.
    pub fn of(shell: &Shell, engine: &str, entry: &Value) -> Self {
        match engine {
            "unity" => Self::from_unity(shell, entry),
            "unreal" => Self::from_unreal(shell, entry),
            _ => Self::from_godot(shell, entry),
        }
    }

    /// Reads a square of raw 16-bit samples, each a fraction of the terrain's height.
    fn from_unity(shell: &Shell, entry: &Value) -> Self {
        let bytes = read(shell, &entry["heights"]);
        let side = entry["resolution"].as_u64().unwrap() as usize;
        let size = Vec3::from(numbers(&entry["size"]));
        let position = Vec3::from(numbers(&entry["position"]));
        assert!((side - 1).is_power_of_two());
        assert_eq!(bytes.len(), 2 * side * side);

        let heights_m = Grid::from_fn(side, side, |x, z| {
            let sample = u16::from_le_bytes(bytes.as_chunks().0[z * side + x]);
            position.y + f32::from(sample) / f32::from(u16::MAX) * size.y
        });
        Self {
            heights_m,
            corner_m: position.xz(),
            step_m: size.xz() / (side - 1) as f32,
        }
    }

    /// Reads 16-bit images that are placed by their centre, in centimetres, with Z up. Tiles are
    /// joined side by side.
    fn from_unreal(shell: &Shell, entry: &Value) -> Self {
        const ZERO_SAMPLE: f32 = 32768.0;
        const SAMPLES_PER_UNIT: f32 = 128.0;
        let scale = Vec3::from(numbers(&entry["scale"]));
        let location = Vec3::from(numbers(&entry["location"]));
        let quads_per_component = entry["section_size"].as_f64().unwrap()
            * entry["sections_per_component"].as_f64().unwrap();
        let quads = Vec2::from(numbers(&entry["components"])) * quads_per_component as f32;

        let samples = joined_tiles(shell, entry["heights"].as_str().unwrap());
        assert_eq!(
            [samples.width(), samples.depth()],
            (quads.as_usizevec2() + 1).to_array()
        );
        let heights_m = samples.map(|sample| {
            (location.z + (f32::from(sample) - ZERO_SAMPLE) * scale.z / SAMPLES_PER_UNIT) / CM_PER_M
        });
        Self {
            heights_m,
            corner_m: (location.xy() - quads * scale.xy() / 2.0) / CM_PER_M,
            step_m: scale.xy() / CM_PER_M,
        }
    }

    /// Reads an EXR image with metres in its red channel, which is placed in samples.
    fn from_godot(shell: &Shell, entry: &Value) -> Self {
        let path = shell.path("out").join(entry["heights"].as_str().unwrap());
        let layer = exr::prelude::read_first_flat_layer_from_file(path)
            .unwrap()
            .layer_data;
        let channels = &layer.channel_data.list;
        let names: Vec<_> = channels
            .iter()
            .map(|channel| channel.name.to_string())
            .collect();
        assert_eq!(names, ["B", "G", "R"]);

        let spacing_m = entry["vertex_spacing"].as_f64().unwrap() as f32;
        let first_sample = Vec2::from(numbers(&entry["import_position"]));
        assert_eq!(entry["import_scale"], 1);

        let red = channels[2].sample_data.values_as_f32().collect();
        Self {
            heights_m: Grid::from_cells(layer.size.0, layer.size.1, red).unwrap(),
            corner_m: first_sample * spacing_m,
            step_m: Vec2::splat(spacing_m),
        }
    }

    /// Returns the vertical distance from a point to the bilinearly interpolated terrain.
    pub fn clearance_m(&self, at: Vec3) -> f32 {
        let place = (at.xz() - self.corner_m) / self.step_m;
        let height = |east: isize, south: isize| {
            self.heights_m
                .clamped(place.x as isize + east, place.y as isize + south)
        };
        let row =
            |south| height(0, south) + (height(1, south) - height(0, south)) * place.x.fract();
        (at.y - row(0) - (row(1) - row(0)) * place.y.fract()).abs()
    }

    /// Returns the heights at a place, if its cell is split along one diagonal and along the other.
    pub fn heights_by_diagonal_m(&self, at_m: Vec2) -> [f32; 2] {
        let place = (at_m - self.corner_m) / self.step_m;
        let Vec2 { x: east, y: south } = place.fract();
        let [near_left, near_right, far_left, far_right] =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| {
                self.heights_m
                    .clamped(place.x as isize + x, place.y as isize + z)
            });

        let falling = if east > south {
            near_left + (near_right - near_left) * east + (far_right - near_right) * south
        } else {
            near_left + (far_left - near_left) * south + (far_right - far_left) * east
        };
        let rising = if east + south < 1.0 {
            near_left + (near_right - near_left) * east + (far_left - near_left) * south
        } else {
            far_right
                + (far_left - far_right) * (1.0 - east)
                + (near_right - far_right) * (1.0 - south)
        };
        [falling, rising]
    }
}

/// Reads an image, or if it is one of a set of `_x0_y0` files, the whole set as one image.
fn joined_tiles(shell: &Shell, file: &str) -> Grid<u16> {
    let open = |file: &str| {
        image::open(shell.path("out").join(file))
            .unwrap()
            .into_luma16()
    };
    let mut tiles = vec![vec![open(file)]];
    if let Some((stem, _)) = file.rsplit_once("_x") {
        let name = |x: usize, y: usize| format!("{stem}_x{x}_y{y}.png");
        let count = (0..)
            .take_while(|&x| shell.path("out").join(name(x, 0)).exists())
            .count();
        let row = |y| Vec::from_iter((0..count).map(|x| open(&name(x, y))));
        tiles = (0..count).map(row).collect();
    }

    let width = tiles[0][0].width() as usize;
    let depth = tiles[0][0].height() as usize;
    Grid::from_fn(width * tiles.len(), depth * tiles.len(), |x, y| {
        tiles[y / depth][x / width][((x % width) as u32, (y % depth) as u32)][0]
    })
}
