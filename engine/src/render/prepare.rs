//! Gets a pass ready to be issued: programs, tables, and from those the calls.

use std::ops::Range;

use super::calls::{CallKind, Calls, Resident, Rules};
use super::issue::SLICED_FROM;
use super::order::{Member, Plan};
use super::painter::TablesKey;
use super::programs::pipeline::{Pipeline, Tools};
use super::programs::promote::{Merging, Vertices};
use super::tables::values::Values;
use super::tables::{Tables, corners, pages};
use super::{Painter, Pass};
use crate::Result;
use crate::assets::{Primitive, Side, State, fingerprint};
use crate::draws::{Batch, Piece};
use crate::gpu::{Buffer, Gpu, Table};
use crate::platform::Ability;

/// Fewer objects, or different meshes, than this are not worth the program that reads corners from a table.
const MANY: usize = 8;

/// How a member is drawn in this frame.
#[derive(Default)]
pub(super) struct Prepared {
    /// The keys of its pipelines: for whole objects, for backs and for fronts.
    pub pipelines: [Option<u64>; 3],
    /// `None` where each object is drawn by itself.
    pub tables: Option<TablesKey>,
    pub rules: Rules,
    pub layered: u32,
    /// For a member that is drawn whole.
    pub stream: Stream,
}

impl Prepared {
    pub fn pipeline(&self, side: Option<Side>) -> Option<u64> {
        self.pipelines[side.map_or(0, |side| if side == Side::Back { 1 } else { 2 })]
    }

    pub fn merging(&self, vertices: Vertices) -> Merging {
        Merging { vertices, each_side: self.rules.each_side, layered: self.layered }
    }

    fn resident<'a>(&self, tables: Option<&'a Tables>, pipeline: Option<u64>) -> (Resident<'a>, u64) {
        let values = tables.and_then(|tables| tables.values.iter().find(|values| Some(values.pipeline) == pipeline));
        let (Some(tables), Some(values)) = (tables, values) else {
            return (Resident::default(), fingerprint(self.rules));
        };
        let resident =
            Resident { classes: &values.classes, corners: &tables.corners.places, pages: &tables.pages.contents };
        (resident, fingerprint((self.rules, values.classes_revision, tables.corners.revision, tables.pages.builds)))
    }
}

/// Calls, and what they read on the GPU. They are chosen again only when something that they follow from changes.
#[derive(Default)]
pub(super) struct Stream {
    pub calls: Calls,
    /// For each run that is drawn from it, its calls.
    pub of_runs: Vec<Range<usize>>,
    pub objects: Buffer,
    pub page_rows: Table,
    chosen_for: Option<u64>,
    is_sent: bool,
}

impl Stream {
    /// Empties it, unless it was chosen for `key`. Gives whether it did.
    fn restart(&mut self, key: u64) -> bool {
        let is_stale = self.chosen_for.replace(key) != Some(key);
        if is_stale {
            self.calls.clear();
            self.of_runs.clear();
            self.is_sent = false;
        }
        is_stale
    }

    fn add(&mut self, batch: &Batch, slots: &[u32], rules: Rules, resident: Resident) {
        let start = self.calls.list.len();
        self.calls.add(batch, slots, rules, resident);
        self.of_runs.push(start..self.calls.list.len());
    }

    fn send(&mut self, gpu: &mut Gpu) -> Result<()> {
        if std::mem::replace(&mut self.is_sent, true) {
            return Ok(());
        }
        if !self.calls.objects.is_empty() {
            gpu.fill(&mut self.objects, bytemuck::cast_slice(&self.calls.objects))?;
        }
        for span in &self.calls.page_spans {
            gpu.reserve_table(&mut self.page_rows, self.calls.missed.len() * Table::WIDTH)?;
            let texels = &self.calls.page_rows.as_chunks().0[span.start / 4..span.end.div_ceil(4)];
            let start = span.start / pages::PAGE * Table::WIDTH + span.start % pages::PAGE / 4;
            gpu.write_table(&mut self.page_rows, start, texels)?;
        }
        Ok(())
    }
}

