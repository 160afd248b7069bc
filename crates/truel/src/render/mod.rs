//! Pictures. Each is described once, as a [`Scene`], and written in several formats.

mod automaton;
mod game_graph;
mod layout;
mod palette;
mod position;
mod raster;
mod scene;
mod table;
mod vector;

pub(crate) use automaton::Diagram;
pub(crate) use game_graph::{GameGraph, GameState};
pub(crate) use layout::layout;
pub(crate) use palette::{Colour, NEUTRAL, PAPER, player_colour};
pub(crate) use position::Figure;
pub(crate) use scene::Scene;
pub(crate) use table::TablePicture;
