//! What is drawn on top of the terrain, gathered from the scenario.

use std::collections::{BTreeMap, BTreeSet};

use star_edit_chk::{LocationId, Player, Rect, UnitType, text};

use super::canvas::{Canvas, Rgb, mix};
use super::font::Font;
use super::frame::View;
use super::labels::Label;
use super::legend::Entry;
use super::palette::{self, GAS, INK, LOCATIONS, MINERALS, NEUTRAL, ROUTES, WHITE};
use super::symbols::{Symbol, middle};
use super::{Layer, Picture};
use crate::object::{Object, Role, Shape};

/// Longer names are cut to this many pixels.
const LABEL_WIDTH: i32 = 190;
/// More locations in view than this are a crowd.
const CROWD: usize = 70;
/// Mappers park spare locations on one box. Of more than this many, only the first is labelled, with their count.
const STACK: usize = 4;
/// No more objects are drawn than this, which is more than the game holds.
const MAX_DRAWN: usize = 8192;
/// Only the largest so many groups of units are named.
const MAX_NAMED: usize = 150;
/// Units of one type and owner share a name if they are within this many pixels on the image.
const GROUP_REACH: i32 = 28;

/// One of a group of like units, their number, and the box around them on the image.
type Group = (Object, usize, Rect);

pub(super) struct Things<'a> {
    picture: &'a Picture<'a>,
    objects: Vec<(Symbol, Object)>,
    pub(super) locations: Vec<(LocationId, Rect)>,
}

