//! The native half of the Python package: JSON in and out, off the interpreter's lock.

use numpy::IntoPyArray;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;
use truel::{Budget, Cells, Error, ErrorKind, Input};
use truel_cli::api::{Reply, Request, worded};

/// Threads, memory and seconds.
type Limits = (Option<usize>, Option<String>, Option<f64>);

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

fn exception(py: Python, error: Error) -> PyErr {
    let name = match error.kind() {
        _ if error.is_unknown() => "UnknownError",
        ErrorKind::Limit => "LimitError",
        ErrorKind::Io | ErrorKind::ClosedPipe => "FileError",
        _ => "InputError",
    };
    let raised = py.import("truel._errors").and_then(|errors| errors.getattr(name)?.call1((error.to_string(),)));
    raised.map_or_else(|failure| failure, PyErr::from_value)
}

fn run<T: Send>(py: Python, limits: Limits, work: impl FnOnce(&Budget) -> truel::Result<T> + Send) -> PyResult<T> {
    run_until(py, limits, None, work)
}

/// Runs `work` on its own thread, while this one watches for Ctrl-C and asks `should_stop`.
fn run_until<T: Send>(
    py: Python,
    (threads, memory, seconds): Limits,
    should_stop: Option<Py<PyAny>>,
    work: impl FnOnce(&Budget) -> truel::Result<T> + Send,
) -> PyResult<T> {
    let budget = Budget::limited(threads, memory.as_deref(), seconds).map_err(|error| exception(py, error))?;
    let outcome = py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, receiver) = channel();
            let budget = &budget;
            std::thread::Builder::new()
                .stack_size(16 << 20)
                .spawn_scoped(scope, move || sender.send(work(budget)).ok())?;
            loop {
                match receiver.recv_timeout(SIGNAL_INTERVAL) {
                    Ok(outcome) => return Ok(outcome),
                    Err(RecvTimeoutError::Timeout) => {
                        let stops = Python::attach(|py| {
                            py.check_signals()?;
                            should_stop.as_ref().map_or(Ok(false), |ask| ask.call0(py)?.is_truthy(py))
                        });
                        if stops.inspect_err(|_| budget.cancel())? {
                            budget.cancel();
                        }
                    }
                    Err(RecvTimeoutError::Disconnected) => return Err(PyValueError::new_err("the solver failed")),
                }
            }
        })
    });
    outcome?.map_err(|error| exception(py, error))
}

#[pyfunction]
fn answer<'py>(py: Python<'py>, verb: &str, request: &str, limits: Limits) -> PyResult<Bound<'py, PyBytes>> {
    let bytes = run(py, limits, |budget| {
        Ok(match Request::parse(request.as_bytes())?.answer(verb, budget)? {
            Reply::Json(object) => object.to_string().into_bytes(),
            Reply::File(_, bytes) => bytes,
        })
    })?;
    Ok(PyBytes::new(py, &bytes))
}

/// Writes a table, a picture or a certificate, and gives the answer that goes with it.
#[pyfunction]
fn save(py: Python, verb: &str, request: &str, path: PathBuf, limits: Limits) -> PyResult<String> {
    run(py, limits, |budget| {
        let request = Request::parse(request.as_bytes())?;
        Ok(match verb {
            "table" => worded(&request.table(budget)?.save(&path)?),
            "solve" => worded(&truel::solve_with_certificate(
                request.game()?,
                request.position()?,
                &request.options,
                budget,
                &path,
            )?),
            _ => request.picture(budget)?.save(&path)?.into(),
        }
        .to_string())
    })
}

/// A table's summary and its cells. NumPy takes over the memory of game values as it is.
#[pyfunction]
fn cells<'py>(py: Python<'py>, request: &str, limits: Limits) -> PyResult<(String, Bound<'py, PyAny>)> {
    let (cells, summary) = run(py, limits, |budget| Request::parse(request.as_bytes())?.table(budget)?.cells())?;
    let cells = match cells {
        Cells::Bytes(cells) => cells.into_pyarray(py).into_any(),
        Cells::Words(cells) => cells.into_pyarray(py).into_any(),
        Cells::Probabilities(cells) => cells.into_pyobject(py)?,
        _ => return Err(PyValueError::new_err("this kind of table has no Python form")),
    };
    Ok((worded(&summary).to_string(), cells))
}

#[pyfunction]
#[pyo3(signature = (request, survey, output, limits, should_stop=None))]
fn survey(
    py: Python,
    request: &str,
    survey: &str,
    output: Option<PathBuf>,
    limits: Limits,
    should_stop: Option<Py<PyAny>>,
) -> PyResult<String> {
    run_until(py, limits, should_stop, |budget| {
        let request = Request::parse(request.as_bytes())?;
        let survey =
            serde_json::from_str(survey).map_err(|error| Error::input(format!("the survey does not fit: {error}")))?;
        Ok(worded(&truel::survey(request.game()?, &survey, &request.options, output.as_deref(), budget)?).to_string())
    })
}

#[pyfunction]
fn merge(py: Python, shards: Vec<PathBuf>, output: PathBuf) -> PyResult<String> {
    run(py, (None, None, None), |budget| Ok(worded(&truel::merge_surveys(&shards, &output, budget)?).to_string()))
}

/// An argument as the JSON of an input: a file if it is a path or looks like one, and otherwise text.
#[pyfunction]
fn resolve(py: Python, argument: &str, is_path: bool) -> PyResult<String> {
    let input = if is_path { Input::read(argument) } else { Input::from_argument(argument) };
    input.map(|input| serde_json::json!(input).to_string()).map_err(|error| exception(py, error))
}

#[pyfunction]
fn main(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| truel_cli::run(arguments))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{answer, cells, main, merge, resolve, save, survey};

    #[pymodule_export]
    const VERSION: &str = truel::VERSION;
}
