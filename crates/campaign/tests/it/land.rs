//! Missions on generated land.

use rayon::prelude::*;
use star_edit_campaign::land::{self, Defaults};
use star_edit_campaign::{Archetype, Build, Map, Options, manual};
use star_edit_chk::{Player, Tileset, UnitType};
use star_edit_map::SaveOptions;
use star_edit_terrain::{Terrain, Walker};

use crate::support::{assert_staged_soundly, build_with, center_of, complaints, faults, folder, maps_of, positions};

fn build(text: &str) -> Build {
    build_with(text, &folder([]), Options::default())
}

/// The manual's example of an archetype.
fn example(archetype: Archetype) -> String {
    let topic = manual::topics().into_iter().find(|topic| topic.name == archetype.name()).unwrap();
    topic.text.split("```toml\n").nth(1).unwrap().split("```").next().unwrap().to_owned()
}

/// `AUTO_SEEDS=100` tries each archetype on that many maps, of every tileset and of many sizes.
#[test]
fn every_archetype_builds_cleanly_on_auto() {
    const DETAILS: [&str; 11] = [
        "",
        "badlands 64x64",
        "platform",
        "ashworld 128x96",
        "jungle 96x64",
        "desert 128x128",
        "ice 64x128",
        "twilight",
        "192x192",
        "ice 64x64",
        "desert",
    ];
    let seeds: usize = std::env::var("AUTO_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    let cases: Vec<_> = Archetype::all().flat_map(|archetype| (0..seeds).map(move |seed| (archetype, seed))).collect();
    let try_one = |&(archetype, seed): &(Archetype, usize)| {
        let map = format!("auto {}", DETAILS[seed % DETAILS.len()]);
        let build = build(&format!("map = '{map}'\nseed = {seed}\n{}", example(archetype)));
        let said = complaints(&build);
        if !said.is_empty() {
            return Some(format!("{archetype} on {map}, seed {seed}: {said}"));
        }
        assert_staged_soundly(&maps_of(&build)[0], 0);
        None
    };
    let faults: Vec<String> = cases.par_iter().filter_map(try_one).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn the_seed_decides_the_land_and_variants_share_theirs() {
    let build = build(
        "map = 'canyon 64x64'\n[[mission]]\ntitle = 'A'\nid = 'a'\narchetype = 'escort'
        [[mission]]\ntitle = 'B'\narchetype = 'escort'\n[[mission]]\ntitle = 'C'\narchetype = 'escort'\nseed = 2
        [[mission]]\ntitle = 'D'\nlike = 'a'",
    );
    let seeds: Vec<u32> = build.missions.iter().map(|mission| mission.land.as_ref().unwrap().seed).collect();
    assert_eq!(seeds, [1, 2, 2, 1]);
    assert_eq!(build.missions[0].land.as_ref().unwrap().map, "canyon desert 64x64");
    let tiles = |index: usize| Map::open(build.files().unwrap()[index].1.to_vec()).unwrap().scenario().tiles().to_vec();
    assert!(tiles(0) != tiles(1) && tiles(1) == tiles(2) && tiles(0) == tiles(3));
}

#[test]
fn each_side_with_a_base_gets_a_home_of_its_own() {
    let text = "title = 'T'\nmap = 'highlands'\narchetype = 'destroy_all'\nsides.rebels = 'protoss'
        base = ['small player', 'small enemy', 'small rebels', 'outpost ally']";
    let map = maps_of(&build(text)).remove(0);
    let halls: Vec<_> = map.scenario().units().iter().filter(|unit| unit.kind().is_town_hall()).collect();
    assert_eq!(halls.len(), 4);
    for hall in halls {
        assert!(map.scenario().start_locations().any(|start| start == (hall.owner(), hall.position())));
    }
}

const MESA: &str = "[land]\nregions.start = { at = 'center', size = 30, level = 'high' }
regions.Lake = { at = 'north-west', size = 20, terrain = 'water' }\nregions.enemy = 'south'\nregions.Farm = 'north-east'
links = ['gate: ramp from start to south-west', 'ramp from start to south-east']";

#[test]
fn regions_and_links_are_places() {
    let text = format!(
        "title = 'T'\nbase = 'small player'\nwin = 'reach farm'
        units = ['2 enemy hydralisk at enemy', '1 player bunker at gate', '1 player ghost at start ramp']\n{MESA}"
    );
    let build = build(&text);
    assert!(build.missions[0].objectives[0].contains("Farm"), "{:?}", build.missions[0].objectives);
    let map = maps_of(&build).remove(0);
    let terrain = Terrain::new(map.scenario());
    let hall = positions(&map, Player::PLAYER_1, UnitType::TERRAN_COMMAND_CENTER)[0];
    assert_eq!((hall, terrain.tile_at(hall).unwrap().level()), (center_of(&map, "start"), 1));
    assert!(positions(&map, Player::PLAYER_1, UnitType::TERRAN_BUNKER)[0].distance(center_of(&map, "gate")) < 8 * 32);
    assert_eq!(terrain.ground(Walker::default()).area_at(center_of(&map, "Lake")), None);
}

#[test]
fn a_wish_that_cannot_be_met_is_refused_at_its_line() {
    let with = |keys: &str| faults(&format!("title = 'T'\narchetype = 'escort'\n{keys}"));
    for (keys, line, words) in [
        ("[land]\nregions.a = 'west'\nregions.b = 'east'\nlinks = 'ramp from a to b'", 6, "both ends are on"),
        ("[land]\nregions.a = 'up'", 4, "is not a position"),
        ("map = 'auto'\n[land]\nregions.a = 'west'", 4, "both `map` and `land`"),
        ("map = 'river jungle 32x32'", 3, "each side must be 64 to 256"),
        ("map = 'canyon jungel'", 3, "Jungle"),
        ("map = 'higlands'", 3, "did you mean the layout `highlands`?"),
    ] {
        let said = with(keys);
        assert!(said.starts_with(&format!("c.toml:{line}:")) && said.contains(words), "{keys}: {said}");
    }
}

#[test]
fn a_file_wins_over_a_layout_and_flat_ground_gets_a_note() {
    let flat = Map::blank(Tileset::ICE, 64, 64).unwrap().to_bytes(&SaveOptions::new()).unwrap().bytes;
    let is_flat = |build: &Build| build.all_diagnostics().any(|it| it.rule.as_deref() == Some("flat-ground"));
    let text = "title = 'T'\narchetype = 'escort'\nmap = 'river'";
    let from_file = build_with(text, &folder([("river", flat)]), Options::default());
    assert!(is_flat(&from_file) && from_file.missions[0].land.is_none());
    assert!(!is_flat(&build(text)));
    assert!(is_flat(&build("title = 'T'\narchetype = 'escort'")));
}

#[test]
fn land_is_made_outside_a_campaign_from_the_same_words() {
    let (map, summary) = land::from_toml(&MESA.replace("[land]", "[mission.land]"), &Defaults::default()).unwrap();
    assert_eq!(summary.places, ["start", "Lake", "enemy", "Farm", "gate", "start ramp"]);
    let starts: Vec<_> = map.scenario().start_locations().collect();
    assert_eq!(starts.iter().map(|&(player, _)| player).collect::<Vec<_>>(), [Player::PLAYER_1, Player::PLAYER_2]);
    assert!(starts[0].1.distance(center_of(&map, "start")) < 32);
}

#[test]
fn a_region_that_is_named_after_a_hostile_side_is_its_home_and_stands_for_enemy() {
    for humans in [1, 2] {
        let text = format!(
            "title = 'T'\nhumans = {humans}\nsides.company = 'terran'\nbase = ['outpost ally', 'small company']
            army = '4 marine'\nwin = 'reach enemy'
            land.regions = {{ start = 'west', company = 'north-east', ally = 'south-west', mine = {{ at = 'south-east', base = true }} }}"
        );
        let map = maps_of(&build(&text)).remove(0);
        let halls = map.scenario().units().iter().filter(|unit| unit.kind().is_town_hall());
        let goal = center_of(&map, "enemy");
        assert!(goal.x > 48 * 32 && goal.y < 48 * 32, "{goal:?}");
        assert_eq!(halls.filter(|hall| hall.position().distance(goal) < 6 * 32).count(), 1);
    }
}

#[test]
fn the_enemys_second_base_is_never_the_fortress() {
    for seed in [2, 806] {
        let text = format!(
            "title = 'T'\nmap = 'fortress 64x64'\nseed = {seed}\narchetype = 'hold'\ntime = '1m'\nplace = \"enemy's second base\""
        );
        let map = maps_of(&build(&text)).remove(0);
        let (_, start) = map.scenario().start_locations().find(|&(owner, _)| owner == Player::PLAYER_1).unwrap();
        assert!(center_of(&map, "enemy's second base").distance(start) > 12 * 32);
    }
}

#[test]
fn a_beacon_steps_aside_where_two_descriptions_mean_one_spot() {
    let build = build(
        "title = 'T'\nmap = 'arena 64x64'\narchetype = 'puzzle'\nsequence = ['halfway', '50% from start to enemy']",
    );
    assert!(complaints(&build).contains("are the same spot, so the first was moved by"), "{}", complaints(&build));
    assert!(build.files().is_some());
}
