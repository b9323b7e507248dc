//! The warnings of every build about fights, and ratings.

use std::sync::Mutex;

use star_edit_campaign::{Build, BuildError, Campaign, Options, Rating, Ratings, Severity};

use crate::support::*;

/// A squad that must keep Vega alive for two minutes.
fn last_stand(wave: &str) -> String {
    format!(
        "title = 'T'\nmap = 'blank 64x64'\ncast.Vega = 'marine'\nhero = 'Vega'\narmy = '6 marine'\nwin = 'after 2m'\n\
         wave = [{{ units = '{wave}', at = '5s' }}]"
    )
}

fn rated(text: &str) -> Build {
    build_with(text, &Folder::new(), Options::default().balance(true))
}

/// The rule and the line of each warning.
fn rules(text: &str) -> Vec<(String, usize)> {
    let build = build_with(text, &Folder::new(), Options::default());
    assert!(build.files().is_some() && build.missions[0].balance.is_none(), "{}", complaints(&build));
    let warnings = build.all_diagnostics().filter(|it| it.severity == Severity::Warning);
    warnings.map(|it| (it.rule.clone().unwrap_or_default(), it.position.line)).collect()
}

#[test]
fn every_build_warns_of_the_plain_cases_at_their_line() {
    let siege = mission("archetype = 'survive'\ntime = '10m'\nwave = [{ units = '60 ultralisk', at = '5s' }]");
    assert_eq!(rules(&siege), [("hopeless-wave".to_owned(), 5)]);
    assert_eq!(rules(&last_stand("2 zergling")), [("wins-itself".to_owned(), 1)]);

    let walk = |enemy: &str| {
        rules(&mission(&format!("archetype = 'escort'\narmy = '4 firebat'\nunits = '1 {enemy} at halfway'")))
    };
    assert_eq!(walk("mutalisk"), [("no-answer-to-air".to_owned(), 5)]);
    assert_eq!(walk("lurker"), [("no-answer-to-cloak".to_owned(), 5)]);
    assert_eq!(walk("hydralisk"), []);
}

#[test]
fn a_loss_is_told_in_the_authors_words_and_the_report_plots_it() {
    let build = rated(&last_stand("40 hydralisk"));
    let balance = build.missions[0].balance.as_ref().unwrap();
    assert_eq!(balance.rating, Rating::Hopeless);
    let advice = balance.advice.join(" ");
    for words in ["near start, to the Hydralisk of wave 1 (c.toml:7) that comes at 0:0", "Vega", "of these waves"] {
        assert!(advice.contains(words), "{words}: {advice}");
    }
    assert!(complaints(&build).contains("no model player wins"));
    let report = build.report();
    assert_eq!(report.matches("<polyline").count(), 3, "the curve and two armies");
    assert!(report.contains("1 Vega") && report.contains("not been compared with people"));
}

#[test]
fn a_falling_curve_gets_notes() {
    let missions = [24, 8, 2].map(|count| format!("[[mission]]\n{}", last_stand(&format!("{count} hydralisk"))));
    let build = rated(&missions.join("\n"));
    let notes: Vec<&str> = build.diagnostics.iter().map(|it| it.message.as_str()).collect();
    for start in ["the opening is harder", "the second half is no harder", "an earlier mission is harder"] {
        assert!(notes.iter().any(|note| note.starts_with(start)), "{start}: {notes:?}");
    }
}

#[test]
fn a_build_that_is_out_of_time_gives_the_ratings_that_it_remembers() {
    let ratings = Ratings::default();
    let reports = Mutex::new(Vec::new());
    let listener = |done: usize, _: &str| reports.lock().unwrap().push(done);
    let rating = |wave: &str, hurried: &(dyn Fn() -> bool + Sync)| {
        let options =
            Options::default().balance(true).remember(&ratings).stop_rating_when(hurried).on_progress(&listener);
        build_with(&last_stand(wave), &Folder::new(), options).missions[0].balance.as_ref().unwrap().rating
    };
    assert_eq!(rating("2 zergling", &|| true), Rating::Unrated);
    assert_eq!(rating("2 zergling", &|| false), Rating::Trivial);
    assert_eq!(rating("2 zergling", &|| true), Rating::Trivial);
    assert_eq!(rating("3 zergling", &|| true), Rating::Unrated);
    assert_eq!(reports.lock().unwrap()[..2], [1, 2]);
}

#[test]
fn a_build_can_be_cancelled_while_it_rates() {
    let is_compiled = Mutex::new(false);
    let listener = |_: usize, _: &str| *is_compiled.lock().unwrap() = true;
    let asked = Mutex::new(0);
    let cancelled = || {
        let mut asked = asked.lock().unwrap();
        *asked += u32::from(*is_compiled.lock().unwrap());
        *asked > 5
    };
    let options = Options::default().balance(true).on_progress(&listener).cancel_when(&cancelled);
    let campaign = Campaign::parse("c.toml", &last_stand("8 hydralisk"), &Folder::new()).unwrap();
    assert_eq!(campaign.build(&Folder::new(), &options).unwrap_err(), BuildError::Cancelled);
}

#[test]
fn waves_go_on_to_the_last_building_of_every_base() {
    for humans in [1, 2] {
        let text = format!(
            "title = 'T'\nmap = 'blank 96x96'\nhumans = {humans}\narchetype = 'survive'\ntime = '8m'\n\
             units = '1 player supply depot at 15 tiles west of start'\n\
             wave = {{ units = '16 zergling', at = '20s', every = '60s', per_human = '8 zergling' }}"
        );
        assert!(rules(&text).iter().all(|(rule, _)| rule != "wins-itself"), "{humans}");
    }
}
