//! Computer towns. The game's AI scripts are not run; each is stood in for by an income and a timetable of attacks.

use star_edit_battle::{Order, Random, UnitId};
use star_edit_chk::{Player, Point, TILE};
use star_edit_playtest::{Controls, StartedScript};
use star_edit_triggers::ScriptKind;

use crate::economy::tastes::{TASTES, soldiers_wanted};
use crate::economy::workshop::{Funds, Turn, Workshop, race_index};
use crate::view::{Piece, View, middle, nearest};
use crate::{MINUTE, value};

/// A town is what its owner has this near the script's location.
const RADIUS: i32 = 24 * TILE;

/// The numbers of a script's level. Armies are counted by their price in minerals and gas.
#[derive(Clone, Copy, Debug)]
struct Level {
    /// In a real minute, while a town hall stands.
    income: u32,
    /// What it trains to keep at home.
    guard: u32,
    /// The real seconds until its first attack, and between attacks.
    first_attack: u32,
    interval: u32,
    /// Its first attack, what each later one adds, and the largest. A town whose largest is 0 never attacks.
    wave: u32,
    growth: u32,
    largest: u32,
}

impl Level {
    fn of(script: &StartedScript) -> Option<Level> {
        let kind = script.script.facts()?.kind;
        let (income, guard, first_attack, interval, wave, growth, largest) = match (kind, &script.script.0[1..3]) {
            (ScriptKind::AreaTown, _) => (150, 300, 0, 0, 0, 0, 0),
            (ScriptKind::CampaignTown, b"ME") => (400, 600, 360, 210, 500, 200, 1200),
            (ScriptKind::CampaignTown, b"HI") | (ScriptKind::MeleeTown, _) => (700, 1000, 300, 180, 800, 300, 2400),
            (ScriptKind::CampaignTown, b"SU") => (1200, 1600, 240, 150, 1200, 500, 4000),
            (ScriptKind::CampaignTown | ScriptKind::StockMission, _) => (200, 300, 420, 240, 300, 100, 600),
            _ => return None,
        };
        Some(Level { income, guard, first_attack, interval, wave, growth, largest })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Town {
    pub(crate) player: Player,
    position: Point,
    level: Level,
    workshop: Workshop,
    /// In minerals or gas times frames of a minute.
    purse: u64,
    /// What it has trained and not sent, and what it has sent.
    reserve: Vec<UnitId>,
    raiders: Vec<UnitId>,
    next_attack: u32,
    attacks: u32,
    frame: u32,
}

impl Town {
    /// The town that a script starts, if it is a town's script. `percent` scales its income and its armies.
    pub(crate) fn new(
        script: &StartedScript,
        controls: &Controls<'_, '_>,
        percent: u32,
        random: &mut Random,
    ) -> Option<Town> {
        let mut level = Level::of(script)?;
        for number in [&mut level.income, &mut level.guard, &mut level.wave, &mut level.growth, &mut level.largest] {
            *number = *number * percent / 100;
        }
        let frame = controls.battle().frame();
        let start = || controls.game().scenario().start_locations().find(|&(player, _)| player == script.player);
        Some(Town {
            player: script.player,
            position: script.position.or_else(|| start().map(|(_, position)| position))?,
            level,
            workshop: Workshop::new(script.player, controls),
            purse: 0,
            reserve: Vec::new(),
            raiders: Vec::new(),
            next_attack: frame + level.first_attack * MINUTE / 60 + random.below(MINUTE / 2),
            attacks: 0,
            frame,
        })
    }

    pub(crate) fn act(&mut self, controls: &mut Controls<'_, '_>) {
        let frame = controls.battle().frame();
        let made = self.workshop.collect(controls);
        let mut view = View::of(controls.battle(), self.player);
        let among = |view: &View, ids: &[UnitId]| -> Vec<Piece> {
            view.own.iter().filter(|piece| ids.contains(&piece.id)).copied().collect()
        };
        self.reserve.extend(among(&view, &made).iter().filter(|piece| piece.is_soldier).map(|piece| piece.id));
        let reserve = among(&view, &self.reserve);
        let raiders = among(&view, &self.raiders);
        self.reserve = reserve.iter().map(|piece| piece.id).collect();
        self.raiders = raiders.iter().map(|piece| piece.id).collect();
        view.own.retain(|piece| piece.distance(self.position) <= RADIUS);
        if view.own.iter().any(|piece| piece.is_building && piece.kind.is_town_hall()) {
            self.purse += u64::from(self.level.income) * u64::from(frame - self.frame);
            self.purse = self.purse.min(u64::from(self.level.income) * 3 * u64::from(MINUTE));
        }
        self.frame = frame;

        let wave = (self.level.wave + self.attacks * self.level.growth).min(self.level.largest);
        let in_hand = self.workshop.recipes_in_hand().map(|recipe| value(recipe.product));
        let standing: u32 = reserve.iter().map(|piece| value(piece.kind)).sum();
        if standing + in_hand.sum::<u32>() < self.level.guard + wave {
            self.train(controls, &view);
        }
        if wave > 0 && frame >= self.next_attack && standing >= wave {
            let mut sent = 0;
            for piece in &reserve {
                if sent < wave {
                    sent += value(piece.kind);
                    self.reserve.retain(|&id| id != piece.id);
                    self.raiders.push(piece.id);
                }
            }
            self.attacks += 1;
            self.next_attack = frame + self.level.interval * MINUTE / 60;
        }
        self.defend(controls, &view, &reserve);
        raid(controls, &view, &raiders);
    }

    fn train(&mut self, controls: &mut Controls<'_, '_>, view: &View) {
        let held = (self.purse / u64::from(MINUTE)) as i64;
        let funds = Funds { ore: held, gas: held };
        let mut turn = Turn { controls, view, funds, spent: Funds::default(), supply: [400; 3], home: self.position };
        let wanted = soldiers_wanted(&self.workshop, &turn);
        let has_free_maker = |kind: &star_edit_chk::UnitType| {
            kind.recipe().is_some_and(|recipe| !self.workshop.free_makers(view, recipe, self.frame).is_empty())
        };
        match wanted.iter().copied().find(has_free_maker) {
            Some(kind) if held >= self.workshop.price(kind).ore + self.workshop.price(kind).gas => {
                self.workshop.try_make(&mut turn, kind);
            }
            // A town that can train nothing builds what its race's first soldier needs.
            None if wanted.is_empty() => {
                if let Some(race) =
                    view.own.iter().find(|piece| piece.is_building).and_then(|piece| race_index(piece.kind))
                {
                    self.workshop.wish(&mut turn, TASTES[race].army[0].0, None);
                }
            }
            _ => {}
        }
        self.purse = self.purse.saturating_sub((turn.spent.ore + turn.spent.gas) as u64 * u64::from(MINUTE));
    }

    /// What it has trained answers an attack anywhere in the town, and other units one that is near them.
    fn defend(&self, controls: &mut Controls<'_, '_>, view: &View, reserve: &[Piece]) {
        match view.own.iter().find(|piece| piece.is_under_fire) {
            Some(victim) => {
                let is_near = |piece: &&Piece| {
                    piece.is_soldier && piece.strength > 0 && piece.distance(victim.position) <= RADIUS / 2
                };
                for piece in
                    view.own.iter().filter(is_near).chain(reserve).filter(|piece| piece.is_idle() && !piece.is_hidden)
                {
                    controls.order(piece.id, Order::AttackMove(victim.position));
                }
            }
            None => {
                for piece in reserve.iter().filter(|piece| piece.is_idle() && piece.distance(self.position) > RADIUS) {
                    controls.order(piece.id, Order::AttackMove(self.position));
                }
            }
        }
    }
}

/// Sends the idle raiders at the nearest building of the enemy that they can reach, or else at its nearest unit.
fn raid(controls: &mut Controls<'_, '_>, view: &View, raiders: &[Piece]) {
    let Some(leader) = middle(raiders) else { return };
    for piece in raiders.iter().filter(|piece| piece.is_idle()) {
        let battle = controls.battle();
        let Some(unit) = battle.unit(piece.id) else { continue };
        let is_prey = |enemy: &&Piece| {
            enemy.is_vulnerable
                && battle.is_hostile(piece.owner, enemy.owner)
                && !enemy.is_flying
                && battle.connects(unit, enemy.position)
        };
        let buildings = view.enemies.iter().filter(|enemy| enemy.is_building).filter(is_prey);
        let prey = nearest(buildings, leader.position)
            .or_else(|| nearest(view.enemies.iter().filter(is_prey), leader.position));
        if let Some(prey) = prey {
            controls.order(piece.id, Order::AttackMove(prey.position));
        }
    }
}
