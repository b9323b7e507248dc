//! The topics that are made from other crates' tables.

use serde_json::{Map, Value, json};
use star_edit_chk::{Named, Race, Tech, UnitTraits, UnitType, Upgrade, Weapon};
use star_edit_lint::Rule;
use star_edit_triggers::table::{List, Row};
use star_edit_triggers::{AiScript, Group, RunsFor, ScriptFacts, ScriptKind, json};

use super::Entry;

/// The part of the triggers' manual that comes before its tables.
pub(super) fn trigger_syntax() -> String {
    let page = json::reference();
    let syntax = page.split("\n## Values").next().unwrap_or_default();
    syntax
        .lines()
        .filter(|line| !line.starts_with("# ") && !line.contains("is generated from"))
        .flat_map(|line| [line, "\n"])
        .collect()
}

/// The words by which somebody who does not know the editor would look for a type.
const PLAIN_WORDS: [(&str, &[&str]); 16] = [
    ("bring", &["arrives", "reaches", "enters", "escort"]),
    ("command", &["alive", "dead", "destroyed", "owns"]),
    ("elapsed_time", &["clock", "after"]),
    ("create_unit", &["spawn", "reinforcements", "wave"]),
    ("order", &["attack", "patrol", "march"]),
    ("move_unit", &["teleport"]),
    ("center_view", &["camera"]),
    ("transmission", &["dialogue", "speech", "radio"]),
    ("display_text", &["message", "hint"]),
    ("play_wav", &["sound", "music"]),
    ("set_resources", &["minerals", "money", "reward"]),
    ("set_deaths", &["counter", "variable"]),
    ("set_alliance_status", &["ally", "diplomacy"]),
    ("set_next_scenario", &["next mission"]),
    ("victory", &["win"]),
    ("defeat", &["lose"]),
];

pub(super) fn types(list: List) -> Vec<Entry> {
    let entry = |row: &Row| {
        let values: Map<String, Value> =
            row.args().iter().map(|arg| (arg.key().into(), arg.kind().accepts().into())).collect();
        let keys = Some(row.usage().replace('`', "")).filter(|keys| !keys.is_empty());
        let listed = json!({"description": row.description(), "keys": keys, "example": row.example()});
        let further =
            json!({"editor_name": row.editor_name(), "values": Some(values).filter(|values| !values.is_empty())});
        let plain = PLAIN_WORDS.iter().filter(|(key, _)| *key == row.key()).flat_map(|(_, words)| *words);
        Entry::new(row.key(), listed, further).also([row.editor_name()]).also(plain)
    };
    list.rows().iter().map(entry).collect()
}

/// An entry that is found by each of the id's names, and by its number.
fn named(id: impl Named, listed: Value, further: Value) -> Entry {
    let entry = Entry::new(id.identifier().unwrap_or_default(), listed, further);
    entry.also(id.name()).also(id.aliases()).also([id.number()])
}

fn call(tool: &str, arguments: Value) -> Value {
    json!({"tool": tool, "arguments": arguments})
}

fn trigger(owner: &str, conditions: Value, action: Value) -> Value {
    call(
        "sc_add_trigger",
        json!({"players": [owner], "conditions": conditions, "actions": [action], "preserve": false}),
    )
}

pub(super) fn groups() -> Vec<Entry> {
    let entry = |&group: &Group| {
        let description = match group {
            Group::PLAYER_12 => "The neutral owner of resources, and of what defeated players leave behind.",
            Group::CURRENT_PLAYER => "The player for whom the trigger is running.",
            Group::FOES => "The players whom the current player regards as enemies.",
            Group::ALLIES => {
                "The players with whom the current player has allied victory. Plain allies are not among them."
            }
            Group::NEUTRAL_PLAYERS => "The current player's plain allies, rescuable and neutral slots included.",
            Group::ALL_PLAYERS => {
                "Everybody in the game. As an owner it runs the trigger once for each, computers too."
            }
            Group::NON_ALLIED_VICTORY_PLAYERS => {
                "Everybody who does not win along with the current player, friendly or not."
            }
            _ if group.force().is_some() => "The players of a force who are in the game. Conditions test their sum.",
            _ if group.runs_triggers() => "A slot that can be human, computer, rescuable or neutral.",
            _ if group.player().is_some() => {
                "Can own units, but runs no triggers and cannot have units created for it."
            }
            _ => return None,
        };
        let counted = json!([{"type": "command", "player": group.identifier(), "unit": "BUILDINGS", "amount": 1}]);
        let example = trigger("PLAYER_1", counted, json!({"type": "display_text", "text": "There is a building."}));
        Some(named(
            group,
            json!({"description": description, "owns_triggers": group.runs_triggers()}),
            json!({"example": example}),
        ))
    };
    Group::all().iter().filter_map(entry).collect()
}

