//! The verbs with JSON in and out, for the server and for Python. Nothing here touches a file.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use truel::{Budget, Error, Format, Input, Options, Result, Table};

/// The arguments of any verb.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    game: Option<Input>,
    other: Option<Input>,
    position: Option<Input>,
    formula: Option<Input>,
    certificate: Option<Input>,
    to: Option<String>,
    claim: Option<String>,
    #[serde(rename = "where")]
    scope: Option<String>,
    as_published: bool,
    depth: Option<usize>,
    format: Option<String>,
    pub options: Options,
}

pub enum Reply {
    Json(Value),
    File(Format, Vec<u8>),
}

/// An answer's JSON, with the words for people under `text`.
pub fn worded(answer: &(impl Serialize + ToString)) -> Value {
    let mut object = json!(answer);
    object["text"] = answer.to_string().into();
    object
}

fn needed<'a, T>(field: &'a Option<T>, name: &str) -> Result<&'a T> {
    field.as_ref().ok_or_else(|| Error::input(format!("the request needs the field `{name}`")))
}

impl Request {
    pub fn parse(json: &[u8]) -> Result<Self> {
        serde_json::from_slice(json).map_err(|error| Error::input(format!("the request does not fit: {error}")))
    }

    pub fn game(&self) -> Result<&Input> {
        needed(&self.game, "game")
    }

    pub fn position(&self) -> Result<&Input> {
        needed(&self.position, "position")
    }

    pub fn table(&self, budget: &Budget) -> Result<Table> {
        Table::new(self.game()?, needed(&self.to, "to")?, &self.options, budget)
    }

    pub fn picture(&self, budget: &Budget) -> Result<truel::Picture> {
        match &self.formula {
            Some(formula) => truel::draw_formula(formula, self.as_published, &self.options, budget),
            None => truel::draw(self.game()?, self.position()?, self.depth, &self.options, budget),
        }
    }

    pub fn answer(&self, verb: &str, budget: &Budget) -> Result<Reply> {
        let (options, format) = (&self.options, self.format.as_deref().map(str::parse).transpose()?);
        Ok(Reply::Json(match verb {
            "games" => json!({"games": truel::games()}),
            "solve" => worded(&truel::solve(self.game()?, self.position()?, options, budget)?),
            "classify" => worded(&truel::classify(self.game()?, self.position()?, options, budget)?),
            "view" => {
                // A tree of JSON values would take a hundred times the memory of the edges.
                let bytes = serde_json::to_vec(&truel::view(self.game()?, self.position()?, options, budget)?);
                return Ok(Reply::File(Format::Json, bytes.map_err(std::io::Error::from)?));
            }
            "summary" => worded(&self.table(budget)?.summary()?),
            "compare" => worded(&truel::compare(
                [self.game()?, needed(&self.other, "other")?],
                self.to.as_deref(),
                options,
                budget,
            )?),
            "reduce" => worded(&truel::reduce(needed(&self.formula, "formula")?, self.as_published)?),
            "qbf" => {
                worded(&truel::solve_formula(needed(&self.formula, "formula")?, self.as_published, options, budget)?)
            }
            "verify" => worded(&truel::verify(needed(&self.certificate, "certificate")?, budget)?),
            "prove" => {
                let proof = truel::prove(self.game()?, self.claim.as_deref(), self.scope.as_deref(), options, budget)?;
                let mut object = worded(&proof);
                object["smt2"] = proof.smt2().ok().flatten().into();
                object
            }
            "table" => {
                let (format, mut bytes) = (format.unwrap_or(Format::Json), Vec::new());
                return self.table(budget)?.write(format, &mut bytes).map(|_| Reply::File(format, bytes));
            }
            "draw" => {
                let format = format.unwrap_or(Format::Svg);
                return Ok(Reply::File(format, self.picture(budget)?.render(format)?));
            }
            _ => return Err(Error::input("there is no such verb")),
        }))
    }
}
