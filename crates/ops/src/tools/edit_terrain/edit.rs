//! One edit of the terrain, from its keys to what the canvas is told.

use star_edit_chk::dialect::{and_list, quotable, whole_number};
use star_edit_chk::{Point, Rect, TILE};
use star_edit_landscape::{Brush, Canvas, Change, Direction, MAX_POINTS, PaintError, Shape};

use super::Painted;
use crate::land::check_length;
use crate::prelude::*;

const DEFAULT_PATH_WIDTH: i32 = 6 * TILE;
const DEFAULT_DENSITY: u8 = 50;
/// A tileset has no more tiles than this.
const MAX_TILE_PAIRS: usize = 32_768;
const AREA_KEYS: [&str; 6] = ["box", "place", "radius", "path", "width", "outline"];

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Op {
    Paint,
    Ramp,
    Bridge,
    Door,
    Decorate,
    Replace,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Keys {
    op: Op,
    /// Its editor name, such as High Dirt or Water.
    terrain: Option<String>,
    /// Left, top, right, bottom.
    #[serde(rename = "box")]
    bounds: Option<[i32; 4]>,
    /// Such as "1200, 800" or "halfway from P1 to P2".
    place: Option<String>,
    radius: Option<i32>,
    /// Places.
    path: Option<Vec<String>>,
    width: Option<i32>,
    outline: Option<Vec<String>>,
    /// The way down a ramp, such as south-west.
    facing: Option<String>,
    /// Whether a door starts open.
    open: Option<bool>,
    /// 0 to 100, default 50.
    density: Option<u8>,
    /// Replace: a terrain, or tile ids.
    from: Option<OneOrMany<Name>>,
    to: Option<OneOrMany<Name>>,
}

pub(super) enum TerrainEdit {
    Paint(Brush, Shape),
    Ramp { near: Point, facing: Option<Direction> },
    Bridge { near: Point },
    Door { near: Point, is_open: bool },
    Decorate { area: Shape, density: u8 },
    ReplaceTerrain { area: Shape, from: Brush, to: Brush },
    ReplaceTiles { area: Shape, pairs: Vec<(u16, u16)> },
}

impl TerrainEdit {
    pub(super) fn read(keys: &Keys, map: &mut Painted) -> Result<Self> {
        keys.check_that_all_apply()?;
        let whole_map = Shape::Box(map.scenario.bounds());
        match keys.op {
            Op::Paint => {
                let brush = brush(map, keys.terrain.as_deref().unwrap_or_default()).at("terrain")?;
                let missing = || Error::invalid("give the area: box, place and radius, path, or outline");
                Ok(Self::Paint(brush, keys.area(map)?.ok_or_else(missing)?))
            }
            Op::Ramp => Ok(Self::Ramp { near: keys.point(map)?, facing: keys.facing().at("facing")? }),
            Op::Bridge => Ok(Self::Bridge { near: keys.point(map)? }),
            Op::Door => Ok(Self::Door { near: keys.point(map)?, is_open: keys.open.unwrap_or(false) }),
            Op::Decorate => {
                let density = keys.density.unwrap_or(DEFAULT_DENSITY);
                if density > 100 {
                    return Err(Error::invalid(format!("use 0 to 100, not {density}")).at("density"));
                }
                Ok(Self::Decorate { area: keys.area(map)?.unwrap_or(whole_map), density })
            }
            Op::Replace => {
                let area = keys.area(map)?.unwrap_or(whole_map);
                keys.replacement(map, area)
            }
        }
    }

    pub(super) fn apply(&self, canvas: &mut Canvas) -> std::result::Result<Change, PaintError> {
        match self {
            Self::Paint(brush, area) => canvas.paint(*brush, area),
            Self::Ramp { near, facing } => canvas.ramp(*near, *facing),
            Self::Bridge { near } => canvas.bridge(*near),
            Self::Door { near, is_open } => canvas.door(*near, *is_open),
            Self::Decorate { area, density } => canvas.decorate(area, *density),
            Self::ReplaceTerrain { area, from, to } => canvas.replace_terrain(*from, *to, area),
            Self::ReplaceTiles { area, pairs } => canvas.replace_tiles(pairs, area),
        }
    }

    pub(super) fn why_nothing_changed(&self) -> String {
        match self {
            Self::Paint(brush, _) => format!("the area is {brush} already"),
            Self::ReplaceTerrain { from, .. } => format!("the area has no {from}"),
            Self::ReplaceTiles { .. } => "the area has none of those tiles".to_owned(),
            _ => "nothing fits there".to_owned(),
        }
    }
}

impl Keys {
    /// A key that the op would ignore is a mistake.
    fn check_that_all_apply(&self) -> Result<()> {
        let (own, takes_area): (&[&str], bool) = match self.op {
            Op::Paint => (&["terrain"], true),
            Op::Ramp => (&["place", "facing"], false),
            Op::Bridge => (&["place"], false),
            Op::Door => (&["place", "open"], false),
            Op::Decorate => (&["density"], true),
            Op::Replace => (&["from", "to", "terrain"], true),
        };
        let mut taken = own.to_vec();
        if takes_area {
            taken.extend(AREA_KEYS);
        }
        let given = [
            ("terrain", self.terrain.is_some()),
            ("box", self.bounds.is_some()),
            ("place", self.place.is_some()),
            ("radius", self.radius.is_some()),
            ("path", self.path.is_some()),
            ("width", self.width.is_some()),
            ("outline", self.outline.is_some()),
            ("facing", self.facing.is_some()),
            ("open", self.open.is_some()),
            ("density", self.density.is_some()),
            ("from", self.from.is_some()),
            ("to", self.to.is_some()),
        ];
        match given.into_iter().find(|(key, is_given)| *is_given && !taken.contains(key)) {
            Some((key, _)) => Err(Error::invalid(format!("this op takes only {}", and_list(taken))).at(key)),
            None => Ok(()),
        }
    }

    fn point(&self, map: &mut Painted) -> Result<Point> {
        let place = self.place.as_deref().ok_or_else(|| Error::invalid("give a place, such as \"1200, 800\""))?;
        map.locate(place).at("place")
    }

    fn facing(&self) -> Result<Option<Direction>> {
        let Some(name) = &self.facing else { return Ok(None) };
        let unknown = || Error::invalid(format!("{:?} is no direction; use one such as south-west", quotable(name)));
        Direction::from_name(name).map(Some).ok_or_else(unknown)
    }

    fn area(&self, map: &mut Painted) -> Result<Option<Shape>> {
        let mut shapes = Vec::new();
        if let Some([left, top, right, bottom]) = self.bounds {
            shapes.push(Shape::Box(Rect::new(left, top, right, bottom)));
        }
        if self.place.is_some() || self.radius.is_some() {
            let radius = self.radius.ok_or_else(|| Error::invalid("give a radius in pixels, 32 to a tile"))?;
            shapes.push(Shape::Circle { center: self.point(map)?, radius });
        }
        if let Some(path) = &self.path {
            let width = self.width.unwrap_or(DEFAULT_PATH_WIDTH);
            shapes.push(Shape::Path { points: points(map, "path", path)?, width });
        } else if self.width.is_some() {
            return Err(Error::invalid("only a path has a width; a circle has a radius").at("width"));
        }
        if let Some(outline) = &self.outline {
            shapes.push(Shape::Outline(points(map, "outline", outline)?));
        }
        if shapes.len() > 1 {
            return Err(Error::invalid("give only one of box, place, path and outline; use an edit for each area"));
        }
        Ok(shapes.pop())
    }

    fn replacement(&self, map: &Painted, area: Shape) -> Result<TerrainEdit> {
        let from: Vec<&str> = self.from.iter().flat_map(|names| names.iter()).map(|name| &**name).collect();
        let mut to: Vec<&str> = self.to.iter().flat_map(|names| names.iter()).map(|name| &**name).collect();
        to.extend(self.terrain.as_deref());
        check_length("from", from.len(), MAX_TILE_PAIRS)?;
        if from.is_empty() || (to.len() != 1 && to.len() != from.len()) {
            return Err(Error::invalid(
                "give from and to: two terrains, or tile ids with one new id for all or for each",
            ));
        }
        if let ([from], [to]) = (&from[..], &to[..])
            && whole_number::<i64>(from).is_none()
        {
            let from = brush(map, from).at("from")?;
            return Ok(TerrainEdit::ReplaceTerrain { area, from, to: brush(map, to).at("to")? });
        }
        let mut pairs = Vec::new();
        for (old, new) in from.iter().zip(to.iter().cycle()) {
            pairs.push((tile_id(old).at("from")?, tile_id(new).at("to")?));
        }
        Ok(TerrainEdit::ReplaceTiles { area, pairs })
    }
}

fn brush(map: &Painted, name: &str) -> Result<Brush> {
    Brush::named(map.scenario.tileset(), name).map_err(Error::invalid)
}

fn tile_id(text: &str) -> Result<u16> {
    let message = || format!("{:?} is no tile id from 0 to 65535; replace one terrain in each edit", quotable(text));
    whole_number(text).ok_or_else(|| Error::invalid(message()))
}

fn points(map: &mut Painted, key: &str, places: &[String]) -> Result<Vec<Point>> {
    check_length(key, places.len(), MAX_POINTS)?;
    let mut points = Vec::new();
    for (index, place) in places.iter().enumerate() {
        points.push(map.locate(place).at(format!("{key}[{index}]"))?);
    }
    Ok(points)
}
