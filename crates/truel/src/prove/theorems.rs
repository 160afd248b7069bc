//! Conjectures and proves: a formula, a user's claim, or that two games agree.

use super::atoms::undecided;
use super::automaton::Automaton;
use super::cases::learn;
use super::compile::Compiler;
use super::induction::Induction;
use super::shape::Sampled;
use super::witness::membership;
use super::{Formula, Position};
use crate::base::error::{Error, ErrorKind, Result, refuse};
use crate::base::limits;
use crate::base::players::Player;
use crate::base::setting::Setting;
use crate::base::words::joined;
use crate::lang::{Expr, Rules};
use crate::solve::table::Tabulation;
use dashu_int::UBig;

/// The sides of the tables that conjectures come from, for one, two and three heaps.
const SIDES: [&[u64]; 3] = [&[256, 4096, 65_536, 240_000], &[24, 48, 96, 192, 384], &[16, 32, 64]];

pub(crate) struct Counterexample {
    pub position: Position,
    pub mover: Player,
    pub actual: usize,
}

pub(crate) enum Verdict {
    /// With the formula that the induction ran on.
    Proved(Formula),
    /// With the true formula, if that was needed to find the counterexample.
    Refuted(Counterexample, Option<Expr>),
    /// The formula fits every position with heaps up to the given size; and why that is all.
    Observed(Expr, u64, String),
}

/// Where two games differ, for all positions.
pub(crate) struct Comparison {
    pub first: Option<Position>,
    /// `None` if there are infinitely many.
    pub count: Option<UBig>,
}

pub(crate) struct Prover<'a> {
    job: Tabulation<'a>,
    rules: &'a Rules,
    /// Or why the rules are beyond the decision procedure.
    induction: std::result::Result<Induction<'a>, Error>,
}

/// Separates "this cannot be decided" from other errors.
fn decidable<T>(result: Result<T>) -> Result<std::result::Result<T, Error>> {
    match result {
        Err(error) if error.kind() != ErrorKind::Undecided => Err(error),
        other => Ok(other),
    }
}

impl<'a> Prover<'a> {
    pub fn new(job: Tabulation<'a>, rules: &'a Rules) -> Result<Self> {
        limits::PROOF_HEAPS.check(rules.heaps.len())?;
        if !job.fits_rows() || job.game.is_unordered() {
            return Err(undecided("these rules are beyond the prover"));
        }
        Ok(Self { job, rules, induction: decidable(Induction::new(rules, job.turns, job.goal, job.budget))? })
    }

    fn heaps(&self) -> usize {
        self.rules.heaps.len()
    }

