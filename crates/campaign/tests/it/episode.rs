//! The example campaigns.

use std::collections::BTreeSet;

use star_edit_campaign::{Archetype, Build, Options};
use star_edit_triggers::{Action, Trigger};

use crate::support::{assert_staged_soundly, example, maps_of, play};

/// Builds an example, which must have no warning and generated land, and replays each ending on the saved map.
fn build_example(folder: &str) -> Build {
    let (campaign, files) = example(folder);
    let build = campaign.build(&files, &Options::default()).unwrap();
    for (map, mission) in maps_of(&build).iter().zip(&build.missions) {
        assert!(mission.land.is_some(), "{}", mission.file);
        assert_staged_soundly(map, 0);
        for (number, record) in map.scenario().triggers().iter().enumerate() {
            let actions = Trigger::<Action>::meaning_of(record).actions;
            assert!(matches!(actions[0].kind, Action::Comment { .. }), "{} trigger {number}", mission.file);
            for action in actions {
                match action.kind {
                    Action::SetNextScenario { scenario } => {
                        let next = Some(map.scenario().text(scenario).into_owned());
                        assert!(mission.links.iter().any(|link| link.trigger == number && link.file == next));
                    }
                    Action::SetSwitch { switch, .. } => assert!(map.scenario().switch_name(switch).is_some()),
                    _ => {}
                }
            }
        }
        for ending in &mission.endings {
            let report = play(map, ending.script.clone().into());
            assert_eq!(report.outcome, ending.kind, "{}", mission.file);
            assert!(report.timeline.iter().any(|entry| entry.trigger == Some(ending.trigger)), "{}", mission.file);
            assert!(report.end_screen_frame.is_some());
        }
    }
    build
}

#[test]
fn the_episode_has_every_archetype_and_forks_into_two_last_missions() {
    let build = build_example("campaign");
    assert_eq!(build.diagnostics, []);
    let archetypes: BTreeSet<Archetype> = build.missions.iter().map(|mission| mission.archetypes[0]).collect();
    assert_eq!(archetypes, Archetype::all().collect());

    for (number, mission) in (1..).zip(&build.missions) {
        let next: BTreeSet<String> = mission.links.iter().filter_map(|link| link.file.clone()).collect();
        let expected = match number {
            ..9 => vec![number + 1],
            9 => vec![10, 11],
            _ => vec![],
        };
        assert_eq!(next, expected.iter().map(|next| format!("mission{next:02}.scx")).collect());
    }
}

#[test]
fn the_second_example_is_for_one_or_two() {
    let build = build_example("co-op");
    assert_eq!(build.missions.iter().map(|mission| mission.humans).collect::<Vec<_>>(), [2; 4]);
}
