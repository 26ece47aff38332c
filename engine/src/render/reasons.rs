//! Why objects with one shader are in different batches or runs, for `Stats::unmerged`.

use super::Pass;
use super::calls::Call;
use super::order::{Member, Plan};
use crate::assets::{Held, Look};
use crate::draws::Batch;
use crate::platform::Ability;

/// The reasons that follow from the plan alone, each with the place of its member.
#[derive(Default)]
pub(super) struct Reasons {
    pub list: Vec<(usize, &'static str)>,
    by_shader: Vec<(u64, usize)>,
}

impl Reasons {
    pub fn find(&mut self, pass: &Pass, plan: &Plan) {
        self.list.clear();
        self.by_shader.clear();
        for (place, member) in plan.members.iter().enumerate().filter(|(_, member)| member.runs > 0) {
            self.by_shader.extend(member.batch(pass).map(|batch| (batch.look.shader.id(), place)));
            if member.runs > 1 {
                self.list.push((place, "they must be drawn in order, and others of another kind come between them"));
            }
        }
        super::order::sort_short(&mut self.by_shader);
        for pair in self.by_shader.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let [before, own] = [pair[0].1, pair[1].1].map(|place| plan.members[place].batch(pass));
            self.list.extend(before.zip(own).map(|(before, own)| (pair[1].1, difference(before, own))));
        }
    }
}

/// For a member whose meshes alone take it more than a call a run.
pub(super) fn of_calls(member: &Member, batch: &Batch, calls: &[Call]) -> Option<&'static str> {
    let piece = |call: &Call| batch.link(call.slot).piece;
    let is_split = Ability::Reasons.is_enabled()
        && member.prepared.tables.is_some()
        && calls.windows(2).any(|pair| piece(&pair[0]) != piece(&pair[1]));
    is_split.then_some("their meshes differ, and are large, new, few, far apart, or each drawn many times")
}

fn difference(a: &Batch, b: &Batch) -> &'static str {
    let (ours, theirs) = (a.key.traits, b.key.traits);
    let differences = [
        (a.look.state != b.look.state, "their materials differ in a setting, such as `side` or `transparent`"),
        (a.look.defines != b.look.defines, "they differ in their defines, or in which maps they have"),
        (a.key.layout != b.key.layout, "their geometries differ in their attributes or their primitive"),
        (a.program_key != b.program_key, "they set different uniforms, or give one different types"),
        (!have_same_arrays(&a.look, &b.look), "they differ in an array of more than 32 numbers"),
        (a.key.look != b.key.look, "their textures differ, and are large, or unlike in size, format or sampler"),
        (ours.mirrored != theirs.mirrored, "some are mirrored"),
        (ours != theirs, "they differ in render order, layers, culling or shadows"),
        (a.key != b.key, "some are posed"),
    ];
    differences.into_iter().find(|(applies, _)| *applies).map_or("they are not in the same scene", |(_, why)| why)
}

fn have_same_arrays(a: &Look, b: &Look) -> bool {
    a.uniforms.iter().zip(&b.uniforms).all(|(a, b)| match (&a.held, &b.held) {
        (Held::Array { content: a, .. }, Held::Array { content: b, .. }) => a == b,
        _ => true,
    })
}
