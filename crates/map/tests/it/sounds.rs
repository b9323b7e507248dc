use star_edit_map::{Error, Sound, SoundError, SoundForm, SoundInfo, Target};

use crate::support::{blank, edit, refusal, reopened, saved};

/// Half a second of a 440 Hz tone at half the full level. `format` is 1 for integers and 3 for floats.
fn wav(format: u16, bits: u16, channels: u16, rate: u32) -> Vec<u8> {
    let sample = |index: u32| {
        let level = (index as f32 * 440.0 * std::f32::consts::TAU / rate as f32).sin() / 2.0;
        let word = if format == 3 { level.to_le_bytes() } else { ((level * 2f32.powi(31)) as i32).to_le_bytes() };
        word[4 - usize::from(bits / 8)..].repeat(channels.into())
    };
    let (data, frame): (Vec<u8>, u16) = ((0..rate / 2).flat_map(sample).collect(), channels * bits / 8);
    let parts: [&[u8]; 12] = [
        b"RIFF",
        &(36 + data.len() as u32).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0",
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(frame)).to_le_bytes(),
        &frame.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &(data.len() as u32).to_le_bytes(),
        &data,
    ];
    parts.concat()
}

pub(crate) fn beep() -> Sound {
    Sound::new(wav(1, 16, 1, 8000), Target::Classic, SoundForm::Faithful).unwrap()
}

#[test]
fn a_playable_wav_is_stored_unchanged_and_found_in_any_case() {
    let mut map = blank();
    assert_eq!(
        map.edit(|editor| editor.add_sound("My Beep.WAV", &beep())).unwrap().value,
        "staredit\\wav\\My Beep.WAV"
    );
    assert!(edit(&mut map, |editor| editor.add_sound("my beep.wav", &beep())).is_empty());
    let map = reopened(&map);
    assert_eq!(map.read_sound("STAREDIT\\wav\\my beep.wav").unwrap(), wav(1, 16, 1, 8000));
    assert_eq!(map.sound_info("staredit\\wav\\my beep.wav").unwrap().duration_ms, 500);
    assert_eq!(
        (map.sounds()[0].file_name(), map.sounds()[0].size, map.sounds()[0].is_new),
        ("My Beep.WAV", 8044, false)
    );
}

#[test]
fn removing_a_stored_sound_can_be_undone() {
    let mut map = blank();
    edit(&mut map, |editor| editor.add_sound("a.wav", &beep()));
    let mut map = reopened(&map);
    let before = saved(&map);
    let patch = edit(&mut map, |editor| editor.remove_sound("staredit\\wav\\a.wav"));
    assert_eq!((reopened(&map).sounds(), map.scenario().listed_sounds().count()), (vec![], 0));
    map.apply(&patch.inverse()).unwrap();
    assert_eq!(saved(&map), before);
    assert!(matches!(refusal(&mut map, |editor| editor.remove_sound("staredit\\scenario.chk")), Error::NoSuchSound(_)));
}

#[test]
fn names_that_the_game_cannot_find_are_refused() {
    for name in ["grüß.wav", ".wav", "a\\b.wav", "a\nb.wav", &"a".repeat(260)] {
        let error = refusal(&mut blank(), |editor| editor.add_sound(name, &beep()));
        assert!(matches!(error, Error::Sound(SoundError::BadName(..))), "{name}");
    }
}

#[test]
fn what_is_not_audio_is_refused() {
    for bytes in [vec![], b"just some notes".to_vec(), wav(1, 16, 1, 8000)[..44].to_vec(), wav(1, 16, 0, 8000)] {
        assert!(Sound::new(bytes, Target::Remastered, SoundForm::Faithful).is_err());
    }
}

#[test]
fn a_wav_that_claims_more_data_than_it_has_is_measured_by_what_it_has() {
    assert_eq!(SoundInfo::of(&wav(1, 16, 1, 8000)[..4044]).unwrap().duration_ms, 250);
}

#[test]
fn a_streamed_wav_is_stored_with_its_true_sizes() {
    let whole = wav(1, 16, 1, 8000);
    for riff_size in [0_u32, 36] {
        let mut streamed = whole.clone();
        streamed[4..8].copy_from_slice(&riff_size.to_le_bytes());
        streamed[40..44].fill(0);
        assert_eq!(Sound::new(streamed, Target::Classic, SoundForm::Faithful).unwrap().as_bytes(), whole);
    }
}

#[test]
fn rf64_is_stored_as_plain_wav() {
    let whole = wav(1, 16, 1, 8000);
    let sizes = [0, 8000_u64, 4000].map(u64::to_le_bytes).concat();
    let parts: [&[u8]; 6] =
        [b"RF64\xFF\xFF\xFF\xFFWAVEds64\x18\0\0\0", &sizes, &whole[12..40], &[0xFF; 4], &whole[44..], b"LIST\0\0\0\0"];
    assert_eq!(Sound::new(parts.concat(), Target::Classic, SoundForm::Faithful).unwrap().as_bytes(), whole);
}

