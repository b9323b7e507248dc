//! A script of tool calls: JSON Lines of `{"tool": ..., "arguments": {...}}`.
//!
//! Blank lines and lines that begin with `#`, `//` or a Markdown fence are passed over. A call may run over several lines.

use serde_json::{Deserializer, Value};

use crate::status::{About, Result};

const SHAPE: &str = r#"a call looks like {"tool": "sc_list_maps", "arguments": {}}"#;

/// One call, and the line on which it begins.
#[derive(Debug, PartialEq)]
pub(crate) struct Step {
    pub(crate) line: usize,
    pub(crate) tool: String,
    pub(crate) arguments: Value,
}

/// Reads the whole script, so that a slip in its last line is found before its first is run.
pub(crate) fn parse(script: &str) -> Result<Vec<Step>> {
    let script = star_edit_ops::dialect::without_comments(script);
    let mut values = Deserializer::from_str(&script).into_iter::<Value>();
    let (mut steps, mut line, mut counted) = (Vec::new(), 1, 0);
    loop {
        let start = script.len() - script[values.byte_offset()..].trim_start().len();
        line += script[counted..start].matches('\n').count();
        counted = start;
        match values.next() {
            // Its calls would have no line numbers of their own.
            Some(Ok(Value::Array(_))) => {
                return Err(
                    "this is a list; put each call on a line of its own, without brackets and commas around it",
                )
                .about_line(line);
            }
            Some(Ok(value)) => steps.push(step(line, value).map_err(|why| format!("{why}; {SHAPE}")).about_line(line)?),
            Some(Err(error)) => return Err(not_json(&error, &script)).about_line(line),
            None if steps.is_empty() => Err(format!("the script holds no call; {SHAPE}"))?,
            None => return Ok(steps),
        }
    }
}

/// Says what is wrong with a JSON text, and names the usual causes.
pub(crate) fn not_json(error: &serde_json::Error, text: &str) -> String {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let at = line.floor_char_boundary(error.column().saturating_sub(1));
    let hint = match line[at..].chars().next() {
        Some('“' | '”' | '„' | '‘' | '’' | '\'') => "; use straight double quotes",
        Some('\u{a0}') => "; that is a no-break space, where a plain one belongs",
        _ if line[..at].ends_with('\\') => r"; write a backslash twice, as in staredit\\wav",
        _ => "",
    };
    let near: String = line[line.floor_char_boundary(at.saturating_sub(12))..].chars().take(24).collect();
    format!("this is not JSON: {error}, near `{near}`{hint}")
}

fn step(line: usize, value: Value) -> std::result::Result<Step, String> {
    let Value::Object(mut keys) = value else { return Err("this is not an object".into()) };
    let (tool, arguments) = (keys.shift_remove("tool"), keys.shift_remove("arguments").unwrap_or_default());
    match (keys.keys().next(), tool) {
        (Some(unknown), _) => Err(format!("the key {unknown:?} is unknown")),
        (None, Some(Value::String(tool))) => Ok(Step { line, tool, arguments }),
        (None, _) => Err("no tool is named".into()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn complaint(script: &str) -> String {
        parse(script).unwrap_err().0
    }

    #[test]
    fn comments_and_long_calls_keep_the_line_numbers() {
        let script =
            "```json\n# one\n{\"tool\": \"a\"}\n  // two\n{\"tool\": \"b\",\n \"arguments\": {\"x\": \"# y\"}}";
        let expected = [
            Step { line: 3, tool: "a".into(), arguments: Value::Null },
            Step { line: 5, tool: "b".into(), arguments: json!({"x": "# y"}) },
        ];
        assert_eq!(parse(script).unwrap(), expected);
    }

    #[test]
    fn a_slip_is_placed_and_explained() {
        assert!(complaint("{\"tool\": \"a\"}\n{“tool”: 1}").starts_with("line 2: this is not JSON"));
        assert!(complaint("{“tool”: 1}").ends_with("use straight double quotes"));
        assert!(complaint(r#"{"tool": "staredit\wav"}"#).contains("write a backslash twice"));
        assert!(complaint(r#"{"tool": "a", "args": {}}"#).starts_with(r#"line 1: the key "args" is unknown"#));
        assert!(complaint("\n[]").starts_with("line 2: this is a list"));
        assert!(complaint("7").starts_with("line 1: this is not an object"));
        assert!(complaint(r#"{"tool": NaN}"#).contains(r#"near `{"tool": NaN}`"#));
        assert!(complaint("{}").starts_with("line 1: no tool is named"));
        assert!(complaint("# nothing").starts_with("the script holds no call"));
    }
}