const TRAITS: [(UnitTraits, &str); 9] = [
    (UnitTraits::MEN, "counted among Men"),
    (UnitTraits::BUILDING, "counted among Buildings"),
    (UnitTraits::FACTORY, "counted among Factories"),
    (UnitTraits::HERO, "hero"),
    (UnitTraits::FLYER, "flyer"),
    (UnitTraits::ADDON, "add-on"),
    (UnitTraits::INVINCIBLE, "invincible"),
    (UnitTraits::EXPANSION, "needs Brood War"),
    (UnitTraits::PORTRAIT, "has a portrait"),
];

pub(super) fn units() -> Vec<Entry> {
    UnitType::all()
        .iter()
        .filter_map(|&unit| if unit.is_class() { Some(class(unit)) } else { unit_type(unit) })
        .collect()
}

fn class(class: UnitType) -> Entry {
    let description = match class {
        UnitType::ANY_UNIT => "A class. In a condition, Men and Buildings; in an action everything, resources too.",
        UnitType::MEN => "A class: all that moves and fights, with mines and critters, without larvae and eggs.",
        UnitType::BUILDINGS => "A class: all buildings. The best test for a destroyed base.",
        _ => "A class: the buildings that train units.",
    };
    let gone = json!([{
        "type": "command",
        "player": "PLAYER_2",
        "unit": class.identifier(),
        "comparator": "AT_MOST",
        "amount": 0,
    }]);
    named(
        class,
        json!({"description": description}),
        json!({"id": class.0, "example": trigger("PLAYER_1", gone, json!({"type": "victory"}))}),
    )
}

fn unit_type(unit: UnitType) -> Option<Entry> {
    let facts = unit.facts().filter(|_| unit.is_type())?;
    let damage = |weapon: Option<Weapon>| weapon.and_then(Weapon::facts).map(|weapon| weapon.damage);
    let traits: Vec<&str> = TRAITS.iter().filter(|(flag, _)| unit.is(*flag)).map(|(_, words)| *words).collect();
    let is_creatable = unit.is(UnitTraits::CREATABLE);
    let example = if is_creatable {
        let create = json!({
            "type": "create_unit",
            "player": "PLAYER_1",
            "unit": facts.identifier,
            "amount": 1,
            "location": json::EXAMPLE_LOCATIONS[0],
        });
        trigger("PLAYER_1", json!([]), create)
    } else {
        let owned = json!([{"type": "command", "player": "PLAYER_1", "unit": facts.identifier, "amount": 1}]);
        trigger("PLAYER_1", owned, json!({"type": "display_text", "text": "It is here."}))
    };
    let further = json!({
        "id": unit.0,
        "also_called": facts.aliases,
        "race": Some(facts.race).filter(|&race| race <= Race::PROTOSS).map(|race| race.to_string()),
        "traits": traits.join(", "),
        "creatable": is_creatable,
        "hit_points": facts.hit_points,
        "shields": unit.is(UnitTraits::SHIELDS).then_some(facts.shields),
        "armor": facts.armor,
        "ground_damage": damage(facts.ground_weapon),
        "air_damage": damage(facts.air_weapon),
        "minerals": facts.minerals,
        "gas": facts.gas,
        "supply": (facts.half_supply_used > 0).then(|| f64::from(facts.half_supply_used) / 2.0),
        "size": format!("{} x {} pixels", facts.placement_width, facts.placement_height),
        "example": example,
    });
    Some(named(unit, json!({"editor_name": facts.editor_name}), further))
}

