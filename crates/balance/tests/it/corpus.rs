//! Real missions, which beginners win.

use std::path::PathBuf;

use star_edit_balance::{Mission, Setup, Skill};
use star_edit_chk::Scenario;
use star_edit_playtest::{Outcome, SearchOptions, Simulator};

#[test]
#[ignore = "needs STAR_EDIT_CORPUS"]
fn an_average_player_wins_the_first_missions_of_the_terran_campaign() {
    let folder =
        PathBuf::from(std::env::var_os("STAR_EDIT_CORPUS").expect("STAR_EDIT_CORPUS names the folder of real maps"));
    let outcomes = ["tutorial", "01", "02", "03", "04", "05"].map(|name| {
        let scenario = Scenario::parse(std::fs::read(folder.join(format!("chk/campaign-terran-{name}.chk"))).unwrap());
        let simulator = Simulator::new(&scenario);
        let mission = Mission::new(&simulator, &simulator.search(&SearchOptions::default()).unwrap()).unwrap();
        mission.play(Setup::new(Skill::Average)).outcome
    });
    assert_eq!(outcomes, [Outcome::Victory; 6]);
}
