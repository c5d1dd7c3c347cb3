//! The brushes that reshape the ground. Each toolbar button is a `SculptTool` in another mode.

use crate::canvas::{BrushSlot, BrushUse, Drag, Press, Tool, ToolContext, ToolInfo};
use crate::document::OpenProject;
use crate::ui::{NumberField, check_row};
use egui::{Button, Key, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::{ClearSculpting, SculptGround, SculptMode};
use worldloom_authoring::project::{Sculpt, Terrain};
use worldloom_runtime::geometry::ValueRange;

/// A fixed height to flatten to starts this far above the sea.
const DEFAULT_ABOVE_SEA_M: f32 = 10.0;
/// The slider for that height reaches at least this far above the lowest ground.
const MIN_SLIDER_RELIEF_M: f32 = 100.0;

pub struct SculptTool {
    /// The `Flatten` mode also holds the fixed height, if the designer has set one.
    mode: SculptMode,
}

impl SculptTool {
    /// Creates a tool for each mode, in the toolbar's order.
    pub fn all() -> [Self; 8] {
        let modes = [
            SculptMode::Raise,
            SculptMode::Lower,
            SculptMode::Smooth,
            SculptMode::Flatten(None),
            SculptMode::Roughen,
            SculptMode::Erode,
            SculptMode::Ramp,
            SculptMode::Restore,
        ];
        modes.map(|mode| Self { mode })
    }

    fn help(&self) -> &'static str {
        match self.mode {
            SculptMode::Raise => {
                "Drag or hold to raise the ground. Ctrl lowers, and Shift smooths."
            }
            SculptMode::Lower => {
                "Ctrl raises, and Shift smooths. A closed hollow fills with a lake."
            }
            SculptMode::Smooth => "A larger brush smooths larger bumps. Ctrl roughens.",
            SculptMode::Flatten(_) => "Ctrl + click picks a height from the ground.",
            SculptMode::Roughen => "A larger brush makes larger crags. Ctrl smooths.",
            SculptMode::Erode => {
                "Rain under the brush cuts gullies in slopes, and leaves silt at their foot."
            }
            SculptMode::Ramp => "Drag from one end to the other. The ramp is as wide as the brush.",
            SculptMode::Restore => "Brings back the land as it was before you sculpted it.",
        }
    }
}

impl Tool for SculptTool {
    fn info(&self) -> ToolInfo {
        let button = match self.mode {
            SculptMode::Raise => ToolInfo {
                key: Some(Key::R),
                ..ToolInfo::new("Raise", Icon::ArrowUpFromLine)
            },
            SculptMode::Lower => ToolInfo::new("Lower", Icon::ArrowDownToLine),
            SculptMode::Smooth => ToolInfo::new("Smooth", Icon::Feather),
            SculptMode::Flatten(_) => ToolInfo::new("Flatten", Icon::Equal),
            SculptMode::Roughen => ToolInfo::new("Roughen", Icon::Activity),
            SculptMode::Erode => ToolInfo::new("Erode", Icon::CloudRain),
            SculptMode::Ramp => ToolInfo::new("Ramp", Icon::TriangleRight),
            SculptMode::Restore => ToolInfo::new("Erase sculpting", Icon::Eraser),
        };
        ToolInfo {
            help: Some(self.help()),
            brush: Some(BrushUse::soft(BrushSlot::Terrain)),
            ..button
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let Some(at_m) = press.at_m else {
            return Drag::Ignored;
        };
        let mode = if press.modifiers.shift {
            SculptMode::Smooth
        } else if !press.modifiers.command {
            self.mode
        } else if let SculptMode::Flatten(fixed_m) = &mut self.mode {
            // Flatten has no opposite, so Ctrl picks its height, to a tenth of a metre.
            let ground_m = context.world.parts.ground.height_at(at_m);
            *fixed_m = Some(clamp_height_m((ground_m * 10.0).round() / 10.0));
            return Drag::Nothing;
        } else {
            self.mode.inverse()
        };

        let stroke = SculptGround::new(mode, context.brush(BrushSlot::Terrain), vec![at_m]);
        context.begin_stroke(&stroke.into())
    }

    fn inspector(&mut self, ui: &mut Ui, document: &mut OpenProject) {
        match &mut self.mode {
            SculptMode::Flatten(fixed_m) => fixed_height_rows(ui, document, fixed_m),
            SculptMode::Restore => clear_button(ui, document),
            _ => {}
        }
    }
}

/// Shows whether every stroke flattens to one fixed height, and that height.
fn fixed_height_rows(ui: &mut Ui, document: &OpenProject, fixed_m: &mut Option<f32>) {
    let sea_level_m = document.project().terrain.sea_level_m;
    let default_m = clamp_height_m((sea_level_m + DEFAULT_ABOVE_SEA_M).round());

    let help = "Every stroke flattens to the same height. When this is off, each stroke flattens \
                to the height where it starts.";
    if let Some(is_fixed) = check_row(ui, "Fixed height", help, fixed_m.is_some()) {
        *fixed_m = is_fixed.then_some(default_m);
    }
    let Some(height_m) = fixed_m else { return };

    let range_m = match document.world() {
        Some(world) => world.height_range_m,
        None => ValueRange::default(),
    };
    let field = NumberField {
        label: "Height",
        unit: "m",
        help: "The height that every stroke flattens the ground to.",
        default: default_m,
        slider_range: range_m.low.min(0.0)..=range_m.high.max(range_m.low + MIN_SLIDER_RELIEF_M),
        decimals: 1,
    };
    if let Some(changed_m) = field.show_row(ui, *height_m) {
        *height_m = clamp_height_m(changed_m);
    }
}

/// Clamps a height to the range that a stroke can flatten to.
fn clamp_height_m(height_m: f32) -> f32 {
    // Any height that is valid for the sea is valid here.
    let range = Terrain::SEA_LEVEL.range;
    height_m.clamp(*range.start(), *range.end())
}

fn clear_button(ui: &mut Ui, document: &mut OpenProject) {
    let has_sculpting = document.project().sculpt != Sculpt::default();
    let button = ui.add_enabled(has_sculpting, Button::new("Clear all sculpting"));
    if button.clicked() {
        document.edit(&ClearSculpting {}.into());
    }
}
