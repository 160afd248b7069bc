//! Alliance matrices, as people type them and as spreadsheets save them.

use crate::error::{Error, Result, quoted};
use crate::play::Alliances;

pub(crate) fn read(text: &str) -> Result<Alliances> {
    let lines = text
        .lines()
        .map(|line| line.split(['#', '%']).next().unwrap_or_default().split("//").next().unwrap_or_default());
    let mut rows: Vec<(usize, Vec<&str>)> = Vec::new();
    let lines: Vec<(usize, &str)> =
        (1..).zip(lines).filter(|(_, line)| line.contains(|c: char| c.is_ascii_digit())).collect();
    for &(number, line) in &lines {
        // A semicolon ends a row, unless it is all that parts the entries, as in European spreadsheets.
        let parts_entries = lines.len() > 1 && line.split(';').all(|part| words(part).len() <= 1);
        let parts = line.split(|c| matches!(c, ']' | ')' | '}') || c == ';' && !parts_entries);
        rows.extend(parts.map(|part| (number, words(part))).filter(|(_, row)| !row.is_empty()));
    }
    // Titles and column names come before the matrix, and a row may start with its name.
    let is_text = |word: &str| word.contains(char::is_alphabetic) && word.parse::<f64>().is_err();
    let is_mostly_numbers = |row: &[&str]| 2 * row.iter().filter(|word| is_text(word)).count() < row.len();
    let has_row_name = |row: &[&str]| row.len() > 2 && is_text(row[0]) && !row[1..].iter().any(|word| is_text(word));
    let start = rows.iter().position(|(_, row)| is_mostly_numbers(row)).unwrap_or(rows.len());
    let mut matrix = Vec::new();
    for (line, row) in &rows[start..] {
        let entry = |word: &&str| {
            let offset = word.parse::<f64>().ok().filter(|number| *number >= 0.0 && number.fract() == 0.0);
            let message = || format!("{} is not an offset: entries are whole numbers from 0", quoted(word));
            offset.map(|offset| offset as usize).ok_or_else(|| Error::input(message()).on_line(*line))
        };
        matrix.push(row[usize::from(has_row_name(row))..].iter().map(entry).collect::<Result<Vec<_>>>()?);
    }
    // Data frames head their columns with numbers.
    if let [head, _, _, ..] = &matrix[..]
        && matrix.len() == head.len() + 1
        && (head.iter().copied().eq(1..=head.len()) || lines.len() > 1 && head.iter().copied().eq(0..head.len()))
    {
        matrix.remove(0);
    }
    Alliances::new(&matrix)
}

fn words(part: &str) -> Vec<&str> {
    part.split(|c: char| c.is_whitespace() || ",;:=|&\\\"'[({".contains(c)).filter(|word| !word.is_empty()).collect()
}
