//! From the steps that a route proves to the theorems `main` and `proved`.

use super::formula::applied;
use super::game::{Game, Shape, Stuck};
use super::lemmas::Lemmas;
use super::names::{binders, conjunct, list};
use super::route::{Plan, Route};
use super::statement::{Claim, Conclusion, Said, equivalence, every_mover, value_for_mover};
use crate::export::recurrence::distinct_movers;
use truel_core::base::error::Result;
use truel_core::base::players::Player;
use truel_core::lang::{Expr, Relation};

/// How the Lean function `formula` is related to the functions of a route.
#[derive(Clone, Copy)]
pub(super) enum Link<'a> {
    /// It unfolds to them. It takes the mover if this is true.
    Same { has_mover: bool },
    /// It unfolds to this expression, whose equality to them must be derived.
    Derived(&'a Expr),
}

impl Link<'_> {
    pub fn has_mover(self) -> bool {
        match self {
            Self::Same { has_mover } => has_mover,
            Self::Derived(body) => body.names_mover(),
        }
    }
}

pub(super) struct Induction<'a, 'b> {
    pub plan: &'a Plan<'a>,
    pub said: &'a Said,
    pub link: Link<'a>,
    pub route: &'a mut dyn Route,
    pub lemmas: &'a mut Lemmas<'b>,
}

impl Induction<'_, '_> {
    pub fn write(mut self) -> Result<()> {
        self.write_ends()?;
        self.write_steps()?;
        self.write_agreement();
        self.write_main()?;
        self.write_statement()
    }

    fn covers_all(&self) -> bool {
        self.plan.inside == self.plan.game.position()
    }

