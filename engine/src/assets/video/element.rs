//! A video on the web: a `<video>` that is kept in step with the frames.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use foldhash::HashMap;
use glam::UVec2;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, HtmlMediaElement, HtmlVideoElement, Url};

use super::{Picture, SLACK};
use crate::assets::{Buffer, fresh_id};
use crate::{Error, Result};

/// A longer step in time than this, or a longer lag, is a jump.
const NEAR: f64 = 0.5;
/// Further ahead of the frame's time than this, it waits. To change its rate instead can deadlock WebKitGTK.
const AHEAD: f64 = 0.1;

thread_local! {
    /// By player. An asset may go to another thread, and an element may not.
    static ELEMENTS: RefCell<HashMap<u64, HtmlVideoElement>> = RefCell::default();
    /// A pause rejects the promise of a play that has not begun.
    static IGNORE: Closure<dyn FnMut(JsValue)> = Closure::new(|_| ());
}

pub(super) struct Player {
    file: Arc<File>,
    id: u64,
    /// The time that the last frame wanted, and that which the element was last sent to.
    wanted: Option<f64>,
    sought: Option<f64>,
    /// The element's time at its last picture.
    shown: Option<f64>,
}

/// A blob can seek, whatever the server can, and may be a dropped file.
struct File {
    name: String,
    url: String,
}

fn refused(error: JsValue) -> Error {
    Error::Image(format!("the browser would not play a video: {error:?}"))
}

fn black() -> Picture {
    (UVec2::ONE, Buffer::new(vec![0, 0, 0, 255]))
}

impl Clone for Player {
    fn clone(&self) -> Self {
        Self::of(self.file.clone())
    }
}

impl Player {
    pub fn open(path: &Path, _container: &str) -> Result<(Self, Picture)> {
        let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(&crate::read(path)?[..]));
        let url = Blob::new_with_u8_array_sequence(&parts).and_then(|blob| Url::create_object_url_with_blob(&blob));
        Ok((Self::of(Arc::new(File { name: path.display().to_string(), url: url.map_err(refused)? })), black()))
    }

    fn of(file: Arc<File>) -> Self {
        Self { file, id: fresh_id(), wanted: None, sought: None, shown: None }
    }

    fn own(&self) -> Option<HtmlVideoElement> {
        ELEMENTS.with_borrow(|elements| elements.get(&self.id).cloned())
    }

    pub fn element(&self) -> Option<HtmlVideoElement> {
        self.own().filter(|_| self.shown.is_some())
    }

    pub fn seconds(&self) -> Option<f64> {
        self.own().map(|video| video.duration()).filter(|seconds| seconds.is_finite() && *seconds > 0.0)
    }

    /// The size of a new picture, whose pixels the element has; and whether a later one is yet to come.
    pub fn show(&mut self, seconds: f64, _waits: bool) -> Result<(Option<Picture>, bool)> {
        let Some(video) = self.own() else { return self.create().map(|()| (Some(black()), true)) };
        if video.error().is_some() || (video.ready_state() > 0 && video.video_width() == 0) {
            let name = &self.file.name;
            return Err(Error::Image(format!(
                "{name}: this browser cannot play it; save it as MP4 with H.264, or as WebM"
            )));
        }
        if video.ready_state() < HtmlMediaElement::HAVE_CURRENT_DATA || video.seeking() {
            self.wanted = Some(seconds);
            return Ok((None, true));
        }
        let time = video.current_time();
        let is_new = self.shown.replace(time) != Some(time);
        let picture = is_new.then(|| (UVec2::new(video.video_width(), video.video_height()), Buffer::new(Vec::new())));
        Ok((picture, self.steer(&video, seconds)))
    }

    /// Plays while the time runs, and otherwise stands at it. Gives whether it has further to go.
    fn steer(&mut self, video: &HtmlVideoElement, seconds: f64) -> bool {
        let is_running = self.wanted.replace(seconds).is_some_and(|last| seconds > last && seconds - last < NEAR);
        // A recording that a browser made does not know its length.
        let length = self.seconds().unwrap_or(f64::from(u32::MAX));
        let within = (seconds + SLACK).rem_euclid(length);
        let lag = (within - video.current_time() + length / 2.0).rem_euclid(length) - length / 2.0;
        if is_running && lag > -AHEAD {
            // This also starts one that has ended anew. With `loop`, a pause near the end can deadlock WebKitGTK.
            if let Some(Ok(playing)) = video.paused().then(|| video.play()) {
                IGNORE.with(|ignore| _ = playing.catch(ignore));
            }
            self.sought = None;
        } else {
            _ = video.pause();
        }
        let jumps = if is_running { lag.abs() > NEAR } else { self.sought.replace(within) != Some(within) };
        if jumps {
            video.set_current_time(within);
        }
        // One more frame stops it, if none was coming.
        jumps || is_running
    }

    fn create(&self) -> Result<()> {
        let document = web_sys::window().and_then(|window| window.document()).ok_or(JsValue::NULL).map_err(refused)?;
        let video: HtmlVideoElement = document.create_element("video").map_err(refused)?.unchecked_into();
        // Only a silent one may start by itself.
        video.set_muted(true);
        video.set_preload("auto");
        video.set_attribute("playsinline", "").map_err(refused)?;
        video.set_src(&self.file.url);
        ELEMENTS.with_borrow_mut(|elements| elements.insert(self.id, video));
        Ok(())
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        if let Some(video) = ELEMENTS.with_borrow_mut(|elements| elements.remove(&self.id)) {
            _ = video.remove_attribute("src");
            video.load();
        }
    }
}

impl Drop for File {
    fn drop(&mut self) {
        _ = Url::revoke_object_url(&self.url);
    }
}
