//! The records of an archive as they lie in the file.

use zerocopy::little_endian::{U16, U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout, Unaligned};

use crate::crypto;

pub(crate) const SIGNATURE: [u8; 4] = *b"MPQ\x1A";
pub(crate) const HEADER_LEN: u32 = 32;
/// A header starts at a multiple of this.
pub(crate) const HEADER_ALIGNMENT: usize = 512;
/// The size of an entry of either table.
pub(crate) const TABLE_ENTRY_LEN: usize = 16;
/// Sectors of 4096 bytes, as every editor writes them.
pub(crate) const USUAL_SECTOR_SIZE: usize = 4096;
/// Storm multiplies counts and indices by 16 in 32 bits, so their top four bits fall away.
pub(crate) const INDEX_MASK: u32 = 0x0FFF_FFFF;

#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub(crate) struct Header {
    pub(crate) signature: [u8; 4],
    pub(crate) header_len: U32,
    pub(crate) archive_len: U32,
    pub(crate) version: U16,
    pub(crate) sector_shift: U16,
    pub(crate) hash_table_position: U32,
    pub(crate) block_table_position: U32,
    pub(crate) hash_count: U32,
    pub(crate) block_count: U32,
}

impl Header {
    /// The header at `base`, if one starts there.
    pub(crate) fn at(file: &[u8], base: usize) -> Option<Self> {
        let (header, _) = Self::read_from_prefix(file.get(base..)?).ok()?;
        Some(header).filter(|header| header.signature == SIGNATURE && header.header_len >= HEADER_LEN)
    }

    pub(crate) fn sector_size(&self) -> usize {
        (512_u32 << (self.sector_shift.get() & 31)) as usize
    }
}

/// One slot of the hash table.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub(crate) struct Slot {
    pub(crate) checks: U64,
    pub(crate) locale: U16,
    pub(crate) platform: u8,
    pub(crate) unused: u8,
    pub(crate) block: U32,
}

impl Slot {
    /// Ends a search.
    pub(crate) const EMPTY: Self =
        Self { checks: U64::MAX_VALUE, locale: U16::MAX_VALUE, platform: 255, unused: 255, block: U32::MAX_VALUE };
    /// Free, but a search goes on past it.
    pub(crate) const DELETED: Self = Self { block: U32::new(u32::MAX - 1), ..Self::EMPTY };

    pub(crate) fn is_empty(&self) -> bool {
        self.block == Self::EMPTY.block
    }

    pub(crate) fn is_free(&self) -> bool {
        self.block.get() >= Self::DELETED.block.get()
    }

    pub(crate) fn block_index(&self) -> usize {
        (self.block.get() & INDEX_MASK) as usize
    }
}

/// One entry of the block table.
#[derive(Clone, Copy, Debug, FromBytes, IntoBytes, Immutable, KnownLayout, Unaligned)]
#[repr(C)]
pub(crate) struct Block {
    pub(crate) position: U32,
    pub(crate) stored_size: U32,
    pub(crate) size: U32,
    pub(crate) flags: U32,
}

impl Block {
    pub(crate) fn flags(&self) -> Flags {
        Flags::from_bits_retain(self.flags.get())
    }
}

const _: () =
    assert!(size_of::<Header>() == HEADER_LEN as usize && size_of::<Slot>() == 16 && size_of::<Block>() == 16);

bitflags::bitflags! {
    /// How a member is stored. StarCraft ignores the other bits, and so does this crate.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        /// Compressed sectors are bare PKWARE DCL streams.
        const IMPLODED = 0x100;
        /// Compressed sectors start with a byte that names their [`Methods`](crate::codec::Methods).
        const COMPRESSED = 0x200;
        /// Sectors are encrypted with a key derived from the name.
        const ENCRYPTED = 0x1_0000;
        /// The key also depends on the member's position and size.
        const FIX_KEY = 0x2_0000;
        /// The block is in use.
        const EXISTS = 0x8000_0000;
    }
}

impl Flags {
    pub(crate) fn has_sector_table(self) -> bool {
        self.intersects(Self::IMPLODED | Self::COMPRESSED)
    }
}

/// Positions count from the header at `base`, and wrap at 32 bits.
pub(crate) fn offset_in_file(base: usize, position: u32) -> usize {
    (base as u32).wrapping_add(position) as usize
}

/// The file from `position` on.
pub(crate) fn from_position(file: &[u8], base: usize, position: u32) -> &[u8] {
    file.get(offset_in_file(base, position)..).unwrap_or_default()
}

/// Decrypts as many of a table's `count` entries as `bytes` holds.
pub(crate) fn read_table<T: FromBytes + IntoBytes + Immutable + Unaligned + Copy>(
    bytes: &[u8],
    count: u32,
    key: u32,
) -> Vec<T> {
    let count = ((count & INDEX_MASK) as usize).min(bytes.len() / size_of::<T>());
    let mut table =
        <[T]>::ref_from_prefix_with_elems(bytes, count).map_or_else(|_| Vec::new(), |(table, _)| table.to_vec());
    crypto::decrypt(table.as_mut_bytes(), key);
    table
}
