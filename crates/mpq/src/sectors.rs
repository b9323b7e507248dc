//! From a block to its sectors, and from sectors to contents.

use std::fmt;

use crate::codec::{CodecError, Decoder, Methods};
use crate::crypto::{self, Cipher};
use crate::layout::{self, Block};
use crate::{Defect, Flags};

/// A block together with the file that it points into.
#[derive(Clone, Copy)]
pub(crate) struct Stored<'a> {
    pub(crate) file: &'a [u8],
    pub(crate) base: usize,
    pub(crate) sector_size: usize,
    pub(crate) block: Block,
}

impl fmt::Debug for Stored<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.block.fmt(f)
    }
}

impl<'a> Stored<'a> {
    pub(crate) fn size(&self) -> usize {
        self.block.size.get() as usize
    }

    pub(crate) fn sector_count(&self) -> usize {
        self.size().div_ceil(self.sector_size)
    }

    /// The file from `offset` bytes into the block.
    pub(crate) fn from(&self, offset: u32) -> &'a [u8] {
        layout::from_position(self.file, self.base, self.block.position.get().wrapping_add(offset))
    }

    /// Finds the key from what the first two words must be.
    pub(crate) fn recover_key(&self) -> Option<u32> {
        let [first, second] = self.from(0).as_chunks().0.first_chunk()?.map(u32::from_le_bytes);
        let second_word = move |key: u32| {
            let mut cipher = Cipher::new(key);
            cipher.decrypt_word(first);
            cipher.decrypt_word(second)
        };
        if self.block.flags().has_sector_table() {
            // The data starts right behind the table, or behind a gap or a checksum entry of up to four bytes.
            let table_len = 4 * (self.sector_count() as u32 + 1);
            let longest = self.size().min(self.sector_size) as u32;
            let fits = |start: u32| {
                crypto::keys_turning(start, first)
                    .find(|&key| (1..=longest).contains(&second_word(key).wrapping_sub(start)))
            };
            return (table_len..=table_len + 4).find_map(fits).map(|key| key.wrapping_add(1));
        }
        let known_starts = [(b"RIFF", self.block.size.get().wrapping_sub(8)), (b"OggS", 0x200)];
        known_starts.into_iter().filter(|_| self.size() >= 8).find_map(|(magic, next)| {
            crypto::keys_turning(u32::from_le_bytes(*magic), first).find(|&key| second_word(key) == next)
        })
    }
}

/// A block whose key, if it has one, is known.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sectors<'a> {
    pub(crate) stored: Stored<'a>,
    pub(crate) key: Option<u32>,
}

/// One sector, still encrypted and compressed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sector<'a> {
    pub(crate) bytes: &'a [u8],
    /// The length that it unpacks to.
    pub(crate) len: usize,
    key: Option<u32>,
    has_mask: bool,
}

/// A decrypted sector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Payload<'a> {
    /// Empty if the sector is not compressed.
    pub(crate) methods: Methods,
    pub(crate) data: &'a [u8],
}

impl<'a> Sectors<'a> {
    /// Locates each sector in turn. Junk fails within a few steps, whatever size it claims.
    pub(crate) fn iter(&self) -> impl Iterator<Item = Result<Sector<'a>, Defect>> + use<'a> {
        let Self { stored, key } = *self;
        let flags = stored.block.flags();
        let mut cipher = key.map(|key| Cipher::new(key.wrapping_sub(1)));
        let mut offsets = stored.from(0).as_chunks().0.iter().map(move |word| {
            let word = u32::from_le_bytes(*word);
            cipher.as_mut().map_or(word, |cipher| cipher.decrypt_word(word))
        });
        let mut next_start = offsets.next();
        (0..stored.sector_count()).map(move |index| {
            let done = index * stored.sector_size;
            let len = stored.sector_size.min(stored.size() - done);
            let (start, stored_len) = if flags.has_sector_table() {
                let start = std::mem::replace(&mut next_start, offsets.next());
                let (start, end) = start.zip(next_start).ok_or(Defect::SectorTable)?;
                (start, end.wrapping_sub(start) as usize)
            } else {
                (done as u32, len)
            };
            // Of an overlong sector, the word that holds the last byte is still encrypted as a whole.
            let wanted = stored_len.min(len.saturating_add(3) & !3);
            let bytes =
                stored.from(start).get(..wanted).filter(|bytes| !bytes.is_empty()).ok_or(Defect::Sector(index))?;
            Ok(Sector {
                bytes,
                len,
                key: key.map(|key| key.wrapping_add(index as u32)),
                has_mask: flags.contains(Flags::COMPRESSED),
            })
        })
    }

    pub(crate) fn read(&self) -> Result<Vec<u8>, Defect> {
        // The claimed size is believed only once all its sectors are found.
        let sectors = self.iter().collect::<Result<Vec<_>, _>>()?;
        let mut contents = Vec::with_capacity(self.stored.size());
        let (mut decoder, mut scratch) = (Decoder::default(), Vec::new());
        for (index, sector) in sectors.iter().enumerate() {
            let payload = sector.decrypt(&mut scratch);
            payload.append(&mut decoder, sector.len, &mut contents).map_err(|error| Defect::Codec(index, error))?;
        }
        Ok(contents)
    }
}

impl<'a> Sector<'a> {
    pub(crate) fn decrypt<'s>(&self, scratch: &'s mut Vec<u8>) -> Payload<'s>
    where
        'a: 's,
    {
        let mut data = self.bytes;
        if let Some(key) = self.key {
            data.clone_into(scratch);
            crypto::decrypt(scratch, key);
            data = scratch;
        }
        match data {
            _ if data.len() >= self.len => Payload { methods: Methods::empty(), data: &data[..self.len] },
            [mask, data @ ..] if self.has_mask => Payload { methods: Methods::from_bits_retain(*mask), data },
            _ => Payload { methods: Methods::DCL, data },
        }
    }
}

impl Payload<'_> {
    /// Appends exactly `len` bytes: like the game, this cuts what is too long and pads what is too short.
    pub(crate) fn append(&self, decoder: &mut Decoder, len: usize, out: &mut Vec<u8>) -> Result<(), CodecError> {
        let end = out.len() + len;
        decoder.append(self.methods, self.data, len, out)?;
        out.resize(end, 0);
        Ok(())
    }
}
