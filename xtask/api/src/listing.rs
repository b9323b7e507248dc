//! A checkout's public API, one line for each item.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use public_api::tokens::Token;

use crate::Result;

/// Rustdoc lists these, but no program on a stable toolchain can name them.
const UNSTABLE_TRAITS: [&str; 2] = ["core::Freeze for ", "core::UnsafeUnpin for "];

pub(crate) fn of_checkout(checkout: &Path) -> Result<BTreeSet<String>> {
    let target = checkout.canonicalize()?.join("target");
    let status = Command::new("cargo")
        .args(["doc", "--quiet", "--workspace", "--lib", "--all-features", "--no-deps"])
        .current_dir(checkout)
        .env("CARGO_TARGET_DIR", &target)
        .env("RUSTDOC", concat!(env!("CARGO_MANIFEST_DIR"), "/rustdoc-json"))
        .status()?;
    if !status.success() {
        return Err(format!("cargo doc: {status}").into());
    }
    let mut lines = BTreeSet::new();
    for entry in fs::read_dir(target.join("doc"))? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "json") {
            let api = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).build()?;
            lines.extend(api.items().map(|item| line(&item.tokens().collect::<Vec<_>>())));
        }
    }
    lines.retain(|line| !UNSTABLE_TRAITS.iter().any(|name| line.contains(name)));
    Ok(lines)
}

/// Leaves out two differences that no program can see. A derived `serialize` names its type parameter otherwise than a
/// written one, and the line of its `impl` says all that matters. An `impl` block may name its one lifetime or not.
pub(crate) fn comparable(lines: impl IntoIterator<Item = String>) -> BTreeSet<String> {
    let lines = lines.into_iter().filter(|line| !line.contains("::serialize<"));
    lines.map(without_the_owners_lifetime).collect()
}

fn without_the_owners_lifetime(line: String) -> String {
    let Some((owner, rest)) = line.split_once(">::") else { return line };
    match owner.split_once("<'") {
        Some((name, lifetime)) if lifetime.len() == 1 => format!("{name}::{rest}"),
        _ => line,
    }
}

/// The item as text, without the names of parameters. Its own path is whole. Any other path keeps only its crate and its
/// last name, since the modules between them may be private and free to change.
fn line(tokens: &[&Token]) -> String {
    let is_separator = |index: usize| tokens.get(index).is_some_and(|token| token.text() == "::");
    let is_impl = tokens.iter().take(3).any(|token| token.text() == "impl");
    let mut text = String::new();
    let mut is_past_own_path = is_impl;
    let mut has_path = false;
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        let is_module = matches!(token, Token::Identifier(_)) && is_separator(index + 1);
        let is_parameter = matches!(token, Token::Identifier(_))
            && tokens.get(index + 1).is_some_and(|next| next.text() == ":")
            && is_past_own_path;
        if is_past_own_path && is_module && index > 0 && is_separator(index - 1) {
            index += 2;
            continue;
        }
        if is_parameter {
            index += 3;
            continue;
        }
        has_path |= is_separator(index);
        is_past_own_path |= has_path && matches!(token.text(), " " | "(" | ":");
        text += token.text();
        index += 1;
    }
    text
}
