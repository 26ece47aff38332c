//! Runs passes, and keeps from frame to frame what that takes.

use std::sync::Arc;

use foldhash::HashMap;

use super::cull::Window;
use super::order::Plan;
use super::prepare::Stream;
use super::programs::pipeline::Programs;
use super::programs::pipelines::Pipelines;
use super::reasons::{self, Reasons};
use super::redraw::Record;
use super::reports::Reports;
use super::tables::Tables;
use super::tables::placements::Patcher;
use super::tables::values::Scratch;
use super::{Clear, Pass, Redraw, Stats};
use crate::assets::{fingerprint, fresh_id};
use crate::draws::Batch;
use crate::gpu::{Gpu, Region};
use crate::platform::Ability;
use crate::{Diagnostic, Result};

/// A batch's id and, for a second copy of it in one pass that has other contents, its list's place.
pub(super) type TablesKey = (u64, Option<u32>);

pub(crate) struct Painter {
    pub gpu: Gpu,
    pub reports: Reports,
    pub stats: Stats,
    /// Without it, each object is a draw call of its own.
    pub batching: bool,
    pub(super) programs: Programs,
    pub(super) pipelines: Pipelines,
    pub(super) tables: HashMap<TablesKey, Tables>,
    pub(super) scratch: Scratch,
    pub(super) frame: u64,
    /// By pass.
    last_runs: HashMap<u64, LastRun>,
    patcher: Patcher,
}

/// What is left of the last time that a pass was run.
#[derive(Default)]
struct LastRun {
    plan: Plan,
    /// The calls of the runs that are not whole members.
    sorted: Stream,
    reasons: Reasons,
    record: Record,
    last_used: u64,
}

impl Painter {
    pub fn new(gl: Arc<glow::Context>) -> Result<Self> {
        Ok(Self {
            gpu: Gpu::new(gl)?,
            reports: Reports::default(),
            stats: Stats::default(),
            batching: true,
            programs: Programs::default(),
            pipelines: Pipelines::default(),
            last_runs: HashMap::default(),
            tables: HashMap::default(),
            scratch: Scratch::default(),
            patcher: Patcher::default(),
            frame: 0,
        })
    }

    /// Why each shader that the last frame drew does not work.
    pub fn shader_failures(&self) -> impl Iterator<Item = &Diagnostic> {
        self.pipelines.failures()
    }

    /// The programs that this frame has drawn with so far.
    #[cfg(all(feature = "workbench", feature = "reload", not(target_arch = "wasm32")))]
    pub fn programs_drawn(&self) -> impl Iterator<Item = &crate::glsl::Program> {
        self.pipelines.texts()
    }

    /// The batches of a pass, as it was last run.
    #[cfg(feature = "diagnostics")]
    pub(super) fn members(&self, pass: &Pass) -> &[super::order::Member] {
        self.last_runs.get(&pass.id).map_or(&[], |last_run| &last_run.plan.members)
    }

