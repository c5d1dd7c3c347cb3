//! Reads and writes a `<Community>` element of `project.xml`: a group that owns territory and
//! builds towns. Its [`Growth`] holds its centres (the points that its territory spreads from), its
//! building styles and its settings.

use super::settings;
use super::values::{place_elements, read_optional_number, read_places};
use crate::project::{Growth, WeightedStyle};
use worldloom_runtime::error::Result;
use worldloom_runtime::world::Community;
use worldloom_runtime::xml::Element;

pub(super) fn read(element: &Element) -> Result<Community<Growth>> {
    element.reject_unknown(
        &["id", "name", "colour", "monument", "ruin", "towns"],
        &["Centre", "Style", "Setting"],
    )?;

    let mut growth = Growth {
        centres: read_places(element, "Centre")?,
        influence: Growth::INFLUENCE.default,
        settlement: Growth::SETTLEMENT.default,
        town_count: read_optional_number(element, "towns", Growth::TOWN_COUNT.range)?
            .map(|_| element.integer("towns"))
            .transpose()?,
        town_size: Growth::TOWN_SIZE.default,
        ruin: read_optional_number(element, "ruin", Growth::RUIN.range)?
            .unwrap_or(Growth::RUIN.default),
        styles: Vec::new(),
        monument: element.get("monument").map(str::to_owned),
    };
    for style in element.named("Style") {
        style.reject_unknown(&["name", "weight"], &[])?;
        let weight = read_optional_number(style, "weight", Growth::STYLE_WEIGHT.range)?
            .unwrap_or(Growth::STYLE_WEIGHT.default);
        growth
            .styles
            .push(WeightedStyle::new(style.text("name")?, weight));
    }
    if growth.centres.is_empty() || growth.styles.is_empty() {
        return Err(element.error("a community needs at least one `Centre` and one `Style`"));
    }

    settings::read(element, Growth::PARAMETERS, &mut growth)?;
    Community::read(element, growth)
}

pub(super) fn write(community: &Community<Growth>) -> Element {
    let growth = &community.growth;
    let mut element = community
        .element()
        .with_children(place_elements("Centre", &growth.centres));
    if let Some(monument) = &growth.monument {
        element.set("monument", monument);
    }
    if let Some(count) = growth.town_count {
        element.set("towns", count);
    }
    if growth.ruin > 0.0 {
        element.set("ruin", growth.ruin);
    }
    for WeightedStyle { name, weight } in &growth.styles {
        element.push(
            Element::new("Style")
                .with("name", name)
                .with("weight", weight),
        );
    }
    element.with_children(settings::write(Growth::PARAMETERS, growth))
}
