//! The tools, tested through the public API.

mod add_trigger;
mod campaigns;
mod describe;
mod diff;
mod drafts;
mod edit_terrain;
mod edit_triggers;
mod folder;
mod kept_campaigns;
mod lint;
mod locations;
mod manual;
mod model;
mod ordinary_input;
mod playtest;
mod rebuild_mission;
mod reference;
mod registry;
mod saving;
mod settings;
mod sharing;
mod sounds;
mod support;
mod terrain;
mod units;
mod voices;
