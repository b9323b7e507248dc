//! What a run had to take for granted. Only what bears on this map and this script is listed.

use crate::events::Event;
use crate::play::Run;
use crate::program::{Ai, Effect, Flip, Rule};
use crate::world::melee_starters;
use crate::{Game, Options, Roster, Simulator, words};

impl Simulator<'_> {
    fn triggers_that(&self, test: impl Fn(&Rule) -> bool) -> Vec<usize> {
        self.program.rules.iter().enumerate().filter(|(_, rule)| test(rule)).map(|(trigger, _)| trigger).collect()
    }

    /// What holds for every game on this map.
    pub(crate) fn standing_assumptions(&self) -> Vec<String> {
        let mut notes =
            vec!["There is no combat, AI or walking: units change only by triggers and by the script.".to_owned()];
        let (eud, unknown) = (self.triggers_that(Rule::uses_memory), self.triggers_that(|rule| rule.has_unknown_ids));
        if !eud.is_empty() {
            notes.push(format!(
                "EUD: the game's memory is read or written by {}. That is not simulated: such a condition does not let its \
                 trigger run and such an action does nothing, so the real game may go quite differently.",
                words::triggers(&eud)
            ));
        }
        if !unknown.is_empty() {
            notes.push(format!(
                "Unknown conditions count as false and unknown actions are skipped, as in Remastered; older versions crash \
                 on them ({}).",
                words::triggers(&unknown)
            ));
        }
        notes
    }
}

fn ran(game: &Game<'_>, test: impl Fn(Effect) -> bool) -> Option<String> {
    let lines = game.journal().into_iter().flat_map(|journal| &journal.lines);
    let lines = lines.filter(|line| line.failure.is_none() && test(game.rule(line.copy).steps[line.step].effect));
    let mut triggers: Vec<usize> = lines.map(|line| game.copies()[line.copy].trigger as usize).collect();
    triggers.sort_unstable();
    triggers.dedup();
    (!triggers.is_empty()).then(|| words::triggers(&triggers))
}

pub(crate) fn of_run(run: &Run<'_>, asked: &Options) -> Vec<String> {
    let (game, scenario, options) = (&run.game, run.game.simulator().scenario, &run.options);
    let mut notes = game.simulator().standing_assumptions();
    let is_abstract = !options.combat;
    if options.combat {
        notes[0] =
            "Units walk and fight by a model that is measured against OpenBW, a reconstruction of the game. Nobody \
                    casts spells, and another seed may go another way."
                .to_owned();
    }
    let humans = options.humans.iter().copied().collect();
    let empty = Roster::human_slots(scenario) - humans;
    if !empty.is_empty() {
        let (present, empty) = (words::list(&options.humans), words::list(empty.iter()));
        notes.push(format!("The humans are {present}. Left empty, with no units and no triggers: {empty}."));
    }
    if asked.or(&run.script.setup) != run.script.setup.or(asked) {
        notes.push("The script's setup step overrode the humans, speed or seed of the call.".to_owned());
    }
    let melee = melee_starters(scenario, &Roster::new(scenario, humans));
    if !melee.is_empty() {
        let who = words::list(melee.iter());
        notes.push(format!(
            "User Select is taken as Terran: a Command Center and four SCVs replace the placed units of {who}."
        ));
    }
    let mut if_ran = |test: &dyn Fn(Effect) -> bool, note: &str| {
        notes.extend(ran(game, test).map(|triggers| format!("{note} ({triggers}).")));
    };
    let seed =
        format!("Randomized switches follow seed {}; another seed may go another way", options.seed.unwrap_or(0));
    if_ran(&|effect| matches!(effect, Effect::Switch(_, Flip::Random)), &seed);
    if_ran(
        &|effect| is_abstract && matches!(effect, Effect::Ai(Ai::Other(_), _)),
        "AI scripts build nothing and attack nobody, although in the game a town also replaces placed units that die",
    );
    if_ran(
        &|effect| is_abstract && matches!(effect, Effect::Order(..) | Effect::Ai(Ai::EnterBunker, _)),
        "Ordered units stay where they are until the script moves them, but take up no room",
    );
    if_ran(
        &|effect| is_abstract && matches!(effect, Effect::Ai(Ai::EnterTransport, _)),
        "Units that are told to enter a transport are aboard at once, eight to each",
    );
    if !game.is_multiplayer() {
        if_ran(
            &|effect| effect == Effect::CenterView,
            "Center View holds its trigger for two frames; in the game it holds until the scroll arrives",
        );
        if_ran(
            &|effect| matches!(effect, Effect::Transmission(_)),
            "A Transmission lasts as long as a Wait of its duration",
        );
    }
    let mut if_happened = |test: &dyn Fn(Event, bool) -> bool, note: &str| {
        let done = run.happenings.iter().filter(|happening| happening.result.is_ok());
        notes.extend(done.into_iter().any(|done| test(done.timed.event, done.timed.force)).then(|| note.to_owned()));
    };
    if_happened(
        &|event, _| is_abstract && matches!(event, Event::Move { .. }),
        "A moved unit passes through no other location on its way, and only terrain and closed doors stop it: not buildings or enemies.",
    );
    if_happened(
        &|event, _| matches!(event, Event::Build { .. }),
        "A new building needs no creep, and no Pylon beside it.",
    );
    if_happened(&|_, force| force, "Forced events were not checked against what play could bring about.");
    notes
}
