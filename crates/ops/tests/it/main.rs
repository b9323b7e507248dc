//! The tools, tested through the public API.

mod campaigns;
mod add_trigger;
mod describe;
mod diff;
mod drafts;
mod edit_triggers;
mod folder;
mod lint;
mod locations;
mod manual;
mod reference;
mod model;
mod registry;
mod saving;
mod settings;
mod sharing;
mod sounds;
mod support;
mod terrain;
mod units;
