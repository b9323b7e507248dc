use star_edit_chk::Version;
use star_edit_chk::text::unescape;
use star_edit_triggers::resolve;

use super::settings::{availability, costs, players, switches, units};
use crate::Target;
use crate::prelude::*;

pub(super) fn tool() -> Tool {
    let description = "Changes the title, forces (teams), colours, the statistics and costs of whole unit types, what \
                       may be built, and which ground starts explored. What is left out stays. 24 frames are about a \
                       second.";
    Tool::new("sc_set_settings", "Change settings", Effect::Sets, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    map: String,
    title: Option<String>,
    description: Option<String>,
    /// 205 upgrades to Brood War
    version: Option<Name>,
    /// remastered or classic (1.16.1)
    target: Option<String>,
    forces: Option<Vec<players::ForceEntry>>,
    colors: Option<Vec<players::ColorEntry>>,
    switch_names: Option<Vec<switches::SwitchEntry>>,
    units: Option<Vec<units::UnitEntry>>,
    upgrades: Option<Vec<costs::UpgradeEntry>>,
    techs: Option<Vec<costs::TechEntry>>,
    /// What may be built or researched
    availability: Option<Vec<availability::AvailabilityEntry>>,
    fog: Option<Vec<players::FogEntry>>,
}

/// The most entries in one list of `sc_set_settings`. Each rewrites a table of some kilobytes.
pub const MAX_SETTINGS_ENTRIES: usize = 2048;

fn apply_each<T>(
    edit: &mut Edit,
    field: &str,
    entries: &Option<Vec<T>>,
    apply: fn(&mut Edit, &T) -> Result<()>,
) -> Result<()> {
    let entries = entries.as_deref().unwrap_or_default();
    if entries.len() > MAX_SETTINGS_ENTRIES {
        let message = format!("{} entries are over the limit of {MAX_SETTINGS_ENTRIES}", entries.len());
        return Err(Error::new(ErrorKind::LimitExceeded, message).at(field));
    }
    entries.iter().enumerate().try_for_each(|(index, entry)| apply(edit, entry).at(format_args!("{field}[{index}]")))
}

fn run(call: &Call, request: Request) -> Result<Reply<Value>> {
    let target = request.target.as_deref().map(str::parse::<Target>).transpose().at("target")?;
    let version = request.version.as_deref().map(resolve::named::<Version>).transpose().at("version")?;
    call.edit(&request.map, None, |edit| {
        // These two decide how the rest is stored.
        target.map(|target| edit.set_target(target)).transpose().at("target")?;
        version.map(|version| edit.set_version(version)).transpose().at("version")?;
        request.title.as_ref().map(|title| edit.set_title(&unescape(title))).transpose().at("title")?;
        request.description.as_ref().map(|text| edit.set_description(&unescape(text))).transpose().at("description")?;
        apply_each(edit, "forces", &request.forces, players::apply_force)?;
        apply_each(edit, "colors", &request.colors, players::apply_color)?;
        apply_each(edit, "switch_names", &request.switch_names, switches::apply)?;
        apply_each(edit, "units", &request.units, units::apply)?;
        apply_each(edit, "upgrades", &request.upgrades, costs::apply_upgrade)?;
        apply_each(edit, "techs", &request.techs, costs::apply_tech)?;
        apply_each(edit, "availability", &request.availability, availability::apply)?;
        apply_each(edit, "fog", &request.fog, players::apply_fog)?;
        Ok(json!({"ok": true, "version": edit.scenario().version().0, "target": edit.target().to_string()}))
    })
}
