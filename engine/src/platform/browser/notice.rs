//! Errors shown on the page, since a visitor never sees the console.

use std::cell::RefCell;
use std::sync::Once;

use log::{Level, LevelFilter, Log, Metadata, Record};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, console};

const STYLE: &str = "position:absolute;z-index:1;box-sizing:border-box;margin:0;padding:1em;overflow:auto;\
                     white-space:pre-wrap;font:13px/1.4 monospace;background:#200e;color:#fdd;";

/// A program that fails on every frame must not fill the page's memory.
const MOST_NOTICES: u32 = 20;

thread_local! {
    /// The canvas of the program that is running, which notices lie over.
    static CANVAS: RefCell<Option<HtmlElement>> = const { RefCell::new(None) };
}

/// Sends panics to the page, and the log too unless the program has a logger of its own.
pub(crate) fn install() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| std::panic::set_hook(Box::new(|panic| show(&panic.to_string()))));
}

pub(crate) fn install_logger() {
    install();
    if log::set_logger(&PageLogger).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}

pub(crate) fn lie_over(canvas: &HtmlElement) {
    CANVAS.set(Some(canvas.clone()));
}

pub(crate) fn has_canvas() -> bool {
    CANVAS.with_borrow(Option::is_some)
}

pub(crate) fn show(text: &str) {
    console::error_1(&text.into());
    append(text);
}

fn append(text: &str) -> Option<()> {
    let document = super::document()?;
    let notice = match document.query_selector(".trefoil-notice").ok()? {
        Some(notice) => notice,
        None => create(&document)?,
    };
    if notice.child_element_count() < MOST_NOTICES {
        let entry = document.create_element("div").ok()?;
        entry.set_text_content(Some(text));
        notice.append_child(&entry).ok()?;
    }
    Some(())
}

fn create(document: &web_sys::Document) -> Option<Element> {
    let notice = document.create_element("pre").ok()?;
    notice.set_class_name("trefoil-notice");
    notice.set_attribute("role", "alert").ok()?;
    let canvas = CANVAS.with_borrow(Clone::clone).or_else(|| document.get_element_by_id("trefoil")?.dyn_into().ok());
    // With no offsets it stays where it would have stood, which is where the canvas starts.
    let size = match canvas {
        Some(canvas) => {
            canvas.before_with_node_1(&notice).ok()?;
            format!("max-width:{}px;max-height:{}px", canvas.offset_width(), canvas.offset_height())
        }
        None => {
            document.body()?.prepend_with_node_1(&notice).ok()?;
            String::new()
        }
    };
    notice.set_attribute("style", &format!("{STYLE}{size}")).ok()?;
    Some(notice)
}

struct PageLogger;

impl Log for PageLogger {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.level() <= Level::Warn
    }

    fn log(&self, record: &Record) {
        let text = record.args().to_string();
        match record.level() {
            Level::Error => show(&text),
            // It finds every gamepad missing from its tables, which it does not need: the browser maps them.
            #[cfg(feature = "gamepad")]
            Level::Warn if record.target().starts_with("gilrs") => {}
            Level::Warn => console::warn_1(&text.into()),
            _ => {}
        }
    }

    fn flush(&self) {}
}