impl Painter {
    /// Afterwards each whole member has its calls, and `sorted` has those of the other runs.
    pub(super) fn prepare(&mut self, pass: &Pass, serial: u64, plan: &mut Plan, sorted: &mut Stream) -> Result<()> {
        // Members may share a pipeline, so all that it must promote is known before any of them uses its layout.
        for member in plan.members.iter_mut().filter(|member| member.runs > 0) {
            let surveyed = self.survey(pass, serial, member);
            member.prepared.tables = self.reports.note(surveyed).flatten();
        }
        let mut sorted_key = plan.signature;
        for member in plan.members.iter_mut().filter(|member| member.runs > 0) {
            let Some(batch) = member.batch(pass) else { continue };
            let settled = self.settle_rules(batch, member);
            if self.reports.note(settled).is_none() {
                member.prepared.rules = Rules { each_side: member.state.draws_each_side(), ..Rules::default() };
            }
            self.find_plain_pipelines(pass, batch, member);
            if member.is_whole {
                self.choose_whole(batch, member)?;
            } else {
                sorted_key = fingerprint((sorted_key, self.resident(&member.prepared).1));
            }
        }
        if sorted.restart(sorted_key) {
            for run in plan.runs.iter().filter(|run| run.slots.is_some()) {
                Ability::Settings.assert_enabled();
                let member = &plan.members[run.member];
                let Some(batch) = member.batch(pass) else { continue };
                sorted.add(batch, plan.slots(run), member.prepared.rules, self.resident(&member.prepared).0);
            }
        }
        sorted.send(&mut self.gpu)
    }

    fn resident(&mut self, prepared: &Prepared) -> (Resident<'_>, u64) {
        let pipeline = prepared.pipeline(None).and_then(|key| self.pipelines.get(key)).map(|pipeline| pipeline.id);
        prepared.resident(prepared.tables.and_then(|key| self.tables.get(&key)), pipeline)
    }

    /// Finds what differs between the member's rows. Gives its tables, unless it cannot merge.
    fn survey(&mut self, pass: &Pass, serial: u64, member: &mut Member) -> Result<Option<TablesKey>> {
        member.prepared.pipelines = [None; 3];
        let count = member.selection.visible.len();
        let Some(batch) = member.batch(pass).filter(|_| self.batching && count > 1) else { return Ok(None) };
        let Some((_, piece)) = batch.pieces.live().next() else { return Ok(None) };
        let is_solid = piece.data.primitive == Primitive::Triangles && !member.state.wireframe;
        let obstacles = [
            (piece.data.instances().is_some(), "each is already instanced"),
            (member.state.draws_each_side() && !is_solid, "they are transparent and two-sided, and no triangles"),
        ];
        if let Some((_, why)) = obstacles.into_iter().find(|(applies, _)| *applies) {
            self.stats.explain(batch, count, why);
            return Ok(None);
        }

        let tables_key = self.claim_tables(batch, member.list, serial);
        let Self { gpu, programs, reports, scratch, pipelines, tables, stats, .. } = self;
        let tools = &mut Tools { gpu, programs, reports, scratch };
        let key = *member.prepared.pipelines[0].insert(pipelines.prepare(batch, &member.state, pass, tools));
        let (Some(pipeline), Some(tables)) = (pipelines.get(key), tables.get_mut(&tables_key)) else { return Ok(None) };
        if member.state.draws_each_side() && pipeline.names_side {
            stats.explain(batch, count, "they are transparent and two-sided, and the shader reads `FLIP_SIDED`");
            return Ok(None);
        }
        const MOST_PIPELINES: usize = 8;
        let place = tables.values.iter().position(|values| values.pipeline == pipeline.id).unwrap_or_else(|| {
            tables.values.drain(..tables.values.len().saturating_sub(MOST_PIPELINES));
            tables.values.push(Values::new(pipeline.id));
            tables.values.len() - 1
        });
        tables.values[place].survey(batch, &mut tables.textures, pipeline, tools)?;
        Ok(Some(tables_key))
    }

