//! From a description to a map.
//!
//! An attempt arranges the regions, claims corners for them, for their gates and for the lanes between, draws barriers
//! where parts must stay apart, fills the rest with scenery, and walks the result. One that fails is tried again with
//! other chances.

mod arrange;
mod barriers;
mod bases;
mod claims;
mod cover;
mod gates;
mod groups;
mod lanes;
mod masks;
mod places;
mod plan;
mod relief;
mod verify;

use star_edit_chk::{Point, Scenario};
use star_edit_terrain::Terrain;

use self::claims::Claims;
use self::gates::{Form, Gate};
pub(crate) use self::groups::Groups;
pub use self::places::{Place, PlaceKind};
use self::plan::Plan;
pub(crate) use self::plan::{LEAST_BASE_RADIUS, check_count, check_setting};
use crate::lattice::Corner;
use crate::random::Random;
use crate::spot::Noise;
use crate::{Canvas, Cause, Change, Crossing, Land, LandError, LinkKind, Setting};

/// How often an author's description is tried before it is refused.
const ATTEMPTS: u32 = 40;

/// A generated map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Landscape {
    /// The terrain, decorations and resources, with a start location for each home. The first home is a human Player 1's
    /// and the others are computers'. It has no locations but Anywhere, and no triggers.
    pub scenario: Scenario<'static>,
    /// The start locations, in the order of their players.
    pub homes: Vec<Point>,
    /// The regions in their order, and then the links.
    pub places: Vec<Place>,
    /// The description that it was made from.
    pub land: Land,
}

pub(crate) fn described(land: &Land) -> Result<Landscape, LandError> {
    within(land, ATTEMPTS)
}

/// Makes so many attempts. If all fail, the error is the one that came up most often.
pub(crate) fn within(land: &Land, attempts: u32) -> Result<Landscape, LandError> {
    let plan = Plan::new(land)?;
    let mut errors = Vec::new();
    for number in 0..attempts {
        let strain = (2.0 * number as f32 / ATTEMPTS as f32).min(1.0);
        match attempt(&plan, strain, &mut Random::at(land.setting.seed, number as i32, 0)) {
            Ok(landscape) => return Ok(landscape),
            Err(error) => errors.push(error),
        }
    }
    let count = |error: &&LandError| errors.iter().filter(|other| other == error).count();
    Err(errors.iter().max_by_key(count).expect("there is at least one attempt").clone())
}

fn attempt(plan: &Plan<'_>, strain: f32, random: &mut Random) -> Result<Landscape, LandError> {
    let Setting { tileset, width, height, .. } = plan.land.setting;
    let discs = arrange::arrange(plan, strain, random)?;
    let mut claims = Claims::new(plan, discs, random)?;
    let gates = place_gates(&mut claims, strain, random)?;
    let mut middles = lay_lanes(&mut claims, &gates, random)?;
    claims.trim()?;

    let backdrops = bases::backdrops(&mut claims);
    let lines = barriers::lines(&claims, strain, random);
    let mut field = relief::paint(&claims, &lines, &backdrops, random);
    cover::paint(&claims, &mut field, random);
    let mut canvas = Canvas::from_field(field, random.next()).expect("painting keeps a field drawable");
    let crossings = build_crossings(&claims, &gates, &mut canvas)?;
    let all_tiles = (0..height.into()).flat_map(|row| (0..width.into()).map(move |column| (column, row)));
    canvas.scatter(all_tiles.collect(), &cover::decoration_weights(&claims, random));

    verify::zones(&claims, &lines, &gates, &crossings, &canvas)?;
    let mut terrain = Terrain::from_tiles(tileset, width, height, canvas.layers().0.iter().copied());
    bases::add_resources(&claims, &mut terrain)?;
    verify::ways(&claims, &gates, &canvas, &terrain)?;

    for (gate, crossing) in gates.iter().zip(crossings) {
        let middle = crossing.map_or(gate.center().pixel(), |crossing| crossing.center);
        let ground = terrain.ground(crate::canvas::siege_tank());
        // A door is opened by a trigger on the place around its very middle.
        let is_door = crossing.is_some_and(|crossing| crossing.kind == crate::CrossingKind::Door);
        middles[gate.edge] =
            if is_door { Some(middle) } else { ground.nearest_ground(middle, Some(gate.exits[0].pixel())) };
    }
    let homes: Vec<Point> = plan.homes.iter().map(|&home| bases::hall(&claims, home)).collect();
    let mut scenario =
        Scenario::blank(tileset, width, height).map_err(|_| LandError::of_setting(Cause::MapSize(width, height)))?;
    canvas.write_to(&mut scenario);
    bases::write_units(&mut scenario, &homes, terrain.objects());
    let scenario = Scenario::parse(scenario.to_bytes().into_owned());
    Ok(Landscape { scenario, homes, places: places::list(&claims, &middles), land: plan.land.clone() })
}

fn place_gates(claims: &mut Claims<'_>, strain: f32, random: &mut Random) -> Result<Vec<Gate>, LandError> {
    let plan = claims.plan;
    let is_gate = |&edge: &usize| !matches!(plan.edges[edge].kind, LinkKind::Open | LinkKind::None);
    let mut edges: Vec<usize> = (0..plan.edges.len()).filter(is_gate).collect();
    random.shuffle(&mut edges);
    let slack = 2.0 + 12.0 * strain;
    let mut place =
        |edge: usize| gates::place(claims, edge, slack, random).ok_or_else(|| plan.blocked(&plan.edges[edge]));
    edges.into_iter().map(&mut place).collect()
}

/// Joins each gate to its two regions, and the ends of each open link. Returns the middles of the open links.
fn lay_lanes(claims: &mut Claims<'_>, gates: &[Gate], random: &mut Random) -> Result<Vec<Option<Point>>, LandError> {
    let plan = claims.plan;
    let mut lanes: Vec<(usize, [Corner; 2], [usize; 2])> = Vec::new();
    for gate in gates {
        let ends = gate.exits.into_iter().zip(plan.edges[gate.edge].ends);
        lanes.extend(ends.map(|(exit, node)| (gate.edge, [exit, claims.hearts[node]], [node, node])));
    }
    for (index, edge) in plan.edges.iter().enumerate().filter(|(_, edge)| edge.kind == LinkKind::Open) {
        lanes.push((index, edge.ends.map(|end| claims.hearts[end]), edge.ends));
    }
    // A long lane can go round a short one more easily than the other way about.
    lanes.sort_by_key(|(_, [from, to], _)| from.pixel().distance(to.pixel()));

    let hills = Noise::new(random, 10.0);
    let mut middles = vec![None; plan.edges.len()];
    for (edge, ends, owners) in lanes {
        let middle = lanes::lay(claims, ends, owners, hills).ok_or_else(|| plan.blocked(&plan.edges[edge]))?;
        middles[edge] = Some(middle.pixel());
    }
    Ok(middles)
}

/// Places the doodad of each gate that has one.
fn build_crossings(
    claims: &Claims<'_>,
    gates: &[Gate],
    canvas: &mut Canvas,
) -> Result<Vec<Option<Crossing>>, LandError> {
    let mut crossings = Vec::new();
    for gate in gates {
        let edge = &claims.plan.edges[gate.edge];
        let Form::Doodad { site, origin, .. } = gate.form else {
            crossings.push(None);
            continue;
        };
        let ends = gate.exits.map(Corner::pixel);
        let crossing = canvas.place_crossing(site, origin, ends, edge.kind == LinkKind::Door, &mut Change::default());
        crossings.push(Some(crossing.ok_or_else(|| claims.plan.blocked(edge))?));
    }
    Ok(crossings)
}
