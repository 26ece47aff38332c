//! Tries each edit out of sight, so that a mistake leaves the last picture.

use std::cell::Cell;

use trefoil::prelude::*;
use trefoil::{Result, Shadertoy};

use super::mistakes::Mistake;
use super::outfit::MOST_ROUNDS;

/// What the engine draws where it had to end a loop.
const STOPPED: [u8; 4] = [254, 1, 253, 255];

thread_local! {
    static TESTER: Cell<Option<Headless>> = const { Cell::new(None) };
}

fn with_tester<T>(work: impl FnOnce(&mut Headless) -> Result<T>) -> Result<T> {
    // The browser may have taken the last one's context away.
    let working = TESTER.take().and_then(|mut tester| tester.render(|_| ()).is_ok().then_some(tester));
    let mut tester = working.map_or_else(|| Headless::new(16, 16).map(|tester| tester.samples(1)), Ok)?;
    let result = work(&mut tester);
    TESTER.set(Some(tester));
    result
}

/// Their errors and warnings, and whether they all work.
pub fn check(materials: &[Material]) -> Result<(Vec<Mistake>, bool)> {
    let (mut mistakes, mut is_sound) = (Vec::new(), true);
    for material in materials {
        let checked = with_tester(|tester| Ok(tester.renderer().check(material)))?;
        is_sound &= checked.is_ok();
        let found = checked.unwrap_or_else(|first| [std::slice::from_ref(&first), first.others()].concat());
        // One in Common is found in each tab.
        let found: Vec<_> = found.iter().map(Mistake::from).filter(|new| !mistakes.contains(new)).collect();
        mistakes.extend(found);
    }
    Ok((mistakes, is_sound))
}

/// Draws a few pixels of the scene. All of them could take a GPU minutes, even with the limit.
pub fn endless_loop(scene: &mut Scene, camera: Camera) -> Result<Option<Mistake>> {
    let picture = with_tester(|tester| {
        tester.frame(|frame| {
            frame.set_camera(camera);
            frame.draw_scene(scene);
        })
    })?;
    let message = format!(
        "a loop does not end, so the last picture stays\n\
         help: see that its test turns false; all of one pixel's loops may go round {MOST_ROUNDS} times"
    );
    Ok(picture.rgba().chunks(4).any(|pixel| pixel == STOPPED).then(|| Mistake::new(message)))
}

pub fn endless_tab(toy: Shadertoy) -> Result<Option<Mistake>> {
    let (mut scene, tabs) = (Scene::new(), toy.tabs());
    let node = scene.add(toy);
    for (_, tab) in tabs {
        scene.set_material(node, tab)?;
        if let Some(mistake) = endless_loop(&mut scene, Camera::screen())? {
            return Ok(Some(mistake));
        }
    }
    Ok(None)
}
