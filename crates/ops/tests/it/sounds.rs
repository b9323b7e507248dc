use base64::Engine;
use serde_json::json;
use star_edit_chk::{IntoBytes, StringFormat, Tag, TriggerRecord};

use crate::support::{MAP, Session, keys};

/// A quarter of a second of 8-bit silence at 8,000 Hz.
pub(crate) fn wav() -> Vec<u8> {
    let header = b"RIFF\xF4\x07\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1F\0\0\x40\x1F\0\0\x01\0\x08\0data\xD0\x07\0\0";
    [&header[..], &[128; 2000]].concat()
}

#[test]
fn an_embedded_sound_is_pending_then_saved_as_it_was() {
    let session = Session::blank();
    session.write("funk 1.wav", wav());
    let result = session.ok("sc_embed_wav", json!({"wav_filename": "../funk 1.wav"}));
    assert_eq!(keys(&result)[..3], ["ok", "wav_path", "hinweis"]);
    assert_eq!(result["wav_path"], "staredit\\wav\\funk 1.wav");
    assert_eq!(session.ok("sc_embed_wav", json!({"wav_filename": "funk 1.wav"}))["revision"], result["revision"]);

    let told = session.ok("sc_describe_map", json!({}));
    assert_eq!(told["pending_wav_embeds"], json!(["funk 1.wav"]));
    assert_eq!(told["sounds"], json!([{"wav_path": result["wav_path"], "duration_ms": 250, "bytes": 2044}]));
    assert_eq!(session.saved().read_sound("staredit\\wav\\funk 1.wav").unwrap(), wav());
}

#[test]
fn a_sound_arrives_as_base64_and_can_be_made_compact() {
    let session = Session::blank();
    let data = format!("data:audio/wav;base64,{}\r\n", base64::prelude::BASE64_STANDARD.encode(wav()));
    session.ok("sc_embed_wav", json!({"wav_filename": "line.wav", "data_base64": data, "compact": true}));
    let info = session.saved().sound_info("staredit\\wav\\line.wav").unwrap();
    assert_eq!((info.sample_rate, info.pcm_bits, info.duration_ms), (11_025, Some(16), 250));
    assert!(
        session
            .refused("sc_embed_wav", json!({"wav_filename": "x.wav", "data_base64": "a?"}))
            .starts_with("data_base64")
    );
}

#[test]
fn text_empty_files_and_folders_are_refused() {
    let session = Session::blank();
    session.write("fake.wav", "not audio");
    session.write("empty.wav", "");
    session.write("folder.wav/inside", "");
    for name in ["fake.wav", "empty.wav", "folder.wav", "missing.wav"] {
        assert!(session.refused("sc_embed_wav", json!({"wav_filename": name})).starts_with("wav_filename"), "{name}");
    }
}

#[test]
fn a_name_with_accents_is_refused_until_it_gets_a_plain_one() {
    let session = Session::blank();
    session.write("grüß.wav", wav());
    assert!(session.refused("sc_embed_wav", json!({"wav_filename": "grüß.wav"})).contains("pass that as name"));
    session.ok("sc_embed_wav", json!({"wav_filename": "grüß.wav", "name": "gruss"}));
    assert!(session.saved().has_sound("staredit\\wav\\gruss.wav"));
}

#[test]
fn the_sound_after_the_last_slot_is_refused() {
    let session = Session::with_scenario(|scenario| *scenario.section_mut(Tag::WAV) = [1, 0, 0, 0].repeat(512));
    session.write("a.wav", wav());
    assert!(session.refused("sc_embed_wav", json!({"wav_filename": "a.wav"})).contains("all 512 sound slots"));
}

#[test]
fn a_bad_sound_in_a_map_is_kept_until_it_is_removed_and_its_users_are_listed() {
    let (path, session) = ("staredit\\wav\\fake.wav", Session::empty());
    let mut scenario = star_edit_chk::Scenario::blank(Default::default(), 64, 64).unwrap();
    let mut record = TriggerRecord::default();
    (record.actions[0].id, record.actions[0].sound) = (8, 1.into());
    *scenario.section_mut(Tag::STR) = StringFormat::Narrow.build(&[path.as_bytes()]).unwrap();
    *scenario.section_mut(Tag::TRIG) = record.as_bytes().to_vec();
    let mut archive = star_edit_mpq::Builder::new();
    archive.add(star_edit_mpq::SCENARIO, scenario.to_bytes()).unwrap().add(path, &b"junk"[..]).unwrap();
    session.write(MAP, archive.build().unwrap());
    assert_eq!(session.saved().read_sound(path).unwrap(), b"junk");

    assert!(session.refused("sc_remove_wav", json!({"wav_path": "fak.wav"})).contains("fake.wav"));
    assert_eq!(session.ok("sc_remove_wav", json!({"wav_path": "FAKE.wav"}))["used_by"], json!(["trigger 0"]));
    assert!(!session.saved().has_sound(path));
}
