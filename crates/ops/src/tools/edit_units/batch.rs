//! One call's edits: which record an index means after removals, and the ground as the edits so far have left it.

use std::collections::{BTreeMap, BTreeSet};

use star_edit_chk::{Point, UnitType};
use star_edit_lint::GroundCheck;
use star_edit_map::UnitChange;
use star_edit_terrain::{MAX_GROUP, Object, Terrain};

use super::{Op, Step};
use crate::land::units::{ListedUnit, Record};
use crate::land::{Position, around, enclosing, ground_check, report_ground, room_for, walker_for};
use crate::paging::PAGE_BYTES;
use crate::prelude::*;

#[derive(Serialize)]
pub(super) struct Edited {
    ok: bool,
    placed_or_changed: usize,
    removed: usize,
    unit_count: usize,
    units: Vec<ListedUnit>,
}

pub(super) struct Batch<'b, 'e, 'm> {
    pub(super) edit: &'b mut Edit<'e, 'm>,
    pub(super) terrain: Terrain,
    ground: GroundCheck,
    /// For each record that is there now, its index before the call. New units count on from the old ones.
    units: Vec<usize>,
    sprites: Vec<usize>,
    next_unit: usize,
    /// By the indices before the call.
    touched: BTreeSet<Record>,
    removed: usize,
}

impl<'b, 'e, 'm> Batch<'b, 'e, 'm> {
    pub(super) fn new(edit: &'b mut Edit<'e, 'm>) -> Self {
        let (units, sprites) = (edit.scenario().units().len(), edit.scenario().sprites().len());
        Self {
            terrain: edit.terrain().clone(),
            ground: ground_check(edit.scenario()),
            edit,
            units: (0..units).collect(),
            sprites: (0..sprites).collect(),
            next_unit: units,
            touched: BTreeSet::new(),
            removed: 0,
        }
    }

    /// Where a record is now.
    fn current(&self, earlier: Record) -> Option<Record> {
        match earlier {
            Record::Unit(index) => self.units.binary_search(&index).ok().map(Record::Unit),
            Record::Sprite(index) => self.sprites.binary_search(&index).ok().map(Record::Sprite),
        }
    }

    fn named(&self, earlier: Record) -> Result<(Record, Object)> {
        let found = self.current(earlier).and_then(|record| Some((record, record.object(self.edit.scenario())?)));
        let (Record::Unit(index) | Record::Sprite(index)) = earlier;
        found.ok_or_else(|| {
            Error::not_found(format!("there is no unit {index}, or an earlier edit removed it; see sc_list_units"))
        })
    }

    fn chosen(&self, step: &Step) -> Result<Vec<(Record, Object)>> {
        let mut chosen = BTreeMap::new();
        for (key, indices, record) in
            [("index", &step.index, Record::Unit as fn(usize) -> Record), ("sprite", &step.sprite, Record::Sprite)]
        {
            for &index in indices.iter().flat_map(|indices| indices.iter()) {
                chosen.extend([self.named(record(index)).at(key)?]);
            }
        }
        match &step.filter {
            Some(_) if !chosen.is_empty() => {
                return Err(Error::invalid("give either index and sprite, or where, not both"));
            }
            Some(filter) if !filter.is_empty() => {
                // Losing a start location along with a player's army would be an accident.
                let mut found = filter.select(self.edit.scenario()).at("where")?;
                if !filter.names_a_unit() {
                    found.retain(|(_, object)| object.unit != UnitType::START_LOCATION);
                }
                chosen.extend(found);
            }
            _ if chosen.is_empty() => {
                return Err(Error::invalid("say which units: index, sprite, or where with a player, unit or location"));
            }
            _ => {}
        }
        Ok(chosen.into_iter().collect())
    }

    /// Takes objects off the working terrain, one for each given.
    pub(super) fn lift(&mut self, objects: impl IntoIterator<Item = Object>) {
        let key = |object: &Object| (object.position, object.unit, object.owner);
        let mut left = BTreeMap::new();
        for object in objects {
            *left.entry(key(&object)).or_insert(0usize) += 1;
        }
        self.terrain.retain_objects(|object| match left.get_mut(&key(object)) {
            Some(count) if *count > 0 => {
                *count -= 1;
                false
            }
            _ => true,
        });
    }

