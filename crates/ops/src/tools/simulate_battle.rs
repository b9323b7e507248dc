use std::ops::ControlFlow;

use star_edit_battle::{Arena, Army, SideSummary, Site, Skirmish, SkirmishError};
use star_edit_chk::{Scenario, UnitType};
use star_edit_playtest::FRAMES_PER_SECOND;
use star_edit_terrain::Walker;
use star_edit_triggers::resolve;

use crate::land::{locate, unit_type};
use crate::prelude::*;

const DEFAULT_RUNS: u32 = 10;

pub(super) fn tool() -> Tool {
    let description = "Can this army hold that wave? Both attack-move; no spells or micro. Bunkers hold 4 Marines. Fights on \
         ground, or on a map with its unit settings between two places. left is the share of value that survives.";
    Tool::new("sc_simulate_battle", "Simulate a battle", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct Request {
    attacker: Side,
    defender: Side,
    ground: Option<Ground>,
    map: Option<String>,
    /// The attacker's place on map.
    from: Option<String>,
    /// The defender's.
    to: Option<String>,
    #[serde(default)]
    defender_advances: bool,
    runs: Option<u32>,
    seed: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
struct Side {
    units: OneOrMany<Group>,
    #[serde(default)]
    upgrades: OneOrMany<Level>,
    #[serde(default)]
    stim: bool,
}

#[derive(Deserialize, JsonSchema)]
struct Group {
    unit: Name,
    count: Option<u32>,
}

#[derive(Deserialize, JsonSchema)]
struct Level {
    upgrade: Name,
    level: Option<u8>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Ground {
    Open,
    Choke,
    Ramp,
}

/// The result of `sc_simulate_battle`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BattleResult {
    /// How often it was fought.
    pub runs: u32,
    /// How the attacker fared.
    pub attacker: BattleSide,
    /// How the defender fared.
    pub defender: BattleSide,
    /// The runs that left both sides alive, or neither.
    pub draws: u32,
    /// The median length in game seconds, the march included.
    pub seconds: f64,
}

/// How one army fared.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BattleSide {
    /// The runs that it won.
    pub wins: u32,
    /// The mean share of its value that was left, from 0 to 1.
    pub left: f64,
    /// Its mean survivors.
    pub survivors: Vec<Survivors>,
}

/// How many of one type survive on average.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Survivors {
    /// The type's name.
    pub unit: String,
    /// The mean over all runs.
    pub count: f64,
}

pub(crate) fn run(call: &Call, request: Request) -> Result<Reply<BattleResult>> {
    let map = request.map.as_deref().map(|name| call.open_for_long(name)).transpose()?;
    let stock = Scenario::parse(Vec::new());
    let scenario = map.as_ref().map_or(&stock, |map| map.scenario());
    let mut notes = Vec::new();
    let site = site(&request, map.as_ref(), &mut notes)?;
    let attacker = army(scenario, &request.attacker).at("attacker")?;
    let defender = army(scenario, &request.defender).at("defender")?;
    notes.extend(blind_spots(&attacker, &defender, "attacker"));
    notes.extend(blind_spots(&defender, &attacker, "defender"));
    let mut skirmish = Skirmish::new(attacker, defender, site);
    skirmish.settings = scenario.unit_settings();
    skirmish.defender_advances = request.defender_advances;

    let runs = request.runs.unwrap_or(DEFAULT_RUNS);
    let summary = skirmish.simulate_watched(runs, request.seed.unwrap_or(0), |done| {
        call.progress(done.into(), Some(runs.into()), "fighting");
        if call.is_cancelled() || call.context().is_out_of_time() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    call.check_cancelled()?;
    let summary = summary.map_err(|error| match error {
        SkirmishError::Runs(_) => Error::invalid(error).at("runs"),
        SkirmishError::Cancelled => {
            Error::invalid("that takes too long; ask for fewer runs or smaller armies").at("runs")
        }
        _ => Error::invalid(error),
    })?;
    let mut reply = Reply::new(BattleResult {
        runs,
        attacker: fate(&summary.attacker),
        defender: fate(&summary.defender),
        draws: summary.draws,
        seconds: f64::from(summary.frames) / f64::from(FRAMES_PER_SECOND),
    });
    reply.add_notes(notes);
    reply.note(
        "The simulator is measured against OpenBW, a reconstruction of the game, and not against the game itself.",
    );
    Ok(reply)
}

fn site(request: &Request, map: Option<&OpenMap>, notes: &mut Vec<String>) -> Result<Site> {
    match (map, &request.from, &request.to, request.ground) {
        (_, None, None, ground) => {
            if map.is_some() && ground.is_none() {
                notes.push("Without from and to, the map gave only its unit settings, and the ground was open.".into());
            }
            Ok(Site::arena(match ground {
                None | Some(Ground::Open) => Arena::Open,
                Some(Ground::Choke) => Arena::Choke,
                Some(Ground::Ramp) => Arena::Ramp,
            }))
        }
        (Some(map), Some(from), Some(to), None) => {
            let ground = map.terrain().ground(Walker::default());
            let from = locate(map.scenario(), ground, from).at("from")?;
            let to = locate(map.scenario(), ground, to).at("to")?;
            if !ground.connected(from, to) {
                notes.push("No ground joins the two places, so only flyers and long shots can reach the enemy.".into());
            }
            Ok(Site::on_map(map.terrain(), from, to))
        }
        (None, ..) => Err(Error::invalid("from and to are places on a map; give map too, or use ground")),
        (_, Some(_), Some(_), Some(_)) => Err(Error::invalid("give either ground, or from and to, not both")),
        _ => Err(Error::invalid("give both from, the attacker's place, and to, the defender's")),
    }
}

fn army(scenario: &Scenario<'_>, side: &Side) -> Result<Army> {
    let mut army = Army::default();
    army.stim = side.stim;
    for (index, group) in side.units.iter().enumerate() {
        let unit = unit_type(scenario, &group.unit).at(format!("units[{index}].unit"))?;
        army.units.push((unit, group.count.unwrap_or(1)));
    }
    for (index, entry) in side.upgrades.iter().enumerate() {
        let upgrade: Result<star_edit_chk::Upgrade> = resolve::named(&entry.upgrade).map_err(Error::invalid);
        army.upgrades.push((upgrade.at(format!("upgrades[{index}].upgrade"))?, entry.level.unwrap_or(1)));
    }
    army.check().map_err(Error::invalid).at("units")?;
    Ok(army)
}

/// What an army has that the simulator does not use, and what it cannot answer.
fn blind_spots(army: &Army, enemy: &Army, name: &str) -> Vec<String> {
    let kinds = |army: &Army| -> Vec<UnitType> {
        army.units.iter().filter(|&&(_, count)| count > 0).map(|&(kind, _)| kind).collect()
    };
    let own = kinds(army);
    let mut notes = Vec::new();
    for &kind in own.iter().filter(|kind| kind.has_energy() && !kind.is_armed() && **kind != UnitType::TERRAN_MEDIC) {
        notes.push(format!("The {name}'s {kind} casts no spells here, so it counts for less than in the game."));
    }
    for target in kinds(enemy).into_iter().filter(|kind| kind.is_armed()) {
        let flies = target.is(star_edit_chk::UnitTraits::FLYER);
        let hides = target.is_always_cloaked() || target == UnitType::ZERG_LURKER;
        if !own.iter().any(|kind| kind.has_weapon_against(flies) || *kind == UnitType::TERRAN_BUNKER) {
            notes.push(format!("The {name} has no weapon against a {target}."));
        } else if hides && !own.iter().any(|kind| kind.is_detector()) {
            notes.push(format!("The {name} has no detector to see a {target}."));
        }
    }
    notes.dedup();
    notes
}

fn fate(side: &SideSummary) -> BattleSide {
    let survivors =
        |&(kind, count): &(UnitType, f64)| Survivors { unit: kind.to_string(), count: (count * 100.0).round() / 100.0 };
    BattleSide {
        wins: side.wins,
        left: (side.left * 1000.0).round() / 1000.0,
        survivors: side.survivors.iter().map(survivors).collect(),
    }
}
