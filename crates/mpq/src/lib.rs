//! Reads and writes MPQ archives as StarCraft does, protected ones included, in safe Rust.

#![forbid(unsafe_code)]
