//! Placing and removing doodads: their tiles in `MTXM`, their record in `DD2 ` and their overlay in `THG2`.

use std::collections::BTreeSet;

use star_edit_chk::{Doodad, Player, Point, Sprite, Tag};

use super::{Canvas, Change, group_number};
use crate::tables::{DoodadKind, DoodadType};

const OWNER: Player = Player::PLAYER_12;
/// The flag of an overlay that starts disabled, which for a door means open.
const DISABLED: u16 = 0x8000;

fn center(record: &Doodad) -> Point {
    Point::new(record.x.get().into(), record.y.get().into())
}

impl Canvas {
    /// The type of a recorded doodad and the tile of its top left, if the tables know it.
    pub(super) fn placement(&self, record: &Doodad) -> Option<(&'static DoodadType, (i32, i32))> {
        let doodad = self.tables.doodad(record.id.get())?;
        Some((doodad, doodad.origin_for(center(record))))
    }

    /// The tiles on the map that a recorded doodad covers, each with the id that it shows there.
    fn tiles_of(&self, record: &Doodad) -> Vec<((i32, i32), u16)> {
        let Some((doodad, (left, top))) = self.placement(record) else { return Vec::new() };
        let parts = doodad.parts.iter().map(|part| ((left + part.column, top + part.row), part.tile));
        parts.filter(|&(tile, _)| self.has_tile(tile)).collect()
    }

    pub(super) fn record_doodad(&mut self, record: Doodad) {
        for (tile, _) in self.tiles_of(&record) {
            let index = self.index(tile);
            self.cover[index] += 1;
        }
        self.doodads.push(record);
    }

    /// Whether the ground is right for a doodad with its top left at this tile. Another doodad is the wrong ground.
    pub(super) fn fits(&self, doodad: &DoodadType, (left, top): (i32, i32)) -> bool {
        let is_on_map = self.has_tile((left, top)) && self.has_tile((left + doodad.width - 1, top + doodad.height - 1));
        is_on_map
            && left % 2 == 0
            && doodad.parts.iter().all(|part| {
                let index = self.index((left + part.column, top + part.row));
                part.ground == Some(group_number(self.tiles[index]))
            })
    }

    pub(super) fn place(&mut self, doodad: &DoodadType, origin: (i32, i32), is_disabled: bool, change: &mut Change) {
        let center = doodad.bounds_at(origin).center();
        let x = (center.x as u16).into();
        let y = (center.y as u16).into();
        let record = Doodad { id: doodad.id.into(), x, y, owner: OWNER.0, disabled: is_disabled.into() };
        for (tile, id) in self.tiles_of(&record) {
            self.show(tile, id, change);
        }
        self.record_doodad(record);
        self.mark_edited(Tag::DD2);
        if let Some(overlay) = doodad.overlay {
            let flags = overlay.flags.get() | if is_disabled { DISABLED } else { 0 };
            self.sprites.push(Sprite { x, y, owner: OWNER.0, flags: flags.into(), ..overlay });
            self.mark_edited(Tag::THG2);
        }
        change.doodads_added += 1;
    }

    /// Takes the records of the doodads that lie on certain tiles out of `DD2 `, and returns them.
    pub(super) fn forget_doodads_on(
        &mut self,
        is_hit: impl Fn((i32, i32)) -> bool,
        change: &mut Change,
    ) -> Vec<Doodad> {
        let (forgotten, kept): (Vec<Doodad>, Vec<Doodad>) = self.doodads.iter().partition(|record| {
            self.placement(record).is_some_and(|(doodad, (left, top))| {
                doodad.parts.iter().any(|part| is_hit((left + part.column, top + part.row)))
            })
        });
        self.doodads = kept;
        for record in &forgotten {
            for (tile, _) in self.tiles_of(record) {
                let index = self.index(tile);
                self.cover[index] -= 1;
            }
            if self.placement(record).is_some_and(|(doodad, _)| matches!(doodad.kind, DoodadKind::Crossing(_))) {
                change.crossings_removed.push(center(record));
            }
            change.doodads_removed += 1;
            self.mark_edited(Tag::DD2);
        }
        forgotten
    }

    /// Removes the doodads that lie on certain tiles, with their overlays, and shows the ground beneath them.
    pub(super) fn remove_doodads_on(&mut self, is_hit: impl Fn((i32, i32)) -> bool, change: &mut Change) {
        let mut overlays = BTreeSet::new();
        for record in self.forget_doodads_on(is_hit, change) {
            for (tile, id) in self.tiles_of(&record) {
                let index = self.index(tile);
                // Editors let doodads overlap, and the tile may be that of one that stays.
                if self.tiles[index] & 0x7FFF == id {
                    self.show(tile, self.ground[index], change);
                }
            }
            let overlay = self.placement(&record).and_then(|(doodad, _)| doodad.overlay);
            overlays.extend(overlay.map(|overlay| (overlay.id.get(), center(&record))));
        }
        let count = self.sprites.len();
        self.sprites.retain(|sprite| !overlays.contains(&(sprite.id.get(), sprite.position())));
        if self.sprites.len() != count {
            self.mark_edited(Tag::THG2);
        }
    }
}
