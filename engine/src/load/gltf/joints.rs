//! Which joints each vertex follows.

use super::accessors::Floats;
use super::vertices::Vertices;

impl Vertices {
    /// Keeps each vertex's eight strongest joints. The first four have weights that sum to one, for shaders that read
    /// no more. The second set, which is there only if a vertex needs it, has the shares that it takes from those.
    pub fn settle_joints(&mut self) {
        let has_joints = self.attributes.contains_key("JOINTS_0");
        let mut take = |set| {
            self.attributes.remove(&format!("JOINTS_{set}")).zip(self.attributes.remove(&format!("WEIGHTS_{set}")))
        };
        let sets: Vec<_> = (0..).map_while(&mut take).collect();
        if sets.is_empty() {
            self.faults.extend(has_joints.then(|| "has joints but no weights, so it is not skinned".into()));
            return;
        }
        let count = self.positions().count();
        let kept = || Floats { width: 4, values: Vec::with_capacity(4 * count) };
        let mut settled: Vec<_> = sets.iter().take(2).map(|_| (kept(), kept())).collect();
        let (mut pulls, mut weightless, mut crowded) = (Vec::new(), 0, 0);
        for vertex in 0..count as u32 {
            pulls.clear();
            for (joints, weights) in &sets {
                pulls.extend(joints.row::<4>(vertex).into_iter().zip(weights.row::<4>(vertex).map(f32::abs)));
            }
            if sets.len() > 1 {
                pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
                crowded += usize::from(pulls.get(8).is_some_and(|pull| pull.1 > 0.0));
            }
            let total = |pulls: &[(f32, f32)], most| pulls.iter().take(most).map(|pull| pull.1).sum::<f32>();
            if !total(&pulls, 4).is_normal() {
                weightless += 1;
                pulls.iter_mut().enumerate().for_each(|(slot, pull)| pull.1 = f32::from(slot == 0));
            }
            for ((joints, weights), first) in settled.iter_mut().zip([0, 4]) {
                let (four, total) = (&pulls[first..first + 4], total(&pulls, first + 4));
                // A joint with no weight is often out of range, and is still looked up.
                joints.values.extend(four.iter().map(|&(joint, weight)| if weight > 0.0 { joint } else { 0.0 }));
                weights.values.extend(four.iter().map(|(_, weight)| weight / total));
            }
        }
        self.note(weightless, "with no weight; the first joint gets all");
        self.note(crowded, "with more than eight joints; the strongest eight count");
        settled.pop_if(|(_, weights)| weights.values.iter().all(|&weight| weight == 0.0));
        for (set, (joints, weights)) in settled.into_iter().enumerate() {
            self.attributes.extend([(format!("JOINTS_{set}"), joints), (format!("WEIGHTS_{set}"), weights)]);
        }
    }

    /// One more than the highest joint that moves any vertex.
    pub fn joints_needed(&self) -> usize {
        let joints = ["JOINTS_0", "JOINTS_1"].into_iter().filter_map(|name| self.attributes.get(name));
        joints.flat_map(|joints| &joints.values).map(|&joint| (joint as usize).saturating_add(1)).max().unwrap_or(0)
    }
}
