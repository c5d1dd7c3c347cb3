//! The list row for one XML element that modifies a mesh generator: a stage (a group of changes to
//! its code), a level-of-detail rule, or an aspect (stages that many generators share).

use crate::features::Context;
use crate::ui::{list_row, right_aligned, small_icon_button};
use egui::{Align, Layout, Role, Ui, WidgetInfo};
use lucide_icons::Icon;
use worldloom_authoring::edit::generators::Address;
use worldloom_authoring::edit::{MoveElement, RemoveElement, SetAttribute};
use worldloom_runtime::xml::Element;

/// A row with a checkbox, a clickable name, and buttons that move and remove the element.
pub struct ElementRow<'a> {
    /// Where the element is in the project's generator files.
    pub address: &'a Address,
    pub element: &'a Element,
    pub name: &'a str,
    pub is_selected: bool,
    pub can_move: bool,
}

/// Returns whether an element of a generator file is switched on.
pub fn is_enabled(element: &Element) -> bool {
    element.get("enabled") != Some("false")
}

impl ElementRow<'_> {
    /// Shows the row, and returns whether the name was clicked.
    pub fn show(&self, ui: &mut Ui, context: &mut Context<'_>) -> bool {
        let row = ui.push_id(self.address, |ui| {
            right_aligned(ui, |ui| self.contents(ui, context))
        });
        row.inner
    }

    /// Adds the buttons first, from the right, so that the name gets the remaining width.
    fn contents(&self, ui: &mut Ui, context: &mut Context<'_>) -> bool {
        ui.spacing_mut().item_spacing.x = 0.0;
        if small_icon_button(ui, Icon::Trash, &format!("Remove {}", self.name)).clicked() {
            context.edit(RemoveElement {
                element: self.address.clone(),
            });
        }
        if self.can_move {
            self.move_buttons(ui, context);
        }

        let rest = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            self.enabled_checkbox(ui, context);
            list_row(ui, self.is_selected, None, self.name, "")
        });
        rest.inner.clicked()
    }

    fn move_buttons(&self, ui: &mut Ui, context: &mut Context<'_>) {
        let name = self.name;
        let later = small_icon_button(ui, Icon::ChevronDown, &format!("Move {name} later"));
        let earlier = small_icon_button(ui, Icon::ChevronUp, &format!("Move {name} earlier"));
        if later.clicked() || earlier.clicked() {
            context.edit(MoveElement {
                element: self.address.clone(),
                later: later.clicked(),
            });
        }
    }

    fn enabled_checkbox(&self, ui: &mut Ui, context: &mut Context<'_>) {
        let mut is_on = is_enabled(self.element);
        let switch = ui
            .checkbox(&mut is_on, "")
            .on_hover_text(format!("Switch {} on or off", self.name));
        switch.widget_info(|| {
            WidgetInfo::selected(Role::CheckBox, true, is_on, format!("Switch {}", self.name))
        });

        if switch.changed() {
            // An element is on unless it says otherwise, and an empty value removes the attribute.
            let value = if is_on { "" } else { "false" };
            context.edit(SetAttribute {
                element: self.address.clone(),
                attribute: "enabled".into(),
                value: value.into(),
            });
        }
    }
}
