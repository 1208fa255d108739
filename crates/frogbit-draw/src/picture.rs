//! A picture, whatever its format.

use crate::ink::Ink;

/// The most frames of an animation. A longer one puts several steps in a frame.
const MAX_FRAMES: usize = 400;
/// The most pixels of a GIF.
const MAX_PIXELS: usize = 1 << 24;

/// The width of one character, and the height of a line of text.
pub(crate) const LETTER: i32 = 7;
pub(crate) const LINE: i32 = 16;
/// The room round a picture, and above it for the title.
pub(crate) const MARGIN: i32 = 16;
pub(crate) const TOP: i32 = 2 * MARGIN + LINE / 2;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A still picture.
    Svg,
    /// An animation, where the subject has one.
    Gif,
}

/// A subject that is past a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too large to draw: the limit for this picture is {limit} {unit}")]
pub struct TooLarge {
    /// The most that can be drawn.
    pub limit: usize,
    /// What is limited.
    pub unit: &'static str,
}

impl TooLarge {
    pub(crate) fn check(amount: usize, limit: usize, unit: &'static str) -> Result<(), Self> {
        if amount <= limit { Ok(()) } else { Err(Self { limit, unit }) }
    }
}

pub(crate) type Point = (i32, i32);

pub(crate) enum Shape {
    /// Rectangles, each by its top left corner and its size.
    Blocks(Vec<(Point, Point)>, Ink),
    Disc {
        centre: Point,
        radius: i32,
        fill: Ink,
        outline: Ink,
    },
    /// Lines through each list of points, of one width.
    Strokes(Vec<Vec<Point>>, i32, Ink),
    /// Text with its middle, or else the middle of its left edge, at a point.
    Text {
        at: Point,
        centred: bool,
        text: String,
        ink: Ink,
    },
}

impl Shape {
    pub(crate) fn block(corner: Point, size: Point, ink: Ink) -> Self {
        Self::Blocks(vec![(corner, size)], ink)
    }

    pub(crate) fn line(points: impl Into<Vec<Point>>, width: i32, ink: Ink) -> Self {
        Self::Strokes(vec![points.into()], width, ink)
    }

    pub(crate) fn disc(centre: Point, radius: i32, fill: Ink) -> Self {
        Self::Disc { centre, radius, fill, outline: Ink::BLACK }
    }

    pub(crate) fn label(at: Point, text: impl ToString, ink: Ink) -> Self {
        Self::Text { at, centred: true, text: text.to_string(), ink }
    }

    pub(crate) fn text(at: Point, text: impl ToString, ink: Ink) -> Self {
        Self::Text { at, centred: false, text: text.to_string(), ink }
    }

    /// A cross over each of `centres`.
    pub(crate) fn crosses(
        centres: impl Iterator<Item = Point>,
        arm: i32,
        width: i32,
        ink: Ink,
    ) -> Self {
        let cross = |(x, y): Point| {
            [arm, -arm].map(|slant| vec![(x - arm, y - slant), (x + arm, y + slant)])
        };
        Self::Strokes(centres.flat_map(cross).collect(), width, ink)
    }

    /// A parabola from `from` to `to` whose middle is pushed aside by `bulge`.
    pub(crate) fn curve(from: Point, to: Point, bulge: Point, width: i32, ink: Ink) -> Self {
        const PARTS: i32 = 12;
        let along = |from: i32, to: i32, bulge: i32, part: i32| {
            let (t, lift) = (f64::from(part) / f64::from(PARTS), f64::from(4 * bulge));
            from + (f64::from(to - from) * t + lift * t * (1.0 - t)).round() as i32
        };
        let point = |part| (along(from.0, to.0, bulge.0, part), along(from.1, to.1, bulge.1, part));
        Self::line((0..=PARTS).map(point).collect::<Vec<_>>(), width, ink)
    }
}

/// A picture that is ready to be written.
pub struct Picture {
    pub(crate) format: Format,
    pub(crate) size: Point,
    pub(crate) title: String,
    /// Each frame is painted over the one before. A still picture has one.
    pub(crate) frames: Vec<Vec<Shape>>,
}

impl Picture {
    /// A picture whose `shapes` fill `size`, which begins at [`MARGIN`] and [`TOP`].
    pub(crate) fn new(
        format: Format,
        title: String,
        size: Point,
        mut shapes: Vec<Shape>,
    ) -> Result<Self, TooLarge> {
        let size = (size.0.max(LETTER * title.len() as i32) + 2 * MARGIN, size.1 + TOP + MARGIN);
        if format == Format::Gif {
            TooLarge::check(size.0.max(size.1) as usize, u16::MAX.into(), "pixels a side")?;
            TooLarge::check(size.0 as usize * size.1 as usize, MAX_PIXELS, "pixels")?;
        }
        shapes.splice(
            0..0,
            [
                Shape::block((0, 0), size, Ink::PAPER),
                Shape::text((MARGIN, MARGIN + 2), &title, Ink::BLACK),
            ],
        );
        Ok(Self { format, size, title, frames: vec![shapes] })
    }

    /// Adds frames for `steps` steps. `draw` is given the steps of one frame.
    pub(crate) fn animate(
        &mut self,
        steps: usize,
        mut draw: impl FnMut(std::ops::Range<usize>) -> Vec<Shape>,
    ) {
        let each = steps.div_ceil(MAX_FRAMES).max(1);
        self.frames
            .extend((0..steps).step_by(each).map(|first| draw(first..steps.min(first + each))));
    }
}
