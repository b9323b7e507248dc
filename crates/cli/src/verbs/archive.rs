use std::ffi::OsString;
use std::path::PathBuf;

use serde_json::Value;
use star_edit_ops::archive::{self, PackOptions};

use crate::context::Context;
use crate::status::{Result, Status};
use crate::text::{self, Text};

const EXAMPLES: &str = "\
Examples:
  star-edit archive list mission01.scx
  star-edit archive cat mission01.scx staredit/scenario.chk > scenario.chk
  star-edit archive unpack mission01.scx parts
  star-edit archive pack parts new.scx --base mission01.scx";

/// List, read, unpack and pack the members of a map or any other MPQ version 1 archive
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Archive {
    #[command(subcommand)]
    action: Action,
}

#[derive(Debug, clap::Subcommand)]
enum Action {
    /// List the members, those without a known name too
    #[command(after_help = EXAMPLES)]
    List(Source),
    /// Write one member to standard output
    #[command(after_help = EXAMPLES)]
    Cat {
        /// The archive
        archive: PathBuf,
        /// Its name, with either slash, or #7 for the member in slot 7
        member: OsString,
    },
    /// Write every member to a file. What a file name cannot hold becomes %XX; members without a name go to (other)
    #[command(after_help = EXAMPLES)]
    Unpack {
        #[command(flatten)]
        source: Source,
        /// A new or empty folder
        folder: PathBuf,
    },
    /// Make an archive of the files in a folder
    #[command(after_help = EXAMPLES)]
    Pack {
        /// The folder, laid out as `unpack` leaves it
        folder: PathBuf,
        /// The archive to write
        archive: PathBuf,
        /// Also keep this archive's members, those without a name too
        #[arg(long, value_name = "ARCHIVE")]
        base: Option<PathBuf>,
        /// Take longer for a few percent less
        #[arg(long)]
        smallest: bool,
        /// Replace the archive if it exists
        #[arg(long)]
        overwrite: bool,
    },
}

#[derive(Debug, clap::Args)]
struct Source {
    /// The archive
    archive: PathBuf,
    /// A text file of names to try on members that the archive does not list, one a line
    #[arg(long, value_name = "FILE")]
    names: Option<PathBuf>,
}

impl Source {
    fn names(&self, context: &Context) -> Result<String> {
        self.names.as_ref().map_or(Ok(String::new()), |file| context.read_text(file))
    }
}

impl Archive {
    pub(crate) fn run(self, context: &Context) -> Result {
        let mut text = Text::new();
        let result = match self.action {
            Action::Cat { archive, member } => {
                context.out.bytes(&archive::read(&archive, member.as_encoded_bytes())?);
                return Ok(Status::Fine);
            }
            Action::List(source) => {
                let listing = archive::list(&source.archive, &source.names(context)?)?;
                text.styled(text::HEADING, "   slot       size     stored  name").line("");
                items(&listing["members"]).iter().for_each(|member| _ = text.line(member_line(member)));
                listing
            }
            Action::Unpack { source, folder } => {
                context.check_may_write()?;
                let report = archive::unpack(&source.archive, &folder, &source.names(context)?)?;
                words(&Value::from_iter(items(&report["files"]).iter().map(|file| file["file"].clone())))
                    .for_each(|file| _ = text.line(folder.join(file).display()));
                report
            }
            Action::Pack { folder, archive, base, smallest, overwrite } => {
                context.check_may_write()?;
                let mut options = PackOptions::default();
                (options.base, options.smallest, options.overwrite) = (base, smallest, overwrite);
                let report = archive::pack(&folder, &archive, &options)?;
                text.line(format_args!("{}: {} bytes", archive.display(), report["size"]));
                report
            }
        };
        for (key, label, style) in
            [("protection", "protection", text::NOTE), ("notes", "note", text::NOTE), ("failed", "error", text::ERROR)]
        {
            words(&result[key]).for_each(|message| _ = text.styled(style, label).add(": ").line(message));
        }
        if context.json {
            context.out.json(&result)
        } else {
            context.out.print(&text)
        }
        Ok(Status::found_if(!items(&result["failed"]).is_empty()))
    }
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn words(list: &Value) -> impl Iterator<Item = &str> {
    items(list).iter().filter_map(Value::as_str)
}

fn member_line(member: &Value) -> String {
    let [slot, size, stored_size, locale] =
        ["slot", "size", "stored_size", "locale"].map(|key| member[key].as_u64().unwrap_or(0));
    let mut remarks: Vec<String> =
        words(&member["flags"]).filter(|&flag| flag != "compressed").map(str::to_owned).collect();
    remarks.extend((locale != 0).then(|| format!("language {locale:#06x}")));
    remarks.extend((member["shadowed"] == true).then(|| "shadowed".to_owned()));
    let remarks = if remarks.is_empty() { String::new() } else { format!("  [{}]", remarks.join(", ")) };
    format!("{slot:7} {size:10} {stored_size:10}  {}{remarks}", member["name"].as_str().unwrap_or("(unnamed)"))
}
