//! Bases, units, waves, and what the player can afford and build.

use star_edit_chk::{BUNKER_CAPACITY, Named, UnitTraits, UnitType, Upgrade};

use super::{Item, Level, PlaceId, Planner, Role, Scope, SideId};
use crate::diagnostic::Fault;
use crate::format::{self, value::Listing};
use crate::phrase::{
    MAX_PHRASE_BYTES, Names, Owner, Squad, Step, Stock, Test, Time, counted, find, items, keyword, within_limit,
};
use crate::source::{Span, Spanned, Text};
use crate::syntax::{self, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Size {
    None,
    Outpost,
    Small,
    Medium,
    Large,
}

const SIZES: &[(&str, Size)] = &[
    ("none", Size::None),
    ("outpost", Size::Outpost),
    ("small", Size::Small),
    ("medium", Size::Medium),
    ("large", Size::Large),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Ai {
    None,
    Guard,
    Easy,
    Medium,
    Hard,
    Insane,
}

const AIS: &[(&str, Ai)] = &[
    ("none", Ai::None),
    ("guard", Ai::Guard),
    ("easy", Ai::Easy),
    ("medium", Ai::Medium),
    ("hard", Ai::Hard),
    ("insane", Ai::Insane),
];

#[derive(Clone, Debug)]
pub(crate) struct Town {
    pub span: Span,
    pub side: SideId,
    pub size: Size,
    /// `None` is the side's home.
    pub at: Option<PlaceId>,
    pub ai: Ai,
    /// An archetype asked for it, so it gives way to a town hall of the author's.
    pub implied: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shape {
    #[default]
    Group,
    Ring,
    Wall,
}

/// Units that stand on the map from the start.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub span: Span,
    pub squads: Vec<Squad>,
    /// `None` is the home of each squad's side.
    pub at: Option<PlaceId>,
    pub shape: Shape,
    pub patrol: Option<PlaceId>,
    pub hp: Option<u8>,
    /// The soldiers in each of its Bunkers. `None` is a full crew.
    pub crew: Option<u8>,
    pub invincible: bool,
    pub burrowed: bool,
    /// An archetype needs these units, and places them only if the author has not.
    pub if_missing: bool,
    /// It is the army of a player who was given none.
    pub is_army: bool,
    /// They are placed only if nothing else could ever hurt the player.
    pub if_peaceful: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Wave {
    pub span: Span,
    pub scope: Scope,
    pub squads: Vec<Squad>,
    pub growth: Vec<Squad>,
    /// Added to each attack for every human beyond the first.
    pub per_human: Vec<Squad>,
    /// Percent of the units as written.
    pub strength: u32,
    pub from: Option<PlaceId>,
    pub to: PlaceId,
    pub first: Time,
    pub every: Option<Time>,
    pub times: Option<u32>,
    pub when: Option<Spanned<Test>>,
    pub until: Option<Spanned<Test>>,
    pub announce: Vec<Spanned<Step>>,
}

impl Wave {
    /// A wave grows until this attack.
    pub(crate) const FULL_GROWN: u32 = 12;
    /// The most attacks that get a trigger each.
    pub(crate) const MAX_TIMES: u32 = 60;

    /// The units of an attack, counted from 0.
    pub(crate) fn attack(&self, number: u32) -> Vec<Squad> {
        let growth =
            self.growth.iter().map(|&squad| Squad { count: squad.count * number.min(Self::FULL_GROWN - 1), ..squad });
        let mut all: Vec<Squad> = Vec::new();
        for squad in self.squads.iter().copied().chain(growth).filter(|squad| squad.count > 0) {
            match all.iter_mut().find(|other| (other.side, other.unit) == (squad.side, squad.unit)) {
                Some(other) => other.count += squad.count,
                None => all.push(squad),
            }
        }
        for squad in all.iter_mut().filter(|squad| squad.member.is_none()) {
            squad.count = ((squad.count * self.strength + 50) / 100).max(1);
        }
        all
    }
}

impl Planner<'_> {
    pub(super) fn forces(&mut self, mission: &format::Mission) {
        self.guess_races(mission);
        for base in &mission.base {
            self.written_town(base);
        }
        if let Some(Listing(army)) = &mission.army {
            self.group(army, Some(SideId::PLAYER), Group::default());
        }
        for units in &mission.units {
            let shapes = [("group", Shape::Group), ("ring", Shape::Ring), ("wall", Shape::Wall)];
            let group = Group {
                at: units.at.as_ref().map(|at| self.place(at)),
                shape: self.notes.optional(&units.shape, |shape| keyword("shape", shape, &shapes)).unwrap_or_default(),
                patrol: units.patrol.as_ref().map(|to| self.place(to)),
                hp: units.hp.as_ref().map(|hp| self.notes.within(hp, 1..=100) as u8),
                crew: units.crew.as_ref().map(|crew| self.notes.within(crew, 0..=BUNKER_CAPACITY.into()) as u8),
                invincible: units.invincible,
                burrowed: units.burrowed,
                ..Group::default()
            };
            let side = self.side(&units.side);
            if self.is_on_level(&units.only) {
                self.group(&units.units.0, side, group);
            }
        }
    }

    /// A side whose race is not given takes that of its first unit. Faults are reported when the phrase is read in earnest.
    fn guess_races(&mut self, mission: &format::Mission) {
        let waves = mission.own.wave.iter().chain(mission.phase.iter().flat_map(|phase| &phase.wave));
        let own = [&mission.army, &mission.own.hero, &mission.own.protect]
            .into_iter()
            .flatten()
            .map(|units| (Some(SideId::PLAYER), units));
        let names = &mut self.plan.names;
        let side = |name: &Option<Text>| names.sides.find(name.as_ref()?).ok();
        let listed: Vec<_> = own
            .chain(waves.map(|wave| (side(&wave.side).or(Some(SideId::ENEMY)), &wave.units)))
            .chain(mission.own.target.iter().map(|target| (Some(SideId::ENEMY), target)))
            .chain(mission.units.iter().map(|units| (side(&units.side), &units.units)))
            .collect();
        for (side, Listing(units)) in listed.into_iter().take(super::MAX_PARTS) {
            let first = items(units).next().map(|item| syntax::units(Words::whole(item)).list.text);
            if let Some(who) = first.filter(|_| within_limit(units).is_ok()).and_then(|item| names.who(item).ok()) {
                let said = if let Owner::Side(side) = who.owner { Some(side) } else { side };
                said.into_iter().for_each(|side| names.sides.suggest_race(side, who.unit));
            }
        }
    }

    fn side(&mut self, name: &Option<Text>) -> Option<SideId> {
        self.notes.optional(name, |name| self.plan.names.sides.find(name))
    }

    fn is_on_level(&mut self, only: &[Text]) -> bool {
        let levels: Vec<_> = only
            .iter()
            .filter_map(|name| self.notes.phrase(name, |name| Level::find(self.setting.levels, name)))
            .collect();
        only.is_empty() || levels.contains(&self.setting.level)
    }

    fn group(&mut self, units: &Text, side: Option<SideId>, group: Group) {
        let names = &mut self.plan.names;
        let group = self.notes.phrase(units, |phrase| {
            let (phrase, at) = names.located(phrase, units.span);
            Ok(Group { span: units.span, squads: names.squads(phrase, side)?, at: at.or(group.at), ..group })
        });
        self.plan.groups.extend(group);
    }

    /// A defeat that the author did not write must not be one that cannot happen.
    pub(super) fn default_danger(&mut self, guards: &Text) {
        let at = Some(self.place(&guards.span.holding("halfway")));
        self.group(guards, Some(SideId::ENEMY), Group { at, if_missing: true, if_peaceful: true, ..Group::default() });
    }

    fn written_town(&mut self, base: &format::Base) {
        let mut side = self.side(&base.side);
        let mut at = base.at.as_ref().map(|at| self.place(at));
        let names = &mut self.plan.names;
        let size = self.notes.optional(&base.size, |phrase| {
            let (phrase, place) = names.located(phrase, base.size.as_ref().map_or(base.span, |size| size.span));
            let (size, owner) = size_and_side(names, phrase)?;
            (side, at) = (owner.or(side), place.or(at));
            Ok(size)
        });
        let ai = self.notes.optional(&base.ai, |ai| keyword("town AI", ai, AIS));
        let side = side.unwrap_or(SideId::PLAYER);
        if ai.is_some_and(|ai| ai != Ai::None) && !self.plan.names.sides[side].is_computer() {
            self.notes
                .add(Fault::new("only an enemy or an ally can have a town AI").help("add side = \"enemy\""), base.span);
        }
        self.town(side, size.unwrap_or(Size::Small), at, ai, base.span);
    }

    /// Gives a side a base at its home, unless the author has said what it has.
    pub(super) fn default_town(&mut self, side: SideId, size: Size, span: Span) {
        let sides = &self.plan.names.sides;
        let camp = |other: SideId| other == side || (sides[other].role, sides[side].role) == (Role::Enemy, Role::Enemy);
        if !self.plan.towns.iter().any(|town| camp(town.side)) {
            self.town(side, size, None, None, span).implied = true;
        }
    }

    fn town(&mut self, side: SideId, size: Size, at: Option<PlaceId>, ai: Option<Ai>, span: Span) -> &mut Town {
        let by_size = match size {
            _ if !self.plan.names.sides[side].is_computer() => Ai::None,
            Size::None => Ai::None,
            Size::Outpost => Ai::Guard,
            Size::Small => Ai::Easy,
            Size::Medium => Ai::Medium,
            Size::Large => Ai::Hard,
        };
        let mut ai = ai.unwrap_or(by_size);
        if ai > Ai::None && self.plan.names.sides[side].role == Role::Enemy {
            ai = AIS[(ai as usize).saturating_add_signed(self.setting.level.ai).clamp(1, AIS.len() - 1)].1;
        }
        self.plan.names.sides.enlist(side);
        self.plan.towns.push_mut(Town { span, side, size, at, ai, implied: false })
    }

    pub(super) fn wave(&mut self, written: &format::Wave, scope: Scope) {
        if !self.is_on_level(&written.only) {
            return;
        }
        let side = self.side(&written.side).or(Some(SideId::ENEMY));
        let names = &mut self.plan.names;
        let squads = self.notes.phrase(&written.units.0, |units| names.creatable(units, side)).unwrap_or_default();
        let side = squads.first().map(|squad| squad.side).or(side);
        let growth =
            written.grow.as_ref().and_then(|grow| self.notes.phrase(&grow.0, |units| names.creatable(units, side)));
        let per_human = written.per_human.as_ref();
        let per_human =
            per_human.and_then(|Listing(units)| self.notes.phrase(units, |units| names.creatable(units, side)));
        if let Some(squad) =
            squads.iter().chain(growth.iter().chain(&per_human).flatten()).find(|squad| !squad.unit.is(UnitTraits::MEN))
        {
            self.notes.add(
                Fault::new(format!("{} cannot march in a wave", squad.unit)).help("put it under `units`"),
                written.units.0.span,
            );
        }
        let is_hostile = side.is_none_or(|side| names.sides[side].role == Role::Enemy);
        let level = self.setting.level;
        let (strength, rate) = if is_hostile { (level.wave_size, level.wave_rate) } else { (100, 100) };
        let every = self.notes.optional(&written.every, |every| match Time::parse(every)? {
            time if time.ms < 5000 => Err(Fault::new("attacks cannot come more often than every 5 seconds")),
            time => Ok(time.scaled(100, rate)),
        });
        let times = written.times.as_ref().map(|times| self.notes.within(times, 1..=Wave::MAX_TIMES));
        if written.every.is_none() && (times > Some(1) || growth.is_some()) {
            self.notes.add(
                Fault::new("this wave comes only once").help("add `every`, such as every = \"90s\""),
                written.span,
            );
        }
        let first = self.notes.optional(&written.at, |at| {
            Time::parse(at).map_err(|fault| match at.starts_with(char::is_alphabetic) {
                true => fault.help("`at` is the time of the first attack; its places are `from` and `to`"),
                false => fault,
            })
        });
        let wave = Wave {
            span: written.units.0.span,
            scope,
            squads,
            growth: growth.unwrap_or_default(),
            per_human: per_human.unwrap_or_default(),
            strength,
            from: written.from.as_ref().map(|from| self.place(from)),
            to: self.place(&written.to.clone().unwrap_or(written.span.holding(if is_hostile {
                "start"
            } else {
                "enemy"
            }))),
            first: first.or(every).unwrap_or(Time::real(0)),
            every,
            times: times.map(|times| ((times * rate + 50) / 100).clamp(1, Wave::MAX_TIMES)),
            when: written.when.as_ref().map(|when| self.test(when)),
            until: written.until.as_ref().map(|until| self.test(until)),
            announce: self.steps(&written.announce),
        };
        self.plan.waves.push(wave);
    }

    pub(super) fn economy(&mut self, mission: &format::Mission) {
        let has_base = self.plan.has_town(SideId::PLAYER);
        let written = mission.shared.resources.as_ref().or(self.setting.shared.resources.as_ref());
        let stock = written.and_then(|Listing(stock)| self.notes.phrase(stock, Stock::parse));
        let stock = stock.unwrap_or(Stock { minerals: if has_base { 250 } else { 0 }, gas: 0 });
        self.plan.resources = stock.percent(self.setting.level.resources);

        self.plan.forbidden = self.items(&mission.forbid);
        self.plan.researched = self.items(&mission.researched);
        if let (Some(list), true) =
            (&mission.researched, self.plan.researched.iter().any(|item| matches!(item, Item::Unit(_))))
        {
            self.notes.add(
                Fault::new("a unit cannot be researched").help("list only abilities and upgrades here"),
                list.0.span,
            );
        }
        if mission.allow.is_some() {
            let mut allowed = self.items(&mission.allow);
            // An Archon cannot be had without High Templar, nor a Lurker without a Hydralisk.
            for item in allowed.clone() {
                let Item::Unit(unit) = item else { continue };
                allowed
                    .extend(unit.recipe().filter(|recipe| recipe.consumes > 0).map(|recipe| Item::Unit(recipe.maker)));
            }
            let is_fighter = |unit: &UnitType| {
                unit.is(UnitTraits::MEN)
                    && !unit.is_worker()
                    && *unit != UnitType::ZERG_OVERLORD
                    && !unit.is_ammunition()
            };
            let fighters =
                UnitType::types().filter(is_fighter).filter(|unit| !unit.is(UnitTraits::HERO)).map(Item::Unit);
            self.plan.forbidden.extend(fighters.filter(|item| !allowed.contains(item)));
        }
    }

    fn items(&mut self, list: &Option<Listing>) -> Vec<Item> {
        let Some(Listing(list)) = list else { return Vec::new() };
        if list.len() > 8 * MAX_PHRASE_BYTES {
            self.notes.add(Fault::new("this list is longer than all that can be built"), list.span);
            return Vec::new();
        }
        items(list).filter_map(|name| self.notes.keep(item(&self.plan.names, name), list.span)).collect()
    }
}

fn item(names: &Names, text: &str) -> Result<Item, Fault> {
    let (level, name) = counted(text);
    let upgrade =
        ["", "terran ", "zerg ", "protoss "].iter().find_map(|race| find::<Upgrade>(&format!("{race}{name}")));
    if let Some(upgrade) = upgrade {
        let most = upgrade.facts().map_or(0, |facts| facts.max_level);
        return match u8::try_from(level.unwrap_or(1)) {
            Ok(level) if level <= most => Ok(Item::Upgrade(upgrade, level)),
            _ => Err(Fault::new(format!("{upgrade} has {most} levels")).about(text)),
        };
    }
    let unit = || names.known_unit(name).filter(|unit| unit.is_type()).map(Item::Unit);
    find(name).map(Item::Tech).or_else(unit).ok_or_else(|| {
        let techs = star_edit_chk::Tech::all().iter().filter_map(|tech| tech.name());
        let research = techs.chain(Upgrade::all().iter().filter_map(|upgrade| upgrade.name()));
        let units = UnitType::types().flat_map(|unit| unit.aliases().iter().copied());
        Fault::unknown("ability, upgrade or unit", name, research.chain(units).filter(|name| !name.is_empty()))
    })
}

/// Reads `large enemy`, `enemy large`, `large` or `enemy`.
fn size_and_side(names: &Names, phrase: &str) -> Result<(Size, Option<SideId>), Fault> {
    let (sizes, rest): (Vec<&str>, Vec<&str>) =
        phrase.split(' ').partition(|word| keyword("size", word, SIZES).is_ok());
    let rest = rest.into_iter().filter(|word| *word != "base").collect::<Vec<_>>().join(" ");
    let side = (!rest.is_empty()).then(|| names.sides.find(&rest)).transpose();
    match (sizes.as_slice(), side) {
        ([size], side) => Ok((keyword("size", size, SIZES)?, side?)),
        ([], Ok(side)) => Ok((Size::Small, side)),
        _ if phrase.contains(".sc") => {
            Err(Fault::new("`base` is a ready-made town").help("name the base map with `map`"))
        }
        _ => Err(Fault::unknown(
            "size of base",
            phrase.split(' ').next().unwrap_or(phrase),
            SIZES.iter().map(|(name, _)| name),
        )),
    }
}
