//! The 3D tab's levels of detail: which are shown, where they switch, and what they cost.

use crate::editor::command::Command;
use crate::editor::widgets::{
    NumberField, check_row, counted, grouped, list_row, note, row, section, still_plot,
};
use crate::editor::{Editor, theme};
use crate::render::{Detail, Scene};
use egui::{Color32, Ui};
use egui_plot::{Bar, BarChart, Line, Text};
use worldloom_runtime::World;
use worldloom_runtime::world::Viewing;

/// As the 3D view tints them.
const TINTS: [Color32; 4] = [
    Color32::from_rgb(226, 92, 80),
    Color32::from_rgb(236, 196, 70),
    Color32::from_rgb(66, 190, 182),
    Color32::from_rgb(140, 112, 226),
];

fn tint(level: usize) -> Color32 {
    TINTS[level.min(TINTS.len() - 1)]
}

/// A setting of how the world is seen.
pub fn viewing_row(
    ui: &mut Ui,
    editor: &Editor,
    field: NumberField<'static>,
    setting: impl Fn(&mut Viewing) -> &mut f32,
    commands: &mut Vec<Command>,
) {
    let mut viewing = editor.project().viewing;
    if let Some(value) = row(ui, field.label, field.help, |ui, label| {
        field.show(ui, *setting(&mut viewing), label)
    }) {
        *setting(&mut viewing) = value.clamp(*field.span.start(), *field.span.end());
        commands.push(Command::SetViewing(field.label, viewing));
    }
}

pub fn show(ui: &mut Ui, editor: &Editor, world: &World, commands: &mut Vec<Command>) {
    let (workspace, scene) = (&editor.workspace, editor.scene());
    section(ui, "Level of detail");
    let ground = editor
        .canvases
        .ground_reports()
        .last()
        .map_or(0, |report| report.triangles);
    let automatic = scene
        .filter(|scene| scene.detail == Detail::BySize)
        .map(|scene| ground + scene.shown_triangles().iter().sum::<usize>());
    let levels = (0..world.level_count()).map(|level| {
        let triangles = scene.and_then(|scene| scene.triangles.get(usize::from(level)));
        (
            Detail::Level(level),
            Some(tint(level.into())),
            format!("Level {level}"),
            triangles.map(|triangles| triangles.total()),
        )
    });
    for (detail, colour, name, triangles) in
        [(Detail::BySize, None, "By size on screen".into(), automatic)]
            .into_iter()
            .chain(levels)
    {
        let remark = triangles.map_or(String::new(), |count| counted(count, "triangle"));
        commands.extend(
            list_row(ui, workspace.detail == detail, colour, &name, &remark)
                .clicked()
                .then_some(Command::SetDetail(detail)),
        );
    }
    let wiped = if let Detail::Wipe(levels) = workspace.detail {
        Some(levels)
    } else {
        None
    };
    let wipe = list_row(ui, wiped.is_some(), None, "Wipe between two", "");
    commands.extend(wipe.clicked().then_some(Command::SetDetail(Detail::Wipe([
        0,
        2.min(world.level_count() - 1),
    ]))));
    for (mut levels, (side, label)) in wiped
        .into_iter()
        .cycle()
        .zip(["Left", "Right"].into_iter().enumerate())
    {
        row(ui, label, "The level on that side of the line.", |ui, _| {
            (0..world.level_count()).for_each(|level| {
                _ = ui.selectable_value(&mut levels[side], level, level.to_string())
            })
        });
        commands
            .extend((Some(levels) != wiped).then_some(Command::SetDetail(Detail::Wipe(levels))));
    }
    commands.extend(
        check_row(
            ui,
            "Tint",
            "Colours everything by its level.",
            workspace.tints_levels,
        )
        .map(Command::TintLevels),
    );
    for (level, label) in ["Level 1 at", "Level 2 at", "Level 3 at"]
        .into_iter()
        .enumerate()
    {
        let (help, default) = (
            "A thing that is smaller than this on screen takes that level.",
            Viewing::USUAL.switches_px[level],
        );
        viewing_row(
            ui,
            editor,
            NumberField {
                label,
                unit: "px",
                help,
                default,
                span: 2.0..=600.0,
                decimals: 0,
            },
            |it| &mut it.switches_px[level],
            commands,
        );
    }
    let (help, default) = (
        "The most triangles around the camera, the ground's aside. Far things are coarsened to keep to it.",
        Viewing::USUAL.budget,
    );
    viewing_row(
        ui,
        editor,
        NumberField {
            label: "View budget",
            unit: "",
            help,
            default,
            span: 1e4..=8e6,
            decimals: 0,
        },
        |it| &mut it.budget,
        commands,
    );
    if let Some(scene) = scene {
        costs(ui, editor, scene);
    }
}

fn costs(ui: &mut Ui, editor: &Editor, scene: &Scene) {
    let (parts, shown) = (&scene.world.parts, scene.shown_triangles());
    let by_level = Vec::from_iter(shown.iter().map(|&count| grouped(count))).join(" + ");
    note(
        ui,
        format!(
            "Shown: {by_level} triangles{}",
            if scene.is_thrifty {
                ". Far things are coarsened, to keep to a budget."
            } else {
                ""
            }
        ),
    );
    let history: Vec<[f64; 2]> = editor
        .canvases
        .triangle_history()
        .iter()
        .zip(0..)
        .map(|(&count, pass)| [f64::from(pass), count as f64])
        .collect();
    still_plot("shown triangles", 40.0)
        .show_axes(false)
        .include_y(0.0)
        .include_x(10.0)
        .show(ui, |plot| {
            plot.line(
                Line::new("Triangles", history)
                    .color(theme::ACCENT)
                    .fill(0.0)
                    .allow_hover(false),
            )
        });
    let recipe = parts.xml.len()
        + parts
            .batches
            .iter()
            .map(|batch| batch.record_bytes())
            .sum::<usize>();
    let sizes = [
        ("Meshes shown", scene.mesh_bytes(), theme::QUIET_TEXT),
        ("Recipe of the world", recipe, theme::ACCENT),
    ];
    still_plot("bytes", 44.0)
        .show_axes(false)
        .include_x(0.0)
        .show(ui, |plot| {
            for ((name, bytes, colour), place) in sizes.into_iter().zip([0.0, 1.0]) {
                let bar = Bar::new(place, bytes as f64)
                    .width(0.85)
                    .fill(colour.gamma_multiply(0.5))
                    .stroke((1.0, colour));
                plot.bar_chart(
                    BarChart::new(name, vec![bar])
                        .horizontal()
                        .allow_hover(false),
                );
                let label = egui::RichText::new(format!("   {name}: {:.2} MB", bytes as f32 / 1e6))
                    .small()
                    .color(theme::TEXT);
                // A short bar has its label after it.
                let start = if 4 * bytes < scene.mesh_bytes().max(recipe) {
                    bytes as f64
                } else {
                    0.0
                };
                plot.text(
                    Text::new(name, [start, place].into(), label).anchor(egui::Align2::LEFT_CENTER),
                );
            }
        });
    let buildings = parts.layout.building_count();
    if buildings > 0 && !scene.triangles.is_empty() {
        let each: Vec<String> = scene
            .triangles
            .iter()
            .map(|triangles| grouped(triangles.buildings / buildings))
            .collect();
        note(
            ui,
            format!(
                "An average building has {} triangles.",
                each.join(", then ")
            ),
        );
    }
}
