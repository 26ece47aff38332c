//! Which value feeds each input of a program. Worked out once.

use glam::DVec3;

use super::builtin::{self, Builtin, ObjectMatrix};
use super::layout::Supply;
use super::long_array::LongArray;
use super::misfits;
use crate::assets::{Content, Dimension, Held, Look, Scalar, Shape, Texture, Value};
use crate::draws::{Batch, Placement};
use crate::glsl::long_arrays::array_behind;
use crate::gpu::{Executable, Gpu, Input, InputKind};
use crate::platform::Ability;
use crate::render::Pass;
use crate::render::inputs::{MADE_FROM, column_of};
use crate::render::reports::Reports;
use crate::render::tables::textures::Textures;
use crate::{Error, glsl};

/// A uniform of the look, and the element of the input at which its numbers start.
pub(crate) type Part = (usize, usize);

#[derive(Clone)]
pub(crate) enum Feed {
    Numbers(Vec<Part>),
    Texture(usize),
    LongArray(LongArray),
    /// `mapTransform` and the like, from the texture that is this uniform of the look.
    TextureTransform(usize),
    /// `u_tex0Resolution` and the like, from the same. All textures of a batch's uniform have one size.
    TextureSize(usize),
    Builtin(Builtin),
    Object(ObjectMatrix),
    /// What the pass has made of the texture that is this uniform of the look.
    MadeFrom(usize),
    /// The pass may have a value of this name, or an element in this column. If not, it reads zero.
    Input(Option<(String, usize)>),
    /// A data texture of a merged draw, by its place in `TABLES`.
    Table(usize),
}

impl Feed {
    /// The uniform of the look whose texture it depends on.
    pub fn texture(&self) -> Option<usize> {
        match self {
            Self::Texture(uniform)
            | Self::TextureTransform(uniform)
            | Self::TextureSize(uniform)
            | Self::MadeFrom(uniform) => Ability::Textures.is_enabled().then_some(*uniform),
            _ => None,
        }
    }

    /// Where a table of values would take its numbers from.
    pub fn supply(&self) -> Option<Supply> {
        match self {
            Self::Numbers(parts) => Some(Supply::Numbers(parts.clone())),
            Self::TextureTransform(uniform) => Some(Supply::Transform(*uniform)),
            _ => None,
        }
    }

    /// Whether nothing gives the input called `name` a value.
    #[cfg(feature = "diagnostics")]
    pub fn is_unfed(&self, name: &str, pass: &Pass) -> bool {
        let Self::Input(column) = self else { return false };
        pass.input(name).or_else(|| pass.input(&column.as_ref()?.0)).is_none()
    }
}

#[derive(Clone)]
pub(crate) struct Binding {
    id: u64,
    /// One for each input of the program.
    pub feeds: Vec<Feed>,
    objects: Vec<(usize, ObjectMatrix)>,
}

/// What a binding takes its values from.
pub(crate) struct Sources<'a> {
    pub pass: &'a Pass,
    /// Differs from pass to pass and from frame to frame.
    pub pass_serial: u64,
    pub batch: &'a Batch,
    pub origin: DVec3,
}

impl Binding {
    pub fn new(program: &Executable, text: &glsl::Program, look: &Look, reports: &mut Reports) -> Self {
        let feeds: Vec<Feed> = program.inputs.iter().map(|input| feed(program, text, input, look, reports)).collect();
        let objects = feeds.iter().enumerate().filter_map(|(input, feed)| match feed {
            Feed::Object(matrix) => Some((input, *matrix)),
            _ => None,
        });
        Self { id: crate::assets::fresh_id(), objects: objects.collect(), feeds }
    }

    /// Puts the program in use, with all but a row's values and an object's matrices.
    pub fn begin(
        &self,
        gpu: &mut Gpu,
        program: &mut Executable,
        from: &Sources,
        scratch: &mut Vec<u32>,
        reports: &mut Reports,
    ) {
        gpu.use_program(program);
        let has_pass = program.holds.replace(from.pass_serial ^ self.id.rotate_left(32)) == program.holds;
        for (index, feed) in self.feeds.iter().enumerate() {
            let Input { name, kind, .. } = &program.inputs[index];
            match (feed, *kind) {
                (Feed::LongArray(array), _) => {
                    Ability::Arrays.assert_enabled();
                    let texture = array.texture(&from.batch.look.uniforms[array.uniform].held);
                    bind(gpu, &program.inputs[index], texture.as_ref(), from, reports);
                }
                (Feed::Input(_), InputKind::Sampler { .. }) => {
                    bind(gpu, &program.inputs[index], from.pass.input(name).and_then(Value::texture), from, reports);
                }
                (Feed::Builtin(Builtin::OfPass(_)) | Feed::Input(_), _) if has_pass => {}
                (Feed::Builtin(builtin), _) => {
                    set(gpu, program, index, Some(&builtin.value(from.pass, from.batch, from.origin)), scratch);
                }
                (Feed::Input(Some((column, element))), InputKind::Numbers { shape, .. })
                    if let Some(Value(Content::Numbers(_, words))) = from.pass.input(column) =>
                {
                    gpu.set_numbers(program, index, words.chunks(shape.components()).nth(*element).unwrap_or_default());
                }
                (Feed::Input(_), _) => set(gpu, program, index, from.pass.input(name), scratch),
                _ => {}
            }
        }
    }

