//! The programs that draw a batch: the plain one, which is also the fallback, and those rewritten to merge.

use foldhash::HashMap;

use super::binding::{Binding, Feed};
use super::layout::{Layout, Promoted, Supply};
use super::promote::{self, Merging, Plain, root};
use crate::assets::{Scalar, Shape};
use crate::draws::Batch;
use crate::glsl::{self, Diagnostic};
use crate::gpu::{Executable, Failure, Gpu, InputKind};
use crate::platform::Ability;
use crate::render::reports::Reports;
use crate::render::tables::values::Scratch;
use crate::{Error, Result};

/// The most texels that one promoted variable may take for each object.
const MOST_TEXELS: usize = 32;

/// Compiled programs by the fingerprint of their text, which pipelines often share.
#[derive(Default)]
pub(crate) struct Programs(pub(super) HashMap<u64, Executable>);

impl Programs {
    fn compile(&mut self, gpu: &mut Gpu, text: &glsl::Program) -> Result<u64, Failure> {
        let key = text.fingerprint();
        if let std::collections::hash_map::Entry::Vacant(place) = self.0.entry(key) {
            place.insert(gpu.compile(text)?);
        }
        Ok(key)
    }

    pub fn get(&mut self, variant: &Variant) -> Result<&mut Executable> {
        self.0.get_mut(&variant.program).ok_or_else(|| Error::Gl("a program was lost".into()))
    }

    #[cfg(feature = "diagnostics")]
    pub fn peek(&self, variant: &Variant) -> Option<&Executable> {
        self.0.get(&variant.program)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

pub(crate) struct Variant {
    /// A fingerprint of its text.
    pub program: u64,
    pub binding: Binding,
}

impl Variant {
    fn new(text: &glsl::Program, batch: &Batch, tools: &mut Tools) -> Result<Self, Failure> {
        let program = tools.programs.compile(tools.gpu, text)?;
        Ok(Self { program, binding: Binding::new(&tools.programs.0[&program], text, &batch.look, tools.reports) })
    }
}

/// What it takes to make a variant.
pub(crate) struct Tools<'a> {
    pub gpu: &'a mut Gpu,
    pub programs: &'a mut Programs,
    pub reports: &'a mut Reports,
    pub scratch: &'a mut Scratch,
}

impl Tools<'_> {
    /// Whether the text is being compiled in the background, so that the pass has to be run again.
    pub(super) fn must_wait_for(&mut self, text: &glsl::Program) -> bool {
        !self.programs.0.contains_key(&text.fingerprint()) && self.gpu.must_wait_for(text)
    }
}

pub(crate) struct Pipeline {
    /// Differs for each build.
    pub id: u64,
    pub text: glsl::Program,
    pub plain: Variant,
    /// It only grows, so that variants do not churn as values come to differ and agree.
    pub layout: Layout,
    /// For each input that was to be promoted, why it could not be.
    promotions: HashMap<usize, Result<(), String>>,
    pub reads_vertex_id: bool,
    /// Whether the user's text asks which side is being drawn, which takes a program for each.
    pub names_side: bool,
    /// Those that have been asked for.
    merged: Vec<(Merging, Result<Variant, String>)>,
}

impl Pipeline {
    pub(super) fn new(text: glsl::Program, batch: &Batch, tools: &mut Tools) -> Result<Self, Diagnostic> {
        let (plain, text) = match Variant::new(&text, batch, tools) {
            Ok(plain) => (plain, text),
            Err(failure) => {
                let retry = |text| Some((Variant::new(&text, batch, tools).ok()?, text));
                let retried = text.with_long_arrays_in_textures().and_then(retry);
                let fault = || batch.look.shader.fault_in(&text);
                retried.ok_or_else(|| fault().unwrap_or_else(|| text.diagnose(failure.stage, &failure.log)))?
            }
        };
        Ok(Self {
            id: crate::assets::fresh_id(),
            plain,
            layout: Layout::default(),
            promotions: HashMap::default(),
            reads_vertex_id: text.vertex.mentions("gl_VertexID"),
            names_side: Ability::Settings.is_enabled() && text.users_text_has(&["FLIP_SIDED"]),
            text,
            merged: Vec::new(),
        })
    }

