//! The inspector's lists of overrides, which are the designer's manual changes to individual towns,
//! buildings, props and streets. Each has a button that discards it.

use crate::document::Selected;
use crate::features::towns::tools::SelectTool;
use crate::features::{Context, Request};
use crate::ui::theme::{self, GAP, ROW_HEIGHT};
use crate::ui::{list_row, note, section, sentence_case, small_icon_button, spaced};
use egui::{Label, RichText, ScrollArea, Ui};
use lucide_icons::Icon;
use worldloom_authoring::edit::Forget;
use worldloom_authoring::project::{Piece, TownOverride};
use worldloom_runtime::World;

const MAX_UNAPPLIED_HEIGHT: f32 = 120.0;
const MAX_OVERRIDES_HEIGHT: f32 = 200.0;

/// Lists the overrides that could not be applied, and why.
pub fn unapplied_section(ui: &mut Ui, context: &mut Context<'_>) {
    let Some(generated) = context.generated else {
        return;
    };
    if generated.unapplied.is_empty() {
        return;
    }

    section(ui, "Edits that do not apply");
    let list = ScrollArea::vertical()
        .id_salt("unapplied")
        .max_height(MAX_UNAPPLIED_HEIGHT);
    list.show(ui, |ui| {
        for unapplied in &generated.unapplied {
            let text = RichText::new(format!("{unapplied}."));
            let label = Label::new(text.small().color(theme::ACCENT)).wrap();
            forgettable_row(ui, context, &unapplied.id, "Forget it", |ui, _| {
                ui.add(label);
            });
        }
    });
    note(
        ui,
        "These edits are kept, and take effect again when the world allows it.",
    );
}

/// Lists all of the designer's overrides.
pub fn overrides_section(ui: &mut Ui, context: &mut Context<'_>) {
    let rows = override_rows(context);
    if rows.is_empty() {
        return;
    }

    section(ui, "Your edits");
    let list = ScrollArea::vertical()
        .id_salt("edits")
        .max_height(MAX_OVERRIDES_HEIGHT)
        .min_scrolled_height(MAX_OVERRIDES_HEIGHT);
    list.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
        for row in &rows[visible] {
            forgettable_row(ui, context, row.id, "Forget this edit", |ui, context| {
                row.show(ui, context);
            });
        }
    });
}

/// Shows a row with a button that discards all overrides of the town or item `id`.
fn forgettable_row(
    ui: &mut Ui,
    context: &mut Context<'_>,
    id: &str,
    button_name: &str,
    add_contents: impl FnOnce(&mut Ui, &mut Context<'_>),
) {
    ui.horizontal(|ui| {
        let width = ui.available_width() - ROW_HEIGHT - GAP;
        ui.vertical(|ui| {
            ui.set_width(width);
            add_contents(ui, context);
        });
        if small_icon_button(ui, Icon::X, button_name).clicked() {
            context.edit(Forget { id: id.into() });
        }
    });
}

/// One line of the list of overrides.
struct OverrideRow<'a> {
    id: &'a str,
    name: String,
    /// What was done to the town or item, in one word.
    remark: &'static str,
    subject: OverrideKind,
}

/// The kind of object that an override changes.
enum OverrideKind {
    Town,
    Site,
    /// A building, a prop or a marker.
    Piece,
    RemovedItem,
}

/// Builds the rows: towns, sites, then placed or changed items, then removed items.
fn override_rows<'a>(context: &Context<'a>) -> Vec<OverrideRow<'a>> {
    let overrides = &context.project.overrides;
    let mut rows = Vec::new();
    for town in &overrides.towns {
        rows.push(OverrideRow::of_town(town, context.world()));
    }
    for site in &overrides.sites {
        rows.push(OverrideRow {
            id: &site.id,
            name: site
                .name
                .clone()
                .unwrap_or_else(|| sentence_case(&site.kind)),
            remark: if site.is_added() { "placed" } else { "changed" },
            subject: OverrideKind::Site,
        });
    }
    for piece in &overrides.pieces {
        rows.push(OverrideRow::of_piece(piece));
    }
    for id in &overrides.removed {
        rows.push(OverrideRow {
            id,
            name: sentence_case(&overrides.describe(id)),
            remark: "removed",
            subject: OverrideKind::RemovedItem,
        });
    }
    rows
}

impl<'a> OverrideRow<'a> {
    fn of_town(town: &'a TownOverride, world: Option<&World>) -> Self {
        let built = world.and_then(|world| world.parts.layout.town(&town.id).ok());
        let name = match built.map(|built| &built.name).or(town.name.as_ref()) {
            Some(name) => name.clone(),
            None => format!("Town {}", town.id),
        };
        let remark = if town.is_deleted {
            "deleted"
        } else if town.frozen.is_some() {
            "frozen"
        } else if town.design.has_locks() {
            "locked"
        } else if town.is_founded() {
            "added"
        } else {
            "changed"
        };
        Self {
            id: &town.id,
            name,
            remark,
            subject: OverrideKind::Town,
        }
    }

    fn of_piece(piece: &'a Piece) -> Self {
        let remark = if piece.replaces_generated() {
            "changed"
        } else {
            "placed"
        };
        Self {
            id: &piece.id,
            name: spaced(piece.title()),
            remark,
            subject: OverrideKind::Piece,
        }
    }

    fn show(&self, ui: &mut Ui, context: &mut Context<'_>) {
        let selection = &context.document.selection;
        let is_selected =
            selection.town().or(selection.site()).or(selection.item()) == Some(self.id);
        if list_row(ui, is_selected, None, &self.name, self.remark).clicked() {
            self.select_and_frame(context);
        }
    }

    /// Selects the row's town or item, and moves the views to it.
    fn select_and_frame(&self, context: &mut Context<'_>) {
        let Some(world) = context.world() else { return };
        let selection = &mut context.document.selection;
        match self.subject {
            OverrideKind::Town => selection.select_town(self.id, world),
            OverrideKind::Site => selection.object = Some(Selected::Site(self.id.into())),
            OverrideKind::Piece => selection.object = Some(Selected::Item(self.id.into())),
            OverrideKind::RemovedItem => return,
        }
        context.request(Request::PickTool(SelectTool::NAME));
        context.request(Request::FrameSelection);
    }
}
