//! The pipeline for each look in each kind of pass: made when it is first drawn, and again when its shader is reloaded.

use foldhash::HashMap;

use super::misfits;
use super::pipeline::{Pipeline, Programs, Tools};
use crate::Error;
use crate::assets::{Blending, GeometryData, Shader, Side, Source, State, fingerprint};
use crate::draws::Batch;
use crate::glsl::{self, Diagnostic};
use crate::gpu::Gpu;
use crate::render::{Defines, Pass};

/// Pipelines are dropped when there are more than this many, and they have been idle for this many frames.
const KEPT: usize = 64;
const IDLE_FRAMES: u64 = 120;

#[derive(Default)]
struct Entry {
    shader_version: Option<u64>,
    last_used: u64,
    /// The last that worked, or the one that draws magenta.
    pipeline: Option<Pipeline>,
    /// Why the shader, as it is now, does not work.
    failure: Option<Diagnostic>,
    /// The shader needs the pass's alternative defines, and has another entry for those.
    is_passed_on: bool,
    is_replay: bool,
}

#[derive(Default)]
pub(crate) struct Pipelines {
    entries: HashMap<u64, Entry>,
    frame: u64,
    has_dropped: bool,
}

impl Pipelines {
    /// Builds the pipeline if need be, and gives its key.
    pub fn prepare(&mut self, batch: &Batch, state: &State, pass: &Pass, tools: &mut Tools) -> u64 {
        let key = self.prepare_with(batch, state, pass, &pass.defines, tools);
        let Some(alternative) = pass.defines.alternative.as_ref().filter(|_| self.entries[&key].is_passed_on) else {
            return key;
        };
        alternative.shortfall.iter().for_each(|message| tools.reports.say(Error::TooLarge(message.clone())));
        self.prepare_with(batch, state, pass, &alternative.defines, tools)
    }

    pub fn get(&mut self, key: u64) -> Option<&mut Pipeline> {
        self.entries.get_mut(&key)?.pipeline.as_mut()
    }

    /// As [`Self::get`], but with the fault in place of a stand-in.
    #[cfg(feature = "diagnostics")]
    pub fn working(&self, key: u64) -> Option<Result<&Pipeline, &Diagnostic>> {
        let entry = self.entries.get(&key)?;
        entry.failure.as_ref().map(Err).or(entry.pipeline.as_ref().map(Ok))
    }

    fn prepare_with(&mut self, batch: &Batch, state: &State, pass: &Pass, defines: &Defines, tools: &mut Tools) -> u64 {
        let states = [*state, batch.look.state].map(|state| State { polygon_offset: None, stencil: None, ..state });
        let key =
            fingerprint((batch.program_key, states, defines.key(), pass.rewrite.as_ref().map(|rewrite| rewrite.key)));
        let entry =
            self.entries.entry(key).or_insert_with(|| Entry { is_replay: tools.reports.muted, ..Entry::default() });
        entry.last_used = self.frame;
        let is_current = entry.shader_version.replace(batch.look.shader.version()) == entry.shader_version;
        let Some((_, piece)) = (!is_current).then(|| batch.pieces.live().next()).flatten() else { return key };

        self.has_dropped = true;
        let text = assemble(&batch.look.shader, batch, &piece.data, state, (pass, defines), tools.gpu);
        let words = defines.alternative.as_ref().map(|alternative| alternative.words);
        let is_named = |words: &[&str]| {
            let in_define = batch.look.defines.iter().any(|(_, text)| words.iter().any(|word| text.contains(word)));
            in_define || text.as_ref().is_ok_and(|text| text.users_text_has(words))
        };
        let is_built = !words.is_some_and(is_named);
        entry.is_passed_on = false;
        if is_built && text.as_ref().is_ok_and(|text| tools.must_wait_for(text)) {
            entry.shader_version = None;
            return key;
        }
        let built = is_built.then(|| Pipeline::new(text.clone()?, batch, tools));
        match built {
            Some(Ok(pipeline)) => {
                text.iter().for_each(|text| misfits::check_names(&batch.look, text, tools.reports));
                lint(&pipeline, batch, &piece.data, state, tools);
                entry.failure.take().inspect(|mended| tools.reports.forget(&mended.to_string()));
                entry.pipeline = Some(pipeline);
            }
            Some(Err(diagnostic)) if words.is_none() || entry.pipeline.is_some() => {
                tools.reports.say(diagnostic.clone().into());
                entry.failure = Some(diagnostic);
                if entry.pipeline.is_none() {
                    let failed = assemble(&failed_shader(), batch, &piece.data, state, (pass, defines), tools.gpu);
                    entry.pipeline = failed.ok().and_then(|failed| magenta(text.ok(), failed, batch, tools));
                }
            }
            _ => (entry.is_passed_on, entry.pipeline, entry.failure) = (true, None, None),
        }
        key
    }

    /// Why each shader that the last frame drew does not work.
    pub fn failures(&self) -> impl Iterator<Item = &Diagnostic> {
        self.entries
            .values()
            .filter(|entry| entry.last_used + 1 >= self.frame && !entry.is_replay)
            .filter_map(|entry| entry.failure.as_ref())
    }

