//! Reads and writes the painted layers, each a PNG file under `layers/`. A layer with no paint on
//! it has no file.

use super::files::{FileReader, FileWriter};
use crate::project::{
    Layer, MAP_RESOLUTION, NATURAL_DENSITY, PaintLayers, SourceFile, TERRITORY_AUTOMATIC, Terrain,
};
use glam::USizeVec2;
use worldloom_runtime::catalogue::{Catalogue, Table, check_name};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::geometry::Grid;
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

pub(super) const VEGETATION: LayerFormat<u8> = LayerFormat {
    element: "VegetationPaint",
    file: "layers/vegetation.png",
    blank: NATURAL_DENSITY,
};

pub(super) const ZONES: LayerFormat<u8> = LayerFormat {
    element: "ZonePaint",
    file: "layers/zones.png",
    blank: 0,
};

impl<T: Pixel + Eq> LayerFormat<T> {
    pub fn read(&self, root: &Element, files: FileReader<'_>) -> Result<Layer<T>> {
        match files.optional_file(root, self.element)? {
            Some(file) => Ok(Layer::of_grid(&decode(&file)?, self.blank)),
            None => Ok(Layer::filled(self.blank)),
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

/// How a set of layers is stored: as a `<Paint layer value file>` for each.
pub(super) struct LayerSetFormat {
    layer: &'static str,
    blank: u8,
}

pub(super) const RESOURCES: LayerSetFormat = LayerSetFormat {
    layer: "resource",
    blank: NATURAL_DENSITY,
};

pub(super) const GROUND: LayerSetFormat = LayerSetFormat {
    layer: "ground",
    blank: 0,
};

pub(super) const BIOMES: LayerSetFormat = LayerSetFormat {
    layer: "biome",
    blank: 0,
};

impl LayerSetFormat {
    pub fn read(&self, root: &Element, files: FileReader<'_>) -> Result<PaintLayers> {
        let mut layers = PaintLayers::new(self.blank, USizeVec2::splat(MAP_RESOLUTION));
        let known = [RESOURCES, GROUND, BIOMES].map(|set| (set.layer, set.layer));

        for element in root.named("Paint") {
            element.reject_unknown(&["layer", "value", "file"], &[])?;
            if element.choice("layer", &known)? != self.layer {
                continue;
            }
            let name = element.text("value")?;
            check_name(name).map_err(|cause| element.wrong_value("value", cause))?;
            if layers.get(name).is_some() {
                return Err(element.wrong_value("value", "is painted twice"));
            }
            layers.insert(
                name,
                Layer::of_grid(&decode(&files.file_of(element)?)?, self.blank),
            );
        }
        Ok(layers)
    }

    pub fn write(
        &self,
        layers: &PaintLayers,
        root: &mut Element,
        files: &mut FileWriter,
    ) -> Result<()> {
        for (name, layer) in layers.painted() {
            let file = format!("layers/{}-{name}.png", self.layer);
            let element = files.add("Paint", &file, picture::encode(&layer.to_grid())?);
            root.push(element.with("layer", self.layer).with("value", name));
        }
        Ok(())
    }
}

/// Reads the resource paint, which format 1 held as the red, green and blue of one picture.
pub(super) fn read_resources(root: &Element, files: FileReader<'_>) -> Result<PaintLayers> {
    let mut layers = RESOURCES.read(root, files)?;
    if let Some(file) = files.optional_file(root, "ResourcePaint")? {
        let pixels = Layer::filled([NATURAL_DENSITY; 3]).with_grid(&decode(&file)?);
        add_channels(&mut layers, Table::Resources, &pixels.to_grid())?;
    }
    Ok(layers)
}

/// Reads the ground paint, which format 1 held as a stack of five pictures.
pub(super) fn read_ground(root: &Element, files: FileReader<'_>) -> Result<PaintLayers> {
    let mut layers = GROUND.read(root, files)?;
    if let Some(file) = files.optional_file(root.child("Terrain")?, "GroundPaint")? {
        add_channels::<5>(
            &mut layers,
            Table::Layers,
            &picture::decode_stacked(&file.name, &file.bytes)?,
        )?;
    }
    Ok(layers)
}

/// Adds each channel of a picture as the layer of the row that it stood for in format 1.
fn add_channels<const N: usize>(
    layers: &mut PaintLayers,
    table: Table,
    pixels: &Grid<[u8; N]>,
) -> Result<()> {
    for (channel, name) in (0..N).zip(Catalogue::of_version_1()?.names(table)) {
        layers.insert(
            name,
            Layer::of_grid(&pixels.map(|pixel| pixel[channel]), layers.blank()),
        );
    }
    Ok(())
}

/// Decodes an image, and rejects one that exceeds the maximum terrain resolution.
pub(super) fn decode<P: Pixel>(file: &SourceFile) -> Result<Grid<P>> {
    let pixels = picture::decode(&file.name, &file.bytes)?;
    let max_side_px = *Terrain::SAMPLES.range.end() as usize;
    if pixels.size().max_element() > max_side_px {
        return Err(Error::invalid(
            &file.name,
            format!("must be at most {max_side_px} pixels a side"),
        ));
    }
    Ok(pixels)
}
