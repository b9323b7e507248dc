//! The layouts that are drawn on a grid of cells: trail and installation.

use super::Role;
use super::sketch::Sketch;
use crate::random::Random;
use crate::spot::Spot;
use crate::{Level, LinkKind, Surroundings};

/// Places for regions, and which of them lie side by side.
struct Cells {
    centers: Vec<Spot>,
    neighbours: Vec<Vec<usize>>,
}

impl Cells {
    /// Cells are neighbours if they are one of `steps` apart, either way round.
    fn new(cells: &[((i32, i32), Spot)], steps: &[(i32, i32)]) -> Cells {
        let is_beside = |(ax, ay): (i32, i32), (bx, by): (i32, i32)| {
            steps.contains(&(ax - bx, ay - by)) || steps.contains(&(bx - ax, by - ay))
        };
        let beside =
            |&(cell, _): &((i32, i32), Spot)| (0..cells.len()).filter(|&it| is_beside(cell, cells[it].0)).collect();
        Cells {
            centers: cells.iter().map(|&(_, center)| center).collect(),
            neighbours: cells.iter().map(beside).collect(),
        }
    }

    fn nearest(&self, spot: Spot) -> Option<usize> {
        (0..self.centers.len()).min_by_key(|&cell| self.centers[cell].distance(spot) as u32)
    }

    /// The best of some random walks that never meet themselves: about so long, and ending far from their start.
    fn winding_way(&self, start: usize, length: usize, random: &mut Random) -> Vec<usize> {
        let walk = |_| {
            let mut way = vec![start];
            while way.len() < length {
                let free = self.neighbours[way[way.len() - 1]].iter().copied().filter(|cell| !way.contains(cell));
                let free: Vec<usize> = free.collect();
                if free.is_empty() {
                    break;
                }
                way.push(random.pick(&free));
            }
            way
        };
        let worth =
            |way: &Vec<usize>| (way.len(), self.centers[way[way.len() - 1]].distance(self.centers[start]) as u32);
        (0..60).map(walk).max_by_key(worth).unwrap_or_default()
    }

    /// Hangs every other cell on a way. Returns each with the cell that it hangs on.
    fn branches(&self, way: &[usize], random: &mut Random) -> Vec<(usize, usize)> {
        // Nothing lies behind the end of the way.
        let mut reached = way[..way.len() - 1].to_vec();
        let mut branches = Vec::new();
        loop {
            let is_new = |cell: &usize| !reached.contains(cell) && !way.contains(cell);
            let sprouts =
                |&from: &usize| self.neighbours[from].iter().copied().filter(is_new).map(move |to| (to, from));
            let sprouts: Vec<(usize, usize)> = reached.iter().flat_map(sprouts).collect();
            if sprouts.is_empty() {
                return branches;
            }
            let branch = random.pick(&sprouts);
            reached.push(branch.0);
            branches.push(branch);
        }
    }
}

/// Every other point of a grid, as bricks lie in a wall. Each comes with its column and row.
fn bricks(sketch: &mut Sketch<'_>, columns: i32, rows: i32, margin: Spot) -> Vec<((i32, i32), Spot)> {
    let across = (sketch.size.x - 2.0 * margin.x) / (columns - 1) as f32;
    let down = (sketch.size.y - 2.0 - 2.0 * margin.y) / (rows - 1) as f32;
    let parity = sketch.random.below(2) as i32;
    (0..columns * rows)
        .map(|index| (index % columns, index / columns))
        .filter(|(column, row)| (column + row) % 2 == parity)
        .map(|(column, row)| ((column, row), margin + Spot::new(column as f32 * across, row as f32 * down)))
        .collect()
}

/// The cells of a maze, each with its region.
struct Maze {
    way: Vec<usize>,
    branches: Vec<(usize, usize)>,
    /// For each cell, its region once it has one.
    marks: Vec<usize>,
}

