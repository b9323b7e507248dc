//! Zero-copy reading and lossless editing of StarCraft scenario (CHK) files.

#![forbid(unsafe_code)]
