//! From the winning move to the victory screen: the last scenes, the choice among the endings, and the debrief.

use star_edit_chk::UnitType;
use star_edit_triggers::Action;

use super::flags::FlagKey;
use super::routes::Event;
use super::script::Script;
use super::{Exit, Lowerer, Site};
use crate::logic::{Area, Check, Effect, Selection};
use crate::phrase::{Step, Test};
use crate::source::{Span, Spanned, Text};
use crate::wording::Phrase;

impl Lowerer<'_> {
    /// The effects of the winning move. Nothing can hurt the player afterwards.
    pub(super) fn win(&mut self, objective: &str, span: Span) -> Vec<Effect> {
        let everything = Selection::all(self.party(), UnitType::ANY_UNIT, Area::Anywhere);
        let news = self.show(Phrase::ObjectiveComplete, &[("text", objective)], span);
        vec![self.set(FlagKey::Won), news, Effect::Invincible(everything, true)]
    }

    /// The endings that win by themselves. They stand before the phases, and so come before the mission's own goal.
    pub(super) fn winning_endings(&mut self) {
        for (number, ending) in self.plan.endings.iter().enumerate().filter(|(_, ending)| !ending.follows_win()) {
            let label = format!("Ending {}", number + 1);
            let span = ending.test.span;
            let site = Site {
                is_mandatory: ending.listed.is_some() || !self.plan.has_own_goal,
                ..Site::new(&label, span, None)
            };
            let gate = [self.during(None), self.not_lost()].concat();
            let checks = self.checks(&ending.test, site, gate);
            let effects = [self.choose(Some(number)), self.win(&ending.text, span)].concat();
            self.program.rule(&format!("{label}: {}", ending.text), span, checks, effects);
        }
    }

    fn choose(&mut self, ending: Option<usize>) -> Vec<Effect> {
        vec![self.set(FlagKey::Chosen(ending)), self.set(FlagKey::Decided)]
    }

    /// With a debrief or several endings, every scene that is due plays first. Otherwise the victory waits only if the
    /// winning move itself has brought one about, since a scene with a long wait in it must not hold the victory up.
    fn victory_waits_for_last_scene(&self) -> bool {
        let is_cued = self.plan.scenes.iter().any(|scene| scene.when.value != Test::Start)
            || self.plan.goals.iter().any(|goal| !goal.reward.is_empty());
        is_cued && self.plan.debrief.is_empty() && self.plan.endings.is_empty()
    }

    /// What a rule that makes a scene due has to add.
    pub(super) fn note_scene_due(&mut self) -> Vec<Effect> {
        if self.victory_waits_for_last_scene() { vec![self.set(FlagKey::SceneDue)] } else { Vec::new() }
    }

    /// Stands below the scenes, so the lock is free here only if none is queued.
    pub(super) fn victories(&mut self) {
        let plan = self.plan;
        let Some(last) = plan.phases.last() else { return };
        let span = last.test.span;
        let text = self.words.joined(Phrase::ThenNext, plan.phases.iter().map(|phase| phase.text.clone()));
        if plan.endings.is_empty() {
            let checks = self.after_last_scene(span);
            self.victory(
                Victory { ending: None, text, span, next: None, debrief: &plan.debrief },
                FlagKey::Won,
                checks,
            );
            return;
        }
        self.choose_ending(span);
        let is_quiet = vec![self.is_clear(FlagKey::Playing)];
        for (number, ending) in plan.endings.iter().enumerate() {
            let victory = Victory {
                ending: Some(number),
                text: ending.text.clone(),
                span: ending.test.span,
                next: ending.next.as_ref(),
                debrief: if ending.debrief.is_empty() { &plan.debrief } else { &ending.debrief },
            };
            self.victory(victory, FlagKey::Chosen(Some(number)), is_quiet.clone());
        }
        if self.has_plain_victory() {
            let victory = Victory { ending: None, text, span, next: None, debrief: &plan.debrief };
            self.victory(victory, FlagKey::Chosen(None), is_quiet);
        }
    }

    /// Whether the mission's own goal can be met with no ending to take it, as far as the words alone show.
    fn has_plain_victory(&self) -> bool {
        let plan = self.plan;
        let is_taken = |test: &Test| plan.endings.iter().any(|ending| ending.test.value == *test);
        let is_covered = plan.phases.last().is_some_and(|last| match &last.test.value {
            Test::Any(ways) => ways.iter().all(is_taken),
            goal => is_taken(goal),
        });
        plan.has_own_goal && !is_covered && !is_taken(&Test::Won)
    }

    fn after_last_scene(&mut self, span: Span) -> Vec<Check> {
        if !self.victory_waits_for_last_scene() {
            return Vec::new();
        }
        for is_over in [FlagKey::Won, FlagKey::Playing] {
            let checks = [self.is_set(FlagKey::SceneDue), self.is_clear(is_over)];
            let forget = self.clear(FlagKey::SceneDue);
            self.program.rule("No scene holds up the victory", span, checks, [forget]).repeating().plumbing();
        }
        vec![self.is_clear(FlagKey::SceneDue)]
    }

    /// Once the mission's own goal is met and the scenes have played, the first ending that holds is taken.
    fn choose_ending(&mut self, span: Span) {
        if !self.plan.has_own_goal {
            return;
        }
        let gate = [self.is_set(FlagKey::Won), self.is_clear(FlagKey::Decided), self.is_clear(FlagKey::Playing)];
        for (number, ending) in self.plan.endings.iter().enumerate().filter(|(_, ending)| ending.follows_win()) {
            let label = format!("Ending {}", number + 1);
            let effects = self.choose(Some(number));
            for way in self.ways(&ending.test, Site::new(&label, ending.test.span, None)) {
                self.program.rule(&label, ending.test.span, [&gate, way.as_slice()].concat(), effects.clone());
            }
        }
        if self.has_plain_victory() {
            let effects = self.choose(None);
            self.program.rule("No other ending holds", span, gate, effects).is_choice = true;
        }
    }

    /// The next mission is named here and nowhere else, since the game would go on to it after a defeat too.
    fn victory(&mut self, victory: Victory<'_>, cue: FlagKey, without_debrief: Vec<Check>) {
        let Victory { ending, text, span, next, debrief } = victory;
        let plan = self.plan;
        let mut checks = vec![self.is_set(FlagKey::Started), self.is_set(cue.clone())];
        if debrief.is_empty() {
            checks.extend(without_debrief);
        } else {
            let label = ending.map_or("Debrief".to_owned(), |number| format!("Debrief of ending {}", number + 1));
            let mut script = Script::once(label, Event::Debrief(ending), self.flag(cue), debrief, None);
            script.on_end = vec![self.set(FlagKey::Debriefed)];
            script.occasion = plan.phases.iter().map(|phase| &phase.test.value).collect();
            script.occasion.extend(ending.map(|number| &plan.endings[number].test.value));
            self.script(&script);
            checks.push(self.is_set(FlagKey::Debriefed));
        }
        let mut effects = Vec::new();
        if let Some(onward) = (self.input.onward)(next) {
            // Neither a game of several humans nor, perhaps, Remastered goes on by itself.
            effects.push(self.show(Phrase::NextMission, &[("title", &onward.title), ("file", &onward.file)], span));
            effects.push(Effect::NextMap(self.program.verbatim(&onward.file, span)));
        }
        effects.push(Effect::Plain(Action::Victory));
        let trigger = self.program.rule("Victory", span, checks, effects).id;
        self.events.insert(Event::Victory(ending), trigger);
        let required = ending.is_some() || plan.endings.is_empty();
        self.exits.push(Exit { trigger, text, span, required });
    }
}

struct Victory<'p> {
    /// `None` is the mission's own.
    ending: Option<usize>,
    text: String,
    span: Span,
    next: Option<&'p Text>,
    debrief: &'p [Spanned<Step>],
}