impl Maze {
    /// Lays a way through a share of the cells, from the player to the exit, and gives every cell a region.
    fn new(sketch: &mut Sketch<'_>, cells: &Cells, share: f32, names: [&str; 2], radius: f32) -> Option<Maze> {
        let turn = sketch.first_turn();
        let start = cells.nearest(sketch.rim(turn, 0.0))?;
        let length = ((share * cells.centers.len() as f32) as usize).max(3);
        let way = cells.winding_way(start, length, &mut sketch.random);
        let branches = cells.branches(&way, &mut sketch.random);
        if way.len() < 3 {
            return None;
        }

        // Homes lie beside the way where they can, friends near its start and enemies near its end.
        let middle = way[way.len() / 2];
        let progress = |mut cell: usize| loop {
            match way.iter().position(|&other| other == cell) {
                Some(index) => return index as f32 / way.len() as f32,
                None => cell = branches.iter().find(|branch| branch.0 == cell).map_or(start, |branch| branch.1),
            }
        };
        let mut marks = vec![None; cells.centers.len()];
        marks[start] = Some(0);
        let spare = way[1..way.len() - 1].iter().copied().filter(|&cell| cell != middle);
        let spare: Vec<usize> = branches.iter().map(|branch| branch.0).chain(spare).collect();
        let mut enemies = 0.0;
        for home in 1..sketch.homes.len() {
            let wanted = match sketch.homes[home].role {
                Role::Player | Role::Ally => 0.0,
                Role::Neutral => 0.5,
                Role::Enemy => 0.95 - 0.2 * enemies,
            };
            enemies += f32::from(sketch.homes[home].role == Role::Enemy);
            let misfit = |&cell: &usize| {
                let is_by_base = cells.neighbours[cell]
                    .iter()
                    .any(|&it| marks[it].is_some_and(|it: usize| sketch.marks[it].has_base));
                let crowding = if is_by_base { sketch.strain } else { 0.0 };
                (100.0 * ((progress(cell) - wanted).abs() + crowding)) as u32 + if way.contains(&cell) { 30 } else { 0 }
            };
            let cell = spare.iter().copied().filter(|&cell| marks[cell].is_none()).min_by_key(misfit)?;
            marks[cell] = Some(home);
        }

        for cell in way.iter().copied().chain(branches.iter().map(|branch| branch.0)) {
            let name = match way.iter().position(|&other| other == cell) {
                Some(index) if index + 1 == way.len() => "exit",
                Some(_) if cell == middle => "middle",
                Some(_) => names[0],
                None => names[1],
            };
            let radius = radius * sketch.random.between(0.8, 1.2);
            let mark = *marks[cell].get_or_insert_with(|| sketch.add(name, Spot::default(), radius));
            sketch.marks[mark].center = cells.centers[cell];
        }
        Some(Maze { way, branches, marks: marks.into_iter().map(Option::unwrap_or_default).collect() })
    }

    fn is_dead_end(&self, cell: usize) -> bool {
        self.branches.iter().all(|branch| branch.1 != cell)
    }
}

pub(super) fn trail(sketch: &mut Sketch<'_>) -> Option<()> {
    let is_marsh = sketch.shorter_side() >= 90.0 && sketch.random.chance(0.25);
    sketch.surroundings = if is_marsh { Surroundings::Water } else { Surroundings::Cliffs };
    // The cells are those of a honeycomb, so that the way bends at no right angle.
    let pitch =
        (27.0 * sketch.scale()).max((sketch.size.x * sketch.size.y / 36.0).sqrt()) * sketch.random.between(0.9, 1.1);
    let columns = ((2.0 * (sketch.size.x - 18.0) / pitch + 1.3) as i32).max(4);
    let rows = (((sketch.size.y - 16.0) / (0.8 * pitch) + 1.4) as i32).max(3);
    let mut cells = bricks(sketch, columns, rows, Spot::new(0.35 * pitch, 0.33 * pitch));
    cells.iter_mut().for_each(|(_, center)| *center = center.jittered(0.1 * pitch, &mut sketch.random));
    for home in &mut sketch.marks {
        home.radius = home.radius.min(if home.has_base { 0.42 * pitch } else { 0.28 * pitch });
    }
    let cells = Cells::new(&cells, &[(1, 1), (1, -1), (2, 0)]);
    let maze = Maze::new(sketch, &cells, 0.68, ["bend #", "pocket #"], 0.19 * pitch)?;

    let narrow = |sketch: &mut Sketch<'_>| if is_marsh { sketch.water_crossing(0.7) } else { LinkKind::Pass };
    // Every other stretch is narrow, which leaves no short cut between two bends.
    for (index, pair) in maze.way.windows(2).enumerate() {
        let kind = if index % 2 == 1 { narrow(sketch) } else { LinkKind::Open };
        sketch.link(kind, maze.marks[pair[1]], maze.marks[pair[0]]);
    }
    for &(cell, from) in &maze.branches {
        let [pocket, from] = [cell, from].map(|cell| maze.marks[cell]);
        let is_above = sketch.marks[pocket].center.y < sketch.marks[from].center.y + 0.3 * pitch;
        if is_above && maze.is_dead_end(cell) && sketch.random.chance(0.6 - sketch.strain) {
            sketch.marks[pocket].level = Some(Level::High);
            sketch.marks[pocket].radius += 1.5;
            sketch.link(LinkKind::Ramp, pocket, from);
        } else {
            let kind = narrow(sketch);
            sketch.link(kind, pocket, from);
        }
    }
    // Units cut the corners, so the way as it is drawn must be well longer than the map.
    let length: f32 = maze.way.windows(2).map(|pair| cells.centers[pair[0]].distance(cells.centers[pair[1]])).sum();
    sketch.insist_on(length > 1.5 * sketch.size.x.max(sketch.size.y))
}

