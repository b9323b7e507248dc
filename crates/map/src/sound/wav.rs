//! The parts of a WAV file, however wrong its sizes are.

use super::header::field;

/// The format tag of MP3 frames inside a WAV.
const MP3: [u8; 2] = 0x55_u16.to_le_bytes();
/// What a chunk has before its content: its tag and its size.
const CHUNK_HEADER: usize = 8;

pub(super) struct Wav<'a> {
    /// The content of the `fmt ` chunk.
    pub(super) format: &'a [u8],
    /// The content of the `data` chunk.
    pub(super) samples: &'a [u8],
    /// A recorder that cannot go back in its output leaves the size of the samples at zero.
    is_streamed: bool,
}

impl<'a> Wav<'a> {
    pub(super) fn of(bytes: &'a [u8]) -> Option<Self> {
        if !matches!(&field(bytes, 0)?, b"RIFF" | b"RF64") || field(bytes, 8) != Some(*b"WAVE") {
            return None;
        }
        let mut chunks = bytes.get(12..)?;
        let mut format = None;
        let mut samples = None;
        let mut is_streamed = false;
        // RF64 gives the true size of the samples in a chunk of its own.
        let mut long_size = None;
        while let (Some(tag), Some(size)) = (field(chunks, 0), field(chunks, 4)) {
            let content = &chunks[CHUNK_HEADER..];
            let mut size = (u32::from_le_bytes(size) as usize).min(content.len());
            match &tag {
                b"fmt " => format = format.or(Some(&content[..size])),
                b"ds64" => long_size = field(content, 8).and_then(|size| u64::from_le_bytes(size).try_into().ok()),
                b"data" if samples.is_none() => {
                    size = long_size.unwrap_or(size).min(content.len());
                    is_streamed = size == 0 && !content.is_empty() && !starts_with_chunk(content);
                    if is_streamed {
                        size = content.len();
                    }
                    samples = Some(&content[..size]);
                }
                _ => {}
            }
            chunks = content.get(size.next_multiple_of(2)..).unwrap_or_default();
        }
        Some(Self { format: format?, samples: samples?, is_streamed })
    }

    /// A plain WAV file with true sizes.
    fn to_bytes(&self) -> Vec<u8> {
        let mut content = b"WAVE".to_vec();
        push_chunk(&mut content, b"fmt ", self.format);
        push_chunk(&mut content, b"data", self.samples);
        let mut file = Vec::new();
        push_chunk(&mut file, b"RIFF", &content);
        file
    }
}

fn starts_with_chunk(bytes: &[u8]) -> bool {
    let (Some(tag), Some(size)) = (field::<4>(bytes, 0), field(bytes, 4)) else { return false };
    let fits = u32::from_le_bytes(size) as usize <= bytes.len() - CHUNK_HEADER;
    fits && tag.iter().all(|byte| byte.is_ascii_alphanumeric() || *byte == b' ')
}

fn push_chunk(file: &mut Vec<u8>, tag: &[u8; 4], content: &[u8]) {
    file.extend(tag);
    file.extend((content.len() as u32).to_le_bytes());
    file.extend(content);
    file.resize(file.len().next_multiple_of(2), 0);
}

/// The ordinary file inside a WAV that is streamed, is RF64, or wraps an MP3. It is `None` for any other file.
pub(super) fn unwrapped(bytes: &[u8]) -> Option<Vec<u8>> {
    let wav = Wav::of(bytes)?;
    if wav.format.starts_with(&MP3) {
        return Some(wav.samples.to_vec());
    }
    if wav.is_streamed || bytes.starts_with(b"RF64") {
        return Some(wav.to_bytes());
    }
    None
}
