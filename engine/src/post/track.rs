//! Draws that each cover a target, and the targets that hand the picture from each to the next.

use std::sync::LazyLock;

use glam::{UVec2, Vec3};

use crate::{Camera, Format, Frame, Geometry, Material, RenderTarget, Value};

/// One draw that covers a target. It is a frame of its own, so it keeps the values that its material had.
pub(super) struct Step {
    pub frame: Frame,
    /// The last step draws to the output instead.
    pub target: RenderTarget,
    /// It reads the camera's matrices, so each viewport needs a turn of its own.
    pub reads_camera: bool,
    pub has_fog: bool,
    pub has_sliders: bool,
}

impl Step {
    pub fn new(target: &RenderTarget) -> Self {
        Self { frame: Frame::new(), target: target.clone(), reads_camera: false, has_fog: false, has_sliders: false }
    }

    /// Starts anew, at the time of `outer`. The shader must declare `values`, and is free to ignore what is `offered`.
    pub fn record(&mut self, outer: &Frame, material: &Material, values: &[(&str, Value)], offered: &[(&str, Value)]) {
        // One triangle has no seam along the diagonal.
        static COVER: LazyLock<Geometry> = LazyLock::new(|| {
            Geometry::new()
                .with_attribute("position", [[-1.0, -1.0, 0.0], [3.0, -1.0, 0.0], [-1.0, 3.0, 0.0]])
                .with_attribute("uv", [[0.0, 0.0], [2.0, 0.0], [0.0, 2.0]])
        });
        (self.reads_camera, self.has_fog, self.has_sliders) = (false, material.fog(), false);
        self.frame.begin(self.target.size(), outer.time());
        self.frame.clock = outer.clock;
        self.frame.set_camera(Camera::screen());
        let mut draw = self.frame.draw(&COVER, material, Vec3::ZERO);
        offered.iter().for_each(|(name, value)| draw.offer(name, value.clone()));
        values.iter().for_each(|(name, value)| _ = draw.set(name, value.clone()));
    }
}

/// The steps on one side of tone mapping.
pub(super) struct Track {
    is_linear: bool,
    /// Those past `count` only keep their memory.
    steps: Vec<Step>,
    count: usize,
    /// How many steps it takes to make `latest`.
    needed: usize,
    /// The picture that it starts from.
    pub first: RenderTarget,
    /// The picture as the steps so far leave it.
    pub latest: RenderTarget,
    /// Filters take turns at a pair of targets, and each bloom starts a new pair. Linear light, and what comes before
    /// a bloom, keeps what is above white; the rest holds bytes just as the screen does.
    pairs: Vec<[RenderTarget; 2]>,
    pub blooms: usize,
}

impl Track {
    pub fn new(is_linear: bool) -> Self {
        let first = picture(is_linear, RenderTarget::new(1, 1));
        let (steps, pairs) = (Vec::new(), Vec::new());
        Self { is_linear, steps, count: 0, needed: 0, latest: first.clone(), first, pairs, blooms: 0 }
    }

    pub fn begin(&mut self) {
        self.steps.truncate(self.count);
        self.pairs.truncate(self.blooms + 1);
        (self.count, self.needed, self.blooms, self.latest) = (0, 0, 0, self.first.clone());
    }

    pub fn is_empty(&self) -> bool {
        self.needed == 0
    }

    #[cfg(feature = "workbench")]
    pub fn steps(&self) -> &[Step] {
        &self.steps[..self.needed]
    }

    pub fn steps_mut(&mut self) -> &mut [Step] {
        &mut self.steps[..self.needed]
    }

    /// The next step, which is yet to be recorded.
    pub fn add(&mut self, target: &RenderTarget) -> &mut Step {
        self.steps.resize_with(self.steps.len().max(self.count + 1), || Step::new(target));
        self.count += 1;
        let step = &mut self.steps[self.count - 1];
        step.target = target.clone();
        step
    }

    /// Moves on to the next picture, which the next step must draw.
    pub fn advance(&mut self, size: UVec2) -> RenderTarget {
        let pair = || [(); 2].map(|()| picture(self.is_linear, RenderTarget::new(1, 1).without_depth()));
        self.pairs.resize_with(self.pairs.len().max(self.blooms + 1), pair);
        let pair = &self.pairs[self.blooms];
        self.latest = pair[usize::from(pair[0].id() == self.latest.id())].clone();
        self.latest.set_size(size);
        self.needed = self.count + 1;
        self.latest.clone()
    }

    /// Gives its pictures their size and format, and the first its MSAA.
    pub fn fit(&self, size: UVec2, samples: u32) {
        let fit = |picture: &RenderTarget, blooms_before: usize, samples: u32| {
            let is_wide = self.is_linear || blooms_before < self.blooms;
            let format = if is_wide { Format::Rgba16Float } else { Format::Rgba8 };
            picture.set_size(size);
            if picture.texture().read().format != format || picture.read().samples != samples {
                _ = picture.clone().with_format(format).with_samples(samples);
            }
        };
        fit(&self.first, 0, samples);
        for (blooms_before, pair) in self.pairs.iter().enumerate() {
            pair.iter().for_each(|picture| fit(picture, blooms_before, 1));
        }
    }
}

fn picture(is_linear: bool, target: RenderTarget) -> RenderTarget {
    // Where bytes stand in for half floats, this keeps dim light from showing bands.
    target.texture().set_srgb(is_linear);
    target
}
