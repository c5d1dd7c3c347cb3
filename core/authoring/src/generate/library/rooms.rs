//! Translates a style's rooms and furniture into generator XML: the table that the planner reads,
//! a class that draws each kind of furniture, and an aspect that weaves both into every building
//! whose instance says what its rooms are for.

use super::style_elements::{element_located_at, property_located_at};
use crate::project::Style;
use worldloom_runtime::error::Result;
use worldloom_runtime::interior::{FurnitureKind, RoomTable, Stands};
use worldloom_runtime::weave::{LIBRARY_VERSION, SourceStatement};
use worldloom_runtime::xml::Element;

/// The property that makes an instance enterable: its function's index in the style's rooms.
pub const ROOMS_FOR: &str = "RoomsFor";
/// The property that rerolls its rooms.
pub const ROOMS_SEED: &str = "RoomsSeed";
/// What the blueprints read, to know that they are enterable.
const ENTERABLE: &str = "Enterable";
/// The scope that level 1 deletes.
const OPENED_SCOPE: &str = "Opened";
/// The scope that the colliders replace with a box, and the one that they delete.
const SOLID_SCOPE: &str = "Furnishing";
const HUNG_SCOPE: &str = "Detail";
/// Furniture that is no higher than this is walked over.
const UNDERFOOT_M: f32 = 0.05;

/// Returns `None` for a style with no rooms.
pub fn rooms_library(style: &Style) -> Result<Option<Element>> {
    let Some(first_room) = style.table.named("Room").next() else {
        return Ok(None);
    };
    let element = |name: &str| element_located_at(first_room, name);
    let rows = style
        .table
        .elements()
        .filter(|row| RoomTable::ROWS.contains(&row.name.as_str()));
    let table = element("Rooms")
        .with("name", &style.name)
        .with_children(rows.cloned());

    let mut interior = element("Interior")
        .with("rooms", &style.name)
        .with("function", ROOMS_FOR)
        .with("seed", ROOMS_SEED)
        .with_child(element("Call").with("method", "Interiors.Build"));
    let furniture = style.table.named("Furniture").zip(&style.rooms.furniture);
    for (index, (row, kind)) in furniture.enumerate() {
        interior.push(furniture_loop(row, kind, index)?);
    }
    let class_name = style.generator("_Interior");
    let class = element("Class")
        .with("name", &class_name)
        .with_children(
            [ROOMS_FOR, ROOMS_SEED].map(|name| property_located_at(first_room, name, "Number", 0)),
        )
        .with_child(
            element("Method")
                .with("name", OPENED_SCOPE)
                .with_children([element("Call").with("method", "Interiors.Line"), interior]),
        );

    let generators = Vec::from_iter(
        style
            .blueprints()
            .into_iter()
            .map(|name| style.generator(name)),
    );
    let selecting = |name: &str| {
        element(name)
            .with("class", generators.join(", "))
            .with("sets", ROOMS_FOR)
    };
    let advice = |action: &str, target: Element, method: &str| {
        let call = SourceStatement::fragment(method).located_at(first_room);
        element(action).with_child(target.with_child(call.to_element()))
    };
    let stage = element("Stage")
        .with("name", "Rooms")
        .with_child(
            element("Introduction")
                .with_child(property_located_at(first_room, ENTERABLE, "Boolean", true)),
        )
        .with_child(advice(
            "After",
            element("Execution").with("methodName", "BuildMesh"),
            &format!("{class_name}.{OPENED_SCOPE}"),
        ));

    let mut library = element("Library")
        .with("version", LIBRARY_VERSION)
        .with("name", &*style.table.file)
        .with_children([
            table,
            class,
            selecting("Aspect")
                .with("name", &class_name)
                .with_child(stage),
        ]);
    if style.rooms.furniture.iter().any(is_solid) {
        let pointcut = element("Pointcut").with("expression", format!("->.{SOLID_SCOPE}"));
        let rule = advice("Substitute", pointcut, "Plain.Cuboid");
        library.push(selecting("Lod").with("level", "physics").with_child(rule));
    }
    Ok(Some(library))
}

fn is_solid(kind: &FurnitureKind) -> bool {
    kind.stands != Stands::Ceiling && kind.lift_m == 0.0 && kind.size_m.y > UNDERFOOT_M
}

/// Draws each piece of one kind in a scope of that kind's name, which is what an aspect looks for.
fn furniture_loop(row: &Element, kind: &FurnitureKind, index: usize) -> Result<Element> {
    let element = |name: &str| element_located_at(row, name);
    let call = element("Call")
        .with("method", row.text("method")?)
        .with("as", "Model");
    let body = element("Scope").with(
        "name",
        if is_solid(kind) {
            SOLID_SCOPE
        } else {
            HUNG_SCOPE
        },
    );
    let scope = element("Scope")
        .with("name", &kind.name)
        .with_child(body.with_child(call));
    Ok(element("Indoors")
        .with("kind", "furniture")
        .with("item", index)
        .with_child(scope))
}
