//! The effects of each simple step of a scene.

use star_edit_chk::{Race, UnitTraits, UnitType};
use star_edit_triggers::{Modifier, Order};

use super::areas::AreaKey;
use super::owners::or_trained;
use super::{Lowerer, Result};
use crate::diagnostic::Fault;
use crate::logic::{Area, Effect, Selection, Sound};
use crate::phrase::{Deed, Leaning, Speech, Squad, Step, Who, forms};
use crate::plan::PlaceId;
use crate::source::Span;

impl Lowerer<'_> {
    pub(super) fn step(&mut self, step: &Step, span: Span) -> Result<Vec<Effect>> {
        let party = self.party();
        Ok(match step {
            Step::Say(speech) => self.say(speech, span),
            Step::Wait(time) => vec![Effect::Wait(time.ms)],
            Step::Sound(file) => vec![Effect::Play(self.sound(self.input.voices.get(file), span))],
            Step::Camera(place) => vec![Effect::Camera(self.place(*place))],
            Step::Ping(place) => vec![Effect::Ping(self.place(*place))],
            Step::Reveal(place) => {
                vec![Effect::Create { owner: party, unit: UnitType::MAP_REVEALER, count: 1, at: self.place(*place) }]
            }
            Step::Spawn(squads, place) => {
                squads.iter().flat_map(|&squad| self.spawn(squad, *place, span)).flat_map(armed).collect()
            }
            Step::Do { deed, whos, at } => {
                Fault::gather(whos.iter().map(|who| self.deed(*deed, who, *at, span)))?.concat()
            }
            Step::Grant(stock) => {
                stock.amounts().map(|(amount, kind)| Effect::stock(party, Modifier::ADD, amount, kind)).collect()
            }
            Step::Turn(side, role) => self.turn(*side, *role)?,
            Step::Switch(name, true) => vec![Effect::Set(self.own_switch(name, span))],
            Step::Switch(name, false) => vec![Effect::Clear(self.own_switch(name, span))],
            Step::Assign(variable, value) => self.simple_assignment(*variable, value).unwrap_or_default(),
            Step::Notice(phrase) => vec![self.show(*phrase, &[], span)],
            Step::Doors(place, are_open) => self.doors(*place, *are_open, span)?,
            Step::Traps(place, are_armed) => self.traps(*place, *are_armed, span)?,
            Step::Nuke(place, delay) => self.nuke(*place, *delay, span),
            Step::Pan { from, to, time } => self.pan(*from, *to, *time, span),
            Step::Music(file) => vec![self.choose_music(file.as_ref())],
            // These shape the blocks of the scene, and have no effect of their own.
            Step::If { .. } | Step::Random(_) | Step::WaitUntil(_) => Vec::new(),
            Step::Sequence { .. } | Step::Freeze(_) | Step::Drop(_) | Step::Summon(..) => Vec::new(),
        })
    }

    fn say(&mut self, speech: &Speech, span: Span) -> Vec<Effect> {
        let line = self.input.voices.line(speech);
        let ms = self.input.map.duration_ms(&line);
        let text = self.program.verbatim(&line.text, span);
        let sound = line.sound.as_deref().map(|path| self.sound(path, span));
        match line.speaker {
            Some(portrait) => {
                // The game marks any unit of the portrait's type in the area, whoever owns it.
                let body = speech.member.and_then(|member| self.plan.names.cast.members[member].body);
                let at = if body == Some(portrait) { Area::Anywhere } else { self.offstage(span) };
                vec![Effect::Transmit { text, portrait, at, ms, sound }]
            }
            None => sound.map(Effect::Play).into_iter().chain([Effect::Show(text), Effect::Wait(ms)]).collect(),
        }
    }

    pub(super) fn sound(&mut self, path: &str, span: Span) -> Sound {
        let ms = self.input.map.sound_info(path).map_or(0, |info| info.duration_ms);
        Sound { path: self.program.verbatim(path, span), ms }
    }

    fn spawn(&mut self, squad: Squad, place: PlaceId, span: Span) -> Vec<Effect> {
        let owner = self.group(squad.side);
        let at = self.arrivals_at(place, span);
        if !squad.unit.is(UnitTraits::BUILDING) {
            return vec![Effect::Create { owner, unit: squad.unit, count: squad.count as u8, at }];
        }
        let mut effects = Vec::new();
        for &site in self.stage.sites(span, place, squad) {
            let label = format!("{} at {}, {}", self.plan.names.cast.name_of(squad.unit), site.x, site.y);
            let at = self.shared_square(AreaKey::BuildingSite(site), &label, site, 2, span);
            effects.push(Effect::Create { owner, unit: squad.unit, count: 1, at });
        }
        effects
    }

    pub(super) fn deed(&mut self, deed: Deed, who: &Who, place: Option<PlaceId>, span: Span) -> Result<Vec<Effect>> {
        let owners = match deed {
            Deed::Give(receiver) => self.givers(who, receiver)?,
            Deed::Heal | Deed::Invincible(_) | Deed::Teleport(_) | Deed::Walk(..) => {
                or_trained(self.owners(who, Leaning::Friendly), who)?
            }
            Deed::Order(..) | Deed::Kill | Deed::Remove => or_trained(self.owners(who, Leaning::Hostile), who)?,
        };
        // Where a scene spawns units, it means those, and they may stand beyond the place's own box.
        let is_spawn_site =
            |place| self.plan.steps().any(|step| matches!(step.value, Step::Spawn(_, at) if at == place));
        let at = match place {
            Some(place) if is_spawn_site(place) => self.arrivals_at(place, span),
            Some(place) => self.place(place),
            None => Area::Anywhere,
        };
        let count = who.count.map(|count| u8::try_from(count).unwrap_or(u8::MAX));
        let mut effects = Vec::new();
        for owner in owners {
            for unit in forms(who.unit) {
                let units = Selection { owner: self.group(owner), unit, count, at };
                effects.push(match deed {
                    Deed::Order(order, to) => Effect::Order(units, order, self.place(to)),
                    Deed::Walk(to, _) => Effect::Order(units, Order::MOVE, self.place(to)),
                    Deed::Teleport(to) => Effect::Teleport(units, self.arrivals_at(to, span)),
                    Deed::Give(side) => Effect::Give(units, self.group(side)),
                    Deed::Kill => Effect::Kill(units),
                    Deed::Remove => Effect::Remove(units),
                    Deed::Heal => Effect::Heal(units),
                    Deed::Invincible(is_on) => Effect::Invincible(units, is_on),
                });
                if matches!(deed, Deed::Heal)
                    && (unit.is_class() || unit.facts().is_some_and(|facts| facts.race == Race::PROTOSS))
                {
                    effects.push(Effect::Recharge(units));
                }
            }
        }
        Ok(effects)
    }
}

/// An effect, and after one that creates Carriers or Reavers, the filling of their hangars.
pub(super) fn armed(effect: Effect) -> Vec<Effect> {
    match effect {
        Effect::Create { owner, unit, at, .. } if let Some(hangar) = unit.hangar() => {
            vec![effect, Effect::FillHangar(Selection::all(owner, unit, at), hangar.capacity.into())]
        }
        _ => vec![effect],
    }
}
