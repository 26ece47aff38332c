//! A pass, drawn again with something changed.

use std::sync::Arc;

use glam::{IVec4, UVec2};

use crate::Result;
use crate::assets::{Blending, Format, Primitive, RenderTarget, State, Value, fingerprint};
use crate::draws::Batch;
use crate::glsl::instrument::trace::Scrutiny;
use crate::glsl::instrument::{ASK, Watch};
use crate::glsl::{self, Diagnostic, StageKind};
use crate::gpu::{Destination, Region};
use crate::render::{Address, Built, Clear, Filter, Inputs, Painter, Pass, Rewrite};

/// What a program is rewritten to do.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) enum Instrument<'a> {
    Value(&'a Watch),
    Color(&'a Watch),
    Fragments,
    Positions,
    Inputs(StageKind),
    Steps(StageKind, Scrutiny),
}

/// How one object is drawn, beside how its pass would draw it.
#[derive(Clone)]
pub(super) struct Lens<'a> {
    pass: &'a Pass,
    pub instrument: Option<Instrument<'a>>,
    pub change: fn(&mut State),
    /// Values for uniforms that have none.
    pub values: Vec<(String, Value)>,
}

impl<'a> Lens<'a> {
    pub fn new(pass: &'a Pass, instrument: impl Into<Option<Instrument<'a>>>) -> Self {
        Lens { pass, instrument: instrument.into(), change: |_| (), values: Vec::new() }
    }

    pub fn changing(self, change: fn(&mut State)) -> Self {
        Lens { change, ..self }
    }

    pub fn asking(mut self, ask: [i32; 4]) -> Self {
        self.values.retain(|(name, _)| name != ASK);
        self.values.push((ASK.into(), IVec4::from(ask).into()));
        self
    }

    pub fn built(&self, painter: &mut Painter, object: Address) -> Option<Result<Built, Diagnostic>> {
        painter.built(&self.over(self.pass), object)
    }

    /// `pass`, as it is through this lens.
    pub fn over(&self, pass: &Pass) -> Pass {
        let draws_points = match self.instrument {
            Some(Instrument::Value(watch)) => watch.stage == StageKind::Vertex,
            other => matches!(other, Some(Instrument::Positions | Instrument::Inputs(StageKind::Vertex))),
        };
        let (inner, change) = (pass.filter.clone(), self.change);
        let (answers, shows) = (self.instrument.is_some(), matches!(self.instrument, Some(Instrument::Color(_))));
        let filter = move |batch: &Batch| {
            let mut state = inner.as_ref().map_or(Some(batch.look.state), |inner| inner.state(batch))?;
            if answers {
                (state.color_write, state.alpha_to_coverage) = (true, false);
            }
            if shows {
                state.blending = Blending::None;
            }
            if draws_points {
                (state.depth_test, state.stencil, state.force_single_pass) = (false, None, true);
            }
            change(&mut state);
            Some(state)
        };
        let mut own = Inputs::default();
        self.values.iter().for_each(|(name, value)| own.set(name, value.clone()));
        let inputs = pass.inputs.iter().cloned().chain([Arc::new(own)]).collect();
        Pass { filter: Some(Filter::new(filter)), inputs, rewrite: Some(self.rewrite()), draws_points, ..pass.clone() }
    }

    /// There is one even with no instrument: the pass's own programs must report their faults when they are built.
    fn rewrite(&self) -> Rewrite {
        fn keyed(
            key: u64,
            change: impl Fn(&mut glsl::Program) -> Result<(), Diagnostic> + Send + Sync + 'static,
        ) -> Rewrite {
            Rewrite { key, apply: Arc::new(move |program, _| change(program).map_err(|fault| fault.message().into())) }
        }
        let key = fingerprint(self.instrument);
        match self.instrument {
            None => keyed(key, |_| Ok(())),
            Some(Instrument::Value(watch)) => {
                let watch = watch.clone();
                keyed(key, move |program| program.report_value(&watch).map(drop))
            }
            Some(Instrument::Color(watch)) => {
                let watch = watch.clone();
                keyed(key, move |program| program.show_value(&watch))
            }
            Some(Instrument::Fragments) => keyed(key, glsl::Program::report_fragments),
            Some(Instrument::Positions) => keyed(key, glsl::Program::report_positions),
            Some(Instrument::Inputs(stage)) => keyed(key, move |program| program.report_inputs(stage)),
            Some(Instrument::Steps(stage, scrutiny)) => {
                keyed(key, move |program| program.report_steps(stage, scrutiny).map(drop))
            }
        }
    }
}

