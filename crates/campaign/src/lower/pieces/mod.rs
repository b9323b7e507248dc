//! The rules and effects of set pieces.

mod fixtures;
mod journeys;
mod revivals;
mod shops;
mod spectacle;
mod teleporters;

use star_edit_chk::UnitType;
use star_edit_terrain::Object;

use super::owners::{is_one, or_trained};
use super::{Lowerer, Site};
use crate::diagnostic::Fault;
use crate::logic::{Area, Check, Effect, Quantity, Selection};
use crate::phrase::{Leaning, Test, forms};
use crate::plan::{PLACE_TILES, Period, PlaceId, SideId};
use crate::source::{Span, Spanned};

/// The checks under which each set piece works, in the order of the plan.
pub(super) struct Gates {
    teleporters: Vec<Vec<Check>>,
    shops: Vec<Vec<Check>>,
}

impl Lowerer<'_> {
    /// Adds the rules that watch the conditions of set pieces. They count units, so they stand before any creation.
    pub(super) fn piece_gates(&mut self) -> Gates {
        let mut gates = Gates { teleporters: Vec::new(), shops: Vec::new() };
        for (number, teleporter) in (1..).zip(&self.plan.teleporters) {
            gates.teleporters.push(self.period(&teleporter.period, &format!("Teleporter {number}")));
        }
        for (number, shop) in (1..).zip(&self.plan.shops) {
            gates.shops.push(self.period(&shop.period, &format!("Shop {number}")));
        }
        gates
    }

    pub(super) fn pieces(&mut self, gates: Gates) {
        for (index, gate) in gates.teleporters.iter().enumerate() {
            self.teleporter(index, gate);
        }
        for (index, gate) in gates.shops.iter().enumerate() {
            self.shop(index, gate);
        }
        self.returns_to_life();
    }

    /// Whoever starts on a beacon uses it before the player has given any order.
    fn warn_if_occupied(&mut self, pad: PlaceId, users: UnitType, span: Span) {
        let place = &self.plan.names.places[pad];
        let square = self.stage.square(self.stage.point(pad), place.size.unwrap_or(PLACE_TILES));
        let is_user = |object: &&Object| {
            self.plan.names.sides.of_player(object.owner) == Some(SideId::PLAYER) && is_one(users, object.unit)
        };
        if let Some(object) =
            self.stage.terrain.objects().iter().filter(is_user).find(|it| square.overlaps(it.bounds()))
        {
            let name = self.plan.names.cast.name_of(object.unit);
            let fault = Fault::new(format!("the player's {name} starts on this beacon, and will use it unasked"));
            self.warn("starts-on-beacon", fault.help("choose a place some tiles away from the player's units"), span);
        }
    }

    fn period(&mut self, period: &Period, label: &str) -> Vec<Check> {
        let during = self.during(period.scope);
        let mut checks = during.clone();
        let mut has_held = |test: &Spanned<Test>, event: &str| {
            let ways = self.ways(test, Site::new(label, test.span, period.scope));
            self.latch(&format!("{label} {event}"), test.span, ways, &during, &[])
        };
        checks.extend(period.when.as_ref().map(|when| Check::IsSet(has_held(when, "started"))));
        checks.extend(period.until.as_ref().map(|until| Check::IsClear(has_held(until, "stopped"))));
        checks
    }

    /// Moves the places that follow a unit. While there is no such unit, each stays where it was.
    pub(super) fn followers(&mut self) {
        for (id, place) in self.plan.names.places.iter() {
            let Some(follower) = &place.follows else { continue };
            let who = &follower.who;
            let owners = or_trained(self.owners(who, Leaning::Friendly), who);
            let moved = self.place(id);
            for owner in self.notes.keep(owners, who.span).unwrap_or_default() {
                for unit in forms(who.unit) {
                    let owner = self.group(owner);
                    let follow = Effect::Follow(moved, Selection::all(owner, unit, Area::Anywhere));
                    let is_there = Quantity::Units(owner, unit).at_least(1);
                    let label = format!("{} follows its unit", place.name);
                    self.program.rule(&label, who.span, [is_there], [follow]).repeating().plumbing();
                }
            }
        }
    }
}
