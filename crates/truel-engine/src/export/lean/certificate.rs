//! A refutation as the numbers that `refutes`, in text/linear.lean, reads.

use super::layout::{Layout, ROOT};
use crate::export::arithmetic::{Fact, Linear, Meaning, Refutation, Sign, Solved, numbers_too_large};
use foldhash::HashMap;
use truel_core::base::error::Result;

/// A node's first word is its argument times this, plus its kind.
const KINDS: u128 = 8;
/// The kernel copies the rest of a page at each node, so a longer refutation moves to a page of its own.
const PAGE_WORDS: usize = 200;
/// Each negation of a row adds 1 to its weight, and no refutation is deep enough to negate one so often.
const MOST_NEGATIONS: u128 = 1 << 16;

#[derive(Clone, Copy)]
enum Kind {
    Sum,
    Halves,
    Cases,
    Split,
    Page,
}

/// The fields of a Lean `Problem` that hold its refutation.
pub(super) struct Certificate {
    /// Rows are packed in the base 2 to this power.
    pub base_bits: u32,
    pub width: u32,
    pub depth: usize,
    pub pages: Vec<String>,
    /// The nodes of the refutation, which Lean's time follows.
    pub nodes: usize,
}

impl Certificate {
    pub fn new(solved: Solved, shared: &[Meaning]) -> Result<Self> {
        let mut encoder = Encoder { pages: vec![Vec::new()], ..Encoder::default() };
        let greatest_weight = solved.greatest_weight.unsigned_abs();
        let refutation = Layout::default().opened(solved, shared);
        encoder.places.insert(ROOT, 0);
        let (words, depth) = encoder.encode(&refutation, 1);
        encoder.pages[0] = words;
        // A sum's weight and its negative constant must together be less than the base.
        let row_weight = greatest_weight.max(encoder.greatest_split).saturating_add(MOST_NEGATIONS);
        let Some(bound) = row_weight.checked_mul(encoder.greatest_sum.saturating_mul(2)) else {
            return Err(numbers_too_large());
        };
        let width = bits(encoder.pages.iter().flatten().copied().max().unwrap_or(0));
        let pages = encoder.pages.iter().map(|page| packed(page.iter().copied(), width)).collect();
        Ok(Self { base_bits: bits(bound), width, depth, pages, nodes: encoder.nodes })
    }
}

/// How many binary digits a number needs.
pub(super) fn bits(number: u128) -> u32 {
    number.max(1).ilog2() + 1
}

/// The numeral that has these words of `width` bits, from the lowest.
pub(super) fn packed(words: impl Iterator<Item = u128>, width: u32) -> String {
    let bits: Vec<bool> = words.flat_map(|word| (0..width).map(move |place| word >> place & 1 == 1)).collect();
    let digit = |nibble: &[bool]| nibble.iter().rfold(0, |digit, &bit| 2 * digit + u32::from(bit));
    let digits: String = bits.chunks(4).rev().filter_map(|nibble| char::from_digit(digit(nibble), 16)).collect();
    format!("0x0{}", digits.trim_start_matches('0'))
}

#[derive(Default)]
struct Encoder {
    /// The number that Lean gives each fact.
    places: HashMap<Fact, usize>,
    pages: Vec<Vec<u128>>,
    /// The greatest total of the multipliers in a sum, and of the sizes of the numbers in a split.
    greatest_sum: u128,
    greatest_split: u128,
    nodes: usize,
}

fn head(kind: Kind, argument: usize) -> u128 {
    argument as u128 * KINDS + kind as u128
}

/// The number of a row: twice that of its fact or digit, plus 1 for its negative.
fn signed(index: usize, sign: Sign) -> u128 {
    2 * index as u128 + sign as u128
}

fn total(pairs: &[[u128; 2]]) -> u128 {
    pairs.iter().fold(0, |total, pair| total.saturating_add(pair[0]))
}

impl Encoder {
    /// The words of a refutation that starts with this many facts, and its depth.
    fn encode(&mut self, refutation: &Refutation, facts: usize) -> (Vec<u128>, usize) {
        self.nodes += 1;
        let mut words = Vec::new();
        let depth = match refutation {
            Refutation::Sum(rows) => {
                let pair = |&(multiple, fact, sign): &(i128, Fact, Sign)| {
                    [multiple.unsigned_abs(), signed(self.places[&fact], sign)]
                };
                let pairs: Vec<_> = rows.iter().map(pair).collect();
                self.greatest_sum = self.greatest_sum.max(total(&pairs));
                words.push(head(Kind::Sum, pairs.len()));
                words.extend(pairs.concat());
                0
            }
            Refutation::Halves { whole, halves, then } => {
                words.push(head(Kind::Halves, self.places[whole]));
                self.places.extend(halves.iter().copied().zip(facts..));
                let (rest, depth) = self.encode(then, facts + halves.len());
                words.extend(rest);
                depth
            }
            Refutation::Cases(disjunction, cases) => {
                words.push(head(Kind::Cases, self.places[disjunction]));
                self.encode_cases(cases, facts, &mut words)
            }
            Refutation::Split(form, cases) => {
                let pairs = digits(form);
                self.greatest_split = self.greatest_split.max(total(&pairs));
                words.push(head(Kind::Split, pairs.len()));
                words.extend(pairs.concat());
                self.encode_cases(cases, facts, &mut words)
            }
        };
        if words.len() <= PAGE_WORDS {
            return (words, depth + 1);
        }
        self.pages.push(words);
        (vec![head(Kind::Page, self.pages.len() - 1)], depth + 2)
    }

    fn encode_cases(&mut self, cases: &[(Fact, Refutation); 2], facts: usize, words: &mut Vec<u128>) -> usize {
        let [(first, first_depth), (second, second_depth)] = cases.each_ref().map(|(fact, refutation)| {
            self.places.insert(*fact, facts);
            self.encode(refutation, facts + 1)
        });
        words.push(first.len() as u128);
        words.extend(first);
        words.extend(second);
        first_depth.max(second_depth)
    }
}

/// A linear form as multiples of single digits. Digit 0 is the constant.
fn digits(form: &Linear) -> Vec<[u128; 2]> {
    let terms = form.terms.iter().map(|&(variable, coefficient)| (variable + 1, coefficient));
    let pair = |(digit, multiple): (usize, i128)| {
        [multiple.unsigned_abs(), signed(digit, if multiple < 0 { Sign::Minus } else { Sign::Plus })]
    };
    terms.chain([(0, form.constant)]).map(pair).collect()
}