fn availability(entry: Value) -> Value {
    call("sc_set_settings", json!({"availability": [entry]}))
}

pub(super) fn upgrades() -> Vec<Entry> {
    let entry = |&upgrade: &Upgrade| {
        let facts = upgrade.facts().filter(|facts| facts.max_level > 0)?;
        let example = availability(json!({"player": "PLAYER_1", "upgrades": [upgrade.identifier()], "start_level": 1}));
        let further = json!({"id": upgrade.0, "minerals": facts.minerals, "gas": facts.gas, "example": example});
        Some(named(upgrade, json!({"max_level": facts.max_level}), further))
    };
    Upgrade::all().iter().filter_map(entry).collect()
}

pub(super) fn techs() -> Vec<Entry> {
    let entry = |&tech: &Tech| {
        let facts = tech.facts()?;
        let example = availability(json!({"player": "PLAYER_1", "techs": [tech.identifier()], "researched": true}));
        let further = json!({
            "id": tech.0,
            "minerals": facts.minerals,
            "gas": facts.gas,
            "energy": facts.energy,
            "example": example,
        });
        Some(named(tech, json!({"known_at_start": facts.researched}), further))
    };
    Tech::all().iter().filter_map(entry).collect()
}

/// Those that a mission is likely to want come first.
pub(super) fn scripts() -> Vec<Entry> {
    let mut scripts: Vec<&ScriptFacts> = AiScript::stock().iter().collect();
    scripts.sort_by_key(|facts| (facts.kind == ScriptKind::StockMission, !facts.in_staredit));
    scripts.into_iter().map(script).collect()
}

fn script(facts: &ScriptFacts) -> Entry {
    let description = match facts.kind {
        ScriptKind::MeleeTown => {
            "Plays a whole game, building and attacking, from a town hall and workers. Run it once, \
             at the computer's own base."
        }
        ScriptKind::CampaignTown => {
            "Runs a base that already stands and attacks from it. Run it once, at the computer's \
             own base, and give the computer resources."
        }
        ScriptKind::AreaTown => "Mines and keeps up an outlying base. Run it once, at that base.",
        ScriptKind::Command => "Gives the units of the trigger's owner an order.",
        ScriptKind::Diplomacy => "Changes the stance of the trigger's owner, or makes it rescuable.",
        ScriptKind::Vision => "Lets the trigger's owner see what that player sees, or ends that.",
        _ => "Written for one mission of the game's own campaigns, whose base and units it expects.",
    };
    let (owner, runs_for) = match facts.runs_for {
        RunsFor::Computers => ("PLAYER_2", "computers"),
        RunsFor::ComputersAndNeutrals => ("PLAYER_2", "computers and neutral players"),
        RunsFor::Anyone => ("PLAYER_1", "anybody"),
    };
    let code = facts.script.code();
    let action = match facts.needs_location {
        true => json!({"type": "run_ai_script_at_location", "ai_script": code, "location": json::EXAMPLE_LOCATIONS[0]}),
        false => json!({"type": "run_ai_script", "ai_script": code}),
    };
    let further = json!({
        "description": description,
        "runs_for": runs_for,
        "needs_location": facts.needs_location,
        "needs_brood_war": facts.expansion,
        "example": trigger(owner, json!([]), action),
    });
    Entry::new(facts.name, json!({"code": code}), further).also(code).also(facts.aliases)
}

pub(super) fn rules() -> Vec<Entry> {
    let entry = |rule: &Rule| {
        let example =
            |is_flagged| rule.examples().find(|example| example.is_flagged == is_flagged).map(|example| example.text);
        let further = json!({
            "severity": rule.severity(),
            "explanation": rule.explanation(),
            "help": rule.help(),
            "unconfirmed": rule.unconfirmed(),
            "flagged": example(true),
            "accepted": example(false),
        });
        Entry::new(rule.name(), json!({"description": rule.summary()}), further)
    };
    Rule::all().map(entry).collect()
}
