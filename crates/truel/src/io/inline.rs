//! The one-line notation for positions and families, such as `1(2-3,{1,2}) + 3*B-W`.
//!
//! ```text
//! family    = "empty" | component ("+" component)*
//! component = count? (tree | row | clique | named graph)
//! tree      = label ("-" branch | "(" branch ("," branch)* ")")?
//! branch    = count? tree
//! clique    = "complete(" count? label ("," count? label)* ")"
//! count     = (number | letter) "*"
//! ```

use super::cursor::Cursor;
use super::draft::Draft;
use super::labels::{LabelReader, digits_together, is_long_number, is_row};
use super::named_graphs;
use super::numbers::check_no_leading_zero;
use std::collections::BTreeSet;
use truel_core::base::error::Result;
use truel_core::base::limits;
use truel_core::base::players::{Player, PlayerSet};
use truel_core::game::family::{Count, Family, Item, Shape};
use truel_core::game::notation::EMPTY;

/// Reads one position, with its counts written out.
pub(crate) fn read(text: &str) -> Result<Draft> {
    let member = read_family(text)?.member(&[])?;
    Draft::of(member.expect("the length of a cycle is checked when it is a number"))
}

/// Reads a position whose counts may be letters.
pub(crate) fn read_family(text: &str) -> Result<Family> {
    let mut family = Family::default();
    if text.trim() == EMPTY {
        return Ok(family);
    }
    let mut reader = Reader { cursor: Cursor::new(text), labels: LabelReader::default() };
    while family.parts.is_empty() || reader.cursor.accept("+") {
        limits::VERTICES.check(family.parts.len() + 1)?;
        let count = reader.count()?;
        family.parts.push((count, reader.shape()?));
    }
    if !reader.cursor.is_at_end() {
        return Err(reader.cursor.expected("`+`"));
    }
    Ok(family)
}

/// Refuses a component like `123`, which is one vertex of player 123 but may have been meant as the row `1-2-3`.
///
/// This is for a position that alone decides how many play. If every lower player has a vertex too, there is no doubt.
pub(crate) fn check_digits_are_apart(text: &str) -> Result<()> {
    let without_count = |component| str::split_once(component, '*').map_or(component, |(_, shape)| shape);
    let mut lone_numbers = text.split('+').map(without_count).map(str::trim).filter(|shape| is_long_number(shape));
    let Some(digits) = lone_numbers.next() else { return Ok(()) };
    // A fault in the text is reported when it is read as a position.
    let Ok(family) = read_family(text) else { return Ok(()) };
    let owners: BTreeSet<Player> = family.labels().flat_map(PlayerSet::iter).collect();
    if owners.len() == family.highest_player() { Ok(()) } else { Err(digits_together(digits, "-")) }
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    labels: LabelReader,
}

impl Reader<'_> {
    /// Reads a count and its `*`, if they come next. With none, the count is 1.
    fn count(&mut self) -> Result<Count> {
        let word = self.cursor.peek_while(u8::is_ascii_alphanumeric);
        let after_word = &self.cursor.rest()[word.len()..];
        if !after_word.trim_start().starts_with('*') {
            return Ok(Count::ONE);
        }
        limits::HEAP_DIGITS.check(word.len())?;
        let count = match word.as_bytes() {
            &[letter] if letter.is_ascii_lowercase() => Count::Letter(letter.into()),
            digits @ [_, ..] if digits.iter().all(u8::is_ascii_digit) => {
                check_no_leading_zero(word).map_err(|error| self.cursor.locate(error))?;
                Count::Number(word.parse().expect("digits are a number"))
            }
            _ => return Err(self.cursor.expected("a count: a number, or one lower-case letter")),
        };
        self.cursor.skip(word.len());
        self.cursor.accept("*");
        Ok(count)
    }

    /// Reads one component, after its count.
    fn shape(&mut self) -> Result<Shape> {
        let component = self.cursor.rest().split('+').next().unwrap_or_default().trim_end();
        if component.contains(':') {
            self.cursor.skip(component.len());
            named_graphs::read(component, &mut self.labels)
        } else if is_row(component) {
            self.row(component)
        } else if self.cursor.accept("complete") {
            self.clique()
        } else {
            self.tree()
        }
    }

    /// Reads a path like `BWWB`.
    fn row(&mut self, characters: &str) -> Result<Shape> {
        limits::VERTICES.check(characters.len())?;
        let mut items = Vec::new();
        for (index, character) in characters.chars().enumerate() {
            let label = self.labels.of_character(character).map_err(|error| self.cursor.locate(error))?;
            let label = label.expect("each character of a row is a label");
            items.push(Item { label, parent: index.checked_sub(1), count: Count::ONE });
            self.cursor.skip(character.len_utf8());
        }
        Ok(Shape::Tree(items))
    }

    /// Reads the rest of `complete(2*1, 3)`.
    fn clique(&mut self) -> Result<Shape> {
        if !self.cursor.accept("(") {
            return Err(self.cursor.expected("`(` or `:`"));
        }
        let mut items = Vec::new();
        while items.is_empty() || self.cursor.accept(",") {
            let count = self.count()?;
            self.add_item(&mut items, None, count)?;
        }
        if !self.cursor.accept(")") {
            return Err(self.cursor.expected("`,` or `)`"));
        }
        Ok(Shape::Clique(items))
    }

    /// Reads a tree. A path can be thousands of vertices deep, so this is a loop and not a recursion.
    fn tree(&mut self) -> Result<Shape> {
        let mut items = Vec::new();
        self.add_item(&mut items, None, Count::ONE)?;
        // The items whose parentheses are open, the innermost last.
        let mut open = Vec::new();
        while let Some(parent) = self.parent_of_next(items.len() - 1, &mut open)? {
            let count = self.count()?;
            self.add_item(&mut items, Some(parent), count)?;
        }
        Ok(Shape::Tree(items))
    }

    /// Reads the punctuation after the `latest` item, and gives the parent of the next, or `None` at the end of the tree.
    fn parent_of_next(&mut self, latest: usize, open: &mut Vec<usize>) -> Result<Option<usize>> {
        if self.cursor.accept("-") {
            return Ok(Some(latest));
        }
        if self.cursor.rest().starts_with('(') {
            open.push(latest);
            limits::NESTING.check(open.len()).map_err(|error| self.cursor.locate(error))?;
            self.cursor.accept("(");
            return Ok(Some(latest));
        }
        let mut has_closed = false;
        while !open.is_empty() && self.cursor.accept(")") {
            open.pop();
            has_closed = true;
        }
        let is_end_of_component = self.cursor.is_at_end() || self.cursor.rest().starts_with('+');
        match open.last() {
            Some(&centre) if self.cursor.accept(",") => Ok(Some(centre)),
            Some(_) => Err(self.cursor.expected("`,` or `)`")),
            None if is_end_of_component => Ok(None),
            None if has_closed => Err(self.cursor.expected("`+` (nothing follows a closing parenthesis)")),
            None => Err(self.cursor.expected("`-`, `(` or `+`")),
        }
    }

    /// Reads a label, and adds its item.
    fn add_item(&mut self, items: &mut Vec<Item>, parent: Option<usize>, count: Count) -> Result<()> {
        limits::VERTICES.check(items.len() + 1)?;
        items.push(Item { label: self.labels.read(&mut self.cursor)?, parent, count });
        Ok(())
    }
}
