//! Painting the shape of the land: scenery where nothing is claimed, then barriers, plateaus and gates.

use super::claims::{Claims, Need, block_of};
use super::masks::{Nearest, distances, nearest, patches, smoothed};
use crate::Surroundings;
use crate::field::Field;
use crate::lattice::{Corner, Grid};
use crate::random::Random;
use crate::spot::{Noise, Spot};
use crate::tables::Plain;

/// A patch of scenery with fewer corners than this is a speck.
const SMALLEST_PATCH: usize = 7;
/// Ground that is shut in and has fewer corners than this is filled up.
const SMALLEST_HOLLOW: usize = 60;
/// Patches with up to this many corners may be pits or monuments.
const LARGEST_ACCENT: usize = 80;
/// Heights with up to this many corners may become part of a plateau that they touch.
const LARGEST_LOBE: usize = 50;

/// What each corner that nobody claims is to be; `None` is open ground.
type Scenery = Grid<Option<Plain>>;

pub(super) fn paint(
    claims: &Claims<'_>,
    lines: &Grid<Option<Plain>>,
    backdrops: &Grid<bool>,
    random: &mut Random,
) -> Field {
    let plan = claims.plan;
    let theme = &plan.theme;
    let lattice = claims.lattice;
    let clearing = distances(lattice, |corner| !claims.grid[corner].is_free());
    let mut scenery = match theme.is_indoors && plan.surroundings == Surroundings::Cliffs {
        true => walls(claims, &clearing, random),
        false => country(claims, &clearing, backdrops, random),
    };
    widen_barriers(claims, lines, &mut scenery, random);
    if !theme.is_indoors {
        smooth(claims, lines, &mut scenery);
        fill_hollows(claims, lines, &mut scenery);
        keep_off_plateaus(claims, lines, &mut scenery);
        smooth(claims, lines, &mut scenery);
        add_accents(claims, lines, &mut scenery, random);
    }

    let mut field = Field::filled(theme.tables, lattice, theme.ground);
    let mut paint_where = |terrain: Plain, is_there: &dyn Fn(Corner) -> bool| {
        field.paint(terrain, lattice.corners().filter(|&corner| is_there(corner)));
    };
    // The later terrain eats into the earlier. Indoors a shaft is cut out of the walls.
    let masses = if theme.is_indoors { [theme.ridge, theme.liquid] } else { [theme.liquid, theme.ridge] };
    for &terrain in theme.pits.iter().chain(&theme.monuments).chain(&masses) {
        paint_where(terrain, &|corner| scenery[corner] == Some(terrain));
    }
    for terrain in [theme.liquid, theme.ridge] {
        paint_where(terrain, &|corner| lines[corner] == Some(terrain));
    }
    let mut strata: Vec<Plain> = plan.nodes.iter().map(|node| node.stratum).filter(|&it| it != theme.ground).collect();
    strata.sort_by_key(|&stratum| (theme.tables.terrains.ladder(theme.ground, stratum).len(), stratum));
    strata.dedup();
    for stratum in strata {
        paint_where(stratum, &|corner| claims.grid[corner].owner().is_some_and(|it| plan.nodes[it].stratum == stratum));
    }
    let mut pinned: Vec<Plain> = lattice.corners().filter_map(|corner| claims.grid[corner].pinned).collect();
    pinned.sort_unstable();
    pinned.dedup();
    for terrain in pinned {
        paint_where(terrain, &|corner| claims.grid[corner].pinned == Some(terrain));
    }
    field
}

/// Indoors, everything is wall but the rooms and corridors, and a few shafts deep inside it.
fn walls(claims: &Claims<'_>, clearing: &Grid<Nearest>, random: &mut Random) -> Scenery {
    let theme = &claims.plan.theme;
    let lattice = claims.lattice;
    let shafts = Noise::new(random, 18.0);
    let is_deep = |corner: Corner| {
        clearing[corner].distance > 9.0
            && lattice.is_inland(corner)
            && lattice.around(corner, 4).all(|(near, _)| claims.grid[near].is_free())
    };
    let is_shaft = Grid::from_fn(lattice, |corner| shafts.at(block_of(corner, 4)) > 0.2 && is_deep(corner));
    let is_shaft = smoothed(lattice, &is_shaft, 2);
    Grid::from_fn(lattice, |corner| {
        let is_solid = claims.grid[corner].is_free() || is_pillar(claims, corner);
        is_solid.then_some(if is_shaft[corner] { theme.liquid } else { theme.ridge })
    })
}

