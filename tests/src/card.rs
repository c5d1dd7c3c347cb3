//! Writes a glTF file of one level square, with any material, for tests of a kit's looks.

use image::RgbaImage;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

const FLOAT: u32 = 5126;
const HALF_SIDE_M: f32 = 15.0;
const HEIGHT_M: f32 = 25.0;

/// A square that floats above a small foot, so that it casts its shadow on open ground.
#[derive(Default)]
pub struct Card {
    /// A glTF material, in which the picture is texture 0.
    pub material: Value,
    pub picture: Option<RgbaImage>,
    /// A glTF sampler.
    pub sampler: Option<Value>,
    /// Linear red, green and blue.
    pub vertex_colour: Option<[f32; 3]>,
    pub faces_down: bool,
}

impl Card {
    /// Writes `name.gltf`, and its buffer and picture beside it.
    pub fn write(&self, folder: &Path, name: &str) {
        let mut uvs = vec![
            [0.0, 0.0],
            [0.0, 1.0],
            [1.0, 1.0],
            [0.0, 0.0],
            [1.0, 1.0],
            [1.0, 0.0_f32],
        ];
        if self.faces_down {
            uvs.reverse();
        }
        let corner = |[u, v]: [f32; 2]| {
            [
                (2.0 * u - 1.0) * HALF_SIDE_M,
                HEIGHT_M,
                (2.0 * v - 1.0) * HALF_SIDE_M,
            ]
        };
        let mut positions = Vec::from_iter(uvs.iter().copied().map(corner));
        positions.extend([[0.0, 0.0, 0.0], [0.0, 0.0, 0.01], [0.01, 0.0, 0.0]]);
        uvs.extend([[0.0; 2]; 3]);
        let colours = vec![self.vertex_colour.unwrap_or([1.0; 3]); positions.len()];

        let mut bytes = Vec::new();
        let mut accessors = Vec::new();
        for (numbers, kind) in [
            (positions.concat(), "VEC3"),
            (uvs.concat(), "VEC2"),
            (colours.concat(), "VEC3"),
        ] {
            accessors.push(json!({
                "bufferView": 0,
                "byteOffset": bytes.len(),
                "componentType": FLOAT,
                "count": positions.len(),
                "type": kind,
            }));
            bytes.extend(numbers.into_iter().flat_map(f32::to_le_bytes));
        }
        let mut attributes = json!({"POSITION": 0, "TEXCOORD_0": 1});
        if self.vertex_colour.is_some() {
            attributes["COLOR_0"] = json!(2);
        }

        let mut file = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": attributes, "material": 0}]}],
            "materials": [self.material],
            "accessors": accessors,
            "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
            "buffers": [{"uri": format!("{name}.bin"), "byteLength": bytes.len()}],
        });
        fs::create_dir_all(folder).unwrap();
        if let Some(picture) = &self.picture {
            picture.save(folder.join(format!("{name}.png"))).unwrap();
            file["images"] = json!([{"uri": format!("{name}.png")}]);
            file["samplers"] = json!([self.sampler.clone().unwrap_or(json!({}))]);
            file["textures"] = json!([{"source": 0, "sampler": 0}]);
        }
        fs::write(folder.join(format!("{name}.bin")), bytes).unwrap();
        fs::write(folder.join(format!("{name}.gltf")), format!("{file:#}")).unwrap();
    }
}
