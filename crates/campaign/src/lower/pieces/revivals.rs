//! Characters who come back after dying.
//!
//! A death is noted before the defeats are looked at, and those wait for as long as the character is on the way back.

use star_edit_chk::Player;
use star_edit_triggers::clock::CYCLE_MS;
use star_edit_triggers::{Comparison, Modifier};

use crate::logic::{Check, CounterKind, Effect, Quantity};
use crate::lower::Lowerer;
use crate::lower::conditions::Clock;
use crate::lower::flags::FlagKey;
use crate::lower::owners::is_one;
use crate::lower::steps::armed;
use crate::phrase::{Leaning, Owner, Test, Who};
use crate::plan::SideId;
use crate::wording::Phrase;

impl Lowerer<'_> {
    pub(in crate::lower) fn falls(&mut self) {
        for (index, revival) in self.plan.revivals.iter().enumerate() {
            let span = revival.span;
            let label = self.label(&FlagKey::Fallen(index));
            let is_dead = self.none_left(&revival.who, Leaning::Friendly, span);
            let Some(is_dead) = self.notes.keep(is_dead, span) else { continue };
            let gate = self.period(&revival.period, &label);
            let returns = self.program.counter(CounterKind::Piece, format!("{label}: times"), span);
            let name = self.words.unit(revival.who.unit, false);
            for earlier in 0..revival.times {
                let is_next = Check::Compare(Quantity::Counter(returns), Comparison::EXACTLY, earlier);
                let checks = [gate.as_slice(), &[is_next, self.is_clear(FlagKey::Fallen(index))], &is_dead].concat();
                let lives = (revival.times - earlier).to_string();
                let values = [("unit", name.as_str()), ("time", &self.words.time(revival.delay)), ("lives", &lives)];
                let effects = [
                    self.set(FlagKey::Fallen(index)),
                    Effect::Change(returns, Modifier::ADD, 1),
                    self.show(Phrase::HeroFalls, &values, span),
                ];
                self.program.rule(&label, span, checks, effects).is_choice = true;
            }
        }
    }

    /// The character is created in every cycle until it is there, since a crowd can leave no room for it.
    pub(super) fn returns_to_life(&mut self) {
        for (index, revival) in self.plan.revivals.iter().enumerate() {
            let span = revival.span;
            let unit = revival.who.unit;
            let label = format!("{} returns", self.plan.names.cast.name_of(unit));
            let has_fallen = self.is_set(FlagKey::Fallen(index));
            let timer = self.stopwatch(&label, span, &[has_fallen]);
            let at = self.arrivals_at(revival.at, span);

            let news = self.show(Phrase::HeroReturns, &[("unit", &self.words.unit(unit, false))], span);
            let effects = [self.clear(FlagKey::Fallen(index)), Effect::Reset(timer), news, Effect::Ping(at)];
            let is_back = Quantity::Units(self.party(), unit).at_least(1);
            self.program.rule(&label, span, [has_fallen, is_back], effects).repeating().is_choice = true;

            let mut is_missing = vec![has_fallen, Quantity::Units(self.party(), unit).at_most(0)];
            is_missing.extend(self.unfrozen());
            let create = |human: Player| armed(Effect::Create { owner: human.into(), unit, count: 1, at });
            let mut delay = revival.delay;
            // One who was dealt to a human comes back to that human, whose rules run only while the human is there.
            if let Some(&(human, _)) = self.stage.dealt.iter().find(|&&(_, dealt)| dealt == unit) {
                let checks = [is_missing.as_slice(), &[Clock::Timer(timer).has_reached(delay)]].concat();
                self.program.rule(&label, span, checks, create(human)).repeating().plumbing().run_by(human);
                delay.ms += 3 * CYCLE_MS;
            }
            let leaders = if self.has_several_humans() { self.leaders() } else { vec![(Player::PLAYER_1, Vec::new())] };
            for (human, leads) in leaders {
                let checks = [is_missing.as_slice(), &leads, &[Clock::Timer(timer).has_reached(delay)]].concat();
                self.program.rule(&label, span, checks, create(human)).repeating().plumbing();
            }
        }
    }

    /// The revivals of characters whose death can make this simple test true.
    pub(in crate::lower) fn revivals_against(&self, leaf: &Test) -> Vec<usize> {
        let whos = match leaf {
            Test::Gone(whos, _) | Test::Perished(whos) => whos.as_slice(),
            Test::Fewer(who) => std::slice::from_ref(who),
            _ => &[],
        };
        let is_players =
            |who: &&Who| who.member.is_some() || matches!(who.owner, Owner::Unsaid | Owner::Side(SideId::PLAYER));
        let revivals = &self.plan.revivals;
        let concerns =
            |&index: &usize| whos.iter().filter(is_players).any(|who| is_one(who.unit, revivals[index].who.unit));
        (0..revivals.len()).filter(concerns).collect()
    }
}
