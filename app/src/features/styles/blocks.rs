//! The Blocks sheet of the Styles page, where the designer picks the doors, windows, roofs and
//! other parts that a building style uses.
//!
//! A blueprint (a building class) leaves named slots empty. A slot's name, such as `Door`, is its
//! function, and a block is a method that fills the slot. A style row is a child element of the
//! style's XML file.

use super::open_style::{OpenStyle, StyleRow};
use super::state::BlockTarget;
use crate::document::generator_preview::GeneratorPreview;
use crate::ui::theme::{GAP, ROW_HEIGHT};
use crate::ui::{Choice, choice_row, note, row, small_icon_button, spaced};
use egui::{Ui, vec2};
use lucide_icons::Icon;
use std::collections::BTreeSet;
use worldloom_authoring::Project;
use worldloom_authoring::project::{WHOLE_BUILDING, block_specificity, row_applies_to};
use worldloom_runtime::xml::Element;

const INTRODUCTION: &str = "Each building uses one of the blocks listed for each part. \
                            An imported mesh can also replace the whole building.";
/// Appended to an imported mesh's name, this names the method that uses the mesh as a block.
pub const KIT_METHOD_SUFFIX: &str = ".Fit";

/// A block that some style of the project uses.
struct KnownBlock {
    function: String,
    method: String,
}

/// Shows the sheet. `preview` holds the meshes of the building on the turntable.
pub fn show(ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, preview: Option<&GeneratorPreview>) {
    note(ui, INTRODUCTION);
    let only_label = format!("{} only", spaced(open_style.blueprint()));
    row(
        ui,
        "Change",
        "Whether a change affects all buildings that share the block, or only this kind.",
        |ui, _| {
            let target = &mut open_style.state.block_target;
            ui.selectable_value(target, BlockTarget::AllAlike, "All alike");
            ui.selectable_value(target, BlockTarget::OpenBlueprint, only_label);
        },
    );

    let project = open_style.context.project;
    let known = known_blocks(project);
    for function in functions_shown(&known, preview) {
        let methods = method_choices(function, &known, project);
        let controls = FunctionControls::new(open_style, function, methods);
        ui.push_id(function, |ui| controls.show(ui, open_style));
    }
}

fn known_blocks(project: &Project) -> Vec<KnownBlock> {
    let mut known = Vec::new();
    for style in project.read_styles().unwrap_or_default() {
        for block in style.table.named("Block") {
            if let Some(function) = block.get("function")
                && let Some(method) = block.get("method")
            {
                known.push(KnownBlock {
                    function: function.to_owned(),
                    method: method.to_owned(),
                });
            }
        }
    }
    known
}

/// Lists the functions to offer: the whole building, and each one that the previewed building has a
/// slot for.
fn functions_shown<'a>(
    known: &'a [KnownBlock],
    preview: Option<&GeneratorPreview>,
) -> Vec<&'a str> {
    let mut functions = vec![WHOLE_BUILDING];
    let Some(preview) = preview else {
        return functions;
    };
    let scopes = &preview.finest().scope_tree.entries;
    for block in known {
        let function = block.function.as_str();
        if !functions.contains(&function) && scopes.iter().any(|scope| &*scope.name == function) {
            functions.push(function);
        }
    }
    functions
}

/// Lists the methods that any style uses for a function, and the imported meshes, alphabetically.
fn method_choices(function: &str, known: &[KnownBlock], project: &Project) -> Vec<Choice<String>> {
    let mut methods = BTreeSet::new();
    for block in known.iter().filter(|block| block.function == function) {
        methods.insert(block.method.clone());
    }
    for piece in &project.kit.pieces {
        methods.insert(format!("{}{KIT_METHOD_SUFFIX}", piece.name));
    }
    methods
        .iter()
        .map(|method| Choice::new(method.clone(), method_label(method)))
        .collect()
}

/// Returns a block's label: the mesh's name for an imported mesh, and otherwise the method's name.
pub fn method_label(method: &str) -> String {
    match method.strip_suffix(KIT_METHOD_SUFFIX) {
        Some(piece) => spaced(piece),
        None => spaced(method.rsplit('.').next().unwrap_or_default()),
    }
}