    /// Sets the material's values, from one row of the batch. `layers` has those of its textures that are in arrays.
    pub fn set_row(
        &self,
        (gpu, program): (&mut Gpu, &mut Executable),
        from: &Sources,
        (row, layers): (u32, Option<&Textures>),
        scratch: &mut Vec<u32>,
        reports: &mut Reports,
    ) {
        if !Ability::Values.is_enabled() {
            return;
        }
        let (batch, texture) =
            (from.batch, |uniform: &usize| from.batch.look_of(row).uniforms[*uniform].held.texture());
        for (index, feed) in self.feeds.iter().enumerate() {
            match (feed, program.inputs[index].kind) {
                (Feed::Numbers(parts), InputKind::Numbers { shape, .. }) => {
                    let content = match (&parts[..], &batch.look.uniforms[parts[0].0].held) {
                        ([_], Held::Array { content, .. }) => Some(*content),
                        _ => None,
                    };
                    if content.is_none() || content != program.inputs[index].content {
                        gather(parts, shape, batch, row, scratch);
                        gpu.set_numbers(program, index, scratch);
                        program.inputs[index].content = content;
                    }
                }
                (Feed::Texture(uniform), InputKind::Sampler { kind, .. }) => {
                    let column =
                        layers.filter(|_| kind.dimension == Dimension::Array).and_then(|all| all.get(*uniform));
                    let array = column.and_then(|column| column.layer(row)).map(|(array, _)| array);
                    bind(gpu, &program.inputs[index], array.or_else(|| texture(uniform)), from, reports);
                }
                (Feed::MadeFrom(uniform), _) => {
                    let made = |source| from.pass.inputs.iter().find_map(|inputs| inputs.made_from(source));
                    bind(gpu, &program.inputs[index], texture(uniform).and_then(made), from, reports);
                }
                (Feed::TextureTransform(uniform), _) => {
                    let transform = texture(uniform).map(|texture| texture.read().transform.into());
                    set(gpu, program, index, transform.as_ref(), scratch);
                }
                (Feed::TextureSize(uniform), _) => {
                    let size = texture(uniform).map(|texture| texture.size().as_vec3().into());
                    set(gpu, program, index, size.as_ref(), scratch);
                }
                _ => {}
            }
        }
    }

    #[inline]
    pub fn set_object(&self, gpu: &Gpu, program: &mut Executable, placement: &Placement, from: &Sources) {
        for &(input, matrix) in &self.objects {
            gpu.set_numbers(program, input, bytemuck::cast_slice(&matrix.of(placement, &from.pass.eye, from.origin)));
        }
    }
}

fn bind(gpu: &mut Gpu, input: &Input, texture: Option<&Texture>, from: &Sources, reports: &mut Reports) {
    let InputKind::Sampler { kind, unit } = input.kind else { return };
    if !Ability::Textures.is_enabled() {
        return;
    }
    let named = |cause: String| format!("{}: `{}`: {cause}", from.batch.look.shader.label(), input.name);
    reports.note(gpu.bind_texture(unit, kind, texture).map_err(|error| match error {
        Error::Uniform(cause) => Error::Uniform(named(cause)),
        Error::Target(cause) => Error::Target(named(cause)),
        other => other,
    }));
}

fn set(gpu: &Gpu, program: &mut Executable, input: usize, value: Option<&Value>, scratch: &mut Vec<u32>) {
    scratch.clear();
    if let (Some(Value(Content::Numbers(given, words))), InputKind::Numbers { shape, .. }) =
        (value, program.inputs[input].kind)
    {
        convert(given.scalar, words, shape.scalar, scratch);
    }
    gpu.set_numbers(program, input, scratch);
}

