//! The values that differ between a batch's rows: those that a table can hold, and those that keep rows apart.

use std::ops::Range;

use foldhash::HashMap;

use super::textures::Textures;
use crate::Result;
use crate::assets::{Held, fingerprint, fresh_id};
use crate::draws::{Batch, RowRevisions};
use crate::gpu::{Gpu, Table};
use crate::platform::Ability;
use crate::render::programs::binding::{self, Feed, Part};
use crate::render::programs::layout::{Layout, Supply};
use crate::render::programs::pipeline::{Pipeline, Tools};

/// What rows must agree in to share a call.
enum Divider {
    Numbers(Range<usize>),
    /// The texture of this uniform, or the array that it is a layer of.
    Texture(usize),
    Array(usize),
}

#[derive(Default)]
pub(crate) struct Values {
    pub pipeline: u64,
    pub table: Table,
    /// One bit for each unit whose textures are layers.
    pub layered: u32,
    /// For each row, a number that it shares with those that can be in one call with it. Empty if all can.
    pub classes: Vec<u32>,
    pub class_count: usize,
    pub classes_revision: u64,
    /// Why there are classes.
    pub why_apart: Option<String>,
    /// The revisions of the rows and of their textures that were surveyed.
    surveyed: Option<(RowRevisions, u64)>,
    /// The revision of the numbers in the table, and a key of all else that it was made from.
    sent: Option<(u64, u64)>,
    dividers: Vec<Divider>,
}

/// Memory that is used again from batch to batch, so that a steady frame allocates none.
#[derive(Default)]
pub(crate) struct Scratch {
    pub words: Vec<u32>,
    texels: Vec<[u32; 4]>,
    classes: Vec<u32>,
    by_key: HashMap<u64, u32>,
}

impl Values {
    pub fn new(pipeline: u64) -> Self {
        Self { pipeline, ..Self::default() }
    }

    /// Has the pipeline promote what has come to differ, and sorts the rows by what it cannot.
    pub fn survey(
        &mut self,
        batch: &Batch,
        textures: &mut Textures,
        pipeline: &mut Pipeline,
        tools: &mut Tools,
    ) -> Result<()> {
        if !Ability::Values.is_enabled() {
            self.class_count = 1;
            return Ok(());
        }
        let read = pipeline.plain.binding.feeds.iter().filter_map(Feed::texture);
        let of_textures = read.fold(0, |key, uniform| fingerprint((key, textures.update(batch, uniform).revision)));
        let now = Some((batch.rows.revisions, of_textures));
        if self.surveyed == now {
            return Ok(());
        }
        self.dividers.clear();
        (self.layered, self.why_apart) = (0, None);
        for input in 0..pipeline.plain.binding.feeds.len() {
            self.survey_input(batch, input, textures, pipeline, tools)?;
        }
        self.classify(batch, textures, tools.scratch);
        self.surveyed = now;
        Ok(())
    }

    fn survey_input(
        &mut self,
        batch: &Batch,
        input: usize,
        textures: &mut Textures,
        pipeline: &mut Pipeline,
        tools: &mut Tools,
    ) -> Result<()> {
        let program = tools.programs.get(&pipeline.plain)?;
        let (feed, name) = (&pipeline.plain.binding.feeds[input], &program.inputs[input].name);
        let Some(uniform) = feed.texture() else {
            let Feed::Numbers(parts) = feed else { return Ok(()) };
            if spans(batch, parts).any(|span| batch.rows.differ(span))
                && let Err(why) = pipeline.promote(program, input)
                && let Feed::Numbers(parts) = &pipeline.plain.binding.feeds[input]
            {
                self.why_apart.get_or_insert_with(|| format!("they differ in `{name}`, and {why}"));
                self.dividers.extend(spans(batch, parts).map(Divider::Numbers));
            }
            return Ok(());
        };
        let column = textures.update(batch, uniform);
        let promoted = match feed {
            _ if column.count() < 2 => return Ok(()),
            Feed::TextureTransform(_) if !column.transforms_differ => return Ok(()),
            Feed::MadeFrom(_) => Err("each has a picture of its own made from that".into()),
            Feed::Texture(_) if !column.all_are_small => Err("one of those is no longer a small picture".into()),
            _ => pipeline.promote(program, input),
        };
        let differ = || format!("they differ in the texture `{}`", batch.look.uniforms[uniform].name);
        match (promoted, program.inputs[input].kind.unit()) {
            (Ok(()), None) => {}
            (Ok(()), Some(unit)) => {
                column.stack(tools.gpu)?;
                self.layered |= 1 << unit;
                if column.array_count() > 1 {
                    self.why_apart.get_or_insert_with(|| differ() + ", and those fill more than one array");
                    self.dividers.push(Divider::Array(uniform));
                }
            }
            (Err(why), _) => {
                self.why_apart.get_or_insert_with(|| format!("{}, and {why}", differ()));
                self.dividers.push(Divider::Texture(uniform));
            }
        }
        Ok(())
    }

