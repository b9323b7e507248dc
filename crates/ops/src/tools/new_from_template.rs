use star_edit_campaign::land::{self, Defaults, Summary};
use star_edit_chk::Tileset;
use star_edit_map::{Map, SaveOptions};
use star_edit_triggers::resolve;

use super::save_map::replacement_note;
use super::shown::Size;
use crate::folder::{Entry, MAX_FILE_BYTES, names};
use crate::maps::open_map;
use crate::prelude::*;

const BLANK: &str = "blank";
const BLANK_SIDE: u16 = 128;

pub(super) fn tool() -> Tool {
    let description = "Makes a new map file in the maps folder, with start points for a human P1 and a computer P2: land \
                       generated from a layout or from your own regions and links, which become locations; or flat \
                       \"blank\" ground; or a copy of a template.";
    Tool::new("sc_new_from_template", "New map", Effect::Adds, description, run)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    /// highlands, river, canyon, islands, fortress, trail, arena, installation, blank, or from sc_list_templates
    template: Option<String>,
    /// The new file's name, such as base.scx
    output_name: String,
    #[serde(default)]
    overwrite: bool,
    /// Badlands, Space Platform, Installation, Ashworld, Jungle, Desert, Ice or Twilight
    tileset: Option<Name>,
    /// 64 to 256 tiles, default 96; blank: from 32, default 128
    width: Option<u16>,
    height: Option<u16>,
    /// Varies generated land
    seed: Option<u32>,
    /// Instead of a template: TOML with regions and links; see sc_reference topic land
    land: Option<String>,
}

#[derive(Serialize)]
struct Created {
    ok: bool,
    map: String,
    from_template: String,
    tileset: String,
    size: Size,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u32>,
    /// The regions and links of generated land.
    #[serde(skip_serializing_if = "Option::is_none")]
    places: Option<Vec<String>>,
    #[serde(rename = "hinweis")]
    hint: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    backup: Option<String>,
}

/// What the new map is made of.
enum Source<'a> {
    Blank,
    File(Entry),
    Layout(&'a str),
    Described(&'a str),
}

impl<'a> Source<'a> {
    /// A template's file wins over a layout of the same name.
    fn of(call: &Call, request: &'a Request) -> Result<Self> {
        let name = match (&request.land, &request.template) {
            (Some(land), _) => return Ok(Self::Described(land)),
            (None, Some(name)) => name.trim(),
            (None, None) => return Err(Error::invalid("give a layout such as \"highlands\", \"blank\", or land")),
        };
        if name.eq_ignore_ascii_case(BLANK) {
            return Ok(Self::Blank);
        }
        match call.files().templates().and_then(|folder| folder.find(name)) {
            Ok(entry) => Ok(Self::File(entry)),
            Err(_) if land::is_layout(name) => {
                let find = |extension| call.files().templates().ok()?.find(&format!("{name}.{extension}")).ok();
                Ok(["scx", "scm"].into_iter().find_map(find).map_or(Self::Layout(name), Self::File))
            }
            Err(error) => {
                let layouts = land::Layout::ALL.map(land::Layout::name).join(", ");
                let message = format!("{error}. The template \"{BLANK}\" needs no file, nor do the layouts: {layouts}");
                Err(Error::new(error.kind(), message))
            }
        }
    }

    fn label(&self) -> &str {
        match self {
            Self::Blank => BLANK,
            Self::File(entry) => entry.label(),
            Self::Layout(words) => words,
            Self::Described(_) => "land",
        }
    }

    /// Says which of the request's arguments mean nothing for this source.
    fn ignored(&self, request: &Request) -> Option<&'static str> {
        let has_details = request.tileset.is_some() || request.width.is_some() || request.height.is_some();
        let names_a_map = |name: &String| ![BLANK, "land", "auto"].contains(&name.trim());
        match self {
            Self::File(_) if has_details || request.seed.is_some() => Some(
                "tileset, width and height apply only to the template \"blank\" and to generated land, as does seed.",
            ),
            Self::Blank if request.seed.is_some() => Some("seed applies only to generated land."),
            Self::Described(_) if request.template.as_ref().is_some_and(names_a_map) => {
                Some("template was not used, since land describes the whole map.")
            }
            _ => None,
        }
    }
}

