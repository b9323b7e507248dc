use crate::rules::prelude::*;

rule! {
    /// The game refuses the map.
    ///
    /// A section that the game needs is missing or has the wrong size, or the version is not one that it knows.
    name: "unloadable-map",
    severity: Severity::Error,
    stage: Stage::Save,
    help: "start again from a map that loads, or open and save this one in a map editor",
    despite_memory_writes: true,
    only_for: None,
    checks: &[Check::Players(check)],
}

const REQUIRED: [Tag; 11] = [
    Tag::VER,
    Tag::DIM,
    Tag::ERA,
    Tag::OWNR,
    Tag::SIDE,
    Tag::SPRP,
    Tag::FORC,
    Tag::VCOD,
    Tag::MTXM,
    Tag::THG2,
    Tag::UNIT,
];

fn check(cx: &Context) -> Option<Hit> {
    let scenario = cx.scenario;
    let is_fatal = |oddity: &Oddity| match *oddity {
        Oddity::WrongSize(tag) => REQUIRED.contains(&tag) || tag == Tag::TRIG,
        Oddity::Endless => true,
        _ => false,
    };
    let cause = match REQUIRED.into_iter().find(|&tag| scenario.section(tag).is_none()) {
        Some(tag) => format!("it has no usable {tag} section"),
        None if scenario.version().name().is_none() => format!("it does not know version {}", scenario.version()),
        None => format!("it has a {}", scenario.oddities().into_iter().find(is_fatal)?),
    };
    Some(hit!("the game refuses to load the map: {cause}"))
}