    /// The text of each pipeline that this frame has used so far.
    #[cfg(all(feature = "workbench", feature = "reload", not(target_arch = "wasm32")))]
    pub fn texts(&self) -> impl Iterator<Item = &glsl::Program> {
        let used = self.entries.values().filter(|entry| entry.last_used == self.frame);
        used.filter_map(|entry| Some(&entry.pipeline.as_ref()?.text))
    }

    pub fn end_frame(&mut self, programs: &mut Programs) {
        let count = self.entries.len();
        if count > KEPT {
            self.entries.retain(|_, entry| entry.last_used + IDLE_FRAMES > self.frame);
        }
        if std::mem::take(&mut self.has_dropped) || self.entries.len() < count {
            let pipelines = self.entries.values().filter_map(|entry| entry.pipeline.as_ref());
            let in_use: foldhash::HashSet<u64> = pipelines.flat_map(Pipeline::programs).collect();
            programs.0.retain(|key, _| in_use.contains(key));
        }
        self.frame += 1;
    }
}

/// Warns of what compiles, and is yet unlikely to be what was meant.
fn lint(pipeline: &Pipeline, batch: &Batch, geometry: &GeometryData, state: &State, tools: &mut Tools) {
    let (look, text) = (&batch.look, &pipeline.text);
    misfits::check_attributes(&tools.programs.0[&pipeline.plain.program], geometry, look, tools.reports);
    let colorless = text.lacks_color().filter(|_| state.color_write);
    let decoded = look.texture("map").is_some_and(|map| map.read().srgb)
        && look.find("map").is_some_and(|map| look.uniforms[map].offered);
    let dark = decoded.then(|| text.leaves_linear("map")).flatten();
    let lints = text.places_vertices().err().into_iter().chain(colorless).chain(dark);
    #[cfg(all(feature = "diagnostics", not(target_arch = "wasm32")))]
    let lints = lints.chain(text.browser_refusal(|| look.shader.fault_in(text)));
    lints.for_each(|lint| tools.reports.say(lint.into_warning().into()));
}

fn failed_shader() -> Shader {
    let vertex = Source::standalone("the stand-in vertex shader", include_str!("failed.vert"));
    Shader::new(vertex, Source::standalone("the stand-in fragment shader", include_str!("failed.frag")))
}

/// Keeps the user's vertex stage if that works, since only it may know where the vertices go.
fn magenta(user: Option<glsl::Program>, failed: glsl::Program, batch: &Batch, tools: &mut Tools) -> Option<Pipeline> {
    let mixed = user.and_then(|mut user| {
        user.to_modern().ok()?;
        Pipeline::new(glsl::Program { fragment: failed.fragment.clone(), ..user }, batch, tools).ok()
    });
    mixed.or_else(|| Pipeline::new(failed, batch, tools).ok())
}

fn assemble(
    shader: &Shader,
    batch: &Batch,
    geometry: &GeometryData,
    state: &State,
    (pass, of_pass): (&Pass, &Defines),
    gpu: &Gpu,
) -> Result<glsl::Program, Diagnostic> {
    let mut defines = Vec::new();
    if !shader.is_raw() {
        defines.extend(state_defines(state, geometry).map(|name| (name.into(), String::new())));
        of_pass.apply(&batch.look.state, &mut defines);
    }
    defines.extend(batch.look.defines.iter().cloned());
    let mut program = shader.assemble(&glsl::Options { dialect: gpu.limits.dialect, defines })?;
    #[cfg(feature = "editor")]
    program.limit_loops()?;
    let refused =
        |why: String| Diagnostic::new(format!("this shader cannot be drawn here: {why}")).in_file(&shader.label());
    if let Some(rewrite) = batch.look.rewrite {
        rewrite(&mut program, &batch.look, geometry)
            .map_err(|why| shader.fault_in(&program).unwrap_or_else(|| refused(why)))?;
    }
    pass.rewrite.iter().try_for_each(|rewrite| (rewrite.apply)(&mut program, state)).map_err(refused)?;
    Ok(program)
}

/// The defines by which three.js tells a shader about its material and its geometry.
pub(crate) fn state_defines(state: &State, geometry: &GeometryData) -> impl Iterator<Item = &'static str> {
    let has_alphas = geometry.attribute("color").is_some_and(|color| color.size == 4);
    let switches = [
        ("DOUBLE_SIDED", state.side == Side::Double && !state.draws_each_side()),
        ("TF_EACH_SIDE", state.draws_each_side()),
        ("FLIP_SIDED", state.side == Side::Back),
        ("OPAQUE", !state.transparent && state.blending == Blending::Normal && !state.alpha_to_coverage),
        ("PREMULTIPLIED_ALPHA", state.premultiplied_alpha),
        ("ALPHA_TO_COVERAGE", state.alpha_to_coverage),
        ("USE_COLOR", state.vertex_colors),
        ("USE_COLOR_ALPHA", state.vertex_colors && has_alphas),
        ("HAS_NORMAL", geometry.attribute("normal").is_some()),
        ("HAS_TANGENT", geometry.attribute("tangent").is_some()),
        ("HAS_UV", geometry.attribute("uv").is_some()),
    ];
    switches.into_iter().filter(|(_, on)| *on).map(|(name, _)| name)
}
