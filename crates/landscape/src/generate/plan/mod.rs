//! A description with its names looked up, its contradictions refused, and what it leaves unsaid filled in.

mod links;
mod regions;

use star_edit_chk::dialect::fold;
use star_edit_terrain::Direction;

use crate::spot::Spot;
use crate::tables::{Plain, Site};
use crate::theme::Theme;
use crate::{
    Cause, CrossingKind, LAND_SIDES, Land, LandError, LinkKind, MAX_HOMES, MAX_LINKS, MAX_REGIONS, Setting,
    Surroundings, Wish,
};

/// The radius in tiles that a town hall with its minerals needs.
pub(crate) const LEAST_BASE_RADIUS: f32 = 11.0;

/// A region, or the outlet of a link that leads in a direction. The regions come first, in their own order.
pub(super) struct Node {
    pub(super) name: String,
    pub(super) wish: Wish,
    pub(super) wanted: Spot,
    pub(super) radius: f32,
    /// The terrain that was asked for by name.
    pub(super) terrain: Option<Plain>,
    pub(super) stratum: Plain,
    pub(super) has_base: bool,
    /// The larger region that it lies in.
    pub(super) parent: Option<usize>,
    /// For an outlet, its region and the side of it.
    pub(super) outlet_of: Option<(usize, Direction)>,
    /// Nodes of one zone are joined by open ground.
    pub(super) zone: usize,
}

pub(super) struct Edge {
    pub(super) kind: LinkKind,
    /// The top of a ramp comes first.
    pub(super) ends: [usize; 2],
    /// The link that asks for it; `None` for open ground that goes without saying.
    pub(super) link: Option<usize>,
}

pub(super) struct Plan<'a> {
    pub(super) land: &'a Land,
    pub(super) theme: Theme,
    pub(super) size: Spot,
    pub(super) surroundings: Surroundings,
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    pub(super) homes: Vec<usize>,
}

pub(crate) fn check_setting(setting: &Setting) -> Result<(), LandError> {
    let &Setting { tileset, width, height, .. } = setting;
    if tileset.0 > 7 {
        return Err(LandError::of_setting(Cause::UnknownTileset(tileset)));
    }
    if !LAND_SIDES.contains(&width) || !LAND_SIDES.contains(&height) || width % 2 == 1 {
        return Err(LandError::of_setting(Cause::MapSize(width, height)));
    }
    Ok(())
}

pub(crate) fn check_count(what: &'static str, count: usize, least: usize, most: usize) -> Result<(), LandError> {
    if (least..=most).contains(&count) {
        return Ok(());
    }
    Err(LandError::of_setting(Cause::Count { what, count, least, most }))
}

impl<'a> Plan<'a> {
    pub(super) fn new(land: &'a Land) -> Result<Plan<'a>, LandError> {
        check_setting(&land.setting)?;
        check_count("regions", land.regions.len(), 1, MAX_REGIONS)?;
        check_count("links", land.links.len(), 0, MAX_LINKS)?;
        check_count("homes", land.regions.iter().filter(|region| region.home).count(), 0, MAX_HOMES)?;
        check_names(land)?;
        let theme = Theme::of(land.setting.tileset);
        let surroundings = match land.surroundings {
            Some(Surroundings::Water) if theme.is_indoors => return Err(LandError::of_setting(Cause::NoWater)),
            Some(surroundings) => surroundings,
            None if theme.is_indoors => Surroundings::Cliffs,
            None => Surroundings::Open,
        };
        let size = Spot::new(land.setting.width.into(), land.setting.height.into());
        let mut plan =
            Plan { land, theme, size, surroundings, nodes: Vec::new(), edges: Vec::new(), homes: Vec::new() };
        for (index, region) in land.regions.iter().enumerate() {
            let node = plan.read_region(index, region).map_err(|cause| plan.error(Wish::Region(index), cause))?;
            plan.nodes.push(node);
        }
        plan.find_parents()?;
        for index in 0..land.links.len() {
            let edge = plan.read_link(index).map_err(|cause| plan.error(Wish::Link(index), cause))?;
            plan.edges.push(edge);
        }
        plan.join_the_rest();
        plan.find_zones();
        plan.find_homes();
        Ok(plan)
    }

    pub(super) fn error(&self, wish: Wish, cause: Cause) -> LandError {
        LandError::new(self.land, wish, cause)
    }

    /// The error for an edge that could not be laid.
    pub(super) fn blocked(&self, edge: &Edge) -> LandError {
        match edge.link {
            Some(index) => self.error(Wish::Link(index), Cause::NoRoomForLink),
            None => self.clash(edge.ends, Cause::CutOff),
        }
    }

    /// The error for two nodes that get in each other's way. It blames the one that was written later.
    pub(super) fn clash(&self, [a, b]: [usize; 2], cause: fn(String) -> Cause) -> LandError {
        self.error(self.nodes[a.max(b)].wish, cause(self.nodes[a.min(b)].name.clone()))
    }

    pub(super) fn is_ground(&self, node: usize) -> bool {
        self.nodes[node].stratum == self.theme.ground
    }

    /// Whether a node is ordinary ground within a lake or plateau, which parts it from the land around.
    pub(super) fn is_enclosed(&self, node: usize) -> bool {
        self.is_ground(node) && self.nodes[node].parent.is_some()
    }

    pub(super) fn is_walkable(&self, node: usize) -> bool {
        self.theme.tables.terrains.is_walkable(self.nodes[node].stratum)
    }

    pub(super) fn edges_between(&self, a: usize, b: usize) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(move |edge| edge.ends == [a, b] || edge.ends == [b, a])
    }

    /// Whether the ground of two nodes must not run together.
    pub(super) fn are_apart(&self, a: usize, b: usize) -> bool {
        if self.nodes[a].zone != self.nodes[b].zone {
            return true;
        }
        match self.edges_between(a, b).next() {
            Some(edge) => edge.kind != LinkKind::Open,
            // Among cliffs or in water, the links are the only ways.
            None => a != b && self.surroundings != Surroundings::Open && self.is_ground(a),
        }
    }

    pub(super) fn lies_in(&self, inner: usize, outer: usize) -> bool {
        self.nodes[inner].parent.is_some_and(|parent| parent == outer || self.lies_in(parent, outer))
    }

    /// The ramps, bridges or doors that lead from one stratum to another.
    pub(super) fn sites(&self, kind: CrossingKind, strata: [Plain; 2]) -> impl Iterator<Item = &'static Site> + use<> {
        let tables = self.theme.tables;
        let is_classic = self.land.setting.classic;
        tables.sites.iter().filter(move |site| {
            site.kind == kind
                && !(is_classic && tables.doodads[site.doodad].needs_remastered)
                && [0, 1].map(|end| tables.terrains.stratum(site.ends[end].terrain)) == strata
        })
    }
}

fn check_names(land: &Land) -> Result<(), LandError> {
    let regions = land.regions.iter().enumerate().map(|(index, region)| (Wish::Region(index), &region.name));
    let links =
        land.links.iter().enumerate().filter_map(|(index, link)| Some((Wish::Link(index), link.name.as_ref()?)));
    let mut taken = vec![String::new()];
    for (wish, name) in regions.chain(links) {
        let name = fold(name);
        if taken.contains(&name) {
            return Err(LandError::new(land, wish, Cause::Name));
        }
        taken.push(name);
    }
    Ok(())
}
