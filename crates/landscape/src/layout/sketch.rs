//! A description being drawn up, and the steps that several layouts share.

use star_edit_chk::dialect::same_name;

use super::{Home, Role};
use crate::generate::{Groups, LEAST_BASE_RADIUS};
use crate::random::Random;
use crate::spot::Spot;
use crate::theme::Theme;
use crate::{
    CrossingKind, Land, Level, Link, LinkKind, MAX_LINKS, MAX_REGIONS, Position, Region, Setting, Surroundings,
};

/// A region of a sketch.
#[derive(Clone)]
pub(super) struct Mark {
    pub(super) name: String,
    pub(super) center: Spot,
    pub(super) radius: f32,
    pub(super) level: Option<Level>,
    pub(super) terrain: Option<&'static str>,
    pub(super) has_base: bool,
}

pub(super) struct Sketch<'a> {
    setting: Setting,
    pub(super) theme: Theme,
    pub(super) size: Spot,
    pub(super) homes: &'a [Home],
    /// From 0 to 1: how many sketches have failed. The higher it is, the less goes on the map.
    pub(super) strain: f32,
    pub(super) random: Random,
    pub(super) surroundings: Surroundings,
    /// The homes come first, in their order.
    pub(super) marks: Vec<Mark>,
    links: Vec<(LinkKind, usize, usize)>,
    /// The middles and radii of gaps that are left to the scenery.
    wilds: Vec<(Spot, f32)>,
}

