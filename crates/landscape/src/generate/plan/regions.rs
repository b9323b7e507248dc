//! Reading the regions of a description.

use star_edit_chk::dialect::same_name;

use super::{LEAST_BASE_RADIUS, Node, Plan};
use crate::spot::Spot;
use crate::{Brush, Cause, LandError, Level, MAX_HOMES, Position, REGION_SIZES, Region, Setting, Wish};

/// A side or corner of the map is this share of its size from the middle.
const SIDE_SHARE: f32 = 0.36;

impl Plan<'_> {
    pub(super) fn read_region(&self, index: usize, region: &Region) -> Result<Node, Cause> {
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

    /// Finds, for each region, the smallest one of another stratum that it lies wholly in.
    pub(super) fn find_parents(&mut self) -> Result<(), LandError> {
        const LEAST_RIM: f32 = 5.0;
        for inner in 0..self.nodes.len() {
            let child = &self.nodes[inner];
            let surrounds =
                |outer: &Node| outer.wanted.distance(child.wanted) + child.radius + LEAST_RIM <= outer.radius;
            let around = (0..self.nodes.len()).filter(|&outer| surrounds(&self.nodes[outer]));
            let others = around.filter(|&outer| self.nodes[outer].stratum != child.stratum);
            let Some(outer) = others.min_by(|&a, &b| self.nodes[a].radius.total_cmp(&self.nodes[b].radius)) else {
                continue;
            };
            let way_there = self.theme.tables.terrains.ladder(self.theme.ground, child.stratum);
            let is_island_or_hollow = self.is_ground(inner) || self.is_walkable(inner) && !self.is_walkable(outer);
            if !way_there.contains(&self.nodes[outer].stratum) && !is_island_or_hollow {
                let [terrain, around] = [inner, outer].map(|node| self.theme.brush(self.nodes[node].stratum));
                let cause = Cause::CannotLieIn { region: self.nodes[outer].name.clone(), terrain, around };
                return Err(self.error(child.wish, cause));
            }
            self.nodes[inner].parent = Some(outer);
        }
        Ok(())
    }

    pub(super) fn find_homes(&mut self) {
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
