//! Three lower bounds for sliding puzzles, and one that is wrong. Each is first held against every position of the 8-puzzle. The
//! sound ones then race on the 15-puzzle.
//!
//!     cargo run --release -p frogbit-lab --example bounds

use std::error::Error;

use frogbit::ranks::Permutations;
use frogbit::solver::Rng;
use frogbit::{Distances, Puzzle, Ranks, Search};
use frogbit_lab::{Audit, Instance, Lab};

/// For each cell, its tile. The gap is 0, and in the goal each tile is on its own number.
type Tiles<const N: usize> = [u8; N];

/// The cells next to `cell`, on a square of `N` cells.
fn neighbours<const N: usize>(cell: usize) -> impl Iterator<Item = usize> {
    let side = N.isqrt();
    let steps = [
        (cell >= side, cell.wrapping_sub(side)),
        (!cell.is_multiple_of(side), cell.wrapping_sub(1)),
        (cell % side < side - 1, cell + 1),
        (cell + side < N, cell + side),
    ];
    steps.into_iter().filter_map(|(is_inside, other)| is_inside.then_some(other))
}

fn place(tiles: &[u8], wanted: u8) -> usize {
    tiles.iter().position(|&tile| tile == wanted).unwrap_or(0)
}

/// The puzzle that starts from these tiles.
struct Sliding<const N: usize>(Tiles<N>);

impl<const N: usize> Sliding<N> {
    fn scrambled(seed: u64, moves: usize) -> Self {
        let (mut rng, mut puzzle) = (Rng::new(seed), Self(std::array::from_fn(|cell| cell as u8)));
        for _ in 0..moves {
            let cells: Vec<_> = neighbours::<N>(place(&puzzle.0, 0)).collect();
            puzzle.0 = puzzle.play(&puzzle.0, cells[rng.below(cells.len())]);
        }
        puzzle
    }
}

impl<const N: usize> Puzzle for Sliding<N> {
    type State = Tiles<N>;
    /// The cell of the tile that slides.
    type Move = usize;

    fn start(&self) -> Tiles<N> {
        self.0
    }
    fn is_goal(&self, tiles: &Tiles<N>) -> bool {
        tiles.is_sorted()
    }
    fn moves(&self, tiles: &Tiles<N>, visit: impl FnMut(usize)) {
        neighbours::<N>(place(tiles, 0)).for_each(visit);
    }
    fn play(&self, &(mut tiles): &Tiles<N>, cell: usize) -> Tiles<N> {
        let gap = place(&tiles, 0);
        tiles.swap(cell, gap);
        tiles
    }
    fn key(&self, tiles: &Tiles<N>) -> impl AsRef<[u64]> {
        [tiles.iter().fold(0, |key, &tile| key << 4 | u64::from(tile))]
    }
    /// The lab trusts the puzzle's own bound when it rechecks the others' proofs.
    fn bound(&self, tiles: &Tiles<N>) -> Option<u32> {
        Some(manhattan(tiles))
    }
}

/// The steps of all the tiles from their own cells.
fn manhattan<const N: usize>(tiles: &Tiles<N>) -> u32 {
    let side = N.isqrt();
    let steps = |(cell, home): (usize, usize)| {
        (cell / side).abs_diff(home / side) + (cell % side).abs_diff(home % side)
    };
    tiles
        .iter()
        .map(|&tile| usize::from(tile))
        .enumerate()
        .filter(|&(_, home)| home != 0)
        .map(steps)
        .sum::<usize>() as u32
}

/// That, and two moves for each tile that `must_leave` its own row or column to let the others of that line pass.
fn with_conflicts<const N: usize>(tiles: &Tiles<N>, must_leave: fn(&[u8]) -> u32) -> u32 {
    let (side, mut bound) = (N.isqrt(), manhattan(tiles));
    for (along, across) in [(1, side), (side, 1)] {
        for line in 0..side {
            let (mut own, mut len) = ([0; N], 0);
            for tile in (0..side).map(|step| tiles[line * across + step * along]) {
                own[len] = tile;
                len += usize::from(tile != 0 && usize::from(tile) / across % side == line);
            }
            bound += 2 * must_leave(&own[..len]);
        }
    }
    bound
}

/// All but the longest run of them that is in order.
fn out_of_order(line: &[u8]) -> u32 {
    let mut runs = [0; 4];
    for (last, tile) in line.iter().enumerate() {
        runs[last] = 1
            + (0..last)
                .filter(|&before| line[before] < *tile)
                .map(|before| runs[before])
                .max()
                .unwrap_or(0);
    }
    line.len() as u32 - runs.into_iter().max().unwrap_or(0)
}