pub(super) fn installation(sketch: &mut Sketch<'_>) -> Option<()> {
    sketch.surroundings = Surroundings::Cliffs;
    // Rooms lie like bricks, so that the corridors between them follow the diagonals.
    let pitch = ((sketch.size.x * sketch.size.y / 150.0).sqrt()).max(12.5 - 2.5 * sketch.strain);
    let columns = (((sketch.size.x - 20.0) / (2.0 * pitch) + 1.5) as i32).max(3);
    let rows = ((sketch.size.y - 16.0) / pitch + 1.3) as i32;
    let cells = bricks(sketch, columns, rows, Spot::new(0.9 * pitch, 0.65 * pitch));
    let radius = 0.62 * pitch;
    sketch.marks.iter_mut().for_each(|home| home.radius = radius);
    let maze = Maze::new(sketch, &Cells::new(&cells, &[(1, 1), (1, -1)]), 0.5, ["room #", "room #"], radius)?;
    // Some rooms are mere bends of a corridor and some are halls, of which the largest is in the middle.
    let middle = maze.way[maze.way.len() / 2];
    for &room in maze.marks.iter().filter(|&&room| room >= sketch.homes.len()) {
        let is_passed = maze.way[..maze.way.len() - 1].iter().any(|&cell| maze.marks[cell] == room);
        if room == maze.marks[middle] {
            sketch.marks[room].radius = (1.6 - 0.55 * sketch.strain) * radius;
        } else if is_passed && sketch.random.chance(0.4) {
            sketch.marks[room].radius = 3.5;
        } else if sketch.random.chance(0.3 - sketch.strain) {
            sketch.marks[room].radius = 1.4 * radius;
        }
    }

    // Stairs lead down only to the south. The way may go down once, and comes up where it next turns north.
    let mut has_been_down = false;
    for (index, pair) in maze.way.windows(2).enumerate() {
        let [from, room] = [maze.marks[pair[0]], maze.marks[pair[1]]];
        let goes_south = sketch.marks[room].center.y > sketch.marks[from].center.y;
        if is_low(sketch, from) && !goes_south {
            sketch.link(LinkKind::Ramp, room, from);
        } else if is_low(sketch, from) {
            go_down(sketch, room, from);
        } else if goes_south && !has_been_down && index > 0 && sketch.random.chance(0.4 - sketch.strain) {
            has_been_down = true;
            go_down(sketch, room, from);
        } else {
            let kind = if index % 3 == 0 || sketch.random.chance(0.2) { LinkKind::Door } else { LinkKind::Open };
            sketch.link(kind, room, from);
        }
    }
    for &(cell, from) in &maze.branches {
        let [room, from] = [cell, from].map(|cell| maze.marks[cell]);
        let is_below = sketch.marks[room].center.y > sketch.marks[from].center.y;
        if is_low(sketch, from) || is_below && maze.is_dead_end(cell) && sketch.random.chance(0.9 - sketch.strain) {
            go_down(sketch, room, from);
        } else {
            let kind = sketch.random.pick(&[LinkKind::Door, LinkKind::Door, LinkKind::Open]);
            sketch.link(kind, room, from);
        }
    }
    sketch.insist_on(sketch.has_link(LinkKind::Door) && sketch.has_link(LinkKind::Ramp))
}

fn is_low(sketch: &Sketch<'_>, room: usize) -> bool {
    sketch.marks[room].level == Some(Level::Low)
}

/// Puts a room on the lower floor, and joins it to another on either floor.
fn go_down(sketch: &mut Sketch<'_>, room: usize, from: usize) {
    sketch.marks[room].level = Some(Level::Low);
    let kind = if is_low(sketch, from) { LinkKind::Open } else { LinkKind::Ramp };
    sketch.link(kind, room, from);
}
