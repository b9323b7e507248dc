use std::path::PathBuf;

use serde_json::json;
use star_edit_ops::{ExportOptions, Import as How, MapEditor};

use crate::context::Context;
use crate::status::{About, Result, Status};
use crate::text::Text;

const EXAMPLES: &str = "\
Examples:
  star-edit triggers overview mission.scx
  star-edit triggers export mission.scx --out mission.txt
  star-edit triggers export mission.scx --editor chkdraft --out mission.txt
  star-edit triggers import mission.scx mission.txt --check
  star-edit triggers import mission.scx mission.txt --out edited.scx";

/// Explain a map's triggers, write them as TrigEdit text, or read them from it
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Triggers {
    #[command(subcommand)]
    direction: Direction,
}

#[derive(Debug, clap::Subcommand)]
enum Direction {
    Overview(Overview),
    Export(Export),
    Import(Import),
}

/// Explain the triggers on one page: the endings, families of similar triggers, and who sets and reads what
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
struct Overview {
    /// A map or a bare scenario
    map: PathBuf,
}

/// Print the triggers, and then the briefing
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
struct Export {
    /// A map or a bare scenario
    map: PathBuf,
    /// Write the text to this file instead
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write text that this map editor compiles. It has the triggers alone, or with --briefing the briefing
    #[arg(long, ignore_case = true)]
    editor: Option<Editor>,
    /// Write only the briefing
    #[arg(long)]
    briefing: bool,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Editor {
    Chkdraft,
    Scmdraft,
}

/// Replace the triggers with a text's, and the briefing too if the text has one
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("destination").required(true))]
struct Import {
    /// The map whose locations, switches and sounds the text names
    map: PathBuf,
    /// The text, in UTF-8, UTF-16 or a legacy code page; - reads standard input
    text: PathBuf,
    /// Save the result as this map
    #[arg(short, long, value_name = "MAP", group = "destination")]
    out: Option<PathBuf>,
    /// Save the result over the map itself
    #[arg(long, group = "destination")]
    in_place: bool,
    /// Save nothing; only report mistakes and warnings
    #[arg(long, group = "destination")]
    check: bool,
    /// Keep what the map has, and add the text's behind it
    #[arg(long)]
    append: bool,
}

impl Triggers {
    pub(crate) fn run(self, context: &Context) -> Result {
        match self.direction {
            Direction::Overview(overview) => overview.run(context),
            Direction::Export(export) => export.run(context),
            Direction::Import(import) => import.run(context),
        }
        .map(|()| Status::Fine)
    }
}

impl Overview {
    fn run(self, context: &Context) -> Result<()> {
        let workspace = context.by_path();
        let text = workspace.trigger_overview(&workspace.name_of(&self.map))?;
        if context.json {
            context.out.json(&json!({"text": text}));
        } else {
            let mut page = Text::new();
            for line in text.lines() {
                page.line(line);
            }
            context.out.print(&page);
        }
        Ok(())
    }
}

impl Export {
    fn run(self, context: &Context) -> Result<()> {
        let workspace = context.by_path();
        let mut options = ExportOptions::default();
        options.briefing = self.briefing;
        options.editor = self.editor.map(|editor| match editor {
            Editor::Chkdraft => MapEditor::Chkdraft,
            Editor::Scmdraft => MapEditor::ScmDraft,
        });
        let reply = workspace.export_trigedit(&workspace.name_of(&self.map), options)?;
        let text = &reply.result.text;
        context.out.tell(Text::new().remarks(&reply.notes, &[]));
        match &self.out {
            Some(file)
                if file.canonicalize().is_ok_and(|file| self.map.canonicalize().is_ok_and(|map| map == file)) =>
            {
                return Err("--out is the map itself, which the text would replace; name a text file".into());
            }
            Some(file) => context.write_file(file, text.as_bytes())?,
            None if context.json => context.out.json(&json!(reply)),
            None => context.out.bytes(text.as_bytes()),
        }
        Ok(())
    }
}

impl Import {
    fn run(self, context: &Context) -> Result<()> {
        let workspace = context.by_path();
        let name = workspace.name_of(&self.map);
        let text = context.read_text(&self.text)?;
        // Opening it first keeps a damaged map from being blamed on the text.
        workspace.map(&name)?;
        let how = if self.append { How::Append } else { How::Replace };
        let reply = workspace.import_trigedit(&name, &text, how).about(&self.text)?;
        let imported = reply.result;
        // An empty file is most often the remains of a failed export, and a script must not take it for success.
        if imported.triggers_read + imported.briefings_read == 0 {
            return Err("the text has no Trigger or Briefing block, so nothing was changed or saved").about(&self.text);
        }
        let mut result = json!(reply);
        let mut report = Text::new();
        report.remarks(&reply.notes, reply.warnings.as_deref().unwrap_or_default());
        report.line(format_args!(
            "read {} triggers and {} briefing records; the map has {} and {}",
            imported.triggers_read, imported.briefings_read, imported.trigger_count, imported.briefing_count
        ));
        if !self.check {
            let output = workspace.name_of(self.out.as_ref().unwrap_or(&self.map));
            let arguments = json!({"map": name, "output_name": output, "overwrite": true});
            let path = workspace.answer("sc_save_map", arguments, &Default::default())?.saved.unwrap_or_default();
            report.line(format_args!("saved {path}"));
            result["saved"] = path.into();
        }
        if context.json {
            context.out.json(&result)
        } else {
            context.out.print(&report)
        }
        Ok(())
    }
}
