//! Several humans: how many are present, and who leads them.
//!
//! A condition on a force adds up over those of its members who are in the game. So a counter that is 1 for each human
//! gives their number, and one that has a bit for each shows who is there.

use star_edit_chk::{Player, UnitTraits, UnitType};

use super::Lowerer;
use crate::logic::{Area, Check, Counter, CounterKind, Effect, Quantity, Selection};
use crate::plan::SideId;

#[derive(Clone, Copy)]
pub(super) struct Roll {
    heads: Counter,
    seats: Counter,
}

impl Lowerer<'_> {
    pub(super) fn has_several_humans(&self) -> bool {
        self.plan.names.sides.humans() > 1
    }

    /// Each human with its bit. The first has the highest.
    fn seats(&self) -> Vec<(Player, u32)> {
        let humans = self.plan.names.sides.players(SideId::PLAYER);
        let bits = (0..humans.len()).rev().map(|bit| 1 << bit);
        humans.into_iter().zip(bits).collect()
    }

    pub(super) fn call_the_roll(&mut self) {
        if !self.has_several_humans() {
            return;
        }
        let span = self.input.title;
        let heads = self.program.counter(CounterKind::Party, "Humans", span);
        let seats = self.program.counter(CounterKind::Party, "Seats", span);
        self.roll = Some(Roll { heads, seats });
        let mut effects = Vec::new();
        for (human, bit) in self.seats() {
            effects.extend([Effect::SetFor(heads, human, 1), Effect::SetFor(seats, human, bit)]);
        }
        self.program.rule("Count the humans", span, [Check::Always], effects).plumbing();
        self.stand_in_for_first_human();
        self.deal_characters();
        self.hand_over();
    }

    /// Each receiver runs its own rule, so a character stays with the first human if that slot is empty.
    fn deal_characters(&mut self) {
        for &(human, unit) in &self.stage.dealt {
            let give = Effect::Give(Selection::all(Player::PLAYER_1.into(), unit, Area::Anywhere), human.into());
            let comment = format!("{} joins {human}", self.plan.names.cast.name_of(unit));
            self.program.rule(&comment, self.input.title, [Check::Always], [give]).run_by(human);
        }
    }

    /// The check that at least so many humans are in the game, in a mission that has several.
    pub(super) fn humans_at_least(&self, count: u32) -> Option<Check> {
        Some(Quantity::Total(self.roll?.heads, self.party()).at_least(count))
    }

    /// Each human with the checks that it is the first of those who are in the game.
    pub(super) fn leaders(&self) -> Vec<(Player, Vec<Check>)> {
        let Some(roll) = self.roll else { return Vec::new() };
        let present = Quantity::Total(roll.seats, self.party());
        let leads = |(human, bit): (Player, u32)| (human, vec![present.at_least(bit), present.at_most(2 * bit - 1)]);
        self.seats().into_iter().map(leads).collect()
    }

    /// The types of which the party has only one set: its characters, and whoever an archetype has it escort.
    pub(super) fn irreplaceable_types(&self) -> Vec<UnitType> {
        if !self.has_several_humans() {
            return Vec::new();
        }
        let supplied = self.plan.groups.iter().filter(|group| group.if_missing).flat_map(|group| &group.squads);
        let escorted = supplied.filter(|squad| squad.side != SideId::ENEMY && squad.unit.is(UnitTraits::MEN));
        let bodies = self.plan.names.cast.members.iter().filter_map(|member| member.body);
        let mut types: Vec<UnitType> =
            escorted.map(|squad| squad.unit).chain(bodies).flat_map(UnitType::forms).collect();
        let objects = self.stage.terrain.objects();
        let is_neutrals = |unit| objects.iter().any(|object| (object.owner, object.unit) == (Player::PLAYER_12, unit));
        types.retain(|&unit| !is_neutrals(unit));
        types.sort();
        types.dedup();
        types
    }

    /// The units of a human who leaves go to the neutral side. The leader takes over those that the mission needs.
    fn hand_over(&mut self) {
        let neutral = self.group(SideId::NEUTRAL);
        for unit in self.irreplaceable_types() {
            for (human, leads) in self.leaders() {
                let checks = leads.into_iter().chain([Quantity::Units(neutral, unit).at_least(1)]);
                let give = Effect::Give(Selection::all(neutral, unit, Area::Anywhere), human.into());
                self.program
                    .rule("Take over from a human who left", self.input.title, checks, [give])
                    .repeating()
                    .plumbing();
            }
        }
    }

    /// The same effect for one human, if the game cannot do it for each: there is one of a character, room for one building
    /// at a site, and one receiver of a gift.
    pub(super) fn for_one_human(&self, effect: Effect, human: Player) -> Option<Effect> {
        let is_unique =
            |unit: UnitType| unit.is(UnitTraits::BUILDING) || self.plan.names.cast.embodied_as(unit).is_some();
        match effect {
            _ if !self.has_several_humans() => None,
            Effect::Create { owner, unit, count, at } if owner == self.party() && is_unique(unit) => {
                Some(Effect::Create { owner: human.into(), unit, count, at })
            }
            Effect::Give(units, receiver) if receiver == self.party() => Some(Effect::Give(units, human.into())),
            _ => None,
        }
    }
}