    fn induction(&self) -> Result<&Induction<'a>> {
        self.induction.as_ref().map_err(Error::clone)
    }

    fn compile(&self, expr: &Expr) -> Result<Formula> {
        Formula::compile(expr, self.heaps(), self.job.turns.players, self.job.goal, self.job.budget)
    }

    fn table(&self, side: u64) -> Result<Sampled> {
        let values = self.job.all_layers(&vec![side - 1; self.heaps()])?;
        Ok(Sampled { heaps: self.heaps(), side, layers: self.job.layers(), values })
    }

    /// The sides worth tabulating: fewer where each cell costs more than constant work.
    fn sides(&self) -> &'static [u64] {
        let sides = SIDES[self.heaps() - 1];
        if self.job.plan(&vec![1000; self.heaps()]).is_ok_and(|plan| plan.is_constant()) {
            sides
        } else {
            &sides[..sides.len() - 1 - usize::from(self.heaps() < 3)]
        }
    }

    /// The movers that can differ, for the game or for one of these expressions.
    fn movers(&self, exprs: &[&Expr]) -> impl Iterator<Item = Player> + use<> {
        let named = exprs.iter().any(|expr| expr.uses(&|slot| slot == self.heaps()));
        Player::all(if named { self.job.turns.players } else { self.job.layers() })
    }

    /// The least position where the claim differs from `truth`, among those where `scope` holds.
    fn least_difference(
        &self,
        claim: &Formula,
        scope: &Expr,
        truth: impl Fn(Player) -> Result<Automaton>,
    ) -> Result<Option<Counterexample>> {
        let (heaps, budget, mut found) = (self.heaps(), self.job.budget, Vec::new());
        for mover in self.movers(&[&claim.expr, scope]) {
            let within = Compiler::new(heaps, Some((heaps, mover.number() as i128)), budget).condition(scope)?;
            if let Some(position) = within.map(budget, |output| membership(output == Compiler::FAULT))?.least_by_sum() {
                refuse!([Setting::Where, format!(" divides by zero at the position {}", joined(position, ","))]);
            }
            let truth = truth(mover)?;
            let wrong = truth.combine(claim.layer(mover), budget, |a, b| (a != b).into())?;
            let counted = wrong.combine(&within, budget, |wrong, within| membership(wrong == 1 && within == 1))?;
            found.extend(counted.least_by_sum().map(|position| Counterexample {
                actual: truth.at(&position) as usize,
                position,
                mover,
            }));
        }
        Ok(found.into_iter().min_by_key(|found| (found.position.iter().sum::<UBig>(), found.position.clone())))
    }

    /// Where the formula first breaks the recurrence. It is right at all smaller sums, so the recurrence
    /// gives the true value there, and this is its least counterexample.
    fn break_in(&self, formula: &Formula) -> Result<Option<Counterexample>> {
        let induction = self.induction()?;
        self.least_difference(formula, &Expr::TRUE, |mover| induction.recurrence(formula, mover))
    }

    /// The least counterexample within a table, by sum and then in order.
    fn refute_by_table(&self, claim: &Expr, scope: &Expr, table: &Sampled) -> Result<Option<Counterexample>> {
        let mut positions: Vec<_> = table.positions().into_iter().enumerate().collect();
        positions.sort_by_key(|(_, position)| position.iter().sum::<u64>());
        let movers: Vec<Player> = self.movers(&[claim, scope]).collect();
        for (cell, position) in positions {
            self.job.budget.check()?;
            for &mover in &movers {
                let slots: Vec<i128> =
                    position.iter().map(|&heap| heap.into()).chain([mover.number() as i128]).collect();
                let value = |expr: &Expr| {
                    expr.value(&slots).map_err(|fault| {
                        Error::input(format!("at the position {}, the claim fails: {fault}", joined(&position, ",")))
                    })
                };
                let actual = table.at(cell)[mover.index() % table.layers];
                if value(scope)? != 0 && value(claim)? != actual.into() {
                    return Ok(Some(Counterexample {
                        position: position.into_iter().map(UBig::from).collect(),
                        mover,
                        actual: actual.into(),
                    }));
                }
            }
        }
        Ok(None)
    }

    /// Finds a formula and proves it. A counterexample sets the size of the next table.
    pub fn find(&self) -> Result<Verdict> {
        let (sides, mut least_side) = (self.sides(), UBig::ZERO);
        let mut reason = "no pattern of thresholds and residues fits the table".to_string();
        for &side in sides {
            if UBig::from(side) <= least_side {
                continue;
            }
            let Some(samples) = self.table(side)?.samples(self.job.budget)? else { continue };
            let guess = learn(&samples, self.job.budget)?;
            let decided = decidable(self.compile(&guess).and_then(|formula| Ok((self.break_in(&formula)?, formula))))?;
            let counterexample = match decided {
                Ok((None, formula)) => return Ok(Verdict::Proved(formula)),
                Ok((Some(counterexample), _)) => counterexample,
                Err(why) => {
                    let largest = sides[sides.len() - 1].max(2 * side);
                    match self.refute_by_table(&guess, &Expr::TRUE, &self.table(largest)?)? {
                        Some(counterexample) => counterexample,
                        None => return Ok(Verdict::Observed(guess, largest - 1, why.to_string())),
                    }
                }
            };
            reason = format!(
                "the last pattern that fitted, of period {}, fails at {}",
                samples.period,
                joined(&counterexample.position, ",")
            );
            least_side = counterexample.position.into_iter().max().unwrap_or_default();
        }
        Err(undecided(&format!("no formula was found from heaps below {}: {reason}", sides[sides.len() - 1])))
    }

    /// A formula for all positions, or the reason why there is none.
    pub fn proved_formula(&self) -> Result<Formula> {
        self.induction()?;
        match self.find()? {
            Verdict::Proved(formula) => Ok(formula),
            Verdict::Observed(_, _, reason) => Err(undecided(&reason)),
            Verdict::Refuted(..) => unreachable!("only claims are refuted"),
        }
    }

    /// Decides a claim about the positions where `scope` holds.
    pub fn check(&self, claim: &Expr, scope: &Expr) -> Result<Verdict> {
        let why = match decidable(self.decide(claim, scope))? {
            Ok(verdict) => return Ok(verdict),
            Err(why) => why,
        };
        let side = self.sides()[self.sides().len() - 1];
        let Some(found) = self.refute_by_table(claim, scope, &self.table(side)?)? else {
            return Ok(Verdict::Observed(claim.clone(), side - 1, why.to_string()));
        };
        // A square table holds every position up to a sum only if its side is greater than that sum.
        let sum = u64::try_from(found.position.iter().sum::<UBig>()).unwrap_or(u64::MAX);
        let lesser = if sum >= side { self.refute_by_table(claim, scope, &self.table(sum + 1)?)? } else { None };
        Ok(Verdict::Refuted(lesser.unwrap_or(found), None))
    }

    fn decide(&self, claim: &Expr, scope: &Expr) -> Result<Verdict> {
        // A claim need have no value outside its scope.
        let zero = if claim.is_condition() { Expr::Any(Vec::new()) } else { Expr::Number(0) };
        let scoped = self.compile(&Expr::Cases(vec![(scope.clone(), claim.clone())], Box::new(zero)))?;
        let whole = if *scope == Expr::TRUE {
            Some(Formula { expr: claim.clone(), layers: scoped.layers.clone() })
        } else {
            self.compile(claim).ok()
        };
        if let Some(whole) = whole {
            match self.break_in(&whole)? {
                None => return Ok(Verdict::Proved(whole)),
                Some(found) if *scope == Expr::TRUE => return Ok(Verdict::Refuted(found, None)),
                Some(_) => {}
            }
        }
        // Moves leave the scope, so the induction needs a formula for all positions.
        let truth = self.proved_formula()?;
        Ok(match self.least_difference(&scoped, scope, |mover| Ok(truth.layer(mover).clone()))? {
            Some(found) => Verdict::Refuted(found, Some(truth.expr)),
            None => Verdict::Proved(truth),
        })
    }

    /// Decides where another game's values differ from this one's, with `first` to move.
    pub fn compare(&self, other: &Prover, first: Player) -> Result<Comparison> {
        let (budget, same) = (self.job.budget, Comparison { first: None, count: Some(UBig::ZERO) });
        let differing = |a: &Automaton, b: &Automaton| a.combine(b, budget, |a, b| membership(a != b));
        let moves_differ = differing(&self.induction()?.all_moves()?, &other.induction()?.all_moves()?)?;
        if self.job.turns.ending == other.job.turns.ending && moves_differ.least_by_sum().is_none() {
            return Ok(same);
        }
        let own = self.proved_formula()?;
        if other.break_in(&own)?.is_none() {
            return Ok(same);
        }
        let places = differing(own.layer(first), other.proved_formula()?.layer(first))?;
        Ok(Comparison { first: places.least_in_order(budget)?, count: places.count() })
    }

    /// The least pre-period and period of a proved formula for one heap.
    pub fn periodicity(&self, formula: &Formula) -> Result<Option<(u64, u64)>> {
        for &side in SIDES[0].iter().filter(|_| self.heaps() == 1) {
            let Some((start, period)) = self.table(side)?.periodicity() else { continue };
            // The table shows that nothing smaller will do; the automata show that this holds for ever.
            let text = format!("x >= {start} and y == x + {period}");
            let pairs = Rules::parse("heaps x, y\nmove x, y", &Default::default())?.formula(&text, Some(true))?;
            let (budget, mut holds) = (self.job.budget, true);
            let pairs = Compiler::new(2, None, budget).condition(&pairs)?;
            for layer in &formula.layers {
                let differ = layer.widened(0, 2).combine(&layer.widened(1, 2), budget, |a, b| (a != b).into())?;
                holds &= !differ.combine(&pairs, budget, |a, b| a & b)?.can_output(1);
            }
            if holds {
                return Ok(Some((start, period)));
            }
        }
        Ok(None)
    }

    /// A proved formula with all that is needed to play by it.
    pub fn theorem(&self) -> Result<Theorem> {
        let (formula, induction) = (self.proved_formula()?, self.induction()?);
        let moves = induction.all_moves()?;
        let mut best = Vec::new();
        for mover in Player::all(self.job.layers()) {
            let ranks = induction.ranks(&moves, &formula, mover)?;
            let met = (0..self.job.goal.outcomes() as u32).filter(|&rank| ranks.can_output(rank));
            best.push(
                met.map(|rank| ranks.map(self.job.budget, |found| membership(found == rank))).collect::<Result<_>>()?,
            );
        }
        Ok(Theorem {
            text: formula.expr.text(&[&self.rules.heaps[..], &["mover".into()]].concat()),
            formula,
            moves,
            best,
        })
    }
}

pub(crate) struct Theorem {
    pub formula: Formula,
    pub text: String,
    moves: Automaton,
    /// For each layer, the moves of each rank.
    best: Vec<Vec<Automaton>>,
}

impl Theorem {
    /// A best move, if there is any move.
    pub fn best_move(&self, position: &[UBig], mover: Player) -> Option<Position> {
        self.best[mover.index() % self.best.len()].iter().find_map(|moves| moves.completion(position))
    }

    pub fn allows(&self, from: &[UBig], to: &[UBig]) -> bool {
        from.len() == to.len() && self.moves.at(&[from, to].concat()) == membership(true)
    }
}
