//! A pass, drawn again with something changed.

use glam::{IVec4, UVec2};

use crate::assets::{Blending, Format, RenderTarget, State, Texture, Value, fingerprint};
use crate::draws::Batch;
use crate::glsl::instrument::{ASK, Watch};
use crate::glsl::{self, Diagnostic};
use crate::gpu::{Destination, Region};
use crate::render::{Address, Built, Clear, Pass, Setting};
use crate::{Renderer, Result};

/// What a program is rewritten to do.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) enum Instrument<'a> {
    Value(&'a Watch),
    Color(&'a Watch),
    Fragments,
    Positions,
}

/// How one object is drawn, beside how its pass would draw it.
#[derive(Clone)]
pub(super) struct Lens<'a> {
    pass: &'a Pass<'a>,
    pub instrument: Option<Instrument<'a>>,
    pub change: fn(&mut State),
    /// Values for uniforms that have none.
    pub values: Vec<(String, Value)>,
}

impl<'a> Lens<'a> {
    pub fn new(pass: &'a Pass<'a>, instrument: impl Into<Option<Instrument<'a>>>) -> Self {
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

    pub fn built(&self, renderer: &mut Renderer, object: Address) -> Option<Result<Built, Diagnostic>> {
        renderer.built(&Pass { setting: self, ..*self.pass }, object)
    }
}

impl Setting for Lens<'_> {
    fn state(&self, batch: &Batch) -> Option<State> {
        let mut state = self.pass.setting.state(batch)?;
        if self.instrument.is_some() {
            (state.color_write, state.alpha_to_coverage) = (true, false);
        }
        if let Some(Instrument::Color(_)) = self.instrument {
            state.blending = Blending::None;
        }
        if self.draws_points() {
            (state.depth_test, state.stencil, state.force_single_pass) = (false, None, true);
        }
        (self.change)(&mut state);
        Some(state)
    }

    fn key(&self, batch: &Batch) -> u64 {
        // Never the pass's own, whose faults must be reported when it is built.
        fingerprint((self.pass.setting.key(batch), self.instrument))
    }

    fn defines(&self, batch: &Batch, defines: &mut Vec<(String, String)>) {
        self.pass.setting.defines(batch, defines);
    }

    fn rewrite(&self, batch: &Batch, program: &mut glsl::Program) -> Result<(), String> {
        self.pass.setting.rewrite(batch, program)?;
        let rewritten = match self.instrument {
            None => Ok(()),
            Some(Instrument::Value(watch)) => program.report_value(watch).map(drop),
            Some(Instrument::Color(watch)) => program.show_value(watch),
            Some(Instrument::Fragments) => program.report_fragments(),
            Some(Instrument::Positions) => program.report_positions(),
        };
        rewritten.map_err(|fault| fault.message().into())
    }

    fn value(&self, name: &str) -> Option<&Value> {
        let own = self.values.iter().find(|(own, _)| own == name).map(|(_, value)| value);
        own.or_else(|| self.pass.setting.value(name))
    }

    fn texture(&self, batch: &Batch, name: &str) -> Option<&Texture> {
        self.pass.setting.texture(batch, name).or_else(|| self.value(name)?.texture())
    }

    fn draws_points(&self) -> bool {
        match self.instrument {
            Some(Instrument::Value(watch)) => watch.stage == glsl::StageKind::Vertex,
            other => matches!(other, Some(Instrument::Positions)),
        }
    }
}

/// A target to draw through lenses into, and to read back.
pub(super) struct Film<'a> {
    pass: &'a Pass<'a>,
    target: RenderTarget,
    viewport: Region,
    /// What is drawn and read.
    window: Region,
    clear: [f32; 4],
}

impl<'a> Film<'a> {
    /// For the picture as the pass draws it.
    pub fn picture(pass: &'a Pass<'a>) -> Self {
        let samples = if let Destination::Target(target) = pass.destination { target.read().samples } else { 4 };
        let clear = if let Clear::Color(color) = pass.clear { color } else { [0.0, 0.0, 0.0, 1.0] };
        let size = pass.viewport.size.max(UVec2::ONE);
        let (target, whole) = (RenderTarget::new(size.x, size.y).with_samples(samples), Region::whole(size));
        Film { pass, target, viewport: whole, window: whole, clear }
    }

    /// For the answers of instrumented programs, in a `window` of a picture of `size`.
    pub fn answers(pass: &'a Pass<'a>, size: UVec2, window: Region) -> Self {
        let needed = (window.corner.as_uvec2() + window.size).max(UVec2::ONE);
        let target = RenderTarget::new(needed.x, needed.y).with_format(Format::Rgba32Uint);
        Film { pass, target, viewport: Region::whole(size), window, clear: [0.0; 4] }
    }

    /// Draws each object through its lens, and returns the window's pixels as words, bottom row first.
    pub fn expose<'l>(
        &self,
        renderer: &mut Renderer,
        objects: impl IntoIterator<Item = (Address, Lens<'l>)>,
    ) -> Result<Vec<u32>> {
        let (destination, clear) = (Destination::Target(&self.target), Clear::Color(self.clear));
        let pass = Pass { destination, viewport: self.viewport, scissor: Some(self.window), clear, ..*self.pass };
        draw(renderer, &pass, objects)?;
        Ok(bytemuck::pod_collect_to_vec(&renderer.gpu.read_pixels(destination, 0, self.window)?))
    }
}

pub(super) fn draw<'l>(
    renderer: &mut Renderer,
    pass: &Pass,
    objects: impl IntoIterator<Item = (Address, Lens<'l>)>,
) -> Result<()> {
    renderer.replay(pass, |renderer| {
        for (object, lens) in objects {
            let through = Pass { setting: &lens, ..*pass };
            // The stand-in for a program that does not build cannot answer.
            if lens.instrument.is_none() || renderer.builds(&through, object) {
                renderer.draw_one(&through, object);
            }
        }
    })
}
