//! The features, and how the designer is looking at the project. None of it is saved with the
//! project, or undone.

use super::tab::Tab;
use crate::canvas::{BrushUse, Brushes, Panes, Tool, ToolInfo};
use crate::document::OpenProject;
use crate::document::study::StudyRequest;
use crate::features::communities::{CentreFlags, CommunitiesFeature};
use crate::features::generators::GeneratorEditor;
use crate::features::preview::{Inspection, PreviewFeature};
use crate::features::props::PropsFeature;
use crate::features::resources::ResourcesFeature;
use crate::features::styles::{StyleEditor, StylePage};
use crate::features::terrain::TerrainFeature;
use crate::features::towns::{Hand, TownsFeature};
use std::collections::HashMap;
use worldloom_authoring::Project;

const TERRAIN_HINT: &str =
    "Try this: press R and raise a hill across a river. Or in Resources, paint stone over a town.";
const PREVIEW_HINT: &str = "Drag to orbit, scroll to zoom, click anything to see how it is made, \
                            and double-click a town to go there.";
const MAP_HINT: &str = "Drag to move the view, and click a town to see why it is there.";

/// The features that have tools.
#[derive(Default)]
pub struct ToolFeatures {
    pub terrain: TerrainFeature,
    pub communities: CommunitiesFeature,
    pub towns: TownsFeature,
    pub resources: ResourcesFeature,
    pub preview: PreviewFeature,
    hand: Option<Hand>,
    /// The index of each tab's tool in hand, where the designer has picked one.
    picked: HashMap<Tab, usize>,
}

impl ToolFeatures {
    /// A tab's tools, in the order of its toolbar. The hand comes first.
    pub fn toolbar(&mut self, tab: Tab) -> Vec<&mut dyn Tool> {
        let (hint, mut tools) = match tab {
            Tab::Terrain => (TERRAIN_HINT, self.terrain.tools()),
            Tab::Communities => {
                let mut tools = self.communities.tools();
                tools.extend(self.towns.tools());
                (MAP_HINT, tools)
            }
            Tab::Resources => (MAP_HINT, self.resources.tools()),
            Tab::Preview => (PREVIEW_HINT, self.preview.tools()),
            Tab::Generators | Tab::Props => (MAP_HINT, Vec::new()),
        };
        tools.insert(0, self.hand.insert(Hand::new(hint)));
        tools
    }

    pub fn infos(&mut self, tab: Tab) -> Vec<ToolInfo> {
        self.toolbar(tab).iter().map(|tool| tool.info()).collect()
    }

    pub fn in_hand(&mut self, tab: Tab) -> &mut dyn Tool {
        // The tabs that are for painting open with their brush, which follows the hand.
        let first_choice = usize::from(matches!(tab, Tab::Communities | Tab::Resources));
        let index = self.picked.get(&tab).copied().unwrap_or(first_choice);
        self.toolbar(tab).swap_remove(index)
    }

    /// Takes a tool in hand by its name, if the tab has it.
    pub fn pick(&mut self, tab: Tab, name: &str, document: &mut OpenProject) {
        let Some(index) = self.infos(tab).iter().position(|info| info.name == name) else {
            return;
        };
        self.in_hand(tab).deactivate(document);
        self.picked.insert(tab, index);
        self.in_hand(tab).activate(document);
    }
}

pub struct Workspace {
    pub tab: Tab,
    pub features: ToolFeatures,
    pub centre_flags: CentreFlags,
    pub inspection: Inspection,
    pub styles: StyleEditor,
    pub generators: GeneratorEditor,
    pub props: PropsFeature,
    /// What the Resources tab has open in place of its paint.
    pub style_page: Option<StylePage>,
    pub brushes: Brushes,
    /// For the tabs that paint. The 3D tab has its own.
    pub paint_panes: Panes,
    preview_panes: Panes,
    pub shows_contours: bool,
}

impl Workspace {
    pub fn new(window: &egui::Context) -> Self {
        Self {
            tab: Tab::Terrain,
            features: ToolFeatures::default(),
            centre_flags: CentreFlags::default(),
            inspection: Inspection::default(),
            styles: StyleEditor::default(),
            generators: GeneratorEditor::default(),
            props: PropsFeature::new(window),
            style_page: None,
            brushes: Brushes::default(),
            paint_panes: Panes::Map,
            preview_panes: Panes::Scene,
            shows_contours: false,
        }
    }

    /// Drops all that referred to the last project. The tab, the tools and the brushes stay.
    pub fn forget_project(&mut self, window: &egui::Context) {
        self.features.terrain.reset();
        self.features.towns.reset();
        self.features.preview.reset();
        self.inspection = Inspection::default();
        self.generators = GeneratorEditor::default();
        self.props = PropsFeature::new(window);
    }

    pub fn show_tab(&mut self, tab: Tab, document: &mut OpenProject) {
        self.tool_in_hand().deactivate(document);
        self.tab = tab;
        self.tool_in_hand().activate(document);
    }

    pub fn tool_in_hand(&mut self) -> &mut dyn Tool {
        self.features.in_hand(self.tab)
    }

    pub fn brush_in_hand(&mut self) -> Option<BrushUse> {
        self.tool_in_hand().info().brush
    }

    pub fn panes(&mut self) -> &mut Panes {
        match self.tab {
            Tab::Preview => &mut self.preview_panes,
            _ => &mut self.paint_panes,
        }
    }

    /// What the turntable should show, where it takes the place of the map and the 3D view.
    pub fn study_request(&self, project: &Project) -> Option<StudyRequest> {
        match self.tab {
            Tab::Generators => Some(self.generators.study_request()),
            Tab::Resources => self.styles.study_request(project, self.style_page?),
            _ => None,
        }
    }
}
