//! Inspects the instance (placed object) that was clicked in the 3D view: which mesh generator made
//! it, how many triangles it has, and its triangle budget.

use crate::canvas::{Press, Tool, ToolContext, ToolInfo};
use crate::features::{Context, Request};
use crate::ui::{
    counted, grouped, labelled_button, note, row, section, sentence_case, small_icon_button,
    spaced, theme,
};
use egui::{DragValue, Ui};
use lucide_icons::Icon;
use worldloom_authoring::breakdown::Breakdown;
use worldloom_authoring::edit::SetAttribute;
use worldloom_runtime::weave::Level;

const MAX_LISTED_SCOPES: usize = 4;

/// The XML attribute of a class that lists its maximum triangle count at each level of detail.
const BUDGET_ATTRIBUTE: &str = "budget";
const MAX_BUDGET: usize = 500_000;
const BUDGET_FIELD_GAP: f32 = 2.0;
/// The suggested budget of each level is the inspected triangle count times this, plus the margin.
const SUGGESTED_BUDGET_FACTORS: [f32; 4] = [1.5, 0.5, 0.12, 0.04];
const SUGGESTED_BUDGET_MARGIN: usize = 20;

/// The instance that was last clicked in the 3D view. It implements `Tool` so that it receives
/// clicks while the Hand tool, which moves the view, is active.
#[derive(Default)]
pub struct Inspection {
    breakdown: Option<Breakdown>,
}

impl Tool for Inspection {
    fn info(&self) -> ToolInfo {
        ToolInfo::new("Inspect", Icon::Search)
    }

    fn click(&mut self, press: &Press, _is_double: bool, context: &mut ToolContext<'_>) {
        if !context.surface.is_3d() {
            return;
        }
        self.breakdown = context.surface.instance_at(press.at).and_then(|picked| {
            Breakdown::of(&picked.world, picked.batch, picked.instance, picked.level).ok()
        });
    }
}

impl Inspection {
    pub fn breakdown(&self) -> Option<&Breakdown> {
        self.breakdown.as_ref()
    }

    pub fn is_empty(&self) -> bool {
        self.breakdown.is_none()
    }

    fn clear(&mut self) {
        self.breakdown = None;
    }

    /// Shows how the instance is made and what it costs, at the top of the inspector.
    pub fn panel(&mut self, ui: &mut Ui, context: &mut Context<'_>) {
        let Some(breakdown) = &self.breakdown else {
            return;
        };
        let class_name = spaced(&breakdown.blueprint);
        section(ui, &format!("{class_name} · level {}", breakdown.level));

        let buttons = ui.horizontal(|ui| {
            generator_button(ui, context, breakdown);
            small_icon_button(ui, Icon::X, "Close")
        });
        note(ui, describe_stages(breakdown));
        note(ui, describe_costs(breakdown));
        budget_rows(ui, context, breakdown);

        if buttons.inner.clicked() {
            self.clear();
        }
    }
}

fn generator_button(ui: &mut Ui, context: &mut Context<'_>, breakdown: &Breakdown) {
    let text = spaced(&breakdown.generator);
    if labelled_button(ui, Icon::Workflow, &text, "Open its generator").clicked() {
        context.request(Request::ShowGenerator {
            name: breakdown.generator.clone(),
            level: Level::Detail(breakdown.level),
        });
    }
}

/// Lists each stage (a step that adds parts to the generator) that drew something, with the blocks
/// (such as windows) that it inserted.
fn describe_stages(breakdown: &Breakdown) -> String {
    if breakdown.stages.is_empty() {
        return "No stage of the generator adds geometry to this object.".into();
    }

    let mut stages = Vec::new();
    for stage in &breakdown.stages {
        let name = sentence_case(stage.name.trim_start_matches("stage "));
        let blocks: Vec<String> = stage.blocks.iter().map(|block| spaced(block)).collect();
        stages.push(format!("{name}: {}", blocks.join(", ")));
    }
    stages.join(" · ")
}

/// Gives the triangle count, and the scopes (named parts of the generator) that draw the most.
fn describe_costs(breakdown: &Breakdown) -> String {
    // A no-break space keeps each scope on one line with its count.
    let scopes: Vec<String> = breakdown
        .costs
        .iter()
        .take(MAX_LISTED_SCOPES)
        .map(|cost| format!("{}\u{a0}{}", cost.scope, grouped(cost.triangles)))
        .collect();
    let total = counted(breakdown.triangles, "triangle");
    format!("{total}. The costliest scopes: {}.", scopes.join(", "))
}

/// Shows the triangle budget of the instance's class, if that class can be edited.
fn budget_rows(ui: &mut Ui, context: &mut Context<'_>, breakdown: &Breakdown) {
    let Some(entry) = context.generator_index.find_class(&breakdown.blueprint) else {
        return;
    };
    let Some(address) = &entry.address else {
        return;
    };
    let class = &entry.element;
    let budget: Vec<usize> = class
        .get(BUDGET_ATTRIBUTE)
        .unwrap_or_default()
        .split_whitespace()
        .filter_map(|limit| limit.parse().ok())
        .collect();

    if let Some(changed) = budget_row(ui, &budget, breakdown.triangles) {
        let limits: Vec<String> = changed.iter().map(usize::to_string).collect();
        context.edit(SetAttribute {
            element: address.clone(),
            attribute: BUDGET_ATTRIBUTE.into(),
            value: limits.join(" "),
        });
    }

    if let Some(&limit) = budget.get(usize::from(breakdown.level))
        && breakdown.triangles > limit
    {
        ui.colored_label(theme::ERROR, "This object is over its triangle budget.");
    }
}

/// Shows a field for each level, or a button that suggests a budget. Returns the budget if it
/// changed.
fn budget_row(ui: &mut Ui, old: &[usize], triangles: usize) -> Option<Vec<usize>> {
    let help = "The triangle limit for one object of this class, at each level of detail from 0. \
                `worldloom check` reports objects that exceed it.";
    let mut budget = old.to_vec();
    row(ui, "Budget", help, |ui, _| {
        ui.spacing_mut().item_spacing.x = BUDGET_FIELD_GAP;
        for limit in &mut budget {
            let field = DragValue::new(limit).range(1..=MAX_BUDGET);
            ui.add(field.update_while_editing(false));
        }
        if old.is_empty() && ui.button("Set one").clicked() {
            budget = suggested_budget(triangles);
        }
    });
    (budget != old).then_some(budget)
}

fn suggested_budget(triangles: usize) -> Vec<usize> {
    SUGGESTED_BUDGET_FACTORS
        .iter()
        .map(|factor| (triangles as f32 * factor) as usize + SUGGESTED_BUDGET_MARGIN)
        .collect()
}
