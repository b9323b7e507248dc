use std::ffi::OsString;
use std::path::PathBuf;

use serde_json::json;
use star_edit_ops::archive::{self, ListedMember, Listing, PackOptions, Packed, Unpacked};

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
        let mut status = Status::Fine;
        let result = match self.action {
            Action::Cat { archive, member } => {
                context.out.bytes(&archive::read(&archive, member.as_encoded_bytes())?);
                return Ok(Status::Fine);
            }
            Action::List(source) => {
                let listing = Listing::read(&source.archive, &source.names(context)?)?;
                text.styled(text::HEADING, "   slot       size     stored  name").line("");
                for member in &listing.members {
                    text.line(member_line(member));
                }
                for trick in &listing.protection {
                    text.styled(text::NOTE, "protection").add(": ").line(trick);
                }
                json!(listing)
            }
            Action::Unpack { source, folder } => {
                context.check_may_write()?;
                let unpacked = Unpacked::write(&source.archive, &folder, &source.names(context)?)?;
                for file in &unpacked.files {
                    text.line(folder.join(&file.file).display());
                }
                text.remarks(&unpacked.notes, &[]);
                for failure in &unpacked.failed {
                    text.styled(text::ERROR, "error").add(": ").line(failure);
                }
                status = Status::found_if(!unpacked.failed.is_empty());
                json!(unpacked)
            }
            Action::Pack { folder, archive, base, smallest, overwrite } => {
                context.check_may_write()?;
                let mut options = PackOptions::default();
                options.base = base;
                options.smallest = smallest;
                options.overwrite = overwrite;
                let packed = Packed::write(&folder, &archive, &options)?;
                text.line(format_args!("{}: {} bytes", archive.display(), packed.size)).remarks(&packed.notes, &[]);
                json!(packed)
            }
        };
        if context.json {
            context.out.json(&result);
        } else {
            context.out.print(&text);
        }
        Ok(status)
    }
}

fn member_line(member: &ListedMember) -> String {
    // Nearly every member is compressed, so that is not worth a remark.
    let mut remarks: Vec<String> = member.flags.iter().filter(|&flag| flag != "compressed").cloned().collect();
    if member.locale != 0 {
        remarks.push(format!("language {:#06x}", member.locale));
    }
    if member.shadowed {
        remarks.push("shadowed".to_owned());
    }
    let remarks = if remarks.is_empty() { String::new() } else { format!("  [{}]", remarks.join(", ")) };
    let name = member.name.as_deref().unwrap_or("(unnamed)");
    format!("{:7} {:10} {:10}  {name}{remarks}", member.slot, member.size, member.stored_size)
}
