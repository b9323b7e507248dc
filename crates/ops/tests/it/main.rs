//! The tools, tested through the public API.

mod campaigns;
mod describe;
mod diff;
mod drafts;
mod folder;
mod lint;
mod locations;
mod manual;
mod reference;
mod registry;
mod saving;
mod settings;
mod sharing;
mod sounds;
mod support;
mod terrain;
mod units;