    fn classify(&mut self, batch: &Batch, textures: &Textures, Scratch { classes, by_key, .. }: &mut Scratch) {
        classes.clear();
        by_key.clear();
        if !self.dividers.is_empty() {
            classes.resize(batch.rows.rows.len(), 0);
            for (row, _) in batch.rows.live() {
                let key = self.dividers.iter().fold(0, |key, divider| match divider {
                    Divider::Numbers(span) => fingerprint((key, &batch.rows.numbers(row)[span.clone()])),
                    Divider::Texture(uniform) => {
                        fingerprint((key, textures.get(*uniform).map(|column| column.texture_number(row))))
                    }
                    Divider::Array(uniform) => {
                        fingerprint((key, textures.get(*uniform).and_then(|column| Some(column.layer(row)?.0.id()))))
                    }
                });
                let next = by_key.len() as u32;
                classes[row as usize] = *by_key.entry(key).or_insert(next);
            }
        }
        self.class_count = by_key.len().max(1);
        if *classes != self.classes {
            self.classes.clone_from(classes);
            self.classes_revision = fresh_id();
        }
    }

    /// Sends the promoted values of the rows that have changed.
    pub fn send(
        &mut self,
        gpu: &mut Gpu,
        batch: &Batch,
        textures: &Textures,
        layout: &Layout,
        scratch: &mut Scratch,
    ) -> Result<()> {
        let (width, count) = (layout.texels(), batch.rows.rows.len());
        let rest =
            fingerprint((layout.uniforms.len(), self.surveyed.map(|(_, of_textures)| of_textures), self.layered));
        let now = (batch.rows.revisions.numbers, rest);
        if width == 0 || self.sent == Some(now) {
            return Ok(());
        }
        Ability::Values.assert_enabled();
        let before = self.sent.take().filter(|before| before.1 == rest && self.table.has_room_for(width * count));
        let rows = before.and_then(|(numbers, _)| batch.rows.written_since(numbers)).unwrap_or(0..count);
        // A write starts at the start of a row of the table.
        let start = rows.start * width / Table::WIDTH * Table::WIDTH;
        let rows = start / width..rows.end;
        let Scratch { texels, words, .. } = scratch;
        texels.clear();
        texels.resize(rows.len() * width, [0; 4]);
        for uniform in &layout.uniforms {
            let rows = (rows.start as u32..).zip(texels.chunks_exact_mut(width));
            let rows = rows.map(|(row, texels)| (row, &mut texels.as_flattened_mut()[uniform.offset..]));
            if let Some(span) = uniform.plain_span(&batch.look) {
                let copy = |to: &mut [u32], from: &[u32]| to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
                rows.for_each(|(row, packed)| copy(packed, &batch.rows.numbers(row)[span.clone()]));
                continue;
            }
            for (row, packed) in rows.filter(|(row, _)| batch.rows.rows[*row as usize].users > 0) {
                words.clear();
                match uniform.supply {
                    Supply::Numbers(ref parts) => binding::gather(parts, uniform.shape, batch, row, words),
                    Supply::Transform(of) => {
                        let transform = textures.get(of).map(|column| column.transform(row)).unwrap_or_default();
                        words.extend(transform.to_cols_array().map(f32::to_bits));
                    }
                    Supply::Layer(of) => {
                        words.extend(
                            textures
                                .get(of)
                                .and_then(|column| column.layer(row))
                                .map(|(_, layer)| (layer as f32).to_bits()),
                        );
                    }
                }
                for (column, words) in words.chunks(uniform.shape.rows.into()).take(uniform.columns()).enumerate() {
                    packed[4 * column..][..words.len()].copy_from_slice(words);
                }
            }
        }
        gpu.reserve_table(&mut self.table, width * count)?;
        gpu.write_table(&mut self.table, start, &texels[start - rows.start * width..])?;
        self.sent = Some(now);
        Ok(())
    }
}

/// Where these parts lie among a row's numbers.
fn spans(batch: &Batch, parts: &[Part]) -> impl Iterator<Item = Range<usize>> {
    parts.iter().filter_map(|&(uniform, _)| match batch.look.uniforms[uniform].held {
        Held::Numbers { start, len, .. } => Some(start..start + len),
        _ => None,
    })
}
