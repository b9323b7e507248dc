//! Documents that a client can fetch by address, and completions for addresses and prompts.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC};
use star_edit_chk::TriggerList;
use star_edit_chk::dialect::abridge;

use crate::campaigns::{KeptCampaign, REPORT_FILE};
use crate::folder::names;
use crate::{Error, Result, Workspace, reference};

/// A document, or with `{blanks}` in its address a family of them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resource {
    /// Its address.
    pub uri: String,
    /// A short name.
    pub name: String,
    /// What it holds.
    pub description: String,
    /// Its media type.
    pub mime_type: &'static str,
}

/// What a [`Resource`] holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    /// A text.
    Text {
        /// Its media type.
        mime_type: &'static str,
        /// The text.
        text: String,
    },
    /// A file.
    Bytes {
        /// Its media type.
        mime_type: &'static str,
        /// The file's bytes.
        bytes: Vec<u8>,
    },
}

const NOT_IN_ADDRESS: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const SCHEME: &str = "star-edit://";
const MAP_TYPE: &str = "application/octet-stream";
const REPORT_TYPE: &str = "text/html";
const BUNDLE_TYPE: &str = "application/zip";
const TEXT_TYPE: &str = "text/plain";
const PAGE_TYPE: &str = "text/markdown";

/// The first part of an address, its blank, its media type, and what is there.
const FAMILIES: [(&str, &str, &str, &str); 6] = [
    ("maps", "map", MAP_TYPE, "A map's file as it was last saved"),
    ("triggers", "map", TEXT_TYPE, "A map's triggers as TrigEdit text, unsaved edits included"),
    ("briefings", "map", TEXT_TYPE, "A map's briefing as TrigEdit text, unsaved edits included"),
    ("reference", "topic", PAGE_TYPE, "A page of the reference"),
    ("reports", "report", REPORT_TYPE, "The report of a campaign's build, which gives the story away"),
    ("bundles", "bundle", BUNDLE_TYPE, "A campaign's zip for players"),
];

pub(crate) fn address(family: &str, name: &str) -> String {
    format!("{SCHEME}{family}/{}", percent_encoding::utf8_percent_encode(name, NOT_IN_ADDRESS))
}

fn is_map(name: &str) -> bool {
    names::map_extension(name).is_some()
}

fn is_report(name: &str) -> bool {
    names::last_component(name) == REPORT_FILE
}

/// A zip that somebody else put into the folder is not ours to hand out.
fn is_bundle(name: &str) -> bool {
    let parts: Vec<&str> = name.split('/').collect();
    match parts[..] {
        [file] => file == "campaign.zip",
        [.., file] => file == format!("{}.zip", parts[..parts.len() - 1].join("-")),
        [] => false,
    }
}

impl Workspace {
    /// The reference pages, the reports and bundles of campaigns, and the saved maps.
    pub fn resources(&self) -> Vec<Resource> {
        let resource = |family: &str, name: &str, description: &str, mime_type| Resource {
            uri: address(family, name),
            name: name.to_owned(),
            description: description.to_owned(),
            mime_type,
        };
        let pages = reference::topics().iter().map(|topic| resource("reference", topic.name, &topic.about, PAGE_TYPE));
        let mut resources: Vec<_> = pages.collect();
        for name in self.file_names(is_report) {
            resources.push(resource("reports", &name, "A campaign's report", REPORT_TYPE));
        }
        for name in self.file_names(is_bundle) {
            resources.push(resource("bundles", &name, "A campaign's zip for players", BUNDLE_TYPE));
        }
        for name in self.file_names(is_map) {
            resources.push(resource("maps", &name, "A saved map", MAP_TYPE));
        }
        resources
    }

    /// The families of resources, each with a URI template as its address.
    pub fn resource_templates(&self) -> Vec<Resource> {
        let template = |(family, blank, mime_type, description): (&str, &str, _, &str)| Resource {
            uri: format!("{SCHEME}{family}/{{{blank}}}"),
            name: family.to_owned(),
            description: description.to_owned(),
            mime_type,
        };
        FAMILIES.map(template).into()
    }

    /// Fetches a resource.
    ///
    /// # Errors
    /// [`ErrorKind::NotFound`](crate::ErrorKind) if there is none at `uri`.
    pub fn read_resource(&self, uri: &str) -> Result<Contents> {
        let (family, name) = uri.strip_prefix(SCHEME).and_then(|rest| rest.split_once('/')).unwrap_or_default();
        let name = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
        match family {
            "reports" if is_report(&name) => {
                Ok(Contents::Text { mime_type: REPORT_TYPE, text: self.files.find(&name)?.read_text()? })
            }
            "bundles" if is_bundle(&name) => {
                Ok(Contents::Bytes { mime_type: BUNDLE_TYPE, bytes: self.files.read(&name)? })
            }
            "maps" if is_map(&name) => Ok(Contents::Bytes { mime_type: MAP_TYPE, bytes: self.files.read(&name)? }),
            "triggers" | "briefings" => {
                Ok(Contents::Text { mime_type: TEXT_TYPE, text: self.trigger_text(&name, family == "briefings")? })
            }
            "reference" => Ok(Contents::Text { mime_type: PAGE_TYPE, text: reference::topic(&name)?.markdown() }),
            _ => {
                let known: Vec<_> = self.resource_templates().into_iter().map(|template| template.uri).collect();
                Err(Error::not_found(format!(
                    "there is no resource at {:?}; use {}",
                    abridge(uri, 200),
                    known.join(", ")
                )))
            }
        }
    }

    fn trigger_text(&self, map: &str, briefing: bool) -> Result<String> {
        let list = if briefing { TriggerList::Briefing } else { TriggerList::Triggers };
        crate::trigedit::numbered_text(&*self.map(map)?, list)
    }

    /// The `wanted` files of the maps folder, then those of its campaigns.
    fn file_names(&self, wanted: fn(&str) -> bool) -> Vec<String> {
        let Ok(maps) = self.files.maps() else { return Vec::new() };
        let mut names: Vec<String> = maps.files(wanted).iter().map(|entry| entry.label().to_owned()).collect();
        for campaign in KeptCampaign::names(self).iter().filter_map(|name| KeptCampaign::named(self, name).ok()) {
            names.extend(campaign.files(|_| true).into_iter().filter(|name| wanted(name)));
        }
        names
    }

    /// All values that fit what was `typed` for an argument of a prompt or resource template, the best first.
    ///
    /// `owner` is the prompt's name or the template's address.
    pub fn complete(&self, owner: &str, argument: &str, typed: &str) -> Vec<String> {
        let prompt = self.prompts().iter().find(|prompt| prompt.name == owner);
        let blank = prompt.and_then(|prompt| prompt.arguments.iter().find(|blank| blank.name == argument));
        let mut values = match (argument, blank) {
            ("map", _) => self.file_names(is_map),
            ("report", None) => self.file_names(is_report),
            ("bundle", None) => self.file_names(is_bundle),
            (_, Some(blank)) => (blank.choices)(),
            ("topic", None) if owner.starts_with(SCHEME) => {
                reference::topics().iter().map(|topic| topic.name.to_owned()).collect()
            }
            _ => Vec::new(),
        };
        let typed = typed.to_lowercase();
        values.retain(|value| value.to_lowercase().contains(&typed));
        values.sort_by_key(|value| !value.to_lowercase().starts_with(&typed));
        values
    }
}
