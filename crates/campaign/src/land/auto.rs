//! What `map = "auto"` chooses for a mission.

use star_edit_chk::{Tileset, UnitTraits};
use star_edit_landscape::{Home, Layout};

use super::{Defaults, USUAL_SIDE};
use crate::Archetype;
use crate::phrase::Test;
use crate::plan::{Plan, SideId, Size};

/// The layouts for a war between bases.
pub(super) const OPEN_WAR: &[Layout] = &[Layout::Highlands, Layout::River];

/// The layouts that suit a mission, judged by its first phase.
pub(super) fn layouts_for(plan: &Plan, defaults: &Defaults) -> &'static [Layout] {
    let goal = plan.phases.first().map(|phase| &phase.test.value);
    match (plan.archetypes.first(), goal) {
        (_, Some(Test::Hold(..) | Test::Visit(_))) => &[Layout::Arena],
        (_, Some(Test::Timer(_) | Test::After(_))) => &[Layout::Fortress],
        (Some(Archetype::HeroOnly), _) if defaults.tileset.is_none() && fits_indoors(plan) => {
            &[Layout::Trail, Layout::Installation]
        }
        (Some(Archetype::Escort | Archetype::HeroOnly), _) => &[Layout::Trail],
        (Some(Archetype::Hunt | Archetype::Rescue), _) => &[Layout::Canyon, Layout::River],
        (Some(Archetype::Assassination), _) => &[Layout::Canyon, Layout::Highlands],
        _ if plan.has_town(SideId::PLAYER) => OPEN_WAR,
        (_, Some(Test::Reach(..))) => &[Layout::Trail],
        _ => &[Layout::Canyon],
    }
}

/// An installation has no room for towns, no ground on which a trigger could create a building, and no sky.
fn fits_indoors(plan: &Plan) -> bool {
    let placed = plan.groups.iter().flat_map(|group| &group.squads).copied();
    let is_outdoor = |unit: star_edit_chk::UnitType| unit.is(UnitTraits::FLYER) || unit.is(UnitTraits::BUILDING);
    plan.towns.iter().all(|town| town.size == Size::None)
        && !placed.chain(crate::stage::arrivals(plan)).any(|squad| is_outdoor(squad.unit))
}

/// One of some layouts, by the seed. The Installation tileset has only its own.
pub(super) fn choose(layouts: &[Layout], defaults: &Defaults) -> Layout {
    if defaults.tileset == Some(Tileset::INSTALLATION) {
        return Layout::Installation;
    }
    // Seed 1 takes the first.
    layouts[defaults.seed.wrapping_sub(1) as usize % layouts.len()]
}

/// A size with room for the mission's towns, if the usual one is too small.
pub(super) fn size_for(plan: &Plan, homes: &[Home]) -> Option<(u16, u16)> {
    const ROOMY_SIDE: u16 = USUAL_SIDE + 32;
    let towns = plan.towns.iter().filter(|town| town.size > Size::None);
    let is_crowded = homes.len() > 3 || towns.clone().count() > 3 || towns.clone().any(|town| town.size == Size::Large);
    // Beyond this, the layout itself says what size it needs.
    if is_crowded && homes.len() <= 5 { Some((ROOMY_SIDE, ROOMY_SIDE)) } else { None }
}
