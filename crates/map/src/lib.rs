//! An editable StarCraft map: scenario, text, triggers and sounds.

#![forbid(unsafe_code)]
