//! Dropping the frontiers that leave some cell too few jumps.

use frogbit_engine::board::Lanes;

/// With more kinds of jump than this, a cell next to never runs short.
const MOST_JUMPS: usize = 8;

/// How often the forced jumps feed one another.
const ROUNDS: usize = 2;

/// A jump to a later cell.
pub(crate) struct Jump {
    pub(crate) distance: u32,
    /// The cells from which it stays between the side walls.
    pub(crate) from: u64,
}

/// The jumps as they lie on a plane that begins at some column. Bit `n` is the cell `n` places on.
pub(crate) struct LookAhead {
    pub(crate) jumps: Vec<Jump>,
    /// The cells whose jumps all land within the plane.
    in_view: u64,
}

/// The ends that an open tour has yet to place: for each colour, its cells and their number.
pub(crate) type FreeEnds<L> = Option<[(u64, L); 2]>;

impl LookAhead {
    /// For a plane that begins in column `col` of `cols`. `steps` lead to later cells, less than 64
    /// places on.
    pub(crate) fn new(col: u32, cols: u32, steps: &[(i32, i32)]) -> Self {
        let (first, cols) = (col as i32, cols as i32);
        let distance = |&(down, right): &(i32, i32)| (down * cols + right) as u32;
        let columns: [i32; 64] = std::array::from_fn(|bit| (first + bit as i32) % cols);
        let jump = |step: &(i32, i32)| {
            let lands = |bit: usize| u64::from((0..cols).contains(&(columns[bit] + step.1))) << bit;
            Jump { distance: distance(step), from: (0..64).map(lands).sum() }
        };
        let in_view = u64::MAX >> steps.iter().map(distance).max().unwrap_or(0);
        Self { jumps: steps.iter().map(jump).collect(), in_view }
    }

    /// Not zero if some cell is left with too few jumps. The `open` cells lack a jump, and the `ends`
    /// among them lack one. A cell with just enough must take them all, which may use up its
    /// neighbours.
    #[inline(always)]
    pub(crate) fn is_lost<L: Lanes>(&self, [open, ends]: [L; 2], free_ends: FreeEnds<L>) -> L {
        let (zero, in_view) = (open.splat(0), open & self.in_view);
        if self.jumps.len() > MOST_JUMPS {
            return zero;
        }
        let (mut possible, mut lost) = ([zero; MOST_JUMPS], zero);
        let mut offered = Degrees([ends, zero, zero]);
        for (jump, possible) in self.jumps.iter().zip(&mut possible) {
            *possible = open & open >> jump.distance & jump.from;
            offered.add(*possible, jump);
        }
        for round in 0..=ROUNDS {
            let Degrees([one, two, three]) = offered;
            let (short, mut tight) = (in_view & !two, in_view & !three);
            match free_ends {
                None => lost = lost | short,
                // A cell that is short must be an end. While an end is left over, any cell may be it.
                Some(colours) => {
                    for (cells, ends) in colours {
                        let used = (short & cells).ones();
                        lost = lost | in_view & !one | ends.less_than(used);
                        tight = tight & !(two & cells).when(ends ^ used);
                    }
                }
            }
            if round == ROUNDS {
                break;
            }
            let mut forced = Degrees([ends, zero, zero]);
            for (jump, &possible) in self.jumps.iter().zip(&possible) {
                forced.add(possible & touching(tight, jump), jump);
            }
            let Degrees([_, used_up, overused]) = forced;
            (lost, offered) = (lost | overused, Degrees([ends, zero, zero]));
            for (jump, possible) in self.jumps.iter().zip(&mut possible) {
                *possible = *possible & (touching(tight, jump) | !touching(used_up, jump));
                offered.add(*possible, jump);
            }
        }
        lost
    }
}

/// The cells from which `jump` starts or lands on one of `cells`.
#[inline(always)]
fn touching<L: Lanes>(cells: L, jump: &Jump) -> L {
    cells | cells >> jump.distance
}

/// The cells that have at least one jump, two and three.
#[derive(Clone, Copy)]
struct Degrees<L>([L; 3]);

impl<L: Lanes> Degrees<L> {
    #[inline(always)]
    fn add(&mut self, from: L, jump: &Jump) {
        for cells in [from, from << jump.distance] {
            let [one, two, three] = self.0;
            self.0 = [one | cells, two | one & cells, three | two & cells];
        }
    }
}
