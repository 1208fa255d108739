//! Writing a picture as a GIF. Each frame holds only the pixels that changed.

use std::convert::Infallible;
use std::io::Write;

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_7X13;
use embedded_graphics::pixelcolor::Gray8;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{
    Circle, Line, PrimitiveStyle, PrimitiveStyleBuilder, Rectangle,
};
use embedded_graphics::text::{Alignment, Baseline, Text, TextStyleBuilder};
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use crate::Picture;
use crate::ink::{Ink, PALETTE};
use crate::picture::Shape;

/// In hundredths of a second: the whole animation's aim, one frame's limits, and the final pause.
const RUNNING_TIME: usize = 1500;
const DELAYS: std::ops::RangeInclusive<usize> = 4..=60;
const LAST_DELAY: u16 = 300;

pub(crate) fn write(picture: &Picture, out: impl Write) -> Result<(), EncodingError> {
    let (width, height) = (picture.size.0 as usize, picture.size.1 as usize);
    let palette: Vec<_> =
        PALETTE.iter().flat_map(|colour| colour.to_be_bytes().into_iter().skip(1)).collect();
    let mut encoder = Encoder::new(out, width as u16, height as u16, &palette)?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut canvas = Canvas {
        width,
        pixels: vec![0; width * height],
        shown: vec![u8::MAX; width * height],
        changed: None,
    };
    let delay = (RUNNING_TIME / picture.frames.len()).clamp(*DELAYS.start(), *DELAYS.end()) as u16;
    for (shapes, number) in picture.frames.iter().zip(1..) {
        for shape in shapes {
            let Ok(()) = canvas.paint(shape);
        }
        let delay = if number == picture.frames.len() { LAST_DELAY } else { delay };
        encoder.write_frame(&Frame { delay, ..canvas.take_changes() })?;
    }
    encoder.into_inner().map(drop)
}

/// Palette indices, which the drawing library takes for shades of grey.
struct Canvas {
    width: usize,
    pixels: Vec<u8>,
    /// The pixels as the frames so far show them.
    shown: Vec<u8>,
    /// The corners of the area painted since the last frame.
    changed: Option<(Point, Point)>,
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        Size::new(self.width as u32, (self.pixels.len() / self.width) as u32)
    }
}

impl DrawTarget for Canvas {
    type Color = Gray8;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray8>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels.into_iter().try_for_each(|Pixel(at, ink)| {
            self.fill_solid(&Rectangle::new(at, Size::new(1, 1)), ink)
        })
    }

    fn fill_solid(&mut self, area: &Rectangle, ink: Gray8) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        let Some(last) = area.bottom_right() else { return Ok(()) };
        for row in area.rows() {
            self.pixels[row as usize * self.width..][area.top_left.x as usize..=last.x as usize]
                .fill(ink.luma());
        }
        let (least, most) = self.changed.unwrap_or((area.top_left, last));
        self.changed = Some((least.component_min(area.top_left), most.component_max(last)));
        Ok(())
    }
}

impl Canvas {
    fn paint(&mut self, shape: &Shape) -> Result<(), Infallible> {
        let grey = |ink: &Ink| Gray8::new(ink.0);
        match shape {
            Shape::Blocks(blocks, ink) => {
                blocks.iter().try_for_each(|&(corner, (width, height))| {
                    self.fill_solid(
                        &Rectangle::new(corner.into(), Size::new(width as u32, height as u32)),
                        grey(ink),
                    )
                })
            }
            Shape::Strokes(lines, width, ink) => {
                lines.iter().flat_map(|line| line.windows(2)).try_for_each(|ends| {
                    let style = PrimitiveStyle::with_stroke(grey(ink), *width as u32);
                    Line::new(ends[0].into(), ends[1].into()).into_styled(style).draw(self)
                })
            }
            Shape::Disc { centre, radius, fill, outline } => {
                let style = PrimitiveStyleBuilder::new()
                    .fill_color(grey(fill))
                    .stroke_color(grey(outline))
                    .stroke_width(1);
                Circle::with_center((*centre).into(), 2 * *radius as u32 + 1)
                    .into_styled(style.build())
                    .draw(self)
            }
            Shape::Text { at, centred, text, ink } => {
                let alignment = if *centred { Alignment::Center } else { Alignment::Left };
                let place =
                    TextStyleBuilder::new().alignment(alignment).baseline(Baseline::Middle).build();
                Text::with_text_style(
                    text,
                    (*at).into(),
                    MonoTextStyle::new(&FONT_7X13, grey(ink)),
                    place,
                )
                .draw(self)
                .map(drop)
            }
        }
    }

    fn take_changes(&mut self) -> Frame<'static> {
        let (first, last) = self.changed.take().unwrap_or_default();
        let mut buffer = Vec::new();
        for row in first.y..=last.y {
            let span = row as usize * self.width + first.x as usize
                ..=row as usize * self.width + last.x as usize;
            let pairs = self.pixels[span.clone()].iter().zip(&mut self.shown[span]);
            buffer.extend(pairs.map(|(&new, shown)| {
                if std::mem::replace(shown, new) == new { Ink::UNCHANGED.0 } else { new }
            }));
        }
        Frame {
            left: first.x as u16,
            top: first.y as u16,
            width: (last.x - first.x + 1) as u16,
            height: (last.y - first.y + 1) as u16,
            buffer: buffer.into(),
            transparent: Some(Ink::UNCHANGED.0),
            dispose: DisposalMethod::Keep,
            ..Frame::default()
        }
    }
}
