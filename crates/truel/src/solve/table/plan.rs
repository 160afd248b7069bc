//! Turns move rules into families that cost constant work per cell, by their shape alone.
//!
//! A rule qualifies if it subtracts `offset + a * direction`, with no negative entry, and its guard is a
//! union of cases that each test only the amount, only the position, or only the destination. The guard
//! must be unable to fail, so that skipping candidates hides no error in the rules.

use super::guards::stretches;
use crate::base::budget::Budget;
use crate::base::error::Result;
use crate::base::players::Player;
use crate::base::words::joined;
use crate::game::heaps::HeapGame;
use crate::lang::analysis::{drift, period, safe_bound};
use crate::lang::{Expr, MoveRule, Rules};

const MOST_FAMILIES: usize = 4096;
/// Of all rules together. Past it, trying each amount costs little more than following each family.
const MOST_FAMILIES_IN_ALL: usize = 1 << 14;
/// About what the plan and the kernel keep for a family, apart from its rows.
const FAMILY_BYTES: usize = 1024;
const MOST_STRETCHES: usize = 1 << 18;
/// Windows up to this length are cheaper as that many fixed amounts.
const SHORT_WINDOW: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extent {
    Single,
    Window(usize),
    Ray,
}

/// The moves that subtract `base`, `base + step`, and so on, for the whole extent.
#[derive(Clone, Debug)]
pub(super) struct Family {
    pub base: Vec<u64>,
    pub step: Vec<u64>,
    pub extent: Extent,
    /// The value of the rule's variable in the first move.
    pub amount: u64,
    /// Conditions on the position moved from.
    pub on_position: Vec<Expr>,
    /// Conditions that are the same for every move into a cell, so the first move stands for all.
    pub on_destination: Vec<Expr>,
}

pub(crate) struct Plan<'a> {
    pub(super) families: Vec<Family>,
    pub(super) enumerated: Vec<&'a MoveRule>,
    /// The game, if it is not in the rule language and so is enumerated whole.
    pub(super) native: Option<&'a dyn HeapGame>,
    /// What was chosen for each rule, and why.
    pub notes: Vec<String>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(game: &'a dyn HeapGame, rules: Option<&'a Rules>, most: &[u64], budget: &Budget) -> Result<Self> {
        let mut plan = Self { families: Vec::new(), enumerated: Vec::new(), native: None, notes: Vec::new() };
        let Some(rules) = rules else {
            plan.native = Some(game);
            plan.notes.push("plain enumeration: this game is not written in the rule language".into());
            return Ok(plan);
        };
        let mut family_bytes = 0;
        for rule in rules.quick_moves_of(Player::at(0)) {
            let room = MOST_FAMILIES_IN_ALL.saturating_sub(plan.families.len());
            let planned = if room > 0 { families(rule, most, budget) } else { Err("the rules have too many families") };
            budget.check()?;
            let choice = match planned {
                Ok(families) => {
                    family_bytes += families.len() * (FAMILY_BYTES + 16 * most.len() + 128 * rule.guard.size());
                    budget.afford(family_bytes.saturating_sub(1 << 16), "the plan of the table")?;
                    let note = describe(&families);
                    plan.families.extend(families);
                    note
                }
                Err(reason) => {
                    plan.enumerated.push(rule);
                    format!("plain enumeration, because {reason}")
                }
            };
            plan.notes.push(format!("line {}, `{}`: {choice}", rule.line, rule.text));
        }
        Ok(plan)
    }

    /// Whether every cell costs constant work.
    pub fn is_constant(&self) -> bool {
        self.native.is_none() && self.enumerated.is_empty()
    }

    pub fn method(&self) -> &'static str {
        if self.is_constant() { "vector-table" } else { "enumerated-table" }
    }
}

fn describe(families: &[Family]) -> String {
    let one = |family: &Family| {
        let (base, step) = (joined(&family.base, ","), joined(&family.step, ","));
        let shape = match family.extent {
            Extent::Single => format!("the fixed amount {base}"),
            Extent::Window(count) => format!("a window of {count} from {base} in steps of {step}"),
            Extent::Ray => format!("a ray from {base} in steps of {step}"),
        };
        let on = |guards: &[Expr], text| if guards.is_empty() { "" } else { text };
        shape
            + on(&family.on_position, ", guarded by the position")
            + on(&family.on_destination, ", guarded by the destination")
    };
    match families.len() {
        0 => "no move within this table".into(),
        1..=6 => format!("constant work, as {}", joined(families.iter().map(one), "; ")),
        many => format!("constant work, as {many} families"),
    }
}

type Planned<T> = std::result::Result<T, &'static str>;

