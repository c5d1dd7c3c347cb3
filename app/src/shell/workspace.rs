//! The editor's user-interface state: the open tab, each tab's active tool, the brushes, and the
//! state of each feature's panels. None of it is saved with the project, or undone.

use super::tab::Tab;
use crate::canvas::{BrushUse, Brushes, Panes, Tool, ToolInfo};
use crate::document::OpenProject;
use crate::document::generator_preview::PreviewRequest;
use crate::features::Context;
use crate::features::catalogue::CataloguePage;
use crate::features::communities::{CentreFlags, CommunitiesFeature};
use crate::features::flights::FlightsFeature;
use crate::features::gameplay::GameplayFeature;
use crate::features::generators::GeneratorEditor;
use crate::features::interiors::InteriorsFeature;
use crate::features::library::LibraryFeature;
use crate::features::outliner::Outliner;
use crate::features::photo::PhotoMode;
use crate::features::preview::{Inspection, PreviewFeature};
use crate::features::props::PropsFeature;
use crate::features::resources::ResourcesFeature;
use crate::features::selection::SelectTool;
use crate::features::styles::{StyleEditor, StylePage};
use crate::features::terrain::TerrainFeature;
use crate::features::towns::{HandTool, TownsFeature};
use crate::ui::panels;
use std::collections::HashMap;
use worldloom_authoring::Project;
use worldloom_authoring::map::MapLayers;

const TERRAIN_HINT: &str = "Try this: press R and drag to raise land, or with Ctrl to sink it. Ctrl+P finds any command or place.";
const PREVIEW_HINT: &str = "Drag to orbit, scroll to zoom, click anything to see how it is made, \
                            and double-click a town to go there.";
const MAP_HINT: &str = "Drag to move the view, and click a town to see why it is there.";

/// Positions in a toolbar. Every one starts with the hand and the selection tool.
const HAND_INDEX: usize = 0;
const SELECT_INDEX: usize = 1;
const FIRST_OWN_INDEX: usize = 2;

/// The features that have tools.
pub struct ToolFeatures {
    pub terrain: TerrainFeature,
    pub communities: CommunitiesFeature,
    pub towns: TownsFeature,
    pub library: LibraryFeature,
    pub gameplay: GameplayFeature,
    pub resources: ResourcesFeature,
    pub preview: PreviewFeature,
    select: SelectTool,
    /// The tool that moves the view. `toolbar` recreates it with each tab's hint, and stores it
    /// here so that it can return a reference to it.
    hand: Option<HandTool>,
    /// The toolbar index of each tab's active tool, once the designer has picked one.
    picked: HashMap<Tab, usize>,
}

impl ToolFeatures {
    fn new(window: &egui::Context) -> Self {
        Self {
            terrain: TerrainFeature::default(),
            communities: CommunitiesFeature::default(),
            towns: TownsFeature::default(),
            library: LibraryFeature::new(window),
            gameplay: GameplayFeature::default(),
            resources: ResourcesFeature::default(),
            preview: PreviewFeature::default(),
            select: SelectTool::default(),
            hand: None,
            picked: HashMap::new(),
        }
    }

    /// Returns a tab's tools in toolbar order.
    pub fn toolbar(&mut self, tab: Tab) -> Vec<&mut dyn Tool> {
        let (hint, mut tools) = match tab {
            Tab::Terrain => (TERRAIN_HINT, self.terrain.tools()),
            Tab::Communities => (MAP_HINT, self.communities.tools()),
            Tab::Towns => (MAP_HINT, self.towns.tools()),
            Tab::Objects => (MAP_HINT, self.library.tools()),
            Tab::Gameplay => (MAP_HINT, self.gameplay.tools()),
            Tab::Resources => (MAP_HINT, self.resources.tools()),
            Tab::Preview => (PREVIEW_HINT, self.preview.tools()),
            Tab::Styles | Tab::Generators | Tab::Props => (MAP_HINT, Vec::new()),
        };
        tools.insert(HAND_INDEX, self.hand.insert(HandTool::new(hint)));
        self.select.favours_gameplay = tab == Tab::Gameplay;
        tools.insert(SELECT_INDEX, &mut self.select);
        tools
    }

    pub fn infos(&mut self, tab: Tab) -> Vec<ToolInfo> {
        self.toolbar(tab).iter().map(|tool| tool.info()).collect()
    }

    pub fn active_tool(&mut self, tab: Tab) -> &mut dyn Tool {
        // The painting tabs open with their brush active.
        let default_index = match tab {
            Tab::Communities | Tab::Resources => FIRST_OWN_INDEX,
            Tab::Towns | Tab::Objects | Tab::Gameplay => SELECT_INDEX,
            _ => HAND_INDEX,
        };
        let index = self.picked.get(&tab).copied().unwrap_or(default_index);
        self.toolbar(tab).swap_remove(index)
    }