    /// Lets an input of the plain `program` differ from object to object, or says why it cannot.
    pub fn promote(&mut self, program: &Executable, input: usize) -> Result<(), String> {
        if let Some(known) = self.promotions.get(&input) {
            return known.clone();
        }
        let promoted = self.promoted(program, input).map(|uniforms| {
            self.merged.clear();
            for uniform in uniforms {
                self.promotions.insert(uniform.input, Ok(()));
                self.layout.push(uniform);
            }
        });
        self.promotions.insert(input, promoted.clone());
        promoted
    }

    /// The input, with the other members of its struct.
    fn promoted(&self, program: &Executable, input: usize) -> Result<Vec<Promoted>, String> {
        let (name, feeds) = (&program.inputs[input].name, &self.plain.binding.feeds);
        let mut text = self.text.clone();
        text.to_modern()?;
        let mut stages = [&mut text.vertex, &mut text.fragment];
        if let (Feed::Texture(uniform), Some(unit)) = (&feeds[input], program.inputs[input].kind.unit()) {
            Ability::Textures.assert_enabled();
            if root(name) != name || unit >= u32::BITS {
                return Err(format!("`{name}` is in an array or a struct"));
            }
            let (layer, shape) = (format!("trefoil_layer{unit}"), Shape::new(Scalar::Float, 1, 1));
            stages.iter_mut().try_for_each(|stage| stage.layer_sampler(name, &layer))?;
            return Ok(vec![Promoted {
                input,
                name: layer,
                shape,
                length: None,
                supply: Supply::Layer(*uniform),
                offset: 0,
            }]);
        }

        let variable = root(name);
        if program.block_of(&program.inputs[input]).is_some() {
            return Err(format!("`{name}` is in a uniform block"));
        }
        stages.iter_mut().try_for_each(|stage| stage.globalize(variable).map(drop))?;
        let members =
            program.inputs.iter().zip(feeds).enumerate().filter(|(_, (other, _))| root(&other.name) == variable);
        let members = members.map(|(input, (member, feed))| {
            let (supply, InputKind::Numbers { shape, count, is_array }) = (feed.supply(), member.kind) else {
                return Err(format!("`{variable}` holds a sampler"));
            };
            let supply = supply.ok_or_else(|| format!("`{}` is not set", member.name))?;
            Ok(Promoted {
                input,
                name: member.name.clone(),
                shape,
                length: is_array.then_some(count),
                supply,
                offset: 0,
            })
        });
        let members: Vec<Promoted> = members.collect::<Result<_, _>>()?;
        if members.iter().map(Promoted::columns).sum::<usize>() > MOST_TEXELS {
            return Err(format!("`{variable}` is longer than {MOST_TEXELS} vectors"));
        }
        Ok(members)
    }

    /// Builds the variant that merges in this way, or says why there can be none.
    pub fn build(&mut self, merging: Merging, batch: &Batch, tools: &mut Tools) -> Result<(), &str> {
        let known = self.merged.iter().position(|(known, _)| *known == merging);
        if known.is_none() {
            let mut rewrite = || {
                let program = tools.programs.get(&self.plain).map_err(|error| error.to_string())?;
                let plain = Plain { text: &self.text, program, binding: &self.plain.binding };
                let (_, piece) = batch.pieces.live().next().ok_or("they have no vertices")?;
                promote::rewrite(plain, &self.layout, &piece.data, merging)
            };
            let text = rewrite();
            if text.as_ref().is_ok_and(|text| tools.must_wait_for(text)) {
                return Err("the merged program is not ready");
            }
            let refused = |failure: Failure| format!("the driver refused the merged program: {}", failure.log.trim());
            self.merged.push((merging, text.and_then(|text| Variant::new(&text, batch, tools).map_err(refused))));
        }
        let place = known.unwrap_or(self.merged.len() - 1);
        self.merged[place].1.as_ref().map(drop).map_err(String::as_str)
    }

    /// The plain variant, or one that has been [built](Self::build).
    pub fn variant(&self, merging: Option<Merging>) -> Option<&Variant> {
        let Some(merging) = merging else { return Some(&self.plain) };
        self.merged.iter().find(|(known, _)| *known == merging)?.1.as_ref().ok()
    }

    pub(super) fn programs(&self) -> impl Iterator<Item = u64> {
        let merged = self.merged.iter().filter_map(|(_, variant)| variant.as_ref().ok());
        merged.chain([&self.plain]).map(|variant| variant.program)
    }
}
