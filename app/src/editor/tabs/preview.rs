use crate::editor::command::Command;
use crate::editor::widgets::{counted, grouped, list_row, note, section};
use crate::editor::{Editor, theme};
use crate::viewport::Detail;

pub fn show(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let (workspace, scene) = (&editor.workspace, editor.scene());
    let Some(world) = editor.world() else { return };
    section(ui, "Level of detail");
    let ground = editor.canvases.ground_reports().last().map_or(0, |report| report.triangles);
    let automatic =
        scene.filter(|scene| scene.detail == Detail::ByDistance).map(|scene| ground + scene.shown_triangles());
    let levels = (0..world.level_count()).map(|level| {
        let triangles = scene.and_then(|scene| scene.triangles.get(usize::from(level)));
        (Detail::Level(level), format!("Level {level}"), triangles.map(|triangles| triangles.total()))
    });
    for (detail, name, triangles) in
        [(Detail::ByDistance, "By distance".to_owned(), automatic)].into_iter().chain(levels)
    {
        let remark = triangles.map_or(String::new(), |count| counted(count, "triangle"));
        commands.extend(
            list_row(ui, workspace.detail == detail, None, &name, &remark)
                .clicked()
                .then_some(Command::SetDetail(detail)),
        );
    }
    let buildings = world.parts.layout.building_count();
    if let Some(scene) = scene.filter(|_| buildings > 0) {
        let each: Vec<String> =
            scene.triangles.iter().map(|triangles| grouped(triangles.buildings / buildings)).collect();
        note(ui, format!("An average building has {} triangles.", each.join(", then ")));
    }

    super::ground_mesh::show(ui, editor, commands);
    towns(ui, world, workspace.town.as_ref(), commands);

    section(ui, "World config");
    let mut shows_xml = workspace.shows_xml;
    let toggle = ui
        .checkbox(&mut shows_xml, "Show the emitted XML")
        .on_hover_text("The stages and pointcuts that this view, and a game, are woven from.");
    commands.extend(toggle.changed().then_some(Command::ShowXml(shows_xml)));
    let (instances, bytes) = world
        .parts
        .batches
        .iter()
        .fold((0, 0), |(count, bytes), batch| (count + batch.instance_count(), bytes + batch.record_bytes()));
    note(
        ui,
        format!(
            "{} kB of XML, and {} in {} kB.",
            world.parts.xml.len() / 1000,
            counted(instances, "instance"),
            grouped(bytes / 1000)
        ),
    );
}

fn towns(ui: &mut egui::Ui, world: &worldloom_core::World, selected: Option<&String>, commands: &mut Vec<Command>) {
    section(ui, "Towns");
    for town in &world.parts.layout.towns {
        let owner = world.config.communities.iter().find(|nation| nation.id() == town.community);
        let remark =
            format!("{}{}", if town.capital { "capital · " } else { "" }, counted(town.buildings.len(), "building"));
        if list_row(
            ui,
            selected == Some(&town.id),
            owner.map(|nation| theme::colour(nation.colour)),
            &town.name,
            &remark,
        )
        .clicked()
        {
            commands.extend([Command::SelectTown(Some(town.id.clone())), Command::FrameSelection]);
        }
    }
}
