//! Who can kill what.

use star_edit_chk::{Body, Player, Rect, Tech, UnitTraits, UnitType};
use star_edit_terrain::Area;

use super::abilities::Assets;
use super::{Abilities, Foothold, Refusal};
use crate::game::counters::Rows;
use crate::player_set::PlayerSet;
use crate::world::unit::Unit;

/// How far a weapon or a detector is taken to reach, in pixels.
pub(crate) const WEAPON_RANGE: i32 = 224;

/// Where a fighter can strike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reach {
    /// It flies, or can be carried.
    Anywhere,
    /// It walks from this area and room.
    OnFoot(Area, Option<Area>),
    /// It stays in this box.
    Post(Rect),
}

/// Some units of one type that can do harm, and that have the same reach.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fighter {
    kind: UnitType,
    reach: Reach,
    count: usize,
}

/// How a kill is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attack {
    pub(crate) killer: Player,
    /// The units that die in it, if the killer has only such as blow themselves up.
    pub(crate) losses: Option<(UnitType, usize)>,
}

/// What a player can bring against one unit.
#[derive(Default)]
struct Force {
    anywhere: bool,
    foothold: Foothold,
    posts: Vec<Rect>,
    /// The units that it has already.
    units: usize,
}

impl Force {
    fn add(&mut self, fighter: &Fighter) {
        self.units += fighter.count;
        match fighter.reach {
            Reach::Anywhere => self.anywhere = true,
            Reach::OnFoot(area, room) => self.foothold.add(Some(area), room),
            Reach::Post(bounds) => self.posts.push(bounds),
        }
    }

    fn is_empty(&self) -> bool {
        !self.anywhere && self.foothold.areas.is_empty() && self.posts.is_empty()
    }
}

/// Whether a spell that kills works on a unit of this type. None works on a building.
fn spell_harms(spell: Tech, victim: UnitType) -> bool {
    let is_organic = victim.combat().is_some_and(|facts| facts.body.contains(Body::ORGANIC));
    match spell {
        _ if victim.is(UnitTraits::BUILDING) => false,
        Tech::IRRADIATE => is_organic,
        Tech::SPAWN_BROODLING => !victim.is_robotic(),
        _ => true,
    }
}

/// Whether a unit cannot be aimed at without a detector. Other cloaks run out, and other burrowed units come up to fight.
fn is_hidden(unit: &Unit) -> bool {
    unit.kind.is_always_cloaked() || (unit.burrowed && unit.kind == UnitType::ZERG_LURKER)
}

/// Whether the type lets its owner see hidden units.
pub(crate) fn reveals(kind: UnitType) -> bool {
    kind.is_detector() || kind == UnitType::TERRAN_COMSAT_STATION
}

