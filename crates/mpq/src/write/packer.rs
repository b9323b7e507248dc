//! Writing the data of one member.

use crate::codec::{Decoder, Imploder, Methods};
use crate::sectors::{Payload, Sectors};
use crate::{Flags, Level, MAX_REPACKED_LEN};

pub(super) struct Packer {
    sector_size: usize,
    level: Level,
    imploder: Imploder,
    decoder: Decoder,
    unpacked: Vec<u8>,
    /// How many more bytes of carried members may be unpacked.
    allowance: usize,
}

/// The table of sector offsets at the start of a block, filled in as sectors are appended behind it.
struct SectorTable {
    start: usize,
    next_entry: usize,
}

impl SectorTable {
    fn begin(sector_count: usize, out: &mut Vec<u8>) -> Self {
        let mut table = Self { start: out.len(), next_entry: out.len() };
        out.resize(out.len() + 4 * (sector_count + 1), 0);
        table.mark(out);
        table
    }

    fn mark(&mut self, out: &mut [u8]) {
        let offset = (out.len() - self.start) as u32;
        out[self.next_entry..][..4].copy_from_slice(&offset.to_le_bytes());
        self.next_entry += 4;
    }
}

impl Packer {
    pub(super) fn new(sector_size: usize, level: Level) -> Self {
        Self {
            sector_size,
            level,
            imploder: Imploder::new(level),
            decoder: Decoder::default(),
            unpacked: Vec::new(),
            allowance: MAX_REPACKED_LEN,
        }
    }

    /// Appends `data` in compressed sectors, taking from `previous` those that hold the same bytes.
    pub(super) fn compress(&mut self, data: &[u8], previous: Option<&Sectors<'_>>, out: &mut Vec<u8>) -> Flags {
        let previous = previous.filter(|old| old.stored.sector_size == self.sector_size && self.level == Level::Fast);
        let mut old_sectors = previous.into_iter().flat_map(Sectors::iter).map_while(Result::ok);
        let mut table = SectorTable::begin(data.len().div_ceil(self.sector_size), out);
        let mut scratch = Vec::new();
        // After an insertion everything behind it has shifted, and comparing is wasted. So each miss in a row doubles
        // the number of sectors that are not compared.
        let (mut misses, mut unchecked) = (0, 0_u32);
        for chunk in data.chunks(self.sector_size) {
            let old = old_sectors.next().filter(|old| old.len == chunk.len());
            let mut reused = false;
            if unchecked > 0 {
                unchecked -= 1;
            } else if let Some(old) = old {
                let old = old.decrypt(&mut scratch);
                reused = self.holds(old, chunk);
                if reused {
                    append_sector(old, chunk, out);
                }
                misses = if reused { 0 } else { misses + 1 };
                unchecked = (1 << misses.min(6)) / 4;
            }
            if !reused {
                append_sector(Payload { methods: Methods::DCL, data: self.imploder.implode(chunk) }, chunk, out);
            }
            table.mark(out);
        }
        Flags::COMPRESSED
    }

    /// Whether `old` is a sector that every reader unpacks to exactly `chunk`.
    fn holds(&mut self, old: Payload<'_>, chunk: &[u8]) -> bool {
        // The spare byte shows up a stream that runs on.
        self.unpacked.clear();
        old.methods == Methods::DCL
            && self.decoder.append(old.methods, old.data, chunk.len() + 1, &mut self.unpacked).is_ok()
            && self.unpacked == chunk
    }

    /// Appends the sectors of an old member, decrypted.
    pub(super) fn copy(&mut self, sectors: &Sectors<'_>, out: &mut Vec<u8>) -> Flags {
        let old_flags = sectors.stored.block.flags();
        let has_mask = old_flags.contains(Flags::COMPRESSED);
        let mut table = old_flags.has_sector_table().then(|| SectorTable::begin(sectors.stored.sector_count(), out));
        let mut scratch = Vec::new();
        for sector in sectors.iter().map_while(Result::ok) {
            let old = sector.decrypt(&mut scratch);
            if !(has_mask && self.repack(old, sector.len, out)) {
                if has_mask && sector.bytes.len() < sector.len {
                    out.push(old.methods.bits());
                }
                out.extend_from_slice(old.data);
            }
            table.iter_mut().for_each(|table| table.mark(out));
        }
        if has_mask { Flags::COMPRESSED } else { old_flags & Flags::IMPLODED }
    }

    /// Appends `old` packed anew if there is a reason to, and says whether it did.
    fn repack(&mut self, old: Payload<'_>, len: usize, out: &mut Vec<u8>) -> bool {
        let too_modern = old.methods.intersects(Methods::ZLIB | Methods::BZIP2);
        let may_shrink = self.level == Level::Smallest && Methods::DCL.contains(old.methods);
        if !(too_modern || may_shrink) || len > self.allowance {
            return false;
        }
        self.allowance -= len;
        self.unpacked.clear();
        if old.append(&mut self.decoder, len, &mut self.unpacked).is_err() {
            return false;
        }
        let data = self.imploder.implode(&self.unpacked);
        let better = too_modern || data.len() < old.data.len();
        if better {
            append_sector(Payload { methods: Methods::DCL, data }, &self.unpacked, out);
        }
        better
    }
}

/// Readers tell a compressed sector only by its being shorter than the plain one.
fn append_sector(packed: Payload<'_>, plain: &[u8], out: &mut Vec<u8>) {
    if 1 + packed.data.len() < plain.len() {
        out.push(packed.methods.bits());
        out.extend_from_slice(packed.data);
    } else {
        out.extend_from_slice(plain);
    }
}
