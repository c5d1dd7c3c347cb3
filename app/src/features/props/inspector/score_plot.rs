//! The Props tab's plot of the best and the mean fitness score of each generation.

use crate::features::props::population::GrownPopulation;
use crate::ui::{still_plot, theme};
use egui::{Color32, RichText, Ui};
use egui_plot::{GridMark, Line, PlotUi, Points};
use worldloom_authoring::breed::{GenerationScores, Population};

const PLOT_HEIGHT: f32 = 96.0;
const DOT_RADIUS: f32 = 2.0;
/// The plot has room for at least this many generations.
const MIN_GENERATIONS: usize = 5;
const MAX_AXIS_LABELS: usize = 6;

/// One line of the plot.
struct ScoreSeries {
    name: &'static str,
    colour: Color32,
    /// One score for each generation, oldest first.
    scores: Vec<f32>,
}

/// Shows the plot. `history` has the scores of the generations before `population`.
pub fn show(ui: &mut Ui, history: &[GenerationScores], population: &GrownPopulation) {
    let mut generations = history.to_vec();
    generations.push(Population::best_and_mean(&population.evaluations()));
    let lines = [
        ScoreSeries {
            name: "Best",
            colour: theme::ACCENT,
            scores: generations.iter().map(|scores| scores.best).collect(),
        },
        ScoreSeries {
            name: "Mean",
            colour: theme::WATER,
            scores: generations.iter().map(|scores| scores.mean).collect(),
        },
    ];

    ui.horizontal(|ui| {
        for series in &lines {
            series.legend(ui, population);
        }
    });

    let generation_count = generations.len();
    still_plot("Scores by generation", PLOT_HEIGHT)
        .show_axes(true)
        .include_x(1.0)
        .include_x(MIN_GENERATIONS as f64)
        .include_y(0.0)
        .include_y(population.test.max_score())
        .x_grid_spacer(move |_| axis_marks(generation_count))
        .show(ui, |plot| {
            for series in &lines {
                series.draw(plot);
            }
        });
}

/// Returns marks at whole generations, few enough for their labels to fit.
fn axis_marks(generation_count: usize) -> Vec<GridMark> {
    let last = generation_count.max(MIN_GENERATIONS);
    (1..=last)
        .step_by(generation_count.div_ceil(MAX_AXIS_LABELS))
        .map(|generation| GridMark {
            value: generation as f64,
            // egui_plot fades the labels of marks whose step is small on screen.
            step_size: last as f64,
        })
        .collect()
}

impl ScoreSeries {
    /// Shows the line's name and its newest score.
    fn legend(&self, ui: &mut Ui, population: &GrownPopulation) {
        if let Some(&newest) = self.scores.last() {
            let text = format!("{} {}", self.name, population.describe_score(newest));
            ui.label(RichText::new(text).small().color(self.colour));
        }
    }

    fn draw(&self, plot: &mut PlotUi<'_>) {
        let points: Vec<[f64; 2]> = (1..)
            .zip(&self.scores)
            .map(|(generation, &score)| [f64::from(generation), f64::from(score)])
            .collect();
        plot.line(Line::new(self.name, points.clone()).color(self.colour));

        let dots = Points::new(self.name, points).color(self.colour);
        plot.points(dots.radius(DOT_RADIUS));
    }
}