impl<'a> Things<'a> {
    pub(super) fn new(picture: &'a Picture<'a>, region: Rect) -> Things<'a> {
        let wanted = |object: &&Object| {
            let layer = match Symbol::of(Role::of(object.unit)) {
                Symbol::Resource => Layer::Resources,
                Symbol::Start => Layer::Starts,
                _ => Layer::Units,
            };
            picture.shows(layer) && object.unit != UnitType::MAP_REVEALER && object.bounds().overlaps(region)
        };
        let in_view = picture.terrain.objects().iter().filter(wanted).take(MAX_DRAWN);
        let mut objects: Vec<_> = in_view.map(|object| (Symbol::of(Role::of(object.unit)), *object)).collect();
        objects.sort_by_key(|&(symbol, _)| symbol);
        let slots = picture.scenario.locations().filter(|_| picture.shows(Layer::Locations));
        let in_order = |Rect { left, top, right, bottom }| {
            Rect::new(left.min(right), top.min(bottom), left.max(right), top.max(bottom))
        };
        // A box around the whole view says nothing, nor does Anywhere when an editor has left it a little short, nor a
        // slot that has only a name.
        let locations = (slots.map(|(id, location)| (id, in_order(location.bounds()))))
            .filter(|&(_, rect)| rect.grown(1).overlaps(region) && rect.intersection(region) != Some(region))
            .filter(|&(id, rect)| {
                rect != Rect::default() && !(id == LocationId::ANYWHERE && (rect.left, rect.top) == (0, 0))
            })
            .take(usize::from(u8::MAX));
        Things { picture, objects, locations: locations.collect() }
    }

    pub(super) fn is_crowded(&self) -> bool {
        self.locations.len() > CROWD
    }

    fn color(&self, object: &Object) -> Rgb {
        match Role::of(object.unit) {
            Role::Minerals => MINERALS,
            Role::Geyser => GAS,
            _ => palette::player(self.picture.scenario, object.owner),
        }
    }

    pub(super) fn legend(&self) -> Vec<Entry> {
        let has_role = |role| self.objects.iter().any(|(_, object)| Role::of(object.unit) == role);
        let has = |symbol| self.objects.iter().any(|&(shown, _)| shown == symbol);
        let signs = [
            (has_role(Role::Minerals), Symbol::Resource, MINERALS, "minerals"),
            (has_role(Role::Geyser), Symbol::Resource, GAS, "geyser"),
            (!self.locations.is_empty(), Symbol::Location, LOCATIONS[0], "location"),
            (!self.picture.routes.is_empty(), Symbol::Route, ROUTES[0], "route"),
            (has(Symbol::Start), Symbol::Start, palette::PAPER, "start"),
            (has(Symbol::Building), Symbol::Building, NEUTRAL, "building"),
            (has(Symbol::Unit), Symbol::Unit, NEUTRAL, "unit"),
            (has(Symbol::Flyer), Symbol::Flyer, NEUTRAL, "flyer"),
            (has(Symbol::Item), Symbol::Item, NEUTRAL, "beacon, item"),
        ];
        let owned = self.objects.iter().filter(|(symbol, _)| !matches!(symbol, Symbol::Resource | Symbol::Start));
        let owners: BTreeSet<Player> = owned.map(|(_, object)| object.owner.min(Player::PLAYER_12)).collect();
        let players = owners.into_iter().map(|owner| {
            let name = if owner == Player::PLAYER_12 { "neutral".to_owned() } else { format!("P{}", owner.0 + 1) };
            Entry::new(Symbol::Flat, palette::player(self.picture.scenario, owner), name)
        });
        let signs =
            signs.into_iter().filter(|sign| sign.0).map(|(_, symbol, color, text)| Entry::new(symbol, color, text));
        signs.chain(players).collect()
    }

    /// Returns the signs that labels should keep off.
    pub(super) fn draw(&self, canvas: &mut Canvas, font: &mut Font, view: &View) -> Vec<Rect> {
        let mut keep_clear = Vec::new();
        for &(id, rect) in &self.locations {
            let rect = view.rect(rect, 4);
            // Tints pile up in a crowd, and would falsify the levels.
            if !self.is_crowded() && rect.width().max(rect.height()) < view.screen.width() / 6 {
                canvas.fill(rect, location_color(id), 0.13);
            }
            Symbol::Location.draw(canvas, rect, location_color(id));
        }
        for (route, &color) in self.picture.routes.iter().zip(ROUTES.iter().cycle()) {
            let spots: Vec<_> = route.points().iter().map(|&point| view.spot(point)).collect();
            for (width, color) in [(4.6, INK), (2.4, color)] {
                spots.windows(2).for_each(|leg| canvas.line(leg[0], leg[1], width, color));
                canvas.disc(spots[spots.len() - 1], 3.0 + width / 2.0, color);
            }
        }
        for (symbol, object) in &self.objects {
            let (rect, color) = (object_rect(view, *symbol, object), self.color(object));
            symbol.draw(canvas, rect, color);
            if *symbol == Symbol::Start {
                let (name, (x, y)) = (format!("P{}", u32::from(object.owner.0) + 1), middle(rect));
                let is_light = 2 * u32::from(color[0]) + 5 * u32::from(color[1]) + u32::from(color[2]) > 1150;
                let corner = (x as i32 - font.width(&name) / 2, y as i32 - (font.height() + 1) / 2);
                font.draw(canvas, corner, &name, if is_light { INK } else { WHITE });
                keep_clear.push(rect);
            }
        }
        for &(point, _) in &self.picture.marks {
            let rect = view.rect(Rect::centered(point, 0, 0), 10);
            Symbol::Mark.draw(canvas, rect, WHITE);
            keep_clear.push(rect);
        }
        keep_clear
    }

    /// The labels: first one for each of `locations`, in order. With each of those, whether its name can be drawn whole.
    pub(super) fn labels(&self, font: &mut Font, view: &View) -> (Vec<Label>, Vec<bool>) {
        let (mut labels, mut whole) = (Vec::new(), Vec::new());
        for &(id, rect) in &self.locations {
            let name = self.picture.scenario.location_name(id).unwrap_or_default();
            let (name, short) = (text::plain(&name), format!("#{}", id.0));
            let drawn = font.shortened(&font.drawable(&name), LABEL_WIDTH);
            whole.push(drawn == name.trim());
            let full = match drawn.chars().any(char::is_alphanumeric) {
                true if drawn == name.trim() => drawn,
                true => format!("{short} {drawn}"),
                false => short.clone(),
            };
            let stack: Vec<LocationId> =
                self.locations.iter().filter(|other| other.1 == rect).map(|other| other.0).collect();
            let (full, short) = match stack.len() {
                0..=STACK if font.width(&full) <= font.width(&short) => (full.clone(), full),
                0..=STACK => (full, short),
                count if stack[0] == id => (format!("{full} +{}", count - 1), format!("{short} +{}", count - 1)),
                _ => Default::default(),
            };
            labels.push(Label { target: view.rect(rect, 4), solid: false, color: location_color(id), full, short });
        }
        let mut add = |target: Rect, color: Rgb, text: &str| {
            let full = font.shortened(&font.drawable(text), LABEL_WIDTH);
            labels.push(Label { target, solid: true, color, short: full.clone(), full });
        };
        for (point, text) in &self.picture.marks {
            if !text.is_empty() && view.region.contains(*point) {
                add(view.rect(Rect::centered(*point, 0, 0), 10), WHITE, text);
            }
        }
        for (object, count, rect) in self.groups(view) {
            let name = object.unit.to_string();
            let name =
                ["Terran ", "Zerg ", "Protoss "].iter().find_map(|race| name.strip_prefix(race)).unwrap_or(&name);
            let color = mix(self.color(&object), WHITE, 0.55);
            add(rect, color, &if count == 1 { name.to_owned() } else { format!("{count} {name}") });
        }
        (labels, whole)
    }

    fn groups(&self, view: &View) -> Vec<Group> {
        let mut by_kind: BTreeMap<(Player, UnitType), Vec<Group>> = BTreeMap::new();
        for &(symbol, object) in self.objects.iter().filter(|_| self.picture.shows(Layer::UnitNames)) {
            if matches!(symbol, Symbol::Resource | Symbol::Start) {
                continue;
            }
            let (groups, rect) =
                (by_kind.entry((object.owner, object.unit)).or_default(), object_rect(view, symbol, &object));
            // Buildings stand apart, and one name for several would point at none of them.
            let reach = if symbol == Symbol::Building { 2 } else { GROUP_REACH };
            match groups.iter_mut().find(|group| group.2.grown(reach).overlaps(rect)) {
                Some((_, count, all)) => {
                    *count += 1;
                    *all = Rect::new(
                        all.left.min(rect.left),
                        all.top.min(rect.top),
                        all.right.max(rect.right),
                        all.bottom.max(rect.bottom),
                    );
                }
                None => groups.push((object, 1, rect)),
            }
        }
        let mut groups: Vec<_> = by_kind.into_values().flatten().collect();
        groups.sort_by_key(|&(_, count, _)| std::cmp::Reverse(count));
        groups.truncate(MAX_NAMED);
        groups
    }
}

fn location_color(id: LocationId) -> Rgb {
    LOCATIONS[id.0.saturating_sub(1) as usize % LOCATIONS.len()]
}

fn object_rect(view: &View, symbol: Symbol, object: &Object) -> Rect {
    match symbol {
        Symbol::Start => view.rect(Rect::centered(object.position, 0, 0), 22),
        Symbol::Resource => view.rect(Shape::of(object.unit).footprint(object.position).grown(-2), 3),
        _ => view.rect(object.bounds(), 4),
    }
}