    /// Leaves what `draw` draws out of the frame's statistics.
    pub fn uncounted<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let counted = std::mem::take(&mut self.stats);
        let result = draw(self);
        self.stats = counted;
        result
    }

    pub fn begin_frame(&mut self) {
        self.gpu.begin();
        self.stats.clear();
    }

    pub fn end_frame(&mut self) {
        self.gpu.end();
        self.last_runs.retain(|_, last_run| last_run.last_used == self.frame);
        self.tables.retain(|_, tables| tables.last_used == self.frame);
        self.pipelines.end_frame(&mut self.programs);
        self.gpu.sweep();
        std::mem::take(&mut self.gpu.warnings).into_iter().for_each(|warning| self.reports.say(warning));
        self.reports.end_frame();
        (self.stats.programs, self.stats.gl_objects) = (self.programs.count(), self.gpu.object_count());
        self.frame += 1;
    }

    /// Clears, draws and resolves one pass. Call it between [`Self::begin_frame`] and [`Self::end_frame`].
    /// If the GPU is left waiting for a program, no object was drawn, and the pass can be run again.
    pub fn run(&mut self, pass: &Pass) -> Result<()> {
        let mut last_run = self.last_runs.remove(&pass.id).unwrap_or_default();
        last_run.last_used = self.frame;
        self.draw(pass, &mut last_run)?;
        if !self.gpu.background.is_waiting {
            self.last_runs.insert(pass.id, last_run);
        }
        Ok(())
    }

    fn draw(&mut self, pass: &Pass, LastRun { plan, sorted, reasons, record, .. }: &mut LastRun) -> Result<()> {
        for (_, batch) in pass.lists.iter().flat_map(|list| list.batches()) {
            if let Some(tables) = self.tables.get_mut(&(batch.id, None)) {
                // What is out of view keeps its tables, which it will soon need again.
                tables.last_used = self.frame;
                tables.placements.patch(&mut self.gpu, batch, &mut self.patcher)?;
            }
        }
        let (scissor, window) = match pass.redraw {
            Redraw::Whole => (pass.scissor, Window::WHOLE),
            Redraw::WhereChanged { stays_in_bounds } => {
                Ability::Redrawing.assert_enabled();
                let Some(damage) = self.damage(pass, record, stays_in_bounds) else { return Ok(()) };
                let (region, window) = damage.to_pixels(pass.viewport);
                ((region != pass.viewport).then_some(region), window)
            }
        };
        self.open_pass(pass, scissor)?;
        if plan.update(pass, window) && Ability::Reasons.is_enabled() {
            reasons.find(pass, plan);
        }
        let serial = fresh_id();
        let prepared = self.prepare(pass, serial, plan, sorted);
        if self.reports.note(prepared).is_some() && !self.gpu.background.is_waiting {
            self.issue_runs(pass, serial, plan, sorted);
        }
        for &(member, why) in reasons.list.iter().filter(|_| self.batching) {
            let member = &plan.members[member];
            member.batch(pass).inspect(|batch| self.stats.explain(batch, member.selection.visible.len(), why));
        }
        self.gpu.end_pass(&pass.destination);
        Ok(())
    }

    fn issue_runs(&mut self, pass: &Pass, serial: u64, plan: &Plan, sorted: &Stream) {
        let mut of_sorted = sorted.of_runs.iter();
        for run in &plan.runs {
            let member = &plan.members[run.member];
            let (stream, span) = match run.slots {
                Some(_) => (sorted, of_sorted.next()),
                None => (&member.prepared.stream, member.prepared.stream.of_runs.first()),
            };
            let (Some(span), Some(batch)) = (span, member.batch(pass)) else { continue };
            let calls = &stream.calls.list[span.clone()];
            self.issue(pass, serial, member, stream, calls);
            reasons::of_calls(member, batch, calls)
                .inspect(|why| self.stats.explain(batch, plan.slots(run).len(), why));
        }
    }

    pub(super) fn open_pass(&mut self, pass: &Pass, scissor: Option<Region>) -> Result<()> {
        self.gpu.begin_pass(&pass.destination, pass.viewport, scissor)?;
        match pass.clear {
            Clear::Nothing => {}
            Clear::Depth => self.gpu.clear(&pass.destination, None),
            Clear::Color(color) => self.gpu.clear(&pass.destination, Some(color)),
        }
        Ok(())
    }

    /// The tables for a batch of the list at this place, in the pass with this serial.
    pub(super) fn claim_tables(&mut self, batch: &Batch, list: u32, serial: u64) -> TablesKey {
        let contents = fingerprint((batch.revisions.links, batch.rows.revisions, batch.pieces.revision));
        let claim = self.tables.get(&(batch.id, None)).and_then(|tables| tables.claim);
        let key = (batch.id, claim.filter(|claim| claim.0 == serial && claim.1 != contents).map(|_| list));
        let tables = self.tables.entry(key).or_default();
        (tables.claim, tables.last_used) = (Some((serial, contents)), self.frame);
        key
    }
}
