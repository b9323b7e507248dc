//! A workspace in a temporary folder, and short ways to call it.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};
use star_edit_chk::{Scenario, Tileset};
use star_edit_map::{Map, SaveOptions};
use star_edit_ops::{Config, Context, Error, Output, Workspace, tools};
use tempfile::TempDir;

/// The map that calls name unless they name another.
pub(crate) const MAP: &str = "base.scx";

pub(crate) struct Session {
    pub(crate) workspace: Workspace,
    pub(crate) folder: TempDir,
}

/// The file of a blank Jungle map.
pub(crate) fn blank_map(width: u16, height: u16) -> Vec<u8> {
    Map::blank(Tileset::JUNGLE, width, height).unwrap().to_bytes(&SaveOptions::default()).unwrap().bytes
}

impl Session {
    /// No files.
    pub(crate) fn empty() -> Self {
        let folder = TempDir::new().unwrap();
        Self { workspace: Workspace::new(Config::new(folder.path())), folder }
    }

    /// [`MAP`] is blank Jungle of 64 x 64 tiles, with a human Player 1 and a computer Player 2.
    pub(crate) fn blank() -> Self {
        Self::with_file(&blank_map(64, 64))
    }

    /// [`MAP`] is this archive or bare scenario.
    pub(crate) fn with_file(bytes: &[u8]) -> Self {
        let session = Self::empty();
        session.write(MAP, bytes);
        session
    }

    /// [`MAP`] is the blank map after `change`, which may do what no tool would.
    pub(crate) fn with_scenario(change: impl FnOnce(&mut Scenario<'static>)) -> Self {
        let mut scenario = Scenario::blank(Tileset::JUNGLE, 64, 64).unwrap();
        change(&mut scenario);
        Self::with_file(&scenario.to_bytes())
    }

    /// A new workspace on the same folder, as after a restart.
    pub(crate) fn restart(self) -> Self {
        self.restart_with(|config| config)
    }

    pub(crate) fn restart_with(self, configure: impl FnOnce(Config) -> Config) -> Self {
        drop(self.workspace);
        Self { workspace: Workspace::new(configure(Config::new(self.folder.path()))), folder: self.folder }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Calls a tool, with [`MAP`] as its `map` if it needs one and has none.
    pub(crate) fn call(&self, tool: &str, arguments: Value) -> Result<Output, Error> {
        self.workspace.call(tool, with_map(tool, arguments), &Context::new())
    }

    /// The result of a call that must succeed.
    #[track_caller]
    pub(crate) fn ok(&self, tool: &str, arguments: Value) -> Value {
        match self.call(tool, arguments.clone()) {
            Ok(Output::Json(result)) => result,
            Ok(Output::Image { caption, .. }) => json!({"caption": caption}),
            Err(error) => panic!("{tool} {arguments} was refused: {error}"),
        }
    }

    /// The message of a call that must be refused and leave its map as it was.
    #[track_caller]
    pub(crate) fn refused(&self, tool: &str, arguments: Value) -> String {
        let name = arguments["map"].as_str().unwrap_or(MAP);
        let contents = || self.workspace.map(name).ok().map(|map| map.patch_since_opened());
        let before = contents();
        let Err(error) = self.call(tool, arguments.clone()) else { panic!("{tool} {arguments} was accepted") };
        assert_ne!(error.kind(), star_edit_ops::ErrorKind::Internal, "{error}");
        assert!(before == contents(), "{tool} {arguments} was refused but changed the map");
        error.to_string()
    }

    /// The working copy of [`MAP`].
    pub(crate) fn map(&self) -> Map {
        Map::clone(&self.workspace.map(MAP).unwrap())
    }

    /// The scenario of the working copy of [`MAP`].
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.map().scenario().to_bytes().into_owned()
    }

    /// Saves [`MAP`] as `saved.scx` and opens that file.
    #[track_caller]
    pub(crate) fn saved(&self) -> Map {
        self.ok("sc_save_map", json!({"output_name": "saved.scx", "overwrite": true}));
        Map::open(self.read("saved.scx")).unwrap()
    }
}

fn with_map(tool: &str, mut arguments: Value) -> Value {
    let schema = tools().iter().find(|known| known.name() == tool).map(|tool| tool.input_schema());
    if schema.is_some_and(|schema| schema["properties"].get("map").is_some()) && arguments.get("map").is_none() {
        arguments["map"] = MAP.into();
    }
    arguments
}

/// The keys of a result, in order.
pub(crate) fn keys(result: &Value) -> Vec<&str> {
    result.as_object().unwrap().keys().map(String::as_str).collect()
}

/// Edits that a test can tell apart afterwards: triggers, each marked with a number.
pub(crate) trait Marks {
    fn mark(&self, map: &str, mark: u32) -> Value;
    fn marks(&self, map: &str) -> Vec<u32>;
}

impl Marks for Workspace {
    #[track_caller]
    fn mark(&self, map: &str, mark: u32) -> Value {
        self.call("sc_add_trigger", marked(map, mark), &Context::new()).unwrap().json().unwrap().clone()
    }

    #[track_caller]
    fn marks(&self, map: &str) -> Vec<u32> {
        marks_in(&self.map(map).unwrap())
    }
}

/// The arguments of `sc_add_trigger` for a marked trigger.
pub(crate) fn marked(map: &str, mark: u32) -> Value {
    let conditions = json!([{"type": "elapsed_time", "seconds": mark}]);
    json!({"map": map, "players": ["P1"], "conditions": conditions, "actions": [{"type": "victory"}], "preserve": false})
}

pub(crate) fn marks_in(map: &Map) -> Vec<u32> {
    map.scenario().triggers().iter().map(|trigger| trigger.conditions[0].amount.get()).collect()
}

/// The names in a folder, sorted. A missing folder has none.
pub(crate) fn names_in(folder: impl AsRef<std::path::Path>) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}
