//! The bar chart that compares the communities by their land, towns, houses or resources.

use crate::features::Context;
use crate::ui::theme::{self, GAP, LABEL_WIDTH};
use crate::ui::{legend_entry, note, section, still_plot};
use egui::{Align2, RichText, Role, Stroke, Ui, WidgetInfo};
use egui_plot::{Bar, BarChart, GridMark, Text};
use worldloom_authoring::generate::Generated;
use worldloom_runtime::geometry::Colour;
use worldloom_runtime::world::Community;

const MAX_ROWS: usize = 10;
const MAX_NAME_LENGTH: usize = 12;
/// The chart's height, in points, is this for each row plus the margin.
const CHART_ROW_HEIGHT: f32 = 20.0;
const CHART_MARGIN: f32 = 6.0;
/// The fraction of its row that a bar fills.
const BAR_THICKNESS: f64 = 0.7;
/// The axis is this many times as long as the longest bar, to leave room for its number.
const AXIS_OVERSHOOT: f32 = 1.3;
/// Gives the axis a length even if every total is zero.
const MIN_LONGEST_BAR: f32 = 0.01;
/// egui_plot fades marks with a small step. This step is large enough that no name is faded.
const NAME_MARK_STEP: f64 = 100.0;

/// What the communities are compared by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Area,
    Towns,
    Buildings,
    Resources,
}

impl Measure {
    const ALL: [Self; 4] = [Self::Area, Self::Towns, Self::Buildings, Self::Resources];

    fn label(self) -> &'static str {
        match self {
            Self::Area => "Area",
            Self::Towns => "Towns",
            Self::Buildings => "Houses",
            Self::Resources => "Resources",
        }
    }

    fn help(self) -> &'static str {
        match self {
            Self::Area => "Dry land, in km².",
            Self::Towns => "The number of towns, including the capital.",
            Self::Buildings => "The number of buildings in each community's towns.",
            Self::Resources => "The km² that each resource would cover at full density.",
        }
    }

    /// Returns how many decimals to show the totals with, given the largest total.
    fn decimals(self, largest: f32) -> usize {
        match self {
            Self::Towns | Self::Buildings => 0,
            Self::Area | Self::Resources if largest < 10.0 => 2,
            Self::Area | Self::Resources => 1,
        }
    }
}

/// Shows the buttons that choose a measure, and the chart of that measure.
pub fn show(ui: &mut Ui, context: &Context<'_>, measure: &mut Measure) {
    if context.project.communities.is_empty() {
        return;
    }
    section(ui, "Compared");
    ui.horizontal(|ui| measure_buttons(ui, measure));
    if let Some(generated) = context.generated {
        compare(ui, generated, *measure);
    }
}

/// Shows how much of each resource each community owns, for the Resources tab.
pub fn resources_plot(ui: &mut Ui, context: &Context<'_>) {
    section(ui, "Who has them");
    if let Some(generated) = context.generated {
        compare(ui, generated, Measure::Resources);
    }
}

fn measure_buttons(ui: &mut Ui, selected: &mut Measure) {
    ui.spacing_mut().item_spacing.x = GAP / 4.0;
    for measure in Measure::ALL {
        let name = format!("Plot {}", measure.label().to_lowercase());
        let button = ui
            .selectable_label(*selected == measure, measure.label())
            .on_hover_text(measure.help());
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if button.clicked() {
            *selected = measure;
        }
    }
}

/// One community's bar.
struct ChartRow {
    name: String,
    /// From left to right.
    segments: Vec<Segment>,
}

/// A part of a bar that has one colour.
struct Segment {
    amount: f32,
    colour: Colour,
}

