//! Families of graphs: `path:30`, `cycle:12`, `complete:8`, `grid:5x6`.

use super::Draft;
use crate::base::error::{Result, quoted, refuse, suggestion};
use crate::base::limits;

const FAMILIES: [&str; 4] = ["path", "cycle", "complete", "grid"];

pub(super) fn read(text: &str) -> Result<Draft> {
    let lower = text.trim().to_lowercase();
    let (family, size) = lower.split_once(':').unwrap_or_default();
    if !FAMILIES.contains(&family) {
        refuse!(
            "{} is not a family of graphs; they are {}{}",
            quoted(family),
            FAMILIES.join(", "),
            suggestion(family, FAMILIES)
        );
    }
    let number = |digits: &str| {
        let valid = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        valid.then(|| digits.parse().unwrap_or(u32::MAX)).filter(|&size| size > 0)
    };
    let sizes: Option<Vec<u32>> = size.split(['x', '×']).map(|side| number(side.trim())).collect();
    let (rows, columns) = match (family, sizes.as_deref()) {
        ("grid", Some(&[rows, columns])) => (rows, columns),
        ("grid", _) => refuse!("{} is not a grid; write one like grid:5x6", quoted(text)),
        ("cycle", Some(&[1 | 2])) => refuse!("a cycle has at least 3 vertices"),
        (_, Some(&[length])) => (1, length),
        _ => refuse!("{} needs a positive size, like {family}:8", quoted(text)),
    };
    let mut draft = Draft::numbered((rows as usize).saturating_mul(columns as usize))?;
    if family == "complete" {
        limits::EDGES.check(columns * (columns - 1) / 2)?;
        return (0..columns).try_for_each(|a| (0..a).try_for_each(|b| draft.join(a, b))).map(|()| draft);
    }
    for vertex in 0..rows * columns {
        if vertex % columns > 0 {
            draft.join(vertex - 1, vertex)?;
        }
        if vertex >= columns {
            draft.join(vertex - columns, vertex)?;
        }
    }
    if family == "cycle" {
        draft.join(0, columns - 1)?;
    }
    Ok(draft)
}
