//! The land of one mission, made to suit its sides.

use star_edit_chk::dialect::same_name;
use star_edit_chk::{Player, Point};
use star_edit_landscape::{Home, Role as HomeRole};
use star_edit_map::{Map, Target};
use star_edit_terrain::Terrain;

use super::{Defaults, Recipe, Shape, Summary, auto, finish, lay_out, table};
use crate::compile::{Compiled, Job};
use crate::diagnostic::{Fault, Problem, Severity};
use crate::format;
use crate::phrase::same;
use crate::plan::{Plan, Role, SideId, Size};

/// What a `map` stands for. Land is generated for each mission anew, since it depends on the mission's sides.
pub(crate) enum MapChoice {
    Ready(Box<Map>),
    Generated(Recipe),
}

impl Job<'_> {
    /// The map that the mission is built on: that of `choice`, or else the land that the mission describes. Generated land
    /// is recorded in the plan.
    pub(crate) fn land(
        &self,
        choice: Option<&MapChoice>,
        plan: &mut Plan,
        target: Target,
    ) -> Result<Map, Vec<Problem>> {
        let keys = &self.mission.keys;
        let defaults = Defaults { seed: self.seed(), target, ..Defaults::default() };
        let (map, summary) = match choice {
            Some(MapChoice::Ready(map)) => return Ok(Map::clone(map)),
            Some(MapChoice::Generated(recipe)) => {
                laid_out(recipe, plan, &defaults).map_err(|fault| vec![fault.at(self.map_span())])?
            }
            None => {
                let land = keys.land.clone().unwrap_or_default();
                if keys.written_keys.contains(&"map") {
                    let fault = Fault::new("this mission has both `map` and `land`");
                    return Err(vec![fault.help("keep one: `land` describes the whole map").at(land.span)]);
                }
                described(&land, plan, &defaults)?
            }
        };
        plan.names.places.land = Some(summary);
        Ok(map)
    }

    /// Notes on a finished mission whose land was not generated: that it is one open plain, or that its seed did nothing.
    pub(crate) fn notes_on_land(&self, terrain: &Terrain, compiled: &Compiled) -> Vec<Problem> {
        /// The game closes the bottom row, which is a thirtieth of the smallest map.
        const OPEN_SHARE: f64 = 0.95;
        const AUTO: &str = "map = \"auto\" makes land with cliffs, water and ramps that suits the mission";
        let mut notes = Vec::new();
        if compiled.plan.names.places.land.is_some() {
            return notes;
        }
        let survey = terrain.survey(terrain.bounds());
        if survey.levels.len() <= 1 && survey.walkable >= OPEN_SHARE {
            let fault = Fault::new("this mission is played on flat, empty ground").help(AUTO);
            notes.push(fault.at(self.map_span()).found_by(Severity::Note, "flat-ground"));
        }
        if let Some(seed) = &self.mission.keys.shared.seed {
            let fault =
                Fault::new("`seed` changes nothing here, since this mission's land is not generated").help(AUTO);
            notes.push(fault.at(seed.span).found_by(Severity::Note, "unused-seed"));
        }
        notes
    }

    /// The mission's own seed, or else the campaign's plus the mission's place in the list. Variants share their land.
    fn seed(&self) -> u32 {
        if let Some(seed) = &self.mission.keys.shared.seed {
            return seed.value;
        }
        let missions = &self.campaign.missions;
        let mut index = missions.iter().position(|mission| mission.file == self.mission.file).unwrap_or(0);
        // A chain of variants has no loop, or the campaign would not have been read.
        while let Some(like) = &missions[index].keys.like
            && let Some(original) = missions.iter().position(|it| it.keys.id.as_ref().is_some_and(|id| same(id, like)))
        {
            index = original;
        }
        let first = self.setting.shared.seed.as_ref().map_or(Defaults::default().seed, |seed| seed.value);
        first.wrapping_add(index as u32)
    }
}

impl format::Mission {
    /// The mission's `land`. A variant that names a `map` leaves its original's behind.
    pub(crate) fn own_land(&self) -> Option<&format::Land> {
        let is_replaced = self.written_keys.contains(&"map") && !self.written_keys.contains(&"land");
        self.land.as_ref().filter(|_| !is_replaced)
    }
}

