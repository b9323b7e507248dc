//! The tools, tested through the public API.

mod drafts;
mod folder;
mod manual;
mod registry;
mod saving;
mod sharing;
mod describe;
mod settings;
mod sounds;
mod support;
