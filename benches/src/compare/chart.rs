//! The comparison as a chart: for each case, our best time and the best rival's.

use std::path::Path;

use anyhow::Result;
use frogbit_lab::race::Heat;
use plotters::prelude::*;

const ROW: u32 = 24;
const FONT: (&str, u32) = ("sans-serif", 14);
const OURS: RGBColor = RGBColor(0, 114, 178);
const THEIRS: RGBColor = RGBColor(213, 94, 0);

/// Only our solvers on one thread are shown, since the rivals have one.
pub(crate) fn draw(heats: &[Heat], path: &Path) -> Result<()> {
    let cases: Vec<_> = heats.chunk_by(|one, other| one.case == other.case).rev().collect();
    let area = SVGBackend::new(path, (900, 90 + ROW * cases.len() as u32)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption("One thread. Dot: frogbit's best. Ring: frogbit's tree search. Triangle: the best rival.", FONT)
        .margin(12)
        .x_label_area_size(40)
        .y_label_area_size(190)
        .build_cartesian_2d((5e-7..500.0).log_scale(), -1..cases.len() as i32)?;
    let name =
        |&row: &i32| cases.get(row as usize).map_or(String::new(), |heats| heats[0].case.clone());
    let mut mesh = chart.configure_mesh();
    mesh.x_desc("seconds")
        .label_style(FONT)
        .light_line_style(TRANSPARENT)
        .y_labels(cases.len() + 2);
    mesh.y_label_formatter(&name).x_label_formatter(&|seconds| format!("{seconds:.0e}")).draw()?;
    for (heats, row) in cases.iter().zip(0..) {
        let best = |keep: &dyn Fn(&str) -> bool| {
            let kept = heats.iter().filter(|heat| keep(&heat.solver));
            let timed =
                kept.filter_map(|heat| Some((heat.measured()?.seconds, heat.solver.clone())));
            timed.min_by(|one, other| one.0.total_cmp(&other.0))
        };
        let is_ours = |name: &str| name.starts_with("frogbit") && name.ends_with(" x1");
        let tree = best(&|name| is_ours(name) && !name.contains("best"));
        chart.draw_series(tree.map(|(time, _)| Circle::new((time, row), 7, OURS)))?;
        chart.draw_series(
            best(&is_ours).map(|(time, _)| Circle::new((time, row), 4, OURS.filled())),
        )?;
        chart.draw_series(best(&|name| !name.starts_with("frogbit")).map(|(time, name)| {
            EmptyElement::at((time, row))
                + TriangleMarker::new((0, 0), 6, THEIRS.filled())
                + Text::new(name, (10, -14), ("sans-serif", 12))
        }))?;
    }
    Ok(area.present()?)
}
