//! A description with its names looked up, its contradictions refused, and what it leaves unsaid filled in.

use star_edit_chk::dialect::{fold, same_name};
use star_edit_terrain::Direction;

use super::groups::Groups;
use crate::land::direction;
use crate::spot::Spot;
use crate::tables::{Plain, Site};
use crate::theme::Theme;
use crate::{
    Brush, Cause, CrossingKind, LAND_SIDES, Land, LandError, Level, LinkKind, MAX_HOMES, MAX_LINKS, MAX_REGIONS,
    Position, REGION_SIZES, Region, Setting, Surroundings, Wish,
};

/// The radius in tiles that a town hall with its minerals needs.
pub(crate) const LEAST_BASE_RADIUS: f32 = 11.0;
const OUTLET_RADIUS: f32 = 4.0;
/// A side or corner of the map is this share of its size from the middle.
const SIDE_SHARE: f32 = 0.36;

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
        plan.find_parents();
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

    pub(super) fn is_walkable(&self, node: usize) -> bool {
        self.theme.tables.terrains.is_walkable(self.nodes[node].stratum)
    }

    pub(super) fn edges_between(&self, a: usize, b: usize) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(move |edge| edge.ends == [a, b] || edge.ends == [b, a])
    }

    /// Whether the ground of two nodes must not run together.
    pub(super) fn are_apart(&self, a: usize, b: usize) -> bool {
        self.nodes[a].zone != self.nodes[b].zone || self.edges_between(a, b).any(|edge| edge.kind != LinkKind::Open)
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

    fn read_region(&self, index: usize, region: &Region) -> Result<Node, Cause> {
        let Setting { width, height, .. } = self.land.setting;
        let most = width.min(height);
        if !REGION_SIZES.contains(&region.size) || region.size > most {
            return Err(Cause::RegionSize { size: region.size, most });
        }
        let share = match region.at {
            Position::Center => Spot::new(0.5, 0.5),
            Position::Side(side) => Spot::new(0.5, 0.5) + Spot::step(side) * SIDE_SHARE,
            Position::Percent(x, y) => Spot::new(x.into(), y.into()) * 0.01,
            Position::Tile(x, y) => Spot::new(f32::from(x) / self.size.x, f32::from(y) / self.size.y),
        };
        if share.x > 1.001 || share.y > 1.001 {
            return Err(Cause::OffMap(width, height));
        }
        let brush = self.read_terrain(region)?;
        if region.base && !brush.tile().is_buildable() {
            let buildable = Brush::all(brush.tileset()).filter(|other| other.tile().is_buildable()).collect();
            return Err(Cause::Unbuildable { terrain: brush, buildable });
        }
        if region.home && brush.tile().walk_mask() == 0 {
            return Err(Cause::Unwalkable { region: region.name.clone(), terrain: brush });
        }
        let radius = f32::from(region.size) / 2.0;
        Ok(Node {
            name: region.name.clone(),
            wish: Wish::Region(index),
            wanted: Spot::new(share.x * self.size.x, share.y * self.size.y),
            radius: if region.base { radius.max(LEAST_BASE_RADIUS) } else { radius },
            terrain: region.terrain.as_ref().map(|_| brush.plain),
            stratum: self.theme.tables.terrains.stratum(brush.plain),
            has_base: region.base,
            parent: None,
            outlet_of: None,
            zone: 0,
        })
    }

    fn read_terrain(&self, region: &Region) -> Result<Brush, Cause> {
        let theme = &self.theme;
        let tileset = self.land.setting.tileset;
        let Some(name) = &region.terrain else {
            return Ok(theme.brush(match region.level {
                Some(Level::Low) => theme.low,
                Some(Level::High) => theme.high,
                None => theme.ground,
            }));
        };
        let brush = match Brush::named(tileset, name) {
            Err(_) if same_name(name, "water") => theme.brush(theme.liquid),
            found => found.map_err(Cause::UnknownTerrain)?,
        };
        let is_high = brush.tile().level() > theme.brush(theme.low).tile().level();
        match region.level {
            Some(Level::High) if !is_high => {
                Brush::named(tileset, &format!("High {brush}")).map_err(|_| Cause::WrongLevel(brush))
            }
            Some(Level::Low) if is_high => Err(Cause::WrongLevel(brush)),
            _ => Ok(brush),
        }
    }

    fn find_parents(&mut self) {
        const LEAST_RIM: f32 = 5.0;
        for inner in 0..self.nodes.len() {
            let child = &self.nodes[inner];
            let way_there = self.theme.tables.terrains.ladder(self.theme.ground, child.stratum);
            let holds_it = |outer: &Node| {
                outer.stratum != child.stratum
                    && way_there.contains(&outer.stratum)
                    && outer.wanted.distance(child.wanted) + child.radius + LEAST_RIM <= outer.radius
            };
            let holders = (0..self.nodes.len()).filter(|&outer| holds_it(&self.nodes[outer]));
            self.nodes[inner].parent = holders.min_by(|&a, &b| self.nodes[a].radius.total_cmp(&self.nodes[b].radius));
        }
    }

    fn region_named(&self, name: &str) -> Option<usize> {
        let find = |name: &str| self.land.regions.iter().position(|region| same_name(&region.name, name));
        find(name).or_else(|| find(without_article(name)))
    }

    fn read_link(&mut self, index: usize) -> Result<Edge, Cause> {
        let link = &self.land.links[index];
        let side = |name: &str| direction(without_article(name));
        let mut ends = match (self.region_named(&link.from), self.region_named(&link.to)) {
            (Some(from), Some(to)) if from == to => return Err(Cause::Loop),
            (Some(from), Some(to)) => [from, to],
            (Some(from), None) if let Some(side) = side(&link.to) => [from, self.add_outlet(index, from, side)],
            (None, Some(to)) if let Some(side) = side(&link.from) => [to, self.add_outlet(index, to, side)],
            (from, _) => {
                let name = if from.is_none() { &link.from } else { &link.to };
                let known = self.land.regions.iter().map(|region| region.name.clone()).collect();
                return Err(Cause::UnknownRegion { name: name.clone(), known });
            }
        };
        let is_narrow = |kind| !matches!(kind, LinkKind::Open | LinkKind::None);
        let contradicts = |edge: &&Edge| edge.kind != link.kind && !(is_narrow(edge.kind) && is_narrow(link.kind));
        if let Some(other) = self.edges_between(ends[0], ends[1]).find(contradicts).and_then(|edge| edge.link) {
            return Err(Cause::Contradicts(self.land.links[other].to_string()));
        }
        if link.kind != LinkKind::None {
            self.check_ends(link.kind, &mut ends)?;
        }
        Ok(Edge { kind: link.kind, ends, link: Some(index) })
    }

    /// Makes sure that the tileset can join two nodes in this way, and puts the top of a ramp first.
    fn check_ends(&self, kind: LinkKind, ends: &mut [usize; 2]) -> Result<(), Cause> {
        let strata = ends.map(|end| self.nodes[end].stratum);
        let [from, to] = strata.map(|stratum| self.theme.brush(stratum));
        if let Some(end) = ends.iter().find(|&&end| !self.is_walkable(end)).map(|&end| &self.nodes[end]) {
            return Err(Cause::Unwalkable { region: end.name.clone(), terrain: self.theme.brush(end.stratum) });
        }
        let has = |kind, strata| self.sites(kind, strata).next().is_some();
        let has_ramp = |a, b| has(CrossingKind::Ramp, [a, b]) || has(CrossingKind::Ramp, [b, a]);
        let has_water = strata[0] == self.theme.ground && !self.theme.is_indoors;
        let missing = |instead| Err(Cause::NoSuchLink { kind, terrain: from, instead });
        match kind {
            LinkKind::Ramp if from == to => Err(Cause::SameLevel(from)),
            LinkKind::Ramp if has(CrossingKind::Ramp, strata) => Ok(()),
            LinkKind::Ramp if has_ramp(strata[0], strata[1]) => {
                ends.reverse();
                Ok(())
            }
            LinkKind::Ramp => {
                let terrains = &self.theme.tables.terrains;
                let mut way = terrains.ladder(strata[0], strata[1]).iter().map(|&step| terrains.stratum(step));
                let between = way.find(|&step| has_ramp(strata[0], step)).map(|step| self.theme.brush(step));
                Err(Cause::NoRamp { from, to, between })
            }
            _ if from != to => Err(Cause::DifferentLevels(from, to)),
            LinkKind::Bridge | LinkKind::Ford if !has_water => missing(LinkKind::Pass),
            LinkKind::Bridge if !has(CrossingKind::Bridge, strata) => missing(LinkKind::Ford),
            LinkKind::Door | LinkKind::ClosedDoor if !has(CrossingKind::Door, strata) => missing(LinkKind::Pass),
            _ => Ok(()),
        }
    }

    /// Adds the piece of the land around a region that a link leads out to.
    fn add_outlet(&mut self, link: usize, region: usize, side: Direction) -> usize {
        let inner = &self.nodes[region];
        let around = inner.parent.filter(|&parent| !self.is_ground(parent));
        self.nodes.push(Node {
            name: format!("the land {side} of {}", inner.name),
            wish: Wish::Link(link),
            wanted: inner.wanted + Spot::step(side).unit() * (inner.radius + 3.0 * OUTLET_RADIUS),
            radius: OUTLET_RADIUS,
            terrain: None,
            stratum: around.map_or(self.theme.ground, |parent| self.nodes[parent].stratum),
            has_base: false,
            parent: around,
            outlet_of: Some((region, side)),
            zone: 0,
        });
        let outlet = self.nodes.len() - 1;
        self.edges.extend(around.map(|parent| Edge { kind: LinkKind::Open, ends: [outlet, parent], link: None }));
        outlet
    }

    /// Joins with open ground the parts of the ordinary ground that the links leave unjoined, the nearest first.
    fn join_the_rest(&mut self) {
        if self.surroundings == Surroundings::Water {
            return;
        }
        let ground: Vec<usize> = (0..self.nodes.len()).filter(|&node| self.is_ground(node)).collect();
        let mut pairs: Vec<[usize; 2]> =
            ground.iter().flat_map(|&a| ground.iter().filter(move |&&b| a < b).map(move |&b| [a, b])).collect();
        // A region that is entered by a pass, bridge or door gets no other way in while there is a choice.
        let is_gate = |edge: &Edge| !matches!(edge.kind, LinkKind::Open | LinkKind::Ramp | LinkKind::None);
        let is_gated: Vec<bool> = (0..self.nodes.len())
            .map(|node| self.edges.iter().any(|edge| is_gate(edge) && edge.ends.contains(&node)))
            .collect();
        let is_outlet = |node: usize| self.nodes[node].outlet_of.is_some();
        let rank = |&[a, b]: &[usize; 2]| {
            let gated = [a, b].iter().filter(|&&node| is_gated[node] && !is_outlet(node)).count();
            (gated, self.nodes[a].wanted.distance(self.nodes[b].wanted) as u32)
        };
        pairs.sort_by_key(rank);

        // The outlets are all the same land around, even those that are joined through their region.
        let mut parts = Groups::new(self.nodes.len());
        let mut joins = Vec::new();
        let outlets = pairs.iter().filter(|pair| pair.iter().all(|&node| is_outlet(node)));
        joins.extend(outlets.filter(|&&[a, b]| parts.join(a, b)));
        for edge in self.edges.iter().filter(|edge| edge.kind == LinkKind::Open || is_gate(edge)) {
            parts.join(edge.ends[0], edge.ends[1]);
        }
        for &[a, b] in &pairs {
            let mut bans = self.edges.iter().filter(|edge| edge.kind == LinkKind::None);
            let wanted = [parts.of(a), parts.of(b)];
            let is_banned = bans.any(|ban| {
                let banned = ban.ends.map(|end| parts.of(end));
                banned == wanted || banned == [wanted[1], wanted[0]]
            });
            if !is_banned && parts.join(a, b) {
                joins.push([a, b]);
            }
        }
        self.edges.extend(joins.into_iter().map(|ends| Edge { kind: LinkKind::Open, ends, link: None }));
    }

    fn find_zones(&mut self) {
        let mut zones = Groups::new(self.nodes.len());
        for edge in self.edges.iter().filter(|edge| edge.kind == LinkKind::Open) {
            zones.join(edge.ends[0], edge.ends[1]);
        }
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.zone = zones.of(index);
        }
    }

    fn find_homes(&mut self) {
        let regions = &self.land.regions;
        let all = 0..regions.len();
        self.homes = all.clone().filter(|&index| regions[index].home).collect();
        if self.homes.is_empty() {
            self.homes = all.clone().filter(|&index| regions[index].base).take(MAX_HOMES).collect();
        }
        if self.homes.is_empty() {
            self.homes = all.filter(|&index| self.is_walkable(index)).take(1).collect();
        }
    }
}

fn without_article(name: &str) -> &str {
    name.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("the")).map_or(name, |(_, rest)| rest)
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
