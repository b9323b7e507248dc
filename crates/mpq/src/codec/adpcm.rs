//! Storm's variant of IMA ADPCM: one byte for each 16-bit sample.

use super::CodecError;
use super::tables::{ADPCM_INDEX_CHANGES, ADPCM_STEPS};

const REPEAT: u8 = 0x80;
const LARGER_STEPS: u8 = 0x81;
const NEGATIVE: u8 = 0x40;

#[derive(Clone, Copy)]
struct Channel {
    sample: i16,
    step_index: usize,
}

impl Channel {
    fn move_index(&mut self, change: i8) {
        self.step_index = self.step_index.saturating_add_signed(change.into()).min(ADPCM_STEPS.len() - 1);
    }

    fn apply(&mut self, code: u8, shift: u8) {
        let step = i32::from(ADPCM_STEPS[self.step_index]);
        let parts: i32 = (0..6).map(|bit| (step >> bit) * i32::from(code >> bit & 1)).sum();
        let change = parts + step.checked_shr(shift.into()).unwrap_or(0);
        let sample = i32::from(self.sample) + if code & NEGATIVE == 0 { change } else { -change };
        self.sample = sample.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        self.move_index(ADPCM_INDEX_CHANGES[usize::from(code & 31)]);
    }
}

pub(super) fn decode<const CHANNELS: usize>(data: &[u8], out: &mut [u8]) -> Result<usize, CodecError> {
    let [_, shift, data @ ..] = data else { return Err(CodecError::Header) };
    let (first_samples, codes) = data.split_at(data.len().min(2 * CHANNELS));
    let mut channels = [Channel { sample: 0, step_index: 44 }; CHANNELS];
    let slots = out.as_chunks_mut::<2>().0;
    let mut written = 0;
    for ((channel, sample), slot) in channels.iter_mut().zip(first_samples.as_chunks().0).zip(&mut *slots) {
        channel.sample = i16::from_le_bytes(*sample);
        *slot = *sample;
        written += 1;
    }
    for &code in codes {
        let Some(slot) = slots.get_mut(written) else { break };
        let channel = &mut channels[written % CHANNELS];
        match code {
            LARGER_STEPS => {
                channel.move_index(8);
                continue;
            }
            REPEAT => channel.move_index(-1),
            _ => channel.apply(code, *shift),
        }
        *slot = channel.sample.to_le_bytes();
        written += 1;
    }
    Ok(2 * written)
}
