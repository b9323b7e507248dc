use std::ops::ControlFlow;
use std::path::PathBuf;

use crate::context::Context;
use crate::status::{Result, Status};
use crate::text::Text;

const EXAMPLES: &str = "\
The text has a fixed order and no indices, so a small edit changes few lines. With --json, each line is a JSON string.

Examples:
  star-edit dump mission01.scx

  To have `git diff` and `git log -p` show maps this way:
  git config diff.starcraft.textconv 'star-edit dump'
  echo '*.sc[mx] diff=starcraft' >> .gitattributes";

/// How much is gathered for one write.
const CHUNK_BYTES: usize = 1 << 16;

/// Write what a map means as text, for git and other line-by-line tools
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Dump {
    /// The map
    map: PathBuf,
}

impl Dump {
    pub(crate) fn run(self, context: &Context) -> Result {
        let workspace = context.by_path();
        let mut text = Text::new();
        star_edit_ops::dump(&*workspace.map(&workspace.name_of(&self.map))?, |line| {
            if context.json {
                context.out.json_line(&line.into());
            } else if text.line(line).as_str().len() > CHUNK_BYTES {
                context.out.print(&std::mem::take(&mut text));
            }
            while_read(context)
        });
        context.out.print(&text);
        Ok(Status::Fine)
    }
}

/// Stops a long output once nobody reads it.
fn while_read(context: &Context) -> ControlFlow<()> {
    if context.out.is_closed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}