impl<'a> Sketch<'a> {
    /// Starts with the homes, all in the middle until the layout moves them.
    pub(super) fn new(setting: Setting, homes: &'a [Home], strain: f32, random: Random) -> Sketch<'a> {
        let theme = Theme::of(setting.tileset);
        let size = Spot::new(setting.width.into(), setting.height.into());
        let share = (size.x * size.y / homes.len().max(2) as f32).sqrt();
        let radius = ((0.19 * share + 3.5) * (1.0 - 0.2 * strain)).clamp(LEAST_BASE_RADIUS, 19.0);
        let mark = |home: &Home| {
            let has_base = home.base && !theme.is_indoors;
            let radius = if has_base { radius } else { 0.62 * radius };
            Mark { name: home.name.clone(), center: size * 0.5, radius, level: None, terrain: None, has_base }
        };
        let marks = homes.iter().map(mark).collect();
        Sketch {
            setting,
            theme,
            size,
            homes,
            strain,
            random,
            surroundings: Surroundings::Open,
            marks,
            links: Vec::new(),
            wilds: Vec::new(),
        }
    }

    pub(super) fn finish(self) -> Land {
        let mut land = Land::new(self.setting);
        land.surroundings = Some(self.surroundings);
        for (index, mark) in self.marks.iter().enumerate() {
            let center = mark.center.inside(self.size, Spot::default());
            let size = ((2.0 * mark.radius) as u16).max(6);
            land.regions.push(Region {
                level: mark.level,
                terrain: mark.terrain.map(str::to_owned),
                base: mark.has_base,
                home: index < self.homes.len(),
                ..Region::new(&mark.name, Position::Tile(center.x as u16, center.y as u16), size)
            });
        }
        let links = self.links.iter().map(|&(kind, a, b)| Link::new(kind, &self.marks[a].name, &self.marks[b].name));
        land.links = links.collect();
        land
    }

    pub(super) fn middle(&self) -> Spot {
        self.size * 0.5
    }

    pub(super) fn shorter_side(&self) -> f32 {
        self.size.x.min(self.size.y)
    }

    /// How much larger than on a 96 by 96 map the regions between the homes are.
    pub(super) fn scale(&self) -> f32 {
        ((self.size.x * self.size.y).sqrt() / 96.0).sqrt()
    }

    pub(super) fn is_high(&self, mark: usize) -> bool {
        self.marks[mark].level == Some(Level::High)
    }

    pub(super) fn is_full(&self) -> bool {
        self.marks.len() >= MAX_REGIONS
    }

    /// Adds a region on the ground. A name that ends in `#` is numbered from 1, and any other only if it is taken.
    pub(super) fn add(&mut self, name: &str, center: Spot, radius: f32) -> usize {
        let stem = name.trim_end_matches(" #");
        let plain = (stem == name).then(|| name.to_owned());
        let first_number = if plain.is_some() { 2 } else { 1 };
        let mut names = plain.into_iter().chain((first_number..).map(|number| format!("{stem} {number}")));
        let name = names.find(|name| !self.marks.iter().any(|mark| same_name(&mark.name, name))).unwrap_or_default();
        self.marks.push(Mark { name, center, radius, level: None, terrain: None, has_base: false });
        self.marks.len() - 1
    }

    pub(super) fn add_base(&mut self, name: &str, center: Spot, radius: f32) -> usize {
        let mark = self.add(name, center, radius.max(LEAST_BASE_RADIUS));
        self.marks[mark].has_base = true;
        mark
    }

    pub(super) fn link(&mut self, kind: LinkKind, from: usize, to: usize) {
        if self.links.len() < MAX_LINKS {
            self.links.push((kind, from, to));
        }
    }

    pub(super) fn has_link(&self, kind: LinkKind) -> bool {
        self.links.iter().any(|link| link.0 == kind)
    }

    /// Drops a sketch that lacks what makes its layout what it is, unless nearly all others have failed.
    pub(super) fn insist_on(&self, is_in_character: bool) -> Option<()> {
        (is_in_character || self.strain >= 1.0).then_some(())
    }

    /// A bridge where the tileset has one, and otherwise or by chance a ford.
    pub(super) fn water_crossing(&mut self, chance_of_bridge: f32) -> LinkKind {
        let is_bridge =
            self.theme.has(CrossingKind::Bridge) && self.random.chance(chance_of_bridge * (1.0 - self.strain));
        if is_bridge { LinkKind::Bridge } else { LinkKind::Ford }
    }

    /// A point on the way round the map, `inset` tiles from its edge. A `turn` of 0 is the top left, and of 0.25 the
    /// top right.
    pub(super) fn rim(&self, turn: f32, inset: f32) -> Spot {
        let quarters = (turn + 8.0) % 1.0 * 4.0;
        let along = quarters % 1.0;
        let share = match quarters as u32 {
            0 => Spot::new(along, 0.0),
            1 => Spot::new(1.0, along),
            2 => Spot::new(1.0 - along, 1.0),
            _ => Spot::new(0.0, 1.0 - along),
        };
        let inset = inset.min(self.shorter_side() / 2.0);
        Spot::new(inset + share.x * (self.size.x - 2.0 * inset), inset + share.y * (self.size.y - 2.0 * inset))
    }

    /// A turn at which to begin: a corner, or on a large and roughly square map also a side.
    pub(super) fn first_turn(&mut self) -> f32 {
        let is_roomy = self.shorter_side() >= 90.0 && self.shorter_side() > 0.7 * self.size.x.max(self.size.y);
        let side = if is_roomy && self.random.chance(0.3) { self.random.between(0.06, 0.19) } else { 0.0 };
        self.random.below(4) as f32 / 4.0 + side
    }

    /// The homes from the player outwards: friends, then neutrals, then enemies.
    pub(super) fn homes_by_friendship(&self) -> Vec<usize> {
        let mut homes: Vec<usize> = (0..self.homes.len()).collect();
        homes[1..].sort_by_key(|&home| match self.homes[home].role {
            Role::Player => (0, home),
            Role::Ally => (1, home),
            Role::Neutral => (2, home),
            Role::Enemy => (3, MAX_REGIONS - home),
        });
        homes
    }

    /// The homes of the humans who play together, and the others, both from the player outwards.
    pub(super) fn party_and_others(&self) -> (Vec<usize>, Vec<usize>) {
        self.homes_by_friendship().into_iter().partition(|&home| home == 0 || self.homes[home].role == Role::Player)
    }

    pub(super) fn put_on_rim(&mut self, mark: usize, turn: f32) {
        let leeway = (self.shorter_side() - 64.0) / 16.0;
        let inset = self.marks[mark].radius.max(8.0) + self.random.between(0.0, leeway);
        self.marks[mark].center = self.rim(turn, inset);
    }

    /// Puts the party side by side, and spreads the others evenly round the map, with friends beside it and enemies
    /// across.
    pub(super) fn ring_homes(&mut self) {
        let first = self.first_turn();
        let way_round = self.random.pick(&[-1.0, 1.0]);
        let (party, others) = self.party_and_others();
        let radius = self.marks[0].radius;
        let side_by_side = (2.0 * radius + 12.0) / (4.0 * (self.shorter_side() - 2.0 * radius));
        let step = (side_by_side * (1.0 + self.strain)).min(1.0 / self.homes.len() as f32);
        let width = step * (party.len() - 1) as f32;
        for (rank, home) in party.into_iter().enumerate() {
            self.put_on_rim(home, first + step * rank as f32);
        }
        let step = (1.0 - width) / (others.len() + 1) as f32;
        for (rank, home) in (1_usize..).zip(others) {
            let side = if rank % 2 == 0 { way_round } else { -way_round };
            let wobble = self.random.between(-0.12, 0.12) * (1.0 - self.strain);
            let from_party = side * (width / 2.0 + step * rank.div_ceil(2) as f32) + step * wobble;
            self.put_on_rim(home, first + width / 2.0 + from_party);
        }
    }

    /// How large a region could be here without touching another or leaving the map by much.
    pub(super) fn room_at(&self, spot: Spot) -> f32 {
        let to_edge = spot.x.min(spot.y).min(self.size.x - spot.x).min(self.size.y - 2.0 - spot.y);
        let discs = self.marks.iter().map(|mark| (mark.center, mark.radius)).chain(self.wilds.iter().copied());
        discs.map(|(center, radius)| center.distance(spot) - radius).fold(1.3 * to_edge, f32::min)
    }

    /// The best of many random spots.
    pub(super) fn best_spot(&mut self, worth: impl Fn(&Sketch<'_>, Spot) -> f32) -> Spot {
        let mut best = (f32::MIN, self.middle());
        for _ in 0..300 {
            let spot = Spot::new(self.random.between(0.0, self.size.x), self.random.between(0.0, self.size.y));
            let worth = worth(self, spot);
            if worth > best.0 {
                best = (worth, spot);
            }
        }
        best.1
    }

    /// The middle and radius of the widest gap, if it is at least so wide. `limit` caps the room at a spot.
    pub(super) fn widest_gap(&mut self, least: f32, limit: impl Fn(Spot) -> f32) -> Option<(Spot, f32)> {
        let spot = self.best_spot(|sketch, spot| sketch.room_at(spot).min(limit(spot)));
        let room = self.room_at(spot).min(limit(spot));
        (room >= least * (1.0 + self.strain) && !self.is_full()).then_some((spot, room))
    }

    /// Adds the exit, as far from the player as there is `room` for it.
    pub(super) fn add_exit(&mut self, room: f32, limit: impl Fn(Spot) -> f32) -> usize {
        let start = self.marks[0].center;
        let spot = self
            .best_spot(|sketch, spot| spot.distance(start) + 12.0 * sketch.room_at(spot).min(limit(spot)).min(room));
        self.add("exit", spot, 5.5)
    }

    /// Adds a second base beside a home, if there is room. A classic ramp leads down to it best if it is not north.
    pub(super) fn add_natural(&mut self, home: usize, gap: f32, limit: impl Fn(Spot) -> f32) -> Option<usize> {
        let Mark { center, radius, has_base, .. } = self.marks[home];
        let inwards = (self.middle() - center).unit();
        let mut best: Option<(f32, Spot)> = None;
        for _ in 0..40 {
            let heading = Spot::default().jittered(1.0, &mut self.random).unit();
            let spot = center + heading * (radius + gap + LEAST_BASE_RADIUS);
            let others = (0..self.homes.len()).filter(|&other| other != home);
            let to_others = others.map(|other| self.marks[other].center.distance(spot)).fold(f32::MAX, f32::min);
            let is_own = to_others > spot.distance(center) + 8.0;
            let room = self.room_at(spot).min(limit(spot));
            let worth = 0.5 * heading.y.min(0.3) - (heading.dot(inwards) - 0.6).abs() + self.random.between(0.0, 0.3);
            if is_own && room >= LEAST_BASE_RADIUS + gap.min(0.0) - 0.5 && best.is_none_or(|best| worth > best.0) {
                best = Some((worth, spot));
            }
        }
        let (_, spot) = best.filter(|_| has_base && self.strain < 0.7)?;
        Some(self.add_base(&format!("{} natural", self.marks[home].name), spot, LEAST_BASE_RADIUS))
    }

    /// Fills the gaps with expansions, hills and clearings, and leaves some wild. A share of them is on plateaus.
    pub(super) fn fill_gaps(&mut self, high_share: f32, limit: impl Fn(Spot) -> f32) {
        let scale = self.scale();
        let mut expansions = self.expansions();
        while let Some((spot, room)) = self.widest_gap(11.0 * scale, &limit) {
            let is_high = room >= 14.0 && self.random.chance(high_share);
            let mark = if room >= 13.0 && expansions > 0 && self.random.chance(0.75) {
                expansions -= 1;
                self.add_base("expansion #", spot, (0.7 * room).min(13.0))
            } else if self.random.chance(0.45) {
                self.wilds.push((spot, 0.5 * room.min(20.0)));
                continue;
            } else if is_high {
                self.add("overlook #", spot, (0.6 * room).min(10.0 * scale))
            } else {
                self.add("clearing #", spot, (0.4 * room).min(7.0 * scale))
            };
            self.marks[mark].level = is_high.then_some(Level::High);
        }
    }

    /// How many bases the map should have besides the homes and their naturals.
    pub(super) fn expansions(&self) -> usize {
        (self.size.x * self.size.y / 4000.0) as usize
    }

    /// Paves a region, and stands four monuments or rocks in it if it is wide enough to fight around them.
    pub(super) fn make_landmark(&mut self, mark: usize) {
        let Mark { center, radius, .. } = self.marks[mark];
        self.marks[mark].terrain = Some(self.theme.brush(self.theme.paving).name());
        if radius < 19.0 || self.marks.len() + 6 > MAX_REGIONS {
            return;
        }
        let stone = self.theme.brush(self.theme.monuments.first().copied().unwrap_or(self.theme.ridge));
        let heading = self.random.pick(&[Spot::new(1.0, 0.0), Spot::new(1.0, 1.0).unit()]);
        for step in [heading, heading.sideways(), heading * -1.0, heading.sideways() * -1.0] {
            let pillar = self.add("pillar #", center + step * (radius - 9.5).min(0.55 * radius), 3.0);
            self.marks[pillar].terrain = Some(stone.name());
            self.marks[pillar].level = Some(Level::High);
        }
    }

    pub(super) fn lowlands(&self) -> Vec<usize> {
        (0..self.marks.len()).filter(|&mark| !self.is_high(mark)).collect()
    }

    /// Those of `marks` to which a classic ramp from a plateau leads best, the best first.
    pub(super) fn below(&self, plateau: usize, marks: &[usize]) -> Vec<usize> {
        let center = self.marks[plateau].center;
        let detour = |&mark: &usize| {
            let way = self.marks[mark].center - center;
            let is_home = mark < self.homes.len();
            (way.length() + (-0.7 * way.y).max(0.0) + if is_home { 30.0 } else { 0.0 }) as u32
        };
        let mut marks = marks.to_vec();
        marks.sort_by_key(detour);
        marks
    }

    /// Gives each of the plateaus that has no ramp yet one to the best of `lowlands`.
    pub(super) fn add_ramps(&mut self, plateaus: impl IntoIterator<Item = usize>, lowlands: &[usize]) {
        for plateau in plateaus {
            let has_ramp = self.links.iter().any(|&(kind, from, _)| kind == LinkKind::Ramp && from == plateau);
            let wants_ramp = self.is_high(plateau) && self.marks[plateau].terrain.is_none() && !has_ramp;
            if let Some(&foot) = self.below(plateau, lowlands).first().filter(|_| wants_ramp) {
                self.link(LinkKind::Ramp, plateau, foot);
            }
        }
    }

    /// The pairs of `marks` that are neighbours: the shortest that join them all, and some of the others that have
    /// nothing between them.
    pub(super) fn neighbours(&mut self, marks: &[usize], chance_of_loop: f32) -> Vec<(usize, usize)> {
        let mut pairs = Vec::new();
        for (index, &a) in marks.iter().enumerate() {
            for &b in &marks[..index] {
                let [from, to] = [a, b].map(|mark| self.marks[mark].center);
                let halfway = (from + to) * 0.5;
                let is_between = |(other, mark): (usize, &Mark)| {
                    let reach = if marks.contains(&other) { 0.5 * from.distance(to) } else { mark.radius + 3.0 };
                    other != a && other != b && mark.center.distance(halfway) < reach
                };
                pairs.push((self.marks.iter().enumerate().any(is_between), from.distance(to) as u32, a, b));
            }
        }
        pairs.sort_unstable();
        let mut parts = Groups::new(self.marks.len());
        let chance_of_loop = chance_of_loop * (1.0 - self.strain);
        pairs.retain(|&(is_blocked, _, a, b)| parts.join(a, b) || !is_blocked && self.random.chance(chance_of_loop));
        pairs.into_iter().map(|(_, _, a, b)| (a, b)).collect()
    }

    /// Lays open ground between neighbours.
    pub(super) fn join(&mut self, marks: &[usize], chance_of_loop: f32) {
        for (a, b) in self.neighbours(marks, chance_of_loop) {
            self.link(LinkKind::Open, a, b);
        }
    }
}

/// A limit on the room at a spot that limits nothing.
pub(super) fn anywhere(_: Spot) -> f32 {
    f32::MAX
}
