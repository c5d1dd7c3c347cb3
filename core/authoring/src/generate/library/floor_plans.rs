//! Passes a style's floor plans to a blueprint, as the default of a property.

use super::style_elements::{declared_property, property_located_at};
use crate::project::{FloorPlan, row_applies_to};
use glam::Vec3;
use worldloom_runtime::error::Result;
use worldloom_runtime::weave::{Syntax, Value};
use worldloom_runtime::xml::Element;

/// The list of `Wing` records that the built-in blueprints read.
const WINGS: &str = "PlanWings";
/// The list of points that format 1's blueprints read. See [`FloorPlan::wing_points`].
const PACKED_WINGS: &str = "Plans";

/// Returns the properties that hold a blueprint's floor plans, in each form that some class reads.
pub(super) fn plan_properties(
    table: &Element,
    blueprint: &str,
    libraries: &[Element],
) -> Result<Vec<Element>> {
    let mut plans = Vec::new();
    for row in table
        .named("Plan")
        .filter(|row| row_applies_to(row, blueprint))
    {
        plans.push(FloorPlan::read(row)?.wing_points());
    }
    let Some(most_wings) = plans.iter().map(Vec::len).max() else {
        return Ok(Vec::new());
    };

    let mut properties = Vec::new();
    let takes_records = declared_property(WINGS, libraries).is_some();
    if takes_records {
        properties
            .push(property_located_at(table, WINGS, "Records", records(&plans)).with("of", "Wing"));
    }
    if !takes_records || declared_property(PACKED_WINGS, libraries).is_some() {
        properties.push(property_located_at(
            table,
            PACKED_WINGS,
            "Points",
            packed(plans, most_wings),
        ));
        properties.push(property_located_at(
            table,
            "WingCount",
            "Number",
            most_wings,
        ));
    }
    Ok(properties)
}

/// Returns the values that make an instance use one floor plan, in each form that a class may read.
pub fn plan_values(plan: &FloorPlan) -> [(&'static str, Value); 3] {
    let wings = plan.wing_points();
    // A record is a list with an entry for each field.
    let fields = wings.iter().flat_map(|&wing| wing_fields(0, wing));
    let records = fields.map(|(_, value)| Vec3::splat(value)).collect();
    [
        (WINGS, Value::Points(records)),
        (PACKED_WINGS, Value::Points(wings.concat())),
        ("WingCount", Value::Number(wings.len() as f32)),
    ]
}

/// Returns the fields of a `Wing` record, in their order.
fn wing_fields(plan: usize, [low, high]: [Vec3; 2]) -> [(&'static str, f32); 6] {
    [
        ("plan", plan as f32),
        ("level", low.z - 1.0),
        ("left", low.x),
        ("right", high.x),
        ("back", low.y),
        ("front", high.y),
    ]
}

fn records(plans: &[Vec<[Vec3; 2]>]) -> Syntax {
    let mut records = Vec::new();
    for (plan, wings) in plans.iter().enumerate() {
        for &wing in wings {
            let fields = wing_fields(plan, wing);
            records.push(Syntax::Record {
                name: "Wing".into(),
                fields: fields
                    .map(|(field, value)| (field.to_owned(), rounded(value).into()))
                    .into(),
            });
        }
    }
    Syntax::List(records)
}

fn packed(plans: Vec<Vec<[Vec3; 2]>>, most_wings: usize) -> Syntax {
    let mut points = Vec::new();
    for mut wings in plans {
        // Every plan is padded to the same length, so that the blueprint can index the list.
        wings.resize(most_wings, [Vec3::ZERO; 2]);
        points.extend(
            wings
                .as_flattened()
                .iter()
                .map(|point| Syntax::from(point.map(rounded))),
        );
    }
    Syntax::List(points)
}

/// Rounds a length or a share to four decimals, so that it is short in `world.xml`.
pub(super) fn rounded(number: f32) -> f32 {
    ((f64::from(number) * 1e4).round_ties_even() / 1e4) as f32
}
