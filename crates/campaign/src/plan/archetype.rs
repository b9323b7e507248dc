//! The ten archetypes, each spelt out as ordinary phases, defeats, bases, units and waves.

use std::fmt;

use serde::Serialize;
use star_edit_chk::{Race, UnitTraits, UnitType};

use super::{Group, PlaceId, Planner, Role, Scope, SideId, Size};
use crate::diagnostic::Fault;
use crate::format::{self, value::Listing};
use crate::phrase::{Leaning, Owner, Stock, Test, Time, Who, keyword};
use crate::source::{Span, Spanned, Text};
use crate::wording::Phrase;

/// A kind of mission, or of a phase of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Archetype {
    /// Destroy every enemy building.
    DestroyAll,
    /// Keep something alive until the timer runs out.
    Survive,
    /// Bring someone to an exit.
    Escort,
    /// Reach a place or kill a target with heroes and no base.
    HeroOnly,
    /// Find or kill a hidden target.
    Hunt,
    /// Reach a stock of resources.
    Gather,
    /// Free captives, or hold a place for a time.
    Rescue,
    /// Kill a guarded target.
    Assassination,
    /// Visit places in the right order.
    Puzzle,
    /// Survive, then destroy every enemy building.
    DefendCounter,
}

/// Each archetype's name, and the keys that it reads besides `time`, `hero` and `protect`.
const ROWS: [(Archetype, &str, &[&str]); 10] = [
    (Archetype::DestroyAll, "destroy_all", &[]),
    (Archetype::Survive, "survive", &[]),
    (Archetype::Escort, "escort", &["vip", "destination"]),
    (Archetype::HeroOnly, "hero_only", &["destination", "target", "place"]),
    (Archetype::Hunt, "hunt", &["target", "find", "place"]),
    (Archetype::Gather, "gather", &["gather"]),
    (Archetype::Rescue, "rescue", &["captives", "place"]),
    (Archetype::Assassination, "assassination", &["target", "place"]),
    (Archetype::Puzzle, "puzzle", &["sequence", "decoys"]),
    (Archetype::DefendCounter, "defend_counter", &[]),
];

impl Archetype {
    /// All of them.
    pub fn all() -> impl Iterator<Item = Self> {
        ROWS.into_iter().map(|(archetype, ..)| archetype)
    }

    /// Its name in a campaign file.
    pub fn name(self) -> &'static str {
        ROWS[self as usize].1
    }

    fn parse(word: &str) -> Result<Self, Fault> {
        let others = [
            ("hold", Self::Rescue),
            ("defend_then_counter", Self::DefendCounter),
            ("assassinate", Self::Assassination),
        ];
        let names: Vec<_> = ROWS.iter().map(|&(archetype, name, _)| (name, archetype)).chain(others).collect();
        keyword("archetype", word, &names)
    }
}

/// A word that is not the name of an [`Archetype`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}; {}", .0.message, .0.help.as_deref().unwrap_or_default())]
pub struct UnknownArchetype(Fault);

impl std::str::FromStr for Archetype {
    type Err = UnknownArchetype;

    fn from_str(word: &str) -> Result<Self, UnknownArchetype> {
        Self::parse(word).map_err(UnknownArchetype)
    }
}

impl fmt::Display for Archetype {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The keys of one archetype, and where the defaults among them are blamed.
#[derive(Clone, Copy)]
struct Given<'a> {
    keys: &'a format::Phase,
    span: Span,
    scope: Scope,
}

impl Given<'_> {
    fn or(self, key: Option<&Text>, default: &str) -> Text {
        key.cloned().unwrap_or_else(|| self.span.holding(default))
    }
}

fn text(listing: &Option<Listing>) -> Option<&Text> {
    listing.as_ref().map(|Listing(text)| text)
}

fn everything(owner: Owner, unit: UnitType) -> Vec<Who> {
    vec![Who { count: None, owner, unit, member: None }]
}

const BEACONS: [UnitType; 6] = [
    UnitType::TERRAN_BEACON,
    UnitType::PROTOSS_BEACON,
    UnitType::ZERG_BEACON,
    UnitType::TERRAN_FLAG_BEACON,
    UnitType::PROTOSS_FLAG_BEACON,
    UnitType::ZERG_FLAG_BEACON,
];
const PAD_TILES: u32 = 3;
const SHORT_PHASE_MS: u32 = 110_000;

