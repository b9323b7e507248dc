//! Games with combat and automatic players, for the playtest and the preview.

use std::ops::ControlFlow;

use star_edit_balance::{MAX_RUN_WORK, Mission, Setup, Skill};
use star_edit_playtest::{FRAMES_PER_SECOND, Options, Progress, SearchOptions, Simulator};
use star_edit_terrain::Terrain;

use crate::prelude::*;

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum SkillName {
    #[default]
    Idle,
    Novice,
    Average,
    Expert,
}

impl From<SkillName> for Skill {
    fn from(name: SkillName) -> Skill {
        Skill::ALL[name as usize]
    }
}

/// The mission as players of this skill know it. Those who do anything take their plan from a search.
pub(super) fn mission<'s>(
    call: &Call,
    simulator: &'s Simulator<'s>,
    skill: Skill,
    options: &Options,
) -> Result<Mission<'s>> {
    if skill == Skill::Idle {
        return Ok(Mission::with_options(simulator, None, options)?);
    }
    let mut game = options.clone().with_combat(false);
    game.until_seconds = None;
    let watch = |_: Progress| if call.is_cancelled() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let search = simulator.search_watched(&SearchOptions::default().with_game(game), watch)?;
    Ok(Mission::with_options(simulator, Some(&search), options)?)
}

/// What a caller should know about the players of a game.
pub(super) fn assumptions(mission: &Mission<'_>, setup: Setup) -> Vec<String> {
    let towns = match setup.towns {
        true => {
            "Computer towns are played by a model with an income and attacks by script level, not by the game's AI."
        }
        false => "Computer towns build nothing and attack nobody.",
    };
    let mut notes = vec![towns.to_owned()];
    if setup.skill != Skill::Idle {
        notes.push(format!(
            "The humans are played by the {} model player, which has not been compared with people.",
            setup.skill
        ));
        if !mission.has_plan() {
            notes
                .push("The search found no way to victory, so that player only tries to destroy the enemy.".to_owned());
        }
    }
    notes
}

/// The map as it stands after some game seconds of play, and a sentence about that moment.
pub(super) fn moment(call: &Call, map: &OpenMap, seconds: u32, setup: Setup) -> Result<(Terrain, String)> {
    let simulator = Simulator::with_terrain(map.scenario(), map.terrain());
    let mission = mission(call, &simulator, setup.skill, &Options::default().with_seed(setup.seed))?;
    let frame = seconds.saturating_mul(FRAMES_PER_SECOND);
    let game = mission.game_at(setup, frame, |game| {
        call.progress(game.frame().into(), Some(frame.into()), "playing");
        let is_spent = game.is_out_of_work() || game.battle().is_some_and(|battle| battle.work() > MAX_RUN_WORK);
        !(is_spent || call.is_cancelled() || call.context().is_out_of_time())
    });
    call.check_cancelled()?;
    let reached = game.frame() / FRAMES_PER_SECOND;
    let why = match game.end_screen_frame() {
        Some(_) => ", when the game ends",
        None if game.frame() < frame => ", which is as far as the limits of time and work allow",
        None => "",
    };
    let sentence =
        format!("Units are shown at {reached} game seconds{why}, with combat and the {} player.", setup.skill);
    Ok((game.terrain_now(), sentence))
}
