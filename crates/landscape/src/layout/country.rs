//! The layouts for a war between bases: highlands, river, canyon and islands.

use super::Role;
use super::sketch::{Sketch, anywhere};
use crate::spot::Spot;
use crate::{Level, LinkKind, Surroundings};

pub(super) fn highlands(sketch: &mut Sketch<'_>) {
    sketch.ring_homes();
    let center = sketch.middle().jittered(0.04 * sketch.shorter_side(), &mut sketch.random);
    let keep_clear = 0.11 * sketch.shorter_side();
    let mut naturals = Vec::new();
    for home in 0..sketch.homes.len() {
        sketch.marks[home].level = Some(Level::High);
        if let Some(natural) = sketch.add_natural(home, 3.0, |spot| spot.distance(center) - keep_clear) {
            sketch.link(LinkKind::Ramp, home, natural);
            naturals.push(natural);
        }
    }
    let room = sketch.room_at(center);
    let middle = sketch.add("middle", center, (0.62 * room).clamp(5.0, 12.0 * sketch.scale()));
    let is_hill = room >= 17.0 && sketch.random.chance(0.5 - sketch.strain);
    if is_hill {
        sketch.marks[middle].level = Some(Level::High);
    } else {
        sketch.make_landmark(middle);
    }

    // Where there is room, a natural is shut in but for one gap, which can be held together with the ramp.
    // Water does that more often than a ridge, which has no room for a top beside the plateau.
    let is_wet = sketch.theme.is_built || sketch.random.chance(0.65);
    let mut sheltered = Vec::new();
    for natural in naturals {
        let from = sketch.marks[natural].center;
        let door = sketch.best_spot(|sketch, spot| {
            4.0 * sketch.room_at(spot).min(10.0)
                - 2.0 * (spot.distance(from) - 22.0).abs()
                - 0.3 * spot.distance(center)
        });
        if sketch.room_at(door) >= 8.0 && door.distance(from) < 28.0 && sketch.strain < 0.3 {
            let approach = sketch.add("approach #", door, 4.0);
            sketch.link(if is_wet { LinkKind::Ford } else { LinkKind::Pass }, natural, approach);
            sheltered.push(natural);
        }
    }
    sketch.add_exit(8.0, anywhere);
    sketch.fill_gaps(0.55, anywhere);

    let mut lowlands = sketch.lowlands();
    lowlands.retain(|mark| !sheltered.contains(mark));
    if is_hill {
        // One ramp on each side makes the hill a way through, and worth holding.
        let below = sketch.below(middle, &lowlands);
        for side in [-1.0, 1.0] {
            if let Some(&foot) = below.iter().find(|&&mark| side * (sketch.marks[mark].center.x - center.x) > 4.0) {
                sketch.link(LinkKind::Ramp, middle, foot);
            }
        }
    }
    sketch.add_ramps(0..sketch.marks.len(), &lowlands);
    sketch.join(&lowlands, 0.6);
}

pub(super) fn river(sketch: &mut Sketch<'_>) {
    let first = sketch.first_turn();
    let across = place_homes_on_banks(sketch, first);
    let along = across.sideways();
    let middle = sketch.middle();
    let half_length = (middle.x / along.x.abs().max(0.01)).min(middle.y / along.y.abs().max(0.01));
    let bend = sketch.random.between(-0.16, 0.16) * sketch.shorter_side() * (1.0 - sketch.strain);
    // The river is an S: how far it strays from the straight line at some distance along it.
    let stray = move |distance: f32| {
        let share = (distance / half_length).clamp(-1.0, 1.0);
        2.6 * bend * share * (1.0 - share * share)
    };
    let offset = move |spot: Spot| (spot - middle).dot(across) - stray((spot - middle).dot(along));
    let on_land = move |spot: Spot| offset(spot).abs() - 4.0;

    let count = (2.0 * half_length / 55.0).clamp(2.0, 4.0) as usize;
    let count = if sketch.strain > 0.8 { 1 } else { count };
    for index in 0..count {
        let share = (2 * index + 1) as f32 / count as f32 - 1.0 + sketch.random.between(-0.1, 0.1);
        let distance = 0.8 * share * half_length;
        let crossing = middle + along * distance + across * stray(distance);
        let name = if index == count / 2 { "middle" } else { "bank #" };
        let near = sketch.add(name, crossing - across * 13.0, 5.0);
        let far = sketch.add("bank #", crossing + across * 13.0, 5.0);
        let kind = sketch.water_crossing(if index == count / 2 { 2.0 } else { 0.75 });
        sketch.link(kind, near, far);
    }
    let has_plateaus = sketch.shorter_side() >= 80.0 && sketch.random.chance(0.65 - sketch.strain);
    for home in 0..sketch.homes.len() {
        let mark = &sketch.marks[home];
        if has_plateaus && mark.has_base && on_land(mark.center) > mark.radius + 14.0 {
            sketch.marks[home].level = Some(Level::High);
        }
        if let Some(natural) = sketch.add_natural(home, 3.0, on_land).filter(|_| sketch.is_high(home)) {
            sketch.link(LinkKind::Ramp, home, natural);
        }
    }
    sketch.add_exit(7.0, on_land);
    sketch.fill_gaps(0.55, on_land);

    for side in [false, true] {
        let is_on_side = |mark: &usize| (offset(sketch.marks[*mark].center) > 0.0) == side;
        let bank: Vec<usize> = (0..sketch.marks.len()).filter(is_on_side).collect();
        let lowlands: Vec<usize> = bank.iter().copied().filter(|&mark| !sketch.is_high(mark)).collect();
        sketch.add_ramps(bank, &lowlands);
        sketch.join(&lowlands, 0.6);
    }
}

