//! What merged draws read on the GPU: each batch's tables, and each selection's objects in runs and pages.

use std::ops::Range;

use super::binding::{self, Feed};
use super::pages::{self, PAGE, Page};
use super::pipeline::{Pipeline, Tools};
use super::placements::PlacementTable;
use super::promote::{self, HIDDEN};
use crate::Result;
use crate::assets::Held;
use crate::draws::Batch;
use crate::gpu::{Buffer, Gpu, InputKind, Table};

/// A batch's placements and vertices, which all passes share.
#[derive(Default)]
pub(super) struct Tables {
    pub placements: PlacementTable,
    /// One for each pipeline that draws the batch, since each promotes only what its program reads.
    values: Vec<Values>,
    pub pages: Vec<Page>,
    /// Grows each time that a page is built.
    builds: u64,
    pub last_used: u64,
}

#[derive(Default)]
pub(super) struct Values {
    pipeline: u64,
    /// The revision of the rows, and the number of promoted uniforms, that the table holds.
    holds: (u64, usize),
    pub table: Table,
    /// Why objects with different rows cannot share a call.
    pub split: Option<String>,
}

impl Tables {
    /// Promotes the uniforms that have come to differ, and uploads them. Gives their place for [`Self::values`].
    pub fn update_values(
        &mut self,
        batch: &Batch,
        pipeline: &mut Pipeline,
        tools: &mut Tools,
        scratch: &mut Scratch,
    ) -> Result<usize> {
        const MOST_PIPELINES: usize = 8;
        let place = self.values.iter().position(|values| values.pipeline == pipeline.id).unwrap_or_else(|| {
            self.values.drain(..self.values.len().saturating_sub(MOST_PIPELINES));
            self.values.push(Values { pipeline: pipeline.id, ..Values::default() });
            self.values.len() - 1
        });
        let values = &mut self.values[place];
        if values.holds == (batch.revisions.rows, pipeline.layout.uniforms.len()) {
            return Ok(place);
        }
        values.split = promote_differences(batch, pipeline, tools)?;
        let (layout, Scratch { words, texels }) = (&pipeline.layout, scratch);
        if layout.texels() > 0 {
            texels.clear();
            texels.resize(batch.rows.rows.len() * layout.texels(), [0; 4]);
            for (row, _) in batch.rows.live() {
                let packed = texels[row as usize * layout.texels()..].as_flattened_mut();
                for uniform in &layout.uniforms {
                    binding::gather(&uniform.parts, uniform.shape, batch, row, words);
                    for (column, words) in words.chunks(uniform.shape.rows.into()).enumerate() {
                        packed[uniform.offset + 4 * column..][..words.len()].copy_from_slice(words);
                    }
                }
            }
            tools.gpu.fill_table(&mut values.table, texels)?;
        }
        values.holds = (batch.revisions.rows, layout.uniforms.len());
        Ok(place)
    }

    pub fn values(&self, place: usize) -> &Values {
        &self.values[place]
    }
}

/// Memory that is used again from batch to batch, so that a steady frame allocates none.
#[derive(Default)]
pub(super) struct Scratch {
    pub words: Vec<u32>,
    texels: Vec<[u32; 4]>,
}

/// Gives the reason if some uniform differs and cannot be promoted.
fn promote_differences(batch: &Batch, pipeline: &mut Pipeline, tools: &mut Tools) -> Result<Option<String>> {
    let program = tools.programs.get(&pipeline.plain)?;
    let mut rows = batch.rows.live().map(|(row, _)| batch.rows.numbers(row));
    let Some(first) = rows.next() else { return Ok(None) };
    let differs = |&(uniform, _): &binding::Part| match batch.look.uniforms[uniform].held {
        Held::Numbers { start, len, .. } => rows.clone().any(|row| row[start..][..len] != first[start..][..len]),
        _ => false,
    };
    let (mut split, promoted) = (None, pipeline.layout.uniforms.len());
    for (input, feed) in program.inputs.iter().zip(&pipeline.plain.binding.feeds) {
        let (Feed::Numbers(parts), InputKind::Numbers { shape, is_array, .. }) = (feed, input.kind) else { continue };
        let name = &input.name;
        if pipeline.layout.uniforms.iter().any(|uniform| uniform.name == *name) || !parts.iter().any(differs) {
            continue;
        }
        if !pipeline.refused.contains_key(name) {
            match if is_array { Err(format!("`{name}` is an array")) } else { promote::check(&pipeline.text, name) } {
                Ok(()) => pipeline.layout.push(name, shape, parts),
                Err(why) => _ = pipeline.refused.insert(name.clone(), format!("they differ in `{name}`, and {why}")),
            }
        }
        split = split.or_else(|| pipeline.refused.get(name).cloned());
    }
    if pipeline.layout.uniforms.len() != promoted {
        pipeline.forget_merged();
    }
    Ok(split)
}

