//! The parts of a map that are sets of things with properties, and finding which thing in one map is which in another.

use std::collections::{HashMap, VecDeque};
use std::fmt::Display;

use star_edit_chk::text::escape;
use star_edit_chk::{
    Elevations, Force, Named, Player, Point, Rect, Scenario, SwitchId, UnitFields, UnitProperties, UnitType,
};

use crate::Map;

pub(super) struct Fact {
    pub(super) subject: String,
    /// One property a line.
    pub(super) lines: Vec<String>,
    /// The number by which tools or triggers refer to it.
    pub(super) index: Option<usize>,
    /// Whether it lies in a slot and has a name, which is then its first line.
    pub(super) is_named: bool,
    /// Ways to know it again in another map, the surest first.
    marks: Vec<Option<String>>,
}

impl Fact {
    /// A fact that its subject identifies.
    pub(super) fn new(subject: impl Display, lines: impl IntoIterator<Item = String>) -> Self {
        let subject = subject.to_string();
        Self {
            marks: vec![Some(subject.clone())],
            subject,
            lines: lines.into_iter().collect(),
            index: None,
            is_named: false,
        }
    }
}

/// Each fact of `new` with the one of `old` that it is, if any; then those that only `old` has.
pub(super) fn pair<'f>(old: &'f [Fact], new: &'f [Fact]) -> Vec<(Option<&'f Fact>, Option<&'f Fact>)> {
    let mut single: Vec<Option<&Fact>> = old.iter().map(Some).collect();
    let mut pairs: Vec<_> = new.iter().map(|fact| (None, Some(fact))).collect();
    for round in 0..old.iter().map(|fact| fact.marks.len()).max().unwrap_or(0) {
        let mark = |fact: Option<&'f Fact>| fact?.marks.get(round)?.as_deref();
        let mut waiting: HashMap<&str, VecDeque<usize>> = HashMap::new();
        for (place, mark) in single.iter().enumerate().filter_map(|(place, &fact)| Some((place, mark(fact)?))) {
            waiting.entry(mark).or_default().push_back(place);
        }
        for (partner, fact) in pairs.iter_mut().filter(|(partner, _)| partner.is_none()) {
            *partner = mark(*fact).and_then(|mark| single[waiting.get_mut(mark)?.pop_front()?].take());
        }
    }
    pairs.extend(single.into_iter().flatten().map(|fact| (Some(fact), None)));
    pairs
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", escape(text).replace('\n', "<0A>").replace('\r', "<0D>"))
}

/// `key: a, b` for a set of flags, from their names in capitals.
fn flags<'n>(key: &str, names: impl Iterator<Item = &'n str>) -> String {
    let names: Vec<String> = names.map(str::to_lowercase).collect();
    format!("{key}: {}", if names.is_empty() { "none".to_owned() } else { names.join(", ") })
}

pub(super) fn settings(scenario: &Scenario<'_>) -> Vec<Fact> {
    let (width, height) = scenario.dimensions();
    let settings = [
        ("title", quoted(&scenario.title())),
        ("description", quoted(&scenario.description())),
        ("version", scenario.version().0.to_string()),
        ("tileset", scenario.tileset().to_string()),
        ("size", format!("{width} x {height} tiles")),
    ];
    settings.into_iter().map(|(subject, value)| Fact::new(subject, [value])).collect()
}

pub(super) fn players(scenario: &Scenario<'_>) -> Vec<Fact> {
    let players = (0..12).map(Player).map(|player| {
        let mut lines =
            vec![format!("slot: {}", scenario.slot_type(player)), format!("race: {}", scenario.race(player))];
        lines.extend(scenario.force_of(player).map(|force| format!("force: {force}")));
        lines.push(match scenario.custom_color(player) {
            Some([red, green, blue]) => format!("color: #{red:02X}{green:02X}{blue:02X}"),
            None => format!("color: {}", scenario.color(player)),
        });
        Fact::new(player, lines)
    });
    let forces = Force::all().iter().map(|&force| {
        let name = format!("name: {}", quoted(&scenario.force_name(force).unwrap_or_default()));
        Fact::new(force, [name, flags("flags", scenario.force_flags(force).iter_names().map(|flag| flag.0))])
    });
    players.chain(forces).collect()
}

/// A thing in a numbered slot. It is the same thing if it keeps its name, or else if it keeps its slot.
fn in_slot(subject: String, slot: u32, name: Option<&str>, more: impl IntoIterator<Item = String>) -> Fact {
    let name = name.map(quoted);
    let marks = vec![Some(format!("{slot} {name:?}")), name.clone(), Some(slot.to_string())];
    let is_named = name.is_some();
    let lines = name.map(|name| format!("name: {name}")).into_iter().chain(more).collect();
    Fact { subject, lines, index: Some(slot as usize), is_named, marks }
}

