//! `truel serve`: the browser explorer and its JSON API, on the loopback address only.

mod files;
mod jobs;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use jobs::{CancelOnDrop, RequestSlots};
use serde_json::{Value, json};
use std::io::Write;
use std::sync::Arc;
use truel::front::{Arguments, Caller, Verb, Vocabulary};
use truel::{Budget, Error, Format, Result, Setting};

// The limits of one request. The manual's page on limits lists them.
const BODY_BYTES: usize = 1 << 20;
const SECONDS: f64 = 60.0;
const MEMORY_BYTES: usize = 256 << 20;
const RUNNING_AT_ONCE: usize = 4;
const TABLE_CELLS: u64 = 1 << 20;

/// Pairs the address of each of the page's files with its text, which is built into the program.
macro_rules! page {
    ($($name:literal),*) => { &[$((concat!("/", $name), include_str!(concat!("page/", $name)))),*] };
}

#[rustfmt::skip]
const PAGE: &[(&str, &str)] = page!(
    "index.html", "style.css", "vendor/preact.js", "vendor/temml.js", "main.js", "api.js", "state.js", "parts.js", "question.js",
    "gallery.js", "tables.js", "sheet.js", "heatmap.js", "painting.js", "cell.js", "theorem.js", "graphs.js", "board.js", "drawing.js",
    "formulas.js", "requests.js", "command.js", "lines.js", "play.js", "focus.js", "manual/definitions.md", "manual/proofs.md"
);

/// The page's names for things: the titles of its fields.
struct FieldTitles;

impl Vocabulary for FieldTitles {
    fn setting(&self, setting: Setting) -> String {
        match setting {
            Setting::To => "“Heaps up to”".into(),
            Setting::Set => "“Parameters”".into(),
            Setting::First => "“First to move”".into(),
            Setting::Random => "“Random players”".into(),
            Setting::ForAll => "“For every”".into(),
            Setting::Value => "“Only the value”".into(),
            Setting::Classify => "“Who can force a win”".into(),
            Setting::Grundy => "“Grundy values”".into(),
            Setting::Heaps => "the number of heaps".into(),
            Setting::LabelAttr => "the label's attribute".into(),
            _ => {
                let (initial, rest) = setting.name().split_at(1);
                format!("“{}{}”", initial.to_uppercase(), rest.replace('_', " "))
            }
        }
    }

    fn verb(&self, name: &str) -> String {
        if name == "games" { "the menu of games".into() } else { format!("Truel's “{name}”") }
    }
}

struct Server {
    port: u16,
    slots: RequestSlots,
}

/// Serves until the program is stopped. It first prints its address, for people or as JSON.
pub fn serve(port: u16, as_json: bool) -> Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::bind(("127.0.0.1", port)).await;
        let listener = listener.map_err(|error| {
            Error::input(format!("cannot listen on port {port}: {error}; choose another with --port"))
        })?;
        let server =
            Arc::new(Server { port: listener.local_addr()?.port(), slots: RequestSlots::new(RUNNING_AT_ONCE) });
        let address = format!("http://127.0.0.1:{}/", server.port);
        let greeting = if as_json {
            json!({"address": address}).to_string()
        } else {
            format!("The explorer is at {address} (Ctrl-C stops it)")
        };
        writeln!(std::io::stdout(), "{greeting}")?;
        let routes = Router::new()
            .route("/api/{*verb}", post(answer))
            .route("/api/jobs/{job}", get(progress).delete(cancel))
            .fallback(get(file))
            .layer(DefaultBodyLimit::max(BODY_BYTES))
            .layer(middleware::from_fn_with_state(Arc::clone(&server), guard))
            .with_state(server);
        Ok(axum::serve(listener, routes).await?)
    })
}

fn json_response(status: StatusCode, body: &Value) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body.to_string()).into_response()
}

fn refusal(status: StatusCode, message: &str) -> Response {
    json_response(status, &json!({"error": message}))
}

