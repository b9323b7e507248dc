//! Star-Edit's tools as a Model Context Protocol server, over stdio and HTTP.

#![forbid(unsafe_code)]
