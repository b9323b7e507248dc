//! The tools, tested through the public API.

mod describe;
mod drafts;
mod folder;
mod lint;
mod manual;
mod reference;
mod registry;
mod saving;
mod settings;
mod sharing;
mod sounds;
mod support;
