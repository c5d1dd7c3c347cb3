//! `worldloom presets`: lists the built-in worlds.

use super::report::Report;
use serde_json::json;
use worldloom_presets::WORLDS;

pub fn run() -> Report {
    let mut lines = Vec::new();
    let mut presets = Vec::new();
    for preset in WORLDS {
        lines.push(format!("{:<12}{}", preset.name, preset.description));
        presets.push(json!({"name": preset.name, "description": preset.description}));
    }
    Report::new(lines.join("\n"), json!({"presets": presets}))
}
