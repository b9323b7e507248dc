use star_edit_chk::text::{CodePage, unescape};
use star_edit_chk::{Version, dialect};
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
    #[schemars(extend("x-keep-empty" = true))]
    title: Option<String>,
    #[schemars(extend("x-keep-empty" = true))]
    description: Option<String>,
    /// 205 upgrades to Brood War
    version: Option<Name>,
    /// remastered or classic (1.16.1)
    target: Option<String>,
    /// How text that is not UTF-8 is read: cp1250, Korean, ... or auto
    code_page: Option<Name>,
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

#[derive(Serialize)]
struct Changed {
    ok: bool,
    version: u16,
    target: String,
}

fn run(call: &Call, request: Request) -> Result<Reply<Changed>> {
    let target =
        request.target.as_deref().map(str::parse::<Target>).transpose().map_err(Error::invalid).at("target")?;
    let version = request.version.as_deref().map(resolve::named::<Version>).transpose().at("version")?;
    call.edit(&request.map, None, |edit| {
        // These three decide how the rest is stored.
        if let Some(name) = &request.code_page {
            edit.set_code_page(code_page(name).at("code_page")?);
        }
        if let Some(target) = target {
            edit.set_target(target).at("target")?;
        }
        if let Some(version) = version {
            edit.set_version(version).at("version")?;
        }
        if let Some(title) = &request.title {
            if title.is_empty() && !edit.scenario().title().is_empty() {
                edit.note("The title was cleared. To keep it, leave title out; sc_undo brings it back.");
            }
            edit.set_title(&unescape(title)).at("title")?;
        }
        if let Some(description) = &request.description {
            edit.set_description(&unescape(description)).at("description")?;
        }
        apply_each(edit, "forces", &request.forces, players::apply_force)?;
        apply_each(edit, "colors", &request.colors, players::apply_color)?;
        apply_each(edit, "switch_names", &request.switch_names, switches::apply)?;
        apply_each(edit, "units", &request.units, units::apply)?;
        apply_each(edit, "upgrades", &request.upgrades, costs::apply_upgrade)?;
        apply_each(edit, "techs", &request.techs, costs::apply_tech)?;
        apply_each(edit, "availability", &request.availability, availability::apply)?;
        apply_each(edit, "fog", &request.fog, players::apply_fog)?;
        Ok(Changed { ok: true, version: edit.scenario().version().0, target: edit.target().to_string() })
    })
}

/// `None` has it guessed again.
fn code_page(name: &str) -> Result<Option<CodePage>> {
    if dialect::same_name(name, "auto") { Ok(None) } else { name.parse().map(Some).map_err(Error::invalid) }
}
