//! The Props tab: its bar, the gallery, one model on a stage, and the inspector.

mod candidate;
mod kept;
mod part_kit;
mod results;
mod stage;

pub use stage::Stage;

use crate::editor::breeding::Breed;
use crate::editor::command::Command;
use crate::editor::gallery::{Litter, Pen};
use crate::editor::widgets::{icon_button, labelled_button};
use crate::editor::{Editor, theme};
use egui::{Align2, Color32, FontId, Panel, Rect, Sense, Ui, pos2, vec2};
use lucide_icons::Icon;

const EVOLVED_AT_ONCE: usize = 10;
const CAPTION_HEIGHT: f32 = 22.0;

/// Panels change a copy of the pen, which is sent back if it differs.
fn with_pen(
    editor: &Editor,
    commands: &mut Vec<Command>,
    show: impl FnOnce(&mut Pen, &mut Vec<Command>),
) {
    let (mut pen, first) = (editor.workspace.pen.clone(), commands.len());
    show(&mut pen, commands);
    if pen != editor.workspace.pen {
        commands.insert(first, Command::Breed(Breed::SetPen(pen)));
    }
}

pub fn inspector(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    with_pen(editor, commands, |pen, commands| {
        let Some(litter) = &editor.gallery.litter else {
            return;
        };
        candidate::show(ui, editor, litter, pen, commands);
        kept::show(ui, editor, pen, commands);
        results::show(ui, editor, litter, pen, commands);
        candidate::components(ui, litter, pen, commands);
        part_kit::show(ui, editor, &litter.nursery.kit, commands);
    });
}

pub fn panels(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    with_pen(editor, commands, |pen, commands| {
        Panel::top("breeding")
            .frame(theme::frame(theme::PANEL, 12, 8))
            .show(ui, |ui| ui.horizontal(|ui| bar(ui, editor, pen, commands)));
        let Some(litter) = &editor.gallery.litter else {
            return;
        };
        let panel = Panel::left("gallery")
            .exact_size((ui.available_width() * 0.6).round())
            .resizable(false);
        panel
            .frame(theme::frame(theme::BACKDROP, 8, 8))
            .show(ui, |ui| {
                if editor.gallery.is_busy()
                    && litter.nursery.kit.name != editor.project().breeding.kit
                {
                    ui.disable();
                }
                gallery(ui, litter, pen);
            });
        Panel::bottom("stage")
            .frame(theme::frame(theme::BAR, 8, 6))
            .show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    for (shows, name, help) in [
                        (
                            &mut pen.shows_points,
                            "Points",
                            "Show the attachment points. Free ones are white.",
                        ),
                        (
                            &mut pen.shows_centre,
                            "Centre of mass",
                            "Show where it balances",
                        ),
                        (
                            &mut pen.shows_density,
                            "Density",
                            "Colour the parts from pale for light to dark for heavy",
                        ),
                    ] {
                        ui.toggle_value(shows, name).on_hover_text(help);
                    }
                    if pen.drop.is_some()
                        && icon_button(ui, Icon::X, "Leave the keyhole", theme::ROW_HEIGHT, false)
                            .clicked()
                    {
                        pen.drop = None;
                    }
                })
            });
    });
}