/// Fills `words` with the numbers of `parts` in one row, as an input of `shape` wants them.
pub(crate) fn gather(parts: &[Part], shape: Shape, batch: &Batch, row: u32, words: &mut Vec<u32>) {
    words.clear();
    for &(uniform, element) in parts {
        let (given, numbers) = match &batch.look.uniforms[uniform].held {
            Held::Numbers { shape, start, len } => (shape, &batch.rows.numbers(row)[*start..][..*len]),
            Held::Array { shape, words, .. } => (shape, &words[..]),
            Held::Texture(_) => continue,
        };
        let (start, end) = (element * shape.components(), words.len());
        convert(given.scalar, numbers, shape.scalar, words);
        if start != end {
            let count = words.len() - end;
            words.resize(words.len().max(start + count), 0);
            words.copy_within(end..end + count, start);
            words[end.min(start)..start].fill(0);
            words.truncate(end.max(start + count));
        }
    }
}

pub(crate) fn convert(from: Scalar, words: &[u32], to: Scalar, converted: &mut Vec<u32>) {
    if from == to {
        converted.extend_from_slice(words);
    } else {
        converted.extend(words.chunks_exact(from.words()).map(|number| to.encode(from.decode(number))));
    }
}

fn feed(program: &Executable, text: &glsl::Program, input: &Input, look: &Look, reports: &mut Reports) -> Feed {
    let name = input.name.as_str();
    let long_array = array_behind(name).and_then(|(ty, array)| Some((look.find(array)?, Shape::named(ty)?)));
    let (mut parts, kind) = match long_array {
        Some((uniform, shape)) => (vec![(uniform, 0)], InputKind::Numbers { shape, count: usize::MAX, is_array: true }),
        None if Ability::Values.is_enabled() => (parts_for(program, input, look), input.kind),
        None => (Vec::new(), input.kind),
    };
    parts.retain(|&(uniform, _)| misfits::check_type(&look.uniforms[uniform], kind, look, text, reports));
    if let Some((uniform, shape)) = long_array.filter(|_| !parts.is_empty()) {
        return Feed::LongArray(LongArray::new(uniform, shape));
    }
    let InputKind::Numbers { shape, .. } = input.kind else {
        let source = name
            .strip_prefix(MADE_FROM)
            .filter(|source| look.texture(source).is_some())
            .and_then(|source| look.find(source));
        let of_pass = source.map_or(Feed::Input(None), Feed::MadeFrom);
        let unset = super::promote::TABLES.iter().position(|table| *table == name).map_or(of_pass, Feed::Table);
        return parts.first().map_or(unset, |&(uniform, _)| Feed::Texture(uniform));
    };
    // As in three.js, its own three matrices cannot be set.
    match ObjectMatrix::named(name, shape) {
        Some(matrix) if parts.is_empty() || name.ends_with("Matrix") => return Feed::Object(matrix),
        _ if !parts.is_empty() => return Feed::Numbers(parts),
        _ => {}
    }
    let texture = |map: Option<&str>| map.filter(|map| look.texture(map).is_some()).and_then(|map| look.find(map));
    (texture(name.strip_suffix("Transform")).map(Feed::TextureTransform))
        .or(texture(builtin::texture_sized_by(name)).map(Feed::TextureSize))
        .or(builtin::named(name).map(Feed::Builtin))
        .unwrap_or_else(|| Feed::Input(column_of(name)))
}

/// The look's uniforms that name this input, or an element of it. A block's member may have the block's name in front.
fn parts_for(program: &Executable, input: &Input, look: &Look) -> Vec<Part> {
    let is_other_input = |name: &str| program.inputs.iter().any(|other| name.starts_with(&other.name));
    let element = |name: &str| match (name.strip_prefix(&input.name), input.kind) {
        (Some(""), _) => Some(0),
        (Some(rest), InputKind::Numbers { is_array: true, count, .. }) => {
            rest.strip_prefix('[')?.strip_suffix(']')?.parse().ok().filter(|&element| element < count)
        }
        (_, InputKind::Sampler { .. }) => (input.name.strip_suffix("[0]") == Some(name)).then_some(0),
        _ => None,
    };
    let parts = look.uniforms.iter().enumerate().filter_map(|(index, uniform)| {
        let in_block = program.block_of(input).and_then(|block| {
            let (owner, member) = uniform.name.split_once('.')?;
            let names_another = program.inputs.iter().any(|other| program.block_of(other) == Some(owner));
            (owner == block || !(names_another || is_other_input(&uniform.name))).then_some(member)
        });
        Some((index, element(&uniform.name).or_else(|| element(in_block?))?))
    });
    parts.collect()
}
