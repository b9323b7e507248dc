//! The compression methods of MPQ sectors, for use on their own.
//!
//! ```
//! use star_edit_mpq::codec::{CodecError, Level, Methods, decompress, implode};
//!
//! let packed = implode(b"AIAIAIAIAIAIA", Level::Fast);
//! assert_eq!(decompress(Methods::DCL, &packed, 100)?, b"AIAIAIAIAIAIA");
//! assert_eq!(decompress(Methods::DCL, &packed, usize::MAX), Err(CodecError::Limit(usize::MAX)));
//! # Ok::<(), CodecError>(())
//! ```

mod adpcm;
mod bits;
mod dcl;
mod huffman;
mod tables;

pub(crate) use dcl::Imploder;

bitflags::bitflags! {
    /// The methods applied to a sector, as its first byte names them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Methods: u8 {
        /// Storm's adaptive Huffman code.
        const HUFFMAN = 0x01;
        /// zlib. StarCraft reads it only since Remastered.
        const ZLIB = 0x02;
        /// The "implode" of PKWARE's Data Compression Library.
        const DCL = 0x08;
        /// bzip2. StarCraft 1.16.1 does not read it.
        const BZIP2 = 0x10;
        /// Lossy ADPCM for one channel of 16-bit sound.
        const ADPCM_MONO = 0x40;
        /// Lossy ADPCM for two channels.
        const ADPCM_STEREO = 0x80;
    }
}

/// How hard the compressor works. Both levels write the same format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// About the size that other tools reach, in a fraction of their time.
    #[default]
    Fast,
    /// Searches for the cheapest way to write each sector: a few percent smaller, and much slower.
    Smallest,
}

/// Why data does not decompress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodecError {
    /// This mask names a method of later games, such as LZMA.
    #[error("compression {0:#04x} is not one that StarCraft has")]
    Unsupported(u8),
    /// The stream's first bytes are not those of its method.
    #[error("the stream has an invalid header")]
    Header,
    /// The stream stops before its end mark.
    #[error("the stream is cut short")]
    Truncated,
    /// The stream holds something that no compressor writes.
    #[error("the stream is corrupt")]
    Corrupt,
    /// More output was asked for than can be held.
    #[error("a limit of {0} bytes is more than can be allocated; pass the size that you expect")]
    Limit(usize),
}

/// Undoes `methods` on `data`, which comes without the mask byte. As in the game, output past `limit` bytes is cut off.
///
/// `limit` bytes are allocated, so pass the size that you expect.
///
/// # Errors
/// If a method is unknown, the data is not valid for it, or `limit` is past the 4 GiB that a member can have.
pub fn decompress(methods: Methods, data: &[u8], limit: usize) -> Result<Vec<u8>, CodecError> {
    let mut out = Vec::new();
    if u32::try_from(limit).is_err() || out.try_reserve_exact(limit).is_err() {
        return Err(CodecError::Limit(limit));
    }
    Decoder::default().append(methods, data, limit, &mut out)?;
    Ok(out)
}

/// Compresses `data` as one PKWARE DCL stream in binary mode.
pub fn implode(data: &[u8], level: Level) -> Vec<u8> {
    Imploder::new(level).implode(data).to_vec()
}

/// Holds what can be reused from one sector to the next.
#[derive(Default)]
pub(crate) struct Decoder {
    sector: Option<dcl::SectorExploder>,
    between_stages: Vec<u8>,
    zlib: Option<flate2::Decompress>,
}

impl Decoder {
    /// Appends at most `limit` bytes to `out`.
    pub(crate) fn append(
        &mut self,
        methods: Methods,
        data: &[u8],
        limit: usize,
        out: &mut Vec<u8>,
    ) -> Result<(), CodecError> {
        if methods.is_empty() {
            out.extend_from_slice(&data[..data.len().min(limit)]);
        } else if methods == Methods::DCL
            && let Some(unpacked) = self.sector.get_or_insert_default().explode(data, limit)
        {
            out.extend_from_slice(unpacked?);
        } else {
            let start = out.len();
            out.resize(start + limit, 0);
            let len = self.decode(methods, data, &mut out[start..])?;
            out.truncate(start + len);
        }
        Ok(())
    }

    /// Writes to the start of `out` and returns the length.
    fn decode(&mut self, methods: Methods, data: &[u8], out: &mut [u8]) -> Result<usize, CodecError> {
        const ORDER: [Methods; 6] =
            [Methods::BZIP2, Methods::DCL, Methods::ZLIB, Methods::HUFFMAN, Methods::ADPCM_STEREO, Methods::ADPCM_MONO];
        const LZMA: u8 = 0x12;
        if !Methods::all().contains(methods) || methods.bits() == LZMA {
            return Err(CodecError::Unsupported(methods.bits()));
        }
        let mut stages = ORDER.into_iter().filter(|&stage| methods.contains(stage));
        let mut len = self.stage(stages.next().unwrap_or(Methods::empty()), data, out)?;
        for stage in stages {
            let mut input = std::mem::take(&mut self.between_stages);
            out[..len].clone_into(&mut input);
            len = self.stage(stage, &input, out)?;
            self.between_stages = input;
        }
        Ok(len)
    }

    fn stage(&mut self, method: Methods, data: &[u8], out: &mut [u8]) -> Result<usize, CodecError> {
        match method {
            Methods::DCL => dcl::explode(data, out),
            Methods::HUFFMAN => huffman::decode(data, out),
            Methods::ADPCM_MONO => adpcm::decode::<1>(data, out),
            Methods::ADPCM_STEREO => adpcm::decode::<2>(data, out),
            Methods::ZLIB => {
                let stream = self.zlib.get_or_insert_with(|| flate2::Decompress::new(true));
                stream.reset(true);
                let status =
                    stream.decompress(data, out, flate2::FlushDecompress::Finish).map_err(|_| CodecError::Corrupt)?;
                finished(status == flate2::Status::StreamEnd, stream.total_out(), out)
            }
            Methods::BZIP2 => {
                let mut stream = bzip2::Decompress::new(false);
                let status = stream.decompress(data, out).map_err(|_| CodecError::Corrupt)?;
                finished(status == bzip2::Status::StreamEnd, stream.total_out(), out)
            }
            _ => Err(CodecError::Unsupported(method.bits())),
        }
    }
}

/// A stream may stop only at its end mark or when the output is full.
fn finished(saw_end: bool, written: u64, out: &[u8]) -> Result<usize, CodecError> {
    let written = written as usize;
    if saw_end || written == out.len() { Ok(written) } else { Err(CodecError::Truncated) }
}