/// Returns the blocks that the open building chooses among for a function. Only the rows that name
/// its blueprint most specifically count. Of those, the rows for its resource win over the rows for
/// any resource.
fn blocks_in_use<'a>(open_style: &OpenStyle<'a, '_>, function: &str) -> Vec<StyleRow<'a>> {
    let mut blocks = open_style.rows("Block");
    blocks.retain(|block| {
        block.element.get("function") == Some(function)
            && row_applies_to(block.element, open_style.blueprint())
    });

    let top_rank = blocks
        .iter()
        .map(|block| block_specificity(block.element))
        .max();
    blocks.retain(|block| Some(block_specificity(block.element)) == top_rank);

    let resource = Some(open_style.state.resource.as_str());
    let is_for_resource = |block: &StyleRow<'_>| block.element.get("resource") == resource;
    if blocks.iter().any(is_for_resource) {
        blocks.retain(is_for_resource);
    } else {
        blocks.retain(|block| block.element.get("resource").is_none());
    }
    blocks
}

/// The controls for one function: a drop-down list for each of its blocks.
struct FunctionControls<'a> {
    function: &'a str,
    blocks: Vec<StyleRow<'a>>,
    /// The methods on offer. The empty string stands for no block.
    choices: Vec<Choice<String>>,
    /// The `<Block>` element that a new row of the style is copied from.
    template: Element,
    /// Whether a choice adds a row for the open blueprint alone, rather than changing shared rows.
    overrides_shared: bool,
}

impl<'a> FunctionControls<'a> {
    fn new(
        open_style: &OpenStyle<'a, '_>,
        function: &'a str,
        mut choices: Vec<Choice<String>>,
    ) -> Self {
        let blocks = blocks_in_use(open_style, function);
        let first = blocks.first().map(|block| block.element);
        let is_shared =
            first.and_then(|block| block.get("blueprint")) != Some(open_style.blueprint());
        let overrides_shared =
            is_shared && open_style.state.block_target == BlockTarget::OpenBlueprint;

        let bare = Element::new("Block").with("function", function);
        let template = if overrides_shared {
            // A row for one blueprint outranks all shared rows, so it must serve every resource.
            bare.with("blueprint", open_style.blueprint())
        } else {
            // A new block applies to the same buildings as the function's existing blocks.
            first.cloned().unwrap_or(bare)
        };

        // A shared block cannot be removed from just one blueprint.
        if !overrides_shared || blocks.is_empty() {
            choices.insert(0, Choice::new(String::new(), "None"));
        }
        Self {
            function,
            blocks,
            choices,
            template,
            overrides_shared,
        }
    }

    fn show(&self, ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>) {
        // A function with no block still has a list to pick one from.
        for position in 0..self.blocks.len().max(1) {
            ui.horizontal(|ui| self.block_picker(ui, open_style, position));
        }
    }

    fn block_picker(&self, ui: &mut Ui, open_style: &mut OpenStyle<'_, '_>, position: usize) {
        let block = self.blocks.get(position);
        let method = block.and_then(|block| block.element.get("method"));
        let method = method.unwrap_or_default().to_owned();
        let label = match position {
            0 => spaced(self.function),
            _ => "or".into(),
        };

        // The list leaves room for the button after it.
        let size = vec2(ui.available_width() - ROW_HEIGHT - GAP, ROW_HEIGHT);
        ui.push_id(position, |ui| {
            ui.allocate_ui(size, |ui| {
                let help = "The block that builds this part of the building.";
                if let Some(chosen) = choice_row(ui, &label, help, &method, &self.choices) {
                    self.choose(open_style, block, chosen);
                }
            });
        });

        let is_last = position + 1 == self.blocks.len();
        let add_name = format!("Add another block for {}", self.function);
        if is_last && small_icon_button(ui, Icon::Plus, &add_name).clicked() {
            self.add_block(open_style, &method);
        }
    }

    /// Applies a choice from a list: changes or removes `block`, or adds a new block.
    fn choose(
        &self,
        open_style: &mut OpenStyle<'_, '_>,
        block: Option<&StyleRow<'_>>,
        method: String,
    ) {
        if let Some(block) = block
            && !self.overrides_shared
        {
            if method.is_empty() {
                open_style.remove_row(block.index, "remove block");
            } else {
                open_style.set_attribute(block.index, "method", method);
            }
        } else if !method.is_empty() {
            self.add_block(open_style, &method);
        }
    }

    fn add_block(&self, open_style: &mut OpenStyle<'_, '_>, method: &str) {
        open_style.add_row(&self.template.clone().with("method", method));
    }
}
