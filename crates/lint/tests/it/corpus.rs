//! Real maps.
