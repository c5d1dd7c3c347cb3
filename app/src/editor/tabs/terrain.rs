use crate::editor::Editor;
use crate::editor::command::{Command, Question};
use crate::editor::theme::{self, ROW_HEIGHT};
use crate::editor::widgets::{icon_button, note, parameter_row, row, section, still_plot, text_row};
use egui::Ui;
use egui_plot::{Bar, BarChart, VLine};
use lucide_icons::Icon;
use worldloom_core::World;
use worldloom_core::geometry::Key;
use worldloom_core::project::{HeightMap, Parameter, Terrain};
use worldloom_core::world::GroundPainter;

const BINS: usize = 48;

pub fn show(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let project = editor.project();
    let setting = |ui: &mut Ui, parameter: &Parameter<Terrain>, span| {
        parameter_row(ui, parameter, &project.terrain, span)
            .map(|terrain| Command::SetTerrain(parameter.label, terrain))
    };

    section(ui, "World");
    commands.extend(text_row(ui, "Name", "What the world is called.", &project.name).map(Command::RenameWorld));
    let help = "Another seed gives other hills, resources and towns.";
    row(ui, "Seed", help, |ui, label| {
        let mut seed = project.seed;
        let field = egui::DragValue::new(&mut seed).speed(0.1).update_while_editing(false);
        ui.add_sized([ui.available_width() - ROW_HEIGHT - theme::GAP, ROW_HEIGHT], field)
            .labelled_by(label)
            .on_hover_text(help);
        if icon_button(ui, Icon::Dices, "Roll a new seed", ROW_HEIGHT, false).clicked() {
            seed = Key::new(seed.into()).with(ui.input(|input| input.time.to_bits())).below(1_000_000) as u32;
        }
        commands.extend((seed != project.seed).then_some(Command::SetSeed(seed)));
    });
    commands.extend(setting(ui, &Terrain::WIDTH, Some(512.0..=32_768.0)));
    if project.height_map.is_none() {
        commands.extend(setting(ui, &Terrain::DEPTH, Some(512.0..=32_768.0)));
    }
    commands.extend(setting(ui, &Terrain::SAMPLES, None));

    if let Some(map) = &project.height_map {
        height_map(ui, map, commands);
    } else {
        section(ui, "Hills");
        Terrain::hill_parameters().iter().for_each(|parameter| commands.extend(setting(ui, parameter, None)));
        let (mut island, help) = (project.terrain.island, "Gathers the hills in the middle, with sea all round.");
        if row(ui, "Island", help, |ui, label| ui.checkbox(&mut island, "").labelled_by(label).on_hover_text(help))
            .changed()
        {
            commands.push(Command::SetTerrain("Island", Terrain { island, ..project.terrain }));
        }
        let import = ui
            .button((theme::icon(Icon::ImagePlus), "Use a height map…"))
            .on_hover_text("Take the land from a file. You can also drop one on the window.");
        commands.extend(import.clicked().then_some(Command::Ask(Question::HeightMap)));
    }

    section(ui, "Heights");
    let (low, high) =
        project.height_map.as_ref().map_or((-0.1 * project.terrain.peak_m, project.terrain.peak_m), |map| {
            (map.low_m.min(map.high_m), map.high_m.max(map.low_m))
        });
    commands.extend(setting(ui, &Terrain::SEA_LEVEL, Some(low.min(0.0)..=(low + high) / 2.0 + 1.0)));
    editor.world().into_iter().for_each(|world| histogram(ui, world, project.terrain.sea_level_m));
}

fn height_map(ui: &mut Ui, map: &HeightMap, commands: &mut Vec<Command>) {
    section(ui, "Height map");
    ui.add(egui::Label::new(map.file_name()).truncate());
    note(ui, format!("{} × {} samples, kept in the project", map.heights.samples.width(), map.heights.samples.depth()));
    for (parameter, span) in HeightMap::PARAMETERS.iter().zip([-500.0..=500.0, 0.0..=3000.0]) {
        commands.extend(
            parameter_row(ui, parameter, map, Some(span)).map(|map| Command::SetHeightRange([map.low_m, map.high_m])),
        );
    }
    ui.horizontal(|ui| {
        commands.extend(ui.button("Replace…").clicked().then_some(Command::Ask(Question::HeightMap)));
        commands.extend(ui.button("Go back to hills").clicked().then_some(Command::RemoveHeightMap));
    });
}

/// How much of the world lies at each height, in the colours of the bands.
fn histogram(ui: &mut Ui, world: &World, sea_level_m: f32) {
    let heights_m = &world.parts.ground.heights_m;
    let stride = heights_m.width().max(heights_m.depth()).div_ceil(160);
    let rows = heights_m.cells().chunks(heights_m.width()).step_by(stride);
    let sampled: Vec<f32> = rows.flat_map(|row| row.iter().step_by(stride)).copied().collect();
    let (low, high) =
        sampled.iter().fold((f32::MAX, f32::MIN), |(low, high), &height| (low.min(height), high.max(height)));
    let (bin_m, mut counts) = ((high - low).max(1.0) / BINS as f32, [0.0_f64; BINS]);
    sampled.iter().for_each(|height| counts[(((height - low) / bin_m) as usize).min(BINS - 1)] += 1.0);
    let (lowest_land_m, relief_m) = GroundPainter::band_scale((low, high), sea_level_m);
    let bar = |(bin, count): (usize, &f64)| {
        let height_m = low + (bin as f32 + 0.5) * bin_m;
        let band = world.config.bands.iter().rfind(|band| height_m >= lowest_land_m + band.from * relief_m);
        // The root keeps the few high samples visible beside the many low ones.
        Bar::new(height_m.into(), count.sqrt())
            .width(f64::from(bin_m) * 0.85)
            .stroke(egui::Stroke::NONE)
            .fill(band.map_or(theme::WATER, |band| theme::colour(band.colour)))
    };
    still_plot("heights", 112.0)
        .x_grid_spacer(move |_| height_marks(low, high))
        .x_axis_formatter(|mark, _| format!("{} m", mark.value))
        .show(ui, |plot| {
            plot.bar_chart(BarChart::new("Heights", counts.iter().enumerate().map(bar).collect()).allow_hover(false));
            plot.vline(VLine::new("Sea level", sea_level_m).color(theme::ACCENT));
        });
    let land = sampled.iter().filter(|&&height| height >= sea_level_m).count() * 100 / sampled.len();
    note(ui, format!("{land} % is land. Heights run from {low:.0} to {high:.0} m."));
}

/// Three to six round heights.
fn height_marks(low: f32, high: f32) -> Vec<egui_plot::GridMark> {
    let span = f64::from(high - low).max(1.0);
    let power = 10_f64.powf((span / 5.0).log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|first| first * power).into_iter().find(|step| span / step <= 5.0).unwrap_or(10.0 * power);
    let steps = (f64::from(low) / step).ceil() as i64..=(f64::from(high) / step).floor() as i64;
    steps
        .map(|index| egui_plot::GridMark { value: (index as f64 * step * 10.0).round() / 10.0, step_size: span })
        .collect()
}
