//! The manual of the rules, made from the rules.

use std::fmt::Write;

use crate::rule::Stage;
use crate::{MapKind, Rule};

const INTRODUCTION: &str = include_str!("manual.md");

/// The manual of every rule, in Markdown.
pub fn manual() -> String {
    let mut page = format!("{INTRODUCTION}\n| Rule | Severity | Applied | Finds |\n| --- | --- | --- | --- |\n");
    for rule in Rule::all() {
        let stage = match rule.stage {
            Stage::Edit => "edit",
            Stage::Save => "save",
            Stage::Full => "lint",
        };
        let _ = writeln!(page, "| [`{rule}`](#{rule}) | {} | {stage} | {} |", rule.severity, rule.summary());
    }
    let mut category = "";
    for rule in Rule::all() {
        if std::mem::replace(&mut category, rule.category()) != rule.category() {
            let _ = write!(page, "\n## Rules about {category}\n");
        }
        page += &section(rule);
    }
    page
}

fn section(rule: &Rule) -> String {
    let mut text = format!("\n### {rule}\n\n{}\n\n{}\n\n**Fix:** {}.\n", rule.summary(), rule.explanation(), rule.help);
    if let Some(doubt) = rule.unconfirmed {
        let _ = write!(text, "\n**Unconfirmed:** {doubt}\n");
    }
    let maps = match rule.only_for {
        Some(MapKind::Mission) => "missions",
        Some(MapKind::Melee) => "melee maps",
        None => "missions and melee maps",
    };
    let memory = if rule.despite_memory_writes { ", even those that write memory" } else { "" };
    let _ = write!(text, "\nApplies to {maps}{memory}.\n");
    if rule.finds_dead_entries {
        text += "It is an error only where [play needs](#errors-warnings-and-notes) the trigger or action.\n";
    }
    for example in rule.examples().take(2) {
        let verdict = if example.is_flagged { "Flagged" } else { "Accepted" };
        let _ = write!(text, "\n{verdict}:\n\n```text\n{}\n```\n", example.text);
    }
    text
}
