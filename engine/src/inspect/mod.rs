//! Looking into a frame: [`Frame::probe`], [`Frame::show`], [`Frame::trace`] and [`Frame::explain`].
//!
//! Each leaves an inspector with the frame. Once the frame's own picture is drawn, the inspector is handed that pass
//! and draws parts of it again through a `lens`, with programs that report on themselves. A frame with no inspector
//! does none of this, and a program that calls none of them links none of it.

mod aim;
mod answer;
mod empty;
mod explain;
mod lens;
mod probe;
mod roster;
mod trace;

use std::sync::Arc;

pub use self::answer::Answer;
pub(crate) use self::empty::EmptyStart;
pub use self::explain::{Cause, Finding};
pub use self::probe::{Probe, Reading};
use self::roster::Roster;
pub use self::trace::{BadNumber, Ending, Step, Trace, Tracer};
use crate::assets::fingerprint;
use crate::draws::DrawList;
use crate::frame::Inspector;
use crate::platform::Ability;
use crate::render::{Painter, Pass};
use crate::{Frame, Result, Scene};

/// An inspector that knows the frame's objects by name.
struct Job<F> {
    roster: Roster,
    run: F,
}

impl<F: FnOnce(&mut Painter, &Pass, Roster) + Send + Sync> Inspector for Job<F> {
    fn see(&mut self, list: &Arc<DrawList>, scene: Option<&Scene>) {
        self.roster.add(list, scene);
    }

    fn inspect(self: Box<Self>, painter: &mut Painter, pass: &Pass) {
        (self.run)(painter, pass, self.roster);
    }
}

impl Frame {
    /// Finds the objects of this frame that cannot be seen, and the root cause for each. It also points out NaN.
    ///
    /// Call it before [`draw_scene`](Self::draw_scene), so that it learns the nodes' names and which are hidden.
    /// Drop the answer to have it logged, each finding once.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # let (cube, material) = (Geometry::cube(1.0), Material::normal());
    /// let mut answer = trefoil::Answer::default();
    /// Headless::new(64, 64)?.render(|frame| {
    ///     answer = frame.explain();
    ///     frame.draw(&cube, &material, Vec3::Z * 100.0);
    /// })?;
    /// assert!(answer.take().unwrap()?[0].sentence.contains("behind the camera"));
    /// # Ok::<(), trefoil::Error>(())
    /// ```
    pub fn explain(&mut self) -> Answer<Vec<Finding>> {
        if !self.view.lists.is_empty() {
            self.inspect(|painter, _, _| {
                let advice = "call `frame.explain()` before `draw_scene`, to have hidden nodes found and all named";
                painter.reports.tell(fingerprint(advice), advice);
            });
        }
        self.ask(explain::explain, |painter, findings| {
            for finding in &findings {
                painter.reports.tell(fingerprint((&finding.name, finding.cause)), finding);
            }
            if findings.is_empty() {
                let all_seen = "every object that this frame draws can be seen";
                painter.reports.tell(fingerprint(all_seen), all_seen);
            }
        })
    }

    /// Reads the value of an expression in a shader, as this frame runs it: a `printf` for GLSL.
    ///
    /// Drop the answer to have it logged. See [`Probe`] for an example.
    pub fn probe(&mut self, probe: Probe) -> Answer<Reading> {
        self.ask(
            move |painter, pass, roster| probe.read(painter, pass, roster),
            |painter, reading| painter.reports.tell(fingerprint(reading.to_string()), reading),
        )
    }

    /// Draws the value of the probe's expression as colour, for this frame, wherever its line runs.
    ///
    /// A number is grey, and a vector red, green and blue. NaN is magenta, and where the line is not reached there is
    /// a grey chequer. With no [`file`](Probe::file) or [`object`](Probe::object), every shader of yours in which
    /// the expression makes sense shows it.
    pub fn show(&mut self, probe: Probe) -> Answer<()> {
        self.ask(move |painter, pass, roster| probe.show(painter, pass, roster), |_, ()| ())
    }

    /// Lists each value that a shader stores for one pixel or vertex, in order, as this frame runs it.
    ///
    /// Drop the answer to have it logged. It takes as long as compiling the shader twice, or longer, so do not ask in
    /// every frame. See [`Tracer`] for an example.
    pub fn trace(&mut self, tracer: Tracer) -> Answer<Trace> {
        self.ask(
            move |painter, pass, roster| tracer.run(painter, pass, roster),
            |painter, trace| {
                painter
                    .reports
                    .tell(fingerprint(trace.to_string()), format_args!("a trace of {}:\n{trace}", trace.object))
            },
        )
    }

    fn ask<T: Send + 'static>(
        &mut self,
        find: impl FnOnce(&mut Painter, &Pass, &Roster) -> Result<T> + Send + Sync + 'static,
        log: fn(&mut Painter, T),
    ) -> Answer<T> {
        let answer = Answer::default();
        let reply = answer.reply();
        self.inspect(move |painter, pass, roster| match reply.send(find(painter, pass, &roster)) {
            Some(Ok(unwanted)) => log(painter, unwanted),
            Some(Err(error)) => painter.reports.say(error),
            None => {}
        });
        answer
    }

    fn inspect(&mut self, run: impl FnOnce(&mut Painter, &Pass, Roster) + Send + Sync + 'static) {
        Ability::Inspectors.enable();
        crate::Source::enable_any_text();
        self.inspectors.push(Box::new(Job { roster: Roster::default(), run }));
    }
}
