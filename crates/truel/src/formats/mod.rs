//! Notation and file formats. Readers take text that [`decode`] has made from bytes.

pub(crate) mod dot;
mod draft;
mod edge_list;
mod families;
pub(crate) mod graph6;
mod graphml;
pub(crate) mod inline;
pub(crate) mod matrix;
pub(crate) mod node_link;
pub(crate) mod numbers;
pub(crate) mod qdimacs;

pub(crate) use draft::Draft;

use crate::error::{Error, Result, refuse};

/// The text of a file in UTF-8 or UTF-16, without a byte-order mark and with plain line ends.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, rest) = bytes.as_chunks();
        let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect::<std::result::Result<String, _>>();
        text.ok().filter(|_| rest.is_empty()).ok_or_else(|| Error::input("the file starts like UTF-16 but is not"))
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=127, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=127, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let line = 1 + bytes[..error.utf8_error().valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
            Error::input("this is neither UTF-8 nor UTF-16 text; save the file as UTF-8").on_line(line)
        })?,
    };
    Ok(tidy(&text))
}

pub(crate) fn tidy(text: &str) -> String {
    // A final Ctrl-Z is how DOS marked the end of a file.
    text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

/// A file name's extension, in lower case.
pub(crate) fn extension(name: &str) -> String {
    std::path::Path::new(name).extension().map(|end| end.to_string_lossy().to_lowercase()).unwrap_or_default()
}

/// Reads a position typed as one argument: trees, or a family such as `grid:5x6`.
pub(crate) fn read_typed(text: &str) -> Result<Draft> {
    if text.contains(':') { families::read(text) } else { inline::read(text) }
}

/// Reads a graph file in the format that its extension names, or else the one that its text looks like.
pub(crate) fn read_graph(name: &str, text: &str, attribute: &str) -> Result<Draft> {
    let (extension, start) = (extension(name), text.trim_start());
    match extension.as_str() {
        _ if start.is_empty() => refuse!("the file is empty"),
        "dot" | "gv" => dot::read(text, attribute),
        "graphml" | "xml" => graphml::read(text, attribute),
        "json" => node_link::read(text, attribute),
        "g6" | "s6" | "graph6" | "sparse6" => graph6::read_one(text),
        "edgelist" | "edges" | "csv" | "tsv" => edge_list::read(text, &extension),
        _ if start.starts_with('<') => graphml::read(text, attribute),
        _ if dot::starts_like_dot(text) => dot::read(text, attribute),
        _ if start.lines().next().is_some_and(|line| graph6::read_line(line).is_ok()) && !start.contains('"') => {
            inline::read(text).or_else(|_| graph6::read_one(text))
        }
        _ if start.starts_with('{') && start.contains('"') => node_link::read(text, attribute),
        _ => match read_typed(text.trim()) {
            Ok(draft) => Ok(draft),
            Err(_) => edge_list::read(text, &extension).map_err(|error| error.noting("it was read as an edge list")),
        },
    }
}