/// A map, its file's contents, and its land if that was generated.
struct Made {
    map: Map,
    bytes: Vec<u8>,
    land: Option<Summary>,
}

impl Made {
    fn new(map: Map, land: Option<Summary>) -> Result<Self> {
        let bytes = map.to_bytes(&SaveOptions::new())?.bytes;
        Ok(Self { map, bytes, land })
    }
}

fn run(call: &Call, request: Request) -> Result<Reply<Created>> {
    let source = Source::of(call, &request).at("template")?;
    let extension = names::map_extension(source.label()).unwrap_or("scx");
    let output = call.files().map_output(&request.output_name, extension).at("output_name")?;
    output.check_output(&request.output_name, request.overwrite).at("output_name")?;
    let made = match &source {
        Source::Blank => blank(&request)?,
        Source::File(template) => copy(template, &output).at("template")?,
        Source::Layout(words) => {
            let (map, summary) = land::from_layout(words, &defaults(call, &request)?).map_err(|error| {
                let fault = &error.diagnostics()[0];
                let help = fault.help.as_ref().map(|help| format!("; {help}")).unwrap_or_default();
                Error::invalid(format!("{}{help}", fault.message))
            })?;
            Made::new(map, Some(summary))?
        }
        Source::Described(text) => {
            let (map, summary) = land::from_toml(text, &defaults(call, &request)?).map_err(Error::invalid)?;
            Made::new(map, Some(summary))?
        }
    };

    let written = call.lock_map(&output, |copy| {
        let written = call.files().write(&output, &made.bytes, request.overwrite).at("output_name")?;
        copy.forget(&output, call.workspace);
        Ok(written)
    })?;
    let mut reply = Reply::new(Created {
        ok: true,
        map: output.label().to_owned(),
        from_template: source.label().to_owned(),
        tileset: made.map.scenario().tileset().to_string(),
        size: Size::of(made.map.scenario()),
        seed: made.land.as_ref().map(|land| land.seed),
        places: made.land.map(|land| land.places),
        hint: "Pass this name as map. sc_describe_map and sc_preview_map show what is on it.",
        backup: written.backup_path(),
    });
    reply.add_notes(source.ignored(&request).map(str::to_owned));
    reply.add_notes(output.renaming_note(&request.output_name));
    reply.add_notes(replacement_note(&output, &written, false));
    Ok(reply)
}

fn copy(template: &Entry, output: &Entry) -> Result<Made> {
    if template.is_same_file(output) {
        return Err(Error::invalid("the template and the new map are one file; choose another output_name"));
    }
    let bytes = template.read(MAX_FILE_BYTES)?;
    let map = open_map(template, bytes.clone())?;
    // The game opens only archives.
    if names::has_extension(template.label(), "chk") {
        Made::new(map, None)
    } else {
        Ok(Made { map, bytes, land: None })
    }
}

fn blank(request: &Request) -> Result<Made> {
    let (width, height) = request.size().unwrap_or((BLANK_SIDE, BLANK_SIDE));
    Made::new(Map::blank(request.tileset()?.unwrap_or(Tileset::JUNGLE), width, height)?, None)
}

fn defaults(call: &Call, request: &Request) -> Result<Defaults> {
    let mut defaults = Defaults::default();
    defaults.tileset = request.tileset()?;
    defaults.size = request.size();
    defaults.seed = request.seed.unwrap_or(defaults.seed);
    defaults.target = call.workspace.config.target;
    Ok(defaults)
}

impl Request {
    fn tileset(&self) -> Result<Option<Tileset>> {
        self.tileset.as_deref().map(resolve::named).transpose().at("tileset")
    }

    /// One side alone makes a square.
    fn size(&self) -> Option<(u16, u16)> {
        let width = self.width.or(self.height)?;
        Some((width, self.height.unwrap_or(width)))
    }
}
