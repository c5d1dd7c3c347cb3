//! Reads and edits the rows of the style that is open on the Styles page. A style is a table of XML
//! elements, such as `<Finish>` and `<Block>`, that decides how a town's buildings look.

use super::state::StylePageState;
use crate::features::Context;
use worldloom_authoring::edit::{AddStyleRow, Applied, ChangeStyleRow, Edit, RemoveStyleRow};
use worldloom_authoring::project::Style;
use worldloom_runtime::xml::Element;

/// The open style, as it was at the start of the frame, and the means to edit its rows.
pub struct OpenStyle<'a, 'context> {
    pub style: &'a Style,
    pub state: &'a mut StylePageState,
    pub context: &'a mut Context<'context>,
}

/// One row of a style's table.
#[derive(Clone, Copy)]
pub struct StyleRow<'a> {
    /// The row's index in the whole table, counting rows of all kinds.
    pub index: usize,
    pub element: &'a Element,
}

impl<'a> OpenStyle<'a, '_> {
    /// Returns the name of the building class that is being previewed.
    pub fn blueprint(&self) -> &'a str {
        self.state.open_blueprint(self.style)
    }

    /// Returns the rows of one kind, such as `Finish` or `Block`.
    pub fn rows(&self, kind: &str) -> Vec<StyleRow<'a>> {
        let rows = self.style.table.elements().enumerate();
        rows.filter(|(_, element)| element.name == kind)
            .map(|(index, element)| StyleRow { index, element })
            .collect()
    }

    pub fn add_row(&mut self, element: &Element) {
        self.edit(AddStyleRow::new(&self.style.name, element));
    }

    /// Sets an attribute of a row. An empty value removes the attribute.
    pub fn set_attribute(&mut self, row_index: usize, attribute: &str, value: String) {
        self.edit(ChangeStyleRow {
            style: self.style.name.clone(),
            row: row_index,
            attribute: attribute.into(),
            value,
        });
    }

    pub fn remove_row(&mut self, row_index: usize, undo_name: &str) {
        let edit = RemoveStyleRow {
            style: self.style.name.clone(),
            row: row_index,
        };
        self.context.document.edit_named(&edit.into(), undo_name);
    }

    pub fn edit(&mut self, edit: impl Into<Edit>) -> Option<Applied> {
        self.context.edit(edit)
    }
}
