use crate::editor::Editor;
use crate::editor::command::{Command, Question};
use crate::editor::theme::{self, ROW_HEIGHT};
use crate::editor::widgets::{
    check_row, choice_row, icon_button, note, parameter_row, row, section, text_row,
};
use egui::Ui;
use lucide_icons::Icon;
use worldloom_authoring::project::{Base, HeightMap, Parameter, Terrain};
use worldloom_runtime::geometry::Key;

pub fn show(ui: &mut Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let project = editor.project();
    let setting = |ui: &mut Ui, parameter: &Parameter<Terrain>, span| {
        parameter_row(ui, parameter, &project.terrain, span)
            .map(|terrain| Command::SetTerrain(parameter.label, terrain))
    };

    section(ui, "World");
    commands.extend(
        text_row(ui, "Name", "What the world is called.", &project.name).map(Command::RenameWorld),
    );
    let help = "Another seed gives other land, resources and towns. Your sculpting and paint stay.";
    row(ui, "Seed", help, |ui, label| {
        let mut seed = project.seed;
        let field = egui::DragValue::new(&mut seed)
            .speed(0.1)
            .update_while_editing(false);
        ui.add_sized(
            [ui.available_width() - ROW_HEIGHT - theme::GAP, ROW_HEIGHT],
            field,
        )
        .labelled_by(label)
        .on_hover_text(help);
        if icon_button(ui, Icon::Dices, "Roll a new seed", ROW_HEIGHT, false).clicked() {
            seed = Key::new(seed.into())
                .with(ui.input(|input| input.time.to_bits()))
                .below(1_000_000) as u32;
        }
        commands.extend((seed != project.seed).then_some(Command::SetSeed(seed)));
    });
    commands.extend(setting(ui, &Terrain::WIDTH, Some(512.0..=32_768.0)));
    if project.height_map.is_none() {
        commands.extend(setting(ui, &Terrain::DEPTH, Some(512.0..=32_768.0)));
    }
    commands.extend(setting(ui, &Terrain::SAMPLES, None));
    let (mut shows_contours, help) = (
        editor.workspace.shows_contours,
        "Lines of equal height on the map.",
    );
    let interval = editor
        .canvases
        .contour_interval_m()
        .filter(|_| shows_contours);
    let interval = interval.map_or(String::new(), |interval_m| format!("every {interval_m} m"));
    let toggle = row(ui, "Contours", help, |ui, label| {
        ui.checkbox(&mut shows_contours, interval)
            .labelled_by(label)
    });
    commands.extend(
        toggle
            .on_hover_text(help)
            .changed()
            .then_some(Command::ShowContours(shows_contours)),
    );

    if let Some(map) = &project.height_map {
        height_map(ui, map, commands);
    } else {
        section(ui, "Land");
        let (terrain, help) = (
            project.terrain,
            "What the land is made of, before erosion and your sculpting.",
        );
        let bases = [
            (Base::Hills, "Piled hills"),
            (Base::Fractal, "Fractal noise"),
            (Base::Ridged, "Ridged noise"),
            (Base::Valley, "River valley"),
        ];
        let base = choice_row(
            ui,
            "Base",
            help,
            &terrain.base,
            &bases.map(|(base, name)| (base, name.to_owned())),
        );
        commands.extend(base.map(|base| Command::SetTerrain("Base", Terrain { base, ..terrain })));
        terrain
            .base
            .parameters()
            .iter()
            .for_each(|parameter| commands.extend(setting(ui, parameter, None)));
        let island = check_row(
            ui,
            "Island",
            "Gathers the land in the middle, with sea all round.",
            terrain.island,
        );
        commands.extend(
            island.map(|island| Command::SetTerrain("Island", Terrain { island, ..terrain })),
        );
        let import = ui
            .button((theme::icon(Icon::ImagePlus), "Use a height map…"))
            .on_hover_text("Take the land from a file. You can also drop one on the window.");
        commands.extend(
            import
                .clicked()
                .then_some(Command::Ask(Question::HeightMap)),
        );
    }

    section(ui, "Erosion and water");
    let (low, high) = project.height_map.as_ref().map_or(
        (-0.1 * project.terrain.peak_m, project.terrain.peak_m),
        |map| (map.low_m.min(map.high_m), map.high_m.max(map.low_m)),
    );
    commands.extend(
        [Terrain::EROSION, Terrain::SCREE]
            .iter()
            .filter_map(|parameter| setting(ui, parameter, None)),
    );
    commands.extend(setting(
        ui,
        &Terrain::SEA_LEVEL,
        Some(low.min(0.0)..=(low + high).abs() / 2.0 + 1.0),
    ));
    commands.extend(
        [Terrain::RIVERS, Terrain::LAKES]
            .iter()
            .filter_map(|parameter| setting(ui, parameter, None)),
    );
}

fn height_map(ui: &mut Ui, map: &HeightMap, commands: &mut Vec<Command>) {
    section(ui, "Height map");
    ui.add(egui::Label::new(map.file_name()).truncate());
    note(
        ui,
        format!(
            "{} × {} samples, kept in the project",
            map.heights.samples.width(),
            map.heights.samples.depth()
        ),
    );
    for (parameter, span) in
        HeightMap::PARAMETERS
            .iter()
            .zip([-500.0..=500.0, 0.0..=3000.0, 0.0..=100.0])
    {
        commands.extend(
            parameter_row(ui, parameter, map, Some(span))
                .map(|map| Command::SetHeightMap(parameter.label, map)),
        );
    }
    let mut changed = map.clone();
    row(
        ui,
        "Flip",
        "For a file whose first row is not the north.",
        |ui, _| {
            ui.checkbox(&mut changed.flips[0], "East–west");
            ui.checkbox(&mut changed.flips[1], "North–south");
        },
    );
    if let Some(step_m) = map.terrace_m() {
        let help = format!("The map's 8 bits make steps {step_m:.1} m high.");
        row(ui, "Terraces", &help, |ui, _| {
            ui.checkbox(&mut changed.smooths_terraces, "Smooth them away")
                .on_hover_text(&help)
        });
    }
    commands.extend((changed != *map).then_some(Command::SetHeightMap("Height map", changed)));
    ui.horizontal(|ui| {
        commands.extend(
            ui.button("Replace…")
                .clicked()
                .then_some(Command::Ask(Question::HeightMap)),
        );
        commands.extend(
            ui.button("Go back to generated land")
                .clicked()
                .then_some(Command::RemoveHeightMap),
        );
    });
}
