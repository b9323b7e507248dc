//! The named places that regions and links become.

use star_edit_chk::dialect::same_name;
use star_edit_chk::{Point, Rect, TILE};

use super::bases::hall;
use super::claims::Claims;
use crate::LinkKind;

/// What a [`Place`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlaceKind {
    /// A region with a start location.
    Home,
    /// Another region with resources.
    Base,
    /// Any other region.
    Region,
    /// A ramp, pass, ford, bridge or door, or the middle of open ground whose link has a name.
    Link,
}

/// A region or link on the finished map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// Its name, which no other place has.
    pub name: String,
    /// What it is.
    pub kind: PlaceKind,
    /// Its middle in pixels, where a Siege Tank can stand unless it is a lake. In a base the town hall goes here.
    pub center: Point,
    /// A box around the middle that holds most of it.
    pub bounds: Rect,
}

/// `middles` has, for each of the plan's edges, the middle of its gate or lane.
pub(super) fn list(claims: &Claims<'_>, middles: &[Option<Point>]) -> Vec<Place> {
    let plan = claims.plan;
    let map = Rect::new(0, 0, plan.size.pixel().x, plan.size.pixel().y);
    let around = |center: Point, side: i32| Rect::centered(center, side, side).intersection(map).unwrap_or(map);
    let mut places = Vec::new();
    for (index, region) in plan.land.regions.iter().enumerate() {
        let kind = match plan.homes.contains(&index) {
            true => PlaceKind::Home,
            false if region.base => PlaceKind::Base,
            false => PlaceKind::Region,
        };
        let center = if kind == PlaceKind::Region { claims.hearts[index].pixel() } else { hall(claims, index) };
        let side = (1.4 * claims.discs[index].radius) as i32 * TILE;
        places.push(Place { name: region.name.clone(), kind, center, bounds: around(center, side) });
    }

    let links = &plan.land.links;
    for (edge, middle) in plan.edges.iter().zip(middles) {
        let (Some(link), &Some(center)) = (edge.link.map(|index| &links[index]), middle) else { continue };
        let is_taken = |name: &String| {
            let given = links.iter().filter_map(|link| link.name.as_ref());
            places.iter().map(|place| &place.name).chain(given).any(|other| same_name(other, name))
        };
        let name = match (&link.name, link.kind) {
            (Some(name), _) => name.clone(),
            (None, LinkKind::Open) => continue,
            (None, kind) => {
                let kind = if kind == LinkKind::ClosedDoor { LinkKind::Door } else { kind };
                let regions = edge.ends.iter().filter_map(|&end| plan.land.regions.get(end));
                let region = regions.min_by_key(|region| !same_name(&region.name, &link.from));
                let stem = format!("{} {kind}", region.map_or(&link.from, |region| &region.name));
                let mut names = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
                names.find(|name| !is_taken(name)).unwrap_or_default()
            }
        };
        places.push(Place { name, kind: PlaceKind::Link, center, bounds: around(center, 6 * TILE) });
    }
    places
}
