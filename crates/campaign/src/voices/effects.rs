//! Changing how a voice sounds. All arithmetic is in whole numbers, so the bytes are the same on every platform.

use std::io::Cursor;

use hound::{WavReader, WavWriter};
use star_edit_chk::dialect::same_name;

use crate::diagnostic::Fault;

/// What a cast member's voice is sent through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    None,
    Radio,
    Alien,
}

const EFFECTS: [(&str, Effect); 3] = [("radio", Effect::Radio), ("alien", Effect::Alien), ("none", Effect::None)];

/// The loudest sample of a changed voice. Speech must carry over the game's own noise.
const PEAK: i64 = 29_000;

impl Effect {
    pub(crate) fn named(name: &str) -> Result<Self, Fault> {
        let found = EFFECTS.iter().find(|(own, _)| same_name(own, name));
        found.map(|(_, effect)| *effect).ok_or_else(|| Fault::unknown("effect", name, EFFECTS.map(|(own, _)| own)))
    }
}

/// Takes and gives a WAV file of 16-bit mono sound. `pitch` is in percent, and changes the speed with it.
pub(super) fn apply(wav: &[u8], effect: Effect, pitch: u32) -> hound::Result<Vec<u8>> {
    let mut reader = WavReader::new(wav)?;
    let spec = reader.spec();
    // A program that writes to a pipe declares more samples than it has, so the first that is missing is the end.
    let samples: Vec<i64> = reader.samples::<i16>().map_while(Result::ok).map(i64::from).collect();
    let samples = normalized(at_speed(&samples, pitch as usize));
    let samples = match effect {
        Effect::None => samples,
        Effect::Radio => normalized(radio(&samples)),
        Effect::Alien => normalized(alien(&samples, spec.sample_rate as usize)),
    };
    let mut file = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut file, spec)?;
    for sample in samples {
        writer.write_sample(sample as i16)?;
    }
    writer.finalize()?;
    Ok(file.into_inner())
}

fn normalized(samples: Vec<i64>) -> Vec<i64> {
    let loudest = samples.iter().map(|sample| sample.abs()).max().unwrap_or(0).max(1);
    samples.into_iter().map(|sample| sample * PEAK / loudest).collect()
}

/// Plays the sound at `percent` of its speed, with straight lines between its samples.
fn at_speed(samples: &[i64], percent: usize) -> Vec<i64> {
    let at = |hundredths: usize| {
        let here = samples[hundredths / 100];
        let next = samples.get(hundredths / 100 + 1).copied().unwrap_or(here);
        here + (next - here) * (hundredths % 100) as i64 / 100
    };
    (0..samples.len() * 100).step_by(percent).map(at).collect()
}

/// Takes out what is below about 400 Hz, at the voice rate of 11,025 Hz.
fn without_bass(samples: &[i64]) -> Vec<i64> {
    let mut bass = 0;
    let filter = |&sample: &i64| {
        bass += (sample - bass) / 5;
        sample - bass
    };
    samples.iter().map(filter).collect()
}

/// Thin, overdriven and hissing.
fn radio(samples: &[i64]) -> Vec<i64> {
    let thin = normalized(without_bass(&without_bass(samples)));
    let mut noise: u32 = 1;
    let mut previous = 0;
    let mut output = Vec::with_capacity(thin.len());
    for sample in thin {
        noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let hiss = i64::from(noise >> 22) - 512;
        let clipped = (sample * 3).clamp(-PEAK, PEAK) + hiss;
        // The mean of two neighbours takes the edge off the clipping.
        output.push((clipped + previous) / 2);
        previous = clipped;
    }
    output
}

/// Lower, with a growl from ring modulation, and an echo.
fn alien(samples: &[i64], rate: usize) -> Vec<i64> {
    const GROWL_HZ: usize = 45;
    const ECHO_MS: usize = 70;
    const ECHOES: usize = 4;
    let mut output = at_speed(samples, 88);
    let period = (rate / GROWL_HZ) as i64;
    for (index, sample) in output.iter_mut().enumerate() {
        // A triangle wave between -period and period.
        let carrier = (4 * (index as i64 % period) - 2 * period).abs() - period;
        *sample = *sample / 2 + *sample * carrier / period;
    }
    let delay = rate * ECHO_MS / 1000;
    output.resize(output.len() + ECHOES * delay, 0);
    for index in delay..output.len() {
        output[index] += output[index - delay] * 2 / 5;
    }
    output
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A second of a square wave whose half period is that many samples.
    fn square(half_period: usize) -> Vec<i64> {
        (0..11_025_usize).map(|index| if (index / half_period).is_multiple_of(2) { 10_000 } else { -10_000 }).collect()
    }

    fn loudness(samples: &[i64]) -> i64 {
        samples.iter().map(|sample| sample.abs()).sum::<i64>() / samples.len() as i64
    }

    #[test]
    fn the_radio_drops_a_hum_and_keeps_speech() {
        assert!(loudness(&without_bass(&square(55))) < 2_000);
        assert!(loudness(&without_bass(&square(3))) > 7_000);
    }

    #[test]
    fn pitch_changes_the_length_and_full_speed_nothing() {
        assert_eq!(at_speed(&square(7), 100), square(7));
        assert_eq!(at_speed(&[0, 100], 50), [0, 50, 100, 100]);
        assert_eq!(at_speed(&square(7), 125).len(), 8820);
    }

    #[test]
    fn an_alien_echoes_after_its_words() {
        let changed = alien(&square(20), 11_025);
        assert!(loudness(&changed[12_600..13_200]) > 1_000);
    }
}
