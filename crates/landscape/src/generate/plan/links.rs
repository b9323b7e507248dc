//! Reading the links of a description, and adding the open ground that goes without saying.

use star_edit_chk::dialect::same_name;
use star_edit_terrain::Direction;

use super::{Edge, Node, Plan};
use crate::generate::Groups;
use crate::land::direction;
use crate::spot::Spot;
use crate::{Cause, CrossingKind, LinkKind, Surroundings, Wish};

const OUTLET_RADIUS: f32 = 4.0;

impl Plan<'_> {
    fn region_named(&self, name: &str) -> Option<usize> {
        let find = |name: &str| self.land.regions.iter().position(|region| same_name(&region.name, name));
        find(name).or_else(|| find(without_article(name)))
    }

    pub(super) fn read_link(&mut self, index: usize) -> Result<Edge, Cause> {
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
        // The land around an island begins beyond its lake.
        let region = self.nodes[region].parent.filter(|&parent| !self.is_walkable(parent)).unwrap_or(region);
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
    pub(super) fn join_the_rest(&mut self) {
        if self.surroundings == Surroundings::Water {
            return;
        }
        let ground: Vec<usize> =
            (0..self.nodes.len()).filter(|&node| self.is_ground(node) && !self.is_enclosed(node)).collect();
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

    pub(super) fn find_zones(&mut self) {
        let mut zones = Groups::new(self.nodes.len());
        for edge in self.edges.iter().filter(|edge| edge.kind == LinkKind::Open) {
            zones.join(edge.ends[0], edge.ends[1]);
        }
        for (index, node) in self.nodes.iter_mut().enumerate() {
            node.zone = zones.of(index);
        }
    }
}

fn without_article(name: &str) -> &str {
    name.split_once(' ').filter(|(first, _)| first.eq_ignore_ascii_case("the")).map_or(name, |(_, rest)| rest)
}
