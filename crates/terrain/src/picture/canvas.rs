//! An RGB image and smooth-edged shapes on it.

use star_edit_chk::Rect;

pub(super) type Rgb = [u8; 3];
/// A position on the image, in pixels.
pub(super) type Spot = (f32, f32);

pub(super) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let weight = (share.clamp(0.0, 1.0) * 256.0) as u32;
    let channel = |i: usize| ((u32::from(from[i]) * (256 - weight) + u32::from(to[i]) * weight) >> 8) as u8;
    [channel(0), channel(1), channel(2)]
}

pub(super) struct Canvas {
    pub(super) width: i32,
    pub(super) height: i32,
    pub(super) pixels: Vec<Rgb>,
    /// Nothing is drawn outside this.
    clip: Rect,
}

impl Canvas {
    pub(super) fn new(width: i32, height: i32, color: Rgb) -> Canvas {
        Canvas { width, height, pixels: vec![color; (width * height) as usize], clip: Rect::new(0, 0, width, height) }
    }

    pub(super) fn clip_to(&mut self, clip: Rect) {
        self.clip = clip.intersection(self.clip).unwrap_or_default();
    }

    #[inline]
    pub(super) fn blend(&mut self, x: i32, y: i32, color: Rgb, opacity: f32) {
        let Rect { left, top, right, bottom } = self.clip;
        if opacity > 0.0 && x >= left && x < right && y >= top && y < bottom {
            let pixel = &mut self.pixels[(y * self.width + x) as usize];
            *pixel = mix(*pixel, color, opacity);
        }
    }

    /// Covers each pixel of `rect` by as much as `coverage` says of its middle.
    fn paint(&mut self, rect: Rect, color: Rgb, coverage: impl Fn(f32, f32) -> f32) {
        let Some(rect) = rect.intersection(self.clip) else { return };
        for y in rect.top..rect.bottom {
            for x in rect.left..rect.right {
                self.blend(x, y, color, coverage(x as f32 + 0.5, y as f32 + 0.5));
            }
        }
    }

    pub(super) fn fill(&mut self, rect: Rect, color: Rgb, opacity: f32) {
        self.paint(rect, color, |_, _| opacity);
    }

    /// A line of one pixel just inside `rect`.
    pub(super) fn outline(&mut self, rect: Rect, color: Rgb, opacity: f32) {
        let Rect { left, top, right, bottom } = rect;
        self.fill(Rect::new(left, top, right, top + 1), color, opacity);
        self.fill(Rect::new(left, bottom - 1, right, bottom), color, opacity);
        self.fill(Rect::new(left, top + 1, left + 1, bottom - 1), color, opacity);
        self.fill(Rect::new(right - 1, top + 1, right, bottom - 1), color, opacity);
    }

    /// Paints the points near `center` whose `depth` inside a shape, given their offset, is above zero.
    fn shape(&mut self, (x, y): Spot, reach: f32, color: Rgb, depth: impl Fn(f32, f32) -> f32) {
        let around =
            Rect::new((x - reach) as i32 - 2, (y - reach) as i32 - 2, (x + reach) as i32 + 2, (y + reach) as i32 + 2);
        self.paint(around, color, |px, py| depth(px - x, py - y) + 0.5);
    }

    pub(super) fn disc(&mut self, center: Spot, radius: f32, color: Rgb) {
        self.shape(center, radius, color, |x, y| radius - (x * x + y * y).sqrt());
    }

    pub(super) fn diamond(&mut self, center: Spot, radius: f32, color: Rgb) {
        self.shape(center, radius, color, |x, y| (radius - x.abs() - y.abs()) * 0.707);
    }

    /// A triangle that points up. `radius` is that of the circle inside it.
    pub(super) fn triangle(&mut self, center: Spot, radius: f32, color: Rgb) {
        self.shape(center, 2.0 * radius, color, |x, y| radius - y.max(x.abs() * 0.866 - y * 0.5));
    }

    pub(super) fn line(&mut self, from: Spot, to: Spot, width: f32, color: Rgb) {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let squared = (dx * dx + dy * dy).max(1e-6);
        let margin = width / 2.0 + 1.0;
        let rows = ((from.1.min(to.1) - margin) as i32).max(self.clip.top)
            ..((from.1.max(to.1) + margin) as i32 + 1).min(self.clip.bottom);
        for row in rows {
            // Only the stretch of the line that passes this row is looked at.
            let x_at =
                |y: f32, flat: f32| from.0 + dx * if dy == 0.0 { flat } else { ((y - from.1) / dy).clamp(0.0, 1.0) };
            let (a, b) = (x_at(row as f32 - margin, 0.0), x_at(row as f32 + 1.0 + margin, 1.0));
            let stretch = Rect::new((a.min(b) - margin) as i32, row, (a.max(b) + margin) as i32 + 1, row + 1);
            self.paint(stretch, color, |x, y| {
                let along = (((x - from.0) * dx + (y - from.1) * dy) / squared).clamp(0.0, 1.0);
                let (off_x, off_y) = (x - from.0 - along * dx, y - from.1 - along * dy);
                width / 2.0 + 0.5 - (off_x * off_x + off_y * off_y).sqrt()
            });
        }
    }
}
