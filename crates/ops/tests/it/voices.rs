//! Recordings, and the speech program. A shell script stands in for that, except in one ignored test.

use serde_json::{Value, json};
use star_edit_map::Map;
use star_edit_ops::VoiceCommand;

use crate::support::Session;

const BUILD: &str = "sc_build_campaign";
const SOURCE: &str = "title = 'T'\nmap = 'blank 48x48'\narchetype = 'escort'
cast = { Vega = 'ghost', Rook = { unit = 'wraith', effect = 'radio' }, Maw = { unit = 'queen', effect = 'alien' } }
briefing = ['Vega: Costs $(five) -v; fine.', 'Rook: Grüße from above.']\nintro = 'Maw: We hunger.'";

/// A second of a loud square wave, at the rate for speech.
fn wav() -> Vec<u8> {
    let samples = (0..11_025).flat_map(|index| if index / 9 % 2 == 0 { 9000_i16 } else { -9000 }.to_le_bytes());
    let header = [22_086, 0x4556_4157, 0x2074_6d66, 16, 0x0001_0001, 11_025, 22_050, 0x0010_0002, 0x6174_6164, 22_050];
    b"RIFF".iter().copied().chain(header.into_iter().flat_map(u32::to_le_bytes)).chain(samples).collect()
}

fn first_build() -> Value {
    json!({"name": "saga", "source": SOURCE})
}

fn sounds(session: &Session) -> Vec<Vec<u8>> {
    let map = Map::open(session.read("saga/mission01.scx")).unwrap();
    map.sounds().iter().map(|sound| map.read_sound(&sound.path).unwrap()).collect()
}

#[test]
fn recordings_are_picked_up_by_their_code_when_lines_move() {
    let session = Session::empty();
    let built = session.ok(BUILD, json!({"name": "saga", "source": SOURCE, "script": true}));
    assert!(built.get("voices").is_none() && sounds(&session).is_empty());
    let script = String::from_utf8(session.read(built["script"].as_str().unwrap())).unwrap();
    let names: Vec<_> = script.lines().filter(|line| line.ends_with(".wav")).collect();
    assert!(names.len() == 3 && script.contains(&format!("{}\r\nRook: Grüße from above.", names[1])), "{script}");
    assert!(names[1].starts_with("002-rook-"));

    session.write(&format!("saga/voices/{}", names[0]), wav());
    session.write(&format!("saga/voices/{}.WAV", names[1].to_uppercase()), wav());
    let edits =
        json!([{"old": "briefing = [", "new": "briefing = ['Vega: First.', "}, {"old": "fine.", "new": "dear."}]);
    session.ok("sc_edit_campaign", json!({"campaign": "saga", "edits": edits}));
    let built = session.ok(BUILD, json!({"campaign": "saga"}));
    assert_eq!(built["voices"], json!({"spoken": 0, "cached": 0, "recorded": 1, "silent": 3}));
    assert!(built["notes"][0].as_str().unwrap().contains(names[0]), "{built}");
    assert_eq!(sounds(&session).len(), 1);

    session.write(&format!("saga/voices/{}.WAV", names[1].to_uppercase()), "no sound");
    assert!(session.refused(BUILD, json!({"campaign": "saga"})).contains("campaign.toml:5:"));
}

#[test]
#[ignore = "needs espeak-ng"]
fn espeak_speaks_every_line_in_a_voice_of_its_own() {
    let command = VoiceCommand::new("espeak-ng --stdout -v {language}+{voice}").unwrap().with_voices(["f3", "m3"]);
    let session = Session::empty().restart_with(|config| config.with_voice_command(command));
    let built = session.ok(BUILD, first_build());
    assert_eq!(
        built["voices"]["cast"],
        json!({"Maw": "f3, pitch 90", "Rook": "m3, pitch 100", "Vega": "f3, pitch 100"})
    );
    assert_eq!(built["warnings"], 0);
    let sounds = sounds(&session);
    assert_eq!(sounds.len(), 3);
    for sound in sounds {
        let loud =
            sound[44..].chunks(2).filter(|sample| i16::from_le_bytes([sample[0], sample[1]]).abs() > 3000).count();
        assert!((15_000..120_000).contains(&sound.len()) && loud > 1000, "{} bytes, {loud} loud", sound.len());
    }
}

