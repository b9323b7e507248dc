//! What can go wrong.

use crate::codec::CodecError;

/// Why an archive or a member could not be read or written. Names appear with unprintable bytes escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes hold no MPQ header.
    #[error("not an MPQ archive: there is no header at any multiple of 512 bytes")]
    NotAnArchive,
    /// There is a header, but no member can be found through it.
    #[error("the archive's header at byte {offset} is unusable: {defect}")]
    #[non_exhaustive]
    BadHeader {
        /// Where the header starts.
        offset: usize,
        /// What is wrong with it.
        defect: Defect,
    },
    /// No member has this name.
    #[error("the archive has no member named `{0}`")]
    NotFound(String),
    /// The member is larger than the caller allowed.
    #[error("`{name}` unpacks to {size} bytes, over the limit of {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The member.
        name: String,
        /// The size that it claims.
        size: usize,
        /// The limit that was given.
        limit: usize,
    },
    /// The member is listed, but its data cannot be unpacked.
    #[error("`{name}` cannot be read: {defect}")]
    #[non_exhaustive]
    BadMember {
        /// The member.
        name: String,
        /// What is wrong with it.
        defect: Defect,
    },
    /// A member cannot be written under this name.
    #[error("`{name}` cannot name a member: {reason}")]
    #[non_exhaustive]
    BadName {
        /// The name.
        name: String,
        /// The rule that it breaks.
        reason: &'static str,
    },
    /// The archive would pass 4 GiB or [`MAX_MEMBERS`](crate::MAX_MEMBERS).
    #[error("an archive holds at most 4 GiB and {} members", crate::MAX_MEMBERS)]
    Full,
}

/// What is wrong with a header or a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Defect {
    /// The sector size overflows to zero.
    #[error("its sector size is zero")]
    SectorSize,
    /// The hash table or the block table has no entry inside the file.
    #[error("its tables lie outside the file, which may have been cut short")]
    Tables,
    /// The member's table of sectors is not inside the file.
    #[error("its table of sectors lies outside the file")]
    SectorTable,
    /// The sector with this index is empty or not inside the file.
    #[error("sector {0} is empty or lies outside the file")]
    Sector(usize),
    /// The sector with this index does not decompress.
    #[error("sector {0} does not decompress: {1}")]
    Codec(usize, CodecError),
    /// The key derives from the name, which is unknown, and the data does not give it away.
    #[error("it is encrypted, and its key needs its name")]
    UnknownKey,
}

/// A member's name as text that is safe to print: UTF-8 where it is that, `\xNN` for other and control bytes.
pub(crate) fn printable(name: &[u8]) -> String {
    let escaped = |bytes: &[u8]| bytes.iter().map(|byte| format!("\\x{byte:02X}")).collect::<String>();
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        for c in chunk.valid().chars() {
            if c.is_control() {
                text += &escaped(c.encode_utf8(&mut [0; 4]).as_bytes());
            } else {
                text.push(c);
            }
        }
        text += &escaped(chunk.invalid());
    }
    text
}
