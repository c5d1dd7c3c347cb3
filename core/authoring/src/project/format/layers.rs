//! Reads and writes the painted layers, each a PNG file under `layers/`. A layer with no paint on
//! it has no file.

use super::files::{FileReader, FileWriter};
use crate::project::{Layer, NATURAL_DENSITY, Project, TERRITORY_AUTOMATIC};
use worldloom_runtime::error::Result;
use worldloom_runtime::world::GroundWeights;
use worldloom_runtime::world::picture::{self, Pixel};
use worldloom_runtime::xml::Element;

/// How one layer of paint is stored.
pub(super) struct LayerFormat<T> {
    /// The child of `<Project>` that names the file.
    element: &'static str,
    file: &'static str,
    /// The value of a sample that has no paint.
    blank: T,
}

pub(super) const TERRITORY: LayerFormat<u16> = LayerFormat {
    element: "TerritoryPaint",
    file: "layers/territory.png",
    blank: TERRITORY_AUTOMATIC,
};

pub(super) const RESOURCES: LayerFormat<[u8; 3]> = LayerFormat {
    element: "ResourcePaint",
    file: "layers/resources.png",
    blank: [NATURAL_DENSITY; 3],
};

pub(super) const VEGETATION: LayerFormat<[u8; 1]> = LayerFormat {
    element: "VegetationPaint",
    file: "layers/vegetation.png",
    blank: [NATURAL_DENSITY],
};

pub(super) const ZONES: LayerFormat<[u8; 1]> = LayerFormat {
    element: "ZonePaint",
    file: "layers/zones.png",
    blank: [0],
};

impl<T: Pixel + Eq> LayerFormat<T> {
    pub fn read(&self, root: &Element, files: FileReader<'_>) -> Result<Layer<T>> {
        let blank = Layer::filled(self.blank);
        match files.optional_file(root, self.element)? {
            Some(file) => Ok(blank.with_grid(&picture::decode(&file.name, &file.bytes)?)),
            None => Ok(blank),
        }
    }

    pub fn write(
        &self,
        layer: &Layer<T>,
        root: &mut Element,
        files: &mut FileWriter,
    ) -> Result<()> {
        if !layer.is_all(self.blank) {
            let bytes = picture::encode(&layer.to_grid())?;
            root.push(files.add(self.element, self.file, bytes));
        }
        Ok(())
    }
}

/// Reads the ground paint of a `<Terrain>`. It has more channels than a pixel holds, so its file is
/// a stack of images.
pub(super) fn read_ground_paint(
    terrain: &Element,
    files: FileReader<'_>,
) -> Result<Layer<GroundWeights>> {
    let blank = Project::blank_ground_paint();
    match files.optional_file(terrain, "GroundPaint")? {
        Some(file) => Ok(blank.with_grid(&picture::decode_stacked(&file.name, &file.bytes)?)),
        None => Ok(blank),
    }
}

pub(super) fn write_ground_paint(
    paint: &Layer<GroundWeights>,
    terrain: &mut Element,
    files: &mut FileWriter,
) -> Result<()> {
    if !paint.is_all(GroundWeights::default()) {
        let bytes = picture::encode_stacked(&paint.to_grid())?;
        terrain.push(files.add("GroundPaint", "layers/ground.png", bytes));
    }
    Ok(())
}
