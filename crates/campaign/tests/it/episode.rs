use star_edit_campaign::{Archetype, Options};
use star_edit_triggers::{Action, Trigger};

use crate::support::{episode, maps_of, play};

#[test]
fn the_episode_has_every_archetype_no_finding_and_only_victories_lead_on() {
    let (campaign, files) = episode();
    let build = campaign.build(&files, &Options::default()).unwrap();
    let maps = maps_of(&build);
    assert_eq!(build.diagnostics, []);

    let mut archetypes: Vec<_> = build.missions.iter().map(|mission| mission.archetypes[0]).collect();
    archetypes.sort();
    assert_eq!(archetypes, Archetype::all().collect::<Vec<_>>());

    for (index, (map, mission)) in maps.iter().zip(&build.missions).enumerate() {
        let mut links = Vec::new();
        for (number, record) in map.scenario().triggers().iter().enumerate() {
            let actions = Trigger::<Action>::meaning_of(record).actions;
            assert!(matches!(actions[0].kind, Action::Comment { .. }), "{} trigger {number}", mission.file);
            for action in actions {
                match action.kind {
                    Action::SetNextScenario { scenario } => {
                        links.push((number, map.scenario().text(scenario).into_owned()))
                    }
                    Action::SetSwitch { switch, .. } => assert!(map.scenario().switch_name(switch).is_some()),
                    _ => {}
                }
            }
        }
        let next = build.missions.get(index + 1).map(|next| (mission.endings[0].trigger, next.file.clone()));
        assert_eq!(links, Vec::from_iter(next));

        // The scripts must hold for the saved file too, not only for the map that was searched.
        for ending in &mission.endings {
            let report = play(map, ending.script.clone().into());
            assert_eq!(report.outcome, ending.kind, "{}", mission.file);
            assert!(report.timeline.iter().any(|entry| entry.trigger == Some(ending.trigger)), "{}", mission.file);
            assert!(report.end_screen_frame.is_some());
        }
    }
}
