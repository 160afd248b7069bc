//! Reads rule files, and formulas about their games.

use super::expr::{Expr, Statistic};
use super::moves::{MoveRule, Termination};
use super::names::{Context, Parameters, RESERVED, Scope};
use super::parser::{Parser, Sort};
use super::rules::Rules;
use super::slips::likely_slips;
use super::tokens::Tokens;
use crate::base::error::{Result, quoted, refuse, suggestion};
use crate::base::limits;
use crate::base::words::counted;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

const KEYWORDS: [&str; 7] = ["heaps", "each", "param", "move", "measure", "ending", "version"];

/// One line of the source.
#[derive(Clone)]
struct Line {
    /// From 1.
    number: usize,
    bytes: Range<usize>,
}

/// A file that is being read. Lines can come in any order, so the declarations are read first, and the lines that hold
/// expressions wait until all the names are known.
struct Reader<'a> {
    source: &'a str,
    settings: &'a Parameters,
    rules: Rules,
    move_lines: Vec<Line>,
    measure_line: Option<Line>,
}

impl Rules {
    /// Reads a rule file. Those of `settings` that name one of its parameters replace their values.
    pub fn parse(source: &str, settings: &Parameters) -> Result<Self> {
        let rules = Self { source: source.into(), ..Self::default() };
        let mut reader = Reader { source, settings, rules, move_lines: Vec::new(), measure_line: None };
        let mut start = 0;
        for (number, text) in (1..).zip(source.split_inclusive('\n')) {
            reader.read_declaration(Line { number, bytes: start..start + text.len() })?;
            start += text.len();
        }
        reader.read_expressions()
    }

    /// Reads an expression over the heaps, their statistics, the parameters, `mover` and `players`.
    ///
    /// With no `sort`, it may be a number or a condition.
    pub fn formula(&self, source: &str, sort: Option<Sort>) -> Result<Expr> {
        let scope = Scope::new(Context::Formula, self.heaps.clone(), &self.parameters);
        let mut parser = Parser::new(Tokens::new(source, 0..source.len())?, scope);
        let formula = match sort {
            Some(sort) => parser.expression(sort)?,
            None => parser.any_expression()?,
        };
        parser.tokens.expect_end()?;
        Ok(formula)
    }
}

/// The first pass, over the declarations.
impl<'a> Reader<'a> {
    /// The text of a line without its comment.
    fn text_of(&self, line: &Line) -> &'a str {
        self.source[line.bytes.clone()].split('#').next().unwrap_or_default().trim()
    }

    fn read_declaration(&mut self, line: Line) -> Result<()> {
        let text = self.text_of(&line);
        let mut tokens = Tokens::new(self.source, line.bytes.clone())?;
        let keyword = tokens.take();
        let refusal = |message: &str| Err(tokens.error(keyword.offset, message));
        if matches!(keyword.text, "heaps" | "each" | "measure" | "move") {
            self.rules.lines.push(text.into());
        }
        match keyword.text {
            "" => Ok(()),
            "heaps" | "each" if !self.rules.heaps.is_empty() => refusal("the heaps are already named"),
            "measure" if self.measure_line.is_some() => refusal("the measure is already given"),
            "ending" if self.rules.ending.is_some() => refusal("the ending is already given"),
            "heaps" => self.read_heaps(&mut tokens),
            "each" => self.read_each_heap(&mut tokens),
            "param" => self.read_parameter(&mut tokens),
            "move" => {
                self.move_lines.push(line);
                limits::MOVE_RULES.check(self.move_lines.len())
            }
            "measure" => {
                self.measure_line = Some(line);
                Ok(())
            }
            "ending" => {
                // A name like `last-loses` is several tokens, so it is taken from the text.
                let name = text[keyword.text.len()..].trim();
                let ending = name.parse().map_err(|error| tokens.locate(error, tokens.peek().offset))?;
                self.rules.ending = Some(ending);
                Ok(())
            }
            "version" if tokens.peek().text == "1" => {
                tokens.take();
                tokens.expect_end()
            }
            "version" => Err(tokens.unexpected("`1`, the only version of rule files that this Truel reads")),
            other => refusal(&format!(
                "a line starts with `heaps`, `each heap`, `param`, `move`, `measure` or `ending`{}",
                suggestion(other, KEYWORDS)
            )),
        }
    }

    /// Reads the name of a heap or a parameter, which must not be in use.
    fn new_name(&self, tokens: &mut Tokens) -> Result<String> {
        if !tokens.peek().is_word() || tokens.peek().text != tokens.peek().written {
            return Err(tokens.unexpected("a name"));
        }
        let token = tokens.take();
        let name = token.text.to_string();
        let is_declared = self.rules.heaps.contains(&name) || self.rules.parameters.contains_key(&name);
        if is_declared || RESERVED.contains(&token.text) {
            return Err(tokens.error(token.offset, format!("the name {} is already taken", quoted(&name))));
        }
        Ok(name)
    }

    /// Reads the rest of `heaps x, y`.
    fn read_heaps(&mut self, tokens: &mut Tokens) -> Result<()> {
        while self.rules.heaps.is_empty() || tokens.accept(",") {
            let name = self.new_name(tokens)?;
            self.rules.heaps.push(name);
            limits::HEAPS.check(self.rules.heaps.len())?;
        }
        tokens.expect_end()
    }

    /// Reads the rest of `each heap x`.
    fn read_each_heap(&mut self, tokens: &mut Tokens) -> Result<()> {
        tokens.expect("heap")?;
        self.rules.heaps = vec![self.new_name(tokens)?];
        self.rules.is_each_heap = true;
        tokens.expect_end()
    }

    /// Reads the rest of `param k = 3` or `param take = {2, 3, 7}`.
    fn read_parameter(&mut self, tokens: &mut Tokens) -> Result<()> {
        let name = self.new_name(tokens)?;
        tokens.expect("=")?;
        let is_braced = tokens.accept("{");
        let mut default_values = Vec::new();
        while default_values.is_empty() || tokens.accept(",") {
            default_values.push(tokens.integer()?);
        }
        if is_braced {
            tokens.expect("}")?;
        }
        let values = self.settings.get(&name).cloned().unwrap_or(default_values);
        self.rules.parameters.insert(name, values);
        tokens.expect_end()
    }
}

