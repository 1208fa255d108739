//! Writing a picture as SVG.

use std::fmt::Write as _;
use std::io::{self, Write};

use svg::node::element::{Circle, Path, Text, Title};
use svg::{Document, Node};

use crate::Picture;
use crate::picture::{Point, Shape};

/// A larger picture is shown scaled down to this width.
const WIDEST: i32 = 2000;

pub(crate) fn write(picture: &Picture, out: impl Write) -> io::Result<()> {
    let (width, height) = picture.size;
    let scale = f64::from(WIDEST.min(width)) / f64::from(width);
    let document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", (f64::from(width) * scale).round())
        .set("height", (f64::from(height) * scale).ceil())
        .set("font-family", "DejaVu Sans Mono, Menlo, Consolas, monospace")
        .set("font-size", 11.5)
        .set("stroke-linecap", "round")
        .set("stroke-linejoin", "round")
        .add(Title::new(picture.title.as_str()));
    svg::write(out, &picture.frames.iter().flatten().flat_map(nodes).fold(document, Document::add))
}

/// XML readers refuse a very long attribute, so a path has at most this many parts.
const PARTS: usize = 1 << 14;

fn nodes(shape: &Shape) -> Vec<Box<dyn Node>> {
    match shape {
        Shape::Blocks(blocks, ink) => {
            let block = |&((x, y), (width, height)): &(Point, Point)| {
                format!("M{x} {y}h{width}v{height}h-{width}z")
            };
            let path = |blocks: &[_]| {
                Path::new()
                    .set("fill", ink.hex())
                    .set("d", blocks.iter().map(block).collect::<String>())
            };
            blocks.chunks(PARTS).map(|blocks| path(blocks).into()).collect()
        }
        Shape::Strokes(lines, width, ink) => {
            let pieces = lines.iter().flat_map(|line| {
                (0..line.len()).step_by(PARTS).map(|at| &line[at..line.len().min(at + PARTS + 1)])
            });
            let (mut paths, mut parts) = (Vec::<String>::new(), PARTS);
            for piece in pieces {
                if parts + piece.len() > PARTS {
                    paths.push(String::new());
                    parts = 0;
                }
                parts += piece.len();
                paths.last_mut().into_iter().for_each(|data| trace(piece, data));
            }
            let path = |data| {
                Path::new()
                    .set("fill", "none")
                    .set("stroke", ink.hex())
                    .set("stroke-width", *width)
                    .set("d", data)
            };
            paths.into_iter().map(|data| path(data).into()).collect()
        }
        &Shape::Disc { centre: (x, y), radius, fill, outline } => {
            let circle = Circle::new().set("cx", x).set("cy", y).set("r", radius);
            vec![circle.set("fill", fill.hex()).set("stroke", outline.hex()).into()]
        }
        Shape::Text { at: (x, y), centred, text, ink } => {
            let text = Text::new(text.as_str()).set("x", *x).set("y", y + 4).set("fill", ink.hex());
            vec![if *centred { text.set("text-anchor", "middle") } else { text }.into()]
        }
    }
}

fn trace(points: &[Point], data: &mut String) {
    let _ = write!(data, "M{} {}", points[0].0, points[0].1);
    for pair in points.windows(2) {
        let _ = write!(data, "l{} {}", pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
    }
}