/// One for each pair that is out of order. That is a common mistake: one tile that leaves may clear several.
fn pairs_out_of_order(line: &[u8]) -> u32 {
    (0..line.len())
        .map(|last| line[..last].iter().filter(|&&tile| tile > line[last]).count() as u32)
        .sum()
}

/// The tiles from this one on, alone on the board, where each may step to any free cell.
struct Pattern<const N: usize, const TILES: usize>(u64);

impl<const N: usize, const TILES: usize> Pattern<N, TILES> {
    const PLACINGS: Permutations = Permutations::partial(N, TILES).unwrap();

    fn of(&self, tiles: &Tiles<N>) -> [u64; TILES] {
        self.start().map(|tile| place(tiles, tile as u8) as u64)
    }
}

impl<const N: usize, const TILES: usize> Puzzle for Pattern<N, TILES> {
    /// The cell of each tile.
    type State = [u64; TILES];
    type Move = (usize, u64);
    const REVERSIBLE: bool = true;

    fn start(&self) -> [u64; TILES] {
        std::array::from_fn(|tile| self.0 + tile as u64)
    }
    fn is_goal(&self, cells: &[u64; TILES]) -> bool {
        *cells == self.start()
    }
    fn moves(&self, cells: &[u64; TILES], visit: impl FnMut((usize, u64))) {
        let steps = (0..TILES).flat_map(|tile| {
            neighbours::<N>(cells[tile] as usize).map(move |to| (tile, to as u64))
        });
        steps.filter(|(_, to)| !cells.contains(to)).for_each(visit);
    }
    fn play(&self, &(mut cells): &[u64; TILES], (tile, to): (usize, u64)) -> [u64; TILES] {
        cells[tile] = to;
        cells
    }
    fn key(&self, cells: &[u64; TILES]) -> impl AsRef<[u64]> {
        *cells
    }
    fn ranks(&self) -> Option<Ranks> {
        Some(Ranks::Dense(Self::PLACINGS.count()))
    }
    fn rank(&self, cells: &[u64; TILES]) -> u64 {
        Self::PLACINGS.rank(cells)
    }
    fn unrank(&self, rank: u64) -> [u64; TILES] {
        let mut cells = [0; TILES];
        Self::PLACINGS.unrank(rank, &mut cells);
        cells
    }
}

/// A move slides a tile of only one of the `patterns`, so their distances add up.
fn databases<const N: usize, const TILES: usize>(
    patterns: &[Pattern<N, TILES>],
) -> Result<impl Fn(&Tiles<N>) -> u32, frogbit::Stop> {
    let tables: Vec<Distances<_>> = patterns
        .iter()
        .map(|pattern| Search::new(pattern).distances().outcome)
        .collect::<Result<_, _>>()?;
    Ok(move |tiles: &Tiles<N>| {
        patterns
            .iter()
            .zip(&tables)
            .filter_map(|(pattern, table)| table.get(&pattern.of(tiles)))
            .sum::<u64>() as u32
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let (eight, halves) = (Sliding::<9>::scrambled(0, 0), [1, 5].map(Pattern::<9, 4>));
    let (exact, by_halves) = (Search::new(&eight).distances().outcome?, databases(&halves)?);
    for (name, audit) in [
        ("Manhattan", Audit::of(&eight, &exact, |_, tiles| manhattan(tiles))),
        (
            "linear conflicts",
            Audit::of(&eight, &exact, |_, tiles| with_conflicts(tiles, out_of_order)),
        ),
        (
            "conflicts by pairs",
            Audit::of(&eight, &exact, |_, tiles| with_conflicts(tiles, pairs_out_of_order)),
        ),
        ("databases", Audit::of(&eight, &exact, |_, tiles| by_halves(tiles))),
    ] {
        println!("{name}:\n{}\n", audit?);
    }

    let thirds = [1, 6, 11].map(Pattern::<16, 5>);
    let by_thirds = databases(&thirds)?;
    let results = Lab::new(
        (0..20).map(|seed| Instance::new(seed.to_string(), Sliding::<16>::scrambled(seed, 200))),
    )
    .enter_bound("Manhattan", |_, tiles| manhattan(tiles))
    .enter_bound("linear conflicts", |_, tiles| with_conflicts(tiles, out_of_order))
    .enter_bound("databases", |_, tiles| by_thirds(tiles))
    .run()?;
    println!("{}", results.table());
    Ok(())
}
