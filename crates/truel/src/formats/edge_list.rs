//! Edge lists: two names to a row, parted by tabs, semicolons, commas or spaces.

use super::Draft;
use crate::error::{Error, Result, quoted, refuse};
use foldhash::HashMap;
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

const COLUMN_NAMES: [[&str; 2]; 10] = [
    ["source", "target"],
    ["source", "destination"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["tail", "head"],
    ["node1", "node2"],
    ["vertex1", "vertex2"],
    ["fromnodeid", "tonodeid"],
    ["nodea", "nodeb"],
];

pub(super) fn read(text: &str, extension: &str) -> Result<Draft> {
    let holds_data = |line: &str| {
        !line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c)).is_empty() && !line.starts_with("sep=")
    };
    let lines: Vec<Cow<str>> = text.lines().map(without_comment).map(quote_tuples).collect();
    let rows: Vec<(usize, &str)> =
        (1..).zip(lines.iter().map(|line| &**line)).filter(|(_, line)| holds_data(line)).collect();
    let delimiter = delimiter(&rows, extension);
    // Titles may stand above a row of column names, which also says where the two ends are.
    let named = |(index, (_, line)): (usize, &(usize, &str))| {
        let names: Vec<String> =
            fields(line, delimiter).iter().map(|name| name.to_lowercase().replace([' ', '_'], "")).collect();
        let column = |wanted: &str| names.iter().position(|name| name == wanted);
        COLUMN_NAMES.iter().find_map(|[a, b]| Some((index + 1, [column(a)?, column(b)?])))
    };
    let titles = rows
        .iter()
        .take_while(|(_, line)| fields(line, delimiter).iter().filter(|field| !field.is_empty()).count() < 2)
        .count();
    let (skipped, columns) = rows.iter().enumerate().nth(titles).and_then(named).unwrap_or((0, [0, 1]));
    let (mut draft, mut spellings) = (Draft::default(), HashMap::default());
    if skipped > 0 {
        draft.warn(&format!("line {} is read as the names of the columns", rows[skipped - 1].0));
    }
    for &(number, line) in &rows[skipped..] {
        let fields = fields(line, delimiter);
        let [Some(a), Some(b)] = columns.map(|column| fields.get(column).filter(|name| !name.is_empty())) else {
            return Err(Error::input("expected the two ends of an edge, parted as in the other rows").on_line(number));
        };
        if fields.iter().filter(|field| !field.is_empty()).count() > 2 {
            draft.warn("the edge list has more than two columns; only the ends of each edge are read");
        }
        let (a, b) = (vertex(&mut draft, a, &mut spellings)?, vertex(&mut draft, b, &mut spellings)?);
        draft.join(a, b)?;
    }
    if draft.len() == 0 {
        refuse!("the edge list holds no edge");
    }
    Ok(draft)
}

/// Nothing declares an edge list's vertices, so a slip in a name makes a new one; near misses get a warning.
fn vertex(draft: &mut Draft, name: &str, spellings: &mut HashMap<String, String>) -> Result<u32> {
    let name: String = name.nfc().collect();
    if draft.find(&name).is_none() && draft.warnings.len() < 10 {
        let plain = name.nfkc().collect::<String>().to_lowercase().trim_end_matches('.').to_string();
        if let Some(other) = spellings.insert(plain, name.clone()) {
            draft.warn(&format!("{} and {} are read as different vertices", quoted(&other), quoted(&name)));
        }
    }
    draft.vertex(&name, &name)
}

fn without_comment(line: &str) -> &str {
    if ["#", "%", "//"].iter().any(|mark| line.trim_start().starts_with(mark)) {
        return "";
    }
    // NetworkX writes an edge's attributes as a dictionary, whose commas part no columns.
    let end = [" #", "\t#", " {'", " {}"].iter().filter_map(|mark| line.find(mark)).min();
    &line[..end.filter(|&end| line[..end].matches('"').count().is_multiple_of(2)).unwrap_or(line.len())]
}

/// NetworkX writes a vertex that is a tuple as it stands, like `(0, 1)`, with marks that part nothing.
fn quote_tuples(line: &str) -> Cow<'_, str> {
    if !line.contains('(') || line.contains('"') {
        return line.into();
    }
    let (mut quoted, mut depth) = (String::new(), 0);
    for c in line.chars() {
        let opens = c == '(' && depth == 0 && quoted.chars().next_back().is_none_or(|last| " \t,;".contains(last));
        let closes = c == ')' && depth == 1;
        depth += i32::from(opens || c == '(' && depth > 0) - i32::from(c == ')' && depth > 0);
        quoted.extend(opens.then_some('"').into_iter().chain([c]).chain(closes.then_some('"')));
    }
    // In `Paris (France),Rome` the parentheses are part of a name, and enclose no comma.
    if quoted.split('"').skip(1).step_by(2).any(|tuple| tuple.contains(',')) { quoted.into() } else { line.into() }
}

/// The mark that most rows have outside quotes, or a space.
fn delimiter(rows: &[(usize, &str)], extension: &str) -> u8 {
    let rows_with = |mark: u8| {
        rows.iter()
            .filter(|(_, line)| line.trim().split('"').step_by(2).any(|part| part.as_bytes().contains(&mark)))
            .count()
    };
    // A comma after two plain words is in a later column, as in `0 1 1,5`.
    let starts_with_words =
        |line: &str| line.split_whitespace().take(2).filter(|word| !word.contains([',', ';', '"'])).count() == 2;
    let spaced = !matches!(extension, "csv" | "tsv") && rows.iter().all(|(_, line)| starts_with_words(line));
    let marks = [b',', b';', b'\t']
        .into_iter()
        .filter(|&mark| if spaced { mark == b'\t' && rows_with(mark) == rows.len() } else { rows_with(mark) > 0 });
    marks.max_by_key(|&mark| rows_with(mark)).unwrap_or(b' ')
}

fn fields(line: &str, delimiter: u8) -> Vec<String> {
    if !line.contains('"') {
        let owned = |field: &str| field.trim().to_string();
        return if delimiter == b' ' {
            line.split_whitespace().map(owned).collect()
        } else {
            line.split(char::from(delimiter)).map(owned).collect()
        };
    }
    // A quote opens a field only straight after the delimiter.
    let line = line.trim().replace(&format!("{} \"", char::from(delimiter)), &format!("{}\"", char::from(delimiter)));
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .delimiter(delimiter)
        .buffer_capacity(256)
        .from_reader(line.as_bytes());
    let record = reader.records().next().and_then(|record| record.ok()).unwrap_or_default();
    record.iter().map(|field| field.trim().to_string()).filter(|field| delimiter != b' ' || !field.is_empty()).collect()
}
