//! A schematic of a map, as a PNG.

mod canvas;
mod font;
mod frame;
mod ground_colors;
mod labels;
mod land;
mod legend;
mod palette;
mod symbols;
mod things;

use std::ops::RangeInclusive;

use star_edit_chk::{LocationId, Point, Rect, Scenario, text};

use self::canvas::Canvas;
use self::font::Font;
use self::frame::{LEFT, RIGHT, TOP, View};
use self::labels::Shown;
use self::land::{Land, Surface};
use self::legend::Entry;
use self::palette::Palette;
use self::things::Things;
use crate::grid::TILE;
use crate::{Route, Terrain};

/// What the longer side of a picture can be, in pixels.
pub const PICTURE_SIZES: RangeInclusive<u32> = 400..=4096;
const DEFAULT_SIZE: u32 = 1024;
/// A picture of a narrow map is still this wide, for its title and legend.
const LEAST_WIDTH: i32 = 560;

/// Something that a [`Picture`] can show on top of the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// Hatching on ground that no start location reaches.
    Reach,
    /// Mineral fields and geysers.
    Resources,
    /// Start locations.
    Starts,
    /// Units and buildings, in their players' colours.
    Units,
    /// Locations, as labelled boxes.
    Locations,
    /// A name and count for each group of units. It is off by default, and best in a small region.
    UnitNames,
}

/// A schematic of a map: levels, water, cliffs and ramps, what stands on them, coordinates in pixels, and a legend.
///
/// ```
/// use star_edit_chk::{Scenario, Tileset};
/// use star_edit_terrain::{Picture, Terrain};
///
/// let scenario = Scenario::blank(Tileset::ICE, 64, 64)?;
/// let image = Picture::new(&scenario, &Terrain::new(&scenario)).size(480).render();
/// assert!(image.png.starts_with(b"\x89PNG") && image.height <= 480);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Picture<'a> {
    scenario: &'a Scenario<'a>,
    terrain: &'a Terrain,
    region: Option<Rect>,
    size: u32,
    layers: Vec<Layer>,
    routes: Vec<Route>,
    marks: Vec<(Point, String)>,
}

/// A finished [`Picture`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// The PNG file.
    pub png: Vec<u8>,
    /// Its width in pixels.
    pub width: u32,
    /// Its height in pixels.
    pub height: u32,
    /// The part of the map that it shows.
    pub region: Rect,
    /// The locations that are labelled `#` and their slot number, since the name was too long, had no room, or is in a
    /// script that the font lacks (Korean, Chinese and Japanese among them).
    pub numbered: Vec<LocationId>,
    /// The locations that are drawn without a label, since not even a number had room or many share one box.
    pub unlabelled: Vec<LocationId>,
}

impl<'a> Picture<'a> {
    /// The whole map at 1024 pixels, with every layer but [`Layer::UnitNames`]. `terrain` is that of `scenario`.
    pub fn new(scenario: &'a Scenario<'a>, terrain: &'a Terrain) -> Picture<'a> {
        let layers = vec![Layer::Reach, Layer::Resources, Layer::Starts, Layer::Units, Layer::Locations];
        Picture { scenario, terrain, region: None, size: DEFAULT_SIZE, layers, routes: Vec::new(), marks: Vec::new() }
    }

    /// Zooms in on a box in map pixels. It is cut to the map; if nothing is left, the whole map is shown.
    pub fn region(self, region: Rect) -> Self {
        Picture { region: Some(region), ..self }
    }

    /// Sets the most that either side may measure, which is brought within [`PICTURE_SIZES`].
    pub fn size(self, pixels: u32) -> Self {
        Picture { size: pixels.clamp(*PICTURE_SIZES.start(), *PICTURE_SIZES.end()), ..self }
    }

    /// Turns a layer on or off.
    pub fn layer(mut self, layer: Layer, shown: bool) -> Self {
        self.layers.retain(|&other| other != layer);
        self.layers.extend(shown.then_some(layer));
        self
    }

    /// Adds a route, with a dot at its end. Routes are pink, lime, violet and white in turn.
    pub fn route(mut self, route: Route) -> Self {
        self.routes.push(route);
        self
    }

    /// Adds a labelled point.
    pub fn mark(mut self, point: Point, label: impl Into<String>) -> Self {
        let mark = (point, label.into());
        if !self.marks.contains(&mark) {
            self.marks.push(mark);
        }
        self
    }

    fn shows(&self, layer: Layer) -> bool {
        self.layers.contains(&layer)
    }

    /// Draws the picture.
    pub fn render(&self) -> Image {
        let bounds = self.terrain.bounds();
        let whole = Rect { right: bounds.right.max(TILE), bottom: bounds.bottom.max(TILE), ..bounds };
        let region = self.region.and_then(|region| region.intersection(whole)).unwrap_or(whole);
        let (mut font, palette) = (Font::new(13.0), Palette::of(self.terrain.tileset()));
        let land = Land::new(self.terrain, region, palette, self.shows(Layer::Reach));
        let things = Things::new(self, region);
        let lowest = match land.surfaces.first() {
            Some(&Surface::Ground { color, .. }) => color,
            _ => palette.levels[0],
        };
        let surfaces = land.surfaces.iter().map(|&surface| Entry::of_surface(surface, palette, lowest));
        let entries: Vec<Entry> = surfaces.chain(things.legend()).collect();

        let (view, mut canvas) = self.lay_out(region, &entries, &mut font);
        land.paint(&mut canvas, &view);
        view.draw_axes(&mut canvas, &mut font);
        let size = format!("{} × {} tiles", bounds.right / TILE, bounds.bottom / TILE);
        let facts = [self.terrain.tileset().to_string(), size, "x, y in pixels".to_owned()];
        frame::draw_heading(&mut canvas, &mut font, &text::plain(&self.scenario.title()), &facts);
        legend::draw(&mut canvas, &mut font, &entries, view.screen.bottom);

        canvas.clip_to(view.screen);
        let keep_clear = things.draw(&mut canvas, &mut font, &view);
        if things.is_crowded() {
            font = Font::new(12.0);
        }
        let (labels, name_is_whole) = things.labels(&mut font, &view);
        let shown = labels::place(&labels, &mut font, view.screen, &keep_clear, things.is_crowded());
        labels::draw(&mut canvas, &mut font, &labels, &shown);

        let (width, height) = (canvas.width as u32, canvas.height as u32);
        let png = encode(&canvas).expect("an image of a valid size can be written to memory");
        let mut image = Image { png, width, height, region, numbered: Vec::new(), unlabelled: Vec::new() };
        for ((&(id, _), shown), whole) in things.locations.iter().zip(shown).zip(name_is_whole) {
            match shown {
                Shown::Full(_) if whole => {}
                Shown::Not => image.unlabelled.push(id),
                _ => image.numbered.push(id),
            }
        }
        image
    }

    /// The width decides how the legend wraps, and that decides how much height is left for the map.
    fn lay_out(&self, region: Rect, entries: &[Entry], font: &mut Font) -> (View, Canvas) {
        let size = self.size as i32;
        let mut fit = |width: i32| {
            let legend = legend::height(entries, font, width);
            (View::fitted(region, width - LEFT - RIGHT, size - TOP - legend), legend)
        };
        let width = (fit(size).0.screen.width() + LEFT + RIGHT).max(LEAST_WIDTH).min(size);
        let (view, legend) = fit(width);
        let canvas = Canvas::new(width, view.screen.bottom + legend, palette::PAPER);
        (view, canvas)
    }
}

fn encode(canvas: &Canvas) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, canvas.width as u32, canvas.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