impl ChartRow {
    fn new(generated: &Generated, community: &Community, measure: Measure) -> Self {
        let holdings = generated.holdings.get(&community.id);
        let holdings = holdings.cloned().unwrap_or_default();
        let all_towns = &generated.world.parts.layout.towns;
        let towns = all_towns
            .iter()
            .filter(|town| town.community == community.id);

        let colour = community.colour;
        let one_segment = |amount| vec![Segment { amount, colour }];
        let segments = match measure {
            Measure::Area => one_segment(holdings.area_km2),
            Measure::Towns => one_segment(towns.count() as f32),
            Measure::Buildings => one_segment(towns.map(|town| town.buildings.len() as f32).sum()),
            Measure::Resources => std::iter::zip(
                holdings.resources_km2,
                &generated.world.config.catalogue.resources,
            )
            .map(|(amount, resource)| Segment {
                amount,
                colour: resource.colour,
            })
            .collect(),
        };
        Self {
            name: community.name.chars().take(MAX_NAME_LENGTH).collect(),
            segments,
        }
    }

    fn total(&self) -> f32 {
        self.segments.iter().map(|segment| segment.amount).sum()
    }
}

/// Shows the chart of the largest communities, with its legend and caption.
fn compare(ui: &mut Ui, generated: &Generated, measure: Measure) {
    let communities = &generated.world.config.communities;
    if communities.is_empty() {
        note(ui, "There are no communities.");
        return;
    }

    // The chart counts its rows from the bottom, so the largest comes last.
    let mut rows: Vec<ChartRow> = communities
        .iter()
        .map(|community| ChartRow::new(generated, community, measure))
        .collect();
    rows.sort_by(|a, b| a.total().total_cmp(&b.total()));
    let left_out = rows.len().saturating_sub(MAX_ROWS);
    chart(ui, &rows[left_out..], measure);

    if measure == Measure::Resources {
        ui.horizontal_wrapped(|ui| {
            for resource in &generated.world.config.catalogue.resources {
                legend_entry(ui, resource.colour, &resource.name);
            }
        });
    }
    let mut caption = measure.help().to_owned();
    if left_out > 0 {
        caption += &format!(" Smaller communities not shown: {left_out}.");
    }
    note(ui, caption);
}

fn chart(ui: &mut Ui, rows: &[ChartRow], measure: Measure) {
    let row_count = rows.len();
    let longest = rows
        .iter()
        .map(ChartRow::total)
        .fold(MIN_LONGEST_BAR, f32::max);
    let decimals = measure.decimals(longest);

    still_plot("census", CHART_MARGIN + CHART_ROW_HEIGHT * row_count as f32)
        .show_axes([false, true])
        .include_x(0.0)
        .include_x(longest * AXIS_OVERSHOOT)
        .y_axis_min_width(LABEL_WIDTH)
        .y_grid_spacer(move |_| (0..row_count).map(name_mark).collect())
        .y_axis_formatter(|mark, _| match rows.get(mark.value as usize) {
            Some(row) => row.name.clone(),
            None => String::new(),
        })
        .show(ui, |plot| {
            let bars = BarChart::new("Communities", stacked_bars(rows));
            plot.bar_chart(bars.horizontal().allow_hover(false));
            for (index, row) in rows.iter().enumerate() {
                plot.text(total_label(row, index, decimals));
            }
        });
}

/// Returns the axis mark at which a row's name is written.
fn name_mark(row_index: usize) -> GridMark {
    GridMark {
        value: row_index as f64,
        step_size: NAME_MARK_STEP,
    }
}

fn stacked_bars(rows: &[ChartRow]) -> Vec<Bar> {
    let mut bars = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let mut start = 0.0;
        for segment in &row.segments {
            let bar = Bar::new(index as f64, segment.amount.into())
                .base_offset(start)
                .width(BAR_THICKNESS)
                .fill(theme::colour(segment.colour))
                .stroke(Stroke::NONE);
            bars.push(bar);
            start += f64::from(segment.amount);
        }
    }
    bars
}

/// Builds the number shown at the end of a bar.
fn total_label(row: &ChartRow, row_index: usize, decimals: usize) -> Text {
    let total = row.total();
    let text = RichText::new(format!(" {total:.decimals$}"))
        .small()
        .color(theme::TEXT);
    let bar_end = [f64::from(total), row_index as f64];
    Text::new(&row.name, bar_end.into(), text).anchor(Align2::LEFT_CENTER)
}
