//! The layouts that are built around their middle: fortress and arena.

use super::sketch::{Sketch, anywhere};
use crate::spot::Spot;
use crate::{Level, LinkKind, Surroundings};

pub(super) fn fortress(sketch: &mut Sketch<'_>) {
    let center = sketch.middle().jittered(0.03 * sketch.shorter_side(), &mut sketch.random);
    let is_roomy = sketch.shorter_side() >= 90.0;
    // A fortress stands on a plateau, behind a ridge or behind a moat.
    let gate = match sketch.random.below(4) {
        0 if is_roomy && sketch.strain < 0.5 => LinkKind::Pass,
        1 if is_roomy && sketch.strain < 0.5 => sketch.water_crossing(1.0),
        _ => LinkKind::Ramp,
    };
    let (party, others) = sketch.party_and_others();
    let radius = house_party(sketch, &party, center, (gate == LinkKind::Ramp).then_some(Level::High));
    let apron = if gate == LinkKind::Ramp { 9.0 } else { 15.0 };

    let first = sketch.first_turn();
    for (rank, &home) in others.iter().enumerate() {
        // Up to four take the corners, which are farthest from the middle.
        let turn = if others.len() == 3 { rank as f32 / 4.0 } else { rank as f32 / others.len() as f32 };
        sketch.put_on_rim(home, first + turn);
    }

    let ways = if is_roomy && sketch.random.chance(0.65 - sketch.strain) { 3 } else { 2 };
    let flip = sketch.random.pick(&[-1.0, 1.0]);
    let headings = match gate {
        LinkKind::Ramp if ways == 2 => vec![Spot::new(-1.0, 0.5), Spot::new(1.0, 0.5)],
        LinkKind::Ramp => vec![Spot::new(-flip, 0.3), Spot::new(0.4 * flip, 1.0), Spot::new(flip, -0.45)],
        _ if ways == 2 => vec![Spot::new(-1.0, 0.6 * flip), Spot::new(1.0, -0.6 * flip)],
        _ => vec![Spot::new(-1.0, 0.6 * flip), Spot::new(1.0, 0.6 * flip), Spot::new(0.0, -flip)],
    };
    for heading in headings {
        let heading = heading.jittered(0.2, &mut sketch.random).unit();
        let outermost = party.iter().max_by_key(|&&home| (sketch.marks[home].center - center).dot(heading) as i32);
        let keeper = outermost.copied().unwrap_or(0);
        let approach = sketch.add("approach #", sketch.marks[keeper].center + heading * (radius + apron), 5.0);
        sketch.link(gate, keeper, approach);
    }
    let keeps: Vec<Spot> = party.iter().map(|&home| sketch.marks[home].center).collect();
    let outside = |spot: Spot| keeps.iter().map(|it| it.distance(spot) - radius - apron + 7.0).fold(f32::MAX, f32::min);
    let halfway = others.last().map_or(center, |&foe| (center + sketch.marks[foe].center) * 0.5);
    let spot = sketch
        .best_spot(|sketch, spot| 6.0 * sketch.room_at(spot).min(outside(spot)).min(6.0) - spot.distance(halfway));
    sketch.add("middle", spot, 5.0 * sketch.scale());
    sketch.add_exit(7.0, outside);
    sketch.fill_gaps(0.4, outside);

    let lowlands: Vec<usize> = sketch.lowlands().into_iter().filter(|mark| !party.contains(mark)).collect();
    sketch.add_ramps((0..sketch.marks.len()).filter(|mark| !party.contains(mark)), &lowlands);
    sketch.join(&lowlands, 0.8);
}

