//! The brush that strews the library's chosen prop or prefab.

use crate::canvas::{BrushSlot, BrushUse, Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::features::Thing;
use crate::ui::{NumberField, theme};
use egui::{Key, Pos2, Ui, vec2};
use glam::Vec2;
use lucide_icons::Icon;
use worldloom_authoring::edit::Scatter;

const BRUSH: BrushUse = BrushUse::hard(BrushSlot::Fine);
const FIELD_WIDTH: f32 = 230.0;
const SPACING: NumberField<'static> = NumberField {
    label: "Spacing",
    unit: "m",
    help: "The mean distance between neighbours.",
    default: 12.0,
    slider_range: 2.0..=200.0,
    decimals: 0,
};
const VARIATION: NumberField<'static> = NumberField {
    label: "Vary size",
    unit: "%",
    help: "How much larger or smaller than its natural size each may be.",
    default: 20.0,
    slider_range: Scatter::VARIATIONS,
    decimals: 0,
};

pub struct ScatterBrush {
    pub thing: Option<Thing>,
    spacing_m: f32,
    variation: f32,
    /// Where the stroke has got to, and whether it erases.
    stroke: Option<(Vec2, bool)>,
}

impl Default for ScatterBrush {
    fn default() -> Self {
        Self {
            thing: None,
            spacing_m: SPACING.default,
            variation: VARIATION.default,
            stroke: None,
        }
    }
}

impl ScatterBrush {
    pub const NAME: &str = "Scatter";

    pub fn can_strew(thing: &Thing) -> bool {
        matches!(thing, Thing::Prop(_) | Thing::Prefab(_))
    }

    fn extend_to(&mut self, to_m: Vec2, context: &mut ToolContext<'_>) {
        let Some((from_m, erase)) = self.stroke else {
            return;
        };
        let (generator, prefab) = match self.thing.clone() {
            Some(Thing::Prop(generator)) => (Some(generator), None),
            Some(Thing::Prefab(prefab)) => (None, Some(prefab)),
            _ => return,
        };
        let inside = |at_m: Vec2| at_m.clamp(Vec2::ZERO, context.world.config.size_m);
        let scatter = Scatter {
            generator,
            prefab,
            points: vec![inside(from_m), inside(to_m)],
            diameter_m: context.brush(BRUSH.slot).diameter_m,
            spacing_m: self.spacing_m,
            variation: Some(self.variation),
            erase,
        };
        context.document.edit(&scatter.into());
        self.stroke = Some((to_m, erase));
    }
}

impl Tool for ScatterBrush {
    fn info(&self) -> ToolInfo {
        let hint = if self.thing.as_ref().is_some_and(Self::can_strew) {
            "Ctrl erases."
        } else {
            "Choose a prop, a plant or a prefab below."
        };
        ToolInfo {
            tooltip: "Scatter props or prefabs with a brush",
            key: Some(Key::B),
            hint: Some(hint),
            brush: Some(BRUSH),
            ..ToolInfo::new(Self::NAME, Icon::SprayCan)
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let Some(at_m) = press
            .at_m
            .filter(|_| self.thing.as_ref().is_some_and(Self::can_strew))
        else {
            return Drag::Ignored;
        };
        self.stroke = Some((at_m, press.modifiers.command));
        self.extend_to(at_m, context);
        Drag::Tool
    }

    fn drag(&mut self, to: Pos2, context: &mut ToolContext<'_>) {
        if let Some(to_m) = context.surface.ground_at(to) {
            self.extend_to(to_m, context);
        }
    }

    fn options(&mut self, ui: &mut Ui, _document: &mut OpenProject) {
        for (field, value, valid) in [
            (SPACING, &mut self.spacing_m, Scatter::SPACINGS_M),
            (VARIATION, &mut self.variation, Scatter::VARIATIONS),
        ] {
            ui.allocate_ui_with_layout(
                vec2(FIELD_WIDTH, theme::ROW_HEIGHT),
                egui::Layout::left_to_right(egui::Align::Center),
                |ui| {
                    let label_id = ui.label(field.label).id;
                    if let Some(new) = field.show(ui, *value, label_id) {
                        *value = new.clamp(*valid.start(), *valid.end());
                    }
                },
            );
        }
    }
}
