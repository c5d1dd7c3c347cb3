//! Shows a banner above the canvas for each current error or warning.

use super::editor::Editor;
use super::tab::Tab;
use crate::ui::theme;
use egui::{Panel, Ui};
use lucide_icons::Icon;
use worldloom_runtime::Error;

struct Problem {
    text: String,
    remedy: Option<BannerAction>,
}

/// The button at the end of a banner.
#[derive(Clone, Copy)]
enum BannerAction {
    Dismiss,
    ResumeGeneration,
}

impl Problem {
    fn new(text: String) -> Self {
        Self { text, remedy: None }
    }
}

pub fn show(ui: &mut Ui, editor: &mut Editor) {
    for (index, problem) in gather(editor).into_iter().enumerate() {
        Panel::top(("problem", index))
            .frame(theme::frame(theme::BAR, 12, 6))
            .show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.label(theme::icon(Icon::TriangleAlert).color(theme::ERROR));
                    ui.label(problem.text);
                    if let Some(remedy) = problem.remedy {
                        remedy_button(ui, editor, remedy);
                    }
                })
            });
    }
}

fn remedy_button(ui: &mut Ui, editor: &mut Editor, remedy: BannerAction) {
    match remedy {
        BannerAction::Dismiss => {
            if ui.button("Dismiss").clicked() {
                editor.document.messages.failure = None;
            }
        }
        BannerAction::ResumeGeneration => {
            if ui.button("Resume").clicked() {
                editor.document.generation.resume();
            }
        }
    }
}

/// Returns the current problems, the most urgent first.
fn gather(editor: &Editor) -> Vec<Problem> {
    let document = &editor.document;
    let workspace = &editor.workspace;
    let mut problems = Vec::new();

    if let Some(failure) = &document.messages.failure {
        problems.push(Problem {
            text: failure.clone(),
            remedy: Some(BannerAction::Dismiss),
        });
    }
    // A broken generator file stops both the world and the generator's preview, so report it only
    // once.
    if let Some(error) = document.generation.error() {
        problems.push(generation_problem(error));
    } else if let Some(error) = editor.previews.error()
        && workspace.preview_request(document.project()).is_some()
    {
        problems.push(Problem::new(format!(
            "This generator cannot be shown. {error}"
        )));
    }
    if let Some(error) = workspace.props.error()
        && workspace.tab == Tab::Props
    {
        problems.push(Problem::new(format!(
            "These models cannot be grown. {error}"
        )));
    }
    if let Some(error) = editor.canvases.error() {
        problems.push(Problem::new(format!(
            "The 3D view cannot be drawn. {error}"
        )));
    }
    if let Some(generated) = document.generation.result()
        && let Some(warning) = generated.warnings.first()
    {
        problems.push(Problem::new(format!(
            "The world was built, with a warning. {warning}"
        )));
    }
    problems
}

fn generation_problem(error: &Error) -> Problem {
    match error {
        Error::Cancelled => Problem {
            text: "The view is out of date, because you stopped world generation.".into(),
            remedy: Some(BannerAction::ResumeGeneration),
        },
        error => Problem::new(format!("The world cannot be generated. {error}")),
    }
}