/// Pillars stand in rows where a hall is wide enough to walk all round them.
fn is_pillar(claims: &Claims<'_>, corner: Corner) -> bool {
    let Some(hall) = claims.grid[corner].owner().filter(|&it| claims.plan.is_ground(it)) else { return false };
    let heart = claims.hearts[hall];
    let (south_east, south_west) = (Spot::of(corner) - Spot::of(heart)).diagonals();
    let is_in_row = [south_east, south_west].iter().all(|&steps| (steps as i32).rem_euclid(4) == 2);
    is_in_row
        && claims.lattice.is_inland(corner)
        && claims.grid[corner].need == Need::None
        && claims
            .lattice
            .around(corner, 2)
            .all(|(near, _)| claims.grid[near].owner() == Some(hall) && claims.grid[near].pinned.is_none())
}

/// Heights and waters, more of them the farther a corner is from any region or lane.
fn country(claims: &Claims<'_>, clearing: &Grid<Nearest>, backdrops: &Grid<bool>, random: &mut Random) -> Scenery {
    let plan = claims.plan;
    let theme = &plan.theme;
    let fringe = Noise::new(random, 9.0);
    let masses = Noise::new(random, 13.0);
    let wetness = Noise::new(random, 40.0);
    let climate = random.between(-0.15, 0.05);
    let lattice = claims.lattice;
    let to_plateau = distances(lattice, |corner| plateau_at(claims, corner).is_some());
    let to_lake = distances(lattice, |corner| claims.grid[corner].owner().is_some_and(|it| !plan.is_walkable(it)));
    // Between many regions, scenery fills the gaps and so shapes the ways. Around a few, the country stays open.
    let remote = lattice.corners().filter(|&corner| clearing[corner].distance > 13.0).count();
    let density = (1.3 - 4.0 * remote as f32 / lattice.corners().count() as f32).clamp(0.25, 1.0);
    Grid::from_fn(claims.lattice, |corner| {
        if !claims.grid[corner].is_free() {
            return None;
        }
        let sample = if theme.is_built { block_of(corner, 2) } else { corner };
        let sample = if claims.lattice.contains(sample) { sample } else { corner };
        let distance = clearing[sample].distance;
        let Spot { x, y } = Spot::of(sample);
        let to_edge = x.min(y).min(plan.size.x - x).min(plan.size.y - y);
        let frame = (1.0 - to_edge / 14.0).max(0.0);
        // A platform ends in space.
        let coast = if theme.is_built { 0.1 + 0.6 * frame } else { 0.0 };
        // Water can come right up to a plateau, where other heights would have to leave a gully.
        let moat = (1.0 - to_plateau[sample].distance / 16.0).max(0.0) * 0.45 * density;
        let moat = if plan.surroundings == Surroundings::Open { moat } else { 0.0 };
        let is_wet = !theme.is_indoors && wetness.at(sample) + climate + coast + moat > 0.0;
        let mass = masses.at(sample);
        match plan.surroundings {
            // A lake that has a name keeps its own shore.
            Surroundings::Open if to_lake[corner].distance < 8.0 => None,
            Surroundings::Open => {
                let remoteness = (distance / 8.0).min(1.0);
                let is_scenery = backdrops[corner] || mass + 0.7 * density * remoteness + 0.35 * frame > 0.38;
                is_scenery.then_some(if is_wet { theme.liquid } else { theme.ridge })
            }
            Surroundings::Cliffs if distance < 1.5 + 6.0 * fringe.at(sample) && !backdrops[corner] => None,
            Surroundings::Cliffs if is_wet && distance > 9.0 && mass > -0.1 => Some(theme.liquid),
            Surroundings::Cliffs => Some(theme.ridge),
            // Some coasts are mountains, and some rocks stand out at sea.
            _ if distance < 10.0 && wetness.at(sample) + 0.5 * mass < -0.25 || mass > 0.55 => Some(theme.ridge),
            _ if distance < 4.2 + 8.0 * fringe.at(sample) => None,
            _ => Some(theme.liquid),
        }
    })
}