/// Puts friends on the side of the map at one turn, and enemies across. Returns the step from the one to the other.
fn place_homes_on_banks(sketch: &mut Sketch<'_>, first: f32) -> Spot {
    let mut near = sketch.homes_by_friendship();
    let count = near.len();
    let friends = near.iter().filter(|&&home| home == 0 || sketch.homes[home].role != Role::Enemy).count();
    // A bank holds only so many, and then the others share the second.
    let most = if sketch.strain < 0.5 { 4 } else { count.div_ceil(2) };
    let mut far = near.split_off(friends.clamp(count.saturating_sub(most), most));
    far.reverse();
    for (homes, turn) in [(near, first), (far, first + 0.5)] {
        let count = homes.len() as f32;
        for (rank, home) in homes.into_iter().enumerate() {
            let step = (0.42 / count).min(0.17);
            sketch.put_on_rim(home, turn + step * (rank as f32 - (count - 1.0) / 2.0));
        }
    }
    (sketch.middle() - sketch.rim(first, 0.0)).unit()
}

pub(super) fn canyon(sketch: &mut Sketch<'_>) -> Option<()> {
    sketch.surroundings = Surroundings::Cliffs;
    sketch.marks.iter_mut().for_each(|home| home.radius *= 0.92);
    sketch.ring_homes();
    let scale = sketch.scale();
    let middle = sketch.middle().jittered(0.08 * sketch.shorter_side(), &mut sketch.random);
    sketch.add("middle", middle, 6.0 * scale);
    sketch.add_exit(10.0, anywhere);
    let mut expansions = sketch.expansions() / 2;
    while let Some((spot, _)) = sketch.widest_gap(18.0 * scale, anywhere).filter(|_| sketch.marks.len() < 38) {
        if expansions > 0 && sketch.random.chance(0.6) {
            expansions -= 1;
            sketch.add_base("expansion #", spot, 0.0);
        } else {
            sketch.add("clearing #", spot, 3.5 * scale);
        }
    }
    let lowlands = sketch.lowlands();
    let lanes = sketch.neighbours(&lowlands, 0.6);
    let mut roadsides = Vec::new();
    for (a, b) in lanes {
        let [from, to] = [a, b].map(|mark| sketch.marks[mark].center);
        let gap = from.distance(to) - sketch.marks[a].radius - sketch.marks[b].radius;
        let is_gorge = gap > 7.0 && (b < sketch.homes.len() || sketch.random.chance(0.6)) && sketch.strain < 0.5;
        sketch.link(if is_gorge { LinkKind::Pass } else { LinkKind::Open }, b, a);
        roadsides.extend([0.25, 0.5, 0.75].map(|share| from + (to - from) * share));
    }

    // An overlook stands beside a lane, and best north of it, since classic ramps lead down to the south.
    for _ in 0..1 + sketch.expansions().div_ceil(2) {
        let nearest_road = |spot: Spot| {
            let road = roadsides.iter().copied().min_by_key(|road| (10.0 * road.distance(spot)) as u32);
            road.unwrap_or(middle) - spot
        };
        let spot = sketch.best_spot(|sketch, spot| {
            let to_road = nearest_road(spot);
            2.0 * sketch.room_at(spot).min(12.0) - (to_road.length() - 13.0).abs() + 4.0 * to_road.unit().y
        });
        if sketch.room_at(spot) >= 9.0 + 4.0 * sketch.strain && !sketch.is_full() {
            let overlook = sketch.add("overlook #", spot, 6.5);
            sketch.marks[overlook].level = Some(Level::High);
            sketch.add_ramps([overlook], &lowlands);
        }
    }
    sketch.insist_on(sketch.has_link(LinkKind::Ramp))
}

pub(super) fn islands(sketch: &mut Sketch<'_>) {
    sketch.surroundings = Surroundings::Water;
    sketch.ring_homes();
    let center = sketch.middle().jittered(0.05 * sketch.shorter_side(), &mut sketch.random);
    let room = sketch.room_at(center) - 9.0;
    match room >= 13.0 {
        true => sketch.add_base("middle", center, (0.7 * room).min(16.0)),
        false => sketch.add("middle", center, room.clamp(3.0, 8.0)),
    };
    for home in 0..sketch.homes.len() {
        let others: Vec<_> = sketch.marks.iter().filter(|mark| mark.name != sketch.marks[home].name).cloned().collect();
        let offshore =
            |spot: Spot| others.iter().map(|it| it.center.distance(spot) - it.radius - 9.0).fold(99.0, f32::min);
        if let Some(natural) = sketch.add_natural(home, 1.0, offshore) {
            let is_high = sketch.random.chance(0.5);
            sketch.marks[home].level = is_high.then_some(Level::High);
            sketch.link(if is_high { LinkKind::Ramp } else { LinkKind::Open }, home, natural);
        }
    }
    sketch.add_exit(13.0, anywhere);
    while let Some((spot, room)) = sketch.widest_gap(13.0 * sketch.scale(), anywhere) {
        match room >= 18.0 {
            true => sketch.add_base("expansion #", spot, (0.55 * room).min(15.0)),
            false => sketch.add("islet #", spot, room - 9.0),
        };
    }
}