pub(super) fn locations(scenario: &Scenario<'_>) -> Vec<Fact> {
    let facts = scenario.locations().map(|(id, location)| {
        let name = scenario.location_name(id);
        let Rect { left, top, right, bottom } = location.bounds();
        let elevations = Some(location.elevations()).filter(|&elevations| elevations != Elevations::all());
        let elevations = elevations.map(|elevations| flags("elevations", elevations.iter_names().map(|flag| flag.0)));
        let more = [format!("box: {left}, {top} to {right}, {bottom}")].into_iter().chain(elevations);
        let subject = format!("location {}", name.as_deref().map_or_else(|| format!("#{}", id.0), quoted));
        in_slot(subject, id.0, name.as_deref(), more)
    });
    facts.collect()
}

pub(super) fn switches(scenario: &Scenario<'_>) -> Vec<Fact> {
    let fact =
        |slot| in_slot(format!("Switch {}", slot + 1), slot, scenario.switch_name(SwitchId(slot)).as_deref(), None);
    (0..SwitchId::COUNT as u32).map(fact).collect()
}

/// The properties that the game applies, where they differ from a fresh unit's.
pub(super) fn properties(properties: &UnitProperties) -> Vec<String> {
    let fields = [
        (UnitFields::HIT_POINTS, "hit_points", u32::from(properties.hit_points), Some(100)),
        (UnitFields::SHIELDS, "shields", properties.shields.into(), Some(100)),
        (UnitFields::ENERGY, "energy", properties.energy.into(), None),
        (UnitFields::RESOURCES, "resources", properties.resources.get(), None),
        (UnitFields::HANGAR, "hangar", properties.hangar.get().into(), Some(0)),
    ];
    let applied = fields
        .into_iter()
        .filter(|&(field, _, value, fresh)| properties.active_fields().contains(field) && Some(value) != fresh);
    let states = Some(properties.active_states()).filter(|states| !states.is_empty());
    let states = states.map(|states| flags("states", states.iter_names().map(|flag| flag.0)));
    applied.map(|(_, key, value, _)| format!("{key}: {value}")).chain(states).collect()
}

/// A placed thing is the same one if nothing differs, or else if it stayed where it was, or else if it kept its owner.
fn placed(subject: String, index: Option<usize>, owner: Player, Point { x, y }: Point, more: Vec<String>) -> Fact {
    let mut lines = vec![format!("owner: {owner}"), format!("at: {x}, {y}")];
    lines.extend(more);
    let marks = [&lines[..], &lines[..2], &lines[1..2], &lines[..1]]
        .map(|lines| Some(format!("{subject} {}", lines.join(";"))));
    Fact { subject, lines, index, is_named: false, marks: marks.into() }
}

pub(super) fn units(scenario: &Scenario<'_>) -> Vec<Fact> {
    let by_serial: HashMap<u32, Point> =
        scenario.units().iter().map(|unit| (unit.serial.get(), unit.position())).collect();
    let units = scenario.units().iter().enumerate().map(|(index, unit)| {
        let mut more = if unit.kind() == UnitType::START_LOCATION { Vec::new() } else { properties(&unit.properties) };
        let linked =
            Some(unit.linked_serial.get()).filter(|&serial| serial != 0).and_then(|serial| by_serial.get(&serial));
        more.extend(linked.map(|Point { x, y }| format!("linked to: {x}, {y}")));
        placed(unit.kind().to_string(), Some(index), unit.owner(), unit.position(), more)
    });
    let sprites = scenario.sprites().iter().map(|sprite| {
        let subject =
            sprite.unit().map_or_else(|| format!("sprite {}", sprite.id), |unit| format!("{unit} as a sprite"));
        let more = (sprite.unit().is_some() && sprite.is_disabled()).then(|| "disabled".to_owned());
        placed(subject, None, Player(sprite.owner), sprite.position(), more.into_iter().collect())
    });
    units.chain(sprites).collect()
}

pub(super) fn sounds(map: &Map) -> Vec<Fact> {
    let facts = map.sounds().into_iter().map(|sound| {
        let contents = map
            .read_sound(&sound.path)
            .map(|bytes| format!("{} bytes, checksum {:08x}", bytes.len(), crc32fast::hash(&bytes)));
        let marks = vec![Some(sound.path.to_ascii_lowercase())];
        Fact { marks, ..Fact::new(quoted(&sound.path), [contents.unwrap_or_else(|_| "unreadable".to_owned())]) }
    });
    facts.collect()
}
