//! Plots that compare the communities.

use crate::editor::command::{Command, Measure};
use crate::editor::widgets::{note, section, still_plot};
use crate::editor::{Editor, theme};
use egui::Ui;
use egui_plot::{Bar, BarChart, GridMark, Text};
use worldloom_authoring::map::RESOURCE_COLOURS;
use worldloom_runtime::world::layout::Resource;

const MOST_BARS: usize = 10;
const MEASURES: [(Measure, &str, &str); 4] = [
    (Measure::Area, "Area", "Dry land, in km²."),
    (Measure::Towns, "Towns", "Towns of every rank."),
    (Measure::Buildings, "Houses", "Buildings in its towns."),
    (
        Measure::Resources,
        "Resources",
        "As the km² that each would cover at its richest.",
    ),
];

pub fn show(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    if editor.project().communities.is_empty() {
        return;
    }
    section(ui, "Compared");
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (measure, name, help) in MEASURES {
            let button = ui
                .selectable_label(editor.workspace.measure == measure, name)
                .on_hover_text(help);
            button.widget_info(|| {
                egui::WidgetInfo::labeled(
                    egui::Role::Button,
                    true,
                    format!("Plot {}", name.to_lowercase()),
                )
            });
            commands.extend(
                button
                    .clicked()
                    .then_some(Command::PlotCommunities(measure)),
            );
        }
    });
    plot(ui, editor, editor.workspace.measure);
}

pub fn plot(ui: &mut Ui, editor: &Editor, measure: Measure) {
    let Some(generated) = editor.generation.result() else {
        return;
    };
    let row = |nation: &worldloom_runtime::world::Community| {
        let (held, id) = (
            generated
                .holdings
                .get(&nation.id)
                .copied()
                .unwrap_or_default(),
            nation.id,
        );
        let towns = generated
            .world
            .parts
            .layout
            .towns
            .iter()
            .filter(|town| town.community == id);
        let parts = match measure {
            Measure::Area => vec![(held.area_km2, nation.colour)],
            Measure::Towns => vec![(towns.count() as f32, nation.colour)],
            Measure::Buildings => vec![(
                towns.map(|town| town.buildings.len() as f32).sum(),
                nation.colour,
            )],
            Measure::Resources => held
                .resources_km2
                .into_iter()
                .zip(RESOURCE_COLOURS)
                .collect(),
        };
        (
            nation.name.chars().take(12).collect::<String>(),
            parts.iter().map(|(amount, _)| amount).sum::<f32>(),
            parts,
        )
    };
    let mut rows: Vec<_> = generated.world.config.communities.iter().map(row).collect();
    rows.sort_by(|a, b| a.1.total_cmp(&b.1));
    let left_out = rows.drain(..rows.len().saturating_sub(MOST_BARS)).count();
    let Some(most) = rows.last().map(|(_, total, _)| total.max(0.01)) else {
        return note(ui, "There are no communities.");
    };
    let mut bars = Vec::new();
    for (index, (_, _, parts)) in rows.iter().enumerate() {
        let mut start = 0.0;
        for &(amount, colour) in parts {
            let bar = Bar::new(index as f64, amount.into())
                .base_offset(start)
                .width(0.7);
            bars.push(bar.fill(theme::colour(colour)).stroke(egui::Stroke::NONE));
            start += f64::from(amount);
        }
    }
    let count = rows.len();
    still_plot("census", 6.0 + 20.0 * count as f32)
        .show_axes([false, true])
        .include_x(0.0)
        .include_x(most * 1.3)
        .y_axis_min_width(theme::LABEL_WIDTH)
        .y_grid_spacer(move |_| {
            (0..count)
                .map(|index| GridMark {
                    value: index as f64,
                    step_size: 100.0,
                })
                .collect()
        })
        .y_axis_formatter(|mark, _| {
            rows.get(mark.value as usize)
                .map(|row| row.0.clone())
                .unwrap_or_default()
        })
        .show(ui, |plot| {
            plot.bar_chart(
                BarChart::new("Communities", bars)
                    .horizontal()
                    .allow_hover(false),
            );
            for (index, (name, total, _)) in rows.iter().enumerate() {
                let decimals = if matches!(measure, Measure::Towns | Measure::Buildings) {
                    0
                } else {
                    1 + usize::from(most < 10.0)
                };
                let value = egui::RichText::new(format!(" {total:.decimals$}"))
                    .small()
                    .color(theme::TEXT);
                plot.text(
                    Text::new(name, [f64::from(*total), index as f64].into(), value)
                        .anchor(egui::Align2::LEFT_CENTER),
                );
            }
        });
    if measure == Measure::Resources {
        ui.horizontal(|ui| {
            for (resource, colour) in Resource::ALL.into_iter().zip(RESOURCE_COLOURS) {
                let (swatch, _) =
                    ui.allocate_exact_size(egui::Vec2::splat(10.0), egui::Sense::hover());
                ui.painter().rect_filled(swatch, 2.0, theme::colour(colour));
                note(ui, resource.name());
            }
        });
    }
    let rest = if left_out > 0 {
        format!(" {left_out} lesser communities are left out.")
    } else {
        String::new()
    };
    note(ui, format!("{}{rest}", MEASURES[measure as usize].2));
}
