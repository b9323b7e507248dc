//! Lines that get their sound from outside the campaign.

use std::io;

use star_edit_campaign::{Campaign, Files, Options, Recording};
use star_edit_triggers::Action;

use crate::support::{actions, faults, maps_of, mission, wav};

const KEYS: &str = "archetype = 'escort'
cast = { Idle = 'scv', Vega = { unit = 'ghost', voice = 'en+f3', pitch = 110 }, Control = { unit = 'wraith', effect = 'radio' } }
briefing = ['Narration.', 'Control: <03>Go   now.', 'marine: ...', { text = 'Vega: Own.', voice = 'own.wav' }]
intro = ['Vega: Go now.', 'marine: Yes.', 'Vega: Go now.']";

/// Answers every line but the marine's with two seconds of silence.
struct Studio;

impl Files for Studio {
    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Ok(wav(100))
    }

    fn recording(&self, speaker: &str, _: &str) -> io::Result<Option<Recording>> {
        Ok((speaker != "Marine")
            .then(|| Recording::new(wav(2000)).with_pitch(if speaker == "Vega" { 80 } else { 100 })))
    }
}

#[test]
fn each_line_with_a_speaker_and_no_file_is_listed_once() {
    let campaign = Campaign::parse("c.toml", &mission(KEYS), &Studio).unwrap();
    let lines = campaign.spoken_lines(&Studio, &Options::default()).unwrap();
    let said: Vec<_> = lines.iter().map(|line| (line.speaker.as_str(), line.words.as_str())).collect();
    assert_eq!(said, [("Control", "Go now."), ("Vega", "Go now."), ("Marine", "Yes.")]);
    assert_eq!((lines[1].voice.as_deref(), lines[1].pitch), (Some("en+f3"), Some(110)));
    // Recordings that users have made are found by this code, so it must never change.
    assert_eq!(lines[1].code(), "8e5c4676");
}

#[test]
fn a_recording_is_stored_once_with_its_effect_and_times_its_line() {
    let campaign = Campaign::parse("c.toml", &mission(KEYS), &Studio).unwrap();
    let map = maps_of(&campaign.build(&Studio, &Options::default()).unwrap()).remove(0);
    let names: Vec<_> = map.sounds().iter().map(|sound| sound.file_name().to_owned()).collect();
    assert_eq!(names, ["01-own.wav", "02-control.wav", "03-vega.wav"]);
    let is_silent =
        |index: usize| map.read_sound(&map.sounds()[index].path).unwrap()[44..].iter().all(|&byte| byte == 0);
    assert!(!is_silent(1) && is_silent(2), "only the radio hisses");

    let mut lengths = Vec::new();
    for action in actions(&map) {
        if let Action::Transmission { wav_path: sound, .. } = action {
            lengths.push(map.sound_info(&map.scenario().text(sound)).map(|info| info.duration_ms));
        }
    }
    assert_eq!(lengths, [Some(2500), None, Some(2500)]);
}

#[test]
fn a_voice_is_a_plain_word_and_an_effect_is_known() {
    for (keys, expected) in [
        ("voice = '--help'", "c.toml:4:39: error: this cannot be the name of a voice"),
        ("voice = 'a/../b'", "c.toml:4:39: error: this cannot be the name of a voice"),
        ("effect = 'raido'", "c.toml:4:41: error: unknown effect `raido`. Help: did you mean `radio`?"),
        ("pitch = 10", "c.toml:4:39: error: 10 is not between 70 and 140"),
    ] {
        let found = faults(&mission(&format!("archetype = 'escort'\ncast.Vega = {{ unit = 'ghost', {keys} }}")));
        assert!(found.starts_with(expected), "{found}");
    }
}
