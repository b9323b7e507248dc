//! Star-Edit's tools as plain functions over a folder of StarCraft maps.

#![forbid(unsafe_code)]
