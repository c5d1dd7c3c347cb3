//! The brush and the eraser for community territory. Ctrl swaps the two, and Shift paints land as
//! unclaimed.

use crate::canvas::{BrushSlot, BrushUse, Drag, Press, Tool, ToolContext, ToolInfo};
use egui::{Key, Modifiers};
use lucide_icons::Icon;
use worldloom_authoring::edit::{Paint, PaintLayer};
use worldloom_authoring::project::{TERRITORY_AUTOMATIC, TERRITORY_UNCLAIMED};
use worldloom_runtime::world::CommunityId;

const BRUSH: BrushUse = BrushUse::hard(BrushSlot::Paint);

#[derive(Clone, Copy)]
pub enum TerritoryBrush {
    /// Gives land to the selected community.
    Claim,
    /// Removes paint, so that the communities' influence decides the owner again.
    Erase,
}

impl TerritoryBrush {
    /// Returns the value to write into the territory layer, given the modifier keys. Returns `None`
    /// if the brush would claim land but no community is selected.
    pub(super) fn owner(self, modifiers: Modifiers, selected: Option<CommunityId>) -> Option<u16> {
        let erases = match self {
            Self::Claim => modifiers.command,
            Self::Erase => !modifiers.command,
        };
        if erases {
            Some(TERRITORY_AUTOMATIC)
        } else if modifiers.shift {
            Some(TERRITORY_UNCLAIMED)
        } else {
            selected.map(CommunityId::cell)
        }
    }
}

impl Tool for TerritoryBrush {
    fn info(&self) -> ToolInfo {
        match self {
            Self::Claim => ToolInfo {
                tooltip: "Paint",
                key: Some(Key::B),
                brush: Some(BRUSH),
                ..ToolInfo::new("Brush", Icon::Brush)
            },
            Self::Erase => ToolInfo {
                tooltip: "Erase paint, so that the communities' influence decides the owner",
                brush: Some(BRUSH),
                ..ToolInfo::new("Erase", Icon::Eraser)
            },
        }
    }

    fn press(&mut self, press: &Press, context: &mut ToolContext<'_>) -> Drag {
        let Some(at_m) = press.at_m else {
            return Drag::Ignored;
        };
        let Some(owner) = self.owner(press.modifiers, context.document.selection.community) else {
            return Drag::Ignored;
        };

        let brush = context.brush(BRUSH.slot);
        let stroke = PaintLayer::new(Paint::Territory(owner), brush, vec![at_m]);
        context.begin_stroke(&stroke.into())
    }
}
