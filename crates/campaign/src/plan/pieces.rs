//! Consoles, teleporters, shops, characters who revive, and places that follow a unit.

use star_edit_chk::{UnitTraits, UnitType};

use super::{Follower, MAX_PARTS, PlaceId, Planner, Scene, Scope, SideId, place_key};
use crate::diagnostic::Fault;
use crate::format::{self, value::Listing};
use crate::phrase::{Owner, Squad, Step, Stock, Test, Time, Who};
use crate::source::{Span, Spanned, Text};
use crate::wording::Phrase;

const REVIVAL_DELAY: Time = Time { ms: 15_000 };
const REVIVALS: u32 = 3;

/// When something works: in its phase, once `when` has held, and until `until` has.
#[derive(Clone, Debug)]
pub(crate) struct Period {
    pub scope: Scope,
    pub when: Option<Spanned<Test>>,
    pub until: Option<Spanned<Test>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Teleporter {
    pub span: Span,
    pub from: PlaceId,
    pub to: PlaceId,
    pub is_both_ways: bool,
    /// A type or a class.
    pub users: UnitType,
    pub period: Period,
}

#[derive(Clone, Debug)]
pub(crate) struct Shop {
    pub span: Span,
    pub pad: PlaceId,
    pub goods: Vec<Squad>,
    pub delivery: PlaceId,
    /// What the player reads.
    pub name: String,
    /// Of the first purchase, the second and so on. The last holds for all later ones.
    pub prices: Vec<Stock>,
    pub stock: Option<u32>,
    /// A type or a class.
    pub users: UnitType,
    /// Whether a scene waits for its purchases.
    pub has_scene: bool,
    pub period: Period,
}

impl Shop {
    /// The most prices that one shop goes through.
    const MAX_PRICES: u32 = 12;
}

#[derive(Clone, Debug)]
pub(crate) struct Revival {
    pub span: Span,
    pub who: Who,
    pub at: PlaceId,
    pub delay: Time,
    pub times: u32,
    pub period: Period,
}

impl Planner<'_> {
    pub(super) fn pieces(&mut self, written: &format::Phase, scope: Scope) {
        for console in &written.console {
            self.console(console, scope);
        }
        for teleporter in &written.teleporter {
            self.teleporter(teleporter, scope);
        }
        for shop in &written.shop {
            self.shop(shop, scope);
        }
    }

    fn period(&mut self, when: Option<&Text>, until: Option<&Text>, scope: Scope) -> Period {
        Period { scope, when: when.map(|when| self.test(when)), until: until.map(|until| self.test(until)) }
    }

    /// The type or class of the player's units that can use a beacon.
    fn user(&mut self, by: &Option<Text>) -> Option<Who> {
        self.notes.optional(by, |by| {
            let who = self.plan.names.who(by)?;
            let is_mobile = who.unit == UnitType::MEN || who.unit.is(UnitTraits::MEN);
            if !is_mobile || who.count.is_some() || !matches!(who.owner, Owner::Unsaid | Owner::Side(SideId::PLAYER)) {
                let fault = Fault::new(format!("`{by}` is not one kind of unit that the player can move"));
                return Err(fault.help("name a character or a type with no number or side, such as \"ghost\""));
            }
            Ok(Who { owner: Owner::Side(SideId::PLAYER), ..who })
        })
    }

    fn console(&mut self, keys: &format::Console, scope: Scope) {
        let pad = self.pad(&keys.at, UnitType::TERRAN_BEACON);
        let mut tests = vec![Test::Reach(self.user(&keys.by), pad)];
        tests.extend(keys.when.as_ref().map(|when| self.test(when).value));
        if keys.steps.is_empty() {
            let fault =
                Fault::new("this console does nothing").help("add steps = [\"open door at PLACE\"] or the like");
            self.notes.add(fault, keys.at.span);
        }
        let steps = self.steps(&keys.steps);
        let when = keys.at.span.holding(Test::one_or(tests, Test::All));
        self.plan.scenes.push(Scene { repeats: keys.repeat, is_prompt: true, ..Scene::new(when, steps, scope) });
    }

