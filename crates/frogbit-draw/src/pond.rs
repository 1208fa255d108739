//! The pond, from the bottom bank to the top. A hop is as tall as it is long, and coloured by its length.

use frogbit::pond::{Distribution, Fraction, Pond};

use crate::ink::Ink;
use crate::picture::{LETTER, LINE, MARGIN, Point, Shape, TOP};
use crate::{Format, Picture, TooLarge};

/// The pixels in a distance of 1, and the depth of a bank.
const RISE: i32 = 44;
const BANK: i32 = 24;
/// The width of the key to the hops.
const KEY: i32 = 28 + 7 * LETTER;
const MAX_DISTANCE: usize = 24;

/// Fails if `pond` is too large for a tree or a map.
pub fn check(pond: &Pond) -> Result<(), TooLarge> {
    TooLarge::check(pond.distance() as usize, MAX_DISTANCE, "units of distance")
}

fn ink(length: u32) -> Ink {
    Ink::series(length as usize - 1)
}

/// The height of a pad that is `left` from the far bank.
fn height(left: u32) -> i32 {
    TOP + BANK + RISE * left as i32
}

/// The water with a band at each missing pad, the banks and a key to the hops, with `shapes` on top.
fn scene(
    pond: &Pond,
    title: String,
    width: i32,
    shapes: Vec<Shape>,
    format: Format,
) -> Result<Picture, TooLarge> {
    let depth = RISE * pond.distance() as i32;
    let mut sizes: Vec<_> = (0..=pond.distance()).flat_map(|left| pond.hops_from(left)).collect();
    sizes.sort_unstable();
    sizes.dedup();
    let mut all = vec![
        Shape::block((MARGIN, TOP), (width, depth + 2 * BANK), Ink::BANK),
        Shape::block((MARGIN, TOP + BANK), (width, depth), Ink::WATER),
    ];
    for &pad in pond.missing_pads() {
        let y = height(pond.distance() - pad);
        all.push(Shape::block((MARGIN, y - 10), (width, 20), Ink::PALE_RED));
        all.push(Shape::text(
            (2 * MARGIN + width + KEY, y),
            format!("pad {pad} from the start is missing"),
            Ink::BLACK,
        ));
    }
    for (&hop, line) in sizes.iter().zip(0..) {
        let (x, y) = (2 * MARGIN + width, TOP + LINE / 2 + line * LINE);
        all.extend([
            Shape::line([(x, y), (x + 20, y)], 3, ink(hop)),
            Shape::text((x + 28, y), format!("hop {hop}"), Ink::BLACK),
        ]);
    }
    all.extend(shapes);
    let notes = if pond.missing_pads().is_empty() { 0 } else { 32 * LETTER };
    Picture::new(format, title, (width + MARGIN + KEY + notes, depth + 2 * BANK), all)
}

fn pad(at: Point, left: u32, fill: Ink) -> [Shape; 2] {
    [Shape::disc(at, 10, fill), Shape::label(at, left, Ink::PAPER)]
}

/// The tree of every route. The routes from one distance are drawn once, above a pad of that
/// distance's colour, and after that stand as a pill of the same colour.
pub fn tree(pond: &Pond, format: Format) -> Result<Picture, TooLarge> {
    check(pond)?;
    let mut tree = Tree {
        pond,
        drawn: vec![false; pond.distance() as usize + 1],
        columns: 0,
        hops: Vec::new(),
        pads: Vec::new(),
    };
    tree.branch(pond.distance());
    let title = "Every route. A pill repeats the tree above the pad with its number".into();
    tree.hops.append(&mut tree.pads);
    scene(pond, title, (tree.columns + 1) * Tree::COLUMN, tree.hops, format)
}

struct Tree<'a> {
    pond: &'a Pond,
    drawn: Vec<bool>,
    columns: i32,
    hops: Vec<Shape>,
    pads: Vec<Shape>,
}

impl Tree<'_> {
    const COLUMN: i32 = 24;

    /// Draws the routes from `left`, and returns where they begin.
    fn branch(&mut self, left: u32) -> Point {
        let is_new = !std::mem::replace(&mut self.drawn[left as usize], true);
        let hops: Vec<_> = self
            .pond
            .hops_from(left)
            .filter(|_| is_new)
            .map(|hop| (hop, self.branch(left - hop)))
            .collect();
        let Some(&(_, (x, _))) = hops.last() else {
            self.columns += 1;
            let at = (MARGIN + self.columns * Self::COLUMN, height(left));
            if left == 0 {
                self.pads.push(Shape::disc(at, 5, Ink::PAPER));
            } else if is_new {
                // The pond cannot be crossed, and this is the frog's bank.
                self.pads.extend(pad(at, left, ink(left)));
            } else {
                let top = (at.0, height(0));
                self.pads.extend([at, top].map(|centre| Shape::Disc {
                    centre,
                    radius: 8,
                    fill: ink(left),
                    outline: ink(left),
                }));
                self.pads.extend([
                    Shape::line([at, top], 17, ink(left)),
                    Shape::label(at, left, Ink::PAPER),
                ]);
            }
            return at;
        };
        // From below its last branch, a pad reaches the others without crossing a pill.
        let at = (x, height(left));
        self.hops.extend(hops.iter().map(|&(hop, to)| Shape::line([at, to], 2, ink(hop))));
        self.pads.extend(pad(at, left, ink(left)));
        at
    }
}

