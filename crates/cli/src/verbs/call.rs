use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::{Map, Value, json};
use star_edit_ops::{Answer, Output, Tool, Workspace};

use super::tools;
use crate::context::Context;
use crate::script::{self, Step};
use crate::status::{About, Result, Status};
use crate::text::{self, Text};

const EXAMPLES: &str = r#"Names of maps and sounds are looked up in the maps folder. An edit reaches a file only when it is saved, so make
several calls in one script, or give --save.

A script has one call a line, {"tool": "sc_save_map", "arguments": {...}}, and stops at the first that is refused.

Examples:
  star-edit call sc_describe_map '{"map": "base.scx"}'
  star-edit call sc_describe_map map=base.scx
  star-edit call sc_set_settings map=base.scx title=Outpost --save outpost.scx
  star-edit call --script first-mission.jsonl --maps-dir Maps"#;

/// Run one of the server's tools, or a script of them
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Call {
    /// The tool; `star-edit tools` lists them
    #[arg(required_unless_present = "script")]
    tool: Option<String>,
    /// Its arguments: a JSON object, KEY=VALUE pairs, or both
    arguments: Vec<String>,
    /// Run the calls in this file; - reads standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["tool", "save", "image"])]
    script: Option<PathBuf>,
    /// Then save the map under this name in the maps folder, replacing any file of that name
    #[arg(long, value_name = "NAME")]
    save: Option<String>,
    /// Write the picture that the tool returns to this PNG file
    #[arg(long, value_name = "FILE")]
    image: Option<PathBuf>,
}

impl Call {
    pub(crate) fn run(self, context: &Context) -> Result {
        let mut session = Session { context, workspace: context.in_maps_folder()?, unsaved: BTreeSet::new() };
        match &self.script {
            Some(file) => session.run_script(&context.read_text(file)?).about(file)?,
            None => self.run_one(&mut session)?,
        }
        let advice = if self.script.is_some() { "end the script with sc_save_map" } else { "give --save NAME" };
        for map in &session.unsaved {
            context.out.tell(Text::new().note(format_args!("edits to {map} are not saved; {advice}")));
        }
        Ok(Status::Fine)
    }

    fn run_one(&self, session: &mut Session<'_>) -> Result<()> {
        let tool = tools::find(self.tool.as_deref().unwrap_or_default())?;
        let arguments = arguments_from(&self.arguments)?;
        let map = arguments.get("map").cloned();
        if self.save.is_some() && map.is_none() {
            return Err("--save needs a call that names a map".into());
        }
        let output = session.call(tool, arguments.into())?.output;
        match (&output, &self.image) {
            (Output::Image { png, .. }, Some(file)) => session.context.write_file(file, png)?,
            (Output::Image { .. }, None) => {
                session.context.out.tell(Text::new().note("--image FILE keeps the picture"))
            }
            (Output::Json(_), _) => {}
        }
        session.context.out.json(&as_json(output));
        if let Some(name) = &self.save {
            let arguments = json!({"map": map, "output_name": name, "overwrite": true});
            let saved = session.call(tools::find("sc_save_map")?, arguments)?;
            session.context.out.tell(&digest(&saved));
        }
        Ok(())
    }
}

/// The calls of one run, which share their open maps.
struct Session<'a> {
    context: &'a Context,
    workspace: Workspace,
    unsaved: BTreeSet<String>,
}

impl Session<'_> {
    fn call(&mut self, tool: &Tool, arguments: Value) -> Result<Answer> {
        let map = arguments["map"].as_str().map(str::to_owned);
        let answer = self.workspace.answer(tool.name(), arguments, &self.context.with_progress_bar());
        let answer = answer.map_err(|refusal| format!("{}: {refusal}", tool.name()))?;
        if let Some(map) = map.filter(|_| !tool.annotations().read_only) {
            match tool.name() {
                "sc_save_map" | "sc_reset_map" => self.unsaved.remove(&map),
                _ => self.unsaved.insert(map),
            };
        }
        Ok(answer)
    }

    fn run_script(&mut self, script: &str) -> Result<()> {
        let steps = script::parse(script)?;
        let find = |step: &Step| tools::find(&step.tool).about_line(step.line);
        let tools = steps.iter().map(find).collect::<Result<Vec<_>>>()?;
        for (Step { line, arguments, .. }, tool) in steps.into_iter().zip(tools) {
            let answer = self.call(tool, arguments).about_line(line)?;
            let out = &self.context.out;
            if self.context.json {
                out.json_line(&json!({"line": line, "tool": tool.name(), "result": as_json(answer.output)}));
                continue;
            }
            out.print(Text::new().styled(text::GOOD, "ok").line(format_args!(" {}", tool.name())));
            if tool.annotations().read_only {
                out.json(&as_json(answer.output));
            } else {
                out.print(&digest(&answer));
            }
        }
        Ok(())
    }
}

fn as_json(output: Output) -> Value {
    match output {
        Output::Json(result) => result,
        Output::Image { caption, .. } => json!({"caption": caption}),
    }
}

/// What a person needs from the result of an edit or a save: its notes and warnings, and where the file is.
fn digest(answer: &Answer) -> Text {
    let mut text = Text::new();
    text.remarks(&answer.notes, &answer.warnings);
    if let Some(path) = &answer.saved {
        text.add("Saved ").styled(text::HEADING, path).line("");
    }
    text
}

/// The values of pairs stay text, which the tool turns into a number or a list where it expects one.
fn arguments_from(words: &[String]) -> Result<Map<String, Value>> {
    let mut arguments = Map::new();
    for word in words {
        if word.trim_start().starts_with('{') {
            let hint = "If your shell removes the quotes, write KEY=VALUE pairs.";
            let object = serde_json::from_str::<Map<_, _>>(word);
            arguments.extend(object.map_err(|error| format!("{}\n{hint}", script::not_json(&error, word)))?);
        } else {
            let (key, value) =
                word.split_once('=').ok_or(format!("{word:?} is neither a JSON object nor KEY=VALUE"))?;
            arguments.insert(key.into(), value.into());
        }
    }
    Ok(arguments)
}
