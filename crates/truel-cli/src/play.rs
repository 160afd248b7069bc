//! `truel play`: a game in the terminal.

use crate::args::Shared;
use std::hash::{BuildHasher, RandomState};
use std::io::{Write, stdin, stdout};
use truel::{Error, Input, Options, Result, View};

const HELP: &str = "Type a move, or one of: moves, hint, undo, quit.";

struct Game<'a> {
    game: Input,
    position: Input,
    options: Options,
    shared: &'a Shared,
    /// How many moves had been played before each move that a person made.
    undo_points: Vec<usize>,
}

pub fn play((game, position, options): (Input, Input, Options), humans: &[usize], shared: &Shared) -> Result<()> {
    if shared.json {
        return Err(Error::input("play is for people; programs can use `truel solve --after MOVE --json`"));
    }
    let mut game = Game { game, position, options, shared, undo_points: Vec::new() };
    let mut view = game.view()?;
    if let Some(seat) = humans.iter().find(|seat| !(1..=view.assumed.players).contains(seat)) {
        return Err(Error::input(format!("--human {seat}: players are numbered from 1 to {}", view.assumed.players)));
    }
    writeln!(stdout(), "{}\n{HELP}", view.assumed)?;
    let mut left = Vec::new();
    loop {
        view.left
            .iter()
            .filter(|player| !left.contains(*player))
            .try_for_each(|player| writeln!(stdout(), "Player {player} is eliminated."))?;
        left.clone_from(&view.left);
        let Some(mover) = view.mover else {
            return Ok(writeln!(
                stdout(),
                "Position: {}\nPlayer {} wins.",
                view.position,
                view.winner.unwrap_or_default()
            )?);
        };
        if !humans.contains(&mover) {
            let random = game.options.random.contains(&mover);
            let choice = if random {
                view.moves[RandomState::new().hash_one(()) as usize % view.moves.len()].clone()
            } else {
                game.best()?.0
            };
            writeln!(stdout(), "Player {mover} plays {choice}.")?;
            game.options.after.push(choice);
        } else if !game.ask(mover, &view)? {
            return Ok(());
        }
        view = game.view()?;
    }
}

impl Game<'_> {
    fn view(&self) -> Result<View> {
        truel::view(&self.game, &self.position, &self.options, &self.shared.budget()?)
    }

    /// A best move, and who then wins.
    fn best(&self) -> Result<(String, String)> {
        let solution = truel::solve(&self.game, &self.position, &self.options, &self.shared.budget()?)?;
        let best = solution
            .best_moves
            .first()
            .ok_or_else(|| Error::new(truel::ErrorKind::Undecided, "no best move was found within the budget"))?;
        Ok((best.name.clone(), best.valuation.to_string()))
    }

    /// Asks until the person moves or takes a move back. False if they stop.
    fn ask(&mut self, mover: usize, view: &View) -> Result<bool> {
        writeln!(stdout(), "Position: {}", view.position)?;
        for (index, vertex) in view.nodes.iter().enumerate().filter(|(_, vertex)| vertex.present) {
            let ends = view.links.iter().flat_map(|&(a, b)| [(a as usize, b as usize), (b as usize, a as usize)]);
            let around: Vec<&str> = ends
                .filter(|&(own, other)| own == index && view.nodes[other].present)
                .map(|(_, other)| &*view.nodes[other].name)
                .collect();
            writeln!(
                stdout(),
                " {} {} {:?} next to: {}",
                if vertex.moves.is_empty() { ' ' } else { '*' },
                vertex.name,
                vertex.players,
                around.join(" ")
            )?;
        }
        loop {
            write!(stdout(), "Player {mover}> ").and_then(|()| stdout().flush())?;
            let mut line = String::new();
            if stdin().read_line(&mut line)? == 0 {
                return Ok(false);
            }
            let reply = match line.trim() {
                typed if view.moves.iter().any(|name| name == typed) => return self.attempt(typed).map(|()| true),
                "quit" => return Ok(false),
                "" | "help" | "?" => HELP.into(),
                "moves" => view.moves.join("; "),
                "hint" => self.best().map_or_else(
                    |error| format!("No hint: {error}."),
                    |(name, outcome)| format!("Try {name}: then {outcome}."),
                ),
                "undo" => match self.undo_points.pop() {
                    Some(point) => {
                        self.options.after.truncate(point);
                        return Ok(true);
                    }
                    None => "There is no move of yours to take back.".into(),
                },
                typed => match self.attempt(typed) {
                    Ok(()) => return Ok(true),
                    Err(error) => error.to_string(),
                },
            };
            writeln!(stdout(), "{reply}")?;
        }
    }

    /// Plays a move, unless the rules refuse it.
    fn attempt(&mut self, name: &str) -> Result<()> {
        self.options.after.push(name.into());
        if let Err(error) = self.view() {
            self.options.after.pop();
            return Err(error);
        }
        self.undo_points.push(self.options.after.len() - 1);
        Ok(())
    }
}
