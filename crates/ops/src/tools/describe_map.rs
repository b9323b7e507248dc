use star_edit_chk::text::escape;
use star_edit_chk::{Force, Named, Player, Scenario, Tag, TriggerList};

use super::list_triggers::summary;
use super::sounds;
use crate::land::locations;
use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description = "Start here: a map's size in tiles (32 pixels each), players, start points, terrain, locations, \
                       triggers and sounds. Long lists are cut; the sc_list_ tools have all.";
    Tool::new("sc_describe_map", "Describe map", Effect::Reads, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
}

fn run(call: &Call, request: Request) -> Result<Value> {
    let map = call.open(&request.map)?;
    let (scenario, sounds, first) = (map.scenario(), map.sounds(), Paging::default());
    let printer = map.printer(TriggerList::Triggers);
    let locations = first.page_within(5000, locations::in_listed_order(scenario), |id| locations::listed(scenario, id));
    let triggers = first
        .page_within(5000, scenario.triggers().iter().enumerate(), |(index, record)| summary(&printer, index, record));
    let sound_list = first.page_within(2000, &sounds, |sound| sounds::to_json(&map, sound));
    let cut = [
        (&locations, "locations", "sc_list_locations"),
        (&triggers, "triggers", "sc_list_triggers"),
        (&sound_list, "sounds", "sc_get_settings with list: \"sounds\""),
    ];
    let notes = cut.into_iter().filter_map(|(page, list, tool)| {
        page.position
            .next_offset
            .map(|shown| format!("Only {shown} of {} {list} are shown; {tool} has the rest.", page.position.total))
    });
    let notes: Vec<String> = notes.chain(map.warnings()).collect();

    let (width, height) = scenario.dimensions();
    let starts =
        scenario.start_locations().map(|(player, at)| json!({"player": player.identifier(), "x": at.x, "y": at.y}));
    let mut result = json!({
        "map": map.name(),
        "tileset": scenario.tileset().name(),
        "size": {"width": width, "height": height},
        "players": Player::slots().map(|slot| player(scenario, slot)).collect::<Value>(),
        "forces": Force::all().iter().map(|&id| force(scenario, id)).collect::<Value>(),
        "locations": locations.items,
        "trigger_count": triggers.position.total,
        "triggers": triggers.items,
        "pending_wav_embeds": super::save_map::pending_sounds(&map),
        "title": escape(&scenario.title()),
        "description": escape(&scenario.description()),
        "version": scenario.version().0,
        "target": map.target().to_string(),
        "briefing_count": scenario.briefings().len(),
        "unit_count": scenario.units().len(),
        "location_count": locations.position.total,
        "starts": starts.collect::<Value>(),
        "terrain": map.terrain().overview(),
        "sounds": sound_list.items,
        "audio_bytes": sounds::total_bytes(&sounds),
        "protection": map.protection(),
        "read_only": map.read_only(),
    });
    add_notes(&mut result, notes);
    Ok(result)
}

fn player(scenario: &Scenario<'_>, player: Player) -> Value {
    let stored = |tag, value: &dyn ToString| scenario.section(tag).map_or("?".into(), |_| value.to_string());
    json!({
        "player": player.identifier(),
        "type": stored(Tag::OWNR, &scenario.slot_type(player)),
        "race": stored(Tag::SIDE, &scenario.race(player)),
        "force": stored(Tag::FORC, &scenario.force_of(player).unwrap_or_default()),
    })
}

fn force(scenario: &Scenario<'_>, force: Force) -> Value {
    let name = scenario.force_name(force).unwrap_or_else(|| force.to_string().into());
    json!({"force": force.identifier(), "name": escape(&name)})
}
