//! The arguments that the game's commands share.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use frogbit::paint::{Error, Game, Method, Named, Options, Position, Rule, Rules};
use frogbit::{Cell, Settings, Size};

use crate::input;
use crate::search::SearchArgs;

#[derive(Args)]
pub(crate) struct PositionArgs {
    /// The board: N or ROWSxCOLS
    #[arg(required_unless_present = "board")]
    size: Option<Size>,
    /// The frog's first cell, counted from 0 [default: 0,0]
    #[arg(long, value_name = "R,C")]
    start: Option<Cell>,
    /// A grid of '.' white, 'o' blue, '#' red and '@' the frog, in place of SIZE
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "start"])]
    board: Option<PathBuf>,
    /// Moves to play first
    #[arg(long, value_name = "MOVES")]
    after: Option<String>,
}

/// A position, and the moves that led to it.
pub(crate) struct Setup {
    pub(crate) start: Position,
    pub(crate) after: Game,
    pub(crate) position: Position,
}

impl Setup {
    /// Names `question` about this position exactly, for telling the shards of one job from others.
    pub(crate) fn job(&self, question: &str) -> String {
        let after =
            if self.after.is_empty() { String::new() } else { format!(" after {}", self.after) };
        format!(
            "{question} of {}{after}",
            self.start.clone().with_rules(self.position.rules()).identity()
        )
    }
}

impl PositionArgs {
    pub(crate) fn load(&self) -> Result<Setup> {
        let start = match self.size {
            Some(size) => Position::new(size, self.start.unwrap_or_default())?,
            None => input::parse(self.board.as_deref(), str::parse::<Position>)?,
        };
        let after: Game = self.after.as_deref().unwrap_or("").parse().context("--after")?;
        let position = start.after(&after).context("--after")?;
        Ok(Setup { start, after, position })
    }
}

/// A whole game, from the command line, a file or standard input.
#[derive(Args)]
pub(crate) struct GameArgs {
    /// The game's letters [default: standard input]
    #[arg(long, value_name = "TEXT")]
    moves: Option<String>,
    /// A file that holds the game, as letters or as the JSON of another command
    #[arg(long, value_name = "PATH", conflicts_with = "moves")]
    file: Option<PathBuf>,
}

impl GameArgs {
    pub(crate) fn load(&self, setup: &Setup) -> Result<Game> {
        let game = match &self.moves {
            Some(moves) => moves.parse().context("--moves")?,
            None => input::parse(self.file.as_deref(), read_game)?,
        };
        ensure!(
            game.starts_with(&setup.after),
            "the game must begin with the --after moves, {}",
            setup.after
        );
        Ok(game)
    }
}

fn read_game(text: &str) -> Result<Game> {
    #[derive(serde::Deserialize)]
    struct Printed {
        moves: String,
    }
    if text.trim_start().starts_with('{') {
        return Ok(serde_json::from_str::<Printed>(text)?.moves.parse()?);
    }
    Ok(text.parse()?)
}

/// A position and the options of a search of it.
#[derive(Args)]
pub(crate) struct JobArgs {
    #[command(flatten)]
    position: PositionArgs,
    /// Move ordering: fixed, random, warnsdorff, pohl, roth, compact, perimeter or must-visit
    #[arg(long, value_name = "NAME[:KEY=VALUE,...]")]
    heuristic: Option<Named>,
    /// Switch off a pruning rule; may be repeated
    #[arg(long, value_name = "RULE", value_delimiter = ',', value_parser = rule_parser())]
    no_prune: Vec<Option<Rule>>,
    /// Switch off the transposition table
    #[arg(long)]
    no_table: bool,
    #[command(flatten)]
    pub(crate) search: SearchArgs,
}

/// Reads a rule's name, or `all` as `None`.
pub(crate) fn rule_parser() -> impl TypedValueParser<Value = Option<Rule>> {
    PossibleValuesParser::new(Rule::ALL.map(Rule::name).into_iter().chain(["all"]))
        .map(|name| Rule::ALL.into_iter().find(|rule| rule.name() == name))
}

pub(crate) fn rules_without(off: &[Option<Rule>]) -> Rules {
    off.iter().fold(Rules::ALL, |rules, rule| rule.map_or(Rules::NONE, |rule| rules.without(rule)))
}

pub(crate) fn method_parser(methods: &'static [Method]) -> impl TypedValueParser<Value = Method> {
    PossibleValuesParser::new([Method::Auto].iter().chain(methods).map(|method| method.name())).map(
        |name| methods.iter().copied().find(|method| method.name() == name).unwrap_or_default(),
    )
}

impl JobArgs {
    pub(crate) fn load(&self) -> Result<Setup> {
        let setup = self.position.load()?;
        let position =
            setup.position.with_cpu(self.search.cpu()?)?.with_rules(rules_without(&self.no_prune));
        Ok(Setup { position, ..setup })
    }

    /// Runs one of the library's searches on `setup`, with these options added to `options`.
    pub(crate) fn run<T: Send>(
        &self,
        setup: &Setup,
        options: Options,
        search: impl FnOnce(&Position, &Options) -> Result<T, Error> + Send,
    ) -> Result<T> {
        Ok(self.search.run(setup.after.len(), |settings| {
            let settings = Settings { table_bytes: self.no_table.then_some(0), ..settings };
            search(&setup.position, &Options { heuristic: self.heuristic, settings, ..options })
        })??)
    }
}
