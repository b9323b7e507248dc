//! When scenes play. A player has one wait timer, so a scene holds a lock while it plays, and the others queue behind it.

use star_edit_triggers::{Comparison, Modifier};

use super::flags::{CounterKey, FlagKey};
use super::routes::Event;
use super::script::Script;
use super::ways::{Ways, always};
use super::{Lowerer, Site};
use crate::logic::{Check, Counter, CounterKind, Effect, Flag, FlagKind, Quantity};
use crate::phrase::{Deed, Leaning, Owner, Speech, Step, Test, Who};
use crate::plan::{Scene, Scope};
use crate::source::{Span, Spanned};

impl<'p> Script<'p> {
    /// A script that plays once, when a flag is set.
    pub(super) fn once(label: String, event: Event, flag: Flag, steps: &'p [Spanned<Step>], scope: Scope) -> Self {
        Self {
            label,
            span: steps.first().map_or_else(Span::default, |first| first.span),
            scope,
            steps,
            due: vec![Check::IsSet(flag)],
            on_start: Vec::new(),
            on_end: Vec::new(),
            freeze: false,
            repeats: false,
            takes_turn: true,
            occasion: Vec::new(),
            event,
        }
    }
}

impl<'a> Lowerer<'a> {
    /// Adds the rules that notice when each scene is due. It may have to queue, and its condition may pass meanwhile.
    pub(super) fn scene_cues(&mut self) -> Vec<Script<'a>> {
        let plan = self.plan;
        let mut scripts = Vec::new();
        for (number, scene) in plan.scenes.iter().enumerate().filter(|(_, scene)| !scene.steps.is_empty()) {
            scripts.push(self.scene_cue(number, scene));
        }
        for (number, goal) in plan.goals.iter().enumerate().filter(|(_, goal)| !goal.reward.is_empty()) {
            let label = format!("Reward of goal {}", number + 1);
            let is_met = self.flag(FlagKey::GoalMet(number));
            let script = Script::once(label, Event::Reward(number), is_met, &goal.reward, goal.objective.scope);
            scripts.push(Script { occasion: vec![&goal.objective.test], ..script });
        }
        for (number, wave) in plan.waves.iter().enumerate().filter(|(_, wave)| !wave.announce.is_empty()) {
            let label = format!("Warning of wave {}", number + 1);
            let has_come = self.flag(FlagKey::WaveCame(number));
            let script = Script::once(label, Event::Announcement(number), has_come, &wave.announce, wave.scope);
            scripts.push(Script { occasion: wave.when.iter().map(|when| &when.value).collect(), ..script });
        }
        scripts
    }

    fn scene_cue(&mut self, number: usize, scene: &'a Scene) -> Script<'a> {
        let label = match (scene.is_intro, scene.scope) {
            (true, None) => "Intro".to_owned(),
            (true, Some(phase)) => format!("Intro of phase {}", phase + 1),
            (false, _) => format!("Scene {}", number + 1),
        };
        let span = scene.when.span;
        let site = Site::new(&label, span, scene.scope);
        let repeats = scene.repeats && scene.when.value != Test::Start;
        let flag = match (&scene.when.value, scene.scope) {
            _ if repeats => self.program.flag(FlagKind::Generated, format!("{label}'s condition holds"), span),
            (Test::Start, scope) => self.flag(self.begun(scope.unwrap_or(0))),
            (&Test::Phase(phase), None) if phase < self.plan.phases.len() => self.flag(self.begun(phase)),
            _ => {
                let ways = self.ways(&scene.when, site);
                let during = self.during(scene.scope);
                let note = self.note_scene_due();
                self.latch(&format!("{label} cued"), span, ways, &during, &note)
            }
        };
        let once = Script::once(label.clone(), Event::Scene(number), flag, &scene.steps, scene.scope);
        let takes_turn = !scene.is_prompt || Step::flattened(&scene.steps).iter().any(|step| step.may_wait());
        let mut script =
            Script { span, freeze: scene.freeze, repeats, takes_turn, occasion: vec![&scene.when], ..once };
        if repeats {
            self.repeat(&mut script, &scene.when, flag, site);
        }
        script
    }

    /// Makes a scene due once for each time that its condition comes true. `holds` remembers that it is true.
    fn repeat(&mut self, script: &mut Script<'_>, when: &Test, holds: Flag, site: Site<'_>) {
        let Site { label, span, .. } = site;
        let queue = match *when {
            Test::Bought(shop) => self.counter(CounterKey::Purchases(shop)),
            _ => self.count_occasions(when, holds, site),
        };
        script.due = vec![Quantity::Counter(queue).at_least(1)];
        script.on_start = vec![Effect::Change(queue, Modifier::SUBTRACT, 1)];
        // It gives the lock back while it waits, and must not begin again meanwhile.
        if Step::flattened(script.steps).iter().any(|step| matches!(step.value, Step::WaitUntil(_) | Step::Drop(_))) {
            let under_way = self.program.flag(FlagKind::Generated, format!("{label} under way"), span);
            script.due.push(Check::IsClear(under_way));
            script.on_start.push(Effect::Set(under_way));
            script.on_end.push(Effect::Clear(under_way));
        }
    }

    /// A new counter that goes up each time that a condition comes true.
    fn count_occasions(&mut self, when: &Test, holds: Flag, site: Site<'_>) -> Counter {
        let Site { label, span, .. } = site;
        let queue = self.program.counter(CounterKind::Queue, format!("{label}: times due"), span);
        let ways = self.ways(when, site);
        let mut lapses = self.opposite(&ways, site);
        // Once it is too late for good, nothing need be made ready again, and the search would wait for that in vain.
        lapses.retain(|lapse| !lapse.iter().any(|&check| is_too_late_for(check, &ways)));
        for way in lapses {
            let checks = [vec![Check::IsSet(holds)], way].concat();
            let rule = self.program.rule(&format!("{label} can come again"), span, checks, [Effect::Clear(holds)]);
            rule.repeating().is_choice = true;
        }
        let effects =
            [vec![Effect::Set(holds), Effect::Change(queue, Modifier::ADD, 1)], self.note_scene_due()].concat();
        let is_choice = ways.len() > 1;
        for way in ways {
            let checks = [self.during(site.scope), vec![Check::IsClear(holds)], way].concat();
            self.program.rule(&format!("{label} cued"), span, checks, effects.clone()).repeating().is_choice =
                is_choice;
        }
        queue
    }

    /// The speaker of a line, if it is a character who may be dead by then without the scene knowing.
    pub(super) fn mortal_speaker(&self, speech: &Speech, script: &Script<'_>) -> Option<Who> {
        let member = speech.member?;
        let unit = self.plan.names.cast.members[member].body?;
        let is_among = |whos: &[Who]| whos.iter().any(|who| who.member == Some(member));
        let dies_in = |test: &Test| matches!(test, Test::Gone(whos, _) | Test::Perished(whos) if is_among(whos));
        let is_vital = self.plan.defeats.iter().any(|defeat| defeat.scope.is_none() && dies_in(&defeat.test));
        let has_last_words = script.occasion.iter().flat_map(|test| test.leaves()).any(dies_in);
        // One whom a scene takes off the map may well go on talking from elsewhere.
        let is_written_out = self.plan.steps().any(
            |step| matches!(&step.value, Step::Do { deed: Deed::Kill | Deed::Remove, whos, .. } if is_among(whos)),
        );
        let opens_mission = script.occasion == [&Test::Start] && script.scope.unwrap_or(0) == 0;
        let who = Who { count: None, owner: Owner::Unsaid, unit, member: Some(member) };
        let comes_back = self.plan.revivals.iter().any(|revival| revival.who.unit == unit);
        // A boss speaks on in its later forms.
        let is_exempt =
            (is_vital && !comes_back) || self.plan.is_boss(unit) || has_last_words || is_written_out || opens_mission;
        (!is_exempt && !self.holders(&who).is_empty()).then_some(who)
    }

    pub(super) fn is_alive(&mut self, who: &Who, site: Site<'_>) -> Ways {
        match self.none_left(who, Leaning::Friendly, site.span) {
            Ok(is_dead) => self.opposite(&vec![is_dead], site),
            Err(_) => always(),
        }
    }
}

/// Whether a check says that a clock has passed the time before which all these ways must hold.
fn is_too_late_for(check: Check, ways: &Ways) -> bool {
    let Check::Compare(clock @ (Quantity::Elapsed | Quantity::Ticks(_)), Comparison::AT_LEAST, now) = check else {
        return false;
    };
    let has_run_out =
        |limit: &Check| matches!(*limit, Check::Compare(own, Comparison::AT_MOST, last) if own == clock && last < now);
    ways.iter().all(|way| way.iter().any(has_run_out))
}