fn laid_out(recipe: &Recipe, plan: &Plan, defaults: &Defaults) -> Result<(Map, Summary), Fault> {
    let (homes, players): (Vec<Home>, Vec<Player>) = homes(plan, &[]).into_iter().unzip();
    let mut defaults = recipe.over(defaults);
    defaults.size = defaults.size.or_else(|| auto::size_for(plan, &homes));
    let layout = match recipe.shape {
        Shape::Layout(layout) => layout,
        Shape::Auto | Shape::Blank => auto::choose(auto::layouts_for(plan, &defaults), &defaults),
    };
    lay_out(layout, &defaults, &homes, &players)
}

fn described(land: &format::Land, plan: &Plan, defaults: &Defaults) -> Result<(Map, Summary), Vec<Problem>> {
    let sides = &plan.names.sides;
    let has_region = |&side: &SideId| land.regions.0.iter().any(|(name, _)| same_name(name, sides.home_name(side)));
    let housed: Vec<SideId> = sides.playing().filter(has_region).collect();
    let (homes, players): (Vec<Home>, Vec<Player>) = homes(plan, &housed).into_iter().unzip();
    let (landscape, seed) = table::generate(land, defaults, &homes)?;
    let mut starts: Vec<(Player, Point)> = Vec::new();
    for (home, player) in homes.iter().zip(players) {
        starts.extend(table::center_of(&landscape, &home.name).map(|center| (player, center)));
    }
    // With no region called `enemy`, that word means the home of the first hostile side.
    if table::center_of(&landscape, "enemy").is_none()
        && let Some(&side) = housed.iter().find(|&&side| sides[side].role == Role::Enemy)
    {
        let center = table::center_of(&landscape, sides.home_name(side));
        starts.extend(center.map(|center| (sides.start_owner(SideId::ENEMY), center)));
    }
    // With no region called `start`, the player lives in the first that has a base and is nobody else's.
    if table::center_of(&landscape, "start").is_none() {
        let bases = landscape.land.regions.iter().zip(&landscape.places).filter(|(region, _)| region.base);
        let free = bases.map(|(_, place)| place.center).find(|&at| starts.iter().all(|&(_, taken)| taken != at));
        starts.extend(free.map(|center| (Player::PLAYER_1, center)));
    }
    finish(&landscape, None, seed, &starts).map_err(|fault| vec![fault.at(land.span)])
}

/// The homes that the land must have, each with the player who starts there: the player's, the enemy's, and one for
/// each other side and each further human whose town has no place. The `housed` sides have a region of their name.
fn homes(plan: &Plan, housed: &[SideId]) -> Vec<(Home, Player)> {
    let sides = &plan.names.sides;
    let has_base = |side: SideId| {
        let is_at_home = |at| at == plan.names.places.mentioned(sides.home_name(side));
        plan.towns
            .iter()
            .any(|town| town.side == side && town.size > Size::None && (town.at.is_none() || is_at_home(town.at)))
    };
    let mut others: Vec<SideId> =
        sides.playing().filter(|&side| side > SideId::ENEMY && (has_base(side) || housed.contains(&side))).collect();
    // Where `enemy` has no town, the first hostile side that has one lives in its place.
    let mut enemy_has_base = has_base(SideId::ENEMY);
    if !plan.has_town(SideId::ENEMY)
        && let Some(heir) = others.iter().position(|&side| sides[side].role == Role::Enemy && !housed.contains(&side))
    {
        others.remove(heir);
        enemy_has_base = true;
    }
    let home = |side: SideId, has_base: bool| {
        let role = match sides[side].role {
            Role::Human => HomeRole::Player,
            Role::Ally => HomeRole::Ally,
            Role::Enemy => HomeRole::Enemy,
            Role::Captive | Role::Neutral => HomeRole::Neutral,
        };
        (Home::new(sides.home_name(side), role, has_base), sides.start_owner(side))
    };
    let mut homes = vec![home(SideId::PLAYER, has_base(SideId::PLAYER)), home(SideId::ENEMY, enemy_has_base)];
    homes.extend(others.into_iter().map(|side| home(side, has_base(side))));
    if has_base(SideId::PLAYER) {
        for (number, human) in (2..).zip(sides.players(SideId::PLAYER).split_off(1)) {
            homes.push((Home::new(format!("start {number}"), HomeRole::Player, true), human));
        }
    }
    homes
}