    /// Activates the tool called `name`, if the tab has one.
    pub fn pick(&mut self, tab: Tab, name: &str, document: &mut OpenProject) {
        let Some(index) = self.infos(tab).iter().position(|info| info.name == name) else {
            return;
        };
        self.active_tool(tab).deactivate(document);
        self.picked.insert(tab, index);
        self.active_tool(tab).activate(document);
    }
}

/// The page that the Resources tab shows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ResourcesPage {
    Paint,
    Catalogue,
}

pub struct Workspace {
    pub tab: Tab,
    pub features: ToolFeatures,
    /// The flags on the map that mark the centres of the communities.
    pub centre_flags: CentreFlags,
    /// The object that was clicked on the 3D tab (`Tab::Preview`), with its triangle counts.
    pub inspection: Inspection,
    pub interiors: InteriorsFeature,
    pub styles: StyleEditor,
    pub generators: GeneratorEditor,
    pub props: PropsFeature,
    pub catalogue: CataloguePage,
    pub resources_page: ResourcesPage,
    pub style_page: StylePage,
    pub flights: FlightsFeature,
    pub photo: PhotoMode,
    pub outliner: Outliner,
    /// The tabs on which the designer has opened or folded the outliner.
    outliner_is_open: HashMap<Tab, bool>,
    pub shows_inspector: bool,
    pub layers: MapLayers,
    pub brushes: Brushes,
    /// The choice of map, 3D view or both on the painting tabs. The 3D tab uses `preview_panes`.
    pub paint_panes: Panes,
    preview_panes: Panes,
    pub shows_contours: bool,
}

impl Workspace {
    pub fn new(window: &egui::Context) -> Self {
        Self {
            tab: Tab::Terrain,
            features: ToolFeatures::new(window),
            centre_flags: CentreFlags::default(),
            inspection: Inspection::default(),
            interiors: InteriorsFeature::default(),
            styles: StyleEditor::default(),
            generators: GeneratorEditor::default(),
            props: PropsFeature::new(window),
            catalogue: CataloguePage::default(),
            resources_page: ResourcesPage::Paint,
            style_page: StylePage::Styles,
            flights: FlightsFeature::new(window),
            photo: PhotoMode::default(),
            outliner: Outliner::default(),
            outliner_is_open: HashMap::new(),
            shows_inspector: true,
            layers: MapLayers::default(),
            brushes: Brushes::default(),
            paint_panes: Panes::Map,
            preview_panes: Panes::Scene,
            shows_contours: false,
        }
    }

    /// Resets the state that referred to the previous project. The tab, the tools and the brushes
    /// stay.
    pub fn forget_project(&mut self, window: &egui::Context) {
        self.features.terrain.reset();
        self.features.towns.reset();
        self.features.preview.reset();
        self.features.library = LibraryFeature::new(window);
        self.features.gameplay = GameplayFeature::default();
        self.flights = FlightsFeature::new(window);
        self.outliner = Outliner::default();
        self.photo = PhotoMode::default();
        self.inspection = Inspection::default();
        self.interiors = InteriorsFeature::default();
        self.generators = GeneratorEditor::default();
        self.props = PropsFeature::new(window);
    }

    pub fn show_tab(&mut self, tab: Tab, document: &mut OpenProject) {
        self.active_tool().deactivate(document);
        self.tab = tab;
        self.active_tool().activate(document);
    }

    pub fn active_tool(&mut self) -> &mut dyn Tool {
        self.features.active_tool(self.tab)
    }

    /// Shows the outliner. At first it is folded on the tabs that paint, and in a low window.
    pub fn show_outliner(&mut self, ui: &mut egui::Ui, context: &mut Context<'_>) {
        let chosen = self.outliner_is_open.get(&self.tab).copied();
        let was_open = chosen.unwrap_or(!self.tab.paints() && !panels::is_low(ui));
        let mut is_open = was_open;
        self.outliner.show(ui, context, &mut is_open);
        if is_open != was_open {
            self.outliner_is_open.insert(self.tab, is_open);
        }
    }

    pub fn open_outliner(&mut self) {
        self.shows_inspector = true;
        self.outliner_is_open.insert(self.tab, true);
    }

    pub fn active_brush(&mut self) -> Option<BrushUse> {
        self.active_tool().info().brush
    }

    pub fn panes(&mut self) -> &mut Panes {
        match self.tab {
            Tab::Preview => &mut self.preview_panes,
            _ => &mut self.paint_panes,
        }
    }

    /// Returns the generator to preview, if the open tab shows one instead of the world.
    pub fn preview_request(&self, project: &Project) -> Option<PreviewRequest> {
        match self.tab {
            Tab::Generators => Some(self.generators.preview_request()),
            Tab::Resources => match self.resources_page {
                ResourcesPage::Paint => None,
                ResourcesPage::Catalogue => self.catalogue.preview_request(project),
            },
            Tab::Styles => self.styles.preview_request(project, self.style_page),
            _ => None,
        }
    }
}