    /// The stem of the theorems that play ends, and stays among the positions that the induction covers.
    fn closed(&self) -> &'static str {
        if self.covers_all() { "ends" } else { "closed" }
    }

    fn write_ends(&mut self) -> Result<()> {
        let game = self.plan.game;
        let inside = game.region(&self.plan.inside);
        self.lemmas.text += &format!("def inside : Pos → Prop := fun {} => {inside}\n", game.here());
        self.write_closure("ends", game.position_name(), &game.position())?;
        if !self.covers_all() {
            self.write_closure(self.closed(), "inside", &self.plan.inside)?;
        }
        Ok(())
    }

    /// Proves for each player that their moves lower `size` and stay in a region, as the theorems `name1`, `name2`, ...
    ///
    /// The region is given by its Lean predicate, and by what that unfolds to.
    fn write_closure(&mut self, name: &str, predicate: &str, region: &Expr) -> Result<()> {
        let game = self.plan.game;
        for mover in distinct_movers(game.written, game.turns) {
            let proof = self.route.ends(game, mover, region, self.lemmas)?;
            self.lemmas.text += &format!(
                "theorem {name}{mover} : ∀ p, {predicate} p → Every ({} p) fun q => size q < size p ∧ {predicate} q :=\n  \
                 fun {} hp =>{proof}\n",
                game.moves(mover),
                game.here(),
            );
        }
        Ok(())
    }

    fn write_steps(&mut self) -> Result<()> {
        let game = self.plan.game;
        let here = game.here();
        for seat in 0..game.seats.len() {
            self.lemmas.text += &format!("def f{seat} : Pos → Int := fun {here} => {}\n", self.route.function(seat));
        }
        if let Shape::EveryNumber { is_reversed } = game.shape {
            let proof = self.route.picks(0, self.lemmas)?;
            let stuck = game.term_when_stuck(&game.seats[0]);
            let recurrence = format!("Optimal {} (moves p) f0 (seats p) {stuck} (f0 p)", order_name(is_reversed));
            self.lemmas.text += &format!("theorem picks0 : ∀ p, inside p → {recurrence} := fun {here} hp => {proof}\n");
            return Ok(());
        }
        for (index, seat) in game.seats.iter().enumerate() {
            let proof = self.route.ranged(index, self.lemmas)?;
            let values = self.plan.value_list();
            self.lemmas.text += &format!(
                "theorem ranged{index} : ∀ p, inside p → OneOf (f{index} p) {values} := fun {here} hp => {proof}\n"
            );
            let proof = self.route.picks(index, self.lemmas)?;
            let reaches = format!("Some ({} p) (f{} · = u)", game.moves(seat.mover), seat.next);
            let recurrence = self.plan.recurrence(index, "p", &reaches);
            self.lemmas.text +=
                &format!("theorem picks{index} : ∀ p, inside p → {recurrence} := fun {here} hp => {proof}\n");
        }
        Ok(())
    }

    /// The induction on `size`, for all seatings at once. Within one size, those with more players gone come first.
    fn write_agreement(&mut self) {
        let seats = &self.plan.game.seats;
        let count = seats.len() + 1;
        let each = |part: &dyn Fn(usize) -> String| (0..seats.len()).map(part).collect::<String>();
        let claims = each(&|seat| format!("Agree inside bound ({}) f{seat} ∧ ", seats[seat].value));
        let mut text = format!("theorem agree : ∀ bound, {claims}True\n");
        text += &format!("  | 0 => ⟨{}trivial⟩\n", each(&|_| "Agree.start, ".into()));
        text += "  | bound + 1 =>\n    have ih := agree bound\n";
        for index in (0..seats.len()).rev() {
            text += &self.step(index, &conjunct("ih", seats[index].next, count));
        }
        text += &format!("    ⟨{}trivial⟩\n", each(&|seat| format!("step{seat}, ")));
        for (index, seat) in seats.iter().enumerate() {
            let below = conjunct("(agree bound)", index, count);
            text += &format!(
                "theorem isValue{index} {{p}} : inside p → {} p = f{index} p := Agree.all fun bound => {below}\n",
                seat.value
            );
        }
        self.lemmas.text += &text;
    }

    fn step(&self, index: usize, hypothesis: &str) -> String {
        let game = self.plan.game;
        let seat = &game.seats[index];
        let ends = ends_of(self.closed(), seat.mover, game);
        let stuck = game.term_when_stuck(seat);
        if let Shape::EveryNumber { is_reversed } = game.shape {
            return format!(
                "    have step0 : Agree inside (bound + 1) value f0 :=
      Agree.optimal (stuck := fun p => {stuck}) {order}.selects (fun p => by rw [value]) {ends} picks0 {hypothesis}
",
                order = order_name(is_reversed),
            );
        }
        let back = game.back(seat);
        let if_stuck = match seat.stuck {
            Stuck::Leaves(heir) => format!("Agree.leaves (back := {back}) ranged{heir} (by decide +kernel) step{heir}"),
            _ => "fun _ _ _ same => same.symm".into(),
        };
        let recurs = match game.shape {
            Shape::Standard => {
                format!("value_recurs (n := {}) {stuck} (by decide) (by decide +kernel) p", game.players())
            }
            _ => "by rw [value]; rfl".into(),
        };
        format!(
            "    have step{index} : Agree inside (bound + 1) ({value}) f{index} :=
      Agree.step (moves := {moves}) (back := {back}) (choices := {choices})
        (next := {next_value}) (stuck := fun p => {stuck}) (last := fun p => {last})
        (fun p => {recurs}) {ends} ranged{next} (by decide +kernel) picks{index} ({if_stuck}) {hypothesis}
",
            value = seat.value,
            moves = game.moves(seat.mover),
            choices = self.plan.choices(index),
            next_value = game.seats[seat.next].value,
            last = self.plan.when_stuck(index, "p"),
            next = seat.next,
        )
    }

    /// The proof of a claim's conclusion for a mover, from `hp`, `hv` and `given`, as [`Route::derive`] has them.
    fn conclusion(&mut self, claim: &Claim, mover: Player) -> Result<String> {
        let value = self.plan.game.axes();
        let premise = claim.premise.for_mover(mover);
        match (&claim.conclusion, self.link) {
            (Conclusion::IsFormula, Link::Same { has_mover }) if !has_mover || self.plan.game.seats.len() > 1 => {
                Ok("hv".into())
            }
            (Conclusion::IsFormula, Link::Same { .. }) => {
                unreachable!("a formula that names the mover needlessly is derived")
            }
            (Conclusion::IsFormula, Link::Derived(expr)) | (Conclusion::Is(expr), _) => {
                let conclusion = Expr::Slot(value).compare(Relation::Equal, expr.for_mover(mover));
                self.route.derive(mover, &premise, &conclusion, self.lemmas)
            }
            (Conclusion::IsExactlyIf(number, condition), _) => {
                let conclusion = equivalence(value, *number, &condition.for_mover(mover));
                Ok(format!("iff_of ({})", self.route.derive(mover, &premise, &conclusion, self.lemmas)?))
            }
        }
    }

    /// The proof of a claim for each of its movers, from that for one.
    fn for_movers(
        &mut self,
        claim: &Claim,
        mut proof: impl FnMut(&mut Self, Player) -> Result<String>,
    ) -> Result<String> {
        let Some(movers) = Said::movers(claim, self.link.has_mover(), self.plan.game) else {
            return proof(self, Player::at(0));
        };
        let mut text = String::new();
        for mover in movers {
            text += &format!("each_mover ({}) <|\n    ", proof(self, mover)?);
        }
        Ok(text + "no_mover")
    }

    /// That the value is `formula` wherever the induction reaches, for integers and then for natural numbers.
    fn write_main(&mut self) -> Result<()> {
        let game = self.plan.game;
        let claim = Claim { premise: Expr::TRUE, conclusion: Conclusion::IsFormula };
        let has_movers = Said::movers(&claim, self.link.has_mover(), game).is_some();
        let variables = game.arguments(&game.variables()).join(" ");
        let proof = self.for_movers(&claim, |induction, mover| {
            let conclusion = induction.conclusion(&claim, mover)?;
            Ok(format!(
                "fun {variables} hp => have hv := isValue{} hp; have given := trivial; {conclusion}",
                game.seat_of(mover)
            ))
        })?;
        let arguments = game.arguments(&game.variables());
        let here = game.here();
        let formula = applied("formula", self.link.has_mover().then_some("mover"), &arguments);
        let equation = format!("{} {here} = {formula}", value_for_mover(game));
        let movers = if has_movers { every_mover(game) } else { String::new() };
        let integers = binders(&arguments, "Int");
        self.lemmas.text +=
            &format!("theorem isFormula : {movers}∀ {integers}, inside {here} → {equation} :=\n  {proof}\n");

        let mut given = binders(&arguments, "Nat");
        let mut inside = format!("⟨{}⟩", vec!["Int.natCast_nonneg _"; arguments.len()].join(", "));
        if !self.covers_all() || game.position_name() != "ok" {
            given += &format!(" (hp : inside {here})");
            inside = "hp".into();
        } else if arguments.len() == 1 {
            inside = "(Int.natCast_nonneg _)".into();
        }
        let mut for_mover = "";
        if has_movers {
            given = format!("(mover : Int) (seated : mover ∈ {}) {given}", list(Player::all(game.players())));
            for_mover = " mover seated";
        }
        self.lemmas.text +=
            &format!("theorem main {given} : {equation} := isFormula{for_mover} {variables} {inside}\n");
        Ok(())
    }

    fn write_statement(&mut self) -> Result<()> {
        let game = self.plan.game;
        if self.said.holds_for_more_players {
            self.lemmas.text += &format!(
                "theorem forMore {{players p}} (more : players ≥ {}) : inside p → value players 0 p = {} p :=
  Agree.all (more_players (values := {}) more {} (fun p hp => isValue0 hp ▸ ranged0 p hp) (by decide +kernel))\n",
                game.players(),
                game.seats[0].value,
                self.plan.value_list(),
                ends_of(self.closed(), Player::at(0), game),
            );
        }
        let mut parts = vec![play_ends(game)];
        for claim in &self.said.claims {
            let proof = self.for_movers(claim, |induction, mover| induction.claim_for(claim, mover))?;
            parts.push(if self.said.holds_for_more_players { format!("fun players more => {proof}") } else { proof });
        }
        self.lemmas.text += &format!("theorem proved : statement := ⟨{}⟩\n", parts.join(",\n  "));
        Ok(())
    }

    fn claim_for(&mut self, claim: &Claim, mover: Player) -> Result<String> {
        let game = self.plan.game;
        let variables = game.arguments(&game.variables()).join(" ");
        let mut text = match claim.premise == Expr::TRUE {
            true => format!("fun {variables} hp => have given := trivial;"),
            false => format!("fun {variables} hp given =>"),
        };
        if !self.covers_all() {
            let proof = self.route.covers(self.plan, &claim.premise.for_mover(mover), self.lemmas)?;
            text += &format!(" have hp : inside {} := {proof};", game.here());
        }
        let mut is_value = format!("isValue{} (p := {}) hp", game.seat_of(mover), game.here());
        let mut conclusion = None;
        if matches!(claim.conclusion, Conclusion::IsFormula) {
            let has_movers = game.seats.len() > 1 || self.link.has_mover();
            let for_mover = if has_movers { format!(" {mover} (by decide)") } else { String::new() };
            is_value = format!("isFormula{for_mover} {variables} hp");
            conclusion = Some("hv".into());
        }
        if self.said.holds_for_more_players {
            is_value = format!("(forMore (p := {}) more hp).trans ({is_value})", game.here());
        }
        let conclusion = match conclusion {
            Some(direct) => direct,
            None => self.conclusion(claim, mover)?,
        };
        Ok(format!("{text} have hv := {is_value}; {conclusion}"))
    }
}

/// The Lean relation that says which of two values the mover likes, for every number of players.
fn order_name(is_reversed: bool) -> &'static str {
    if is_reversed { "Reversed" } else { "Standard" }
}

/// The name that [`Induction::write_closure`] gave the theorem for a player's moves.
fn ends_of(name: &str, mover: Player, game: &Game) -> String {
    format!("{name}{}", game.mover_like(mover))
}

/// The proof of `playEnds`.
fn play_ends(game: &Game) -> String {
    if !game.is_partizan() {
        return ends_of("ends", Player::at(0), game);
    }
    Player::all(game.players()).map(|mover| format!("each_mover ends{mover} <| ")).collect::<String>() + "no_mover"
}
