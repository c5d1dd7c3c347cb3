//! Gathers what each town is to be planned from: its style's rules, and the designer's edits.

use super::brief::TownBrief;
use super::cached_plan::{PlanOptions, TownOrder};
use super::kept::Kept;
use super::planning::Amendments;
use super::site::TownSite;
use crate::generate::cache::ByAddress;
use crate::generate::sources::Sources;
use crate::project::{
    KeptTown, PlacedTracing, Project, RINGS, Roadway, Style, TownDesign, TownPlan, TownRules,
};
use worldloom_runtime::catalogue::Place;
use worldloom_runtime::geometry::Key;

pub struct Orders<'a> {
    pub project: &'a Project,
    pub sources: &'a Sources,
    pub kept: &'a Kept<'a>,
}

impl<'a> Orders<'a> {
    fn design_of(&self, site: &TownSite) -> TownDesign {
        let edit = self.project.overrides.town(&site.plot.id);
        edit.map(|edit| edit.design.shifted(site.plot.centre_m))
            .unwrap_or_default()
    }

    pub fn tracing_of(&self, site: &TownSite) -> Option<&'a PlacedTracing> {
        self.project.overrides.town(&site.plot.id)?.traced.as_ref()
    }

    /// Returns the style that a town is planned by: its own, or else its community's. One that was
    /// conquered, locked or shaped keeps the style that its plan was made by.
    fn style_of(&self, site: &TownSite) -> Option<&'a Style> {
        let named = |name: &str| self.sources.styles.iter().find(|style| style.name == name);
        let kept = self.kept.town(&site.plot.id);
        let made_by = |town: &'a KeptTown| named(&town.plan.as_ref()?.style);
        let chosen = self
            .project
            .overrides
            .town(&site.plot.id)
            .and_then(|edit| named(edit.style.as_ref()?));
        let of_community = || named(self.project.community(site.community)?.growth.main_style());

        (kept
            .filter(|town| self.kept.is_the_designers(town))
            .and_then(made_by))
        .or(chosen)
        .or(kept
            .filter(|town| town.founder != site.community)
            .and_then(made_by))
        .or_else(of_community)
    }

    /// Returns the style and the rules by which a town is cut into blocks, or `None` if it is one
    /// of rings.
    fn rules_of(&self, site: &TownSite, design: &TownDesign) -> Option<(&'a Style, &'a TownRules)> {
        let is_designed = design.pattern.is_some()
            || design.outline.is_some()
            || !design.districts.is_empty()
            || self.tracing_of(site).is_some();
        if site.frozen().is_some()
            || design.pattern.as_deref() == Some(RINGS)
            || self.sources.catalogue.districts.is_empty()
        {
            return None;
        }
        let with_rules = |style: &'a Style| Some((style, style.towns.as_ref()?));
        let own = self.style_of(site).and_then(with_rules);
        if is_designed {
            return own.or_else(|| self.sources.styles.iter().find_map(with_rules));
        }
        own.filter(|_| !self.project.has_format_1_plans)
    }

    /// Returns whether a town can be planned round another, and so be its suburb.
    pub fn can_yield(&self, site: &TownSite) -> bool {
        self.tracing_of(site).is_none() && self.rules_of(site, &self.design_of(site)).is_some()
    }

    pub fn order<'site>(
        &self,
        site: &'site TownSite,
        drawn_streets: &[Roadway],
        neighbours: Vec<ByAddress<TownPlan>>,
    ) -> TownOrder<'site> {
        let project = self.project;
        let design = self.design_of(site);
        let is_format_1 = project.has_format_1_plans;
        let own_rules = self
            .style_of(site)
            .and_then(|style| style.towns.as_ref())
            .filter(|_| !is_format_1);
        let options = PlanOptions {
            may_have_wall: design
                .has_wall
                .unwrap_or(own_rules.is_none_or(|rules| rules.has_walls)),
            has_fields: own_rules.is_none_or(|rules| rules.has_fields),
            has_junctions: !is_format_1 && self.sources.catalogue.fills(Place::Paving),
        };

        let plan_seed = project
            .overrides
            .town(&site.plot.id)
            .map_or(0, |edit| edit.plan_seed);
        let brief = self
            .rules_of(site, &design)
            .map(|(style, rules)| TownBrief {
                plot: site.plot.clone(),
                design_hash: Key::new(plan_seed.into())
                    .label(design.pattern.as_deref().unwrap_or_default()),
                design,
                style: style.name.clone(),
                rules: rules.clone(),
                kinds: self.sources.catalogue.districts.clone(),
                drawn_streets: drawn_streets.to_vec(),
                neighbours,
            });
        TownOrder {
            site,
            kept_streets: brief.as_ref().and_then(|brief| self.kept.plan_for(brief)),
            brief,
            traced: self.tracing_of(site).cloned(),
            amendments: Amendments::of(&site.plot, project, drawn_streets.to_vec()),
            options,
        }
    }
}