/// A target to draw through lenses into, and to read back.
pub(super) struct Film<'a> {
    pass: &'a Pass,
    target: RenderTarget,
    viewport: Region,
    /// What is drawn and read.
    window: Region,
    clear: [f32; 4],
}

impl<'a> Film<'a> {
    /// For the picture as the pass draws it.
    pub fn picture(pass: &'a Pass) -> Self {
        let samples = if let Destination::Target(target) = &pass.destination { target.read().samples } else { 4 };
        let clear = if let Clear::Color(color) = pass.clear { color } else { [0.0, 0.0, 0.0, 1.0] };
        let size = pass.viewport.size.max(UVec2::ONE);
        let (target, whole) = (RenderTarget::new(size.x, size.y).with_samples(samples), Region::whole(size));
        Film { pass, target, viewport: whole, window: whole, clear }
    }

    /// For the answers of instrumented programs, in a `window` of a picture of `size`.
    pub fn answers(pass: &'a Pass, size: UVec2, window: Region) -> Self {
        let needed = (window.corner.as_uvec2() + window.size).max(UVec2::ONE);
        let target = RenderTarget::new(needed.x, needed.y).with_format(Format::Rgba32Uint);
        Film { pass, target, viewport: Region::whole(size), window, clear: [0.0; 4] }
    }

    /// Draws each object through its lens, and returns the window's pixels as words, bottom row first.
    pub fn expose<'l>(
        &self,
        painter: &mut Painter,
        objects: impl IntoIterator<Item = (Address, Lens<'l>)>,
    ) -> Result<Vec<u32>> {
        self.develop(painter, |painter, pass| draw(painter, pass, objects))
    }

    /// The same for an object's program and values, on so many vertices that have no attributes.
    pub fn expose_bare(
        &self,
        painter: &mut Painter,
        object: Address,
        lens: &Lens,
        vertices: (Primitive, u32),
    ) -> Result<Vec<u32>> {
        self.develop(painter, |painter, pass| {
            let mut drawn = Ok(());
            // The uniforms are those of the picture, such as its resolution.
            let through = Pass { viewport: self.pass.viewport, ..lens.over(pass) };
            painter.replay(pass, |painter| drawn = painter.draw_bare(&through, object, vertices))?;
            drawn
        })
    }

    fn develop(&self, painter: &mut Painter, draw: impl FnOnce(&mut Painter, &Pass) -> Result<()>) -> Result<Vec<u32>> {
        let (destination, clear) = (Destination::Target(self.target.clone()), Clear::Color(self.clear));
        let pass =
            Pass { destination, viewport: self.viewport, scissor: Some(self.window), clear, ..self.pass.clone() };
        draw(painter, &pass)?;
        Ok(bytemuck::pod_collect_to_vec(&painter.gpu.read_pixels(&pass.destination, 0, self.window)?))
    }
}

pub(super) fn draw<'l>(
    painter: &mut Painter,
    pass: &Pass,
    objects: impl IntoIterator<Item = (Address, Lens<'l>)>,
) -> Result<()> {
    painter.replay(pass, |painter| {
        for (object, lens) in objects {
            let through = lens.over(pass);
            // The stand-in for a program that does not build cannot answer.
            if lens.instrument.is_none() || painter.builds(&through, object) {
                painter.draw_one(&through, object);
            }
        }
    })
}
