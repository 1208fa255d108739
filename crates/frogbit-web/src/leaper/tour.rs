//! Leapers' tours on the page.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use frogbit::leaper::{self, Board, Flaw, Tours};
use frogbit::{Cell, Settings};
use frogbit_draw::{Format, Picture};

use crate::protocol::{Address, Square, View, field, flag, size, spaced};
use crate::puzzle::{Found, Puzzle};

pub(crate) struct Leaper(Tours);

/// Pairs such as `1,2`, with spaces between them.
fn pairs(text: &str) -> Result<Vec<Cell>> {
    let words = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    Ok(words.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
}

impl Leaper {
    fn check(&self, path: &[Cell]) -> Result<(), Flaw> {
        self.0.verify(path).or_else(|flaw| {
            matches!(flaw, Flaw::Missing(..) | Flaw::Open).then_some(()).ok_or(flaw)
        })
    }
}

impl Puzzle for Leaper {
    type Move = Cell;

    fn load(address: &mut Address) -> Result<Self> {
        let size = size(&mut address.size, "8")?;
        let jumps =
            pairs(&field::<String>("jumps", &mut address.jumps, "1,2")?).context("jumps")?;
        let leaper =
            leaper::Leaper::new(jumps.iter().map(|jump| (jump.row, jump.col))).context("jumps")?;
        let holes =
            pairs(&address.holes).context("holes")?.into_iter().map(|hole| size.check(hole));
        let holes: BTreeSet<_> = holes.collect::<Result<_, _>>().context("holes")?;
        let tours = Tours::on(&leaper, Board::with_holes(size, |cell| holes.contains(&cell)))?;
        Ok(Self(if flag("closed", &address.closed)? { tours.closed() } else { tours }))
    }

    /// A whole tour may be in any notation.
    fn read(&self, moves: &str) -> Result<Vec<Cell>> {
        let written = self.0.read(moves);
        match (written, pairs(moves)) {
            (Ok(written), _) if written.verify(&self.0).is_ok() => {
                Ok(written.cells.into_iter().take(self.0.board().len()).collect())
            }
            (_, Ok(cells)) => Ok(cells),
            (written, _) => Ok(written?.cells),
        }
    }

    fn write(moves: &[Cell]) -> String {
        spaced(moves)
    }

    fn view(&self, path: &[Cell]) -> Result<View> {
        self.check(path)?;
        let (size, verdict) = (self.0.size(), self.0.verify(path));
        let mut places = vec![None; size.area()];
        (1..).zip(path).for_each(|(place, &cell)| places[size.index(cell)] = Some(place));
        let steps = self.0.leaper().steps();
        let next: Vec<_> = path
            .last()
            .iter()
            .flat_map(|&&frog| steps.iter().filter_map(move |&step| size.offset(frog, step)))
            .collect();
        let square = |cell| {
            let is_legal = next.contains(&cell) && self.check(&[path, &[cell]].concat()).is_ok();
            let (kind, mark) = match places[size.index(cell)] {
                _ if !self.0.board().contains(cell) => ("hole", "×".into()),
                Some(place) if place == path.len() => ("blue frog", "★".into()),
                Some(place) => ("blue", place.to_string()),
                None => ("free", if is_legal { "○" } else { "" }.into()),
            };
            Square { kind, mark, is_legal }
        };
        let status = match verdict {
            Ok(()) => format!("A whole tour. Jumps: {}.", self.0.jumps()),
            Err(_) if path.is_empty() => "Choose a first cell.".into(),
            Err(Flaw::Missing(count, _)) => format!("Cells left: {count}."),
            Err(_) => "The tour is not closed.".into(),
        };
        let closing = path.first().filter(|_| self.0.is_closed() && verdict.is_ok());
        let path = path.iter().chain(closing).map(|&cell| size.index(cell)).collect();
        Ok(View {
            cols: size.cols(),
            squares: size.cells().map(square).collect(),
            path,
            status,
            is_won: verdict.is_ok(),
        })
    }

    fn move_at(&self, _: &[Cell], cell: usize) -> Result<Cell> {
        Ok(self.0.size().cell(cell))
    }

    fn cell_of(&self, _: &[Cell], next: Cell) -> usize {
        self.0.size().index(next)
    }

    fn picture(&self, path: &[Cell]) -> Result<Picture> {
        ensure!(self.0.verify(path).is_ok(), "only a whole tour has a picture");
        let view = frogbit_draw::leaper::View::Path;
        Ok(frogbit_draw::leaper::tour(&self.0, path, view, Format::Svg)?)
    }

    /// The rest of a tour is a tour of the cells that are left. If it is closed, it ends on the first.
    fn solve(&self, path: &[Cell], settings: Settings) -> Result<Found<Cell>> {
        let home = path.first().filter(|_| self.0.is_closed() && path.len() > 1);
        let rest = match path {
            [] => self.0.clone(),
            &[frog] => self.0.clone().starting_on(frog)?,
            [behind @ .., frog] => {
                let is_gone = |cell| {
                    !self.0.board().contains(cell) || behind.contains(&cell) && home != Some(&cell)
                };
                let left = Tours::on(self.0.leaper(), Board::with_holes(self.0.size(), is_gone))?;
                home.into_iter()
                    .try_fold(left.starting_on(*frog)?, |left, &home| left.ending_on(home))?
            }
        };
        let ahead =
            |cells: Vec<Cell>| cells.into_iter().filter(|cell| !path.contains(cell)).collect();
        Ok(leaper::tour(&rest, None, &settings).map(|outcome| outcome.map(ahead)))
    }

    fn toggle_hole(&self, address: &mut Address, cell: usize) -> Result<()> {
        let (size, board) = (self.0.size(), self.0.board());
        address.holes =
            spaced(size.cells().filter(|&hole| board.contains(hole) == (size.index(hole) == cell)));
        Ok(())
    }
}
