//! Putting header, members and tables together.

use std::collections::HashMap;

use zerocopy::IntoBytes;

use super::packer::Packer;
use super::{Builder, Contents, Identity, Item, Storage, objection_to, slots};
use crate::hash_table::NEUTRAL;
use crate::layout::{Block, HEADER_LEN, Header, SIGNATURE, USUAL_SECTOR_SIZE};
use crate::sectors::Stored;
use crate::{Error, Flags, LISTFILE, Level, MAX_MEMBERS, MAX_REPACKED_LEN, SCENARIO, crypto};

pub(super) fn archive(builder: &Builder<'_>) -> Result<Vec<u8>, Error> {
    let mut items: Vec<&Item<'_>> = builder.items.iter().flatten().collect();
    let scenario = items.iter().enumerate().find_map(|(index, item)| Some((index, unpacked_scenario(item)?)));
    if let Some((index, scenario)) = &scenario {
        items[*index] = scenario;
    }
    let listfile = (!builder.omit_listfile).then(|| listfile(&items));
    items.extend(&listfile);
    if items.len() > MAX_MEMBERS {
        return Err(Error::Full);
    }

    let sector_size = items.iter().find_map(|item| item.contents.needed_sector_size()).unwrap_or(USUAL_SECTOR_SIZE);
    let mut pinned: Vec<Stored<'_>> = items.iter().filter_map(|item| item.contents.pinned()).collect();
    pinned.sort_by_key(|stored| std::cmp::Reverse(stored.block.position.get()));
    pinned.dedup_by_key(|stored| stored.block.position);
    let mut writer =
        Writer { out: vec![0; HEADER_LEN as usize], packer: Packer::new(sector_size, builder.level), pinned };

    let (mut blocks, mut placed, mut written) = (Vec::new(), Vec::new(), HashMap::new());
    for item in items {
        let index =
            item.contents.origin().map_or(blocks.len(), |origin| *written.entry(origin).or_insert(blocks.len()));
        if index == blocks.len() {
            blocks.push(writer.block(&item.contents)?);
        }
        placed.push((item, index));
    }
    while writer.append_pinned() {}

    let mut out = writer.out;
    let slots = slots::hash_table(&placed, builder.old_empty_slots.as_deref(), builder.level == Level::Smallest);
    let mut append_table = |table: &[u8], key: u32| {
        let start = out.len();
        out.extend_from_slice(table);
        crypto::encrypt(&mut out[start..], key);
        word(start)
    };
    let header = Header {
        signature: SIGNATURE,
        header_len: HEADER_LEN.into(),
        version: 0.into(),
        sector_shift: ((sector_size / 512).ilog2() as u16).into(),
        hash_table_position: append_table(slots.as_bytes(), crypto::HASH_TABLE_KEY)?,
        block_table_position: append_table(blocks.as_bytes(), crypto::BLOCK_TABLE_KEY)?,
        hash_count: word(slots.len())?,
        block_count: word(blocks.len())?,
        archive_len: word(out.len())?,
    };
    out[..HEADER_LEN as usize].copy_from_slice(header.as_bytes());
    Ok(out)
}

fn word(value: usize) -> Result<zerocopy::little_endian::U32, Error> {
    u32::try_from(value).map(Into::into).map_err(|_| Error::Full)
}

/// Protectors give the scenario sectors that unpack too long or too short, which other readers refuse. Writing it
/// as if it were new keeps only the sound ones.
fn unpacked_scenario<'a>(item: &Item<'a>) -> Option<Item<'a>> {
    let Contents::Carried(sectors) = item.contents else { return None };
    if item.locale != NEUTRAL
        || item.checks != crypto::checks(SCENARIO.as_bytes())
        || sectors.stored.size() > MAX_REPACKED_LEN
    {
        return None;
    }
    let contents =
        Contents::New { data: sectors.read().ok()?.into(), storage: Storage::Compressed, previous: Some(sectors) };
    Some(Item { contents, ..item.clone() })
}

fn listfile<'a>(items: &[&Item<'_>]) -> Item<'a> {
    let mut text = Vec::new();
    for item in items.iter().filter(|item| item.locale == NEUTRAL) {
        if let Identity::Named(name) = &item.identity
            && objection_to(name).is_none()
        {
            text.extend_from_slice(name);
            text.extend_from_slice(b"\r\n");
        }
    }
    let name = LISTFILE.as_bytes();
    let contents = Contents::New { data: text.into(), storage: Storage::Compressed, previous: None };
    Item { identity: Identity::Named(name.into()), checks: crypto::checks(name), locale: NEUTRAL, contents }
}

impl<'a> Contents<'a> {
    /// The sector size that these contents are bound to.
    fn needed_sector_size(&self) -> Option<usize> {
        match self {
            Self::Carried(sectors) if sectors.stored.block.flags().has_sector_table() && sectors.stored.size() > 0 => {
                Some(sectors.stored.sector_size)
            }
            Self::Sealed(stored) => Some(stored.sector_size),
            _ => None,
        }
    }

    /// The block, if its unknown key depends on its position.
    fn pinned(&self) -> Option<Stored<'a>> {
        match self {
            Self::Sealed(stored) if stored.block.flags().contains(Flags::FIX_KEY) => Some(*stored),
            _ => None,
        }
    }
}

struct Writer<'a> {
    out: Vec<u8>,
    packer: Packer,
    /// The blocks that must keep their position and are not written yet, the nearest last.
    pinned: Vec<Stored<'a>>,
}

impl Writer<'_> {
    fn block(&mut self, contents: &Contents<'_>) -> Result<Block, Error> {
        if let Some(Stored { block, .. }) = contents.pinned() {
            return Ok(Block {
                stored_size: block.size,
                flags: Flags::from_bits_truncate(block.flags.get()).bits().into(),
                ..block
            });
        }
        let mut start = self.out.len();
        let (size, flags) = match contents {
            Contents::New { data, storage: Storage::Compressed, previous } if !data.is_empty() => {
                word(data.len())?;
                (data.len(), self.packer.compress(data, previous.as_ref(), &mut self.out))
            }
            Contents::New { data, .. } => {
                self.out.extend_from_slice(data);
                (data.len(), Flags::empty())
            }
            Contents::Carried(sectors) if sectors.stored.size() == 0 => (0, Flags::empty()),
            Contents::Carried(sectors) => (sectors.stored.size(), self.packer.copy(sectors, &mut self.out)),
            Contents::Sealed(stored) => {
                self.out.extend_from_slice(&stored.from(0)[..stored.size()]);
                (stored.size(), Flags::ENCRYPTED)
            }
        };
        let stored_size = self.out.len() - start;
        if self.is_in_the_way(self.out.len()) {
            let data = self.out.split_off(start);
            while self.is_in_the_way(self.out.len() + stored_size) {
                self.append_pinned();
            }
            start = self.out.len();
            self.out.extend(data);
        }
        Ok(Block {
            position: word(start)?,
            stored_size: word(stored_size)?,
            size: word(size)?,
            flags: (flags | Flags::EXISTS).bits().into(),
        })
    }

    /// Whether a pinned block starts before `end`.
    fn is_in_the_way(&self, end: usize) -> bool {
        self.pinned.last().is_some_and(|stored| (stored.block.position.get() as usize) < end)
    }

    fn append_pinned(&mut self) -> bool {
        let Some(stored) = self.pinned.pop() else { return false };
        self.out.resize(stored.block.position.get() as usize, 0);
        self.out.extend_from_slice(&stored.from(0)[..stored.size()]);
        true
    }
}
