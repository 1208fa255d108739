//! The cactus plot: how many runs each contender decides within each cost.

use std::io::{self, Write};

use plotters::prelude::*;

use crate::statistics::Costs;
use crate::table::short;
use crate::text::printable;
use crate::{Baseline, Measure, Results};

/// A curve is thinned to about this many points.
const POINTS: usize = 500;

impl Results {
    /// Writes the cactus plot as SVG. A curve that lies lower and reaches further right is better.
    pub fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        let mut svg = String::new();
        self.plot(&mut svg).map_err(io::Error::other)?;
        out.write_all(svg.as_bytes())
    }

    fn plot(&self, svg: &mut String) -> Result<(), DrawingAreaErrorKind<io::Error>> {
        let contenders = self.by_contender(None);
        let most_runs = contenders.iter().map(|(_, rows)| rows.len()).max().unwrap_or(1);
        let (costs, unsound) = (Costs::new(self, None), self.counterexamples(Baseline::First));
        let unchecked = self.unchecked(Baseline::First);
        // The scale is logarithmic, and the best score is no points behind.
        let (offset, unit) = match self.measure {
            Measure::Length => (0.0, "moves"),
            Measure::Score => (1.0, "1 + points behind the best"),
            _ => (0.0, self.budget.unit()),
        };
        let cost = |row| costs.of_decided(row).map(|cost| (cost + offset).max(1e-7));
        let height = 560.max(60 + 20 * contenders.len() as u32);
        let (least, most) = self
            .runs
            .iter()
            .filter_map(cost)
            .fold((f64::MAX, 1e-7), |(least, most), cost| (cost.min(least), cost.max(most)));
        let area = SVGBackend::with_string(svg, (1000, height + 20 * unsound.len() as u32))
            .into_drawing_area();
        area.fill(&WHITE)?;
        let (top, notes) = area.split_vertically(height);
        for (flaw, line) in unsound.iter().zip(0..) {
            notes.draw(&Text::new(flaw.to_string(), (16, 20 * line), ("sans-serif", 15)))?;
        }
        let (plot, key) = top.split_horizontally(700);
        let mut chart = ChartBuilder::on(&plot)
            .caption("Runs decided within each cost", ("sans-serif", 20))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(64)
            .build_cartesian_2d(0..most_runs, (least.min(most) / 1.5..most * 1.5).log_scale())?;
        let mut mesh = chart.configure_mesh();
        mesh.x_desc("runs decided")
            .y_desc(unit)
            .label_style(("sans-serif", 15))
            .light_line_style(TRANSPARENT);
        mesh.y_label_formatter(&|&cost| short(cost)).draw()?;
        for (index, (name, rows)) in contenders.iter().enumerate() {
            let mut costs: Vec<_> = rows.iter().filter_map(|row| cost(row)).collect();
            costs.sort_by(f64::total_cmp);
            let points: Vec<_> = (1..).zip(costs).collect();
            let (style, font) = (Palette99::pick(index).stroke_width(2), ("sans-serif", 15));
            chart.draw_series(LineSeries::new(
                points.iter().rev().step_by(points.len() / POINTS + 1).copied(),
                style,
            ))?;
            // The number ties a curve to the key without the help of colour.
            chart.draw_series(
                points.last().map(|&end| Text::new((index + 1).to_string(), end, font)),
            )?;
            let y = 50 + 20 * index as i32;
            key.draw(&PathElement::new([(8, y + 6), (28, y + 6)], style))?;
            let mark = if unsound.iter().any(|flaw| flaw.contender == *name) {
                ": unsound"
            } else if unchecked.iter().any(|row| row.contender() == *name) {
                ": unchecked"
            } else {
                ""
            };
            key.draw(&Text::new(
                format!("{} {}{mark}", index + 1, printable(name)),
                (34, y),
                font,
            ))?;
        }
        area.present()
    }
}
