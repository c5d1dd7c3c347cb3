//! Reads what GDAL's tags say about a TIFF's first band.

use crate::import::HeightUnit;
use crate::import::pictures::tiff::Tiff;
use serde::Deserialize;
use tiff_reader::TagValue;

const METADATA_TAG: u16 = 42_112;
const NODATA_TAG: u16 = 42_113;

/// The meaning of a band's numbers. Each field is `None` unless the file states it.
pub struct BandMetadata {
    pub nodata: Option<f32>,
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    pub unit_m: Option<f64>,
}

/// The XML in GDAL's metadata tag.
#[derive(Deserialize, Default)]
struct Metadata {
    #[serde(rename = "Item", default)]
    items: Vec<Item>,
}

#[derive(Deserialize)]
struct Item {
    #[serde(rename = "@sample")]
    band: Option<usize>,
    #[serde(rename = "@role")]
    role: Option<String>,
    #[serde(rename = "$text", default)]
    value: String,
}

impl BandMetadata {
    pub fn of(tiff: &Tiff) -> Self {
        let text = |tag| tiff.tag(tag).and_then(TagValue::as_str).unwrap_or_default();
        let metadata: Metadata = quick_xml::de::from_str(text(METADATA_TAG)).unwrap_or_default();
        let value = |role: &str| {
            let mut items = metadata.items.iter();
            let item =
                items.find(|item| item.band == Some(0) && item.role.as_deref() == Some(role))?;
            Some(item.value.trim())
        };

        Self {
            nodata: text(NODATA_TAG).trim().parse().ok(),
            scale: value("scale")
                .and_then(|text| text.parse().ok())
                .filter(|&scale| scale != 1.0),
            offset: value("offset")
                .and_then(|text| text.parse().ok())
                .filter(|&offset| offset != 0.0),
            unit_m: value("unittype").and_then(parse_unit_m),
        }
    }

    /// Returns whether the band says how to turn its numbers into lengths.
    pub fn is_calibrated(&self) -> bool {
        self.scale.is_some() || self.offset.is_some() || self.unit_m.is_some()
    }
}

/// Parses a unit's name, which is free text such as `metre`, `ft` or `US survey foot`.
fn parse_unit_m(name: &str) -> Option<f64> {
    let name = name.to_lowercase().replace("meter", "metre");
    if ["foot", "feet", "ft"]
        .iter()
        .any(|word| name.contains(word))
    {
        let is_us = name.contains("us") || name.contains("survey");
        let foot = if is_us {
            HeightUnit::UsSurveyFeet
        } else {
            HeightUnit::Feet
        };
        return Some(foot.in_metres());
    }
    match name.trim_end_matches('s') {
        "km" | "kilometre" => Some(1000.0),
        "m" | "metre" => Some(1.0),
        "dm" | "decimetre" => Some(0.1),
        "cm" | "centimetre" => Some(0.01),
        "mm" | "millimetre" => Some(0.001),
        _ => None,
    }
}
