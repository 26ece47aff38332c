//! A view's objects drawn again: some of them, in another state, with their programs wrapped.

use std::hash::Hash;
use std::sync::Arc;

use crate::assets::{State, fingerprint};
use crate::draws::Batch;
use crate::glsl::Program;
use crate::render::{Clear, Filter, Inputs, Pass, Rewrite};

impl Pass {
    /// A pass of its own, which clears nothing, for the batches that `choose` gives a state.
    pub(super) fn part(
        &self,
        name: impl Hash,
        choose: impl Fn(&Batch, State) -> Option<State> + Send + Sync + 'static,
    ) -> Self {
        let outer = self.filter.clone();
        let filter = move |batch: &Batch| {
            choose(batch, outer.as_ref().map_or(Some(batch.look.state), |outer| outer.state(batch))?)
        };
        Self {
            id: fingerprint((self.id, name)),
            filter: Some(Filter::new(filter)),
            clear: Clear::Nothing,
            ..self.clone()
        }
    }

    /// With `wrap` around each program, after any change that it makes already, and the inputs that `wrap` reads.
    pub(super) fn wrapped(mut self, wrap: fn(&mut Program) -> Result<(), String>, inputs: Arc<Inputs>) -> Self {
        let inner = self.rewrite.take();
        let key = fingerprint((inner.as_ref().map(|inner| inner.key), wrap as usize));
        let apply = move |program: &mut Program, state: &State| {
            inner.iter().try_for_each(|inner| (inner.apply)(program, state))?;
            wrap(program)
        };
        self.rewrite = Some(Rewrite { key, apply: Arc::new(apply) });
        self.inputs.push(inputs);
        self
    }

    pub(super) fn draws_anything(&self) -> bool {
        self.batches().next().is_some()
    }
}
