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
    let fort = &mut sketch.marks[0];
    fort.center = center;
    fort.radius = if is_roomy { fort.radius.max(13.0) + 2.5 * (1.0 - sketch.strain) } else { fort.radius.max(10.0) };
    fort.level = (gate == LinkKind::Ramp).then_some(Level::High);
    let reach = fort.radius + if gate == LinkKind::Ramp { 9.0 } else { 15.0 };

    let others = sketch.homes.len() - 1;
    let first = sketch.first_turn();
    for (rank, home) in sketch.homes_by_friendship().into_iter().skip(1).enumerate() {
        // Up to four take the corners, which are farthest from the middle.
        let turn = if others == 3 { rank as f32 / 4.0 } else { rank as f32 / others as f32 };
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
        let approach = sketch.add("approach #", center + heading * reach, 5.0);
        sketch.link(gate, 0, approach);
    }
    let outside = move |spot: Spot| spot.distance(center) - reach + 7.0;
    let foe = sketch.homes_by_friendship().pop().filter(|&foe| foe != 0);
    let halfway = foe.map_or(center, |foe| (center + sketch.marks[foe].center) * 0.5);
    let spot = sketch
        .best_spot(|sketch, spot| 6.0 * sketch.room_at(spot).min(outside(spot)).min(6.0) - spot.distance(halfway));
    sketch.add("middle", spot, 5.0 * sketch.scale());
    sketch.add_exit(7.0, outside);
    sketch.fill_gaps(0.4, outside);

    let lowlands: Vec<usize> = sketch.lowlands().into_iter().filter(|&mark| mark != 0).collect();
    sketch.add_ramps(1..sketch.marks.len(), &lowlands);
    sketch.join(&lowlands, 0.8);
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
