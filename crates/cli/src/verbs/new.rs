use std::path::PathBuf;

use serde_json::json;
use star_edit_ops::{CAMPAIGN_FILE, STARTER_CAMPAIGN};

use crate::context::Context;
use crate::status::{About, Result, Status};
use crate::text::Text;

/// Start a campaign: a folder with three missions to change
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  star-edit new my-campaign
  star-edit build my-campaign --out maps")]
pub(crate) struct New {
    /// The folder; it is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl New {
    pub(crate) fn run(self, context: &Context) -> Result {
        context.check_may_write()?;
        let file = self.folder.join(CAMPAIGN_FILE);
        if file.exists() {
            return Err(format!("{} exists already; choose another folder", file.display()).into());
        }
        std::fs::create_dir_all(&self.folder).about(&self.folder)?;
        star_edit_ops::write_file(&file, STARTER_CAMPAIGN.as_bytes(), false)?;
        if context.json {
            context.out.json(&json!({"campaign": file.to_string_lossy()}));
        } else {
            let mut text = Text::new();
            text.line(format_args!("wrote {}", file.display()));
            context.out.print(
                text.line(format_args!("Build it with: star-edit build \"{}\" --out maps", self.folder.display())),
            );
        }
        Ok(Status::Fine)
    }
}
