//! Tries each edit out of sight, so that a mistake leaves the last picture.

use std::cell::Cell;

use trefoil::prelude::*;
use trefoil::{Error, Result};

use super::mistakes::Mistake;
use super::outfit::MOST_ROUNDS;

/// What the engine draws where it had to end a loop.
const STOPPED: [u8; 4] = [254, 1, 253, 255];

thread_local! {
    /// The last trial's, since a page may have only a few contexts.
    static SPARE: Cell<Option<Headless>> = const { Cell::new(None) };
}

/// Their errors and warnings, and whether they all work, as far as that is known without a driver.
pub fn check(materials: &[Material]) -> (Vec<Mistake>, bool) {
    let (mut mistakes, mut is_sound) = (Vec::new(), true);
    for material in materials {
        let checked = material.check();
        is_sound &= checked.is_ok();
        let found = checked.unwrap_or_else(|first| [std::slice::from_ref(&first), first.others()].concat());
        // One in Common is found in each tab.
        let found: Vec<_> = found.iter().map(Mistake::from).filter(|new| !mistakes.contains(new)).collect();
        mistakes.extend(found);
    }
    (mistakes, is_sound)
}

/// Draws a few pixels of each scene. All of them could take a GPU minutes, even with the limit on loops.
pub struct Trial {
    tester: Headless,
    scenes: Vec<Scene>,
    camera: Camera,
    has_loops: bool,
}

pub enum Verdict {
    Pending,
    Works,
    Fails(Mistake),
}

impl Trial {
    pub fn new(scenes: Vec<Scene>, camera: Camera, has_loops: bool) -> Result<Self> {
        // The browser may have taken the last one's context away.
        let working = SPARE.take().and_then(|mut tester| tester.render(|_| ()).is_ok().then_some(tester));
        let tester = working.map_or_else(|| Headless::new(16, 16).map(|tester| tester.samples(1)), Ok)?;
        Ok(Self { tester, scenes, camera, has_loops })
    }

    /// Goes as far as it can. Unless it `blocks`, that is until the browser has to compile.
    pub fn go_on(&mut self, blocks: bool) -> Result<Verdict> {
        while let Some(scene) = self.scenes.last_mut() {
            let draw = |frame: &mut Frame| {
                frame.set_camera(self.camera);
                frame.draw_scene(scene);
            };
            if blocks {
                self.tester.render(draw)?;
            } else if !self.tester.render_in_turns(draw)? {
                return Ok(Verdict::Pending);
            }
            self.scenes.pop();
            if let Some(mistake) = self.mistake()? {
                return Ok(Verdict::Fails(mistake));
            }
        }
        Ok(Verdict::Works)
    }

    pub fn end(self) {
        SPARE.set(Some(self.tester));
    }

    fn mistake(&mut self) -> Result<Option<Mistake>> {
        let refusal = self.tester.renderer().take_errors().into_iter().find_map(|error| match error {
            Error::Shader(diagnostic) if !diagnostic.is_warning() => Some(Mistake::from(&diagnostic)),
            _ => None,
        });
        if refusal.is_some() || !self.has_loops {
            return Ok(refusal);
        }
        let message = format!(
            "a loop does not end within {MOST_ROUNDS} rounds, so the last picture stays\n\
             help: see that each loop's test turns false; all of one pixel's loops count together"
        );
        Ok(self.tester.picture()?.rgba().chunks(4).any(|pixel| pixel == STOPPED).then(|| Mistake::new(message)))
    }
}