    fn teleporter(&mut self, keys: &format::Teleporter, scope: Scope) {
        let from = self.pad(&keys.from, UnitType::PROTOSS_BEACON);
        let to = if keys.both_ways { self.pad(&keys.to, UnitType::PROTOSS_BEACON) } else { self.place(&keys.to) };
        if from == to {
            let fault = Fault::new("this teleporter leads to its own beacon").help("give `to` another place");
            self.notes.add(fault, keys.to.span);
        }
        let teleporter = Teleporter {
            span: keys.from.span,
            from,
            to,
            is_both_ways: keys.both_ways,
            users: self.user(&keys.by).map_or(UnitType::MEN, |who| who.unit),
            period: self.period(keys.when.as_ref(), keys.until.as_ref(), scope),
        };
        self.plan.teleporters.push(teleporter);
    }

    fn shop(&mut self, keys: &format::Shop, scope: Scope) {
        let span = keys.at.span;
        let pad = self.pad(&keys.at, UnitType::TERRAN_FLAG_BEACON);
        let is_always_open = |period: &Period| period.when.is_none() && period.until.is_none();
        let period = self.period(keys.when.as_ref(), keys.until.as_ref(), scope);
        let is_rival = |other: &Shop| {
            let meet = other.period.scope.zip(scope).is_none_or(|(theirs, own)| theirs == own);
            other.pad == pad && meet && (is_always_open(&other.period) || is_always_open(&period))
        };
        if self.plan.shops.iter().any(is_rival) {
            let fault = Fault::new("another shop has this beacon, so one step would buy from both");
            self.notes.add(fault.help("give each a place of its own, such as \"5 tiles east of market\""), span);
        }
        if keys.sells.is_none() && (keys.steps.is_empty() || keys.text.is_none()) {
            let fault = Fault::new("this shop has nothing to offer");
            self.notes.add(fault.help("add sells = \"2 marine\", or `steps` and a `text` that names them"), span);
        }
        let goods = keys.sells.as_ref().map(|Listing(units)| self.goods(units)).unwrap_or_default();
        let most = if goods.iter().any(|squad| squad.member.is_some()) { Some(1) } else { None };
        let stock = keys.stock.as_ref().map(|stock| self.notes.within(stock, 1..=most.unwrap_or(1000))).or(most);

        let steps = self.steps(&keys.steps);
        let has_scene = !steps.is_empty();
        if has_scene {
            let when = span.holding(Test::Bought(self.plan.shops.len()));
            self.plan.scenes.push(Scene { repeats: true, is_prompt: true, ..Scene::new(when, steps, scope) });
        }
        let shop = Shop {
            span,
            pad,
            name: keys.text.as_ref().map_or_else(|| self.name_of_goods(&goods), |text| self.shown(text)),
            goods,
            delivery: keys.to.as_ref().map_or(pad, |to| self.place(to)),
            prices: self.prices(keys, stock),
            stock,
            users: self.user(&keys.by).map_or(UnitType::MEN, |who| who.unit),
            has_scene,
            period,
        };
        self.plan.shops.push(shop);
    }

    fn goods(&mut self, units: &Text) -> Vec<Squad> {
        let read = self.notes.phrase(units, |units| {
            let squads = self.plan.names.creatable(units, Some(SideId::PLAYER))?;
            if squads.iter().any(|squad| squad.side != SideId::PLAYER || !squad.unit.is(UnitTraits::MEN)) {
                let fault = Fault::new("a shop sells only units that the buyer can move");
                return Err(fault.help("for anything else, write steps = [\"spawn UNITS at PLACE\"] and a `text`"));
            }
            Ok(squads)
        });
        self.plan.may_lack_units |= read.is_none();
        read.unwrap_or_default()
    }

    fn name_of_goods(&self, goods: &[Squad]) -> String {
        let words = self.words();
        let name = |squad: &Squad| match squad.count {
            1 => words.unit(squad.unit, false),
            count => words
                .phrase(Phrase::SomeOfType, &[("count", &count.to_string()), ("units", &words.unit(squad.unit, true))]),
        };
        words.joined(Phrase::Comma, goods.iter().map(name))
    }