/// The merged map, on which each pad appears once. The hops of `route` are drawn heavier.
pub fn map(pond: &Pond, route: &[u32], format: Format) -> Result<Picture, TooLarge> {
    let distance = pond.distance();
    check(pond)?;
    let place = |left: u32| (MARGIN + RISE * (1 + (distance - left) as i32), height(left));
    let taken: Vec<_> = route
        .iter()
        .scan(distance, |left, &hop| Some((std::mem::replace(left, left.checked_sub(hop)?), hop)))
        .collect();
    let (mut hops, mut pads, mut reached) = (Vec::new(), Vec::new(), vec![distance]);
    for left in (1..=distance).rev() {
        if !reached.contains(&left) {
            continue;
        }
        for hop in pond.hops_from(left) {
            let width = if taken.contains(&(left, hop)) { 6 } else { 2 };
            reached.push(left - hop);
            if hop == left {
                let landing = (place(left).0, height(0));
                hops.push(Shape::line([place(left), landing], width, ink(hop)));
                pads.extend([
                    Shape::disc(landing, 9, Ink::BLACK),
                    Shape::disc(landing, 6, ink(hop)),
                ]);
            } else {
                let bulge = (hop as i32 - 1) * RISE / 4;
                hops.push(Shape::curve(
                    place(left),
                    place(left - hop),
                    (bulge, bulge),
                    width,
                    ink(hop),
                ));
            }
        }
        pads.extend(pad(place(left), left, Ink::FROG));
    }
    hops.append(&mut pads);
    let title = "Every route. Each pad shows the distance left, and rings are landings".into();
    scene(pond, title, RISE * (distance as i32 + 1), hops, format)
}

/// The chance of each number of hops, by hop and by route.
pub fn chart(rules: &[Distribution; 2], format: Format) -> Result<Picture, TooLarge> {
    const PLOT: Point = (640, 320);
    let chances = rules
        .each_ref()
        .map(|rule| rule.chances().map(|chance| decimal(&chance)).collect::<Vec<_>>());
    let most = chances.iter().flatten().copied().fold(0.0, f64::max);
    let tick =
        [0.01, 0.02, 0.05, 0.1, 0.2].into_iter().find(|tick| most <= 6.0 * tick).unwrap_or(0.2);
    let (ticks, counts) = ((most / tick).ceil().max(1.0), chances[0].len() as i32);
    let (left, bottom, slot) =
        (MARGIN + 5 * LETTER, TOP + 2 * LINE + PLOT.1, (PLOT.0 / counts).clamp(2, 80));
    let rise = |chance: f64| (chance / (ticks * tick) * f64::from(PLOT.1)).round() as i32;

    let mut shapes = Vec::new();
    for chance in (0..=ticks as i32).map(|step| f64::from(step) * tick) {
        let y = bottom - rise(chance);
        shapes.push(Shape::line([(left, y), (left + slot * counts, y)], 1, Ink::RULE));
        shapes.push(Shape::text((MARGIN, y), format!("{:.0}%", 100.0 * chance), Ink::GREY));
    }
    let bar = (slot * 2 / 5).max(1);
    for (side, name) in ["left bars, each hop uniform", "right bars, each route equally likely"]
        .into_iter()
        .enumerate()
    {
        let block = |(&chance, hops): (&f64, i32)| {
            (
                (left + hops * slot + slot / 2 - bar + side as i32 * bar, bottom - rise(chance)),
                (bar, rise(chance)),
            )
        };
        shapes.push(Shape::Blocks(
            chances[side].iter().zip(0..).map(block).collect(),
            Ink::series(side),
        ));
        let y = TOP + side as i32 * LINE;
        shapes.push(Shape::block((left, y - 5), (10, 10), Ink::series(side)));
        shapes.push(Shape::text(
            (left + 16, y),
            format!("{name}: mean {:.3}", decimal(&rules[side].mean())),
            Ink::BLACK,
        ));
    }
    let every =
        [1, 2, 5, 10, 20, 50].into_iter().find(|every| every * slot >= 4 * LETTER).unwrap_or(50);
    let label = |hops: i32| {
        Shape::label((left + hops * slot + slot / 2, bottom + LINE * 3 / 4), hops, Ink::BLACK)
    };
    shapes.extend((0..counts).step_by(every as usize).map(label));
    shapes.push(Shape::label((left + slot * counts / 2, bottom + 2 * LINE), "hops", Ink::GREY));
    let size = (5 * LETTER + (slot * counts).max(56 * LETTER), PLOT.1 + 4 * LINE);
    Picture::new(format, "The chance of each number of hops".into(), size, shapes)
}

/// A fraction below 2^32, to nine places.
fn decimal(fraction: &Fraction) -> f64 {
    let scaled = (fraction.numer() << 32u8) / fraction.denom();
    u64::try_from(scaled).unwrap_or(u64::MAX) as f64 / 2f64.powi(32)
}
