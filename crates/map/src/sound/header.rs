//! A sound's format and length, read from its headers. Maps hold files that audio libraries reject, such as WAVs with
//! false chunk sizes, so this is as lenient as it can be.

use std::fmt;

use super::wav::Wav;
use crate::Target;

/// The rates that sounds in published maps have. Whether the game plays others is unknown.
const PROVEN_RATES: [u32; 6] = [8000, 11_025, 12_000, 16_000, 22_050, 44_100];
pub(super) const VOICE_RATE: u32 = 11_025;
const PCM: u16 = 1;

/// The kinds of sound file that maps hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SoundFormat {
    /// RIFF WAV.
    Wav,
    /// Ogg Vorbis, which only Remastered plays.
    Ogg,
}

impl fmt::Display for SoundFormat {
    /// The usual file extension.
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Wav => "wav",
            Self::Ogg => "ogg",
        })
    }
}

/// What a sound's headers say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SoundInfo {
    /// The kind of file.
    pub format: SoundFormat,
    /// Its length in real milliseconds.
    pub duration_ms: u32,
    /// Samples per second.
    pub sample_rate: u32,
    /// 1 for mono, 2 for stereo.
    pub channels: u16,
    /// The bits in a sample, if it is plain integer PCM.
    pub pcm_bits: Option<u16>,
}

pub(super) fn field<const N: usize>(bytes: &[u8], offset: usize) -> Option<[u8; N]> {
    bytes.get(offset..)?.first_chunk().copied()
}

/// Rounded to the nearest, but never to 0 for a sound that has samples.
fn milliseconds(amount: u64, per_second: u32) -> Option<u32> {
    let rounded = (u128::from(amount) * 1000 + u128::from(per_second / 2)).checked_div(per_second.into())?;
    u32::try_from(rounded.max(amount.min(1).into())).ok()
}

/// One recording in an Ogg file. Files that were joined hold several, one after the other.
#[derive(Clone, Copy)]
pub(super) struct OggStream {
    channels: u16,
    sample_rate: u32,
    samples: u64,
}

pub(super) fn ogg_streams(mut pages: &[u8]) -> Vec<OggStream> {
    let mut streams: Vec<OggStream> = Vec::new();
    while let Some((position, body, rest)) = ogg_page(pages) {
        if let Some(header) = body.strip_prefix(b"\x01vorbis")
            && let (Some(&channels), Some(rate)) = (header.get(4), field(header, 5))
        {
            streams.push(OggStream { channels: channels.into(), sample_rate: u32::from_le_bytes(rate), samples: 0 });
        }
        let Some(stream) = streams.last_mut() else { break };
        // A page on which no packet ends has the position -1.
        stream.samples = stream.samples.max(u64::try_from(position).unwrap_or(0));
        pages = rest;
    }
    streams
}

/// The first page's position in samples, its body, and what follows it.
fn ogg_page(pages: &[u8]) -> Option<(i64, &[u8], &[u8])> {
    let (header, rest) = pages.split_first_chunk::<27>().filter(|(header, _)| header.starts_with(b"OggS"))?;
    let (sizes, rest) = rest.split_at_checked(header[26].into())?;
    let (body, rest) = rest.split_at_checked(sizes.iter().map(|&size| usize::from(size)).sum())?;
    Some((i64::from_le_bytes(field(header, 6)?), body, rest))
}

impl SoundInfo {
    /// Reads a WAV or Ogg Vorbis file's headers; `None` for anything else.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        match &field(bytes, 0)? {
            b"RIFF" => Self::of_wav(bytes),
            b"OggS" => Self::of_ogg(bytes),
            _ => None,
        }
    }

    fn of_wav(bytes: &[u8]) -> Option<Self> {
        let Wav { format, samples, .. } = Wav::of(bytes)?;
        let word = |offset| field(format, offset).map(u16::from_le_bytes);
        let number = |offset| field(format, offset).map(u32::from_le_bytes);
        let (channels, sample_rate) = (word(2)?, number(4)?);
        let pcm_bits = word(14).filter(|_| word(0) == Some(PCM));
        let bytes_per_second = match pcm_bits {
            Some(bits) => sample_rate.checked_mul(u32::from(channels) * u32::from(bits.div_ceil(8)))?,
            None => number(8)?,
        };
        let duration_ms = milliseconds(samples.len() as u64, bytes_per_second)?;
        Some(Self { format: SoundFormat::Wav, duration_ms, sample_rate, channels, pcm_bits })
    }

    fn of_ogg(bytes: &[u8]) -> Option<Self> {
        let streams = ogg_streams(bytes);
        let OggStream { channels, sample_rate, .. } = *streams.first()?;
        let mut duration_ms: u32 = 0;
        for stream in &streams {
            duration_ms = duration_ms.checked_add(milliseconds(stream.samples, stream.sample_rate)?)?;
        }
        Some(Self { format: SoundFormat::Ogg, duration_ms, sample_rate, channels, pcm_bits: None })
    }

    /// Whether the target is known to play such a sound.
    pub fn plays_in(&self, target: Target) -> bool {
        let format_plays = match self.format {
            SoundFormat::Wav => matches!(self.pcm_bits, Some(8 | 16)) && PROVEN_RATES.contains(&self.sample_rate),
            SoundFormat::Ogg => target == Target::Remastered,
        };
        format_plays && matches!(self.channels, 1 | 2)
    }

    pub(super) fn is_voice_form(&self) -> bool {
        (self.pcm_bits, self.channels, self.sample_rate) == (Some(16), 1, VOICE_RATE)
    }

    #[cfg(feature = "convert")]
    pub(super) fn nearest_proven_rate(rate: u32) -> u32 {
        match rate {
            _ if PROVEN_RATES.contains(&rate) => rate,
            ..=24_000 => 22_050,
            _ => 44_100,
        }
    }
}