impl Abilities<'_> {
    /// Counts a unit among its owner's fighters, if it is one.
    pub(super) fn enlist(&self, unit: &Unit, area: Option<Area>, room: Option<Area>, assets: &mut Assets) {
        let kind = unit.kind;
        let is_in_a_hangar = kind.is_ammunition() && kind != UnitType::VULTURE_SPIDER_MINE;
        if !(kind.can_hit(false) || kind.can_hit(true)) || is_in_a_hangar || unit.disabled {
            return;
        }
        let lacks_power = kind.needs_power() && !assets.obtainable.contains(UnitType::PROTOSS_PYLON);
        if lacks_power || (unit.cargo == 0 && !self.can_fill_hangar(unit.owner, kind, assets)) {
            return;
        }
        let reach = match area {
            _ if !kind.is_mobile() => Reach::Post(unit.bounds),
            _ if unit.flying || assets.has_transport => Reach::Anywhere,
            Some(area) => Reach::OnFoot(area, room),
            None => Reach::Post(unit.bounds),
        };
        // Posts are all different, and there may be hundreds.
        let mut alike = assets.fighters.iter_mut().filter(|_| !matches!(reach, Reach::Post(_)));
        match alike.find(|fighter| fighter.kind == kind && fighter.reach == reach) {
            Some(fighter) => fighter.count += 1,
            None => assets.fighters.push(Fighter { kind, reach, count: 1 }),
        }
    }

    /// Whether the player can pay for what a Carrier or a Reaver fights with. Other types need nothing.
    fn can_fill_hangar(&self, player: Player, kind: UnitType, assets: &Assets) -> bool {
        let Some(hangar) = kind.hangar() else { return true };
        let price = self.game.world().rulebook.settings.stats(hangar.cargo).minerals;
        assets.mines || self.game.counters().get(Rows::ORE, player) >= u32::from(price)
    }

    /// The spell with which a player's unit of a type can kill the victim. Heroes know their spells from the start.
    fn usable_spell(&self, player: Player, kind: UnitType, victim: &Unit) -> Option<Tech> {
        let spell = kind.killing_spell(victim.flying).filter(|&spell| spell_harms(spell, victim.kind))?;
        let rulebook = self.game.world().rulebook;
        let is_known =
            kind.is(UnitTraits::HERO) || rulebook.can_have_tech(player, spell, self.assets(player).obtainable);
        if is_known { Some(spell) } else { None }
    }

    /// Whether a player's unit of a type can harm the victim, given that it can see it and get to it.
    pub(crate) fn can_harm(&self, player: Player, kind: UnitType, victim: &Unit) -> bool {
        kind.has_weapon_against(victim.flying) || self.usable_spell(player, kind, victim).is_some()
    }

    /// The player's fighters of the types that `will_do` accepts, and those that it can build.
    fn force(&self, player: Player, will_do: impl Fn(UnitType) -> bool) -> Force {
        let assets = self.assets(player);
        self.game.charge(assets.fighters.len() as u64);
        let mut force = Force::default();
        assets.fighters.iter().filter(|fighter| will_do(fighter.kind)).for_each(|fighter| force.add(fighter));
        if force.anywhere {
            return force;
        }
        let mut recruits = assets.buildable.iter().filter(|&kind| will_do(kind)).peekable();
        if recruits.peek().is_some() {
            force.foothold.include(&assets.foothold);
            force.anywhere = assets.has_transport || recruits.any(|kind| kind.is(UnitTraits::FLYER));
        }
        force
    }

    /// Whether a force can get within range of the victim, or the victim can come to it.
    fn can_engage(&self, force: &Force, victim: &Unit) -> Result<(), Refusal> {
        let in_range = victim.bounds.grown(WEAPON_RANGE);
        if force.anywhere || force.posts.iter().any(|post| post.overlaps(in_range)) {
            return Ok(());
        }
        let on_foot = self.can_walk(&force.foothold, in_range);
        if on_foot.is_ok() || force.is_empty() {
            return on_foot.or(Err(Refusal::NoWeapon));
        }
        if victim.kind.is_mobile() && self.is_steered(victim) {
            let home = self.foothold_at(victim.position);
            if victim.flying || force.posts.iter().any(|post| self.can_walk(&home, post.grown(WEAPON_RANGE)).is_ok()) {
                return Ok(());
            }
        }
        Err(if on_foot == Err(Refusal::ClosedDoor) { Refusal::ClosedDoor } else { Refusal::OutOfRange })
    }

    /// Whether the killer, or a player whose sight it shares, can have a detector near the victim.
    fn can_see(&self, killer: Player, victim: &Unit) -> bool {
        let friends = self.game.roster().eyes_of(killer);
        if !is_hidden(victim) || friends.contains(victim.owner) {
            return true;
        }
        friends.iter().any(|player| {
            let assets = self.assets(player);
            let mut detectors = Force::default();
            for kind in assets.obtainable.iter().filter(|&kind| reveals(kind)) {
                detectors.anywhere |= kind.is_mobile() || kind == UnitType::TERRAN_COMSAT_STATION;
                if assets.buildable.contains(kind) {
                    detectors.anywhere |= assets.has_transport;
                    detectors.foothold.include(&assets.foothold);
                }
            }
            if assets.owned.iter().any(UnitType::is_detector) {
                let towers = self.usable_units(player).filter(|unit| unit.kind.is_detector() && !unit.disabled);
                detectors.posts = towers.map(|tower| tower.bounds).collect();
            }
            self.can_engage(&detectors, victim).is_ok()
        })
    }

    pub(crate) fn can_kill(&self, killer: Player, victim: &Unit) -> Result<Attack, Refusal> {
        let roster = self.game.roster();
        // Nothing can aim at a Map Revealer, which is why its deaths make a safe counter.
        if victim.invincible || !victim.kind.is_locatable() {
            return Err(Refusal::Invincible);
        }
        let is_its_enemy = roster.computers().contains(killer) && roster.is_hostile(killer, victim.owner);
        if !roster.humans().contains(killer) && !is_its_enemy {
            return Err(Refusal::NotHostile);
        }
        let is_seen = self.can_see(killer, victim);
        let can_strike = |kind| match is_seen {
            true => self.can_harm(killer, kind, victim),
            // A storm falls on the ground, and needs no target.
            false => self.usable_spell(killer, kind, victim) == Some(Tech::PSIONIC_STORM),
        };
        let buildable = self.assets(killer).buildable;
        let is_used_up = |kind: UnitType| kind.is_suicidal() && !buildable.contains(kind);
        let force = self.force(killer, |kind| can_strike(kind) && !is_used_up(kind));
        if killer == victim.owner && force.units <= usize::from(can_strike(victim.kind)) {
            return Err(Refusal::LastArmedUnit);
        }
        let Err(refusal) = self.can_engage(&force, victim) else { return Ok(Attack { killer, losses: None }) };
        for kind in self.assets(killer).owned.iter().filter(|&kind| is_used_up(kind) && can_strike(kind)) {
            let bombers = self.force(killer, |other| other == kind);
            let needed = self.hits_to_kill(kind, victim);
            if bombers.units >= needed && self.can_engage(&bombers, victim).is_ok() {
                return Ok(Attack { killer, losses: Some((kind, needed)) });
            }
        }
        let is_armed = || !self.force(killer, |kind| self.can_harm(killer, kind, victim)).is_empty();
        Err(if !is_seen && is_armed() { Refusal::NoDetector } else { refusal })
    }

    /// How many hits of a type's weapon the victim takes at the least.
    fn hits_to_kill(&self, attacker: UnitType, victim: &Unit) -> usize {
        let settings = &self.game.world().rulebook.settings;
        let damage = attacker.weapons().map(|weapon| settings.weapon(weapon).damage).max().unwrap_or(0);
        let stats = settings.stats(victim.kind);
        let hit_points = u64::from(stats.hit_points_x256 / 256) * u64::from(victim.hit_points);
        let shields = if victim.kind.is(UnitTraits::SHIELDS) { stats.shields } else { 0 };
        let life = (hit_points + u64::from(shields) * u64::from(victim.shields)) / 100;
        life.div_ceil(damage.max(1).into()).max(1) as usize
    }

    /// The first of `candidates` who can kill the unit: its enemies, then its owner and friends.
    pub(crate) fn attack_on(&self, victim: &Unit, candidates: PlayerSet) -> Result<Attack, Refusal> {
        let enemies = candidates.filter(|player| self.game.roster().is_hostile(player, victim.owner));
        let first_human = enemies & PlayerSet::of(self.game.first_human());
        let mut first_refusal = None;
        for player in first_human.iter().chain((enemies - first_human).iter()).chain((candidates - enemies).iter()) {
            match self.can_kill(player, victim) {
                Ok(attack) => return Ok(attack),
                Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
            }
        }
        Err(first_refusal.unwrap_or(Refusal::NoKiller))
    }
}
