//! Dressing the land with grass, mud and ruins, none of which changes where units can go.

use super::claims::{Claims, Need, block_of};
use super::masks::{distances, smoothed};
use crate::field::Field;
use crate::lattice::{Corner, Grid};
use crate::random::Random;
use crate::spot::{Noise, Spot};
use crate::tables::Plain;

/// Ground that allows no building stays this many tiles from a base.
const BASE_MARGIN: f32 = 3.0;
/// One monument is tried for so many corners of the map.
const CORNERS_PER_MONUMENT: usize = 150;
/// Monuments of one kind are at least this many tiles apart.
const MONUMENT_SPACING: f32 = 60.0;

pub(super) fn paint(claims: &Claims<'_>, field: &mut Field, random: &mut Random) {
    let plan = claims.plan;
    let theme = &plan.theme;
    let terrains = &theme.tables.terrains;
    let lattice = claims.lattice;
    let to_base = distances(lattice, |corner| claims.grid[corner].owner().is_some_and(|it| plan.nodes[it].has_base));
    add_monuments(claims, field, random);

    for cover in &theme.covers {
        let noise = Noise::new(random, cover.size);
        let threshold = cover.threshold + random.between(-0.1, 0.1);
        let beneath = terrains.ladder(cover.terrain, terrains.stratum(cover.terrain))[1];
        let is_paving = cover.terrain == theme.paving && theme.has_roads;
        let is_rough = !terrains.sample(cover.terrain).is_buildable();
        blend(claims, field, cover.terrain, |field, corner| {
            // Lanes are worn bare, or paved.
            let is_lane = claims.grid[corner].need == Need::Lane;
            let wear = match is_paving {
                _ if !is_lane => 0.0,
                true => -0.15,
                false => 0.2,
            };
            let sample = if is_paving || theme.is_built { block_of(corner, 3) } else { corner };
            field.corners[corner] == beneath
                && !(is_rough && to_base[corner].distance < BASE_MARGIN)
                && noise.at(sample) - wear > threshold
        });
    }
    for (index, node) in plan.nodes.iter().enumerate() {
        if let Some(terrain) = node.terrain {
            blend(claims, field, terrain, |_, corner| claims.grid[corner].owner() == Some(index));
        }
    }
}

/// Paints a terrain where it is wanted and moves no cliff, shore or gate.
fn blend(claims: &Claims<'_>, field: &mut Field, terrain: Plain, is_wanted: impl Fn(&Field, Corner) -> bool) {
    let lattice = claims.lattice;
    let stratum = field.tables.terrains.stratum(terrain);
    let has_room =
        field.room_for(terrain, |corner| field.stratum(corner) != stratum || claims.grid[corner].pinned.is_some());
    let patches = Grid::from_fn(lattice, |corner| has_room[corner] && is_wanted(field, corner));
    let patches = smoothed(lattice, &patches, 2);
    field.paint(terrain, lattice.corners().filter(|&corner| patches[corner]));
}

/// Sets square buildings on wide heights and on ground that nobody needs.
fn add_monuments(claims: &Claims<'_>, field: &mut Field, random: &mut Random) {
    let theme = &claims.plan.theme;
    let terrains = &theme.tables.terrains;
    let lattice = claims.lattice;
    for &monument in &theme.monuments {
        let beneath = terrains.stratum(terrains.ladder(monument, theme.ground)[1]);
        let has_room =
            field.room_for(monument, |corner| field.stratum(corner) != beneath || !claims.grid[corner].is_free());
        let mut places: Vec<Corner> = lattice.corners().filter(|&it| has_room[it] && lattice.is_inland(it)).collect();
        random.shuffle(&mut places);
        let mut built: Vec<Corner> = Vec::new();
        for &first in places.iter().take(lattice.corners().count() / CORNERS_PER_MONUMENT) {
            let length = 3 + random.below(3) as i32;
            let breadth = 3 + random.below(3) as i32;
            let plot = (0..length * breadth).map(|index| first.diagonal(index / breadth, index % breadth));
            let is_lonely = built.iter().all(|other| Spot::of(*other).distance(Spot::of(first)) > MONUMENT_SPACING);
            if is_lonely && plot.clone().all(|corner| lattice.contains(corner) && has_room[corner]) {
                field.paint(monument, plot);
                built.push(first);
            }
        }
    }
}

/// For each tile, how much decoration belongs there: none in lanes and bases, and clumps elsewhere.
pub(super) fn decoration_weights(claims: &Claims<'_>, random: &mut Random) -> Vec<f32> {
    let plan = claims.plan;
    let lattice = claims.lattice;
    let clumps = Noise::new(random, 9.0);
    let weights = Grid::from_fn(lattice, |corner| {
        let claim = claims.grid[corner];
        let is_rim = || lattice.neighbours(corner).any(|next| claims.grid[next].is_free());
        let weight = match claim.owner() {
            _ if claim.need != Need::None || claim.pinned.is_some() => 0.0,
            Some(owner) if plan.nodes[owner].has_base && !is_rim() => 0.0,
            Some(_) => 0.8,
            None => 1.3,
        };
        weight * (1.0 + 2.0 * clumps.at(corner)).max(0.2)
    });
    let mut by_tile = Vec::new();
    for y in 0..lattice.rows {
        for x in 0..lattice.columns {
            // A pair of tiles has a corner at the top of one tile and at the bottom of the other.
            let is_left_on_top = (x + y) % 2 == 1;
            by_tile.push(weights[Corner { x, y: y + i32::from(!is_left_on_top) }]);
            by_tile.push(weights[Corner { x: x + 1, y: y + i32::from(is_left_on_top) }]);
        }
    }
    by_tile
}
