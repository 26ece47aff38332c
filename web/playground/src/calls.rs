//! What a page can call. `engine.ts` has the types of the JSON that goes in and out.

use std::cell::RefCell;

use js_sys::{Function, Object, Reflect, Uint8Array};
use trefoil::{App, Headless};
use wasm_bindgen::prelude::*;

use super::messages::{Command, Report};
use super::stage::Stage;

/// The size of an exercise's picture.
const STILL: (u32, u32) = (300, 200);

thread_local! {
    static STAGE: RefCell<Stage> = RefCell::default();
    static INBOX: RefCell<Vec<Command>> = const { RefCell::new(Vec::new()) };
}

/// Draws on the page's canvas from now on, and has `listener` called with each [`Report`].
#[wasm_bindgen]
pub fn start(listener: Function) -> Result<(), JsError> {
    let run = App::new("playground").orbit().run(move |frame| {
        let reports = STAGE.with_borrow_mut(|stage| stage.play(INBOX.take(), frame))?;
        for json in reports.iter().flat_map(serde_json::to_string) {
            let _ = listener.call1(&JsValue::NULL, &json.into());
        }
        Ok(())
    });
    Ok(run?)
}

/// Leaves a [`Command`] for the next frame.
#[wasm_bindgen]
pub fn send(json: &str) -> Result<(), JsError> {
    let command = serde_json::from_str(json)?;
    INBOX.with_borrow_mut(|inbox| inbox.push(command));
    Ok(())
}

/// What a list of commands draws: two pictures as RGBA, at times far enough apart to tell what moves. Mistakes come
/// as JSON instead.
#[wasm_bindgen]
pub fn stills(json: &str) -> Result<JsValue, JsError> {
    let mut headless = Headless::new(STILL.0, STILL.1)?.clock(1.0, 0.6);
    let (mut stage, mut commands, mut reports) = (Stage::default(), serde_json::from_str(json)?, Vec::new());
    let mut pixels = Vec::new();
    stage.blocks = true;
    for _ in 0..2 {
        let picture =
            headless.frame(|frame| stage.play(std::mem::take(&mut commands), frame).map(|new| reports.extend(new)))?;
        pixels.extend(picture.rgba());
    }
    for report in reports {
        if let Report::Compiled { mistakes, controls: None, .. } = report {
            return Ok(serde_json::to_string(&mistakes)?.into());
        }
    }
    Ok(Uint8Array::from(&pixels[..]).into())
}

/// The files of a crate that draws what the canvas shows, by their paths. `dependency` says where it finds trefoil.
#[wasm_bindgen(js_name = crateFiles)]
pub fn crate_files(dependency: &str) -> Result<Object, JsError> {
    let files = Object::new();
    for (path, bytes) in STAGE.with_borrow(|stage| super::export::files(stage, dependency))? {
        let _ = Reflect::set(&files, &path.into(), &Uint8Array::from(&bytes[..]));
    }
    Ok(files)
}

/// What stands at a place in a shader, or all that could be written there.
#[wasm_bindgen(js_name = lookUp)]
pub fn look_up(json: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&super::lookup::answer(&serde_json::from_str(json)?))?)
}
