//! What a frame took, and why it took no fewer calls.

use crate::draws::Batch;
use crate::platform::Ability;

/// What the last frame took, over all its passes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// Objects that were drawn, not counting those that were culled.
    pub objects: usize,
    /// Draw calls.
    pub draw_calls: usize,
    /// Triangles in those objects.
    pub triangles: usize,
    /// Programs that are compiled.
    pub programs: usize,
    /// GL objects that are alive: programs, buffers, textures and the rest.
    pub gl_objects: usize,
    unmerged: Vec<Unmerged>,
    /// How many of `unmerged` are of this frame. The rest only keep their memory.
    unmerged_count: usize,
}

#[derive(Clone, Debug)]
struct Unmerged {
    shader: crate::Shader,
    objects: usize,
    why: String,
}

impl Stats {
    /// One sentence for each reason why objects with one shader took more than one draw call, up to 32.
    pub fn unmerged(&self) -> Vec<String> {
        let sentence = |Unmerged { shader, objects, why }: &Unmerged| {
            format!("{objects} {} of {}: {why}", if *objects == 1 { "object" } else { "objects" }, shader.label())
        };
        self.unmerged[..self.unmerged_count].iter().map(sentence).collect()
    }

    pub(super) fn clear(&mut self) {
        *self = Self { unmerged: std::mem::take(&mut self.unmerged), ..Self::default() };
    }

    pub(super) fn explain(&mut self, batch: &Batch, objects: usize, why: &str) {
        if !Ability::Reasons.is_enabled() {
            return;
        }
        const MOST: usize = 32;
        let shader = &batch.look.shader;
        let said = self.unmerged[..self.unmerged_count]
            .iter_mut()
            .find(|entry| entry.shader.id() == shader.id() && entry.why == why);
        if let Some(entry) = said {
            entry.objects += objects;
        } else if self.unmerged_count < MOST {
            if self.unmerged.len() == self.unmerged_count {
                self.unmerged.push(Unmerged { shader: shader.clone(), objects, why: String::new() });
            }
            let entry = &mut self.unmerged[self.unmerged_count];
            (entry.shader, entry.objects) = (shader.clone(), objects);
            why.clone_into(&mut entry.why);
            self.unmerged_count += 1;
        }
    }
}