/// How objects may be put together.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(super) struct Rules {
    /// They may be drawn in any order.
    pub reorder: bool,
    /// Only those of one row may share a call.
    pub by_row: bool,
    pub paged: bool,
}

/// Some objects of a batch, as the calls that draw them.
#[derive(Default)]
pub(super) struct Grouping {
    /// The selection's revision, the number of page builds, and the rules, that it was made for.
    made_for: (u64, u64, Rules),
    /// The slot and the row of each object that is in no page.
    pub objects: Vec<[u32; 2]>,
    pub objects_buffer: Buffer,
    /// Spans of `objects` that share a call.
    pub runs: Vec<Range<usize>>,
    /// For each page: how many objects it draws, how many indices those have, and how many it misses.
    pub pages: Vec<PageUse>,
    /// For each slot, its row if a page draws it.
    rows: Vec<[u32; 4]>,
    pub rows_table: Table,
}

#[derive(Clone, Copy, Default)]
pub(super) struct PageUse {
    pub objects: usize,
    pub indices: usize,
    missed: usize,
}

impl Grouping {
    /// Groups `slots`, unless it has been done for this `revision` of them.
    pub fn update(
        &mut self,
        gpu: &mut Gpu,
        batch: &Batch,
        tables: &mut Tables,
        slots: &[u32],
        revision: u64,
        rules: Rules,
    ) -> Result<()> {
        let mut is_stale = self.made_for != (revision, tables.builds, rules);
        if is_stale {
            self.fill_pages(batch, tables, slots, rules);
        }
        for (number, (page, used)) in tables.pages.iter_mut().zip(&self.pages).enumerate() {
            page.debt += used.missed;
            if page.is_due() {
                page.build(gpu, batch, number)?;
                tables.builds += 1;
            }
        }
        if self.made_for.1 != tables.builds {
            self.fill_pages(batch, tables, slots, rules);
            is_stale = true;
        }
        if is_stale {
            self.find_runs(batch, rules);
            if self.runs.len() < self.objects.len() {
                gpu.fill(&mut self.objects_buffer, bytemuck::cast_slice(&self.objects))?;
            }
            if self.pages.iter().any(|page| page.objects > 0) {
                gpu.fill_table(&mut self.rows_table, &self.rows)?;
            }
            self.made_for = (revision, tables.builds, rules);
        }
        Ok(())
    }

    /// Marks the slots that a page holds, and puts the others in `objects`.
    fn fill_pages(&mut self, batch: &Batch, tables: &mut Tables, slots: &[u32], rules: Rules) {
        self.made_for.1 = tables.builds;
        self.objects.clear();
        self.pages.clear();
        let object = |slot: u32| [slot, batch.links[slot as usize].row];
        if !rules.paged || batch.pieces.live().filter(|(_, piece)| pages::suits(piece)).nth(1).is_none() {
            return self.objects.extend(slots.iter().copied().map(object));
        }
        let page_count = batch.links.len().div_ceil(PAGE);
        tables.pages.resize_with(page_count, Page::default);
        self.pages.resize(page_count, PageUse::default());
        self.rows.clear();
        // A page may still hold slots past the batch's last.
        self.rows.resize(page_count * PAGE / 4, [HIDDEN; 4]);
        for &slot in slots {
            let (link, number) = (batch.links[slot as usize], slot as usize / PAGE);
            let Some(piece) = batch.pieces.get(link.piece) else { continue };
            let used = &mut self.pages[number];
            if tables.pages[number].holds(slot as usize, batch.pieces.stamps[link.piece as usize], piece) {
                self.rows.as_flattened_mut()[slot as usize] = link.row;
                used.objects += 1;
                used.indices += piece.range.len();
            } else {
                used.missed += usize::from(pages::suits(piece));
                self.objects.push(object(slot));
            }
        }
    }

    fn find_runs(&mut self, batch: &Batch, rules: Rules) {
        self.runs.clear();
        if batch.pieces.count() == 1 && !rules.by_row {
            return self.runs.extend(Some(0..self.objects.len()).filter(|run| !run.is_empty()));
        }
        let kind = |&[slot, row]: &[u32; 2]| (batch.links[slot as usize].piece, if rules.by_row { row } else { 0 });
        if rules.reorder {
            self.objects.sort_unstable_by_key(|object| (kind(object), object[0]));
        }
        for run in self.objects.chunk_by(|a, b| kind(a) == kind(b)) {
            let start = self.runs.last().map_or(0, |last| last.end);
            self.runs.push(start..start + run.len());
        }
    }
}
