//! Shows the generated XML that defines the world's generators: a section of the 3D tab's
//! inspector, and a read-only panel.

use crate::ui::{self, counted, grouped, note, panels, xml_view};
use egui::Ui;
use worldloom_runtime::World;
use worldloom_runtime::world::WORLD_FILE;

const BYTES_PER_KB: usize = 1000;

pub fn section(ui: &mut Ui, world: &World, shows_xml: &mut bool) {
    ui::section(ui, "World config");
    ui.checkbox(shows_xml, "Show the emitted XML")
        .on_hover_text(
            "Show the mesh generators' XML. This view and a game both build their meshes from it.",
        );

    let batches = &world.parts.batches;
    let instance_count = batches.iter().map(|batch| batch.instance_count()).sum();
    let instance_bytes: usize = batches.iter().map(|batch| batch.record_bytes()).sum();
    let sizes = format!(
        "{} kB of XML, and {} in {} kB. A game also needs the heights, the maps and the layout.",
        world.parts.xml.len().div_ceil(BYTES_PER_KB),
        counted(instance_count, "instance"),
        grouped(instance_bytes.div_ceil(BYTES_PER_KB)),
    );
    note(ui, sizes);
}

/// Shows the XML under the canvas.
pub fn panel(ui: &mut Ui, xml: &str) {
    panels::xml(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(WORLD_FILE);
            if ui
                .button("Copy")
                .on_hover_text("Copy the whole XML file")
                .clicked()
            {
                ui.ctx().copy_text(xml.to_owned());
            }
        });
        xml_view::read_only(ui, xml);
    });
}
