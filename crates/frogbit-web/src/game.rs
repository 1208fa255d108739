//! A game of any of the puzzles: showing it, playing on and checking another.

use anyhow::{Context, Result, bail, ensure};

use crate::address::Address;
use crate::protocol::{Button, Edit, Verdict, View};
use crate::puzzle::{Fault, Foul, Pasted, Puzzle};

pub(crate) struct Game<P: Puzzle> {
    pub(crate) puzzle: P,
    address: Address,
    /// They are all legal.
    pub(crate) moves: Vec<P::Move>,
    /// How many of them are shown.
    pub(crate) step: usize,
    /// The bad move that came after them in the address.
    foul: Option<Foul>,
}

impl<P: Puzzle> Game<P> {
    /// The game of `address`, as far as it is legal.
    pub(crate) fn load(mut address: Address) -> Result<Self> {
        let (puzzle, words) = (P::load(&mut address)?, P::read(&address.moves));
        let mut moves = Vec::from_iter(words.iter().map_while(|&word| word));
        let after = moves.len();
        let unreadable =
            || Foul { after, cell: None, reason: format!("move {} cannot be read", after + 1) };
        let foul = puzzle.foul(&moves).or_else(|| (after < words.len()).then(unreadable));
        moves.truncate(foul.as_ref().map_or(after, |foul| foul.after));
        let step = address.step.trim().parse().unwrap_or(moves.len()).min(moves.len());
        Ok(Self { puzzle, address, moves, step, foul })
    }

    pub(crate) fn played(&self) -> &[P::Move] {
        &self.moves[..self.step]
    }

    pub(crate) fn show(&self) -> Result<View> {
        let mut view = self.view(&self.moves, self.step)?;
        if let Some(foul) = &self.foul {
            if self.step == foul.after {
                mark_bad_move(&mut view, foul.cell);
            }
            view.flaw = Some(format!("The game is cut short, since {}.", foul.reason));
        }
        Ok(view)
    }

    /// Other legal `moves` on the same board, of which the first `step` are shown.
    pub(crate) fn view(&self, moves: &[P::Move], step: usize) -> Result<View> {
        let played = &moves[..step];
        let mut scene = self.puzzle.scene(played)?;
        let mut pad = Vec::new();
        for choice in self.puzzle.choices(played) {
            let is_legal = |&(next, _): &(P::Move, usize)| {
                self.puzzle.foul(&[played, &[next]].concat()).is_none()
            };
            let play = choice.play.filter(|play| !scene.is_won && is_legal(play));
            if let Some((_, cell)) = play {
                (scene.squares[cell].is_legal, scene.squares[cell].letter) = (true, choice.letter);
            }
            pad.push(Button {
                letter: choice.letter,
                step: choice.step,
                cell: play.map(|(_, cell)| cell),
            });
        }
        let shown = if step < moves.len() { step.to_string() } else { String::new() };
        let address = Address { moves: P::write(moves), step: shown, ..self.address.clone() };
        Ok(View {
            scene,
            pad,
            address,
            step,
            length: moves.len(),
            drops_moves: false,
            flaw: None,
            verdict: None,
        })
    }

    pub(crate) fn tap(&self, cell: usize) -> Result<View> {
        self.play(self.puzzle.move_at(self.played(), cell)?)
    }

    pub(crate) fn press(&self, button: usize) -> Result<View> {
        let has_frog = self.puzzle.scene(self.played())?.focus.is_some();
        let play = self.puzzle.choices(self.played()).get(button).and_then(|choice| choice.play);
        self.play(
            play.context(if has_frog {
                "that move leaves the board"
            } else {
                "choose a first cell"
            })?
            .0,
        )
    }

    /// The later moves stay if `next` is the first of them.
    fn play(&self, next: P::Move) -> Result<View> {
        if self.moves.get(self.step) == Some(&next) {
            return self.view(&self.moves, self.step + 1);
        }
        let moves = [self.played(), &[next]].concat();
        if let Some(foul) = self.puzzle.foul(&moves) {
            bail!(foul.reason);
        }
        Ok(View { drops_moves: self.step < self.moves.len(), ..self.view(&moves, moves.len())? })
    }

    pub(crate) fn setup(&self, form: Address) -> Result<View> {
        Self::load(self.address.with_form(form))?.show()
    }

    pub(crate) fn edit(&self, edit: Edit) -> Result<View> {
        let (mut address, cell) = (self.address.clone(), edit.cell());
        self.puzzle.edit(&mut address, edit)?;
        let mut view = Self::load(address)?.show()?;
        view.scene.focus = cell.or(view.scene.focus);
        Ok(view)
    }

    pub(crate) fn check(&self, text: &str) -> Result<View> {
        ensure!(!text.trim().is_empty(), "the box is empty");
        let Pasted { mut moves, fault, notation } = self.puzzle.check(&without_json(text))?;
        let foul = self.puzzle.foul(&moves);
        moves.truncate(foul.as_ref().map_or(moves.len(), |foul| foul.after));
        let mut view = self.view(&moves, moves.len())?;
        let mut text = match &fault {
            None => format!("Valid. {}", view.scene.status),
            Some(Fault::Unfinished(reason)) => {
                format!("Unfinished: each move is legal, but {reason}.")
            }
            Some(Fault::Invalid(reason)) => {
                mark_bad_move(&mut view, foul.and_then(|foul| foul.cell));
                format!("Invalid: {reason}.")
            }
        };
        text.extend(notation.map(|notation| format!(" It was read as {notation}.")));
        Ok(View { verdict: Some(Verdict { is_valid: fault.is_none(), text }), ..view })
    }

    pub(crate) fn picture(&self) -> Result<String> {
        let mut svg = Vec::new();
        self.puzzle.picture(self.played())?.write(&mut svg)?;
        Ok(String::from_utf8(svg)?)
    }
}

/// Marks the `cell` of a bad move, or else the frog that was to make it. The moves before it may win, but the game does not.
fn mark_bad_move(view: &mut View, cell: Option<usize>) {
    let scene = &mut view.scene;
    scene.focus = cell.or(scene.focus);
    if let Some(cell) = scene.focus {
        scene.squares[cell].kind += " bad";
    }
    (scene.status, scene.is_won) = ("The game up to its bad move.".into(), false);
}

/// The moves or cells in the command line's `--json` output, or any other `text` as it is.
fn without_json(text: &str) -> String {
    let printed = serde_json::from_str::<serde_json::Value>(text).unwrap_or_default();
    printed.get("moves").or(printed.get("cells")).map_or_else(|| text.into(), ToString::to_string)
}
