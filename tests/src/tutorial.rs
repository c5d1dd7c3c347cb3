//! Follows `docs/landmark.md` with the page's own listings, so that they cannot go out of date.

use std::fs;
use std::path::Path;
use std::process::Command;

const PAGE: &str = include_str!("../../docs/landmark.md");

/// Returns the page's listings in one language, in order.
pub fn listings(language: &str) -> Vec<&'static str> {
    let fenced = PAGE.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|listing| listing.strip_prefix(language))
        .map(str::trim)
        .collect()
}

/// Makes the page's project, `temples`, in a folder.
pub fn follow(program: &str, folder: &Path) {
    let run = |arguments: &str| {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(folder);
        let output = command.output().unwrap();
        assert!(output.status.success(), "{arguments}: {output:?}");
    };
    let xml = listings("xml");
    let (project_line, generators) = xml.split_last().unwrap();

    run("new temples --preset blank");
    for generator in generators {
        fs::write(folder.join("temples/generators/pagoda.xml"), generator).unwrap();
        run("weave temples/generators/pagoda.xml --mesh pagoda.glb");
    }

    let project_file = folder.join("temples/project.xml");
    let project = fs::read_to_string(&project_file).unwrap();
    let project = project.replace("</Project>", &format!("{project_line}</Project>"));
    fs::write(project_file, project).unwrap();

    fs::write(folder.join("town.json"), listings("json")[0]).unwrap();
    run("edit temples --script town.json");
    run("check temples");
}
