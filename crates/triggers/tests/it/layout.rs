//! A wrong row of the table would still round-trip, so its bytes are compared with bytes from elsewhere.

use serde_json::Value;
use star_edit_chk::IntoBytes;
use star_edit_triggers::table::List::{self, Actions, BriefingActions, Conditions};

use crate::support::{from_json, holding, scenario};

/// What eudplib lacks, or fills in only in part. The fields are location, text, sound, time, player, argument, kind,
/// id and modifier.
const LITERAL_ACTIONS: [(List, &str, [u32; 9]); 13] = [
    (
        Actions,
        r#"{"type":"transmission","text":"Hello","unit":37,"location":"Base",
            "modifier":"ADD","duration_ms":500,"wav_path":"a.wav","sound_ms":2750}"#,
        [3, 20, 21, 2750, 0, 500, 37, 7, 8],
    ),
    (Actions, r#"{"type":"play_wav","wav_path":"a.wav","duration_ms":900}"#, [0, 0, 21, 900, 0, 0, 0, 8, 0]),
    (Actions, r#"{"type":"disable_debug_mode"}"#, [0, 0, 0, 0, 0, 0, 0, 58, 0]),
    (Actions, r#"{"type":"enable_debug_mode"}"#, [0, 0, 0, 0, 0, 0, 0, 59, 0]),
    (BriefingActions, r#"{"type":"wait","duration_ms":900}"#, [0, 0, 0, 900, 0, 0, 0, 1, 0]),
    (BriefingActions, r#"{"type":"play_wav","wav_path":"a.wav","duration_ms":900}"#, [0, 0, 21, 900, 0, 0, 0, 2, 0]),
    (BriefingActions, r#"{"type":"text_message","text":"Hello","duration_ms":900}"#, [0, 20, 0, 900, 0, 0, 0, 3, 0]),
    (BriefingActions, r#"{"type":"mission_objectives","text":"Hello"}"#, [0, 20, 0, 0, 0, 0, 0, 4, 0]),
    (BriefingActions, r#"{"type":"show_portrait","unit":37,"slot":2}"#, [0, 0, 0, 0, 2, 0, 37, 5, 0]),
    (BriefingActions, r#"{"type":"hide_portrait","slot":3}"#, [0, 0, 0, 0, 3, 0, 0, 6, 0]),
    (
        BriefingActions,
        r#"{"type":"display_speaking_portrait","slot":1,"duration_ms":900}"#,
        [0, 0, 0, 900, 1, 0, 0, 7, 0],
    ),
    (
        BriefingActions,
        r#"{"type":"transmission","text":"Hello","slot":2,
            "modifier":"SUBTRACT","duration_ms":500,"wav_path":"a.wav","sound_ms":2750}"#,
        [0, 20, 21, 2750, 2, 500, 0, 8, 9],
    ),
    (BriefingActions, r#"{"type":"skip_tutorial_enabled"}"#, [0, 0, 0, 0, 0, 0, 0, 9, 0]),
];

fn vectors() -> Vec<(List, Value, Vec<u8>)> {
    let from_eudplib = include_str!("eudplib_records.tsv").lines().skip(1).map(|line| {
        let [_, list, entry, hex] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let bytes = (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect();
        (if list == "condition" { Conditions } else { Actions }, entry, bytes)
    });
    let literal = LITERAL_ACTIONS.map(|(list, entry, [words @ .., kind, id, modifier])| {
        let flags = if list == Actions && id == 7 { 4 } else { 0 };
        let mut bytes = words.map(u32::to_le_bytes).concat();
        bytes.extend([kind as u8, 0, id as u8, modifier as u8, flags, 0, 0, 0]);
        (list, entry, bytes)
    });
    let mark = (Conditions, r#"{"type":"mission_briefing"}"#, [&[0; 15][..], &[13, 0, 0, 0, 0]].concat());
    let all = from_eudplib.chain(literal).chain([mark]);
    all.map(|(list, entry, bytes)| (list, serde_json::from_str(entry).unwrap(), bytes)).collect()
}

#[test]
fn every_type_has_its_fields_where_the_game_reads_them() {
    let (scenario, vectors) = (scenario(), vectors());
    for (list, entry, expected) in &vectors {
        let (trigger_list, trigger) = holding(*list, entry);
        let record = from_json(&scenario, trigger_list, &trigger);
        let (range, flags) = if *list == Conditions { (0..20, 17) } else { (320..352, 28) };
        let shows_text = *list == Actions && matches!(expected[26], 7 | 9);
        let [ours, theirs] = [&record.as_bytes()[range], expected].map(|bytes| {
            let mut bytes = bytes.to_vec();
            // Editors differ in the flags that the game does not read.
            bytes[flags] &= if shows_text { 0x07 } else { 0x03 };
            bytes
        });
        assert_eq!(ours, theirs, "{entry}");
    }
    for row in List::ALL.iter().flat_map(|list| list.rows()) {
        let is_covered = vectors.iter().any(|(list, entry, _)| *list == row.list() && entry["type"] == row.key());
        assert!(is_covered, "{} has no vector", row.key());
    }
}
