//! The line on standard error that says what a command is doing. Only a terminal gets it.

use indicatif::{ProgressBar, ProgressStyle};
use std::sync::LazyLock;
use std::time::Duration;
use worldloom_authoring::generate::STEPS;

const TEMPLATE: &str = "{spinner} {wide_msg} {elapsed}";
const TICK: Duration = Duration::from_millis(150);

static LINE: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
    ProgressBar::new_spinner().with_style(style)
});

/// Shows the line until this is dropped.
pub struct Shown;

impl Shown {
    pub fn start(activity: &'static str) -> Self {
        say(activity);
        LINE.enable_steady_tick(TICK);
        Self
    }
}

impl Drop for Shown {
    fn drop(&mut self) {
        LINE.finish_and_clear();
    }
}

/// For work whose length is not known.
pub fn say(activity: &'static str) {
    LINE.set_message(activity);
}

pub fn count(activity: &str, number: usize, total: usize) {
    LINE.set_message(format!("{activity}: {number} of {total}"));
}

pub fn percent(activity: &str, fraction: f32) {
    LINE.set_message(format!("{activity}: {:.0} %", fraction * 100.0));
}

/// A callback for the pipeline, which never cancels it.
pub fn generating(step: usize) -> bool {
    let status = STEPS[step].status;
    LINE.set_message(format!("{status}: step {} of {}", step + 1, STEPS.len()));
    true
}

/// Takes the line away while `print` writes to standard error.
pub fn make_way_for(print: impl FnOnce()) {
    LINE.suspend(print);
}