/// The second pass, over the measure and the moves.
impl Reader<'_> {
    fn read_expressions(self) -> Result<Rules> {
        if self.rules.heaps.is_empty() || self.move_lines.is_empty() {
            refuse!("a rule file needs a line like `heaps x, y` and at least one like `move x - a, y`");
        }
        let termination = match &self.measure_line {
            Some(line) => Termination::Measure(Arc::new(self.read_measure(line)?)),
            None if self.rules.is_each_heap => Termination::Splits,
            None => Termination::Shrinks,
        };
        let mut moves = Vec::new();
        let mut warnings = Vec::new();
        for line in &self.move_lines {
            let rule = self.read_move(line, termination.clone())?;
            warnings.extend(likely_slips(&rule, &self.rules));
            moves.push(rule);
        }
        Ok(Rules { moves, warnings, ..self.rules })
    }

    /// The names of the slots that a position fills: the heaps, or one heap and the statistics.
    fn input_names(&self) -> Vec<String> {
        let mut names = self.rules.heaps.clone();
        if self.rules.is_each_heap {
            for word in Statistic::ALL.map(Statistic::name) {
                // A statistic that a parameter hides keeps its slot, under a name that cannot be typed.
                let is_hidden = self.rules.parameters.contains_key(word);
                names.push(if is_hidden { format!("({word})") } else { word.into() });
            }
        }
        names
    }

    /// A parser that stands at the line's keyword.
    fn parser(&self, line: &Line, context: Context) -> Result<Parser<'_>> {
        let tokens = Tokens::new(self.source, line.bytes.clone())?;
        Ok(Parser::new(tokens, Scope::new(context, self.input_names(), &self.rules.parameters)))
    }

    fn read_measure(&self, line: &Line) -> Result<Expr> {
        let mut parser = self.parser(line, Context::Measure)?;
        let start = parser.tokens.take().offset;
        let measure = parser.expression(Sort::Number)?;
        parser.tokens.expect_end()?;
        if self.rules.is_each_heap {
            return Err(parser
                .tokens
                .error(start, "with `each heap` every new heap is smaller, so there is no measure"));
        }
        if measure.names_mover() {
            return Err(parser.tokens.error(start, "a measure is of the position alone, so it cannot use `mover`"));
        }
        Ok(measure)
    }

    fn read_move(&self, line: &Line, termination: Termination) -> Result<MoveRule> {
        let mut parser = self.parser(line, Context::NewHeaps)?;
        let start = parser.tokens.take().offset;
        let mut results = Vec::new();
        while results.is_empty() || parser.tokens.accept(",") {
            results.push(parser.expression(Sort::Number)?);
        }
        parser.scope.context = Context::Guard;
        let guard = if parser.tokens.accept("if") { parser.expression(Sort::Condition)? } else { Expr::TRUE };
        parser.tokens.expect_end()?;
        let heaps = self.rules.heaps.len();
        if !self.rules.is_each_heap && results.len() != heaps {
            let given = counted(results.len(), "new heap");
            return Err(parser.tokens.error(start, format!("this move gives {given}, but the game has {heaps}")));
        }
        Ok(MoveRule {
            line: line.number,
            text: self.text_of(line).into(),
            inputs: heaps + if self.rules.is_each_heap { Statistic::ALL.len() } else { 0 },
            variables: parser.scope.variables().to_vec(),
            results,
            guard,
            termination,
            period: OnceLock::new(),
        })
    }
}
