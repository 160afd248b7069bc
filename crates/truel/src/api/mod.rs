//! The one layer that the command line, Python and the server all call: from text to typed answers.

mod catalogue;
mod certify;
mod classify;
mod compare;
pub mod custom;
mod draw;
mod files;
mod formulas;
mod huge;
mod input;
mod load;
mod options;
mod prove;
mod report;
mod session;
mod solve;
pub(crate) mod survey;
mod table;
mod view;

pub use catalogue::{GameInfo, game, games};
pub use certify::{Verification, solve_with_certificate, verify};
pub use classify::{Classification, Handover, classify};
pub use compare::{Comparison, compare};
pub use draw::{Picture, draw};
pub use files::Format;
pub use formulas::{FormulaSolution, Reduction, draw_formula, reduce, solve_formula};
pub use input::Input;
pub use options::{Method, Options, RandomOver};
pub use prove::{Proof, Status, prove};
pub use report::{Assumed, Valuation};
pub use solve::{Move, Solution, solve};
pub use table::{Cells, Table, TableSummary};
pub use view::{Vertex, View, view};

pub(crate) use classify::classify_loaded;
pub(crate) use files::{file_error, write_whole};
pub(crate) use load::{Loaded, Problem, Start};
pub(crate) use solve::value_loaded;