fn families(rule: &MoveRule, most: &[u64], budget: &Budget) -> Planned<Vec<Family>> {
    if rule.variables.len() > 1 {
        return Err("it has several variables");
    }
    let largest = most.iter().copied().max().unwrap_or(0).max(1);
    if rule.results.iter().chain([&rule.guard]).any(|expr| safe_bound(expr, largest.into()).is_none()) {
        return Err("it divides by a variable, or its numbers are huge");
    }
    let (offset, direction) = subtracted(rule).ok_or("it does not subtract fixed multiples of its variable")?;
    let fitting = |base: &[u64], step: &[u64]| -> Option<u64> {
        let room: Vec<u64> =
            most.iter().zip(base).map(|(most, base)| most.checked_sub(*base)).collect::<Option<_>>()?;
        Some(room.iter().zip(step).filter_map(|(room, step)| room.checked_div(*step)).min().unwrap_or(0))
    };
    let Some(greatest_amount) = fitting(&offset, &direction) else { return Ok(Vec::new()) };
    let scaled = |amount: u64| direction.iter().map(|unit| unit.saturating_mul(amount)).collect::<Vec<u64>>();
    let mut families = Vec::new();
    for case in split_guard(&rule.guard, &direction, rule.variables.is_empty())? {
        let amounts = if rule.variables.is_empty() {
            vec![(0, 1, 1)]
        } else {
            amounts(case.on_amount, most.len(), greatest_amount, budget)?
        };
        for (first, stride, count) in amounts {
            let extent =
                if first + stride * count > greatest_amount { Extent::Ray } else { Extent::Window(count as usize) };
            let (extent, copies) = if count <= SHORT_WINDOW { (Extent::Single, count) } else { (extent, 1) };
            families.extend((0..copies).map(|copy| first + copy * stride).map(|amount| Family {
                base: scaled(amount).iter().zip(&offset).map(|(a, b)| a + b).collect(),
                step: scaled(if extent == Extent::Single { 0 } else { stride }),
                extent,
                amount,
                on_position: case.on_position.clone(),
                on_destination: case.on_destination.clone(),
            }));
            if families.len() > MOST_FAMILIES {
                return Err("its amounts are too irregular");
            }
        }
    }
    Ok(families)
}

/// The offset and direction that a rule subtracts, if it has that shape and always shrinks a heap.
fn subtracted(rule: &MoveRule) -> Option<(Vec<u64>, Vec<u64>)> {
    let (heaps, zeros) = (rule.results.len(), vec![0; rule.results.len() + 1]);
    let (mut offset, mut direction) = (Vec::new(), Vec::new());
    for (heap, result) in rule.results.iter().enumerate() {
        let slope = |slot: usize| drift(result, &(0..=heaps).map(|other| (other == slot).into()).collect::<Vec<_>>());
        if result.uses(&|slot| slot < heaps && slot != heap) || slope(heap)? != 1 {
            return None;
        }
        offset.push(u64::try_from(-result.value(&zeros).ok()?).ok()?);
        direction.push(u64::try_from(-slope(heaps)?).ok()?);
    }
    let shrinks = if rule.variables.is_empty() { &offset } else { &direction }.iter().any(|&amount| amount > 0);
    shrinks.then_some((offset, direction))
}

#[derive(Clone, Default)]
struct Case {
    on_amount: Vec<Expr>,
    on_position: Vec<Expr>,
    on_destination: Vec<Expr>,
}

/// Cases whose union is the guard.
fn split_guard(guard: &Expr, direction: &[u64], is_fixed: bool) -> Planned<Vec<Case>> {
    let heaps = direction.len();
    let along_the_ray: Vec<i128> = direction.iter().map(|&unit| unit.into()).chain([1]).collect();
    let mut case = Case::default();
    let list = match guard {
        _ if *guard == Expr::TRUE => return Ok(vec![case]),
        _ if is_fixed || !guard.uses(&|slot| slot == heaps) => &mut case.on_position,
        _ if !guard.uses(&|slot| slot < heaps) => &mut case.on_amount,
        _ if drift(guard, &along_the_ray) == Some(0) => &mut case.on_destination,
        Expr::All(parts) | Expr::Any(parts) => {
            let mut cases = if matches!(guard, Expr::All(_)) { vec![case] } else { Vec::new() };
            for part in parts {
                let options = split_guard(part, direction, is_fixed)?;
                match guard {
                    Expr::Any(_) => cases.extend(options),
                    _ => cases = cases.iter().flat_map(|a| options.iter().map(move |b| a.and(b))).collect(),
                }
                if cases.len() > 64 {
                    return Err("its guard has too many cases");
                }
            }
            return Ok(cases);
        }
        _ => return Err("its guard ties the amount to the position"),
    };
    list.push(guard.clone());
    Ok(vec![case])
}

impl Case {
    fn and(&self, other: &Self) -> Self {
        Self {
            on_amount: [&self.on_amount[..], &other.on_amount].concat(),
            on_position: [&self.on_position[..], &other.on_position].concat(),
            on_destination: [&self.on_destination[..], &other.on_destination].concat(),
        }
    }
}

/// The amounts up to `greatest` that meet the conditions, as progressions `(first, stride, count)`.
fn amounts(conditions: Vec<Expr>, heaps: usize, greatest: u64, budget: &Budget) -> Planned<Vec<(u64, u64, u64)>> {
    let condition = Expr::All(conditions);
    let (mut found, mut seen) = (Vec::<(u64, u64, u64)>::new(), 0);
    let finished = stretches(
        &condition,
        period(&condition),
        &mut vec![0; heaps + 1],
        heaps,
        (1, greatest),
        |first, stride, count, holds| {
            match found.last_mut() {
                Some(last) if holds && last.0 + last.2 * stride == first => last.2 += count,
                _ if holds => found.push((first, stride, count)),
                _ => {}
            }
            seen += 1;
            (seen % 64 > 0 || budget.check().is_ok()) && seen <= MOST_STRETCHES && found.len() <= MOST_FAMILIES
        },
    );
    if finished { Ok(found) } else { Err("its amounts are too irregular") }
}