    /// Notes a new or changed record, and puts it on the working terrain. `judge` checks the ground under it first.
    pub(super) fn settle(&mut self, record: Record, judge: bool) {
        while self.units.len() < self.edit.scenario().units().len() {
            self.units.push(self.next_unit);
            self.next_unit += 1;
        }
        self.touched.insert(match record {
            Record::Unit(index) => Record::Unit(self.units[index]),
            Record::Sprite(index) => Record::Sprite(self.sprites[index]),
        });
        if let Some(object) = record.object(self.edit.scenario()) {
            if judge {
                self.ground.unit(&self.terrain, &object);
            }
            self.terrain.add_object(object);
        }
    }

    pub(super) fn link(&mut self, step: &Step, record: Record) -> Result<()> {
        let Some(other) = step.link else { return Ok(()) };
        match (record, self.named(Record::Unit(other)).at("link")?.0) {
            (Record::Unit(a), Record::Unit(b)) => self.edit.link_nydus_canals(a, b).at("link"),
            _ => Err(Error::invalid("a unit that is placed as a sprite cannot be linked").at("link")),
        }
    }

    pub(super) fn change(&mut self, step: &Step) -> Result<()> {
        let (chosen, mut change) = (self.chosen(step)?, step.change(self.edit.scenario())?);
        let position = if step.op == Op::Move { Some(step.required_position()?) } else { step.position()? };
        if position.is_none() && step.link.is_none() && change == UnitChange::default() {
            return Err(Error::invalid("give something to change, such as player, unit or hit_points"));
        }
        if step.place.is_some() && chosen.len() > MAX_GROUP {
            return Err(Error::invalid(format!("room is found for at most {MAX_GROUP} units at once; give x and y")));
        }
        let ground = self.terrain.ground(walker_for(chosen.first().map(|(_, object)| object.unit)));
        let target = position.map(|position| position.point(self.edit.scenario(), ground)).transpose()?;
        let middle = enclosing(chosen.iter().map(|(_, object)| around(object.position, 0, 0))).center();
        self.note_if_none(&chosen);
        self.lift(chosen.iter().map(|&(_, object)| object));
        for (record, object) in chosen {
            let Point { x, y } = object.position;
            change.position = match (position, target) {
                (Some(Position::Described(_)), Some(near)) => {
                    Some(room_for(&self.terrain, change.unit.unwrap_or(object.unit), 1, near)?[0])
                }
                // Several units keep their formation.
                (_, Some(to)) => Some(Point::new(to.x.saturating_add(x - middle.x), to.y.saturating_add(y - middle.y))),
                _ => None,
            };
            match record {
                Record::Unit(index) => self.edit.change_unit(index, &change)?,
                Record::Sprite(index) => self.edit.change_sprite_unit(index, &change)?,
            }
            self.link(step, record)?;
            self.settle(record, change.position.is_some() || change.unit.is_some());
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, step: &Step) -> Result<()> {
        let chosen = self.chosen(step)?;
        self.note_if_none(&chosen);
        let (mut units, mut sprites) = (BTreeSet::new(), BTreeSet::new());
        for &(record, _) in &chosen {
            match record {
                Record::Unit(index) => units.insert(index),
                Record::Sprite(index) => sprites.insert(index),
            };
        }
        self.edit.remove_units(units.iter().copied())?;
        self.edit.remove_sprite_units(sprites.iter().copied())?;
        for (list, gone) in [(&mut self.units, units), (&mut self.sprites, sprites)] {
            *list =
                list.iter().enumerate().filter(|(now, _)| !gone.contains(now)).map(|(_, &earlier)| earlier).collect();
        }
        self.removed += chosen.len();
        self.lift(chosen.into_iter().map(|(_, object)| object));
        Ok(())
    }

    fn note_if_none(&mut self, chosen: &[(Record, Object)]) {
        if chosen.is_empty() {
            self.edit.note("No unit matched the where of an edit, which therefore did nothing.");
        }
    }

    pub(super) fn finish(self) -> Edited {
        let scenario = self.edit.scenario();
        let touched = self.touched.iter().filter_map(|&earlier| self.named(earlier).ok());
        let page = Paging::default()
            .page_within(PAGE_BYTES / 2, touched, |(record, object)| record.listed(self.edit, &object));
        let result = Edited {
            ok: true,
            placed_or_changed: page.position.total,
            removed: self.removed,
            unit_count: scenario.units().len(),
            units: page.items,
        };
        if let Some(shown) = page.position.next_offset {
            self.edit.note(format!("Only the first {shown} units are shown; sc_list_units has all."));
        }
        report_ground(self.edit, self.ground);
        result
    }
}
