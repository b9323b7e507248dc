//! The registry. A rule is one file here, one fixture under `fixtures`, and two lines below.

/// Declares a file's rule. The doc comment is its manual page: a summary line, an empty line and a paragraph.
macro_rules! rule {
    ($(#[doc = $line:literal])+ name: $name:literal, $($field:ident: $value:expr,)+) => {
        pub(crate) static RULE: crate::Rule = crate::Rule {
            name: $name,
            text: concat!($($line, "\n"),+),
            fixture: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures/", $name, ".txt")),
            module: module_path!(),
            $($field: $value,)+
            ..crate::Rule::DEFAULTS
        };
    };
}

macro_rules! hit {
    ($($message:tt)+) => {
        crate::rule::Hit::new(format!($($message)+))
    };
}

/// What rules are written with.
mod prelude {
    pub(super) use std::collections::{BTreeMap, BTreeSet};

    pub(super) use star_edit_chk::*;
    pub(super) use star_edit_playtest::{Obstacle, PlayerSet};
    pub(super) use star_edit_terrain::Misfit;
    pub(super) use star_edit_triggers::clock::{CYCLE_FRAMES, FRAME_MS, FRAMES_PER_GAME_SECOND, HYPER_CYCLE_FRAMES};
    pub(super) use star_edit_triggers::table::Value;
    pub(super) use star_edit_triggers::*;

    pub(super) use crate::analysis::{Briefing, Trigger, *};
    pub(super) use crate::context::Context;
    pub(super) use crate::rule::{Check, Hit, Stage};
    pub(super) use crate::wording::{at, counted, list, names, one_line, real_time};
    pub(super) use crate::{MapKind, Severity};
}

mod endings {
    pub(super) mod ally_left_out;
    pub(super) mod computer_wins;
    pub(super) mod defeats_everyone_else;
    pub(super) mod ends_at_once;
    pub(super) mod human_cannot_win;
    pub(super) mod melee_defeat;
    pub(super) mod no_defeat;
    pub(super) mod no_victory;
    pub(super) mod opponents_never_leave;
    pub(super) mod preserved_ending;
    pub(super) mod victory_counts_friends;
    pub(super) mod victory_hides_defeat;
    pub(super) mod victory_is_a_draw;
    pub(super) mod victory_needs_stragglers;
}

mod repetition {
    pub(super) mod fires_every_cycle;
    pub(super) mod repeats_every_cycle;
    pub(super) mod repeats_while_true;
    pub(super) mod runs_once_per_player;
    pub(super) mod stale_count;
}

mod ownership {
    pub(super) mod first_owner_takes_it;
    pub(super) mod no_runner;
    pub(super) mod nobody_sees_it;
    pub(super) mod owned_twice;
    pub(super) mod owner_may_leave;
}

mod timing {
    pub(super) mod competing_waits;
    pub(super) mod countdown_not_started;
    pub(super) mod created_while_paused;
    pub(super) mod exact_time;
    pub(super) mod hyper_blocks_waits;
    pub(super) mod hyper_runs_out;
    pub(super) mod hyper_speeds_up_counter;
    pub(super) mod minutes_are_game_time;
    pub(super) mod transmission_as_delay;
    pub(super) mod wrong_time_unit;
}

mod logic {
    pub(super) mod cannot_be_set;
    pub(super) mod contradictory_conditions;
    pub(super) mod counter_is_a_real_unit;
    pub(super) mod deaths_never_counted;
    pub(super) mod exact_count;
    pub(super) mod group_is_summed;
    pub(super) mod never_condition;
    pub(super) mod never_fires;
    pub(super) mod no_conditions;
    pub(super) mod switch_never_set;
    pub(super) mod tie_at_start;
    pub(super) mod twin_conditions;
}

mod units {
    pub(super) mod any_unit_misses_it;
    pub(super) mod bring_as_death;
    pub(super) mod burning_building;
    pub(super) mod create_count_zero;
    pub(super) mod create_for_absent_player;
    pub(super) mod created_without_support;
    pub(super) mod empty_bunker;
    pub(super) mod give_to_group;
    pub(super) mod idle_wave;
    pub(super) mod loose_add_on;
    pub(super) mod never_in_a_location;
    pub(super) mod one_form_only;
    pub(super) mod refinery_on_geyser;
    pub(super) mod resource_amount_wraps;
    pub(super) mod stacked_buildings;
    pub(super) mod stacked_units;
    pub(super) mod uncreatable_unit;
    pub(super) mod unpowered_building;
    pub(super) mod wipes_the_map;
    pub(super) mod zero_hit_points;
}

mod locations {
    pub(super) mod anywhere_moved;
    pub(super) mod inverted_location;
    pub(super) mod missing_location;
    pub(super) mod useless_location;
}

mod alliances {
    pub(super) mod ally_is_hostile;
    pub(super) mod computers_never_fight;
    pub(super) mod force_fights_itself;
    pub(super) mod one_way_alliance;
}

mod scripts {
    pub(super) mod script_needs_computer;
    pub(super) mod script_needs_expansion;
    pub(super) mod script_needs_location;
    pub(super) mod several_main_towns;
    pub(super) mod town_replaces_target;
    pub(super) mod town_started_twice;
    pub(super) mod town_without_base;
    pub(super) mod unknown_script;
}

mod presentation {
    pub(super) mod empty_transmission;
    pub(super) mod hidden_without_subtitles;
    pub(super) mod messages_at_once;
    pub(super) mod missing_sound;
    pub(super) mod no_objectives;
    pub(super) mod no_portrait;
    pub(super) mod ogg_in_classic;
    pub(super) mod transmission_marks_stranger;
}

mod briefing {
    pub(super) mod bad_portrait_slot;
    pub(super) mod briefing_never_plays;
    pub(super) mod faceless_speech;
    pub(super) mod text_flashes_past;
}

mod chaining {
    pub(super) mod next_scenario_missing;
    pub(super) mod next_scenario_name;
    pub(super) mod next_scenario_without_victory;
}

mod setup {
    pub(super) mod no_computer;
    pub(super) mod no_human;
    pub(super) mod no_start_location;
    pub(super) mod random_start;
    pub(super) mod runtime_slot_type;
    pub(super) mod start_beyond_player_8;
    pub(super) mod start_without_minerals;
    pub(super) mod units_of_absent_player;
    pub(super) mod unsafe_placed_unit;
    pub(super) mod user_select_drops_units;
}

mod terrain {
    pub(super) mod goal_out_of_reach;
    pub(super) mod no_room_to_create;
    pub(super) mod unsuitable_ground;
    pub(super) mod wave_without_route;
}

mod limits {
    pub(super) mod costly_condition_first;
    pub(super) mod large_audio;
    pub(super) mod name_cut_short;
    pub(super) mod sound_name;
    pub(super) mod string_table_nearly_full;
    pub(super) mod too_many_units;
}

mod format {
    pub(super) mod bad_property_slot;
    pub(super) mod extension_mismatch;
    pub(super) mod hidden_entries;
    pub(super) mod memory_writes;
    pub(super) mod missing_string;
    pub(super) mod one_language_only;
    pub(super) mod unknown_entry;
    pub(super) mod unknown_rule_name;
    pub(super) mod unloadable_map;
}

/// The rule that speaks for the proof where no more exact one does.
pub(crate) static NEVER_FIRES: &crate::Rule = &logic::never_fires::RULE;

/// The rule of the findings of [`GroundCheck`](crate::GroundCheck).
pub(crate) static UNSUITABLE_GROUND: &crate::Rule = &terrain::unsuitable_ground::RULE;

pub(crate) static ALL: &[&crate::Rule] = &[
    &endings::ally_left_out::RULE,
    &endings::computer_wins::RULE,
    &endings::defeats_everyone_else::RULE,
    &endings::ends_at_once::RULE,
    &endings::human_cannot_win::RULE,
    &endings::melee_defeat::RULE,
    &endings::no_defeat::RULE,
    &endings::no_victory::RULE,
    &endings::opponents_never_leave::RULE,
    &endings::preserved_ending::RULE,
    &endings::victory_counts_friends::RULE,
    &endings::victory_hides_defeat::RULE,
    &endings::victory_is_a_draw::RULE,
    &endings::victory_needs_stragglers::RULE,
    &repetition::fires_every_cycle::RULE,
    &repetition::repeats_every_cycle::RULE,
    &repetition::repeats_while_true::RULE,
    &repetition::runs_once_per_player::RULE,
    &repetition::stale_count::RULE,
    &ownership::first_owner_takes_it::RULE,
    &ownership::no_runner::RULE,
    &ownership::nobody_sees_it::RULE,
    &ownership::owned_twice::RULE,
    &ownership::owner_may_leave::RULE,
    &timing::competing_waits::RULE,
    &timing::countdown_not_started::RULE,
    &timing::created_while_paused::RULE,
    &timing::exact_time::RULE,
    &timing::hyper_blocks_waits::RULE,
    &timing::hyper_runs_out::RULE,
    &timing::hyper_speeds_up_counter::RULE,
    &timing::minutes_are_game_time::RULE,
    &timing::transmission_as_delay::RULE,
    &timing::wrong_time_unit::RULE,
    &logic::cannot_be_set::RULE,
    &logic::contradictory_conditions::RULE,
    &logic::counter_is_a_real_unit::RULE,
    &logic::deaths_never_counted::RULE,
    &logic::exact_count::RULE,
    &logic::group_is_summed::RULE,
    &logic::never_condition::RULE,
    &logic::never_fires::RULE,
    &logic::no_conditions::RULE,
    &logic::switch_never_set::RULE,
    &logic::tie_at_start::RULE,
    &logic::twin_conditions::RULE,
    &units::any_unit_misses_it::RULE,
    &units::bring_as_death::RULE,
    &units::burning_building::RULE,
    &units::create_count_zero::RULE,
    &units::create_for_absent_player::RULE,
    &units::created_without_support::RULE,
    &units::empty_bunker::RULE,
    &units::give_to_group::RULE,
    &units::idle_wave::RULE,
    &units::loose_add_on::RULE,
    &units::never_in_a_location::RULE,
    &units::one_form_only::RULE,
    &units::refinery_on_geyser::RULE,
    &units::resource_amount_wraps::RULE,
    &units::stacked_buildings::RULE,
    &units::stacked_units::RULE,
    &units::uncreatable_unit::RULE,
    &units::unpowered_building::RULE,
    &units::wipes_the_map::RULE,
    &units::zero_hit_points::RULE,
    &locations::anywhere_moved::RULE,
    &locations::inverted_location::RULE,
    &locations::missing_location::RULE,
    &locations::useless_location::RULE,
    &alliances::ally_is_hostile::RULE,
    &alliances::computers_never_fight::RULE,
    &alliances::force_fights_itself::RULE,
    &alliances::one_way_alliance::RULE,
    &scripts::script_needs_computer::RULE,
    &scripts::script_needs_expansion::RULE,
    &scripts::script_needs_location::RULE,
    &scripts::several_main_towns::RULE,
    &scripts::town_replaces_target::RULE,
    &scripts::town_started_twice::RULE,
    &scripts::town_without_base::RULE,
    &scripts::unknown_script::RULE,
    &presentation::empty_transmission::RULE,
    &presentation::hidden_without_subtitles::RULE,
    &presentation::messages_at_once::RULE,
    &presentation::missing_sound::RULE,
    &presentation::no_objectives::RULE,
    &presentation::no_portrait::RULE,
    &presentation::ogg_in_classic::RULE,
    &presentation::transmission_marks_stranger::RULE,
    &briefing::bad_portrait_slot::RULE,
    &briefing::briefing_never_plays::RULE,
    &briefing::faceless_speech::RULE,
    &briefing::text_flashes_past::RULE,
    &chaining::next_scenario_missing::RULE,
    &chaining::next_scenario_name::RULE,
    &chaining::next_scenario_without_victory::RULE,
    &setup::no_computer::RULE,
    &setup::no_human::RULE,
    &setup::no_start_location::RULE,
    &setup::random_start::RULE,
    &setup::runtime_slot_type::RULE,
    &setup::start_beyond_player_8::RULE,
    &setup::start_without_minerals::RULE,
    &setup::units_of_absent_player::RULE,
    &setup::unsafe_placed_unit::RULE,
    &setup::user_select_drops_units::RULE,
    &terrain::goal_out_of_reach::RULE,
    &terrain::no_room_to_create::RULE,
    &terrain::unsuitable_ground::RULE,
    &terrain::wave_without_route::RULE,
    &limits::costly_condition_first::RULE,
    &limits::large_audio::RULE,
    &limits::name_cut_short::RULE,
    &limits::sound_name::RULE,
    &limits::string_table_nearly_full::RULE,
    &limits::too_many_units::RULE,
    &format::bad_property_slot::RULE,
    &format::extension_mismatch::RULE,
    &format::hidden_entries::RULE,
    &format::memory_writes::RULE,
    &format::missing_string::RULE,
    &format::one_language_only::RULE,
    &format::unknown_entry::RULE,
    &format::unknown_rule_name::RULE,
    &format::unloadable_map::RULE,
];
