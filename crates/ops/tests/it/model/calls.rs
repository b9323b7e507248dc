//! Random calls: good ones from `calls.jsonl`, and those with something changed.

use std::sync::LazyLock;

use fastrand::Rng;
use serde_json::{Value, json};
use star_edit_ops::tools;

static GOOD_CALLS: LazyLock<Vec<Value>> =
    LazyLock::new(|| include_str!("calls.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect());

const TEXTS: &str = "|Base|Pass|Anywhere|#64|#0|P1|P2|Player 12|Force 1|ALL_PLAYERS|Marine|Zerg Hatchery|Buildings|\
                     Start Location|Alarm|center|base 9 of P1|halfway from P1 to P2|classic|Grüße|안녕|a\0b|<00>|\"|-1|[]";

const NUMBERS: [i64; 16] =
    [0, 1, 1, 2, 3, 7, 64, 255, 256, 500, 2047, 65_536, -1, -500, i32::MAX as i64, u32::MAX as i64];

pub(crate) fn good_calls() -> impl ExactSizeIterator<Item = (&'static str, Value)> {
    GOOD_CALLS.iter().map(|call| (call["tool"].as_str().unwrap(), call["arguments"].clone()))
}

pub(super) fn random_call(rng: &mut Rng) -> (&'static str, Value) {
    let (name, mut arguments) = rng.choice(good_calls()).unwrap();
    if let Some(tool) = tools().iter().find(|tool| tool.name() == name) {
        let schema = Value::from(tool.input_schema().clone());
        (0..[0, 0, 0, 1, 1, 3][rng.usize(..6)]).for_each(|_| change(&mut arguments, &schema, rng));
    }
    // The model follows one map, and has steps of its own for restoring.
    let fields = arguments.as_object_mut().unwrap();
    fields.retain(|key, _| !["map", "restore_draft", "restore_backup", "release"].contains(&key.as_str()));
    (name, arguments)
}

/// Changes one thing somewhere inside `value`.
fn change(value: &mut Value, schema: &Value, rng: &mut Rng) {
    match (&mut *value, schema["properties"].as_object()) {
        (Value::Object(fields), Some(known)) => {
            let keys: Vec<_> = if rng.bool() || fields.is_empty() { known.keys() } else { fields.keys() }.collect();
            let key = rng.choice(keys).unwrap().clone();
            change(fields.entry(&key).or_insert(Value::Null), &schema["properties"][&key], rng);
        }
        (Value::Array(items), _) if !items.is_empty() => {
            // A fault late in a batch has the most to roll back.
            if rng.bool() {
                items.push(items[rng.usize(..items.len())].clone());
            }
            change(items.last_mut().unwrap(), &schema["items"], rng);
        }
        _ => *value = random_value(schema, rng),
    }
}

fn random_value(schema: &Value, rng: &mut Rng) -> Value {
    if let Some(choices) = schema["enum"].as_array() {
        return rng.choice(choices).unwrap().clone();
    }
    let any_type = rng.choice(["null", "integer", "string", "boolean"]).unwrap();
    match schema["type"].as_str().filter(|_| rng.u8(..10) > 0).unwrap_or(any_type) {
        "integer" | "number" => json!(rng.choice(NUMBERS)),
        "string" if rng.u8(..20) == 0 => json!(format!("{}{}", rng.u32(..), "x".repeat(30_000))),
        "string" => json!(rng.choice(TEXTS.split('|').collect::<Vec<_>>())),
        "boolean" => json!(rng.bool()),
        "array" => (0..schema["minItems"].as_u64().unwrap_or(rng.u64(..3)))
            .map(|_| random_value(&schema["items"], rng))
            .collect(),
        "object" => {
            let is_required = |key: &str| schema["required"].as_array().is_some_and(|keys| keys.contains(&json!(key)));
            let fields = schema["properties"].as_object().into_iter().flatten();
            let chosen: Vec<_> = fields.filter(|(key, _)| is_required(key) || rng.u8(..4) == 0).collect();
            chosen.into_iter().map(|(key, field)| (key.clone(), random_value(field, rng))).collect()
        }
        _ => Value::Null,
    }
}