/// Gives the lines of the barriers a body of varying width.
fn widen_barriers(claims: &Claims<'_>, lines: &Grid<Option<Plain>>, scenery: &mut Scenery, random: &mut Random) {
    let theme = &claims.plan.theme;
    let swell = Noise::new(random, 13.0);
    // What a gate crosses is a part of the barrier too.
    let material = |corner: Corner| {
        let crossed = claims.grid[corner].pinned.filter(|&terrain| terrain == theme.liquid);
        lines[corner].or(crossed).map(|terrain| usize::from(terrain.0))
    };
    let to_line = nearest(claims.lattice, material, |_| 1.0);
    for corner in claims.lattice.corners().filter(|&corner| claims.grid[corner].is_free()) {
        let terrain = Plain(to_line[corner].source as u8);
        let half_width = if terrain == theme.liquid { 4.0 } else { 4.6 };
        if to_line[corner].distance <= half_width + 4.0 * swell.at(corner) {
            scenery[corner] = Some(terrain);
        }
    }
}

fn smooth(claims: &Claims<'_>, lines: &Grid<Option<Plain>>, scenery: &mut Scenery) {
    let theme = &claims.plan.theme;
    let lattice = claims.lattice;
    for terrain in [theme.ridge, theme.liquid] {
        let mask = Grid::from_fn(lattice, |corner| lines[corner].or(scenery[corner]) == Some(terrain));
        // A height that stands free needs a top, or it is a mere heap of cliffs.
        let stands_free = terrain == theme.ridge && claims.plan.surroundings != Surroundings::Cliffs;
        let wide = stands_free.then(|| smoothed(lattice, &mask, 3));
        let mut mask = smoothed(lattice, &mask, 2);
        if let Some(wide) = wide {
            let has_body =
                |corner: Corner| lattice.around(corner, 1).any(|(near, _)| wide[near] || lines[near].is_some());
            mask = Grid::from_fn(lattice, |corner| mask[corner] && has_body(corner));
        }
        for corner in lattice.corners() {
            if scenery[corner] == Some(terrain) && !mask[corner] {
                scenery[corner] = None;
            }
        }
        // A shore is so wide that a small pond shows hardly any water.
        let smallest = if terrain == theme.liquid { 2 * SMALLEST_PATCH } else { SMALLEST_PATCH };
        for speck in patches(lattice, |corner| mask[corner]).iter().filter(|patch| patch.len() < smallest) {
            speck.iter().for_each(|&corner| scenery[corner] = None);
        }
    }
}

/// Closes cracks in the scenery, and the small pieces of ground that it shuts in.
fn fill_hollows(claims: &Claims<'_>, lines: &Grid<Option<Plain>>, scenery: &mut Scenery) {
    let plan = claims.plan;
    let lattice = claims.lattice;
    let is_ground = Grid::from_fn(lattice, |corner| match claims.grid[corner].owner() {
        Some(owner) => plan.is_ground(owner),
        None => lines[corner].or(scenery[corner]).is_none(),
    });
    let mut is_kept = smoothed(lattice, &is_ground, 2);
    // In the sea such pieces are islets, which are welcome.
    let smallest = if plan.surroundings == Surroundings::Water { SMALLEST_PATCH } else { SMALLEST_HOLLOW };
    for patch in patches(lattice, |corner| is_kept[corner]) {
        if patch.len() < smallest && patch.iter().all(|&corner| claims.grid[corner].is_free()) {
            patch.iter().for_each(|&corner| is_kept[corner] = false);
        }
    }
    let material = |corner: Corner| lines[corner].or(scenery[corner]).map(|terrain| usize::from(terrain.0));
    let beside = nearest(lattice, material, |_| 1.0);
    for corner in lattice.corners().filter(|&corner| is_ground[corner] && !is_kept[corner]) {
        if claims.grid[corner].is_free() && beside[corner].distance < 20.0 {
            scenery[corner] = Some(Plain(beside[corner].source as u8));
        }
    }
}

