//! Gathers everything that is wrong with the open project, in the designer's terms.

use super::{Editor, Tab};
use worldloom_authoring::generate::Generated;
use worldloom_authoring::project::Object;
use worldloom_runtime::Error;

pub struct Problem {
    pub text: String,
    /// An error stopped something. Any other problem is with a world that was built anyway.
    pub is_error: bool,
    /// What a click on it goes to.
    pub subject: Option<Subject>,
    pub remedy: Option<Remedy>,
}

#[derive(Clone)]
pub enum Subject {
    Object(Object),
    /// An id that is looked up only on a click, since its object may be gone.
    Id(String),
}

/// The button at the end of a problem's row.
#[derive(Clone)]
pub enum Remedy {
    Dismiss,
    ResumeGeneration,
    /// Discards the edit to the object with this id.
    Forget(String),
}

impl Problem {
    fn error(text: String, remedy: Option<Remedy>) -> Self {
        Self {
            text,
            is_error: true,
            subject: None,
            remedy,
        }
    }

    fn warning(text: String, subject: Option<Subject>) -> Self {
        Self {
            text,
            is_error: false,
            subject,
            remedy: None,
        }
    }
}

/// Returns the current problems, the most urgent first.
pub fn gather(editor: &Editor) -> Vec<Problem> {
    let mut problems = errors(editor);
    if let Some(generated) = editor.document.generation.result() {
        problems.extend(warnings(generated, editor));
    }
    problems
}

fn errors(editor: &Editor) -> Vec<Problem> {
    let document = &editor.document;
    let workspace = &editor.workspace;
    let mut problems = Vec::new();
    if let Some(failure) = &document.messages.failure {
        problems.push(Problem::error(failure.clone(), Some(Remedy::Dismiss)));
    }
    // A broken generator file stops both the world and the generator's preview, so report it only
    // once.
    if let Some(error) = document.generation.error() {
        problems.push(generation_problem(error));
    } else if let Some(error) = editor.previews.error()
        && workspace.preview_request(document.project()).is_some()
    {
        problems.push(Problem::error(
            format!("This generator cannot be shown. {error}"),
            None,
        ));
    }
    if let Some(error) = workspace.props.error()
        && workspace.tab == Tab::Props
    {
        problems.push(Problem::error(
            format!("These models cannot be grown. {error}"),
            None,
        ));
    }
    if let Some(error) = editor.canvases.error() {
        problems.push(Problem::error(
            format!("The 3D view cannot be drawn. {error}"),
            None,
        ));
    }
    problems
}

fn generation_problem(error: &Error) -> Problem {
    match error {
        Error::Cancelled => Problem::error(
            "The view is out of date, because you stopped world generation.".into(),
            Some(Remedy::ResumeGeneration),
        ),
        error => Problem::error(format!("The world cannot be generated. {error}"), None),
    }
}

fn warnings(generated: &Generated, editor: &Editor) -> Vec<Problem> {
    let mut problems = Vec::new();
    for edit in &generated.unapplied {
        problems.push(Problem {
            remedy: Some(Remedy::Forget(edit.id.clone())),
            ..Problem::warning(format!("{edit}."), Some(Subject::Id(edit.id.clone())))
        });
    }
    for warning in &generated.warnings {
        problems.push(Problem::warning(
            format!("{warning}."),
            warning.subject.clone().map(Subject::Object),
        ));
    }
    for townless in &generated.townless {
        if let Some(community) = editor.document.project().community(townless.id) {
            let text = format!("{} has no town: {}.", community.name, townless.reason);
            problems.push(Problem::warning(
                text,
                Some(Subject::Object(Object::Community(community.id))),
            ));
        }
    }
    problems
}
