//! The registry. A tool is one file here, with a request type and a function, and one row below.

use std::sync::LazyLock;

use crate::Tool;

mod add_trigger;
mod apply_mission;
mod build_campaign;
mod clear_triggers;
mod combat;
mod create_location;
mod describe_map;
mod diff_maps;
pub(crate) mod edit_campaign;
mod edit_locations;
pub(crate) mod edit_terrain;
pub(crate) mod edit_triggers;
mod edit_units;
mod embed_wav;
mod get_settings;
pub(crate) mod lint_map;
mod list_locations;
mod list_maps;
mod list_templates;
mod list_triggers;
mod list_units;
mod new_from_template;
pub(crate) mod playtest;
mod preview_map;
mod probe_terrain;
mod read_campaign;
mod reference;
mod remove_trigger;
mod remove_wav;
mod rename_location;
mod reset_map;
mod save_map;
mod set_briefing;
mod set_player_setup;
pub(crate) mod set_settings;
mod settings;
pub(crate) mod shown;
pub(crate) mod simulate_battle;
mod undo;

/// Every tool, in the order in which clients list them.
pub fn tools() -> &'static [Tool] {
    static TOOLS: LazyLock<Vec<Tool>> = LazyLock::new(rows);
    &TOOLS
}

fn rows() -> Vec<Tool> {
    vec![
        list_maps::tool(),
        describe_map::tool(),
        list_locations::tool(),
        list_triggers::tool(),
        list_templates::tool(),
        new_from_template::tool(),
        create_location::tool(),
        rename_location::tool(),
        set_player_setup::tool(),
        add_trigger::tool(),
        remove_trigger::tool(),
        clear_triggers::tool(),
        embed_wav::tool(),
        save_map::tool(),
        reset_map::tool(),
        reference::tool(),
        edit_triggers::tool(),
        edit_locations::tool(),
        set_briefing::tool(),
        list_units::tool(),
        edit_units::tool(),
        get_settings::tool(),
        set_settings::tool(),
        remove_wav::tool(),
        undo::tool(),
        diff_maps::tool(),
        edit_terrain::tool(),
        preview_map::tool(),
        probe_terrain::tool(),
        lint_map::tool(),
        playtest::tool(),
        apply_mission::tool(),
        build_campaign::tool(),
        simulate_battle::tool(),
        read_campaign::tool(),
        edit_campaign::tool(),
    ]
}
