//! The one-line notation for forests, such as `1(2-3,{1,2}) + B-W`, and the notation for labels.

use super::Draft;
use crate::base::error::{Error, Result, quoted, refuse};
use crate::base::limits;
use crate::base::players::{Player, PlayerSet};
use crate::base::words::counted;
use crate::game::notation::{EMPTY, label_text};

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn rest(&mut self) -> &'a str {
        self.at = self.text.len() - self.text[self.at..].trim_start().len();
        &self.text[self.at..]
    }

    fn accept(&mut self, symbol: &str) -> bool {
        let found = self.rest().starts_with(symbol);
        self.at += if found { symbol.len() } else { 0 };
        found
    }

    fn expected(&mut self, wanted: &str) -> Error {
        let found = self.rest().chars().next().map_or("the end".into(), |next| quoted(&next.to_string()));
        Error::input(format!("expected {wanted}, but found {found}")).at(self.text, self.at)
    }

    fn player(&mut self) -> Result<Player> {
        let rest = self.rest();
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return Err(self.expected("a label: a player like 2, a set like {1,3}, or B, W or G"));
        }
        let player =
            Player::new(rest[..digits].parse().unwrap_or(usize::MAX)).map_err(|error| error.at(self.text, self.at));
        self.at += digits;
        player
    }

    fn label(&mut self) -> Result<PlayerSet> {
        let rest = self.rest();
        let word = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let colour = match rest[..word].to_ascii_lowercase().as_str() {
            "b" | "black" => 0..1,
            "w" | "white" => 1..2,
            "g" | "green" => 0..2,
            _ if self.accept(".") => return Ok(PlayerSet::default()),
            _ if self.accept("{") => {
                let mut members = vec![self.player()?];
                while self.accept(",") {
                    members.push(self.player()?);
                }
                return if self.accept("}") {
                    Ok(members.into_iter().collect())
                } else {
                    Err(self.expected("`,` or `}`"))
                };
            }
            _ => return self.player().map(PlayerSet::single),
        };
        self.at += word;
        Ok(colour.map(Player::at).collect())
    }
}

pub(crate) fn read(text: &str) -> Result<Draft> {
    let (mut cursor, mut draft) = (Cursor { text, at: 0 }, Draft::default());
    if text.trim() == EMPTY {
        return Ok(draft);
    }
    let (mut parent, mut centres) = (None, Vec::new());
    loop {
        let vertex = draft.next_vertex()?;
        draft.labels[vertex as usize] = Some(label_text(&cursor.label()?));
        parent.map_or(Ok(()), |parent| draft.join(parent, vertex))?;
        parent = Some(vertex);
        if cursor.accept("-") {
            continue;
        }
        if cursor.accept("(") {
            centres.push(vertex);
            limits::NESTING.check(centres.len()).map_err(|error| error.at(text, cursor.at - 1))?;
            continue;
        }
        let open = centres.len();
        while !centres.is_empty() && cursor.accept(")") {
            centres.pop();
        }
        parent = centres.last().copied();
        if parent.is_none() && cursor.rest().is_empty() {
            return Ok(draft);
        }
        if !cursor.accept(if parent.is_some() { "," } else { "+" }) {
            return Err(cursor.expected(match (parent, open == centres.len()) {
                (Some(_), _) => "`,` or `)`",
                (None, true) => "`-`, `(` or `+`",
                (None, false) => "`+` (nothing follows a closing parenthesis)",
            }));
        }
    }
}

/// One label for each vertex: a full list, or a pattern that ends in `...`.
pub(crate) fn label_pattern(text: &str, vertices: usize) -> Result<Vec<PlayerSet>> {
    let (mut cursor, mut labels) = (Cursor { text, at: 0 }, Vec::new());
    let mut repeats = false;
    while !repeats && (labels.is_empty() || cursor.accept(",")) {
        repeats = !labels.is_empty() && (cursor.accept("...") || cursor.accept("…"));
        if !repeats {
            labels.push(cursor.label()?);
        }
    }
    if !cursor.rest().is_empty() {
        return Err(cursor.expected(if repeats { "the end" } else { "`,`" }));
    }
    if !repeats && labels.len() != vertices {
        refuse!(
            "{} for {vertices} vertices; give one each, or end with `,...` to repeat",
            counted(labels.len(), "label")
        );
    }
    Ok(labels.into_iter().cycle().take(vertices).collect())
}

/// One label for each vertex, from pairs like `"hub": 1, "leaf": {2,3}`. `find` gives the vertex with a name.
pub(crate) fn label_map(text: &str, names: &[String], find: impl Fn(&str) -> Option<usize>) -> Result<Vec<PlayerSet>> {
    let (mut cursor, mut labels) = (Cursor { text, at: 0 }, vec![None; names.len()]);
    while cursor.at == 0 || cursor.accept(",") {
        let mut strings = serde_json::Deserializer::from_str(cursor.rest()).into_iter::<String>();
        let Some(Ok(name)) = strings.next() else { return Err(cursor.expected("a vertex's name in double quotes")) };
        cursor.at += strings.byte_offset();
        if !cursor.accept(":") {
            return Err(cursor.expected("`:`"));
        }
        let Some(vertex) = find(&name) else { refuse!("the position has no vertex {}", quoted(&name)) };
        if labels[vertex].replace(cursor.label()?).is_some() {
            refuse!("vertex {} is given two labels", quoted(&name));
        }
    }
    if !cursor.rest().is_empty() {
        return Err(cursor.expected("`,`"));
    }
    let given = |(label, name): (Option<PlayerSet>, &String)| {
        label.ok_or_else(|| Error::input(format!("vertex {} is given no label", quoted(name))))
    };
    labels.into_iter().zip(names).map(given).collect()
}

/// A label as files hold it: `2`, `2.0`, `1,3`, `["1", "3"]`, `frozenset({1, 3})`, `np.int64(2)`, a colour, or `.`.
pub(crate) fn label_attribute(text: &str) -> Result<PlayerSet> {
    let is_type = |word: &str| {
        let name =
            word.trim_start_matches("np.").trim_start_matches("numpy.").trim_end_matches(|c: char| c.is_ascii_digit());
        ["frozenset", "set", "list", "tuple", "array", "int", "uint", "float", "str_", "c"].contains(&name)
    };
    let parts = text.split_inclusive(|c: char| c.is_whitespace() || ",;[]{}()'\"".contains(c));
    let words = parts.filter(|part| !part.strip_suffix('(').is_some_and(is_type));
    let words = words
        .map(|part| part.trim_end_matches(|c: char| c.is_whitespace() || ",;[]{}()'\"".contains(c)))
        .filter(|word| !word.is_empty());
    let mut members = Vec::new();
    for word in words {
        let mut cursor = Cursor { text: word.strip_suffix(".0").unwrap_or(word), at: 0 };
        match cursor.label() {
            Ok(label) if cursor.rest().is_empty() && !label.is_empty() => members.extend(label.iter()),
            Err(error) if word.bytes().all(|byte| byte.is_ascii_digit()) => return Err(error),
            _ => {
                members.clear();
                break;
            }
        }
    }
    if members.is_empty() && text != "." {
        refuse!("{} is not a label; write a player like 2, a set like \"1,3\", or black, white or green", quoted(text));
    }
    Ok(members.into_iter().collect())
}