/// Refuses requests from other sites, and adds the headers that confine the page.
///
/// Another site can make a browser call a local port, directly or by renaming itself to this address.
async fn guard(State(server): State<Arc<Server>>, request: axum::extract::Request, next: Next) -> Response {
    let is_own = |value: &HeaderValue, scheme: &str| {
        ["127.0.0.1", "localhost"].iter().any(|host| *value == format!("{scheme}{host}:{}", server.port))
    };
    let headers = request.headers();
    if !headers.get(header::HOST).is_some_and(|host| is_own(host, ""))
        || !headers.get_all(header::ORIGIN).iter().all(|origin| is_own(origin, "http://"))
    {
        return refusal(StatusCode::FORBIDDEN, "this server answers only its own page");
    }
    let mut response = next.run(request).await;
    let policy =
        "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Serves one of the page's own files.
async fn file(uri: Uri) -> Response {
    let path = if uri.path() == "/" { "/index.html" } else { uri.path() };
    let Some((name, text)) = PAGE.iter().find(|(name, _)| *name == path) else {
        return refusal(StatusCode::NOT_FOUND, "there is no such page");
    };
    let kind = match name.rsplit('.').next().unwrap_or_default() {
        "js" => "javascript",
        "md" => "plain",
        other => other,
    };
    ([(header::CONTENT_TYPE, format!("text/{kind}; charset=utf-8"))], *text).into_response()
}

/// Asks a verb on a thread of its own, within the server's limits.
async fn answer(
    State(server): State<Arc<Server>>,
    Path(verb): Path<String>,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let text_of = |header: &str| headers.get(header).and_then(|value| value.to_str().ok());
    let budget = request_budget(text_of("truel-seconds"));
    let Some(slot) = server.slots.take(text_of("truel-job"), &budget) else {
        return refusal(StatusCode::TOO_MANY_REQUESTS, "too many requests are running; try again");
    };
    // If the caller goes away, this future is dropped and the work is cancelled.
    let _cancel = CancelOnDrop(budget.clone());
    let work = move || {
        let _slot = slot;
        ask(&verb, &body, &budget)
    };
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok((format, bytes))) => ([(header::CONTENT_TYPE, media_type(format))], bytes).into_response(),
        Ok(Err(error)) => json_response(StatusCode::OK, &error_as_json(&error)),
        Err(_) => refusal(StatusCode::INTERNAL_SERVER_ERROR, "the solver failed"),
    }
}

/// A caller can ask for less time than the server grants, but not for more.
fn request_budget(asked_seconds: Option<&str>) -> Budget {
    let seconds = match asked_seconds.map(str::parse::<f64>) {
        Some(Ok(asked)) if 0.0 < asked && asked < SECONDS => asked,
        _ => SECONDS,
    };
    Budget::default().with_memory(MEMORY_BYTES).with_time_limit(seconds).expect("the limit is positive")
}

/// The body of the response to a request in JSON, and its format.
fn ask(verb: &str, request: &[u8], budget: &Budget) -> Result<(Format, Vec<u8>)> {
    let mut caller = Caller { most_cells: TABLE_CELLS, ..Caller::new(budget, &FieldTitles) };
    if verb == "text" {
        return files::text_of_upload(request);
    }
    if let Some((verb, setting)) = verb.split_once('/') {
        return files::written(Verb::at(verb)?, setting, request, &mut caller);
    }
    let mut reply = Verb::at(verb)?.ask(Arguments::from_json(request)?, &mut caller)?;
    match reply.document.take() {
        Some(document) => Ok((document.format, document.bytes()?)),
        None => Ok((Format::Json, reply.json().to_string().into_bytes())),
    }
}

/// A refusal is an ordinary reply, since the page asks again at each edit.
fn error_as_json(error: &Error) -> Value {
    if error.is_unknown() {
        return error.unknown_answer();
    }
    json!({"error": error.worded(&FieldTitles), "line": error.line(), "field": error.setting().map(Setting::name)})
}

fn media_type(format: Format) -> &'static str {
    match format {
        Format::Json => "application/json",
        Format::Svg => "image/svg+xml",
        Format::Png => "image/png",
        Format::Pdf => "application/pdf",
        Format::Npy => "application/octet-stream",
        _ => "text/plain; charset=utf-8",
    }
}

async fn progress(State(server): State<Arc<Server>>, Path(job): Path<String>) -> Response {
    let progress = server.slots.find(&job).map(|budget| budget.progress());
    json_response(StatusCode::OK, &json!({"progress": progress}))
}

async fn cancel(State(server): State<Arc<Server>>, Path(job): Path<String>) -> Response {
    let running = server.slots.find(&job);
    if let Some(budget) = &running {
        budget.cancel();
    }
    json_response(StatusCode::OK, &json!({"cancelled": running.is_some()}))
}
