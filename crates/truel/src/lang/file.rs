//! Reads a rule file.

use super::Expr;
use super::parser::{Parser, RESERVED};
use crate::base::error::{Result, quoted, refuse, suggestion};
use crate::base::limits;
use crate::base::words::counted;
use std::collections::BTreeMap;

/// A number is a list of one.
pub(crate) type Parameters = BTreeMap<String, Vec<i128>>;

/// A checked rule file, with its parameters' values written into the moves.
#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub heaps: Vec<String>,
    pub parameters: Parameters,
    pub moves: Vec<MoveRule>,
}

#[derive(Clone, Debug)]
pub(crate) struct MoveRule {
    pub line: usize,
    pub text: String,
    pub variables: Vec<String>,
    pub results: Vec<Expr>,
    pub guard: Expr,
}

impl Rules {
    /// Reads `source`. Those of `settings` that name one of its parameters replace their values.
    pub fn parse(source: &str, settings: &Parameters) -> Result<Self> {
        let mut rules = Self { heaps: Vec::new(), parameters: Parameters::new(), moves: Vec::new() };
        let (mut start, mut move_lines, none) = (0, Vec::new(), Parameters::new());
        for (index, line) in source.split_inclusive('\n').enumerate() {
            let part = start..start + line.len();
            start = part.end;
            let mut parser = Parser::new(source, part.clone(), Vec::new(), &none)?;
            let keyword = parser.take();
            match keyword.text {
                "" => continue,
                "move" => {
                    move_lines.push((index + 1, part));
                    limits::MOVE_RULES.check(move_lines.len())?;
                    continue;
                }
                "version" if parser.accept("1") => {}
                "version" => return Err(parser.unexpected("`1`, the only version of rule files that this Truel reads")),
                "heaps" if rules.heaps.is_empty() => rules.read_heaps(&mut parser)?,
                "heaps" => return Err(parser.error(keyword.offset, "the heaps are already named")),
                "param" => rules.read_parameter(&mut parser, settings)?,
                other => {
                    let hint = suggestion(other, ["heaps", "param", "move", "version"]);
                    return Err(
                        parser.error(keyword.offset, format!("a line starts with `heaps`, `param` or `move`{hint}"))
                    );
                }
            }
            parser.expect("")?;
        }
        if rules.heaps.is_empty() || move_lines.is_empty() {
            refuse!("a rule file needs a line like `heaps x, y` and at least one like `move x - a, y`");
        }
        for (line, part) in move_lines {
            let text = source[part.clone()].split('#').next().unwrap_or_default().trim().into();
            let rule =
                rules.read_move(Parser::new(source, part, rules.heaps.clone(), &rules.parameters)?, line, text)?;
            rules.moves.push(rule);
        }
        Ok(rules)
    }

    fn new_name(&self, parser: &mut Parser) -> Result<String> {
        if !parser.peek().is_word() {
            return Err(parser.unexpected("a name"));
        }
        let token = parser.take();
        let name = token.text.to_string();
        if RESERVED.contains(&token.text) || self.heaps.contains(&name) || self.parameters.contains_key(&name) {
            return Err(parser.error(token.offset, format!("the name {} is already taken", quoted(&name))));
        }
        Ok(name)
    }

    fn read_heaps(&mut self, parser: &mut Parser) -> Result<()> {
        while self.heaps.is_empty() || parser.accept(",") {
            self.heaps.push(self.new_name(parser)?);
            limits::HEAPS.check(self.heaps.len())?;
        }
        Ok(())
    }

    fn read_parameter(&mut self, parser: &mut Parser, settings: &Parameters) -> Result<()> {
        let name = self.new_name(parser)?;
        parser.expect("=")?;
        let (braced, mut values) = (parser.accept("{"), Vec::new());
        while values.is_empty() || parser.accept(",") {
            values.push(parser.integer()?);
        }
        if braced {
            parser.expect("}")?;
        }
        self.parameters.insert(name.clone(), settings.get(&name).cloned().unwrap_or(values));
        Ok(())
    }

    fn read_move(&self, mut parser: Parser, line: usize, text: String) -> Result<MoveRule> {
        let start = parser.take().offset;
        (parser.first_variable, parser.introduces_variables) = (self.heaps.len(), true);
        let mut results = Vec::new();
        while results.is_empty() || parser.accept(",") {
            results.push(parser.expression(Some(false))?);
        }
        parser.introduces_variables = false;
        let guard = if parser.accept("if") { parser.expression(Some(true))? } else { Expr::TRUE };
        parser.expect("")?;
        if results.len() != self.heaps.len() {
            let (given, wanted) = (counted(results.len(), "new heap"), self.heaps.len());
            return Err(parser.error(start, format!("this move gives {given}, but the game has {wanted}")));
        }
        Ok(MoveRule { line, text, variables: parser.slots.split_off(self.heaps.len()), results, guard })
    }

    /// The names of a formula's slots: the heaps, then `mover`.
    pub fn formula_slots(&self) -> Vec<String> {
        self.heaps.iter().cloned().chain(["mover".into()]).collect()
    }

    /// Reads an expression over the heaps, the parameters and `mover`.
    pub fn formula(&self, source: &str, condition: Option<bool>) -> Result<Expr> {
        let mut parser = Parser::new(source, 0..source.len(), self.formula_slots(), &self.parameters)?;
        let expr = parser.expression(condition)?;
        parser.expect("").map(|()| expr)
    }
}

/// Rules in which a move takes any amount from one heap, under a guard made from the later heaps' names.
pub(crate) fn one_heap_moves(heaps: usize, guard: impl Fn(&[String]) -> Option<String>) -> String {
    let name = |index: usize| if heaps <= 3 { ["x", "y", "z"][index].into() } else { format!("x{}", index + 1) };
    let names: Vec<String> = (0..heaps).map(name).collect();
    let mut text = format!("heaps {}\n", names.join(", "));
    for index in 0..heaps {
        let mut results = names.clone();
        results[index] += " - a";
        let guard = guard(&names[index + 1..]).map(|guard| format!("  if {guard}")).unwrap_or_default();
        text += &format!("move {}{guard}\n", results.join(", "));
    }
    text
}
