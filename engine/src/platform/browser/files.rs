//! Files on the web, read with the same blocking calls as on the desktop.
//!
//! The page's loader fetches the files that a program declares before it starts, into the `Map` at
//! `globalThis.trefoilFiles`, and dropped files go there too. Any other file is fetched on the spot, which holds up
//! the page until it has arrived.

use std::cell::RefCell;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use js_sys::{Map, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::XmlHttpRequest;

thread_local! {
    /// A file that was fetched for its first bytes, kept for the read that follows.
    static MEASURED: RefCell<Option<(String, Vec<u8>)>> = const { RefCell::new(None) };
}

pub(crate) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let name = plain_name(path);
    match MEASURED.take() {
        Some((measured, bytes)) if measured == name => Ok(bytes),
        _ => stored(&name).map_or_else(|| fetch(&name), |bytes| Ok(bytes.to_vec())),
    }
}

/// The content of a file, unless `check` refuses its length.
pub(crate) fn read_checked<E>(path: &Path, check: impl FnOnce(u64) -> Result<(), E>) -> io::Result<Result<Vec<u8>, E>> {
    read(path).map(|bytes| check(bytes.len() as u64).map(|()| bytes))
}

/// The first `most` bytes of a file, and its length.
pub(crate) fn head(path: &Path, most: usize) -> io::Result<(Vec<u8>, u64)> {
    let bytes = read(path)?;
    let measured = (bytes[..most.min(bytes.len())].to_vec(), bytes.len() as u64);
    MEASURED.set(Some((plain_name(path), bytes)));
    Ok(measured)
}

/// A server does not say what its folders hold.
pub(crate) fn names_in(_: &Path) -> Vec<String> {
    Vec::new()
}

/// Whether it can be read without asking the server.
pub(crate) fn is_at_hand(path: &Path) -> bool {
    stored(&plain_name(path)).is_some()
}

/// The path from the root of the page's server, with `..` followed.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    let page = web_sys::window().and_then(|window| window.location().pathname().ok()).unwrap_or_default();
    let page = js_sys::decode_uri_component(&page).map_or(page, String::from);
    let folder = page.rsplit_once('/').map_or("", |(folder, _)| folder);
    Ok(Path::new("/").join(plain_name(&Path::new("/").join(folder).join(path))))
}

/// Makes `bytes` the content of the file `name` from now on.
pub(crate) fn store(name: &str, bytes: &Uint8Array) {
    MEASURED.take();
    shelf().set(&name.into(), bytes);
}

fn stored(name: &str) -> Option<Uint8Array> {
    shelf().get(&name.into()).dyn_into().ok()
}

fn shelf() -> Map {
    let (global, key) = (js_sys::global(), JsValue::from("trefoilFiles"));
    Reflect::get(&global, &key).and_then(JsValue::dyn_into).unwrap_or_else(|_| {
        let shelf = Map::new();
        let _ = Reflect::set(&global, &key, &shelf);
        shelf
    })
}

/// The path as the loader spells it: with `/`, and with no dots that can be resolved.
fn plain_name(path: &Path) -> String {
    let mut parts = Vec::new();
    for component in path.components() {
        match component {
            Component::RootDir => parts.push(""),
            Component::CurDir => {}
            Component::ParentDir if parts.last().is_some_and(|last| !matches!(*last, "" | "..")) => _ = parts.pop(),
            other => parts.extend(other.as_os_str().to_str()),
        }
    }
    parts.join("/")
}

fn fetch(name: &str) -> io::Result<Vec<u8>> {
    super::notice::install();
    let url: Vec<String> = name.split('/').map(|part| js_sys::encode_uri_component(part).into()).collect();
    let (status, text) = request(&url.join("/")).map_err(|_| io::Error::other("the server could not be reached"))?;
    if status != 200 {
        let kind = if status == 404 { ErrorKind::NotFound } else { ErrorKind::Other };
        return Err(io::Error::new(kind, format!("the server answered {status}")));
    }
    // A byte order mark overrules the character set that was asked for, and the file then arrives as real text.
    let is_bytes = text.chars().all(|letter| letter.is_ascii() || ('\u{f780}'..='\u{f7ff}').contains(&letter));
    Ok(if is_bytes { text.chars().map(|letter| letter as u8).collect() } else { text.into_bytes() })
}

fn request(url: &str) -> Result<(u16, String), JsValue> {
    let request = XmlHttpRequest::new()?;
    request.open_with_async("GET", url, false)?;
    // A blocking request can only return text. This character set has one letter for each byte.
    request.override_mime_type("text/plain; charset=x-user-defined")?;
    request.send()?;
    Ok((request.status()?, request.response_text()?.unwrap_or_default()))
}