#[cfg(unix)]
mod with_a_script {
    use std::time::{Duration, Instant};

    use star_edit_ops::Context;

    use super::*;

    const SPEAK: &str = "{ printf '%s|' \"$1\"; cat; } >> heard.txt; cat tone.wav";

    fn session(script: &str, configure: impl FnOnce(VoiceCommand) -> VoiceCommand) -> Session {
        let session = Session::empty();
        session.write("tone.wav", wav());
        session.write("my speech.sh", format!("cd \"$(dirname \"$0\")\"\n{script}"));
        let command = VoiceCommand::new(&format!("sh {:?} {{voice}}", session.path("my speech.sh"))).unwrap();
        session.restart_with(|config| config.with_voice_command(configure(command)))
    }

    fn heard(session: &Session) -> String {
        String::from_utf8(session.read("heard.txt")).unwrap()
    }

    #[test]
    fn each_line_is_spoken_once_and_only_through_standard_input() {
        let session = session(SPEAK, |command| command.with_voices(["ann", "bob"]));
        session.ok(BUILD, json!({"source": SOURCE, "dry_run": true}));
        assert!(!session.path("heard.txt").exists());
        assert_eq!(session.ok(BUILD, first_build())["voices"]["spoken"], 3);
        assert_eq!(heard(&session), "ann|Costs $(five) -v; fine.\nbob|Grüße from above.\nann|We hunger.\n");
        let sounds = sounds(&session);
        assert!(sounds[0] != sounds[1] && sounds[2].len() > sounds[0].len(), "the effects differ");

        let edits = json!([{"old": "hunger", "new": "thirst"}, {"old": "effect = 'radio'", "new": "voice = 'eve'"}]);
        session.ok("sc_edit_campaign", json!({"campaign": "saga", "edits": edits}));
        let built = session.ok(BUILD, json!({"campaign": "saga", "difficulty": "hard"}));
        assert_eq!((&built["voices"]["spoken"], &built["voices"]["cached"]), (&json!(1), &json!(2)));
        assert!(built["notes"][0].as_str().unwrap().contains("offers ann and bob") && !heard(&session).contains("eve"));
    }

    #[test]
    fn a_call_that_runs_out_of_time_is_resumed_by_the_next() {
        let session = session(SPEAK, |command| command);
        let (sender, progress) = std::sync::mpsc::channel();
        let hurried = Context::new().answer_by(Instant::now()).on_progress(move |step| sender.send(step).unwrap());
        let error = session.workspace.call(BUILD, first_build(), &hurried).unwrap_err().to_string();
        assert!(error.contains("1 of 3 lines are spoken") && error.contains("The source is kept"), "{error}");
        let step = progress.try_recv().unwrap();
        assert_eq!((step.done, step.total, &step.message[..11]), (1, Some(4), "Vega: Costs"));

        assert_eq!(session.ok(BUILD, json!({"campaign": "saga"}))["voices"]["cached"], 1);
        assert_eq!(heard(&session).lines().count(), 3);
    }

    #[test]
    fn a_program_that_fails_hangs_or_is_mute_is_named() {
        for (script, seconds, expected) in [
            ("echo no such voice >&2; exit 3", 60.0, "no such voice"),
            ("exec sleep 600", 0.2, "was stopped after 0.2 s"),
            ("echo words", 60.0, "must write it to standard output"),
        ] {
            let session = session(script, |command| command.with_time_limit(Duration::from_secs_f64(seconds)));
            let refusal = session.refused(BUILD, first_build());
            assert!(refusal.contains(expected) && refusal.contains("Costs"), "{refusal}");
            assert!(session.path("saga/campaign.toml").exists() && !session.path("saga/mission01.scx").exists());
        }
    }

    #[test]
    fn a_program_may_write_to_a_file_instead() {
        let session = Session::empty();
        session.write("tone.wav", wav());
        let command = VoiceCommand::new(&format!("cp {:?} {{output}}", session.path("tone.wav"))).unwrap();
        let session = session.restart_with(|config| config.with_voice_command(command));
        assert_eq!(session.ok(BUILD, first_build())["voices"]["cast"]["Rook"], "pitch 90");
        assert_eq!(sounds(&session).len(), 3);
    }
}