fn bar(ui: &mut Ui, editor: &Editor, pen: &mut Pen, commands: &mut Vec<Command>) {
    let (breeding, mut send) = (&editor.project().breeding, |breed| {
        commands.push(Command::Breed(breed))
    });
    let kits = editor.project().read_part_kits().unwrap_or_default();
    let open = kits
        .iter()
        .find(|kit| kit.name == breeding.kit)
        .or(kits.first());
    let list = egui::ComboBox::from_id_salt("part kit")
        .selected_text(open.map_or("", |kit| &kit.title))
        .show_ui(ui, |ui| {
            let others = kits.iter().filter(|&kit| {
                ui.selectable_label(Some(kit) == open, &kit.title).clicked() && Some(kit) != open
            });
            others.for_each(|kit| send(Breed::OpenKit(kit.name.clone())));
        });
    list.response
        .widget_info(|| egui::WidgetInfo::labeled(egui::Role::ComboBox, true, "Kit of parts"));
    labelled_button(
        ui,
        Icon::Dices,
        "New",
        "Start afresh, with twenty strangers",
    )
    .clicked()
    .then(|| send(Breed::StartAfresh));
    ui.separator();
    let breed = ui
        .add_enabled_ui(!pen.parents.is_empty(), |ui| {
            labelled_button(
                ui,
                Icon::Heart,
                "Breed",
                "Breed from the parents that you picked",
            )
        })
        .inner;
    breed
        .on_disabled_hover_text("First click the hearts of those you like.")
        .clicked()
        .then(|| send(Breed::FromPicks));
    if pen.generations_left > 0 {
        pen.generations_left *=
            usize::from(!labelled_button(ui, Icon::Square, "Stop", "Stop evolving").clicked());
    } else if labelled_button(
        ui,
        Icon::FastForward,
        "Evolve",
        "Let the test pick the parents, for ten generations",
    )
    .clicked()
    {
        pen.generations_left = EVOLVED_AT_ONCE;
    }
    let mut uses_genes = breeding.uses_genes;
    let genes = ui.checkbox(&mut uses_genes, "Genes").on_hover_text(
        "Children mix their parents component by component, and not only by the two seeds.",
    );
    genes.changed().then(|| send(Breed::UseGenes(uses_genes)));
    ui.separator();
    let hint = if pen.generations_left > 0 {
        "the test is picking the parents".into()
    } else if pen.parents.is_empty() {
        "click the hearts of those you like, then Breed".into()
    } else {
        format!("{} picked", pen.parents.len())
    };
    ui.add(
        egui::Label::new(
            egui::RichText::new(format!(
                "Generation {}: {hint}",
                breeding.brood.history.len() + 1
            ))
            .weak(),
        )
        .truncate(),
    );
    editor.gallery.is_busy().then(|| ui.spinner());
}

/// In as many columns as make the pictures largest.
fn gallery(ui: &mut Ui, litter: &Litter, pen: &mut Pen) {
    let (area, count) = (ui.available_rect_before_wrap(), litter.candidates.len());
    let cell_for =
        |columns: usize| area.size() / vec2(columns as f32, count.div_ceil(columns) as f32);
    let side_for =
        |columns: &usize| (cell_for(*columns) - vec2(0.0, CAPTION_HEIGHT)).min_elem() as usize;
    let columns = (1..=count).max_by_key(side_for).unwrap_or(1);
    for (index, candidate) in litter.candidates.iter().enumerate() {
        let cell = cell_for(columns);
        let card = Rect::from_min_size(
            area.min + cell * vec2((index % columns) as f32, (index / columns) as f32),
            cell,
        )
        .shrink(3.0);
        let response = ui.interact(card, ui.scope_id().with(index), Sense::click());
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, true, format!("Candidate {}", index + 1))
        });
        let (is_parent, outline) = (
            pen.parents.contains(&index),
            (if index == pen.selected { 1.5 } else { 0.0 }, theme::ACCENT),
        );
        let fill = if is_parent {
            theme::ACCENT_WASH
        } else if response.hovered() {
            theme::CONTROL
        } else {
            theme::PANEL
        };
        ui.painter()
            .rect(card, 6.0, fill, outline, egui::StrokeKind::Inside);
        let (picture, caption) = card.split_top_bottom_at_y(card.max.y - CAPTION_HEIGHT);
        let picture = Rect::from_center_size(
            picture.center(),
            egui::Vec2::splat(picture.size().min_elem()),
        );
        ui.painter().image(
            candidate.thumbnail.id(),
            picture,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        let score = results::score(candidate.verdict.score, litter.trial);
        ui.painter().text(
            caption.left_center() + vec2(8.0, -1.0),
            Align2::LEFT_CENTER,
            score,
            FontId::proportional(12.0),
            theme::QUIET_TEXT,
        );

        let name = format!("Pick candidate {} as a parent", index + 1);
        let heart = ui.interact(
            Rect::from_min_max(caption.max - vec2(30.0, 28.0), caption.max),
            ui.scope_id().with(&name),
            Sense::click(),
        );
        heart.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
        let colour = if is_parent || heart.hovered() {
            theme::ACCENT
        } else {
            theme::QUIET_TEXT
        };
        ui.painter().text(
            heart.rect.center(),
            Align2::CENTER_CENTER,
            Icon::Heart.unicode(),
            FontId::proportional(16.0),
            colour,
        );
        if heart.on_hover_text("Pick as a parent").clicked() || response.double_clicked() {
            if is_parent {
                pen.parents.retain(|&other| other != index)
            } else {
                pen.parents.push(index)
            }
        }
        if response.clicked() {
            pen.selected = index;
        }
    }
}