/// Parts the heights of the scenery from the plateaus, or units would walk out onto them. A small height
/// becomes a lobe of its plateau, and in a land of cliffs one plateau that is no home may run on into them.
fn keep_off_plateaus(claims: &Claims<'_>, lines: &Grid<Option<Plain>>, scenery: &mut Scenery) {
    let plan = claims.plan;
    let lattice = claims.lattice;
    let ridge = plan.theme.ridge;
    let terrains = &plan.theme.tables.terrains;
    let plateau_at = |corner: Corner| plateau_at(claims, corner);
    let is_in_cliffs = plan.surroundings == Surroundings::Cliffs;
    let is_high = |corner: Corner| plateau_at(corner).is_some() || lines[corner].or(scenery[corner]) == Some(ridge);
    for patch in patches(lattice, is_high) {
        let mut plateaus = patch.iter().filter_map(|&corner| plateau_at(corner));
        let is_lobe = patch.iter().filter(|&&corner| claims.grid[corner].is_free()).count() <= LARGEST_LOBE;
        let keeper = plateaus.find(|plateau| is_lobe || is_in_cliffs && !plan.homes.contains(plateau));
        let must_part =
            |plateau: &usize| keeper.is_none_or(|keeper| plan.nodes[keeper].zone != plan.nodes[*plateau].zone);
        for &corner in &patch {
            let Some(plateau) = plateau_at(corner).filter(must_part) else { continue };
            let rims = terrains.ladder(ridge, plan.nodes[plateau].stratum).len() as i32;
            for (near, _) in lattice.around(corner, rims + i32::from(!is_in_cliffs)) {
                if scenery[near] == Some(ridge) {
                    scenery[near] = None;
                }
            }
        }
    }
}

/// The region at a corner, if it is as high as the ridges or stands on such ground.
fn plateau_at(claims: &Claims<'_>, corner: Corner) -> Option<usize> {
    let plan = claims.plan;
    let way_up = |node: usize| plan.theme.tables.terrains.ladder(plan.theme.ground, plan.nodes[node].stratum);
    claims.grid[corner].owner().filter(|&node| way_up(node).contains(&plan.theme.ridge))
}

/// Turns some small heights and ponds into pits and monuments.
fn add_accents(claims: &Claims<'_>, lines: &Grid<Option<Plain>>, scenery: &mut Scenery, random: &mut Random) {
    let theme = &claims.plan.theme;
    let lattice = claims.lattice;
    let accents: Vec<Plain> = theme.pits.iter().chain(theme.monuments.first()).copied().collect();
    if accents.is_empty() || claims.plan.surroundings == Surroundings::Cliffs {
        return;
    }
    let is_square = smoothed(lattice, &Grid::from_fn(lattice, |corner| scenery[corner].is_some()), 3);
    for patch in patches(lattice, |corner| scenery[corner].is_some()) {
        let is_by_barrier = |&corner: &Corner| {
            let mut near = lattice.around(corner, 3);
            near.any(|(near, _)| lines[near].is_some() || claims.grid[near].pinned.is_some())
        };
        if patch.len() > LARGEST_ACCENT || !random.chance(0.45) || patch.iter().any(is_by_barrier) {
            continue;
        }
        let accent = random.pick(&accents);
        if patch.iter().any(|&corner| is_square[corner]) {
            let is_built = theme.monuments.contains(&accent);
            patch.iter().for_each(|&corner| scenery[corner] = (is_square[corner] || !is_built).then_some(accent));
        }
    }
}
