//! The style that is being edited, as the sheets of the Styles page read and change it.

use super::state::StylePageState;
use crate::features::Context;
use worldloom_authoring::edit::{AddStyleRow, Applied, ChangeStyleRow, Edit, RemoveStyleRow};
use worldloom_authoring::project::Style;
use worldloom_runtime::xml::Element;

/// A style's table as it was at the start of the frame, and the means to edit its rows.
pub struct OpenStyle<'a, 'context> {
    pub style: &'a Style,
    pub state: &'a mut StylePageState,
    pub context: &'a mut Context<'context>,
}

/// One row of a style's table.
#[derive(Clone, Copy)]
pub struct StyleRow<'a> {
    /// Among the rows of all kinds.
    pub index: usize,
    pub element: &'a Element,
}

impl<'a> OpenStyle<'a, '_> {
    pub fn blueprint(&self) -> &'a str {
        self.state.open_blueprint(self.style)
    }

    /// The rows of one kind, such as `Finish` or `Block`.
    pub fn rows(&self, kind: &str) -> Vec<StyleRow<'a>> {
        let rows = self.style.table.elements().enumerate();
        rows.filter(|(_, element)| element.name == kind)
            .map(|(index, element)| StyleRow { index, element })
            .collect()
    }

    pub fn add_row(&mut self, row: &Element) {
        self.edit(AddStyleRow::new(&self.style.name, row));
    }

    /// An empty value takes the attribute away.
    pub fn set_attribute(&mut self, row: usize, attribute: &str, value: String) {
        self.edit(ChangeStyleRow {
            style: self.style.name.clone(),
            row,
            attribute: attribute.into(),
            value,
        });
    }

    pub fn remove_row(&mut self, row: usize, undo_name: &str) {
        let edit = RemoveStyleRow {
            style: self.style.name.clone(),
            row,
        };
        self.context.document.edit_named(&edit.into(), undo_name);
    }

    pub fn edit(&mut self, edit: impl Into<Edit>) -> Option<Applied> {
        self.context.edit(edit)
    }
}
