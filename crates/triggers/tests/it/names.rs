//! The resolver.

use std::fmt::Debug;

use star_edit_chk::{Force, LocationId, Named, Player, Race, SlotType, SwitchId, UnitType};
use star_edit_triggers::table::List;
use star_edit_triggers::{
    AiScript, Alliance, Comparison, Group, Modifier, Order, Resource, Score, State, SwitchAction, SwitchState, resolve,
};

use crate::support::scenario;

fn every_spelling_leads_back<T: Named + PartialEq + Debug>() {
    for &value in T::all() {
        let number = value.number().to_string();
        for name in [value.identifier().unwrap(), value.name().unwrap(), &number].iter().chain(value.aliases()) {
            assert_eq!(resolve::named(&format!(" {} ", name.to_uppercase())), Ok(value), "{name}");
        }
    }
}

#[test]
fn no_spelling_belongs_to_two_values() {
    macro_rules! each {
        ($($type:ty),+) => { $(every_spelling_leads_back::<$type>();)+ };
    }
    each!(Group, Comparison, Modifier, Resource, Score, SwitchState, SwitchAction, State, Order, Alliance);
    each!(UnitType, Player, Force, Race, SlotType);
    for list in List::ALL {
        assert!(list.rows().is_sorted_by_key(|row| row.id()));
        for row in list.rows() {
            assert_eq!(list.find(&row.key().to_uppercase()), Ok(row));
            assert_eq!(list.find(&row.editor_name().to_lowercase()), Ok(row));
        }
    }
}

#[test]
fn all_scripts_go_by_name_and_by_code() {
    assert_eq!(AiScript::stock().len(), 293);
    for facts in AiScript::stock() {
        assert_eq!(resolve::script(&facts.name.to_uppercase()), Ok(facts.script));
        assert_eq!(resolve::script(facts.script.code().unwrap()), Ok(facts.script));
    }
    assert_eq!(resolve::script("junkyard_dog"), Ok(AiScript(*b"JYDg")));
    assert_eq!(resolve::script("xxxx"), Ok(AiScript(*b"xxxx")));
    assert!(resolve::script("äbcd").unwrap_err().to_string().contains("four ASCII characters"));
}

#[test]
fn a_near_miss_is_refused_with_the_nearest_name() {
    for (given, meant) in
        [("Terran Marin", "Terran Marine"), ("zeelot", "Protoss Zealot"), ("Hydralisks", "Zerg Hydralisk")]
    {
        assert_eq!(resolve::named::<UnitType>(given).unwrap_err().nearest()[0], meant);
    }
    for given in ["", "-1", "1.2", ">", "27", "Player 13", "+3"] {
        assert!(resolve::named::<Group>(given).is_err(), "{given}");
    }
    assert!(resolve::named::<Comparison>(">").is_err());
    assert!(resolve::named::<UnitType>(&"x".repeat(100_000)).unwrap_err().to_string().len() < 200);
}

#[test]
fn a_map_adds_its_own_names() {
    let scenario = &scenario();
    assert_eq!(resolve::unit(scenario, "commander vale"), Ok(UnitType::TERRAN_GHOST));
    assert_eq!(resolve::unit(scenario, "tank"), Ok(UnitType::TERRAN_GOLIATH));
    assert_eq!(resolve::group(scenario, "kings"), Ok(Group::FORCE_2));
    assert_eq!(resolve::force(scenario, "<06>Kings"), Ok(Force::FORCE_2));
    assert!(resolve::group(scenario, "Twin").unwrap_err().is_ambiguous());
    assert_eq!(resolve::group(scenario, "Allies"), Ok(Group::ALLIES));
    assert_eq!(resolve::owner(scenario, "Allies"), Ok(Group::FORCE_1));
    assert_eq!(resolve::owner(scenario, "ALLIES"), Ok(Group::ALLIES));
}

#[test]
fn locations_are_exact_and_fall_back_on_slots() {
    let scenario = &scenario();
    for (name, slot) in
        [("Base", 3), ("7", 5), ("#7", 7), ("9", 9), ("(unnamed #9)", 9), ("<06>Kings", 8), ("Anywhere", 64)]
    {
        assert_eq!(resolve::location(scenario, name), Ok(LocationId(slot)), "{name}");
    }
    assert_eq!(resolve::location(scenario, "base").unwrap_err().nearest()[0], "Base");
    assert_eq!(resolve::location(scenario, "Twin").unwrap_err().nearest(), ["#1", "#2"]);
    assert!(resolve::location(scenario, "10").is_err() && resolve::location(scenario, "0").is_err());
}

#[test]
fn a_position_wins_over_a_switch_of_that_name() {
    let scenario = &scenario();
    for (name, index) in [("Switch 1", 0), ("switch256", 255), ("7", 7), ("GATE_OPEN", 1), ("Kings", 6)] {
        assert_eq!(resolve::switch(scenario, name), Ok(Some(SwitchId(index))), "{name}");
    }
    assert_eq!(resolve::switch(scenario, "gate shut"), Ok(None));
    for name in ["Switch 0", "Switch 257", "256", "-1", " ", "Twin"] {
        assert!(resolve::switch(scenario, name).is_err(), "{name}");
    }
}

#[test]
fn slips_resemble_and_series_do_not() {
    assert!(resolve::resembles("gate opne", "Gate Open") && resolve::resembles("waves", "wave"));
    assert!(!resolve::resembles("wave 1", "wave 12") && !resolve::resembles("gate A", "gate B"));
    assert!(!resolve::resembles("won", "win"));
}

#[test]
fn the_misspellings_of_other_tools_are_understood() {
    assert_eq!(resolve::named("TORRARSQUE_ULTRALISK"), Ok(UnitType::TORRASQUE_ULTRALISK));
    assert_eq!(resolve::named("INDEPENDANT_STARPORT"), Ok(UnitType::INDEPENDENT_STARPORT));
    assert_eq!(List::Actions.find("modify_unit_hanger_count").unwrap().key(), "modify_unit_hangar_count");
    assert_eq!(List::Conditions.find("commands_the_most_at").unwrap().key(), "command_the_most_at");
}

#[test]
fn an_invented_type_is_answered_with_those_that_share_a_word() {
    assert!(List::Actions.find("show_text").unwrap_err().nearest().contains(&"display_text".to_owned()));
}