/// Packs the homes of the party around the middle of a fortress, with open ground between them. Returns their radius.
fn house_party(sketch: &mut Sketch<'_>, party: &[usize], center: Spot, level: Option<Level>) -> f32 {
    let usual = sketch.marks[0].radius;
    let radius = match party.len() {
        _ if sketch.shorter_side() < 90.0 => usual.max(10.0),
        1 => usual.max(13.0) + 2.5 * (1.0 - sketch.strain),
        _ => usual.clamp(11.0, 14.0),
    };
    let columns = (1..).find(|columns| columns * columns >= party.len()).unwrap_or(1);
    let rows = party.len().div_ceil(columns);
    let pitch = (1.6 * radius).max(22.0);
    for (rank, &home) in party.iter().enumerate() {
        let row = rank / columns;
        let in_row = columns.min(party.len() - row * columns);
        let across = (rank % columns) as f32 - (in_row - 1) as f32 / 2.0;
        let down = row as f32 - (rows - 1) as f32 / 2.0;
        let mark = &mut sketch.marks[home];
        mark.center = center + Spot::new(across, down) * pitch;
        mark.radius = radius;
        mark.level = level;
    }
    sketch.join(party, 1.0);
    radius
}

pub(super) fn arena(sketch: &mut Sketch<'_>) {
    let is_island = sketch.shorter_side() >= 90.0 && sketch.random.chance(0.3);
    sketch.surroundings = if is_island { Surroundings::Water } else { Surroundings::Cliffs };
    let center = sketch.middle();
    let radius = (0.18 * sketch.shorter_side() * (1.0 - 0.35 * sketch.strain)).min(26.0);
    sketch.marks.iter_mut().for_each(|home| home.radius *= 0.85);
    sketch.ring_homes();
    let arena = sketch.add("middle", center, radius);
    sketch.make_landmark(arena);

    // The exit and the pockets lie close around the arena, between the ways to the homes.
    let reach = radius + 17.0;
    let start = sketch.marks[0].center;
    let mut chambers = Vec::new();
    for index in 0..7 - sketch.homes.len().clamp(2, 6) {
        let spot = sketch.best_spot(|sketch, spot| {
            let on_way = (0..sketch.homes.len()).map(|home| {
                let gateway = center + (sketch.marks[home].center - center).unit() * reach;
                gateway.distance(spot) - 6.0
            });
            let farness = if index == 0 { 0.15 * spot.distance(start) } else { 0.0 };
            on_way.fold(sketch.room_at(spot), f32::min).min(17.0) - 0.7 * (spot.distance(center) - reach).abs()
                + farness
        });
        if index == 0 || sketch.room_at(spot) >= 11.0 + 6.0 * sketch.strain {
            chambers.push(sketch.add(if index == 0 { "exit" } else { "pocket #" }, spot, 5.5));
        }
    }
    for home in 0..sketch.homes.len() {
        let way = sketch.marks[home].center - center;
        if way.length() - sketch.marks[home].radius > reach + 12.0 {
            let antechamber = sketch.add("approach #", center + way.unit() * reach, 6.0);
            sketch.link(LinkKind::Open, home, antechamber);
            chambers.push(antechamber);
        } else {
            chambers.push(home);
        }
    }
    for &chamber in &chambers {
        let kind = if is_island { sketch.water_crossing(0.9) } else { LinkKind::Pass };
        sketch.link(kind, chamber, arena);
    }

    // On a large map the land goes on behind the chambers.
    let mut outer: Vec<usize> = chambers.into_iter().chain(0..sketch.homes.len()).collect();
    let mut spots = Vec::new();
    while let Some((spot, _)) = sketch.widest_gap(17.0 * sketch.scale(), anywhere) {
        spots.push(sketch.add("clearing #", spot, 7.0 * sketch.scale()));
    }
    spots.sort_by_key(|&mark| sketch.marks[mark].center.distance(center) as u32);
    for mark in spots {
        let distance = |other: &usize| sketch.marks[*other].center.distance(sketch.marks[mark].center) as u32;
        if let Some(nearest) = outer.iter().copied().min_by_key(distance) {
            sketch.link(LinkKind::Open, mark, nearest);
        }
        outer.push(mark);
    }
}