    fn prices(&mut self, keys: &format::Shop, stock: Option<u32>) -> Vec<Stock> {
        let mut read = |Listing(amount): &Listing| {
            let help = "write it like \"100 minerals, 25 gas\"; to charge a variable, use a `console` with an `if`";
            self.notes.phrase(amount, |amount| match Stock::parse(amount) {
                Ok(stock) if stock == Stock::default() => Err(Fault::new("this is no price at all").help(help)),
                parsed => parsed.map_err(|fault| fault.help(help)),
            })
        };
        let first = read(&keys.price).unwrap_or_default();
        let Some(rise) = keys.rise.as_ref().and_then(read) else { return vec![first] };
        let price = |sold| Stock { minerals: first.minerals + sold * rise.minerals, gas: first.gas + sold * rise.gas };
        (0..stock.unwrap_or(u32::MAX).min(Shop::MAX_PRICES)).map(price).collect()
    }

    /// Comes before the archetypes, so that a character who is nowhere else starts with the player.
    pub(super) fn revivals(&mut self, written: &[format::Revive]) {
        for keys in written.iter().take(MAX_PARTS + 1) {
            let span = keys.unit.span;
            let at = self.place(&keys.at.clone().unwrap_or_else(|| span.holding("start")));
            let delay = self.notes.optional(&keys.after, Time::parse).unwrap_or(REVIVAL_DELAY);
            let times = keys.times.as_ref().map_or(REVIVALS, |times| self.notes.within(times, 1..=100));
            let period = self.period(None, keys.until.as_ref(), None);
            let Some(who) = self.character(&keys.unit) else { continue };
            if !who.unit.is(UnitTraits::MEN) || self.plan.revivals.iter().any(|other| other.who.unit == who.unit) {
                let fault = Fault::new(format!("{} cannot be revived here", keys.unit.value));
                self.notes.add(fault.help("list each character once, and no building"), span);
            }
            self.supply(&keys.unit, SideId::PLAYER, None);
            self.plan.revivals.push(Revival { span, who, at, delay, times, period });
        }
    }

    /// A member of the cast whom triggers are to create.
    pub(super) fn character(&mut self, name: &Text) -> Option<Who> {
        let read = self.notes.phrase(name, |name| {
            let who = self.plan.names.who(name)?;
            if who.member.is_none() {
                let fault =
                    Fault::new(format!("`{name}` is not in the cast, so triggers could not tell it from others"));
                return Err(fault.help(format!("give it a name under [cast], as in Warden = {name:?}, and use that")));
            }
            if !who.unit.is(UnitTraits::CREATABLE) {
                let fault = Fault::new(format!("the game cannot create {} during a mission", who.unit));
                return Err(fault.help(format!("give {name} another unit under [cast]")));
            }
            Ok(Who { count: None, owner: Owner::Unsaid, ..who })
        });
        self.plan.may_lack_units |= read.is_none();
        read
    }

    pub(super) fn follower(&mut self, keys: &format::Place) -> Option<Follower> {
        let follows = keys.follows.as_ref()?;
        let who = self.notes.phrase(follows, |unit| self.plan.names.who(unit))?;
        Some(Follower { who: follows.span.holding(who), has_start: keys.at.is_some() })
    }

    /// What is settled when the map is built cannot be at a place that is known only in the game.
    pub(super) fn check_followers(&mut self) {
        let plan = &self.plan;
        let places = &plan.names.places;
        let mut needs: Vec<(PlaceId, Span)> = Vec::new();
        needs.extend(plan.groups.iter().filter_map(|group| Some((group.at?, group.span))));
        needs.extend(plan.towns.iter().filter_map(|town| Some((town.at?, town.span))));
        for (id, follower) in places.iter().filter(|(_, place)| place.named && place.follows.is_some()) {
            let name = format!(" {} ", place_key(&follower.name));
            let is_measured_from_it = |text: &str| format!(" {} ", place_key(text)).contains(&name);
            let others = places.iter().filter(|&(other, place)| other != id && is_measured_from_it(&place.description));
            needs.extend(others.map(|(_, place)| (id, place.description.span)));
        }
        needs.retain(|&(place, _)| places[place].follows.as_ref().is_some_and(|follower| !follower.has_start));
        for step in plan.steps() {
            if let Step::Spawn(squads, place) = &step.value
                && squads.iter().any(|squad| squad.unit.is(UnitTraits::BUILDING))
            {
                needs.push((*place, step.span));
            }
        }
        needs.extend(places.iter().filter(|(_, it)| it.marker.is_some()).map(|(id, it)| (id, it.description.span)));
        for (place, span) in needs {
            self.notes.keep(places[place].stays_put(), span);
        }
    }
}
