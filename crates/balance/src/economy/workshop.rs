//! Training, building and research: what they need, what they cost and how long they take.

use std::collections::BTreeMap;

use star_edit_battle::{Order, UnitId};
use star_edit_chk::{Player, Point, Race, Recipe, Tech, UnitSettings, UnitTraits, UnitType, Upgrade};
use star_edit_playtest::Controls;

use super::plots;
use crate::view::{Piece, View, nearest};

/// A Hatchery has a new larva this often, and keeps three.
const LARVA_FRAMES: u32 = 355;
const LARVAE: u32 = 3;
/// After finding no plot for a type, the player does not look again for this many frames.
const PLOT_PATIENCE: u32 = 720;

/// Minerals and gas. They can be negative, where a wish has set aside more than there is.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Funds {
    pub(crate) ore: i64,
    pub(crate) gas: i64,
}

impl Funds {
    fn covers(self, price: Funds) -> bool {
        (price.ore == 0 || self.ore >= price.ore) && (price.gas == 0 || self.gas >= price.gas)
    }

    fn take(&mut self, price: Funds) {
        self.ore -= price.ore;
        self.gas -= price.gas;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Study {
    Upgrade(Upgrade),
    Tech(Tech),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Product {
    Unit(&'static Recipe),
    Study(Study),
}

#[derive(Clone, Copy, Debug)]
struct Job {
    product: Product,
    maker: UnitId,
    /// The building that is going up.
    site: Option<UnitId>,
    done: u32,
}

/// What became of a wish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// It, or something that it needs, was begun.
    Begun,
    /// Its price has been set aside.
    Saving,
    /// It has to wait for a maker, a plot, supply or something that is being built.
    Waiting,
    /// The map does not allow it.
    Impossible,
}

/// One turn at the workshop: the player's units as they are, and what there is to spend.
pub(crate) struct Turn<'t, 'g, 's> {
    pub(crate) controls: &'t mut Controls<'g, 's>,
    pub(crate) view: &'t View,
    pub(crate) funds: Funds,
    /// What has been begun in this turn, and is still to be paid for.
    pub(crate) spent: Funds,
    /// Free supply in halves, for Zerg, Terrans and Protoss.
    pub(crate) supply: [i32; 3],
    /// Where buildings go, unless a wish says otherwise.
    pub(crate) home: Point,
}

/// What one player has in the making.
#[derive(Clone, Debug)]
pub(crate) struct Workshop {
    player: Player,
    settings: Box<UnitSettings>,
    jobs: Vec<Job>,
    /// For each Hatchery, the frame from which its larvae are counted.
    larvae: BTreeMap<UnitId, u32>,
    no_plot_until: BTreeMap<UnitType, u32>,
    techs: Vec<Tech>,
}

pub(crate) fn race_index(kind: UnitType) -> Option<usize> {
    let race = kind.facts()?.race;
    [Race::ZERG, Race::TERRAN, Race::PROTOSS].iter().position(|&known| known == race)
}

/// The supply in halves that a recipe takes, beyond what its maker gives back.
fn supply_for(recipe: &Recipe) -> i32 {
    let used = |kind: UnitType| kind.facts().map_or(0, |facts| i32::from(facts.half_supply_used));
    (used(recipe.product) * recipe.yields() as i32 - used(recipe.maker) * recipe.consumes as i32).max(0)
}

impl Workshop {
    pub(crate) fn new(player: Player, controls: &Controls<'_, '_>) -> Workshop {
        let scenario = controls.game().scenario();
        let known = scenario.tech_availability();
        let techs = [Tech::STIM_PACKS, Tech::SIEGE_MODE].into_iter().filter(|&tech| known.is_researched(player, tech));
        Workshop {
            player,
            settings: Box::new(scenario.unit_settings()),
            jobs: Vec::new(),
            larvae: BTreeMap::new(),
            no_plot_until: BTreeMap::new(),
            techs: techs.collect(),
        }
    }

    pub(crate) fn knows(&self, tech: Tech) -> bool {
        self.techs.contains(&tech)
    }

    pub(crate) fn is_busy(&self, id: UnitId) -> bool {
        self.jobs.iter().any(|job| job.maker == id)
    }

    pub(crate) fn recipes_in_hand(&self) -> impl Iterator<Item = &'static Recipe> {
        self.jobs.iter().filter_map(|job| if let Product::Unit(recipe) = job.product { Some(recipe) } else { None })
    }

    /// The supply in halves that is taken by units in the making, for each race.
    pub(crate) fn supply_in_hand(&self) -> [i32; 3] {
        let mut supply = [0; 3];
        for recipe in self.recipes_in_hand() {
            if let Some(race) = race_index(recipe.product) {
                supply[race] += supply_for(recipe);
            }
        }
        supply
    }

    pub(crate) fn pending(&self, kind: UnitType) -> usize {
        self.recipes_in_hand().filter(|recipe| recipe.product == kind).map(Recipe::yields).sum()
    }

    /// How many the player has, finished or in the making.
    pub(crate) fn count(&self, view: &View, kind: UnitType) -> usize {
        view.finished(kind).count() + self.pending(kind)
    }

    pub(crate) fn price(&self, kind: UnitType) -> Funds {
        let stats = self.settings.stats(kind);
        Funds { ore: stats.minerals.into(), gas: stats.gas.into() }
    }

    /// Whether the player has all that a type needs, money and a free maker aside.
    pub(crate) fn can_make(&self, turn: &Turn<'_, '_, '_>, kind: UnitType) -> bool {
        let Some(recipe) = kind.recipe().filter(|recipe| turn.controls.allows(self.player, recipe)) else {
            return false;
        };
        recipe.needs.iter().chain([&recipe.maker]).all(|&need| turn.view.finished(need).next().is_some())
    }

    /// Begins one of a type, or else the first thing that it needs. What cannot be afforded has its price set aside.
    pub(crate) fn wish(&mut self, turn: &mut Turn<'_, '_, '_>, kind: UnitType, near: Option<Point>) -> Progress {
        self.wish_within(turn, kind, near, 8)
    }

    fn wish_within(&mut self, turn: &mut Turn<'_, '_, '_>, kind: UnitType, near: Option<Point>, depth: u8) -> Progress {
        // Workers and halls need each other, so a player with neither goes round in a circle.
        let Some(recipe) = kind.recipe().filter(|recipe| depth > 0 && turn.controls.allows(self.player, recipe)) else {
            return Progress::Impossible;
        };
        for &need in recipe.needs.iter().chain([&recipe.maker]) {
            let wanted = if need == recipe.maker { recipe.consumes.max(1) } else { 1 };
            let serves = |piece: &&Piece| need != recipe.maker || recipe.consumes == 0 || piece.kind == need;
            if turn.view.finished(need).filter(serves).count() < wanted {
                let near = near.filter(|_| need == recipe.maker && recipe.consumes > 0);
                return if self.pending(need) > 0 {
                    Progress::Waiting
                } else {
                    self.wish_within(turn, need, near, depth - 1)
                };
            }
        }
        self.begin(turn, recipe, near)
    }

    /// Begins a unit if a maker is free and the money is there, and sets nothing aside.
    pub(crate) fn try_make(&mut self, turn: &mut Turn<'_, '_, '_>, kind: UnitType) -> bool {
        turn.funds.covers(self.price(kind))
            && kind.recipe().is_some_and(|recipe| self.begin(turn, recipe, None) == Progress::Begun)
    }

    pub(crate) fn free_makers<'v>(&self, view: &'v View, recipe: &Recipe, frame: u32) -> Vec<&'v Piece> {
        let has_larvae = recipe.maker == UnitType::ZERG_HATCHERY && recipe.consumes == 0;
        let is_free = |piece: &&Piece| match has_larvae {
            true => self.larvae.get(&piece.id).is_none_or(|&since| frame >= since + LARVA_FRAMES),
            false => {
                let lacks_add_on = recipe
                    .needs
                    .iter()
                    .any(|&need| need.add_on_parent() == Some(piece.kind) && add_on(view, piece) != Some(need));
                let has_add_on = recipe.product.is(UnitTraits::ADDON) && add_on(view, piece).is_some();
                let is_other_form = recipe.consumes > 0 && piece.kind != recipe.maker;
                !(self.is_busy(piece.id) || lacks_add_on || has_add_on || is_other_form || piece.is_carried)
            }
        };
        view.finished(recipe.maker).filter(|piece| !(piece.is_building && piece.is_flying)).filter(is_free).collect()
    }

    fn begin(&mut self, turn: &mut Turn<'_, '_, '_>, recipe: &'static Recipe, near: Option<Point>) -> Progress {
        let frame = turn.controls.battle().frame();
        let kind = recipe.product;
        let mut makers = self.free_makers(turn.view, recipe, frame);
        makers.retain(|maker| turn.controls.battle().unit(maker.id).is_some());
        if let Some(at) = kind.add_on_parent().map(|_| |maker: &Piece| kind.add_on_position(maker.position)) {
            makers.retain(|maker| {
                at(maker).is_some_and(|at| turn.controls.game().terrain_at_start().supports(kind, at).is_ok())
            });
        }
        let near = near.unwrap_or(turn.home);
        let race = race_index(kind).unwrap_or(0);
        let lacks_supply = supply_for(recipe) > 0 && turn.supply[race] < supply_for(recipe);
        let lacks_plot = self.no_plot_until.get(&kind).is_some_and(|&until| frame < until);
        let Some(&maker) = nearest(makers.iter().copied(), near).filter(|_| !lacks_supply && !lacks_plot) else {
            return Progress::Waiting;
        };
        let price = self.price(kind);
        if !turn.funds.covers(price) {
            turn.funds.take(price);
            return Progress::Saving;
        }
        let mut job = Job { product: Product::Unit(recipe), maker: maker.id, site: None, done: frame };
        job.done += u32::from(self.settings.stats(kind).build_frames);
        if maker.kind.is_worker() || kind.is(UnitTraits::ADDON) {
            let Some((site, at)) = self.lay_down(turn, kind, &maker, near) else {
                self.no_plot_until.insert(kind, frame + PLOT_PATIENCE);
                return Progress::Waiting;
            };
            // A worker goes five pixels a frame. Only an SCV stays with its building.
            job.done += maker.distance(at).unsigned_abs() / 5;
            job.site = Some(site);
            match maker.kind {
                UnitType::ZERG_DRONE => turn.controls.consume(maker.id),
                UnitType::PROTOSS_PROBE => job.maker = site,
                _ => {}
            }
        } else if recipe.maker == UnitType::ZERG_HATCHERY && recipe.consumes == 0 {
            let oldest = frame.saturating_sub(LARVAE * LARVA_FRAMES);
            let since = self.larvae.entry(maker.id).or_insert(oldest);
            *since = (*since).max(oldest) + LARVA_FRAMES;
        } else if recipe.consumes == 2 {
            let Some(partner) = makers.iter().find(|other| other.id != maker.id) else { return Progress::Waiting };
            turn.controls.consume(partner.id);
        }
        turn.funds.take(price);
        turn.spent.ore += price.ore;
        turn.spent.gas += price.gas;
        turn.supply[race] -= supply_for(recipe);
        self.jobs.push(job);
        Progress::Begun
    }

    fn lay_down(
        &self,
        turn: &mut Turn<'_, '_, '_>,
        kind: UnitType,
        maker: &Piece,
        near: Point,
    ) -> Option<(UnitId, Point)> {
        let at = if kind.is_refinery() {
            let is_free = |piece: &&Piece| {
                piece.kind == UnitType::VESPENE_GEYSER && turn.controls.battle().unit(piece.id).is_some()
            };
            let geyser = nearest(turn.view.resources.iter().filter(is_free), near)?;
            turn.controls.consume(geyser.id);
            geyser.position
        } else if kind.is(UnitTraits::ADDON) {
            kind.add_on_position(maker.position)?
        } else if kind.is_town_hall() && near != turn.home && turn.controls.battle().is_vacant(kind.footprint_at(near))
        {
            near
        } else {
            plots::find(turn.controls, turn.view, kind, near)?
        };
        Some((turn.controls.begin(kind, self.player, at)?, at))
    }

    /// Begins the next level of an upgrade, or a technology, or else the building for it.
    pub(crate) fn study(&mut self, turn: &mut Turn<'_, '_, '_>, study: Study) -> Progress {
        let scenario = turn.controls.game().scenario();
        let (place, need, price, frames) = match study {
            Study::Upgrade(upgrade) => {
                let level = turn.controls.battle().upgrade(self.player, upgrade);
                if level >= scenario.upgrade_levels().max(self.player, upgrade) {
                    return Progress::Impossible;
                }
                let cost = scenario.upgrade_costs().cost(upgrade);
                let at_level = |base: u16, step: u16| u32::from(base) + u32::from(step) * u32::from(level);
                let price = Funds {
                    ore: at_level(cost.minerals, cost.minerals_step).into(),
                    gas: at_level(cost.gas, cost.gas_step).into(),
                };
                (upgrade.researched_at(), upgrade.needs(level + 1), price, at_level(cost.frames, cost.frames_step))
            }
            Study::Tech(tech) => {
                if self.knows(tech) || !scenario.tech_availability().allows(self.player, tech) {
                    return Progress::Impossible;
                }
                let cost = scenario.tech_costs().cost(tech);
                (
                    tech.researched_at(),
                    tech.needs(),
                    Funds { ore: cost.minerals.into(), gas: cost.gas.into() },
                    cost.frames.into(),
                )
            }
        };
        let Some(place) = place else { return Progress::Impossible };
        if self.count(turn.view, place) == 0 {
            return self.wish(turn, place, None);
        }
        let is_begun = self.jobs.iter().any(|job| job.product == Product::Study(study));
        let is_ready = !is_begun && need.is_none_or(|need| turn.view.finished(need).next().is_some());
        let Some(maker) = turn.view.finished(place).find(|piece| is_ready && !self.is_busy(piece.id)) else {
            return Progress::Waiting;
        };
        let is_affordable = turn.funds.covers(price);
        turn.funds.take(price);
        if !is_affordable {
            return Progress::Saving;
        }
        turn.spent.ore += price.ore;
        turn.spent.gas += price.gas;
        let done = turn.controls.battle().frame() + frames;
        self.jobs.push(Job { product: Product::Study(study), maker: maker.id, site: None, done });
        Progress::Begun
    }

    /// Finishes what is due, drops what has lost its maker, and returns the new units.
    pub(crate) fn collect(&mut self, controls: &mut Controls<'_, '_>) -> Vec<UnitId> {
        let battle = controls.battle();
        let frame = battle.frame();
        self.jobs
            .retain(|job| battle.unit(job.site.unwrap_or(job.maker)).is_some_and(|unit| unit.owner() == self.player));
        let due: Vec<Job> = self.jobs.extract_if(.., |job| job.done <= frame).collect();
        let mut made = Vec::new();
        for job in due {
            match (job.product, job.site) {
                (_, Some(site)) => controls.finish(site),
                (Product::Study(Study::Tech(tech)), _) => self.techs.push(tech),
                (Product::Study(Study::Upgrade(upgrade)), _) => {
                    let level = controls.battle().upgrade(self.player, upgrade);
                    controls.set_upgrade(self.player, upgrade, level.saturating_add(1));
                }
                (Product::Unit(recipe), None) => made.extend(self.deliver(controls, recipe, job.maker)),
            }
        }
        made
    }

    fn deliver(&self, controls: &mut Controls<'_, '_>, recipe: &Recipe, maker: UnitId) -> Vec<UnitId> {
        let Some((center, bounds)) = controls.battle().unit(maker).map(|unit| (unit.position(), unit.bounds())) else {
            return Vec::new();
        };
        if recipe.consumes > 0 {
            controls.consume(maker);
        }
        let mut made = Vec::new();
        for _ in 0..recipe.yields() {
            let door = Point::new(center.x, bounds.bottom);
            let spot =
                if recipe.consumes > 0 { Some(center) } else { controls.battle().free_spot(recipe.product, door) };
            if let Some(id) = spot.and_then(|spot| controls.begin(recipe.product, self.player, spot)) {
                controls.finish(id);
                controls.order(id, Order::Idle);
                made.push(id);
            }
        }
        made
    }
}

fn add_on(view: &View, parent: &Piece) -> Option<UnitType> {
    let is_docked =
        |piece: &&Piece| piece.is_building && piece.kind.add_on_position(parent.position) == Some(piece.position);
    view.own.iter().find(is_docked).map(|piece| piece.kind)
}
