use crate::rules::prelude::*;

rule! {
    /// Placed units share one spot, or stand on a beacon.
    ///
    /// The game moves ground units aside as the map loads, by two tiles and more, which can carry a guard out of its
    /// location. Stacked flyers look like one until they drift apart. Burrowed units are left alone.
    name: "stacked-units",
    severity: Severity::Note,
    stage: Stage::Save,
    help: "give each unit a spot of its own",
    checks: &[Check::Units(on_one_spot), Check::Units(on_a_beacon)],
}

/// Each is compared with every ground unit, so their number is bounded.
const MOST_BEACONS: usize = 256;

fn takes_room(unit: &&PlacedUnit) -> bool {
    unit.kind().is_mobile() && !unit.properties.active_states().contains(UnitStates::BURROWED)
}

fn on_one_spot(_: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    let mut taken = BTreeSet::new();
    let mut stacked = Vec::new();
    for unit in units.iter().filter(takes_room) {
        let was_free = taken.insert((unit.position(), unit.kind().walks()));
        if !was_free {
            stacked.push(unit);
        }
    }
    let (first, rest) = first_and_rest(stacked.into_iter())?;
    Some(hit!("the {} at {} is on the very spot of another unit{rest}", first.kind(), at(first.position())))
}

fn on_a_beacon(_: &Context, units: &[PlacedUnit]) -> Option<Hit> {
    let bounds = |unit: &PlacedUnit| unit.kind().bounds_at(unit.position());
    let beacons: Vec<Rect> =
        units.iter().filter(|unit| unit.kind().is_beacon()).take(MOST_BEACONS).map(bounds).collect();
    let is_pushed =
        |unit: &&PlacedUnit| unit.kind().walks() && beacons.iter().any(|beacon| beacon.overlaps(bounds(unit)));
    let (first, rest) = first_and_rest(units.iter().filter(takes_room).filter(is_pushed))?;
    Some(hit!(
        "the {} at {} stands on a beacon, and the game will move it aside{rest}",
        first.kind(),
        at(first.position())
    ))
}
