//! Lets a page's download leave out what its program never asks for.
//!
//! The call that gives the engine a use for an ability enables it, and the code behind it asks first. Where no such
//! call is linked, the optimiser sees a switch that nothing sets, and drops that code.
//!
//! Code behind one ability must not enable another: the optimiser may not look twice.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A desktop release has nothing to gain. A debug build keeps track too, so that it finds a call that forgot.
const IS_TRACKED: bool = cfg!(all(any(target_arch = "wasm32", debug_assertions), not(test)));

macro_rules! abilities {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) enum Ability {
            $($(#[$doc])* $name,)*
        }

        impl Ability {
            /// Each is a static of its own, since the optimiser judges a static as a whole.
            #[inline(always)]
            fn switch(self) -> &'static AtomicBool {
                match self {
                    $(Self::$name => {
                        static SWITCH: AtomicBool = AtomicBool::new(false);
                        &SWITCH
                    })*
                }
            }
        }
    };
}

abilities! {
    /// Samplers, and any texture but the one that an `App` draws to.
    Textures,
    /// Uniform blocks.
    Blocks,
    /// Uniform arrays, which may be too long for the driver.
    Arrays,
    /// What a plain shader lacks: directives, 1.00, `invariant`, The Book of Shaders' names, or more than ASCII.
    FullGlsl,
    /// Files that are read, looked for or saved while the program runs.
    Files,
    /// Values that a material or a draw sets.
    Values,
    /// Any state but a new material's: blending, stencil, wireframes, and all that is drawn in order.
    Settings,
    /// A background, fog, clipping or tone mapping.
    Surroundings,
    /// Passes that draw only where something has changed.
    Redrawing,
    /// `Frame::line`.
    Lines,
    /// Targets and viewports within a frame.
    NestedViews,
    /// Addons, and the overlay.
    Addons,
    /// Probes, traces and explanations.
    Inspectors,
    /// The reasons of `Stats::unmerged`.
    Reasons,
}

impl Ability {
    /// For the rest of the process. It comes before whatever needs the ability can be drawn.
    #[inline(always)]
    pub fn enable(self) {
        if IS_TRACKED {
            self.switch().store(true, Relaxed);
        }
    }

    #[inline(always)]
    pub fn is_enabled(self) -> bool {
        !IS_TRACKED || self.switch().load(Relaxed)
    }

    /// Starts code that is reached only once the ability is enabled.
    #[inline(always)]
    pub fn assert_enabled(self) {
        if !self.is_enabled() {
            forgotten();
        }
    }
}

#[cold]
#[cfg_attr(debug_assertions, track_caller)]
fn forgotten() -> ! {
    unreachable!("an ability is used, and was not enabled")
}
