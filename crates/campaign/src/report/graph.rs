//! The missions and their links as a drawing, from the top down.

use maud::{Markup, html};

use super::words;
use crate::{Build, Mission};

// All lengths are in pixels.
const BOX_WIDTH: usize = 200;
const BOX_HEIGHT: usize = 48;
const COLUMN: usize = BOX_WIDTH + 30;
const ROW: usize = BOX_HEIGHT + 44;
const MARGIN: usize = 8;
/// The distance between arrows that pass beside the boxes.
const LANE: usize = 14;
/// As many letters of a title as fit in a box.
const TITLE_LETTERS: usize = 24;

/// A mission's box: its row, and its left edge.
#[derive(Clone, Copy)]
struct Node {
    row: usize,
    left: usize,
}

impl Node {
    fn top(self) -> usize {
        MARGIN + self.row * ROW
    }

    fn center(self) -> usize {
        self.left + BOX_WIDTH / 2
    }
}

struct Edge {
    from: usize,
    to: usize,
    /// The objectives of the victories that lead this way.
    objectives: Vec<String>,
}

pub(super) fn draw(build: &Build) -> Markup {
    let edges = edges(build);
    let nodes = arrange(build.missions.len(), &edges);
    let mut right = nodes.iter().map(|node| node.left + BOX_WIDTH).max().unwrap_or(0);
    let mut paths = Vec::new();
    for edge in &edges {
        let from = nodes[edge.from];
        let to = nodes[edge.to];
        if to.row == from.row + 1 {
            paths.push(format!("M{} {}L{} {}", from.center(), from.top() + BOX_HEIGHT, to.center(), to.top()));
        } else {
            right += LANE;
            paths.push(detour(from, to, right));
        }
    }
    let height = nodes.iter().map(|node| node.top() + ROW).max().unwrap_or(0);
    html! {
        svg.graph width=(right + MARGIN) height=(height) role="img" aria-label="Which mission leads to which" {
            marker #arrow viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto" {
                path d="M0 0L8 4L0 8z" {}
            }
            @for (edge, path) in edges.iter().zip(&paths) {
                path.link d=(path) marker-end="url(#arrow)" { title { (edge.objectives.join("\n")) } }
            }
            @for (mission, node) in build.missions.iter().zip(&nodes) { (mission_box(mission, *node)) }
        }
    }
}

/// An arrow that skips rows or goes back. It runs in the gaps between rows and in a lane of its own, so it crosses no box.
fn detour(from: Node, to: Node, lane: usize) -> String {
    let start = from.left + BOX_WIDTH - 20;
    let end = to.left + BOX_WIDTH - 20;
    let below = from.top() + BOX_HEIGHT + 12;
    if to.row > from.row {
        format!("M{start} {}V{below}H{lane}V{}H{end}V{}", from.top() + BOX_HEIGHT, to.top() - 18, to.top())
    } else {
        let bottom = to.top() + BOX_HEIGHT;
        format!("M{start} {}V{below}H{lane}V{}H{}V{bottom}", from.top() + BOX_HEIGHT, bottom + 20, end - 20)
    }
}

fn edges(build: &Build) -> Vec<Edge> {
    let mut edges: Vec<Edge> = Vec::new();
    for (from, mission) in build.missions.iter().enumerate() {
        for link in &mission.links {
            let Some(file) = &link.file else { continue };
            let Some(to) = build.missions.iter().position(|other| other.file.eq_ignore_ascii_case(file)) else {
                continue;
            };
            let ending = mission.endings.iter().find(|ending| ending.trigger == link.trigger);
            let objective = ending.map(|ending| words(&ending.objective));
            match edges.iter_mut().find(|edge| edge.from == from && edge.to == to) {
                Some(edge) => edge.objectives.extend(objective),
                None => edges.push(Edge { from, to, objectives: Vec::from_iter(objective) }),
            }
        }
    }
    edges
}

/// Puts each mission below every earlier one that leads to it, and centres the rows.
fn arrange(count: usize, edges: &[Edge]) -> Vec<Node> {
    let mut rows = vec![0; count];
    // Edges are in the order of the missions that they leave, so a mission's row is final before it is used.
    for edge in edges.iter().filter(|edge| edge.from < edge.to) {
        rows[edge.to] = rows[edge.to].max(rows[edge.from] + 1);
    }
    let in_row = |row: usize, missions: &[usize]| missions.iter().filter(|&&other| other == row).count();
    let widest = rows.iter().map(|&row| in_row(row, &rows)).max().unwrap_or(0);
    let node = |(index, &row): (usize, &usize)| {
        let indent = (widest - in_row(row, &rows)) * COLUMN / 2;
        Node { row, left: MARGIN + indent + in_row(row, &rows[..index]) * COLUMN }
    };
    rows.iter().enumerate().map(node).collect()
}

fn mission_box(mission: &Mission, node: Node) -> Markup {
    let title = words(&mission.title);
    let mut shown: String = title.chars().take(TITLE_LETTERS).collect();
    if shown.len() < title.len() {
        shown.push('…');
    }
    let is_finale = mission.links.iter().any(|link| link.file.is_none());
    html! {
        a href={ "#" (mission.file) } {
            title { (title) }
            rect.finale[is_finale] x=(node.left) y=(node.top()) width=(BOX_WIDTH) height=(BOX_HEIGHT) rx="6" {}
            text x=(node.center()) y=(node.top() + 20) { (shown) }
            text.file x=(node.center()) y=(node.top() + 38) { (mission.file) @if is_finale { " · the end" } }
        }
    }
}
