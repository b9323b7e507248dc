//! The stage directions that make set pieces.

use star_edit_chk::UnitTraits;
use star_edit_triggers::Order;

use super::{Deed, Names, Owner, Squad, Step, Time, Who};
use crate::diagnostic::Fault;
use crate::plan::{PlaceId, Role, SideId};
use crate::source::{Span, Spanned};
use crate::syntax::{Arrival, Piece, Words};
use crate::wording::Phrase;

/// About as long as a real nuke takes to fall.
const NUKE_DELAY: Time = Time { ms: 10_000 };
const PAN_TIME: Time = Time { ms: 3000 };
const WALK_LIMIT: Time = Time { ms: 20_000 };

/// Units that are flown in.
#[derive(Clone, Debug)]
pub(crate) struct Airlift {
    /// At least one, and all of one side.
    pub squads: Vec<Squad>,
    pub from: Option<PlaceId>,
    pub to: PlaceId,
    /// What happens once the transports are there.
    pub landing: Vec<Spanned<Step>>,
}

impl Names {
    pub(super) fn piece(&mut self, piece: Piece<'_>, span: Span) -> Result<Step, Fault> {
        let time_or = |words: Option<Words<'_>>, default| words.map_or(Ok(default), |words| words.read(Time::parse));
        Ok(match piece {
            Piece::Doors { place, are_open } => Step::Doors(self.fixed_place(place, span)?, are_open),
            Piece::Traps { place, are_armed } => Step::Traps(self.fixed_place(place, span)?, are_armed),
            Piece::Reinforce(arrival) => self.reinforcement(arrival, span)?,
            Piece::Drop(arrival) => Step::Drop(self.airlift(arrival, span)?),
            Piece::Nuke { place, delay } => Step::Nuke(self.places.mention(&place, span), time_or(delay, NUKE_DELAY)?),
            Piece::Pan { from, to, time } => {
                let (from, to) = Fault::both(self.fixed_place(from, span), self.fixed_place(to, span))?;
                Step::Pan { from, to, time: time_or(time, PAN_TIME)? }
            }
            Piece::Walk { units, to, limit } => {
                let to = self.places.mention(&to, span);
                self.deed(time_or(limit, WALK_LIMIT).map(|limit| Deed::Walk(to, limit)), units, span)?
            }
            Piece::Music(file) => Step::Music(file.map(|file| span.holding(file.text))),
            Piece::Freeze(is_frozen) => Step::Freeze(is_frozen),
        })
    }

    /// A place that must be known when the map is built.
    fn fixed_place(&mut self, words: Words<'_>, span: Span) -> Result<PlaceId, Fault> {
        let place = self.places.mention(&words, span);
        words.read(|name| self.places[place].stays_put().map_err(|fault| fault.about(name)))?;
        Ok(place)
    }

    /// Units that come by themselves. They are the player's unless the words name a side.
    fn troops(&mut self, words: Words<'_>) -> Result<Vec<Squad>, Fault> {
        let squads = words.read(|units| self.creatable(units, Some(SideId::PLAYER)))?;
        if let Some(squad) = squads.iter().find(|squad| !squad.unit.is(UnitTraits::MEN)) {
            let fault = Fault::new(format!("{} cannot travel", self.cast.name_of(squad.unit)));
            return Err(fault.help("`spawn` it where it is to stand"));
        }
        if squads.iter().any(|squad| squad.side != squads[0].side) {
            return Err(Fault::new("these units are of several sides").help("write one step for each side"));
        }
        Ok(squads)
    }

    fn reinforcement(&mut self, arrival: Arrival<'_>, span: Span) -> Result<Step, Fault> {
        let to = self.places.mention(&arrival.to, span);
        let from = arrival.from.map_or(to, |from| self.places.mention(&from, span));
        let squads = self.troops(arrival.units)?;
        let mut steps = vec![Step::Spawn(squads.clone(), from)];
        if from != to {
            steps.push(march(&squads, from, to));
        }
        steps.extend(self.welcome(&squads, from));
        Ok(Step::Sequence { steps: steps.into_iter().map(|step| span.holding(step)).collect(), is_frozen: false })
    }

    fn airlift(&mut self, arrival: Arrival<'_>, span: Span) -> Result<Airlift, Fault> {
        let from = arrival.from.map(|from| self.fixed_place(from, span)).transpose();
        let places = Fault::both(from, self.fixed_place(arrival.to, span));
        let (squads, (from, to)) = Fault::both(self.troops(arrival.units), places)?;
        if let Some(flyer) = squads.iter().find(|squad| squad.unit.is(UnitTraits::FLYER)) {
            let fault = Fault::new(format!("no transport carries a {}", self.cast.name_of(flyer.unit)));
            return Err(fault.help("let flyers come by themselves, with `reinforce UNITS from PLACE to PLACE`"));
        }
        let mut steps = vec![Step::Spawn(squads.clone(), to)];
        if self.sides[squads[0].side].role == Role::Enemy {
            steps.push(march(&squads, to, self.places.mention("start", span)));
        }
        steps.extend(self.welcome(&squads, to));
        Ok(Airlift { squads, from, to, landing: steps.into_iter().map(|step| span.holding(step)).collect() })
    }

    /// Tells the player of friends who have come. Enemies come unannounced.
    fn welcome(&self, squads: &[Squad], place: PlaceId) -> Vec<Step> {
        if self.sides[squads[0].side].role == Role::Enemy {
            return Vec::new();
        }
        vec![Step::Notice(Phrase::Reinforcements), Step::Ping(place)]
    }
}

/// Sends on those who have just appeared.
fn march(squads: &[Squad], from: PlaceId, to: PlaceId) -> Step {
    let who =
        |squad: &Squad| Who { count: None, owner: Owner::Side(squad.side), unit: squad.unit, member: squad.member };
    Step::Do { deed: Deed::Order(Order::ATTACK, to), whos: squads.iter().map(who).collect(), at: Some(from) }
}
