use crate::editor::command::{Command, Measure};
use crate::editor::studio::Page;
use crate::editor::widgets::{
    choice_row, counted, labelled_button, list_row, note, parameter_row, section, spaced,
};
use crate::editor::{Editor, theme};
use lucide_icons::Icon;
use worldloom_authoring::edit::PaintedMap;
use worldloom_authoring::map::RESOURCE_COLOURS;
use worldloom_authoring::project::Terrain;
use worldloom_runtime::world::layout::Resource;

const DESCRIPTIONS: [(&str, &str); 3] = [
    (
        "Wood",
        "Forests grow on it, and towns near it build in timber. So do towns with nothing near.",
    ),
    (
        "Iron",
        "It shows as red rock and mines, and towns near it build with metal roofs and straps.",
    ),
    (
        "Stone",
        "It shows as outcrops, and towns near it build in masonry.",
    ),
];

pub fn show(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let mut studio = editor.workspace.studio.clone();
    ui.add_space(theme::GAP / 2.0);
    ui.horizontal(|ui| {
        for (page, name) in [
            (Page::Paint, "Paint"),
            (Page::Styles, "Styles"),
            (Page::Kit, "Kit"),
        ] {
            ui.selectable_value(&mut studio.page, page, name);
        }
    });
    let mut edits = Vec::new();
    match studio.page {
        Page::Paint => paint(ui, editor, &mut edits),
        Page::Styles => super::styles::show(ui, editor, &mut studio, &mut edits),
        Page::Kit => super::kit::show(ui, editor, &mut studio, &mut edits),
    }
    commands.extend((studio != editor.workspace.studio).then_some(Command::SetStudio(studio)));
    commands.append(&mut edits);
}

/// Above the turntable.
pub fn studio_bar(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let mut studio = editor.workspace.studio.clone();
    ui.horizontal(|ui| {
        if labelled_button(ui, Icon::Dices, "Another", "Show another variant").clicked() {
            (studio.seed, studio.holds_plan) = (studio.seed + 1, false);
        }
        studio.side_by_side ^= ui
            .selectable_label(studio.side_by_side, "All levels")
            .clicked();
        ui.add(
            egui::Label::new(egui::RichText::new("Drag to turn it, and scroll to zoom.").weak())
                .truncate(),
        );
    });
    commands.extend((studio != editor.workspace.studio).then_some(Command::SetStudio(studio)));
}

fn paint(ui: &mut egui::Ui, editor: &Editor, commands: &mut Vec<Command>) {
    let workspace = &editor.workspace;
    let buildings = || {
        editor
            .world()
            .into_iter()
            .flat_map(|world| &world.parts.layout.towns)
            .flat_map(|town| &town.buildings)
    };
    section(ui, "Resources");
    for ((resource, (name, _)), colour) in Resource::ALL
        .into_iter()
        .zip(DESCRIPTIONS)
        .zip(RESOURCE_COLOURS)
    {
        let remark = counted(
            buildings()
                .filter(|building| building.resource == resource)
                .count(),
            "building",
        );
        let row = list_row(
            ui,
            workspace.resource == resource,
            Some(theme::colour(colour)),
            name,
            &remark,
        );
        commands.extend(row.clicked().then_some(Command::PickResource(resource)));
    }
    let (name, description) = DESCRIPTIONS[workspace.resource as usize];
    section(ui, &format!("Painting {name}"));
    note(
        ui,
        format!("{description} Every resource also carries a community's influence farther."),
    );
    let mut replaces = workspace.replaces_others;
    let toggle = ui
        .checkbox(&mut replaces, "Replace the other resources")
        .on_hover_text("Switch this off to mix resources in one place.");
    commands.extend(toggle.changed().then_some(Command::ReplaceOthers(replaces)));
    note(
        ui,
        "Hold Ctrl to erase, and Shift to smooth. Esc abandons a stroke.",
    );

    section(ui, "Trees");
    let project = editor.project();
    let woodland = parameter_row(ui, &Terrain::WOODLAND, &project.terrain, None);
    commands.extend(woodland.map(|terrain| Command::SetTerrain(Terrain::WOODLAND.label, terrain)));
    let (catalogue, mut trees) = (
        &editor.workshop.catalogue,
        editor.workshop.catalogue.placeable(),
    );
    trees.retain(|name| catalogue.having(&["Height"]).contains(name));
    let trees: Vec<_> = trees
        .into_iter()
        .map(|name| (name.to_owned(), spaced(name)))
        .collect();
    for (land, label) in ["Lowland", "Upland"].into_iter().enumerate() {
        let tree = choice_row(
            ui,
            label,
            "What grows where there is wood. A piece of your kit will do.",
            &project.trees[land],
            &trees,
        );
        commands.extend(tree.map(|tree| Command::SetTrees(land, tree)));
    }
    section(ui, "Who has them");
    super::census::plot(ui, editor, Measure::Resources);
    super::painted_map(ui, PaintedMap::Resources, commands);
}
