//! The few calls into StormLib (Debian's `libstorm-dev`) that the comparison needs.

use std::ffi::{CString, c_char, c_int, c_void};
use std::path::Path;
use std::ptr::null_mut;

type Handle = *mut c_void;

const ENGLISH: u32 = 0x409;
const READ_ONLY_WITHOUT_EXTRAS: u32 = 0x100 | 0x1_0000 | 0x2_0000;
const WITH_LISTFILE: u32 = 0x10_0000;
const COMPRESSED: u32 = 0x200;
const DCL: u32 = 0x08;
/// With its list of names, this many make a hash table of the usual 1024 slots.
const MOST_FILES: u32 = 1000;

#[link(name = "storm")]
unsafe extern "C" {
    safe fn SFileSetLocale(locale: u32) -> u32;
    fn SFileOpenArchive(path: *const c_char, priority: u32, flags: u32, archive: &mut Handle) -> bool;
    fn SFileCreateArchive(path: *const c_char, flags: u32, most_files: u32, archive: &mut Handle) -> bool;
    fn SFileCloseArchive(archive: Handle) -> bool;
    fn SFileOpenFileEx(archive: Handle, name: *const c_char, scope: u32, file: &mut Handle) -> bool;
    fn SFileGetFileSize(file: Handle, high: *mut u32) -> u32;
    fn SFileReadFile(file: Handle, buffer: *mut u8, len: u32, read: &mut u32, overlapped: *mut c_void) -> bool;
    fn SFileCloseFile(file: Handle) -> bool;
    fn SFileCreateFile(
        archive: Handle,
        name: *const c_char,
        time: u64,
        len: u32,
        locale: u32,
        flags: u32,
        file: &mut Handle,
    ) -> bool;
    fn SFileWriteFile(file: Handle, data: *const u8, len: u32, compression: u32) -> bool;
    fn SFileFinishFile(file: Handle) -> bool;
}

unsafe extern "C" {
    safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
}

fn c_path(path: &Path) -> Option<CString> {
    CString::new(path.as_os_str().as_encoded_bytes()).ok()
}

pub fn read(path: &Path, name: &[u8], limit: usize) -> Option<Vec<u8>> {
    let (path, name) = (c_path(path)?, CString::new(name).ok()?);
    let (mut archive, mut file, mut contents) = (null_mut(), null_mut(), None);
    SFileSetLocale(ENGLISH);
    // SAFETY: each handle is used only between the call that made it and the one that closes it, and the buffer has
    // room for `len` bytes.
    unsafe {
        SFileOpenArchive(path.as_ptr(), 0, READ_ONLY_WITHOUT_EXTRAS, &mut archive).then_some(())?;
        if SFileOpenFileEx(archive, name.as_ptr(), 0, &mut file) {
            let (len, mut read) = (SFileGetFileSize(file, null_mut()), 0);
            if len as usize <= limit {
                // StormLib leaves the rest of a sector that unpacks short as it finds it; the rule is zeros.
                let mut buffer = vec![0; len as usize];
                if SFileReadFile(file, buffer.as_mut_ptr(), len, &mut read, null_mut()) && read == len {
                    contents = Some(buffer);
                }
            }
            SFileCloseFile(file);
        }
        SFileCloseArchive(archive);
    }
    contents
}

/// As [`read`], with StormLib's own buffers zeroed too, which is too slow to be timed. Otherwise the last byte of an
/// ADPCM sound of odd length is whatever the heap held.
pub fn read_on_clean_heap(path: &Path, name: &[u8], limit: usize) -> Option<Vec<u8>> {
    const M_PERTURB: c_int = -6;
    // glibc fills new memory with the complement of this byte.
    mallopt(M_PERTURB, 0xFF);
    let contents = read(path, name, limit);
    mallopt(M_PERTURB, 0);
    contents
}

/// Writes a new archive with one DCL-compressed member.
pub fn write(path: &Path, name: &str, data: &[u8]) -> Option<()> {
    let (path, name, len) = (c_path(path)?, CString::new(name).ok()?, u32::try_from(data.len()).ok()?);
    let (mut archive, mut file) = (null_mut(), null_mut());
    SFileSetLocale(0);
    // SAFETY: as in `read`; `data` has `len` bytes.
    unsafe {
        SFileCreateArchive(path.as_ptr(), WITH_LISTFILE, MOST_FILES, &mut archive).then_some(())?;
        let written = SFileCreateFile(archive, name.as_ptr(), 0, len, 0, COMPRESSED, &mut file)
            && SFileWriteFile(file, data.as_ptr(), len, DCL) & SFileFinishFile(file);
        (SFileCloseArchive(archive) && written).then_some(())
    }
}
