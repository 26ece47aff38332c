//! Keeps the GPU's copy of a batch's placements up to date, sending as little as it can.

use crate::Result;
use crate::assets::{Primitive, Shader, Side, Source, State};
use crate::draws::Batch;
use crate::glsl;
use crate::gpu::{Call, Gpu, Mesh, Program, Table};

/// A row of the table holds this many.
const PER_ROW: usize = Table::WIDTH / 3;

#[derive(Default)]
pub(super) struct Placements {
    pub table: Table,
    revision: u64,
    /// How many of that revision have been sent.
    sent: usize,
}

impl Placements {
    /// Makes sure that the first `count` are on the GPU.
    pub fn send(&mut self, gpu: &mut Gpu, batch: &Batch, count: usize) -> Result<()> {
        if self.revision != batch.revisions.placements {
            gpu.reserve_table(&mut self.table, 3 * batch.placements.len())?;
            (self.revision, self.sent) = (batch.revisions.placements, 0);
        }
        let end = count.next_multiple_of(PER_ROW).min(batch.placements.len());
        if end > self.sent {
            gpu.write_table(&self.table, 3 * self.sent, bytemuck::cast_slice(&batch.placements[self.sent..end]));
            self.sent = if end == batch.placements.len() { usize::MAX } else { end };
        }
        Ok(())
    }

    pub fn is_current(&self, batch: &Batch) -> bool {
        (self.revision, self.sent) == (batch.revisions.placements, usize::MAX)
    }

    /// Sends only what has moved, if that is little. It changes the framebuffer, so it comes before a pass.
    pub fn patch(&mut self, gpu: &mut Gpu, batch: &Batch, patcher: &mut Patcher) -> Result<()> {
        let texels: &[[u32; 4]] = bytemuck::cast_slice(&batch.placements);
        let can_patch = self.sent == usize::MAX && self.table.has_room_for(texels.len());
        let Some(moved) = batch.moved_since(self.revision).filter(|_| can_patch) else { return Ok(()) };
        let placements = moved.iter().map(|&slot| (slot, &texels[3 * slot as usize..][..3]));
        if moved.len() <= 16 {
            placements.for_each(|(slot, texels)| gpu.write_table(&self.table, 3 * slot as usize, texels));
        } else if batch.placements.len() < 8 * PER_ROW {
            return Ok(());
        } else {
            patcher.changes.clear();
            placements.for_each(|(slot, texels)| patcher.changes.extend([[slot; 4], texels[0], texels[1], texels[2]]));
            if !patcher.scatter(gpu, &mut self.table)? {
                return Ok(());
            }
        }
        self.revision = batch.revisions.placements;
        Ok(())
    }
}

/// Writes scattered texels with one upload and one draw, where an upload for each would be slow.
#[derive(Default)]
pub(super) struct Patcher {
    changes: Vec<[u32; 4]>,
    staging: Table,
    /// Once it has been tried.
    program: Option<Option<Program>>,
}

impl Patcher {
    /// False if this driver cannot.
    fn scatter(&mut self, gpu: &mut Gpu, table: &mut Table) -> Result<bool> {
        let compile = || {
            let vertex = Source::builtin("the patching vertex shader", include_str!("shaders/patch.vert"));
            let shader = Shader::new(
                vertex,
                Source::builtin("the patching fragment shader", include_str!("shaders/patch.frag")),
            );
            gpu.compile(&shader.assemble(&glsl::Options { dialect: gpu.limits.dialect, defines: Vec::new() }).ok()?)
                .ok()
        };
        let Some(program) = self.program.get_or_insert_with(compile) else { return Ok(false) };
        gpu.fill_table(&mut self.staging, &self.changes)?;
        let size = gpu.draw_to_table(table)?;
        gpu.set_state(&State { side: Side::Double, depth_test: false, ..State::default() }, false);
        gpu.use_program(program);
        gpu.bind_table(0, &self.staging);
        (0..program.inputs.len())
            .for_each(|input| gpu.set_numbers(program, input, bytemuck::cast_slice(&size.to_array())));
        let range = 0..self.changes.len() as u32 / 4 * 3;
        gpu.draw_mesh(
            program,
            &Mesh::default(),
            &Call { primitive: Primitive::Points, range, instances: None, objects: None },
        )?;
        Ok(true)
    }
}
