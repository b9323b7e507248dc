//! A flat map of 64 × 64 tiles with a human in the north-west and a computer in the south-east.

use std::ops::ControlFlow;

use star_edit_balance::{Balance, Mission, Run, Setup, Skill};
use star_edit_chk::{IntoBytes, PlacedUnit, Player, Point, Rect, Scenario, Tag, Tileset, UnitType as U};
use star_edit_map::Map;
use star_edit_playtest::{SearchOptions, Simulator};

pub(crate) const P1: Player = Player::PLAYER_1;
pub(crate) const P2: Player = Player::PLAYER_2;
pub(crate) const HOME: Point = Point::new(448, 400);
pub(crate) const FAR: Point = Point::new(1600, 1616);

/// A hall, a worker, a supply source, and a building that trains soldiers.
pub(crate) const TERRANS: [U; 4] =
    [U::TERRAN_COMMAND_CENTER, U::TERRAN_SCV, U::TERRAN_SUPPLY_DEPOT, U::TERRAN_BARRACKS];
pub(crate) const ZERG: [U; 4] = [U::ZERG_HATCHERY, U::ZERG_DRONE, U::ZERG_OVERLORD, U::ZERG_SPAWNING_POOL];
pub(crate) const PROTOSS: [U; 4] = [U::PROTOSS_NEXUS, U::PROTOSS_PROBE, U::PROTOSS_PYLON, U::PROTOSS_GATEWAY];

#[derive(Clone)]
pub(crate) struct Stage(Scenario<'static>);

pub(crate) fn stage() -> Stage {
    let mut map = Map::blank(Tileset::JUNGLE, 64, 64).unwrap();
    for (name, center) in [("Home", HOME), ("Far", FAR)] {
        map.edit(|editor| editor.add_location(name, Rect::centered(center, 256, 256))).unwrap();
    }
    Stage(map.scenario().clone().into_owned())
}

impl Stage {
    /// A trigger in TrigEdit text, with ' for ".
    pub(crate) fn when(self, owner: &str, conditions: &str, actions: &str) -> Stage {
        let text =
            format!("Trigger('{owner}'){{\nConditions:\n{conditions};\nActions:\n{actions};\n}}").replace('\'', "\"");
        let mut map = Map::open(self.0.to_bytes().into_owned()).unwrap();
        map.edit(|editor| editor.add_trigedit(&text)).unwrap_or_else(|error| panic!("{error}\n{text}"));
        Stage(map.scenario().clone().into_owned())
    }

    pub(crate) fn location(self, name: &str, center: Point) -> Stage {
        let mut map = Map::open(self.0.to_bytes().into_owned()).unwrap();
        map.edit(|editor| editor.add_location(name, Rect::centered(center, 192, 192))).unwrap();
        Stage(map.scenario().clone().into_owned())
    }

    /// Places units in rows of eight.
    pub(crate) fn units(mut self, count: i32, owner: Player, kind: U, at: Point) -> Stage {
        for index in 0..count {
            let at = at.offset(index % 8 * 40, index / 8 * 40);
            let mut unit = PlacedUnit {
                x: (at.x as u16).into(),
                y: (at.y as u16).into(),
                unit_type: kind.0.into(),
                ..PlacedUnit::default()
            };
            unit.properties.owner = owner.0;
            self.0.section_mut(Tag::UNIT).extend(unit.as_bytes());
        }
        self
    }

    pub(crate) fn base(self, owner: Player, [hall, worker, supply, maker]: [U; 4], at: Point) -> Stage {
        let fields = (0..8).map(|index| at.offset(-224, index * 32 - 128));
        let stage = fields.fold(self, |stage, at| stage.units(1, Player::PLAYER_12, U::MINERAL_FIELD_TYPE_1, at));
        stage
            .units(1, Player::PLAYER_12, U::VESPENE_GEYSER, at.offset(0, -208))
            .units(1, owner, hall, at)
            .units(6, owner, worker, at.offset(-120, 90))
            .units(1, owner, supply, supply.snap_to_grid(at.offset(224, -96)))
            .units(1, owner, maker, maker.snap_to_grid(at.offset(224, 32)))
    }

    /// Water from north to south, too wide to shoot over.
    pub(crate) fn river(mut self) -> Stage {
        for (row, column) in (0..64).flat_map(|row| (30..40).map(move |column| (row, column))) {
            self.0.section_mut(Tag::MTXM)[(row * 64 + column) * 2..][..2].copy_from_slice(&0x60_u16.to_le_bytes());
        }
        self
    }

    pub(crate) fn lost_without(self, kind: U) -> Stage {
        self.when("P1", &format!("Command('P1', '{}', At most, 0)", kind.0), "Defeat()")
    }

    pub(crate) fn won_at(self, seconds: u32) -> Stage {
        self.when("P1", &format!("Elapsed Time(At least, {seconds})"), "Victory()")
    }

    pub(crate) fn won_by_razing(self) -> Stage {
        self.when("P1", "Command('P2', 'Buildings', At most, 0)", "Victory()")
    }

    pub(crate) fn wave(self, seconds: u32, count: u32, kind: U) -> Stage {
        let actions =
            format!("Create Unit('P2', '{}', {count}, 'Far'); Order('P2', 'Men', 'Anywhere', 'Home', attack)", kind.0);
        self.when("P2", &format!("Elapsed Time(At least, {seconds})"), &actions)
    }

    pub(crate) fn with_mission<T>(&self, look: impl FnOnce(&Mission<'_>) -> T) -> T {
        let simulator = Simulator::new(&self.0);
        look(&Mission::new(&simulator, &simulator.search(&SearchOptions::default()).unwrap()).unwrap())
    }

    pub(crate) fn play(&self, skill: Skill) -> Run {
        self.with_mission(|mission| mission.play(Setup::new(skill)))
    }

    pub(crate) fn rate(&self) -> Balance {
        self.with_mission(|mission| mission.rate(|_, _| ControlFlow::Continue(())).unwrap())
    }
}

/// A base that must stand for ten game minutes, against four waves of which the first has `size` units.
pub(crate) fn siege(race: [U; 4], raider: U, size: u32) -> Stage {
    let stage = stage().base(P1, race, HOME).lost_without(race[0]).won_at(600);
    (0..4).fold(stage, |stage, wave| stage.wave(180 + 100 * wave, size * (2 + wave) / 2, raider))
}
