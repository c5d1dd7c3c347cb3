//! The flags that choose a printed map's theme and layers, for `render` and `export`.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use worldloom_authoring::map::{MapLayer, MapTheme, SheetStyle};

#[derive(Args)]
pub struct SheetFlags {
    /// The look of a map
    #[arg(long, default_value = "atlas", value_parser = one_of(&MapTheme::ALL, MapTheme::name))]
    theme: MapTheme,
    /// Layers to add to a map, with commas between them; all but contours and gameplay are on
    #[arg(long, value_name = "LAYERS", value_delimiter = ',')]
    #[arg(value_parser = one_of(&MapLayer::ON_SHEET, MapLayer::key))]
    show: Vec<MapLayer>,
    /// Layers to leave off a map
    #[arg(
        long,
        value_name = "LAYERS",
        value_delimiter = ',',
        hide_possible_values = true
    )]
    #[arg(value_parser = one_of(&MapLayer::ON_SHEET, MapLayer::key))]
    hide: Vec<MapLayer>,
}

impl SheetFlags {
    pub fn style(&self) -> SheetStyle {
        let mut style = SheetStyle {
            theme: self.theme,
            ..SheetStyle::default()
        };
        for (layers, is_shown) in [(&self.show, true), (&self.hide, false)] {
            for &layer in layers {
                style.layers.set(layer, is_shown);
            }
        }
        style
    }
}

fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name_of: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&value| name_of(value))).try_map(move |name| {
        values
            .iter()
            .copied()
            .find(|&value| name_of(value) == name)
            .ok_or("unknown")
    })
}