impl Planner<'_> {
    pub(super) fn archetype(&mut self, keys: &format::Phase, scope: Scope) {
        let archetype = self.notes.optional(&keys.archetype, Archetype::parse);
        if archetype.is_none() && keys.archetype.is_some() {
            return;
        }
        let given = Given { keys, span: keys.archetype.as_ref().map_or(keys.span, |name| name.span), scope };
        self.refuse_idle_keys(keys, archetype);
        self.plan.archetypes.extend(archetype);
        let first = Some(self.plan.phases.len());
        let time = self.notes.optional(&keys.time, Time::parse);
        let mut limit = time;
        match archetype {
            None => {}
            Some(Archetype::DestroyAll) => self.destroy_all(given),
            Some(Archetype::Survive) => self.survive(given, limit.take()),
            Some(Archetype::Escort) => self.escort(given),
            Some(Archetype::HeroOnly) => self.hero_only(given),
            Some(Archetype::Hunt) => self.hunt(given),
            Some(Archetype::Gather) => self.gather(given),
            Some(Archetype::Rescue) => self.rescue(given, &mut limit),
            Some(Archetype::Assassination) => self.assassination(given),
            Some(Archetype::Puzzle) => self.puzzle(given),
            Some(Archetype::DefendCounter) => {
                self.survive(given, limit.take());
                self.destroy_all(given);
            }
        }
        let protected_in = if archetype == Some(Archetype::DefendCounter) { first } else { scope };
        for (key, scope) in [(&keys.protect, protected_in), (&keys.hero, scope)] {
            text(key).into_iter().for_each(|units| self.must_live(units, scope));
        }
        if let (Some(limit), Some(key)) = (limit, &keys.time) {
            self.defeat(key.span.holding(Test::Timer(limit)), None, archetype.and(first).or(scope));
        }
    }

    /// The game never ends by itself, so a mission that names no defeat gets the plainest.
    pub(super) fn default_defeat(&mut self, keys: &format::Phase) {
        let is_implied = self.plan.defeats.is_empty() || !self.plan.archetypes.is_empty();
        if self.plan.defeats.is_empty() {
            self.field_army(Given { keys, span: keys.span, scope: None }, true);
        }
        let sides = &self.plan.names.sides;
        let listed = self
            .plan
            .groups
            .iter()
            .flat_map(|group| &group.squads)
            .chain(self.plan.waves.iter().flat_map(|wave| &wave.squads));
        let armed = listed.filter(|squad| squad.unit.is_armed()).map(|squad| squad.side);
        let towns = self.plan.towns.iter().filter(|town| town.size > Size::None).map(|town| town.side);
        if is_implied
            && self.plan.boss_stages.is_empty()
            && armed.chain(towns).all(|side| sides[side].role != Role::Enemy)
        {
            self.default_danger(
                &keys.span.holding(self.by_race(SideId::ENEMY, ["4 marine", "3 hydralisk", "2 dragoon"])),
            );
        }
    }

    /// A key that the archetype does not read would be a wish silently ignored.
    fn refuse_idle_keys(&mut self, keys: &format::Phase, archetype: Option<Archetype>) {
        let given = [
            ("vip", keys.vip.as_ref()),
            ("destination", keys.destination.as_ref()),
            ("target", text(&keys.target)),
            ("find", keys.find.as_ref()),
            ("captives", text(&keys.captives)),
            ("place", keys.place.as_ref()),
            ("gather", text(&keys.gather)),
            ("sequence", keys.sequence.first()),
            ("decoys", keys.decoys.first()),
        ];
        let read = archetype.map_or(&[][..], |archetype| ROWS[archetype as usize].2);
        for (key, value) in given.into_iter().filter(|(key, _)| !read.contains(key)) {
            let users: Vec<_> = ROWS.iter().filter(|row| row.2.contains(&key)).map(|row| row.1).collect();
            let fault = Fault::new(format!("`{key}` is used only by the archetype {}", users.join(" or ")));
            let help = "choose that archetype, or write the goal as a condition in `win` or `goal`";
            value.into_iter().for_each(|value| self.notes.add(fault.clone().help(help), value.span));
        }
    }

    fn needed<'k>(&mut self, given: Given<'_>, key: Option<&'k Text>, example: &str) -> Option<&'k Text> {
        if key.is_none() {
            self.notes.add(Fault::new("this archetype needs one more key").help(format!("add {example}")), given.span);
        }
        key
    }

    /// Reads units that the archetype depends on, and sees to it that they are on the map.
    pub(super) fn supply(&mut self, units: &Text, side: SideId, at: Option<&Text>) -> Vec<Who> {
        let at = at.map(|at| self.place(at));
        let names = &mut self.plan.names;
        let read = self.notes.phrase(units, |phrase| {
            let (phrase, own_place) = names.located(phrase, units.span);
            let whos = names.whos(phrase)?;
            let squads = whos.iter().filter(|who| who.unit.is_type()).map(|who| names.squad(who, Some(side)));
            let group = Group {
                span: units.span,
                squads: squads.collect::<Result<_, _>>()?,
                at: own_place.or(at),
                if_missing: true,
                ..Group::default()
            };
            Ok((whos, group))
        });
        let (whos, group) = read.unwrap_or_default();
        self.plan.groups.push(group);
        whos
    }

    fn must_live(&mut self, units: &Text, scope: Scope) {
        let whos = self.supply(units, SideId::PLAYER, None);
        self.lose_with(whos, units.span, scope);
    }

    fn lose_with(&mut self, whos: Vec<Who>, span: Span, scope: Scope) {
        for who in whos {
            let test = if who.count > Some(1) {
                Test::Fewer(who)
            } else {
                Test::Gone(vec![Who { count: None, ..who }], Leaning::Friendly)
            };
            self.defeat(span.holding(test), None, scope);
        }
    }

    fn lose_without(&mut self, given: Given<'_>, class: UnitType) {
        let test = Test::Gone(everything(Owner::Side(SideId::PLAYER), class), Leaning::Friendly);
        self.defeat(given.span.holding(test), None, given.scope);
    }

    /// Makes sure that the player has someone to play with, and loses when nobody is left.
    fn field_army(&mut self, given: Given<'_>, units_matter: bool) {
        let is_own = |group: &Group| group.squads.iter().any(|squad| squad.side == SideId::PLAYER) && !group.if_missing;
        if !self.plan.has_town(SideId::PLAYER) && given.keys.hero.is_none() && !self.plan.groups.iter().any(is_own) {
            let army =
                self.by_race(SideId::PLAYER, ["8 marine, 2 medic", "8 zergling, 4 hydralisk", "4 zealot, 2 dragoon"]);
            self.supply(&given.span.holding(army), SideId::PLAYER, None);
            if let Some(supplied) = self.plan.groups.last_mut() {
                supplied.is_army = true;
            }
        }
        // A hero is lost before the army is, so that defeat could never be seen.
        if units_matter && (self.plan.has_town(SideId::PLAYER) || given.keys.hero.is_none()) {
            self.lose_without(
                given,
                if self.plan.has_town(SideId::PLAYER) { UnitType::BUILDINGS } else { UnitType::MEN },
            );
        }
    }

    fn by_race<T>(&self, side: SideId, [terran, zerg, protoss]: [T; 3]) -> T {
        match self.plan.names.sides.race(side) {
            Race::ZERG => zerg,
            Race::PROTOSS => protoss,
            _ => terran,
        }
    }

    fn default_waves(&mut self, given: Given<'_>, to: Option<Text>) {
        if given.keys.wave.is_empty() {
            let units = self.by_race(SideId::ENEMY, ["4 marine", "6 zergling", "2 zealot"]);
            let grow = self.by_race(SideId::ENEMY, ["2 marine", "2 zergling, 1 hydralisk", "1 dragoon"]);
            let [units, grow] = [units, grow].map(|units| Listing(given.span.holding(units)));
            let every = Some(given.span.holding("75s"));
            let mut wave =
                format::Wave { span: given.span, units, grow: Some(grow), every, to, ..format::Wave::default() };
            if self.plan.names.sides.humans() > 1 {
                wave.per_human = Some(wave.units.clone());
            }
            // A short phase would be over before the first attack.
            if let Some(Test::Timer(time) | Test::Hold(_, time)) = self.plan.phases.last().map(|it| &it.test.value)
                && time.ms < SHORT_PHASE_MS
            {
                wave.at = Some(given.span.holding(format!("{}s", (time.ms / 3000).max(1))));
            }
            self.wave(&wave, Some(self.plan.phases.len() - 1));
        }
    }

    fn destroy_all(&mut self, given: Given<'_>) {
        self.default_town(SideId::PLAYER, Size::Small, given.span);
        self.default_town(SideId::ENEMY, Size::Small, given.span);
        let test = Test::Gone(everything(Owner::Hostile, UnitType::BUILDINGS), Leaning::Hostile);
        let text = self.words().sentence(&self.words().phrase(Phrase::DestroyAll, &[]));
        self.phase(given.span.holding(test)).text = text;
        self.field_army(given, true);
    }

    fn survive(&mut self, given: Given<'_>, time: Option<Time>) {
        self.default_town(SideId::PLAYER, Size::Small, given.span);
        let span = given.keys.time.as_ref().map_or(given.span, |time| time.span);
        self.phase(span.holding(Test::Timer(time.unwrap_or(Time::real(600_000)))));
        self.field_army(given, given.keys.protect.is_none());
        self.default_waves(given, None);
    }

    fn marked(&mut self, place: &Text, marker: UnitType) -> PlaceId {
        let id = self.place(place);
        self.plan.names.places[id].marker.get_or_insert(marker);
        id
    }

    /// A small marked place, which the player has to step on.
    pub(super) fn pad(&mut self, place: &Text, marker: UnitType) -> PlaceId {
        let id = self.marked(place, marker);
        self.plan.names.places[id].size.get_or_insert(PAD_TILES);
        id
    }

    fn arrive(&mut self, given: Given<'_>, whos: &[Who]) {
        let exit = given.or(given.keys.destination.as_ref(), "enemy");
        let beacon =
            self.by_race(SideId::PLAYER, [UnitType::TERRAN_BEACON, UnitType::ZERG_BEACON, UnitType::PROTOSS_BEACON]);
        let place = self.marked(&exit, beacon);
        let arrivals = whos.iter().map(|who| Test::Reach(Some(Who { owner: Owner::Unsaid, ..who.clone() }), place));
        self.phase(exit.span.holding(Test::one_or(arrivals.collect(), Test::All)));
    }

    fn escort(&mut self, given: Given<'_>) {
        let vip = given.or(given.keys.vip.as_ref(), "civilian");
        self.field_army(given, false);
        let whos = self.supply(&vip, SideId::PLAYER, None);
        self.arrive(given, &whos);
        self.lose_with(whos, vip.span, given.scope);
    }

    /// Places the target and makes its death the goal.
    fn kill(&mut self, given: Given<'_>, target: &Text, default_place: &str) -> Spanned<Test> {
        let sides = &self.plan.names.sides;
        let side = self.plan.towns.iter().map(|town| town.side).find(|&side| sides[side].role == Role::Enemy);
        let whos = self.supply(
            target,
            side.unwrap_or(SideId::ENEMY),
            Some(&given.or(given.keys.place.as_ref(), default_place)),
        );
        target
            .span
            .holding(Test::Gone(whos.into_iter().map(|who| Who { count: None, ..who }).collect(), Leaning::Hostile))
    }

    fn hero_only(&mut self, given: Given<'_>) {
        let Some(hero) = self.needed(given, text(&given.keys.hero), "hero = \"NAME\", a member of [cast]") else {
            return;
        };
        let target = text(&given.keys.target);
        if let Some(target) = target {
            let test = self.kill(given, target, "enemy");
            self.phase(test);
        }
        if target.is_none() || given.keys.destination.is_some() {
            let whos = self.supply(hero, SideId::PLAYER, None);
            self.arrive(given, &whos);
        }
    }

    fn hunt(&mut self, given: Given<'_>) {
        const HIDEOUT: &str = "farthest from start and enemy";
        let example = "target = \"UNIT\" to kill something, or find = \"UNIT\"";
        let Some(quarry) = self.needed(given, given.keys.find.as_ref().or(text(&given.keys.target)), example) else {
            return;
        };
        if let Some(find) = &given.keys.find {
            let is_alive = self.plan.names.who(find).is_ok_and(|who| who.unit.is(UnitTraits::MEN));
            let side = self.plan.names.sides.find("captives").ok().filter(|_| is_alive).unwrap_or(SideId::NEUTRAL);
            let whos = self.supply(quarry, side, Some(&given.or(given.keys.place.as_ref(), HIDEOUT)));
            self.phase(quarry.span.holding(Test::one_or(whos.into_iter().map(Test::Find).collect(), Test::All)))
                .secret = true;
        }
        if let Some(target) = text(&given.keys.target) {
            let test = self.kill(given, target, HIDEOUT);
            let words = self.words();
            let quarry = if let Test::Gone(whos, _) = &test.value { words.all_units(whos) } else { String::new() };
            let text = words.sentence(&words.phrase(Phrase::FindAndDestroy, &[("units", &quarry)]));
            let goal = self.phase(test);
            goal.secret = true;
            goal.text = text;
        }
        self.field_army(given, true);
    }

    fn gather(&mut self, given: Given<'_>) {
        self.default_town(SideId::PLAYER, Size::Small, given.span);
        let amount = given.or(text(&given.keys.gather), "2000 minerals");
        let stock = self.notes.phrase(&amount, Stock::parse).unwrap_or_default();
        self.phase(amount.span.holding(Test::Gather(stock)));
        self.lose_without(given, UnitType::BUILDINGS);
        self.default_waves(given, None);
    }

    /// With captives, `time` is a limit; without, it is how long the place is held.
    fn rescue(&mut self, given: Given<'_>, time: &mut Option<Time>) {
        let holding = given.keys.archetype.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("hold"));
        let place = given.or(given.keys.place.as_ref(), if holding { "halfway" } else { "70% from start to enemy" });
        if !holding || given.keys.captives.is_some() {
            let captives = given.or(text(&given.keys.captives), "4 civilian");
            let side = self.plan.names.sides.find("captives").unwrap_or(SideId::NEUTRAL);
            let whos = self.supply(&captives, side, Some(&place));
            self.phase(captives.span.holding(Test::Rescue(whos.clone())));
            let everyone = whos.into_iter().map(|who| Who { count: None, owner: Owner::Unsaid, ..who }).collect();
            self.defeat(captives.span.holding(Test::Perished(everyone)), None, given.scope);
        }
        if holding {
            let time = time.take().unwrap_or(Time::real(180_000));
            let held = self.marked(&place, UnitType::TERRAN_FLAG_BEACON);
            self.phase(place.span.holding(Test::Hold(held, time)));
            self.default_waves(given, Some(place));
        }
        self.field_army(given, true);
    }

    fn assassination(&mut self, given: Given<'_>) {
        let Some(target) = self.needed(given, text(&given.keys.target), "target = \"UNIT\", or a member of [cast]")
        else {
            return;
        };
        self.default_town(SideId::ENEMY, Size::Outpost, given.span);
        let test = self.kill(given, target, "enemy");
        self.phase(test);
        self.field_army(given, false);
        if given.keys.hero.is_none() {
            self.lose_without(
                given,
                if self.plan.has_town(SideId::PLAYER) { UnitType::ANY_UNIT } else { UnitType::MEN },
            );
        }
    }

    fn puzzle(&mut self, given: Given<'_>) {
        if self
            .needed(given, given.keys.sequence.get(1), "sequence = [\"PLACE\", \"PLACE\"], with at least two places")
            .is_none()
        {
            return;
        }
        let mut pads: Vec<PlaceId> = Vec::new();
        for (pad, beacon) in given.keys.sequence.iter().chain(&given.keys.decoys).zip(BEACONS.into_iter().cycle()) {
            let id = self.pad(pad, beacon);
            if pads.contains(&id) {
                self.notes.add(Fault::new(format!("`{}` is in the puzzle twice", pad.value)), pad.span);
            }
            pads.push(id);
        }
        let decoys = pads.split_off(given.keys.sequence.len());
        let span = given.keys.sequence[0].span;
        let phase = self.phase(span.holding(Test::Visit(pads.clone()))).scope;
        self.defeat(span.holding(Test::WrongStep { sequence: pads, decoys }), None, phase);
        self.field_army(given, true);
    }
}
