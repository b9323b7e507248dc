//! Makes the archives that a [`Builder`](crate::Builder) refuses to.

use zerocopy::IntoBytes;

use crate::layout::{Block, Header, SIGNATURE, Slot};
use crate::{Flags, crypto};

pub(super) const SECTOR: usize = 512;
pub(super) const SLOTS: usize = 16;

pub(super) struct Forge {
    /// Room for the header, then the blocks.
    pub(super) data: Vec<u8>,
    pub(super) slots: [Slot; SLOTS],
    pub(super) blocks: Vec<Block>,
}

impl Forge {
    pub(super) fn new() -> Self {
        Self { data: vec![0; 32], slots: [Slot::EMPTY; SLOTS], blocks: Vec::new() }
    }

    /// Adds an uncompressed member, and returns its slot.
    pub(super) fn plain(&mut self, name: &str, locale: u16, contents: &[u8], flags: Flags) -> usize {
        self.sectors(name, locale, contents.len(), contents.chunks(SECTOR).map(Vec::from).collect(), flags)
    }

    /// Adds a member from sectors that lack only their encryption, and returns its slot.
    pub(super) fn sectors(
        &mut self,
        name: &str,
        locale: u16,
        size: usize,
        mut sectors: Vec<Vec<u8>>,
        flags: Flags,
    ) -> usize {
        let (position, size) = (self.data.len() as u32, size as u32);
        let mut key = crypto::name_key(name.as_bytes());
        if flags.contains(Flags::FIX_KEY) {
            key = key.wrapping_add(position) ^ size;
        }
        if flags.has_sector_table() {
            let mut offsets = vec![4 * (sectors.len() as u32 + 1)];
            sectors.iter().for_each(|sector| offsets.push(offsets[offsets.len() - 1] + sector.len() as u32));
            sectors.insert(0, offsets.into_iter().flat_map(u32::to_le_bytes).collect());
            key = key.wrapping_sub(1);
        }
        for (index, mut sector) in (0..).zip(sectors) {
            if flags.contains(Flags::ENCRYPTED) {
                crypto::encrypt(&mut sector, key.wrapping_add(index));
            }
            self.data.extend(sector);
        }
        let start = crypto::start_hash(name.as_bytes()) as usize;
        let slot = (start..).map(|slot| slot % SLOTS).find(|&slot| self.slots[slot].is_empty()).unwrap();
        let (checks, block) = (crypto::checks(name.as_bytes()).into(), (self.blocks.len() as u32).into());
        self.slots[slot] = Slot { checks, locale: locale.into(), platform: 0, unused: 0xFF, block };
        let (stored_size, flags) = ((self.data.len() as u32 - position).into(), (flags | Flags::EXISTS).bits().into());
        self.blocks.push(Block { position: position.into(), stored_size, size: size.into(), flags });
        slot
    }

    pub(super) fn finish(&self) -> Vec<u8> {
        self.finish_with(|_| {})
    }

    pub(super) fn finish_with(&self, alter: impl FnOnce(&mut Header)) -> Vec<u8> {
        let (mut slots, mut blocks) = (self.slots.as_bytes().to_vec(), self.blocks.as_bytes().to_vec());
        crypto::encrypt(&mut slots, crypto::HASH_TABLE_KEY);
        crypto::encrypt(&mut blocks, crypto::BLOCK_TABLE_KEY);
        let mut header = Header {
            signature: SIGNATURE,
            header_len: 32.into(),
            archive_len: 0.into(),
            version: 0.into(),
            sector_shift: 0.into(),
            hash_table_position: (self.data.len() as u32).into(),
            block_table_position: ((self.data.len() + slots.len()) as u32).into(),
            hash_count: (SLOTS as u32).into(),
            block_count: (self.blocks.len() as u32).into(),
        };
        alter(&mut header);
        [header.as_bytes(), &self.data[32..], &slots, &blocks].concat()
    }
}