    /// Builds the merged programs that the member has a use for, and fills the tables that they read.
    fn settle_rules(&mut self, batch: &Batch, member: &mut Member) -> Result<()> {
        let Self { gpu, programs, reports, scratch, pipelines, tables, stats, batching, .. } = self;
        let (prepared, count) = (&mut member.prepared, member.selection.visible.len());
        let (reorder, each_side) = (member.state.is_order_free(), member.state.draws_each_side());
        prepared.rules = Rules { reorder: reorder && *batching, each_side, ..Rules::default() };
        let Some(tables) = prepared.tables.and_then(|key| tables.get_mut(&key)) else { return Ok(()) };
        let Some(pipeline) = prepared.pipeline(None).and_then(|key| pipelines.get(key)) else { return Ok(()) };
        let Some(values) = tables.values.iter_mut().find(|values| values.pipeline == pipeline.id) else {
            return Ok(());
        };
        values.why_apart.iter().for_each(|why| stats.explain(batch, count, why));
        prepared.layered = values.layered;

        let unmixed = why_unmixed(batch, &member.state, pipeline);
        let suited = |suits: fn(&Piece) -> bool| {
            unmixed.is_none()
                && batch.pieces.live().filter(|(_, piece)| suits(piece)).nth(usize::from(!each_side)).is_some()
        };
        let wants_pages = member.is_whole && values.classes.is_empty() && suited(pages::suits);
        let has_many = if reorder { batch.pieces.count() } else { batch.count() } >= MANY;
        let wants_parts = !wants_pages && has_many && suited(corners::suits);
        // Objects that would each be a call anyway are as quick with the plain program.
        let is_each_apart = values.class_count >= batch.count();
        let wants_instances = each_side || (batch.pieces.count() < batch.count() && !is_each_apart);

        let tools = &mut Tools { gpu, programs, reports, scratch };
        let mut build = |is_wanted: bool, vertices| {
            let built = is_wanted.then(|| pipeline.build(prepared.merging(vertices), batch, tools));
            built.is_some_and(|built| built.inspect_err(|why| stats.explain(batch, count, why)).is_ok())
        };
        let (pages, parts) =
            (build(wants_pages, Vertices::Page), build(wants_parts && !is_each_apart, Vertices::Parts));
        prepared.rules =
            Rules { instances: build(wants_instances, Vertices::Instances), parts, pages, ..prepared.rules };
        unmixed.into_iter().filter(|_| batch.pieces.count() > 1).for_each(|why| stats.explain(batch, count, why));
        if pages {
            tables.pages.fit(batch);
        }
        if parts {
            tables.corners.update(gpu, batch)?;
        }
        // An upload between two draws makes the GPU wait for the first.
        let rules = prepared.rules;
        if (rules.instances || rules.parts || rules.pages) && batch.links.len() < SLICED_FROM {
            tables.placements.send(gpu, batch, batch.links.len())?;
        }
        values.send(gpu, batch, &tables.textures, &pipeline.layout, scratch)
    }

    /// For the objects that are drawn one by one.
    pub(super) fn find_plain_pipelines(&mut self, pass: &Pass, batch: &Batch, member: &mut Member) {
        let Self { gpu, programs, reports, scratch, pipelines, .. } = self;
        let (tools, Member { state, prepared, .. }) = (&mut Tools { gpu, programs, reports, scratch }, member);
        // Whether each side needs a program of its own depends on one that may be what is waited for.
        if prepared.rules.each_side && tools.gpu.background.is_waiting {
            return;
        }
        let mut prepare = |side| Some(pipelines.prepare(batch, &State { side, ..*state }, pass, tools));
        if prepared.rules.each_side && !prepared.rules.instances {
            prepared.pipelines[1..].copy_from_slice(&[prepare(Side::Back), prepare(Side::Front)]);
        } else if prepared.pipelines[0].is_none() {
            prepared.pipelines[0] = prepare(state.side);
        }
    }

    fn choose_whole(&mut self, batch: &Batch, member: &mut Member) -> Result<()> {
        let mut stream = std::mem::take(&mut member.prepared.stream);
        let (prepared, selection) = (&member.prepared, &member.selection);
        let choose = |this: &mut Self, stream: &mut Stream| {
            let (resident, key) = this.resident(prepared);
            if stream.restart(fingerprint((key, selection.revision))) {
                stream.add(batch, &selection.visible, prepared.rules, resident);
            }
        };
        choose(self, &mut stream);
        if prepared.rules.pages
            && let Some(tables) = prepared.tables.and_then(|key| self.tables.get_mut(&key))
        {
            self.reports.note(tables.pages.build_those_due(&mut self.gpu, batch, &stream.calls.missed));
            choose(self, &mut stream);
        }
        let sent = stream.send(&mut self.gpu);
        member.prepared.stream = stream;
        sent
    }
}

/// Why no call can draw two different meshes of the batch, if it had two.
fn why_unmixed(batch: &Batch, state: &State, pipeline: &Pipeline) -> Option<&'static str> {
    let (_, piece) = batch.pieces.live().next()?;
    let obstacles = [
        (state.wireframe, "their meshes differ, and they are wireframes"),
        (pipeline.reads_vertex_id, "their meshes differ, and the shader reads `gl_VertexID`"),
        (!piece.is_list(), "their meshes differ, and are strips or loops"),
    ];
    obstacles.into_iter().find(|(applies, _)| *applies).map(|(_, why)| why)
}

impl CallKind {
    /// Where its merged program finds vertices. `None` for the plain program.
    pub fn vertices(&self) -> Option<Vertices> {
        match self {
            Self::Single(_) => None,
            Self::Instances(_) => Some(Vertices::Instances),
            Self::Parts { .. } => Some(Vertices::Parts),
            Self::Page { .. } => Some(Vertices::Page),
        }
    }
}
