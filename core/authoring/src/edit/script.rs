//! Parses and applies the script of `worldloom edit`: a JSON list of edits. If any edit fails, the
//! project is left unchanged.

use super::context::{Applied, WorldSource};
use super::keeping::{self, Keeping};
use super::{Edit, json};
use crate::generate::{Generated, Pipeline};
use crate::project::Project;
use serde::de::IgnoredAny;
use serde_json::{Deserializer, Value};
use worldloom_runtime::error::{Error, Result};
use worldloom_runtime::xml::decode_text;

/// The edits of one file, in order.
pub struct Script {
    file: String,
    pub steps: Vec<ScriptStep>,
}

/// One edit of a script, and its position in the file.
pub struct ScriptStep {
    pub edit: Edit,
    /// The edit's name, from its `do` field.
    pub kind: String,
    /// The edit's position in the list, counted from 1.
    pub number: usize,
    line: u32,
}

impl ScriptStep {
    /// Returns the step's label for messages, such as "edit 3 (add-town)".
    pub fn label(&self) -> String {
        label(self.number, Some(&self.kind))
    }
}

impl Script {
    /// Parses a JSON list of edits. `file` is the name to show in errors.
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self> {
        let text = decode_text(file, bytes)?;
        let values = match serde_json::from_str(&text) {
            Ok(Value::Array(values)) => values,
            Ok(_) => {
                return Err(Error::invalid(
                    file,
                    "must be a list of edits, between [ and ]",
                ));
            }
            Err(error) => {
                let cause = json::cause(&error);
                let message = format!("is not valid JSON: {cause}, at column {}", error.column());
                return Err(error_at(file, error.line().max(1) as u32, message));
            }
        };

        let mut steps = Vec::new();
        for (value, item) in values.iter().zip(list_items(&text)) {
            let number = steps.len() + 1;
            let kind = value["do"].as_str();
            let edit = json::read_edit(value, item.text).map_err(|cause| {
                error_at(file, item.line, format!("{}: {cause}", label(number, kind)))
            })?;
            steps.push(ScriptStep {
                edit,
                kind: kind.unwrap_or_default().into(),
                number,
                line: item.line,
            });
        }
        Ok(Self {
            file: file.into(),
            steps,
        })
    }

    /// Applies every edit, and returns their results. On an error the project is left unchanged.
    pub fn apply(&self, project: &mut Project, pipeline: &mut Pipeline) -> Result<Vec<Applied>> {
        self.apply_announcing(project, pipeline, &|_| {})
    }

    /// Does the same, and passes each step to `announce` before it is applied.
    pub fn apply_announcing(
        &self,
        project: &mut Project,
        pipeline: &mut Pipeline,
        announce: &dyn Fn(&ScriptStep),
    ) -> Result<Vec<Applied>> {
        let mut edited = project.clone();
        let mut reports = Vec::new();
        let mut world_for_placing = None;
        let mut has_kept_towns = false;
        for step in &self.steps {
            announce(step);
            let keeping = Keeping::of(&step.edit);
            let is_same_land = edited.land_inputs_hash() == project.land_inputs_hash();
            if keeping == Keeping::Surroundings
                && !has_kept_towns
                && is_same_land
                && edited.kept_towns == project.kept_towns
            {
                let mut as_found = project.clone();
                keeping::keep_generated(&mut as_found, pipeline);
                edited.kept_towns = as_found.kept_towns;
            }
            has_kept_towns |=
                keeping != Keeping::NotNeeded || matches!(step.edit, Edit::RegrowAll(_));
            let report = apply_step(&step.edit, &mut edited, pipeline, &mut world_for_placing)
                .map_err(|error| self.error_in_step(step, &error))?;
            reports.push(report);
        }
        *project = edited;
        Ok(reports)
    }

    /// Adds a step's line and label to its error.
    fn error_in_step(&self, step: &ScriptStep, error: &Error) -> Error {
        error_at(&self.file, step.line, format!("{}: {error}", step.label()))
    }
}

/// Applies one edit. Consecutive edits that place pieces or prefabs reuse one world,
/// cached in `world_for_placing`, since generating it for each of hundreds would take minutes.
fn apply_step(
    edit: &Edit,
    project: &mut Project,
    pipeline: &mut Pipeline,
    world_for_placing: &mut Option<Generated>,
) -> Result<Applied> {
    if !matches!(
        edit,
        Edit::AddBuilding(_) | Edit::AddProp(_) | Edit::AddMarker(_) | Edit::PlacePrefab(_)
    ) {
        *world_for_placing = None;
        let keeps_towns = Keeping::of(edit) == Keeping::Part;
        return super::apply_keeping(edit, project, WorldSource::Generate(pipeline), keeps_towns);
    }
    if world_for_placing.is_none() {
        keeping::keep_generated(project, pipeline);
        *world_for_placing = Some(pipeline.generate(project, &|_| true)?);
    }
    let world = WorldSource::Shown {
        generated: world_for_placing.as_ref(),
        // The cached world lacks the objects placed since it was generated.
        is_current: false,
    };
    super::apply(edit, project, world)
}

fn label(number: usize, kind: Option<&str>) -> String {
    match kind {
        Some(kind) => format!("edit {number} ({kind})"),
        None => format!("edit {number}"),
    }
}

fn error_at(file: &str, line: u32, message: String) -> Error {
    Error::Text {
        file: file.into(),
        line,
        message,
    }
}

/// The text of one item of a JSON list.
struct ListItem<'a> {
    text: &'a str,
    /// The line that it starts on, from 1.
    line: u32,
}

/// Splits a valid JSON list into its items. `serde_json` reports positions only for syntax errors,
/// so the line numbers are counted here.
fn list_items(list: &str) -> Vec<ListItem<'_>> {
    let mut items = Vec::new();
    let mut line = 1;
    let mut counted_to = 0;
    let mut start = list.find('[').map_or(0, |bracket| bracket + 1);
    loop {
        let rest = list[start..].trim_start_matches([' ', '\t', '\r', '\n', ',']);
        let mut parser = Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        let Some(Ok(_)) = parser.next() else {
            return items;
        };
        start = list.len() - rest.len();
        line += list[counted_to..start].matches('\n').count() as u32;
        counted_to = start;

        let text = &rest[..parser.byte_offset()];
        items.push(ListItem { text, line });
        start += text.len();
    }
}
