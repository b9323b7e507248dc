//! Reading single members from a source that can seek, without reading the rest of it.

use std::fmt;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use crate::error::printable;
use crate::layout::{self, HEADER_ALIGNMENT, HEADER_LEN, Header, INDEX_MASK, TABLE_ENTRY_LEN};
use crate::{Archive, Error, LISTFILE, Member, Protection, SCENARIO};

/// The source is read in pieces of this size, so that a small map takes one read.
const PAGE: usize = 16 << 10;

/// Why a [`Reader`] failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The archive is at fault.
    #[error(transparent)]
    Archive(#[from] Error),
}

/// An archive in a file or another source that can seek. It gives what [`Archive`] would, and reads only the tables and
/// the members that are asked for.
///
/// ```
/// use std::io::Cursor;
///
/// use star_edit_mpq::{Builder, Reader, SCENARIO};
///
/// let file = Builder::new().add(SCENARIO, b"a scenario")?.add("music.ogg", vec![7; 1 << 20])?.build()?;
/// let mut reader = Reader::open(Cursor::new(file))?;
/// assert_eq!(reader.read(SCENARIO, 1 << 20)?, b"a scenario");
/// # Ok::<(), star_edit_mpq::ReadError>(())
/// ```
pub struct Reader<R> {
    image: Image<R>,
    /// The header and the tables, with no file behind them.
    tables: Archive<'static>,
}

/// The source as one slice, in which what has not been read yet is zero. Positions in protected archives wrap and point
/// anywhere, and this way one piece of code follows them. The system gives no memory to pages that stay zero.
struct Image<R> {
    source: R,
    bytes: Vec<u8>,
    is_loaded: Vec<bool>,
}

impl<R: Read + Seek> Image<R> {
    fn new(mut source: R) -> io::Result<Self> {
        // No position in an archive reaches further.
        let len = source.seek(SeekFrom::End(0))?.min(u32::MAX.into()) as usize;
        Ok(Self { source, bytes: vec![0; len], is_loaded: vec![false; len.div_ceil(PAGE)] })
    }

    fn load(&mut self, range: Range<usize>) -> io::Result<()> {
        let end_page = range.end.min(self.bytes.len()).div_ceil(PAGE);
        let mut page = range.start / PAGE;
        while page < end_page {
            let missing = self.is_loaded[page..end_page].iter().take_while(|&&is_loaded| !is_loaded).count();
            if missing > 0 {
                let end = ((page + missing) * PAGE).min(self.bytes.len());
                self.source.seek(SeekFrom::Start((page * PAGE) as u64))?;
                self.source.read_exact(&mut self.bytes[page * PAGE..end])?;
                self.is_loaded[page..page + missing].fill(true);
            }
            page += missing.max(1);
        }
        Ok(())
    }

    fn load_at(&mut self, base: usize, position: u32, len: usize) -> io::Result<()> {
        let start = layout::offset_in_file(base, position);
        self.load(start..start.saturating_add(len))
    }

    /// Loads a member's table of sectors, and says where the sectors lie.
    fn locate_sectors(&mut self, member: &Member<'_>) -> io::Result<Vec<Range<usize>>> {
        let stored = member.stored;
        self.load_at(stored.base, stored.block.position.get(), (stored.sector_count() + 1).saturating_mul(4))?;
        let mut ranges: Vec<Range<usize>> = Vec::new();
        let Ok(sectors) = member.in_file(&self.bytes).sectors() else { return Ok(ranges) };
        for sector in sectors.iter().map_while(Result::ok) {
            let start = sector.bytes.as_ptr().addr() - self.bytes.as_ptr().addr();
            match ranges.last_mut() {
                Some(last) if last.end == start => last.end += sector.bytes.len(),
                _ => ranges.push(start..start + sector.bytes.len()),
            }
        }
        Ok(ranges)
    }
}

impl<R: Read + Seek> Reader<R> {
    /// Finds the header and reads the tables. It reserves as much address space as the source is long.
    ///
    /// # Errors
    /// Those of the source and of [`Archive::open`].
    pub fn open(source: R) -> Result<Self, ReadError> {
        let mut image = Image::new(source)?;
        let mut first_error = None;
        for base in (0..image.bytes.len()).step_by(HEADER_ALIGNMENT) {
            image.load(base..base + HEADER_LEN as usize)?;
            let Some(header) = Header::at(&image.bytes, base) else { continue };
            let tables =
                [(header.hash_table_position, header.hash_count), (header.block_table_position, header.block_count)];
            for (position, count) in tables {
                image.load_at(base, position.get(), (count.get() & INDEX_MASK) as usize * TABLE_ENTRY_LEN)?;
            }
            match Archive::with_header(&image.bytes, base, header) {
                Ok(archive) => {
                    let tables = archive.in_file(&[]);
                    return Ok(Self { image, tables });
                }
                Err(defect) => first_error.get_or_insert(Error::BadHeader { offset: base, defect }),
            };
        }
        Err(first_error.unwrap_or(Error::NotAnArchive).into())
    }

    /// Unpacks the member called `name`, unless it is larger than `limit` bytes.
    ///
    /// # Errors
    /// Those of the source and of [`Archive::read`].
    pub fn read(&mut self, name: impl AsRef<[u8]>, limit: usize) -> Result<Vec<u8>, ReadError> {
        let name = name.as_ref();
        let member = self.tables.member(name).ok_or_else(|| Error::NotFound(printable(name)))?;
        if member.size() <= limit {
            for range in self.image.locate_sectors(&member)? {
                self.image.load(range)?;
            }
        }
        Ok(member.in_file(&self.image.bytes).read(limit)?)
    }

    /// As [`Archive::protection`].
    ///
    /// # Errors
    /// Those of the source.
    pub fn protection(&mut self) -> io::Result<Vec<Protection>> {
        for name in [SCENARIO, LISTFILE] {
            if let Some(member) = self.tables.member(name) {
                self.image.locate_sectors(&member)?;
            }
        }
        Ok(self.tables.clone().in_file(&self.image.bytes).protection())
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("len", &self.image.bytes.len()).finish_non_exhaustive()
    }
}
