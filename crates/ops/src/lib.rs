#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod archive;
mod arguments;
mod call;
mod campaigns;
mod config;
mod context;
mod drafts;
mod error;
mod folder;
mod land;
mod maps;
mod meaning;
mod output;
mod overview;
mod paging;
mod prompts;
mod reference;
mod reply;
mod resources;
pub mod results;
mod schema;
mod script_file;
mod tool;
mod tools;
mod trigedit;
mod warnings;
mod workspace;

pub use arguments::MAX_ARGUMENT_DEPTH;
pub use arguments::MAX_LIST_ITEMS;
pub use campaigns::{CAMPAIGN_FILE, CampaignJob, CampaignResult, MAX_VERSIONS, STARTER_CAMPAIGN, VoiceCommand};
pub use config::Config;
pub use context::{Context, Progress};
pub use drafts::{MAX_DRAFT_GROWTH, MAX_DRAFTS};
pub use error::{Error, ErrorKind, Result};
pub use folder::{
    DecodedText, MAX_BACKUPS, MAX_FILE_BYTES, MAX_TEXT_FILE_BYTES, decode_text, read_file, read_text, write_file,
};
pub use land::{MAX_PLACEMENT_EDITS, MAX_PREVIEW_SIZE, MAX_PROBES, MAX_ROUTES};
pub use maps::{MAX_LOADED_BYTES, MAX_LOADED_MAPS, MAX_UNDO_BYTES, MAX_UNDO_STEPS};
pub use meaning::{SECTIONS, diff, dump};
pub use output::Output;
pub use overview::overview;
pub use paging::{MAX_PAGE_BYTES, PAGE_BYTES};
pub use prompts::{Prompt, PromptArgument};
pub use reply::{Answer, CallWarning, Reply, Warning};
pub use resources::{Contents, Resource};
pub use script_file::playtest_script;
pub use star_edit_chk::dialect;
pub use star_edit_chk::text::CodePage;
pub use star_edit_map::Target;
pub use star_edit_triggers::trigedit::MapEditor;
pub use tool::{Annotations, Tool};
pub use tools::edit_campaign::MAX_CAMPAIGN_EDITS;
pub use tools::edit_terrain::MAX_TERRAIN_EDITS;
pub use tools::edit_triggers::MAX_TRIGGER_EDITS;
pub use tools::set_settings::MAX_SETTINGS_ENTRIES;
pub use tools::tools;
pub use trigedit::{ExportOptions, Import, MAX_EXPORT_BYTES};
pub use workspace::{INSTRUCTIONS, Workspace};

/// What nearly every tool's file needs.
mod prelude {
    pub(crate) use schemars::JsonSchema;
    pub(crate) use serde::{Deserialize, Serialize};
    pub(crate) use serde_json::{Value, json};

    pub(crate) use crate::arguments::{Name, OneOrMany};
    pub(crate) use crate::call::{Call, Edit, OpenMap};
    pub(crate) use crate::error::{At, Error, ErrorKind, Result};
    pub(crate) use crate::output::Output;
    pub(crate) use crate::paging::{PagePosition, Paging};
    pub(crate) use crate::reply::{Reply, Warning};
    pub(crate) use crate::tool::{Effect, Tool};
}