#[cfg(feature = "convert")]
mod conversion {
    use star_edit_map::SoundFormat;

    use super::*;

    /// The pitch in hertz and the peak level of a 16-bit WAV's first channel, away from its ends.
    fn pitch_and_peak(sound: &Sound) -> (u32, f32) {
        let frames = sound.as_bytes()[44..].chunks(usize::from(sound.info().channels) * 2);
        let samples: Vec<i16> = frames.map(|frame| i16::from_le_bytes([frame[0], frame[1]])).collect();
        let quarter_second = &samples[samples.len() / 4..][..sound.info().sample_rate as usize / 4];
        let rises = quarter_second.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count() as u32;
        (rises * 4, f32::from(*quarter_second.iter().max().unwrap()) / 32768.0)
    }

    fn assert_is_the_tone(bytes: Vec<u8>, form: SoundForm, channels: u16, rate: u32) {
        let sound = Sound::new(bytes, Target::Classic, form).unwrap();
        let (info, (pitch, peak)) = (sound.info(), pitch_and_peak(&sound));
        assert_eq!(
            (info.format, info.pcm_bits, info.channels, info.sample_rate),
            (SoundFormat::Wav, Some(16), channels, rate)
        );
        assert!(
            info.duration_ms.abs_diff(500) <= 2 && pitch.abs_diff(440) <= 4 && (peak - 0.5).abs() < 0.06,
            "{info:?} {pitch} {peak}"
        );
    }

    #[test]
    fn unusual_wavs_keep_their_pitch_level_and_length() {
        assert_is_the_tone(wav(1, 24, 2, 48_000), SoundForm::Faithful, 2, 44_100);
        assert_is_the_tone(wav(3, 32, 1, 24_000), SoundForm::Faithful, 1, 22_050);
        assert_is_the_tone(wav(1, 32, 1, 16_000), SoundForm::Faithful, 1, 16_000);
        assert_is_the_tone(wav(1, 16, 2, 22_050), SoundForm::Voice, 1, 11_025);
    }

    fn sample(name: &str) -> Vec<u8> {
        std::fs::read(format!("{}/../../tests-data/sounds/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    }

    #[test]
    fn compressed_files_become_wav_for_classic() {
        for name in ["tone.mp3", "tone.flac", "tone.ogg"] {
            assert_is_the_tone(sample(name), SoundForm::Faithful, 1, 22_050);
        }
    }

    #[test]
    fn a_voice_recorders_m4a_becomes_wav() {
        let sound = Sound::new(sample("tone.m4a"), Target::Remastered, SoundForm::Faithful).unwrap();
        assert!((500..600).contains(&sound.info().duration_ms), "{sound:?}");
        assert!(pitch_and_peak(&sound).0.abs_diff(440) <= 4);
    }

    #[test]
    fn joined_files_keep_all_their_parts() {
        for name in ["tone.mp3", "tone.ogg"] {
            let sound = Sound::new(sample(name).repeat(3), Target::Remastered, SoundForm::Faithful).unwrap();
            assert_eq!(sound.info().format, SoundFormat::Wav);
            // Each MP3 part keeps the silence that its encoder added.
            assert!((1490..1750).contains(&sound.info().duration_ms), "{name}: {sound:?}");
        }
        assert_eq!(SoundInfo::of(&sample("tone.ogg").repeat(3)).unwrap().duration_ms, 1500);
    }

    #[test]
    fn mp3_inside_a_wav_is_unwrapped() {
        let mp3 = sample("tone.mp3");
        let mut header = wav(1, 16, 1, 22_050)[..40].to_vec();
        header[20] = 0x55;
        let wrapped = [&header[..], &(mp3.len() as u32).to_le_bytes(), &mp3].concat();
        assert_is_the_tone(wrapped, SoundForm::Faithful, 1, 22_050);
    }

    #[test]
    fn ogg_stays_ogg_for_remastered_alone() {
        let ogg = Sound::new(sample("tone.ogg"), Target::Remastered, SoundForm::Faithful).unwrap();
        assert_eq!((ogg.as_bytes(), ogg.info().duration_ms), (&sample("tone.ogg")[..], 500));
        let mut map = blank();
        edit(&mut map, |editor| editor.add_sound("tone.ogg", &ogg));
        assert!(matches!(refusal(&mut map, |editor| editor.set_target(Target::Classic)), Error::NeedsRemastered(_)));
        assert_eq!(map.edit(|editor| editor.add_sound("b.mp3", &beep())).unwrap().value, "staredit\\wav\\b.wav");
    }
}
