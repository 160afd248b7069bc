//! A table as the explorer paints it, so that the page works out nothing.

use super::table::{self, Row, Table, blend};
use crate::api::arguments::Arguments;
use crate::api::framing::{CHANCE, Framing, SEATING, SURE_QUESTION};
use crate::api::subject::{load, load_all};
use crate::api::verb::{Caller, Document, Reply, Verb};
use crate::base::error::{Result, refuse};
use crate::base::players::Player;
use crate::base::setting::Setting;
use crate::base::words::joined;
use crate::io::{Format, Input};
use crate::render::{Colour, PAPER, player_colour};
use foldhash::HashMap;
use serde::Serialize;

pub(super) const VERB: Verb = Verb {
    name: "heatmap",
    operands: &[Setting::Game, Setting::Other],
    options: &[&[Setting::To, Setting::Classify], SEATING, SURE_QUESTION, CHANCE],
    refuses: &[table::FOR_ONE_POSITION],
    run,
    ..Verb::USUAL
};

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
struct Style {
    colour: String,
    text: String,
    differs: bool,
}

#[derive(Default, Serialize)]
struct Heatmap {
    heaps: Vec<String>,
    styles: Vec<Style>,
    /// By row and column, as indices into `styles`.
    cells: Vec<Vec<usize>>,
    /// Each style that needs explaining, with its meaning.
    legend: Vec<(Style, String)>,
    differences: Option<u64>,
}

fn style(colour: Colour, text: String) -> Style {
    Style { colour: colour.to_string(), text, differs: false }
}

fn cell_style(table: &Table, row: &Row, column: usize) -> Style {
    let Some(chances) = row.chances(column) else {
        return style(row.value(column).map_or(PAPER, |value| table.colour(value)), row.text(column));
    };
    let likeliest = (1..).zip(chances.iter()).filter(|(_, chance)| Some(*chance) == chances.iter().max());
    style(blend(chances), format!("P{}", joined(likeliest.map(|(player, _)| player), "=")))
}

fn run(arguments: &Arguments, caller: &mut Caller) -> Result<Reply> {
    let (framing, to) = (Framing::read(arguments)?, arguments.needed::<String>(Setting::To)?);
    let (game, other) = match (arguments.needed(Setting::Game)?, arguments.get::<Input>(Setting::Other)?) {
        (game, None) => (load(&game, &framing)?, None),
        (game, Some(other)) => load_all([&game, &other], &framing).map(|[game, other]| (game, Some(other)))?,
    };
    let table = Table::of(game, &to, &framing, caller.budget)?;
    table.check_size(caller)?;
    if table.to().len() > 2 {
        refuse!("the explorer draws one or two heaps");
    }
    let other = other.map(|other| Table::of(other, &to, &framing, caller.budget)?.cells()).transpose()?;
    let own = other.as_ref().map(|_| table.cells()).transpose()?;
    let differs = own.zip(other).map(|(own, other)| own.0.differing(&other.0));
    let (mut map, mut numbers) = (Heatmap::default(), HashMap::default());
    let summary = table.each_row(true, |_, row| {
        let start = map.cells.len() * table.width();
        let number = |column: usize| {
            let differs = differs.as_ref().is_some_and(|cells| cells[start + column]);
            *numbers.entry(Style { differs, ..cell_style(&table, &row, column) }).or_insert_with_key(|style| {
                map.styles.push(style.clone());
                map.styles.len() - 1
            })
        };
        map.cells.push((0..table.width()).map(number).collect());
        Ok(())
    })?;
    let by_value = |(value, &count): (usize, &u64)| {
        (count > 0)
            .then(|| (style(table.colour(value), value.to_string()), format!("{} ({count})", summary.meaning(value))))
    };
    let by_player = |player| (style(player_colour(player), format!("P{player}")), "is likeliest to win".into());
    map.legend = match &summary.counts {
        Some(counts) => counts.iter().enumerate().filter_map(by_value).collect(),
        None => Player::all(summary.assumed.players).map(by_player).collect(),
    };
    map.differences = differs.map(|cells| cells.into_iter().map(u64::from).sum());
    let bytes = serde_json::to_vec(&Heatmap { heaps: summary.heaps, ..map }).map_err(std::io::Error::from)?;
    Ok(Reply { document: Some(Document::new(Format::Json, bytes)), ..Reply::default() })
}
