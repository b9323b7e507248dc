//! Decoding any common audio file, and writing it as a WAV that every version of the game plays.

use std::io::Cursor;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error as DecodeError;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use super::header::VOICE_RATE;
use super::{SoundError, SoundForm, SoundInfo};
use crate::limits::MAX_SOUND_BYTES;

/// As many 16-bit samples as fit behind a WAV header.
const MAX_SAMPLES: usize = (MAX_SOUND_BYTES - 44) / 2;
/// An encoder pads the end of a recording with no more than this.
const MAX_PADDING_FRAMES: usize = 4096;
const RATES: std::ops::RangeInclusive<u32> = 2000..=384_000;

struct Audio {
    /// Interleaved.
    samples: Vec<f32>,
    channels: usize,
    rate: u32,
}

fn unreadable(error: impl ToString) -> SoundError {
    SoundError::Unreadable(error.to_string())
}

pub(super) fn to_wav(bytes: Vec<u8>, form: SoundForm) -> Result<Vec<u8>, SoundError> {
    // The decoders are not ours, and a damaged file must not take the caller down with it.
    let audio = std::panic::catch_unwind(|| decode(bytes, form)).map_err(|_| unreadable("the file is damaged"))??;
    let rate = if form == SoundForm::Voice { VOICE_RATE } else { SoundInfo::nearest_proven_rate(audio.rate) };
    encode(&resample(audio, rate)?).map_err(unreadable)
}

fn decode(bytes: Vec<u8>, form: SoundForm) -> Result<Audio, SoundError> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe =
        symphonia::default::get_probe().probe(&Default::default(), source, Default::default(), Default::default());
    let mut reader = probe.map_err(|_| unreadable("it has no whole header of a known audio format"))?;
    let (mut decoder, mut track) = decoder_for(&*reader)?;

    let mut audio: Option<Audio> = None;
    let mut block: Vec<f32> = Vec::new();
    let mut padding = 0;
    loop {
        let mut packet = match reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == track => packet,
            Ok(Some(_)) => continue,
            // The next of several joined Ogg files begins.
            Err(DecodeError::ResetRequired) => {
                (decoder, track) = decoder_for(&*reader)?;
                padding = 0;
                continue;
            }
            // Recorders that write to a pipe declare more data than the file has.
            Ok(None) | Err(DecodeError::IoError(_)) => break,
            Err(error) => return Err(unreadable(error)),
        };
        padding += std::mem::take(&mut packet.trim_end).get() as usize;
        let decoded = match decoder.decode(&packet) {
            Err(DecodeError::DecodeError(_)) => continue,
            other => other.map_err(unreadable)?,
        };
        let (rate, found) = (decoded.spec().rate(), decoded.spec().channels().count().max(1));
        let channels = if found == 2 && form == SoundForm::Faithful { 2 } else { 1 };
        let audio = audio.get_or_insert(Audio { samples: Vec::new(), channels, rate });
        if (audio.rate, audio.channels) != (rate, channels) || !RATES.contains(&rate) {
            return Err(unreadable(format!("its sample rate of {rate} Hz is unusable or changes on the way")));
        }
        block.resize(decoded.samples_interleaved(), 0.0);
        decoded.copy_to_slice_interleaved(&mut block);
        let mixed = found / channels;
        audio.samples.extend(block.chunks_exact(mixed).map(|frame| frame.iter().sum::<f32>() / mixed as f32));
        if audio.samples.len() > MAX_SAMPLES {
            return Err(SoundError::TooLarge);
        }
    }
    let mut audio = audio.ok_or(SoundError::Silent)?;
    // Of joined MP3 files, the first one's header declares all the others to be padding.
    if padding <= MAX_PADDING_FRAMES {
        audio.samples.truncate(audio.samples.len().saturating_sub(padding * audio.channels));
    }
    if audio.samples.is_empty() {
        return Err(SoundError::Silent);
    }
    Ok(audio)
}

/// A decoder for the reader's audio, and the id of that track.
fn decoder_for(reader: &dyn FormatReader) -> Result<(Box<dyn AudioDecoder>, u32), SoundError> {
    let track = reader.default_track(TrackType::Audio).ok_or_else(|| unreadable("it has no audio track"))?;
    let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio());
    let codecs = symphonia::default::get_codecs();
    let decoder = parameters.and_then(|parameters| codecs.make_audio_decoder(parameters, &Default::default()).ok());
    Ok((decoder.ok_or_else(|| unreadable("its codec is not a supported one"))?, track.id))
}

fn resample(audio: Audio, rate: u32) -> Result<Audio, SoundError> {
    if audio.rate == rate {
        return Ok(audio);
    }
    if audio.samples.len() as u64 * u64::from(rate) / u64::from(audio.rate) >= MAX_SAMPLES as u64 {
        return Err(SoundError::TooLarge);
    }
    let (channels, frames) = (audio.channels, audio.samples.len() / audio.channels);
    // The FFT resampler would be faster, but takes longer to compile than the rest of this crate.
    let ratio = f64::from(rate) / f64::from(audio.rate);
    let filter = SincInterpolationParameters::default();
    let mut resampler = Async::new_sinc(ratio, 1.0, &filter, 1024, channels, FixedAsync::Input).map_err(unreadable)?;
    let input = InterleavedSlice::new(&audio.samples, channels, frames).map_err(unreadable)?;
    let samples = resampler.process_all(&input, frames, None).map_err(unreadable)?.take_data();
    Ok(Audio { samples, channels, rate })
}

fn encode(audio: &Audio) -> hound::Result<Vec<u8>> {
    let (channels, sample_format) = (audio.channels as u16, hound::SampleFormat::Int);
    let spec = hound::WavSpec { channels, sample_rate: audio.rate, bits_per_sample: 16, sample_format };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec)?;
    audio.samples.iter().try_for_each(|sample| writer.write_sample((sample * 32768.0).round() as i16))?;
    writer.finalize()?;
    Ok(file.into_inner())
}
