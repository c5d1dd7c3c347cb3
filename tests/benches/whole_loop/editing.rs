//! What the designer waits for, in the default world.

use crate::{median, median_ms, row, timed_ms};
use glam::Vec2;
use worldloom::editor::command::{Command, Tab};
use worldloom::render::{Camera, Detail, SceneBuilder, render_picture, take_draw_calls};
use worldloom_authoring::Project;
use worldloom_authoring::edit::{Brush, Paint, Stroke};
use worldloom_authoring::export::{Options, Target};
use worldloom_authoring::generate::Pipeline;
use worldloom_authoring::store::Replace;
use worldloom_runtime::world::layout::{Resource, flat};
use worldloom_tests::editor::Driver;

fn strokes() {
    let (project, mut generator) = (Project::preset("isles").unwrap(), Pipeline::default());
    let full_ms = median_ms(3, |_| {
        worldloom_authoring::generate::world(&project).unwrap()
    });
    let towns = generator
        .generate(&project, &|_| true)
        .unwrap()
        .world
        .parts
        .layout
        .towns
        .clone();
    let over_towns = |paint: Paint| {
        let over = |centre_m: Vec2| {
            let mut painted = project.clone();
            generator.generate(&project, &|_| true).unwrap();
            let mut stroke = Stroke::new(
                &painted,
                Brush {
                    diameter_m: 400.0,
                    ..Brush::default()
                },
                paint,
            );
            [-150.0, 150.0]
                .into_iter()
                .for_each(|east_m| stroke.extend(&mut painted, centre_m + Vec2::X * east_m));
            timed_ms(|| generator.generate(&painted, &|_| true).unwrap()).0
        };
        median(
            towns
                .iter()
                .filter(|town| town.community != "c1")
                .map(|town| flat(town.centre))
                .take(9)
                .map(over)
                .collect(),
        )
    };
    let [community_ms, resource_ms] = [
        Paint::Territory(1),
        Paint::Add {
            resource: Resource::Stone,
            replaces_others: true,
        },
    ]
    .map(over_towns);
    let measured = format!(
        "{community_ms:.0} ms for a community, {resource_ms:.0} ms for a resource; a full build {full_ms:.0} ms"
    );
    let holds = community_ms.max(resource_ms) < (full_ms / 5.0).min(200.0);
    row(
        "The end of a stroke over a town, to new towns",
        measured,
        "Under 200 ms, and 5× faster",
        holds,
    );
}

fn scenes() {
    let ms = median_ms(3, |_| {
        let world = std::sync::Arc::new(
            worldloom_authoring::generate::world(&Project::preset("isles").unwrap()).unwrap(),
        );
        SceneBuilder::default()
            .pass(
                &world,
                Camera::overview(&world, 1.6).outlook(Detail::BySize, 1080.0),
            )
            .unwrap()
    });
    row(
        "The default world from nothing, to its first coarse scene",
        format!("{:.2} s", ms / 1000.0),
        "Under 2 s",
        ms < 2000.0,
    );

    let world = std::sync::Arc::new(
        worldloom_authoring::generate::world(&Project::preset("isles").unwrap()).unwrap(),
    );
    let (overview, layout) = (Camera::overview(&world, 2.4), world.parts.layout.clone());
    let over = |target: [f32; 3]| {
        [(3.0, 0.02), (60.0, 0.15), (300.0, 0.5)].map(|(distance_m, pitch)| Camera {
            target: target.into(),
            distance_m,
            pitch,
            ..overview
        })
    };
    let cameras = layout
        .towns
        .iter()
        .filter(|town| town.capital)
        .flat_map(|town| over(town.centre))
        .chain([overview]);
    let calls = cameras.map(|camera| {
        render_picture(&world, camera, Detail::BySize, [640, 270])
            .map(|_| take_draw_calls())
            .unwrap()
    });
    let calls = Vec::from_iter(calls);
    let most = calls.iter().max().unwrap();
    row(
        "Draw calls, shadows included",
        format!("At most {most} in {} views", calls.len()),
        "Under 500",
        *most < 500,
    );
}

fn frames() {
    let (folder, mut editor, mut longest_ms) = (
        tempfile::tempdir().unwrap(),
        Driver::start("isles"),
        [0.0_f32; 2],
    );
    let export = Command::Export(
        folder.path().join("out"),
        Options::to(Target::Gltf),
        Replace::Own,
    );
    for command in [
        Command::SetSeed(1),
        Command::SetSeed(8),
        Command::SaveAs(folder.path().join("project"), Replace::Own),
        export,
    ] {
        let (mut command, mut quiet_frames) = (Some(command), 0);
        while quiet_frames < 3 {
            let cpu = cpu_time::ThreadTime::now();
            let (wall_ms, ()) = timed_ms(|| {
                command
                    .take()
                    .into_iter()
                    .for_each(|command| editor.0.state_mut().apply(command));
                editor.0.step();
            });
            longest_ms = [
                longest_ms[0].max(cpu.elapsed().as_secs_f32() * 1000.0),
                longest_ms[1].max(wall_ms),
            ];
            quiet_frames = if editor.0.state().is_busy() {
                0
            } else {
                quiet_frames + 1
            };
            std::thread::sleep(std::time::Duration::from_millis(16));
        }
    }
    let measured = format!(
        "{:.1} ms of its own; {:.1} ms by the clock, with both cores busy",
        longest_ms[0], longest_ms[1]
    );
    row(
        "The UI thread's longest frame while generating, saving or exporting",
        measured,
        "Under 16 ms",
        longest_ms[0] < 16.0,
    );

    let mut repaints = |tab| {
        editor.apply(Command::ShowTab(tab));
        editor.repaints_at_rest()
    };
    let count: usize = Tab::ALL.into_iter().map(|(tab, _)| repaints(tab)).sum();
    row(
        "The editor at rest, in each tab",
        format!("{count} repaints"),
        "None",
        count == 0,
    );
}

pub fn rows() {
    strokes();
    scenes();
    frames();
}
